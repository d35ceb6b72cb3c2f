"""[tool.olhos.site] as tests: one to a screen, and one more for each page that went and each gap in the run."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from olhos.errors import OlhosError
from olhos.plain import printable
from olhos.pytest_plugin.run import EVENTS, project_eyes
from olhos.site.pages import SitePage, View
from olhos.site.survey import Survey

if TYPE_CHECKING:
    from olhos.site import SiteScreen

Events = list[tuple[str, Any]]

_SURVEY = pytest.StashKey[dict[str, Any]]()


def survey_for_workers(config: pytest.Config) -> dict[str, Any]:
    """Made once, in the controller: a site is crawled once, and every worker collects the same tests."""
    if _SURVEY not in config.stash:
        try:
            with project_eyes(config) as eyes, eyes.open_site() as site:
                config.stash[_SURVEY] = asdict(site.survey())
        except OlhosError as error:
            config.stash[_SURVEY] = asdict(Survey([], problems=[str(error)]))
    return config.stash[_SURVEY]


class SiteFile(pytest.File):
    def collect(self) -> Iterator[SiteTest]:
        """A site that cannot be opened is one test that fails, so that the rest of the suite still runs."""
        self.config.add_cleanup((stack := ExitStack()).close)
        given = getattr(self.config, "workerinput", {}).get("olhos_site")
        survey = Survey(**given | {"pages": [SitePage(**page) for page in given["pages"]]}) if given else None
        try:
            if not survey or survey.pages or survey.gone:
                self._eyes = stack.enter_context(project_eyes(self.config))
                self._site = stack.enter_context(self._eyes.open_site())
            survey = survey or self._site.survey()
        except OlhosError as error:
            survey = Survey([], problems=[str(error)])
        self._notes = survey.notes
        for page in survey.pages:
            for view in self._site.views_of(page):
                yield self._test(f"{page.path}[{view}]", self._check, page, view)
        yield from (self._test(f"{path}[gone]", self._gone, path) for path in survey.gone)
        if survey.problems:
            yield self._test("whole-site", lambda _: "\n".join(map(printable, survey.problems)))

    def _test(self, name: str, check: Callable[..., str], *arguments: object) -> SiteTest:
        return SiteTest.from_parent(self, name=printable(name).replace(" ", "-"), check=partial(check, *arguments))

    def _check(self, page: SitePage, view: View, events: Events) -> str:
        option = self.config.option
        screen = self._site.check(page, view, update=option.olhos_update, accept=option.olhos_accept)
        events += [("unread", (str(self._eyes.home), each.model_dump())) for each in self._site.unread]
        return self._told([screen], events)

    def _gone(self, path: str, events: Events) -> str:
        if not self.config.option.olhos_update:
            return self._told(self._site.report_gone(path), events)
        removed = self._eyes.remove_references(reference.id for reference in self._site.references_of(path))
        events += [("count", "references removed")] * len(removed)
        return self._told([], events)

    def _told(self, screens: list[SiteScreen], events: Events) -> str:
        events += [("home", str(self._eyes.home)), *(("warning", note) for note in self._notes)]
        if self.config.option.olhos_report:
            events += [("section", section) for screen in screens for section in screen.sections]
        return "\n\n".join(str(screen) for screen in screens if not screen.ok)


class SiteTest(pytest.Item):
    def __init__(self, *, check: Callable[[Events], str], **keywords: Any) -> None:
        """`check` returns what is wrong."""
        super().__init__(**keywords)
        self._check = check
        self.add_marker("olhos_site")

    def runtest(self) -> None:
        try:
            failure = self._check(self.stash.setdefault(EVENTS, []))
        except OlhosError as error:
            failure = printable(str(error))
        if failure:
            pytest.fail(failure, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
