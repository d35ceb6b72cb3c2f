"""Things that hold others: dialogs, forms, cards, tables and lists."""

from __future__ import annotations

import statistics
from itertools import islice
from typing import TYPE_CHECKING

from olhos.screen import CONTROL_ROLES
from olhos.verify.page.context import on_one_line
from olhos.verify.page.kinds.fit import Fit, graded, sure
from olhos.verify.page.things import Thing, inside

if TYPE_CHECKING:
    from olhos.verify.page.kinds import Kinds


def as_dialog(kinds: Kinds, thing: Thing) -> Fit:
    if not thing.texts or thing.has("dimmed") or not thing.painted:
        return Fit.NO
    # What fills the window around a panel is its backdrop.
    if thing.box.area > 0.85 * kinds.page.box.area and (
        thing.region.tag == "body" or any(part.painted and part.texts == thing.texts for part in thing.subtree()[1:6])
    ):
        return Fit.NO
    marked = any(
        t.role == "dialog" or (t.hinted("modal", "dialog", "popup", "lightbox") and t.region.tag != "body")
        for t in thing.lineage()
    )
    over_dimmed = (
        kinds.is_dimmed
        and thing.box.area > 20_000
        and any(t.style.position in ("fixed", "absolute") for t in thing.lineage())
    )
    if (marked or over_dimmed) and not any(kinds.fit("dialog", above) == Fit.SURE for above in thing.ancestors()):
        return Fit.SURE
    floating = (
        thing.style.position == "fixed" and thing.box.area < 0.4 * kinds.page.box.area and not kinds.is_chrome(thing)
    )
    return graded(False, floating, floating and thing.box.height > 120)


def as_form(kinds: Kinds, thing: Thing) -> Fit:
    if thing.role == "form":
        return graded(thing.fields > 1 or (thing.fields and not kinds.is_chrome(thing)), thing.fields)
    holds_them = (
        thing.fields > 1 and not thing.within("form") and all(child.fields < thing.fields for child in thing.children)
    )
    spread = any(part.role == "form" for part in thing.subtree()) if holds_them else False
    return graded(
        holds_them and not spread and not any(kinds.is_chrome(t) for t in thing.subtree() if t.role == "textbox"),
        thing.fields and kinds.fit("card", thing),
    )


def as_card(kinds: Kinds, thing: Thing) -> Fit:
    box = thing.box
    if (
        thing.role not in ("group", "item", "link", "form", "aside", "label")
        or box.width < 90
        or box.height < 40
        or not thing.children
    ):
        return Fit.NO
    if (
        box.area > 0.7 * kinds.page.box.area
        or (box.width > 0.97 * kinds.page.box.width)
        or (thing.role == "link" and thing.texts < 2)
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
        and not (is_part and thing.parent and kinds.fit("card", thing.parent))
        and not kinds.inside(thing, "sidebar")
    ):
        return Fit.SURE
    tile = (
        content
        and thing.role != "item"
        and not is_part
        and kinds.context.is_repeated(thing)
        and not kinds.is_chrome(thing)
    )
    if tile and not any(kinds.fit("card", part) == Fit.SURE and part.painted for part in thing.subtree()[1:12]):
        framed_above = any(
            above.painted and kinds.fit("card", above) == Fit.SURE and above.texts <= 16 for above in thing.ancestors()
        )
        return graded(not framed_above and box.height >= 80 and not thing.fields, True)
    return graded(False, thing.painted and thing.texts)


def as_stat(kinds: Kinds, thing: Thing) -> Fit:
    if (
        not 2 <= thing.texts <= 7
        or thing.fields
        or not (kinds.fit("card", thing) == Fit.SURE or kinds.context.is_repeated(thing))
    ):
        return Fit.NO
    figure = max(
        (part for part in thing.subtree() if part.own_text), key=lambda part: part.style.font_size, default=thing
    )
    stands_out = figure.style.font_size > 1.1 * min(
        part.style.font_size for part in thing.subtree() if part.own_text or part is figure
    )
    is_bare = len(figure.wording.atoms) <= 3 and all(atom.value or len(atom.text) <= 3 for atom in figure.wording.atoms)
    nested = any(kinds.fit("stat", child) for child in thing.children if child.texts == thing.texts and child.painted)
    return sure(stands_out and figure.wording.values and is_bare and not nested)


def as_box(kinds: Kinds, thing: Thing) -> Fit:
    return max(
        kinds.fit("field", thing),
        kinds.fit("card", thing),
        min(kinds.fit("checkbox", thing), Fit.IF_NAMED),
        graded(False, thing.painted and thing.texts),
    )


