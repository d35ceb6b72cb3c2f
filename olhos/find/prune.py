"""Choosing which captures go."""

import math
from collections import Counter
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from olhos.errors import OlhosError
from olhos.find.selection import parse_time
from olhos.store.archive import Archive
from olhos.store.notes import Notes
from olhos.store.trim import delete, files_freed_by


@dataclass(frozen=True)
class Pruning:
    removed: int
    kept: int
    freed_bytes: int
    dry_run: bool

    ok = True

    def to_dict(self) -> dict[str, Any]:
        return {"ok": self.ok, **asdict(self)}

    def __str__(self) -> str:
        verb = "Would remove" if self.dry_run else "Removed"
        return f"{verb} {self.removed} of {self.removed + self.kept} captures, {self.freed_bytes / 1e6:.1f} MB."


def prune_archive(archive: Archive, keep: int | None, before: datetime | str | None, dry_run: bool) -> Pruning:
    if keep is None and before is None:
        raise OlhosError("Say what to prune: --keep 5 leaves five of each target, --before 30d leaves the last month.")
    if keep is not None and keep < 0:
        raise OlhosError(f"Cannot keep {keep} captures: give 0 or more.")
    cutoff = math.inf if before is None else parse_time(before).timestamp()
    notes, seen, noted = Notes(archive), Counter[str](), set[str]()
    doomed, kept = [], 0
    for record, header in archive.headers():
        seen[header.target] += 1
        # A note is on a picture, so the picture's newest capture is enough to keep it.
        holds_note = header.image not in noted and bool(notes.of(header.image))
        if holds_note:
            noted.add(header.image)
        if holds_note or seen[header.target] <= (keep or 0) or header.time.timestamp() >= cutoff:
            kept += 1
        else:
            doomed.append(record)
    files = files_freed_by(archive, doomed, cutoff)
    if not dry_run:
        delete(files)
    return Pruning(len(doomed), kept, sum(files.values()), dry_run)
