"""Text and controls that a box cuts off, with no ellipsis to say so and no scrollbar to get at the rest."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from olhos.audit.geometry import LEAST, Side, overhangs
from olhos.audit.ink import strokes
from olhos.audit.intent import is_reel
from olhos.audit.layout import Layout, clips, floats, is_solid_control, whole
from olhos.audit.result import Finding
from olhos.screen import Box, Region

_SHUT = 12  # a box that is thinner than this was folded away
_LEAST_OF_A_CONTROL = 4
_BAND = 24  # of the clipping box, shown as the place of something that is wholly out of sight
_NARROW_LETTER, _ASCENT = 0.42, 0.68  # in em, less than the usual faces have
_TALL_LETTER = re.compile(r"^.?[A-Z0-9bdfhkl]")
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
    fields = (region for region in layout.screen.regions if region.role in ("textbox", "select"))
    yield from filter(None, (_cramped(layout, field) for field in fields))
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


def _cramped(layout: Layout, field: Region) -> Finding | None:
    """A field too small for its own text. The browser does not say where that text lies, so this errs towards silence."""
    size, box, words = field.style.font_size, whole(field), field.value or field.placeholder
    if not words or field.states & {"secret", "multiline", "dimmed"} or field.layout_box or field.covered_by:
        return None
    typed = field.role == "textbox" and field.value  # the reader can move through that
    too_wide = 0 if typed or field.style.ellipsis else _NARROW_LETTER * size * len(words) - box.width
    too_tall = _ASCENT * size - _ink_height(layout, field) if _TALL_LETTER.search(words) else 0
    if (amount := max(too_wide, too_tall)) < LEAST:
        return None
    name, fault = layout.name(field), "narrow" if too_wide > too_tall else "low"
    return Finding(
        "clipped", f"{name} is at least {amount:.0f} px too {fault} for its text", round(amount, 1), box, name
    )


def _ink_height(layout: Layout, field: Region) -> float:
    """Of the letters in a field's left half, away from a select's arrow; infinite where there are none."""
    box = field.box
    inset = min(field.style.radius, box.height / 2) / 2 + 4
    patch = layout.screen.pixels_in(Box(box.x + inset, box.y + 1, box.width / 2 - inset, box.height - 2))
    rows = np.flatnonzero(strokes(patch).any(axis=1))
    return float(rows[-1] - rows[0] + 1) / layout.screen.scale if len(rows) else math.inf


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
