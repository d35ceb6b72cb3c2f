"""One call's expectations and settings, checked before anything is captured."""

from __future__ import annotations

from collections.abc import Iterable

from olhos.check.run import Expectation, Mode, bases_of, checked_expectations, verify
from olhos.encoder import Encoder
from olhos.screen import Screen
from olhos.store.thresholds import ThresholdStore
from olhos.verify.cuts import check_threshold, save_cuts, thresholds_for
from olhos.verify.result import Verification


class Verifier:
    def __init__(
        self,
        expectations: Expectation | Iterable[Expectation],
        mode: Mode,
        threshold: float | None,
        save: bool,
        store: ThresholdStore,
        encoder: Encoder,
    ) -> None:
        check_threshold(threshold, save)
        self._expectations, self._bases = checked_expectations(expectations), bases_of(mode)
        self._mode, self._threshold, self._save, self._store, self._encoder = mode, threshold, save, store, encoder

    def judge(self, screen: Screen) -> Verification:
        fingerprint = self._encoder.fingerprint
        thresholds = thresholds_for(self._store, screen.target, fingerprint, self._threshold)
        verification = verify(screen, self._expectations, self._mode, self._encoder, thresholds)
        if self._save:
            save_cuts(self._store, screen.target, fingerprint, {basis: thresholds[basis] for basis in self._bases})
        return verification
