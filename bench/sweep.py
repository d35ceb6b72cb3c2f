"""Score `olhos audit --widths 320-1440` on real pages, untouched and with their CSS damaged.

python bench/sweep.py [CASES] [--sites FOLDER] [--only REGEX] [--results FILE [--seconds N]] [--ends]

A case has an `id`, a `site` (of sites.py) or an npm `package`, and a `page`. A damaged one adds `css` or `js`, the
`victim` (a selector), and the `widths` [from, to] at which it fails. An untouched one may list under `real` the
selectors of the defects that the page ships with.
"""

from __future__ import annotations

import argparse
import json
import re
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Page, sync_playwright
from screens import CACHE, Case, LocalOnlyHandler, read_cases, unpack
from sites import built

import olhos
from olhos.audit import LAYOUT_RULES
from olhos.capture.launch import find_browser
from olhos.sweep import SweptFinding

WIDTHS = (320, 1440)
LAYOUT = (*LAYOUT_RULES, "small-range", "reflow", "blank")
BY_TEXT = ("text-size", "text-spacing")

_IS_AT = """([victim, selector, [x, y, width, height]]) => [...document.querySelectorAll(victim)].some((element) => {
  let named = null;
  try { named = document.querySelector(selector.replace(/::.*/, "")); } catch {}
  const box = element.getBoundingClientRect();
  const meets = box.left < x + width && x < box.right && box.top < y + height && y < box.bottom;
  return meets || element.contains(named) || (named?.contains(element) && named !== document.body);
})"""


class _Damaging(LocalOnlyHandler):
    case: Case

    def do_GET(self) -> None:
        page = urlsplit(self.case["page"]).path
        if urlsplit(self.path).path != f"/{page}":
            return super().do_GET()
        damage = f"<style>{self.case.get('css', '')}</style><script>{self.case.get('js', '')}</script>"
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(Path(self.directory, page).read_bytes() + damage.encode())
        return None


@contextmanager
def served(case: Case, sites: Path) -> Iterator[str]:
    folder = unpack(case["package"]) if "package" in case else built(case["site"], sites)
    handler = type("Handler", (_Damaging,), {"case": case})
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{case['page']}"
        finally:
            server.shutdown()


def baseline(page: Page, url: str) -> float:
    """B: the seconds that Playwright takes to load the page in an open tab and screenshot the window."""
    page.set_viewport_size({"width": 1280, "height": 800})
    start = time.perf_counter()
    page.goto(url)
    page.screenshot()
    seconds = time.perf_counter() - start
    page.goto("about:blank")
    return seconds


def is_at(page: Page, url: str, victim: str, finding: SweptFinding) -> bool:
    page.set_viewport_size({"width": finding.width, "height": 800})
    page.goto(url, wait_until="networkidle")
    return any(page.evaluate(_IS_AT, [victim, finding.selector, list(box)]) for box in finding.boxes)


def has_exact_ends(eyes: olhos.Eyes, url: str, finding: SweptFinding) -> bool:
    """Whether an audit of one width finds it at each end of its range, and not a pixel further."""
    low, high = finding.widths or WIDTHS
    for width in {low, high, max(low - 1, WIDTHS[0]), min(high + 1, WIDTHS[1])}:
        found = eyes.audit(url, viewport=(width, 800), full_page=True).findings
        shows = any(each.kind in LAYOUT and each.selector == finding.selector for each in found)
        if shows != (low <= width <= high):
            return False
    return True


def told(finding: SweptFinding) -> str:
    return "{} {}-{} {} | {}".format(finding.kind, *finding.widths or (), finding.description, finding.selector)


def score(case: Case, eyes: olhos.Eyes, page: Page, sites: Path, stock: list[list[Any]], ends: bool) -> Case:
    """`stock` has the selector and widths of each finding of the untouched page."""
    with served(case, sites) as url:
        before = [baseline(page, url) for _ in range(2)]
        start = time.perf_counter()
        sweep = eyes.sweep(url, WIDTHS)
        seconds = time.perf_counter() - start
        cost = seconds / statistics.median([*before, baseline(page, url)])
        layout = [finding for finding in sweep.findings if finding.kind in LAYOUT]
        result = {"id": case["id"], "seconds": round(seconds, 1), "cost": round(cost, 1)}
        if "victim" not in case:
            by_text = [told(finding) for finding in sweep.findings if finding.kind in BY_TEXT]
            false = [told(finding) for finding in layout if finding.selector not in case.get("real", ())]
            found = [[finding.selector, list(finding.widths or ())] for finding in layout]
            return result | {"stock": found, "false": false, "by_text": by_text}
        new = [finding for finding in layout if [finding.selector, list(finding.widths or ())] not in stock]
        low, high = case["widths"]
        near = [each for each in new if each.widths and each.widths[0] <= high and low <= each.widths[1]]
        near.sort(key=lambda each: sum(abs(a - b) for a, b in zip(each.widths or (), (low, high), strict=True)))
        hit = next((finding for finding in near if is_at(page, url, case["victim"], finding)), None)
        result |= {"found": bool(hit), "as_labelled": bool(hit and hit.widths == (low, high)), "new": [*map(told, new)]}
        if hit and ends and hit.kind in LAYOUT_RULES:
            result["exact"] = has_exact_ends(eyes, url, hit)
        page.goto("about:blank")
        return result


