"""A small client for the Chrome DevTools protocol."""

from __future__ import annotations

import http.client
import itertools
import json
import re
import socket
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing, suppress
from typing import Any
from urllib.parse import urlsplit

import websocket

from olhos.errors import OlhosError

Json = dict[str, Any]
Listener = Callable[[str, Json], None]  # (event, parameters); runs on the reading thread, so it must not wait

_CONNECT_TIMEOUT = 10.0
_ESCAPED_SURROGATE = re.compile(rb"\\u[dD][89a-fA-F]")
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_GONE = "The browser closed during the capture: try again, and check that the machine has memory to spare."


class ProtocolError(OlhosError):
    """The browser refused a command, most often because the page had moved on."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"The browser could not read the page ({cause}): try again once the page has loaded.")


class Connection:
    """A socket to a browser. A thread reads it, so that dialogs and paused requests are answered between calls too."""

    def __init__(self, address: str) -> None:
        try:
            self._socket = _connect(address)
        except (OSError, ValueError, LookupError, http.client.HTTPException, websocket.WebSocketException) as error:
            # A hosted browser's address can hold a key, so only its host is shown.
            host = re.split(r"[/?#]", address.split("://")[-1])[0].rpartition("@")[2]
            raise OlhosError(
                f"No browser answers at {host}: start Chrome with --remote-debugging-port and --user-data-dir, "
                "and give its address, as in http://127.0.0.1:9222."
            ) from error
        self.is_open = True
        self._ids = itertools.count(1)
        self._lock = threading.Lock()
        self._waiting: dict[int, tuple[str, Future[Json]]] = {}
        self._listeners: dict[str, Listener] = {}
        threading.Thread(target=self._read, name="olhos-cdp", daemon=True).start()

    def post(self, method: str, params: Json | None = None, session: str = "") -> Future[Json]:
        """Send a command without waiting for its reply."""
        reply: Future[Json] = Future()
        message = {"id": (number := next(self._ids)), "method": method, "params": params or {}}
        with self._lock:
            if not self.is_open:
                reply.set_exception(OlhosError(_GONE))
                return reply
            self._waiting[number] = session, reply
        with suppress(OSError, websocket.WebSocketException):  # the reading thread sees the same fault
            self._socket.send(json.dumps(message | {"sessionId": session} if session else message))
        return reply

    def call(self, method: str, params: Json | None = None, timeout: float = 30.0) -> Json:
        """Send a command to the browser itself, and wait for its reply."""
        try:
            return self.post(method, params).result(timeout)
        except TimeoutError:
            self.close()
            raise OlhosError("The browser stopped answering: try again, and a new one will be started.") from None

    def listen(self, session: str, listener: Listener) -> None:
        self._listeners[session] = listener

    def abandon(self, session: str, error: OlhosError) -> None:
        """Stop listening to a session, and fail the commands that it will never answer."""
        self._listeners.pop(session, None)
        with self._lock:
            lost = [self._waiting.pop(number)[1] for number, (owner, _) in [*self._waiting.items()] if owner == session]
        for reply in lost:
            reply.set_exception(error)

    def close(self) -> None:
        self.is_open = False
        with suppress(OSError):
            self._socket.abort()  # type: ignore[no-untyped-call]

    def _read(self) -> None:
        try:
            with suppress(OSError, websocket.WebSocketException):
                while (frame := self._socket.recv_data())[0] != websocket.ABNF.OPCODE_CLOSE:
                    self._deliver(_parse(frame[1]))
        finally:
            with self._lock:
                self.is_open = False
                sessions = {session for session, _ in self._waiting.values()}
            self._socket.shutdown()  # type: ignore[no-untyped-call]
            for listener in [*self._listeners.values()]:
                listener("Connection.closed", {"message": _GONE})
            for session in sessions:
                self.abandon(session, OlhosError(_GONE))

    def _deliver(self, message: Json) -> None:
        if "id" not in message:
            if listener := self._listeners.get(message.get("sessionId", "")):
                listener(message["method"], message.get("params", {}))
            return
        with self._lock:
            waiting = self._waiting.pop(message["id"], None)
        if waiting and "error" in message:
            waiting[1].set_exception(ProtocolError(message["error"]["message"]))
        elif waiting:
            waiting[1].set_result(message["result"])


def without_lone_surrogates(value: Any) -> Any:
    """A reply whose strings UTF-8 can encode. Each keeps its length in UTF-16 units, which text offsets count."""
    if isinstance(value, str):
        return value if value.isascii() else _LONE_SURROGATE.sub("\ufffd", value)
    if isinstance(value, dict):  # a snapshot's documents are large, and hold numbers alone
        return {key: item if key == "documents" else without_lone_surrogates(item) for key, item in value.items()}
    return [*map(without_lone_surrogates, value)] if isinstance(value, list) else value


def _parse(data: bytes) -> Json:
    message: Json = json.loads(data.decode(errors="replace"))
    if _ESCAPED_SURROGATE.search(data):
        message = without_lone_surrogates(message)
    return message


def _connect(address: str) -> websocket.WebSocket:
    if "://" not in address:
        address = f"http://127.0.0.1:{address}" if address.isdigit() else f"http://{address}"
    url = urlsplit(address)
    if url.scheme in ("http", "https"):
        # Not urllib, which would send a loopback request to HTTP_PROXY.
        kind = http.client.HTTPSConnection if url.scheme == "https" else http.client.HTTPConnection
        with closing(kind(url.hostname or "", url.port, timeout=_CONNECT_TIMEOUT)) as server:
            server.request("GET", f"{url.path.rstrip('/')}/json/version?{url.query}".rstrip("?"))
            url = urlsplit(json.load(server.getresponse())["webSocketDebuggerUrl"])
    direct = None
    if url.scheme == "ws":  # websocket-client, too, would go through the proxy
        direct = socket.create_connection((url.hostname, url.port or 80), _CONNECT_TIMEOUT)
        direct.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    connected = websocket.create_connection(
        url.geturl(), _CONNECT_TIMEOUT, socket=direct, suppress_origin=True, skip_utf8_validation=True
    )
    connected.settimeout(None)
    return connected
