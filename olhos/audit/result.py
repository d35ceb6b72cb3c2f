"""What audit answers."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from olhos.errors import OlhosError
from olhos.plain import TrueIfOk, as_data, table
from olhos.privacy import likely_causes
from olhos.screen import Box, Screen

Severity = Literal["critical", "serious", "minor"]

SEVERITIES: tuple[Severity, ...] = ("critical", "serious", "minor")
_SLIGHT = 4  # px; less than this loses no letter
_READABLE = 3.0  # the ratio that WCAG AA asks of large text


def parse_severity(value: object) -> Severity:
    """The bar that `fail_on` sets. With none, any finding fails."""
    word = "minor" if value is None else str(value).strip().lower()
    for severity in SEVERITIES:
        if severity == word:
            return severity
    raise OlhosError(f"There is no severity {value!r} to fail on: give critical, serious or minor.")


@dataclass(frozen=True)
class Finding:
    """One defect. `measure` is a contrast ratio for the kinds contrast and faint, and CSS pixels for the others."""

    kind: str
    description: str
    measure: float
    box: Box
    subject: str = field(default="", repr=False)  # what it is about, with no place or size, to know it again by
    repeats: tuple[Box, ...] = ()  # further places that one fix would mend
    cause: str = ""  # equal for like findings, on any screen; by default, the description
    blocks: bool = field(default=False, repr=False)  # something cannot be read or used at all
    selector: str = ""  # CSS, for the element at fault; empty for an image, or where no one element is
    widths: tuple[int, int] | None = None  # in a sweep, the narrowest and the widest window that show it

    def __post_init__(self) -> None:
        if not self.cause:
            object.__setattr__(self, "cause", self.description)

    @property
    def severity(self) -> Severity:
        """Critical: something is lost to the user. Serious: it is harder to read or use. Minor: a blemish."""
        if self.blocks:
            return "critical"
        if self.kind in ("contrast", "faint"):
            return "minor" if self.measure >= _READABLE else "serious"
        return "minor" if self.measure < _SLIGHT else "serious"

    @property
    def boxes(self) -> tuple[Box, ...]:
        return (self.box, *self.repeats)

    def to_dict(self) -> dict[str, Any]:
        return as_data(self, "kind description measure box repeats severity cause selector" + _if_swept(self))


@dataclass(frozen=True)
class FindingGroup:
    """Like findings, the most severe first."""

    cause: str
    findings: tuple[Finding, ...]

    @property
    def kind(self) -> str:
        return self.findings[0].kind

    @property
    def severity(self) -> Severity:
        return self.findings[0].severity

    @property
    def places(self) -> int:
        return sum(len(finding.boxes) for finding in self.findings)

    @property
    def box(self) -> Box:
        return self.findings[0].box

    @property
    def selector(self) -> str:
        return self.findings[0].selector

    @property
    def widths(self) -> tuple[int, int] | None:
        """From the narrowest window that shows any of them to the widest."""
        ends = [end for finding in self.findings for end in finding.widths or ()]
        return (min(ends), max(ends)) if ends else None

    @property
    def description(self) -> str:
        more = self.places - len(self.findings[0].boxes)
        return self.findings[0].description + (f", and {more} more like it" if more else "")

    def to_dict(self) -> dict[str, Any]:
        return as_data(self, "cause kind severity description places box selector" + _if_swept(self))


def _if_swept(found: Finding | FindingGroup) -> str:
    return " widths" if found.widths else ""


def group_findings(findings: Iterable[Finding]) -> tuple[FindingGroup, ...]:
    """One group to a cause: the most severe first, and within a severity the rarest."""
    by_cause: dict[str, list[Finding]] = defaultdict(list)
    for finding in sorted(findings, key=lambda finding: SEVERITIES.index(finding.severity)):
        by_cause[finding.cause].append(finding)
    groups = (FindingGroup(cause, tuple(alike)) for cause, alike in by_cause.items())
    return tuple(sorted(groups, key=lambda group: (SEVERITIES.index(group.severity), group.places)))


@dataclass(frozen=True)
class Audit(TrueIfOk):
    """The layout defects of one screen. Only `findings` fail it, and of those only the ones as severe as `fail_on`."""

    findings: tuple[Finding, ...]
    screen: Screen = field(repr=False)
    accepted: tuple[Finding, ...] = ()
    not_checked: tuple[str, ...] = ()  # rules that need a page, where the target was an image
    fail_on: Severity = "minor"

    @property
    def failing(self) -> tuple[Finding, ...]:
        return tuple(filter(self._fails, self.findings))

    @property
    def tolerated(self) -> tuple[Finding, ...]:
        """The findings that are milder than `fail_on`."""
        return tuple(finding for finding in self.findings if not self._fails(finding))

    def _fails(self, finding: Finding) -> bool:
        return SEVERITIES.index(finding.severity) <= SEVERITIES.index(self.fail_on)

    @property
    def groups(self) -> tuple[FindingGroup, ...]:
        return group_findings(self.findings)

    @property
    def ok(self) -> bool:
        return not self.failing

    @property
    def summary(self) -> str:
        count = len(self.findings)
        summary = f"{count or 'no'} {'new ' if self.accepted else ''}finding{'' if count == 1 else 's'}"
        if self.tolerated:
            summary += f" ({len(self.tolerated)} milder than {self.fail_on})"
        if self.accepted:
            summary += f", {len(self.accepted)} accepted"
        if self.not_checked:
            summary += f"; not checked, since an image has no layout: {', '.join(self.not_checked)}"
        return summary

    def to_dict(self) -> dict[str, Any]:
        return as_data(self, "ok capture findings accepted not_checked groups fail_on", capture=self.screen.path)

    def __str__(self) -> str:
        footer = f"{self.summary.capitalize()}. Capture: {self.screen.path}"
        lines = [_table_of(self.groups), *likely_causes(self.screen)] if self.findings else []
        return "\n".join([*lines, footer])


def _table_of(groups: Sequence[FindingGroup]) -> str:
    columns: dict[str, list[str]] = {
        "severity": [group.severity for group in groups],
        "rule": [group.kind for group in groups],
        "widths": ["{}-{}".format(*group.widths) if group.widths else "" for group in groups],
        "box": [str(group.box) for group in groups],
        "finding": [group.description for group in groups],
        "selector": [group.selector for group in groups],
    }
    filled = {header: cells for header, cells in columns.items() if any(cells)}
    return table(list(filled), list(zip(*filled.values(), strict=True)))
