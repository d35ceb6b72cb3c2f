"""Deleting from the archive, and from nowhere else, while other processes may be adding to it."""

import os
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from olhos.errors import OlhosError
from olhos.store.archive import Archive

_DERIVED = ("marked", "answers")  # folders of files that can be made again
_GRACE_SECONDS = 60


def picture_prefix(name: str) -> str:
    """The start of the picture's digest, from the name of its record, image or notes."""
    return name.split("-")[1] if name.endswith(".jsonl") and "-" in name else name[:12]


def files_freed_by(archive: Archive, records: Sequence[Path], cutoff: float) -> dict[Path, int]:
    """With their sizes: the records, the images that no other record needs, and derived files from before `cutoff`."""
    recent = time.time() - _GRACE_SECONDS
    freed = _statuses(records)
    last_use: dict[str, float] = {}
    for record, status in freed.items():
        prefix = picture_prefix(record.name)
        last_use[prefix] = max(status.st_mtime, last_use.get(prefix, recent))
    needed = {picture_prefix(record.name) for record in archive.records() if record not in freed}
    images = (
        image for image in archive.folder.glob("[0-9a-f]" * 64 + ".png") if picture_prefix(image.name) not in needed
    )
    # An image is written before its record: a recent one that is newer than its records is about to get another.
    freed |= {p: s for p, s in _statuses(images).items() if s.st_mtime <= last_use.get(picture_prefix(p.name), recent)}
    folders = (archive.folder / name for name in _DERIVED if not (archive.folder / name).is_symlink())
    derived = _statuses(path for folder in folders for path in folder.glob("*") if path.is_file())
    freed |= {path: status for path, status in derived.items() if status.st_mtime < min(cutoff, recent)}
    return {path: status.st_size for path, status in freed.items()}


def delete(paths: Iterable[Path]) -> None:
    for path in paths:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise OlhosError(f"Cannot remove {path} ({error.strerror}): make its folder writable.") from error


def _statuses(paths: Iterable[Path]) -> dict[Path, os.stat_result]:
    statuses = {}
    for path in paths:
        with suppress(FileNotFoundError):
            statuses[path] = path.lstat()
    return statuses
