"""What has gone past the edge of a box or a window that does not scroll, with no cut letter to show for it."""

from collections import defaultdict
from collections.abc import Iterator

from olhos.audit.letters import letters
from olhos.perceive import Page, Thing
from olhos.perceive.carousels import is_scrolled_through, is_slide
from olhos.perceive.layout import (
    clips,
    everything,
    fills_the_window,
    is_fixed,
    is_out_of_flow,
    is_solid_control,
    is_window,
    paints,
    shown,
    window_of,
)
from olhos.perceive.markup import is_text_node
from olhos.perceive.overlaps import LEAST
from olhos.perceive.overlays import is_behind_backdrop, is_popup
from olhos.perceive.styles import has_clear_letters, is_locked, is_outlined, is_shifted, is_transformed, root_box
from olhos.screen import TICK_ROLES, Box

_LEAST_OF_A_CARD = 8  # less takes only its border
_WHOLE_PANE = 0.8
_MARGINS = 24  # the body's, which a frame as high as the window is pushed down by


def pushed_aside(page: Page) -> Iterator[tuple[Thing, Thing, float]]:
    """For each pane: the first thing that is wholly lost, or else a card that is cut; the pane; and by how much."""
    by_pane: dict[Thing, list[Thing]] = defaultdict(list)
    for thing in everything(page):
        is_cut = thing.whole.right > thing.box.right + LEAST or thing.region.clipped_by is not None
        if (is_cut or thing.region.cause == "outside") and (pane := _pane_of(thing)):
            by_pane[pane].append(thing)
    for pane, things in by_pane.items():
        edge = _right_of(pane)
        if pane.style.ellipsis:  # it tells of lost words, and of nothing else
            things = [thing for thing in things if is_solid_control(thing) and thing is not pane]
        if _gives_the_rest(pane) or any(_is_told_of_already(thing, pane, edge) for thing in things):
            continue
        faulty = [thing for thing in things if not _is_put_there(thing, pane)]
        lost = (thing for thing in faulty if _is_lost(thing, pane, edge))
        cards = (thing for thing in faulty if _is_a_cut_card(thing, pane, edge))
        if first := next(lost, None) or next(cards, None):
            yield first, pane, extent_of(first).right - edge


def pushed_below(page: Page) -> Iterator[tuple[Thing, Thing, float]]:
    """The same for the foot of the window, or of an app's frame that ends with it, where that does not scroll."""
    window, root = window_of(page), root_box(page)
    if root is None or root.y < 0 or page.box.height < window.height:
        return
    locked = page.root if is_locked(page) else None
    told: set[Thing] = set()
    for thing in everything(page):
        if thing.whole.y < window.bottom or not (letters(thing) or is_solid_control(thing)) or thing.parent is None:
            continue
        frames = (pane for pane in thing.parent.each_above(clips) if not is_window(pane))
        pane = next(frames, locked)
        if pane is None or pane in told or not (pane is locked or _is_a_shut_frame(pane)):
            continue
        told.add(pane)
        if not _is_brought_up(thing, pane):
            yield thing, pane, thing.whole.bottom - window.bottom


def _is_a_shut_frame(pane: Thing) -> bool:
    window = window_of(pane.page)
    ends_with_the_window = abs(pane.whole.bottom - window.bottom) < _MARGINS and pane.box.height > window.height / 2
    return pane.visible and ends_with_the_window and pane.style.overflow[1] in ("hidden", "clip")


def _is_brought_up(thing: Thing, pane: Thing) -> bool:
    """By a script that scrolls or turns whole pages; or the page is only held still, under something that is open."""
    page, height = thing.page, window_of(thing.page).height
    is_a_page = (abs(each.whole.y - height) < 2 and each.whole.height > height - 2 for each in thing.lineage())
    sheets = (each for each in shown(page) if is_popup(each) or (is_fixed(each) and fills_the_window(each)))
    return bool(
        any(is_a_page)
        or thing.apart(pane, is_out_of_flow)
        or is_transformed(thing, pane)
        or is_scrolled_through(thing, pane, sideways=False)
        or any(not sheet.holds(thing) for sheet in sheets)
    )


def extent_of(thing: Thing) -> Box:
    ink = letters(thing)
    return Box.around(ink) if ink and not is_solid_control(thing) and not is_outlined(thing) else thing.whole


def _pane_of(thing: Thing) -> Thing | None:
    """The innermost box whose right edge it passes, level with what that shows. The root stands for the window."""
    page, box = thing.page, extent_of(thing)
    panes = thing.parent.each_above(clips) if thing.parent else ()
    for pane in (*(pane for pane in panes if not is_window(pane)), page.root):
        if not (pane.visible and pane.box.y < box.centre[1] < pane.box.bottom):
            return None
        if box.right > _right_of(pane) + LEAST:
            return pane
    return None


def _right_of(pane: Thing) -> float:
    return window_of(pane.page).right if pane is pane.page.root else pane.whole.right


def _gives_the_rest(pane: Thing) -> bool:
    page = pane.page
    if pane is page.root:
        return page.screen.scrolls_sideways is not False or page.box.width < window_of(page).width
    is_a_switch = pane.texts == 1 and any(part.role in TICK_ROLES for part in pane.subtree(8))  # its other word waits
    return pane.style.overflow[0] not in ("hidden", "clip") or pane.box.width < 24 or is_a_switch


def _is_told_of_already(thing: Thing, pane: Thing, edge: float) -> bool:
    """The rules for what is partly cut have had their say on this edge."""
    if not thing.visible or extent_of(thing).x >= edge:
        return False
    if pane is pane.page.root and (paints(thing) or thing.role in ("image", "table")):
        return not thing.nearest(is_out_of_flow)
    return (is_solid_control(thing) and thing.clipper is not None) or any(
        line.x < edge < line.right - LEAST for line in letters(thing)
    )


def _is_put_there(thing: Thing, pane: Thing) -> bool:
    return bool(
        thing.apart(pane, is_out_of_flow)
        or is_scrolled_through(thing, pane, sideways=True)
        or is_slide(thing, pane)
        or is_shifted(thing, pane)
        or is_behind_backdrop(pane if pane.parent else thing)
    )


def _is_lost(thing: Thing, pane: Thing, edge: float) -> bool:
    if thing.visible or not (letters(thing) or is_solid_control(thing)) or has_clear_letters(thing):
        return False
    whole = next(each for each in thing.lineage() if each.parent is None or each.parent.visible)
    if whole.whole.right < edge + 1 or not (whole.parent and whole.parent.children):
        return False  # an indent has hidden a label, or there is nothing for it to follow on from
    if is_text_node(whole) and not whole.parent.texts:
        return False
    # The next slide or a drawer is as wide or as high as its frame.
    is_a_panel = whole.whole.width > _WHOLE_PANE * pane.box.width or (pane.parent is None and whole.whole.x < edge + 1)
    return bool(thing.within("table")) or not is_a_panel


def _is_a_cut_card(thing: Thing, pane: Thing, edge: float) -> bool:
    box = thing.whole
    is_widened = box.x < pane.whole.x - 1  # on both sides, to reach the edges
    return (
        thing.visible
        and bool(thing.texts)
        and box.right >= edge + _LEAST_OF_A_CARD
        and not is_widened
        and (is_outlined(thing) or is_solid_control(thing))
    )
