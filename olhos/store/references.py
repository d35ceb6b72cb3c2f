"""References: the screens that users have approved, one folder each in home/references, made to be committed."""

from __future__ import annotations

import builtins
import dataclasses
import hashlib
import ipaddress
import itertools
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

from filelock import FileLock
from pydantic import BaseModel

from olhos.errors import OlhosError
from olhos.plain import printable, quoted
from olhos.privacy import for_sharing, former_url, without_secrets
from olhos.screen import Screen, relabelled
from olhos.store.archive import Archive
from olhos.store.files import check_version, prepare_home, remove_folder, slug, write_folder
from olhos.store.screens import FORMAT as SCREEN_FORMAT
from olhos.store.screens import Header, image_path, read_header, read_screen, screen_files

FORMAT = 1
_RECORD = "screen.jsonl"
_LABEL = "reference.json"
_TWINS = 20  # an image that more references share, such as a blank one, tells of no renaming
_LFS_SIGNATURE = b"version https://git-lfs"


class _Versioned(BaseModel):
    version: int


class _Label(_Versioned):
    name: str | None = None


@dataclass(frozen=True)
class Reference:
    """A marked screen."""

    id: str  # its folder in home/references
    target: str
    name: str | None
    view: str  # the viewport, and whatever else shaped the capture
    time: datetime | None
    path: Path  # its image; of one that has a problem, its folder
    problem: Literal["damaged", "newer format", "Git LFS pointer"] | None = None  # why it cannot be read
    replaced: bool = False  # marking it took the place of an earlier one
    url: str = ""  # where its page ended after redirects
    browser: str = ""
    fonts: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()  # from marking: what will make later checks unsteady

    @property
    def damaged(self) -> bool:
        return self.problem == "damaged"

    @property
    def platform(self) -> str:
        """The platform that it is kept for; empty if it serves all."""
        return self.id.partition(".")[2]

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "target": self.target,
            "name": self.name,
            "view": self.view,
            "time": self.time.isoformat() if self.time else None,
            "path": str(self.path),
            "damaged": self.damaged,
            "problem": self.problem,
            "replaced": self.replaced,
            "url": self.url,
            "browser": self.browser,
            "fonts": list(self.fonts),
            "platform": self.platform,
            "warnings": list(self.warnings),
        }

    def __str__(self) -> str:
        if self.problem:
            return f"{printable(self.id)} ({self.problem})"
        return _describe(self.target, self.name, self.view, self.platform)


class MissingReferenceError(OlhosError):
    """The screen has never been marked."""


class DamagedReferenceError(OlhosError):
    """Its files cannot be read, and marking again would cure that."""


