"""The folders that are searched: the archive, and folders of screenshots that the user added."""

from __future__ import annotations

import hashlib
import os
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from olhos.errors import OlhosError
from olhos.store.archive import Archive
from olhos.store.files import locked, prepare_home
from olhos.store.lists import read_list, write_list
from olhos.store.notes import SUFFIX as NOTES_SUFFIX
from olhos.store.trim import picture_prefix

_IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
_COARSEST_CLOCK_NS = 2 * 10**9  # a folder that changed this recently can change again without its time moving


@dataclass(frozen=True)
class Listing:
    stamps: dict[str, str]  # by file name, newest first; a stamp changes when the file needs another look
    folders: dict[str, int]  # modification times, for `Source.unchanged_since`; empty if too recent to be trusted


@dataclass(frozen=True)
class Source:
    name: str  # relative to the home, for folders inside the project: a project that moves keeps its index
    folder: Path
    is_archive: bool

    def unchanged_since(self, folders: Mapping[str, int]) -> bool:
        """Whether no file has come or gone, at the cost of one call for each folder and none for the files."""
        return bool(folders) and all(_modified(self.folder / name) == when for name, when in folders.items())

    def list(self) -> Listing:
        trusted_before = time.time_ns() - _COARSEST_CLOCK_NS
        listing = self._records() if self.is_archive else self._images()
        return listing if max(listing.folders.values()) < trusted_before else Listing(listing.stamps, {})

    def _records(self) -> Listing:
        folders = {".": _modified(self.folder)}
        names = sorted((path.name for path in self.folder.glob("*")), reverse=True)
        noted = {picture_prefix(n): file_stamp(self.folder / n) for n in names if n.endswith(NOTES_SUFFIX)}
        records = (name for name in names if name.endswith(".jsonl"))
        return Listing({name: noted.get(picture_prefix(name), "") for name in records}, folders)

    def _images(self) -> Listing:
        folders, images = {".": _modified(self.folder)}, list[Path]()
        for parent, inside, names in os.walk(self.folder):
            inside[:] = [name for name in inside if _is_listed(name)]
            folders |= {self._relative(Path(parent, name)): _modified(Path(parent, name)) for name in inside}
            images += (Path(parent, n) for n in names if _is_listed(n) and n.lower().endswith(_IMAGE_SUFFIXES))
        images.sort(key=_modified, reverse=True)
        return Listing({self._relative(path): file_stamp(path) for path in images if path.is_file()}, folders)

    def _relative(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()


class Sources:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._home = archive.home.resolve()
        self._file = archive.home / "indices" / "folders.json"

    def all(self) -> list[Source]:
        added = (Source(name, (self._home / name).resolve(), False) for name in read_list(self._file))
        return [Source("", self._archive.folder, True), *added]

    def change(self, folder: Path, forget: bool) -> None:
        path = folder.expanduser().resolve()
        name = Path(os.path.relpath(path, self._home) if path.is_relative_to(self._home.parent) else path).as_posix()
        if not forget and not Source(name, path, False).list().stamps:
            raise OlhosError(f"{folder} is not a folder with PNG, JPEG or WebP files: give the screenshots' folder.")
        if forget and name not in read_list(self._file):
            raise OlhosError(f"{folder} is not among the indexed folders: {self._file} lists them.")
        prepare_home(self._home)
        with locked(self._file.with_suffix(".lock")):
            others = [other for other in read_list(self._file) if other != name]
            write_list(self._file, others if forget else sorted([*others, name]))


def file_stamp(path: Path) -> str:
    try:
        status = path.stat()
    except OSError:
        return "missing"
    return f"{status.st_size} {status.st_mtime_ns}"


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _modified(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0


def _is_listed(name: str) -> bool:
    """Not hidden, and a name that can be stored as text."""
    return not name.startswith(".") and name == name.encode(errors="replace").decode()
