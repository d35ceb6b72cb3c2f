"""The parts that frame a page: sidebar, navigation, header, footer and the like."""

from __future__ import annotations

import re

from olhos.perceive import keywords
from olhos.perceive.fit import found, graded, is_wide, kind
from olhos.perceive.geometry import in_one_column, on_one_line
from olhos.perceive.layout import is_out_of_flow
from olhos.perceive.page import Page
from olhos.perceive.records import is_repeated
from olhos.perceive.things import Fit, Thing, outermost
from olhos.screen import CONTROL_ROLES, Box

_PAGES = re.compile(r"\b1 2 3\b|\d+ ?[-–] ?\d+ ?(/|of|de) ?\d+")


@found("screen")
def screen(page: Page) -> dict[Thing, Fit]:
    return {page.root: Fit.SURE}


def window_of(page: Page) -> Box:
    """The part of a capture that shows without scrolling."""
    width, height = page.screen.viewport
    # A phone that zooms out shows more CSS pixels, in the same shape.
    is_the_window = abs(page.box.width * height - page.box.height * width) <= 2 * (width + height)
    return page.box if is_the_window else Box(0, 0, width, height)


@found("window")
def window(page: Page) -> dict[Thing, Fit]:
    if any(spot.kind == "window" and spot.chosen for spot in page.screen.blind_spots):
        return {page.root: Fit.DOUBT}  # a capture of one element does not tell where in the window it lies
    box = window_of(page)
    if page.box.share_in(box) > 0.999:
        return {page.root: Fit.SURE}
    shown = [t for t in page.things[1:] if t.box.share_in(box) > (0.999 if t.children else 0)]
    return {page.group("window", outermost(shown)): Fit.SURE} if shown else {}


@found("main")
def main(page: Page) -> dict[Thing, Fit]:
    """The largest part that holds neither the sidebar nor a navigation bar, with the parts over and under it."""
    frame = [thing for thing in page.sure("sidebar") + page.sure("navigation") if thing.box.y < 100]
    blocked = {above for thing in frame for above in thing.lineage()}
    free = [t for t in page.things if t.parent in blocked and t not in blocked and t.parent not in frame and t.texts]
    best = max(free, key=lambda thing: thing.box.area, default=page.root)
    stack = [t for t in free if t.parent is best.parent and in_one_column(t.box, best.box) and not _frames(t)]
    if best.role != "main" and best in stack and stack[1:]:
        best = page.group("main", stack)
    marked = next((thing for thing in page.things if thing.role == "main"), page.root)
    return {best if best.box.area > 0.35 * page.box.area else marked: Fit.SURE}


def _frames(thing: Thing) -> bool:
    return (thing.is_a("header", "footer") and not thing.is_a("hero")) or is_out_of_flow(thing)


@kind("sidebar", outermost=True)
def sidebar(thing: Thing) -> Fit:
    box, whole = thing.box, thing.page.box
    if not thing.texts or not 40 <= box.width < 0.4 * whole.width or box.height < max(120, 0.8 * box.width):
        return Fit.NO
    tall = (box.x < 8 or box.right > whole.width - 8) and box.height > 0.6 * min(whole.height, 800)
    furnished = (thing.painted and thing.texts > 3) or sum(t.role in CONTROL_ROLES for t in thing.subtree(80)) > 2
    in_a_row = sum(thing.is_like(other) and abs(other.box.width - box.width) < 2 for other in thing.siblings(1, 1))
    named = thing.role == "aside" or thing.hinted("sidebar", "sidenav", "drawer", "side")
    aside = abs(box.centre[0] / whole.width - 0.5) > 0.25 and box.height > 0.3 * whole.height and thing.texts > 3
    return graded((tall and furnished and not in_a_row) or named, aside)


@kind("navigation", outermost=True)
def navigation(thing: Thing) -> Fit:
    if not thing.children or thing.region.tag == "body" or thing.hinted("pagination", "breadcrumb"):
        return Fit.NO
    named = thing.hinted("navbar", "topbar", "topnav", "navigation") and thing.role in (
        "group",
        "header",
        "list",
        "menu",
    )
    entries = [child for child in thing.children[:20] if child.texts == 1 and child.role in ("link", "item", "text")]
    is_run = len(entries) > 2 and all(len(entry.text) < 25 for entry in entries)
    at_top = is_run and thing.box.bottom < 110 and all(on_one_line(each.box, entries[0].box) for each in entries)
    return graded(
        (thing.role == "navigation" and not _turns_pages(thing)) or named or (at_top and not thing.within("table")),
        is_run and (thing.hinted("nav", "menu") or thing.within("header", "aside")),
    )


