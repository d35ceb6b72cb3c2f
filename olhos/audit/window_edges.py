"""What sticks out of the window, or out of a pane that scrolls in its stead."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from olhos.audit.result import Finding
from olhos.audit.sticking_out import end_of, sticking_out
from olhos.perceive import Page, Thing
from olhos.perceive.carousels import is_scroller
from olhos.perceive.layout import (
    clips,
    everything,
    is_control,
    is_fixed,
    is_out_of_flow,
    is_scrolled,
    is_window,
    on_screen,
    paints,
    shown,
    window_of,
)
from olhos.perceive.markup import selector_of
from olhos.perceive.overlaps import LEAST, Edge, overhangs
from olhos.perceive.overlays import is_behind_backdrop, is_popup
from olhos.perceive.styles import is_outlined, is_shifted, is_transformed, root_box, widest_element
from olhos.perceive.things import kept
from olhos.screen import Box

_LEAST_LOSS = 8  # of a picture or a card
_FAR = 400
_LEAST_SCROLL = 4
_GUTTER = 15.5  # px. The empty margin of a grid may scroll by less, with nothing to see there
_MOST_OF_THE_PAGE = 0.8
_ORNAMENT_TEXTS = 3


def out_of_window(thing: Thing, extent: Box, is_ink: bool) -> Finding | None:
    page, window = thing.page, window_of(thing.page)
    if page.box.width < window.width or (
        thing.role == "icon" and not paints(thing) and extent.share_in(page.box) > 0.5
    ):
        return None
    if finding := _out_of_main_pane(thing, extent):
        return finding
    is_inside = extent.x > window.x and extent.right < window.right and extent.y >= 0 and not thing.nearest(is_fixed)
    matters = is_ink or is_control(thing)
    if is_inside or thing.nearest(_moves) or (not matters and _is_an_ornament(thing)):
        return None
    if thing.clipper or _is_held_in(thing, extent, matters):
        return None
    past = overhangs(extent, window)
    sides: list[Edge] = ["right", "left"] if matters or window.x or _is_adrift(thing, past) else ["right"]
    if matters and _stays_put(thing):
        sides += ["top", "bottom"]
    elif matters and _is_at_the_very_top(thing):
        sides.append("top")
    side = max(sides, key=past.__getitem__)
    if past[side] < LEAST:
        return None
    finding = sticking_out(thing, extent, side, past[side], "the window")
    # All that one box carries out of the window has one cure.
    carriers = [
        above
        for above in thing.ancestors(thing.depth - 1)
        if overhangs(above.whole, window)[side] >= past[side] and not is_window(above)
    ]
    cause = f"{selector_of(carriers[-1])} sticks out at the {side} of the window" if carriers else finding.cause
    return replace(finding, cause=cause)


def out_of_reach(page: Page) -> Iterator[Finding]:
    """The controls of a fixed panel that is too high for the window, where they lie wholly outside the capture."""
    window, told = window_of(page), set()
    for thing in everything(page) if page.box.height >= window.height else ():
        panel = thing.nearest(is_fixed) if thing.region.cause == "outside" and is_control(thing) else None
        if not (panel and panel.visible and panel not in told and _stays_put(thing)) or is_behind_backdrop(panel):
            continue
        # A sheet that only peeps over the edge is waiting to be pulled in.
        is_open = panel.role == "dialog" or panel.box.height > min(panel.whole.height, window.height) / 2
        is_parked = thing.apart(panel, is_out_of_flow) and thing.whole.share_in(panel.whole) < 0.5
        past = overhangs(thing.whole, window)
        side: Edge = "bottom" if past["bottom"] > past["top"] else "top"
        if is_open and not is_parked and not is_shifted(thing, panel) and past[side] >= thing.whole.height:
            told.add(panel)
            finding = sticking_out(thing, thing.whole, side, past[side], "the window")
            yield replace(finding, box=end_of(panel.box, side, 0), blocks=True)
    # What lies far below the window is in no capture, so the panel must speak for it.
    for panel in filter(is_fixed, shown(page)) if page.box.height >= window.height else ():
        is_too_long = panel.whole.bottom > page.box.bottom + _FAR and panel.box.height > window.height / 2
        if is_too_long and panel.texts and panel not in told and _stays_put(panel) and not is_behind_backdrop(panel):
            finding = sticking_out(panel, panel.box, "bottom", panel.whole.bottom - window.bottom, "the window")
            yield replace(finding, blocks=True)


def widening(page: Page) -> Iterator[Finding]:
    """What makes the page scroll sideways, though it cuts no word: the first of the boxes that reach farthest."""
    edge = window_of(page).right
    drawn = (thing for thing in shown(page) if paints(thing) or thing.role == "image")
    shows = any(thing.whole.right > edge + LEAST and not thing.clipper for thing in drawn)
    if found := widest_element(page, edge + (_LEAST_SCROLL if shows else _GUTTER)):
        selector, box = found
        amount, cause = box.right - edge, "the page scrolls sideways"
        description = f"{cause}: {selector.rpartition(' ')[2]} sticks out {amount:.0f} px at the right of the window"
        box = on_screen(page, end_of(box, "right", amount))
        yield Finding("overflow", description, round(amount, 1), box, "the page", cause=cause, selector=selector)


def _out_of_main_pane(thing: Thing, extent: Box) -> Finding | None:
    pane = thing.parent.nearest(clips) if thing.parent else None
    if pane is None or (amount := extent.right - pane.whole.right) < _LEAST_LOSS or not _is_the_main_pane(pane):
        return None
    if thing.apart(pane, is_out_of_flow) or thing.apart(pane, is_scroller) or thing.apart(pane, _is_a_column):
        return None
    finding = sticking_out(thing, extent, "right", amount, "the page's main pane")
    return replace(finding, box=end_of(thing.box, "right", 0))


@kept
def _is_the_main_pane(pane: Thing) -> bool:
    """It holds most of a document and scrolls sideways by accident, unlike a wrapper for one table or listing."""
    window, parts = window_of(pane.page), pane.subtree()
    if is_window(pane) or not pane.has("sideways") or pane.box.width < window.width / 2:
        return False
    if pane.box.height < _MOST_OF_THE_PAGE * window.height:
        return False
    return any(
        part.role == "heading" and not part.within("table") and not part.apart(pane, _is_a_column) for part in parts
    )


def _is_a_column(thing: Thing) -> bool:
    """One of a row of like boxes, as on a board, which is meant to be scrolled along."""
    _, y, width, height = thing.whole
    return thing.parent is not None and height > width / 2 and _places_in(thing.parent)[round(y), round(width)] > 2


@kept
def _places_in(parent: Thing) -> Counter[tuple[int, int]]:
    children = (*parent.children, *_hidden_children(parent.page).get(parent, ()))
    return Counter((round(child.whole.y), round(child.whole.width)) for child in children)


@kept
def _hidden_children(page: Page) -> dict[Thing | None, list[Thing]]:
    found: dict[Thing | None, list[Thing]] = {}
    for thing in page.hidden.values():
        found.setdefault(thing.parent, []).append(thing)
    return found


def _is_an_ornament(thing: Thing) -> bool:
    """Placed by hand, and not in a box that holds the page's content."""
    placed = thing.nearest(is_out_of_flow)
    return placed is not None and not thing.nearest(is_popup) and (placed is thing or placed.texts <= _ORNAMENT_TEXTS)


