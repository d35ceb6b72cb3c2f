"""Text and controls that a box cuts off, with no ellipsis to say so and no scrollbar to get at the rest."""

from collections.abc import Iterator
from typing import NamedTuple

from olhos.audit.cramped_fields import cramped
from olhos.audit.letters import letters
from olhos.audit.result import Finding
from olhos.audit.subjects import css_of, subject_of
from olhos.perceive import Page, Thing, called
from olhos.perceive.carousels import is_a_carousel, is_scroller, is_slide
from olhos.perceive.folds import offers_of_more, open_boxes
from olhos.perceive.layout import clip_box, everything, is_out_of_flow, is_solid_control, scrolls, shown
from olhos.perceive.markup import selector_of
from olhos.perceive.overlaps import LEAST, Edge, overhangs
from olhos.perceive.overlays import is_behind_backdrop, is_popup
from olhos.screen import Box

_SHUT = 8  # a box that is thinner than this was folded away
_LEAST_OF_A_CONTROL = 4.0
_BAND = 24  # something wholly out of sight is marked this far inside the edge that it went over


class _Clipping(NamedTuple):
    thing: Thing
    side: Edge
    amount: float
    rest: Box | None  # what is left of it


def find(page: Page) -> Iterator[Finding]:
    by_clipper: dict[Thing, list[_Clipping]] = {}
    for thing in everything(page):
        if (clipper := thing.clipper) and not is_behind_backdrop(thing) and (cut := _cut(thing, clipper)):
            by_clipper.setdefault(clipper, []).append(cut)
    fields = (thing for thing in shown(page) if thing.role in ("textbox", "select"))
    yield from filter(None, (cramped(field) for field in fields))
    for clipper, cuts in by_clipper.items():
        if clipper.visible and min(clipper.box[2:]) >= _SHUT:
            yield from _findings(clipper, [cut for cut in cuts if not _is_meant(cut, clipper)])


def _findings(clipper: Thing, cuts: list[_Clipping]) -> Iterator[Finding]:
    sliced = {cut.thing: cut for cut in cuts if cut.rest}
    for thing, side, amount, rest in sliced.values():
        if rest and thing.parent not in sliced:
            description = f"{called(thing)} is cut off by {amount:.0f} px at the {side}"
            cause = f"{selector_of(thing)} is cut off at the {side}"
            yield Finding(
                "clipped", description, round(amount, 1), rest, subject_of(thing), cause=cause, selector=css_of(thing)
            )
    if not sliced and (lost := next((cut for cut in cuts if _was_pushed_out(cut, clipper)), None)):
        box, name = clipper.box, called(lost.thing)
        x, y, width, height = lost.thing.whole
        band = Box(min(max(x, box.x), box.right - _BAND), min(max(y, box.y), box.bottom - _BAND), width, height)
        description = f"{name} is out of sight, {lost.amount:.0f} px past the {lost.side} of its box"
        cause, box = f"{selector_of(lost.thing)} is out of sight", band.intersection(box) or box
        yield Finding(
            "clipped",
            description,
            round(lost.amount, 1),
            box,
            subject_of(lost.thing),
            cause=cause,
            blocks=True,
            selector=css_of(lost.thing),
        )


def _cut(thing: Thing, clipper: Thing) -> _Clipping | None:
    extents = [(thing.whole, _LEAST_OF_A_CONTROL)] if is_solid_control(thing) else []
    extents += [(Box.around(ink), LEAST)] if (ink := letters(thing)) else []
    across, down = (overflow in ("hidden", "clip") for overflow in clipper.style.overflow)
    for extent, least in extents:
        if scrolls(clipper) and not extent.intersection(clipper.box):
            continue
        past = overhangs(extent, clipper.whole)
        sides: list[Edge] = [side for side in past if (across if side in ("left", "right") else down)]
        side = max(sides, key=past.__getitem__, default=None)
        if side and past[side] >= least:
            return _Clipping(thing, side, past[side], extent.intersection(clip_box(thing)))
    return None


def _is_meant(cut: _Clipping, clipper: Thing) -> bool:
    thing, sideways = cut.thing, cut.side in ("left", "right")
    ends_in_dots = (
        clipper.style.ellipsis and thing.region.lines and (sideways or len(thing.region.lines) > 1 or not cut.rest)
    )
    if thing.region.covered > 0.5 or ends_in_dots:
        return True
    scroller = thing.nearest(is_scroller)
    if scroller and (clipper.holds(scroller) or scroller is clipper.parent):
        return sideways or not is_a_carousel(scroller)
    if sideways:
        return is_slide(thing, clipper)
    if cut.side == "top":
        return False
    edge = clipper.whole.bottom
    faded = cut.rest and thing.region.covered_by
    # A "read more" link to another page excuses a cut between two lines; one that unfolds the box excuses any.
    offers, slices = offers_of_more(thing.page), any(line.y < edge < line.bottom for line in letters(thing))
    offered = (clipper, "here") in offers or ((clipper, "elsewhere") in offers and not slices)
    return bool(faded or offered or clipper.has("collapsed") or edge >= thing.page.box.bottom - 1)


def _was_pushed_out(cut: _Clipping, clipper: Thing) -> bool:
    """Whether a thing that is wholly out of sight follows on from what shows, and is not parked there."""
    placed = cut.thing.apart(clipper, is_out_of_flow)
    if placed:
        return placed.visible and is_popup(placed)
    if cut.side not in ("bottom", "right"):
        return False
    in_table = cut.side == "right" and cut.thing.apart(clipper, _is_table)
    if cut.side == "right" and not in_table:
        return False
    return clipper in open_boxes(clipper.page)


def _is_table(thing: Thing) -> bool:
    return thing.role == "table"
