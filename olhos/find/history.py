"""The archive as a list."""

import itertools
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from olhos.find.selection import Selection, local_time
from olhos.plain import TrueIfOk, as_data, quoted, table
from olhos.store.archive import Archive
from olhos.store.notes import Notes
from olhos.store.screens import image_path


@dataclass(frozen=True)
class Capture:
    target: str
    title: str
    time: datetime
    viewport: tuple[int, int]
    path: Path
    notes: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        return as_data(self, "target title time viewport path notes")


@dataclass(frozen=True)
class History(TrueIfOk):
    """Captures, newest first."""

    captures: tuple[Capture, ...]
    more: bool = False  # the limit left older ones out

    @property
    def ok(self) -> bool:
        return bool(self.captures)

    def to_dict(self) -> dict[str, Any]:
        return as_data(self, "ok captures more")

    def __str__(self) -> str:
        if not self.captures:
            return "The archive has no such capture."
        rows = [
            (local_time(c.time), c.target, "{}x{}".format(*c.viewport), str(c.path), " ".join(map(quoted, c.notes)))
            for c in self.captures
        ]
        older = "\nThere are older ones: raise the limit to see them." if self.more else ""
        return table(("time", "target", "viewport", "path", "notes"), rows) + older


def read_history(archive: Archive, selection: Selection) -> History:
    notes, wanted = Notes(archive), selection.target.casefold()
    recent = itertools.takewhile(lambda pair: pair[1].time >= selection.since, archive.headers())
    captures = (
        Capture(h.target, h.title, h.time, h.viewport, image_path(record, h.image), tuple(notes.of(h.image)))
        for record, h in recent
        if wanted in h.target.casefold()
    )
    shown = tuple(capture for _, capture in zip(range(selection.limit), captures, strict=False))
    return History(shown, more=next(captures, None) is not None)
