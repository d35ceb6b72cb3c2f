"""One page in one view, to a Screen that is named by its site. Several threads do this at once."""

from __future__ import annotations

import time
from collections.abc import Container, Sequence
from dataclasses import dataclass

from olhos.capture.camera import Camera
from olhos.capture.options import CaptureOptions, framing
from olhos.capture.own_page import Fence, NoPageError
from olhos.capture.reader import FRESH_PAGE, POLL, PageReader
from olhos.capture.targets import SitemapError, origin
from olhos.errors import OlhosError
from olhos.regions import build_screen
from olhos.regions.raw import RawCapture
from olhos.screen import Screen, likewise_beyond, relabelled
from olhos.site.access import Access
from olhos.site.config import LOG_IN, SiteConfig, skipped_by
from olhos.site.links import ELSEWHERE, LOG_OUT, Link, avoided, links_of
from olhos.site.login import LoginError
from olhos.site.pages import SitePage, View, ended_at
from olhos.site.secrets import secrets_in, without
from olhos.site.sources import Kind
from olhos.site.storybook import STORY, await_story
from olhos.sweep import Sweep, sweep_page

_FOLDER = "http://localhost"  # stands for a folder's server, whose port is another on each run
_EXCLUDED = "an excluded page"
_RENEW = "renew the site's log-in, or exclude the page"
_LAST_ANSWERS = 5.0  # seconds more for a page that still awaits a request, as `check` gives it


@dataclass(frozen=True)
class Shot:
    seen: Screen | Sweep | None = None
    links: tuple[Link, ...] = ()
    error: Exception | None = None
    has_problems: bool = False


@dataclass(frozen=True)
class Shooter:
    camera: Camera
    config: SiteConfig
    access: Access
    kind: Kind
    target: str  # of every screen of the site
    server: str  # the origin of a folder's

    def shoot(self, page: SitePage, view: View, *, screen: bool = True, links: bool = False) -> Shot:
        """Only a failed log-in is raised."""
        url, rules, secrets = self.server + page.address, self.config.rules_for(page.path), tuple[str, ...]()
        try:
            options: CaptureOptions = {**self.access.options(url, rules), "viewport": view.viewport, "dark": view.dark}
            secrets = secrets_in(url, options, self.config.secrets)
            if view.widths:
                options = {"wait_for": STORY, **options} if self.kind == "Storybook" else options
                sweep = sweep_page(self.camera, url, view.widths, options, skipped_by(rules)[1], self._fence(url))
                return Shot(sweep.with_screens(lambda each: self._of_the_site(each, url, options, secrets)))
            raw, found = self._read(url, options, secrets, links)
            has_problems = bool(raw.problems or raw.awaited)
            if not (screen or ended_at(url, raw.url)):
                return Shot(links=found, has_problems=has_problems)
            framed = relabelled(build_screen(raw), framing=framing(options))
            return Shot(self._of_the_site(framed, url, options, secrets), found, has_problems=has_problems)
        except LoginError:
            raise
        except SitemapError as error:
            return Shot(error=NoPageError(str(error), "a sitemap"))
        except OlhosError as error:
            error.args = (self._portable(str(error), secrets),)
            if _logs_in(rules) and isinstance(error, NoPageError) and error.reason.endswith((ELSEWHERE, _EXCLUDED)):
                return Shot(error=OlhosError(f"{error} That may be a log-in form: {_RENEW}."))
            return Shot(error=error.with_traceback(None))
        except Exception as error:
            return Shot(error=error)

    def _read(
        self, url: str, options: CaptureOptions, secrets: Sequence[str], wants_links: bool
    ) -> tuple[RawCapture, tuple[Link, ...]]:
        with self.camera.visit(url, options, self._fence(url)) as (tab, reader):
            if self.kind == "Storybook":
                await_story(tab, options.get("load_timeout", 30))
            tab.check_document()
            if self.kind == "crawl" and "html" not in tab.media_type:
                raise NoPageError(f"It is {tab.media_type}, and not a page.", "another kind of file")
            raw = _answered(reader)
            links = links_of(tab, origin(url)) if wants_links else []
        return raw, tuple(link._replace(page=self._named(link.page, secrets)) for link in links)

    def _of_the_site(self, screen: Screen, url: str, options: CaptureOptions, secrets: tuple[str, ...]) -> Screen:
        def named(each: Screen) -> Screen:
            problems = tuple(one._replace(text=self._portable(one.text, secrets)) for one in each.problems)
            ended = self._portable(each.url, secrets)
            return relabelled(each, target=self.target, url=ended, problems=problems, credentials=secrets)

        screen = relabelled(named(screen), beyond=likewise_beyond(screen, named))
        if _logs_in(options) and ended_at(url, screen.url) and any("secret" in r.states for r in screen.regions):
            raise OlhosError(f"It ended at the log-in form {screen.url}: {_RENEW}.")
        return screen

    def _fence(self, start: str) -> Fence | None:
        def why_not(url: str) -> str:
            if origin(url) != origin(start):
                return ELSEWHERE
            if self.kind in ("folder", "Storybook") or (path := SitePage.at(url).path) == SitePage.at(start).path:
                return ""
            return LOG_OUT if avoided(url) == LOG_OUT else _EXCLUDED * self.config.excludes(path)

        return why_not if self.kind != "list" else None

    def _named(self, page: SitePage, secrets: Sequence[str]) -> SitePage:
        return SitePage(self._portable(page.path, secrets), self._portable(page.target, secrets), page.address)

    def _portable(self, text: str, secrets: Sequence[str]) -> str:
        """The same on every run and machine, and fit to be stored."""
        text = without(secrets, text)
        return text.replace(self.server, _FOLDER) if self.server else text


def _answered(reader: PageReader) -> RawCapture:
    raw, deadline = reader.read(FRESH_PAGE), time.monotonic() + _LAST_ANSWERS
    while not all(is_given_up for _, is_given_up in raw.awaited) and time.monotonic() < deadline:
        time.sleep(0.3)
        if not (raw := reader.read(POLL)).awaited:
            raw = reader.read(FRESH_PAGE)
    return raw


def _logs_in(keys: Container[str]) -> bool:
    return any(key in keys for key in LOG_IN)
