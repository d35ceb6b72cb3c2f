"""Small pages that once got a wrong verdict. A twin is a page on which the same claim is true."""

import functools
import json
from pathlib import Path

import pytest

CASES = [json.loads(line) for line in Path(__file__).with_name("wrong_verdicts.jsonl").read_text("utf-8").splitlines()]


@pytest.fixture(scope="module")
def screen_of(render_document):
    return functools.cache(render_document)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"][:40])
def test_the_verdict_is_right(screen_of, judge, case):
    for name, passes in (("html", case["passes"]), ("twin", True)):
        if name in case:
            result = judge(screen_of(case[name]), case["text"])
            assert result.ok == passes, f"{name}: {result.reason}"
