"""The same characters can say another thing: an arrow that is turned, or a digit that leaves its baseline."""

from collections.abc import Iterator

import numpy as np

from olhos.colour import commonest
from olhos.drift import patches
from olhos.drift.align import Pair
from olhos.drift.descriptions import about
from olhos.drift.pairing import Pairing
from olhos.drift.result import Change
from olhos.drift.side import Side
from olhos.elements import and_above, style_of
from olhos.perceive.content import Item
from olhos.perceive.markup import script_of
from olhos.plain import quoted
from olhos.screen import Box

_SAME_ON_THE_LINE = frozenset({"st", "nd", "rd", "th", "®", "™", "©", "*", "†", "tm"})
_TURNING = ("transform", "rotate", "scale", "direction")
_LONGEST_SIGN = 3  # characters
_SMALLEST_SIGN = 5  # px; a dot or a dash has no shape to speak of
_TIPPED = 0.14  # of its size: how far the middle of a sign's ink moves when it points elsewhere


def baseline_changes(pairing: Pairing, a: Item, b: Item) -> Iterator[Change]:
    """$19⁹⁹ is not $1999, nor 10³ 103. A raised "th" or "®" says the same on the line."""
    # An earlier revision knows a superscript only by its tag.
    by_tag = pairing.old.screen.revision != pairing.new.screen.revision
    old, new = (script_of(item.region, by_tag_alone=by_tag) for item in (a, b))
    shifted = (a if old else b).region.text
    if old != new and shifted.strip().lower() not in _SAME_ON_THE_LINE:
        yield Change("text", True, f"{quoted(shifted)} is {f'now a {new}' if new else f'no longer a {old}'}", b.ink)


def symbol_changes(pairing: Pairing, a: Item, b: Item) -> Iterator[Change]:
    text, is_whole = b.region.text, not any(r.layout_box or r.covered for r in (a.region, b.region))
    is_a_sign = len(text) <= _LONGEST_SIGN and not any(map(str.isalnum, text))
    if is_a_sign and is_whole and _has_turned(pairing, (a, b)):
        yield about(b.thing, "image", True, "has turned", b.ink)


def _bearing(side: Side, item: Item) -> list[object] | None:
    """All that can turn a sign, on its element and above; None where the capture does not tell."""
    if item.region.element is None:
        return None
    bearing: list[object] = [item.region.style.font_family, *(round(length) for length in item.ink[2:])]
    for number in and_above(side.screen, item.region.element):
        style = style_of(side.screen, side.screen.elements[number])
        bearing += ((name, value) for name in _TURNING if (value := style.get(name, "none")) not in ("none", "ltr"))
    return bearing


def _has_turned(pairing: Pairing, pair: Pair) -> bool:
    if (bearing := _bearing(pairing.old, pair[0])) and bearing == _bearing(pairing.new, pair[1]):
        return False  # what differs in its box is a neighbour's ink
    old, new = _ink(pairing.old, pair[0]), _ink(pairing.new, pair[1])
    if not old or not new or "recognised" in pair[1].region.states:
        return False
    (ours, our_middle), (theirs, their_middle) = old, new
    if np.abs(our_middle - their_middle).max() > _TIPPED:
        return True
    faces = {(s.font_family, s.font_size, s.font_weight) for s in (item.region.style for item in pair)}
    if len(faces) > 1 or pairing.has_other_fonts or "italic" in pair[0].region.states ^ pair[1].region.states:
        return False
    size = max(*ours[2:], *theirs[2:]) + 4
    views = (
        pairing.view(side, Box(box.centre[0] - size / 2, box.centre[1] - size / 2, size, size))
        for side, box in ((pairing.old, ours), (pairing.new, theirs))
    )
    return bool(patches.overlay(next(views), next(views), 0.9).as_ink().differing(0.4, 1).any())


def _ink(side: Side, item: Item) -> tuple[Box, patches.Floats] | None:
    """The box of what is painted, and how far off its centre most of the paint lies, as a share of its size."""
    box = patches.snapped(item.ink)
    patch = patches.cut(side.pixels, box)
    ground = item.region.style.background or commonest(patch)
    strength = np.abs(patch - np.array(ground, np.int16)).max(axis=2)
    inked = strength > max(24, strength.max() / 3)
    if not inked.any() or max((bounds := patches.bounds(inked))[2:]) < _SMALLEST_SIGN or side.masked(box):
        return None
    rows, columns = np.nonzero(inked)
    middle = [np.average(places, weights=strength[inked]) + 0.5 for places in (columns, rows)]
    shares = (np.array(middle) - bounds.centre) / max(bounds[2:])
    return bounds.moved(box.x, box.y), shares.astype(np.float32)
