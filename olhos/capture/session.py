"""A DevTools session in which every command has a deadline."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Future

from olhos.capture.cdp import Connection, Json
from olhos.capture.page import UnresponsiveError
from olhos.errors import OlhosError

Command = tuple[str, Json]

SLOW_TIMEOUT = 60.0
_SLOW_COMMANDS = {"Page.captureScreenshot", "DOMSnapshot.captureSnapshot"}
_SHORTEST_TIMEOUT = 3.0  # page.js waits for a second or two on purpose


def timeout_for(method: str, allowed: float) -> float:
    return max(allowed, SLOW_TIMEOUT if method in _SLOW_COMMANDS else _SHORTEST_TIMEOUT)


class CdpSession:
    def __init__(self, connection: Connection, session_id: str, timeout: float) -> None:
        self._connection, self.id, self.timeout = connection, session_id, timeout
        self.failure: OlhosError | None = None

    def post(self, method: str, params: Json | None = None) -> Future[Json]:
        return self._connection.post(method, params, self.id)

    def send(self, method: str, params: Json | None = None, timeout: float | None = None) -> Json:
        return self.wait(self.post(method, params), timeout or timeout_for(method, self.timeout))

    def send_all(self, commands: Iterable[Command], timeout: float) -> None:
        for reply in [self.post(*command) for command in commands]:
            self.wait(reply, timeout)

    def wait(self, reply: Future[Json], timeout: float) -> Json:
        if self.failure:
            raise self.failure
        try:
            return reply.result(timeout)
        except TimeoutError:
            raise UnresponsiveError(timeout) from None

    def fail(self, failure: OlhosError) -> None:
        self.failure = self.failure or failure
        self._connection.abandon(self.id, self.failure)