def _is_adrift(thing: Thing, past: dict[Edge, float]) -> bool:
    """A picture or a card off the left, where no scrolling reaches. One that fills the width is cropped on purpose."""
    is_content = (thing.role == "image" and not thing.style.picture) or (bool(thing.texts) and is_outlined(thing))
    return is_content and past["right"] < -1 and past["left"] >= _LEAST_LOSS


def _is_at_the_very_top(thing: Thing) -> bool:
    root = root_box(thing.page)
    return root is not None and root.y == 0 and not thing.nearest(is_out_of_flow) and not is_scrolled(thing)


def _stays_put(thing: Thing) -> bool:
    """No scrolling moves it. Under a transform, even a fixed box goes with the page."""
    page, fixed = thing.page, thing.nearest(is_fixed)
    if fixed is None or any(fixed.holds(pane) for pane in thing.each_above(clips)):
        return False
    if page.box.height == window_of(page).height:
        return True
    # To show a full page, the capture stretches the frame of an app, which is as wide as the window.
    is_a_frame = fixed.whole.height > _MOST_OF_THE_PAGE * page.box.height and fixed.whole.width > page.box.width / 2
    return not (is_a_frame or is_transformed(fixed.parent or fixed, None))


def _is_held_in(thing: Thing, extent: Box, matters: bool) -> bool:
    """Whether a pane cuts it first. One that ends with the window and does not scroll loses words just as that does."""
    for pane in thing.each_above(clips):
        if is_window(pane) or thing.apart(pane, is_fixed):
            break
        past = overhangs(extent, pane.whole)
        if max(past["left"], past["right"]) > 1:
            scrolls = pane.style.overflow[0] in ("auto", "scroll") or thing.apart(pane.parent or pane, is_scroller)
            is_a_lost_picture = thing.role == "image" and past["left"] < 0 and past["right"] >= _LEAST_LOSS
            if scrolls or pane.box.right < window_of(thing.page).right - 1:
                return True
            if not (matters or (is_a_lost_picture and not thing.style.picture and _wraps_the_page(pane))):
                return True
    return False


def _wraps_the_page(pane: Thing) -> bool:
    page = pane.page
    return pane.box.right >= window_of(page).right - 1 and pane.box.height > _MOST_OF_THE_PAGE * page.box.height


def _moves(thing: Thing) -> bool:
    return thing.has("animated")
