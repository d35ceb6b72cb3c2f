#!/usr/bin/env python3
"""What a watch misses and costs, and what `check` costs. Times are ratios within one run.

watching.py flashes [COUNT] | overhead | check
"""

from __future__ import annotations

import argparse
import json
import multiprocessing
import os
import random
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

import olhos
from olhos.capture.launch import find_browser

AT_A_TIME = 5  # flashes in one watch, one after another
CLEAN = {"never": ["an error is shown"], "always": ["the Total is visible"]}
SHOP = """<!doctype html><meta charset="utf-8"><style>
  body { font: 14px sans-serif } td { padding: 0 12px } .off { display: none }
  .toast { position: fixed; right: 16px; top: 16px; padding: 14px; background: #234; color: #fff }
  @keyframes show { from, to { visibility: visible } }
</style><h1>Orders</h1><p>Total $40</p><label>Note <input></label>
<button onclick="saves.textContent++">Save</button> <span id=saves>0</span><table>ROWS</table>
<script>
  const pause = (ms) => new Promise((done) => setTimeout(done, ms));
  const drawn = () => new Promise(requestAnimationFrame);
  async function play(flashes) {
    for (const { text, way, after, ms } of flashes) {
      const toast = Object.assign(document.createElement("div"), { className: "toast off", textContent: text });
      if (way !== "node") document.body.append(toast);
      if (way === "animation") (toast.style.visibility = "hidden"), toast.classList.remove("off");
      await pause(after);
      if (way === "animation") {
        await toast.animate({ visibility: ["visible", "visible"] }, ms).finished;
        continue;
      }
      if (way === "rule") document.styleSheets[0].insertRule("div.toast.off { display: block }");
      else toast.classList.remove("off");
      if (way === "node") document.body.append(toast);
      await drawn(); // its time counts from when it shows
      await pause(ms);
      if (way === "rule") document.styleSheets[0].deleteRule(0);
      toast.remove();
    }
  }
</script>"""


@contextmanager
def opened() -> Iterator[tuple[olhos.Eyes, Page, Callable[[int], str]]]:
    with tempfile.TemporaryDirectory() as folder, olhos.Eyes(folder) as eyes, sync_playwright() as playwright:

        def shop(rows: int) -> str:
            cells = (f"<tr><td>Order {n}<td>Lamp<td>${n}.00<td><a href=#>Open</a>" for n in range(rows))
            (path := Path(folder, f"{rows}.html")).write_text(SHOP.replace("ROWS", "".join(cells)))
            return path.as_uri()

        yield eyes, playwright.chromium.launch(executable_path=find_browser()).new_page(), shop


def spin() -> None:
    while True:
        pass


def flashes(count: int, busy: int) -> dict[str, object]:
    """Each flash must break a `never` and fulfil a `sometime`. Beside them, two true expectations must pass."""
    chance, counts = random.Random(23), Counter(dict.fromkeys(("flashes", "missed", "clean_runs", "clean_failed"), 0))
    for _ in range(busy):
        multiprocessing.Process(target=spin, daemon=True).start()
    with opened() as (eyes, page, shop):
        for first in range(0, count, AT_A_TIME):
            ways = ("node", "class", "rule", "animation")
            played = [
                {"text": f"Parcel {n} left", "way": chance.choice(ways), "after": chance.randrange(400), "ms": ms}
                for n in range(first, first + AT_A_TIME)
                for ms in [round(100 * 20 ** chance.random() ** 2)]  # half of them are under 212 ms
            ]
            texts = [f'"{flash["text"]}" is shown' for flash in played]
            page.goto(shop(10))
            watch = eyes.watch(page, sometime=texts, never=[*texts, *CLEAN["never"]], always=CLEAN["always"])
            with suppress(AssertionError), watch:
                page.evaluate("play", played)  # one blocking call
            assert watch.result is not None
            found = [each.result.verdict for each in watch.result.verdicts]
            seen = zip(played, found, found[AT_A_TIME:], strict=False)
            missed = [flash for flash, *pair in seen if pair != ["confirmed", "contradicted"]]
            has_failed = found[-2:] != ["confirmed"] * 2
            counts.update(flashes=AT_A_TIME, missed=len(missed), clean_runs=1, clean_failed=has_failed)
            if missed or has_failed:
                print(missed, watch.result, sep="\n", flush=True)
    return {**counts, "load": round(os.getloadavg()[0], 1), "cores": os.cpu_count()}


def overhead(rounds: int = 9) -> dict[str, object]:
    """The time of ten actions that each change the page, watched against unwatched, by the page's size."""
    ratios = {}
    with opened() as (eyes, page, shop):

        def acting(is_watched: bool) -> float:
            with suppress(StopIteration), eyes.watch(page, always=CLEAN["always"]) if is_watched else nullcontext():
                start = time.perf_counter()
                for step in range(5):
                    page.get_by_label("Note").fill(f"note {step}")
                    page.get_by_role("button", name="Save").click()
                spent = time.perf_counter() - start
                raise StopIteration  # there is no need to judge
            return spent

        for rows in (5, 25, 200):
            page.goto(shop(rows))
            elements = page.evaluate("document.body.querySelectorAll('*').length")
            ratios[f"{elements} elements"] = round(
                statistics.median(acting(True) / acting(False) for _ in range(rounds)), 2
            )
    return {**ratios, "load": round(os.getloadavg()[0], 1)}


def check(rounds: int = 15) -> dict[str, object]:
    """B is a `goto` and a screenshot. The others are a `goto` and the checks."""
    expectations = ("the Total is visible", "a Save button", "no error is shown")
    with opened() as (eyes, page, shop):
        page.goto(url := shop(10))
        eyes.mark(page)

        def timed(work: Callable[[], object]) -> float:
            start = time.perf_counter()
            page.goto(url)
            work()
            return time.perf_counter() - start

        ways: dict[str, Callable[[], object]] = {
            "B": page.screenshot,
            "check": lambda: eyes.check(page, *expectations),
            "three calls": lambda: (eyes.expect(page, *expectations), eyes.drift(page), eyes.audit(page)),
        }
        times = [{name: timed(work) for name, work in ways.items()} for _ in range(rounds + 1)][1:]
    medians = {name: statistics.median(each[name] for each in times) for name in ways}
    ratios = {name: round(medians[name] / medians["B"], 2) for name in ways}
    return {**ratios, "B seconds": round(medians["B"], 3), "load": round(os.getloadavg()[0], 1)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("flashes", "overhead", "check"))
    parser.add_argument("count", nargs="?", type=int, default=200)
    parser.add_argument(
        "--busy", type=int, default=os.cpu_count(), help="processes that load the CPU beside the flashes"
    )
    given = parser.parse_args()
    print(json.dumps(flashes(given.count, given.busy) if given.what == "flashes" else globals()[given.what]()))
