"""A Playwright page, of the sync or the async API."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from olhos.capture.cdp import Json, without_lone_surrogates
from olhos.capture.live.driver import BorrowedPage, Window, translated
from olhos.capture.live.loop import check_api, check_wanted, finished
from olhos.capture.page import Renderer, UnresponsiveError
from olhos.capture.session import timeout_for
from olhos.errors import OlhosError
from olhos.screen import Box

_FIRST_TRY = 3.0  # seconds for a screenshot of the window


class PlaywrightDriver:
    def __init__(self, page: Any, timeout: float) -> None:
        check_api(page)
        self.page, self.timeout, self.answers = page, timeout, True
        self._sessions: list[Any] = []
        self._handles: list[Any] = []

    def call(self, method: Callable[..., Any], *arguments: object, **keywords: Any) -> Any:
        with translated(self, keywords.get("timeout", 1000 * self.timeout) / 1000):
            return finished(method(*arguments, **keywords))

    @property
    def top(self) -> Window:
        return _Frame(self, self.page.main_frame)

    def frames(self) -> list[Window]:
        return [_Frame(self, frame) for frame in self.page.frames if frame.parent_frame]

    def elements(self, part: Any) -> tuple[Window, list[Any]]:
        if hasattr(part, "child_frames"):
            handles = [] if part.is_detached() else [self.call(part.frame_element)]
        else:
            handles = self.call(part.element_handles)
        self._handles += handles
        frame = self.call(handles[0].owner_frame) if handles else None
        return (_Frame(self, frame), handles) if frame else (self.top, [])

    def hold(self, handle: Any) -> Any:
        """Keep a handle until `close`."""
        self._handles.append(handle)
        return handle

    def screenshot(self, area: Box | None) -> bytes:
        # A screenshot through a DevTools session of our own would reset the page's device scale.
        beyond = {"full_page": True, "clip": area._asdict()} if area else {}
        shoot = partial(self.call, self.page.screenshot, caret="initial", **beyond)
        allowed = max(self.timeout, 30)
        try:
            return bytes(shoot(timeout=1000 * (allowed if area else _FIRST_TRY)))
        except UnresponsiveError:  # Chromium never answers if the document is replaced meanwhile
            self.check_alive()
            self.answers = True
            return bytes(shoot(timeout=1000 * allowed))

    def check_alive(self) -> None:
        """Playwright's own calls tell of a crash at once, which a DevTools call does not."""
        check_wanted()
        self.call(self.page.locator(":root").first.wait_for, state="attached", timeout=1000 * self.timeout)

    def devtools(self) -> BorrowedPage | None:
        self.check_alive()
        session = self.open_session(self.page)
        return _DevToolsPage(self, session) if session else None

    def open_session(self, target: Any) -> _Session | None:
        """Playwright refuses in other browsers than Chromium, and for a frame that shares its parent's process."""
        with suppress(OlhosError):
            self._sessions.append(session := self.call(self.page.context.new_cdp_session, target))
            return _Session(self, session)
        return None

    def close(self) -> None:
        # On a stuck or crashed page these would wait for ever; they end with the page.
        for release in (*(s.detach for s in self._sessions), *(handle.dispose for handle in self._handles)):
            if self.answers:
                with suppress(OlhosError):
                    self.call(release)


@dataclass(frozen=True)
class _Frame:
    driver: PlaywrightDriver
    frame: Any

    @property
    def parent(self) -> Window | None:
        return _Frame(self.driver, parent) if (parent := self.frame.parent_frame) else None

    def owner(self) -> Any:
        return self.driver.hold(self.driver.call(self.frame.frame_element))

    def run(self, function: str, *arguments: object, timeout: float | None = None) -> Any:
        # Playwright has no call that runs a script and keeps to a deadline on a stuck page, so `timeout` goes unused.
        result = self.driver.call(self.frame.evaluate, f"(given) => ({function})(...given)", list(arguments))
        return without_lone_surrogates(result)


class _Session:
    def __init__(self, driver: PlaywrightDriver, session: Any) -> None:
        self._driver, self._session = driver, session
        self._has_deadline = "timeout" in inspect.signature(session.send).parameters  # not in older releases

    def send(self, method: str, params: Json | None = None) -> Json:
        deadline = {"timeout": 1000 * timeout_for(method, self._driver.timeout)} if self._has_deadline else {}
        reply: Json = without_lone_surrogates(self._driver.call(self._session.send, method, params, **deadline))
        return reply


class _DevToolsPage(BorrowedPage):
    def __init__(self, driver: PlaywrightDriver, session: _Session) -> None:
        super().__init__(driver)
        self._playwright, self._session = driver, session
        self._frames: dict[Any, _Session] = {}

    def _send(self, method: str, params: Json | None) -> Json:
        return self._session.send(method, params)

    def remote_frames(self) -> list[Renderer]:
        present = [frame for frame in self._playwright.page.frames if frame.parent_frame]
        for frame in present:
            if frame not in self._frames and (session := self._playwright.open_session(frame)):
                self._frames[frame] = session
        return [self._frames[frame] for frame in present if frame in self._frames]
