"""Boxes that are folded, or cut their text short and offer the rest."""

from __future__ import annotations

import re

from olhos.perceive.layout import clips, shown
from olhos.perceive.overlaps import meeting_across
from olhos.perceive.page import Page
from olhos.perceive.things import Thing, kept
from olhos.screen import Box

_REACH = 48  # above and below the foot of the box
_LONGEST_OFFER = 24
_MORE = re.compile(r"\b(?:(?:read|show|see|view) (?:more|all)|expand|continue reading)\b|^more\b", re.IGNORECASE)


@kept
def open_boxes(page: Page) -> set[Thing]:
    """The clipping boxes that show some text or a picture, and no heading that says they are folded."""
    showing, folded = set(), set()
    for thing in shown(page):
        if box := (thing.parent if thing.role == "image" and thing.parent else thing).nearest(clips):
            showing.update([box] if thing.region.text or thing.role == "image" else [])
            folded.update([box] if thing.has("collapsed") else [])
    return showing - folded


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
