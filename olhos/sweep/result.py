"""What a sweep is asked, and what it answers."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from typing import Any, TypeAlias

from olhos.audit import Audit, Finding
from olhos.errors import OlhosError
from olhos.plain import as_data, quoted
from olhos.screen import Screen

Widths: TypeAlias = tuple[int, int] | str

TEXT_SETTINGS = {"text-size": " with text at 200%", "text-spacing": " with wider text spacing"}
CUT_SHORT = (
    "The sweep reached its limit of captures with some widths still in doubt: "
    "sweep a narrower range, or a part of the page with --within."
)
_INEXACT = "There are so many ranges that some of their ends were not captured, and may be a few pixels off."
_NARROWEST, _WIDEST = 100, 7680
_RANGE = re.compile(r"\s*(\d{1,9})\s*(?:px)?\s*[-–—]\s*(\d{1,9})\s*(?:px)?\s*", re.IGNORECASE)


def parse_widths(value: object) -> tuple[int, int]:
    ends = (
        [int(end) for end in found.groups()] if isinstance(value, str) and (found := _RANGE.fullmatch(value)) else value
    )
    if not (isinstance(ends, list | tuple) and len(ends) == 2 and all(type(end) is int for end in ends)):
        raise OlhosError(
            f"{quoted(str(value))} is not a range of widths: give the narrowest and the widest in whole pixels, "
            "as in 320-1440, or (320, 1440) in Python."
        )
    low, high = ends
    if low > high:
        raise OlhosError(f"The widths {low}-{high} run backwards: give the narrowest first, as in {high}-{low}.")
    if low < _NARROWEST or high > _WIDEST:
        raise OlhosError(f"The widths {low}-{high} are out of range: keep within {_NARROWEST}-{_WIDEST}.")
    return low, high


@dataclass(frozen=True, kw_only=True)
class SweptFinding(Finding):
    """One defect over one unbroken range of widths. Its box, measure and description are those that `screen` shows."""

    screen: Screen = field(repr=False, compare=False)  # of a fresh load
    wcag: str = ""  # the success criterion that it fails, as "1.4.10"

    @classmethod
    def of(cls, finding: Finding, screen: Screen, widths: tuple[int, int], **changes: Any) -> SweptFinding:
        given = {each.name: getattr(finding, each.name) for each in fields(Finding) if each.init}
        given.update(screen=screen, widths=widths, **changes)
        return cls(**given)

    @property
    def width(self) -> int:
        """Of the window in its picture."""
        return self.screen.viewport[0]

    @property
    def setting(self) -> str:
        """What its picture was taken at."""
        return f"{self.width} px" + TEXT_SETTINGS.get(self.kind, "")

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | as_data(self, "width picture wcag", picture=self.screen.path)


@dataclass(frozen=True, kw_only=True)
class Sweep(Audit):
    """The layout defects of a page at any width in a range. `screen` is the page at the widest."""

    findings: tuple[SweptFinding, ...] = field(kw_only=False)
    accepted: tuple[SweptFinding, ...] = ()
    widths: tuple[int, int]
    sought: tuple[str, ...] = field(repr=False)  # the kinds of finding
    is_cut_short: bool = False  # some widths in doubt were never captured
    is_exact: bool = True  # every end of a range is right to the pixel

    @property
    def ok(self) -> bool:
        return super().ok and not self.is_cut_short

    @property
    def notes(self) -> tuple[str, ...]:
        return (CUT_SHORT,) * self.is_cut_short + (_INEXACT,) * (not self.is_exact)

    @property
    def summary(self) -> str:
        return "{} from {} to {} px".format(super().summary, *self.widths)

    def with_screens(self, change: Callable[[Screen], Screen]) -> Sweep:
        """With each of its pictures changed, once."""
        screens = [*(finding.screen for finding in (*self.findings, *self.accepted)), self.screen]
        changed = {key: change(screen) for key, screen in {id(screen): screen for screen in screens}.items()}
        findings, accepted = (
            tuple(replace(finding, screen=changed[id(finding.screen)]) for finding in some)
            for some in (self.findings, self.accepted)
        )
        return replace(self, findings=findings, accepted=accepted, screen=changed[id(self.screen)])

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | as_data(self, "widths notes")

    def __str__(self) -> str:
        pictures = {finding.screen.path: finding for finding in sorted(self.findings, key=lambda each: each.width)}
        lines = [f"At {finding.setting}: {path}" for path, finding in pictures.items()]
        return "\n".join([super().__str__(), *lines, *self.notes])
