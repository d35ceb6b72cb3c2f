"""The frames that a page draws over a stretch of time, as recorder.js describes them."""

from __future__ import annotations

import json
import secrets
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, suppress
from functools import partial
from typing import Any, Self

from olhos.capture.cdp import Json, ProtocolError, without_lone_surrogates
from olhos.capture.page import BrowserPage, script
from olhos.capture.pending import PendingRequests
from olhos.capture.plan import Plan
from olhos.capture.reader import AS_DRAWN, LIVE_PAGE, PageReader
from olhos.capture.targets import url_name
from olhos.errors import OlhosError
from olhos.regions.raw import STYLES, Mask, RawCapture, RecordedFrame, Snapshot
from olhos.screen import Box

NAVIGATED = "the page navigated"
_GLOBALS = "document, scrollX, scrollY, innerWidth, innerHeight, HTMLElement"  # those of snapshot.js that are a frame's
_CALM = 0.5  # seconds without a change or a request, after which a page has settled
_PAUSE = 0.05


class Recording:
    """Times are seconds since it began. `gaps` tells why a stretch went unrecorded, and when it first did.

    `open_reader` is entered once, and again after `let_go`.
    """

    def __init__(self, open_reader: Callable[[], AbstractContextManager[PageReader]], plan: Plan) -> None:
        if plan.within or plan.within_part is not None or plan.mask_parts or plan.full_page:
            raise OlhosError(
                "A watch is of the whole window: give the page itself, leave out within and full_page, "
                "and give each mask as a CSS selector or a box."
            )
        key = f"olhos.recorder.{secrets.token_hex(4)}"  # one watch may lie inside another
        given = json.dumps({"key": key, "styleNames": STYLES, "masks": plan.mask_selectors})
        self.script = f"({script('recorder.js')})(({{{_GLOBALS}}}) => ({script('live/snapshot.js')}), {given});"
        self._recorder = f"window[Symbol.for('{key}')]"
        self.gaps: dict[str, float] = {}
        self.now = 0.0  # when the page was last heard from
        self._open_reader, self._plan = open_reader, plan
        self._stack = ExitStack()
        self._opened: PageReader | None = None
        self._preloaded: Json | None = None
        self._document = self._origin = 0.0
        self._ended: float | None = None

    @property
    def _reader(self) -> PageReader:
        self._opened = self._opened or self._stack.enter_context(self._open_reader())
        return self._opened

    def start(self, is_running: bool = False) -> Self:
        """Returns once the first frame is recorded. `is_running` says that the page was loaded with the script."""
        page = self._reader.page
        try:
            self._start(page, is_running)
        except BaseException:
            self.close()
            raise
        return self

    def _start(self, page: BrowserPage, is_running: bool) -> None:
        page.check_document()
        page.requests()
        if not is_running:
            self._reader.check_page()
            with suppress(ProtocolError):  # without DevTools, a new document is recorded from when it is noticed
                page.send("Page.enable")
                self._preloaded = page.send("Page.addScriptToEvaluateOnNewDocument", {"source": self.script})
            self._origin = self._evaluate(f"{self.script}\n{self._recorder}.fetch(false)")["changedAt"]
        self._news(with_frames=False)

    def let_go(self) -> None:
        """Leave the driver as it was found. The page goes on recording."""
        self._opened = None
        self._stack.close()

    def close(self) -> None:
        try:
            with suppress(OlhosError):  # the page may be gone
                if self._preloaded:
                    self._reader.page.send("Page.removeScriptToEvaluateOnNewDocument", self._preloaded)
                self._evaluate(f"{self._recorder}?.stop()")
        finally:
            self.let_go()

    def settle(self, deadline: float) -> str:
        """Wait, without touching the page, until it is at rest. Returns the answer that it still awaits, if any."""
        page = self._reader.page
        pending = PendingRequests(page, self._plan)
        self._reader.start_looking()
        worked_at = self._ended = self._ended or time.monotonic()
        while True:
            page.check_document()
            news, now = self._news(with_frames=False), time.monotonic()
            awaited = next((note for note, is_given_up in pending.missing(now - _PAUSE, "") if not is_given_up), "")
            if awaited or news["isLoading"] or news["isAnimating"] or news["hasTimers"]:
                worked_at = now
            is_still = news["now"] - news["changedAt"] >= 1000 * _CALM or now - worked_at >= LIVE_PAGE.motion
            if now >= deadline or (is_still and now - worked_at >= _CALM and not pending.moved_since(now - _CALM)):
                return awaited
            page.pause(_PAUSE)

    def shoot(self) -> RawCapture:
        raw = self._reader.read(AS_DRAWN)
        if self._has_closed_root(raw.snapshot):
            self.gaps.setdefault("the page has a closed shadow root, in which no change can be seen", 0)
        return raw

    def _has_closed_root(self, snapshot: Snapshot) -> bool:
        """Only DevTools can tell. A snapshot shows those that hold something; the tree, unless it is too deep, all."""
        strings, documents = snapshot.reply["strings"], snapshot.reply["documents"]
        kinds = (document["nodes"].get("shadowRootType", {}).get("value", ()) for document in documents)
        with suppress(ProtocolError):
            whole = {"backendNodeId": documents[0]["nodes"]["backendNodeId"][0], "depth": -1, "pierce": True}
            return '"shadowRootType": "closed"' in json.dumps(self._reader.page.send("DOM.describeNode", whole))
        return any(strings[kind] == "closed" for each in kinds for kind in each)

    def frames(self) -> list[Callable[[], RecordedFrame]]:
        """Those since the last call. Each is large, so it is unpacked only when it is wanted."""
        return [partial(_frame, self._plan, self._seconds(at), *rest) for at, *rest in self._news(True)["frames"]]

    def _seconds(self, at: float) -> float:
        return max(0.0, (at - self._origin) / 1000)

    def _news(self, with_frames: bool) -> Json:
        fetch, news = f"{self._recorder}?.fetch({json.dumps(with_frames)})", None
        deadline = time.monotonic() + self._plan.timeout
        while not news:
            try:
                if not (news := self._evaluate(fetch)):
                    self.gaps.setdefault(NAVIGATED, self.now)
                    news = self._evaluate(f"{self.script}\n{fetch}")
            except ProtocolError:  # the document went as it was asked
                if time.monotonic() > deadline:
                    raise
                self._reader.page.pause(_PAUSE)
        self._origin = self._origin or news["document"]
        if self._document not in (0, news["document"]):
            self.gaps.setdefault(NAVIGATED, self._seconds(news["document"]))
        self._document, self.now = news["document"], self._seconds(news["now"])
        for why, at in news["gaps"]:
            self.gaps.setdefault(why, self._seconds(at))
        return dict(news)

    def _evaluate(self, expression: str) -> Any:
        params = {"expression": expression, "awaitPromise": True, "returnByValue": True}
        reply = self._reader.page.send("Runtime.evaluate", params)
        if failure := reply.get("exceptionDetails"):
            raise ProtocolError(failure.get("exception", {}).get("description", failure["text"]).splitlines()[0])
        return reply["result"].get("value")


def _frame(plan: Plan, at: float, description: str, *dialogs: str) -> RecordedFrame:
    told = without_lone_surrogates(json.loads(description))

    def snapshot(window: Json) -> Snapshot:
        return Snapshot(
            window["reply"],
            focused=frozenset(told["focused"]),
            mixed=frozenset(told["mixed"]),
            malformed=frozenset(told["malformed"]),
            refused=frozenset(told["refused"]),
            broken_images=frozenset(told["broken"]),
            loading_fonts=frozenset(told["fonts"]),
            frames={owner: snapshot(inner) for owner, inner in window["frames"]},
        )

    masks = (Mask(Box(*box), element) for box, element in told["masks"])
    return RecordedFrame(
        at=at,
        snapshot=snapshot(told),
        window=Box(*told["window"]),
        url=url_name(told["url"]),
        title=told["title"],
        language=told["language"][:35],
        dialogs=dialogs,
        is_dark=told["isDark"],
        paints=dict(told["paints"]),
        masks=(*map(Mask, plan.mask_areas), *masks),
        unread=tuple(Box(*box) for box in told["unread"]),
    )
