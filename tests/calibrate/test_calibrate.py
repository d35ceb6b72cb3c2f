import json
import subprocess
import sys
from pathlib import Path

import pytest

import olhos
from olhos.calibrate import figures, read_pairs, selftest
from olhos.verify.meaning.thresholds import GROUNDED, shipped_cutoffs

OLHOS = Path(sys.executable).with_name("olhos")
TRUE = ['a button that means "stay subscribed"', 'exists(button(means("follow the shipment")))', "two buttons"]
FALSE = ['a button that means "bake a cake"', 'a button that means "paint the fence"', "three buttons"]
PAGE = "<button>Keep my plan</button> <button>Track parcel</button>"


@pytest.fixture
def eyes(tmp_path):
    with olhos.Eyes(home=tmp_path / "home") as eyes:
        yield eyes


def test_the_threshold_is_the_highest_false_score_and_later_calls_use_it(eyes, render):
    screen, other, steps = render(PAGE), render(PAGE), []
    highest = max(result.score for result in eyes.verify(screen, FALSE[:2]).results)
    assert not eyes.verify(screen, TRUE).ok

    calibration = eyes.calibrate(TRUE, FALSE, target=screen, progress=lambda *step: steps.append(step))

    assert (calibration.threshold, calibration.recall, calibration.auc) == (highest, 1, 1)
    assert calibration.margin > 0
    assert calibration.false_pass is None
    assert "too small" in calibration.warnings[0]
    assert steps[-1] == (1, 1)
    assert [result.ok for result in eyes.verify(screen, TRUE + FALSE).results] == [True] * 3 + [False] * 3
    assert not eyes.verify(other, TRUE).ok


def test_a_false_statement_that_holds_word_for_word_is_named(eyes, render):
    calibration = eyes.calibrate(TRUE[2:], ["a Track parcel button"], target=render(PAGE), save=False)

    assert (calibration.recall, calibration.ok) == (1, False)
    assert calibration.warnings[-1].startswith("negatives:1")
    assert not (eyes.home / "thresholds.json").exists()


def test_the_command_reads_a_labelled_file_and_estimates_false_passes_by_screen(tmp_path):
    lines = []
    for number, false in enumerate(FALSE[:2]):
        (tmp_path / f"{number}.html").write_text(PAGE)
        lines += [
            {"target": f"{number}.html", "expectation": text, "label": text != false} for text in (TRUE[0], false)
        ]
    (tmp_path / "set.jsonl").write_text("\r\n\r\n".join(map(json.dumps, lines)), "utf-8-sig")

    run = subprocess.run(
        [OLHOS, "calibrar", tmp_path / "set.jsonl", "--home", tmp_path], capture_output=True, text=True
    )

    assert run.returncode == 0, run.stderr
    # Held out, the higher of the two false statements passes the threshold that the lower one sets.
    assert "False passes expected on other screens: 0.5000" in run.stdout
    assert "highest negative" in run.stdout
    assert "####" in run.stdout
    assert "Stored for every target" in run.stdout


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("a login page", "is not JSON"),
        ("{“expectation”: “a”}", "has curly quotes"),
        ('{"target": "a.html", "label": true}', "has no expectation"),
        ('{"target": "a.html", "expectation": "a"}', "has no label"),
        ('{"expectation": "a", "label": true}', "has no target"),
    ],
)
def test_a_bad_line_is_named_by_file_and_number(tmp_path, line, message):
    file = tmp_path / "set.jsonl"
    file.write_text(f'{{"Target": "a.html", "Expectation": "a", "Label": "FALSE"}}\n\n{line}\n', "utf-8")

    with pytest.raises(olhos.OlhosError, match=f"set.jsonl:3 {message}"):
        read_pairs(None, None, file, None)


def test_both_sorts_of_statement_are_needed():
    with pytest.raises(olhos.OlhosError, match="no false statement"):
        read_pairs(["a"], [], None, "a.html")


def test_selftest_passes_and_notices_wrong_arithmetic(monkeypatch):
    assert selftest.selftest().ok

    monkeypatch.setattr(figures, "passing", lambda scores, cut, label: [s for s in scores if s.score >= cut])

    assert not selftest.selftest().ok


def test_the_shipped_thresholds_are_those_that_were_measured():
    measured = json.loads((Path(__file__).parents[2] / "calibration" / "result.json").read_text("utf-8"))

    for entry, basis in zip(measured["thresholds"], GROUNDED, strict=True):
        assert {(cut.threshold, cut.floor) for cut in shipped_cutoffs()[basis].values()} == {
            (entry["threshold"], entry["floor"])
        }
