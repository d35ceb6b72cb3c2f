"""Bringing what stands in the home in line with a screen's decisions, even after a crash."""

from collections.abc import Mapping

from olhos.errors import OlhosError
from olhos.review.overview import Overview
from olhos.store.pending import Decision, Record, read_entry

_WHAT_VARIES = "Only a text, a value, a picture or a colour that is on both screens has one"


def recover(overview: Overview, id_: str) -> None:
    """Take up a decision that was cut short, if it got as far as the home. If it did not, it was never made."""
    entry = overview.entries[id_]
    if (meant := entry.interrupted()) and overview.baseline(meant.record).is_as_left_by(meant.record):
        overview.entries[id_] = meant
    elif entry.record.written is None and _is_to_be_written(entry.record):
        # Earlier releases saved a decision before they acted on it.
        for row in entry.record.rows:
            row.decision = "pending" if row.decision == "approved" else row.decision


def settle(overview: Overview, id_: str, decisions: Mapping[int, Decision]) -> None:
    entry, state = overview.entries[id_], overview.state(id_)
    record, baseline = entry.record, overview.baseline(entry.record)
    if state == "stale":
        raise OlhosError(overview.why_stale(id_))
    if state == "approved" and record.written is None:
        if set(decisions.values()) == {"approved"}:
            return
        raise OlhosError("it was not approved from this folder, so restore its reference from version control")
    for row in (record.rows[row] for row, decision in decisions.items() if decision == "varies"):
        if not row.varies:
            raise OlhosError(f"this has no shape that could vary: {row.text}. {_WHAT_VARIES}")
    if entry.interrupted():
        was_written = read_entry(entry.folder).record.written is not None
        baseline.settle(entry, approved=_is_to_be_written(record), was_written=was_written)
    for number, decision in decisions.items():
        record.rows[number].decision = decision
    baseline.settle(entry, approved=_is_to_be_written(record))


def _is_to_be_written(record: Record) -> bool:
    """Findings and shapes are taken one by one, while a picture can only be taken whole."""
    if record.job == "audit":
        return any(row.decision == "approved" for row in record.rows)
    return record.decision == "approved" or any(row.decision == "varies" for row in record.rows)
