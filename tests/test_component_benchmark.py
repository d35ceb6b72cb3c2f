"""The twins of bench/components and its arithmetic. Nothing here installs a library or draws a page."""

import json
import re
import runpy
from pathlib import Path

import pytest

from olhos.claims import parse

ROOT = Path(__file__).parents[1]
BENCH = ROOT / "bench" / "components"


@pytest.fixture(scope="module")
def bench():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(BENCH)
        return runpy.run_path(str(BENCH / "score.py"))


def default_run(bench):
    return [
        tuple(bench["cases"](name, scene, seed))
        for name, library in bench["LIBRARIES"].items()
        for scene in library.scenes
        for seed in range(bench["SEEDS"])
    ]


@pytest.fixture(scope="module")
def pairs(bench):
    return default_run(bench)


def test_the_default_run_has_at_least_5000_twins(pairs):
    assert (
        len({(case.name, said.claim) for pair in pairs for case in pair for said in case.claims if said.true}) >= 5000
    )


def test_each_claim_is_true_on_one_screen_and_false_on_its_twin(pairs):
    for one, other in pairs:
        truth = {said.claim: said.true for said in one.claims}
        assert one.page != other.page
        assert 0 < len(truth) == len(one.claims), one.name
        assert {said.claim: not said.true for said in other.claims} == truth, one.name


def test_each_claim_holds_of_the_page_that_it_was_written_from(bench):
    for name, scene in bench["SCENES"].items():
        for seed in range(12):
            for case in bench["cases"]("mui", name, seed):
                assert [fact.claim for fact in scene.facts(case.page, case.page) if not fact.holds] == []


def test_every_claim_is_in_the_notation(pairs):
    claims = {said.claim for one, _ in pairs for said in one.claims}
    assert len({parse(claim) for claim in claims}) == len(claims)


def test_a_seed_gives_the_same_screens_and_claims_again(bench, pairs):
    assert default_run(bench) == pairs


def test_only_a_confirmed_verdict_counts_as_a_pass(bench):
    verdicts = {True: ["confirmed", "confirmed", "unsure", "contradicted"], False: ["confirmed", "unsure", "not_found"]}
    outcomes = [
        bench["Outcome"]("screen", bench["Labelled"]("tab", "exists(tab())", true), verdict, "why")
        for true in verdicts
        for verdict in verdicts[true]
    ]
    assert [outcome.mistake for outcome in outcomes] == ["", "", "missed", "missed", "FALSE PASS", "", ""]
    assert " ".join(bench["figures"]("all", outcomes).split()) == "all 4 2 (0.500) 1 (0.250) 1 (0.250)"


def test_the_libraries_are_pinned_by_version_and_hash_and_not_by_address():
    wanted = json.loads((BENCH / "package.json").read_text("utf-8"))["dependencies"]
    locked = json.loads((BENCH / "package-lock.json").read_text("utf-8"))["packages"]
    assert {name: locked[f"node_modules/{name}"]["version"] for name in wanted} == wanted
    assert [name for name, entry in locked.items() if name and ("resolved" in entry or "integrity" not in entry)] == []


def test_the_source_holds_no_class_name_or_tag_of_these_libraries():
    names = re.compile(
        r"\bMui[A-Z]|\b(?:ant|ag|el|q|sl|rt|data-bs|data-radix)-[A-Za-z]{3}|react-select[-_]|form-switch"
    )
    sources = [file for pattern in ("*.py", "*.js") for file in (ROOT / "olhos").rglob(pattern)]
    assert sources
    assert [(file.name, name) for file in sources for name in names.findall(file.read_text("utf-8"))] == []