class References:
    """With a `platform`, marking writes that platform's own reference, and one for all stands in until then."""

    def __init__(self, home: Path, platform: object = None) -> None:
        self.home = home
        self.folder = home / "references"
        self._platform = _platform_setting(platform)
        self._lock = FileLock(home / "references.lock")

    def platform_of(self, screen: Screen) -> str:
        """The platform that this screen's reference is kept for; empty where one reference serves all."""
        if self._platform != "auto":
            return self._platform
        return slug(re.sub(r"\b(\d+|on)\b", "", screen.browser))  # an upgrade is not another platform

    def mark(self, screen: Screen, name: str | None = None, platform: str | None = None) -> Reference:
        """Make the screen its target's reference. The one it replaces stays in the archive."""
        screen = for_sharing(screen)
        id_ = reference_id(screen, name, self.platform_of(screen) if platform is None else platform)
        label = f"{json.dumps({'version': FORMAT, 'name': name})}\n".encode()
        with self.writing():
            _refuse_newer(earlier := self._own(id_))
            replaced = (earlier / _RECORD).exists()
            self._archive(earlier)
            self.put(id_, {_LABEL: label, **screen_files(_RECORD, screen)})
        folder = self.folder / id_
        return _reference(folder, name, screen, image_path(folder / _RECORD, screen.digest), replaced)

    def rewrite(self) -> builtins.list[Reference]:
        """Take the secrets out of those that an earlier release stored. Returns the references that had any."""
        rewritten = []
        with self.writing():
            for reference in self.list():
                folder = self.folder / reference.id
                if reference.problem or not folder.is_dir() or not _holds_secrets(folder, screen := _screen(folder)):
                    continue
                if self._own(reference_id(screen, reference.name, reference.platform)) == folder:
                    rewritten.append(self.mark(screen, reference.name, reference.platform))
                elif folder in self._former.values():  # a later one has taken its place
                    rewritten += self.remove([reference.id])
        return rewritten

    def files(self, id_: str) -> dict[str, bytes]:
        """What `put` would need to bring this reference back, byte for byte; nothing if there is none."""
        folder = self._own(id_)
        if not folder.is_dir():
            return {}
        paths = (folder / _LABEL, image_path(folder / _RECORD, read_header(folder / _RECORD).image), folder / _RECORD)
        return {path.name: path.read_bytes() for path in paths if path.is_file() and not path.is_symlink()}

    def put(self, id_: str, files: Mapping[str, bytes]) -> None:
        """Make these the files of a reference, in one step. With none, there is no such reference."""
        with self.writing():
            if files:
                write_folder(self.folder / id_, dict(sorted(files.items(), key=lambda file: file[0] == _RECORD)))
            else:
                remove_folder(self.folder / id_)
            if former := self._former.get(id_):
                remove_folder(former)

    def open(self, screen: Screen, name: str | None = None) -> Screen:
        """The reference that a screen is to be held against."""
        platform = self.platform_of(screen)
        with self._reading():
            # An earlier release had one reference for ?key=A and ?key=B.
            for each in (screen, relabelled(screen, target=former_url(screen.target))):
                if folder := self._standing(reference_id(each, name, platform)):
                    return _open(folder)
        others = [str(other) for other in self._like(screen, name)]
        raise MissingReferenceError(
            f"There is no reference for {_describe(screen.target, name, _view(screen), platform)}"
            + (f", only for {'; '.join(others)}" if others else "")
            + ": mark it first with `olhos mark`, using the same name and capture options."
        )

    def header(self, id_: str) -> Header | None:
        """The header of the reference that a check under this id would open, or None if there is none."""
        with self._reading():
            if folder := self._standing(id_):
                _refuse_newer(folder)
                return read_header(folder / _RECORD)
        return None

    def twin(self, screen: Screen, name: str | None) -> Reference | None:
        """A reference under another name that has this very image, in the same view."""
        images = self.folder.glob(f"[!.]*/{without_secrets(screen).digest}.png")
        found = (_read(image.parent) for image in sorted(images)[:_TWINS])
        return next((other for other in found if other.view == _view(screen) and other.name != name), None)

    def list(self) -> builtins.list[Reference]:
        """Every reference, the damaged ones included so that they can be removed."""
        with self._reading():
            found = [_read(folder, check=True) for folder in self._folders()]
        return sorted(found, key=lambda reference: (reference.target, reference.name or "", reference.id))

    def remove(self, ids: Iterable[str]) -> builtins.list[Reference]:
        """Delete the references with these ids, or none if one is unknown. Their screens stay in the archive."""
        wanted = dict.fromkeys([ids] if isinstance(ids, str) else ids)
        with self.writing():
            # Chosen from what is there and never joined to the path, so that no id can reach outside the folder.
            folders = {folder.name: folder for folder in self._folders()}
            if unknown := [id_ for id_ in wanted if id_ not in folders]:
                raise OlhosError(f"No reference has the id {quoted(unknown[0])}: `olhos references` lists the ids.")
            for id_ in wanted:
                _refuse_newer(folders[id_])
            removed = [_read(folders[id_]) for id_ in wanted]
            for id_ in wanted:
                self._archive(folders[id_])
                remove_folder(folders[id_])
        return removed

    def _folders(self) -> builtins.list[Path]:
        return sorted(folder for folder in self.folder.glob("*") if folder.is_dir() and folder.suffix != ".tmp")

    def _standing(self, id_: str) -> Path | None:
        return next((folder for folder in map(self._own, (id_, shared_id(id_))) if folder.is_dir()), None)

    def _own(self, id_: str) -> Path:
        folder = self.folder / id_
        return folder if folder.is_dir() else self._former.get(id_, folder)

    @cached_property
    def _former(self) -> dict[str, Path]:
        """The folders that an earlier release named after a URL with its token, by the ids that they would have now."""
        found = {}
        for folder in self._folders():
            with suppress(OlhosError):
                header = read_header(folder / _RECORD)
                if "***" in header.target and (label := _label(folder)):
                    found[reference_id(header, label.name, folder.name.partition(".")[2])] = folder
        return {id_: folder for id_, folder in found.items() if id_ != folder.name}

    def _like(self, screen: Screen, name: str | None) -> Iterator[Reference]:
        """A few references that may have been meant: those of the same name first, then any of the same target."""
        prefix = stored_name(screen, name).rpartition("-")[0]
        folders = sorted(self._folders(), key=lambda folder: not folder.name.startswith(prefix))
        target = without_port(screen.target)
        return itertools.islice((other for other in map(_read, folders) if without_port(other.target) == target), 3)

    def _archive(self, folder: Path) -> None:
        """A reference that came from version control, or whose capture was pruned, is in no archive yet."""
        try:
            screen = without_secrets(_screen(folder))
        except OlhosError:
            return  # there is none, or it is damaged, and marking again is the cure
        archive, stored = Archive(self.home), None
        with suppress(OlhosError):
            stored = archive.open(archive.folder / f"{screen.digest}.png")
        if stored is None or stored.target != screen.target:
            archive.add(screen)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold off other processes. It may be nested, so that a check and the write that rests on it are one step."""
        prepare_home(self.home)
        try:
            with self._lock:
                yield
        except OSError as error:
            raise OlhosError(
                f"Cannot write {error.filename or self.folder} ({error.strerror or error}): check its permissions."
            ) from error

    @contextmanager
    def _reading(self) -> Iterator[None]:
        """Readers take the lock too: marking deletes the image that the earlier record names."""
        with ExitStack() as stack:
            if self.folder.is_dir():
                with suppress(OlhosError):  # in a read-only home nothing is being marked
                    stack.enter_context(self.writing())
            yield


def reference_id(screen: Screen | Header, name: str | None, platform: str) -> str:
    return stored_name(screen, name) + (f".{slug(platform)}" if platform else "")


def shared_id(id_: str) -> str:
    """A reference's id without its platform."""
    return id_.partition(".")[0]


