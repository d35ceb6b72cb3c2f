"""From recognised lines to what a DOM would tell: colours, font size, wrapped paragraphs and reading order."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from olhos.colour import commonest
from olhos.ocr.engine import RecognisedLine
from olhos.ocr.ink import Pixels, ink_of, runs
from olhos.screen import Box, Rgb, pixel_slices

# The proportions of common interface fonts, in ems.
_ASCENT, _X_HEIGHT, _DESCENT = 0.74, 0.54, 0.21
_LINE_ABOVE_BASELINE, _LINE_HEIGHT = 0.92, 1.16
_DETECTED_HEIGHT = 1.4  # of a line with the margin that the detector leaves
_WIDEST_PITCH = 1.9  # from one line of a paragraph to the next


@dataclass(frozen=True)
class TextLine:
    text: str
    box: Box
    size: float
    color: Rgb
    background: Rgb


def measure(found: RecognisedLine, pixels: Pixels) -> TextLine:
    """Measure a line's ink, in image pixels."""
    text, around = found.text, found.box
    patch = pixels[pixel_slices(around, 1)]
    ink, background = _without_corners(ink_of(patch)), commonest(patch)
    if not ink.any():
        return TextLine(text, around, around.height / _LINE_HEIGHT, background, background)
    if found.slant:
        left, top, width, height = cv2.boundingRect(ink.astype(np.uint8))
        box = Box(left, top, width, height).moved(around.x, around.y)
        return TextLine(text, box, found.slant / _DETECTED_HEIGHT, _glyph_colour(patch[ink], background), background)
    # The margin can take in the tips of the next line: keep the band of rows that has the most ink.
    top, bottom = max(runs(ink.any(axis=1)).tolist(), key=lambda band: ink[band[0] : band[1]].sum())
    left, right = np.flatnonzero(ink[top:bottom].any(axis=0))[[0, -1]].tolist()
    letters = unicodedata.normalize("NFD", text)
    above = _X_HEIGHT if re.fullmatch(r"[acegmnopqrsuvwxyz\W]+", letters) else _ASCENT
    below = _DESCENT if re.search(r"[gjpqy()\[\]@|\u0327]", letters) else 0.1 if re.search("[,;$/Q]", text) else 0
    size = (bottom - top) / (above + below)
    line = Box(left, top + (above - _LINE_ABOVE_BASELINE) * size, right + 1 - left, _LINE_HEIGHT * size)
    box = line.moved(around.x, around.y).intersection(Box(0, 0, pixels.shape[1], pixels.shape[0])) or around
    return TextLine(text, box, size, _glyph_colour(patch[top:bottom][ink[top:bottom]], background), background)


def join_wrapped(lines: list[TextLine]) -> list[list[TextLine]]:
    """The lines in reading order, with those of one wrapped sentence together."""
    blocks: list[list[TextLine]] = []
    recent: list[list[TextLine]] = []
    for line in _in_reading_order(lines):
        recent = [block for block in recent if line.box.y - block[-1].box.y < 2 * _WIDEST_PITCH * block[-1].size]
        if block := next((block for block in recent if _continues(block[-1], line)), None):
            block.append(line)
        else:
            blocks.append([line])
            recent.append(blocks[-1])
    return blocks


def _without_corners(ink: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The page shows round the ends of a badge, and is no part of its letters."""
    _, numbers = cv2.connectedComponents(ink.astype(np.uint8))
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    corners = numbers[np.ix_(rows[[0, -1]], columns[[0, -1]])] if len(rows) else numbers[:0]
    inner = ink & ~np.isin(numbers, corners)
    return inner if corners.all() and inner.any() and np.ptp(rows) > 1.3 * inner.any(axis=1).sum() else ink


def _glyph_colour(ink: Pixels, background: Rgb) -> Rgb:
    """The edges of a glyph are blended with the background, so its colour is that of the pixels furthest from it."""
    distance = np.abs(ink.astype(np.int16) - background).sum(axis=1)
    red, green, blue = np.median(ink[distance >= np.percentile(distance, 85)], axis=0).round().astype(int).tolist()
    # Lossy formats bleed a strong background's hue into thin white strokes.
    tint, backdrop = (np.subtract(colour, np.mean(colour)) for colour in ((red, green, blue), background))
    if max(red, green, blue) > 225 and 0.05 * (backdrop @ backdrop) < tint @ backdrop < 0.6 * (backdrop @ backdrop):
        return 255, 255, 255
    return red, green, blue


def _in_reading_order(lines: list[TextLine]) -> list[TextLine]:
    rows: list[list[TextLine]] = []
    for line in sorted(lines, key=lambda line: line.box.centre[1]):
        if rows and line.box.centre[1] - rows[-1][0].box.centre[1] < min(line.size, rows[-1][0].size) / 2:
            rows[-1].append(line)
        else:
            rows.append([line])
    return [line for row in rows for line in sorted(row, key=lambda line: line.box.x)]


def _continues(above: TextLine, line: TextLine) -> bool:
    """Only where the words say so too: the items of a list are as close as the lines of a paragraph."""
    size = above.size
    return (
        " " in above.text
        and above.text[-1] not in ".!?:"
        and (line.text[0].islower() or above.text[-1] == ",")
        and "@" not in line.text.split()[0]
        and 0.8 < line.size / size < 1.25
        and 0.9 * size < line.box.y - above.box.y < _WIDEST_PITCH * size
        and min(abs(line.box.x - above.box.x), abs(line.box.centre[0] - above.box.centre[0])) < size / 2
        and max(abs(a - b) for a, b in zip(line.color, above.color, strict=True)) < 48
    )
