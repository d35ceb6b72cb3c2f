"""The filled or outlined rectangles of an image that stand free of one another."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from olhos.colour import commonest
from olhos.ocr.ink import edges_of
from olhos.perceive.charts.drawing import apart
from olhos.screen import Box, Rgb, Screen

FAINTEST_LINE = 10
_INK = 40


@dataclass(frozen=True)
class Rectangle:
    box: Box
    fill: Rgb
    contrast: int  # between the fill and the ground round the rectangle
    border: Rgb | None
    content: Box | None  # round all that is drawn in it
    is_round: bool


def find_rectangles(screen: Screen, font_size: float) -> Iterator[Rectangle]:
    """Those from a checkbox's height to a large button's."""
    size = font_size * screen.scale
    _, numbers, measures, _ = cv2.connectedComponentsWithStats(
        1 - edges_of(screen.pixels, FAINTEST_LINE), connectivity=4
    )
    for number, (x, y, width, height, area) in enumerate(measures.tolist()):
        if number and max(6, 0.5 * size) <= height <= 6 * size and width > 0.8 * height and area > 0.4 * width * height:
            shape = numbers[y : y + height, x : x + width] == number
            if _is_rectangle(shape) and (rectangle := _rectangle(screen, x, y, shape, size)):
                yield rectangle


def _is_rectangle(shape: NDArray[np.bool_]) -> bool:
    """Its corners may be round, up to the half circles of a pill."""
    corner = min(shape.shape) // 2
    middle = slice(corner - 1, shape.shape[1] - corner + 1)
    rims = shape[:2, middle].any(axis=0), shape[-2:, middle].any(axis=0), shape[corner - 1 : corner + 1, [1, -2]]
    return all(rim.mean() > 0.95 for rim in rims)


def _rectangle(screen: Screen, x: int, y: int, shape: NDArray[np.bool_], size: float) -> Rectangle | None:
    height, width = shape.shape
    gap = max(4, round(0.3 * size))
    patch = screen.pixels[max(0, y - gap) : y + height + gap, max(0, x - gap) : x + width + gap]
    if patch.shape[:2] != (height + 2 * gap, width + 2 * gap):
        return None
    rim = np.concatenate([patch[0], patch[-1], patch[:, 0], patch[:, -1]])
    ground, inner = commonest(rim[None]), patch[gap:-gap, gap:-gap]
    fill = commonest(inner[shape][None])
    # The lines of a table or of a list go on beyond each cell.
    sides = (patch[:, 0], patch[:, -1], patch[0], patch[-1])
    if any((np.diff(apart(side, ground).astype(int)) > 16).any() for side in sides) or apart(rim, ground).max() > _INK:
        return None
    across = np.median(patch[1 : gap + 1, gap + width // 3 : -gap - width // 3], axis=1)
    down = np.median(patch[gap + height // 2 - 1 : gap + height // 2 + 1, -gap - 1 : -1], axis=0)
    lines = [_line_between(profile, fill, ground) for profile in (across, down)]
    contrast = int(apart(fill, ground))
    if not all(lines) and contrast < FAINTEST_LINE:
        return None
    outline = max(cv2.findContours(shape.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], key=len)
    within = cv2.fillConvexPoly(np.zeros(shape.shape, np.uint8), cv2.convexHull(outline), 1)
    left, top, wide, high = cv2.boundingRect((apart(inner, fill) > _INK) * cv2.erode(within, None, borderValue=0))
    upper_edge = patch[: gap + 1, gap + width // 8 : -gap - 1 - width // 8]
    thickness = int((apart(across, ground) >= FAINTEST_LINE)[:-1].sum())

    def placed(box: Box) -> Box:
        return Box(*(side / screen.scale for side in box.moved(x, y)))

    return Rectangle(
        placed(Box(-1, -1, width + 1, height + 1).grown(max(0, thickness - 1))),
        fill,
        contrast,
        lines[0] if all(lines) else None,
        placed(Box(left, top, wide, high)) if wide else None,
        is_round=bool(np.ptp(upper_edge, axis=1).max() > _INK),
    )


def _line_between(profile: NDArray[np.float64], fill: Rgb, ground: Rgb) -> Rgb | None:
    """The colour on the way from the ground to the fill that is no mixture of the two."""
    beyond = np.maximum(profile - np.maximum(fill, ground), np.minimum(fill, ground) - profile).max(axis=1)
    red, green, blue = profile[beyond.argmax()].astype(int).tolist()
    return (red, green, blue) if beyond.max() >= FAINTEST_LINE else None
