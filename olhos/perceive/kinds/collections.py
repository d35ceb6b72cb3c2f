"""Tables and lists, and their rows, cells and entries."""

from __future__ import annotations

from itertools import pairwise

from olhos.perceive.fit import found, graded, is_chrome, kind
from olhos.perceive.geometry import on_one_line
from olhos.perceive.lists import is_a_record, lists
from olhos.perceive.page import Page
from olhos.perceive.tables import header_of, headers_of
from olhos.perceive.things import Fit, Thing, in_order, inside
from olhos.screen import CONTROL_ROLES

_METHODS = frozenset("GET POST PUT PATCH DELETE DEL HEAD OPTIONS".split())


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
