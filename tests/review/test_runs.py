"""What a pytest run leaves pending and finds unused. The suites judge stored captures, so they start no browser."""

import dataclasses
import pickle
import re

import pytest

import olhos
import olhos.audit
import olhos.capture.camera
import olhos.drift.changes
import olhos.pytest_plugin.checks  # a run in this process forgets the modules that it imports

CONFTEST = """
import pickle, pytest

@pytest.fixture
def shots():
    with open(__file__.replace("conftest.py", "shots.pickle"), "rb") as file:
        return pickle.load(file)
"""
KEPT = """
import os, pytest

def test_home(eyes, shots):
    eyes.expect_no_drift(shots["home"][0])

def test_flawed(eyes, shots):
    eyes.expect_clean(shots["flawed"])
"""
OLD = """
def test_old(eyes, shots):
    eyes.expect_no_drift(shots["cart"][0])
    eyes.expect_clean(shots["flawed"])
"""
QUIET = [f"-pno:{plugin}" for plugin in ("playwright", "anyio", "hypothesispytest", "asyncio")]


@pytest.fixture
def suite(pytester, monkeypatch, shots):
    monkeypatch.delenv("OLHOS_HOME", raising=False)
    pytester.makepyprojecttoml("[tool.pytest.ini_options]")
    pytester.makeconftest(CONFTEST)
    bare = {name: tuple(map(dataclasses.replace, shots[name])) for name in ("home", "cart")}
    (pytester.path / "shots.pickle").write_bytes(pickle.dumps(bare | {"flawed": dataclasses.replace(shots["flawed"])}))

    def suite(*arguments, **files):
        for name, text in files.items():
            pytester.makepyfile(**{name: text})
        monkeypatch.setattr("sys.dont_write_bytecode", True)  # a file may be rewritten within a second
        return pytester.runpytest_inprocess(*QUIET, *arguments)

    return suite


@pytest.fixture
def home(pytester):
    return olhos.Eyes(pytester.path / ".olhos")


@pytest.fixture
def stored(suite, home):
    """Marks both tests and `test_old`, and then counts the references and the accepted findings."""
    suite("--olhos-update", "--olhos-accept", test_shop=KEPT + OLD).assert_outcomes(passed=3)
    return lambda: (len(home.references()), len(home.review().accepted.list()))


def test_what_a_deleted_test_left_is_named_and_then_pruned(suite, stored, home, shots):
    home.mark(shots["cart"][0], "marked by hand")
    named = suite(test_shop=KEPT)
    named.stdout.fnmatch_lines(
        ["olhos: unused references: 1*", "  test_shop.py::test_old*", "olhos: unused accepted findings: 2*"]
    )
    assert stored() == (3, 4)
    suite("--olhos-prune", "-n", "2").stdout.fnmatch_lines(["olhos: unused references removed: 1"])
    assert stored() == (2, 2)
    assert "unused" not in suite().stdout.str()


def test_a_mended_finding_is_pruned_and_one_of_a_skipped_rule_is_not(suite, stored):
    mended = OLD.replace('shots["flawed"]', 'shots["home"][0], skip=["contrast"]')
    suite("--olhos-prune", test_shop=KEPT + mended).stdout.fnmatch_lines(
        ["*findings removed: 1", "*test_old: clipped*"]
    )
    assert stored() == (2, 3)


SPLIT = "def pytest_collection_modifyitems(items): del items[1:]"
NOT_WHOLE = {
    "a keyword": (["-k", "home"], {}),
    "a marker": (["-m", "not slow"], {}),
    "one file": (["test_shop.py"], {}),
    "one folder": (["unit"], {"unit/test_unit": "def test_unit(): pass"}),
    "last failed": (["--lf"], {}),
    "only set up": (["--setup-only"], {}),
    "a shard": ([], {"conftest": CONFTEST + SPLIT}),
    "a shard under xdist": (["-n", "1"], {"conftest": CONFTEST + SPLIT}),
    "a failure": ([], {"test_other": "def test_other(): assert False"}),
    "an early exit": ([], {"test_a": "import pytest\ndef test_a(): pytest.exit('enough', 0)"}),
    "a broken file": (["--continue-on-collection-errors"], {"test_other": "import absent"}),
    "a dead worker": (["-n", "1", "--max-worker-restart=0"], {"test_a": "import os\ndef test_a(): os._exit(1)"}),
}


@pytest.mark.parametrize(("arguments", "files"), NOT_WHOLE.values(), ids=NOT_WHOLE)
def test_a_partial_or_broken_run_prunes_nothing(suite, stored, arguments, files):
    suite("--olhos-prune", *arguments, test_shop=KEPT, **files).stdout.fnmatch_lines(["olhos: nothing was pruned, *"])
    assert stored() == (2, 4)


NOT_RUN = {
    "a skipped test": {"test_shop": KEPT + "@pytest.mark.skip" + OLD},
    "an expected failure": {"test_shop": KEPT + "@pytest.mark.xfail\ndef test_old(): assert False"},
    "a skipped file": {"test_shop": "import pytest; pytest.importorskip('absent')"},
    "an ignored file": {"conftest": CONFTEST + "collect_ignore = ['test_shop.py']"},
}


@pytest.mark.parametrize("files", NOT_RUN.values(), ids=NOT_RUN)
def test_a_test_that_did_not_run_keeps_its_own(suite, stored, files):
    result = suite("--olhos-prune", test_other="def test_other(): pass", **files)
    assert (result.ret, "olhos:" in result.stdout.str().partition("collected")[2], stored()) == (0, False, (2, 4))


