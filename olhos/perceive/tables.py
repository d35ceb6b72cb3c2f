"""Which header and which rows a cell belongs to."""

from __future__ import annotations

from olhos.perceive.geometry import in_one_column
from olhos.perceive.page import Page
from olhos.perceive.things import Thing, kept


@kept
def has_headless_cells(page: Page) -> bool:
    """Whether there is both a table of headers alone and one with none."""
    tables = page.sure("table")
    is_bare = (not any(part.role == "cell" for part in table.subtree()) for table in tables if headers_of(table))
    return any(is_bare) and not all(map(headers_of, tables))


def shared_cells(row: Thing) -> list[Thing]:
    """The cells of earlier rows that reach down beside this one."""
    return _shared(row.page).get(row, []) if row.role == "row" else []


@kept
def _shared(page: Page) -> dict[Thing, list[Thing]]:
    shared: dict[Thing, list[Thing]] = {}
    reaching: dict[Thing | None, list[Thing]] = {}  # by table
    for row in (thing for thing in page.things if thing.role == "row"):
        table, middle = row.within("table"), row.box.centre[1]
        if beside := [cell for cell in reaching.get(table, ()) if cell.box.y < middle < cell.box.bottom]:
            shared[row] = beside
        tall = (cell for cell in row.children if cell.role == "cell" and cell.box.bottom > row.box.bottom + 4)
        reaching[table] = [*beside, *tall]
    return shared


@kept
def headers_of(table: Thing) -> list[Thing]:
    parts = [t for t in table.subtree() if t.role in ("columnheader", "cell") and t.within("table") is table]
    foot = max((part.box.bottom - 2 for part in parts if part.role == "cell"), default=table.box.bottom)
    own = [part for part in parts if part.role == "columnheader" and part.box.y < foot]
    rows = [thing for thing in table.subtree(80) if thing.role == "row"]
    if not own and len(rows) > 1 and all(part.style.font_weight >= 600 for part in rows[0].written):
        is_plain_below = any(part.style.font_weight < 600 for part in rows[1].written)
        return list(rows[0].children) if is_plain_below and not rows[0].values else []
    return own


@kept
def header_of(cell: Thing) -> Thing | None:
    table = cell.within("table")
    above = [header for header in (headers_of(table)[:200] if table else ()) if header.box.y < cell.box.y]
    middle = cell.box.centre[0]
    return next((header for header in reversed(above) if header.box.x <= middle <= header.box.right), None) or next(
        (header for header in above if in_one_column(header.box, cell.box)), None
    )


@kept
def headers_over(header: Thing) -> list[Thing]:
    """Those that group it with its neighbours."""
    table, (x, y) = header.within("table") or header, header.box.centre
    return [each for each in headers_of(table)[:200] if each.box.bottom < y and each.box.x <= x <= each.box.right]
