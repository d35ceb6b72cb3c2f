"""Tell what kind of source was given, and list its pages. A crawl begins with one."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal
from urllib.parse import urljoin, urlsplit

from olhos.capture.targets import Address, classify, origin, url_name
from olhos.errors import OlhosError
from olhos.plain import counted, printable
from olhos.site.fetching import LARGEST, Fetch, content_of, too_large
from olhos.site.folder import pages_in
from olhos.site.links import avoided
from olhos.site.pages import SitePage, some_of, told_apart
from olhos.site.sitemaps import addresses_in, is_a_sitemap
from olhos.site.storybook import INDEXES, stories_in
from olhos.store.text_files import lines_in

Kind = Literal["crawl", "sitemap", "Storybook", "folder", "list"]


@dataclass(frozen=True)
class Source:
    kind: Kind
    name: str  # the same on every machine
    pages: list[SitePage]
    folder: Path | None = None  # that is to be served
    notes: list[str] = field(default_factory=list)

    def target_of(self, path: str, url: str) -> str:
        """How to show a page that it no longer lists, whose reference ended at this URL."""
        if self.kind == "folder":
            return f"{self.name}{path}{'index.html' * path.endswith('/')}".removeprefix("./")
        return url if self.kind in ("crawl", "sitemap") or (self.kind == "Storybook" and not self.folder) else path


def web_address(source: object, root: Path) -> Address | None:
    """The source, if it is one URL."""
    if not isinstance(source, str) or os.path.lexists(root / source):
        return None
    found = classify(source)
    return found if isinstance(found, Address) and _is_on_the_web(found.url) else None


def read_source(
    source: str | os.PathLike[str] | Sequence[str], root: Path, project: Path, fetch: Fetch, fetch_plainly: Fetch
) -> Source:
    """`fetch` logs in, and is for the source's own origin. Paths start at `root`."""
    if address := web_address(source, root):
        found = _from_url(address, fetch)
    elif not isinstance(source, str | os.PathLike):
        found = Source("list", "addresses", _listed(enumerate(map(os.fspath, source), 1), root, "the addresses"))
    else:
        is_url = isinstance(source, str) and source.lower().startswith("file:")
        path = getattr(classify(source), "path", None) if is_url else None
        found = _from_path(Path(os.path.abspath(path or root / Path(source).expanduser())), project, fetch_plainly)  # noqa: PTH100
    if not found.pages:
        what = {"folder": "HTML file", "Storybook": "story"}.get(found.kind, "page")
        told = " ".join(found.notes) or "Build it first, or give another source."
        raise OlhosError(f"The {found.kind} {found.name} has no {what}, so nothing would be checked. {told}")
    pages = {page.path: page for page in reversed(told_apart(found.pages))}
    return replace(found, pages=[pages[path] for path in sorted(pages)])


def _from_url(address: Address, fetch: Fetch) -> Source:
    site, name = origin(address.url), address.name.partition("://")[2].rstrip("/")
    start = fetch(address.url)
    is_a_list = start.media_type == "text/plain" and start.content.lstrip()[:4].lower() == b"http"
    if address.is_named_as_a_sitemap or is_a_sitemap(start.content) or is_a_list:
        listed = addresses_in(content_of(start), start.url, lambda url: content_of(fetch(_moved(url, site))))
        return _from_sitemap(name, listed, site)
    folder = urljoin(start.url, ".")
    stories = stories_in(start.content, folder, url_name(folder))
    # Storybook's own page is drawn by a script, so a page that has links and does not name it is spared the question.
    if stories is None and (b"storybook" in start.content.lower() or not re.search(rb"(?i)<a\s", start.content)):
        folder = folder if "." in (last := urlsplit(start.url).path.rpartition("/")[2]) else f"{folder}{last}/"
        folder = re.sub("//$", "/", folder)
        indexes = (stories_in(fetch(folder + index).content, folder, url_name(folder)) for index in INDEXES)
        stories = next((each for each in indexes if each is not None), None)
    if stories is not None:
        return Source("Storybook", url_name(folder).partition("://")[2].rstrip("/"), stories)
    return Source("crawl", name, [SitePage.at(address.url)])


