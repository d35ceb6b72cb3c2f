"""What the pixels say where two boxes meet. A box has empty parts, so its geometry only names a suspect."""

import numpy as np
from numpy.typing import NDArray

from olhos.audit.letters import strokes
from olhos.colour import commonest
from olhos.perceive import Page, Thing
from olhos.perceive.overlaps import Edge
from olhos.perceive.styles import own_box
from olhos.screen import Box

_OTHER_COLOUR = 24  # per channel
_FAINTEST_EDGE = 3  # per channel: a pale grey card on white has more
_EDGE_REACH = 3
_LONGEST_SPACE = 1.0  # em, between words
_FOREIGN_SHARE = 0.3  # of a column of pixels, from which a letter there is spoilt


def is_flat(page: Page, box: Box) -> bool:
    patch = page.screen.pixels_in(box)
    return not patch.size or int(np.ptp(patch, axis=(0, 1)).max()) <= _FAINTEST_EDGE


def shows_edge(frame: Thing, side: Edge, crossing: Box) -> bool:
    """Whether one can see where a box ends, beside what crosses there: white on white has no edge."""
    x, y, width, height = own_box(frame)
    upright, page = side in ("left", "right"), frame.page
    at = {"left": x, "right": x + width, "top": y, "bottom": y + height}[side] - _EDGE_REACH
    strip = Box(at, y, 2 * _EDGE_REACH, height) if upright else Box(x, at, width, 2 * _EDGE_REACH)
    if strip.share_in(page.box) <= 0.5 and not (upright and 0 < at < page.box.width - 2 * _EDGE_REACH):
        return False  # it ends with the capture
    across = crossing.grown(2 * _EDGE_REACH)
    patches = [patch for part in strip.without([across]) if (patch := page.screen.pixels_in(part)).size]
    changes = [np.ptp(patch, axis=int(upright)).max(axis=1) > _FAINTEST_EDGE for patch in patches]
    if sum(map(len, changes)) < 2 * _EDGE_REACH:
        inside = page.screen.pixels_in(own_box(frame))
        return frame.painted or (inside.size > 0 and commonest(inside) != (frame.ground or frame.style.background))
    has_a_line = frame.style.border is not None or frame.style.shadow
    return bool(np.concatenate(changes).mean() > (0.2 if has_a_line else 0.5))


def are_parted(page: Page, one: Box, other: Box) -> bool:
    """Whether a blank row of pixels runs between two lines of letters, where they are one above the other."""
    left, right = max(one.x, other.x), min(one.right, other.right)
    top, bottom = sorted((one.centre[1], other.centre[1]))
    if bottom - top < 0.6 * min(one.height, other.height):
        return False
    marks = strokes(page.screen.pixels_in(Box(left - 1, top, right - left + 2, bottom - top)))
    return not marks.any(axis=1).all()


def stands_clear(text: Thing, ink: Box) -> bool:
    """Whether these letters of a text have nothing but its even ground among them and around them."""
    patch = text.page.screen.pixels_in(ink.grown(3))
    if not (patch.size and text.style.color and text.style.background):
        return False
    strength, is_foreign = _told_apart(text, patch)
    # Something of the letters' own colour is told from them only above and below.
    is_marked = strength > 0.1
    is_ruled = is_marked.all(axis=0).any() or is_marked.all(axis=1).any()
    return bool(is_foreign.mean() < 0.01 and is_marked[(0, -1), :].mean() < 0.15 and not is_ruled)


def is_faded(text: Thing, ink: Box) -> bool:
    """Whether these letters show at less than half their strength, as a fade tells a reader that more follows."""
    patch = text.page.screen.pixels_in(ink)
    if not (patch.size and text.style.color and text.style.background):
        return False
    return bool(0 < _told_apart(text, patch)[0].max() < 0.5)


def shows_letters(text: Thing, ink: Box) -> bool:
    """Whether a stretch of a line is still there, under a picture that may be see-through in that place."""
    screen = text.page.screen
    patch = screen.pixels_in(ink)
    if not (patch.size and text.style.color and text.style.background):
        return False
    strength, is_foreign = _told_apart(text, patch)
    spoilt = (is_foreign.mean(axis=0) > _FOREIGN_SHARE).sum()
    inked = np.flatnonzero(np.concatenate([[True], (strength > 0.4).any(axis=0), [True]]))
    size = text.style.font_size * screen.scale
    is_lettering = np.diff(inked).max() < _LONGEST_SPACE * size and (strength > 0.4).mean() < 0.7
    return bool(spoilt < size / 3 and is_lettering)


def _told_apart(text: Thing, patch: NDArray[np.uint8]) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
    """For each pixel, how far it is from the text's ground towards its colour, and whether it is no mix of the two."""
    ground = np.array(text.style.background, np.float32)
    towards, offsets = np.array(text.style.color, np.float32) - ground, patch - ground
    strength = np.clip(offsets @ towards / max(float(towards @ towards), 1.0), 0, 1)
    return strength.astype(np.float32, copy=False), np.abs(offsets - strength[..., None] * towards).max(
        axis=2
    ) > _OTHER_COLOUR
