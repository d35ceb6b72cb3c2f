"""The bullets and numbers of lists. They are no regions, and are drawn anew with every font."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from olhos.colour import commonest
from olhos.drift import patches
from olhos.drift.colours import means_another_thing
from olhos.drift.descriptions import name, recoloured
from olhos.drift.pairing import Pairing, is_set_otherwise
from olhos.drift.patches import View
from olhos.drift.result import Change
from olhos.drift.side import Mask, Side
from olhos.perceive.content import Item
from olhos.perceive.markup import entry_opened_by
from olhos.screen import Box

_REACH, _BULLET = 2.6, 0.52  # in em: how far before its text a marker may begin, and the size of a dot or a square
_ALIKE = 0.95


def restyled_markers(pairing: Pairing, judged: dict[Side, Mask]) -> Iterator[tuple[Change | None, list[Box]]]:
    """Each marker that says what it said, with its places. The others are left to be judged as drawings."""
    for a, b in pairing.alignment.pairs():
        if not (a.region.lines and b.region.lines and (entry := entry_opened_by(b.thing)) and entry_opened_by(a.thing)):
            continue
        if not pairing.touched(_zone(a), _zone(b)):
            continue
        old, new = (_marker(side, item, judged[side]) for side, item in ((pairing.old, a), (pairing.new, b)))
        places = [view.box for view in (old, new) if view]
        bullets = all(
            not view or max(view.box[2:]) - 4 <= _BULLET * item.region.style.font_size + 1
            for view, item in ((old, a), (new, b))
        )
        if not places or not (bullets or (old and new and _read_alike(old, new, is_set_otherwise(a, b)))):
            continue
        box, change = places[-1], None
        if old and new:
            ours, theirs = (patches.ink_of(view.pixels)[0] for view in (old, new))
            if means_another_thing(ours, theirs, surface=False):
                change = recoloured(f"the marker of {name(entry)}", ours, theirs, True, box)
        elif bullets:
            change = Change(
                "restyled", False, f"{name(entry)} {'lost its' if old else 'has a new'} bullet", box, "bullets"
            )
        earlier, later = (view.box if view else _zone(item) for view, item in ((old, a), (new, b)))
        yield change and replace(change, box=later, earlier=earlier), places


def _zone(item: Item) -> Box:
    line, reach = item.region.lines[0], _REACH * item.region.style.font_size
    return patches.snapped(Box(line.x - reach, line.y, reach - 1, line.height))


def _marker(side: Side, item: Item, judged: Mask) -> View | None:
    zone = _zone(item)
    patch = patches.cut(side.pixels, zone)
    inked = np.abs(patch - np.array(commonest(patch), np.int16)).max(axis=2) > 40
    inked &= ~inked.all(axis=0) & ~patches.cut(judged, zone)  # the side of a panel runs through it
    return View.of(side.pixels, patches.bounds(inked).moved(zone.x, zone.y).grown(2)) if inked.sum() >= 4 else None


def _read_alike(old: View, new: View, reset: bool) -> bool:
    """In another font, a number can only be told by its size."""
    if reset:
        return all(0.66 < ours / theirs < 1.5 for ours, theirs in zip(old.box[2:], new.box[2:], strict=True))
    return patches.locate(old.pixels, new.pixels, old.box, [(-old.box.x, -old.box.y)], 2)[1] > _ALIKE
