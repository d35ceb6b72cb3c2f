"""Things that stick out of the box that they belong in, or out of the window."""

from collections.abc import Iterator
from dataclasses import replace

from olhos.audit.ink import shows_edge
from olhos.audit.letters import letters
from olhos.audit.result import Finding
from olhos.audit.subjects import css_of, subject_of
from olhos.perceive import Page, Thing, called
from olhos.perceive.carousels import is_scroller
from olhos.perceive.layout import (
    clip_box,
    clips,
    everything,
    is_fixed,
    is_frame,
    is_out_of_flow,
    is_scrolled,
    is_window,
    on_screen,
    paints,
    shown,
    window_of,
)
from olhos.perceive.markup import is_fieldset, selector_of
from olhos.perceive.overlaps import LEAST, Edge, overhangs
from olhos.perceive.overlays import is_behind_backdrop, is_popup
from olhos.perceive.styles import is_inline, is_slanted, is_transformed, widest_element
from olhos.screen import CONTROL_ROLES, FIELD_ROLES, Box

_CONTEXT = 48  # of the part that stays inside, taken into the finding's box
_LEAST_LOSS = 8  # of a picture
_LEAST_SCROLL = 4
_SMALLEST_FRAME = 12  # text beside a thinner box, such as a bar or a dot, is its caption


def find(page: Page) -> Iterator[Finding]:
    last: Thing | None = None
    right, window = 0.0, window_of(page)
    for thing in shown(page):
        if is_behind_backdrop(thing) or (last and last.holds(thing)) or is_window(thing):
            continue
        ink = letters(thing)
        extents = [(thing.whole, False)] if _has_a_shape(thing) else []
        extents += [(Box.around(ink), True)] if ink else []
        for extent, is_ink in extents:
            finding = _out_of_frame(thing, extent, is_ink) or _out_of_window(thing, extent, is_ink)
            if finding:
                last, right = thing, max(right, extent.right)
                yield finding
                break
    yield from _out_of_reach(page)
    if page.screen.scrolls_sideways and right <= window.right:
        yield from _widening(page, window)


def _has_a_shape(thing: Thing) -> bool:
    return paints(thing) or thing.role in FIELD_ROLES or thing.role in ("image", "canvas", "table", "frame")


def _out_of_frame(thing: Thing, extent: Box, is_ink: bool) -> Finding | None:
    start = thing if is_ink else thing.parent
    frame = start.nearest(is_frame) if start else None
    if frame is None or min(frame.box[2:]) < _SMALLEST_FRAME:
        return None
    part, box = extent.intersection(clip_box(thing) if is_ink else thing.box), frame.whole
    if part is None:
        return None
    past = overhangs(part, box)
    if max(past.values()) < LEAST:
        return None
    if thing.apart(frame, is_out_of_flow) or thing.apart(frame.parent or frame, is_scroller) or is_slanted(thing):
        return None
    if is_ink and frame.region.lines and box.height < frame.region.lines[0].height:
        return None  # an underline or a highlight, not a frame
    if not is_ink and abs(past["left"] - past["right"]) < 1:
        return None  # widened on both sides
    # Pictures and panels are often raised above their card, or hung below it.
    sides: list[Edge] = ["right", "left"]
    if (is_ink or (thing.role in CONTROL_ROLES and thing.role != "tab")) and not is_inline(frame):
        sides.append("bottom")
    if is_ink and not is_inline(frame) and not is_fieldset(frame) and not thing.apart(frame, paints):
        sides.append("top")
    sides.sort(key=past.__getitem__, reverse=True)
    side = next((side for side in sides if past[side] >= LEAST and shows_edge(frame, side, part)), None)
    return _finding(thing, part, side, past[side], "its box") if side else None


def _out_of_window(thing: Thing, extent: Box, is_ink: bool) -> Finding | None:
    page, window = thing.page, window_of(thing.page)
    if thing.region.clipped_by is not None or page.box.width < window.width:
        return None
    if extent.x > window.x and extent.right < window.right and not thing.nearest(is_fixed):
        return None
    matters = is_ink or thing.role in CONTROL_ROLES
    if not matters and thing.nearest(is_out_of_flow) and not thing.nearest(is_popup):
        return None  # an ornament
    if thing.nearest(_moves) or _is_held_in(thing, extent, matters):
        return None
    past = overhangs(extent, window)
    sides: list[Edge] = ["right", "left"] if matters or _is_a_picture_adrift(thing, past) or window.x else ["right"]
    if matters and _stays_put(thing):
        sides += ["top", "bottom"]
    side = max(sides, key=past.__getitem__)
    if past[side] < LEAST:
        return None
    finding = _finding(thing, extent, side, past[side], "the window")
    # All that one wide box carries out of the window has one cure.
    wide = [above for above in thing.ancestors(thing.depth - 1) if overhangs(above.whole, window)[side] >= past[side]]
    if wide := [above for above in wide if side in ("left", "right") and not is_window(above)]:
        return replace(finding, cause=f"{selector_of(wide[-1])} sticks out at the {side} of the window")
    return finding


