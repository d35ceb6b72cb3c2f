"""A screen and its expectations to a Verification, in either mode."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal

from olhos.capture.ocr import with_canvas_text
from olhos.encoder import Encoder
from olhos.errors import OlhosError
from olhos.screen import Screen
from olhos.verify.judge.verdict import Judge
from olhos.verify.judge.view import View
from olhos.verify.meaning.thresholds import GROUNDED, IMAGE_TOKENS, Basis, Thresholds
from olhos.verify.result import Evidence, Result, Verification

Mode = Literal["grounded", "screen"]
LONGEST_EXPECTATION = 500  # characters


def checked_expectations(expectations: str | Iterable[str]) -> list[str]:
    listed = [expectations] if isinstance(expectations, str) else list(expectations)
    if not listed:
        raise OlhosError('There are no expectations to check: give at least one, such as "no error is shown".')
    for number, text in enumerate(listed, 1):
        if not isinstance(text, str) or not text.strip():
            raise OlhosError(f"Expectation {number} is empty or not text: write what should be on the screen.")
        if len(text) > LONGEST_EXPECTATION:
            raise OlhosError(
                f"Expectation {number} is longer than {LONGEST_EXPECTATION} characters: split it into several."
            )
    return listed


def bases_of(mode: str) -> Sequence[Basis]:
    """The kinds of evidence that a mode weighs."""
    if mode not in ("grounded", "screen"):
        raise OlhosError(f"There is no mode {mode!r}: use grounded or screen.")
    return GROUNDED if mode == "grounded" else ("screen",)


def verify(
    screen: Screen, expectations: Sequence[str], mode: Mode, encoder: Encoder, thresholds: Thresholds
) -> Verification:
    if mode == "screen":
        return Verification(tuple(_by_cosine(screen, expectations, encoder, thresholds)), screen)
    judge = Judge(View(screen, encoder, thresholds), with_canvas_text)
    return Verification(tuple(map(judge.result, expectations)), screen)


def _by_cosine(
    screen: Screen, expectations: Sequence[str], encoder: Encoder, thresholds: Thresholds
) -> Iterable[Result]:
    threshold = thresholds["screen"].threshold
    if screen.is_blank:
        yield from (
            Result(text, "not_found", 0.0, threshold, "the screen is blank", basis="screen") for text in expectations
        )
        return
    scores = encoder.queries(expectations) @ encoder.images([screen.image], IMAGE_TOKENS["screen"] or 0)[0]
    for text, cosine in zip(expectations, scores.tolist(), strict=True):
        score = round(cosine, 4)
        passes = score > threshold
        reason = f"the whole screen's cosine is {'above' if passes else 'not above'} the threshold"
        yield Result(
            text,
            "confirmed" if passes else "not_found",
            score,
            threshold,
            reason,
            (Evidence(screen.box, "screen", ""),),
            basis="screen",
        )
