"""A Playwright page, of the sync or the async API."""

from __future__ import annotations

import inspect
import platform
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from olhos.capture.cdp import Json, without_lone_surrogates
from olhos.capture.live.driver import LivePage, Window, suppose_earlier, translated
from olhos.capture.live.loop import CALLER, check_api, check_wanted, finished
from olhos.capture.live.playwright_requests import PlaywrightRequests
from olhos.capture.live.playwright_screenshots import Screenshots
from olhos.capture.page import Renderer
from olhos.capture.requests import Requests
from olhos.capture.session import timeout_for
from olhos.errors import OlhosError
from olhos.screen import Box


class PlaywrightDriver:
    def __init__(self, page: Any, timeout: float) -> None:
        check_api(page)
        self.page, self.timeout, self.is_responsive = page, timeout, True
        self._sessions: list[Any] = []
        self._handles: list[Any] = []
        self._screenshots = Screenshots(self)

    def call(self, method: Callable[..., Any], *arguments: object, **keywords: Any) -> Any:
        with translated(self, keywords.get("timeout", 1000 * self.timeout) / 1000):
            return finished(method(*arguments, **keywords))

    @property
    def top(self) -> Window:
        return _PlaywrightFrame(self, self.page.main_frame)

    def frames(self) -> list[Window]:
        return [_PlaywrightFrame(self, frame) for frame in self.page.frames if frame.parent_frame]

    def elements(self, part: Any) -> tuple[Window, list[Any]]:
        if hasattr(part, "child_frames"):
            handles = [] if part.is_detached() else [self.call(part.frame_element)]
        else:
            handles = self.call(part.element_handles)
        self._handles += handles
        frame = self.call(handles[0].owner_frame) if handles else None
        return (_PlaywrightFrame(self, frame), handles) if frame else (self.top, [])

    def hold(self, handle: Any) -> Any:
        """Keep a handle until `close`."""
        self._handles.append(handle)
        return handle

    def screenshot(self, area: Box | None) -> bytes:
        return self._screenshots.take(area)

    def check_alive(self) -> None:
        """Playwright's own calls tell of a crash at once, which a DevTools call does not."""
        check_wanted()
        # Any call that waits for a state would run the test's locator handlers, which may click an error away.
        self.call(self.page.locator(":root").first.get_attribute, "lang", timeout=1000 * self.timeout)

    def requests(self) -> Requests:
        return self._watch().requests

    def pause(self, seconds: float) -> None:
        check_wanted()
        self.call(self.page.wait_for_timeout, 1000 * seconds)  # the sync API hears events only during a call

    def status(self) -> int:
        return self._watch().status if self.page.url.startswith("http") else 0

    def system(self) -> str:
        """Playwright's WebKit calls itself a Macintosh everywhere, and its devices have agents of their own."""
        return "" if self._sessions else platform.system().replace("Darwin", "macOS")

    def _watch(self) -> PlaywrightRequests:
        if watch := PlaywrightRequests.of(self.page):
            return watch

        async def start() -> PlaywrightRequests:
            watch = PlaywrightRequests(self.page)
            if reaches_back:
                await watch.reach_back()
            return watch

        reaches_back = hasattr(self.page, "requests")  # since 1.56
        started: PlaywrightRequests = self.call(start if CALLER.get() else lambda: self.page._sync(start()))
        if not reaches_back:
            suppose_earlier(started.requests, self.top.run)
        return started

    def devtools(self) -> LivePage | None:
        session = self.open_session(self.page)
        return _PlaywrightPage(self, session) if session else None

    def open_session(self, target: Any) -> _PlaywrightSession | None:
        """Playwright refuses in other browsers than Chromium, and for a frame that shares its parent's process."""
        with suppress(OlhosError):
            self._sessions.append(session := self.call(self.page.context.new_cdp_session, target))
            return _PlaywrightSession(self, session)
        return None

    def close(self) -> None:
        # On a stuck or crashed page these would wait for ever; they end with the page.
        for release in (*(s.detach for s in self._sessions), *(handle.dispose for handle in self._handles)):
            if self.is_responsive:
                with suppress(OlhosError):
                    self.call(release)


@dataclass(frozen=True)
class _PlaywrightFrame:
    driver: PlaywrightDriver
    frame: Any

    @property
    def parent(self) -> Window | None:
        return _PlaywrightFrame(self.driver, parent) if (parent := self.frame.parent_frame) else None

    def owner(self) -> Any:
        return self.driver.hold(self.driver.call(self.frame.frame_element))

    def run(self, function: str, *arguments: object, timeout: float | None = None) -> Any:
        # Playwright has no call that runs a script and keeps to a deadline on a stuck page, so `timeout` goes unused.
        result = self.driver.call(self.frame.evaluate, f"(given) => ({function})(...given)", list(arguments))
        return without_lone_surrogates(result)


class _PlaywrightSession:
    def __init__(self, driver: PlaywrightDriver, session: Any) -> None:
        self._driver, self._session = driver, session
        self._has_deadline = "timeout" in inspect.signature(session.send).parameters  # not in older releases

    def send(self, method: str, params: Json | None = None) -> Json:
        deadline = {"timeout": 1000 * timeout_for(method, self._driver.timeout)} if self._has_deadline else {}
        reply: Json = without_lone_surrogates(self._driver.call(self._session.send, method, params, **deadline))
        return reply


class _PlaywrightPage(LivePage):
    def __init__(self, driver: PlaywrightDriver, session: _PlaywrightSession) -> None:
        super().__init__(driver)
        self._playwright, self._session = driver, session
        self._frames: dict[Any, _PlaywrightSession] = {}

    def _send(self, method: str, params: Json | None) -> Json:
        return self._session.send(method, params)

    def remote_frames(self) -> list[Renderer]:
        present = [frame for frame in self._playwright.page.frames if frame.parent_frame]
        for frame in present:
            if frame not in self._frames and (session := self._playwright.open_session(frame)):
                self._frames[frame] = session
        return [self._frames[frame] for frame in present if frame in self._frames]
