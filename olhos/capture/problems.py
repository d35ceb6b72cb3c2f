"""A document's script errors and failed requests. Every browser and driver reports to this one log."""

from __future__ import annotations

import re
import threading

from olhos.capture.cdp import Json
from olhos.capture.failures import request_name
from olhos.privacy import scrubbed
from olhos.screen import PROBLEM_KINDS, Problem

_MOST = 200  # of each kind; past that, the log is no longer whole
_LONGEST = 500  # characters of a message
_FAILED_LOAD = re.compile(r"Failed to load resource: (?:the server responded with a status of (\d+)|(\S+))")


class ProblemLog:
    """Any thread may report to it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._errors: list[str] = []
        self._failures: dict[str, tuple[str, str]] = {}  # by URL: the method, and what became of it
        self._heard: set[str] = set()  # the kinds that the driver tells of
        self._lost: set[str] = set()  # those of which some went unheard in this document

    def listen(self) -> None:
        self._heard.update(PROBLEM_KINDS)

    def lose(self, *kinds: str) -> None:
        self._lost.update(kinds or PROBLEM_KINDS)

    def start_document(self) -> None:
        with self._lock:
            self._errors, self._failures, self._lost = [], {}, set()

    def script_error(self, message: str) -> None:
        with self._lock:
            if len(self._errors) < _MOST:
                self._errors.append(message[: 4 * _LONGEST])
            else:
                self.lose("script_error")

    def failed_request(self, method: str, url: str, outcome: int | str) -> None:
        """`outcome` is a status or the browser's code. A request that the page itself cancelled has not failed."""
        is_cancelled = re.search("abort|cancel", str(outcome), re.IGNORECASE)
        if is_cancelled or url.partition("?")[0].endswith("/favicon.ico"):  # browsers ask for that unbidden
            return
        with self._lock:
            if len(self._failures) >= _MOST:
                self.lose("failed_request")
            elif method or url not in self._failures:
                told = f"answered {outcome}" if isinstance(outcome, int) else f"failed ({outcome})"
                self._failures[url] = method, told

    def failed_load(self, message: str, url: str) -> bool:
        """Takes in Chromium's own console message on a request, and says whether it was one."""
        if found := _FAILED_LOAD.match(message):
            self.failed_request("", url, int(found[1]) if found[1] else found[2])
        return bool(found)

    def note(self, event: str, params: Json) -> None:
        """An event of DevTools."""
        if event == "Runtime.exceptionThrown":
            details = params["exceptionDetails"]
            self.script_error(f"{details['text']} {_printed(details.get('exception', {}))}")
        elif event == "Runtime.consoleAPICalled" and params["type"] in ("error", "assert"):
            self.script_error(" ".join(map(_printed, params["args"])))
        elif event == "Log.entryAdded" and params["entry"]["source"] == "network":
            self.failed_load(params["entry"]["text"], params["entry"].get("url", ""))

    def read(self, page_url: str) -> tuple[tuple[Problem, ...], tuple[str, ...]]:
        """The problems, and the kinds of which none is missing."""
        with self._lock:
            errors = [Problem("script_error", " ".join(scrubbed(e).split())[:_LONGEST] or "…") for e in self._errors]
            failures = [
                Problem("failed_request", f"{method} {request_name(url, page_url)} {told}".strip())
                for url, (method, told) in self._failures.items()
            ]
            return (*errors, *failures), tuple(sorted(self._heard - self._lost))


def _printed(value: Json) -> str:
    """Of a remote object: an error without its stack, and the first properties of any other."""
    if value.get("subtype") == "error":
        return re.split(r"\n\s+at ", value.get("description", ""))[0]
    if properties := value.get("preview", {}).get("properties"):
        return "{" + ", ".join(f"{each['name']}: {each.get('value', '')}" for each in properties) + "}"
    return str(value.get("value", value.get("description", "")))
