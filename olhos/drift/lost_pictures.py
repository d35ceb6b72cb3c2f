"""Whether a picture that may show anything still shows something."""

import numpy as np
from numpy.typing import NDArray

from olhos.colour import commonest
from olhos.screen import Region, Screen

_FLAT = 4
_INK = 24  # how far a pixel is from the ground, or its channels from each other, to count as ink or as colour
_LEFT = 1 / 8  # of a drawing's ink; its axes and grid are less
_PATCH = 0.03  # the share of a bar from which a colour is one of its own, and no edge


def is_still_a_picture(reference: Screen, old: Region, screen: Screen, new: Region) -> bool:
    if "broken" in new.states - old.states:
        return False
    before, now = (_inside(each, region) for each, region in ((reference, old), (screen, new)))
    if new.role == "progress":
        ours, theirs = _palette(before), _palette(now)
        return theirs <= ours and (len(theirs) > 1 or new.value in ("0", "100") or len(ours) < 2)
    if new.tag == "img":  # a loaded image may be of one colour, unless it is that of the page
        ground = screen.pixels_in(new.box.grown(2).intersection(screen.box) or new.box)[0, 0]
        return bool(abs(now - ground).max() > _FLAT)
    return all(left >= _LEFT * was for was, left in zip(_inked(before), _inked(now), strict=True))


def _inside(screen: Screen, picture: Region) -> NDArray[np.int16]:
    return screen.pixels_in(picture.box.grown(-0.1 * min(picture.box[2:]))).astype(np.int16)


def _inked(pixels: NDArray[np.int16]) -> tuple[float, float]:
    """The shares of it that stand out from its ground, and that do so in colour."""
    ink = abs(pixels - commonest(pixels.astype(np.uint8))).max(axis=2) > _INK
    return float(ink.mean()), float((ink & (np.ptp(pixels, axis=2) > _INK)).mean())


def _palette(pixels: NDArray[np.int16]) -> set[tuple[int, ...]]:
    colours, counts = np.unique(pixels.reshape(-1, 3) // 32, axis=0, return_counts=True)
    return {tuple(colour) for colour in colours[counts > _PATCH * counts.sum()].tolist()}
