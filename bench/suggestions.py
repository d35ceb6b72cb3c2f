"""Hold the suggestions from each true page against its regressions and its harmless edits. See README.md."""

from __future__ import annotations

import argparse
import json
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from readers import true_twin
from score import CASES
from screens import Case, read_cases, serve, write_page

import olhos


def pairs(cases: list[Case]) -> Iterator[tuple[Case, str, str]]:
    """Each edited page, with the path of the page before the edit, and whether the edit is a regression."""
    by_id = {case["id"]: case for case in cases}
    for case in cases:
        if "label" in case:
            yield case, write_page(case, case["before"]), "regression" if case["label"] == "meaningful" else "harmless"
        elif (true := by_id[true_twin(case, cases)]) is not case:
            yield case, write_page(true, true.get("edit")), "regression"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="?", type=Path, default=CASES / "twins.jsonl")
    total, right, suggested = Counter[str](), Counter[str](), dict[str, list[str]]()
    with tempfile.TemporaryDirectory() as home, serve() as origin, olhos.Eyes(home) as eyes:
        for case, before, label in pairs(read_cases(parser.parse_args().cases)):
            if before not in suggested:
                suggestions = eyes.suggest(origin + before)
                suggested[before] = [each.sentence for each in suggestions]
                results = eyes.verify(origin + before, suggested[before]).results
                total["sentence"] += len(results)
                right["sentence"] += sum(r.ok and r.claim == s.claim for r, s in zip(results, suggestions, strict=True))
            failed = [
                r for r in eyes.verify(origin + write_page(case, case["edit"]), suggested[before]).results if not r.ok
            ]
            total[label] += 1
            right[label] += (is_right := bool(failed) == (label == "regression"))
            if not is_right:
                print("FALSE ALARM" if failed else "missed", case["id"], *(result.reason for result in failed))
    names = {
        "sentence": "read back and hold",
        "regression": "regressions caught",
        "harmless": "harmless edits survived",
    }
    print(json.dumps({names[label]: f"{right[label]}/{total[label]}" for label in total}))


if __name__ == "__main__":
    main()
