"""What the tests of one run did. Like the plugin itself, it is loaded in every run."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from olhos import Eyes

# What a test did: a kind, and a value in built-in types. It rides on the test's report, which pytest-xdist carries
# to the controller.
EVENTS = pytest.StashKey[list[tuple[str, Any]]]()
_VERDICTS = ("section", "unread")


def project_eyes(config: pytest.Config, home: str | None = None) -> Eyes:
    """With the settings of the suite's project, wherever pytest is run from."""
    from olhos.eyes import Eyes

    here, root = Path.cwd(), config.rootpath
    with chdir(here if here.is_relative_to(root) else root):
        return Eyes(home)


class Run:
    """What happened in this run. The main process has all of it; a worker only counts what it collected."""

    def __init__(self, config: pytest.Config, summarise: Callable[[Run, pytest.Session], list[str]]) -> None:
        self.config, self._summarise = config, summarise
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
            self._lines = self._summarise(self, session)

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        for line in self._lines:
            terminalreporter.write_line(line if line.startswith(" ") else f"olhos: {line}")
