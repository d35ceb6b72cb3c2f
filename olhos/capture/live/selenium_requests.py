"""A Selenium window's requests, from the time when olhos first comes. WebDriver cannot tell of earlier ones."""

from __future__ import annotations

import time
import weakref
from collections.abc import Callable
from concurrent.futures import wait
from functools import partial
from typing import Any

from olhos.capture.cdp import Connection, Json
from olhos.capture.live.driver import LOADING, suppose_earlier
from olhos.capture.page import script
from olhos.capture.requests import Requests
from olhos.capture.traffic import LISTENING, Traffic

_KEPT_MESSAGES = 1000
_RECALL_TIMEOUT = 5.0
Run = Callable[[str], Any]  # calls a JavaScript function in the top frame


class DevToolsRequests:
    """Listens on the browser's own port, through every navigation, until the window closes."""

    def __init__(self, address: str, window: str, run: Run) -> None:
        self._traffic, self._window, self._messages = Traffic(), window, 0
        self._connection = connection = Connection(address)
        try:
            self._top = connection.call("Target.attachToTarget", {"targetId": window, "flatten": True})["sessionId"]
            self._listen(self._top)
            # As each domain is enabled, Chromium tells again of its earlier messages, unless it has dropped some.
            has_told = wait([connection.post("Log.enable", {}, self._top)], _RECALL_TIMEOUT).done
            if not has_told or self._messages >= _KEPT_MESSAGES:
                self._traffic.requests.problems.lose()
            suppose_earlier(self._traffic.requests, run)
            # Chromium tells again whether the network fell idle after the load.
            connection.post("Page.setLifecycleEventsEnabled", {"enabled": True}, self._top)
        except BaseException:
            connection.close()
            raise

    def close_with(self, owner: object) -> None:
        weakref.finalize(owner, self._connection.close)

    def refreshed(self, run: Run) -> Requests:
        return self._traffic.requests

    def _listen(self, session: str) -> None:
        self._connection.listen(session, partial(self._on_event, session))
        for command in (("Page.enable", {}), *LISTENING, ("Runtime.runIfWaitingForDebugger", {})):
            self._connection.post(*command, session)

    def _on_event(self, session: str, event: str, params: Json) -> None:
        self._traffic.note(session, event, params)
        if event in ("Runtime.consoleAPICalled", "Runtime.exceptionThrown", "Log.entryAdded"):
            self._messages += _KEPT_MESSAGES if params.get("type") == "clear" else 1
        elif event == "Target.attachedToTarget":
            self._listen(params["sessionId"])
        elif event == "Page.lifecycleEvent" and (params["name"], params["frameId"]) == ("networkIdle", self._window):
            self._traffic.requests.end(LOADING)
        elif event == "Inspector.detached" and session == self._top:
            self._connection.close()


class ScriptedRequests:
    """Hears from a script, which each new document is given when olhos first looks at it."""

    def __init__(self) -> None:
        self._requests = Requests()

    def refreshed(self, run: Run) -> Requests:
        requests, news, now = self._requests, run(script("live/requests.js")), time.monotonic()
        if news["isNew"]:
            requests.start_document()
            suppose_earlier(requests, run)
        for event, key, age, *facts in news["events"]:
            if event == "begin":
                kind, method, url, body = facts
                requests.begin(key, kind, method, url, body, now - age)
            elif event == "respond":
                requests.respond(key, facts[0], {name: value for name, value in facts[1].items() if value})
            else:
                requests.respond(key, facts[0])
                requests.end(key, at=now - age)
        requests.forget(lambda key: key not in news["open"])
        return requests
