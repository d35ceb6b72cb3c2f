"""How a report of 500 screens compares with one of 10, in the real browser: python scripts/benchmark_report.py"""

import dataclasses
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

import olhos
from olhos.capture.launch import find_browser
from olhos.drift import Change, Drift
from olhos.report import section, write_report

SHOWN = "() => [...document.querySelectorAll('#window img')].filter((image) => image.naturalWidth).length === 2"


def write(screen: olhos.Screen, count: int, path: Path) -> Path:
    """Each screen has two pictures of its own, a change of its own and one that all share."""
    sections, box = [], olhos.Box(40, 120, 200, 40)
    for number in range(count):
        before, after = (dataclasses.replace(screen, png=screen.png + f"{side}{number}".encode()) for side in "ab")
        changes = (Change("text", True, f'"{number}" changed', box), Change("colour", True, "recoloured", box, "theme"))
        sections.append(section(Drift(changes, 1, after, before), f"screen {number}"))
    return write_report(sections, path)


def seconds_to_show(page: Page, started: float) -> float:
    page.wait_for_function(SHOWN)
    return time.perf_counter() - started


def measure(page: Page, report: Path) -> tuple[float, float, float]:
    started = time.perf_counter()
    page.goto(report.as_uri(), wait_until="commit")
    first = seconds_to_show(page, started)
    page.wait_for_load_state()
    loaded, steps = time.perf_counter() - started, []
    for _ in range(9):
        started = time.perf_counter()
        page.keyboard.press("j")
        steps.append(seconds_to_show(page, started))
    return first, loaded, statistics.median(steps)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        with olhos.Eyes(folder) as eyes:
            screen = eyes.capture(Path(__file__).parents[1] / "calibration" / "pages" / "analytics.html")
        reports = {count: write(screen, count, Path(folder, f"{count}.html")) for count in (10, 500)}
        with sync_playwright() as playwright, playwright.chromium.launch(executable_path=find_browser()) as browser:
            runs: dict[int, list[tuple[float, float, float]]] = {count: [] for count in reports}
            for count in [*reports] * 3:
                with browser.new_page() as page:
                    runs[count].append(measure(page, reports[count]))
        few, many = ([statistics.median(column) for column in zip(*run, strict=True)] for run in runs.values())
        print(f"500 screens: {reports[500].stat().st_size / 1e6:.0f} MB")
    for name, small, large in zip(("first screen shown", "whole file read", "next screen"), few, many, strict=True):
        print(f"{name}: {small:.2f} s with 10, {large:.2f} s with 500, {large / small:.1f} times as long")


if __name__ == "__main__":
    main()
