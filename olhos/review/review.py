"""Deciding on pending screens. It needs no browser and no model: what is approved is the stored capture."""

from __future__ import annotations

import base64
import os
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from olhos.errors import OlhosError
from olhos.review.accepted import Accepted
from olhos.review.overview import Overview, RowId, decided
from olhos.review.result import Decided, Pending
from olhos.store.files import remove_folder
from olhos.store.pending import Decision, PendingEntry, PendingScreens, Record, read_entry
from olhos.store.references import References

if TYPE_CHECKING:
    from olhos.review.sentences import UnreadSentences


class Outcome(NamedTuple):
    decided: Decided
    earlier: dict[RowId, Decision]  # what `revert` takes
    progress: list[dict[str, Any]]  # for the page


class Review:
    """The screens that wait in the home, or in a folder from another machine, held against the home's references."""

    def __init__(
        self,
        references: References,
        folder: str | os.PathLike[str] | None = None,
        sentences: UnreadSentences | None = None,
    ) -> None:
        self._references, self.sentences = references, sentences
        self._store = PendingScreens(references.home / "pending" if folder is None else Path(folder).expanduser())
        self._own = folder is None
        self.accepted = Accepted(references)
        if not self._own and not self._store.folder.is_dir():
            what = (
                "is not a folder: unpack it first" if self._store.folder.exists() else "does not exist: check the path"
            )
            raise OlhosError(f"{self._store.folder} {what}.")

    def overview(self) -> Overview:
        overview = Overview(self._store, self._references)
        if not (self._own or overview.entries or overview.problems):
            raise OlhosError(
                f"{self._store.folder} holds no pending screen: give the folder that the run left as .olhos/pending."
            )
        for id_ in overview.entries:
            _recover(overview, id_)
        return overview

    def pending(self) -> Pending:
        return replace(self.overview().pending(), sentences=self.sentences.pending() if self.sentences else ())

    def approve(self, ids: Iterable[str]) -> Decided:
        """Approve screens or groups. A screen becomes the reference once all of its groups are approved."""
        return self.decide(ids, "approved").decided

    def approve_all(self) -> Decided:
        """Approve all that has not been rejected."""
        with self._references.writing():
            overview = self.overview()
            waiting = [
                (id_, number)
                for id_, entry in overview.entries.items()
                if overview.state(id_) != "approved" or entry.interrupted()
                for number, row in enumerate(entry.record.rows)
                if row.decision != "rejected"
            ]
            result = self._apply(overview, dict.fromkeys(waiting, "approved")).decided
        return Decided(result.screens, (*result.refused, *overview.problems))

    def reject(self, ids: Iterable[str]) -> Decided:
        """Keep screens or groups out of `approve_all`. Their checks go on failing."""
        return self.decide(ids, "rejected").decided

    def undo(self, ids: Iterable[str]) -> Decided:
        """Take a decision back, and with it put back the reference or the accepted findings as they were."""
        return self.decide(ids, "pending").decided

    def decide(self, ids: Iterable[str], decision: Decision) -> Outcome:
        """An unknown id refuses them all."""
        with self._references.writing():
            overview, wanted = self.overview(), []
            for id_ in [ids] if isinstance(ids, str) else ids:
                places = overview.rows_of(id_ := id_.strip().lower())
                if decision == "approved" and id_ not in overview.entries:
                    # Approving a cause does not overrule the screens that were rejected one by one.
                    rows = {place: overview.entries[place[0]].record.rows[place[1]] for place in places}
                    places = [place for place in places if rows[place].decision != "rejected"] or places
                wanted += places
            return self._apply(overview, dict.fromkeys(wanted, decision))

    def revert(self, earlier: Mapping[RowId, Decision]) -> Outcome:
        with self._references.writing():
            overview = self.overview()
            for id_ in {id_ for id_, _ in earlier}:
                overview.rows_of(id_)
            return self._apply(overview, earlier)

    def _apply(self, overview: Overview, decisions: Mapping[RowId, Decision]) -> Outcome:
        by_screen: dict[str, dict[int, Decision]] = defaultdict(dict)
        for (id_, row), decision in decisions.items():
            by_screen[id_][row] = decision
        screens, refused = [], []
        earlier: dict[RowId, Decision] = {}
        for id_, rows in by_screen.items():
            entry = overview.entries[id_]
            untouched = entry.record.model_copy(deep=True)
            try:
                earlier |= {(id_, row): decision for row, decision in _settle(overview, id_, rows).items()}
                screens.append(overview.screen(id_))
            except OlhosError as error:
                overview.entries[id_] = PendingEntry(entry.folder, untouched)
                refused.append(f"{untouched.title} ({id_}) was refused: {str(error).rstrip('.')}.")
        progress = [overview.progress(overview.screen(id_)) for id_ in by_screen]
        return Outcome(Decided(tuple(screens), tuple(refused)), earlier, progress)

    def clear(self, ids: Iterable[str] | None = None) -> int:
        """Forget these pending screens, or all. References stay as they are. Returns how many there were."""
        if not self._own:
            raise OlhosError(f"Only the home's pending screens are cleared: delete {self._store.folder} yourself.")
        with self._references.writing():
            folders = self._store.find()
            if ids is not None:
                entries = self.overview().entries
                folders = [entries[id_].folder for id_ in ids if id_ in entries]
            for folder in folders:
                remove_folder(folder)
        return len(folders)

    def write_report(self, path: str | os.PathLike[str]) -> Path:
        """The review page, as one file that decides nothing."""
        from olhos.report.page import write_page

        overview = self.overview()
        pngs = {picture.digest: base64.b64encode(entry.png(picture)).decode() for entry, picture in overview.pictures()}
        return write_page(path, overview.sections(), overview.groups, pngs, overview.pending().summary.capitalize())


