"""Turn a case's screen (its own HTML, or a page of a public package or app, plus an edit) into a loopback URL."""

from __future__ import annotations

import hashlib
import json
import subprocess
import tarfile
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from apps import saved_page

CACHE = Path.home() / ".cache" / "olhos-bench"
Case = dict[str, Any]

# Pages may name outside fonts and scripts; refusing them makes every machine draw the same screen.
LOCAL_ONLY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:"


def read_cases(path: Path) -> list[Case]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines() if line.strip()]


def unpack(package: str) -> Path:
    """Return the folder holding `name@version`, downloading it on first use."""
    folder = CACHE / package.replace("/", "_").replace("@", "_")
    if not folder.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            subprocess.run(["npm", "pack", "-s", package], cwd=scratch, check=True, capture_output=True)
            with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
                archive.extractall(scratch, filter="data")
            if not folder.exists():  # another run may have unpacked it meanwhile
                (Path(scratch) / "package").rename(folder)
    return folder


def write_page(case: Case, edit: str | None, name: str | None = None) -> str:
    """Write the case's page with `edit` (JavaScript, run on load) and return its URL path."""
    if "app" in case:
        folder, html = CACHE, saved_page(case["app"], case["page"], CACHE).read_text("utf-8")
    elif "html" in case:
        folder, html = CACHE, case["html"]
    else:
        source = unpack(case["package"]) / case["page"]
        folder, html = source.parent, source.read_text("utf-8")
    script = f"<script>addEventListener('load', () => {{ {edit} }})</script>" if edit else ""
    name = name or hashlib.sha256(f"{html}{edit}".encode()).hexdigest()[:12]
    page = folder / f"_{name}.html"
    page.write_text(html + script, "utf-8")
    return "/" + page.relative_to(CACHE).as_posix()


class LocalOnlyHandler(SimpleHTTPRequestHandler):
    def end_headers(self) -> None:
        self.send_header("Content-Security-Policy", LOCAL_ONLY)
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_: object) -> None:
        pass


class _Handler(LocalOnlyHandler):
    extensions_map = {".html": "text/html; charset=utf-8"}  # noqa: RUF012


@contextmanager
def serve() -> Iterator[str]:
    """Serve every unpacked package on a free loopback port and yield the origin."""
    CACHE.mkdir(parents=True, exist_ok=True)
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=str(CACHE)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}"
    finally:
        server.shutdown()
