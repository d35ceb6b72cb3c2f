"""However a table is built, it has the same rows, and each cell the same header."""

import pytest

from olhos.perceive import names_of
from olhos.perceive.tables import shared_cells

STYLE = """<style>table { table-layout: fixed; border-collapse: collapse; width: calc(100px * var(--n, 3)) }
    .line, [role=row] { display: flex } [role=row] > * { width: 100px; height: 24px }</style>"""
HEAD, ROWS = ("Item", "Size", "Price"), [("Jug", "L", "9"), ("Mug", "S", "4")]


def lines(rows, tag, columns=slice(None), attributes=""):
    return "".join(f"<tr {attributes}>" + "".join(f"<{tag}>{text}" for text in row[columns]) for row in rows)


def aria(columns):
    def row(texts, role):
        return "<div role=row>" + "".join(f"<div role={role}>{text}</div>" for text in texts[columns]) + "</div>"

    return f"<div role=rowgroup>{row(HEAD, 'columnheader')}{''.join(row(each, 'gridcell') for each in ROWS)}</div>"


def part(columns, count):
    return f'<table style="--n: {count}">{lines([HEAD], "th", columns)}{lines(ROWS, "td", columns)}</table>'


BUILDS = {
    "plain": part(slice(None), 3),
    "header apart": f"<div><table>{lines([HEAD], 'th')}</table></div><div><table>{lines(ROWS, 'td')}</table></div>",
    "pinned in a grid": f"<div role=grid class=line>{aria(slice(1))}{aria(slice(1, 3))}</div>",
    "pinned as a table": f"<div class=line>{part(slice(1), 1)}{part(slice(1, 3), 2)}</div>",
    "rows that take clicks": f"<table>{lines([HEAD], 'th')}{lines(ROWS, 'td', attributes='role=button')}</table>",
    "header again at the foot": f"<table>{lines([HEAD], 'th')}{lines(ROWS, 'td')}{lines([HEAD], 'th')}</table>",
}


@pytest.mark.parametrize("html", BUILDS.values(), ids=BUILDS)
def test_it_is_one_table(page_of, html):
    page = page_of(STYLE + html)

    assert len(page.sure("table")) == 1
    assert tuple(header.text for header in page.sure("column_header")) == HEAD
    assert [{names_of(cell, "cell")[0]: cell.text for cell in row.children} for row in page.sure("row")] == [
        dict(zip(HEAD, row, strict=True)) for row in ROWS
    ]


@pytest.mark.parametrize("holder", ["", 'class=line style="gap: 20px"'])
def test_two_whole_tables_stay_two(page_of, holder):
    page = page_of(f"{STYLE}<div {holder}>{BUILDS['plain'] * 2}</div>")

    assert (len(page.sure("table")), len(page.sure("row"))) == (2, 4)


def test_a_tall_cell_belongs_to_each_row_beside_it(page_of):
    page = page_of("<table><tr><th>Region<th>City<tr><td rowspan=2>North<td>Braga<tr><td>Porto<tr><td>South<td>Faro")

    assert [[cell.text for cell in shared_cells(row)] for row in page.sure("row")] == [[], ["North"], []]
