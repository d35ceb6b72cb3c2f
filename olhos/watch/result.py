"""What a watch answers."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from olhos.plain import counted, printable, table
from olhos.screen import Screen
from olhos.verify.result import Result

When = Literal["sometime", "never", "always"]


@dataclass(frozen=True, eq=False)
class Moment:
    """One frame."""

    at: float  # seconds since the watch began
    screen: Screen = field(repr=False)
    is_redrawn: bool  # from its layout; otherwise it is a screenshot

    def __str__(self) -> str:
        return f"{self.at:.2f} s"


@dataclass(frozen=True)
class Watched:
    """The verdict on one expectation over the whole watch."""

    when: When
    result: Result
    moment: Moment | None  # the frame that decided; None where it took all of them

    def to_dict(self) -> dict[str, Any]:
        return {"when": self.when, "at": self.moment and round(self.moment.at, 3), **self.result.to_dict()}


@dataclass(frozen=True)
class Film:
    """The verdicts of a watch, and some of its frames."""

    verdicts: tuple[Watched, ...]
    strip: tuple[Moment, ...] = field(repr=False)  # in order, with each that decided
    frames: int  # how many were judged
    screen: Screen = field(repr=False)  # the page as it ended, in the archive
    marked: Path | None = None  # after a failure: the deciding frame, with boxes

    @property
    def ok(self) -> bool:
        return all(each.result.ok for each in self.verdicts)

    def __bool__(self) -> bool:
        return self.ok

    @property
    def deciding(self) -> Moment:
        """The frame to look at first."""
        telling = (each for each in self.verdicts if each.result.ok == self.ok and each.moment)
        return next((each.moment for each in telling), None) or self.strip[-1]

    def to_dict(self) -> dict[str, Any]:
        return {
            "ok": self.ok,
            "capture": str(self.screen.path),
            "deciding_frame": self.marked and str(self.marked),
            "frames": self.frames,
            "seconds": round(self.strip[-1].at, 3),
            "results": [each.to_dict() for each in self.verdicts],
        }

    def __str__(self) -> str:
        rows = [
            (each.when, each.result.expectation, each.result.verdict, str(each.moment or "-"), each.result.reason)
            for each in self.verdicts
        ]
        redrawn = ", redrawn from its layout" * self.deciding.is_redrawn
        marked = [f"The frame at {self.deciding}{redrawn}: {printable(str(self.marked))}"] * bool(self.marked)
        summary = (
            f"{sum(each.result.ok for each in self.verdicts)}/{len(self.verdicts)} confirmed over "
            f"{counted(self.frames, 'frame')} in {self.strip[-1]}. Last capture: {self.screen.path}"
        )
        return "\n".join([table(("when", "expectation", "verdict", "at", "reason"), rows), *marked, summary])
