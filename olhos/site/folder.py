"""A folder of HTML as a site. It is served, since as files its modules and links from the root would not work."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import quote

from olhos.capture.targets import is_inside
from olhos.plain import printable
from olhos.site.pages import SitePage

_REPORT = b'<meta name="generator" content="olhos">'


def pages_in(folder: Path, shown_as: str, note: Callable[[str], object] = str) -> Iterator[SitePage]:
    for place, folders, files in os.walk(folder):
        folders[:] = (name for name in folders if not (name.startswith(".") or _holds_packages(Path(place, name))))
        for link in (Path(place, name) for name in folders if Path(place, name).is_symlink()):
            note(f"Left out, as a symbolic link: {printable(link.relative_to(folder).as_posix())}/.")
        for file in (Path(place, name) for name in files if not name.startswith(".")):
            if file.suffix.lower() in (".html", ".htm") and not _is_our_report(file):
                name = file.relative_to(folder).as_posix()
                path = f"/{name}".removesuffix("index.html" if file.name == "index.html" else "")
                yield SitePage(path, f"{shown_as}/{name}".removeprefix("./"), quote(os.fsencode(path)))


def _holds_packages(folder: Path) -> bool:
    return folder.name == "node_modules" or os.path.isfile(folder / "pyvenv.cfg")  # noqa: PTH113


def _is_our_report(file: Path) -> bool:
    return _REPORT in _start_of(file)


def _start_of(file: Path) -> bytes:
    with suppress(OSError):
        if file.is_file():
            with file.open("rb") as page:
                return page.read(1024)
    return b""


@contextmanager
def served(folder: Path) -> Iterator[str]:
    """Gives the origin, on the loopback address."""
    with _Server(("127.0.0.1", 0), lambda *request: _Files(*request, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), name="olhos-folder", daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}"
        finally:
            server.shutdown()


class _Server(ThreadingHTTPServer):
    request_queue_size = 128  # several tabs ask for their files at once

    def server_bind(self) -> None:
        self.socket.bind(self.server_address)  # without HTTPServer's look-up of its own name, which can take seconds
        self.server_address = self.socket.getsockname()

    def handle_error(self, *_: object) -> None:
        """A tab hangs up whenever it leaves a page."""


class _Files(SimpleHTTPRequestHandler):
    """Gives no listing, no hidden file and nothing outside the folder."""

    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True
    # Windows takes these from its registry, where they are often wrong.
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}  # noqa: RUF012

    def send_head(self) -> BinaryIO | None:
        path, folder = Path(self.translate_path(self.path)), Path(self.directory)
        is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        is_ours = self.headers.get("Host", "").startswith("127.0.0.1:")
        if is_ours and not is_hidden and is_inside(path, folder):
            return super().send_head()
        self.send_error(404)
        return None

    def list_directory(self, _: object) -> None:
        self.send_error(404)

    def guess_type(self, path: Any) -> str:
        kind = super().guess_type(path)
        is_unlabelled = kind == "text/html" and b"charset" not in _start_of(Path(path)).lower()
        return f"{kind}; charset=utf-8" if is_unlabelled else kind

    def log_message(self, *_: object) -> None:
        pass
