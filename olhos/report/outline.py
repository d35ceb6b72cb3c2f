"""The four kinds of result, brought into the one shape that the report and the marked screenshot draw."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

from olhos.screen import Box, Screen

if TYPE_CHECKING:
    from olhos.audit import Audit
    from olhos.drift import Comparison, Drift
    from olhos.verify.result import Verification

Outcome: TypeAlias = "Verification | Drift | Comparison | Audit"
Status = Literal["fail", "note", "pass"]


@dataclass(frozen=True)
class Item:
    """One expectation, change, difference or finding."""

    status: Status
    label: str
    text: str
    boxes: tuple[Box, ...]
    details: tuple[str, ...] = ()


@dataclass(frozen=True)
class Outline:
    job: str
    summary: str
    items: list[Item]
    screen: Screen
    earlier: Screen | None = None  # what `screen` was held against
    sides: tuple[str, str] = ("", "")  # the names of `earlier` and `screen`


def outline(result: Outcome) -> Outline:
    # Told apart by their fields: importing every job in order to report on one would be slow.
    for field, read in (("results", _verify), ("changes", _drift), ("differences", _compare), ("findings", _audit)):
        if hasattr(result, field):
            return read(result)  # type: ignore[arg-type]
    raise TypeError(f"A report shows what verify, drift, compare or audit returned, not {type(result).__name__}.")


def _verify(verification: Verification) -> Outline:
    items = [
        Item(
            "pass" if result.ok else "fail",
            result.verdict.replace("_", " "),
            result.expectation,
            tuple(evidence.box for evidence in result.evidence),
            (result.reason, f"score {result.score:.4f}, threshold {result.threshold:.4f}"),
        )
        for result in verification.results
    ]
    confirmed = sum(result.ok for result in verification.results)
    return Outline("verify", f"{confirmed} of {len(items)} confirmed", items, verification.screen)


def _drift(drift: Drift) -> Outline:
    items = [
        Item(
            "fail" if change.meaningful or drift.strict else "note",
            change.kind if change.meaningful else f"{change.kind}, cosmetic",
            change.description,
            (change.box,),
        )
        for change in drift.changes
    ]
    summary = f"{drift.verdict}: {_counted(len(items), 'change')}"
    if drift.score is not None:
        summary += f", cosine {drift.score:.4f}"
    return Outline("drift", summary, items, drift.screen, drift.reference, ("Before", "After"))


def _compare(comparison: Comparison) -> Outline:
    items = [Item("fail", found.kind, found.description, (found.box,)) for found in comparison.differences]
    summary = _counted(len(items), "difference")
    return Outline("compare", summary, items, comparison.screen, comparison.mock, ("Mock", "Page"))


def _audit(audit: Audit) -> Outline:
    items = [Item("fail", found.kind, found.description, found.boxes) for found in audit.findings]
    items += [Item("note", f"{found.kind}, accepted", found.description, found.boxes) for found in audit.accepted]
    return Outline("audit", audit.summary, items, audit.screen)


def _counted(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"
