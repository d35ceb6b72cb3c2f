"""Time drift and audit on a long table and on deep nesting, as ratios in one run: python scripts/benchmark_drift.py

B is Playwright's goto plus a full-page screenshot of the same page on a warm browser.
"""

from __future__ import annotations

import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from olhos import Eyes
from olhos.capture.launch import find_browser

REPEATS = 3


def table(changed: bool) -> str:
    totals = ["9.99" if changed and row == 600 else f"{row * 13 % 900}.50" for row in range(1000)]
    rows = (f"<tr><td>A{row}<td><a href=#>Client {row}</a><td>Lisbon<td>{total}" for row, total in enumerate(totals))
    style = "<style>td, th { padding: 3px 12px; border-bottom: 1px solid #ddd }</style>"
    return f"{style}<table><tr><th>Order<th>Customer<th>City<th>Total{''.join(rows)}</table>"


def nested(depth: int, changed: bool) -> str:
    """Built by a script, as the HTML parser stops nesting at 512."""
    return f"""<script>
      for (let level = 1, parent = document.body; level <= {depth}; level++) {{
        parent = parent.appendChild(document.createElement("div"));
        parent.style.background = "#f8f8f8";
        parent.append(level == {depth * changed} ? "Changed" : "Level " + level);
      }}</script>"""


def timed(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    def once() -> float:
        start = clock()
        work()
        return clock() - start

    return median(once() for _ in range(REPEATS))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Eyes(folder) as eyes:
        page = Path(folder, "page.html")

        def costs(before: str, after: str, clock: Callable[[], float]) -> tuple[float, float]:
            """Of a drift and of an audit, each with its capture."""
            page.write_text(f'<!doctype html><body style="font: 14px sans-serif">{before}')
            eyes.mark(page, full_page=True)
            page.write_text(f'<!doctype html><body style="font: 14px sans-serif">{after}')
            assert eyes.drift(page, full_page=True).verdict == "meaningful"
            return (
                timed(lambda: eyes.drift(page, full_page=True), clock),
                timed(lambda: eyes.audit(page, full_page=True), clock),
            )

        shallow, deep = (costs(nested(depth, False), nested(depth, True), time.process_time) for depth in (200, 2000))
        for name, small, large in zip(("drift", "audit"), shallow, deep, strict=True):
            print(
                f"{name}, nesting 200 → 2,000: {large / small:.1f} × ({small:.2f} → {large:.2f} s of CPU)", flush=True
            )
        long = costs(table(False), table(True), time.perf_counter)
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=find_browser(None))
            tab = browser.new_page(viewport={"width": 1280, "height": 800})
            b = timed(lambda: (tab.goto(page.as_uri()), tab.screenshot(full_page=True)))
        for name, cost in zip(("drift of one changed cell", "audit"), long, strict=True):
            print(f"{name}, 1,000 rows: {cost / b:.2f} B ({cost:.2f} s, against {b:.2f} s)")


if __name__ == "__main__":
    main()
