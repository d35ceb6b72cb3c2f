"""Camera: any target to a Screen, with one browser kept between captures."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from olhos.capture import limits
from olhos.capture.cdp import Connection
from olhos.capture.credentials import Credentials, read_credentials
from olhos.capture.images import read_picture
from olhos.capture.launch import Browser, find_browser
from olhos.capture.options import CaptureOptions, Target
from olhos.capture.own_page import Fence, OwnPage
from olhos.capture.plan import Plan, make_plan
from olhos.capture.reader import FIRST_POLL, FRESH_PAGE, LIVE_PAGE, POLL, PageReader
from olhos.capture.recording import NAVIGATED, Recording
from olhos.capture.tab import Tab
from olhos.capture.targets import Address, ImageTarget, Live, SitemapError, classify, is_inside
from olhos.errors import OlhosError
from olhos.regions import build_screen
from olhos.regions.raw import RawCapture
from olhos.screen import Screen, relabelled
from olhos.settings import DEFAULT_VIEWPORT


class Camera:
    """Threads may share it, and each gets a tab. With a `workspace`, no file outside that folder is read or loaded."""

    def __init__(
        self,
        viewport: tuple[int, int] = DEFAULT_VIEWPORT,
        cdp: str | None = None,
        browser: str | os.PathLike[str] | None = None,
        workspace: Path | None = None,
    ) -> None:
        self.workspace = workspace
        self.viewport, self._cdp, self._executable = viewport, cdp, browser
        self._browser: Browser | None = None
        self._connection: Connection | None = None
        self._spares: list[OwnPage] = []  # no more than were ever in use at once
        self._starting = threading.Lock()

    def take(self, target: Target, options: CaptureOptions) -> Screen:
        found, plan = self._read(target, options)
        if isinstance(found, Screen | ImageTarget):
            return _still(found, plan)
        with self._reader(found, plan, options) as reader:
            raw = reader.read(LIVE_PAGE if isinstance(found, Live) else FRESH_PAGE)
        return build_screen(raw)  # while the browser empties the tab

    @contextmanager
    def watch(self, target: Target, options: CaptureOptions) -> Iterator[Callable[[], Screen | None]]:
        """Gives a function that captures the same open page anew at each call; None once an image has been given."""
        found, plan = self._read(target, options)
        if isinstance(found, Screen | ImageTarget):
            only = iter([_still(found, plan)])
            yield lambda: next(only, None)
            return
        with self._reader(found, plan, options) as reader:
            yield _Poller(reader)

    @contextmanager
    def visit(
        self,
        target: Target,
        options: CaptureOptions,
        fence: Fence | None = None,
        *,
        script: str = "",
        credentials: Credentials | None = None,
    ) -> Iterator[tuple[OwnPage, PageReader]]:
        """A loaded page. `script` runs before its own.

        `credentials` take the place of those of the options, and of the log-ins of an attached browser.
        """
        found, plan = self._read(target, options)
        if not isinstance(found, Address):
            raise OlhosError("Only a page that olhos loads itself will do here: give a URL or an HTML file.")
        with self._borrowed(self._load(found, plan, options, script, fence, credentials), plan) as page:
            yield page, PageReader(page, plan, found.name)

    def record(self, target: Target, options: CaptureOptions) -> Recording:
        """Start to record a live page or an open tab as it stands, or an address from its first frame."""
        if isinstance(target, Tab):
            return target.recording().start()
        found, plan = self._read(target, options)
        if isinstance(found, Screen | ImageTarget):
            raise OlhosError("An image does not change, so it cannot be watched: give a live page, a URL or a file.")
        if isinstance(found, Live):
            plan = plan if found.part is None else replace(plan, within_part=found.part)
            recording = Recording(lambda: self._reader(found, plan, options), plan).start()
            if found.library == "Selenium":  # the test may move its driver to another frame
                recording.let_go()
            return recording

        @contextmanager
        def reader() -> Iterator[PageReader]:
            with closing(self._load(found, plan, options, recording.script)) as page:
                loaded.append(page)
                yield PageReader(page, plan, found.name)

        loaded: list[OwnPage] = []
        recording = Recording(reader, plan)
        recording.start(is_running=True)
        if loaded[0].documents > 1:
            recording.gaps.setdefault(NAVIGATED, 0)
        return recording

    def open(self, target: Target, options: CaptureOptions, tab: Tab | None = None) -> Tab:
        """In the tab that is given, with its cookies and storage, unless that has died."""
        found, plan = self._read(target, options)
        if not isinstance(found, Address):
            raise OlhosError("Only a page can be opened and acted on: give a URL or an HTML file.")
        if tab is None or not tab.empty():
            return Tab(self._load(found, plan, options), plan)
        tab.load(found, plan, self._window(plan), read_credentials(found, options), self.workspace)
        return tab

    def start(self, timeout: float = 30.0) -> None:
        """Start the browser now, so that a failure of its own is not taken for a page's."""
        with self._starting:
            if not self._connection:
                self._connect(timeout)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        if self._browser:
            self._browser.close()
        self._browser, self._connection, self._spares = None, None, []

    def _read(self, target: Target, options: CaptureOptions) -> tuple[Screen | Address | ImageTarget | Live, Plan]:
        found, plan = classify(target), make_plan(options)
        if (plan.within_part is not None or plan.mask_parts) and not isinstance(found, Live):
            raise OlhosError("A locator or an element belongs to its own page: give that page as the target.")
        if isinstance(found, Address) and found.is_named_as_a_sitemap:
            raise SitemapError(found.name)
        if isinstance(found, Address) and found.path:
            self._check_file(found.path, found.name)
        elif isinstance(found, ImageTarget) and isinstance(found.source, Path):
            self._check_file(found.source, found.name)
        if self.workspace and isinstance(state := options.get("storage_state"), str | os.PathLike):
            self._check_file(Path(state).expanduser(), str(state))
        return found, plan

    def _check_file(self, path: Path, name: str) -> None:
        if self.workspace and not is_inside(path, self.workspace):
            raise OlhosError(f"{name} is outside the workspace: choose a file under {self.workspace}.")
        if os.path.isdir(path):  # noqa: PTH112 (Path raises for a name that is too long)
            raise OlhosError(f"{name} is a folder with no index.html: give an HTML file or an image.")
        if not os.path.isfile(path):  # noqa: PTH113
            raise OlhosError(f"The file {name} does not exist: check the path, or start a URL with http://.")

    @contextmanager
    def _reader(self, found: Address | Live, plan: Plan, options: CaptureOptions) -> Iterator[PageReader]:
        if isinstance(found, Live):
            from olhos.capture.live.adapters import live_reader

            with live_reader(found, plan, options) as reader:
                yield reader
            return
        with self._borrowed(self._load(found, plan, options), plan) as page:
            yield PageReader(page, plan, found.name)

    @contextmanager
    def _borrowed(self, page: OwnPage, plan: Plan) -> Iterator[OwnPage]:
        is_spare = False
        try:
            yield page
            # A tab that has accepted a bad certificate keeps its connection open for the next capture.
            is_spare = not (self._cdp or plan.ignore_https_errors) and page.leave()
        finally:
            if is_spare:
                self._spares.append(page)
            else:
                page.close()

    def _window(self, plan: Plan) -> tuple[int, int]:
        width, height = viewport = plan.viewport or self.viewport
        limits.check_pixels(width * plan.scale, height * plan.scale, "The capture", "lower the scale or the viewport")
        return viewport

    def _load(
        self,
        address: Address,
        plan: Plan,
        options: CaptureOptions,
        script: str = "",
        fence: Fence | None = None,
        given: Credentials | None = None,
    ) -> OwnPage:
        viewport, credentials = self._window(plan), given or read_credentials(address, options)
        # An attached browser lends its log-ins, but cookies of our own must not end up in its profile.
        isolated = not self._cdp or bool(credentials.cookies or credentials.local_storage) or plan.ignore_https_errors
        page = self._reclaimed_page(address) or self._blank_page(isolated or bool(given), plan.timeout)
        try:
            if plan.ignore_https_errors:
                page.send("Security.setIgnoreCertificateErrors", {"ignore": True})
            if script:
                page.add_script(script)
            page.load(address, plan, viewport, credentials, self.workspace, fence)
        except BaseException:
            page.close()
            raise
        return page

    def _reclaimed_page(self, address: Address) -> OwnPage | None:
        with suppress(IndexError):
            if (spare := self._spares.pop(0)).reclaim(address):
                return spare
            spare.close()
        return None

    def _blank_page(self, isolated: bool, timeout: float) -> OwnPage:
        with self._starting:
            if self._connection:
                try:
                    return OwnPage(self._connection, isolated=isolated)
                except OlhosError:  # the browser died since the last capture
                    self.close()
            return OwnPage(self._connect(timeout), isolated=isolated)

    def _connect(self, timeout: float) -> Connection:
        if not (address := self._cdp):
            self._browser = Browser(find_browser(self._executable), timeout)
            address = self._browser.address
        self._connection = Connection(str(address))
        return self._connection


class _Poller:
    """Captures a page at each call, and builds its Screen again only if the facts have changed."""

    def __init__(self, reader: PageReader) -> None:
        self._reader, self._waits = reader, iter([FIRST_POLL])
        self._last: tuple[RawCapture, Screen] | None = None

    def __call__(self) -> Screen:
        raw = self._reader.read(next(self._waits, POLL))
        if not self._last or self._last[0] != raw:
            self._last = raw, build_screen(raw)
        return relabelled(self._last[1], time=datetime.now(UTC))


def _still(found: Screen | ImageTarget, plan: Plan) -> Screen:
    return found if isinstance(found, Screen) else read_picture(found, plan)
