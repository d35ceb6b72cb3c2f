"""Deciding on pending screens. It needs no browser and no model: what is approved is the stored capture."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from olhos.errors import OlhosError
from olhos.review.accepted import Accepted
from olhos.review.overview import Overview, RowId
from olhos.review.rejections import reject_again, remember_rejections
from olhos.review.result import Decided, Pending, State
from olhos.review.settling import recover, settle
from olhos.store.pending import Decision, PendingEntry, PendingScreens, read_entry
from olhos.store.references import References
from olhos.store.shards import read_shards

if TYPE_CHECKING:
    from olhos.review.sentences import UnreadSentences

StrPath = str | os.PathLike[str]

_MEANWHILE = {
    "pending": "was reopened elsewhere in the meantime",
    "approved": "was approved elsewhere in the meantime",
    "varies": "was said to vary elsewhere in the meantime",
    "rejected": "was rejected elsewhere in the meantime",
    "stale": "has become stale",
}


class Step(NamedTuple):
    """A decision on the rows of one screen, with what was known of them when it was made."""

    seen: list[State]
    wanted: list[Decision]


class Review:
    """The screens that wait in the home, or in folders from other machines, held against the home's references."""

    def __init__(
        self,
        references: References,
        folder: StrPath | Sequence[StrPath] | None = None,
        sentences: UnreadSentences | None = None,
    ) -> None:
        self._references, self.sentences = references, sentences
        self.accepted = Accepted(references)
        self._own = PendingScreens(references.home / "pending")
        given = [folder] if isinstance(folder, str | os.PathLike) else folder or ()
        self._given = [Path(each).expanduser() for each in given]
        for each in self._given:
            if not each.is_dir():
                what = "is not a folder: unpack it first" if each.exists() else "does not exist: check the path"
                raise OlhosError(f"{each} {what}.")
        if self._given:
            self._refuse_another_home()

    def _refuse_another_home(self) -> None:
        """Outside the checkout, a new screen would be approved into a home that no run reads."""
        home, was_held = self._references.home, False
        for folder in () if (home / "references").is_dir() or (home / "accepted").is_dir() else self._folders():
            with suppress(OlhosError):
                was_held = was_held or bool(read_entry(folder).record.against)
        if was_held:
            raise OlhosError(
                f"These screens were held against references, and {home} has none: "
                "run this in the project's checkout, or name its home with --home."
            )

    def _folders(self) -> list[Path]:
        stores = [PendingScreens(folder) for folder in self._given] or [self._own]
        return [folder for store in stores for folder in store.find()]

    def overview(self) -> Overview:
        overview = Overview(self._folders(), self._references)
        shards = read_shards(*self._given)
        overview.problems += shards.problems
        if self._given and not (overview.entries or overview.problems or shards.count):
            raise OlhosError(
                f"{', '.join(map(str, self._given))} holds no pending screen: "
                "give the folder that the run left as .olhos/pending."
            )
        for id_ in overview.entries:
            recover(overview, id_)
            reject_again(self._own, overview.entries[id_].record)
        return overview

    def pending(self, overview: Overview | None = None) -> Pending:
        sentences = self.sentences.pending() if self.sentences else ()
        return replace((overview or self.overview()).pending(), sentences=sentences)

    def approve(self, ids: Iterable[str]) -> Decided:
        """Approve screens or groups. A screen becomes the reference once all of its groups are approved."""
        return self._decide(ids, "approved")

    def approve_all(self) -> Decided:
        """Approve all that has not been rejected."""
        with self._references.writing():
            overview = self.overview()
            waiting = [
                (id_, number)
                for id_, entry in overview.entries.items()
                if overview.state(id_) != "approved" or entry.interrupted()
                for number, row in enumerate(entry.record.rows)
                if row.decision in ("pending", "approved")
            ]
            result = self._apply(overview, dict.fromkeys(waiting, "approved"))
        return replace(result, refused=(*result.refused, *overview.problems))

    def varies(self, ids: Iterable[str]) -> Decided:
        """Say that changes differ on every run, so that the reference keeps their shapes. Of a screen, all that can."""
        return self._decide(ids, "varies")

    def reject(self, ids: Iterable[str]) -> Decided:
        """Keep screens or groups out of `approve_all`. Their checks go on failing."""
        return self._decide(ids, "rejected")

    def undo(self, ids: Iterable[str]) -> Decided:
        """Take a decision back, and with it put back the reference or the accepted findings as they were."""
        return self._decide(ids, "pending")

    def _decide(self, ids: Iterable[str], decision: Decision) -> Decided:
        """An unknown id refuses them all."""
        with self._references.writing():
            overview = self.overview()
            ids = [ids] if isinstance(ids, str) else ids
            wanted = [place for id_ in ids for place in _meant(overview, id_.strip().lower(), decision)]
            return self._apply(overview, dict.fromkeys(wanted, decision))

    def take(self, steps: Mapping[str, Step]) -> tuple[Decided, Overview]:
        """Decide as the page does, by screens' ids. If any is no longer as it was seen, none is touched."""
        with self._references.writing():
            overview = self.overview()
            if conflict := next(filter(None, (_conflict(overview, *each) for each in steps.items())), None):
                return Decided((), (f"Nothing was changed: {conflict}.",)), overview
            decisions = {
                (id_, row): decision
                for id_, (seen, wanted) in steps.items()
                for row, (state, decision) in enumerate(zip(seen, wanted, strict=False))
                if decision != state
            }
            return self._apply(overview, decisions), overview

    def _apply(self, overview: Overview, decisions: Mapping[RowId, Decision]) -> Decided:
        by_screen: dict[str, dict[int, Decision]] = defaultdict(dict)
        for (id_, row), decision in decisions.items():
            record = overview.entries[id_].record
            is_a_proposal = decision == "approved" and record.proposed and record.rows[row].varies
            by_screen[id_][row] = "varies" if is_a_proposal else decision
        screens, refused = [], []
        shapes: list[str] = []
        for id_, rows in by_screen.items():
            entry = overview.entries[id_]
            untouched = entry.record.model_copy(update={"rows": [row.model_copy() for row in entry.record.rows]})
            try:
                settle(overview, id_, rows)
                remember_rejections(self._own, entry.record)
                screens.append(overview.screen(id_))
                varying = (entry.record.rows[row] for row, decision in rows.items() if decision == "varies")
                shapes += (str(place) for row in varying for place in row.varies)
            except OlhosError as error:
                overview.entries[id_] = PendingEntry(entry.folder, untouched)
                refused.append(f"{overview.titles[id_]} ({id_}) was refused: {str(error).rstrip('.')}.")
        return Decided(tuple(screens), tuple(refused), tuple(dict.fromkeys(shapes)))

    def clear(self, ids: Iterable[str] | None = None) -> int:
        """Forget these pending screens, or all. References stay as they are. Returns how many there were."""
        if self._given:
            raise OlhosError(f"Only the home's pending screens are cleared: delete {self._given[0]} yourself.")
        with self._references.writing():
            if ids is None:
                return self._own.forget_all()
            entries = self.overview().entries
            records = [entries[id_].record for id_ in ids if id_ in entries]
            for record in records:
                self._own.forget(record.job, record.key)
        return len(records)

    def write_report(self, path: StrPath) -> Path:
        """The review page, as one file that decides nothing."""
        from olhos.report.page import render, write_page

        overview = self.overview()
        pending = overview.pending()
        files = {digest: file for entry in overview.entries.values() for digest, file in entry.pictures().items()}
        sections, headline = overview.sections(pending), pending.headline
        return write_page(path, render(sections, overview.groups, headline, pictures=files, problems=pending.problems))


def _meant(overview: Overview, id_: str, decision: Decision) -> list[RowId]:
    """The rows that an id stands for. A decision on many leaves those that have had another, if there are more."""
    rows = {place: overview.entries[place[0]].record.rows[place[1]] for place in overview.rows_of(id_)}
    if decision == "pending":
        return list(rows)
    if decision == "varies" and id_ in overview.entries:
        rows = {place: row for place, row in rows.items() if row.varies} or rows
    return [place for place, row in rows.items() if row.decision in ("pending", decision)] or list(rows)


def _conflict(overview: Overview, id_: str, step: Step) -> str | None:
    if id_ not in overview.entries:
        return "a later run has taken the place of this capture"
    if (now := overview.row_states(id_, overview.state(id_))) == step.seen:
        return None
    state = next((state for state, seen in zip(now, step.seen, strict=False) if state != seen), "pending")
    return f"{overview.titles[id_]} {_MEANWHILE[state]}"
