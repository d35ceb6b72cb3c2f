"""The plain method: one cosine between each expectation and the whole screen."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from olhos.encoder import Encoder
from olhos.screen import Screen
from olhos.verify.meaning.thresholds import IMAGE_TOKENS, Thresholds
from olhos.verify.result import Evidence, Result


def by_cosine(
    screen: Screen, expectations: Sequence[str], encoder: Encoder, thresholds: Thresholds
) -> Iterator[Result]:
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
