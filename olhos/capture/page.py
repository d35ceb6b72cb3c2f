"""What a capture needs of a page, whoever opened it, and calls into page.js."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from olhos.capture.cdp import Json, ProtocolError
from olhos.capture.requests import Requests
from olhos.errors import OlhosError
from olhos.screen import Box

_SAME = "weakLocalObjectReference"


class UnresponsiveError(OlhosError):
    def __init__(self, seconds: float) -> None:
        super().__init__(
            f"The page timed out, with no answer for {seconds:g} s: look for a script stuck in a loop, "
            "or raise --load-timeout."
        )


@dataclass(frozen=True)
class Incidents:
    dialogs: tuple[str, ...] = ()
    failed: tuple[tuple[str, str], ...] = ()  # the kind and URL of each resource
    awaited: tuple[tuple[str, str], ...] = ()
    cut_short: frozenset[str] = frozenset()  # the URLs of frames of which only the beginning came


class Renderer(Protocol):
    """One renderer process of a page, which takes DevTools commands."""

    def send(self, method: str, params: Json | None = None) -> Json: ...


class BrowserPage(Renderer, Protocol):
    def check_document(self) -> None:
        """Raise if an error stands in place of the page."""

    def remote_frames(self) -> list[Renderer]:
        """The frames, at any depth, that other processes draw."""

    def screenshot(self, area: Box | None) -> bytes:
        """A PNG of the window, or of an area, measured from the page's top left, that reaches outside it."""

    def requests(self) -> Requests:
        """As far as the browser has told of them by now."""

    def pause(self, seconds: float) -> None:
        """Wait in a way that lets the browser's events in."""


@runtime_checkable
class Watched(Protocol):
    """A page that olhos opened itself and has watched since, with DevTools' CSS domain on."""

    def incidents(self) -> Incidents: ...

    def order_screenshot(self, area: Box | None) -> Callable[[], bytes]:
        """As `BrowserPage.screenshot`, but returns at once, with a function that waits for it."""


@runtime_checkable
class Driven(Protocol):
    """A page that another program has loaded."""

    def status(self) -> int:
        """The HTTP status of the top document; 0 if the driver does not know it."""

    def system(self) -> str:
        """The system that the browser runs on; empty if its user agent tells."""


class FrameScript:
    """page.js in one frame."""

    def __init__(self, renderer: Renderer, frame_id: str) -> None:
        self._renderer, self.id = renderer, frame_id
        world = renderer.send("Page.createIsolatedWorld", {"frameId": frame_id, "worldName": "olhos"})
        self._context = world["executionContextId"]
        self._preamble = _page_script()

    def call(self, function: str, *arguments: object) -> Any:
        return self._evaluate(function, arguments, {"returnByValue": True}).get("value")

    def call_for_lists(self, function: str, *arguments: object) -> list[list[Any]]:
        """Call a function that returns lists of strings and nodes. A node comes back as its backend id."""
        deep = {"serializationOptions": {"serialization": "deep", "maxDepth": 3}, "objectGroup": "olhos"}
        lists = self._evaluate(function, arguments, deep)["deepSerializedValue"]["value"]
        # A node that comes twice has its value only once.
        values = {i.get(_SAME): i for one in lists for i in one["value"] if "value" in i}
        items = [
            [i if "value" in i else values[i[_SAME]] for i in one["value"] if {"value", _SAME} & i.keys()]
            for one in lists
        ]
        return [[i["value"]["backendNodeId"] if i["type"] == "node" else i["value"] for i in one] for one in items]

    def _evaluate(self, function: str, arguments: tuple[object, ...], extra: Json) -> Json:
        expression = f"{self._preamble}globalThis[Symbol.for('olhos')].{function}(...{json.dumps(arguments)})"
        params = {"expression": expression, "contextId": self._context, "awaitPromise": True}
        reply = self._renderer.send("Runtime.evaluate", params | extra)
        if failure := reply.get("exceptionDetails"):
            raise ProtocolError(failure.get("exception", {}).get("description", failure["text"]).splitlines()[0])
        self._preamble = ""
        return reply["result"]  # type: ignore[no-any-return]


def local_frames(renderer: Renderer) -> list[Json]:
    """The frames that a process draws, its outermost first."""

    def walk(tree: Json) -> Iterator[Json]:
        yield tree["frame"]
        for child in tree.get("childFrames", ()):
            yield from walk(child)

    return list(walk(renderer.send("Page.getFrameTree")["frameTree"]))


def screenshot_params(area: Box | None) -> Json:
    beyond = {"captureBeyondViewport": True, "clip": area._asdict() | {"scale": 1}} if area else {}
    return {"format": "png", "optimizeForSpeed": True, **beyond}


@cache
def _page_script() -> str:
    parts = ",".join(f"({script(f'page_{part}.js')})" for part in ("canvases", "fonts", "hover", "masks", "scrolling"))
    # The global is a symbol because an element's id can take any plain name.
    calls = with_timer(f"({script('page.js')})({parts})")
    return f"globalThis[Symbol.for('olhos')] ??= {calls};\n"


def with_timer(expression: str) -> str:
    """The same JavaScript, with a `setTimeout` that works even where scripts are disabled."""
    return f"((setTimeout) => ({expression}))(({script('timer.js')})(setTimeout))"


@cache
def script(name: str) -> str:
    return Path(__file__).parent.joinpath(name).read_text("utf-8")
