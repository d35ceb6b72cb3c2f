"""What audit answers."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from olhos.plain import table
from olhos.screen import Box, Screen


@dataclass(frozen=True)
class Finding:
    """One defect. `measure` is a contrast ratio for the kinds contrast and faint, and CSS pixels for the others."""

    kind: str
    description: str
    measure: float
    box: Box
    subject: str = field(default="", repr=False)  # what it is about, with no place or size, to know it again by
    repeats: tuple[Box, ...] = ()  # further places that one fix would mend

    @property
    def boxes(self) -> tuple[Box, ...]:
        return (self.box, *self.repeats)

    def to_dict(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "description": self.description,
            "measure": self.measure,
            "box": self.box.to_list(),
            "repeats": [box.to_list() for box in self.repeats],
        }


@dataclass(frozen=True)
class Audit:
    """The layout defects of one screen. Only `findings` fail it."""

    findings: tuple[Finding, ...]
    screen: Screen = field(repr=False)
    accepted: tuple[Finding, ...] = ()
    not_checked: tuple[str, ...] = ()  # rules that need a page, where the target was an image

    @property
    def ok(self) -> bool:
        return not self.findings

    def __bool__(self) -> bool:
        """So that `assert eyes.audit(...)` can fail."""
        return self.ok

    @property
    def summary(self) -> str:
        count = len(self.findings)
        summary = f"{count or 'no'} {'new ' if self.accepted else ''}finding{'' if count == 1 else 's'}"
        if self.accepted:
            summary += f", {len(self.accepted)} accepted"
        if self.not_checked:
            summary += f"; not checked, since an image has no layout: {', '.join(self.not_checked)}"
        return summary

    def to_dict(self) -> dict[str, Any]:
        return {
            "ok": self.ok,
            "capture": str(self.screen.path) if self.screen.path else None,
            "findings": [finding.to_dict() for finding in self.findings],
            "accepted": [finding.to_dict() for finding in self.accepted],
            "not_checked": list(self.not_checked),
        }

    def __str__(self) -> str:
        footer = f"{self.summary.capitalize()}. Capture: {self.screen.path}"
        rows = [(finding.kind, str(finding.box), finding.description) for finding in self.findings]
        return f"{table(('rule', 'box', 'finding'), rows)}\n{footer}" if rows else footer
