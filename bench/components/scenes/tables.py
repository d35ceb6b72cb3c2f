"""Tables, sorted and with rows selected: plain, or with a fixed header and a pinned column."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from random import Random

from .page import Fact, Page, Scene, either_way, presence, quoted

GIVEN = ("Amara", "Bruno", "Chen", "Dalia", "Emil", "Farah")
FAMILY = ("Costa", "Novak", "Ito", "Walsh", "Haddad")
CITIES = ("Lisbon", "Osaka", "Nairobi", "Quito", "Tallinn", "Perth", "Leeds", "Accra")
STATUSES = ("Paid", "Unpaid", "Pending")
IN_SIGHT = 6  # rows that every library shows of a table that scrolls


@dataclass(frozen=True)
class Row:
    Customer: str
    City: str
    Status: str
    Due: str
    Amount: str
    amount: float  # what a library sorts by
    selected: bool = False


@dataclass(frozen=True)
class Table:
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    descending: bool  # by Amount
    pinned: bool
    scrolls: bool


def owing(row: Row, amount: float) -> Row:
    return replace(row, Amount=f"${amount:,.2f}", amount=amount)


def pages(random: Random, seed: int, pinned: bool) -> tuple[Page, Page]:
    scrolls = pinned and seed % 3 == 1
    length = 30 if scrolls else 7
    names = random.sample([" ".join(name) for name in product(GIVEN, FAMILY)], length)
    amounts = sorted(random.sample(range(20, 2000, 7), length))
    rows = []
    for index, (name, amount) in enumerate(zip(names, amounts, strict=True)):
        due = f"{random.randint(1, 28)} May 2026"
        rows.append(owing(Row(name, CITIES[index % 8], random.choice(STATUSES), due, "", 0), amount + 0.5))
    changed = list(rows)
    a, b, c, d, e, f = random.sample(range(IN_SIGHT), 6)
    changed[a], changed[b] = replace(rows[a], City=rows[b].City), replace(rows[b], City=rows[a].City, selected=True)
    changed[c] = replace(rows[c], Status="Failed", Due=rows[c].Due.replace("2026", "2027"))
    changed[d] = replace(owing(rows[d], rows[d].amount + 0.05), selected=True)
    changed[e] = replace(rows[e], Status="Unpaid" if rows[e].Status == "Paid" else "Paid")
    rows[f] = replace(rows[f], selected=True)
    if not scrolls:
        del changed[-1]
    columns = ("Customer", "City", "Status", "Due", "Amount")
    fewer = tuple(column for column in columns if column != "Due" or seed % 2)
    tables = either_way(
        random,
        Table(columns, tuple(rows), False, pinned, scrolls),
        Table(fewer, tuple(changed if scrolls else changed[::-1]), not scrolls, pinned, scrolls),
    )
    return Page("Billing", {"Invoices": [tables[0]]}), Page("Billing", {"Invoices": [tables[1]]})


def row_facts(table: Table, other: Table) -> Iterator[Fact]:
    others = {row.Customer: row for row in other.rows}
    for row in table.rows[:IN_SIGHT] if table.scrolls else table.rows:
        if not (twin := others.get(row.Customer)):
            continue
        selector = f"row({quoted(row.Customer)})"
        for column in table.columns:
            value = getattr(row, column)
            if column in other.columns:
                claim = f"the(cell({quoted(column)}, inside({selector})), equals({quoted(value)}))"
                yield Fact("table cell", claim, getattr(twin, column) == value)
        yield Fact("table row says", f"the({selector}, says({quoted(row.City)}))", twin.City == row.City)
        same = twin.selected == row.selected
        ticked, selected = ("checked", "selected") if row.selected else ("unchecked", "not_(selected)")
        yield Fact("table row checkbox", f"the(checkbox(inside({selector})), {ticked})", same)
        yield Fact("table row selected", f"the({selector}, {selected})", same)


def whole_table_facts(table: Table, other: Table) -> Iterator[Fact]:
    """What can be said only of a table that shows all its rows."""
    rows, others = table.rows, other.rows
    yield Fact("table count rows", f"count(row(), {len(rows)})", len(others) == len(rows))
    yield from presence("table row", "row({})", (row.Customer for row in rows), (row.Customer for row in others))
    statuses, other_statuses = [row.Status for row in rows], [row.Status for row in others]
    yield from presence("table cell", 'cell("Status", equals({}))', statuses, other_statuses)
    for status in dict.fromkeys(statuses):
        claim = f'count(row(has(cell("Status", equals({quoted(status)})))), {statuses.count(status)})'
        yield Fact("table count cells", claim, other_statuses.count(status) == statuses.count(status))
    if "Failed" not in statuses:
        yield Fact("table every", 'every(cell("Status"), not_(equals("Failed")))', "Failed" not in other_statuses)
    ticks, other_ticks = (sum(row.selected for row in side) for side in (rows, others))
    yield Fact("table count checked", f"count(row(has(checkbox(checked))), {ticks})", other_ticks == ticks)
    for rank, index in ((1, 0), (2, 1), (-1, -1)):
        name = rows[index].Customer
        yield Fact("table nth row", f"the(row(nth({rank})), says({quoted(name)}))", others[index].Customer == name)
    order = "descending" if table.descending else "ascending"
    yield Fact("table ordered", f'ordered(cell("Amount"), "{order}")', other.descending == table.descending)
    top, other_top = (max(side, key=lambda row: row.amount) for side in (rows, others))
    claim = f'the(cell("Amount", highest), equals({quoted(top.Amount)}))'
    yield Fact("table highest", claim, other_top.amount == top.amount)
    bound = int(top.amount) + 1
    yield Fact("table every", f'every(cell("Amount"), less_than({bound}))', other_top.amount < bound)


def facts(seen: Page, shown: Page) -> Iterator[Fact]:
    table, other = seen.parts(Table)[0], shown.parts(Table)[0]
    yield from presence("table column", "column_header({})", table.columns, other.columns)
    yield from row_facts(table, other)
    if not table.scrolls:
        yield from whole_table_facts(table, other)


TABLE = Scene(partial(pages, pinned=False), facts)
PINNED_TABLE = Scene(partial(pages, pinned=True), facts)
