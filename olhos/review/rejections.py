"""A rejection outlives the capture that it was made on, so the home keeps it by cause, subject and place."""

from olhos.store.pending import PendingScreens, Record, Row

_AGAIN = "A rejection from an earlier capture was carried over to this one."


def remember_rejections(store: PendingScreens, record: Record) -> None:
    """This record's decisions take the place of earlier ones on the same things."""
    undecided = {row.cause for row in record.rows if row.decision == "pending"}
    rejected = [row for row in record.rows if row.decision == "rejected"]
    marks = store.rejections(record.job, record.key) - {mark for row in record.rows for mark in _marks(record, row)}
    # Unless some of its kind are still open, a finding stays rejected though its words change.
    marks |= {mark for row in rejected for mark in _marks(record, row)} - undecided
    store.keep_rejections(record.job, record.key, marks)


def reject_again(store: PendingScreens, record: Record) -> None:
    """Only on a capture that nobody has decided on."""
    if all(row.decision == "pending" for row in record.rows) and (marks := store.rejections(record.job, record.key)):
        for row in record.rows:
            if not marks.isdisjoint(_marks(record, row)):
                row.decision, record.notes = "rejected", list(dict.fromkeys([*record.notes, _AGAIN]))


def _marks(record: Record, row: Row) -> list[str]:
    """A cause may quote words that vary, or say where it is now. A change's place on this reference stays."""
    kind, reference = row.label.partition(",")[0], record.earlier.digest[:12] if record.earlier else ""
    places = [f"{kind} at {box} of {reference}" for box in row.earlier_boxes[:1]]
    return [row.cause, *places, *(f"{row.cause}: {finding.subject}" for finding in row.findings)]
