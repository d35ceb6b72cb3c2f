"""Screens that wait for a decision: one folder each in home/pending, whole in itself, so that it can leave CI."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from olhos.errors import OlhosError
from olhos.privacy import for_sharing, without_secrets
from olhos.screen import Screen, Varying
from olhos.store.accepted import Known
from olhos.store.files import remove_folder, rename, write_atomically, write_folder
from olhos.store.formats import Versioned, read_versioned
from olhos.store.lists import read_list, write_list
from olhos.store.reference_ids import view_of
from olhos.store.screens import image_path, read_header, read_screen, screen_files
from olhos.store.trim import delete

FORMAT = 2
_RECORD = "pending.json"
_NEXT = "next.json"
_SCREEN = "screen.jsonl"
_BACKUP = "replaced"

Job = Literal["drift", "audit"]
Decision = Literal["pending", "approved", "varies", "rejected"]
_Boxes = list[tuple[int, int, int, int]]


class PictureFile(BaseModel):
    digest: str = Field(pattern=r"^[0-9a-f]{64}$")
    width: float = Field(gt=0, allow_inf_nan=False)  # in CSS pixels
    height: float = Field(gt=0, allow_inf_nan=False)


class Row(BaseModel):
    """What is decided on as one: a finding, or the changes of a screen that have one cause."""

    status: Literal["fail", "note"]
    label: str
    text: str
    cause: str
    places: int
    details: list[str]
    boxes: _Boxes
    earlier_boxes: _Boxes = []
    gap: Literal["", "earlier", "picture"] = ""
    rules: list[tuple[str, list[str]]] = []
    widths: list[tuple[int, int]] = []
    findings: list[Known] = []
    varies: list[Varying] = []  # the shapes that the reference takes, if that is the decision
    mended: bool = False  # a later run no longer had it
    decision: Decision = "pending"

    @property
    def is_open(self) -> bool:
        """Whether it still fails its check."""
        return self.status == "fail" and self.decision in ("pending", "rejected")


class Record(Versioned):
    job: Job
    key: str = Field(pattern=r"^[a-z0-9-]+(\.[a-z0-9-]+)?$")  # the reference's id, or the accepted findings' file
    name: str | None
    title: str
    target: str
    view: str = ""
    time: datetime
    summary: str
    notes: list[str]
    picture: PictureFile
    earlier: PictureFile | None
    rows: list[Row] = Field(min_length=1)
    against: str  # the fingerprint of what the screen was held against
    written: str | None = None  # the fingerprint of what approving put in its place
    gone: bool = False  # the picture is the reference itself, and approving removes it
    proposed: bool = False  # the picture is a further load of the reference's page, and its shapes are what is approved

    @property
    def id(self) -> str:
        """Another capture has another id, so an id approves only what was seen under it."""
        causes = [row.cause for row in self.rows]
        return short_id(self.job, self.key, self.picture.digest, self.against, *causes)

    @property
    def decision(self) -> Literal["pending", "approved", "rejected"]:
        """A cosmetic change would have passed by itself, so it holds its screen back only if it was rejected."""
        if any(row.decision == "rejected" for row in self.rows):
            return "rejected"
        return "pending" if any(row.is_open for row in self.rows) else "approved"


@dataclass(frozen=True)
class PendingEntry:
    folder: Path
    record: Record

    def screen(self) -> Screen:
        screen = read_screen(self.folder / _SCREEN)
        if screen.digest != self.record.picture.digest:
            raise _damaged(self.folder / _SCREEN)
        return screen

    def pictures(self) -> dict[str, Path]:
        """Its files by their digests."""
        pictures = filter(None, (self.record.picture, self.record.earlier))
        return {picture.digest: image_path(self.folder / _SCREEN, picture.digest) for picture in pictures}

    def check_whole(self) -> None:
        for path in (self.folder / _SCREEN, *self.pictures().values()):
            if not path.is_file():
                raise _damaged(path)

    def png(self, digest: str) -> bytes:
        path = self.pictures()[digest]
        try:
            png = path.read_bytes()
        except OSError as error:
            raise _damaged(path) from error
        if hashlib.sha256(png).hexdigest() != digest:
            raise _damaged(path)
        return png

    def replaced(self) -> dict[str, bytes]:
        """The files that approving replaced, by name."""
        paths = (self.folder / _BACKUP).glob("[!.]*")
        return {path.name: path.read_bytes() for path in paths if path.is_file() and not path.is_symlink()}

    def replaced_screen(self) -> Screen | None:
        return read_screen(record) if (record := self.folder / _BACKUP / _SCREEN).is_file() else None

    def keep_replaced(self, files: Mapping[str, bytes]) -> None:
        remove_folder(self.folder / _BACKUP)
        write_folder(self.folder / _BACKUP, files)

    @contextmanager
    def saving(self) -> Iterator[None]:
        """Save the record along with a write to the home. After a crash, `interrupted` tells what was meant."""
        write_atomically(self.folder / _NEXT, _spelled(self.record))
        yield
        rename(self.folder / _NEXT, self.folder / _RECORD)

    def save(self) -> None:
        with self.saving():
            pass

    def interrupted(self) -> PendingEntry | None:
        """The entry as a decision that was cut short would have left it."""
        with suppress(OlhosError):
            entry = read_entry(self.folder, _NEXT)
            return entry if entry.record.id == self.record.id else None
        return None


class PendingScreens:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def find(self) -> list[Path]:
        """The folder of each entry, at any depth: CI services wrap what they keep in folders of their own."""
        return sorted(path.parent for path in self.folder.rglob(_RECORD) if path.parent.suffix != ".tmp")

    def place(self, job: Job, key: str) -> Path:
        return self.folder / (key if job == "drift" else f"{key}.audit")

    def keep(self, record: Record, screen: Screen, earlier: Screen | None) -> None:
        """Put this in the place of whatever waited for the same check. The record comes last, and makes it an entry."""
        folder = self.place(record.job, record.key)
        self._prepare()
        images = {f"{each.digest}.png": each.png for each in map(without_secrets, filter(None, [earlier]))}
        delete([folder / _NEXT])
        write_folder(folder, {**images, **screen_files(_SCREEN, for_sharing(screen)), _RECORD: _spelled(record)})
        remove_folder(folder / _BACKUP)

    def rejections(self, job: Job, key: str) -> set[str]:
        """What stands rejected of a check. It is kept beside the entries, which come and go."""
        return set(read_list(self._rejections(job, key)))

    def keep_rejections(self, job: Job, key: str, rejections: Iterable[str]) -> None:
        if items := sorted(rejections):
            self._prepare()
            write_list(self._rejections(job, key), items)
        elif (path := self._rejections(job, key)).exists():
            delete([path])

    def forget(self, job: Job, key: str) -> None:
        remove_folder(self.place(job, key))
        self.keep_rejections(job, key, ())

    def forget_all(self) -> int:
        """Returns how many entries there were."""
        for folder in (folders := self.find()):
            remove_folder(folder)
        delete([*self.folder.glob("*.rejected"), *self.folder.glob("*.shard.json")])
        return len(folders)

    def _prepare(self) -> None:
        if not (ignore := self.folder / ".gitignore").exists():
            write_atomically(ignore, b"*\n")

    def _rejections(self, job: Job, key: str) -> Path:
        return self.folder / f"{self.place(job, key).name}.rejected"


def read_entry(folder: Path, name: str = _RECORD) -> PendingEntry:
    path = folder / name
    try:
        record = read_versioned(path, Record, FORMAT)
    except (OSError, ValueError) as error:
        raise _damaged(path) from error
    if record.version == 1:
        _upgrade(record, folder)
    return PendingEntry(folder, record)


def _upgrade(record: Record, folder: Path) -> None:
    """Format 1 had no view, and one box to a change: on the new picture, unless the thing was removed."""
    record.version, record.view = FORMAT, view_of(read_header(folder / _SCREEN))
    for row in record.rows:
        if row.label.startswith("removed"):
            row.boxes, row.earlier_boxes = [], row.boxes


def short_id(*parts: str) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:10]


def _spelled(record: Record) -> bytes:
    return f"{record.model_dump_json(indent=1)}\n".encode()


def _damaged(path: Path) -> OlhosError:
    state = "damaged" if path.exists() else "missing"
    return OlhosError(f"{path} is {state}: download the whole folder again, or run the check again.")
