"""A Playwright page's requests: those that it remembers when olhos first comes, and all from then on."""

from __future__ import annotations

import asyncio
import inspect
import time
from typing import Any
from weakref import WeakValueDictionary

from olhos.capture.requests import DECISIVE_KINDS, Requests

_ROUND_TRIPS = 4  # two more than `sizes` takes for a request that is over
_LATEST_SCRIPTS = 3  # of those that have begun to arrive; asking after each would slow every page's first look
_KEPT_MESSAGES = 200
_BY_PAGE: WeakValueDictionary[int, PlaywrightRequests] = WeakValueDictionary()


class PlaywrightRequests:
    """Lives as long as its page, whose listeners hold it.

    It works on the objects beneath both of Playwright's APIs. No public call tells an earlier request that has failed
    from one that is in flight without waiting for its end, and the sync API cannot give up such a wait.
    """

    def __init__(self, page: Any) -> None:
        self.requests = Requests()
        self.status = 0  # of the top document
        self._page = page._impl_obj
        self._frames: dict[Any, Any] = {}  # of each request that is not over
        self._arriving: dict[Any, Any] = {}  # by frame: the response that is about to replace its document
        _BY_PAGE[id(page)] = self
        self._page.on("request", self._begin)
        self._page.on("response", self._respond)
        self._page.on("requestfinished", self._end)
        self._page.on("requestfailed", lambda request: self._end(request, failed=True))
        self._page.on("pageerror", self._note_error)
        self._page.on("console", self._note_message)
        self.requests.problems.listen()
        self.requests.problems.lose()  # until the earlier ones have been asked for
        self._page.on("framenavigated", self._navigate)
        self._page.on("framedetached", self._leave)

    @staticmethod
    def of(page: Any) -> PlaywrightRequests | None:
        return _BY_PAGE.get(id(page))

    async def reach_back(self) -> None:
        """Take in the earlier requests of the documents that the page has now."""
        await self._recall_problems()
        earlier = [each for each in await self._page.requests() if each.resource_type in DECISIVE_KINDS]
        scripts = [each for each in earlier if each.resource_type == "script" and each.timing["startTime"]]
        earlier = [each for each in earlier if each not in scripts[:-_LATEST_SCRIPTS]]
        endings = {each: asyncio.ensure_future(each.sizes()) for each in earlier}
        try:
            for _ in range(_ROUND_TRIPS if earlier else 0):
                await self._page.requests()
            answered = [each for each in earlier if each.timing["startTime"]]
            responses = dict(zip(answered, await asyncio.gather(*(each.response() for each in answered)), strict=True))
            current: list[Any] = []
            for request in earlier:
                if (response := responses.get(request)) and _is_a_document(response):
                    current = [each for each in current if request.frame.parent_frame and each.frame != request.frame]
                    self.status = self.status if request.frame.parent_frame else response.status
                current.append(request)
            for request in current:
                if not request.frame.is_detached():
                    self._replay(request, responses.get(request), endings[request].done())
        finally:
            for ending in endings.values():
                ending.cancel()
            await asyncio.gather(*endings.values(), return_exceptions=True)

    async def _recall_problems(self) -> None:
        if "filter" not in inspect.signature(self._page.page_errors).parameters:
            return  # an older release cannot tell those of this document from those of earlier ones
        errors, messages = await asyncio.gather(
            *(ask("since-navigation") for ask in (self._page.page_errors, self._page.console_messages))
        )
        problems = self.requests.problems
        problems.start_document()
        for error in errors:
            self._note_error(error)
        for message in messages:
            self._note_message(message)
        if max(len(errors), len(messages)) >= _KEPT_MESSAGES:
            problems.lose()
        browser = self._page.context.browser
        if browser is None or browser.browser_type.name != "chromium":  # others write no failed request to the console
            problems.lose("failed_request")

    def _note_error(self, error: Any) -> None:
        self.requests.problems.script_error(f"Uncaught {error.name or ''}{': ' * bool(error.name)}{error.message}")

    def _note_message(self, message: Any) -> None:
        problems = self.requests.problems
        if message.type not in ("error", "assert"):
            return
        if message.args:
            problems.script_error(message.text.partition("\n    at ")[0])
        else:
            problems.browser_error(message.text, message.location.get("url", ""))

    def _replay(self, request: Any, response: Any, is_over: bool) -> None:
        is_over = is_over or request.failure is not None or request.timing["responseEnd"] != -1  # it ended meanwhile
        if response:
            began = request.timing["startTime"] / 1000 - time.time() + time.monotonic()
            self._begin(request, began)
            self.requests.respond(request, response.status, response.headers)
            if is_over:
                self._end(request, at=began + max(0, request.timing["responseStart"]) / 1000)
        elif not is_over:
            self._begin(request)

    def _begin(self, request: Any, at: float | None = None) -> None:
        # A worker's script, which Chromium reports with no user agent, need not be reported as over.
        is_for_a_worker = request.resource_type == "script" and "user-agent" not in request.headers
        if request.resource_type in DECISIVE_KINDS and not is_for_a_worker:
            self._frames[request] = request.frame
            body = (request.post_data_buffer or b"")[:4096].decode(errors="replace")
            self.requests.begin(request, request.resource_type, request.method, request.url, body, at)

    def _respond(self, response: Any) -> None:
        self.requests.respond(response.request, response.status, response.headers)
        if response.status >= 400:
            self.requests.problems.failed_request(response.request.method, response.url, response.status)
        if _is_a_document(response):
            self._arriving[response.request.frame] = response

    def _end(self, request: Any, failed: bool = False, at: float | None = None) -> None:
        self._frames.pop(request, None)
        self.requests.end(request, failed, at)
        if failed:
            self.requests.problems.failed_request(request.method, request.url, request.failure or "blocked")

    def _navigate(self, frame: Any) -> None:
        """Playwright tells of a move within a document in the same way, but that has no response."""
        response = self._arriving.pop(frame, None)
        if response or not frame.url.startswith(("http", "file:")):
            self._leave(frame, but=response and response.request)
            if not frame.parent_frame:
                self.status = response.status if response else 0
                self.requests.start_document()

    def _leave(self, frame: Any, but: Any = None) -> None:
        self._frames = {
            request: asking
            for request, asking in self._frames.items()
            if request is but or (frame.parent_frame and asking is not frame)
        }
        self.requests.forget(lambda request: request not in self._frames)


def _is_a_document(response: Any) -> bool:
    """Whether it replaces its frame's document, as a redirect, a download and no content do not."""
    status, headers = response.status, response.headers
    is_a_redirect = 300 <= status < 400 and "location" in headers
    is_a_download = headers.get("content-disposition", "").startswith("attachment")
    return response.request.is_navigation_request() and not (is_a_redirect or is_a_download or status in (204, 205))
