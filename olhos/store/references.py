"""References: the screens that users have approved, one folder each in home/references, made to be committed."""

from __future__ import annotations

import builtins
import hashlib
import ipaddress
import json
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from filelock import FileLock
from pydantic import BaseModel

from olhos.errors import OlhosError
from olhos.plain import printable, quoted
from olhos.screen import Screen
from olhos.store.archive import Archive
from olhos.store.files import check_version, prepare_home, write_atomically
from olhos.store.screens import Header, image_path, read_header, read_screen, write_screen

FORMAT = 1
_RECORD = "screen.jsonl"
_LABEL = "reference.json"
_SLUG_LENGTH = 32  # with the image's 68 characters, it leaves room in a Windows path


class _Label(BaseModel):
    version: int
    name: str | None = None


@dataclass(frozen=True)
class Reference:
    """A marked screen."""

    id: str  # its folder in home/references
    target: str
    name: str | None
    view: str  # the viewport, and whatever else shaped the capture
    time: datetime | None
    path: Path  # its image; of a damaged reference, its folder
    damaged: bool = False
    replaced: bool = False  # marking it took the place of an earlier one

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "target": self.target,
            "name": self.name,
            "view": self.view,
            "time": self.time.isoformat() if self.time else None,
            "path": str(self.path),
            "damaged": self.damaged,
            "replaced": self.replaced,
        }

    def __str__(self) -> str:
        return printable(self.id) + " (damaged)" if self.damaged else _describe(self.target, self.name, self.view)


class References:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.folder = home / "references"

    def mark(self, screen: Screen, name: str | None = None) -> Reference:
        """Make the screen its target's reference. The one it replaces stays in the archive."""
        folder = self.folder / stored_name(screen, name)
        with self._locked():
            replaced = (folder / _RECORD).exists()
            self._archive(folder)
            write_atomically(folder / _LABEL, f"{json.dumps({'version': FORMAT, 'name': name})}\n".encode())
            image = write_screen(folder / _RECORD, screen)
            for stale in set(folder.glob("*.png")) - {image}:
                stale.unlink()
        return Reference(folder.name, screen.target, name, _view(screen), screen.time, image, replaced=replaced)

    def open(self, screen: Screen, name: str | None = None) -> Screen:
        """The reference that a screen is to be held against."""
        folder = self.folder / stored_name(screen, name)
        with self._locked():
            if folder.is_dir():
                return _open(folder)
        others = [str(other) for other in self._listed() if _without_port(other.target) == _without_port(screen.target)]
        raise OlhosError(
            f"There is no reference for {_describe(screen.target, name, _view(screen))}"
            + (f", only for {'; '.join(others[:3])}" if others else "")
            + ": mark it first with `olhos mark`, using the same name and capture options."
        )

    def list(self) -> builtins.list[Reference]:
        """Every reference, the damaged ones included so that they can be removed."""
        return self._listed(check=True)

    def _listed(self, check: bool = False) -> builtins.list[Reference]:
        if not self.folder.is_dir():
            return []
        with self._locked():
            found = [_read(folder, check) for folder in self.folder.iterdir() if folder.is_dir()]
        return sorted(found, key=lambda reference: (reference.target, reference.name or "", reference.id))

    def remove(self, ids: Iterable[str]) -> builtins.list[Reference]:
        """Delete the references with these ids, or none if one is unknown. Their screens stay in the archive."""
        wanted = dict.fromkeys([ids] if isinstance(ids, str) else ids)
        with self._locked():
            # Chosen from what is there and never joined to the path, so that no id can reach outside the folder.
            folders = {folder.name: folder for folder in self.folder.glob("*") if folder.is_dir()}
            if unknown := [id_ for id_ in wanted if id_ not in folders]:
                raise OlhosError(f"No reference has the id {quoted(unknown[0])}: `olhos references` lists the ids.")
            removed = [_read(folders[id_]) for id_ in wanted]
            for id_ in wanted:
                self._archive(folders[id_])
                shutil.rmtree(folders[id_])
        return removed

    def _archive(self, folder: Path) -> None:
        """A reference that came from version control, or whose capture was pruned, is in no archive yet."""
        try:
            screen = _screen(folder)
        except OlhosError:
            return  # there is none, or it is damaged, and marking again is the cure
        archive, stored = Archive(self.home), None
        with suppress(OlhosError):
            stored = archive.open(archive.folder / f"{screen.digest}.png")
        if stored is None or stored.target != screen.target:
            archive.add(screen)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Readers take the lock too: marking deletes the image that the earlier record names."""
        prepare_home(self.home)
        try:
            with FileLock(self.home / "references.lock"):
                yield
        except OSError as error:
            raise OlhosError(f"Cannot use {self.folder} ({error.strerror or error}): check its permissions.") from error


def stored_name(screen: Screen, name: str | None) -> str:
    """The file name for what is kept of a screen's target, under this name and in this view."""
    if name is not None and not name.strip():
        raise OlhosError("The name is empty: give it some letters, or leave it out.")
    # A test's server takes another port on each run; its name is what tells it from other apps.
    target = _without_port(screen.target) if name else screen.target
    # The slug is for people. The digest keeps apart what differs only in case or punctuation, on any disk.
    digest = hashlib.sha256(json.dumps([target, name, _view(screen)]).encode()).hexdigest()[:12]
    slug = re.sub(r"[^a-z0-9]+", "-", (name or target.split("://")[-1]).lower())[-_SLUG_LENGTH:].strip("-")
    return f"{slug or 'screen'}-{digest}"


