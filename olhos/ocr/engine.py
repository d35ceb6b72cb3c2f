"""Find and read lines of text with RapidOCR."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from itertools import pairwise
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from olhos.errors import OlhosError
from olhos.ocr.ink import Pixels, ink_of, looks_written, runs, stray_lines, with_its_ends
from olhos.screen import Box, pixel_slices

Corners = NDArray[np.float32]  # 4 × (x, y), clockwise

_REVISION = 2  # raise it when a change here alters what is read, so that cached readings lapse
_TILE = 1536, 2816  # rows and columns that the detector sees at once, which bounds its memory
_OVERLAP = 192
_MIN_CONFIDENCE = 0.6
_MIN_CONFIDENCE_OF_ONE_SIGN = 0.9  # icons look like letters
_SURE = 0.9  # under it, a line may say something else
_SURE_OF_A_LETTER = 0.5
_SURE_OF_A_STRAY = 0.98
_THINNEST = 11  # pixels, with the margin: a smaller line is misread with a high score
_MOST_STRAYS = 400  # bounds the time; the rest count as unread
_NOISE = 4
_COLUMN_GAP = 0.9  # in heights of the ink: a wider gap is no space between words
_IDEOGRAPHS = re.compile("[\u3040-\u30ff\u3400-\u9fff]+")


class RecognisedLine(NamedTuple):
    text: str
    box: Box  # in image pixels, with a margin round the text
    score: float
    weakest: float = 0  # the score of its most doubtful letter
    slant: int = 0  # the thickness of a line that is not level


class Recognition(NamedTuple):
    lines: list[RecognisedLine]
    unread: list[Box]  # ink that could be text, and was not read or not for sure


@cache
def engine_version() -> str:
    return f"{version('rapidocr')}/{_REVISION}"


def unknown_signs(text: str) -> str:
    """The letters and symbols of a text that the model lacks. It drops those, and is sure of what is left."""
    signs = (sign for sign in unicodedata.normalize("NFKC", text) if unicodedata.category(sign)[0] in "LMNS")
    return "".join(dict.fromkeys(sign for sign in signs if not sign.isascii() and not _is_known(sign)))


def _is_known(sign: str) -> bool:
    """In either case, as a search does not mind which."""
    return _alphabet().issuperset(sign.lower() + sign.upper())


@cache
def _alphabet() -> frozenset[str]:
    """The recogniser loads on its first reading, and all readings so far may have come from the cache."""
    _engine().recognize_txt([np.zeros((48, 48, 3), np.uint8)])
    return frozenset(_engine().text_rec.postprocess_op.dict)


def recognise(pixels: Pixels) -> Recognition:
    level, slanted = _detect(pixels)
    found = [_read(pixels, part) for box in level for part in _split_at_gaps(pixels, with_its_ends(pixels, box))]
    found += [_read_slanted(pixels, corners) for corners in slanted]
    if not any(len(run) > 2 for line in found for run in _IDEOGRAPHS.findall(line.text)):
        # With no such script about, these are icons.
        found = [line._replace(text=_IDEOGRAPHS.sub("", line.text).strip()) for line in found]
    lines = [line for line in found if _is_text(line)]
    doubted = [line for line in found if not _is_whole(line)]
    strays = sorted(stray_lines(pixels, [line.box for line in lines]), key=lambda box: box.height / box.width)
    for number, box in enumerate(part for stray in strays for part in _split_at_gaps(pixels, stray)):
        stray = _read(pixels, box) if number < _MOST_STRAYS else RecognisedLine("", box, 0)
        if not _adopt(pixels, stray, lines):
            doubted.append(stray)
    return Recognition(lines, _unread(pixels, doubted, lines))


def _read(pixels: Pixels, box: Box) -> RecognisedLine:
    return _read_line(pixels[pixel_slices(box, 1)], box)


def _read_line(patch: Pixels, box: Box) -> RecognisedLine:
    reading = _engine().recognize_txt([_as_bgr(patch)])
    text, scores = reading.txts[0], reading.word_results[0].confs
    weakest = min((score for sign, score in zip(text, scores, strict=False) if sign.isalnum()), default=0)
    return RecognisedLine(
        " ".join(unicodedata.normalize("NFC", text).split()), box, float(reading.scores[0]), float(weakest)
    )


def _read_slanted(pixels: Pixels, corners: Corners) -> RecognisedLine:
    """An axis's title or its crowded labels. Which way is up shows in which way reads better."""
    (left, top), (right, bottom) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
    length, thickness = (max(1, round(float(np.linalg.norm(corners[i + 1] - corners[i])))) for i in (0, 1))
    onto = cv2.getAffineTransform(corners[:3], np.array([(0, 0), (length, 0), (length, thickness)], np.float32))
    patch = cv2.warpAffine(pixels, onto, (length, thickness), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    box = Box(left, top, right - left, bottom - top)
    ways = _read_line(patch, box), _read_line(patch[::-1, ::-1], box)
    return max(ways, key=lambda way: way.score)._replace(slant=thickness)


def _is_text(line: RecognisedLine) -> bool:
    needed = _MIN_CONFIDENCE if len(line.text) > 1 else _MIN_CONFIDENCE_OF_ONE_SIGN
    return any(map(str.isalnum, line.text)) and line.score >= needed


def _is_whole(line: RecognisedLine) -> bool:
    """Letters of a script that the model lacks come out as doubtful lookalikes, or not at all."""
    length, thickness = (max(line.box[2:]), line.slant) if line.slant else line.box[2:]
    is_sure = line.score >= _SURE and line.weakest >= _SURE_OF_A_LETTER and thickness >= _THINNEST
    return is_sure and length < (1.5 + 1.1 * len(line.text)) * thickness


def _adopt(pixels: Pixels, stray: RecognisedLine, lines: list[RecognisedLine]) -> bool:
    """Add what the detector passed over to the lines, if it surely is text. Most of it is icons."""
    text, box = stray.text, stray.box
    digit = re.fullmatch("[0-9]", text) and stray.score >= _SURE_OF_A_STRAY and box.width < 0.9 * box.height
    word = len(set(re.findall(r"\w", _IDEOGRAPHS.sub("", text).lower()))) > 1 and _is_whole(stray)
    word = word and (stray.score >= _SURE_OF_A_STRAY or looks_written(pixels[pixel_slices(box, 1)]))
    beside = [line for line in lines if not line.slant and _level(line.box, box) and line.box.intersection(box)]
    if beside and word:  # the detector found only a part of the line
        whole = _read(pixels, Box.around([box, *(line.box for line in beside)]))
        if _is_whole(whole) and len(whole.text) > sum(len(line.text) for line in beside):
            lines[:] = [*(line for line in lines if line not in beside), whole]
            return True
    if (digit or word) and sum(box.share_in(line.box) for line in lines) < 0.3:
        lines.append(stray)
        return True
    return False


def _unread(pixels: Pixels, doubted: list[RecognisedLine], lines: list[RecognisedLine]) -> list[Box]:
    sure = [line.box for line in lines if _is_whole(line)]
    unread: list[Box] = []
    for line in sorted(doubted, key=lambda line: -line.box.area):
        if sum(map(line.box.share_in, (*sure, *unread))) > 0.6:
            continue
        worded = len(re.findall(r"\w", line.text)) >= 4  # the detector and the reader both took it for writing
        if (worded and line in lines) or (line.slant and worded) or looks_written(pixels[pixel_slices(line.box, 1)]):
            unread.append(line.box)
    return unread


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
            "Global.return_word_box": True,  # for the score of each letter
            "Global.use_preprocess_img": False,
            "Global.use_vertical_padding": False,
            "Det.limit_side_len": 32,
            "Det.max_candidates": 5000,
            "Rec.rec_batch_num": 1,  # so that a line reads the same whatever else is on the screen
            "Rec.rec_img_shape": [3, 48, 96],
        }
    )


