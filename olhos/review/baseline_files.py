"""What a pending screen was held against, and would replace: a reference, or a file of accepted findings."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from olhos.errors import OlhosError
from olhos.privacy import for_sharing
from olhos.screen import Screen, Varying, relabelled
from olhos.store.accepted import AcceptedFile, AcceptedFindings
from olhos.store.files import prepare_home, write_atomically
from olhos.store.pending import Job, PendingEntry, Record, short_id
from olhos.store.reference_folder import open_reference
from olhos.store.reference_ids import reference_id, shared_id
from olhos.store.references import References
from olhos.store.trim import delete

_WITH_SHAPES = "+"


class BaselineFiles:
    def __init__(self, references: References, job: Job, key: str) -> None:
        self._references, self._job, self._key = references, job, key
        self._platform = key.partition(".")[2]
        self._accepted = references.home / "accepted" / f"{key}.json"

    def fingerprint(self) -> str:
        """Equal in every checkout, whatever its line ends; empty where there is nothing yet."""
        if self._job == "drift":
            header = self._references.header(self._key)
            return reference_print(header.image, header.varying) if header else ""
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
            screen = for_sharing(self._next_reference(entry, screen))
            if (written := reference_print(screen.digest, screen.varying)) == record.against:
                raise OlhosError("its reference has that shape already")
            return partial(self._references.mark, screen, record.name, self._platform), written
        before = entry.replaced().get(self._accepted.name)
        findings = AcceptedFile.model_validate_json(before.decode("utf-8-sig")).findings if before else []
        findings += (finding for row in record.rows if row.decision == "approved" for finding in row.findings)
        data = AcceptedFindings(self._references.home, screen, record.name).spelled(findings)
        return partial(self._put, {self._accepted.name: data}), _fingerprint_of(data)

    def _next_reference(self, entry: PendingEntry, screen: Screen) -> Screen:
        """Shapes go to the earlier reference at once. They pass to the new picture when that is approved."""
        rows = entry.record.rows
        places = [place for row in rows if row.decision == "varies" for place in row.varies]
        is_taken = entry.record.decision == "approved" and any(row.decision == "approved" for row in rows)
        if is_taken and any(row.mended for row in rows):
            raise OlhosError("a later run no longer had all of its changes, so run the check again")
        if not (places or _WITH_SHAPES in entry.record.against):
            return screen
        from olhos.drift.varying import carried, with_varying

        earlier = entry.replaced_screen() or open_reference(self._references.folder / shared_id(self._key))
        earlier = with_varying(relabelled(earlier, target=screen.target), places)
        return carried(earlier, screen) if is_taken else earlier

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


def reference_print(image: str, varying: Sequence[Varying]) -> str:
    """The fingerprint of a reference, which begins with its image's digest."""
    shapes = [f"{place.region} {place.what} {place.shape}" for place in varying]
    return image + (_WITH_SHAPES + short_id(*shapes) if shapes else "")


def _fingerprint_of(data: bytes) -> str:
    return hashlib.sha256(" ".join(data.decode("utf-8-sig", "replace").split()).encode()).hexdigest()
