"""The parts that frame a page: sidebar, navigation, header, footer and the like."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from olhos.screen import CONTROL_ROLES
from olhos.verify.page.kinds.fit import Fit, graded, is_outermost, is_wide, sure
from olhos.verify.page.things import Thing

if TYPE_CHECKING:
    from olhos.verify.page.kinds import Kinds


def as_page(kinds: Kinds, thing: Thing) -> Fit:
    return sure(thing is kinds.page.root)


as_background = as_page


def as_main(kinds: Kinds, thing: Thing) -> Fit:
    return sure(thing is kinds.main_area)


def as_sidebar(kinds: Kinds, thing: Thing) -> Fit:
    box, screen = thing.box, kinds.page.box
    if not thing.texts or not 40 <= box.width < 0.4 * screen.width or box.height < 0.8 * box.width or box.height < 120:
        return Fit.NO
    at_edge = box.x < 8 or box.right > screen.width - 8
    tall = (
        at_edge
        and box.height > 0.6 * min(screen.height, 800)
        and (sum(t.role in CONTROL_ROLES for t in thing.subtree()) > 2 or (thing.painted and thing.texts > 3))
    )
    named = thing.role == "aside" or thing.hinted("sidebar", "sidenav", "drawer", "side")
    if thing.parent and kinds.fit("sidebar", thing.parent) == Fit.SURE:
        return Fit.NO
    return graded(tall or named, box.x > 0.6 * screen.width and box.height > 0.3 * screen.height and thing.texts > 3)


def as_navigation(kinds: Kinds, thing: Thing) -> Fit:
    if thing.hinted("pagination", "breadcrumb") or not thing.children or thing.region.tag == "body":
        return Fit.NO
    is_bar = thing.role == "navigation" or (
        thing.hinted("navbar", "topbar", "topnav", "navigation") and thing.role in ("group", "header", "list", "menu")
    )
    nested = any(kinds.fit("navigation", above) == Fit.SURE for above in thing.ancestors()) if is_bar else False
    links = sum(child.role in ("link", "item") for child in thing.children)
    return graded(is_bar and not nested, links > 2 and (thing.hinted("nav", "menu") or thing.within("header", "aside")))


def as_header(kinds: Kinds, thing: Thing) -> Fit:
    if not (thing.children or thing.texts):
        return Fit.NO
    at_top = thing.box.y < 12 and is_wide(thing) and 28 <= thing.box.height <= 140
    return graded(
        at_top or thing.role == "header",
        thing.hinted("header", "head") or thing.role == "columnheader" or kinds.fit("heading", thing) == Fit.SURE,
    )


def as_footer(kinds: Kinds, thing: Thing) -> Fit:
    named = (
        (thing.role == "footer" or thing.hinted("footer"))
        and thing.region.tag != "body"
        and (thing.children or thing.texts)
    )
    of_page = (
        is_wide(thing) and thing.box.y > 0.3 * kinds.page.box.height and not thing.hinted("card", "modal", "panel")
    )
    return graded(named and of_page, named or (thing.region.tag == "tfoot"))


def as_hero(kinds: Kinds, thing: Thing) -> Fit:
    big = is_wide(thing, 0.7) and thing.box.height >= 150 and thing.box.y < 0.3 * kinds.page.box.height
    return graded(
        big and (thing.hinted("hero", "masthead", "jumbotron", "banner") or thing.role == "header"),
        big and thing.texts <= 10 and thing.font_size > 1.8 * kinds.usual_font,
    )


def as_section(kinds: Kinds, thing: Thing) -> Fit:
    if not thing.texts or thing.within("link", "button") or (thing.texts == 1 and thing.box.height < 100):
        return Fit.NO
    whole = thing.region.tag in ("section", "fieldset", "article") or thing.role in ("header", "form")
    return graded(whole or kinds.fit("card", thing), thing.texts > 1 or thing.painted)


def as_toolbar(kinds: Kinds, thing: Thing) -> Fit:
    return graded(
        thing.children and thing.hinted("toolbar", "toolbox", "controls", "actions"),
        kinds.fit("header", thing) == Fit.SURE,
    )


def as_breadcrumb(kinds: Kinds, thing: Thing) -> Fit:
    return sure(thing.texts and is_outermost(thing, "breadcrumb", "breadcrumbs", "crumbs"))


def as_pagination(kinds: Kinds, thing: Thing) -> Fit:
    if (
        is_outermost(thing, "pagination", "pager", "paginate", "paging", "pages")
        and thing.texts
        and thing.box.height < 120
    ):
        return Fit.SURE
    if not 1 <= thing.texts <= 14 or thing.box.height > 80:
        return Fit.NO
    steps = {"@next", "@previous"} <= thing.wording.keys or re.search(
        r"\b1 2 3\b|\d+ ?[-–] ?\d+ ?(/|of|de) ?\d+", thing.text
    )
    return sure(steps and not any(kinds.fit("pagination", child) for child in thing.children if child.children))


def as_menu(kinds: Kinds, thing: Thing) -> Fit:
    if not thing.children or thing.role in CONTROL_ROLES:
        return Fit.NO
    listing = thing.role in ("list", "group") and thing.hinted("menu", "nav", "dropdown", "collapse", "submenu")
    nested_list = thing.role == "list" and thing.parent is not None and thing.parent.role == "item"
    is_menu = (
        thing.role in ("menu", "navigation")
        or (listing and thing.texts > 1)
        or nested_list
        or kinds.fit("sidebar", thing) == Fit.SURE
    )
    return graded(is_menu and not thing.hinted("pagination", "breadcrumb"), thing.role == "item" and thing.texts <= 12)


def as_chrome(kinds: Kinds, thing: Thing) -> Fit:
    return sure(any(kinds.fit(kind, thing) == Fit.SURE for kind in ("header", "navigation", "sidebar")))
