"""The pages that a crawl has found. Tabs finish in any order, yet the list comes out the same each time."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from urllib.parse import quote

from olhos.capture.targets import origin
from olhos.site.config import SiteConfig
from olhos.site.links import Link
from olhos.site.pages import BLANK, SitePage, identity, told_apart

DEFAULT_LIMIT = 500


class Crawl:
    def __init__(
        self, start: SitePage, config: SiteConfig, known: Collection[str], is_no_more: Callable[[str], bool]
    ) -> None:
        """`known` has the paths that have references. `is_no_more` asks the server whether a URL is gone."""
        self._config, self._is_no_more = config, is_no_more
        self._known = {identity(path): path for path in sorted(known)}
        self.limit = config.limit or DEFAULT_LIMIT
        self.pages = [self._named(start)]
        self.avoided: dict[str, str] = {}  # why, by path
        self.filtered: list[str] = []
        self.unseen: list[str] = []  # past the limit
        self.merged: dict[str, None] = {}  # paths that stand for several addresses, which differ in a secret alone
        self.has_failed = False  # some page's links are not known
        self.is_in_doubt = False  # some page had a problem, and so may have drawn fewer links than it has
        self._seen = {identity(start.path): start.address}
        self._denied: set[str] = set()  # by the server
        self._early: dict[int, Sequence[Link]] = {}
        self._followed = 0

    def follow(self, place: int, links: Sequence[Link]) -> None:
        """The links of the page at this place are taken up once those of all earlier pages have been."""
        self._early[place] = links
        while self._followed in self._early:
            # Of two links to one page, the one that warns of it decides.
            links = sorted(self._early.pop(self._followed), key=lambda link: not link.is_dangerous)
            for link, page in zip(links, told_apart([link.page for link in links]), strict=True):
                self._add(link._replace(page=replace(page, linked_from=self.pages[self._followed].path)))
            self._followed += 1
        if self._followed == len(self.pages) and self._is_complete and not self.is_whole:
            self._seek_the_unreached()

    @property
    def is_whole(self) -> bool:
        """Whether a page that it did not find is surely not linked."""
        return self._is_complete and not (self.filtered or self.is_in_doubt)

    @property
    def unreached(self) -> list[str]:
        return [path for key, path in self._known.items() if key not in self._seen and self._config.wants(path)]

    @property
    def gone(self) -> list[str]:
        return [path for path in self.unreached if self.is_whole or (self._is_complete and path in self._denied)]

    @property
    def _is_complete(self) -> bool:
        return not (self.has_failed or self.unseen)

    def _seek_the_unreached(self) -> None:
        """The way to a known page may have been missed, so it is gone if its server says so, and is else checked."""
        for path in self.unreached:
            if BLANK not in path and path not in self._denied and path not in self.avoided:
                url = origin(self.pages[0].address) + quote(path, "/?&=#:@+,;!")
                if self._is_no_more(url):
                    self._denied.add(path)
                else:
                    self._add(Link(SitePage.at(url), ""))

    def _add(self, link: Link) -> None:
        page = self._named(link.page)
        if (key := identity(page.path)) in self._seen:
            if BLANK in key and self._seen[key] != page.address and page.path not in self.avoided:
                self.merged[page.path] = None
            return
        if link.avoided:
            self.avoided[page.path] = link.avoided
            self._seen |= {key: page.address} if link.is_dangerous else {}
            return
        self._seen[key] = page.address
        self.avoided.pop(page.path, None)
        if not self._config.wants(page.path):
            self.filtered.append(page.path)
        elif len(self.pages) < self.limit:
            self.pages.append(page)
        else:
            self.unseen.append(page.path)

    def _named(self, page: SitePage) -> SitePage:
        """A page keeps the path that it is known by, however the first link to it is spelled."""
        return replace(page, path=self._known.get(identity(page.path), page.path))
