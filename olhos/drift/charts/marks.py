"""The marks that carry a chart's data: bars, the slices of a ring, or lines."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from olhos.colour import commonest
from olhos.drift import patches
from olhos.drift.charts.sheet import COLOURED, FAINT, Sheet
from olhos.drift.side import Mask
from olhos.perceive.charts.drawing import Drawing, Unreadable, apart
from olhos.perceive.charts.shapes import find_bars
from olhos.screen import Box, Rgb, pixel_slices

Numbers = NDArray[np.floating[Any]]

_OWN = 32  # a colour this near a mark's is that of the mark, as a grid may show through it
_ANGLES = 1440
_SAME_ANGLE = 0.75  # degrees
_WIDEST_GAP = 10  # px between two slices
_OTHER_HUE = 10  # in OpenCV's units of two degrees
_THICKEST = 9  # px, from the middle of a line or of a dot on it
_STRAY = 14  # columns in which two lines may part, as they do round a dot or a corner


class Scale(NamedTuple):
    """From a place along one axis of the old drawing to the same value's place on the new."""

    factor: float
    offset: float

    def of(self, places: Any) -> Any:
        return self.factor * places + self.offset

    @property
    def slack(self) -> float:
        """In pixels. A plot that is laid out anew is rounded anew."""
        return 0.8 if self == (1, 0) else 2


Scales = tuple[Scale, Scale]


@dataclass(frozen=True)
class Marks:
    area: Mask  # what they take up
    own: Mask  # the pixels that they account for; any other in their area is written on them
    colours: list[Rgb]

    @property
    def box(self) -> Box:
        return patches.bounds(self.area)

    def agree_with(self, new: Any, scales: Scales) -> bool:
        raise NotImplementedError


@dataclass(frozen=True)
class Bars(Marks):
    axis: int  # along which they grow
    boxes: list[Box]

    def agree_with(self, new: Bars, scales: Scales) -> bool:
        if self.axis != new.axis or len(self.boxes) != len(new.boxes):
            return False
        axis, across = self.axis, 1 - self.axis
        ends = [np.array([(box[axis], box[axis] + box[axis + 2]) for box in bars.boxes]) for bars in (self, new)]
        middles = [np.array([box.centre[across] for box in bars.boxes]) for bars in (self, new)]
        aside = scales[across].of(middles[0]) - middles[1]
        # The bars of one category close ranks as they grow slimmer.
        stay = abs(aside.mean()) <= 3 and np.abs(aside).max() < np.diff(middles[1]).min() / 2
        return bool(stay and np.abs(scales[axis].of(ends[0]) - ends[1]).max() <= scales[axis].slack)


def _bars(sheet: Sheet) -> Bars | None:
    try:
        plot = find_bars(Drawing(sheet.pixels, sheet.box, sheet.texts, (0, 0)), alone=False)
    except Unreadable:
        return None
    boxes, axis = [plot.drawing.on_screen(bar.box) for bar in plot.bars], int(not plot.drawing.turned)
    area = sheet.mask(box.grown(1.5) for box in boxes)
    own = np.zeros_like(area)
    for number, bar in enumerate(plot.bars):
        box = boxes[number] = _with_outline(sheet, boxes[number], axis)
        place = pixel_slices(box.grown(3.5), 1)
        whole = sheet.pixels[place]
        x, y = place[1].start, place[0].start
        inner = patches.rounded(whole.shape, box.moved(-x, -y).grown(-3), min(box.width, box.height) / 2)
        own[place] |= ~inner | (apart(whole, bar.colour) <= _OWN)
    return Bars(area, own, [bar.colour for bar in plot.bars], axis, boxes)


def _with_outline(sheet: Sheet, box: Box, axis: int) -> Box:
    """A bar to the ends of its colour, which an outline in another shade is a part of."""
    middle = round(box.centre[1 - axis])
    tint = (sheet.tint[:, middle] if axis else sheet.tint[middle]) >= COLOURED
    start, end = box[axis], box[axis] + box[axis + 2]
    before, after = tint[: int(start)][::-1][:4], tint[int(np.ceil(end)) :][:4]
    start = int(start) - steps if (steps := int(np.cumprod(before).sum())) else start
    end = float(np.ceil(end)) + steps if (steps := int(np.cumprod(after).sum())) else end
    return Box(box.x, start, box.width, end - start) if axis else Box(start, box.y, end - start, box.height)


@dataclass(frozen=True)
class Ring(Marks):
    starts: Numbers  # of each slice, in degrees

    def agree_with(self, new: Ring, scales: Scales) -> bool:
        return self.starts.shape == new.starts.shape and bool(np.abs(self.starts - new.starts).max() <= _SAME_ANGLE)


