"""What a measurement gives."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from olhos.perceive import Thing
from olhos.truth import MAYBE, YES, Truth
from olhos.verify.meaning.thresholds import Support


@dataclass(frozen=True)
class Measurement:
    truth: Truth
    note: str = ""  # what was seen
    things: Sequence[Thing] = ()
    support: Support | None = None
    missing: bool = False  # what the claim speaks of is not there
    applies: bool = True  # False where a thing cannot have the condition at all: a heading is never checked
    near: Sequence[Thing] = ()

    @property
    def opposite(self) -> Measurement:
        return replace(self, truth=self.truth.opposite, missing=self.missing and self.truth == MAYBE)


def weakest(supports: Iterable[Support | None]) -> Support | None:
    return min(filter(None, supports), key=lambda support: support.margin, default=None)


def strongest(supports: Iterable[Support | None]) -> Support | None:
    return max(filter(None, supports), key=lambda support: support.margin, default=None)


def together(answers: Sequence[Measurement]) -> Measurement:
    """Answers of one truth as one."""
    return replace(
        answers[0],
        note="; ".join(dict.fromkeys(answer.note for answer in answers if answer.note)),
        things=list(dict.fromkeys(thing for answer in answers for thing in answer.things)),
        support=weakest(answer.support for answer in answers),
        missing=all(answer.missing for answer in answers),
    )


def conjunction(answers: Iterable[Measurement]) -> Measurement:
    """Stops at the first that fails, so that the model is spared where words already decide."""
    given = []
    for answer in answers:
        if not answer.truth:
            return answer
        given.append(answer)
    return next((answer for answer in given if answer.truth == MAYBE), None) or together(given)


def disjunction(answers: Iterable[Measurement]) -> Measurement:
    given = []
    for answer in answers:
        if answer.truth == YES:
            return answer
        given.append(answer)
    return next((answer for answer in given if answer.truth == MAYBE), None) or together(given)
