"""WCAG 1.4.10: in a window of 320 px, no one has to scroll sideways to read."""

from collections.abc import Iterator

from olhos.audit import Finding
from olhos.audit.letters import letters
from olhos.audit.subjects import subject_of
from olhos.elements import selector_of
from olhos.perceive import Page, Thing, called
from olhos.perceive.layout import clips, everything, is_fixed, on_screen
from olhos.perceive.overlaps import LEAST
from olhos.screen import Box

WIDTH = 320
_CODE_TAGS = ("pre", "code", "samp", "math")


def find(page: Page) -> Iterator[Finding]:
    """Each text whose lines run past the window while the page scrolls to them, or are wider than their scroller."""
    for thing in everything(page):
        if not (ink := letters(thing)) or thing.nearest(_needs_two_dimensions) or thing.nearest(is_fixed):
            continue
        whole, pane = Box.around(ink), thing.nearest(_holds_in)
        if pane:  # its panels may lie side by side, as a carousel's do, if each can be read on its own
            past = whole.width - WIDTH if pane.has("sideways") else 0
        else:
            past = whole.right - WIDTH if page.screen.scrolls_sideways else 0
        if past >= LEAST:
            description = f"{called(thing)} takes {past:.0f} px of scrolling sideways to read"
            yield Finding(
                "reflow",
                description,
                round(past, 1),
                on_screen(page, whole),
                subject_of(thing),
                cause=f"text in {selector_of(page.screen, pane.region) if pane else 'the page'} does not reflow",
                selector=selector_of(page.screen, thing.region),
            )


def _holds_in(thing: Thing) -> bool:
    return clips(thing) and thing.region.tag not in ("html", "body")


def _needs_two_dimensions(thing: Thing) -> bool:
    """The criterion excepts tables, diagrams and the like, and lines of code, whose breaks carry meaning."""
    return thing.role in ("table", "canvas", "frame") or thing.region.tag in ("svg", *_CODE_TAGS)
