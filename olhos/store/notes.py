"""Notes on captures. They belong to the picture, and lie beside it as <sha256>.notes."""

from pathlib import Path

from olhos.errors import OlhosError
from olhos.store.archive import Archive
from olhos.store.files import locked
from olhos.store.lists import read_list, write_list

SUFFIX = ".notes"
MAX_CHARACTERS = 4000


class Notes:
    def __init__(self, archive: Archive) -> None:
        self._folder = archive.folder

    def of(self, digest: str) -> list[str]:
        return read_list(self._path(digest))

    def change(self, digest: str, text: str | None, clear: bool = False) -> list[str]:
        """Drop the earlier notes if `clear`, add `text` if it is given, and return what is left."""
        if text is None and not clear:
            return self.of(digest)
        if text is not None and not 0 < len(text.strip()) <= MAX_CHARACTERS:
            raise OlhosError(f"The note has {len(text.strip()):,} characters: write from 1 to {MAX_CHARACTERS:,}.")
        with locked(self._folder / "notes.lock"):
            notes = [] if clear else self.of(digest)
            if text is None:
                self._path(digest).unlink(missing_ok=True)
            elif text.strip() not in notes:
                notes.append(text.strip())
                write_list(self._path(digest), notes)
        return notes

    def _path(self, digest: str) -> Path:
        return self._folder / f"{digest}{SUFFIX}"
