"""Small pages that once got a wrong verdict. A twin is a page on which the same claim is true."""

import functools
import json
from pathlib import Path

import pytest

CASES = [json.loads(line) for line in Path(__file__).with_name("wrong_verdicts.jsonl").read_text("utf-8").splitlines()]


@pytest.fixture(scope="module")
def screen_of(shared_eyes, tmp_path_factory):
    page = tmp_path_factory.mktemp("wrong") / "page.html"

    @functools.cache
    def screen_of(html):
        page.write_text(html, "utf-8")
        return shared_eyes.capture(page)

    return screen_of


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"][:40])
def test_the_verdict_is_right(screen_of, judge, case):
    for name, passes in (("html", case["passes"]), ("twin", True)):
        if name in case:
            result = judge(screen_of(case[name]), case["text"])
            assert result.ok == passes, f"{name}: {result.reason}"
