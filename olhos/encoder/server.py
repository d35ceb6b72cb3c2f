"""The warm process: one loaded model for all of this user's callers, on a socket that nobody else can open."""

from __future__ import annotations

import contextlib
import os
import socket
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from io import BufferedIOBase
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from olhos.encoder import wire
from olhos.encoder.client import HAS_SOCKETS, SILENCE_SECONDS, Client
from olhos.encoder.encoder import Encoder
from olhos.encoder.fingerprint import Fingerprint
from olhos.encoder.job import Job, Vectors
from olhos.errors import OlhosError

Encode = Callable[[Job], Vectors]

_TICK_SECONDS = 0.2
_RIVAL_SECONDS = 10.0


class AlreadyServing(OlhosError):
    pass


class ModelServer:
    """Listens from the start of its `with` block, so that callers wait for this model instead of loading their own."""

    def __init__(self, path: Path, fingerprint: Fingerprint) -> None:
        if not HAS_SOCKETS:
            raise OlhosError("olhos serve needs Unix sockets, which this system lacks: run the checks without it.")
        self.path = path
        self._fingerprint = fingerprint
        self._worker = ThreadPoolExecutor(1)  # jobs take turns: each already uses every core
        self._callers: list[threading.Thread] = []
        self._stopping = threading.Event()
        self._last_used = time.monotonic()
        self._vectors = 0

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as held:
            try:
                self._listen(held)
            except OSError as error:
                raise OlhosError(
                    f"Cannot listen on {self.path} ({error.strerror or error}): "
                    "set OLHOS_SOCKET to a short path in a folder of your own."
                ) from error
            self._held = held.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()
        self._worker.shutdown(wait=False, cancel_futures=True)

    def _listen(self, held: contextlib.ExitStack) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        held.callback(self._claim().release)
        if self.path.is_socket():
            self.path.unlink()  # left by a server that was killed
        self._listener = held.enter_context(socket.socket(socket.AF_UNIX))
        self._listener.bind(str(self.path))
        held.callback(self.path.unlink, missing_ok=True)
        self.path.chmod(0o600)  # before listen(), so that nobody can connect in between
        self._listener.listen(socket.SOMAXCONN)
        self._listener.settimeout(_TICK_SECONDS)

    def _claim(self) -> FileLock:
        """Take the socket's lock. Its holder may be a server about to answer, or one on its way out."""
        lock, deadline = FileLock(f"{self.path}.lock", thread_local=False), time.monotonic() + _RIVAL_SECONDS
        while time.monotonic() < deadline:
            with contextlib.suppress(Timeout):
                lock.acquire(timeout=_TICK_SECONDS)
                return lock
            if not (rival := Client(self.path, self._fingerprint).status()):
                continue
            if rival["fingerprint"] == self._fingerprint.key():
                raise AlreadyServing(f"Process {rival['pid']} already serves {rival['model']}.")
            raise OlhosError(
                f"Process {rival['pid']} serves {rival['model']} on {self.path}: "
                "end it with olhos serve --stop, or set OLHOS_SOCKET to another path."
            )
        raise OlhosError(f"The server on {self.path} does not answer: end its process, then try again.")

    def run(self, load: Callable[[], Encode], idle_seconds: float) -> None:
        """Serve until told to stop, or until nobody has needed a vector for `idle_seconds`."""
        self._loading = self._worker.submit(self._timed_load, load)
        while not self._stopping.is_set():
            try:
                connection, _ = self._listener.accept()
            except TimeoutError:
                pass
            else:
                self._callers.append(threading.Thread(target=self._attend, args=(connection,), daemon=True))
                self._callers[-1].start()
            self._callers = [caller for caller in self._callers if caller.is_alive()]
            if self._loading.done():
                self._loading.result()  # a model that failed to load ends the server, with its error
                if not self._callers and time.monotonic() - self._last_used > idle_seconds:
                    break
        self.path.unlink(missing_ok=True)
        for caller in self._callers:
            caller.join(wire.HEARTBEAT_SECONDS)

    def _timed_load(self, load: Callable[[], Encode]) -> Encode:
        encode = load()
        self._last_used = time.monotonic()
        return encode

    def _attend(self, connection: socket.socket) -> None:
        connection.settimeout(SILENCE_SECONDS)
        with contextlib.suppress(OSError, ValueError), connection, connection.makefile("rwb") as stream:
            header, body = wire.receive(stream)
            if header.get("do") == "status":
                model, key = str(self._fingerprint), self._fingerprint.key()
                wire.send(stream, {"pid": os.getpid(), "model": model, "fingerprint": key, "vectors": self._vectors})
            elif header.get("do") == "stop":
                self._stopping.set()
                self.path.unlink(missing_ok=True)
                wire.send(stream, {})
            elif header.get("do") == "encode" and header.get("fingerprint") == self._fingerprint.key():
                self._encode(stream, header, body)
            else:
                wire.send(stream, {"refused": True})

    def _encode(self, stream: BufferedIOBase, header: wire.Header, body: bytes) -> None:
        try:
            work = self._worker.submit(lambda: self._work(wire.unpack(header, body)))
        except RuntimeError:  # the server is on its way out
            return
        try:
            while not wait([work], wire.HEARTBEAT_SECONDS).done:
                wire.send(stream, {"busy": True})
        finally:
            work.cancel()  # a caller that has left needs no answer
        if work.cancelled() or work.exception():
            wire.send(stream, {"refused": True})  # the caller meets the same fault itself, with its own message
        else:
            wire.send(stream, {"shape": work.result().shape}, work.result().astype("<f4").tobytes())

    def _work(self, job: Job) -> Vectors:
        vectors = self._loading.result()(job)
        self._vectors += len(vectors)
        self._last_used = time.monotonic()
        return vectors


def serve(encoder: Encoder, idle: float, say: Callable[[str], None]) -> None:
    """Serve until Ctrl-C, a request to stop, or `idle` seconds without work."""
    path = encoder.server.path

    def load() -> Encode:
        model = encoder.load()
        say(f"Serving {encoder.fingerprint}, on {model.device}, at {path}; exits after {idle:g} s without work.")
        return model.encode

    encoder.source.folder()  # a download belongs on this thread, where Ctrl-C can end it
    try:
        with contextlib.suppress(KeyboardInterrupt), ModelServer(path, encoder.fingerprint) as server:
            server.run(load, idle)
    except AlreadyServing as notice:
        say(str(notice))