def with_untouched(cases: list[Case]) -> list[Case]:
    """Each page comes first as it ships, whether or not a case asks for that. `page_id` names that case."""
    untouched: dict[str, Case] = {}
    for case in sorted(cases, key=lambda case: "victim" in case):
        name = f"{case.get('package') or case['site']}/{case['page']}"
        bare = {key: case[key] for key in ("site", "package", "page") if key in case} | {"id": name}
        case["page_id"] = untouched.setdefault(name, bare if "victim" in case else case)["id"]
    return [*untouched.values(), *(case for case in cases if "victim" in case)]


def figures(results: list[Case]) -> dict[str, object]:
    damaged, untouched = ([each for each in results if ("found" in each) == sort] for sort in (True, False))

    def mean(values: list[float]) -> float | None:
        return round(statistics.mean(values), 2) if values else None

    return {
        "damaged": len(damaged),
        "found": mean([each["found"] for each in damaged]),
        "widths_as_labelled": mean([each["as_labelled"] for each in damaged if each["found"]]),
        "exact_ends": mean([each["exact"] for each in damaged if "exact" in each]),
        "untouched": len(untouched),
        "layout_findings_a_page": mean([len(each["stock"]) for each in untouched]),
        "false_a_page": mean([len(each["false"]) for each in untouched]),
        "text_findings_a_page": mean([len(each["by_text"]) for each in untouched]),
        "cost_untouched": mean([each["cost"] for each in untouched]),
        "cost_damaged": mean([each["cost"] for each in damaged]),
        "cost_median": statistics.median(each["cost"] for each in results),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="?", type=Path, default=Path(__file__).parent / "cases" / "sweep.jsonl")
    parser.add_argument("--sites", type=Path, default=CACHE / "sites", help="where the sites are, or will be built")
    parser.add_argument("--only", default="", metavar="REGEX", help="the cases whose id matches")
    parser.add_argument("--results", type=Path, metavar="FILE", help="keeps each result, and skips those it has")
    parser.add_argument("--seconds", type=float, default=float("inf"), help="start no case after so long")
    parser.add_argument("--ends", action="store_true", help="hold each range's ends against audits of one width")
    args = parser.parse_args()
    every = with_untouched(read_cases(args.cases))
    wanted = {each for case in every if re.search(args.only, case["id"]) for each in (case["id"], case.get("page_id"))}
    cases = [case for case in every if case["id"] in wanted]
    results = {each["id"]: each for each in read_cases(args.results)} if args.results and args.results.exists() else {}
    deadline = time.monotonic() + args.seconds
    with tempfile.TemporaryDirectory() as home, olhos.Eyes(home) as eyes, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_browser()).new_page()
        eyes.capture("about:blank")  # B does not count a browser's start either
        for case in cases:
            if case["id"] in results or time.monotonic() > deadline:
                continue
            stock = results[case["page_id"]]["stock"] if "victim" in case else []
            results[case["id"]] = result = score(case, eyes, page, args.sites, stock, args.ends)
            if args.results:
                with args.results.open("a", encoding="utf-8") as file:
                    file.write(json.dumps(result) + "\n")
            words = ["MISSED"] * (result.get("found") is False) + ["INEXACT"] * (result.get("exact") is False)
            print(case["id"], f"{result['cost']} B", *words, *case.get("widths", ()), flush=True)
            for line in (*result.get("false", ()), *result.get("by_text", ()), *result.get("new", ())):
                print("   ", line)
    done = [results[case["id"]] for case in cases if case["id"] in results]
    print(json.dumps(figures(done) | {"left": len(cases) - len(done)}))


if __name__ == "__main__":
    main()