def _from_path(path: Path, project: Path, fetch: Fetch) -> Source:
    if path.name in INDEXES and (path.parent / "iframe.html").is_file():
        path = path.parent
    # Outside the project, the folders above it differ from one machine to the next.
    resolved, project = path.resolve(), project.resolve()
    inside = resolved.relative_to(project).as_posix() if resolved.is_relative_to(project) else ""
    name, shown = inside or path.name, inside or path.as_posix()
    if not path.is_dir():
        content = _content(path)
        if is_a_sitemap(content) or path.suffix.lower() == ".xml":
            listed = addresses_in(content, path.as_uri(), lambda url: _beside(path, url) or content_of(fetch(url)))
            return _from_sitemap(name, listed, None)
        if path.suffix.lower() in (".html", ".htm"):
            raise OlhosError(f"{printable(shown)} is one page: give its folder, or check it with `olhos audit`.")
        lines = ((number, line) for number, line in lines_in(content, shown) if not line.startswith("#"))
        return Source("list", name, _listed(lines, path.parent, shown))
    for index in (path / each for each in INDEXES if (path / each).is_file() and (path / "iframe.html").is_file()):
        if (stories := stories_in(_content(index), "/", f"{shown}/")) is not None:
            return Source("Storybook", name, stories, path)
    notes: list[str] = []
    return Source("folder", name, list(pages_in(path, shown, notes.append)), path, notes)


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST + 1)
    except OSError as error:
        raise OlhosError(
            f"Cannot read {path} ({error.strerror}): check the path, or start a URL with http://."
        ) from None
    if len(content) > LARGEST:
        raise too_large(str(path))
    return content


def _beside(index: Path, url: str) -> bytes:
    """A sitemap that was built along with its index has the pages of that build."""
    file = index.parent / urlsplit(url).path.rpartition("/")[2]
    return _content(file) if (file.is_file() and file != index) or not _is_on_the_web(url) else b""


def _from_sitemap(name: str, listed: list[str], site: str | None) -> Source:
    """One that is served speaks for its own origin alone."""
    try:
        origins = {origin(url) for url in listed}
        if not all(map(_is_on_the_web, listed)):
            raise ValueError
    except ValueError:
        raise OlhosError(f"The sitemap {name} lists an address that is not an http or https URL: correct it.") from None
    notes = []
    if site and len(origins) == 1 and site not in origins:  # a build names the address that it will be published at
        notes.append(f"The sitemap lists {origins.pop()}: its pages were checked on {site}, where it is served.")
        listed = [_moved(url, site) for url in listed]
    if site and (foreign := sum(origin(url) != site for url in listed)):
        notes.append(f"Left out: {counted(foreign, 'page')} of the sitemap on another origin.")
        listed = [url for url in listed if origin(url) == site]
    if files := [url_name(url) for url in listed if avoided(url, is_listed=True)]:
        notes.append(f"Left out, as log-outs or downloads: {some_of(files)}.")
    pages = [SitePage.at(url) for url in listed if not avoided(url, is_listed=True)]
    is_one_site = site or len(origins) == 1
    return Source("sitemap", name, pages if is_one_site else [replace(p, path=p.target) for p in pages], notes=notes)


def _listed(lines: Iterable[tuple[int, str]], folder: Path, name: str) -> list[SitePage]:
    pages = []
    for number, line in lines:
        is_beside = os.path.isfile(folder / re.split(r"[?#]", line)[0])  # noqa: PTH113 (Path raises for a long name)
        try:
            found = classify(os.path.join(folder, line) if is_beside else line)  # noqa: PTH118
        except OlhosError as error:
            raise OlhosError(f"Line {number} of {name} is not an address. {error}") from None
        if not isinstance(found, Address) or (found.path and not os.path.isfile(found.path)):  # noqa: PTH113
            raise OlhosError(f"Line {number} of {name} is neither a URL nor an HTML file that exists: correct it.")
        pages.append(SitePage(found.name, found.name, line if found.auth else found.url))
    return pages


def _moved(url: str, site: str) -> str:
    return site + urlsplit(url)._replace(scheme="", netloc="").geturl()


def _is_on_the_web(url: str) -> bool:
    return url.lower().startswith(("http://", "https://"))
