"""The `eyes` fixture. pytest loads this module in every run, so it imports the library only on demand."""

from __future__ import annotations

import dataclasses
import importlib
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import chdir, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, Unpack

import pytest

from olhos.errors import OlhosError

if TYPE_CHECKING:
    from olhos import Audit, Drift, Eyes, Screen, Verification
    from olhos.capture.options import CaptureOptions, Target

__all__ = ["Checks"]

# What a test did, in built-in types. It rides on the test's report, which pytest-xdist carries to the controller.
_Event = tuple[str, Any]
_EVENTS = pytest.StashKey[list[_Event]]()
_REPORTED_METHODS = ("verify", "drift", "audit", "compare")
_NEEDED_BY_EXPECT = ("capture.borrowed", "capture.camera", "verify.verifier", "verify.waiting")


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("olhos", "checking screens with olhos")
    group.addoption("--olhos-update", action="store_true", help="Make what expect_no_drift sees its reference.")
    group.addoption("--olhos-accept", action="store_true", help="Accept the defects that expect_clean finds.")
    group.addoption("--olhos-report", metavar="FILE", help="Write every check of the run to one HTML file.")


def pytest_configure(config: pytest.Config) -> None:
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(_Summary(config), "olhos-summary")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if events := item.stash.get(_EVENTS, None):
        vars(report)["olhos"] = events.copy()  # not user_properties, which would put pictures into JUnit's XML
        events.clear()
    return report


@pytest.fixture(scope="session")
def olhos_eyes(pytestconfig: pytest.Config) -> Iterator[Eyes]:
    """The olhos.Eyes behind `eyes`, one to a process. Override it to pass arguments."""
    from olhos.eyes import Eyes

    here, root = Path.cwd(), pytestconfig.rootpath
    with chdir(here if here.is_relative_to(root) else root):  # the suite's project, wherever pytest is run from
        shared = Eyes()
    with shared:
        yield shared


@pytest.fixture
def eyes(request: pytest.FixtureRequest, olhos_eyes: Eyes) -> Checks:
    """Check a screen: expect(page, "..."), expect_no_drift(page), expect_clean(page), and all of olhos.Eyes."""
    for module in _NEEDED_BY_EXPECT:  # after the test's click, the time to import them could outlast a toast
        importlib.import_module(f"olhos.{module}")
    return Checks(olhos_eyes, request.node)


