"""Text and controls that a box cuts off, with no ellipsis to say so and no scrollbar to get at the rest."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from olhos.audit.cramped_fields import cramped
from olhos.audit.ink import is_faded, is_flat
from olhos.audit.letters import is_drawn_twice, letters, letters_under
from olhos.audit.out_of_sight import pushed_aside, pushed_below
from olhos.audit.result import Finding
from olhos.audit.subjects import css_of, subject_of
from olhos.perceive import Page, Thing, called
from olhos.perceive.carousels import is_scrolled_through, is_slide
from olhos.perceive.folds import is_folded, offers_of_more
from olhos.perceive.layout import (
    clip_box,
    clips,
    everything,
    is_control,
    is_out_of_flow,
    is_solid_control,
    is_window,
    scrolls,
    shown,
    window_of,
)
from olhos.perceive.markup import selector_of
from olhos.perceive.overlaps import LEAST, Edge, depth, overhangs
from olhos.perceive.overlays import is_behind_backdrop, is_popup
from olhos.perceive.styles import has_clear_letters, is_shifted
from olhos.screen import Box

_SHUT = 8  # a box that is thinner than this was folded away
_LEAST_OF_A_CONTROL = 4.0
_SCROLLBAR = 20
_LARGEST_SIGN, _MOST_PARTS = 64, 40
_BAND = 24  # something wholly out of sight is marked this far inside the edge that it went over


class _Clipping(NamedTuple):
    thing: Thing
    side: Edge
    amount: float
    rest: Box | None  # what is left of it


def find(page: Page) -> Iterator[Finding]:
    by_clipper: dict[Thing, list[_Clipping]] = {}
    for thing in everything(page):
        if (
            (clipper := thing.clipper or _last_clipper(thing))
            and min(clipper.box[2:]) >= _SHUT
            and _is_to_be_seen(thing)
        ):
            faults = (cut for cut in _cuts(thing, clipper) if not _is_meant(cut, clipper))
            if not clipper.visible:  # too little is left to read, and still some of it may show
                faults = (cut for cut in faults if cut.rest and not thing.covers and not is_flat(page, cut.rest))
            by_clipper.setdefault(clipper, []).extend(islice(faults, 1))
    fields = (thing for thing in shown(page) if thing.role in ("textbox", "select"))
    yield from filter(None, (cramped(field) for field in fields))
    by_pane = {clipper: list(_findings(clipper, cuts)) for clipper, cuts in by_clipper.items()}
    for thing, pane, amount in pushed_aside(page):
        cut = _Clipping(thing, "right", amount, thing.box if thing.visible else None)
        by_pane[pane] = by_pane.get(pane) or [_sliced(cut) if cut.rest else _lost(cut, pane)]
    for thing, pane, amount in pushed_below(page):
        by_pane[pane] = by_pane.get(pane) or [_lost(_Clipping(thing, "bottom", amount, None), pane)]
    yield from chain.from_iterable(by_pane.values())


def _last_clipper(thing: Thing) -> Thing | None:
    """The box at the very end of the page, where the capture's edge has cut the text first."""
    end, lines = thing.page.box.bottom, thing.region.lines
    pane = thing.nearest(clips) if lines and lines[-1].bottom > end else None
    return pane if pane and abs(pane.whole.bottom - end) <= 1 and not is_window(pane) else None


def _is_to_be_seen(thing: Thing) -> bool:
    return not (thing.region.cause == "inkless" or has_clear_letters(thing) or is_behind_backdrop(thing))


def _findings(clipper: Thing, cuts: list[_Clipping]) -> Iterator[Finding]:
    sliced = {cut.thing: cut for cut in cuts if cut.rest}
    yield from (_sliced(cut) for cut in sliced.values() if cut.thing.parent not in sliced)
    if not sliced and (lost := next((cut for cut in cuts if _was_pushed_out(cut, clipper, len(cuts))), None)):
        yield _lost(lost, clipper)


def _sliced(cut: _Clipping) -> Finding:
    thing, side, amount, rest = cut
    description = f"{called(thing)} is cut off by {amount:.0f} px at the {side}"
    cause, box = f"{selector_of(thing)} is cut off at the {side}", rest or thing.box
    return Finding(
        "clipped", description, round(amount, 1), box, subject_of(thing), cause=cause, selector=css_of(thing)
    )


def _lost(cut: _Clipping, pane: Thing) -> Finding:
    thing, side, amount, _ = cut
    x, y, width, height = thing.whole
    box, frame = (
        (pane.box, "its box") if pane.parent else (pane.box if side == "right" else window_of(pane.page), "the window")
    )
    band = Box(min(max(x, box.x), box.right - _BAND), min(max(y, box.y), box.bottom - _BAND), width, height)
    return Finding(
        "clipped",
        f"{subject_of(thing)} is out of sight, {amount:.0f} px past the {side} of {frame}",
        round(amount, 1),
        band.intersection(box) or box,
        subject_of(thing),
        cause=f"{selector_of(thing)} is out of sight",
        blocks=True,
        selector=css_of(thing),
    )