def test_a_renamed_test_takes_over_its_reference(suite, stored, home):
    failed = suite("--olhos-summary", "summary.md", test_shop=(KEPT + OLD).replace("test_home", "test_start"))
    [id_] = set(re.findall(r"reference of test_shop.py::test_home: .*olhos approve (\w+)", failed.stdout.str()))
    assert "test_shop.py::test_start" in (home.home.parent / "summary.md").read_text("utf-8")
    assert home.review().approve([id_])
    suite("--olhos-prune").assert_outcomes(passed=3)
    assert [reference.name[14:] for reference in home.references()] == ["test_old", "test_start"]


def test_a_deleted_test_leaves_nothing_to_approve(suite, home):
    suite(test_shop=OLD).stdout.fnmatch_lines(["olhos: 1 change to review on 1 screen*", "  *no reference*"])
    suite("--olhos-update", "--olhos-accept", test_shop=KEPT)
    assert home.review().pending().screens == ()


@pytest.mark.parametrize(("check", "second"), [("no_drift", '["cart"][0]'), ("clean", '["flawed"]')])
def test_one_name_for_two_screens_is_an_error(suite, check, second):
    call = f"    eyes.expect_{check}(shots{{}}, name='page')\n"
    test = "def test_two(eyes, shots):\n" + 2 * call.format('["home"][0]')
    flags = ("--olhos-update", "--olhos-accept")
    suite(*flags, test_two=test).assert_outcomes(passed=1)
    suite(*flags, test_two=test + call.format(second)).stdout.fnmatch_lines(["E*Two different screens*name=*"])
    suite(test_two=test).assert_outcomes(passed=1)


def test_updating_keeps_a_reference_when_the_page_was_redirected(suite):
    test = """
        from dataclasses import replace

        def test_app(eyes, shots):
            eyes.expect_no_drift(replace(shots[{!r}][0], target="http://localhost{}", url="http://localhost{}"))
    """
    suite("--olhos-update", test_app=test.format("home", "/app/1", "/app/1")).assert_outcomes(passed=1)
    redirected = suite("--olhos-update", test_app=test.format("cart", "/app/1", "/login"))
    redirected.stdout.fnmatch_lines(["E*ended at http://localhost/login*", "olhos: * to review on 1 screen*"])
    suite("--olhos-update", test_app=test.format("cart", "/app/2", "/app/2")).assert_outcomes(passed=1)


BROWSERS = """
import dataclasses, os, pytest

@pytest.mark.parametrize("engine", os.environ["ENGINES"].split())
def test_page(eyes, shots, engine):
    screen = dataclasses.replace(shots["flawed"], viewport=(int(os.environ["WIDTH"]), 300))
    eyes.expect_no_drift(screen)
    eyes.expect_clean(screen)
    word = {"a": "Home", "b": "Terms"}[engine]
    if "READ" in os.environ:
        eyes.read(screen, f"{word} is shown", f'exists(text("{word}"))')
"""


@pytest.mark.parametrize("narrower", [{"ENGINES": "a"}, {"WIDTH": "200"}], ids=["a parameter", "a view"])
def test_what_did_not_run_is_kept(suite, home, monkeypatch, narrower):
    def run(*arguments, **environment):
        with monkeypatch.context() as patch:
            for name, value in ({"ENGINES": "a b", "WIDTH": "400"} | environment).items():
                patch.setenv(name, value)
            return suite(*arguments, test_engines=BROWSERS)

    run("--olhos-update", "--olhos-accept", READ="1").assert_outcomes(passed=2)
    pruned = run("--olhos-update", "--olhos-accept", "--olhos-prune", **narrower)

    pruned.stdout.fnmatch_lines(["olhos: references kept for a parameter, view or platform that did not run: *"])
    assert "unused" not in pruned.stdout.str()
    assert len(home.readings()) == 2
    run().assert_outcomes(passed=2)


def test_a_test_that_is_defined_only_elsewhere_keeps_its_own(suite, stored):
    suite("--olhos-prune", test_shop=KEPT + "if os.name == 'other':\n    def test_old(): pass").assert_outcomes(
        passed=2
    )
    assert stored() == (2, 4)


def test_a_finding_that_was_accepted_with_other_fonts_is_not_taken_for_mended(suite, stored):
    elsewhere = 'import dataclasses\ndef test_old(eyes, shots):\n    eyes.expect_no_drift(shots["cart"][0])\n'
    elsewhere += '    eyes.expect_clean(dataclasses.replace(shots["home"][0], fonts=("Arial",)))'
    suite("--olhos-prune", test_shop=KEPT + elsewhere).assert_outcomes(passed=3)
    assert stored() == (2, 4)


@pytest.mark.parametrize(
    "tests",
    [
        "def test_loop(eyes, shots):\n    for name in ENGINES: eyes.expect_no_drift(shots['home'][0], name=name)",
        "class TestA(Shared): pass\nif 'b' in ENGINES:\n    class TestB(Shared): pass",
    ],
    ids=["a loop", "an inherited test"],
)
def test_an_engine_that_is_no_parameter_keeps_its_reference(suite, home, tests):
    shared = "class Shared:\n    def test_page(self, eyes, shots): eyes.expect_no_drift(shots['home'][0])"
    for engines, flag in (("ab", "--olhos-update"), ("a", "--olhos-prune")):
        file = f"from shared import Shared\nENGINES = {engines!r}\n{tests}"
        assert suite(flag, shared=shared, test_engines=file).ret == 0
    assert len(home.references()) == 2
