"""What a script or an animation moves through a frame: carousels, tickers and custom scrollers."""

from __future__ import annotations

from olhos.perceive.layout import clips, everything
from olhos.perceive.markup import is_body
from olhos.perceive.page import Page
from olhos.perceive.styles import is_transformed
from olhos.perceive.things import Thing, kept

_SCROLLER_WORDS = frozenset({
    "carousel", "marquee", "scroll", "scrollable", "scrollbar", "scroller", "slider", "slides", "slideshow", "swiper",
    "ticker",
})  # fmt: skip


def is_scroller(thing: Thing) -> bool:
    """A box that the browser scrolls up and down may have such a name too, and hides what passes its side."""
    is_native = thing.style.overflow == ("hidden", "auto")
    return thing.has("animated") or (thing.hinted(*_SCROLLER_WORDS) and not is_body(thing) and not is_native)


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
    """Two columns that do not fit are no carousel, unless a transform holds them in place."""
    if len(row) < 2 or all(thing.visible and not thing.is_cut for thing in row):
        return False
    frame = row[0].parent.nearest(clips) if row[0].parent else None
    return (len(row) > 2 and not all(thing.visible for thing in row)) or bool(frame and is_transformed(row[0], frame))


def is_a_carousel(thing: Thing) -> bool:
    """Its slides go sideways only."""
    return thing.hinted("carousel")
