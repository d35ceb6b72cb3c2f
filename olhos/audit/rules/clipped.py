"""Text and controls that a box cuts off, with no ellipsis to say so and no scrollbar to get at the rest."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from olhos.audit.fields import cramped
from olhos.audit.geometry import LEAST, Side, meeting_across, overhangs
from olhos.audit.identity import sort_of, subject_of
from olhos.audit.ink import letters
from olhos.audit.intent import is_popup, is_reel
from olhos.audit.layout import (
    clips,
    everything,
    floats,
    is_solid_control,
    is_veiled,
    shown,
    window,
)
from olhos.audit.result import Finding
from olhos.perceive import Page, Thing, called
from olhos.perceive.things import kept
from olhos.screen import Box

_SHUT = 8  # a box that is thinner than this was folded away
_LEAST_OF_A_CONTROL = 4.0
_BAND = 24  # something wholly out of sight is marked this far inside the edge that it went over
_LONGEST_OFFER = 24
_MORE = re.compile(r"\b(?:(?:read|show|see|view) (?:more|all)|expand|continue reading)\b|^more\b", re.IGNORECASE)


class _Cut(NamedTuple):
    thing: Thing
    side: Side
    amount: float
    rest: Box | None  # what is left of it


def find(page: Page) -> Iterator[Finding]:
    by_clipper: dict[Thing, list[_Cut]] = {}
    for thing in everything(page):
        if (clipper := thing.clipper) and not is_veiled(thing) and (cut := _cut(thing, clipper)):
            by_clipper.setdefault(clipper, []).append(cut)
    fields = (thing for thing in shown(page) if thing.role in ("textbox", "select"))
    yield from filter(None, (cramped(field) for field in fields))
    for clipper, cuts in by_clipper.items():
        if clipper.visible and min(clipper.box[2:]) >= _SHUT:
            yield from _findings(clipper, [cut for cut in cuts if not _is_meant(cut, clipper)])


def _findings(clipper: Thing, cuts: list[_Cut]) -> Iterator[Finding]:
    sliced = {cut.thing: cut for cut in cuts if cut.rest}
    for thing, side, amount, rest in sliced.values():
        if rest and thing.parent not in sliced:
            description = f"{called(thing)} is cut off by {amount:.0f} px at the {side}"
            cause = f"{sort_of(thing)} is cut off at the {side}"
            yield Finding("clipped", description, round(amount, 1), rest, subject_of(thing), cause=cause)
    if not sliced and (lost := next((cut for cut in cuts if _was_pushed_out(cut, clipper)), None)):
        box, name = clipper.box, called(lost.thing)
        x, y, width, height = lost.thing.whole
        band = Box(min(max(x, box.x), box.right - _BAND), min(max(y, box.y), box.bottom - _BAND), width, height)
        description = f"{name} is out of sight, {lost.amount:.0f} px past the {lost.side} of its box"
        cause, box = f"{sort_of(lost.thing)} is out of sight", band.intersection(box) or box
        yield Finding(
            "clipped", description, round(lost.amount, 1), box, subject_of(lost.thing), cause=cause, blocks=True
        )


def _cut(thing: Thing, clipper: Thing) -> _Cut | None:
    extents = [(thing.whole, _LEAST_OF_A_CONTROL)] if is_solid_control(thing) else []
    extents += [(Box.around(ink), LEAST)] if (ink := letters(thing)) else []
    across, down = (overflow in ("hidden", "clip") for overflow in clipper.style.overflow)
    scrolls = not {"auto", "scroll"}.isdisjoint(clipper.style.overflow)
    for extent, least in extents:
        if scrolls and not extent.intersection(clipper.box):
            continue
        past = overhangs(extent, clipper.whole)
        sides: list[Side] = [side for side in past if (across if side in ("left", "right") else down)]
        side = max(sides, key=past.__getitem__, default=None)
        if side and past[side] >= least:
            return _Cut(thing, side, past[side], extent.intersection(window(thing)))
    return None


def _is_meant(cut: _Cut, clipper: Thing) -> bool:
    thing, sideways = cut.thing, cut.side in ("left", "right")
    ends_in_dots = (
        clipper.style.ellipsis and thing.region.lines and (sideways or len(thing.region.lines) > 1 or not cut.rest)
    )
    if thing.region.covered > 0.5 or ends_in_dots:
        return True
    reel = thing.nearest(is_reel)
    if reel and (clipper.holds(reel) or reel is clipper.parent):
        return sideways or "carousel" not in reel.hints
    if sideways:
        return _is_slide(thing, clipper)
    if cut.side == "top":
        return False
    edge = clipper.whole.bottom
    faded = cut.rest and thing.region.covered_by
    # A "read more" link to another page excuses a cut between two lines; one that unfolds the box excuses any.
    offers, slices = _offers_of_more(thing.page), any(line.y < edge < line.bottom for line in letters(thing))
    offered = (clipper, "here") in offers or ((clipper, "elsewhere") in offers and not slices)
    return bool(faded or offered or clipper.has("collapsed") or edge >= thing.page.box.bottom - 1)


def _is_slide(thing: Thing, clipper: Thing) -> bool:
    """Whether it is in a row of like cards that goes on past the frame, as a carousel's does."""
    card = thing.nearest(_is_on_a_track)
    return card is not None and not card.holds(clipper)


def _is_on_a_track(thing: Thing) -> bool:
    return thing.role in ("group", "item") and not thing.region.text and thing.parent in _tracks(thing.page)


@kept
def _tracks(page: Page) -> set[Thing | None]:
    rows: dict[tuple[Thing | None, int, int], list[Thing]] = {}
    for thing in everything(page):
        rows.setdefault((thing.parent, round(thing.whole.y), round(thing.whole.width)), []).append(thing)
    return {row[0].parent for row in rows.values() if len(row) > 2 and not all(thing.visible for thing in row)}


def _was_pushed_out(cut: _Cut, clipper: Thing) -> bool:
    """Whether a thing that is wholly out of sight follows on from what shows, and is not parked there."""
    placed = cut.thing.apart(clipper, floats)
    if placed:
        return placed.visible and is_popup(placed)
    if cut.side not in ("bottom", "right"):
        return False
    in_table = cut.side == "right" and cut.thing.apart(clipper, _is_table)
    if cut.side == "right" and not in_table:
        return False
    return clipper in _open_boxes(clipper.page)


@kept
def _open_boxes(page: Page) -> set[Thing]:
    """The clipping boxes that show some text, and no heading that says they are folded."""
    showing, folded = set(), set()
    for thing in shown(page):
        if box := thing.nearest(clips):
            showing.update([box] if thing.region.text else [])
            folded.update([box] if thing.has("collapsed") else [])
    return showing - folded


def _is_table(thing: Thing) -> bool:
    return thing.role == "table"


@kept
def _offers_of_more(page: Page) -> set[tuple[Thing, str]]:
    """The boxes that have a "read more" after them or over their foot."""
    things = shown(page)
    offers = [thing for thing in things if len(thing.region.text) < _LONGEST_OFFER and _MORE.search(thing.region.text)]
    boxes = [thing for thing in things if clips(thing)] if offers else []
    feet = [Box(box.x, box.bottom - 2 * _BAND, box.width, 4 * _BAND) for box in (thing.box for thing in boxes)]
    pairs = ((boxes[first], offers[second]) for first, second in meeting_across(feet, [offer.box for offer in offers]))
    return {
        (box, "elsewhere" if offer.role == "link" and not offer.has("collapsed") else "here")
        for box, offer in pairs
        if offer.clipper is not box
    }
