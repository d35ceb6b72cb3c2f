"""Print each true sentence that is not read, with its proposals, for a judge. See README.md beside this file."""

from __future__ import annotations

import argparse
import json
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from readers import true_twin
from score import CASES
from screens import Case, read_cases, serve, write_page

import olhos
from olhos.check import proposing
from olhos.verify.result import Result


def score(eyes: olhos.Eyes, origin: str, cases: list[Case]) -> Counter[str]:
    """The lines say nothing of the regressions, so that the judge stays blind to them."""
    tally = Counter[str]()
    pages = [case for case in cases if any(each["truth"] for each in case["statements"])]
    screens = [eyes.capture(origin + write_page(case, case.get("edit"))) for case in pages]
    for at, (case, screen) in enumerate(zip(pages, screens, strict=True)):
        texts = [each["text"] for each in case["statements"] if each["truth"]]
        results = eyes.verify(screen, texts).results
        unread = [result for result in results if result.unread]
        tally.update(sentences=len(results), confirmed=sum(result.ok for result in results), unread=len(unread))
        for result in unread:
            proposals = [proposal.to_dict() for proposal in result.proposals]
            print(
                json.dumps({"id": case["id"], "text": result.expectation, "proposals": proposals}, ensure_ascii=False)
            )
            caught = catches(eyes, origin, result, [each for each in cases if true_twin(each, cases) == case["id"]])
            tally.update(
                proposed=int(bool(proposals)), first_catches=int(any(caught[:1])), any_catches=int(any(caught))
            )
        if unread and len(pages) > 1:
            strangers = eyes.verify(screens[at - len(pages) // 2], [result.expectation for result in unread]).results
            tally["proposed_on_another_page"] += sum(bool(result.proposals) for result in strangers)
    return tally


def catches(eyes: olhos.Eyes, origin: str, result: Result, twins: list[Case]) -> list[bool]:
    """For each proposal, whether it fails on the sentence's regression."""
    for twin in twins if result.proposals else ():
        if any(each["text"] == result.expectation and not each["truth"] for each in twin["statements"]):
            url = origin + write_page(twin, twin.get("edit"))
            return [not each.ok for each in eyes.verify(url, [each.claim for each in result.proposals]).results]
    return []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="?", type=Path, default=CASES / "twins.jsonl")
    parser.add_argument("--words", action="store_true", help="rank by shared words alone, without the model")
    parser.add_argument("--all", action="store_true", help="take every sentence as unread")
    args = parser.parse_args()
    os.environ["OLHOS_REQUIRE_READINGS"] = str(int(args.all))
    meanings_of = proposing.meanings_of
    with (
        patch.object(
            proposing, "meanings_of", lambda e, **_: None if args.words else meanings_of(e, may_download=True)
        ),
        tempfile.TemporaryDirectory() as home,
        serve() as origin,
        olhos.Eyes(home) as eyes,
    ):
        print(json.dumps(score(eyes, origin, read_cases(args.cases))), file=sys.stderr)


if __name__ == "__main__":
    main()
