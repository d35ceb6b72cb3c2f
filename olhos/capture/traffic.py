"""A page's requests, from the events of DevTools."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import dataclass

from olhos.capture.cdp import Json
from olhos.capture.requests import DECISIVE_KINDS, Requests
from olhos.capture.session import Command

# A frame in another process, or a worker, tells of its requests only in a session of its own.
_INNER = [{"type": "iframe"}, {"type": "worker"}]
LISTENING: tuple[Command, ...] = (
    ("Network.enable", {"maxTotalBufferSize": 0, "maxResourceBufferSize": 0, "maxPostDataSize": 4096}),
    ("Runtime.enable", {}),
    ("Log.enable", {}),
    ("Target.setAutoAttach", {"autoAttach": True, "waitForDebuggerOnStart": True, "flatten": True, "filter": _INNER}),
)

_SHOWN_KINDS = {
    "document": "frame", "stylesheet": "stylesheet", "image": "image", "media": "media", "font": "font",
    "script": "script", "xhr": "request", "fetch": "request",
}  # fmt: skip
_FILE_KINDS = {"stylesheet", "image", "font", "script"}
_WAITED_KINDS = DECISIVE_KINDS | _FILE_KINDS
_MOST_FAILURES = 200


@dataclass
class _Asked:
    kind: str
    url: str
    session: str
    frame: str
    loader: str
    method: str
    status: int = 0


class Traffic:
    def __init__(self) -> None:
        self.requests = Requests()
        self.requests.problems.listen()
        self._lock = threading.Lock()
        self._asked: dict[str, _Asked] = {}  # by id: every request that is not over
        self._failed: dict[tuple[str, str], None] = {}

    def note(self, session: str, event: str, params: Json) -> None:
        key = params.get("requestId", "")
        self.requests.problems.note(event, params)
        with self._lock:
            asked = self._asked.get(key)
            match event:
                case "Network.requestWillBeSent":
                    self._note_request(session, key, params)
                case "Network.responseReceived" if asked:
                    self._note_response(key, asked, params["response"])
                case "Network.loadingFinished" | "Network.loadingFailed" if asked:
                    self._note_end(key, params.get("errorText"), params.get("canceled", False))
                case "Page.frameNavigated":
                    self._note_document(params["frame"])
                case "Page.frameDetached":  # one that is swapped into another process takes its new document along
                    is_swap = params.get("reason") == "swap"
                    self._forget(lambda e: e.frame == params["frameId"] and not (is_swap and e.kind == "document"))
                case "Target.detachedFromTarget":
                    self._forget(lambda each: each.session == params["sessionId"])
                case "Inspector.targetCrashed" | "Inspector.detached" | "Connection.closed":
                    self._forget(lambda each: each.session == session)

    def missing(self) -> tuple[tuple[tuple[str, str], ...], tuple[tuple[str, str], ...]]:
        """The kind and URL of the resources that failed, and of the files that are still awaited."""
        with self._lock:
            awaited = ((a.kind, a.url) for a in self._asked.values() if a.kind in _FILE_KINDS and a.status < 400)
            return tuple(self._failed), tuple(awaited)

    def _note_request(self, session: str, key: str, params: Json) -> None:
        request, kind, loader = params["request"], params.get("type", "").lower(), params.get("loaderId", "")
        # A worker's script is announced here, with no loader, and need not be reported as over.
        if kind in _SHOWN_KINDS and (loader or kind != "script"):
            self._asked[key] = _Asked(
                kind, request["url"], session, params.get("frameId", ""), loader, request["method"]
            )
            if kind in _WAITED_KINDS:
                body = request.get("postData", key if request.get("hasPostData") else "")  # a long one is left out
                self.requests.begin(key, kind, request["method"], request["url"], body)

    def _note_response(self, key: str, asked: _Asked, response: Json) -> None:
        asked.status = response["status"]
        self.requests.respond(key, asked.status, {name.lower(): value for name, value in response["headers"].items()})
        if asked.status >= 400:
            self._note_failure(asked, asked.status)
        elif asked.kind == "stylesheet" and response.get("mimeType") == "text/html":  # as an app answers any address
            self.requests.problems.failed_request(asked.method, asked.url, "it is HTML, and no style sheet")

    def _note_end(self, key: str, error: str | None, cancelled: bool) -> None:
        asked, failed = self._asked.pop(key), error is not None
        self.requests.end(key, failed)
        if failed and not cancelled:
            self._note_failure(asked, asked.status if asked.status >= 400 else error or "blocked")
        elif not failed and asked.status < 400:  # a second try has worked
            self._failed.pop((_SHOWN_KINDS[asked.kind], asked.url), None)

    def _note_document(self, frame: Json) -> None:
        is_top = "parentId" not in frame
        self._forget(lambda each: (is_top or each.frame == frame["id"]) and each.loader != frame["loaderId"])
        if is_top:
            self._failed.clear()
            self.requests.start_document()

    def _note_failure(self, asked: _Asked, outcome: int | str) -> None:
        self.requests.problems.failed_request(asked.method, asked.url, outcome)
        if len(self._failed) < _MOST_FAILURES:
            self._failed[_SHOWN_KINDS[asked.kind], asked.url] = None

    def _forget(self, is_gone: Callable[[_Asked], bool]) -> None:
        self._asked = {key: asked for key, asked in self._asked.items() if not is_gone(asked)}
        self.requests.forget(lambda key: key not in self._asked)
