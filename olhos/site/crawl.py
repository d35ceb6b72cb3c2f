"""The pages that a crawl has found. Tabs finish in any order, yet the list comes out the same each time."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from olhos.site.config import SiteConfig
from olhos.site.links import Link
from olhos.site.pages import SitePage, identity

DEFAULT_LIMIT = 500


class Crawl:
    def __init__(self, start: SitePage, config: SiteConfig, known: Iterable[str]) -> None:
        """A page keeps the path that it is `known` by, however the first link to it is spelled."""
        self._config, self._known = config, {identity(path): path for path in known}
        self.limit = config.limit or DEFAULT_LIMIT
        self.pages = [self._named(start)]
        self.avoided: dict[str, str] = {}  # why, by path
        self.filtered: list[str] = []
        self.unseen: list[str] = []  # past the limit
        self._seen = {identity(start.path)}
        self._early: dict[int, Sequence[Link]] = {}
        self._followed = 0

    def follow(self, index: int, links: Sequence[Link]) -> None:
        """The links of the page at this index are taken up once those of all earlier pages have been."""
        self._early[index] = links
        while self._followed in self._early:
            # Of two links to one page, the one that warns of it decides.
            for link in sorted(self._early.pop(self._followed), key=lambda link: not link.is_dangerous):
                self._add(link)
            self._followed += 1

    def _add(self, link: Link) -> None:
        page = self._named(link.page)
        if identity(page.path) in self._seen:
            return
        if link.avoided:
            self.avoided[page.path] = link.avoided
            self._seen.update([identity(page.path)] * link.is_dangerous)
            return
        self._seen.add(identity(page.path))
        self.avoided.pop(page.path, None)
        if not self._config.wants(page.path):
            self.filtered.append(page.path)
        elif len(self.pages) < self.limit:
            self.pages.append(replace(page, linked_from=self.pages[self._followed].path))
        else:
            self.unseen.append(page.path)

    def _named(self, page: SitePage) -> SitePage:
        return replace(page, path=self._known.get(identity(page.path), page.path))