def _recover(overview: Overview, id_: str) -> None:
    """Take up a decision that was cut short, if it got as far as the home. If it did not, it was never made."""
    entry = overview.entries[id_]
    if (meant := entry.interrupted()) and overview.baseline(meant.record).is_as_left_by(meant.record):
        overview.entries[id_] = meant
    elif entry.record.written is None and _is_to_be_written(entry.record):
        # Earlier releases saved a decision before they acted on it.
        for row in entry.record.rows:
            row.decision = "pending" if row.decision == "approved" else row.decision


def _is_to_be_written(record: Record) -> bool:
    """Findings are accepted one group at a time, while a picture can only be taken whole."""
    if record.job == "audit":
        return any(row.decision == "approved" for row in record.rows)
    return decided(record) == "approved"


def _settle(overview: Overview, id_: str, decisions: Mapping[int, Decision]) -> dict[int, Decision]:
    """Bring what stands in the home in line with a screen's decisions. Returns those that these took the place of."""
    entry = overview.entries[id_]
    record, baseline = entry.record, overview.baseline(entry.record)
    baseline.fingerprint()  # a reference that cannot be read says why
    state = overview.state(id_)
    if state == "stale":
        what = "its reference has" if record.job == "drift" else "its accepted findings have"
        raise OlhosError(f"{what} changed since this capture was checked, so run the check again")
    if state == "approved" and record.written is None:
        if set(decisions.values()) == {"approved"}:
            return {}
        raise OlhosError("it was not approved from this folder, so restore its reference from version control")
    if entry.interrupted():
        was_written = read_entry(entry.folder).record.written is not None
        baseline.settle(entry, approved=_is_to_be_written(record), was_written=was_written)
    earlier = {row: record.rows[row].decision for row, new in decisions.items() if record.rows[row].decision != new}
    for row, decision in decisions.items():
        record.rows[row].decision = decision
    baseline.settle(entry, approved=_is_to_be_written(record))
    return earlier
