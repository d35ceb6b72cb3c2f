"""A site that is open: its pages can be listed, checked one by one, or all run through several tabs."""

from __future__ import annotations

import hashlib
import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

from olhos.capture.camera import Camera
from olhos.capture.own_page import NoPageError, StatusError
from olhos.capture.targets import origin
from olhos.errors import OlhosError
from olhos.plain import counted, quoted
from olhos.review.baselines import Baselines
from olhos.site.access import Access
from olhos.site.config import SiteConfig
from olhos.site.crawl import Crawl
from olhos.site.fetching import Fetched, fetch
from olhos.site.folder import served
from olhos.site.judging import Judge, unchecked
from olhos.site.pages import SitePage, View, some_of
from olhos.site.result import SiteResult, SiteScreen
from olhos.site.shooting import Shooter, Shot
from olhos.site.sources import read_source, web_address
from olhos.site.survey import Survey, survey_of_crawl, survey_of_list
from olhos.store.last_run import LastRun, Unread
from olhos.store.reference_folder import Reference, reference_in
from olhos.store.shards import FORMAT, ShardRecord, write_shard
from olhos.sweep import Sweep

Progress = Callable[[int, int], None]  # (done, total)

_PREFIX = "site "  # of the target that a site's screens are stored under
_NO_MORE = (404, 410)


class _Load(NamedTuple):
    place: int  # of its page
    view: View
    is_checked: bool
    is_followed: bool


