"""The `eyes` fixture. pytest loads this module in every run, so it imports all the rest only on demand."""

from __future__ import annotations

import importlib
import tomllib
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from olhos.pytest_async import async_eyes as async_eyes
from olhos.pytest_plugin.run import EVENTS, Run, project_eyes

if TYPE_CHECKING:
    from olhos import Eyes
    from olhos.pytest_plugin.checks import Checks

__all__ = ["Checks"]

_NEEDED_BY_EXPECT = ("capture.live.adapters", "capture.camera", "check.checker", "verify.waiting")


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
    config.pluginmanager.register(Run(config, _summarise), "olhos-run")
    config.addinivalue_line("markers", "olhos_site: a screen of the site under [tool.olhos.site].")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path != parent.config.rootpath / "pyproject.toml" or not _names_a_site(file_path):
        return None
    from olhos.pytest_plugin.site import SiteFile

    return SiteFile.from_parent(parent, path=file_path)


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node: Any) -> None:
    config, file = node.config, node.config.rootpath / "pyproject.toml"
    given = ((config.invocation_params.dir / argument.partition("::")[0]).resolve() for argument in config.args)
    if any(map(file.resolve().is_relative_to, given)) and _names_a_site(file):
        from olhos.pytest_plugin.site import survey_for_workers

        node.workerinput["olhos_site"] = survey_for_workers(config)


def _names_a_site(file: Path) -> bool:
    try:
        table = tomllib.loads(file.read_text("utf-8-sig"))
        for key in ("tool", "olhos", "site", "source"):
            table = {name.lower(): value for name, value in table.items()}[key]
    except (OSError, ValueError, LookupError, AttributeError):
        return False
    return True


def _summarise(run: Run, session: pytest.Session) -> list[str]:
    from olhos.pytest_plugin.summary import summarise

    return summarise(run, session)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item: pytest.Item) -> None:
    """Selenium's Chrome tells of its requests only from the time that it is watched."""
    if "eyes" in (fixtures := getattr(item, "funcargs", {})):
        from olhos.capture.live.adapters import start_watching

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


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name != "Checks":
            raise AttributeError(f"module 'olhos.pytest_plugin' has no attribute {name!r}")
        return importlib.import_module("olhos.pytest_plugin.checks").Checks
