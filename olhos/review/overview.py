"""The pending screens of a folder as they are at one moment, with their groups and the ids of both."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from olhos.errors import OlhosError
from olhos.plain import quoted
from olhos.report.groups import CauseGroup, group_by_cause
from olhos.report.sections import shown_time
from olhos.review.baseline_files import BaselineFiles
from olhos.review.result import Pending, PendingGroup, PendingScreen, State
from olhos.store.pending import PendingEntry, PendingScreens, PictureFile, Record, read_entry, short_id
from olhos.store.references import References

RowId = tuple[str, int]  # a screen's id, and the index of one of its rows


class Overview:
    def __init__(self, store: PendingScreens, references: References) -> None:
        self._references = references
        self.problems: list[str] = []
        found = []
        for folder in store.find():
            try:
                found.append(read_entry(folder))
            except OlhosError as error:
                self.problems.append(str(error))
        found.sort(key=lambda entry: (entry.record.title, entry.record.job, entry.record.key))
        self.entries: dict[str, PendingEntry] = {entry.record.id: entry for entry in found}
        self._ids = list(self.entries)

    @cached_property
    def groups(self) -> dict[str, CauseGroup]:
        """A group's id covers its screens, so it approves no capture that came later."""
        groups = group_by_cause([_section(entry.record) for entry in self.entries.values()])
        return {short_id(g.job, g.cause, *sorted(self._ids[at] for at, _ in g.members)): g for g in groups}

    def rows_of(self, id_: str) -> list[RowId]:
        if entry := self.entries.get(id_):
            return [(id_, row) for row in range(len(entry.record.rows))]
        if group := self.groups.get(id_):
            return [(self._ids[at], row) for at, row in group.members]
        if id_.startswith("s"):  # no other id does
            raise OlhosError("An unread sentence is not approved: pick a proposal in `olhos review` or `olhos read`.")
        raise OlhosError(
            f"Nothing pending has the id {quoted(id_)}: a later run may have taken its place. "
            "`olhos pending` lists the ids."
        )

    def pictures(self) -> Iterator[tuple[PendingEntry, PictureFile]]:
        for entry in self.entries.values():
            yield from ((entry, picture) for picture in (entry.record.picture, entry.record.earlier) if picture)

    def baseline(self, record: Record) -> BaselineFiles:
        return BaselineFiles(self._references, record.job, record.key)

    def state(self, id_: str) -> State:
        record = self.entries[id_].record
        try:
            now = self.baseline(record).fingerprint()
        except OlhosError:
            return "stale"
        if record.written is not None and now == record.against:  # version control took the approval back
            record.written = None
            for row in record.rows:
                row.decision = "pending"
        if record.job == "drift" and now == record.picture.digest:
            return "approved"
        if now != (record.against if record.written is None else record.written):
            return "stale"
        return decided(record)

    def screen(self, id_: str) -> PendingScreen:
        entry = self.entries[id_]
        record, image = entry.record, entry.folder / f"{entry.record.picture.digest}.png"
        state, notes = self.state(id_), tuple(record.notes)
        return PendingScreen(id_, record.job, record.name, record.title, record.summary, state, notes, image)

    def row_states(self, screen: PendingScreen) -> list[State]:
        rows = self.entries[screen.id].record.rows
        return [screen.state if screen.state in ("approved", "stale") else row.decision for row in rows]

    def pending(self) -> Pending:
        screens = [self.screen(id_) for id_ in self.entries]
        rows = [self.row_states(screen) for screen in screens]
        groups = [
            PendingGroup(
                id_,
                group.label,
                group.text,
                group.extent,
                group.places,
                tuple(dict.fromkeys(self._ids[at] for at, _ in group.members)),
                group.status == "fail",
                _group_state(rows[at][row] for at, row in group.members),
            )
            for id_, group in self.groups.items()
        ]
        return Pending(tuple(screens), tuple(groups), tuple(self.problems))

    def sections(self) -> list[dict[str, Any]]:
        """For the page, in the order that the groups refer to."""
        screens = [self.screen(id_) for id_ in self.entries]
        return [_section(self.entries[screen.id].record) | self.progress(screen) for screen in screens]

    def progress(self, screen: PendingScreen) -> dict[str, Any]:
        return {"id": screen.id, "state": screen.state, "states": self.row_states(screen)}


def decided(record: Record) -> State:
    """A cosmetic change would have passed by itself, so it holds its screen back only if it was rejected."""
    if any(row.decision == "rejected" for row in record.rows):
        return "rejected"
    return "approved" if all(row.decision == "approved" for row in record.rows if row.status == "fail") else "pending"


def _group_state(states: Iterable[State]) -> State:
    present = set(states)
    order: tuple[State, ...] = ("pending", "rejected", "stale", "approved")
    return next(state for state in order if state in present)


def _section(record: Record) -> dict[str, Any]:
    shown = record.model_dump(include={"job", "title", "target", "summary", "notes", "picture", "earlier"})
    entries = [row.model_dump(exclude={"findings", "decision"}) for row in record.rows]
    return shown | {"ok": False, "time": shown_time(record.time), "sides": ["Before", "After"], "entries": entries}
