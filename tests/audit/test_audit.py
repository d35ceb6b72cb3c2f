"""Skipping rules, accepting findings, and screens that cannot be audited in full."""

import dataclasses
import io
import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from olhos import Box, OlhosError, Screen
from olhos.audit import LAYOUT_RULES, against_accepted, find_defects, run_audit
from olhos.audit.run import RULES
from olhos.perceive.overlaps import LEAST, depth, meeting


def buttons(shift=-4, label="Save 3 items"):
    return f'<p><button>{label}</button><button style="margin-left:{shift}px">Undo</button></p>'


GREY = '<p style="color:#888">Terms apply</p>'


@pytest.fixture(scope="module")
def page(render):
    return lambda html, target="http://localhost:3000/": dataclasses.replace(render(html), target=target)


@pytest.fixture(scope="module")
def flawed(page):
    return page(buttons() + GREY)


def kinds(audit):
    return [finding.kind for finding in audit.findings]


def test_the_result_reads_as_a_table_and_as_json(flawed, tmp_path):
    audit = run_audit(flawed, tmp_path)
    assert not audit
    assert "overlap by 4 px" in str(audit)
    assert "2 findings" in str(audit)
    first = json.loads(json.dumps(audit.to_dict()))["findings"][0]
    assert first.keys() >= {"kind", "description", "measure", "box"}
    assert first["selector"].endswith("button:nth-child(2)")


@pytest.mark.parametrize(
    ("fail_on", "failing"),
    [(None, ["overlap", "contrast"]), ("minor", ["overlap", "contrast"]), ("Serious", ["overlap"]), ("critical", [])],
)
def test_findings_under_the_bar_are_listed_and_do_not_fail(flawed, tmp_path, fail_on, failing):
    audit = run_audit(flawed, tmp_path, fail_on=fail_on)
    assert kinds(audit) == ["overlap", "contrast"]
    assert ([finding.kind for finding in audit.failing], audit.ok) == (failing, not failing)
    assert ("milder than" in str(audit)) == (len(failing) < 2)


def test_an_unknown_bar_is_an_error_that_lists_the_severities(flawed, tmp_path):
    with pytest.raises(OlhosError, match=r"'high'.*critical, serious or minor"):
        run_audit(flawed, tmp_path, fail_on="high")


def test_widths_are_given_only_where_they_are_known(flawed, tmp_path):
    audit = run_audit(flawed, tmp_path)
    swept = dataclasses.replace(audit, findings=(dataclasses.replace(audit.findings[0], widths=(320, 411)),))
    assert "widths" not in json.dumps(audit.to_dict()["findings"])
    assert "widths" not in str(audit).splitlines()[0]
    assert swept.to_dict()["findings"][0]["widths"] == swept.to_dict()["groups"][0]["widths"] == [320, 411]
    assert "320-411" in str(swept)


@pytest.mark.parametrize("skip", [["contrast"], "contrast", ["Contrast, broken_image"]])
def test_rules_can_be_skipped(flawed, tmp_path, skip):
    assert kinds(run_audit(flawed, tmp_path, skip=skip)) == ["overlap"]


def test_an_unknown_rule_is_an_error_that_lists_the_rules(flawed, tmp_path):
    with pytest.raises(OlhosError, match=r"'colour'.*overlap, covered, swallowed"):
        run_audit(flawed, tmp_path, skip=["colour"])


def test_skipping_every_rule_is_an_error(flawed, tmp_path):
    with pytest.raises(OlhosError, match="Every rule"):
        run_audit(flawed, tmp_path, skip=list(RULES))


@pytest.mark.parametrize(
    ("html", "new"),
    [
        pytest.param("<h1>News</h1>" + buttons() + GREY, [], id="moved"),
        pytest.param(buttons(label="Save 12 items") + GREY * 2, [], id="other data"),
        pytest.param(buttons() + GREY.replace("#888", "#888; background:#fafafa"), [], id="on a stripe"),
        pytest.param(buttons(-2) + GREY, [], id="better"),
        pytest.param(buttons(-12) + GREY.replace("888", "aaa"), ["overlap", "contrast"], id="worse"),
        pytest.param(buttons() * 2 + GREY, ["overlap"], id="one more of the same"),
        pytest.param(buttons(label="Delete") + GREY, ["overlap"], id="another in its place"),
    ],
)
def test_only_new_or_worse_findings_fail(page, flawed, tmp_path, html, new):
    accepted = run_audit(flawed, tmp_path, accept=True)
    assert (accepted.ok, len(accepted.accepted)) == (True, 2)
    assert kinds(run_audit(page(html), tmp_path)) == new


