"""What olhos needs of a driver in any browser: to run a script in each frame, and to take the pixels."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol

from olhos.capture.cdp import Json, ProtocolError
from olhos.capture.failures import CRASHED, OPEN_DIALOG
from olhos.capture.page import Driven, Renderer, UnresponsiveError, local_frames, script
from olhos.capture.requests import Requests
from olhos.capture.targets import url_name
from olhos.errors import OlhosError
from olhos.plain import printable
from olhos.screen import Box

LOADING = "loading"  # the key of what a page may have asked as it loaded
_UNSEEN_TIME = 3.0  # seconds for which a load or a click that came before olhos is taken to await an answer


class ClosedError(OlhosError):
    pass


class Window(Protocol):
    """A frame, or the page itself."""

    @property
    def parent(self) -> Window | None: ...

    def owner(self) -> Any:
        """The driver's handle on its <iframe>, in the parent."""

    def run(self, function: str, *arguments: object, timeout: float | None = None) -> Any:
        """Call a JavaScript function, which may be async, in the page's own world. Arguments may hold elements."""


class Driver(Driven, Protocol):
    is_responsive: bool  # false once a call has timed out: another would wait as long

    @property
    def top(self) -> Window: ...

    def frames(self) -> list[Window]:
        """The frames at any depth, parents first."""

    def elements(self, part: Any) -> tuple[Window, list[Any]]:
        """What a locator, an element or a frame stands for now, and the window that holds it."""

    def screenshot(self, area: Box | None) -> bytes:
        """As `BrowserPage.screenshot`."""

    def check_alive(self) -> None:
        """Raise if the page has crashed, closed or got stuck."""

    def requests(self) -> Requests:
        """As `BrowserPage.requests`. The first call on a page starts a watch that lasts as long as the page."""

    def pause(self, seconds: float) -> None:
        """As `BrowserPage.pause`."""

    def devtools(self) -> LivePage | None:
        """The page as DevTools reads it; None where the browser or the grid has no DevTools."""

    def close(self) -> None:
        """Leave the driver as it was found."""


class LivePage(ABC):
    """What all live pages have in common, however they are read."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self.on_snapshot: Callable[[], None] | None = None  # called as the DOM is read, while the page is held

    def send(self, method: str, params: Json | None = None) -> Json:
        if self.on_snapshot and method == "DOMSnapshot.captureSnapshot":
            self.on_snapshot()
        return self._send(method, params)

    @abstractmethod
    def _send(self, method: str, params: Json | None) -> Json: ...

    @abstractmethod
    def remote_frames(self) -> list[Renderer]: ...

    def check_document(self) -> None:
        self._driver.check_alive()
        if failed := local_frames(self)[0].get("unreachableUrl"):
            raise OlhosError(f"The browser shows its error page for {url_name(failed)}: check that the server is up.")

    def screenshot(self, area: Box | None) -> bytes:
        return self._driver.screenshot(area)

    def requests(self) -> Requests:
        return self._driver.requests()

    def pause(self, seconds: float) -> None:
        self._driver.pause(seconds)

    def status(self) -> int:
        return self._driver.status()

    def system(self) -> str:
        return self._driver.system()


def suppose_earlier(requests: Requests, run: Callable[[str], Any]) -> None:
    """For a driver that cannot tell what a page asked before now. `run` calls a function in the top frame."""
    signs = run(script("live/earlier.js"))
    if signs["canAsk"] and signs["sinceLoad"] < _UNSEEN_TIME:
        requests.suppose(LOADING, _UNSEEN_TIME - signs["sinceLoad"])
    if signs["canAsk"] and signs["afterInput"]:
        requests.suppose("input", _UNSEEN_TIME)


@contextmanager
def translated(driver: Driver, timeout: float) -> Iterator[None]:
    """Turn the library's exceptions into ours."""
    try:
        yield
    except OlhosError:
        raise
    except Exception as error:
        cause = printable(str(getattr(error, "msg", None) or error).strip().partition("\n")[0])
        words = f"{type(error).__name__} {cause}".lower()
        if "crash" in words:
            driver.is_responsive = False
            raise OlhosError(CRASHED) from error
        if "timeout" in words:
            driver.is_responsive = False
            raise UnresponsiveError(timeout) from error
        if "alert" in words:
            raise OlhosError(OPEN_DIALOG) from error
        if "navigated" in words:  # "navigated or closed": the next call tells which
            raise ProtocolError(cause) from error
        if any(sign in words for sign in ("closed", "nosuchwindow", "invalidsession", "maxretry", "disconnected")):
            raise ClosedError("The page or its browser has been closed: capture it while it is open.") from error
        raise ProtocolError(cause) from error