@kind("header", outermost=True)
def header(thing: Thing) -> Fit:
    if not (thing.children or thing.texts) or thing.region.tag == "body":
        return Fit.NO
    at_top = thing.box.y < 12 and is_wide(thing) and 28 <= thing.box.height <= 140
    return graded(
        at_top or (thing.role == "header" and thing.box.y < 200), thing.role == "header" or thing.hinted("header")
    )


@kind("footer", outermost=True)
def footer(thing: Thing) -> Fit:
    if not thing.texts or thing.region.tag == "body":
        return Fit.NO
    named = thing.role == "footer" or thing.hinted("footer")
    low = is_wide(thing) and thing.box.y > 0.3 * thing.page.box.height and not thing.hinted("card", "modal", "panel")
    is_last = not thing.siblings(0, 1) and thing.place > 0 and thing.box.height < 110
    signed = low and is_last and thing.texts < 20 and "©" in thing.text
    return graded(
        (named and low) or signed, named or thing.region.tag == "tfoot" or (is_last and _closes_a_panel(thing))
    )


def _closes_a_panel(thing: Thing) -> bool:
    panel = thing.parent
    return bool(panel and panel.painted and thing.children and thing.box.width > 0.85 * panel.box.width > 240)


@kind("hero", outermost=True)
def hero(thing: Thing) -> Fit:
    big = is_wide(thing, 0.7) and thing.box.height >= 150 and thing.box.y < 0.3 * thing.page.box.height
    named = big and (thing.hinted("hero", "masthead", "jumbotron", "banner") or thing.role == "header")
    loud = big and not is_repeated(thing) and 0 < thing.texts <= 10 and thing.font_size > 1.8 * thing.page.usual_font
    return graded(named or (loud and thing.texts < len(thing.page.written) - 2), loud)


@kind("toolbar", outermost=True)
def toolbar(thing: Thing) -> Fit:
    tools = sum(child.role in ("button", "select", "textbox") for child in thing.children[:20])
    is_strip = tools > 1 and thing.box.height < 80
    return graded(
        thing.children and thing.hinted("toolbar", "toolbox"), is_strip or thing.hinted("controls", "actions")
    )


@kind("breadcrumb", outermost=True)
def breadcrumb(thing: Thing) -> Fit:
    if not 0 < thing.texts <= 12 or thing.box.height > 70:
        return Fit.NO
    parted = thing.texts > 2 and any(part.own_text in ("/", "›", ">", "»") for part in thing.written[1:2])
    whole = thing.parent is not None and not any(child.texts > 2 for child in thing.children)
    named = thing.hinted("breadcrumb", "breadcrumbs", "crumbs") or "breadcrumb" in thing.region.label.lower()
    return graded(named or (parted and whole and thing.written[0].lettered))


@kind("pagination", outermost=True)
def pagination(thing: Thing) -> Fit:
    if not thing.texts or thing.box.height > 120:
        return Fit.NO
    named = thing.hinted("pagination", "pager", "paginate", "paginator", "paging")
    return graded(named or (_turns_pages(thing) and not any(map(_turns_pages, thing.children))))


def _turns_pages(thing: Thing) -> bool:
    if not thing.children or not 1 <= thing.texts <= 14 or thing.box.height > 80 or thing.within("row"):
        return False
    words = thing.text.lower()
    return bool((keywords.STEPS_BACK.search(words) and keywords.STEPS_ON.search(words)) or _PAGES.search(words))


@kind("menu")
def menu(thing: Thing) -> Fit:
    if not thing.children or thing.role in CONTROL_ROLES or thing.hinted("pagination", "breadcrumb"):
        return Fit.NO
    return graded(
        thing.role == "menu"
        or thing.is_a("navigation", "sidebar")
        or (thing.role in ("list", "group") and thing.texts > 1 and thing.hinted("menu", "nav", "submenu"))
        or thing.is_a("submenu"),
        thing.role == "item" and thing.texts <= 12,
    )


@kind("submenu", outermost=True)
def submenu(thing: Thing) -> Fit:
    """A menu that has been opened: it floats, or hangs under an entry of another."""
    if thing.role not in ("list", "group", "menu") or not 1 < thing.texts <= 30 or thing.box.width > 420:
        return Fit.NO
    entries = sum(part.role in ("link", "button", "option", "item") for part in thing.subtree(60))
    hangs = thing.parent is not None and thing.parent.role == "item" and thing.place > 0
    hangs = hangs and thing.lies_in("sidebar", "navigation") and thing.box.y >= thing.siblings(1, 0)[0].box.bottom - 8
    floating = thing.style.position == "absolute" and thing.painted and thing.box.height > 50
    return graded(entries > 1 and (hangs or floating), doubt=floating and not thing.fields)
