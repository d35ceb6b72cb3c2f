#!/usr/bin/env python3
"""Time `olhos site` against Playwright loading and screenshotting the same screens one by one, and watch its memory.

site_run.py speed [--pages 100] [--folder FOLDER]: a first run, and a run with nothing changed, at three sizes.
site_run.py memory [--pages 1000]: the peak memory of such runs over a tenth of the pages, and over all, at one size.

Without a folder the pages are generated. Each run is a process of its own, timed from its start. Linux only.
"""

from __future__ import annotations

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from olhos.capture.launch import find_browser
from olhos.site.folder import pages_in, served

SIZES = ("390x844", "768x1024", "1280x800")
WORDS = "order invoice parcel harbour tide ledger refund basket courier address stock price report monthly open".split()
STYLE = """
body { margin: 0; font: 16px/1.5 sans-serif; color: #1c2330 } a { color: #0b57d0 }
header { display: flex; flex-wrap: wrap; gap: 8px 24px; padding: 16px 24px; background: #eef1f6 }
main { max-width: 1000px; margin: auto; padding: 0 24px } footer { padding: 24px; background: #eef1f6 }
section { display: grid; gap: 16px; grid-template-columns: repeat(auto-fit, minmax(220px, 1fr)) }
article { border: 1px solid #c9d0dc; border-radius: 8px; padding: 0 16px 16px } button { padding: 8px 16px }
table { width: 100%; margin: 24px 0; border-collapse: collapse } td, th { border-bottom: 1px solid #c9d0dc }
"""
PLAYWRIGHT = """
import json, sys
from playwright.sync_api import sync_playwright
urls, sizes, browser = json.load(sys.stdin)
with sync_playwright() as playwright:
    page = playwright.chromium.launch(executable_path=browser).new_page()
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        for url in urls:
            page.goto(url)
            page.screenshot()
"""


def generate(folder: Path, count: int) -> Path:
    """Pages with a bar of links, a text, six cards and a table, which share one style sheet and one script."""
    folder.mkdir(parents=True)
    (folder / "site.css").write_text(STYLE)
    (folder / "site.js").write_text("document.documentElement.classList.add('scripted');")
    for number in range(count):

        def words(how_many: int, choose: random.Random = random.Random(number)) -> str:  # noqa: B008
            return " ".join(choose.choices(WORDS, k=how_many)).capitalize()

        links = "".join(f'<a href="/{(number + step) % count}.html">{words(1)}</a>' for step in range(1, 6))
        cards = "".join(
            f"<article><h2>{words(2)}</h2><p>{words(12)}</p><button>Open</button></article>" for _ in "123456"
        )
        rows = "".join(f"<tr><td>{words(2)}<td>{words(1)}<td>${number + row}.00" for row in range(10))
        (folder / f"{number}.html").write_text(
            f'<!doctype html><html lang="en"><meta charset="utf-8"><title>Page {number}</title>'
            '<link rel="stylesheet" href="/site.css"><script src="/site.js"></script>'
            f"<header>{links}</header><main><h1>{words(3)} {number}</h1><p>{words(50)}</p><section>{cards}</section>"
            f"<table><tr><th>Item<th>State<th>Price{rows}</table></main><footer>{words(6)}</footer>"
        )
    return folder


def family(root: int) -> dict[int, tuple[float, float]]:
    """The seconds of CPU and the megabytes of a process and of each of its descendants."""
    found, waiting = {}, [root]
    for pid in waiting:
        with suppress(OSError, IndexError):
            fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
            found[pid] = (int(fields[11]) + int(fields[12])) / 100, int(fields[21]) * 4096 / 2**20
            for children in Path(f"/proc/{pid}/task").glob("*/children"):
                waiting += map(int, children.read_text().split())
    return found


def measured(command: list[str], folder: Path, given: str = "") -> tuple[dict[str, float], str]:
    """The CPU is sampled, so a process's last fifth of a second is missed."""
    cpu: dict[int, float] = {}
    own = whole = 0.0
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as typed:
        print(given, file=typed, flush=True)
        typed.seek(0)
        start, process = time.perf_counter(), subprocess.Popen(command, cwd=folder, stdin=typed, stdout=out, stderr=out)
        while process.poll() is None:
            now = family(process.pid)
            cpu |= {pid: seconds for pid, (seconds, _) in now.items()}
            own, whole = max(own, now.get(process.pid, (0, 0))[1]), max(whole, sum(mb for _, mb in now.values()))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.2)
        seconds = time.perf_counter() - start
        out.seek(0)
        figures = {"s": seconds, "cpu_s": sum(cpu.values()), "python_cpu_s": cpu[process.pid], "python_mb": own}
        figures |= {"with_browser_mb": whole, "exit": process.returncode}
        return {name: round(value, 1) for name, value in figures.items()}, out.read()


def olhos_runs(urls: list[str], sizes: tuple[str, ...], flags: list[str]) -> dict[str, dict[str, float]]:
    olhos, runs = [sys.executable, "-c", "from olhos.cli.app import main; main()"], {}
    with tempfile.TemporaryDirectory() as scratch:
        (project := Path(scratch)).joinpath("pyproject.toml").touch()
        (project / "pages.txt").write_text("\n".join(urls))
        site = [*olhos, "site", "pages.txt", "--home", "home", *(f"--viewport={size}" for size in sizes), *flags]
        approve = [*olhos, "approve", "--all", "--home", "home"]
        for name, command in (("first", site), ("approve", approve), ("unchanged", site)):
            runs[name], printed = measured(command, project)
            print(name, runs[name], printed.splitlines()[-1], file=sys.stderr)
            if command is site and f"{len(urls) * len(sizes)} screens of" not in printed:
                sys.exit(f"Not every screen was checked:\n{printed}")
    return runs


def speed(urls: list[str], flags: list[str]) -> dict[str, object]:
    given = json.dumps([urls, [[*map(int, size.split("x"))] for size in SIZES], str(find_browser())])
    playwright, printed = measured([sys.executable, "-c", PLAYWRIGHT], Path.cwd(), given)
    if playwright["exit"]:
        sys.exit(printed)
    print("playwright", playwright, file=sys.stderr)
    runs = olhos_runs(urls, SIZES, flags)
    ratios = {
        f"{run}_{unit}_ratio": round(runs[run][unit] / playwright[unit], 2)
        for run in ("first", "unchanged")
        for unit in ("s", "cpu_s")
    }
    return {"screens": len(urls) * len(SIZES), **ratios}


def memory(urls: list[str], flags: list[str]) -> dict[str, object]:
    few, many = (olhos_runs(some, SIZES[-1:], [*flags, "--report=site.html"]) for some in (urls[::10], urls))
    ratios = {
        f"{run}_{unit}_ratio": round(many[run][unit] / few[run][unit], 2)
        for run in ("first", "unchanged")
        for unit in ("python_mb", "with_browser_mb", "s")
    }
    return {"pages": [len(urls[::10]), len(urls)], **ratios}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=("speed", "memory"))
    parser.add_argument("--pages", type=int)
    parser.add_argument("--folder", type=Path, help="A built site, such as one from sites.py.")
    parser.add_argument("--tabs", type=int)
    arguments = parser.parse_args()
    count = arguments.pages or (100 if arguments.what == "speed" else 1000)
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.folder or generate(Path(scratch, "site"), count)
        with served(folder.resolve()) as origin:
            addresses = sorted(origin + page.address for page in pages_in(folder, ""))[:count]
            job = speed if arguments.what == "speed" else memory
            print(json.dumps(job(addresses, [f"--tabs={arguments.tabs}"] if arguments.tabs else [])))
