"""Things that hold others: dialogs, forms, cards, sections, tables and lists."""

from __future__ import annotations

from itertools import pairwise

from olhos.perceive.belonging import header_of, headers_of, is_repeated, record_of, sections
from olhos.perceive.fit import found, graded, is_chrome, kind
from olhos.perceive.geometry import on_one_line
from olhos.perceive.lists import is_a_record, lists
from olhos.perceive.things import Fit, Page, Thing, in_order, innermost, inside, kept
from olhos.screen import CONTROL_ROLES

_GROUPING = ("group", "list", "form")
_METHODS = frozenset("GET POST PUT PATCH DELETE DEL HEAD OPTIONS".split())


@kept
def _is_dimmed(page: Page) -> bool:
    return sum(thing.has("dimmed") for thing in page.written) > 0.3 * len(page.written)


@kept
def _has_a_marked_dialog(page: Page) -> bool:
    return any(thing.role == "dialog" and not thing.has("dimmed") and thing.texts for thing in page.things)


def _is_lifted(thing: Thing) -> bool:
    return thing.region.tag == "dialog" or (thing.style.position in ("fixed", "absolute") and thing.role != "header")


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
    lifted = any(part.style.position in ("fixed", "absolute") for part in near)
    # Beside a dialog that is marked as one, what else floats over the backdrop is a toast or a menu.
    if lifted and thing.box.area > 20_000 and _is_dimmed(page) and not _has_a_marked_dialog(page):
        return True
    central = abs(x / page.box.width - 0.5) < 0.03 and 100 < y < 560 and thing.box.height > 100
    over_a_sheet = any(part.style.position == "fixed" and part.style.filled for part in near[1:])
    return central and _share(thing) < 0.7 and (floating or over_a_sheet) and thing.texts > 1


@kind("form")
def form(thing: Thing) -> Fit:
    if thing.role == "form":
        return graded(thing.fields > 1 or (thing.fields and not is_chrome(thing)), thing.children)
    if (
        not thing.fields
        or thing.within("form", "table")
        or any(child.fields == thing.fields for child in thing.children)
    ):
        return graded(False, thing.fields and thing.is_a("card", "dialog") and not thing.within("form"))
    parts = thing.subtree(400)
    apart = any(part.role == "form" or (part.role == "textbox" and is_chrome(part)) for part in parts)
    is_whole = not any(above.fields > thing.fields and is_repeated(thing) for above in thing.ancestors(1))
    return graded(thing.fields > 1 and not apart and is_whole)


def _is_framed(thing: Thing) -> bool:
    style = thing.style
    named = thing.hinted("card", "panel", "tile", "box", "widget")
    is_boxed = style.border is not None and (style.filled or (is_repeated(thing) and thing.box.height >= 80))
    return thing.painted and bool(style.radius or style.shadow or named or is_boxed)


def _may_be_a_card(thing: Thing) -> bool:
    box, whole = thing.box, thing.page.box
    return (
        thing.role in ("group", "item", "link", "form", "aside", "label", "main", "button")
        and bool(thing.children)
        and box.width >= 90
        and box.height >= 40
        and box.area <= 0.7 * whole.area
        and box.width <= 0.97 * whole.width
        and (
            thing.texts > 1 or (thing.role != "link" and any(p.role in ("image", "canvas") for p in thing.subtree(30)))
        )
    )


@found("card")
def cards(page: Page) -> dict[Thing, Fit]:
    possible = [thing for thing in page.things if _may_be_a_card(thing)]
    framed = [thing for thing in possible if _is_framed(thing) and not thing.lies_in("sidebar", "notice")]
    known = set(framed)
    # A card's head or body is as wide as the card.
    framed = [t for t in framed if not any(a in known and a.box.width - t.box.width < 4 for a in t.ancestors(2))]
    fits = dict.fromkeys(framed, Fit.SURE)
    for thing in possible:
        if thing not in fits and not thing.is_a("sidebar"):
            fits[thing] = _as_a_tile(thing, framed, [a for a in thing.ancestors(6) if fits.get(a) == Fit.SURE])
    return {thing: fits[thing] for thing in in_order(fits) if fits[thing]}


