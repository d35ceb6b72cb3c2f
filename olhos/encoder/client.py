"""The caller's side of the warm process. Whatever goes wrong with it, the answer is None and the caller goes on."""

import hashlib
import os
import platform
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import platformdirs

from olhos.encoder import wire
from olhos.encoder.fingerprint import Fingerprint
from olhos.encoder.job import Job, Vectors
from olhos.settings import Settings

HAS_SOCKETS = hasattr(socket, "AF_UNIX") and hasattr(os, "getuid")
SILENCE_SECONDS = 30.0  # a busy server sends heartbeats, so this much silence means that it hangs

_START_SECONDS = 30.0


def socket_path(settings: Settings, fingerprint: Fingerprint) -> Path:
    if given := settings.get("socket"):
        return settings.root / Path(given).expanduser()
    # The host is in the name because machines can share a home folder.
    name = hashlib.sha256(f"{fingerprint.key()} {wire.VERSION} {platform.node()}".encode()).hexdigest()[:12]
    return platformdirs.user_cache_path("olhos") / "serve" / f"{name}.sock"


class Client:
    def __init__(self, path: Path, fingerprint: Fingerprint) -> None:
        self.path = path
        self._key = fingerprint.key()
        self._hangs = False

    def encode(self, job: Job) -> Vectors | None:
        header, body = wire.pack(job)
        reply = self._ask({**header, "do": "encode", "fingerprint": self._key}, body)
        if not reply or "shape" not in reply[0]:
            return None
        return np.frombuffer(reply[1], "<f4").reshape(reply[0]["shape"])

    def status(self) -> wire.Header | None:
        """The server's pid, model, fingerprint key and count of vectors made."""
        reply = self._ask({"do": "status"})
        return reply[0] if reply else None

    def stop(self) -> bool:
        """End the server, and say whether there was one."""
        return self._ask({"do": "stop"}) is not None

    def start(self, flags: Sequence[str]) -> None:
        """Start a server that outlives this process. Of several started at once, all but one leave."""
        if not HAS_SOCKETS or self._hangs or self.status():
            return
        server = subprocess.Popen(
            [sys.executable, "-P", "-c", "from olhos.cli.app import main; main()", "serve", *flags],
            env={**os.environ, "OLHOS_SOCKET": str(self.path)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        threading.Thread(target=server.wait, daemon=True).start()
        deadline = time.monotonic() + _START_SECONDS
        while server.returncode is None and time.monotonic() < deadline and not self.status():
            time.sleep(0.05)

    def _ask(self, header: wire.Header, body: bytes = b"") -> tuple[wire.Header, bytes] | None:
        if not HAS_SOCKETS or self._hangs:
            return None
        try:
            # Another user's socket would get to see the screens and to choose the scores.
            if self.path.stat().st_uid != os.getuid():
                return None
            with socket.socket(socket.AF_UNIX) as connection:
                connection.settimeout(SILENCE_SECONDS)
                connection.connect(str(self.path))
                with connection.makefile("rwb") as stream:
                    wire.send(stream, header, body)
                    while (reply := wire.receive(stream))[0].get("busy"):
                        pass
                    return reply
        except TimeoutError:
            self._hangs = True
        except (OSError, ValueError):
            pass
        return None
