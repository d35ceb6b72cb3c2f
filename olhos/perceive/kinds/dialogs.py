"""Dialogs, by their markup or by how they lie over the page."""

from __future__ import annotations

from olhos.perceive.fit import graded, is_chrome, kind
from olhos.perceive.layout import is_out_of_flow
from olhos.perceive.page import Page
from olhos.perceive.things import Fit, Thing, kept


@kept
def _is_dimmed(page: Page) -> bool:
    return sum(thing.has("dimmed") for thing in page.written) > 0.3 * len(page.written)


@kept
def _has_a_marked_dialog(page: Page) -> bool:
    return any(thing.role == "dialog" and not thing.has("dimmed") and thing.texts for thing in page.things)


def _is_lifted(thing: Thing) -> bool:
    return thing.region.tag == "dialog" or (is_out_of_flow(thing) and thing.role != "header")


@kind("dialog", outermost=True)
def dialog(thing: Thing) -> Fit:
    if not thing.texts or thing.has("dimmed") or not _is_a_panel(thing):
        return Fit.NO
    if thing.within("alert") and not thing.within("dialog"):
        return graded(False, lookalike=True)
    near = [part for part in thing.lineage(5) if part.region.tag != "body"]
    marked = thing.within("dialog") or any(part.hinted("modal", "dialog", "popup", "lightbox") for part in near)
    # Markup also calls a part of the flow a dialog, such as a search box in the header that may open into one.
    if marked and not (thing.nearest(_is_lifted) or _is_dimmed(thing.page)):
        return graded(False, True, not (is_chrome(thing) or thing.within("header")) and thing.box.height > 80)
    floating = thing.style.position == "fixed" and _share(thing) < 0.4 and not is_chrome(thing)
    # A popover may as well be a menu or a tooltip.
    may_be = floating and (thing.box.height > 120 or thing.hinted("popover"))
    return graded(marked or _is_over_the_page(thing, near, floating), floating, may_be)


def _share(thing: Thing) -> float:
    return thing.box.area / thing.page.box.area


def _is_a_panel(thing: Thing) -> bool:
    if _share(thing) <= 0.85:
        return thing.painted or thing.region.tag == "dialog" or (thing.role == "dialog" and thing.style.filled)
    # What fills the window around a panel is its backdrop.
    is_a_backdrop = any(part.painted and part.texts == thing.texts for part in thing.subtree(6)[1:])
    return (thing.painted or thing.region.tag == "dialog") and thing.region.tag != "body" and not is_a_backdrop


def _is_over_the_page(thing: Thing, near: list[Thing], floating: bool) -> bool:
    page, (x, y) = thing.page, thing.box.centre
    lifted = any(is_out_of_flow(part) for part in near)
    # Beside a dialog that is marked as one, what else floats over the backdrop is a toast or a menu.
    if lifted and thing.box.area > 20_000 and _is_dimmed(page) and not _has_a_marked_dialog(page):
        return True
    central = abs(x / page.box.width - 0.5) < 0.03 and 100 < y < 560 and thing.box.height > 100
    over_a_sheet = any(part.style.position == "fixed" and part.style.filled for part in near[1:])
    return central and _share(thing) < 0.7 and (floating or over_a_sheet) and thing.texts > 1