class Checks:
    """The value of the `eyes` fixture: three assertions, and every other method of Eyes."""

    def __init__(self, eyes: Eyes, test: pytest.Item) -> None:
        self._eyes, self._option = eyes, test.config.option
        self._id = test.nodeid
        if getattr(self._option, "loadgroup", False) and test.get_closest_marker("xdist_group"):
            self._id = self._id.rpartition("@")[0]  # pytest-xdist appends the group
        self._events = test.stash.setdefault(_EVENTS, [])
        self._unnamed: Counter[str] = Counter()

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._eyes, name)
        if name not in _REPORTED_METHODS:
            return found

        def reported(*arguments: Any, **keywords: Any) -> Any:
            self._record(result := found(*arguments, **keywords))
            return result

        return reported

    def expect(self, target: Target, *expectations: str, **keywords: Any) -> Verification:
        """Fail unless every expectation is confirmed before the timeout. Takes the arguments of `Eyes.expect`."""
        __tracebackhide__ = True
        with _BriefErrors():
            try:
                result: Verification = self._eyes.expect(target, *expectations, **keywords)
            except AssertionError as failure:
                result, message = vars(failure)["result"], str(failure)
        self._record(result)
        if not result.ok:
            _fail(message, result)
        return result

    def expect_no_drift(
        self, target: Target, name: str | None = None, *, strict: bool = False, **options: Unpack[CaptureOptions]
    ) -> Drift:
        """Fail if the screen differs meaningfully from this test's reference, or if there is none."""
        __tracebackhide__ = True
        name = self._name("drift", name)
        with _BriefErrors():
            screen = self._eyes.capture(target, **options)
            if self._option.olhos_update:
                self._update(_keyed(screen), name)
            try:
                drift = dataclasses.replace(self._eyes.drift(_keyed(screen), name, strict=strict), screen=screen)
            except OlhosError as error:
                if any(reference.name == name for reference in self._eyes.references()):
                    error.add_note("To mark this test's reference again, run pytest with --olhos-update.")
                    raise
                raise AssertionError(
                    f"There is no reference for {name}: if {screen.path} looks right, run pytest with --olhos-update."
                ) from None
        self._record(drift)
        if not drift.ok:
            _fail(f"The screen has drifted. If that is intended, run pytest with --olhos-update.\n{drift}", drift)
        return drift

    def expect_clean(
        self, target: Target, name: str | None = None, *, skip: Sequence[str] = (), **options: Unpack[CaptureOptions]
    ) -> Audit:
        """Fail if the layout has a defect that has not been accepted for this test."""
        __tracebackhide__ = True
        name, accept = self._name("audit", name), self._option.olhos_accept
        with _BriefErrors():
            screen = self._eyes.capture(target, **options)
            audit = dataclasses.replace(self._eyes.audit(_keyed(screen), name, skip=skip, accept=accept), screen=screen)
        self._record(audit)
        if accept:
            self._events += [("findings accepted", None)] * len(audit.accepted)
        if not audit.ok:
            _fail(f"The layout has defects. To live with them, run pytest with --olhos-accept.\n{audit}", audit)
        return audit

    def _name(self, job: str, name: str | None) -> str:
        if name is not None:
            return f"{self._id} ({name})"
        self._unnamed[job] += 1
        return self._id if self._unnamed[job] == 1 else f"{self._id} #{self._unnamed[job]}"

    def _update(self, screen: Screen, name: str) -> None:
        with suppress(OlhosError):  # a missing or damaged reference is marked
            standing = self._eyes.drift(screen, name)
            if standing.verdict == "same":
                self._events.append(("references unchanged", None))  # and not rewritten, so a commit shows no noise
                return
        replaced = self._eyes.mark(screen, name).replaced
        self._events.append(("references replaced" if replaced else "references marked", None))

    def _record(self, result: Any) -> None:
        if self._option.olhos_report:
            from olhos.report import section

            self._events.append(("section", section(result, self._id)))


def _keyed(screen: Screen) -> Screen:
    """The test's id alone names what is stored for it: its page may have another port, path or query on each run."""
    return dataclasses.replace(screen, target="pytest")


def _fail(message: str, result: Verification | Drift | Audit) -> NoReturn:
    from olhos.report import annotate

    __tracebackhide__ = True
    raise AssertionError(f"{message}\nMarked capture: {annotate(result)}")


class _BriefErrors:
    """An OlhosError says it all in a sentence, while pytest's traceback would print arguments, passwords included."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        __tracebackhide__ = True
        if isinstance(error, OlhosError):
            raise error.with_traceback(None) from None


class _Summary:
    """Gathers the events of every test in the main process."""

    def __init__(self, config: pytest.Config) -> None:
        file = config.option.olhos_report
        self._path = config.invocation_params.dir / Path(file).expanduser() if file else None
        self._sections: list[dict[str, Any]] = []
        self._counts: Counter[str] = Counter()
        self._outcome = ""

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        for kind, section in getattr(report, "olhos", ()):
            if kind == "section":
                self._sections.append(section)
            else:
                self._counts[kind] += 1

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if not self._path or session.config.option.collectonly:
            return
        from olhos.report import write_report

        try:
            write_report(sorted(self._sections, key=lambda section: section["title"]), self._path)
            self._outcome = f"report: {self._path}"
        except OlhosError as error:
            self._outcome = str(error)
            session.exitstatus = session.exitstatus or pytest.ExitCode.USAGE_ERROR

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        for line in filter(
            None, (*(f"{kind}: {count}" for kind, count in sorted(self._counts.items())), self._outcome)
        ):
            terminalreporter.write_line(f"olhos: {line}")
