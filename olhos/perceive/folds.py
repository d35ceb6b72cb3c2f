"""Boxes that are folded, or cut their text short and offer the rest."""

from __future__ import annotations

import re

from olhos.perceive.layout import clips, shown
from olhos.perceive.overlaps import meeting_across
from olhos.perceive.page import Page
from olhos.perceive.things import Thing, kept
from olhos.screen import Box

_REACH = 48  # above and below the foot of the box
_HEADING_TEXTS, _MOST_PARTS = 2, 40
_LONGEST_OFFER = 24
_MORE = re.compile(r"\b(?:(?:read|show|see|view) (?:more|all)|expand|continue reading)\b|^more\W*$", re.IGNORECASE)


@kept
def is_folded(box: Thing) -> bool:
    """Whether it shows little but a heading that says so. A bar of menus, each of them shut, is not."""
    return any(part.has("collapsed") and box.texts - part.texts <= _HEADING_TEXTS for part in box.subtree(_MOST_PARTS))


@kept
def offers_of_more(page: Page) -> set[tuple[Thing, str]]:
    """The boxes that have a "read more" after them or over their foot."""
    things = shown(page)
    offers = [thing for thing in things if len(thing.region.text) < _LONGEST_OFFER and _MORE.search(thing.region.text)]
    boxes = [thing for thing in things if clips(thing)] if offers else []
    feet = [Box(box.x, box.bottom - _REACH, box.width, 2 * _REACH) for box in (thing.box for thing in boxes)]
    pairs = ((boxes[first], offers[second]) for first, second in meeting_across(feet, [offer.box for offer in offers]))
    return {
        (box, "elsewhere" if offer.role == "link" and not offer.has("collapsed") else "here")
        for box, offer in pairs
        if offer.clipper is not box
    }
