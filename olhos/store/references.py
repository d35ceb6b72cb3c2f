"""References: the screens that users have approved, one folder each in home/references, made to be committed."""

from __future__ import annotations

import builtins
import itertools
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path

from filelock import FileLock

from olhos.errors import OlhosError
from olhos.plain import quoted
from olhos.privacy import for_sharing, former_url, without_secrets
from olhos.screen import Screen, relabelled
from olhos.store.archive import Archive
from olhos.store.files import prepare_home, remove_folder, slug, write_folder
from olhos.store.reference_folder import (
    FORMAT,
    LABEL,
    RECORD,
    Reference,
    described,
    holds_secrets,
    label_in,
    open_reference,
    reference_in,
    reference_of,
    refuse_newer_reference,
    screen_in,
)
from olhos.store.reference_ids import reference_id, shared_id, stored_name, view_of, without_port
from olhos.store.screens import Header, image_path, read_header, screen_files

_TWINS = 20  # an image that more references share, such as a blank one, tells of no renaming


class MissingReferenceError(OlhosError):
    """The screen has never been marked."""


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
            refuse_newer_reference(earlier := self._own(id_))
            replaced = (earlier / RECORD).exists()
            self._archive(earlier)
            self.put(id_, {LABEL: label, **screen_files(RECORD, screen)})
        folder = self.folder / id_
        return reference_of(folder, name, screen, image_path(folder / RECORD, screen.digest), replaced)

    def rewrite(self) -> builtins.list[Reference]:
        """Take the secrets out of those that an earlier release stored. Returns the references that had any."""
        rewritten = []
        with self.writing():
            for reference in self.list():
                folder = self.folder / reference.id
                if reference.problem or not folder.is_dir() or not holds_secrets(folder, screen := screen_in(folder)):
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
        paths = (folder / LABEL, image_path(folder / RECORD, read_header(folder / RECORD).image), folder / RECORD)
        return {path.name: path.read_bytes() for path in paths if path.is_file() and not path.is_symlink()}

    def put(self, id_: str, files: Mapping[str, bytes]) -> None:
        """Make these the files of a reference, in one step. With none, there is no such reference."""
        with self.writing():
            if files:
                write_folder(self.folder / id_, dict(sorted(files.items(), key=lambda file: file[0] == RECORD)))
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
                if folder := self._in_force(reference_id(each, name, platform)):
                    return open_reference(folder)
        others = [str(other) for other in self._like(screen, name)]
        raise MissingReferenceError(
            f"There is no reference for {described(screen.target, name, view_of(screen), platform)}"
            + (f", only for {'; '.join(others)}" if others else "")
            + ": mark it first with `olhos mark`, using the same name and capture options."
        )

    def header(self, id_: str) -> Header | None:
        """The header of the reference that a check under this id would open, or None if there is none."""
        with self._reading():
            if folder := self._in_force(id_):
                refuse_newer_reference(folder)
                return read_header(folder / RECORD)
        return None

    def twin(self, screen: Screen, name: str | None) -> Reference | None:
        """A reference under another name that has this very image, in the same view."""
        images = self.folder.glob(f"[!.]*/{without_secrets(screen).digest}.png")
        found = (reference_in(image.parent) for image in sorted(images)[:_TWINS])
        return next((other for other in found if other.view == view_of(screen) and other.name != name), None)

    def list(self) -> builtins.list[Reference]:
        """Every reference, the damaged ones included so that they can be removed."""
        with self._reading():
            found = [reference_in(folder, check=True) for folder in self._folders()]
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
                refuse_newer_reference(folders[id_])
            removed = [reference_in(folders[id_]) for id_ in wanted]
            for id_ in wanted:
                self._archive(folders[id_])
                remove_folder(folders[id_])
        return removed

    def _folders(self) -> builtins.list[Path]:
        return sorted(folder for folder in self.folder.glob("*") if folder.is_dir() and folder.suffix != ".tmp")

    def _in_force(self, id_: str) -> Path | None:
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
                header = read_header(folder / RECORD)
                if "***" in header.target and (label := label_in(folder)):
                    found[reference_id(header, label.name, folder.name.partition(".")[2])] = folder
        return {id_: folder for id_, folder in found.items() if id_ != folder.name}

    def _like(self, screen: Screen, name: str | None) -> Iterator[Reference]:
        """A few references that may have been meant: those of the same name first, then any of the same target."""
        prefix = stored_name(screen, name).rpartition("-")[0]
        folders = sorted(self._folders(), key=lambda folder: not folder.name.startswith(prefix))
        target = without_port(screen.target)
        return itertools.islice(
            (other for other in map(reference_in, folders) if without_port(other.target) == target), 3
        )

    def _archive(self, folder: Path) -> None:
        """A reference that came from version control, or whose capture was pruned, is in no archive yet."""
        try:
            screen = without_secrets(screen_in(folder))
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


def _platform_setting(value: object) -> str:
    if value is None:
        return ""
    if not isinstance(value, str) or not re.fullmatch(r"[\w .-]{1,20}", value, re.ASCII) or not slug(value):
        raise OlhosError(f'The setting platform is {value!r}: set it to "auto", or to a short name such as "ci".')
    return slug(value)
