"""Which things people call a button, a card, an error and so on. Markup, common class words and looks all count."""

from __future__ import annotations

import re
import statistics
from collections.abc import Callable
from enum import IntEnum
from functools import cache, cached_property

from olhos.screen import CONTROL_ROLES
from olhos.verify.check.colours import fits
from olhos.verify.language import concepts
from olhos.verify.page.context import Context, on_one_line
from olhos.verify.page.things import Page, Thing


class Fit(IntEnum):
    NO = 0
    DOUBT = 1  # enough to block "there is none"
    IF_NAMED = 2  # enough where its words also match
    SURE = 3


# What OCR's bare texts can be told to be; any other kind is unknown on a plain image.
KNOWN_WITHOUT_MARKUP = frozenset(
    ["page", "main", "text", "paragraph", "message", "notice", "error", "warning", "heading", "subheading", "price", "date", "number", "percentage", "status", "name"]
)
_NOTICE_HINTS = (
    "alert",
    "banner",
    "callout",
    "notice",
    "notification",
    "toast",
    "snackbar",
    "flash",
    "note",
    "announcement",
    "admonition",
)
_PART_HINTS = (
    "body",
    "header",
    "footer",
    "content",
    "title",
    "heading",
    "text",
    "wrapper",
    "container",
    "group",
    "deck",
    "columns",
)
_NAME = re.compile(r"(?:[A-ZÀ-Ý][\w.'-]+ ){1,3}[A-ZÀ-Ý][\w.'-]*")


def _sure(condition: object) -> Fit:
    return Fit.SURE if condition else Fit.NO


def _graded(sure: object, if_named: object = False, doubt: object = False) -> Fit:
    return Fit.SURE if sure else Fit.IF_NAMED if if_named else Fit.DOUBT if doubt else Fit.NO


