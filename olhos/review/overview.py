"""The pending screens of some folders as they are at one moment, with their groups and the ids of both."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

from olhos.errors import OlhosError
from olhos.plain import printable, quoted
from olhos.report.groups import CauseGroup, distinct_titles, group_by_cause
from olhos.report.sections import shown_time
from olhos.review.baseline_files import BaselineFiles
from olhos.review.result import GroupState, Pending, PendingGroup, PendingMember, PendingScreen, State
from olhos.store.pending import PendingEntry, Record, read_entry, short_id
from olhos.store.references import References

RowId = tuple[str, int]  # a screen's id, and the index of one of its rows


class Overview:
    def __init__(self, folders: Iterable[Path], references: References) -> None:
        self._references = references
        self.problems: list[str] = []
        found = []
        for folder in folders:
            try:
                (entry := read_entry(folder)).check_whole()
                found.append(entry)
            except OlhosError as error:
                self.problems.append(str(error))
        found.sort(key=lambda entry: (entry.record.title, entry.record.view, entry.record.job, entry.record.key))
        self.entries: dict[str, PendingEntry] = {entry.record.id: entry for entry in found}
        self._ids = list(self.entries)

    @cached_property
    def _sections(self) -> list[dict[str, Any]]:
        return [_section(entry.record) for entry in self.entries.values()]

    @cached_property
    def titles(self) -> dict[str, str]:
        return dict(zip(self._ids, distinct_titles(self._sections), strict=True))

    @cached_property
    def groups(self) -> dict[str, CauseGroup]:
        """A group's id covers its screens, so it approves no capture that came later."""
        groups = group_by_cause(self._sections)
        return {short_id(g.job, g.cause, *sorted(self._ids[at] for at, _ in g.members)): g for g in groups}

    def rows_of(self, id_: str) -> list[RowId]:
        screen, dot, number = id_.partition(".")
        if entry := self.entries.get(screen):
            if rows := [(screen, row) for row in range(len(entry.record.rows)) if not dot or number == str(row + 1)]:
                return rows
        elif group := self.groups.get(id_):
            return [(self._ids[at], row) for at, row in group.members]
        if id_.startswith("s"):  # no other id does
            raise OlhosError("An unread sentence is not approved: pick a proposal in `olhos review` or `olhos read`.")
        raise OlhosError(
            f"Nothing pending has the id {quoted(id_)}: a later run may have taken its place. "
            "`olhos pending` lists the ids."
        )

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
                row.decision = "rejected" if row.decision == "rejected" else "pending"
        if record.job == "drift" and (not now if record.gone else now.startswith(record.picture.digest)):
            return "approved"
        if now != (record.against if record.written is None else record.written):
            return "stale"
        return record.decision

    def why_stale(self, id_: str) -> str:
        record = self.entries[id_].record
        try:
            now = self.baseline(record).fingerprint()
        except OlhosError as error:
            return str(error).rstrip(".")
        if record.job == "audit":
            return "its accepted findings have changed since this capture was checked, so run the check again"
        if now:
            return "its reference has changed since this capture was checked, so run the check again"
        return f"its reference is not in {self._references.folder}, so check out the branch that was tested"

    def screen(self, id_: str) -> PendingScreen:
        entry, state = self.entries[id_], self.state(id_)
        record, image = entry.record, entry.pictures()[entry.record.picture.digest]
        notes = (*([f"Stale: {self.why_stale(id_)}."] if state == "stale" else []), *record.notes)
        is_open = any(row.status == "fail" and row.decision == "pending" for row in record.rows)
        waits = is_open and state in ("pending", "rejected")
        title = self.titles[id_]
        return PendingScreen(
            id_, record.job, record.name, title, record.summary, state, notes, image, record.view, waits
        )

    def row_states(self, id_: str, state: State) -> list[State]:
        """They are the decisions themselves, unless the reference was changed by other means."""
        record = self.entries[id_].record
        is_overtaken = state == "stale" or (state == "approved" and record.written is None)
        return [state if is_overtaken else row.decision for row in record.rows]

    def pending(self) -> Pending:
        screens = [self.screen(id_) for id_ in self.entries]
        states = [self.row_states(screen.id, screen.state) for screen in screens]

        def member(at: int, row: int) -> PendingMember:
            entry, screen = self._sections[at]["entries"][row], screens[at]
            id_, shapes = f"{screen.id}.{row + 1}", tuple(entry["shapes"])
            return PendingMember(id_, entry["text"], screen.title, states[at][row], shapes)

        def is_as_grave(group: CauseGroup, at: int, row: int) -> bool:
            """A change need not be decided on where it fails no check."""
            return bool(self._sections[at]["entries"][row]["status"] == group.status or states[at][row] != "pending")

        groups = [
            PendingGroup(
                id_,
                group.label,
                group.text,
                group.extent,
                group.places,
                tuple(dict.fromkeys(self._ids[at] for at, _ in group.members)),
                group.status == "fail",
                _group_state(states[at][row] for at, row in group.members if is_as_grave(group, at, row)),
                tuple(member(*each) for each in group.members),
            )
            for id_, group in self.groups.items()
        ]
        return Pending(tuple(screens), tuple(groups), tuple(self.problems))

    def progress(self, screen: PendingScreen) -> dict[str, Any]:
        """What the page shows of a screen that decisions can change."""
        states = self.row_states(screen.id, screen.state)
        return {"id": screen.id, "state": screen.state, "states": states, "notes": screen.notes}

    def sections(self, pending: Pending) -> list[dict[str, Any]]:
        """For the page, in the order that the groups refer to."""
        return [section | self.progress(each) for section, each in zip(self._sections, pending.screens, strict=True)]


def _group_state(states: Iterable[State]) -> GroupState:
    present = set(states)
    if "pending" in present:
        return "pending"
    if present <= {"approved", "varies"}:
        return "approved" if "approved" in present else "varies"
    if present & {"approved", "varies"}:
        return "partly approved"
    return "rejected" if "rejected" in present else "stale"


def _section(record: Record) -> dict[str, Any]:
    shown = record.model_dump(include={"job", "title", "target", "view", "summary", "picture", "earlier", "gone"})
    entries = [
        row.model_dump(exclude={"findings", "decision", "varies", "mended"})
        | {"shapes": list(dict.fromkeys(printable(str(place)) for place in row.varies))}
        for row in record.rows
    ]
    return shown | {"ok": False, "time": shown_time(record.time), "sides": ["Before", "After"], "entries": entries}
