import json

import pytest

PAGE = '<!doctype html><body style="font: 16px sans-serif">{}'

SUITE = """
import pytest
from pathlib import Path

@pytest.fixture
def shop(tmp_path):
    # Another path on every run, as a server has another port.
    (page := tmp_path / "page.html").write_text(Path("source.html").read_text())
    return page

@pytest.mark.parametrize("word", ["a b", "A-B"])
def test_same_name(eyes, shop, word):
    shop.write_text(shop.read_text() + f"<p>{word} {__name__}</p>")
    eyes.expect_no_drift(shop)
    shop.write_text(shop.read_text() + "<p>One step on</p>")
    eyes.expect_no_drift(shop)
"""


@pytest.fixture
def run(pytester, monkeypatch):
    monkeypatch.delenv("OLHOS_HOME", raising=False)
    pytester.makepyprojecttoml("[tool.pytest.ini_options]")
    unused = [f"-pno:{plugin}" for plugin in ("playwright", "anyio", "hypothesispytest")]  # most of a start
    return lambda *arguments: pytester.runpytest_subprocess(*unused, *arguments)


def test_references_are_marked_by_a_flag_named_by_test_and_safe_in_parallel(pytester, run):
    pytester.makepyfile(test_one=SUITE, test_two=SUITE)
    (source := pytester.path / "source.html").write_text(PAGE.format("<p>Total: $40</p>"))
    references = pytester.path / ".olhos" / "references"

    missing = run("test_one.py")
    missing.assert_outcomes(failed=2)
    missing.stdout.fnmatch_lines(["E*no reference for test_one.py::test_same_name*--olhos-update*"])
    assert not references.exists()

    marking = run("-n", "2", "--olhos-update")
    marking.assert_outcomes(passed=4)
    marking.stdout.fnmatch_lines(["olhos: references marked: 8"])
    assert {json.loads(file.read_text())["name"] for file in references.glob("*/reference.json")} == {
        f"test_{file}.py::test_same_name[{word}]{turn}"
        for file in ("one", "two")
        for word in ("a b", "A-B")
        for turn in ("", " #2")
    }
    stored = {file: file.read_bytes() for file in references.glob("*/*")}
    run("test_two.py", "--olhos-update").stdout.fnmatch_lines(["olhos: references unchanged: 4"])

    source.write_text(PAGE.format("<p>Total: $41</p>"))
    drifted = run("-n", "2", "--olhos-report", "out/report.html", "--junitxml", "junit.xml")
    drifted.assert_outcomes(failed=4)
    drifted.stdout.fnmatch_lines(["E*meaningful*$41*", "E*Marked capture: *.png", "olhos: report: *report.html"])
    report = (pytester.path / "out" / "report.html").read_text("utf-8")
    assert all(f"test_{file}.py::test_same_name[A-B]" in report for file in ("one", "two"))
    assert "base64" not in (pytester.path / "junit.xml").read_text("utf-8")
    assert {file: file.read_bytes() for file in references.glob("*/*")} == stored


def test_a_defect_fails_until_it_is_accepted_and_updating_does_not_accept_it(pytester, run):
    cut = '<p style="width: 60px; overflow: hidden; white-space: nowrap">Download the report</p>'
    (pytester.path / "page.html").write_text(PAGE.format(cut))
    pytester.makepyfile("""
        def test_layout(eyes): eyes.expect_clean("page.html")
        def test_widths(eyes): eyes.expect_clean("page.html", widths=(700, 702), skip=["text-size", "text-spacing"])
    """)
    failing = run("--olhos-update")
    failing.assert_outcomes(failed=2)
    failing.stdout.fnmatch_lines(["E*clipped*cut off*", "E*Marked capture: *.png", "E*700-702*"])
    run("--olhos-accept").stdout.fnmatch_lines(["olhos: findings accepted: 2"])
    run().assert_outcomes(passed=2)


