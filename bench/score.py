"""Score the installed olhos on labelled screens. See README.md beside this file."""

from __future__ import annotations

import argparse
import dataclasses
import json
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from functools import partial, reduce
from pathlib import Path
from typing import Any

from screens import Case, read_cases, serve, unpack, write_page

import olhos
from olhos.claims import parse

Figures = dict[str, float]
CASES = Path(__file__).parent / "cases"
# What `quick` must reach: the least share of true statements confirmed, and the most of false ones.
QUICK = {"sentences": (29 / 75, 0), "claims": (74 / 75, 0)}


def touches(a: list[float], b: list[float]) -> bool:
    """Whether two [x, y, width, height] boxes meet."""
    return all(a[i] <= b[i] + b[i + 2] and b[i] <= a[i] + a[i + 2] for i in (0, 1))


def locates(found: list[float], expected: list[float]) -> bool:
    """A box locates a change when it meets it and is not just most of the screen."""
    return touches(found, expected) and found[2] * found[3] <= max(4 * expected[2] * expected[3], 256_000)


def without_classes(screen: olhos.Screen) -> olhos.Screen:
    regions = tuple(dataclasses.replace(region, hints=()) for region in screen.regions)
    return dataclasses.replace(screen, regions=regions)


def read_claims(path: Path) -> dict[tuple[str, str], str]:
    return {(line["id"], line["text"]): line["claim"] for line in read_cases(path)}


def claim_for(claims: dict[tuple[str, str], str], case: Case, text: str) -> Any:
    """A regression has no claims of its own: it is held against those that were written on its true page."""
    pages = (page for page, said in claims if said == text and f"{case['id']}-".startswith(f"{page}-"))
    try:
        return parse(claims[max(pages, key=len), text])
    except olhos.OlhosError as error:
        return olhos.claims.cannot(str(error))


def score_verify(
    eyes: Any, origin: str, cases: list[Case], claims: Path | None = None, classes: bool = True, mode: str = "grounded"
) -> Figures:
    written = read_claims(claims) if claims else None
    total: Counter[tuple[str, bool]] = Counter()
    passed: Counter[tuple[str, bool]] = Counter()
    seconds, contradicted = [], 0
    for case in cases:
        url = origin + write_page(case, case.get("edit"))
        started = time.perf_counter()
        texts = [statement["text"] for statement in case["statements"]]
        expectations = [claim_for(written, case, text) for text in texts] if written else texts
        screen = eyes.capture(url)
        report = eyes.verify(screen if classes else without_classes(screen), expectations, mode=mode).to_dict()
        seconds.append(time.perf_counter() - started)
        for statement, result in zip(case["statements"], report["results"], strict=True):
            confirmed = result["verdict"] == "confirmed"
            contradicted += statement["truth"] and result["verdict"] == "contradicted"
            for kind in (statement["kind"], "all"):
                total[kind, statement["truth"]] += 1
                passed[kind, statement["truth"]] += confirmed
            if confirmed != statement["truth"]:
                print("FALSE PASS" if confirmed else "missed", case["id"], repr(statement["text"]), result["verdict"])
    for kind in sorted({kind for kind, _ in total}):
        print(
            f"{kind:9} true confirmed {passed[kind, True]}/{total[kind, True]}"
            f"   false confirmed {passed[kind, False]}/{total[kind, False]}"
        )
    return {
        "recall": passed["all", True] / total["all", True],
        "false_pass": passed["all", False] / total["all", False],
        "true_contradicted": contradicted / total["all", True],
        "median_seconds_per_screen": statistics.median(seconds),
    }


def drift_pages(case: Case) -> Iterator[str]:
    """The URL paths of the old side and the new. `after` holds what differs for the new one, such as its package."""
    for side, edit in ((case, "before"), (case | case.get("after", {}), "edit")):
        if uses := side.get("uses"):
            folders = {f"{{{name}}}": f"/{unpack(package).name}" for name, package in uses.items()}
            side = side | {"html": reduce(lambda html, pair: html.replace(*pair), folders.items(), side["html"])}
        yield write_page(side, side.get(edit))


def draw_drift(eyes: Any, origin: str, case: Case, keep: Path | None) -> list[olhos.Screen]:
    screens = [eyes.capture(origin + page) for page in drift_pages(case)]
    if keep:
        keep.mkdir(parents=True, exist_ok=True)
        for side, screen in zip(("before", "after"), screens, strict=True):
            (keep / f"{case['id']}.{side}.png").write_bytes(screen.png)
    return screens