def stored_name(screen: Screen | Header, name: str | None) -> str:
    """The file name for what is kept of a screen's target, under this name and in this view."""
    if name is not None and not name.strip():
        raise OlhosError("The name is empty: give it some letters, or leave it out.")
    # A test's server takes another port on each run; its name is what tells it from other apps.
    target = without_port(screen.target) if name else screen.target
    # The slug is for people. The digest keeps apart what differs only in case or punctuation, on any disk.
    digest = hashlib.sha256(json.dumps([target, name, _view(screen)]).encode()).hexdigest()[:12]
    return f"{slug(name or target.split('://')[-1]) or 'screen'}-{digest}"


def _platform_setting(value: object) -> str:
    if value is None:
        return ""
    if not isinstance(value, str) or not re.fullmatch(r"[\w .-]{1,20}", value, re.ASCII) or not slug(value):
        raise OlhosError(f'The setting platform is {value!r}: set it to "auto", or to a short name such as "ci".')
    return slug(value)


def _open(folder: Path) -> Screen:
    _refuse_newer(folder)
    try:
        if _label(folder) is None:
            raise _damaged(folder / _LABEL)
        return _screen(folder)
    except OlhosError as error:
        if pointer := _lfs_pointer(folder):
            raise OlhosError(
                f"{pointer} is a Git LFS pointer, and not the file itself: run `git lfs pull`, "
                "or have CI check out with LFS."
            ) from None
        raise DamagedReferenceError(str(error)) from error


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


