"""A Storybook as a site: each story is a page, alone in the frame that Storybook draws it in."""

from __future__ import annotations

import json
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from olhos.capture.cdp import ProtocolError
from olhos.capture.own_page import OwnPage
from olhos.errors import OlhosError
from olhos.plain import quoted
from olhos.site.pages import SitePage

INDEXES = ("index.json", "stories.json")  # the second is Storybook 6's
STORY = "#storybook-root > *, #root > *"
_STATE = Path(__file__).with_name("story.js").read_text("utf-8")


def stories_in(index: bytes, address: str, shown_as: str) -> list[SitePage] | None:
    """None if it is not a Storybook's index. `address` and `shown_as` are its folder's, with the closing slash."""
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        data = json.loads(index)
        entries = data["entries"] if "entries" in data else data["stories"]
        frames = {
            id_: f"iframe.html?id={quote(id_)}&viewMode=story"
            for id_, entry in entries.items()
            if entry.get("type", "story") == "story" and not entry.get("parameters", {}).get("docsOnly")
        }
        return [SitePage(f"/{id_}", shown_as + frame, address + frame) for id_, frame in frames.items()]
    return None


def await_story(page: OwnPage, timeout: float) -> None:
    """Until it is drawn and its play function has run. Storybook's own error page is no story."""
    deadline = time.monotonic() + timeout
    while time.monotonic() < deadline:
        page.check_document()
        with suppress(ProtocolError):  # a development server may reload it
            state = page.evaluate(_STATE)
            if "error" in state:
                raise OlhosError(f"The story was not drawn: Storybook says {quoted(state['error'], 200)}.")
            if state["done"]:
                return
        time.sleep(0.03)
    raise OlhosError(
        f"The story was not drawn in {timeout:g} s: look for a loader that hangs, or raise --load-timeout."
    )
