"""A page that olhos opens itself."""

from __future__ import annotations

import base64
import json
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from olhos.capture.cdp import Connection, Json, ProtocolError
from olhos.capture.credentials import Credentials
from olhos.capture.failures import CRASHED, load_failure, status_failure, truncation
from olhos.capture.page import Incidents, Renderer, UnresponsiveError, screenshot_params, script
from olhos.capture.plan import Plan
from olhos.capture.requests import Requests
from olhos.capture.session import SLOW_TIMEOUT, CdpSession, Command, timeout_for
from olhos.capture.targets import Address, SitemapError, file_path, is_inside, origin, url_name
from olhos.capture.traffic import LISTENING, Traffic
from olhos.errors import OlhosError
from olhos.screen import Box

_WIDEST_PHONE = 600
_LONGEST_DIALOG = 2000
_WIPE_TIMEOUT = 3.0  # past this, a new tab is the quicker way
_IS_A_SITEMAP = "['urlset', 'sitemapindex'].some((name) => document.getElementsByTagNameNS('*', name).length)"

Fence = Callable[[str], str]  # why the top frame may not go to a URL, as in "another origin"; empty if it may


class NoPageError(OlhosError):
    """The address gave a download, or led past the fence."""

    def __init__(self, message: str, reason: str = "a download") -> None:
        super().__init__(message)
        self.reason = reason


class StatusError(OlhosError):
    def __init__(self, name: str, status: int) -> None:
        super().__init__(str(status_failure(name, status)))
        self.status = status


