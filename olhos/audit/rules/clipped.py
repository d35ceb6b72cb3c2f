"""Text and controls that a box cuts off, with no ellipsis to say so and no scrollbar to get at the rest."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from olhos.audit.fields import cramped
from olhos.audit.geometry import LEAST, Side, meeting_across, overhangs
from olhos.audit.intent import is_popup, is_reel
from olhos.audit.layout import Layout, clips, floats, is_solid_control, whole
from olhos.audit.result import Finding
from olhos.screen import Box, Region

_SHUT = 8  # a box that is thinner than this was folded away
_LEAST_OF_A_CONTROL = 4.0
_BAND = 24  # something wholly out of sight is marked this far inside the edge that it went over
_LONGEST_OFFER = 24
_MORE = re.compile(r"\b(?:(?:read|show|see|view) (?:more|all)|expand|continue reading)\b|^more\b", re.IGNORECASE)


class _Cut(NamedTuple):
    region: Region
    side: Side
    amount: float
    shown: Box | None  # what is left of it


def find(layout: Layout) -> Iterator[Finding]:
    by_clipper: dict[int, list[_Cut]] = {}
    for region in layout.everything:
        if region.clipped_by is not None and not layout.is_veiled(region):
            clipper = layout.screen.region(region.clipped_by)
            if cut := _cut(layout, region, clipper):
                by_clipper.setdefault(clipper.id, []).append(cut)
    fields = (region for region in layout.screen.regions if region.role in ("textbox", "select"))
    yield from filter(None, (cramped(layout, field) for field in fields))
    for clipper_id, cuts in by_clipper.items():
        clipper = layout.screen.region(clipper_id)
        if layout.is_visible(clipper) and min(clipper.box[2:]) >= _SHUT:
            yield from _findings(layout, clipper, [cut for cut in cuts if not _is_meant(layout, cut, clipper)])


def _findings(layout: Layout, clipper: Region, cuts: list[_Cut]) -> Iterator[Finding]:
    sliced = {cut.region.id: cut for cut in cuts if cut.shown}
    for region, side, amount, shown in sliced.values():
        if shown and region.parent not in sliced:
            name = layout.name(region)
            description = f"{name} is cut off by {amount:.0f} px at the {side}"
            cause = f"{layout.sort(region)} is cut off at the {side}"
            yield Finding("clipped", description, round(amount, 1), shown, name, cause=cause)
    if not sliced and (lost := next((cut for cut in cuts if _was_pushed_out(layout, cut, clipper)), None)):
        box, name = clipper.box, layout.name(lost.region)
        x, y, width, height = whole(lost.region)
        band = Box(min(max(x, box.x), box.right - _BAND), min(max(y, box.y), box.bottom - _BAND), width, height)
        description = f"{name} is out of sight, {lost.amount:.0f} px past the {lost.side} of its box"
        cause, box = f"{layout.sort(lost.region)} is out of sight", band.intersection(box) or box
        yield Finding("clipped", description, round(lost.amount, 1), box, name, cause=cause, blocks=True)


def _cut(layout: Layout, region: Region, clipper: Region) -> _Cut | None:
    extents = [(whole(region), _LEAST_OF_A_CONTROL)] if is_solid_control(region) else []
    extents += [(Box.around(ink), LEAST)] if (ink := layout.ink(region)) else []
    across, down = (overflow in ("hidden", "clip") for overflow in clipper.style.overflow)
    scrolls = not {"auto", "scroll"}.isdisjoint(clipper.style.overflow)
    for extent, least in extents:
        if scrolls and not extent.intersection(clipper.box):
            continue
        past = overhangs(extent, whole(clipper))
        sides: list[Side] = [side for side in past if (across if side in ("left", "right") else down)]
        side = max(sides, key=past.__getitem__, default=None)
        if side and past[side] >= least:
            return _Cut(region, side, past[side], extent.intersection(layout.window(region)))
    return None


def _is_meant(layout: Layout, cut: _Cut, clipper: Region) -> bool:
    region, sideways = cut.region, cut.side in ("left", "right")
    ends_in_dots = clipper.style.ellipsis and region.lines and (sideways or len(region.lines) > 1 or not cut.shown)
    if region.covered > 0.5 or ends_in_dots:
        return True
    reel = layout.nearest(region, is_reel)
    if reel and (layout.holds(clipper, reel) or reel.id == clipper.parent):
        return sideways or "carousel" not in reel.hints
    if sideways:
        return _is_slide(layout, region, clipper)
    if cut.side == "top":
        return False
    edge = whole(clipper).bottom
    faded = cut.shown and region.covered_by
    # A "read more" link to another page excuses a cut between two lines; one that unfolds the box excuses any.
    offers, slices = layout.once(_offers_of_more), any(line.y < edge < line.bottom for line in layout.ink(region))
    offered = (clipper.id, "here") in offers or ((clipper.id, "elsewhere") in offers and not slices)
    return bool(faded or offered or "collapsed" in clipper.states or edge >= layout.screen.box.bottom - 1)


def _is_slide(layout: Layout, region: Region, clipper: Region) -> bool:
    """Whether it is in a row of like cards that goes on past the frame, as a carousel's does."""
    card = region
    while card.id != clipper.id and (parent := layout.parent(card)):
        if card.role in ("group", "item") and not card.text and card.parent in layout.once(_tracks):
            return True
        card = parent
    return False


def _tracks(layout: Layout) -> Iterator[int | None]:
    rows: dict[tuple[int | None, int, int], list[Region]] = {}
    for region in layout.everything:
        box = whole(region)
        rows.setdefault((region.parent, round(box.y), round(box.width)), []).append(region)
    for (parent, _, _), row in rows.items():
        if len(row) > 2 and not all(map(layout.is_visible, row)):
            yield parent


def _was_pushed_out(layout: Layout, cut: _Cut, clipper: Region) -> bool:
    """Whether a thing that is wholly out of sight follows on from what shows, and is not parked there."""
    placed = layout.apart(cut.region, clipper, floats)
    if placed:
        return layout.is_visible(placed) and is_popup(placed)
    if cut.side not in ("bottom", "right"):
        return False
    in_table = cut.side == "right" and layout.apart(cut.region, clipper, _is_table)
    if cut.side == "right" and not in_table:
        return False
    return clipper.id in layout.once(_open_boxes)


def _open_boxes(layout: Layout) -> Iterator[int]:
    """The clipping boxes that show some text, and no heading that says they are folded."""
    showing, folded = set(), set()
    for region in layout.screen.regions:
        if box := layout.nearest(region, clips):
            showing.update([box.id] if region.text else [])
            folded.update([box.id] if "collapsed" in region.states else [])
    return iter(showing - folded)


def _is_table(region: Region) -> bool:
    return region.role == "table"


def _offers_of_more(layout: Layout) -> Iterator[tuple[int, str]]:
    """The boxes that have a "read more" after them or over their foot."""
    regions = layout.screen.regions
    offers = [region for region in regions if len(region.text) < _LONGEST_OFFER and _MORE.search(region.text)]
    boxes = [region for region in regions if clips(region)] if offers else []
    feet = [Box(box.x, box.bottom - 2 * _BAND, box.width, 4 * _BAND) for box in (region.box for region in boxes)]
    for first, second in meeting_across(feet, [offer.box for offer in offers]):
        box, offer = boxes[first], offers[second]
        if offer.clipped_by != box.id:
            yield box.id, "elsewhere" if offer.role == "link" and "collapsed" not in offer.states else "here"
