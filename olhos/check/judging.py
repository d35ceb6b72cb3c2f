"""The one path of an expectation: look up its stored reading or parse it, then measure the claim."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from olhos.check.expectations import Expectation, Mode
from olhos.check.measuring import Measurer
from olhos.check.stored import Replay, StoredReadings
from olhos.encoder import Encoder
from olhos.errors import OlhosError
from olhos.screen import Screen
from olhos.store.last_run import Offer, Unread
from olhos.verify.cosine import by_cosine
from olhos.verify.meaning.thresholds import Thresholds
from olhos.verify.result import Proposal, Result, Verification

BUILT_IN = "built-in"


def verify(
    screen: Screen,
    expectations: Sequence[Expectation],
    mode: Mode,
    encoder: Encoder,
    thresholds: Thresholds,
    stored: StoredReadings | None = None,
) -> Verification:
    if mode == "screen":
        sentences = [each for each in expectations if isinstance(each, str)]
        if len(sentences) < len(expectations):
            raise OlhosError("The mode screen takes sentences alone: leave the mode out to check a claim.")
        return Verification(tuple(by_cosine(screen, sentences, encoder, thresholds)), screen)
    measurer = Measurer(screen, encoder, thresholds)
    return Verification(tuple(result_for(measurer, each, stored) for each in expectations), screen)


def result_for(measurer: Measurer, expectation: Expectation, stored: StoredReadings | None) -> Result:
    if not isinstance(expectation, str):
        return measurer.measured(expectation)
    if stored and (replay := stored.find(expectation, measurer.screen.target)):
        return _replayed(measurer, expectation, replay)
    if stored and stored.required:
        return _unread(expectation, "it has no stored reading, and require_readings is set")
    return parsed(measurer, expectation)


def _replayed(measurer: Measurer, sentence: str, replay: Replay) -> Result:
    result, reader = measurer.measured(replay.claim), replay.readings[0].reader
    return replace(
        result,
        expectation=sentence,
        reason=f"{result.reason} (stored reading, by {reader})",
        reader=reader,
        readings=tuple(reading.id for reading in replay.readings),
    )


def parsed(measurer: Measurer, sentence: str) -> Result:
    """By the grammar. A failure that may be the reading's fault, and not the app's, counts as unread."""
    from olhos.read.grammar import UnreadError, read, unknown_words

    try:
        claim = read(sentence)
    except UnreadError as error:
        return _unread(sentence, f"not read: {error}")
    result = replace(measurer.measured(claim), expectation=sentence, reader=BUILT_IN)
    if result.ok:
        return result
    unknown = unknown_words(claim)
    if doubted := [f"«{words}»" for words, is_a_name in unknown.items() if not is_a_name]:
        reason = f"{result.reason} ({doubted[0]} was taken for the screen's own words)"
        return replace(
            result, verdict="unsure", score=result.score * bool(result.threshold), reason=reason, unread=True
        )
    return replace(result, unread=result.verdict == "unsure" or (result.verdict == "not_found" and bool(unknown)))


def _unread(sentence: str, why: str) -> Result:
    return Result(sentence, "unsure", 0.0, None, why, unread=True)


def unread_in(verification: Verification, name: str | None) -> list[Unread]:
    capture = verification.screen.path.name if verification.screen.path else ""
    return [
        Unread(name=name, sentence=r.expectation, capture=capture, proposals=tuple(map(_offer, r.proposals)))
        for r in verification.results
        if r.unread
    ]


def _offer(proposal: Proposal) -> Offer:
    boxes = [evidence.box.to_list() for evidence in proposal.evidence]
    return Offer.model_validate(proposal.to_dict() | {"boxes": boxes})
