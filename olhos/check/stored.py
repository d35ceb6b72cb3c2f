"""The stored readings that a check may use: those of its name first, then those of its target."""

from __future__ import annotations

from dataclasses import dataclass

from olhos.claims import Claim, agreed, parse
from olhos.errors import OlhosError
from olhos.store.readings import Owner, Reading, Readings


@dataclass(frozen=True)
class Replay:
    claim: Claim
    readings: tuple[Reading, ...]  # several, if each serves the sentence through its parameters


class StoredReadings:
    def __init__(self, store: Readings, name: str | None, *, required: bool = False) -> None:
        if name is not None and not name.strip():
            raise OlhosError("The name is empty: give it some letters, or leave it out.")
        self.name, self.required, self._store = name, required, store
        self._found: dict[tuple[str, str], Replay | None] = {}
        self._lists: dict[Owner, list[Reading]] = {}

    def find(self, sentence: str, target: str) -> Replay | None:
        if (sentence, target) not in self._found:
            owners = [Owner(self.name)] * bool(self.name) + [Owner(target=target)]
            self._found[sentence, target] = next(filter(None, (self._of(owner, sentence) for owner in owners)), None)
        return self._found[sentence, target]

    def put(self, sentence: str, claim: Claim, reader: str, target: str) -> Reading:
        self._found, self._lists = {}, {}
        owner = Owner(self.name) if self.name else Owner(target=target)
        return self._store.put(Reading(" ".join(sentence.split()), str(claim), claim.in_english(), reader, *owner))

    def _of(self, owner: Owner, sentence: str) -> Replay | None:
        if reading := self._store.get(owner, sentence):
            return Replay(_claim_of(reading), (reading,))
        if owner not in self._lists:
            self._lists[owner] = self._store.of(owner)
        if not self._lists[owner]:
            return None
        from olhos.read.parameters import is_like, rebound

        like = (each for each in self._lists[owner] if is_like(each.sentence, sentence))
        claims = {r: claim for r in like if (claim := rebound(_claim_of(r), r.sentence, sentence)) is not None}
        distinct = list(dict.fromkeys(claims.values()))
        return Replay(agreed(*distinct) if distinct[1:] else distinct[0], tuple(claims)) if claims else None


def _claim_of(reading: Reading) -> Claim:
    try:
        return parse(reading.claim)
    except OlhosError as error:
        raise OlhosError(f"{error} It is in the stored reading {reading.id}: correct or remove that.") from None
