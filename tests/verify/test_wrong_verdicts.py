"""Small pages that once got a wrong verdict. A twin is a page on which the same claim is true."""

import json
from pathlib import Path

import pytest

CASES = [json.loads(line) for line in Path(__file__).with_name("wrong_verdicts.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"][:40])
def test_the_verdict_is_right(shared_eyes, judge, tmp_path, case):
    for name, passes in (("html", case["passes"]), ("twin", True)):
        if name in case:
            (page := tmp_path / f"{name}.html").write_text(case[name], "utf-8")
            result = judge(shared_eyes.capture(page), case["text"])
            assert result.ok == passes, f"{name}: {result.reason}"