def as_bar(kinds: Kinds, thing: Thing) -> Fit:
    strip = thing.painted and thing.box.width > 4 * thing.box.height
    return max(
        kinds.fit("progress", thing), graded(False, strip or kinds.fit("field", thing) or kinds.fit("sidebar", thing))
    )


def as_table(kinds: Kinds, thing: Thing) -> Fit:
    return sure(thing.role == "table")


def as_row(kinds: Kinds, thing: Thing) -> Fit:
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
        is_sum = (
            len(cells) == 2
            and cells[0].box.width > 0.6 * thing.box.width
            and len(kinds.context.headers(table) if table else ()) > 2
        )
        is_head = any(
            part.region.tag == "thead" or part.hinted("header", "head") for part in islice(thing.lineage(), 2)
        )
        return graded(cells and not (is_note or is_sum or is_head) and thing.texts, cells)
    line = (
        thing.box.width > 4 * thing.box.height
        and thing.texts
        and kinds.context.is_repeated(thing)
        and not kinds.is_chrome(thing)
    )
    return graded(line and not kinds.has_table, line or (thing.texts > 1 and thing.box.height < 70))


def as_lane(kinds: Kinds, thing: Thing) -> Fit:
    """A column of a layout, as against a table's."""
    beside = [s for s in kinds.context.siblings(thing, 1, 1) if on_one_line(s.box, thing.box) and s.role == thing.role]
    return graded(
        thing.texts > 1 and thing.box.height > 120 and any(map(thing.is_like, beside)),
        thing.texts and beside and thing.box.height > 80,
    )


def as_columnheader(kinds: Kinds, thing: Thing) -> Fit:
    return sure(thing.role == "columnheader")


def as_cell(kinds: Kinds, thing: Thing) -> Fit:
    return sure(thing.role == "cell")


def as_list(kinds: Kinds, thing: Thing) -> Fit:
    if not thing.children or not thing.texts:
        return Fit.NO
    first = thing.children[:8]
    alike = sum(map(kinds.context.is_repeated, first))
    even = max(child.texts for child in first) <= 3 * statistics.median(child.texts for child in first) + 2
    is_run = (
        thing.role == "group"
        and thing.region.tag != "tbody"
        and alike > max(1, len(first) / 2)
        and even
        and thing.fields < 2
    )
    is_list = thing.role in ("list", "table") or (is_run and thing.box.area < 0.9 * thing.page.box.area)
    return graded(is_list and not kinds.is_chrome(thing), is_list)


def as_grid(kinds: Kinds, thing: Thing) -> Fit:
    def is_a_tile(part: Thing) -> bool:
        return Fit.SURE in (kinds.fit("card", part), kinds.fit("image", part))

    tiles = [child for child in thing.children if any(map(is_a_tile, child.subtree()[:4]))]
    return sure(thing.role == "table" or len(tiles) > 2)


def as_item(kinds: Kinds, thing: Thing) -> Fit:
    if thing.role == "row":
        return kinds.fit("row", thing)
    has_content = thing.texts or any(part.role in ("image", "icon") for part in thing.subtree()[:8])
    return graded(
        has_content and (thing.role in ("item", "option", "tab") or kinds.context.is_repeated(thing)),
        thing.role in CONTROL_ROLES or thing.is_prose,
    )


def as_option(kinds: Kinds, thing: Thing) -> Fit:
    return graded(
        thing.role in ("option", "radio"),
        thing.role in CONTROL_ROLES
        or thing.role in ("item", "label")
        or (kinds.fit("card", thing) and thing.texts <= 16 and kinds.context.is_repeated(thing)),
    )


def as_endpoint(kinds: Kinds, thing: Thing) -> Fit:
    """An operation in an API's reference: the largest part that begins with its HTTP method, and holds no other."""

    def begins_alone(part: Thing) -> bool:
        methods = inside(kinds.methods, part)
        return len(methods) == 1 and methods[0] is next(each for each in part.subtree() if each.own_text)

    return sure(thing.texts > 1 and thing.parent and begins_alone(thing) and not begins_alone(thing.parent))


def as_parameter(kinds: Kinds, thing: Thing) -> Fit:
    """A row of an operation's parameters or of its schema, as against one of its responses."""
    is_row = bool(kinds.methods) and thing.role == "row" and kinds.fit("row", thing) == Fit.SURE
    return graded(is_row and thing.text[:1].isalpha(), thing.role in ("row", "item"))
