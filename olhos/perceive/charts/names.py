"""What the bars are called: their categories along the axis, and their series in the legend."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from olhos.colour import commonest
from olhos.perceive.charts.drawing import Drawing, Text, Unreadable, apart
from olhos.perceive.charts.shapes import Plot
from olhos.screen import Box, Rgb

_SAME_COLOUR = 12
_SWATCH_SHADE = 48  # bars are often a little translucent where their mark in the legend is not
_MOST_SERIES = 8
_LABEL_GAP = 40, 160  # from the bars to their labels, for upright and for horizontal bars


@dataclass(frozen=True)
class Categories:
    names: list[str]  # one for each bar
    labels: list[Text]
    series: int = 1  # bars to a category


def categories_of(plot: Plot) -> Categories:
    bars, box = plot.bars, plot.box
    lengths = [bar.box.height for bar in bars]
    if max(lengths) < 20 or (np.ptp(lengths) < 2 and max(lengths) <= 48):
        raise Unreadable("these shapes may be a legend")
    below = [text for text in plot.drawing.texts if text.box.y > box.bottom - 3 and not _is_on_a_bar(text, plot)]
    for series in range(min(_MOST_SERIES, len(bars)), 0, -1):
        if _repeats(plot, series):
            groups = [Box.around(bar.box for bar in bars[i : i + series]) for i in range(0, len(bars), series)]
            if labels := _labels(plot, groups, below):
                names = [label.words if label else "" for label in labels for _ in range(series)]
                return Categories(names, [label for label in labels if label], series)
    if not _needs_no_labels(plot, below) or np.ptp(lengths) < 2:
        raise Unreadable("the bars and the labels of this drawing do not match one to one")
    return Categories([""] * len(bars), [])


def _needs_no_labels(plot: Plot, below: list[Text]) -> bool:
    """With nothing written under it, only an upright row at an even pitch is surely a chart with no empty category."""
    strip = Box(plot.box.x, plot.box.bottom + 9, plot.box.width, _LABEL_GAP[0] - 9)
    under = strip.intersection(plot.drawing.inside)
    written = any(text.box.intersection(strip) for text in below)
    written |= under is not None and bool(np.ptp(plot.drawing.patch(under), axis=(0, 1)).max() > _SWATCH_SHADE)
    return not (plot.drawing.turned or written) and len(plot.bars) >= 4 and _is_even([bar.box for bar in plot.bars])


def series_of(plot: Plot, categories: Categories, upright: Drawing) -> list[str]:
    """The name of each bar's series, where a legend gives it."""
    legend = [
        (text.words, colour)
        for text, placed in zip(upright.texts, plot.drawing.texts, strict=True)
        if placed not in categories.labels
        and not placed.box.intersection(plot.box)
        and not _is_on_a_bar(placed, plot)
        and (colour := _swatch(upright, text))
    ]
    names = []
    for bar in plot.bars:
        near = sorted((int(apart(colour, bar.colour)), words) for words, colour in legend)
        clear = near and near[0][0] <= _SWATCH_SHADE and (len(near) == 1 or near[1][0] > near[0][0] + _SAME_COLOUR)
        names.append(near[0][1] if clear else "")
    if len(legend) == categories.series == 1:  # one series in many colours shows only its first in the legend
        return [max(names)] * len(names)
    return names if all(names) else [""] * len(names)


def _is_on_a_bar(text: Text, plot: Plot) -> bool:
    """Whether a text stands on a bar or at its tip, as its number does."""
    for bar in plot.bars:
        reach = bar.box.moved(0, -10 if plot.rises(bar) else 10)
        if bar.box.x <= text.box.centre[0] <= bar.box.right and text.box.intersection(reach) and plot.rises(bar):
            return True
    return False


def _repeats(plot: Plot, series: int) -> bool:
    """Whether the bars come in groups of so many, each with the same distinct colours."""
    colours = np.array([bar.colour for bar in plot.bars])
    if series == 1 or len(colours) % series:
        return series == 1
    distinct = (apart(colours[:series, None], colours[None, :series]) <= _SAME_COLOUR).sum() == series
    return bool(distinct and len(colours) > series and apart(colours[series:], colours[:-series]).max() <= _SAME_COLOUR)


def _is_even(groups: list[Box]) -> bool:
    return bool(np.ptp(np.diff([group.centre[0] for group in groups])) <= 3)


def _labels(plot: Plot, groups: list[Box], below: list[Text]) -> list[Text | None] | None:
    """The label under each group. Where an axis names only every second or third, the rest have None."""
    centres = np.array([group.centre[0] for group in groups])
    pitch = float(np.diff(centres).min())
    near = [text for text in below if centres[0] - 1.4 * pitch < text.box.centre[0] < centres[-1] + 1.4 * pitch]
    limit = plot.box.bottom + _LABEL_GAP[plot.drawing.turned]
    if not all(map(plot.rises, plot.bars)):  # then the axis may go on far below the lowest bar
        limit = plot.drawing.inside.bottom + _LABEL_GAP[0]
    for first in sorted((text for text in near if text.box.y < limit), key=lambda text: text.box.y):
        level = first.box.y + min(first.box.height, first.size) / 2
        if plot.drawing.turned and not any(abs(first.box.centre[0] - centres) < pitch / 2):
            continue
        line = [text for text in near if _is_level(text, first, level)]
        for anchor in _anchors(line, plot.drawing.turned):
            offsets = np.array([anchor(text) for text in line])[:, None] - centres
            places = np.abs(offsets).argmin(axis=1).tolist()
            if np.abs(offsets).min(axis=1).max() > max(4, 0.22 * pitch) or len(set(places)) < max(2, len(places)):
                continue
            strides = set(np.diff(sorted(places)).tolist())
            stride = max(strides)
            skips = len(strides) == 1 and min(places) < stride and max(places) + stride >= len(groups)
            if len(places) == len(groups) or (skips and len(places) > 2 and _is_even(groups)):
                named = dict(zip(places, line, strict=True))
                return [named.get(place) for place in range(len(groups))]
    return None


def _is_level(text: Text, first: Text, level: float) -> bool:
    """Labels line up at one end or the other."""
    return text.box.y - 3 <= level <= text.box.bottom or abs(text.box.bottom - first.box.bottom) < 3


def _anchors(line: list[Text], turned: bool) -> list[Callable[[Text], float]]:
    """The point of a label that lies under its bar: its middle, or one of its ends if it slants."""
    if turned or not any(text.box.height > 1.6 * text.size for text in line):
        return [lambda text: text.box.centre[0]]
    return [
        lambda text: text.box.centre[0],
        lambda text: text.box.right - text.size / 2,
        lambda text: text.box.x + text.size / 2,
    ]


def _swatch(drawing: Drawing, text: Text) -> Rgb | None:
    """The colour of the small solid mark just before a text."""
    if text.box.x < 8:
        return None
    middle = text.box.centre[1]
    ground = commonest(drawing.patch(text.box.grown(1)))
    strip = drawing.patch(Box(text.box.x - 64, middle - 3, 63, 6))
    if not strip.size:
        return None
    solid = cv2.erode((apart(strip, ground) > _SAME_COLOUR).astype(np.uint8), np.ones((5, 5), np.uint8)).any(axis=0)
    ends = np.flatnonzero(np.diff(solid, prepend=False, append=False))
    if not len(ends) or ends[-1] < len(solid) - 24 or ends[-1] - ends[-2] > 44:
        return None
    return commonest(strip[2:4, ends[-2] : ends[-1]])
