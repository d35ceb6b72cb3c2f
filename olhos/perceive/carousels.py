"""What a script or an animation moves through a frame: carousels, tickers and custom scrollers."""

from __future__ import annotations

import re

from olhos.perceive.layout import clips, everything, is_control, is_out_of_flow, shown
from olhos.perceive.markup import is_body
from olhos.perceive.page import Page
from olhos.perceive.styles import has_a_drawn_scrollbar, is_shifted, is_transformed
from olhos.perceive.things import Thing, kept
from olhos.screen import Box

_SCROLLER_WORDS = frozenset({
    "carousel", "marquee", "scroll", "scrollable", "scrollbar", "scroller", "slider", "slides", "slideshow", "swiper",
    "ticker",
})  # fmt: skip
_WAY = re.compile(r"\W*(\d|next|prev|previous|back)?\W*", re.IGNORECASE)
_REACH = 64
_MOST = 0.8
_LOWEST_PANE = 100  # "scroll" is also the name of styles for the anchor of a link


def is_scroller(thing: Thing) -> bool:
    if thing.has("animated") or (thing.style.overflow[1] == "hidden" and has_a_drawn_scrollbar(thing)):
        return True
    # A box that the browser scrolls up and down may have such a name too, and hides what passes its side.
    return thing.hinted(*_SCROLLER_WORDS) and not is_body(thing) and thing.style.overflow != ("hidden", "auto")


def is_scrolled_through(thing: Thing, pane: Thing, sideways: bool) -> bool:
    """Whether a script or an animation brings the rest of a thing into that pane."""
    scroller = thing.nearest(is_scroller)
    if scroller is None or not (pane.holds(scroller) or scroller is pane.parent):
        return False
    if not (scroller.hinted(*_SCROLLER_WORDS) or has_a_drawn_scrollbar(scroller)):
        return not scroller.holds(pane)  # an animation moves it, and not the pane with it
    return sideways or not (
        scroller.hinted("carousel") or (scroller.hinted("scroll") and pane.box.height < _LOWEST_PANE)
    )


def is_slide(thing: Thing, clipper: Thing) -> bool:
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
    return {row[0].parent for row in rows.values() if _is_a_track(row)}


def _is_a_track(row: list[Thing]) -> bool:
    """Cards that merely do not fit have nothing to move them: no transform, and no arrows or dots."""
    track = row[0].parent
    if track is None or len(row) < 2 or all(thing.visible and not thing.is_cut for thing in row):
        return False
    frame = track.nearest(clips)
    if is_shifted(row[0], frame) or row[0].whole.width > _MOST * (frame or track.page.root).box.width:
        return True
    if len(row) == 2:
        return False
    is_placed = row[0].whole.x < (frame or track).box.x - row[0].whole.width / 2 or row[0].apart(
        frame or track, is_out_of_flow
    )
    return bool(is_placed) or is_transformed(row[0], frame) or _has_arrows(row, frame or track.page.root)


def _has_arrows(row: list[Thing], frame: Thing) -> bool:
    near = (Box.around(thing.whole for thing in row).intersection(frame.box) or frame.box).grown(_REACH)
    signs = (sign for sign in _signs(row[0].page) if sign.box.intersection(near))
    return any(not any(slide.visible and slide.holds(sign) for slide in row) for sign in signs)


@kept
def _signs(page: Page) -> list[Thing]:
    """The small things to press that have no words, or say no more than which way."""
    pressed = (
        thing
        for thing in shown(page)
        if is_control(thing) or thing.hinted("arrow", "next", "prev") or thing.has("pointer")
    )
    return [
        thing
        for thing in pressed
        if thing.box.width < _REACH and not thing.within("navigation") and _WAY.fullmatch(thing.text)
    ]