@pytest.mark.parametrize(("widths", "is_new"), [((400, 500), False), ((395, 505), False), ((400, 520), True)])
def test_a_finding_is_accepted_only_at_its_widths(flawed, tmp_path, widths, is_new):
    def new(widths, accept):
        findings = [dataclasses.replace(finding, widths=widths) for finding in find_defects(flawed)]
        return against_accepted(findings, flawed, tmp_path, None, LAYOUT_RULES, accept)[0]

    assert not new((400, 500), accept=True)
    assert bool(new(widths, accept=False)) == is_new


def test_a_name_outlives_a_loopback_port_and_nothing_else(flawed, tmp_path):
    def passes(target, name):
        return run_audit(dataclasses.replace(flawed, target=target), tmp_path, name=name).ok

    run_audit(flawed, tmp_path, name="test_cart", accept=True)
    assert passes("http://localhost:4000/", "test_cart")
    assert not passes("http://localhost:3000/other", "test_cart")
    assert not passes("http://localhost:3000/", "test_Cart")
    assert not passes("http://localhost:3000/", None)


def test_accepting_forgets_what_was_fixed_but_not_what_was_skipped(page, flawed, tmp_path):
    run_audit(flawed, tmp_path, accept=True)
    run_audit(page("<p>Fine</p>"), tmp_path, skip=["contrast"], accept=True)
    assert kinds(run_audit(flawed, tmp_path)) == ["overlap"]


def test_the_accepted_file_may_be_saved_by_any_editor(flawed, tmp_path):
    run_audit(flawed, tmp_path, accept=True)
    (path,) = (tmp_path / "accepted").iterdir()
    path.write_text(json.dumps(json.loads(path.read_text()), indent=2), "utf-8-sig", newline="\r\n")
    assert run_audit(flawed, tmp_path).ok


@pytest.mark.parametrize(("text", "message"), [("<<<<<<< HEAD", "damaged"), ('{"version": 2}', "upgrade olhos")])
def test_an_unreadable_accepted_file_is_an_error_and_is_kept(flawed, tmp_path, text, message):
    run_audit(flawed, tmp_path, accept=True)
    (path,) = (tmp_path / "accepted").iterdir()
    path.write_text(text)
    with pytest.raises(OlhosError, match=message):
        run_audit(flawed, tmp_path, accept=True)
    assert path.read_text() == text


def test_a_blank_screen_is_not_clean(page, tmp_path):
    blank = page("")
    assert kinds(run_audit(blank, tmp_path)) == ["blank"]
    with pytest.raises(OlhosError, match="blank"):
        run_audit(blank, tmp_path, accept=True)


def test_an_image_is_checked_for_contrast_and_says_what_was_not(render, shared_eyes):
    screen = render('<h1>Your order</h1><h1 style="color:#b0b0b0">Arrives on Monday</h1>', viewport="500x200")
    audit = shared_eyes.audit(screen.png)
    assert [("Monday" in finding.description) for finding in audit.findings] == [True]
    assert audit.to_dict()["not_checked"] == [*LAYOUT_RULES, "broken-image"]
    assert "not checked" in str(audit)


def test_an_image_without_text_cannot_be_audited(tmp_path):
    png = io.BytesIO()
    Image.linear_gradient("L").save(png, "PNG")
    with pytest.raises(OlhosError, match="no text was read"):
        run_audit(Screen(png.getvalue(), source="image"), tmp_path)


def test_the_command_fails_accepts_and_reports_without_a_model(tmp_path):
    (tmp_path / "page.html").write_text(buttons())
    program = "import atexit, sys; atexit.register(lambda: print('torch' in sys.modules, file=sys.stderr))\n"
    program += "from olhos.cli.app import main; main()"

    def audit(*flags):
        command = [sys.executable, "-c", program, "audit", "page.html", "--home", "home", *flags]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    failed = audit("--json", "--report", "out.html")
    assert (failed.returncode, failed.stderr) == (1, "False\n")
    assert json.loads(failed.stdout)["findings"][0]["kind"] == "overlap"
    assert "overlap by 4 px" in (tmp_path / "out.html").read_text("utf-8")
    accepted = audit("--accept")
    assert (accepted.returncode, accepted.stdout.partition(".")[0]) == (0, "No new findings, 1 accepted")


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.builds(Box, *[st.integers(-50, 300)] * 2, *[st.integers(0, 200)] * 2), max_size=20))
def test_meeting_finds_the_pairs_that_trying_all_of_them_does(boxes):
    expected = {
        (i, j) for j, b in enumerate(boxes) for i, a in enumerate(boxes[:j]) if depth(a.intersection(b)) >= LEAST
    }
    assert sorted((first, second) for first, second, _ in meeting(boxes)) == sorted(expected)
