"""A Selenium driver, local or on a grid."""

from __future__ import annotations

import base64
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

from olhos.capture.cdp import Connection, Json, ProtocolError, without_lone_surrogates
from olhos.capture.failures import OPEN_DIALOG
from olhos.capture.live.driver import ClosedError, LivePage, Window, translated
from olhos.capture.live.loop import check_wanted
from olhos.capture.live.selenium_requests import DevToolsRequests, ScriptedRequests
from olhos.capture.live.tiles import stitch
from olhos.capture.page import Renderer, local_frames, screenshot_params, script
from olhos.capture.requests import Requests
from olhos.capture.session import SLOW_TIMEOUT, CdpSession, timeout_for
from olhos.errors import OlhosError
from olhos.screen import Box

_DEEPEST_FRAME = 8  # a page can frame itself
_WATCHES: WeakKeyDictionary[Any, dict[str, DevToolsRequests | ScriptedRequests]] = WeakKeyDictionary()  # by window


class SeleniumDriver:
    """A driver stands in one frame at a time. We move it about, and put it back where the test left it."""

    def __init__(self, driver: Any, timeout: float) -> None:
        self.driver, self.timeout, self.is_responsive = driver, timeout, True
        self.top = _SeleniumFrame(self, ())
        self._place: _SeleniumFrame | None = None  # where the driver stands, if we know
        self._start: _SeleniumFrame | None = None
        self._page: _SeleniumPage | None = None
        self._watch: DevToolsRequests | ScriptedRequests | None = None

    def call(self, method: Callable[..., Any], *arguments: object, timeout: float | None = None) -> Any:
        pending: Future[Any] = Future()

        def ask() -> None:
            try:
                pending.set_result(method(*arguments))
            except Exception as error:
                pending.set_exception(error)

        threading.Thread(target=ask, daemon=True).start()  # the driver itself would wait minutes for a stuck page
        with translated(self, timeout := timeout or timeout_for("", self.timeout)):
            return without_lone_surrogates(pending.result(timeout))

    def run_here(self, function: str, *arguments: object, timeout: float | None = None) -> Any:
        return self.call(self.driver.execute_script, f"return ({function})(...arguments)", *arguments, timeout=timeout)

    def enter(self, frame: _SeleniumFrame) -> None:
        self._find_start()
        if self._place != frame:
            self._place = None
            self.call(self.driver.switch_to.default_content)
            for owner in frame.owners:
                self.call(self.driver.switch_to.frame, owner)
            self._place = frame

    def _find_start(self) -> _SeleniumFrame:
        """WebDriver does not say which frame it stands in, so we leave a mark there and look for it from the top."""
        if not self._start:
            self._start = self.top
            if self.run_here(script("live/whereabouts.js"), "mark"):
                self._place = self.top
            else:
                marked = (frame for frame in self._inside(self.top) if frame.run(script("live/whereabouts.js"), "take"))
                self._start = next(marked, self.top)
        return self._start

    def frames(self) -> list[Window]:
        return [*self._inside(self.top)]

    def _inside(self, parent: _SeleniumFrame) -> list[_SeleniumFrame]:
        found: list[_SeleniumFrame] = []
        if len(parent.owners) < _DEEPEST_FRAME:
            with suppress(ProtocolError):  # a frame may go at any moment
                for owner in parent.run(script("live/whereabouts.js"), "owners"):
                    frame = _SeleniumFrame(self, (*parent.owners, owner))
                    found += [frame, *self._inside(frame)]
        return found

    def elements(self, part: Any) -> tuple[Window, list[Any]]:
        start = self._find_start()
        for window in dict.fromkeys((start, self.top)):
            with suppress(ProtocolError):  # it is known only in its own frame, and only while it is on the page
                window.run("() => 0", part)
                return window, [part]
        return start, []

    def screenshot(self, area: Box | None) -> bytes:
        return stitch(self.top, area, self._window_png) if area else self._window_png()

    def _window_png(self) -> bytes:
        self.enter(self.top)
        return bytes(self.call(self.driver.get_screenshot_as_png, timeout=max(self.timeout, SLOW_TIMEOUT)))

    def check_alive(self) -> None:
        check_wanted()
        if self.call(self._has_dialog):  # any other command would dismiss it
            self.is_responsive = False
            raise OlhosError(OPEN_DIALOG)

    def _has_dialog(self) -> bool:
        try:
            return bool(self.driver.switch_to.alert)
        except Exception as error:
            if type(error).__name__ != "NoAlertPresentException":
                raise
            return False

    def requests(self) -> Requests:
        if not self._watch:
            window = self.call(lambda: self.driver.current_window_handle)
            watches = _WATCHES.setdefault(self.driver, {})
            self._watch = watches[window] = watches.get(window) or self._start_watch(window)
        return self._watch.refreshed(self.top.run)

    def _start_watch(self, window: str) -> DevToolsRequests | ScriptedRequests:
        if address := self._debugger_address():
            with suppress(OlhosError):  # the port may be out of reach, as in a container
                watch = DevToolsRequests(address, window, self.top.run)
                watch.close_with(self.driver)
                return watch
        return ScriptedRequests()

    def pause(self, seconds: float) -> None:
        check_wanted()
        time.sleep(seconds)

    def status(self) -> int:
        return 0

    def system(self) -> str:
        return ""

    def _vendor(self) -> Json | None:
        return next(filter(None, map(self.driver.capabilities.get, ("goog:chromeOptions", "ms:edgeOptions"))), None)

    def _debugger_address(self) -> str | None:
        """The driver's commands give no events and reach no other process's frames, but a local browser's port does."""
        return (self._vendor() or {}).get("debuggerAddress") if hasattr(self.driver, "service") else None

    def devtools(self) -> LivePage | None:
        if self._vendor() is None or not hasattr(self.driver, "execute_cdp_cmd"):
            return None
        self._page = _SeleniumPage(self, self._debugger_address())
        with suppress(ProtocolError):  # a grid need not pass DevTools commands on
            self._page.send("Page.getFrameTree")
            return self._page
        return None

    def close(self) -> None:
        if self._page:
            self._page.close()
        if self._start and self.is_responsive:
            with suppress(OlhosError):
                self.enter(self._start)


