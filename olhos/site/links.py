"""A page's links, and which of them a crawl must leave alone."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from olhos.capture.own_page import OwnPage
from olhos.capture.targets import origin
from olhos.site.pages import SitePage, without_fragment

LOG_OUT, DOWNLOAD, ACTION, ELSEWHERE = "a log-out", "a download", "an action", "another origin"

_SCRIPT = Path(__file__).with_name("links.js").read_text("utf-8")
_LEAVING = r"(?:(?:log|sign)(?: me)? ?(?:out|off)|end ?session|sair|terminar sess[aã]o|encerrar sess[aã]o|deslogar)"
_ICON = re.compile(r"\b[a-z]+(_[a-z]+)+")  # an icon font draws a word such as exit_to_app
# With more words it is an article about logging out.
_LEAVING_PART = re.compile(rf"(?:\w+ )?{_LEAVING}(?: \w+)?")
_LEAVING_NAME = re.compile(rf"(?:\w+ )?{_LEAVING}(?: \w+){{0,3}}")
_FILES = frozenset(
    "7z apk avi avif bin bz2 csv deb dmg doc docx epub exe flac gif gz ico ics iso jar jpeg jpg m4a mov mp3 mp4 msi "
    "odp ods odt ogg otf pdf pkg png ppt pptx rar rpm svg tar tgz tif tiff ttf wav webm webp whl woff woff2 xls xlsx "
    "xz zip".split()
)


class Link(NamedTuple):
    page: SitePage
    avoided: str  # why it is not to be followed; empty if it is

    @property
    def is_dangerous(self) -> bool:
        """Then no other link to the same address is followed either."""
        return self.avoided == LOG_OUT


_page_at = lru_cache(4096)(SitePage.at)  # most of a page's links are on every page


def links_of(page: OwnPage, site: str) -> list[Link]:
    """Those on the site's origin, in the document's order."""
    links: dict[tuple[str, str], None] = {}
    for link in page.evaluate(_SCRIPT):
        with suppress(ValueError):  # the browser leaves an address that it cannot parse as it was written
            if origin(url := link["url"]) == site and "@" not in urlsplit(url).netloc:
                is_leaving = any(_LEAVING_NAME.fullmatch(_words(_ICON.sub("", name))) for name in link["names"])
                why = LOG_OUT * is_leaving or DOWNLOAD * link["downloads"] or ACTION * link["acts"] or avoided(url)
                links[without_fragment(url), why] = None
    return [Link(_page_at(url), why) for url, why in links]


@lru_cache(4096)
def avoided(url: str) -> str:
    """Why its address alone tells that this is no page to open; empty if it does not."""
    parts = urlsplit(url)
    pieces = re.split(r"[/?&=;#]", unquote(f"{parts.path}?{parts.query}#{parts.fragment}"))
    if any(_LEAVING_PART.fullmatch(_words(re.sub(r"\.\w{2,5}$", "", piece))) for piece in pieces):
        return LOG_OUT
    return DOWNLOAD * (PurePosixPath(parts.path).suffix[1:].lower() in _FILES)


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:80]).lower()))
