"""A page that olhos opens itself, in a browser context of its own."""

from __future__ import annotations

import base64
import json
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path

from olhos.capture.cdp import Connection, Json, ProtocolError
from olhos.capture.credentials import Credentials
from olhos.capture.failures import CRASHED, load_failure, status_failure
from olhos.capture.page import Renderer, UnresponsiveError, screenshot_params, script
from olhos.capture.plan import Plan
from olhos.capture.targets import Address, file_path, is_inside, origin, url_name
from olhos.capture.traffic import Traffic
from olhos.errors import OlhosError
from olhos.screen import Box

_HEAVY_COMMANDS = {"Page.captureScreenshot", "DOMSnapshot.captureSnapshot"}
_HEAVY_TIMEOUT = 60.0
_SHORTEST_TIMEOUT = 3.0  # page.js waits for a second or two on purpose
_AUTO_ATTACH = {"autoAttach": True, "waitForDebuggerOnStart": True, "flatten": True, "filter": [{"type": "iframe"}]}


class Session:
    """A DevTools session in which every command has a deadline."""

    def __init__(self, connection: Connection, session_id: str, timeout: float) -> None:
        self._connection, self.id, self.timeout = connection, session_id, timeout
        self.failure: OlhosError | None = None

    def post(self, method: str, params: Json | None = None) -> Future[Json]:
        return self._connection.post(method, params, self.id)

    def send(self, method: str, params: Json | None = None) -> Json:
        reply = self.post(method, params)
        if self.failure:
            raise self.failure
        timeout = max(self.timeout, _HEAVY_TIMEOUT if method in _HEAVY_COMMANDS else _SHORTEST_TIMEOUT)
        try:
            return reply.result(timeout)
        except TimeoutError:
            raise UnresponsiveError(timeout) from None

    def fail(self, failure: OlhosError) -> None:
        self.failure = self.failure or failure
        self._connection.abandon(self.id, self.failure)


