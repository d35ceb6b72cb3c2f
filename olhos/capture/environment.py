"""The browser and the fonts that a page was drawn with."""

from __future__ import annotations

import re
from contextlib import suppress

from olhos.capture.cdp import Json, ProtocolError
from olhos.capture.page import Driven, FrameScript, Renderer, Watched
from olhos.regions.raw import STYLES

_BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "Chrome": "Chromium", "Version": "WebKit"}
_SYSTEMS = {"Android": "Android", "Windows": "Windows", "Macintosh": "macOS", "CrOS": "ChromeOS", "Linux": "Linux"}
_MOST_STACKS = 8
_FAMILY = STYLES.index("font-family")


def browser_of(page: Renderer, agent: str) -> str:
    """`agent` is the page's user agent, which a test may have changed; DevTools tells the browser's own."""
    with suppress(ProtocolError):
        agent = page.send("Browser.getVersion")["userAgent"]
    versions = ((name, re.search(rf"{sign}/(\d+)", agent)) for sign, name in _BROWSERS.items())
    browser = next((f"{name} {found[1]}" for name, found in versions if found), "")
    system = next((system for sign, system in _SYSTEMS.items() if sign in agent), "")
    system = (isinstance(page, Driven) and page.system()) or system
    return f"{browser} on {system}" if browser and system else browser


def fonts_of(page: Renderer, top: FrameScript, snapshot: Json) -> tuple[str, ...]:
    """The font that draws most of the first text in each font-family of the top document."""
    samples = _samples(snapshot)
    if not isinstance(page, Watched):
        # Turning the CSS domain on in a loaded page fetches its document and style sheets again, so a script must do.
        return tuple(sorted(set(top.call("firstFamilies", [snapshot["strings"][stack] for stack in samples]))))
    families: set[str] = set()
    page.send("DOM.getDocument", {"depth": 0})
    for node in page.send("DOM.pushNodesByBackendIdsToFrontend", {"backendNodeIds": [*samples.values()]})["nodeIds"]:
        with suppress(ProtocolError):  # it has left the page
            if fonts := page.send("CSS.getPlatformFontsForNode", {"nodeId": node})["fonts"]:
                families.add(max(fonts, key=lambda font: font["glyphCount"])["familyName"])
    return tuple(sorted(filter(None, families)))


def _samples(snapshot: Json) -> dict[int, int]:
    """For each font-family, by its place among the strings, the backend id of a text."""
    document, strings = snapshot["documents"][0], snapshot["strings"]
    nodes, layout = document["nodes"], document["layout"]
    samples: dict[int, int] = {}
    for entry in document["textBoxes"]["layoutIndex"]:
        styles, index = layout["styles"][entry], layout["nodeIndex"][entry]
        if styles and styles[_FAMILY] not in samples and nodes["nodeType"][index] == 3:
            if any(letter.isalnum() for letter in strings[layout["text"][entry]]):
                samples[styles[_FAMILY]] = nodes["backendNodeId"][index]
            if len(samples) == _MOST_STACKS:
                break
    return samples
