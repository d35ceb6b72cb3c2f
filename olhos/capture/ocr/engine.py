"""Find and read lines of text with RapidOCR."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from olhos.colour import commonest
from olhos.errors import OlhosError
from olhos.screen import Box, pixel_slices

Pixels = NDArray[np.uint8]  # height × width × RGB

_REVISION = 1  # raise it when a change here alters what is read, so that cached readings lapse
_TILE = 1536, 2816  # rows and columns that the detector sees at once, which bounds its memory
_OVERLAP = 192
_MIN_CONFIDENCE = 0.6
_MIN_CONFIDENCE_OF_ONE_SIGN = 0.9  # icons look like letters
_COLUMN_GAP = 0.9  # in heights of the ink: a wider gap is no space between words
_IDEOGRAPHS = re.compile("[\u3040-\u30ff\u3400-\u9fff]+")


@cache
def engine_version() -> str:
    return f"{version('rapidocr')}/{_REVISION}"


def recognise(pixels: Pixels) -> list[tuple[str, Box]]:
    """Each line's text, with a box in image pixels that leaves a margin round it."""
    boxes = [part for box in _detect(pixels) for part in _split_at_gaps(pixels, box)]
    if not boxes:
        return []
    reading = _engine().recognize_txt([_as_bgr(pixels[pixel_slices(box, 1)]) for box in boxes])
    texts = [" ".join(unicodedata.normalize("NFC", text).split()) for text in reading.txts]
    if not any(len(run) > 2 for text in texts for run in _IDEOGRAPHS.findall(text)):
        texts = [_IDEOGRAPHS.sub("", text).strip() for text in texts]  # with no such script about, these are icons
    return [
        (text, box)
        for text, score, box in zip(texts, reading.scores, boxes, strict=True)
        if any(map(str.isalnum, text)) and score >= (_MIN_CONFIDENCE if len(text) > 1 else _MIN_CONFIDENCE_OF_ONE_SIGN)
    ]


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


@cache
def _engine() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read once, when onnxruntime is imported
    try:
        from rapidocr import RapidOCR
    except ImportError as error:
        raise OlhosError(f"The OCR engine cannot be loaded ({error}): reinstall rapidocr and onnxruntime.") from error
    return RapidOCR(
        params={
            "Global.log_level": "critical",
            "Global.use_preprocess_img": False,
            "Global.use_vertical_padding": False,
            "Det.limit_side_len": 32,
            "Det.max_candidates": 5000,
            "Rec.rec_batch_num": 1,  # so that a line reads the same whatever else is on the screen
            "Rec.rec_img_shape": [3, 48, 96],
        }
    )


def _detect(pixels: Pixels) -> list[Box]:
    boxes: list[Box] = []
    for top, first_row, last_row in _tiles(pixels.shape[0], _TILE[0]):
        band: list[Box] = []
        for left, _, _ in _tiles(pixels.shape[1], _TILE[1]):
            earlier = band.copy()
            for found in _detect_in(pixels[top : top + _TILE[0], left : left + _TILE[1]]):
                box = found.moved(left, top)
                if first_row <= box.centre[1] < last_row:
                    halves = [b for b in earlier if b in band and b.intersection(box) and _level(b, box)]
                    band = [*(b for b in band if b not in halves), Box.around([box, *halves])]
        boxes += band
    return boxes


def _level(one: Box, other: Box) -> bool:
    return one.y < other.centre[1] < one.bottom


def _tiles(length: int, size: int) -> Iterator[tuple[int, float, float]]:
    """The start of each overlapping tile, and the stretch for which it answers."""
    for start in range(0, max(1, length - _OVERLAP), size - _OVERLAP):
        yield start, start + _OVERLAP / 2 if start else 0, start + size - (_OVERLAP / 2 if start + size < length else 0)


def _detect_in(tile: Pixels) -> Iterator[Box]:
    height, width = tile.shape[:2]
    if (tile == tile[0, 0]).all():
        return
    # The detector would stretch the tile to a multiple of 32.
    padded = np.pad(tile, ((0, -height % 32), (0, -width % 32), (0, 0)), "edge")
    found = _engine()(_as_bgr(padded), use_det=True, use_cls=False, use_rec=False)
    for corners in () if found.boxes is None else found.boxes:
        (left, top), (right, bottom) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
        if box := Box(left, top, right - left, bottom - top).intersection(Box(0, 0, width, height)):
            yield box


def _split_at_gaps(pixels: Pixels, box: Box) -> list[Box]:
    """The detector joins neighbours on one line, such as the links of a menu or the cells of a row."""
    ink = ink_of(pixels[pixel_slices(box, 1)])
    height = max((stop - start for start, stop in runs(ink.any(axis=1)).tolist()), default=0)
    marks = runs(ink.any(axis=0)).tolist()
    gaps = [(a, b) for (_, a), (b, _) in pairwise(marks) if b - a > _COLUMN_GAP * height + 1]
    margin = height // 3
    starts, stops = [0, *(b - margin for _, b in gaps)], [*(a + margin for a, _ in gaps), box.width]
    return [Box(box.x + start, box.y, stop - start, box.height) for start, stop in zip(starts, stops, strict=True)]


def _as_bgr(pixels: Pixels) -> Pixels:
    return np.ascontiguousarray(pixels[..., ::-1])