def _cuts(thing: Thing, clipper: Thing) -> Iterator[_Clipping]:
    """Side by side, the deepest first: an ellipsis excuses one, and not another."""
    extents = [(thing.whole, _LEAST_OF_A_CONTROL)] if is_solid_control(thing) else []
    ink = letters_under(thing, thing.whole) if len(thing.region.lines) > 1 else letters(thing)
    extents += [(Box.around(ink), LEAST)] if ink else []
    if thing.role == "icon" and not thing.visible and thing.apart(clipper, is_control):
        extents.append((thing.whole, thing.whole.height))
    for extent, least in extents:
        if scrolls(clipper) and not extent.intersection(clipper.box):
            continue
        for side, amount in sorted(overhangs(extent, clipper.whole).items(), key=lambda item: -item[1]):
            is_hidden = clipper.style.overflow[side in ("top", "bottom")] in ("hidden", "clip")
            if amount >= least and is_hidden and not _scrolls_into_view(thing, clipper, side):
                rest = extent.intersection(clip_box(thing))
                yield _Clipping(thing, side, amount, rest if depth(rest) >= LEAST else None)


def _scrolls_into_view(thing: Thing, clipper: Thing, side: Edge) -> bool:
    """Whether a pane inside the clipper scrolls that way. It may overhang by its scrollbar, to hide that."""
    return any(
        pane.style.overflow[side in ("top", "bottom")] in ("auto", "scroll")
        and (pane is not thing or not is_solid_control(thing))
        and overhangs(pane.whole, clipper.whole)[side] <= _SCROLLBAR
        for pane in thing.each_above(scrolls)
        if not pane.holds(clipper)
    )


def _is_meant(cut: _Clipping, clipper: Thing) -> bool:
    thing, sideways = cut.thing, cut.side in ("left", "right")
    edge = clipper.whole.bottom
    is_clamped = len(thing.region.lines) > 1 and not any(
        line.y + LEAST < edge < line.y + 0.7 * line.height for line in letters(thing)
    )
    ends_in_dots = clipper.style.ellipsis and thing.region.lines and (sideways or is_clamped or not cut.rest)
    if thing.region.covered > 0.5 or ends_in_dots or is_drawn_twice(thing) or _fades_out(cut):
        return True
    if is_scrolled_through(thing, clipper, sideways):
        return True
    if sideways:
        return is_slide(thing, clipper)
    if cut.side == "top":
        return False
    faded = cut.rest and thing.region.covered_by
    # A "read more" link to another page excuses a cut between two lines; one that unfolds the box excuses any.
    offers, slices = offers_of_more(thing.page), any(line.y < edge < line.bottom for line in letters(thing))
    offered = (clipper, "here") in offers or ((clipper, "elsewhere") in offers and not slices)
    # The frame of an app ends with the window: what it hides is judged by whether whole things are lost.
    end, is_tall = thing.page.box.bottom, clipper.whole.height > thing.page.screen.viewport[1] / 2
    return bool(faded or offered or clipper.has("collapsed") or edge > (end - 1 if is_tall else end + 1))


def _fades_out(cut: _Clipping) -> bool:
    thing, side, _, rest = cut
    lines = [
        part for line in letters(thing) if rest and (part := line.intersection(rest)) and part.height > line.height / 2
    ]
    if not (rest and lines) or side not in ("right", "bottom"):
        return False
    size = thing.style.font_size
    return is_faded(thing, lines[-1] if side == "bottom" else Box(rest.right - size, rest.y, size, rest.height))


def _was_pushed_out(cut: _Clipping, clipper: Thing, among: int) -> bool:
    """Whether a thing that is wholly out of sight follows on from what shows, and is not parked there."""
    placed = cut.thing.apart(clipper, is_out_of_flow)
    if placed:
        return placed.visible and is_popup(placed)
    if cut.side != "bottom" or is_folded(clipper) or is_shifted(cut.thing, clipper):
        return False
    if clipper.texts:
        return not (clipper.texts == 1 and cut.thing.region.text == clipper.text)  # a copy that rolls in on hover
    if cut.thing.role == "icon":
        return len(clipper.children) > 1
    # Under a picture alone, words may be its name for screen readers, or a menu that a button unfolds.
    pictures = [thing for thing in clipper.subtree(_MOST_PARTS)[1:] if thing.role in ("image", "canvas")]
    if any(picture.whole.bottom > clipper.whole.bottom + _SHUT for picture in pictures):
        return True
    return bool(pictures and (among > 1 or cut.thing.apart(clipper, is_control))) and not _has_a_toggle(clipper)


def _has_a_toggle(bar: Thing) -> bool:
    """Whether a small sign with no words is set in a bar: the button that unfolds its menu."""
    near = (part for thing in (bar, *bar.siblings(2, 2)) for part in thing.subtree(_MOST_PARTS))
    return bar.box.width > 3 * bar.box.height and any(
        _is_a_sign(thing) and thing.box.share_in(bar.box) > 0.9 for thing in near
    )


def _is_a_sign(thing: Thing) -> bool:
    is_small = thing.box.width < min(_LARGEST_SIGN, 2 * thing.box.height)
    return is_small and not thing.texts and (thing.role in ("button", "icon") or len(thing.children) == 3)  # its bars
