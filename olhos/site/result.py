"""What a site's run answers."""

from __future__ import annotations

import json
import os
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

from olhos.plain import TrueIfOk, as_data, counted, printable, table
from olhos.report.groups import group_by_cause
from olhos.site.pages import SitePage, View, some_of

Status = Literal["passed", "failed", "new", "gone", "error"]

_PRINTED_ROWS = 30
_WORDS = {"error": "not checked"}


@dataclass(frozen=True, slots=True)
class SiteScreen(TrueIfOk):
    """One page in one view. It is `new` while it has no reference, whatever else it fails."""

    target: str
    path: str
    viewport: tuple[int, int]
    dark: bool
    status: Status
    error: str | None = None  # why it could not be checked
    widths: tuple[int, int] | None = None  # of a sweep
    goes_on: bool = field(default=False, repr=False)  # beyond the window that was checked
    ended: str = field(default="", repr=False)  # the path of another page, if it was redirected to one
    _packed: bytes = field(default=b"", repr=False)  # a large site has thousands of these

    @classmethod
    def of(
        cls,
        page: SitePage,
        view: View,
        status: Status,
        *,
        data: dict[str, Any],
        told: str,
        sections: list[dict[str, Any]],
        goes_on: bool = False,
        ended: str = "",
    ) -> Self:
        packed = zlib.compress(json.dumps({"data": data, "told": told, "sections": sections}).encode(), 1)
        return cls(page.target, page.path, view.viewport, view.dark, status, None, view.widths, goes_on, ended, packed)

    @property
    def ok(self) -> bool:
        return self.status == "passed"

    @property
    def sections(self) -> list[dict[str, Any]]:
        """Its part of a report, which names its pictures' files."""
        return list(self._unpacked()["sections"])

    def to_dict(self) -> dict[str, Any]:
        return as_data(self, "target viewport ok path dark widths status error") | dict(self._unpacked()["data"])

    def __str__(self) -> str:
        told = self._unpacked()["told"]
        view = View(self.viewport, self.dark, self.widths)
        head = f"{printable(self.target)} at {view}: {_WORDS.get(self.status, self.status)}."
        return f"{head}\n{printable(told) if self.error else told}".rstrip()

    def _unpacked(self) -> Any:
        return json.loads(zlib.decompress(self._packed))


class Cause(NamedTuple):
    """What fails, on however many screens."""

    job: str
    kind: str
    screens: int
    paths: list[str]
    text: str

    @property
    def can_be_approved(self) -> bool:
        return self.job in ("drift", "audit") and not self.kind.startswith("blank")


@dataclass(frozen=True)
class SiteResult(TrueIfOk):
    site: str
    screens: tuple[SiteScreen, ...] = field(repr=False)
    problems: tuple[str, ...] = ()  # why the run is not whole
    notes: tuple[str, ...] = ()
    shard: str | None = None

    @property
    def ok(self) -> bool:
        return bool(self.screens) and not self.problems and all(screen.ok for screen in self.screens)

    @property
    def exit_status(self) -> int:
        """1 if some screen does not hold, or else 2 if some of the site could not be checked."""
        return 0 if self.ok else 1 if any(s.status in ("failed", "new", "gone") for s in self.screens) else 2

    @property
    def summary(self) -> str:
        counts = Counter(screen.status for screen in self.screens)
        order: tuple[Status, ...] = ("passed", "failed", "new", "gone", "error")
        parts = [f"{counts[status]} {_WORDS.get(status, status)}" for status in order if counts[status]]
        pages = counted(len({screen.path for screen in self.screens}), "page")
        head = f"{counted(len(self.screens), 'screen')} of {pages}" + f" in shard {self.shard}" * bool(self.shard)
        summary = f"{head}: {', '.join(parts)}" if parts else "nothing was checked"
        return summary + "; the run is not whole" * bool(parts and self.problems)

    def causes(self) -> Iterator[Cause]:
        needed = ("status", "label", "text", "cause", "places", "details")
        sections: list[dict[str, Any]] = [
            {key: section[key] for key in ("job", "title", "target", "view")}
            | {"entries": [{key: e[key] for key in needed} for e in section["entries"] if e["status"] == "fail"]}
            for screen in self.screens
            for section in (() if screen.ok else screen.sections)
        ]
        for group in group_by_cause(sections):
            paths = list(dict.fromkeys(sections[at]["title"] for at, _ in group.members))
            (at, entry), screens = group.members[0], len({at for at, _ in group.members})
            why = sections[at]["entries"][entry]["details"][:1] if group.job in ("verify", "load") else []
            yield Cause(group.job, group.label, screens, paths, " ".join([group.text, *(f"({each})" for each in why)]))

    def write_report(self, path: str | os.PathLike[str]) -> Path:
        from olhos.report import write_report

        sections = (section for screen in self.screens for section in screen.sections)
        return write_report(sections, path, headline=self.summary.capitalize(), problems=self.problems)

    def to_dict(self) -> dict[str, Any]:
        return as_data(self, "ok site shard problems notes screens")

    def __str__(self) -> str:
        # What no approval can mend comes first, so that it is never among the rows left out.
        causes = sorted(self.causes(), key=lambda cause: cause.can_be_approved)
        rows = [(cause.job, cause.kind, str(cause.screens), some_of(cause.paths, 2), cause.text) for cause in causes]
        lines = [table(("check", "kind", "screens", "pages", "cause"), rows[:_PRINTED_ROWS])] if rows else []
        lines += [f"... and {len(rows) - _PRINTED_ROWS} more, which the report lists."] * (len(rows) > _PRINTED_ROWS)
        lines += map(printable, (*self.notes, *self.problems))
        waits = any(cause.can_be_approved for cause in causes)
        advice = " Decide in `olhos review`, or take all with `olhos approve --all`." * waits
        return "\n".join([*lines, f"{self.summary.capitalize()}.{advice}"])