class OwnPage:
    def __init__(self, connection: Connection, *, isolated: bool) -> None:
        """Open a blank tab. One that is not isolated shares the cookies of the browser's own profile."""
        self._connection = connection
        self._context: Json = {}
        if isolated:
            self._context = connection.call("Target.createBrowserContext", {"disposeOnDetach": True})
            connection.post("Browser.setDownloadBehavior", {"behavior": "deny", **self._context})
        tab = {"url": "about:blank", "background": not isolated, **self._context}
        self._id: str = connection.call("Target.createTarget", tab)["targetId"]
        attached = connection.call("Target.attachToTarget", {"targetId": self._id, "flatten": True})
        self._session = Session(connection, attached["sessionId"], _HEAVY_TIMEOUT)
        self._frames: dict[str, Session] = {}
        self._traffic = Traffic()
        self._credentials = Credentials()
        self._workspace: Path | None = None
        self._set_up: list[tuple[str, Json]] = []  # the commands that every process of the page gets
        self._statuses: dict[str, int] = {}  # of the top frame's documents, by loader
        self._errors: dict[str, str] = {}
        self._document: Json = {}
        self._parsed = threading.Event()
        self._allow_status = False
        connection.listen(self._session.id, partial(self._on_event, self._session))

    def load(
        self, address: Address, plan: Plan, viewport: tuple[int, int], credentials: Credentials, workspace: Path | None
    ) -> None:
        """Navigate, and return once the document is parsed."""
        self._credentials, self._workspace, self._session.timeout = credentials, workspace, plan.timeout
        self._allow_status = plan.allow_status
        self._prepare(plan, viewport)
        seeding = self._seed_storage()
        self._parsed.clear()
        deadline = time.monotonic() + plan.timeout
        try:
            reply = self._session.post("Page.navigate", {"url": address.url}).result(plan.timeout)
            if (code := reply.get("errorText")) and reply.get("loaderId") not in self._statuses:
                raise load_failure(address.name, code)
            if code == "net::ERR_ABORTED":
                raise load_failure(address.name, code)
            if reply.get("loaderId") and not self._parsed.wait(deadline - time.monotonic()):
                raise TimeoutError
        except ProtocolError:
            raise OlhosError(f"{address.name} is not a URL that the browser accepts: check its spelling.") from None
        except TimeoutError:
            raise OlhosError(
                f"{address.name} timed out, not loaded after {plan.timeout:g} s: look for a slow server or a script "
                "stuck in a loop, or raise --load-timeout."
            ) from None
        if seeding:  # or a reload would bring back what the page has since removed
            self._session.post("Page.removeScriptToEvaluateOnNewDocument", seeding)

    def check_document(self) -> None:
        loader = self._document.get("loaderId", "")
        failed = self._document.get("unreachableUrl")
        name = url_name(failed or self._document.get("url", ""))
        if (status := self._statuses.get(loader, 200)) >= 400:
            if not self._allow_status:
                raise status_failure(name, status)
        elif failed:
            raise load_failure(name, self._errors.get(loader, "a network error"))

    def send(self, method: str, params: Json | None = None) -> Json:
        return self._session.send(method, params)

    def remote_frames(self) -> list[Renderer]:
        return [*self._frames.values()]

    def screenshot(self, area: Box | None) -> bytes:
        return base64.b64decode(self.send("Page.captureScreenshot", screenshot_params(area))["data"])

    def await_network(self, patience: float) -> bool:
        return self._traffic.wait(patience, time.monotonic() + self._session.timeout / 2)

    def close(self) -> None:
        for session in (self._session, *self._frames.values()):
            session.fail(OlhosError("The tab is closed: open the page again."))
        if self._context:
            self._connection.post("Target.disposeBrowserContext", self._context)
        else:  # a tab among the user's own must be gone before the connection is
            with suppress(OlhosError):
                self._connection.call("Target.closeTarget", {"targetId": self._id})

    def _prepare(self, plan: Plan, viewport: tuple[int, int]) -> None:
        guarded = [f"{self._credentials.origin}/*"] if self._credentials.headers else []
        guarded += ["file:*"] if self._workspace else []
        scheme = {"name": "prefers-color-scheme", "value": "dark" if plan.dark else "light"}
        self._set_up = [
            ("Inspector.enable", {}),
            ("Page.enable", {}),
            ("Network.enable", {"maxTotalBufferSize": 0, "maxResourceBufferSize": 0, "maxPostDataSize": 4096}),
            ("Page.addScriptToEvaluateOnNewDocument", {"source": script("timers.js")}),
            ("Emulation.setEmulatedMedia", {"features": [scheme]}),
            ("Emulation.setFocusEmulationEnabled", {"enabled": True}),
            ("Target.setAutoAttach", _AUTO_ATTACH),
        ]
        if guarded:
            self._set_up.append(("Fetch.enable", {"patterns": [{"urlPattern": pattern} for pattern in guarded]}))
        if self._credentials.headers or not self._context:
            self._set_up.append(("Network.setBypassServiceWorker", {"bypass": True}))
        if not self._context:
            self._set_up.append(("Network.setCacheDisabled", {"cacheDisabled": True}))
        width, height = viewport
        screen = {"width": width, "height": height, "screenWidth": width, "screenHeight": height}
        commands = [
            *self._set_up,
            ("Emulation.setScrollbarsHidden", {"hidden": True}),
            ("Emulation.setDeviceMetricsOverride", screen | {"deviceScaleFactor": plan.scale, "mobile": False}),
        ]
        try:
            for reply in [self._session.post(*command) for command in commands]:
                reply.result(_HEAVY_TIMEOUT)
        except TimeoutError:
            raise UnresponsiveError(_HEAVY_TIMEOUT) from None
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

    def _on_event(self, session: Session, event: str, params: Json) -> None:
        if event.startswith("Network."):
            self._traffic.note(event, params)
        match event:
            case "Page.javascriptDialogOpening":
                session.post("Page.handleJavaScriptDialog", {"accept": params["type"] in ("alert", "beforeunload")})
            case "Fetch.requestPaused":
                self._answer(session, params)
            case "Network.responseReceived" if params["type"] == "Document" and params.get("frameId") == self._id:
                self._statuses[params["loaderId"]] = params["response"]["status"]
            case "Network.loadingFailed" if params["type"] == "Document":
                self._errors[params["requestId"]] = params["errorText"]
            case "Page.frameNavigated" if params["frame"]["id"] == self._id:
                self._document = params["frame"]
                self._traffic.forget(but=self._document["loaderId"])
            case "Page.domContentEventFired" | "Page.frameStoppedLoading" if session is self._session:
                if self._document and params.get("frameId", self._id) == self._id:
                    self._parsed.set()
            case "Target.attachedToTarget":
                self._adopt(Session(self._connection, params["sessionId"], self._session.timeout))
            case "Target.detachedFromTarget":
                if frame := self._frames.pop(params["sessionId"], None):
                    frame.fail(ProtocolError("a frame went away"))
            case "Inspector.targetCrashed":
                self._end(CRASHED)
            case "Inspector.detached" if session is self._session:
                self._end("The tab closed during the capture: check whether the page closes its own window.")
            case "Connection.closed":
                self._end(params["message"])

    def _end(self, message: str) -> None:
        for session in (self._session, *self._frames.values()):
            session.fail(OlhosError(message))
        self._traffic.forget()
        self._parsed.set()

    def _adopt(self, frame: Session) -> None:
        self._frames[frame.id] = frame
        self._connection.listen(frame.id, partial(self._on_event, frame))
        for command in (*self._set_up, ("Runtime.runIfWaitingForDebugger", {})):
            frame.post(*command)

    def _answer(self, session: Session, paused: Json) -> None:
        request, answer = paused["request"], {"requestId": paused["requestId"]}
        if request["url"].startswith("file:"):
            if self._workspace and not is_inside(file_path(request["url"]), self._workspace):
                session.post("Fetch.failRequest", answer | {"errorReason": "AccessDenied"})
                return
        elif origin(request["url"]) == self._credentials.origin:
            # These apply to one hop, so a redirect to another origin goes without them.
            headers = {name.lower(): value for name, value in request["headers"].items()} | self._credentials.headers
            answer["headers"] = [{"name": name, "value": value} for name, value in headers.items()]
        session.post("Fetch.continueRequest", answer)