class Site:
    """`close`, or a `with` block, ends the server of a folder."""

    def __init__(
        self, config: SiteConfig, project: Path, home: Path, camera: Camera, baselines: Baselines, judge: Judge
    ):
        self._config, self._home, self._camera, self._baselines, self._judge = config, home, camera, baselines, judge
        self._access = Access(config, camera)
        if address := web_address(config.source, config.root):
            config.settle_on(origin(address.url))
            config.rules += [("*", {"auth": address.auth})] if address.auth else []
        self._source = source = read_source(
            config.source, config.root, project, self._fetch, lambda url: fetch(url, {})
        )
        if source.kind == "sitemap" and not address and "://" not in source.pages[0].path:
            config.settle_on(origin(source.pages[0].address))
        self._access.check(source.pages)
        self.name = config.name or source.name
        self._target = _PREFIX + self.name
        self._stack = ExitStack()
        server = self._stack.enter_context(served(source.folder)) if source.folder else ""
        self._shooter = Shooter(camera, config, self._access, source.kind, self._target, server)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._stack.close()

    def survey(self) -> Survey:
        """List the pages and check none. A crawl opens each for its links."""
        return self._walk(lambda _: False, lambda *_: None)[0]

    def views_of(self, page: SitePage) -> list[View]:
        return self._config.views_of(page.path)

    def check(self, page: SitePage, view: View, *, update: bool = False, accept: bool = False) -> SiteScreen:
        """With `update` it becomes the reference, and with `accept` its findings are, if its expectations hold."""
        return self._judged(page, view, self._shooter.shoot(page, view), update=update, accept=accept)

    @property
    def unread(self) -> list[Unread]:
        """The sentences that could not be read so far, each with the first screen that it was said of."""
        return list(self._judge.unread.values())

    def references_of(self, path: str) -> list[Reference]:
        return self._references.get(self._target, {}).get(path, [])

    def report_gone(self, path: str) -> list[SiteScreen]:
        """Have the removal of each reference of a page that a survey found gone wait for a decision."""
        screens = []
        for reference in self.references_of(path):
            page = SitePage(path, self._source.target_of(path, reference.url), "")
            try:
                screens.append(self._judge.gone(page, reference))
            except OlhosError as error:
                screens.append(unchecked(page, self._config.widest, error))
        return screens

    def run(self, shard: str | tuple[int, int] | None = None, progress: Progress | None = None) -> SiteResult:
        """Check every page, or with a `shard` such as "2/4" every fourth."""
        number, count = _parse_shard(shard)
        self._camera.start()
        survey, screens = self._walk(lambda place: place % count == number - 1, progress or (lambda *_: None))
        if survey.pages and not screens:
            told = f"Shard {number}/{count} has none of the {counted(len(survey.pages), 'page')}: use fewer shards."
            survey.problems.append(told)
        notes = [*survey.notes, *self._notes_on(screens)]
        screens += (screen for path in survey.gone if number == 1 for screen in self.report_gone(path))
        if survey.every_path is not None and not self._config.is_a_selection:
            self._baselines.forget(self._target, set(survey.every_path).__contains__)
        LastRun(self._home).set_unread(self.unread)
        part = f"{number}/{count}" if shard else None
        result = SiteResult(self.name, tuple(screens), tuple(survey.problems), tuple(notes), part)
        if shard:
            self._leave_shard(result, survey, number, count)
        return result

    def _walk(self, is_mine: Callable[[int], bool], progress: Progress) -> tuple[Survey, list[SiteScreen]]:
        """The tabs shoot, and this thread judges what they bring."""
        config, source = self._config, self._source
        known = {} if config.is_a_selection else self._references.get(self._target, {})
        crawl = Crawl(source.pages[0], config, known, self._is_no_more) if source.kind == "crawl" else None
        survey = Survey(crawl.pages) if crawl else survey_of_list(source.pages, config, known)
        pages, screens, skipped, failed = survey.pages, {}, {}, {}
        unwanted = int(not all(config.wants(page.path) for page in pages[:1]))  # a start that is only for its links

        def loads_of(place: int) -> Iterator[_Load]:
            is_checked = place >= unwanted and is_mine(place - unwanted)
            for view in sorted(self.views_of(pages[place]), key=lambda view: view != config.widest):
                if (is_followed := bool(crawl) and view == config.widest) or is_checked:
                    yield _Load(place, view, is_checked, is_followed)

        for done, (load, shot, planned) in enumerate(self._shots(pages, loads_of), 1):
            page = pages[load.place]
            # A page that had a reference, and now leads elsewhere, may be one that has lost its log-in.
            if crawl and load.place and isinstance(shot.error, NoPageError) and page.path not in known:
                skipped[page.path] = shot.error.reason
            elif page.path not in skipped:
                if shot.error and load.is_followed:
                    failed[page.path] = "" if load.is_checked or _is_plainly_missing(shot, load) else str(shot.error)
                if load.is_checked:
                    screens[load.place, self.views_of(page).index(load.view)] = self._judged(page, load.view, shot)
            if crawl and load.is_followed:
                crawl.has_failed, crawl.is_in_doubt = bool(failed), crawl.is_in_doubt or shot.has_problems
                crawl.follow(load.place, shot.links)
            progress(done, planned())
        if crawl:
            survey = survey_of_crawl(crawl, skipped, config)
            survey.problems += (f"The links of {path} are not known. {why}" for path, why in failed.items() if why)
        survey.notes[:0] = [*config.notes, *source.notes]
        return survey, [screens[key] for key in sorted(screens) if screens[key].path not in skipped]

    def _shots(
        self, pages: list[SitePage], loads_of: Callable[[int], Iterator[_Load]]
    ) -> Iterator[tuple[_Load, Shot, Callable[[], int]]]:
        """Each as it comes, with a count of all that are planned. `pages` may grow meanwhile."""
        waiting: deque[_Load] = deque()
        running: dict[Future[Shot], _Load] = {}
        taken = total = 0

        def planned() -> int:
            nonlocal taken, total
            new = [load for place in range(taken, len(pages)) for load in loads_of(place)]
            waiting.extend(new)
            taken, total = len(pages), total + len(new)
            return total

        tabs = ThreadPoolExecutor(self._config.tabs, "olhos-tab")
        try:
            while planned() and (waiting or running):
                while waiting and len(running) < self._config.tabs + 2:  # so that few Screens wait to be judged
                    load = waiting.popleft()
                    wanted = {"screen": load.is_checked, "links": load.is_followed}
                    running[tabs.submit(self._shooter.shoot, pages[load.place], load.view, **wanted)] = load
                future = next(iter(wait(running, return_when=FIRST_COMPLETED).done))
                yield running.pop(future), future.result(), planned
        finally:
            tabs.shutdown(cancel_futures=True)

    def _judged(self, page: SitePage, view: View, shot: Shot, update: bool = False, accept: bool = False) -> SiteScreen:
        if shot.seen is None:
            return unchecked(page, view, shot.error or OlhosError("It gave no screen."))
        try:
            if isinstance(shot.seen, Sweep):
                return self._judge.judge_sweep(page, view, shot.seen, accept=accept)
            return self._judge.judge(page, view, shot.seen, update=update, accept=accept)
        except Exception as error:  # whatever one page does, the rest go on
            return unchecked(page, view, error)

    @cached_property
    def _references(self) -> dict[str, dict[str, list[Reference]]]:
        """Those of every site, by target and path."""
        found: dict[str, dict[str, list[Reference]]] = defaultdict(dict)
        for reference in map(reference_in, sorted(self._home.glob("references/[!.]*/"))):
            if reference.name and reference.target.startswith(_PREFIX):
                found[reference.target].setdefault(reference.name, []).append(reference)
        return found

    def _fetch(self, url: str) -> Fetched:
        return fetch(url, self._access.options(url, self._config.rules_for(SitePage.at(url).path)))

    def _is_no_more(self, url: str) -> bool:
        with suppress(OlhosError):
            return self._fetch(url).status in _NO_MORE
        return False

    def _notes_on(self, screens: list[SiteScreen]) -> Iterator[str]:
        if longer := len({screen.path for screen in screens if screen.goes_on}):
            yield f"Only the window was checked of {counted(longer, 'longer page')}: --full-page takes in the rest."
        if moved := [f"{screen.path} at {screen.ended}" for screen in screens if screen.ended]:
            yield f"Checked where a redirect led: {some_of(list(dict.fromkeys(moved)), 3)}."
        others = [target.removeprefix(_PREFIX) for target in self._references if target != self._target]
        if others and self._target not in self._references and any(screen.status == "new" for screen in screens):
            yield f"There are references of {some_of(others)}: if this is the same site, give that as --name."

    def _leave_shard(self, result: SiteResult, survey: Survey, number: int, count: int) -> None:
        lasting = [
            f"{cause.kind.capitalize()}, on {some_of(cause.paths, 3)}: {cause.text}"
            for cause in result.causes()
            if not cause.can_be_approved
        ]
        pages = hashlib.sha256(repr([page.path for page in survey.pages]).encode()).hexdigest()[:16]
        problems = [*result.problems, *lasting]
        record = ShardRecord(version=FORMAT, site=self.name, number=number, of=count, pages=pages, problems=problems)
        write_shard(self._home / "pending", record)


def _is_plainly_missing(shot: Shot, load: _Load) -> bool:
    """Then every shard finds it so, and the one that checks it tells."""
    return bool(load.place) and isinstance(shot.error, StatusError) and shot.error.status in _NO_MORE


def _parse_shard(shard: str | tuple[int, int] | None) -> tuple[int, int]:
    text = "1/1" if shard is None else shard if isinstance(shard, str) else "/".join(map(str, shard))
    found = re.fullmatch(r"\s*(\d{1,4})\s*/\s*(\d{1,4})\s*", text)
    if not (found and 1 <= int(found[1]) <= int(found[2])):
        raise OlhosError(f"The shard {quoted(text)} is not a part of a whole: give 2/4 for the second of four.")
    return int(found[1]), int(found[2])