def _detect(pixels: Pixels) -> tuple[list[Box], list[Corners]]:
    """The level lines, and the slanted ones by their corners, a long side first."""
    boxes: list[Box] = []
    slanted: list[Corners] = []
    whole = Box(0, 0, pixels.shape[1], pixels.shape[0])
    for top, first_row, last_row in _tiles(pixels.shape[0], _TILE[0]):
        band: list[Box] = []
        for left, first_column, last_column in _tiles(pixels.shape[1], _TILE[1]):
            earlier = band.copy()
            for found in _detect_in(pixels[top : top + _TILE[0], left : left + _TILE[1]]):
                corners = np.clip(found + (left, top), 0, whole[2:]).astype(np.float32)  # noqa: RUF005
                (x, y), (right, bottom) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
                box = Box(x, y, right - x, bottom - y)
                if not box.area or not first_row <= box.centre[1] < last_row:
                    continue
                if (turned := _slanted(corners)) is None:
                    halves = [b for b in earlier if b in band and b.intersection(box) and _level(b, box)]
                    band = [*(b for b in band if b not in halves), Box.around([box, *halves])]
                elif first_column <= box.centre[0] < last_column:
                    slanted.append(turned)
        boxes += band
    return boxes, slanted


def _slanted(corners: Corners) -> Corners | None:
    """The corners from the start of a long side, unless that side is level or the shape could be one letter."""
    across, down = (float(np.linalg.norm(corners[i + 1] - corners[i])) for i in (0, 1))
    corners = corners if across >= down else np.roll(corners, 1, axis=0)
    run, rise = np.abs(corners[1] - corners[0])
    upright = run < 0.2 * rise
    return corners if rise > 0.2 * run and max(across, down) > (2.2 if upright else 1.4) * min(across, down) else None


def _level(one: Box, other: Box) -> bool:
    return one.y < other.centre[1] < one.bottom


def _tiles(length: int, size: int) -> Iterator[tuple[int, float, float]]:
    """The start of each overlapping tile, and the stretch for which it answers."""
    for start in range(0, max(1, length - _OVERLAP), size - _OVERLAP):
        yield start, start + _OVERLAP / 2 if start else 0, start + size - (_OVERLAP / 2 if start + size < length else 0)


def _detect_in(tile: Pixels) -> list[Corners]:
    drawn = np.maximum.reduce(cv2.split(cv2.absdiff(tile, np.full_like(tile, tile[0, 0])))) > _NOISE
    left, top, width, height = cv2.boundingRect(drawn.astype(np.uint8))
    if not width:
        return []
    # The detector is slow over an empty expanse, and goes blind in it.
    rows, columns = pixel_slices(Box(left, top, width, height).grown(32), 1)
    if 2 * tile[rows, columns].size > tile.size:
        rows = columns = slice(0, None)
    part = tile[rows, columns]
    # It would stretch the tile to a multiple of 32.
    padded = np.pad(part, ((0, -part.shape[0] % 32), (0, -part.shape[1] % 32), (0, 0)), "edge")
    found = _engine()(_as_bgr(padded), use_det=True, use_cls=False, use_rec=False)
    return [] if found.boxes is None else list(found.boxes + np.array([columns.start, rows.start], np.float32))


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