def _is_a_picture_adrift(thing: Thing, past: dict[Edge, float]) -> bool:
    """Off the left, where no scrolling reaches. One that fills the window's width is a banner, cropped on purpose."""
    return thing.role == "image" and not thing.style.picture and past["right"] < -1 and past["left"] >= _LEAST_LOSS


def _stays_put(thing: Thing) -> bool:
    """No scrolling moves it. Under a transform, even a fixed box goes with the page."""
    fixed = thing.nearest(is_fixed)
    if fixed is None or any(
        not is_window(pane) and not pane.holds(fixed.parent or fixed) for pane in thing.each_above(clips)
    ):
        return False
    page = thing.page
    return page.box.height == window_of(page).height or not (
        is_scrolled(fixed) or is_transformed(fixed.parent or fixed, None)
    )


def _out_of_reach(page: Page) -> Iterator[Finding]:
    """The controls of a fixed panel that is too high for the window, and lie wholly below the capture."""
    window, told = window_of(page), set()
    for thing in everything(page) if page.box.height >= window.height else ():
        panel = thing.nearest(is_fixed) if thing.region.cause == "outside" and thing.role in CONTROL_ROLES else None
        if not (panel and panel.visible and panel not in told and _stays_put(thing)) or is_behind_backdrop(panel):
            continue
        # A sheet that only peeps over the edge is waiting to be pulled in.
        is_open = panel.role == "dialog" or panel.box.area > panel.whole.area / 2
        is_parked = thing.apart(panel, is_out_of_flow) and thing.whole.share_in(panel.whole) < 0.5
        past = overhangs(thing.whole, window)
        side: Edge = "bottom" if past["bottom"] > past["top"] else "top"
        if is_open and not is_parked and not is_transformed(thing, panel) and past[side] >= thing.whole.height:
            told.add(panel)
            finding = _finding(thing, thing.whole, side, past[side], "the window")
            yield replace(finding, box=_strip(panel.box, side, 0), blocks=True)


def _widening(page: Page, window: Box) -> Iterator[Finding]:
    """What makes the page scroll sideways, though it cuts no word: the first of the boxes that reach farthest."""
    if found := widest_element(page, window.right + _LEAST_SCROLL):
        selector, box = found
        amount, cause = box.right - window.right, "the page scrolls sideways"
        description = f"{cause}: {selector.rpartition(' ')[2]} sticks out {amount:.0f} px at the right of the window"
        box = on_screen(page, _strip(box, "right", amount))
        yield Finding("overflow", description, round(amount, 1), box, "the page", cause=cause, selector=selector)


def _is_held_in(thing: Thing, extent: Box, matters: bool) -> bool:
    """Whether a pane cuts it first. One that ends with the window and does not scroll loses words just as that does."""
    for pane in thing.each_above(clips):
        if is_window(pane) or thing.apart(pane, is_fixed):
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


def _strip(extent: Box, side: Edge, amount: float) -> Box:
    reach = amount + _CONTEXT
    strip = {
        "left": Box(extent.x, extent.y, reach, extent.height),
        "top": Box(extent.x, extent.y, extent.width, reach),
        "right": Box(extent.right - reach, extent.y, reach, extent.height),
        "bottom": Box(extent.x, extent.bottom - reach, extent.width, reach),
    }[side]
    return strip.intersection(extent) or extent


def _finding(thing: Thing, extent: Box, side: Edge, amount: float, frame: str) -> Finding:
    name, box = called(thing), on_screen(thing.page, _strip(extent, side, amount))
    description = f"{name} sticks out {amount:.0f} px at the {side} of {frame}"
    cause = f"{selector_of(thing)} sticks out at the {side} of {frame}"
    return Finding(
        "overflow", description, round(amount, 1), box, subject_of(thing), cause=cause, selector=css_of(thing)
    )
