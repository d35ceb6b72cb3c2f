"""Between the thresholds that verify uses and the ones on the user's disk."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

from olhos.encoder import Fingerprint
from olhos.errors import OlhosError
from olhos.store.thresholds import StoredThreshold, ThresholdStore
from olhos.verify.meaning.thresholds import IMAGE_TOKENS, Basis, Cutoff, Thresholds


def check_threshold(threshold: float | None, save: bool) -> None:
    if threshold is None and save:
        raise OlhosError("There is no threshold to save: give one with --threshold.")
    if threshold is not None and not -1 <= threshold <= 1:
        raise OlhosError(f"The threshold {threshold} is out of range: give a number from -1 to 1.")


def thresholds_for(store: ThresholdStore, target: str, fingerprint: Fingerprint, override: float | None) -> Thresholds:
    stored: dict[str, dict[str, Cutoff]] = defaultdict(dict)
    for entry in store.for_target(target):
        stored[entry.basis][entry.fingerprint] = Cutoff(entry.threshold, entry.floor)
    return Thresholds(fingerprint, stored, override)


def save_thresholds(
    store: ThresholdStore, target: str | None, fingerprint: Fingerprint, cuts: Mapping[Basis, Cutoff]
) -> None:
    store.save(
        StoredThreshold(
            target=target,
            basis=basis,
            fingerprint=fingerprint.key(IMAGE_TOKENS[basis]),
            model=str(fingerprint),
            threshold=cut.threshold,
            floor=cut.floor,
        )
        for basis, cut in cuts.items()
    )
