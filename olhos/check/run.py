"""A screen and its expectations to a Verification, in either mode."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal

from olhos.check.shelf import Shelf
from olhos.check.sitting import Sitting
from olhos.claims import Claim, parse
from olhos.claims.terms import FORMS, Term
from olhos.encoder import Encoder
from olhos.errors import OlhosError
from olhos.screen import Screen
from olhos.store.last_run import Offer, Unread
from olhos.verify.cosine import by_cosine
from olhos.verify.meaning.thresholds import GROUNDED, Basis, Thresholds
from olhos.verify.result import Proposal, Result, Verification

Mode = Literal["grounded", "screen"]
Expectation = str | Claim
LONGEST_EXPECTATION = 500  # characters


def checked_expectations(expectations: Expectation | Iterable[Expectation]) -> list[Expectation]:
    listed = [expectations] if isinstance(expectations, str | Term) else list(expectations)
    if not listed:
        raise OlhosError('There are no expectations to check: give at least one, such as "no error is shown".')
    listed = [parse(each) if isinstance(each, str) and _is_notation(each) else each for each in listed]
    for number, each in enumerate(listed, 1):
        if isinstance(each, Claim):
            continue
        if not isinstance(each, str) and isinstance(each, Term):
            raise OlhosError(f"Expectation {number}, {each}, claims nothing: put it in exists, absent, count or the.")
        if not isinstance(each, str) or not each.strip():
            raise OlhosError(f"Expectation {number} is empty or not text: write what should be on the screen.")
        if len(each) > LONGEST_EXPECTATION:
            raise OlhosError(
                f"Expectation {number} is longer than {LONGEST_EXPECTATION} characters: split it into several."
            )
    return listed


def _is_notation(text: str) -> bool:
    """No sentence opens with a claim's name and its bracket, so a file or an agent may mix the two."""
    head, bracket, _ = text.strip().partition("(")
    return bool(bracket) and (head, Claim) in FORMS


def bases_of(mode: str) -> Sequence[Basis]:
    """The kinds of evidence that a mode weighs."""
    if mode not in ("grounded", "screen"):
        raise OlhosError(f"There is no mode {mode!r}: use grounded or screen.")
    return GROUNDED if mode == "grounded" else ("screen",)


def verify(
    screen: Screen,
    expectations: Sequence[Expectation],
    mode: Mode,
    encoder: Encoder,
    thresholds: Thresholds,
    shelf: Shelf | None = None,
) -> Verification:
    if mode == "screen":
        sentences = [each for each in expectations if isinstance(each, str)]
        if len(sentences) < len(expectations):
            raise OlhosError("The mode screen takes sentences alone: leave the mode out to check a claim.")
        return Verification(tuple(by_cosine(screen, sentences, encoder, thresholds)), screen)
    sitting = Sitting(screen, encoder, thresholds)
    return Verification(tuple(_result(sitting, each, shelf) for each in expectations), screen)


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


def _result(sitting: Sitting, expectation: Expectation, shelf: Shelf | None) -> Result:
    if not isinstance(expectation, str):
        return sitting.measured(expectation)
    if shelf and (replay := shelf.find(expectation, sitting.screen.target)):
        return sitting.replayed(expectation, replay)
    if shelf and shelf.required:
        return sitting.unread(expectation, "it has no stored reading, and require_readings is set")
    return sitting.read(expectation)
