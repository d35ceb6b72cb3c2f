"""Marks that could be writing, found without a model. The detector overlooks text that stands alone."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from olhos.colour import commonest
from olhos.screen import Box, pixel_slices

Pixels = NDArray[np.uint8]  # height × width × RGB

_EDGE = 24  # the faintest step in colour that outlines a letter
_HEIGHTS = 5, 240  # of a letter, in pixels


def ink_of(patch: Pixels) -> NDArray[np.bool_]:
    """Which pixels of a patch of text belong to its glyphs."""
    distance = np.abs(patch.astype(np.int16) - commonest(patch)).max(axis=2)
    ink: NDArray[np.bool_] = distance > max(12, 0.35 * np.percentile(distance, 98))
    # A border, an underline or the page round a button runs from one side of the patch to the other; a glyph does not.
    across, down = ink.mean(axis=1) > 0.9, ink.mean(axis=0) > 0.95
    ink[across] = ink[:, down] = False
    return ink


def runs(marks: ArrayLike) -> NDArray[np.intp]:
    """The start and stop of each stretch of true values."""
    return np.flatnonzero(np.diff(marks, prepend=False, append=False)).reshape(-1, 2)


def with_its_ends(pixels: Pixels, line: Box) -> Box:
    """The detector's box, widened for a minus sign or a full stop that it cut through or just left out."""
    reach = int(line.height)
    left = max(0, int(line.x) - reach)
    ink = ink_of(pixels[pixel_slices(Box(left, line.y, line.right + reach - left, line.height), 1)])
    marks = runs(ink.any(axis=0)).tolist()
    own = [(a, b) for a, b in marks if line.x <= left + (a + b) / 2 <= line.right]
    if not own:
        return line
    first, last = own[0][0], own[-1][1]
    height = ink[:, first:last].any(axis=1).sum()
    ends = [
        Box(left + a - 2, line.y, b - a + 4, line.height)
        for a, b in marks
        if (a <= first or b >= last)
        and max(first - b, a - last) <= 0.3 * height
        and 0 < a < b < ink.shape[1]
        and ink[:, a:b].any(axis=1).sum() <= 0.35 * height
    ]
    return Box.around([line, *ends]).intersection(Box(0, 0, pixels.shape[1], pixels.shape[0])) or line


def edges_of(pixels: Pixels, step: int = _EDGE) -> NDArray[np.uint8]:
    """1 where a pixel differs from its neighbour above or to the left."""
    steps = cv2.morphologyEx(np.ascontiguousarray(pixels), cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    return np.asarray(np.maximum.reduce(cv2.split(steps)) >= step, np.uint8)


def stray_lines(pixels: Pixels, read: Sequence[Box]) -> list[Box]:
    """Each row of letter-sized marks on an even ground outside the boxes, with a margin round it."""
    free = np.ones(pixels.shape[:2], bool)
    for box in read:
        free[pixel_slices(box, 1)] = False
    _, _, measures, _ = cv2.connectedComponentsWithStats(edges_of(pixels))
    _, _, widths, heights, areas = measures[1:].T
    # Small letters run together into one dense outline. A frame or a curve leaves most of its box empty.
    dense = areas > np.where(widths > 1.5 * heights, 0.3, np.minimum(0.3, 4 / heights)) * widths * heights
    sized = (heights >= _HEIGHTS[0]) & (heights <= _HEIGHTS[1])
    marks = [Box(*measure[:4]) for measure in measures[1:][dense & sized].tolist()]
    marks = [mark for mark in marks if free[pixel_slices(mark, 1)].mean() > 0.2]
    reach = np.zeros(pixels.shape[:2], np.uint8)
    for x, y, width, height in marks:
        reach[pixel_slices(Box(x - 0.5 * height, y + 0.3 * height, width + height, 0.4 * height), 1)] = 1
    _, numbers = cv2.connectedComponents(reach, connectivity=4)
    rows: dict[int, list[Box]] = {}
    for mark in marks:
        rows.setdefault(numbers[int(mark.centre[1]), int(mark.centre[0])], []).append(mark)
    whole = Box(0, 0, pixels.shape[1], pixels.shape[0])
    lines = (line for line in map(Box.around, rows.values()) if _stands_clear(pixels, line))
    return [line.grown(max(2, line.height // 4)).intersection(whole) or line for line in lines]


def looks_written(patch: Pixels) -> bool:
    """Whether a patch holds a row of unlike strokes, as a word does. Icons, stars, dashes and photographs do not."""
    ink = ink_of(patch)
    if not ink.any():
        return False
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    ink = ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    height, width = ink.shape
    if height < _HEIGHTS[0] - 1 or width < 2 * height or not 0.1 < ink.mean() < 0.75 or not _has_two_tones(patch):
        return False
    strokes = np.diff(ink, axis=1, prepend=False).sum(axis=1).max() / 2
    pieces = runs(ink.any(axis=0))
    sizes = np.diff(pieces).ravel()
    icons = len(pieces) > 1 and sizes.min() > 0.7 * height and sizes.max() < 1.35 * height
    return bool(strokes >= max(3, 0.7 * width / height) and not icons and not _repeats(ink))


def _stands_clear(pixels: Pixels, line: Box) -> bool:
    patch = pixels[pixel_slices(line.grown(1), 1)]
    rim = np.concatenate([patch[0], patch[-1], patch[:, 0], patch[:, -1]]).astype(np.int16)
    return bool((np.abs(rim - np.median(rim, axis=0)).max(axis=1) < _EDGE).mean() > 0.75)


def _has_two_tones(patch: Pixels) -> bool:
    """Whether much of a patch is one ground, and the rest lies between that and one other colour."""
    away = patch.reshape(-1, 3).astype(np.float32) - commonest(patch)
    lengths = np.linalg.norm(away, axis=1)
    pen = away[lengths.argmax()] / lengths.max()
    aside = np.linalg.norm(away - np.outer(np.maximum(away @ pen, 0), pen), axis=1)
    return bool((lengths < _EDGE).mean() > 0.4 and (aside < 0.35 * lengths.max()).mean() > 0.9)


def _repeats(ink: NDArray[np.bool_]) -> bool:
    """Whether the ink is one shape over and over, such as the dots of a password or a hatched band."""
    height, width = ink.shape
    for shift in range(3, min(width // 2, 3 * height) + 1):
        left, right = ink[:, shift:], ink[:, :-shift]
        if (left & right).sum() > 0.8 * (left | right).sum():
            return True
    return False
