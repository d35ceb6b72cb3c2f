"""Things that stick out of the box that they belong in, or out of the window."""

from collections.abc import Iterator

from olhos.audit.letters import letters
from olhos.audit.result import Finding
from olhos.audit.subjects import css_of, subject_of
from olhos.perceive import Page, Thing, called
from olhos.perceive.carousels import is_scroller
from olhos.perceive.layout import (
    clip_box,
    clips,
    has_an_edge,
    is_fixed,
    is_frame,
    is_out_of_flow,
    on_screen,
    paints,
    shown,
)
from olhos.perceive.markup import is_body, selector_of
from olhos.perceive.overlaps import LEAST, Edge, overhangs
from olhos.perceive.overlays import is_behind_backdrop, is_popup
from olhos.screen import CONTROL_ROLES, FIELD_ROLES, Box

_CONTEXT = 48  # of the part that stays inside, taken into the finding's box
_SMALLEST_FRAME = 12  # text beside a thinner box, such as a bar or a dot, is its caption


def find(page: Page) -> Iterator[Finding]:
    last: Thing | None = None
    for thing in shown(page):
        if is_behind_backdrop(thing) or (last and last.holds(thing)) or is_body(thing):
            continue
        ink = letters(thing)
        extents = [(thing.whole, False)] if _has_a_shape(thing) else []
        extents += [(Box.around(ink), True)] if ink else []
        for extent, is_ink in extents:
            finding = _out_of_frame(thing, extent, is_ink) or _out_of_window(thing, extent, is_ink)
            if finding:
                last = thing
                yield finding
                break


def _has_a_shape(thing: Thing) -> bool:
    return paints(thing) or thing.role in FIELD_ROLES or thing.role in ("image", "canvas", "table", "frame")


def _out_of_frame(thing: Thing, extent: Box, is_ink: bool) -> Finding | None:
    start = thing if is_ink else thing.parent
    frame = start.nearest(is_frame) if start else None
    if frame is None or min(frame.box[2:]) < _SMALLEST_FRAME or not has_an_edge(frame):
        return None
    if thing.apart(frame, is_out_of_flow) or thing.apart(frame.parent or frame, is_scroller):
        return None
    part, box = extent.intersection(clip_box(thing) if is_ink else thing.box), frame.whole
    if part is None:
        return None
    past = overhangs(part, box)
    if is_ink and frame.region.lines and box.height < frame.region.lines[0].height:
        return None  # an underline or a highlight, not a frame
    # Pictures and panels are often raised above their card, hung below it, or widened on both sides.
    sides: list[Edge] = ["right", "left"]
    if is_ink or (thing.role in CONTROL_ROLES and thing.role != "tab"):
        sides.append("bottom")
    if not is_ink and abs(past["left"] - past["right"]) < 1:
        return None
    side = max(sides, key=past.__getitem__)
    if past[side] < LEAST:
        return None
    return _finding(thing, part, side, past[side], "its box")


def _out_of_window(thing: Thing, extent: Box, is_ink: bool) -> Finding | None:
    page = thing.page
    width, height = page.screen.viewport
    if thing.region.clipped_by is not None or page.box.width < width:
        return None
    if extent.x > 0 and extent.right < width and not thing.nearest(is_fixed):
        return None
    matters = is_ink or thing.role in CONTROL_ROLES
    if not matters and thing.nearest(is_out_of_flow) and not thing.nearest(is_popup):
        return None  # an ornament
    if thing.nearest(_moves) or _is_held_in(thing, extent, matters):
        return None
    past = overhangs(extent, Box(0, 0, width, height))
    sides: list[Edge] = ["right", "left"] if matters else ["right"]
    if thing.nearest(is_fixed) and not thing.nearest(clips) and page.box.height == height:
        sides += ["top", "bottom"] if matters else []  # no scrolling will bring it in
    side = max(sides, key=past.__getitem__)
    return _finding(thing, extent, side, past[side], "the window") if past[side] >= LEAST else None


def _is_held_in(thing: Thing, extent: Box, matters: bool) -> bool:
    """Whether a pane cuts it first. One that ends with the window and does not scroll loses words just as that does."""
    for pane in thing.each_above(clips):
        if is_body(pane) or thing.apart(pane, is_fixed):
            break
        past = overhangs(extent, pane.whole)
        if max(past["left"], past["right"]) > 1:
            scroller = thing.apart(pane.parent or pane, is_scroller)
            scrolls = pane.style.overflow[0] in ("auto", "scroll") or scroller
            if scrolls or not matters or pane.box.right < thing.page.screen.viewport[0] - 1:
                return True
    return False


def _moves(thing: Thing) -> bool:
    return thing.has("animated")


def _finding(thing: Thing, extent: Box, side: Edge, amount: float, frame: str) -> Finding:
    reach = amount + _CONTEXT
    strip = {
        "left": Box(extent.x, extent.y, reach, extent.height),
        "top": Box(extent.x, extent.y, extent.width, reach),
        "right": Box(extent.right - reach, extent.y, reach, extent.height),
        "bottom": Box(extent.x, extent.bottom - reach, extent.width, reach),
    }[side]
    name, box = called(thing), on_screen(thing.page, strip.intersection(extent) or extent)
    description = f"{name} sticks out {amount:.0f} px at the {side} of {frame}"
    cause = f"{selector_of(thing)} sticks out at the {side} of {frame}"
    return Finding(
        "overflow", description, round(amount, 1), box, subject_of(thing), cause=cause, selector=css_of(thing)
    )
