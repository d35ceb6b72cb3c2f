"""The requests that a page has in flight."""

from __future__ import annotations

import threading
import time
from collections import Counter

from olhos.capture.cdp import Json

_ENDLESS_KINDS = {"EventSource", "WebSocket", "Media", "Ping", "CSPViolationReport", "Prefetch", "Preflight", "Other"}
_DATA_KINDS = {"XHR", "Fetch"}
_SHOWN_KINDS = {
    "Document": "frame", "Stylesheet": "stylesheet", "Image": "image", "Media": "media", "Font": "font",
    "Script": "script", "XHR": "request", "Fetch": "request",
}  # fmt: skip
_AWAITED_KINDS = {"stylesheet", "image", "font", "script"}
_MOST_FAILURES = 200
_ASSET_PATIENCE = 2.5  # how many times longer than for data to wait for a script, style, font or image
_POLLING_RUNS = 3  # a request that has been answered this often is a loop, which never ends


class Traffic:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._in_flight: dict[str, tuple[float, str, int]] = {}  # by id: start, kind, and what was asked
        self._answered: Counter[int] = Counter()
        self._any_since_wait = False
        self._asked: dict[str, tuple[str, str]] = {}  # by id: the kind and URL of every request that is not over
        self._failed: dict[tuple[str, str], None] = {}

    def note(self, event: str, params: Json) -> None:
        with self._changed:
            self._note_outcome(event, params)
            if event == "Network.requestWillBeSent":
                request, kind = params["request"], params.get("type", "Other")
                asked = hash((request["url"], request.get("postData")))
                # A worker's script is announced here and finishes in the worker's own session.
                if kind not in _ENDLESS_KINDS and params.get("loaderId") and self._answered[asked] < _POLLING_RUNS:
                    self._in_flight[params["requestId"]] = time.monotonic(), kind, asked
                    self._any_since_wait = True
            elif event in ("Network.loadingFinished", "Network.loadingFailed") or (
                event == "Network.responseReceived" and params["response"]["mimeType"] == "text/event-stream"
            ):
                if (done := self._in_flight.pop(params["requestId"], None)) and done[1] in _DATA_KINDS:
                    self._answered[done[2]] += 1
                self._changed.notify_all()

    def _note_outcome(self, event: str, params: Json) -> None:
        key = params.get("requestId", "")
        if event == "Network.requestWillBeSent":
            if params.get("type") in _SHOWN_KINDS and params.get("loaderId"):
                self._asked[key] = _SHOWN_KINDS[params["type"]], params["request"]["url"]
        elif key not in self._asked:
            return
        elif event == "Network.loadingFinished":
            self._failed.pop(self._asked.pop(key), None)  # a second try has worked
        elif event == "Network.loadingFailed" or (
            event == "Network.responseReceived" and params["response"]["status"] >= 400
        ):
            resource = self._asked.pop(key)
            if not params.get("canceled") and len(self._failed) < _MOST_FAILURES:
                self._failed[resource] = None

    def missing(self) -> tuple[tuple[tuple[str, str], ...], tuple[tuple[str, str], ...]]:
        """The kind and URL of the resources that failed, and of the files that are still awaited."""
        with self._changed:
            awaited = (asked for asked in self._asked.values() if asked[0] in _AWAITED_KINDS)
            return tuple(self._failed), tuple(awaited)

    def forget(self, but: str = "") -> None:
        """Drop the requests of a document that has gone, which may never be reported as over."""
        with self._changed:
            self._in_flight = {but: self._in_flight[but]} if but in self._in_flight else {}
            for record in (self._answered, self._asked, self._failed):
                record.clear()
            self._changed.notify_all()

    def wait(self, patience: float, deadline: float) -> bool:
        """Wait for each request until it is `patience` seconds old; say whether there were any since the last wait."""
        start = time.monotonic()
        with self._changed:
            while ends := [
                min(began, start) + patience * (1 if kind in _DATA_KINDS else _ASSET_PATIENCE)
                for began, kind, _ in self._in_flight.values()
            ]:
                if (left := min(max(ends), deadline) - time.monotonic()) <= 0:
                    break
                self._changed.wait(left)
            active, self._any_since_wait = self._any_since_wait, False
            return active
