"""The archive as a list."""

from __future__ import annotations

import itertools
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from olhos.errors import OlhosError
from olhos.find.selection import Selection, local_time
from olhos.plain import printable, quoted, table
from olhos.store.archive import Archive
from olhos.store.notes import Notes
from olhos.store.screens import Header, image_path, read_header


@dataclass(frozen=True)
class Capture:
    target: str
    title: str
    time: datetime
    viewport: tuple[int, int]
    path: Path
    notes: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        return {
            "target": self.target,
            "title": self.title,
            "time": self.time.isoformat(),
            "viewport": list(self.viewport),
            "path": str(self.path),
            "notes": list(self.notes),
        }


@dataclass(frozen=True)
class History:
    """Captures, newest first."""

    captures: tuple[Capture, ...]
    more: bool = False  # the limit left older ones out

    @property
    def ok(self) -> bool:
        return bool(self.captures)

    def __bool__(self) -> bool:
        return self.ok

    def to_dict(self) -> dict[str, Any]:
        return {"ok": self.ok, "captures": [capture.to_dict() for capture in self.captures], "more": self.more}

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
    recent = itertools.takewhile(lambda pair: pair[1].time >= selection.since, headers(archive))
    captures = (
        Capture(h.target, h.title, h.time, h.viewport, image_path(record, h.image), tuple(notes.of(h.image)))
        for record, h in recent
        if wanted in h.target.casefold()
    )
    shown = tuple(capture for _, capture in zip(range(selection.limit), captures, strict=False))
    return History(shown, more=next(captures, None) is not None)


def headers(archive: Archive) -> Iterator[tuple[Path, Header]]:
    """Each readable record with its header, newest first."""
    for record in archive.records():
        with skipping(record):
            yield record, read_header(record)


@contextmanager
def skipping(path: Path) -> Iterator[None]:
    """One unreadable file must not put all the others out of reach."""
    try:
        yield
    except (OlhosError, OSError) as error:
        logging.getLogger("olhos").warning("Left out %s: %s", printable(path.name), printable(str(error)))
