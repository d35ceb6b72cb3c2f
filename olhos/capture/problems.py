"""A document's script errors and failed requests. Every browser and driver reports to this one log."""

from __future__ import annotations

import re
import threading
from collections.abc import Callable

from olhos.capture.cdp import Json
from olhos.capture.targets import origin, url_name
from olhos.privacy import scrubbed
from olhos.screen import PROBLEM_KINDS, Problem

_MOST = 200  # of each kind; past that, the log is no longer whole
_LONGEST = 500  # characters of a message
_FAILED_LOAD = re.compile(r"Failed to load resource: (?:the server responded with a status of (\d+)|(\S+))")
_FAILED_SOCKET = re.compile(r"WebSocket connection to '(\S+)' failed")
_UNPRINTED = re.compile(r"\bObject\b|\bArray\(|JSHandle@|%[sdifoO]|[{\[]…|…[}\]]")  # stands for what is in a value


class ProblemLog:
    """Any thread may report to it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._errors: list[str] = []
        self._failures: dict[tuple[str, str], set[str]] = {}  # by URL and outcome: the methods, "" if unknown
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
        told = f"answered {outcome}" if isinstance(outcome, int) else f"failed ({outcome})"
        with self._lock:
            if len(self._failures) < _MOST:
                self._failures.setdefault((url, told), set()).add(method)
            else:
                self.lose("failed_request")

    def browser_error(self, message: str, url: str) -> None:
        """One that the browser itself wrote to the console."""
        if found := _FAILED_LOAD.match(message):
            self.failed_request("", url, int(found[1]) if found[1] else found[2])
        elif found := _FAILED_SOCKET.match(message):
            self.failed_request("GET", found[1], "no WebSocket")
        else:
            self.script_error(message)

    def note(self, event: str, params: Json) -> None:
        """An event of DevTools."""
        entry = params.get("entry", {})
        if event == "Runtime.exceptionThrown":
            details = params["exceptionDetails"]
            self.script_error(f"{details['text']} {_printed(details.get('exception', {}))}")
        elif event == "Runtime.consoleAPICalled" and params["type"] in ("error", "assert"):
            self.script_error(_formatted([*map(_printed, params["args"])]))
        elif event == "Log.entryAdded" and entry["level"] == "error" and entry["source"] != "worker":
            self.browser_error(entry["text"], entry.get("url", ""))  # a worker tells of its own

    def read(
        self, page_url: str, withhold: Callable[[list[str]], list[str]]
    ) -> tuple[tuple[Problem, ...], tuple[str, ...]]:
        """The problems, and the kinds of which none is missing. `withhold` takes the page's secrets out of texts."""
        site = origin(page_url) if page_url.startswith("http") else "\0"
        with self._lock:
            told = [("script_error", message) for message in self._errors]
            told += [
                ("failed_request", f"{method} {url_name(url)[:_LONGEST].replace(f'{site}/', '/', 1)} {outcome}")
                for (url, outcome), methods in self._failures.items()
                for method in sorted(methods - {""} or methods)
            ]
        texts = withhold([text for _, text in told]) if told else []
        problems = tuple(Problem(kind, _made_safe(text)) for (kind, _), text in zip(told, texts, strict=True))
        return problems, tuple(sorted(self._heard - self._lost))


def _made_safe(text: str) -> str:
    """A closing ellipsis tells that some of it is lost."""
    text = " ".join(scrubbed(text).split())
    is_whole = 0 < len(text) <= _LONGEST and not _UNPRINTED.search(text)
    return text if is_whole else f"{text[:_LONGEST]} …".strip()


def _formatted(parts: list[str]) -> str:
    """As the console puts further arguments in the place of %s and the like."""
    rest = iter(parts[1:])
    first = re.sub(r"%[sdifoO]", lambda place: next(rest, place[0]), "".join(parts[:1]))
    return " ".join((first, *rest))


def _printed(value: Json) -> str:
    """Of a remote object: an error without its stack, and the first properties of any other."""
    if value.get("subtype") == "error":
        return re.split(r"\n\s+at ", value.get("description", ""))[0]
    if properties := value.get("preview", {}).get("properties"):
        listed = ", ".join(f"{each['name']}: {each.get('value', '')}" for each in properties)
        return f"{{{listed}{', …' * value['preview']['overflow']}}}"
    return str(value.get("value", value.get("description", "")))
