"""The pages and expectations that benchmark.py times."""

from __future__ import annotations

import importlib
import json
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from urllib.parse import quote

from olhos import OlhosError

ROOT = Path(__file__).resolve().parents[1]

_NAMES = ["Amber", "Birch", "Cedar", "Delta", "Ember", "Fjord", "Grove", "Haven", "Inlet", "Juniper", "Kestrel"]
_TRADES = ["Freight", "Bakery", "Optics", "Textiles", "Dental", "Marine", "Studio"]
_DASHBOARD_STYLE = """
body { display: flex; margin: 0; font: 15px sans-serif; color: #1b2533; background: #f3f5f9 }
nav { width: 190px; height: 100vh; background: #1b2533 } nav a { display: block; padding: 14px 24px; color: #fff }
main { flex: 1; padding: 8px 32px } .cards { display: flex; gap: 16px; margin-bottom: 20px }
.card { flex: 1; padding: 16px; border: 1px solid #ccd3de; border-radius: 8px; background: #fff }
.card b { display: block; font-size: 26px } table { width: 100%; margin: 16px 0; background: #fff }
td, th { padding: 9px; text-align: left; border-bottom: 1px solid #ccd3de } button { padding: 8px 16px }
"""


@dataclass(frozen=True)
class Case:
    url: str
    expectations: list[str]


def read_cases(path: Path) -> list[Case]:
    """One JSON object a line: {"url" or "page", "expectations"}. A page is a file, relative to this one."""
    try:
        lines = path.read_text("utf-8-sig").split("\n")
    except (OSError, UnicodeError) as error:
        raise OlhosError(f"Cannot read {path} ({error}): give a UTF-8 file of JSON lines.") from error
    cases = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            url = row["url"] if "url" in row else (path.parent / row["page"]).resolve().as_uri()
            if not isinstance(row["expectations"], list):
                raise TypeError("expectations must be a list")
        except (ValueError, KeyError, TypeError) as error:
            raise OlhosError(
                f'{path}:{number} is not a screen ({error}): write {{"url" or "page": ..., "expectations": [...]}}.'
            ) from error
        cases.append(Case(url, row["expectations"]))
    if not cases:
        raise OlhosError(f"{path} is empty: write one screen a line.")
    return cases


def bench_screens() -> ModuleType:
    """bench/screens.py, which imports its neighbours and so needs its folder on the path."""
    sys.path.insert(0, str(ROOT / "bench"))
    return importlib.import_module("screens")


@contextmanager
def public_cases() -> Iterator[list[Case]]:
    """The screens of bench/cases/verify.jsonl, each with its 18 statements. Their packages come from npm."""
    screens = bench_screens()
    with screens.serve() as origin:
        yield [
            Case(origin + screens.write_page(case, case.get("edit")), [each["text"] for each in case["statements"]])
            for case in screens.read_cases(ROOT / "bench" / "cases" / "verify.jsonl")
        ]


def warm_up_case() -> Case:
    """It shares no content with the timed pages. It runs both towers."""
    page = '<meta charset="utf-8"><h1>Tides</h1><div role="img" style="width: 200px; font-size: 150px">&#x2693;</div>'
    return Case(f"data:text/html,{quote(page)}", ["a calendar", "a picture of an anchor"])


def dashboard(folder: Path, seed: int) -> Case:
    """A sales dashboard, with one true expectation each about text, count and state."""
    choose = random.Random(seed)
    links = "".join(f'<a href="#">{name}</a>' for name in ("Overview", "Orders", "Customers", "Reports", "Settings"))
    cards = "".join(
        f'<div class="card">{name}<b>{choose.randint(100, 90_000):,}</b>{choose.randint(1, 30)}% this month</div>'
        for name in ("Revenue", "Orders", "New customers", "Refunds")
    )
    rows = "".join(
        f"<tr><td>#{choose.randint(1000, 9999)}<td>{choose.choice(_NAMES)} {choose.choice(_TRADES)}"
        f"<td>{choose.randint(1, 28)} March<td>{choose.choice(['Paid', 'Pending', 'Shipped'])}"
        f"<td>${choose.randint(20, 4000):,}"
        for _ in range(10)
    )
    body = (
        f'<nav>{links}</nav><main><h1>Sales overview</h1><div class="cards">{cards}</div>'
        '<input placeholder="Search orders"> <button>New order</button> <button disabled>Export</button>'
        f"<table><thead><tr><th>Order<th>Customer<th>Date<th>Status<th>Total<tbody>{rows}</table></main>"
    )
    expectations = ['the heading says "Sales overview"', "four cards", "the export button is disabled"]
    return Case(_write(folder / f"dashboard-{seed}.html", _DASHBOARD_STYLE, body), expectations)


def long_table(folder: Path, *, changed: bool = False) -> Case:
    totals = ["9.99" if changed and row == 600 else f"{row * 13 % 900}.50" for row in range(1000)]
    rows = (f"<tr><td>A{row}<td><a href=#>Client {row}</a><td>Lisbon<td>{total}" for row, total in enumerate(totals))
    style = "body { font: 14px sans-serif } td, th { padding: 3px 12px; border-bottom: 1px solid #ddd }"
    body = f"<h1>Orders</h1><table><tr><th>Order<th>Customer<th>City<th>Total{''.join(rows)}</table>"
    return Case(_write(folder / "table.html", style, body), ['"Client 700"', "the table has 1000 rows", "no error"])


def nested(folder: Path, depth: int, *, changed: bool = False) -> Case:
    """Built by a script, as the HTML parser stops nesting at 512. With fills, Chrome's own painting is quadratic."""
    body = f"""<body><script>
      for (let level = 1, parent = document.body; level <= {depth}; level++) {{
        parent = parent.appendChild(document.createElement("div"));
        parent.style.borderTop = "1px solid #ddd";
        parent.append(level == {depth * changed} ? "Changed" : "Level " + level);
      }}</script>"""
    return Case(_write(folder / "nested.html", "body { font: 14px sans-serif }", body), [])


def _write(path: Path, style: str, body: str) -> str:
    path.write_text(f'<!doctype html><meta charset="utf-8"><style>{style}</style>{body}', "utf-8")
    return path.as_uri()