def _holds_secrets(folder: Path, screen: Screen) -> bool:
    with (folder / _RECORD).open(encoding="utf-8-sig") as file:
        written = json.loads(file.readline())
    return for_sharing(screen) != screen or (written["target"], written.get("url", "")) != (screen.target, screen.url)


def _damaged(path: Path) -> OlhosError:
    state = "damaged" if path.exists() else "missing"
    return OlhosError(f"{path} is {state}: restore it from version control, or mark it again.")


def _label(folder: Path) -> _Label | None:
    try:
        return _Label.model_validate_json((folder / _LABEL).read_text("utf-8-sig"))
    except (OSError, ValueError):
        return None


def _refuse_newer(folder: Path) -> None:
    """Only the version is read: a newer format may have changed all the rest."""
    for path, known in ((folder / _LABEL, FORMAT), (folder / _RECORD, SCREEN_FORMAT)):
        with suppress(OSError, ValueError), path.open(encoding="utf-8-sig") as file:
            text = file.readline() if path.name == _RECORD else file.read()
            check_version(path, _Versioned.model_validate_json(text).version, known)


def _lfs_pointer(folder: Path) -> Path | None:
    for path in sorted(folder.glob("*")):
        with suppress(OSError), path.open("rb") as file:
            if file.read(len(_LFS_SIGNATURE)) == _LFS_SIGNATURE:
                return path
    return None


def _read(folder: Path, check: bool = False) -> Reference:
    """What the folder says of itself. `check` also reads the image and the regions."""
    label = _label(folder)
    unreadable = Reference(folder.name, "", label.name if label else None, "", None, folder)
    try:
        _refuse_newer(folder)
    except OlhosError:
        return dataclasses.replace(unreadable, problem="newer format")
    if label:
        with suppress(OlhosError):
            header = read_header(folder / _RECORD)
            if check:
                _screen(folder)
            return _reference(folder, label.name, header, image_path(folder / _RECORD, header.image))
    return dataclasses.replace(unreadable, problem="Git LFS pointer" if _lfs_pointer(folder) else "damaged")


def _reference(folder: Path, name: str | None, seen: Screen | Header, image: Path, replaced: bool = False) -> Reference:
    return Reference(
        folder.name,
        seen.target,
        name,
        _view(seen),
        seen.time,
        image,
        replaced=replaced,
        url=seen.url,
        browser=seen.browser,
        fonts=seen.fonts,
    )


def _view(screen: Screen | Header) -> str:
    """An image has no viewport: when its size changes, that is drift."""
    if screen.source == "image":
        return "image"
    size = "{}x{}".format(*screen.viewport) + (f"@{screen.scale:g}x" if screen.scale != 1 else "")
    return f"{size}, {screen.framing}" if screen.framing else size


def _describe(target: str, name: str | None, view: str, platform: str) -> str:
    view += f", on {platform}" if platform else ""
    return printable(target) + (f" named {quoted(name, 200)}" if name else "") + f" ({printable(view)})"


def without_port(target: str) -> str:
    """The target, less its port where its host is this machine."""
    try:
        url = urlsplit(target)
        host = url.hostname or ""
        if url.port and (host.rpartition(".")[2] == "localhost" or ipaddress.ip_address(host).is_loopback):
            return target.replace(url.netloc, url.netloc.rpartition(":")[0], 1)
    except ValueError:  # a file's path, or a host that is not an address
        pass
    return target