def _as_a_tile(thing: Thing, framed: list[Thing], cards_around: list[Thing]) -> Fit:
    """A card with no frame is one of several, and no part of a small card."""
    is_tile = is_repeated(thing) and not is_chrome(thing) and not inside(framed, thing)
    is_tile = is_tile and all(above.texts > 16 and above.painted for above in cards_around)
    pictured = any(part.role == "image" and part.box.height > 60 for part in thing.subtree(8))
    upright = thing.box.height >= 80 and thing.box.width < 4 * thing.box.height
    return graded(is_tile and upright and not thing.fields and (pictured or thing.painted), is_tile or thing.painted)


@found("stat")
def stats(page: Page) -> dict[Thing, Fit]:
    def is_a_stat(thing: Thing) -> bool:
        if not 2 <= thing.texts <= 7 or thing.fields or thing.role == "row" or not thing.written:
            return False
        figure = max(thing.written, key=lambda part: part.style.font_size)
        stands_out = figure.style.font_size > 1.1 * min(part.style.font_size for part in thing.written)
        is_bare = len(figure.words) <= 3 and all(atom.value or len(atom.text) <= 3 for atom in figure.words)
        sells = any(part.role == "button" and part.texts for part in thing.subtree(30))
        return (
            stands_out and bool(figure.values) and is_bare and not sells and (thing.is_a("card") or is_repeated(thing))
        )

    all_ = [thing for thing in page.things if is_a_stat(thing)]
    framed = [thing for thing in all_ if thing.is_a("card")]
    loose = [thing for thing in all_ if not inside(framed, thing) and not any(card.holds(thing) for card in framed)]
    return dict.fromkeys(in_order(innermost(framed) + innermost(loose)), Fit.SURE)


@found("section")
def titled_parts(page: Page) -> dict[Thing, Fit]:
    fits = {thing: Fit.IF_NAMED for thing in page.things if thing.texts > 1 and (thing.painted or is_repeated(thing))}
    fits |= {thing: Fit.SURE for thing in page.things if thing.region.tag in ("section", "fieldset") and thing.texts}
    fits |= {
        part: graded(titles[0].is_a("heading"), True)
        for part, titles in sections(page).items()
        if part not in fits or fits[part] < Fit.SURE
    }
    return {thing: fits[thing] for thing in in_order(fits)}


@found("group")
def groups(page: Page) -> dict[Thing, Fit]:
    """Whatever a name can stand for: the record, card or section that it heads."""
    records = {record_of(block) for block in page.blocks} | {thing for thing in page.things if is_repeated(thing)}
    # A title alone stands for its section, and holds nothing of it.
    records -= {title for titles in sections(page).values() for title in titles}
    records |= {thing for thing in page.things if thing.region.label and thing.children and thing.role in _GROUPING}
    return dict.fromkeys(in_order(records | set(sections(page)) | set(page.sure("card"))), Fit.IF_NAMED)


@kind("pane")
def pane(thing: Thing) -> Fit:
    """A column of a layout, as against a table's."""
    if not thing.texts or thing.within("table"):
        return Fit.NO
    twins = (o for o in thing.siblings(4, 4) if abs(o.box.width - thing.box.width) + abs(o.box.y - thing.box.y) < 2)
    if any(twin.box.height > 120 for twin in twins):  # an empty one may be as low as its title
        return Fit.SURE
    if thing.box.height < 80:
        return Fit.NO
    beside = [other for other in thing.siblings(1, 1) if on_one_line(other.box, thing.box) and other.box.height > 60]
    alike = any(thing.is_like(other) or abs(other.box.width - thing.box.width) < 2 for other in beside)
    return graded(thing.box.height > 120 and alike, beside)


@kind("table")
def table(thing: Thing) -> Fit:
    return graded(thing.role == "table")


@found("row")
def rows(page: Page) -> dict[Thing, Fit]:
    fits = _rows_of_tables(page)
    has_table = not all(map(is_chrome, fits))
    for listing in lists(page):
        lines = [item for item in listing.members if item.box.width > 4 * item.box.height and item.role != "row"]
        fits |= dict.fromkeys(lines, graded(not has_table and _is_a_stack_of_data(listing, lines), True))
    lone = (t for t in page.things if t not in fits and 1 < t.texts <= 6 and t.box.height < 70 and not t.within("row"))
    fits |= dict.fromkeys(lone, Fit.IF_NAMED)
    return {thing: fits[thing] for thing in in_order(fits) if fits[thing]}


