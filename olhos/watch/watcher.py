"""A watch: record while the block runs, wait for the page to settle, and judge what was recorded."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Self, cast

from olhos.capture.recording import Recording
from olhos.check.checker import Checker
from olhos.check.expectations import Expectation, checked_expectations
from olhos.claims.terms import Term
from olhos.errors import OlhosError
from olhos.plain import printable
from olhos.privacy import scrubbed
from olhos.regions import build_screen
from olhos.regions.redrawn import RedrawnFrame, redraw
from olhos.screen import Screen
from olhos.watch.result import Film, Moment, When
from olhos.watch.verdicts import Tally

_LONGEST_STRIP = 16  # frames, besides those that decided
_PAUSE = 0.1  # seconds between looks at a settled page


def by_time(**given: Expectation | Iterable[Expectation]) -> list[tuple[When, Expectation]]:
    listed = {when: [each] if isinstance(each, str | Term) else list(each or ()) for when, each in given.items()}
    if not any(listed.values()):
        raise OlhosError('There is nothing to watch for: give sometime, never or always, as in never="a spinner".')
    return [(cast(When, when), each) for when, some in listed.items() if some for each in checked_expectations(some)]


class Watch:
    """The value of `with eyes.watch(...)`. After the block, `result` has the verdicts."""

    def __init__(
        self,
        record: Callable[[], Recording],
        expectations: Sequence[tuple[When, Expectation]],
        checker: Checker,
        timeout: float,
        keep: Callable[[Film], Film],
    ) -> None:
        self.result: Film | None = None
        self.conceal: Callable[[Screen], Screen] = lambda screen: screen  # is given each frame before it is judged
        self._record, self._checker, self._timeout, self._keep = record, checker, timeout, keep
        self._expectations = expectations

    def __enter__(self) -> Self:
        self._tallies = [Tally(when, each) for when, each in self._expectations]
        self._strip: list[Moment] = []
        self._judged = 0
        self._recording = self._record()
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        __tracebackhide__ = True
        try:
            if kind is None:
                self.result = self._keep(self._film())
        finally:
            with suppress(Exception):  # nothing may take the place of the block's own exception
                self._recording.close()
        if kind is None and (film := self.result) is not None and not film.ok:
            error = AssertionError(f"Not every expectation held on {printable(film.screen.target)}.\n{film}")
            vars(error)["result"] = film
            raise error

    def _film(self) -> Film:
        recording, deadline = self._recording, time.monotonic() + self._timeout
        while True:
            awaited = recording.settle(deadline)
            is_last = time.monotonic() >= deadline
            shot, frames = recording.shoot(), recording.frames()
            last = Moment(recording.now, self.conceal(build_screen(shot)), is_redrawn=False)
            for unpack in frames:
                if all(tally.decided for tally in self._tallies):
                    break
                redrawn = redraw(frame := unpack(), shot, last.screen)
                self._judge(Moment(frame.at, self.conceal(redrawn.screen), is_redrawn=True), redrawn)
            is_working = any(not is_given_up for _, is_given_up in shot.awaited)
            if is_last or not is_working:
                self._judge(last, None)
            is_broken = any(tally.decided for tally in self._tallies if tally.when != "sometime")
            has_come = all(tally.decided for tally in self._tallies if tally.when == "sometime")
            if is_last or (not is_working and (is_broken or has_come)):
                break
            time.sleep(_PAUSE)
        verdicts = tuple(tally.verdict(recording.gaps, awaited) for tally in self._tallies)
        deciding = [each.moment for each in verdicts if each.moment]
        strip = sorted({*self._strip, *deciding, last}, key=lambda moment: moment.at)
        screens = [moment.screen for moment in strip]
        verdicts = tuple(replace(each, result=scrubbed(each.result, *screens)) for each in verdicts)
        return Film(verdicts, tuple(strip), self._judged, last.screen)

    def _judge(self, moment: Moment, redrawn: RedrawnFrame | None) -> None:
        judge = self._checker.judge_of(moment.screen)
        for tally in self._tallies:
            if not tally.decided:
                tally.add(moment, judge, redrawn)
        self._judged += 1
        if redrawn and (not self._strip or self._strip[-1].screen.text_of() != moment.screen.text_of()):
            self._strip.append(moment)
        if len(self._strip) > _LONGEST_STRIP:
            self._strip = self._strip[::2]
