"""Making readings: by the claim that was given, by a model or by the built-in reader, and past the one guard."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from olhos.check.falsifying import refusal
from olhos.check.judging import BUILT_IN, parsed
from olhos.check.measuring import Measurer
from olhos.check.stored import StoredReadings
from olhos.claims import Claim, parse
from olhos.encoder import Encoder
from olhos.errors import OlhosError
from olhos.perceive.pixels import with_drawings_read
from olhos.plain import printable, quoted
from olhos.privacy import holds_secret, scrubbed
from olhos.screen import Screen
from olhos.settings import Settings
from olhos.store.readings import Reading
from olhos.verify.meaning.thresholds import Thresholds
from olhos.verify.result import Verification

if TYPE_CHECKING:
    from olhos.capture.options import CaptureOptions
    from olhos.endpoint import Endpoint

_SECRET = (
    "it spells out a secret, and readings are committed: say that the field is filled, or put the claim in the test."
)
_TIMEOUT = 600  # seconds; a local model on a CPU needs minutes for a long outline


@dataclass(frozen=True)
class Recorded(Verification):
    """A verification for which sentences were read first."""

    stored: tuple[Reading, ...] = ()
    refused: Mapping[str, str] = field(default_factory=dict)  # sentences, with the reasons

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"readings": [each.to_dict() for each in self.stored], "refused": dict(self.refused)}

    @property
    def refusals(self) -> list[str]:
        return [f"No reading of {quoted(sentence, 120)} was stored: {why}" for sentence, why in self.refused.items()]

    def __str__(self) -> str:
        lines = [
            (f"{r.sentence} (read by {r.reader}; id {r.id})", f"claim: {r.claim}", f"that is: {r.meaning}")
            for r in self.stored
        ]
        told = ("\n  ".join(map(printable, each)) for each in lines)
        return "\n".join([*told, *map(printable, self.refusals), *[""] * bool(lines), super().__str__()])


@dataclass(frozen=True)
class Recorder:
    """With neither a claim nor an endpoint, it pins the built-in reading."""

    endpoint: Endpoint | None = None
    secrets: Collection[str] = ()
    claim: Claim | None = None
    name: str = BUILT_IN
    context: int = 0  # of the endpoint's model, in tokens

    @staticmethod
    def given(claim: Claim | str, sentences: int, name: str) -> Recorder:
        if sentences != 1:
            raise OlhosError("A claim is the reading of one sentence: give one, or leave the claim out.")
        if not isinstance(claim, Claim | str):
            raise OlhosError(f"{claim} claims nothing: put it in exists, absent, count or the.")
        return Recorder(claim=parse(claim) if isinstance(claim, str) else claim, name=name)

    @staticmethod
    def configured(settings: Settings, options: CaptureOptions) -> Recorder:
        if not (settings.get("read_url") or settings.get("read_model")):
            return Recorder()
        from olhos.endpoint import Endpoint
        from olhos.read.model import context_of

        endpoint = Endpoint.configured(settings, "read", _timeout(settings))
        return Recorder(
            endpoint, _secrets_in(options), name=f"the model {endpoint.model}", context=context_of(settings)
        )

    def record(
        self, screen: Screen, sentences: Sequence[str], stored: StoredReadings, encoder: Encoder, thresholds: Thresholds
    ) -> tuple[tuple[Reading, ...], dict[str, str]]:
        """Stores each reading as it comes, and gives them with the reasons for the sentences that have none."""
        readings, refused = [], {}
        measurer = Measurer(with_drawings_read(screen), encoder, thresholds, is_full=True)
        for sentence, outcome in self._outcomes(measurer, list(dict.fromkeys(sentences))):
            if isinstance(outcome, str):
                refused[sentence] = outcome.rstrip(".") + "." * (not outcome.endswith("?"))
            elif holds_secret(f"{sentence}\n{outcome}", screen):
                refused[sentence] = _SECRET
            else:
                readings.append(stored.put(sentence, outcome, self.name, screen.target))
        return tuple(readings), {scrubbed(s, screen): scrubbed(why, screen) for s, why in refused.items()}

    def _outcomes(self, measurer: Measurer, sentences: Sequence[str]) -> Iterator[tuple[str, Claim | str]]:
        def guard(sentence: str, claim: Claim) -> str:
            return refusal(sentence, claim, measurer.screen, measurer.measure_on)

        if self.endpoint:
            from olhos.read.model import read_by_model

            yield from read_by_model(self.endpoint, measurer.page, sentences, guard, self.secrets, self.context)
            return
        for sentence in sentences:
            outcome = _built_in(measurer, sentence) if self.claim is None else self.claim
            yield sentence, outcome if isinstance(outcome, str) else guard(sentence, outcome) or outcome


def _timeout(settings: Settings) -> float:
    try:
        return float(settings.get("read_timeout") or _TIMEOUT)
    except (TypeError, ValueError):
        raise OlhosError(
            "The setting read_timeout is not a number: give the seconds that an answer may take."
        ) from None


def _built_in(measurer: Measurer, sentence: str) -> Claim | str:
    result = parsed(measurer, sentence)
    if result.claim is not None and not result.unread:
        return parse(result.claim)
    return f"the built-in reader is not sure of it ({result.reason}), so give its claim with --as"


def _secrets_in(options: CaptureOptions) -> list[str]:
    """What was sent to the page to log in, which the page may show."""
    cookies = options.get("cookies", {})
    values = cookies.values() if isinstance(cookies, Mapping) else (cookie.get("value", "") for cookie in cookies)
    headers = (value.split()[-1] for value in options.get("headers", {}).values() if value.strip())
    return [*map(str, values), *headers, *options.get("auth", ())[1:]]
