"""The pages and expectations that benchmark.py times."""

from __future__ import annotations

import json
import random
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from olhos import OlhosError

ROOT = Path(__file__).resolve().parents[1]
EXPECTATIONS_PER_SCREEN = 18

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


def calibration_cases() -> list[Case]:
    """Each calibration page, with a seeded sample of its statements, true and false."""
    folder = ROOT / "calibration"
    statements = defaultdict(list)
    for row in map(json.loads, (folder / "statements.jsonl").read_text("utf-8").splitlines()):
        statements[row["target"]].append(row["expectation"])
    return [
        Case((folder / page).as_uri(), random.Random(page).sample(sentences, EXPECTATIONS_PER_SCREEN))
        for page, sentences in statements.items()
        if page.endswith(".html") and len(sentences) >= EXPECTATIONS_PER_SCREEN
    ]


def warm_up_case() -> Case:
    """It shares no content with the timed pages. It runs both towers, and encodes the rivals of scenes and pictures."""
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
    expectations = ['the heading says "Sales overview"', "four summary cards", "the export button is disabled"]
    return Case(_write(folder / f"dashboard-{seed}.html", _DASHBOARD_STYLE, body), expectations)


def crowded(folder: Path, nodes: int) -> Case:
    """About `nodes` elements, all of them visible in a full-page capture, and no two tiles alike."""
    choose = random.Random(nodes)
    style = (
        "body { font: 11px sans-serif } ul { display: flex; flex-wrap: wrap; gap: 2px; padding: 0; list-style: none }"
        "li { width: 74px; border: 1px solid #999 } li > * { display: block }"
    )
    tiles = "".join(
        f"<li><b>{choose.choice(_NAMES)} {number}</b><span>{choose.choice(_TRADES)}</span>"
        f"<span>${choose.randint(1, 9999)}</span></li>"
        for number in range(nodes // 4)
    )
    body = f"<h1>Suppliers</h1><button disabled>Export</button><ul>{tiles}</ul>"
    expectations = ['the heading says "Suppliers"', "the export button is disabled", "no error is shown"]
    return Case(_write(folder / f"crowded-{nodes}.html", style, body), expectations)


def _write(path: Path, style: str, body: str) -> str:
    path.write_text(f'<!doctype html><meta charset="utf-8"><style>{style}</style>{body}', "utf-8")
    return path.as_uri()
