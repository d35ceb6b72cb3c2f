"""Text and controls that a box cuts off, with no ellipsis to say so and no scrollbar to get at the rest."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from olhos.audit.geometry import LEAST, Side, overhangs
from olhos.audit.intent import is_reel
from olhos.audit.layout import Layout, floats, is_solid_control, whole
from olhos.audit.result import Finding
from olhos.screen import Box, Region

_SHUT = 12  # a box that is thinner than this was folded away
_LEAST_OF_A_CONTROL = 4
_BAND = 24  # of the clipping box, shown as the place of something that is wholly out of sight
_MORE = re.compile(r"\b(?:(?:read|show|see|view) (?:more|all)|expand|continue reading)\b|^more\b", re.IGNORECASE)


class _Cut(NamedTuple):
    region: Region
    side: Side
    amount: float
    shown: Box | None  # what is left of it


def find(layout: Layout) -> Iterator[Finding]:
    by_clipper: dict[int, list[_Cut]] = {}
    for region in layout.everything:
        if region.clipped_by is not None and "dimmed" not in region.states:
            clipper = layout.screen.region(region.clipped_by)
            if cut := _cut(layout, region, clipper):
                by_clipper.setdefault(clipper.id, []).append(cut)
    for clipper_id, cuts in by_clipper.items():
        clipper = layout.screen.region(clipper_id)
        if layout.is_visible(clipper) and min(clipper.box[2:]) >= _SHUT and not _has_expander(layout, clipper):
            yield from _findings(layout, clipper, [cut for cut in cuts if not _is_meant(layout, cut, clipper)])


def _findings(layout: Layout, clipper: Region, cuts: list[_Cut]) -> Iterator[Finding]:
    sliced = {cut.region.id: cut for cut in cuts if cut.shown}
    for region, side, amount, shown in sliced.values():
        if shown and region.parent not in sliced:
            name = layout.name(region)
            yield Finding(
                "clipped", f"{name} is cut off by {amount:.0f} px at the {side}", round(amount, 1), shown, name
            )
    if not sliced and (lost := next((cut for cut in cuts if _was_pushed_out(layout, cut, clipper)), None)):
        box, name = clipper.box, layout.name(lost.region)
        band = (
            Box(box.x, box.bottom - _BAND, box.width, _BAND)
            if lost.side == "bottom"
            else Box(box.right - _BAND, box.y, _BAND, box.height)
        )
        description = f"{name} is out of sight, {lost.amount:.0f} px past the {lost.side} of its box"
        yield Finding("clipped", description, round(lost.amount, 1), band.intersection(box) or box, name)


def _cut(layout: Layout, region: Region, clipper: Region) -> _Cut | None:
    if ink := layout.ink(region):
        extent, least = Box.around(ink), LEAST
    elif is_solid_control(region):
        extent, least = whole(region), _LEAST_OF_A_CONTROL
    else:
        return None
    across, down = (overflow in ("hidden", "clip") for overflow in clipper.style.overflow)
    past = overhangs(extent, whole(clipper))
    if not (across and down):  # what is scrolled out of view is not cut
        scrolls = [overflow in ("auto", "scroll") for overflow in clipper.style.overflow]
        if (scrolls[0] or scrolls[1]) and not extent.intersection(clipper.box):
            return None
    sides: list[Side] = [side for side in past if (across if side in ("left", "right") else down)]
    side = max(sides, key=past.__getitem__, default=None)
    if side is None or past[side] < least:
        return None
    return _Cut(region, side, past[side], extent.intersection(layout.window(region)))


def _is_meant(layout: Layout, cut: _Cut, clipper: Region) -> bool:
    region, page = cut.region, layout.screen.box
    if region.covered > 0.5 or (cut.shown and region.covered_by and cut.side == "bottom"):  # faded out
        return True
    if (
        clipper.style.ellipsis
        and region.lines
        and (cut.side in ("left", "right") or len(region.lines) > 1 or not cut.shown)
    ):
        return True
    if cut.side == "bottom" and whole(clipper).bottom >= page.bottom - 1:  # the window's edge, as far as one can see
        return True
    reel = layout.nearest(region, is_reel)
    if (
        reel
        and (layout.holds(clipper, reel) or reel.id == clipper.parent)
        and (cut.side != "bottom" or "carousel" not in reel.hints)
    ):
        return True
    return cut.side in ("left", "right") and _is_slide(layout, region, clipper)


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
    if cut.side not in ("bottom", "right") or layout.apart(cut.region, clipper, floats):
        return False
    in_table = cut.side == "right" and layout.apart(cut.region, clipper, _is_table)
    return bool((cut.side == "bottom" or in_table) and any(part.text for part in layout.screen.subtree(clipper)))


def _is_table(region: Region) -> bool:
    return region.role == "table"


def _has_expander(layout: Layout, clipper: Region) -> bool:
    """Whether a "read more" follows the box or lies over its foot."""
    if "collapsed" in clipper.states:
        return True
    box = clipper.box
    foot = Box(box.x, box.bottom - 2 * _BAND, box.width, 4 * _BAND)
    return any(
        expander.box.intersection(foot) and expander.clipped_by != clipper.id and clipper.style.overflow[1] != "visible"
        for expander in layout.once(_expanders)
    )


def _expanders(layout: Layout) -> Iterator[Region]:
    return (region for region in layout.screen.regions if len(region.text) < 24 and _MORE.search(region.text))
