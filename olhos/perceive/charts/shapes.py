"""The bars in a drawing's pixels: even blocks of one width on one baseline, with nothing else drawn among them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from olhos.colour import commonest
from olhos.perceive.charts.drawing import Drawing, Unreadable, apart
from olhos.screen import Box, Rgb, pixel_slices

_EDGE = 9  # a step in colour from one pixel to the next that parts two shapes
_FAINT = 14  # a colour this near the ground's is the ground
_BACKDROP = 48  # how far the colour of a plot's own backdrop can be from the page's
_SLACK = 2.5  # pixels by which widths and baselines may differ
_MOST_BLOCKS = 400
_SWATCH = 48, 24  # the largest mark in a legend, long side first


class BarShape(NamedTuple):
    box: Box
    colour: Rgb
    square: bool = True


@dataclass(frozen=True)
class Plot:
    """Upright bars from left to right."""

    drawing: Drawing
    bars: list[BarShape]
    baseline: float
    ground: Rgb

    @property
    def box(self) -> Box:
        return Box.around(bar.box for bar in self.bars)

    def rises(self, bar: BarShape) -> bool:
        return bar.box.centre[1] < self.baseline


def find_bars(drawing: Drawing, *, alone: bool = True) -> Plot:
    """With `alone`, nothing else may be drawn among them. Without, the caller must account for that."""
    blocks, ground = _blocks(drawing)
    turned = [block._replace(box=drawing.turn_box(block.box)) for block in blocks]
    choices = [(drawing, blocks, *_on_one_line(blocks)), (drawing.turn(), turned, *_on_one_line(turned))]
    drawing, blocks, bars, baseline = max(choices, key=lambda choice: _area(choice[2]))
    if len(bars) < 2:
        raise Unreadable("this drawing has no row of bars")
    around = Box.around(bar.box for bar in bars).grown(_SLACK + 1)
    for block in blocks:
        long, short = sorted(block.box[2:], reverse=True)
        marginal = long <= _SWATCH[0] and short <= _SWATCH[1] and not block.box.intersection(around)
        if block not in bars and not marginal:
            raise Unreadable("this drawing has stacked bars or other shapes")
    bars = sorted((_to_its_edges(drawing, bar, baseline, ground) for bar in bars), key=lambda bar: bar.box.x)
    feet = [bar.box.bottom if bar.box.centre[1] < baseline else bar.box.y for bar in bars]
    plot = Plot(drawing, bars, float(np.median(feet)), ground)
    if alone and _has_other_marks(plot):
        raise Unreadable("this drawing has other marks among its bars")
    return plot


def _area(blocks: list[BarShape]) -> float:
    return sum(block.box.area for block in blocks)


def _blocks(drawing: Drawing) -> tuple[list[BarShape], Rgb]:
    """The shapes of even colour that stand out from the ground, and the ground's colour."""
    rows, columns = pixel_slices(drawing.inside, 1)
    # A median wipes out grid lines, outlines and letters, and leaves straight edges where they are.
    smooth = cv2.medianBlur(np.ascontiguousarray(drawing.pixels[rows, columns]), 5)
    ground = commonest(np.concatenate([smooth[0], smooth[:, 0], smooth[:, -1]])[None])
    steps = cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
    even = (steps.max(axis=2) < _EDGE) & (apart(smooth, ground) >= _FAINT)
    solid = cv2.morphologyEx(even.astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    count, numbers, measures, _ = cv2.connectedComponentsWithStats(solid, connectivity=4)
    blocks = []
    for number in range(1, count):
        x, y, width, height, _ = measures[number].tolist()
        box = Box(x + columns.start, y + rows.start, width, height).grown(1)
        if any(box.share_in(text.box.grown(2)) > 0.9 for text in drawing.texts):
            continue
        shape = numbers[y : y + height, x : x + width] == number
        red, green, blue = np.median(smooth[y : y + height, x : x + width][shape], axis=0).astype(int).tolist()
        blocks.append(BarShape(box, (red, green, blue), _is_square(shape, box, drawing)))
        if len(blocks) > _MOST_BLOCKS:
            raise Unreadable("this drawing has too many shapes")
    widest = max(blocks, key=lambda block: block.box.area, default=None)
    if widest and widest.box.area > 0.3 * drawing.inside.area and apart(widest.colour, ground) < _BACKDROP:
        ground = widest.colour
        blocks = [block for block in blocks if apart(block.colour, ground) >= _FAINT]
    return blocks, ground


def _is_square(shape: NDArray[np.bool_], box: Box, drawing: Drawing) -> bool:
    """Whether a shape fills its box, but for round corners and for what is written on it."""
    filled = shape.copy()
    for text in drawing.texts:
        if written := text.box.grown(2).intersection(box):
            filled[pixel_slices(written.moved(-box.x - 1, -box.y - 1), 1)] = True
    corner = min(min(filled.shape) // 2 + 1, 14)
    for rows in (slice(corner), slice(-corner, None)):
        filled[rows, :corner] = filled[rows, -corner:] = True
    return min(filled.shape) > 2 and bool(filled[1:-1, 1:-1].mean() > 0.97)


def _on_one_line(blocks: list[BarShape]) -> tuple[list[BarShape], float]:
    """The largest set of equally wide blocks that stand on one line or hang from it, and that line."""
    squares = [block for block in blocks if block.square]
    best: tuple[list[BarShape], float] = [], 0.0
    for model in sorted(squares, key=lambda block: block.box.area)[-8:]:
        alike = [block for block in squares if abs(block.box.width - model.box.width) <= _SLACK]
        for line in (model.box.bottom, model.box.y):
            bars = [b for b in alike if min(abs(b.box.bottom - line), abs(b.box.y - line)) <= _SLACK + 1]
            columns = sorted(bar.box.x for bar in bars)
            side_by_side = len(bars) > 1 and np.diff(columns).min() > model.box.width - _SLACK
            if side_by_side and _area(bars) > _area(best[0]):
                best = bars, line
    return best


def _to_its_edges(drawing: Drawing, bar: BarShape, baseline: float, ground: Rgb) -> BarShape:
    """The bar with its outline, and with its ends measured to a fraction of a pixel."""
    box = bar.box
    middle = Box(box.x + 0.3 * box.width, 0, 0.4 * box.width, drawing.pixels.shape[0])
    profile = np.median(drawing.patch(middle), axis=1)
    inset = min(2, int(box.height) // 2)
    top, bottom = int(box.y) + inset, int(box.bottom) - inset
    rise, fall = _reach(profile[top::-1], ground) - 1, _reach(profile[bottom - 1 :], ground) - 1
    return bar._replace(box=Box(box.x, top - rise, box.width, bottom + fall - top + rise))


def _reach(profile: NDArray[np.float64], ground: Rgb) -> float:
    """How many pixels a shape goes on, given the colours along a line from just inside it."""
    away = profile[:6] - ground
    strength, whole = away[0], 1.0
    for shade in away[1:]:
        share = float(shade @ strength / max(strength @ strength, 1))
        off_hue = np.abs(shade - share * strength).max() > 20  # a grid line or an axis
        if off_hue or share < 0.95:
            return whole if off_hue else whole + max(share, 0)
        strength, whole = shade, whole + 1
    return whole


def _has_other_marks(plot: Plot) -> bool:
    """Whether anything but grid lines and texts is drawn among the bars: a curve, whiskers, a very low bar."""
    drawing, box = plot.drawing, plot.box
    area = Box(box.x - 6, box.y, box.width + 12, box.height).intersection(drawing.inside)
    ink = np.zeros(drawing.pixels.shape[:2], bool)
    place = pixel_slices(area or box, 1)
    ink[place] = apart(drawing.pixels[place], plot.ground) > _BACKDROP
    known = np.zeros_like(ink)
    for shape in (*(bar.box.grown(3) for bar in plot.bars), *(text.box.grown(3) for text in drawing.texts)):
        known[pixel_slices(shape, 1)] = True
    marks, free = (ink & ~known)[place], ~known[place]
    across = marks.sum(axis=1) > 0.35 * free.sum(axis=1)
    down = marks.sum(axis=0) > 0.35 * np.maximum(free.sum(axis=0), 24)
    marks[across] = marks[:, down] = False
    areas = cv2.connectedComponentsWithStats(marks.astype(np.uint8))[2][1:, cv2.CC_STAT_AREA]
    return bool(areas[areas > 4].sum() > 24)  # smaller specks are where faint lines cross
