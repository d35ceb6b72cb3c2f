"""Which requests a page still awaits. Every browser and driver reports to this one rule.

A request is awaited until its answer has come. Two kinds have no last answer: a stream, and a poll, which is a request
that the page repeats while olhos is looking, when no test can be acting on it.
"""

from __future__ import annotations

import math
import re
import threading
import time
from collections import deque
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass

from olhos.capture.problems import ProblemLog

DATA_KINDS = frozenset({"fetch", "xhr"})
UNSEEN = "unseen"  # stands for whatever a page asked before its driver began to tell
# What can still put something on the page. An image, a font or a style sheet is waited for, but adds no words.
DECISIVE_KINDS = DATA_KINDS | {"script", "document", UNSEEN}

_STREAMING = 1.0  # seconds after which a body that need not end is a stream
_HELD = 1.0  # seconds for which a server holds a long poll, at the least
_AT_ONCE = 0.5  # seconds within which a page asks a long poll again
_POLLING_RUNS = 3
_FAILING_RUNS = 5  # more than clients try before they show an error
_PAGING = 2.0  # seconds for which requests that differ in a number are taken for the pages of one answer
_RETRY_PAUSES = 1.2, 5.0  # the least and most seconds that a client is given to try again; clients double their pause
_REMEMBERED = 300
_PAGE_NUMBER = re.compile(r"\b(?:page|offset|skip)\w*\W{1,4}\d+", re.IGNORECASE)  # the next page is no poll
_WHOLE_TYPE = re.compile(r"[/+](json|xml|html|javascript|x-component)\b(?!-)")  # of no use until its end


@dataclass(eq=False)
class Request:
    """Times are of `time.monotonic`."""

    kind: str
    method: str
    url: str
    began: float
    question: int = 0  # a hash of all that it asks, which may be a password
    pattern: int = 0  # the same without its numbers, as a poll may carry a cursor
    status: int = 0
    pause: float = 0  # since the same question last failed
    ended: float = math.inf
    over: float = math.inf  # when it stops being awaited

    @property
    def ok(self) -> bool:
        return 0 < self.status < 400

    @property
    def may_be_retried(self) -> bool:
        """Once it has ended. No status means that the network failed."""
        return self.kind in DATA_KINDS and (self.status in (0, 408, 429) or self.status >= 500)


class Requests:
    """Those of one page. Any thread may report to it."""

    def __init__(self) -> None:
        self.problems = ProblemLog()
        self._lock = threading.Lock()
        self._open: dict[Hashable, Request] = {}
        self._ended: deque[Request] = deque(maxlen=_REMEMBERED)
        self._looking_since = -math.inf
        self._polls: dict[int, bool] = {}  # by question or pattern: whether it is a long one
        self._long_polls: set[int] = set()  # outlast a look, as the next answer may be long in coming

    def begin(self, key: Hashable, kind: str, method: str, url: str, body: str = "", at: float | None = None) -> None:
        address, _, query = url.partition("#")[0].partition("?")
        details = re.sub(r"\b1\d{9}(\d{3})?\b", "", query) + f"\n{body}"  # a time in the query only defeats caches
        pattern = re.sub(r"[\w.-]+", lambda word: "#" if re.search(r"\d", word[0]) else word[0], details)
        pattern += "".join(_PAGE_NUMBER.findall(details))
        hashes = hash((method, address, details)), hash((method, address, pattern))
        request = Request(kind, method, url, time.monotonic() if at is None else at, *hashes)
        with self._lock:
            if key not in self._open:  # a redirect is the same request
                self._open[key] = request
                if kind in DATA_KINDS:
                    self._compare_with_earlier(request)

    def respond(self, key: Hashable, status: int, headers: Mapping[str, str] | None = None) -> None:
        """`headers` have names in lower case, and tell whether the body may never end."""
        with self._lock:
            if request := self._open.get(key):
                request.status = status
                if headers is not None and request.kind in DATA_KINDS:
                    request.over = min(request.over, time.monotonic() + _time_for_body(request, headers))

    def end(self, key: Hashable, failed: bool = False, at: float | None = None) -> None:
        with self._lock:
            if request := self._open.pop(key, None):
                request.ended = time.monotonic() if at is None else at
                request.over = min(request.over, request.ended)
                if request.may_be_retried:
                    least, most = _RETRY_PAUSES
                    request.over = request.ended + min(max(least, 2.5 * request.pause), most)
                elif failed:
                    request.status = 0
                self._ended.append(request)

    def suppose(self, key: Hashable, seconds: float) -> None:
        """Await for a while what the page may have asked before its driver began to tell."""
        with self._lock:
            self._open[key] = Request(UNSEEN, "", "", now := time.monotonic(), over=now + seconds)

    def forget(self, is_gone: Callable[[Hashable], bool]) -> None:
        """Drop the requests of a frame that has gone, which may never be reported as over."""
        with self._lock:
            self._open = {key: each for key, each in self._open.items() if each.kind == UNSEEN or not is_gone(key)}

    def start_document(self) -> None:
        self.problems.start_document()
        with self._lock:
            self._open = {key: each for key, each in self._open.items() if each.kind != UNSEEN}
            for record in (self._ended, self._polls, self._long_polls):
                record.clear()

    def start_looking(self) -> None:
        """Whatever was repeated until now may have been repeated by a click."""
        with self._lock:
            self._looking_since = time.monotonic()
            self._polls.clear()

    def awaited_since(self, moment: float) -> list[Request]:
        """The requests that have been awaited at any time since this one. Only a look may call it."""
        with self._lock:
            self._long_polls.update(poll for poll, is_long in self._polls.items() if is_long)
            polls = self._long_polls.union(self._polls)
            found = (each for each in (*self._open.values(), *self._ended) if each.over > moment)
            return [each for each in found if polls.isdisjoint((each.question, each.pattern))]

    def _compare_with_earlier(self, request: Request) -> None:
        alike = [each for each in self._ended if each.pattern == request.pattern]
        same = [each for each in alike if each.question == request.question]
        if same and same[-1].may_be_retried:
            request.pause = request.began - same[-1].ended
            same[-1].over = min(same[-1].over, request.began)
        if not alike or request.began - alike[-1].ended > _AT_ONCE:
            self._long_polls -= {request.question, request.pattern}  # a click may ask what a long poll once did
            is_long = False
        else:
            is_long = alike[-1].ok and alike[-1].ended - alike[-1].began >= _HELD
        same = [each for each in same if each.ended >= self._looking_since]
        good = [each for each in alike if each.ok and each.ended >= self._looking_since]
        repeats = sum(each.ok for each in same)
        if (is_long and repeats) or repeats >= _POLLING_RUNS or len(same) >= _FAILING_RUNS:
            self._polls[request.question] = is_long
        elif len(good) >= _POLLING_RUNS and request.began - good[0].ended >= _PAGING:
            self._polls[request.pattern] = is_long


def _time_for_body(request: Request, headers: Mapping[str, str]) -> float:
    content_type, length = headers.get("content-type", "").lower(), headers.get("content-length")
    if content_type.startswith("text/event-stream") or length == "0" or request.status in (204, 304):
        return 0
    may_be_a_stream = length is None and not _WHOLE_TYPE.search(content_type)
    # Chromium never ends a fetch that may not be cached if the page does not read its body.
    is_wanted = request.method == "GET" and request.ok and length is None
    may_go_unread = request.kind == "fetch" and "no-store" in headers.get("cache-control", "") and not is_wanted
    return _STREAMING if may_be_a_stream or may_go_unread else math.inf
