"""The review page's server. Any local user or web page can reach a loopback port, so every request needs the key."""

import json
import os
import secrets
import socketserver
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from importlib.resources import files
from typing import Any

from pydantic import BaseModel, ValidationError

from olhos.errors import OlhosError
from olhos.report.page import render
from olhos.review.overview import Overview
from olhos.review.result import Decided
from olhos.review.review import Review, Step

_MAX_BODY = 16_000_000  # bytes: a decision names every row of the screens that it touches
_SCRIPTS = ("progress.js", "deciding.js", "sentences.js")
_LOOPBACK = ("127.0.0.1", "localhost")
_HEADERS = {
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

_Reply = tuple[str, bytes]  # the content's type, and the content


class _Decide(BaseModel):
    steps: dict[str, Step]  # by the screens' ids


class _Choose(BaseModel):
    id: str
    seen: str | None  # the reading that the page showed
    proposals: list[int]


class ReviewServer(socketserver.ThreadingTCPServer):
    """It listens on loopback. Its `url` holds the key, and `serve_forever` runs it."""

    daemon_threads = True
    allow_reuse_address = os.name == "posix"  # so that a review can start again at once; on Windows it shares the port
    request_queue_size = 64

    def __init__(self, review: Review, port: int = 0) -> None:
        try:
            super().__init__((_LOOPBACK[0], port), _Handler)
        except (OSError, OverflowError) as error:
            raise OlhosError(f"Cannot listen on port {port} ({error}): choose another, or leave it out.") from error
        # In the path and not in a cookie, which a browser would hand to every other port of this host.
        self.key = secrets.token_urlsafe(24)
        self._review = review
        self._pictures: dict[str, Callable[[], bytes]] = {}

    @property
    def url(self) -> str:
        return f"http://{_LOOPBACK[0]}:{self.server_address[1]}/{self.key}/"

    def get(self, path: str) -> _Reply | None:
        if not path:
            return "text/html; charset=utf-8", self._page().encode()
        return ("image/png", self._pictures[path]()) if path in self._pictures else None

    def post(self, path: str, body: bytes) -> _Reply | None:
        if path == "decide":
            return self._answer(*self._review.take(_Decide.model_validate_json(body).steps))
        if path != "choose" or not self._review.sentences:
            return None
        asked = _Choose.model_validate_json(body)
        try:
            self._review.sentences.choose(asked.id, asked.proposals, asked.seen)
        except OlhosError as error:
            return self._answer(Decided((), (str(error),)), self._review.overview())
        return self._answer(Decided(()), self._review.overview())

    def _answer(self, decided: Decided, overview: Overview) -> _Reply:
        """Whatever came of a decision, it tells how all things stand now."""
        pending = self._review.pending(overview)
        unread = self._review.sentences.progress() if self._review.sentences else []
        answer = {
            "decided": [screen.id for screen in decided.screens],
            "refused": decided.refused,
            "screens": [*map(overview.progress, pending.screens), *unread],
            "headline": pending.headline,
            "problems": pending.problems,
        }
        return "application/json", json.dumps(answer).encode()

    def _page(self) -> str:
        pending = self._review.pending(overview := self._review.overview())
        sections = overview.sections(pending)
        for entry in overview.entries.values():
            self._pictures |= {f"png/{digest}": partial(entry.png, digest) for digest in entry.pictures()}
        for section, screen in self._review.sentences.sections() if self._review.sentences else ():
            self._pictures[f"png/{screen.digest}"] = partial(bytes, screen.png)
            sections.append(section)
        script = "\n".join(files(__package__).joinpath(name).read_text("utf-8") for name in _SCRIPTS)
        return "".join(render(sections, overview.groups, pending.headline, deciding=script, problems=pending.problems))


class _Handler(BaseHTTPRequestHandler):
    server: ReviewServer
    timeout = 30

    def do_GET(self) -> None:
        self._serve(self.server.get)

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not (length.isdecimal() and len(length) < 10 and int(length) <= _MAX_BODY):
            return self._refuse(HTTPStatus.BAD_REQUEST, "The request is too long, or does not give its length.")
        body = self.rfile.read(int(length))
        if self.headers.get_content_type() != "application/json":  # what a form on another site cannot send
            return self._refuse(HTTPStatus.FORBIDDEN, "Decisions come from the review page alone.")
        return self._serve(lambda path: self.server.post(path, body))

    def _serve(self, answer: Callable[[str], _Reply | None]) -> None:
        host = self.headers.get("Host", "")
        key, slash, path = self.path.removeprefix("/").partition("/")
        # Any port is allowed in Host, for a tunnel. A name that merely resolves to this machine is not.
        ours = host.partition(":")[0] in _LOOPBACK and self.headers.get("Origin", f"http://{host}") == f"http://{host}"
        if not (ours and slash and secrets.compare_digest(key.encode(), self.server.key.encode())):
            return self._refuse(HTTPStatus.FORBIDDEN, "Open the whole address that `olhos review` printed.")
        try:
            reply = answer(path)
        except ValidationError:
            return self._refuse(HTTPStatus.BAD_REQUEST, "The request is not a decision.")
        except OlhosError as error:
            return self._refuse(HTTPStatus.CONFLICT, str(error))
        return (
            self._send(HTTPStatus.OK, reply) if reply else self._refuse(HTTPStatus.NOT_FOUND, "There is no such page.")
        )

    def _refuse(self, status: HTTPStatus, reason: str) -> None:
        self._send(status, ("text/plain; charset=utf-8", reason.encode(errors="replace")))

    def _send(self, status: HTTPStatus, reply: _Reply) -> None:
        kind, content = reply
        cache = "private, max-age=3600, immutable" if kind == "image/png" else "no-store"
        self.send_response(status)
        for name, value in {**_HEADERS, "Content-Type": kind, "Cache-Control": cache}.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def handle(self) -> None:
        with suppress(ConnectionError):  # the page moved on before a picture arrived
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """Each line would hold the key."""
