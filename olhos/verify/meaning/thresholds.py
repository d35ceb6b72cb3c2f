"""The cut for each kind of evidence, and a score held against its cut."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal

from olhos.encoder import Fingerprint
from olhos.errors import OlhosError

# "screen" is the plain whole-screen cosine; the others belong to the grounded mode.
Basis = Literal["wording", "scene", "picture", "screen"]
GROUNDED: tuple[Basis, ...] = ("wording", "scene", "picture")
IMAGE_TOKENS: dict[Basis, int | None] = {"wording": None, "scene": 70, "picture": 24, "screen": 280}
SHIPPED_FILE = "shipped.json"


@dataclass(frozen=True)
class Cutoff:
    threshold: float  # presence needs a score strictly above it
    floor: float  # absence needs every score below it


@dataclass(frozen=True)
class Support:
    """A score that a verdict rests on."""

    basis: Basis
    score: float
    threshold: float

    @property
    def margin(self) -> float:
        return self.score - self.threshold


class Thresholds:
    def __init__(
        self, fingerprint: Fingerprint, stored: Mapping[str, Mapping[str, Cutoff]], override: float | None = None
    ) -> None:
        """`stored` holds the user's cuts by basis, then by the key of the fingerprint that they were made under."""
        self._fingerprint, self._stored, self._override = fingerprint, stored, override

    @classmethod
    def fixed(cls, fingerprint: Fingerprint, cuts: Mapping[Basis, Cutoff]) -> Thresholds:
        return cls(fingerprint, {basis: {fingerprint.key(IMAGE_TOKENS[basis]): cut} for basis, cut in cuts.items()})

    def __getitem__(self, basis: Basis) -> Cutoff:
        keys = self._fingerprint.shared_keys(IMAGE_TOKENS[basis])
        own, shipped = self._stored.get(basis, {}), shipped_cutoff(basis, self._fingerprint)
        if self._override is not None:
            return Cutoff(self._override, min(self._override, shipped.floor if shipped else self._override))
        if cut := next((own[key] for key in keys if key in own), None) if own else shipped:
            return cut
        whose = (
            "The stored threshold was made with another model or precision"
            if own
            else "No threshold is shipped for this model"
        )
        raise OlhosError(f"{whose} ({self._fingerprint} is in use): run olhos calibrate, or give --threshold.")

    def support(self, basis: Basis, score: float) -> Support:
        return Support(basis, round(float(score), 4), self[basis].threshold)


def shipped_cutoff(basis: Basis, fingerprint: Fingerprint) -> Cutoff | None:
    return shipped_cutoffs().get(basis, {}).get(fingerprint.key(IMAGE_TOKENS[basis]))


@cache
def shipped_cutoffs() -> dict[str, dict[str, Cutoff]]:
    data = json.loads(files(__package__).joinpath(SHIPPED_FILE).read_text("utf-8"))
    return {basis: {key: Cutoff(**cut) for key, cut in cuts.items()} for basis, cuts in data["cuts"].items()}
