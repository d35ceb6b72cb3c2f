"""Points and boxes as people type them, and on the 0–1000 scale that vision models use."""

import math
import re
from collections.abc import Sequence

from olhos.errors import OlhosError
from olhos.screen import Box, Screen

Place = Sequence[float] | str


def parse_place(place: Place) -> list[float]:
    """Two numbers or four. A box may be written as olhos prints it: "24,160 380x120"."""
    try:
        parts = re.split(r"[\s,x×]+", place.lower().strip(" \t[]()")) if isinstance(place, str) else place
        numbers = [float(part) for part in parts]
    except (TypeError, ValueError):
        numbers = []
    if len(numbers) not in (2, 4) or not all(map(math.isfinite, numbers)) or any(side <= 0 for side in numbers[2:]):
        raise OlhosError(f"{place!r} is not a place: give x,y for a point, or x,y,width,height with sides above 0.")
    return numbers


def box_on(screen: Screen, numbers: Sequence[float]) -> Box:
    """The part of a box that is on the screen, in whole image pixels; for a point, the one pixel that holds it."""
    x, y, *size = (number * screen.scale for number in numbers)
    width, height = screen.image.size
    wanted = Box(x, y, *size) if size else Box(x, y, 1e-3, 1e-3)
    if not (shown := wanted.intersection(Box(0, 0, width, height))):
        typed = ",".join(f"{number:g}" for number in numbers)
        raise OlhosError(f"{typed} is outside the capture: choose a place within its {size_of(screen)} CSS pixels.")
    left, top = math.floor(shown.x + 1e-6), math.floor(shown.y + 1e-6)
    right, bottom = math.ceil(shown.right - 1e-6), math.ceil(shown.bottom - 1e-6)
    return Box(*(side / screen.scale for side in (left, top, right - left, bottom - top)))


def size_of(screen: Screen) -> str:
    return f"{screen.box.width:.0f}x{screen.box.height:.0f}"


def corners_1000(box: Box, screen: Screen) -> list[int]:
    """Left, top, right and bottom, in thousandths of the screen's width and height."""
    _, _, width, height = screen.box
    return [round(1000 * share) for share in (box.x / width, box.y / height, box.right / width, box.bottom / height)]


def from_corners_1000(corners: Sequence[float], screen: Screen) -> Box:
    _, _, width, height = screen.box
    left, top, right, bottom = (corner / 1000 for corner in corners)
    return Box(left * width, top * height, (right - left) * width, (bottom - top) * height)
