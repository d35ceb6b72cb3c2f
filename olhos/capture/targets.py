"""Tell what kind of thing a target is, and name it the same way on every machine, without its credentials."""

from __future__ import annotations

import hashlib
import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit, urlunsplit

from PIL import Image

from olhos.capture.options import Target
from olhos.errors import OlhosError
from olhos.plain import printable
from olhos.privacy import safe_url
from olhos.screen import Screen
from olhos.settings import Settings

_IMAGE_SUFFIXES = {".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".avif", ".heic"}
_PAGE_SUFFIXES = {".html", ".htm", ".xhtml", ".svg", ".mhtml", ".mht", ".txt"}
_OTHER_FILE_SUFFIXES = {".pdf", ".php", ".json", ".jsonl", ".xml", ".js", ".css", ".md", ".csv"}
_IMAGE_SIGNATURE = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP", re.DOTALL)
_SCHEME = re.compile(r"([a-z][a-z0-9+.-]+)://|(file|data|about|view-source|javascript):", re.IGNORECASE)
_BARE_HOST = re.compile(
    r"(?!https?:\D)(?:[^/@\s]+@)?"
    r"(?:(?P<local>localhost|[\w.-]+\.(?:localhost|local|test)|\d+(?:\.\d+){3}|\[[\da-f:]+\]|[\w.-]+(?=:\d))"
    r"|(?:[\w-]+\.)+(?P<ending>[a-z]{2,}))(?::\d+)?(?:[/?#].*)?",
    re.IGNORECASE,
)
# What no file's name holds, yet a URL with a slip in it does: "http:/host", "user:password@" or "?name=".
_URL_SIGNS = re.compile(r"^\W*https?(:|;|//|\\\\)|:/{2}|(?<!^[a-z]):.*@|[?#&;][^/\\=]+=", re.IGNORECASE | re.DOTALL)
_USER = re.compile(r"(?<=//)[^/?#]*@")
# No message about a mistyped URL repeats it: it can hold a password anywhere.
_MISTYPED = "The target is neither a file that exists nor a valid URL: write a URL as in http://localhost:3000/login."
_DEFAULT_PORTS = {"http": 80, "https": 443}
# A packed or styled one does not show in the browser as what it is.
_SITEMAP = re.compile(r"sitemap[^/]*\.xml(\.gz)?$", re.IGNORECASE)


class SitemapError(OlhosError):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is a sitemap, and not a page: check the pages that it lists with `olhos site`.")


@dataclass(frozen=True)
class Address:
    """A page for the browser to load."""

    url: str = field(repr=False)  # without its user and password
    name: str
    path: Path | None = None
    auth: tuple[str, str] | None = field(default=None, repr=False)

    @property
    def is_named_as_a_sitemap(self) -> bool:
        return bool(_SITEMAP.search(urlsplit(self.url).path))


@dataclass(frozen=True)
class ImageTarget:
    source: Path | bytes | Image.Image = field(repr=False)
    name: str


@dataclass(frozen=True)
class Live:
    """A page that Playwright or Selenium holds open."""

    handle: Any
    library: str
    part: Any = None  # the locator, frame or element, where the target is not the whole page


def classify(target: Target) -> Screen | Address | ImageTarget | Live:
    if isinstance(target, Screen):
        return target
    if isinstance(target, bytes | bytearray | memoryview):
        return ImageTarget(bytes(target), "image")
    if isinstance(target, Image.Image):
        return ImageTarget(target, "image")
    if isinstance(target, str):
        return _from_text(target)
    if isinstance(target, os.PathLike):
        if not os.path.lexists(target) and _URL_SIGNS.search(os.fsdecode(target)):
            raise OlhosError(_MISTYPED)
        return _from_path(Path(target))
    if live := as_live(target):
        return live
    raise OlhosError(
        f"A {type(target).__name__} cannot be captured: give a URL, an HTML file, an image, a Playwright page, locator "
        "or frame, or a Selenium driver or element."
    )


def as_live(thing: Any) -> Live | None:
    """Knows the libraries' objects by their methods, so as to import neither."""

    def has(*names: str) -> bool:
        return all(hasattr(type(thing), name) for name in names)

    if has("main_frame"):
        return Live(thing, "Playwright")
    if has("child_frames"):
        return Live(thing.page, "Playwright", thing if thing.parent_frame else None)
    if has("element_handles"):
        return Live(thing.page, "Playwright", thing)
    if has("frame_locator", "owner"):
        return as_live(thing.owner)
    if has("wrapped_element"):
        return as_live(thing.wrapped_element)
    if has("tag_name", "parent", "find_element"):
        return Live(thing.parent, "Selenium", thing)
    if has("current_window_handle") or has("wrapped_driver"):
        return Live(getattr(thing, "wrapped_driver", thing), "Selenium")
    return None


def target_name(target: Target) -> str:
    """What `Screen.target` would hold for this target."""
    found = classify(target)
    if isinstance(found, Live):
        return url_name(found.handle.url if found.library == "Playwright" else found.handle.current_url)
    return found.target if isinstance(found, Screen) else found.name


def url_name(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme == "data":
        return f"data:{hashlib.sha256(url.encode(errors='replace')).hexdigest()[:12]}"
    if parts.scheme == "file":
        return _file_name(file_path(url), urlunsplit(("", "", "", parts.query, parts.fragment)))
    if parts.scheme not in _DEFAULT_PORTS:
        return safe_url(_USER.sub("", url))
    return safe_url(origin(url) + urlunsplit(("", "", parts.path or "/", parts.query, parts.fragment)))


def origin(url: str) -> str:
    parts = urlsplit(url)
    host = parts.netloc.rpartition("@")[2].lower().removesuffix(f":{_DEFAULT_PORTS.get(parts.scheme)}")
    return f"{parts.scheme}://{host if host.isascii() else host.encode('idna').decode()}"


def file_path(url: str) -> Path:
    """The file behind a file: URL."""
    from urllib.request import url2pathname

    parts = urlsplit(url)
    return Path(url2pathname(parts.path if parts.netloc in ("", "localhost") else f"//{parts.netloc}{parts.path}"))


def is_inside(path: Path, folder: Path) -> bool:
    """Whether the path lies in the folder once links are followed."""
    try:
        return path.resolve().is_relative_to(folder.resolve())
    except (OSError, ValueError, RuntimeError):
        return False


def _from_text(text: str) -> Address | ImageTarget:
    typed = text.strip()
    if not typed:
        raise OlhosError("The target is empty: give a URL, an HTML file or an image.")
    if typed.startswith("<"):
        raise OlhosError("The target is markup: save it as an HTML file and give the file's path.")
    if _SCHEME.match(typed):
        return _from_url(typed)
    if os.path.lexists(text):
        return _from_path(Path(text))
    name, *rest = re.split(r"(?=[?#])", typed, maxsplit=1)
    if rest and os.path.isfile(name):  # noqa: PTH113 (Path raises for a name that is too long)
        return _from_path(Path(name), *rest)
    host = _BARE_HOST.fullmatch(typed)
    if host and f".{host['ending']}".lower() not in _IMAGE_SUFFIXES | _PAGE_SUFFIXES | _OTHER_FILE_SUFFIXES:
        return _from_url(f"{'http' if host['local'] else 'https'}://{typed}")
    if _URL_SIGNS.search(typed) and not os.path.lexists(os.path.expanduser(typed)):  # noqa: PTH111
        raise OlhosError(_MISTYPED)
    return _from_path(Path(typed))


def _from_url(url: str) -> Address | ImageTarget:
    scheme = url.partition(":")[0].lower()
    if scheme == "data" or url == "about:blank":
        return Address(url, url_name(url))
    if scheme not in ("http", "https", "file"):
        raise OlhosError(f"A {printable(scheme)}: address cannot be captured: give an http, https or file URL.")
    with suppress(ValueError):
        parts = urlsplit(url)
        if scheme == "file" and "@" not in parts.netloc:
            return _from_path(file_path(url), urlunsplit(("", "", "", parts.query, parts.fragment)))
        if scheme != "file" and parts.hostname and parts.port != 0:
            auth = (unquote(parts.username), unquote(parts.password or "")) if parts.username is not None else None
            return Address(parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl(), url_name(url), auth=auth)
    raise OlhosError("The target's URL has no valid host and port: write it as in http://localhost:3000/login.")


def _from_path(path: Path, suffix: str = "") -> Address | ImageTarget:
    path = Path(os.path.abspath(os.path.expanduser(path)))  # noqa: PTH100, PTH111 (drops "..", keeps links, never raises)
    if os.path.isfile(path / "index.html"):  # noqa: PTH113
        path /= "index.html"
    if path.suffix.lower() in _IMAGE_SUFFIXES or (path.suffix.lower() not in _PAGE_SUFFIXES and _holds_image(path)):
        return ImageTarget(path, _path_name(path))
    return Address(path.as_uri() + suffix, _file_name(path, suffix), path)


def _holds_image(path: Path) -> bool:
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return bool(_IMAGE_SIGNATURE.match(file.read(12)))
    return False


def _file_name(path: Path, suffix: str) -> str:
    return safe_url(_path_name(path) + suffix)


def _path_name(path: Path) -> str:
    root = Settings().root
    if not path.is_relative_to(root) and is_inside(path, root):  # reached through a link to the project
        path = path.resolve()
    return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()
