"""One call's expectations and settings, checked before anything is captured."""

from __future__ import annotations

import shlex
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from olhos.check.expectations import Expectation, Mode, bases_of, checked_expectations
from olhos.check.judging import result_for, verify
from olhos.check.measuring import Measurer
from olhos.check.stored import StoredReadings
from olhos.encoder import Encoder
from olhos.plain import printable
from olhos.privacy import scrubbed
from olhos.screen import Screen
from olhos.store.thresholds import ThresholdStore
from olhos.values import words_of
from olhos.verify.meaning.thresholds import Thresholds
from olhos.verify.result import Result, Verification
from olhos.verify.saved_thresholds import check_threshold, save_thresholds, thresholds_for

if TYPE_CHECKING:
    from olhos.check.recording import Recorded, Recorder


class Checker:
    def __init__(
        self,
        expectations: Expectation | Iterable[Expectation],
        mode: Mode,
        threshold: float | None,
        save: bool,
        store: ThresholdStore,
        encoder: Encoder,
        stored: StoredReadings,
    ) -> None:
        check_threshold(threshold, save)
        self.expectations, self._bases = checked_expectations(expectations), bases_of(mode)
        self._mode, self._threshold, self._save, self._store, self._encoder = mode, threshold, save, store, encoder
        self._stored = stored
        self._fullest: tuple[tuple[int, int], Screen] | None = None

    def judge(self, screen: Screen) -> Verification:
        thresholds = self._thresholds(screen)
        verification = verify(screen, self.expectations, self._mode, self._encoder, thresholds, self._stored)
        if self._save:
            cuts = {basis: thresholds[basis] for basis in self._bases}
            save_thresholds(self._store, screen.target, self._encoder.fingerprint, cuts)
        return verification

    def judge_of(self, screen: Screen) -> Callable[[Expectation], Result]:
        """For one expectation at a time, which need not be among this call's."""
        measurer = Measurer(screen, self._encoder, self._thresholds(screen))
        return lambda expectation: result_for(measurer, expectation, self._stored)

    def watch(self, screen: Screen) -> Verification:
        """Judges, and remembers the latest screen that has most of what the sentences speak of."""
        verification = self.judge(screen)
        wanted = {atom.text for each in self.expectations for atom in words_of(str(each)) if len(atom.text) > 3}
        shown = {atom.text for region in screen.regions for atom in words_of(f"{region.text} {region.label}")}
        progress = sum(result.ok for result in verification.results), len(wanted & shown)
        if self._fullest is None or progress >= self._fullest[0]:
            self._fullest = progress, screen
        return verification

    def arrived(self, last: Verification) -> Screen:
        """The screen to read against: not a spinner that came before the page, nor what is left after a toast."""
        return last.screen if last.ok or self._fullest is None else self._fullest[1]

    def read(self, screen: Screen, recorder: Recorder, *, again: bool = False) -> Recorded:
        """Stores a reading of each sentence that has none, or with `again` of every sentence, and judges."""
        from olhos.check.recording import Recorded

        sentences = [each for each in self.expectations if isinstance(each, str) and self._mode == "grounded"]
        sentences = [each for each in sentences if again or not self._stored.find(each, screen.target)]
        stored, refused = (
            recorder.record(screen, sentences, self._stored, self._encoder, self._thresholds(screen))
            if sentences
            else ((), {})
        )
        return Recorded(self.judge(screen).results, screen, stored, refused)

    def finish(self, verification: Verification, keep: Callable[[Screen], Screen]) -> Verification:
        """With its screen in the archive, so that the advice can name it."""
        screen = verification.screen if verification.screen.path else keep(verification.screen)
        # The advice comes after the secrets are hidden, as a capture's name looks like a key.
        results = tuple(self._advised(result, screen) for result in scrubbed(verification.results, screen))
        return replace(verification, screen=screen, results=results)

    def _thresholds(self, screen: Screen) -> Thresholds:
        return thresholds_for(self._store, screen.target, self._encoder.fingerprint, self._threshold)

    def _advised(self, result: Result, screen: Screen) -> Result:
        is_lost = bool(result.readings) and result.verdict in ("not_found", "unsure")
        if not (result.unread or is_lost):
            return result
        name = ["--name", printable(scrubbed(self._stored.name, screen))] if self._stored.name else []
        command = shlex.join(["olhos", "read", str(screen.path), printable(result.expectation), *name]) + " --as CLAIM"
        lines: tuple[str, ...]
        if is_lost:
            lines = (f"its reading is {result.claim}", f"if the page changed on purpose, read it again: {command}")
        else:
            lines = (*result.advice, f"to say once what it means: {command}")
        return replace(result, advice=lines, explanation=(*result.explanation, *lines))
