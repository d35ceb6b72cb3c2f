"""A page that stays open, to look at and to act on."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path

from olhos.capture import limits
from olhos.capture.cdp import Json
from olhos.capture.credentials import Credentials
from olhos.capture.keys import key_events
from olhos.capture.own_page import OwnPage
from olhos.capture.page import script
from olhos.capture.plan import Plan
from olhos.capture.reader import LIVE_PAGE, PageReader
from olhos.capture.recording import Recording
from olhos.capture.targets import Address
from olhos.errors import OlhosError
from olhos.regions import build_screen
from olhos.screen import Screen


class Tab:
    """Points are CSS pixels of the window. A screen has the dialogs that opened since the last click or key."""

    def __init__(self, page: OwnPage, plan: Plan) -> None:
        self._page = page
        page.send("Page.addScriptToEvaluateOnNewDocument", {"source": script("one_tab.js"), "runImmediately": True})
        self._plan = plan

    def empty(self) -> bool:
        """Leave the page, so that loading its address again is no mere jump to its fragment. False if it is dead."""
        try:
            self._page.send("Page.navigate", {"url": "about:blank"})
        except OlhosError:
            return False
        return True

    def load(
        self, address: Address, plan: Plan, viewport: tuple[int, int], credentials: Credentials, workspace: Path | None
    ) -> None:
        self._plan = plan
        self._page.load(address, plan, viewport, credentials, workspace)

    def resize(self, viewport: tuple[int, int]) -> None:
        width, height = (side * self._plan.scale for side in viewport)
        limits.check_pixels(width, height, "The window", "choose a smaller one")
        self._page.resize(self._plan, viewport)

    def screen(self) -> Screen:
        """The page as it is now, once it has settled, under its present address."""
        return build_screen(PageReader(self._page, self._plan).read(LIVE_PAGE))

    def recording(self) -> Recording:
        return Recording(lambda: nullcontext(PageReader(self._page, self._plan)), self._plan)

    def click(self, x: float, y: float) -> None:
        self._page.said.clear()
        self._mouse("mouseMoved", x, y, {})
        self._mouse("mousePressed", x, y, {"button": "left", "buttons": 1, "clickCount": 1})
        self._mouse("mouseReleased", x, y, {"button": "left", "clickCount": 1})

    def type(self, text: str) -> None:
        """Type into whatever has the focus."""
        self._strike(text.replace("\r\n", "\n"))

    def press(self, key: str) -> None:
        """Press a key or a chord, such as "Enter" or "Control+a"."""
        self._strike([key])

    def scroll(self, x: float, y: float, dx: float, dy: float) -> None:
        """Turn the wheel with the pointer at a point."""
        self._mouse("mouseMoved", x, y, {})
        self._mouse("mouseWheel", x, y, {"deltaX": dx, "deltaY": dy})

    def take_dialogs(self, confirm_next: bool = False) -> list[tuple[str, str]]:
        """The kind and message of each dialog since the last call. Until the next, confirm() gets `confirm_next`."""
        self._page.confirms = confirm_next
        return [self._page.dialogs.popleft() for _ in range(len(self._page.dialogs))]

    def close(self) -> None:
        self._page.close()

    def _strike(self, keys: Iterable[str]) -> None:
        self._page.said.clear()
        for key in keys:
            for event in key_events(key):
                self._page.send("Input.dispatchKeyEvent", event)

    def _mouse(self, event: str, x: float, y: float, details: Json) -> None:
        self._page.send("Input.dispatchMouseEvent", {"type": event, "x": x, "y": y, **details})
