"""What may be checked, and in which modes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal

from olhos.claims import Claim, parse
from olhos.claims.terms import FORMS, Term
from olhos.errors import OlhosError
from olhos.verify.meaning.thresholds import GROUNDED, Basis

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
