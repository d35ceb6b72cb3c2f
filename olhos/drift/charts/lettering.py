"""All that a chart shows beside its marks: its grid, which is style, and its labels, which are not."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from olhos.colour import commonest
from olhos.drift import patches
from olhos.drift.charts.marks import Marks, Scales
from olhos.drift.charts.sheet import COLOURED, Sheet
from olhos.drift.pairing import STROKE
from olhos.drift.patches import View
from olhos.drift.side import Mask
from olhos.perceive.geometry import gap
from olhos.screen import Box, Rgb, pixel_slices

if TYPE_CHECKING:
    from olhos.ocr.engine import Recognition

_RULED = 0.3  # of the free length of a row, which is enough for a dotted line
_SPACE = 4  # px to each side of a letter that join it to the next, and a minus sign to its number
_LONGEST_TICK = 12
_MOST_LABELS = 200


class Label(NamedTuple):
    """Words, or any other small thing that is drawn."""

    box: Box
    words: str = ""  # where the page knows them
    swatch: Rgb | None = None  # of an entry in the legend


class Lettering:
    def __init__(self, sheet: Sheet, marks: Marks) -> None:
        self.sheet, self._plot = sheet, marks.box
        self._swatches = sheet.mask(box.grown(2) for box in sheet.swatches)
        taken = marks.own | ~sheet.usable | self._swatches
        ink = (sheet.inked | marks.area) & ~taken
        grey = ink & (sheet.tint < COLOURED) & ~marks.area
        (rows, level), (columns, upright) = _rules(grey, ~taken), _rules(grey.T, ~taken.T)
        self.rules = columns, rows  # their places, by axis
        rest = ink & ~(level | upright.T)
        axes = patches.thickened(patches.holding(level, 11, 1) | patches.holding(upright.T, 1, 21), 1)
        for box, _ in patches.blobs(rest):
            if _is_a_tick(box, grey) and patches.cut(axes, box).any():
                rest[pixel_slices(box, 1)] = False
        labels = [Label(box) for box in _words(rest) if not _is_a_tick(box, grey)]
        labels += [Label(text.box, text.words) for text in sheet.texts]
        for box in sheet.swatches:
            colour = commonest(patches.cut(sheet.pixels, box)[patches.cut(sheet.tint, box) >= COLOURED][None])
            beside = [n for n, label in enumerate(labels) if _is_named_by(box, label)]
            if beside:
                labels[beside[0]] = labels[beside[0]]._replace(swatch=colour)
            else:
                labels.append(Label(box))
        self.labels = sorted(labels, key=lambda label: (round(label.box.centre[1] / 8), label.box.x))

    def view(self, box: Box) -> View:
        view = View.of(self.sheet.pixels, box)
        view.usable[:] &= ~patches.cut(self._swatches, box)
        return view

    def read(self, box: Box) -> str:
        """The words in a box, if they are read for sure."""
        lines, unread = self._recognition
        found = [line for line in lines if box.share_in(line.box.grown(2)) > 0.9]
        return found[0].text if len(found) == 1 and not any(map(box.intersection, unread)) else ""

    @cached_property
    def _recognition(self) -> Recognition:
        """Only labels in another font need it. They are read on a bare ground, as marks pass for letters."""
        from olhos.ocr.cache import read_cached

        boxes = (label.box.grown(1) for label in self.labels)
        kept = self.sheet.mask(Box(x - 2 * _SPACE, y, width + 2 * _SPACE, height) for x, y, width, height in boxes)
        shown = (kept & ~self._swatches)[..., None]
        return read_cached(np.where(shown, self.sheet.pixels, np.array(self.sheet.ground, np.uint8)))

    def has_the_grid_of(self, new: Lettering, scales: Scales) -> bool:
        """A grid or an axis may come and go. A lone line is a threshold or a date, and must stay."""
        for axis, scale in enumerate(scales):
            ours, theirs = scale.of(self.rules[axis]), new.rules[axis]
            for places, others in ((ours, theirs), (theirs, ours)):
                if len(places) > 2 and np.ptp(np.diff(places)) <= 3:
                    continue
                inner = places[places > new._plot.x] if axis == 0 else places[places < new._plot.bottom - 4]
                lone = [place for place in inner if not (np.abs(others - place) <= scale.slack + 0.5).any()]
                if lone and not (len(inner) > 2 and np.ptp(np.diff(inner)) <= 3):
                    return False
        return True


def _rules(ink: Mask, free: Mask) -> tuple[NDArray[np.float64], Mask]:
    """The level lines, whole or dashed, that cross much of the drawing: their rows and their pixels."""
    thin = ink & ~patches.holding(ink, 1, 5)
    crossing = patches.holding(
        cv2.dilate(thin.view(np.uint8), np.ones((1, 9), np.uint8)) > 0, 2 * (ink.shape[1] // 80) + 41, 1
    )
    hidden = (~free).sum(axis=1)
    is_ruled = ((thin & crossing).sum(axis=1) > _RULED * free.sum(axis=1) / 2) | (
        (thin.sum(axis=1) > _RULED * free.sum(axis=1)) & (hidden > 0)
    )
    rows = np.flatnonzero(is_ruled)
    runs = [run for run in np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1) if 0 < len(run) <= 3]
    pixels = np.zeros_like(ink)
    for run in runs:
        pixels[run] = ink[run]
    return np.array([run.mean() + 0.5 for run in runs]), pixels


def _words(ink: Mask) -> list[Box]:
    joined = cv2.dilate(ink.view(np.uint8), np.ones((3, 2 * _SPACE + 1), np.uint8)) > 0
    parts = ((box, part & patches.cut(ink, box)) for box, part in patches.blobs(joined))
    return [patches.bounds(part).moved(box.x, box.y) for box, part in parts if part.sum() >= 6]


def _is_a_tick(box: Box, grey: Mask) -> bool:
    return min(box[2:]) <= 2 and max(box[2:]) <= _LONGEST_TICK and bool(patches.cut(grey, box).any())


def _is_named_by(swatch: Box, label: Label) -> bool:
    is_level = label.box.y < swatch.centre[1] < label.box.bottom
    return is_level and not label.swatch and label.box.x >= swatch.right - 1 and gap(swatch, label.box) < 16


def paired(old: Lettering, new: Lettering) -> list[tuple[Label, Label]] | None:
    """Each label with the one in its place, if all say the same. A legend may have gone to another side."""
    keys, rest = (
        [[label for label in side.labels if bool(label.swatch) == is_key] for side in (old, new)]
        for is_key in (True, False)
    )
    if len(keys[0]) != len(keys[1]) or len(rest[0]) != len(rest[1]) or len(rest[0]) > _MOST_LABELS:
        return None
    pairs = list(zip(*keys, strict=True))
    if rest[0]:
        ours, theirs = (np.array([label.box.centre for label in side]) for side in rest)
        ours = (ours - ours.min(0)) * np.ptp(theirs, axis=0).clip(1) / np.ptp(ours, axis=0).clip(1) + theirs.min(0)
        nearest = np.linalg.norm(ours[:, None] - theirs, axis=2).argmin(axis=1).tolist()
        if len(set(nearest)) < len(nearest):
            return None
        pairs += zip(rest[0], (rest[1][number] for number in nearest), strict=True)
    return pairs if all(_say_the_same(old, a, new, b) for a, b in pairs) else None


def _say_the_same(old: Lettering, a: Label, new: Lettering, b: Label) -> bool:
    if a.words or b.words:
        return a.words == b.words
    return _are_drawn_alike(old, a.box, new, b.box) or "" != old.read(a.box) == new.read(b.box)


def _are_drawn_alike(old: Lettering, a: Box, new: Lettering, b: Box) -> bool:
    if max(abs(a.width - b.width), abs(a.height - b.height)) > 2:
        return False
    # With room for a minus sign, which lies on a line of the grid and so is taken for a part of it.
    width, height = max(a.width, b.width) + 2 * _SPACE, max(a.height, b.height) + 2
    ours, theirs = (
        side.view(Box(box.x - 2 * _SPACE + 1, box.y - 1, width, height)) for side, box in ((old, a), (new, b))
    )
    if ours.is_same_as(theirs):
        return True
    laid = patches.overlay(ours, theirs, 0.8)
    return not laid.differing(STROKE * 0.7).any() or not laid.as_ink().differing(0.2).any()
