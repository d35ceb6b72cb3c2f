"""Where the driver's own locators, elements and frames are on the page."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from olhos.capture.live.driver import Driver, Window
from olhos.capture.page import script
from olhos.errors import OlhosError
from olhos.screen import Box


@dataclass(frozen=True)
class Placement:
    """An element. page.js reaches no further than the top document, so one in a frame goes by its box."""

    paths: tuple[str, ...]  # selectors: of the <iframe> in the top document, and so on down to the element
    shown: bool = field(compare=False)
    name: str = field(compare=False)
    box: Box | None = field(compare=False)  # in page coordinates; None if its frames show none of it

    @property
    def framed(self) -> bool:
        return len(self.paths) > 1


def find_places(driver: Driver, part: Any) -> list[Placement]:
    window, elements = driver.elements(part)
    if not elements:
        return []
    found = window.run(script("live/parts.js"), elements, "measure")
    owners = [parent.run(script("live/parts.js"), [frame.owner()], "measure") for frame, parent in _way_up(window)]
    return [_place([one, *(owner for (owner,) in owners)]) for one in found] if all(owners) else []


@contextmanager
def revealed(driver: Driver, part: Any, path: str) -> Iterator[None]:
    """Scroll the frames that hold an element so that they show it. The top document is left to page.js."""
    window, elements = driver.elements(part)
    found = window.run(script("live/parts.js"), elements, "measure")
    elements = [element for element, one in zip(elements, found, strict=False) if one["path"] == path]
    scrolled = []
    try:
        for frame, _ in _way_up(window):
            scrolled.append(frame)
            frame.run(script("live/parts.js"), elements, "reveal")
            elements = [frame.owner()]
        yield
    finally:
        for frame in scrolled:
            if driver.is_responsive:
                with suppress(OlhosError):
                    frame.run(script("live/parts.js"), [], "restore")


def _way_up(window: Window) -> Iterator[tuple[Window, Window]]:
    while parent := window.parent:
        yield window, parent
        window = parent


def _place(levels: list[dict[str, Any]]) -> Placement:
    """`levels` describe an element, then the <iframe> that holds it, and so on up."""
    box: Box | None = Box(*levels[0]["box"])
    for inner, owner in pairwise(levels):
        left, top, zoom = owner["content"]
        box = box and box.intersection(Box(0, 0, *inner["window"][2:]))
        box = box and Box(*(zoom * side for side in box)).moved(left, top)
    return Placement(
        paths=tuple(level["path"] for level in reversed(levels)),
        shown=all(level["shown"] for level in levels),
        name=levels[0]["name"],
        box=box and box.moved(*levels[-1]["window"][:2]),
    )
