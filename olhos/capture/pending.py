"""Wait for a page's pending requests, and write a note on each that stays unanswered."""

from __future__ import annotations

import time

from olhos.capture.failures import request_name
from olhos.capture.page import BrowserPage
from olhos.capture.plan import Plan
from olhos.capture.requests import DATA_KINDS, DECISIVE_KINDS, UNSEEN, Request

_FILE_FACTOR = 2.5  # how many times longer than for data to wait for a script, style, font or image
_HELD_OPEN = 30.0  # seconds without an answer after which the server is taken to hold a request on purpose
_MOST_NOTES = 5
_PAUSE = 0.01


class PendingRequests:
    def __init__(self, page: BrowserPage, plan: Plan) -> None:
        self._page, self._plan = page, plan

    def wait(self, seconds: float) -> None:
        """Until each request is answered, or has had so many seconds."""
        start = time.monotonic()

        def is_due(request: Request) -> bool:
            if request.kind == UNSEEN:  # there is no answer to come early, so half a wait is of no use
                return request.over <= start + seconds
            allowed = seconds * (1 if request.kind in DATA_KINDS else _FILE_FACTOR)
            return time.monotonic() < min(min(request.began, start) + allowed, start + self._plan.timeout / 2)

        while seconds and any(map(is_due, self._since(time.monotonic()))):
            self._page.pause(_PAUSE)

    def moved_since(self, moment: float, decisive: bool = False) -> bool:
        """Whether a request has begun or been answered."""
        found = (each for each in self._since(moment) if each.kind in DECISIVE_KINDS or not decisive)
        return any(each.began > moment or each.over <= time.monotonic() for each in found)

    def missing(self, rested: float, page_url: str) -> tuple[tuple[str, bool], ...]:
        """A note on each answer that a page last seen at rest at this moment may lack, and whether it is given up."""
        longest = max(_HELD_OPEN, self._plan.timeout)
        notes = {
            _note(each, page_url, is_held := each.began + longest < rested): is_held
            for each in self._since(rested)
            if each.kind in DECISIVE_KINDS
        }
        return tuple(sorted(notes.items(), key=lambda note: note[1])[:_MOST_NOTES])

    def _since(self, moment: float) -> list[Request]:
        ignored = self._plan.ignore_requests
        found = () if "*" in ignored else self._page.requests().awaited_since(moment)
        return [each for each in found if not any(part in each.url for part in ignored)]


def _note(request: Request, page_url: str, is_held: bool) -> str:
    if request.kind == UNSEEN:
        return "the page may await a request that began before olhos first looked at it: give expect a longer timeout"
    name = f"{request.method} {request_name(request.url, page_url)}"
    if is_held:
        return f"the server holds {name} open"
    if request.status >= 500:
        return f"{name} answered HTTP {request.status}, and the page may try again: wait with expect or --wait-for"
    return (
        f"the page still awaits {name}: wait with expect or --wait-for, "
        "or name it in --ignore-request if its answer does not matter"
    )