def _rows_of_tables(page: Page) -> dict[Thing, Fit]:
    marked = [thing for thing in page.things if thing.role == "row"]
    heads = {header.parent for each in page.sure("table") for header in headers_of(each) if header.role == "cell"}
    records = {row for row in marked if is_a_record(row) or row.has("recognised")} - heads
    fits = {row: graded(row in records, row.texts and row not in heads) for row in marked}
    if any(map(headers_of, page.sure("table"))):  # beside a table of records, one without headers lists sums or facts
        facts = (row for row in marked if len(row.children) == 2 and not headers_of(row.within("table") or row))
        fits |= dict.fromkeys(facts, Fit.IF_NAMED)
    return fits


def _is_a_stack_of_data(listing: Thing, lines: list[Thing]) -> bool:
    if len(lines) != len(listing.members) or (lines[1:] and on_one_line(lines[0].box, lines[1].box)):
        return False
    return not (lines[0].fields or lines[0].is_prose or is_chrome(listing))


@kind("cell")
def cell(thing: Thing) -> Fit:
    return graded(
        thing.role == "cell" and thing.parent and thing.parent.is_a("row"),
        thing.role == "cell" and not header_of(thing),
    )


@found("column_header")
def column_headers(page: Page) -> dict[Thing, Fit]:
    return {
        h: graded(h.texts or h.region.label, True)
        for h in in_order(h for t in page.sure("table") for h in headers_of(t))
    }


@found("column")
def columns(page: Page) -> dict[Thing, Fit]:
    cells: dict[Thing, list[Thing]] = {header: [header] for header in page.all("column_header")}
    for each in page.sure("cell"):
        if (header := header_of(each)) in cells:
            cells[header].append(each)
    drawn = {page.group("column", members): graded(members[0].texts, doubt=True) for members in cells.values()}
    return drawn or page.all("pane")


@found("listing")
def listings(page: Page) -> dict[Thing, Fit]:
    def is_plain(listing: Thing) -> bool:
        first = listing.members[0]
        is_layout = first.role not in ("item", "row") and (first.fields or max(i.texts for i in listing.members) > 30)
        return not is_layout and (first.role in ("item", "row", "option") or not first.is_prose or first.painted)

    return {listing: graded(is_plain(listing), True) for listing in lists(page)}


@found("item")
def items(page: Page) -> dict[Thing, Fit]:
    fits = {thing: Fit.IF_NAMED for thing in page.things if thing.role in CONTROL_ROLES - {"textbox", "select"}}
    fits |= dict.fromkeys(page.sure("card"), Fit.IF_NAMED)
    # The plain texts of a card are alike too, and are its parts more than they are a list.
    fits |= {item: fit for listing, fit in page.all("listing").items() for item in listing.members}
    return {thing: fits[thing] for thing in in_order(fits)}


@found("step")
def steps(page: Page) -> dict[Thing, Fit]:
    """The entries of a wizard's progress line: side by side, and named as steps or numbered in turn."""
    fits: dict[Thing, Fit] = {}
    for listing in lists(page):
        entries = listing.members
        if not 2 <= len(entries) <= 10 or listing.lies_in("pagination", "table") or not entries[-1].lettered:
            continue
        named = any(part.hinted("step", "steps", "stepper", "wizard") for part in entries[0].lineage(2))
        numbered = sum(str(at) in [a.text for a in entry.words[:2]] for at, entry in enumerate(entries, 1)) >= 2
        fits |= dict.fromkeys(entries, graded(named or numbered, True))
    return {thing: fits[thing] for thing in in_order(fits)}


@found("endpoint")
def endpoints(page: Page) -> dict[Thing, Fit]:
    """An operation in an API's reference: the largest part that begins with its HTTP method, and holds no other."""
    pairs = [(thing, after) for thing, after in pairwise(page.written) if thing.own_text.upper() in _METHODS]
    if not any(after.own_text.startswith(("/", "http")) for _, after in pairs):
        return {}
    methods = [thing for thing, _ in pairs if thing.own_text.isupper() or thing.painted]
    parts = ([a for a in m.ancestors(12) if a.written[0] is m and len(inside(methods, a)) == 1] for m in methods)
    return {around[-1]: Fit.SURE for around in parts if around}
