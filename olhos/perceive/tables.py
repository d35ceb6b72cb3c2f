"""Cells that belong to more rows than the one that holds them, or to no column."""

from __future__ import annotations

from olhos.perceive.belonging import headers_of
from olhos.perceive.things import Page, Thing, kept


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