def _ring(sheet: Sheet) -> Ring | None:
    """A doughnut or a pie."""
    solid = patches.holding(sheet.inked, 5, 5) & ~sheet.mask(box.grown(2) for box in sheet.swatches)
    box = patches.bounds(solid)
    if box.width < 48 or abs(box.width - box.height) > 4:
        return None
    rows, columns = np.indices(solid.shape, dtype=np.float32)
    points = np.argwhere(solid)[:, ::-1].astype(np.float32, order="C")
    (x, y), outer = cv2.minEnclosingCircle(points)
    radii = np.hypot(columns - x, rows - y)
    filled = np.bincount(radii.astype(int).ravel(), solid.ravel()) / np.bincount(radii.astype(int).ravel()).clip(1)
    band = np.flatnonzero(filled > 0.7)
    if len(band) < 5 or len(band) < np.ptp(band) - 1 or band[-1] < outer - 5:
        return None
    # From just before twelve o'clock, where most first slices begin.
    first, radius = -np.pi / 2 - 0.3, max(band.mean(), outer - 12)
    turn = first + np.arange(_ANGLES) * 2 * np.pi / _ANGLES
    xs, ys = (np.array([middle + radius * way(turn)], np.float32) for middle, way in ((x, np.cos), (y, np.sin)))
    slices = _slices(cv2.remap(sheet.pixels, xs, ys, cv2.INTER_LINEAR)[0], sheet.ground, 2 * np.pi * radius / _ANGLES)
    if not slices:
        return None
    starts, colours = np.array([start for start, _ in slices]), [colour for _, colour in slices]
    angles = (np.arctan2(rows - y, columns - x) - first) % (2 * np.pi) * _ANGLES / (2 * np.pi)
    numbers = (np.searchsorted(starts, angles) - 1) % len(starts)
    area = (radii > (band[0] - 4 if band[0] > _WIDEST_GAP else -1)) & (radii < outer + 3)
    seams = patches.thickened(np.diff(numbers, axis=0, prepend=numbers[:1]) != 0, _WIDEST_GAP // 2)
    seams |= patches.thickened(np.diff(numbers, axis=1, prepend=numbers[:, :1]) != 0, _WIDEST_GAP // 2)
    rims = (radii < max(band[0] + 3, _WIDEST_GAP)) | (radii > band[-1] - 2)
    own = area & (seams | rims | (apart(sheet.pixels, np.array(colours)[numbers]) <= _OWN))
    return Ring(area, own, colours, starts * 360 / _ANGLES)


def _slices(samples: NDArray[Any], ground: Rgb, step: float) -> list[tuple[float, Rgb]]:
    """The runs of one colour round a circle, each from the middle of the seam before it. `step` is in pixels."""
    reach = max(1, round(1 / step))
    even = (apart(samples, np.roll(samples, reach, 0)) <= 6) & (apart(samples, np.roll(samples, -reach, 0)) <= 6)
    runs = []
    for start in np.flatnonzero(even & ~np.roll(even, 1)).tolist():
        length = int(np.argmin(np.roll(even, -start)))
        colour = commonest(samples[None, np.arange(start, start + length) % _ANGLES])
        if length * step > _WIDEST_GAP or not (apart(colour, ground) <= FAINT or min(colour) > 245):
            runs.append((start, start + length, colour))
    slices = []
    for (_, end, previous), (start, _, colour) in zip([*runs[-1:], *runs], runs, strict=False):
        seam = samples[(end + np.arange(width := (start - end) % _ANGLES)) % _ANGLES]
        blended = np.array([previous, colour, ground, (255, 255, 255)])
        if width * step > _WIDEST_GAP + 4 or (seam < blended.min(axis=0) - FAINT).any():
            return []  # a sliver of a slice, or a pattern
        slices.append(((start - (width + 1) / 2) % _ANGLES, colour))
    return sorted(slices)


class _Line(NamedTuple):
    xs: Numbers
    ys: Numbers  # of its middle
    dots: Numbers  # x and y of each, where they stand evenly from one end to the other
    stroke: Mask
    thickest: float


@dataclass(frozen=True)
class Lines(Marks):
    lines: list[_Line]

    def agree_with(self, new: Lines, scales: Scales) -> bool:
        return len(self.lines) == len(new.lines) and all(
            _is_the_same_line(a, b, scales) for a, b in zip(self.lines, new.lines, strict=True)
        )


def _is_the_same_line(old: _Line, new: _Line, scales: Scales) -> bool:
    across, down = scales
    xs, ys, reach = across.of(old.xs), down.of(old.ys), max(old.thickest, new.thickest) + 2
    if max(abs(xs[0] - new.xs[0]), abs(xs[-1] - new.xs[-1])) > reach + across.slack:
        return False
    ours = np.interp(new.xs, xs, ys)
    dots = [np.column_stack([across.of(old.dots[:, 0]), down.of(old.dots[:, 1])]), new.dots]
    if len(dots[0]) and len(dots[1]):
        meet = dots[0].shape == dots[1].shape and (np.abs(dots[0] - dots[1]) <= (across.slack + 1, down.slack)).all()
        # Between its points, a line may be straight or curved.
        return bool(meet and np.abs(ours - new.ys).max() < np.diff(new.dots[:, 0]).min() / 3)
    steepness = cv2.dilate(np.abs(np.gradient(ours))[None], np.ones((1, 5), np.uint8))[0]
    parted = np.abs(ours - new.ys) > down.slack + steepness * across.slack / 2
    lies_along = (np.abs(ours - new.ys) <= reach * (1 + steepness) / 2).all()
    return bool(lies_along and not patches.holding(parted[None], 2 * (_STRAY // 2) + 1, 1).any())


def _lines(sheet: Sheet) -> Lines | None:
    coloured = (sheet.tint >= COLOURED) & ~sheet.mask(box.grown(2) for box in sheet.swatches)
    hues = cv2.cvtColor(sheet.pixels, cv2.COLOR_RGB2HSV)[..., 0].astype(np.int16)
    series, left = [], coloured.copy()
    while left.sum() > max(48, 0.03 * coloured.sum()):
        hue = int(np.bincount(hues[left], sheet.tint[left].astype(float) ** 4).argmax())
        alike = left & (np.abs((hues - hue + 90) % 180 - 90) <= _OTHER_HUE)
        left &= ~alike
        series.append(((hue + 10) % 180, sheet.tint * alike / sheet.tint[alike].max()))  # the reds stay together
    strengths = [strength for _, strength in sorted(series, key=lambda each: each[0])]
    strokes = np.any([strength > 0.55 for strength in strengths], axis=0)
    lines = [line for strength in strengths if (line := _line(strength, strokes))]
    if not lines or len(lines) < len(strengths):
        return None
    colours = [commonest(sheet.pixels[strength > 0.9][None]) for strength in strengths]
    area = patches.thickened(strokes, 2)
    own = area.copy()
    for line, colour in zip(lines, colours, strict=True):
        own |= patches.thickened(line.stroke, 2) | _wash(sheet, line, colour)
    return Lines(area, own, colours, lines)


def _line(strength: Numbers, strokes: Mask) -> _Line | None:
    """One thin stroke from left to right, which only another of the `strokes` may hide."""
    stroke = (strength > 0.55).astype(np.uint8)
    contours, _ = cv2.findContours(stroke, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    for hollow in (c for c in contours if cv2.contourArea(c, oriented=True) > 0 and cv2.contourArea(c) < 150):
        cv2.fillPoly(stroke, [hollow], (1,))
    depth = cv2.distanceTransform(stroke, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    shown = np.flatnonzero(stroke.any(axis=0))
    tops, bottoms = stroke[:, shown].argmax(axis=0), len(stroke) - stroke[::-1, shown].argmax(axis=0)
    if len(shown) < 48 or depth.max() > _THICKEST or (bottoms - tops - stroke[:, shown].sum(axis=0)).max() > 12:
        return None
    weights = np.maximum((strength - 0.35).clip(0), 0.65 * (stroke & (strength <= 0.55)))[:, shown]
    middles = (weights * np.arange(len(stroke))[:, None]).sum(axis=0) / weights.sum(axis=0)
    columns = np.arange(shown[0], shown[-1] + 1)
    ys = np.interp(columns, shown, middles)
    if not patches.thickened(strokes, 2)[ys.round().astype(int), columns].all():
        return None
    swollen = (depth > np.median(depth.max(axis=0)[shown]) + 0.9).astype(np.uint8)
    dots = cv2.connectedComponentsWithStats(swollen)[3][1:]
    dots = dots[dots[:, 0].argsort()]
    is_even = len(dots) > 2 and np.ptp(np.diff(dots[:, 0])) <= 3
    spans = is_even and max(dots[0, 0] - shown[0], shown[-1] - dots[-1, 0]) <= _THICKEST + 1
    return _Line(columns.astype(float), ys, dots if spans else dots[:0], stroke > 0, float(depth.max()))


def _wash(sheet: Sheet, line: _Line, colour: Rgb) -> Mask:
    """The pale fill under a line, which reaches up to it all along."""
    columns, pixels = line.xs.astype(int), sheet.pixels - np.array(sheet.ground, np.float32)
    way = np.array(colour, np.float32) - np.array(sheet.ground, np.float32)
    share = (pixels @ way / (way @ way)).clip(0, 0.55)
    pale = (np.abs(pixels - share[..., None] * way).max(axis=2) <= _OWN) & (sheet.tint >= 6)
    under = np.zeros_like(pale)
    under[:, columns] = np.arange(len(pale))[:, None] > line.ys
    just_under = np.minimum(line.ys + 2 * line.thickest + 4, len(pale) - 1).astype(int)
    wash: Mask = patches.thickened(pale & under, 1) & (pale | ~sheet.inked | (share < 0.3))
    return wash if pale[just_under, columns].mean() > 0.7 else np.zeros_like(pale)


READERS: tuple[Callable[[Sheet], Marks | None], ...] = (_ring, _bars, _lines)
