"""What a pending screen was held against, and would replace: a reference, or a file of accepted findings."""

import hashlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from olhos.errors import OlhosError
from olhos.privacy import for_sharing
from olhos.screen import Screen
from olhos.store.accepted import AcceptedFile, AcceptedFindings
from olhos.store.files import prepare_home, write_atomically
from olhos.store.pending import Job, PendingEntry, Record
from olhos.store.reference_ids import reference_id, shared_id
from olhos.store.references import References
from olhos.store.trim import delete


class BaselineFiles:
    def __init__(self, references: References, job: Job, key: str) -> None:
        self._references, self._job, self._key = references, job, key
        self._platform = key.partition(".")[2]
        self._accepted = references.home / "accepted" / f"{key}.json"

    def fingerprint(self) -> str:
        """Equal in every checkout, whatever its line ends; empty where there is nothing yet."""
        if self._job == "drift":
            header = self._references.header(self._key)
            return header.image if header else ""
        with suppress(OSError):
            return _fingerprint_of(self._accepted.read_bytes())
        return ""

    def is_as_left_by(self, record: Record) -> bool:
        with suppress(OlhosError):
            return self.fingerprint() == (record.against if record.written is None else record.written)
        return False

    def settle(self, entry: PendingEntry, *, approved: bool, was_written: bool = False) -> None:
        """Write what is approved, or else put back what stood, and save the entry, as one transaction.

        One rename changes the fingerprint, and with it decides whether the saved record or the next one holds.
        `was_written` finishes an undoing that was cut short after that rename.
        """
        record, screen = entry.record, entry.screen() if approved else None
        if screen and not record.gone and reference_id(screen, record.name, self._platform) != self._key:
            raise OlhosError("its record does not belong to its capture: run the check again")
        if screen and record.written is None:
            entry.keep_replaced(self._files())
        is_restoring = record.written is not None or was_written
        write: Callable[[], object] = partial(self._put, entry.replaced()) if is_restoring else lambda: None
        record.written = None
        if screen:
            write, record.written = self._approval(entry, screen)
        with entry.saving():
            write()

    def _approval(self, entry: PendingEntry, screen: Screen) -> tuple[Callable[[], object], str]:
        """The write, and the fingerprint that it will leave."""
        record = entry.record
        if record.gone:
            stand_in = BaselineFiles(self._references, "drift", shared_id(self._key)) if self._platform else None
            return self._remove_reference, stand_in.fingerprint() if stand_in else ""
        if self._job == "drift":
            return partial(self._references.mark, screen, record.name, self._platform), for_sharing(screen).digest
        before = entry.replaced().get(self._accepted.name)
        findings = AcceptedFile.model_validate_json(before.decode("utf-8-sig")).findings if before else []
        findings += (finding for row in record.rows if row.decision == "approved" for finding in row.findings)
        data = AcceptedFindings(self._references.home, screen, record.name).spelled(findings)
        return partial(self._put, {self._accepted.name: data}), _fingerprint_of(data)

    def _remove_reference(self) -> None:
        if self._references.files(self._key):  # a removal that was cut short may have got that far
            self._references.remove([self._key])

    def _files(self) -> dict[str, bytes]:
        if self._job == "drift":
            return self._references.files(self._key)
        return {self._accepted.name: self._accepted.read_bytes()} if self._accepted.is_file() else {}

    def _put(self, files: Mapping[str, bytes]) -> None:
        if self._job == "drift":
            self._references.put(self._key, files)
        elif data := files.get(self._accepted.name):
            prepare_home(self._references.home)
            write_atomically(self._accepted, data)
        else:
            delete([self._accepted])


def _fingerprint_of(data: bytes) -> str:
    return hashlib.sha256(" ".join(data.decode("utf-8-sig", "replace").split()).encode()).hexdigest()