class OwnPage:
    """A tab, in a browser context of its own unless it is to share the log-ins of the user's browser.

    A new context costs more than most pages do, so a tab whose page kept to one origin can be wiped and used for that
    origin again: `leave`, then `reclaim`.
    """

    def __init__(self, connection: Connection, *, isolated: bool) -> None:
        self.documents = 0  # that the top frame has had since the load began
        self.confirms = False  # the answer to confirm()
        self.dialogs: deque[tuple[str, str]] = deque(maxlen=10)
        self.said: deque[str] = deque(maxlen=10)  # by the dialogs since the load, or since the last action
        self._connection = connection
        self._context: Json = {}
        if isolated:
            self._context = connection.call("Target.createBrowserContext", {"disposeOnDetach": True})
            connection.post("Browser.setDownloadBehavior", {"behavior": "deny", **self._context})
        tab = {"url": "about:blank", "background": not isolated, **self._context}
        self._id: str = connection.call("Target.createTarget", tab)["targetId"]
        attached = connection.call("Target.attachToTarget", {"targetId": self._id, "flatten": True})
        self._session = CdpSession(connection, attached["sessionId"], SLOW_TIMEOUT)
        self._frames: dict[str, CdpSession] = {}
        self._traffic = Traffic()
        self._credentials = Credentials()
        self._workspace: Path | None = None
        self._allow_status = False
        self._fence: Fence | None = None
        self._stopped: NoPageError | None = None  # once the page has tried to go past the fence
        self._set_up: list[Command] = []  # what every process of the page is told for this load
        self._statuses: dict[str, int] = {}  # of the top frame's documents, by loader
        self._errors: dict[str, str] = {}
        self._frame_urls: dict[str, str] = {}  # of the inner frames' documents, by loader
        self._document: Json = {}
        self._replaced: Future[Json] = Future()  # done when the next document comes
        self._parsed = threading.Event()
        self._origins: set[str] = set()  # that have had a document here
        self._wipeable = isolated
        self._scripts: list[Json] = []
        connection.listen(self._session.id, partial(self._on_event, self._session))
        for command in _constant_set_up():
            self._session.post(*command)
        for domain in ("DOM", "CSS"):  # for the fonts in use
            self._session.post(f"{domain}.enable")

    def load(
        self,
        address: Address,
        plan: Plan,
        viewport: tuple[int, int],
        credentials: Credentials,
        workspace: Path | None,
        fence: Fence | None = None,
    ) -> None:
        """Navigate, and return once the document is parsed."""
        self._credentials, self._workspace, self._session.timeout = credentials, workspace, plan.timeout
        self._allow_status, self._fence, self._stopped = plan.allow_status, fence, None
        self._prepare(plan, viewport)
        seeding = self._seed_storage()
        self._document, self._statuses, self._errors, self._frame_urls = {}, {}, {}, {}
        self.documents = 0
        self.said.clear()
        self._parsed.clear()
        deadline = time.monotonic() + plan.timeout
        try:
            reply = self._session.send("Page.navigate", {"url": address.url}, plan.timeout)
            # An error status is judged with the rest of the document, but an aborted load leaves no document.
            if (code := reply.get("errorText")) and ("ABORTED" in code or reply.get("loaderId") not in self._statuses):
                self._check_fence()
                failure = load_failure(address.name, code)
                raise NoPageError(str(failure)) if "ABORTED" in code else failure
            if reply.get("loaderId") and not self._parsed.wait(deadline - time.monotonic()):
                raise UnresponsiveError(plan.timeout)
        except ProtocolError:
            raise OlhosError(f"{address.name} is not a URL that the browser accepts: check its spelling.") from None
        except UnresponsiveError:
            raise OlhosError(
                f"{address.name} timed out, not loaded after {plan.timeout:g} s: look for a slow server or a script "
                "stuck in a loop, or raise --load-timeout."
            ) from None
        if seeding:  # or a reload would bring back what the page has since removed
            self._session.post("Page.removeScriptToEvaluateOnNewDocument", seeding)

    def add_script(self, source: str) -> None:
        """It runs before the scripts of each document, until the tab is left."""
        self._scripts.append(self.send("Page.addScriptToEvaluateOnNewDocument", {"source": source}))

    def resize(self, plan: Plan, viewport: tuple[int, int]) -> None:
        self._session.send_all(_window(plan, viewport), SLOW_TIMEOUT)

    @property
    def media_type(self) -> str:
        return str(self._document.get("mimeType", ""))

    def evaluate(self, expression: str) -> Any:
        """In the page's own world."""
        reply = self.send("Runtime.evaluate", {"expression": expression, "returnByValue": True, "awaitPromise": True})
        if "exceptionDetails" in reply:
            raise ProtocolError("a script failed in it")
        return reply["result"].get("value")

    def cookies(self) -> list[Json]:
        return list(self._connection.call("Storage.getCookies", self._context)["cookies"])

    def _check_fence(self) -> None:
        if self._stopped:
            raise self._stopped

    def check_document(self) -> None:
        self._check_fence()
        loader = self._document.get("loaderId", "")
        failed = self._document.get("unreachableUrl")
        name = url_name(failed or self._document.get("url", ""))
        if (status := self._statuses.get(loader, 200)) >= 400:
            if not self._allow_status:
                raise StatusError(name, status)
        elif failed:
            raise load_failure(name, self._errors.get(loader, "a network error"))
        elif "ABORTED" not in (code := self._errors.get(loader, "ABORTED")):  # a page may stop its own loading
            raise truncation(name, code)
        elif self.media_type == "application/pdf":  # its viewer gives no sign of having drawn the pages
            raise NoPageError(f"{name} is a PDF: export the page to check as a PNG, and give that.")
        elif self.media_type.endswith("/xml") and self.evaluate(_IS_A_SITEMAP):
            raise SitemapError(name)

    def incidents(self) -> Incidents:
        broken = (self._frame_urls.get(loader) for loader, code in [*self._errors.items()] if "ABORTED" not in code)
        return Incidents(tuple(self.said), *self._traffic.missing(), frozenset(filter(None, broken)))

    def send(self, method: str, params: Json | None = None) -> Json:
        return self._session.send(method, params)

    def remote_frames(self) -> list[Renderer]:
        return [*self._frames.values()]

    def screenshot(self, area: Box | None) -> bytes:
        return self.order_screenshot(area)()

    def order_screenshot(self, area: Box | None) -> Callable[[], bytes]:
        replaced = self._replaced
        reply = self._session.post(method := "Page.captureScreenshot", screenshot_params(area))

        def collect() -> bytes:
            # Chromium never answers if the document is replaced meanwhile.
            timeout = timeout_for(method, self._session.timeout)
            wait([reply, replaced], timeout, FIRST_COMPLETED)
            if not reply.done():
                raise ProtocolError("the page moved on") if replaced.done() else UnresponsiveError(timeout)
            return base64.b64decode(self._session.wait(reply, timeout)["data"])

        return collect

    def requests(self) -> Requests:
        return self._traffic.requests

    def pause(self, seconds: float) -> None:
        time.sleep(seconds)

    def leave(self) -> bool:
        """Start to empty the tab, without waiting. False if it cannot be wiped and has to be closed."""
        if not self._wipeable or len(self._origins) != 1 or self._session.failure:
            return False
        self._parsed.clear()
        while self._scripts:
            self._session.post("Page.removeScriptToEvaluateOnNewDocument", self._scripts.pop())
        self._session.post("Emulation.setScriptExecutionDisabled", {"value": True})  # no last word as it unloads
        # Unlike Page.navigate, this keeps the process and the origin.
        self._session.post("Runtime.evaluate", {"expression": "location.replace('about:blank')"})
        return True

    def reclaim(self, address: Address) -> bool:
        """Finish what `leave` began. False if the tab is not fit for this address and has to be closed."""
        if self._origins != {site := _storage_origin(address.url)}:
            return False
        wipe: list[Command] = [
            ("Storage.clearDataForOrigin", {"origin": site, "storageTypes": "all"}),
            ("Network.clearBrowserCookies", {}),
            ("Page.resetNavigationHistory", {}),
            ("Emulation.setScriptExecutionDisabled", {"value": False}),
        ]
        with suppress(OlhosError):
            if self._parsed.wait(_WIPE_TIMEOUT) and self._document.get("url") == "about:blank":
                cleared = self._session.post("Runtime.evaluate", {"expression": script("wipe.js")})
                self._session.send_all(wipe, _WIPE_TIMEOUT)
                return self._wipeable and "exceptionDetails" not in self._session.wait(cleared, _WIPE_TIMEOUT)
        return False

    def close(self) -> None:
        self._end("The tab is closed: open the page again.")
        if self._context:
            self._connection.post("Target.disposeBrowserContext", self._context)
        else:  # a tab among the user's own must be gone before the connection is
            with suppress(OlhosError):
                self._connection.call("Target.closeTarget", {"targetId": self._id})

    def _prepare(self, plan: Plan, viewport: tuple[int, int]) -> None:
        guarded = [f"{self._credentials.origin}/*"] if self._credentials.headers else []
        guarded += ["file:*"] if self._workspace else []
        patterns = [{"urlPattern": pattern} for pattern in guarded]
        patterns += [{"urlPattern": "*", "resourceType": "Document"}] if self._fence else []
        scheme = {"name": "prefers-color-scheme", "value": "dark" if plan.dark else "light"}
        bypasses = bool(self._credentials.headers or self._fence) or not self._context
        self._set_up = [
            ("Emulation.setEmulatedMedia", {"features": [scheme]}),
            ("Fetch.enable", {"patterns": patterns}) if patterns else ("Fetch.disable", {}),
            # A worker's requests would go without our headers, and one in the user's profile may hold an old page.
            ("Network.setBypassServiceWorker", {"bypass": bypasses}),
        ]
        self._session.send_all([*self._set_up, *_window(plan, viewport)], SLOW_TIMEOUT)
        if cookies := self._credentials.cookies:
            try:
                self._connection.call("Storage.setCookies", {"cookies": cookies, **self._context})
            except ProtocolError:
                raise OlhosError("The browser refused a cookie: check each one's name, value and domain.") from None

    def _seed_storage(self) -> Json | None:
        if not (stored := self._credentials.local_storage):
            return None
        source = f"({script('storage.js')})({json.dumps(stored)})"
        return self.send("Page.addScriptToEvaluateOnNewDocument", {"source": source, "worldName": "olhos"})

    def _on_event(self, session: CdpSession, event: str, params: Json) -> None:
        self._traffic.note(session.id, event, params)
        match event:
            case "Page.javascriptDialogOpening":
                self.dialogs.append((params["type"], params["message"]))
                if params["type"] != "beforeunload":
                    self.said.append(params["message"][:_LONGEST_DIALOG])
                accept = params["type"] in ("alert", "beforeunload") or (self.confirms and params["type"] == "confirm")
                session.post("Page.handleJavaScriptDialog", {"accept": accept})
            case "Fetch.requestPaused":
                self._answer(session, params)
            case "Network.responseReceived" if params["type"] == "Document" and params.get("frameId") == self._id:
                self._statuses[params["loaderId"]] = params["response"]["status"]
            case "Network.loadingFailed" if params["type"] == "Document":
                self._errors[params["requestId"]] = params["errorText"]
            case "Page.frameNavigated":
                self._note_document(params["frame"])
            case "Page.domContentEventFired" | "Page.frameStoppedLoading" if session is self._session:
                if self._document and params.get("frameId", self._id) == self._id:
                    self._parsed.set()
            case "Page.windowOpen":
                self._wipeable = False
            case "Target.attachedToTarget":
                inner = CdpSession(self._connection, params["sessionId"], self._session.timeout)
                self._adopt(inner, is_frame=params["targetInfo"]["type"] == "iframe")
            case "Target.detachedFromTarget":
                if frame := self._frames.pop(params["sessionId"], None):
                    frame.fail(ProtocolError("a frame went away"))
                else:
                    self._connection.abandon(params["sessionId"], ProtocolError("a worker went away"))
            case "Inspector.targetCrashed" if session is self._session or session.id in self._frames:
                self._end(CRASHED)
            case "Inspector.detached" if session is self._session:
                self._end("The tab closed during the capture: check whether the page closes its own window.")
            case "Connection.closed":
                self._end(params["message"])

    def _note_document(self, frame: Json) -> None:
        if site := _storage_origin(frame["url"]):
            self._origins.add(site)
        if frame["id"] == self._id:
            self._document = frame
            self.documents += 1
            replaced, self._replaced = self._replaced, Future()
            replaced.set_result(frame)
        else:
            self._frame_urls[frame["loaderId"]] = frame["url"]

    def _end(self, message: str) -> None:
        for session in (self._session, *self._frames.values()):
            session.fail(OlhosError(message))
        self._traffic.requests.forget(lambda _: True)
        self._parsed.set()

    def _adopt(self, inner: CdpSession, is_frame: bool) -> None:
        if is_frame:
            self._wipeable = False
            self._frames[inner.id] = inner
        self._connection.listen(inner.id, partial(self._on_event, inner))
        for command in (*_constant_set_up(), *self._set_up) if is_frame else LISTENING:
            inner.post(*command)
        inner.post("Runtime.runIfWaitingForDebugger")

    def _answer(self, session: CdpSession, paused: Json) -> None:
        request, answer = paused["request"], {"requestId": paused["requestId"]}
        is_top = paused["resourceType"] == "Document" and paused["frameId"] == self._id
        if is_top and self._fence and (why := self._fence(request["url"])):
            told = f"It leads to {why} ({url_name(request['url'].partition('?')[0])}), which was not opened."
            self._stopped = NoPageError(told, f"a redirect to {why}")
            session.post("Fetch.failRequest", answer | {"errorReason": "Aborted"})
            return
        if request["url"].startswith("file:"):
            if self._workspace and not is_inside(file_path(request["url"]), self._workspace):
                session.post("Fetch.failRequest", answer | {"errorReason": "AccessDenied"})
                return
        elif self._credentials.headers and origin(request["url"]) == self._credentials.origin:
            # These apply to one hop, so a redirect to another origin goes without them.
            headers = {name.lower(): value for name, value in request["headers"].items()} | self._credentials.headers
            answer["headers"] = [{"name": name, "value": value} for name, value in headers.items()]
        session.post("Fetch.continueRequest", answer)


def _window(plan: Plan, viewport: tuple[int, int]) -> list[Command]:
    width, height = viewport
    screen = {"width": width, "height": height, "screenWidth": width, "screenHeight": height}
    return [
        ("Emulation.setScrollbarsHidden", {"hidden": True}),
        ("Emulation.setDeviceMetricsOverride", screen | {"deviceScaleFactor": plan.scale, "mobile": False}),
        # The browser has a mouse, which a phone has not.
        ("Emulation.setTouchEmulationEnabled", {"enabled": width < min(height, _WIDEST_PHONE)}),
    ]


def _constant_set_up() -> list[Command]:
    return [
        ("Inspector.enable", {}),
        ("Page.enable", {}),
        *LISTENING,
        ("Network.setCacheDisabled", {"cacheDisabled": True}),
        ("Page.addScriptToEvaluateOnNewDocument", {"source": script("timers.js")}),
        ("Emulation.setFocusEmulationEnabled", {"enabled": True}),
    ]


def _storage_origin(url: str) -> str:
    """The origin under which a document stores data; empty for one that has none of its own."""
    return "file://" if url.startswith("file:") else origin(url) if url.startswith("http") else ""
