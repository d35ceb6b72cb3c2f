"""The `eyes` fixture. pytest loads this module in every run, so it imports all the rest only on demand."""

from __future__ import annotations

import importlib
from collections import defaultdict
from collections.abc import Generator, Iterator
from contextlib import chdir
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from olhos.pytest_async import async_eyes as async_eyes

if TYPE_CHECKING:
    from olhos import Eyes
    from olhos.pytest_plugin.checks import Checks

__all__ = ["Checks"]

# What a test did: a kind, and a value in built-in types. It rides on the test's report, which pytest-xdist carries
# to the controller.
EVENTS = pytest.StashKey[list[tuple[str, Any]]]()
_VERDICTS = ("section", "unread")
_NEEDED_BY_EXPECT = ("capture.borrowed", "capture.camera", "check.checker", "verify.waiting")


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("olhos", "checking screens with olhos")
    group.addoption("--olhos-update", action="store_true", help="Make what expect_no_drift sees its reference.")
    group.addoption("--olhos-accept", action="store_true", help="Accept the defects that expect_clean finds.")
    group.addoption("--olhos-read", action="store_true", help="Store a reading of each sentence, or pick one by key.")
    group.addoption(
        "--olhos-prune", action="store_true", help="After a full run that passed, remove what no test used."
    )
    group.addoption("--olhos-report", metavar="FILE", help="Write every check of the run to one HTML file.")
    group.addoption("--olhos-summary", metavar="FILE", help="Write the changes to review as Markdown.")


def pytest_configure(config: pytest.Config) -> None:
    config.pluginmanager.register(Run(config), "olhos-run")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item: pytest.Item) -> None:
    """Selenium's Chrome tells of its requests only from the time that it is watched."""
    if "eyes" in (fixtures := getattr(item, "funcargs", {})):
        from olhos.capture.borrowed import start_watching

        for fixture in fixtures.values():
            start_watching(fixture)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if events := item.stash.get(EVENTS, None):
        vars(report)["olhos"] = events.copy()  # not user_properties, which would put pictures into JUnit's XML
        events.clear()
    return report


@pytest.fixture(scope="session")
def olhos_eyes(pytestconfig: pytest.Config) -> Iterator[Eyes]:
    """The olhos.Eyes behind `eyes`, one to a process. Override it to pass arguments."""
    with project_eyes(pytestconfig) as shared:
        yield shared


@pytest.fixture
def eyes(request: pytest.FixtureRequest, olhos_eyes: Eyes) -> Checks:
    """Check a screen: expect(page, "..."), expect_no_drift(page), expect_clean(page), and all of olhos.Eyes."""
    from olhos.pytest_plugin.checks import Checks

    for module in _NEEDED_BY_EXPECT:  # after the test's click, the time to import them could outlast a toast
        importlib.import_module(f"olhos.{module}")
    return Checks(olhos_eyes, request.node)


def project_eyes(config: pytest.Config, home: str | None = None) -> Eyes:
    """With the settings of the suite's project, wherever pytest is run from."""
    from olhos.eyes import Eyes

    here, root = Path.cwd(), config.rootpath
    with chdir(here if here.is_relative_to(root) else root):
        return Eyes(home)


class Run:
    """What happened in this run. The main process has all of it; a worker only counts what it collected."""

    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        self.events: dict[str, list[Any]] = defaultdict(list)
        self.finished: set[str] = set()
        self.unfinished: set[str] = set()  # the tests, classes and files that were skipped or did not pass
        self.collected = self.selected = 0
        self.broken = False  # a file could not be collected, or a worker died
        self._lines: list[str] = []
        self._attempts: dict[str, int] = {}
        self._events: list[tuple[str, int, str, Any]] = []

    def pytest_itemcollected(self) -> None:
        self.collected += 1

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self.selected = len({item.nodeid for item in session.items})

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        self.broken |= report.failed
        if not report.passed:
            self.unfinished.add(report.nodeid)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if hasattr(self.config, "workerinput"):
            return
        # pytest-rerunfailures numbers a test's attempts. Of all but the last, only what was stored still counts.
        attempt = getattr(report, "rerun", 0)
        self._attempts[report.nodeid] = attempt
        self._events += [(report.nodeid, attempt, kind, value) for kind, value in getattr(report, "olhos", ())]
        if attempt and report.when == "setup":
            self.unfinished.discard(report.nodeid)
        if not report.passed:
            self.unfinished.add(report.nodeid)
        if report.when == "teardown":
            self.finished.add(report.nodeid)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any, error: object) -> None:
        counts = getattr(node, "workeroutput", {}).get("olhos")
        self.broken |= bool(error) or counts is None
        self.collected, self.selected = counts or (self.collected, self.selected)

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        for test, attempt, kind, value in self._events:
            if attempt == self._attempts[test] or kind not in _VERDICTS:
                self.events[kind].append(value)
        option = self.config.option
        asked = option.olhos_report or option.olhos_summary or option.olhos_prune
        if hasattr(self.config, "workeroutput"):
            self.config.workeroutput["olhos"] = (self.collected, self.selected)
        elif (self.events or asked) and not option.collectonly:
            from olhos.pytest_plugin.summary import summarise

            self._lines = summarise(self, session)

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        for line in self._lines:
            terminalreporter.write_line(line if line.startswith(" ") else f"olhos: {line}")


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name != "Checks":
            raise AttributeError(f"module 'olhos.pytest_plugin' has no attribute {name!r}")
        return importlib.import_module("olhos.pytest_plugin.checks").Checks
