"""A site's pages and views, and the patterns that pick pages."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from typing import NamedTuple, Self
from urllib.parse import unquote, urlsplit

from olhos.capture.targets import origin, url_name
from olhos.plain import printable

BLANK = "***"  # stands for a secret in an address


@dataclass(frozen=True)
class SitePage:
    path: str  # its name within the site, which its references are filed under
    target: str  # as results show it, without credentials
    address: str = field(repr=False)  # what to load; in a folder, from the root of its server
    linked_from: str = ""  # the path on which a crawl found it

    @classmethod
    def at(cls, url: str) -> Self:
        target = url_name(url := without_fragment(url))
        return cls(unquote(target.removeprefix(origin(url))), target, url)


class View(NamedTuple):
    viewport: tuple[int, int]
    dark: bool
    widths: tuple[int, int] | None = None  # of a sweep, which is only audited

    def __str__(self) -> str:
        size = "widths {}-{}".format(*self.widths) if self.widths else "{}x{}".format(*self.viewport)
        return size + " dark" * self.dark


def without_fragment(url: str) -> str:
    """A fragment makes another page only where it is a route."""
    return re.sub(r"#(?!!?/.).*", "", url, flags=re.DOTALL)


def identity(path: str) -> str:
    """Equal for the ways in which links spell one page."""
    return re.sub(r"/(index\.html?)?(?=[?#]|$)", "", path, count=1)


def ended_at(address: str, url: str) -> str:
    """The path at which a page ended, if that is another page's. A new query or a closing slash makes no other."""
    asked, ended = (
        urlsplit(without_fragment(each)) for each in (url_name(address) if "://" in address else address, url)
    )
    one, other = ((identity(unquote(each.path)), each.fragment.partition("?")[0]) for each in (asked, ended))
    return "" if one == other or not url.startswith("http") else ended.path + f"#{other[1]}" * bool(other[1])


def told_apart(pages: Sequence[SitePage]) -> list[SitePage]:
    """Addresses that differ only in what looks like a secret have one path, so all but the first are numbered."""
    numbers: dict[str, dict[str, int]] = defaultdict(dict)

    def numbered(page: SitePage) -> SitePage:
        alike = numbers[page.path]
        number = alike.setdefault(page.address, len(alike) + 1)
        return replace(page, path=f"{page.path} ({number})") if number > 1 else page

    return [numbered(page) if BLANK in page.path else page for page in pages]


def some_of(names: Sequence[str], most: int = 5) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return printable(", ".join(names[:most])) + more


def matches(pattern: str, path: str) -> bool:
    """`*` stands for anything, slashes too. A path matches with or without its query, and a folder as its index."""
    if "://" not in pattern:
        path = re.sub(r"^\w+://[^/]*", "", path)
    bare = re.split(r"[?#]", path, maxsplit=1)[0]
    folder = re.sub(r"/(index\.html?)?$", "", bare)
    glob = unquote(pattern).replace("[", "[[]").replace("?", "[?]").removeprefix("/")
    spellings = path, bare, folder, f"{folder}/", f"{folder}/index.html" if folder != bare else bare
    return any(fnmatchcase(each, f"/{glob}") or fnmatchcase(each, glob) for each in spellings)