class Kinds:
    def __init__(self, page: Page, context: Context) -> None:
        self.page, self.context = page, context
        self.all = cache(self._all)

    def _all(self, kind: str) -> dict[Thing, Fit]:
        """Every thing that may be of a kind."""
        if kind == "column":
            return dict.fromkeys(self._columns(), Fit.SURE) or self.all("lane")
        test: Callable[[Thing], Fit] = getattr(self, f"_{kind}")
        found = {thing: fit for thing in self.page.things if (fit := test(thing))}
        if kind == "row" and Fit.SURE not in found.values():
            found |= dict.fromkeys(self._grid_rows(), Fit.SURE)
        return found

    def sure(self, kind: str) -> list[Thing]:
        return [thing for thing, fit in self.all(kind).items() if fit == Fit.SURE]

    def inside(self, thing: Thing, *kinds: str) -> bool:
        return any(self.all(kind).get(above) == Fit.SURE for kind in kinds for above in thing.lineage())

    def is_chrome(self, thing: Thing) -> bool:
        """Whether it is part of the frame that every page of a site has."""
        return self.inside(thing, "sidebar", "navigation", "footer", "breadcrumb")

    @cached_property
    def usual_font(self) -> float:
        return statistics.median([thing.style.font_size for thing in self.page.written] or [16])

    def _wide(self, thing: Thing, share: float = 0.6) -> bool:
        return thing.box.width >= share * self.page.box.width

    def _outermost(self, thing: Thing, *hints: str) -> bool:
        return thing.hinted(*hints) and not any(
            a.hinted(*hints) and a.role != "screen" and a.region.tag != "body" for a in thing.ancestors()
        )

    def _floats(self, thing: Thing) -> bool:
        return any(
            part.style.position == "fixed" and part.box.area < 0.4 * self.page.box.area
            for part in list(thing.lineage())[:3]
        )

    # The frame

    def _page(self, thing: Thing) -> Fit:
        return _sure(thing is self.page.root)

    _background = _page

    def _main(self, thing: Thing) -> Fit:
        return _sure(thing is self.main_area)

    @cached_property
    def main_area(self) -> Thing:
        """The largest part that holds neither the sidebar nor a navigation bar."""
        frame = [thing for thing in self.sure("sidebar") + self.sure("navigation") if thing.box.y < 100]
        blocked = {above for thing in frame for above in thing.lineage()}
        free = [
            t
            for t in self.page.things
            if t.parent in blocked and t not in blocked and t.parent not in frame and t.texts
        ]
        best = max(free, key=lambda thing: thing.box.area, default=self.page.root)
        return best if best.box.area > 0.35 * self.page.box.area else self.page.root

    def _sidebar(self, thing: Thing) -> Fit:
        box, screen = thing.box, self.page.box
        if (
            not thing.texts
            or not 40 <= box.width < 0.4 * screen.width
            or box.height < 0.8 * box.width
            or box.height < 120
        ):
            return Fit.NO
        at_edge = box.x < 8 or box.right > screen.width - 8
        tall = (
            at_edge
            and box.height > 0.6 * min(screen.height, 800)
            and sum(t.role in CONTROL_ROLES for t in thing.subtree()) > 2
        )
        named = thing.role == "aside" or thing.hinted("sidebar", "sidenav", "drawer", "side")
        if thing.parent and self._sidebar(thing.parent) == Fit.SURE:
            return Fit.NO
        return _graded(
            tall or named, box.x > 0.6 * screen.width and box.height > 0.3 * screen.height and thing.texts > 3
        )

    def _navigation(self, thing: Thing) -> Fit:
        if thing.hinted("pagination", "breadcrumb") or not thing.children or thing.region.tag == "body":
            return Fit.NO
        is_bar = thing.role == "navigation" or (
            thing.hinted("navbar", "topbar", "topnav", "navigation")
            and thing.role in ("group", "header", "list", "menu")
        )
        nested = any(self._navigation(above) == Fit.SURE for above in thing.ancestors()) if is_bar else False
        links = sum(child.role in ("link", "item") for child in thing.children)
        return _graded(
            is_bar and not nested, links > 2 and (thing.hinted("nav", "menu") or thing.within("header", "aside"))
        )

    def _header(self, thing: Thing) -> Fit:
        if not (thing.children or thing.texts):
            return Fit.NO
        at_top = thing.box.y < 12 and self._wide(thing) and 28 <= thing.box.height <= 140
        return _graded(
            at_top or thing.role == "header",
            thing.hinted("header", "head") or thing.role == "columnheader" or self._heading(thing) == Fit.SURE,
        )

    def _footer(self, thing: Thing) -> Fit:
        named = (
            (thing.role == "footer" or thing.hinted("footer"))
            and thing.region.tag != "body"
            and (thing.children or thing.texts)
        )
        of_page = (
            self._wide(thing)
            and thing.box.y > 0.3 * self.page.box.height
            and not thing.hinted("card", "modal", "panel")
        )
        return _graded(named and of_page, named or (thing.region.tag == "tfoot"))

    def _hero(self, thing: Thing) -> Fit:
        big = self._wide(thing, 0.7) and thing.box.height >= 150 and thing.box.y < 0.3 * self.page.box.height
        return _graded(
            big and (thing.hinted("hero", "masthead", "jumbotron", "banner") or thing.role == "header"),
            big and thing.texts <= 10 and thing.font_size > 1.8 * self.usual_font,
        )

    def _section(self, thing: Thing) -> Fit:
        whole = (
            thing.region.tag in ("section", "fieldset", "article")
            or thing.role in ("header", "form")
            or self._card(thing)
        )
        return _graded(whole and thing.texts, thing.texts > 1 or (thing.painted and thing.texts))

    def _toolbar(self, thing: Thing) -> Fit:
        return _graded(
            thing.children and thing.hinted("toolbar", "toolbox", "controls", "actions"),
            self._header(thing) == Fit.SURE,
        )

    def _breadcrumb(self, thing: Thing) -> Fit:
        return _sure(thing.texts and self._outermost(thing, "breadcrumb", "breadcrumbs", "crumbs"))

    def _pagination(self, thing: Thing) -> Fit:
        if (
            self._outermost(thing, "pagination", "pager", "paginate", "paging", "pages")
            and thing.texts
            and thing.box.height < 120
        ):
            return Fit.SURE
        if not 1 <= thing.texts <= 14 or thing.box.height > 80:
            return Fit.NO
        steps = {"@next", "@previous"} <= thing.wording.keys or re.search(
            r"\b1 2 3\b|\d+ ?[-–] ?\d+ ?(/|of|de) ?\d+", thing.text
        )
        return _sure(steps and not any(self._pagination(child) for child in thing.children if child.children))

    def _menu(self, thing: Thing) -> Fit:
        if not thing.children or thing.role in CONTROL_ROLES:
            return Fit.NO
        listing = thing.role in ("list", "group") and thing.hinted("menu", "nav", "dropdown", "collapse", "submenu")
        nested_list = thing.role == "list" and thing.parent is not None and thing.parent.role == "item"
        is_menu = (
            thing.role in ("menu", "navigation")
            or (listing and thing.texts > 1)
            or nested_list
            or self._sidebar(thing) == Fit.SURE
        )
        return _graded(
            is_menu and not thing.hinted("pagination", "breadcrumb"), thing.role == "item" and thing.texts <= 12
        )

    # Containers

    def _dialog(self, thing: Thing) -> Fit:
        if not thing.texts or thing.has("dimmed") or not thing.painted or thing.box.area > 0.85 * self.page.box.area:
            return Fit.NO
        marked = any(
            t.role == "dialog" or (t.hinted("modal", "dialog", "popup", "lightbox") and t.region.tag != "body")
            for t in thing.lineage()
        )
        over_dimmed = (
            self._dims
            and thing.box.area > 20_000
            and any(t.style.position in ("fixed", "absolute") for t in thing.lineage())
        )
        if (marked or over_dimmed) and not any(self._dialog(above) == Fit.SURE for above in thing.ancestors()):
            return Fit.SURE
        floating = (
            thing.style.position == "fixed" and thing.box.area < 0.4 * self.page.box.area and not self.is_chrome(thing)
        )
        return _graded(False, floating, floating and thing.box.height > 120)

    @cached_property
    def _dims(self) -> bool:
        return sum(thing.has("dimmed") for thing in self.page.written) > 0.3 * len(self.page.written)

    def _form(self, thing: Thing) -> Fit:
        if thing.role == "form":
            return _graded(thing.fields > 1 or (thing.fields and not self.is_chrome(thing)), thing.fields)
        holds_them = (
            thing.fields > 1
            and not thing.within("form")
            and all(child.fields < thing.fields for child in thing.children)
        )
        spread = any(part.role == "form" for part in thing.subtree()) if holds_them else False
        return _graded(
            holds_them and not spread and not any(self.is_chrome(t) for t in thing.subtree() if t.role == "textbox"),
            thing.fields and self._card(thing),
        )

    def _card(self, thing: Thing) -> Fit:
        box = thing.box
        if (
            thing.role not in ("group", "item", "link", "form", "aside", "label")
            or box.width < 90
            or box.height < 40
            or not thing.children
        ):
            return Fit.NO
        if (
            box.area > 0.7 * self.page.box.area
            or (box.width > 0.97 * self.page.box.width)
            or (thing.role == "link"
            and thing.texts < 2)
        ):
            return Fit.NO
        is_part = thing.hinted("body", "header", "footer", "heading", "title") and not thing.style.shadow
        framed = thing.painted and (
            thing.style.radius
            or thing.style.shadow
            or thing.hinted("card", "panel", "tile", "box", "widget")
            or (thing.style.filled and thing.style.border)
        )
        content = thing.texts > 1 or any(part.role in ("image", "canvas") for part in thing.subtree()[:30])
        if (
            framed
            and content
            and not (is_part and thing.parent and self._card(thing.parent))
            and not self.inside(thing, "sidebar")
        ):
            return Fit.SURE
        tile = (
            content
            and thing.role != "item"
            and not is_part
            and self.context.is_repeated(thing)
            and not self.is_chrome(thing)
        )
        if tile and not any(self._card(part) == Fit.SURE and part.painted for part in thing.subtree()[1:12]):
            framed_above = any(
                above.painted and self._card(above) == Fit.SURE and above.texts <= 16 for above in thing.ancestors()
            )
            return _graded(not framed_above and box.height >= 80 and not thing.fields, True)
        return _graded(False, thing.painted and thing.texts)

    def _stat(self, thing: Thing) -> Fit:
        if (
            not 2 <= thing.texts <= 7
            or thing.fields
            or not (self._card(thing) == Fit.SURE or self.context.is_repeated(thing))
        ):
            return Fit.NO
        figure = max(
            (part for part in thing.subtree() if part.own_text), key=lambda part: part.style.font_size, default=thing
        )
        stands_out = figure.style.font_size > 1.1 * min(
            part.style.font_size for part in thing.subtree() if part.own_text or part is figure
        )
        nested = any(self._stat(child) for child in thing.children if child.texts == thing.texts and child.painted)
        return _sure(stands_out and figure.wording.values and len(figure.wording.atoms) <= 3 and not nested)

    def _box(self, thing: Thing) -> Fit:
        return max(
            self._field(thing),
            self._card(thing),
            min(self._checkbox(thing), Fit.IF_NAMED),
            _graded(False, thing.painted and thing.texts),
        )

    def _bar(self, thing: Thing) -> Fit:
        strip = thing.painted and thing.box.width > 4 * thing.box.height
        return max(self._progress(thing), _graded(False, strip or self._field(thing) or self._sidebar(thing)))

    def _table(self, thing: Thing) -> Fit:
        return _sure(thing.role == "table")

    def _row(self, thing: Thing) -> Fit:
        if thing.role == "row":
            cells = [child for child in thing.children if child.role == "cell"]
            table = thing.within("table")
            # One cell across a table of several columns is a note such as "no results", not a record.
            is_note = (
                len(cells) == 1
                and table is not None
                and len(table.subtree()[:40]) > 0
                and any(len(t.children) > 1 for t in table.subtree()[:40] if t.role == "row")
            )
            return _graded(cells and not is_note and thing.texts, cells)
        line = (
            thing.box.width > 4 * thing.box.height
            and thing.texts
            and self.context.is_repeated(thing)
            and not self.is_chrome(thing)
        )
        return _graded(line and not self._has_table, line or (thing.texts > 1 and thing.box.height < 70))

    @cached_property
    def _has_table(self) -> bool:
        return any(thing.role == "row" for thing in self.page.things)

    def _grid_rows(self) -> list[Thing]:
        rows: list[list[Thing]] = []
        for tile in self.sure("card") or self.sure("image"):
            if rows and on_one_line(rows[-1][0].box, tile.box):
                rows[-1].append(tile)
            else:
                rows.append([tile])
        return [self.page.group("row", row) for row in rows]

    def _columns(self) -> list[Thing]:
        cells: dict[Thing, list[Thing]] = {header: [header] for header in self.sure("columnheader")}
        for cell in self.sure("cell"):
            if header := self.context.header_of(cell):
                cells[header].append(cell)
        return [self.page.group("column", members) for members in cells.values() if members[0].text or len(members) > 1]

    def _lane(self, thing: Thing) -> Fit:
        """A column of a layout, as against a table's."""
        beside = [
            s for s in self.context.siblings(thing, 1, 1) if on_one_line(s.box, thing.box) and s.role == thing.role
        ]
        return _graded(
            thing.texts > 1 and thing.box.height > 120 and any(map(thing.is_like, beside)),
            thing.texts and beside and thing.box.height > 80,
        )

    def _columnheader(self, thing: Thing) -> Fit:
        return _sure(thing.role == "columnheader")

    def _cell(self, thing: Thing) -> Fit:
        return _sure(thing.role == "cell")

    def _list(self, thing: Thing) -> Fit:
        if len(thing.children) < 1 or not thing.texts:
            return Fit.NO
        repeated = thing.role in ("list", "table") or (
            thing.role == "group"
            and thing.region.tag != "tbody"
            and sum(map(self.context.is_repeated, thing.children[:8])) > 1
        )
        return _graded(repeated and not self.is_chrome(thing), repeated)

    def _grid(self, thing: Thing) -> Fit:
        tiles = [
            child
            for child in thing.children
            if self._card(child) or self._image(child) or any(map(self._image, child.children))
        ]
        return _sure(thing.role == "table" or len(tiles) > 2)

    def _item(self, thing: Thing) -> Fit:
        if thing.role == "row":
            return self._row(thing)
        has_content = thing.texts or any(part.role in ("image", "icon") for part in thing.subtree()[:8])
        return _graded(
            has_content and (thing.role in ("item", "option", "tab") or self.context.is_repeated(thing)),
            thing.role in CONTROL_ROLES or thing.is_prose,
        )

    def _option(self, thing: Thing) -> Fit:
        return _graded(
            thing.role in ("option", "radio"),
            thing.role in CONTROL_ROLES or thing.role in ("item", "label") or self._card(thing),
        )

    # Controls

    def _button(self, thing: Thing) -> Fit:
        if (
            any(part.role in ("button", "link", "textbox", "select") for part in thing.subtree()[1:20])
            or thing.box.height > 130
        ):
            return Fit.NO
        styled = thing.hinted("btn", "button") and not (thing.parent and thing.parent.role in ("button", "link"))
        shaped = (
            thing.role == "link"
            and thing.painted
            and thing.style.radius
            and thing.texts <= 2
            and not thing.within("item")
        )
        drawn = thing.role == "button" and (thing.painted or not thing.within("item"))
        is_button = (
            drawn
            or shaped
            or (styled and (thing.role == "link" or (thing.painted and thing.role in ("text", "group", "label"))))
        )
        return _graded(is_button, thing.role in ("button", "link", "tab"))

    def _link(self, thing: Thing) -> Fit:
        is_link = thing.role == "link" or (thing.region.tag == "a" and thing.role in ("button", "tab", "option"))
        return _graded(is_link, thing.role in ("button", "option", "tab") or thing.has("underlined"))

    def _control(self, thing: Thing) -> Fit:
        return max(_sure(thing.role in CONTROL_ROLES), self._button(thing))

    def _tab(self, thing: Thing) -> Fit:
        holder = next((a for a in list(thing.ancestors())[:3] if a.hinted("tabs", "tab", "tablist", "pills")), None)
        is_tab = thing.role == "tab" or (holder and holder.box.height < 100 and thing.role in ("link", "button"))
        return _graded(is_tab, thing.role in ("link", "button", "item") and thing.texts <= 2)

    def _field(self, thing: Thing) -> Fit:
        return _graded(
            thing.role in ("textbox", "select"), thing.role in ("slider", "checkbox", "radio") or thing.hinted("file")
        )

    def _textarea(self, thing: Thing) -> Fit:
        return _sure(thing.role == "textbox" and (thing.has("multiline") or thing.box.height > 80))

    def _select(self, thing: Thing) -> Fit:
        opens = thing.role in ("button", "link") and (
            thing.has("expanded") or thing.has("collapsed") or thing.hinted("dropdown", "select")
        )
        return _graded(thing.role == "select", opens or (thing.hinted("dropdown", "select", "picker") and thing.texts))

    def _checkbox(self, thing: Thing) -> Fit:
        return _graded(thing.role == "checkbox", thing.role == "switch")

    def _radio(self, thing: Thing) -> Fit:
        return _sure(thing.role == "radio")

    def _switch(self, thing: Thing) -> Fit:
        wide_tick = thing.role == "checkbox" and thing.box.width > 1.4 * thing.box.height
        return _graded(thing.role == "switch" or wide_tick, thing.role in ("checkbox", "button"))

    def _slider(self, thing: Thing) -> Fit:
        return _graded(thing.role == "slider", doubt=thing.hinted("slider", "carousel"))

    def _placeholder(self, thing: Thing) -> Fit:
        return _sure(thing.region.placeholder and not thing.own_text)

    # Text

    def _text(self, thing: Thing) -> Fit:
        return _graded(thing.is_prose and thing.block is thing, thing.is_prose or (thing.texts and thing.texts <= 3))

    def _paragraph(self, thing: Thing) -> Fit:
        prose = thing.is_prose and thing.block is thing and thing.role in ("text", "group", "cell", "item")
        return _graded(prose and len(thing.wording.atoms) >= 6, prose)

    def _heading(self, thing: Thing) -> Fit:
        if not thing.texts or thing.texts > 4 or (thing.parent and thing.parent.within("heading")):
            return Fit.NO
        if thing.role == "heading":
            return Fit.SURE
        if not thing.is_prose or thing.block is not thing or thing.within("button", "textbox"):
            return Fit.NO
        large = thing.font_size >= 1.35 * self.usual_font
        bold = thing.style.font_weight >= 600 or thing.role == "columnheader" or thing.font_size > self.usual_font
        return _graded(
            thing.hinted("title", "heading", "headline") or (large and any(map(str.isalpha, thing.text))), bold or large
        )

    def _subheading(self, thing: Thing) -> Fit:
        if not (thing.is_prose and thing.block is thing):
            return Fit.NO
        before = [other for other in self.context.siblings(thing, 1, 0) if other.font_size > thing.font_size]
        return _graded(
            thing.hinted("subtitle", "subheading", "tagline", "lead") or any(map(self._heading, before)), True
        )

    def _message(self, thing: Thing) -> Fit:
        return max(self._notice(thing), self._error(thing), min(self._text(thing), Fit.IF_NAMED))

    def _notice(self, thing: Thing) -> Fit:
        if not thing.texts or thing.texts > 8 or thing.role in CONTROL_ROLES or thing.within("button", "link"):
            return Fit.NO
        words = len(thing.wording.atoms)
        marked = thing.role == "alert" or (thing.hinted(*_NOTICE_HINTS) and thing.painted)
        tinted = (
            thing.style.filled
            and thing.painted
            and thing.style.background
            and not any(fits(thing.style.background, n) for n in ("white", "grey"))
        )
        strip = (
            tinted
            and words >= 3
            and thing.box.width > 3 * thing.box.height
            and thing.box.height < 130
            and not thing.fields
        )
        looks = (strip and thing.role in ("text", "group") and not self.context.is_repeated(thing)) or (
            thing.painted and words >= 2 and self._floats(thing) and thing.style.position == "fixed"
        )
        nested = any(self._notice(above) == Fit.SURE for above in list(thing.ancestors())[:3] if above.role != "screen")
        is_notice = not nested and (marked or (looks and not self.is_chrome(thing) and self._header(thing) != Fit.SURE))
        return _graded(is_notice, (thing.is_prose and thing.block is thing) or thing.painted)

    def _toast(self, thing: Thing) -> Fit:
        fit = self._notice(thing)
        small = fit == Fit.SURE and (
            thing.hinted("toast", "snackbar") or (self._floats(thing) or thing.style.position == "absolute")
        )
        return _graded(small, fit == Fit.SURE)

    def _tooltip(self, thing: Thing) -> Fit:
        return _graded(
            thing.texts and self._outermost(thing, "tooltip", "popover"),
            thing.texts and thing.painted and thing.style.position == "absolute",
        )

    def _tinted(self, thing: Thing, *names: str) -> bool:
        colours = [part.style.color for part in thing.subtree() if part.own_text][:1]
        colours += [thing.style.background, thing.style.border] if thing.painted else []
        return any(colour and fits(colour, name) for colour in colours for name in names)

    def _error(self, thing: Thing) -> Fit:
        is_notice = self._notice(thing) == Fit.SURE
        if not is_notice and not (thing.is_prose and thing.block is thing and not self.inside(thing, "notice")):
            return Fit.NO
        if thing.within("button", "link", "columnheader") or self.is_chrome(thing):
            return Fit.NO
        words, near = len(thing.wording.atoms), list(thing.lineage())[:2]
        lettered = any(atom.value is None for atom in thing.wording.atoms)
        marked = (
            any(
                part.hinted("error", "errors", "invalid", "err") and part.texts <= 4 and not part.fields
                for part in near
            )
            and thing.role != "label"
        )
        red = self._tinted(thing, "red") and lettered and not self._badge(thing)
        faulty = not concepts().faults.isdisjoint(thing.wording.keys)
        prominent = thing.font_size >= 1.3 * self.usual_font and words <= 8
        by_a_field = any(part.fields for part in near) and thing.role != "label"
        sure = (
            (marked and (lettered or prominent))
            or (red and (is_notice or by_a_field or thing.wording.is_adverse()))
            or (faulty and (is_notice or prominent))
        )
        doubt = (red and words > 1 and not thing.wording.values) or (
            faulty and words <= 12 and not thing.within("cell")
        )
        return Fit.SURE if sure else Fit.DOUBT if doubt else _graded(False, thing.wording.is_adverse() or red)

    def _warning(self, thing: Thing) -> Fit:
        fit = self._notice(thing)
        marked = thing.hinted("warning", "warn", "caution") or "warn" in thing.wording.keys if fit else False
        return _graded(fit == Fit.SURE and (marked or self._tinted(thing, "yellow", "orange")), fit, False)

    def _badge(self, thing: Thing) -> Fit:
        if (
            not 1 <= thing.texts <= 2
            or thing.box.height > 44
            or len(thing.text) > 30
            or thing.role in CONTROL_ROLES - {"link"} | {"cell", "item", "row", "label"}
        ):
            return Fit.NO
        marked = thing.hinted("badge", "tag", "chip", "pill", "label", "ribbon", "counter", "count") and thing.painted
        shaped = (
            thing.style.filled
            and thing.painted
            and thing.box.width < 160
            and thing.box.height <= 36
            and thing.role != "link"
        )
        return _graded(
            marked or (shaped and not thing.hinted("btn", "button")),
            thing.region.text and (thing.painted or thing.wording.values),
        )

    def _code(self, thing: Thing) -> Fit:
        return _graded(thing.region.tag == "pre" and thing.texts, thing.hinted("code") and thing.texts)

    def _value_of(self, thing: Thing, *types: str) -> Fit:
        if not thing.own_text and not (
            thing.is_prose and thing.children and any(part.region.joined for part in thing.children)
        ):
            return Fit.NO
        return _sure(any(value.type in types for _, value in thing.wording.values))

    def _price(self, thing: Thing) -> Fit:
        return self._value_of(thing, "money") or _graded(False, self._value_of(thing, "number"))

    def _date(self, thing: Thing) -> Fit:
        named = (
            thing.own_text
            and thing.wording.values
            and any(thing.wording.keys & months for months in concepts().rivals if "@june" in months)
        )
        return _graded(
            self._value_of(thing, "date") or named or (thing.own_text and thing.hinted("date")),
            thing.own_text and thing.wording.values,
        )

    def _number(self, thing: Thing) -> Fit:
        return self._value_of(thing, "number", "money", "percent", "code") or _graded(False, thing.own_text)

    def _percentage(self, thing: Thing) -> Fit:
        return self._value_of(thing, "percent")

    def _status(self, thing: Thing) -> Fit:
        return _graded(
            thing.own_text and (self._badge(thing) == Fit.SURE or thing.hinted("status")),
            thing.own_text and len(thing.text) < 60,
        )

    def _name(self, thing: Thing) -> Fit:
        return _graded(
            thing.region.text and _NAME.fullmatch(thing.text) and thing.role != "button",
            thing.own_text or thing.role == "textbox",
        )

    # Pictures

    def _image(self, thing: Thing) -> Fit:
        large = min(thing.box.width, thing.box.height) >= 24
        return _graded(
            thing.role == "image" and large, thing.role in ("canvas", "image", "icon") or thing.style.picture
        )

    def _avatar(self, thing: Thing) -> Fit:
        if thing.role not in ("image", "icon", "text") or not 0.75 < thing.box.width / max(thing.box.height, 1) < 1.33:
            return Fit.NO
        named = thing.hinted("avatar", "profile", "user", "portrait", "gravatar")
        circular = thing.style.radius >= 0.4 * thing.box.width and not thing.hinted("logo", "brand")
        return _graded(
            (thing.role == "image" and (named or circular)) or thing.hinted("avatar"),
            thing.role == "image",
            thing.role == "image",
        )

    def _logo(self, thing: Thing) -> Fit:
        named = thing.hinted("logo", "brand") or "logo" in thing.naming.keys
        above = thing.parent is not None and thing.parent.hinted("logo", "brand") and thing.parent.box.height < 130
        is_logo = (
            (named or above)
            if thing.role in ("image", "icon")
            else named and thing.texts <= 2 and thing.texts and not above
        )
        return _graded(is_logo, thing.role in ("image", "icon"), thing.role == "image" and thing.box.height < 80)

    def _icon(self, thing: Thing) -> Fit:
        small = thing.role == "image" and max(thing.box.width, thing.box.height) <= 64
        symbol = thing.region.text and len(thing.text) <= 2 and (not thing.text.isalnum() or thing.text in "xX")
        bare_button = thing.role == "button" and not thing.children and not thing.texts
        decorated = thing.role == "textbox" and thing.style.picture
        return _graded(thing.role == "icon" or small, symbol or bare_button or decorated or thing.role == "image")

    def _chart(self, thing: Thing) -> Fit:
        if thing.role not in ("canvas", "image") or thing.box.height < 30 or thing.box.width < 50:
            return Fit.NO
        if any(other.box == thing.box and other.order < thing.order for other in self.context.siblings(thing, 3, 0)):
            return Fit.NO  # a chart library's overlay
        marked = any(
            part.hinted("chart", "graph", "plot", "sparkline", "chartjs", "flot", "highcharts")
            for part in list(thing.lineage())[:3]
        )
        drawn = thing.region.tag in ("canvas", "svg") and thing.box.height >= 80
        return _graded(marked or "chart" in thing.naming.keys or (thing.role == "canvas" and drawn), drawn, drawn)

    def _video(self, thing: Thing) -> Fit:
        return _graded(thing.region.tag == "video", doubt=thing.role == "frame")

    def _spinner(self, thing: Thing) -> Fit:
        named = thing.hinted("spinner", "loader", "loading", "spin", "throbber", "skeleton") or thing.has("busy")
        small = max(thing.box.width, thing.box.height) <= 160
        says = thing.region.text and len(thing.wording.atoms) <= 4 and thing.wording.keys & {"loading", "carregando"}
        unmeasured = thing.role == "progress" and thing.region.value is None
        moves = thing.has("animated") and small and not thing.texts
        return _graded(
            (named and small and not thing.texts) or moves or unmeasured or says, doubt=named and thing.texts <= 2
        )

    def _progress(self, thing: Thing) -> Fit:
        if thing.role == "progress":
            return Fit.SURE
        flat = (
            thing.box.height <= 32
            and thing.style.filled
            and any(part.hinted("progress", "meter") for part in list(thing.lineage())[:2])
        )
        return _sure(flat and not any(child.style.filled or child.role == "progress" for child in thing.children))

    def _border(self, thing: Thing) -> Fit:
        return _sure(thing.style.border)
