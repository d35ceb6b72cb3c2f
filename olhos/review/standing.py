"""What a pending screen was held against, and would replace: a reference, or a file of accepted findings."""

from __future__ import annotations

import hashlib
import shutil
from contextlib import suppress
from pathlib import Path

from olhos.errors import OlhosError
from olhos.screen import Screen
from olhos.store.accepted import AcceptedFindings
from olhos.store.files import write_atomically
from olhos.store.pending import Job, Record
from olhos.store.references import References, reference_id


class Standing:
    def __init__(self, references: References, job: Job, key: str) -> None:
        self._references, self._job, self._key = references, job, key
        if job == "drift":
            self._folder, self._pattern = references.folder / key, "*"
        else:
            self._folder, self._pattern = references.home / "accepted", f"{key}.json"

    def fingerprint(self) -> str:
        """Equal in every checkout, whatever its line ends; empty where there is nothing yet."""
        if self._job == "drift":
            header = self._references.header(self._key)
            return header.image if header else ""
        with suppress(OSError):
            words = (self._folder / self._pattern).read_text("utf-8-sig", "replace").split()
            return hashlib.sha256(" ".join(words).encode()).hexdigest()
        return ""

    def check(self, record: Record, screen: Screen) -> None:
        if reference_id(screen, record.name, self._platform) != self._key:
            raise OlhosError("its record does not belong to its capture: run the check again")

    def replace(self, record: Record, screen: Screen, backup: Path) -> None:
        """Write what was approved, and keep the files that stood there, byte for byte."""
        shutil.rmtree(backup, ignore_errors=True)
        _copy(self._files(), backup)
        if self._job == "drift":
            self._references.mark(screen, record.name, self._platform)
        else:
            accepted = AcceptedFindings(self._references.home, screen, record.name)
            new = [finding for row in record.rows if row.decision == "approved" for finding in row.findings]
            accepted.write([*accepted.read(), *new])

    def restore(self, backup: Path) -> None:
        kept = _files(backup, self._pattern)
        _copy(kept, self._folder)
        for path in self._files():
            if backup / path.name not in kept:
                path.unlink()
        with suppress(OSError):
            self._folder.rmdir()  # only if that left it empty

    @property
    def _platform(self) -> str:
        return self._key.partition(".")[2]

    def _files(self) -> list[Path]:
        return _files(self._folder, self._pattern)


def _files(folder: Path, pattern: str) -> list[Path]:
    return [path for path in folder.glob(pattern) if path.is_file() and not path.is_symlink()]


def _copy(files: list[Path], folder: Path) -> None:
    for path in files:
        write_atomically(folder / path.name, path.read_bytes())
