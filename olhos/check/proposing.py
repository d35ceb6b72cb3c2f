"""Proposals for the sentences of a verification that were not read."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from olhos.check.claim_tester import ClaimTester
from olhos.check.falsifying import refusal
from olhos.claims import Claim
from olhos.encoder import Encoder
from olhos.encoder.source import DEFAULT_MODEL
from olhos.errors import OlhosError
from olhos.privacy import STAND_IN, holds_secret
from olhos.read.proposals import Meanings, propose
from olhos.verify.meaning.contest import rivals
from olhos.verify.result import Proposal, Result, Verification
from olhos.verify.verdict import evidence_of

_MOST_EVIDENCE = 50


def with_proposals(verification: Verification, tester: ClaimTester, meanings: Meanings | None) -> Verification:
    def proposing(result: Result) -> Result:
        if STAND_IN in result.expectation or holds_secret(result.expectation, verification.screen):
            return result  # no reading of it could be stored
        # Neither a model that cannot be loaded nor a text that no claim can hold may cost the verdicts.
        for each in (meanings, None):
            with suppress(OlhosError):
                return replace(result, proposals=proposals_for(result.expectation, tester, each))
        return result

    return replace(verification, results=tuple(proposing(r) if r.unread else r for r in verification.results))


def proposals_for(sentence: str, tester: ClaimTester, meanings: Meanings | None) -> tuple[Proposal, ...]:
    def is_allowed(claim: Claim) -> bool:
        return tester.may_offer(claim) and not refusal(sentence, claim, tester.screen, tester.measure_on)

    def proposal(claim: Claim, leaves_out: tuple[str, ...]) -> Proposal:
        things = tester.measure_on(tester.screen, claim).things[:_MOST_EVIDENCE]
        return Proposal(str(claim), claim.in_english(), leaves_out, tuple(map(evidence_of, things)))

    return tuple(proposal(*each) for each in propose(sentence, tester, is_allowed, meanings))


def meanings_of(encoder: Encoder, *, may_download: bool) -> Meanings | None:
    """Of EmbeddingGemma alone, on whose cosines the line between related and unrelated was drawn."""

    def cosines(sentence: str, texts: Sequence[str]) -> list[float]:
        return list((encoder.documents(texts) @ encoder.queries([sentence])[0]).tolist())

    if encoder.source.name != DEFAULT_MODEL or not (may_download or encoder.source.downloaded()):
        return None
    return Meanings(cosines, {sort: listed[0] for sort, listed in rivals()["scenes"].items()})