def only_draw(eyes: Any, origin: str, cases: list[Case], keep: Path | None) -> Figures:
    return {"drawn": len([draw_drift(eyes, origin, case, keep)[0].digest for case in cases])}


def score_drift(eyes: Any, origin: str, cases: list[Case], keep: Path | None = None) -> Figures:
    total: Counter[str] = Counter()
    right: Counter[str] = Counter()
    located = unseen = 0
    for case in cases:
        before, after = draw_drift(eyes, origin, case, keep)
        eyes.mark(before, case["id"])
        drift = eyes.drift(dataclasses.replace(after, target=before.target, url=before.url), case["id"]).to_dict()
        total[case["label"]] += 1
        is_unseen = (case["label"], drift["verdict"]) == ("cosmetic", "same")  # which passes too
        unseen += is_unseen
        right[case["label"]] += is_unseen or drift["verdict"] == case["label"]
        if drift["verdict"] != case["label"] and not is_unseen:
            print("wrong", case["id"], case["label"], "->", drift["verdict"], f"({case['what']})")
        elif case["label"] == "meaningful":
            places = [c[side] for c in drift["changes"] if c["meaningful"] for side in ("box", "later")]
            if not case.get("box") or any(locates(place, case["box"]) for place in places):
                located += 1
            else:
                print("not located", case["id"], f"({case['what']})")
    print(", ".join(f"{label} {right[label]}/{total[label]}" for label in total))
    print(f"{unseen} of the cosmetic ones passed as the same")
    figures = {label: right[label] / total[label] for label in total}
    return figures | {"located": located / max(1, total["meaningful"])}


def score_defects(eyes: Any, origin: str, cases: list[Case]) -> Figures:
    def findings(case: Case, edit: str | None) -> list[dict[str, Any]]:
        return list(eyes.audit(origin + write_page(case, edit)).to_dict()["findings"])

    found, alarms, untouched = [], [], []
    for case in cases:
        old, new = findings(case, None), findings(case, case["edit"])
        untouched.append(len(old))
        added = [f for f in new if not any(o["kind"] == f["kind"] and o["box"] == f["box"] for o in old)]
        if case["defect"]:
            found.append(any(locates(f["box"], case["box"]) for f in added))
            wrong = not found[-1]
        else:
            alarms.append(wrong := bool(Counter(f["kind"] for f in new) - Counter(f["kind"] for f in old)))
        if wrong:
            print("missed" if case["defect"] else "FALSE ALARM", case["id"], f"({case['what']})")
    return {
        "found": statistics.mean(found),
        "false_alarm": statistics.mean(alarms),
        "median_findings_on_untouched_pages": statistics.median(untouched),
    }


def score_quick(eyes: Any, origin: str) -> Figures:
    """The twins, whose pages need no download, as sentences and as claims. Exits with 1 if either got worse."""
    figures: Figures = {}
    cases = read_cases(CASES / "twins.jsonl")
    for name, claims in (("sentences", None), ("claims", CASES / "twins.claims.jsonl")):
        scored = score_verify(eyes, origin, cases, claims)
        if scored["recall"] < QUICK[name][0] or scored["false_pass"] > QUICK[name][1]:
            sys.exit(f"The {name} got worse: {scored}, against a recall and false passes of {QUICK[name]}.")
        figures |= {f"{name}_{figure}": scored[figure] for figure in ("recall", "false_pass")}
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", choices=("verify", "drift", "defects", "quick"))
    parser.add_argument("cases", nargs="?", type=Path)
    parser.add_argument("--claims", type=Path, help="measure these claims in place of the sentences")
    parser.add_argument("--no-classes", action="store_true", help="remove every class name from the Screens")
    parser.add_argument("--mode", default="grounded", choices=("grounded", "screen"))
    parser.add_argument("--keep", type=Path, help="save both pictures of each drift case in this folder")
    parser.add_argument("--draw-only", action="store_true", help="with --keep: score nothing, to check the labels")
    args = parser.parse_args()
    suites: dict[str, Any] = {
        "verify": partial(score_verify, claims=args.claims, classes=not args.no_classes, mode=args.mode),
        "drift": partial(only_draw if args.draw_only else score_drift, keep=args.keep),
        "defects": score_defects,
    }
    with tempfile.TemporaryDirectory() as home, serve() as origin, olhos.Eyes(home=home) as eyes:
        if args.suite == "quick":
            figures = score_quick(eyes, origin)
        else:
            figures = suites[args.suite](eyes, origin, read_cases(args.cases or CASES / f"{args.suite}.jsonl"))
    print(json.dumps({name: round(value, 3) for name, value in figures.items()}))


if __name__ == "__main__":
    main()
