"""Pages that Playwright or Selenium holds open. Neither library is imported: their objects come from the caller."""

from __future__ import annotations

import base64
import inspect
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from typing import Any

from olhos.capture.cdp import Connection, Json, ProtocolError, without_lone_surrogates
from olhos.capture.failures import CRASHED
from olhos.capture.options import CaptureOptions
from olhos.capture.page import Page, Renderer, UnresponsiveError, local_frames, screenshot_params
from olhos.capture.plan import Plan
from olhos.capture.session import Session, timeout_for
from olhos.capture.targets import Live, url_name
from olhos.errors import OlhosError
from olhos.plain import printable
from olhos.screen import Box

_LOADING_OPTIONS = ("viewport", "scale", "dark", "cookies", "headers", "auth", "storage_state", "ignore_https_errors")
_CHROMIUM_ONLY = "Only Chromium browsers can be read live: use Chrome, Chromium or Edge, or pass a screenshot instead."


@contextmanager
def borrow(live: Live, plan: Plan, options: CaptureOptions) -> Iterator[Page]:
    if given := [name for name in _LOADING_OPTIONS if options.get(name)]:
        raise OlhosError(
            f"A live page is captured as it stands, so it cannot take {', '.join(given)}: set that in {live.library}."
        )
    kind = _PlaywrightPage if live.library == "Playwright" else _SeleniumPage
    with closing(kind(live.handle, plan.timeout)) as page:
        yield page


@contextmanager
def _translated(timeout: float) -> Iterator[None]:
    """Turn the library's exceptions into ours."""
    try:
        yield
    except OlhosError:
        raise
    except Exception as error:
        cause = printable(str(getattr(error, "msg", None) or error).strip().partition("\n")[0])
        words = f"{type(error).__name__} {cause}".lower()
        if "crash" in words:
            raise OlhosError(CRASHED) from error
        if "timeout" in words:
            raise UnresponsiveError(timeout) from error
        if "alert" in words:
            raise OlhosError("A dialog was open on the page: answer it before the capture.") from error
        if any(sign in words for sign in ("closed", "nosuchwindow", "invalidsession", "maxretry", "disconnected")):
            raise OlhosError("The page or its browser has been closed: capture it while it is open.") from error
        raise ProtocolError(cause) from error


class _Borrowed:
    def send(self, method: str, params: Json | None = None) -> Json:
        raise NotImplementedError

    def check_document(self) -> None:
        if failed := local_frames(self)[0].get("unreachableUrl"):
            raise OlhosError(f"The browser shows its error page for {url_name(failed)}: check that the server is up.")

    def await_network(self, patience: float) -> bool:
        return False  # what was asked before we came is out of sight


class _PlaywrightSession:
    def __init__(self, session: Any, timeout: float) -> None:
        self._session, self._timeout = session, timeout
        self._has_deadline = "timeout" in inspect.signature(session.send).parameters  # not in older releases
        self.answers = True

    def send(self, method: str, params: Json | None = None) -> Json:
        timeout = timeout_for(method, self._timeout)
        deadline = {"timeout": 1000 * timeout} if self._has_deadline else {}
        self.answers = False
        with _translated(timeout):
            reply: Json = without_lone_surrogates(self._session.send(method, params, **deadline))
        self.answers = True
        return reply

    def close(self) -> None:
        if self.answers:  # detaching from a stuck or crashed page would wait for ever; the session ends with the page
            with suppress(Exception):
                self._session.detach()


class _PlaywrightPage(_Borrowed):
    def __init__(self, page: Any, timeout: float) -> None:
        if inspect.iscoroutinefunction(page.screenshot):
            raise OlhosError(
                "Playwright's async pages cannot be read live: use its sync API, or pass `await page.screenshot()`."
            )
        if (browser := page.context.browser) and browser.browser_type.name != "chromium":
            raise OlhosError(_CHROMIUM_ONLY)
        self._page, self._timeout = page, timeout
        self._frames: dict[Any, _PlaywrightSession] = {}
        self._check_alive()
        with _translated(timeout):
            self._session = _PlaywrightSession(page.context.new_cdp_session(page), timeout)

    def send(self, method: str, params: Json | None = None) -> Json:
        return self._session.send(method, params)

    def check_document(self) -> None:
        self._session.answers = False
        self._check_alive()
        super().check_document()

    def remote_frames(self) -> list[Renderer]:
        present = [frame for frame in self._page.frames if frame.parent_frame]
        for frame in present:
            if frame not in self._frames:
                with suppress(Exception):  # Playwright refuses a frame that shares its parent's process
                    self._frames[frame] = _PlaywrightSession(self._page.context.new_cdp_session(frame), self._timeout)
        return [self._frames[frame] for frame in present if frame in self._frames]

    def screenshot(self, area: Box | None) -> bytes:
        # A screenshot through a DevTools session of our own would reset the page's device scale.
        beyond = {"full_page": True, "clip": area._asdict()} if area else {}
        with _translated(self._timeout):
            return bytes(self._page.screenshot(caret="initial", timeout=1000 * max(self._timeout, 30), **beyond))

    def close(self) -> None:
        if self._session.answers:
            for session in (self._session, *self._frames.values()):
                session.close()

    def _check_alive(self) -> None:
        """Playwright's own calls tell of a crash at once, which a DevTools call does not."""
        with _translated(self._timeout):
            self._page.locator(":root").first.wait_for(state="attached", timeout=1000 * self._timeout)


class _SeleniumPage(_Borrowed):
    def __init__(self, driver: Any, timeout: float) -> None:
        self._driver, self._timeout = driver, timeout
        vendor = next(filter(None, map(driver.capabilities.get, ("goog:chromeOptions", "ms:edgeOptions"))), None)
        if vendor is None:
            raise OlhosError(_CHROMIUM_ONLY)
        # The driver's commands cannot reach another process's frames, but a local browser's own port can.
        self._address = vendor.get("debuggerAddress") if hasattr(driver, "service") else None
        self._connection: Connection | None = None
        self._frames: dict[str, Session] = {}

    def send(self, method: str, params: Json | None = None) -> Json:
        pending: Future[Json] = Future()

        def ask() -> None:
            try:
                pending.set_result(self._driver.execute_cdp_cmd(method, params or {}))
            except Exception as error:
                pending.set_exception(error)

        threading.Thread(target=ask, daemon=True).start()  # the driver itself would wait minutes for a stuck page
        with _translated(timeout := timeout_for(method, self._timeout)):
            reply: Json = without_lone_surrogates(pending.result(timeout))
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
                        self._frames[frame_id] = Session(connection, attached["sessionId"], self._timeout)
                    known.update(frame["id"] for frame in local_frames(self._frames[frame_id]))
                    found.append(self._frames[frame_id])
        return found

    def screenshot(self, area: Box | None) -> bytes:
        return base64.b64decode(self.send("Page.captureScreenshot", screenshot_params(area))["data"])

    def close(self) -> None:
        if self._connection:
            self._connection.close()