def _open(folder: Path) -> Screen:
    if _label(folder) is None:
        raise _damaged(folder / _LABEL)
    return _screen(folder)


def _screen(folder: Path) -> Screen:
    """The stored screen. A bad merge can leave valid JSON whose regions are no longer a tree."""
    screen = read_screen(folder / _RECORD)
    children: dict[int | None, list[int]] = {}
    for region in (*screen.regions, *screen.hidden):
        children.setdefault(region.parent, []).append(region.id)
    pending = children.pop(None, [])
    while pending:
        pending += children.pop(pending.pop(), [])
    if children:
        raise _damaged(folder / _RECORD)
    return screen


def _damaged(path: Path) -> OlhosError:
    state = "damaged" if path.exists() else "missing"
    return OlhosError(f"{path} is {state}: restore it from version control, or mark it again.")


def _label(folder: Path) -> _Label | None:
    try:
        label = _Label.model_validate_json((folder / _LABEL).read_text("utf-8-sig"))
    except (OSError, ValueError):
        return None
    check_version(folder / _LABEL, label.version, FORMAT)
    return label


def _read(folder: Path, check: bool = False) -> Reference:
    """What the folder says of itself. `check` also reads the image and the regions."""
    if label := _label(folder):
        with suppress(OlhosError):
            header = read_header(folder / _RECORD)
            if check:
                _screen(folder)
            image = image_path(folder / _RECORD, header.image)
            return Reference(folder.name, header.target, label.name, _view(header), header.time, image)
    return Reference(folder.name, "", label.name if label else None, "", None, folder, damaged=True)


def _view(screen: Screen | Header) -> str:
    """An image has no viewport: when its size changes, that is drift."""
    if screen.source == "image":
        return "image"
    size = "{}x{}".format(*screen.viewport) + (f"@{screen.scale:g}x" if screen.scale != 1 else "")
    return f"{size}, {screen.framing}" if screen.framing else size


def _describe(target: str, name: str | None, view: str) -> str:
    return printable(target) + (f" named {quoted(name, 200)}" if name else "") + f" ({printable(view)})"


def _without_port(target: str) -> str:
    """The target, less its port where its host is this machine."""
    try:
        url = urlsplit(target)
        host = url.hostname or ""
        if url.port and (host.rpartition(".")[2] == "localhost" or ipaddress.ip_address(host).is_loopback):
            return target.replace(url.netloc, url.netloc.rpartition(":")[0], 1)
    except ValueError:  # a file's path, or a host that is not an address
        pass
    return target