@dataclass(frozen=True)
class _SeleniumFrame:
    driver: SeleniumDriver
    owners: tuple[Any, ...]  # the <iframe> elements that lead to it

    @property
    def parent(self) -> Window | None:
        return _SeleniumFrame(self.driver, self.owners[:-1]) if self.owners else None

    def owner(self) -> Any:
        return self.owners[-1]

    def run(self, function: str, *arguments: object, timeout: float | None = None) -> Any:
        try:
            self.driver.enter(self)
            return self.driver.run_here(function, *arguments, timeout=timeout)
        except ClosedError as error:  # WebDriver has one error for a closed window and a removed frame
            raise ProtocolError("a frame went away") if self.owners else error from None


class _SeleniumPage(LivePage):
    def __init__(self, driver: SeleniumDriver, address: str | None) -> None:
        super().__init__(driver)
        self._selenium, self._address = driver, address
        self._connection: Connection | None = None
        self._frames: dict[str, CdpSession] = {}

    def _send(self, method: str, params: Json | None) -> Json:
        selenium = self._selenium
        timeout = timeout_for(method, selenium.timeout)
        reply: Json = selenium.call(selenium.driver.execute_cdp_cmd, method, params or {}, timeout=timeout)
        return reply

    def remote_frames(self) -> list[Renderer]:
        targets = self.send("Target.getTargets", {"filter": [{"type": "iframe"}]})["targetInfos"]
        if not targets or not self._address:
            return []
        connection = self._connection = self._connection or Connection(self._address)
        known = {frame["id"] for frame in local_frames(self)}
        found: list[Renderer] = []
        # Other tabs' frames are listed too: keep those that descend from this page.
        while children := [t for t in targets if t["targetId"] not in known and t.get("parentFrameId") in known]:
            for frame_id in (child["targetId"] for child in children):
                known.add(frame_id)
                with suppress(ProtocolError):
                    if frame_id not in self._frames:
                        attached = connection.call("Target.attachToTarget", {"targetId": frame_id, "flatten": True})
                        self._frames[frame_id] = CdpSession(connection, attached["sessionId"], self._selenium.timeout)
                    known.update(frame["id"] for frame in local_frames(self._frames[frame_id]))
                    found.append(self._frames[frame_id])
        return found

    def screenshot(self, area: Box | None) -> bytes:
        if not area:  # Chromium never answers if the document is replaced meanwhile, and WebDriver then asks again
            return super().screenshot(None)
        return base64.b64decode(self.send("Page.captureScreenshot", screenshot_params(area))["data"])

    def close(self) -> None:
        if self._connection:
            self._connection.close()
