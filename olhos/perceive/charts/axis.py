"""The numbers that the bars stand for: those written on them, or those that the axis gives beyond doubt."""

from __future__ import annotations

import math
import re
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray

from olhos.perceive.charts.drawing import Text, apart
from olhos.perceive.charts.names import Categories
from olhos.perceive.charts.shapes import BarShape, Plot
from olhos.screen import Box

_NUMBER = re.compile(r"(-?)(?:[A-Z]{0,2}[$€£¥]\s?)?(-?)(\d[\d.,\s]*)([kKMB]?)\s?[%€]?")
_FACTORS = {"": 1, "k": 10**3, "K": 10**3, "M": 10**6, "B": 10**9}
_ERROR = 0.8  # pixels by which a measured end can miss the true one
_LUCK = 0.01  # the highest chance that all bars end on round numbers by accident


def values_of(plot: Plot, categories: Categories) -> list[str | None]:
    numbers = [
        (text, number)
        for text in plot.drawing.texts
        if text not in categories.labels and (number := _number(text.words)) is not None
    ]
    tips = [bar.box.y if plot.rises(bar) else bar.box.bottom for bar in plot.bars]
    values = _written(plot, numbers, tips) or _measured(plot, numbers, tips)
    return [f"{value.normalize():f}" for value in values] if values else [None] * len(tips)


def _number(words: str) -> Decimal | None:
    """None also for "1.500", which is two numbers in two languages."""
    if not (match := _NUMBER.fullmatch(words.replace("−", "-"))):
        return None
    digits = "".join(match[3].split())
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", digits):
        digits = digits.replace(",", "")
    elif re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits) or not re.fullmatch(r"\d+([.,]\d+)?", digits):
        return None
    return Decimal(digits.replace(",", ".")) * _FACTORS[match[4]] * (-1 if match[1] or match[2] else 1)


def _written(plot: Plot, numbers: list[tuple[Text, Decimal]], tips: list[float]) -> list[Decimal] | None:
    """The number on each bar, if every bar has one and they agree with the lengths."""
    values = []
    for bar in plot.bars:
        own = [number for text, number in numbers if _belongs(text, bar, plot)]
        if len(own) != 1:
            return None
        values += own
    if len(set(values)) == 1:
        return values if np.ptp(tips) <= 2 else None
    heights = np.array(values, float)
    slope, offset = np.polyfit(heights, tips, 1)
    return values if slope < 0 and np.abs(slope * heights + offset - tips).max() <= 2 else None


def _belongs(text: Text, bar: BarShape, plot: Plot) -> bool:
    reach = Box.around([bar.box, bar.box.moved(0, -16 if plot.rises(bar) else 16)])
    return bar.box.x <= text.box.centre[0] <= bar.box.right and text.box.intersection(reach) is not None


def _measured(plot: Plot, numbers: list[tuple[Text, Decimal]], tips: list[float]) -> list[Decimal] | None:
    """A length gives a number only to the nearest pixel, so it counts only where all bars end on round numbers."""
    box = plot.box
    sides = (
        [(text, number) for text, number in numbers if text.box.centre[0] < box.x],
        [(text, number) for text, number in numbers if text.box.centre[0] > box.right],
    )
    axes = [ticks for side in sides if len(ticks := _in_one_column(side, box)) >= 2]
    if len(axes) != 1 or len(axes[0]) < 3:
        return None
    amounts = np.array([number for _, number in axes[0]], float)
    levels = np.array([text.box.centre[1] for text, _ in axes[0]])
    if len(set(amounts)) < len(amounts):
        return None
    lines = [_grid_line(plot, level) for level in levels]
    if None not in lines:
        levels = np.array(lines)
    slope, zero = np.polyfit(amounts, levels, 1).tolist()
    if slope >= 0 or np.abs(slope * amounts + zero - levels).max() > 2:
        return None
    if None in lines:  # a label's middle is only near its level, but the baseline is on one
        shift = float(min(plot.baseline - (slope * np.append(amounts, 0) + zero), key=abs))
        if abs(shift) > 4:
            return None
        zero += shift
    return _rounded((np.array(tips) - zero) / slope, slope, math.ceil(math.log10(np.abs(amounts).max())))


def _rounded(estimates: NDArray[np.float64], slope: float, largest: int) -> list[Decimal] | None:
    """At the coarsest step that fits them all, from 5 times 10 to the `largest` down."""
    for step in (Decimal(digit).scaleb(power) for power in range(largest, largest - 4, -1) for digit in (5, 1)):
        span = -slope * float(step)
        counts = np.round(estimates / float(step))
        if span < 3 * _ERROR:
            break
        if (np.abs(estimates / float(step) - counts) * span).max() <= _ERROR:
            lucky = (2 * _ERROR / span) ** len(set(counts)) > _LUCK
            return None if lucky else [step * int(count) for count in counts]
    return None


def _in_one_column(numbers: list[tuple[Text, Decimal]], bars: Box) -> list[tuple[Text, Decimal]]:
    columns = (
        [(text, number) for text, number in numbers if text.box.x < model.box.right and model.box.x < text.box.right]
        for model, _ in numbers
    )
    return max(columns, key=len, default=[])


def _grid_line(plot: Plot, level: float) -> float | None:
    """The middle of the line that is ruled across the plot beside a tick's label."""
    top, box = round(level) - 5, plot.box
    if top < 0 or top + 11 > len(plot.drawing.pixels):
        return None
    strip = plot.drawing.patch(Box(box.x - 4, top, box.width + 8, 11))
    free = np.ones(strip.shape[1], bool)
    for bar in plot.bars:
        if bar.box.y - 6 < level < bar.box.bottom + 6:
            free[max(0, int(bar.box.x - box.x + 2)) : int(bar.box.right - box.x + 6)] = False
    if free.sum() < 4:
        return None
    shades = np.percentile(strip[:, free], 50, axis=1)
    strength = np.minimum(apart(shades, shades[0]), apart(shades, shades[-1])).astype(float)
    rows = np.flatnonzero(strength > 0.2 * strength.max())
    if strength.max() < 5 or np.ptp(rows) > 2:
        return None
    return top + 0.5 + float(np.average(rows, weights=strength[rows]))