def test_a_failed_capture_is_one_sentence_that_shows_no_password(pytester, run):
    pytester.makepyfile("""
        SECRET = ("ana", "hunter" + "2")

        def test_lost(eyes):
            eyes.expect_no_drift("gone.html", auth=SECRET)
    """)
    result = run("--olhos-update")
    result.stdout.fnmatch_lines(["E*OlhosError: The file gone.html does not exist*"])
    assert "hunter2" not in result.stdout.str()
    assert "contextlib" not in result.stdout.str()


def test_expect_has_nothing_left_to_import_before_its_first_shot(pytester, run):
    (pytester.path / "page.html").write_text(PAGE.format("<p>Saved</p>"))
    pytester.makepyfile("""
        import sys

        def test_toast(eyes):
            before = set(sys.modules)
            eyes.expect("page.html", 'the text "Saved"')
            assert {"olhos.capture.camera", "olhos.check.judging"} <= before
    """)
    run().assert_outcomes(passed=1)


def test_a_suite_without_the_fixture_imports_nothing_more(pytester, run):
    pytester.makepyfile("""
        import sys

        def test_light():
            loaded = {name for name in sys.modules if name.startswith(("olhos", "PIL", "torch", "websocket"))}
            assert loaded == {"olhos", "olhos.pytest_async", "olhos.pytest_plugin", "olhos.pytest_plugin.run"}
    """)
    run().assert_outcomes(passed=1)


def test_after_a_rerun_that_passed_the_report_has_only_the_last_attempt(pytester, run):
    pytester.makepyfile(f"""
        from pathlib import Path

        def test_flaky(eyes):
            page = Path("page.html")
            page.write_text({PAGE!r}.format("Saved" if page.exists() else "Failed"))
            eyes.expect(page, 'exists(text("Saved"))', timeout=0)
    """)
    assert run("--reruns=1", "--olhos-report=report.html").parseoutcomes() == {"passed": 1, "rerun": 1}
    assert "<h1>The check passed</h1>" in (pytester.path / "report.html").read_text("utf-8")


def test_a_full_run_names_an_absence_that_is_misspelt(pytester, run):
    (pytester.path / "good.html").write_text(PAGE.format("<p>Saved"))
    (pytester.path / "bad.html").write_text(PAGE.format("<p>Error"))
    pytester.makepyfile(
        """
        def test_good(eyes):
            eyes.expect("good.html", 'absent(text("Eror"))', 'absent(text("Error"))', 'absent(text("Refund"))')

        def test_bad(eyes):
            eyes.expect("bad.html", 'exists(text("Error"))')
        """
    )

    (named,) = (line for line in run("-n", "2").outlines if "may never fail" in line)
    assert 'test_good: the absence of "Eror" may never fail: no screen showed "eror", but one showed "error"' in named


def test_check_and_watch_share_the_fixtures_references_and_report(pytester, run):
    (page := pytester.path / "page.html").write_text(PAGE.format("<p>Total: $40</p>"))
    pytester.makepyfile("""
        import asyncio

        def test_cart(eyes):
            eyes.check("page.html", 'the text "$40"', timeout=0)

        def test_loading(async_eyes):
            async def load():
                async with async_eyes.watch("page.html", never='the text "$41"'):
                    pass

            asyncio.run(load())
    """)
    marking = run("--olhos-update")
    marking.assert_outcomes(passed=2)
    marking.stdout.fnmatch_lines(["olhos: references marked: 1"])
    page.write_text(PAGE.format('<p>Total: $41</p><p style="color: #ddd">Free delivery</p>'))
    assert "references replaced" not in run("--olhos-update", "-k", "cart").stdout.str()
    failing = run("--olhos-report", "report.html")
    failing.assert_outcomes(failed=2)
    failing.stdout.fnmatch_lines(["E*Not every*", "E*has drifted*", "E*has defects*", "E*never*contradicted*"])
    assert '"strip":[{' in (pytester.path / "report.html").read_text("utf-8")
