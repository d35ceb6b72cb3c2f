"""What verify answers."""

from __future__ import annotations

import shlex
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from olhos.errors import OlhosError
from olhos.plain import printable, quoted, table
from olhos.privacy import likely_causes, without_secrets
from olhos.screen import Box, Screen

Verdict = Literal["confirmed", "contradicted", "not_found", "unsure"]


@dataclass(frozen=True)
class Evidence:
    """A place on the screen that a verdict rests on."""

    box: Box
    role: str
    text: str

    def to_dict(self) -> dict[str, Any]:
        return {"box": self.box.to_list(), "role": self.role, "text": self.text}

    def __str__(self) -> str:
        return f"{self.role} {quoted(self.text)} at {self.box}" if self.text else f"{self.role} at {self.box}"


@dataclass(frozen=True)
class Proposal:
    """A claim that holds now, and may be what an unread sentence means. Only a person's choice makes it a reading."""

    claim: str
    sentence: str  # the claim in plain English, which reads back as the claim
    leaves_out: tuple[str, ...] = ()  # the words of the unread sentence that it does not cover
    evidence: tuple[Evidence, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {"claim": self.claim, "sentence": self.sentence, "leaves_out": list(self.leaves_out)}

    def __str__(self) -> str:
        return self.sentence + f"  (leaves out: {', '.join(self.leaves_out)})" * bool(self.leaves_out)


@dataclass(frozen=True)
class Result:
    """The verdict on one expectation."""

    expectation: str
    verdict: Verdict
    score: float  # a cosine where there is a threshold; otherwise 1 for a sure measurement, and else 0
    threshold: float | None  # None unless the model decided
    reason: str
    evidence: tuple[Evidence, ...] = ()
    explanation: tuple[str, ...] = ()  # how the sentence was read, and the nearest candidates
    basis: str = "exact"  # or the kind of evidence that the model's score and the threshold belong to
    claim: str | None = None  # what was measured, in the notation of olhos.claims; None if the sentence was not read
    reader: str | None = None  # who made that claim of the sentence; None for a claim that was given as such
    readings: tuple[str, ...] = ()  # the ids of the stored readings that gave the claim
    unread: bool = False  # the sentence has no stored reading, and the built-in reader is not sure of it
    advice: tuple[str, ...] = ()  # how to store a reading
    proposals: tuple[Proposal, ...] = ()  # for an unread sentence, the best first
    near: tuple[Evidence, ...] = ()  # what came nearest to something that was not found

    @property
    def ok(self) -> bool:
        return self.verdict == "confirmed"

    @property
    def figures(self) -> tuple[str, str]:
        """The score and the threshold as they are printed. Only the model has any."""
        if self.threshold is None:
            return "-" if self.claim is None else "exact", "-"
        return f"{self.score:.4f}", f"{self.threshold:.4f}"

    @property
    def next_steps(self) -> list[str]:
        return [*(f"proposal {number}: {each}" for number, each in enumerate(self.proposals, 1)), *self.advice]

    def to_dict(self) -> dict[str, Any]:
        return {
            "expectation": self.expectation,
            "verdict": self.verdict,
            "score": self.score,
            "threshold": self.threshold,
            "basis": self.basis,
            "reason": self.reason,
            "evidence": [evidence.to_dict() for evidence in self.evidence],
            "explanation": list(self.explanation),
            "claim": self.claim,
            "reader": self.reader,
            "advice": list(self.advice),
            "proposals": [proposal.to_dict() for proposal in self.proposals],
        }


def ended_elsewhere(screen: Screen) -> bool:
    return "://" in screen.target and screen.url.rstrip("/") not in ("", screen.target.rstrip("/"))


@dataclass(frozen=True)
class Verification:
    """The verdicts on one screen, in the order of the expectations."""

    results: tuple[Result, ...]
    screen: Screen = field(repr=False)

    @property
    def ok(self) -> bool:
        return all(result.ok for result in self.results)

    def __bool__(self) -> bool:
        """So that `assert eyes.verify(...)` can fail."""
        return self.ok

    def to_dict(self) -> dict[str, Any]:
        return {
            "ok": self.ok,
            "capture": str(self.screen.path) if self.screen.path else None,
            "url": self._shown.url,
            "dialogs": list(self._shown.dialogs),
            "failed": list(self._shown.failed),
            "problems": [*map(str, self._shown.problems)],
            "results": [result.to_dict() for result in self.results],
        }

    @property
    def _shown(self) -> Screen:
        return without_secrets(self.screen)

    def explain(self) -> str:
        """How each sentence was read, and what came nearest."""
        return "\n".join(
            "\n  ".join(map(printable, (result.expectation, *result.explanation))) for result in self.results
        )

    def __str__(self) -> str:
        rows = [(r.expectation, *r.figures, r.verdict, r.reason) for r in self.results]
        advised = (result for result in self.results if result.next_steps)
        notes = ["\n  ".join(map(printable, (f"For {quoted(r.expectation)}:", *r.next_steps))) for r in advised]
        notes += [f"The page ended at {printable(self._shown.url)}"] * ended_elsewhere(self.screen)
        notes += [f"The page opened a dialog: {quoted(text, 200)}" for text in self._shown.dialogs[:5]]
        notes += likely_causes(self.screen) * (not self.ok)
        scores = [result.score for result in self.results if result.threshold is not None]
        lowest = f"Lowest score {min(scores):.4f}. " if scores else ""
        return "\n".join([table(("expectation", "score", "threshold", "verdict", "reason"), rows), *notes, ""]) + (
            f"{sum(r.ok for r in self.results)}/{len(self.results)} confirmed. {lowest}Capture: {self.screen.path}"
        )


class RefusedReadingError(OlhosError):
    """Some sentences got no reading. `result` has the verdicts as they stand, with any proposals."""

    def __init__(self, reasons: Sequence[str], result: Verification, sentences: Collection[str]) -> None:
        offers = [
            f"Proposed for {quoted(each.expectation)}: "
            + "; ".join(f"--as {shlex.quote(proposal.claim)}" for proposal in each.proposals)
            for each in result.results
            if each.proposals
        ]
        super().__init__(" ".join([*reasons, *offers]))
        self.result, self.sentences = result, frozenset(sentences)
