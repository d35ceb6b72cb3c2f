"""A rejection outlives the capture that it was made on. It goes by a change's cause, and a finding's subject."""

from olhos.store.pending import Record, Row


def rejections_after(record: Record, earlier: set[str]) -> set[str]:
    """What stands rejected, given this record's decisions and what stood before it."""
    undecided = {row.cause for row in record.rows if row.decision == "pending"}
    rejected = [row for row in record.rows if row.decision == "rejected"]
    decided_anew = {mark for row in record.rows for mark in (row.cause, *_subjects(row))}
    # Unless some of its kind are still open, a finding stays rejected though its words change.
    causes = {row.cause for row in rejected} - undecided
    return (earlier - decided_anew) | causes | {subject for row in rejected for subject in _subjects(row)}


def reject_again(record: Record, rejections: set[str]) -> None:
    for row in record.rows:
        if not rejections.isdisjoint((row.cause, *_subjects(row))):
            row.decision = "rejected"


def _subjects(row: Row) -> list[str]:
    return [f"{row.cause}: {finding.subject}" for finding in row.findings]
