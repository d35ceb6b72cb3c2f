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
_LEAVING = r"(?:log|sign)(?: me| you)? ?(?:out|off)|end ?session|(?:terminar|encerrar) (?:a )?sess[aã]o|deslogar"
_SAYS_LEAVING = re.compile(rf"\b(?:{_LEAVING})\b|^sair\b|\bsair$")
_IS_LEAVING = re.compile(rf"{_LEAVING}|sair")
_ARTICLE = re.compile(r"\b(?:how|why|what|when|about|guide|como|por que|quando)\b")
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
                is_leaving = any(_says_leaving(_words(name)) for name in link["names"])
                why = LOG_OUT * is_leaving or DOWNLOAD * link["downloads"] or ACTION * link["acts"] or avoided(url)
                links[without_fragment(url), why] = None
    return [Link(_page_at(url), why) for url, why in links]


@lru_cache(4096)
def avoided(url: str, is_listed: bool = False) -> str:
    """Why its address tells that this is no page to open; empty if it does not. A listed one must leave no doubt."""
    parts = urlsplit(url)
    pieces = re.split(r"[/?&=;#]", unquote(f"{parts.path}?{parts.query}#{parts.fragment}"))
    is_leaving = _IS_LEAVING.fullmatch if is_listed else _says_leaving
    if any(is_leaving(_words(re.sub(r"\.\w{2,5}$", "", piece))) for piece in pieces):
        return LOG_OUT
    return DOWNLOAD * (PurePosixPath(parts.path).suffix[1:].lower() in _FILES)


def _says_leaving(words: str) -> bool:
    """To pass a page over costs less than to end the session, so only a plain article about it is spared."""
    return bool(_SAYS_LEAVING.search(words)) and not _ARTICLE.search(words)


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:80]).lower()))
