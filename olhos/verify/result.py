"""What verify answers."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from olhos.plain import printable, quoted, table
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
class Result:
    """The verdict on one expectation."""

    expectation: str
    verdict: Verdict
    score: float
    threshold: float
    reason: str
    evidence: tuple[Evidence, ...] = ()
    explanation: tuple[str, ...] = ()  # how the sentence was read, and the nearest candidates
    basis: str = "wording"  # the kind of evidence that the score and the threshold belong to
    claim: str | None = None  # what was measured, in the notation of olhos.claims; None if the sentence was not read
    reader: str | None = None  # who made that claim of the sentence; None for a claim that was given as such
    readings: tuple[str, ...] = ()  # the ids of the stored readings that gave the claim
    unread: bool = False  # the sentence has no stored reading, and the built-in reader is not sure of it
    advice: tuple[str, ...] = ()  # claims to paste, and how to store a reading

    @property
    def ok(self) -> bool:
        return self.verdict == "confirmed"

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
            "url": self.screen.url,
            "dialogs": list(self.screen.dialogs),
            "failed": list(self.screen.failed),
            "results": [result.to_dict() for result in self.results],
        }

    def explain(self) -> str:
        """How each sentence was read, and what came nearest."""
        return "\n".join(
            "\n  ".join(map(printable, (result.expectation, *result.explanation))) for result in self.results
        )

    def __str__(self) -> str:
        rows = [(r.expectation, f"{r.score:.4f}", f"{r.threshold:.4f}", r.verdict, r.reason) for r in self.results]
        advised = (result for result in self.results if result.advice)
        notes = ["\n  ".join(map(printable, (f"For {quoted(r.expectation)}:", *r.advice))) for r in advised]
        notes += [f"The page ended at {printable(self.screen.url)}"] * ended_elsewhere(self.screen)
        notes += [f"The page opened a dialog: {quoted(text, 200)}" for text in self.screen.dialogs[:5]]
        return "\n".join([table(("expectation", "score", "threshold", "verdict", "reason"), rows), *notes, ""]) + (
            f"{sum(r.ok for r in self.results)}/{len(self.results)} confirmed. "
            f"Lowest score {min(r.score for r in self.results):.4f}. Capture: {self.screen.path}"
        )
