"""Verifying a page that is still changing."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace

from olhos.capture.reader import NotShownError
from olhos.errors import OlhosError
from olhos.plain import printable
from olhos.screen import Screen
from olhos.verify.result import Verification

_LONGEST_WAIT = 900  # seconds; more is likely meant as Playwright's milliseconds
_PAUSE = 0.05  # seconds between shots
_MOST_WAITING = 20  # screens; past that every other one is dropped, so that an animation cannot fill the memory


def failure(result: Verification) -> AssertionError:
    """A plain AssertionError with the table, and the verification as its `result`."""
    error = AssertionError(f"Not every expectation holds on {printable(result.screen.target)}.\n{result}")
    vars(error)["result"] = result
    return error


def check_timeout(timeout: float) -> None:
    if not 0 <= timeout <= _LONGEST_WAIT:
        raise OlhosError(f"The timeout is {timeout}: give seconds, from 0 to {_LONGEST_WAIT}.")


def once_answered(verification: Verification) -> Verification:
    """With nothing confirmed on a frame that still awaits a request."""
    spots = verification.screen.blind_spots
    if not (awaited := next((spot.note for spot in spots if spot.kind == "request" and not spot.chosen), "")):
        return verification
    results = (
        replace(each, verdict="unsure", score=0.0, reason=f"{each.reason}, but {awaited}") if each.ok else each
        for each in verification.results
    )
    return replace(verification, results=tuple(results))


def _may_differ(screen: Screen, last: Screen) -> bool:
    """A shot of an unchanged document has the same `beyond` as the one before it."""
    return screen.beyond != last.beyond or replace(screen, time=last.time) != last


def until_confirmed(
    shoot: Callable[[], Screen | None], judge: Callable[[Screen], Verification], timeout: float
) -> Verification:
    """The first verification that holds, or that of the last screen.

    Judging can take longer than a toast stays, so it runs beside the shooting, which Playwright ties to this thread.
    """
    deadline = time.monotonic() + timeout
    waiting: deque[Screen] = deque()
    last: Screen | None = None
    judging: Future[Verification] | None = None
    latest: Verification | NotShownError | None = None
    watching = True
    with ThreadPoolExecutor(1) as worker:
        while watching or waiting or judging:
            if watching:
                watching = time.monotonic() < deadline  # the shot after the deadline is the last
                try:
                    screen = shoot()
                    watching &= screen is not None
                except NotShownError as error:
                    screen, latest = None, latest or error
                if screen and (last is None or _may_differ(screen, last)):
                    waiting.append(last := screen)
                if len(waiting) > _MOST_WAITING:
                    waiting = deque(list(waiting)[::2])
            if judging is None and waiting:
                judging = worker.submit(judge, waiting.popleft())
            if judging is None:
                time.sleep(_PAUSE * watching)
            elif wait([judging], _PAUSE if watching else None).done:
                latest, judging = judging.result(), None
                if latest.ok:
                    break
    if isinstance(latest, NotShownError):
        raise latest
    assert latest is not None
    return latest
