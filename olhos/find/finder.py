"""Keeping the index in step with the folders, and searching it."""

from __future__ import annotations

import hashlib
import json
import logging
import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from olhos.errors import OlhosError
from olhos.find.matches import Match, Matches
from olhos.find.selection import Selection
from olhos.find.vectors import fingerprint, screen_vector
from olhos.screen import Screen
from olhos.store.archive import Archive, skipping
from olhos.store.files import prepare_home
from olhos.store.index import DamagedVectors, Index, IndexEntry
from olhos.store.notes import Notes
from olhos.store.screens import image_path, read_header, read_screen
from olhos.store.sources import Listing, Source, Sources, file_digest, file_stamp

if TYPE_CHECKING:
    from olhos.encoder import Encoder

Progress = Callable[[int, int], None]
MAX_QUERY = 2000
_Result = TypeVar("_Result")


class Finder:
    def __init__(self, archive: Archive, encoder: Encoder) -> None:
        self._archive, self._encoder = archive, encoder
        self._sources, self._notes = Sources(archive), Notes(archive)

    @cached_property
    def _index(self) -> Index:
        with suppress(OlhosError):  # a read-only home can still be searched
            prepare_home(self._archive.home)
        return Index(self._archive.home / "indices", fingerprint(self._encoder))

    def close(self) -> None:
        if index := self.__dict__.pop("_index", None):
            index.close()

    def index(self, folder: Path | None, forget: bool = False, progress: Progress | None = None) -> int:
        if folder:
            self._sources.change(folder, forget)
        elif forget:
            raise OlhosError("There is no folder to forget: name one.")
        self._mending(self._index.check)
        # Forgetting is the way out of a folder that takes too long, so it starts no work.
        self._update(self._sources.all(), -math.inf if forget else math.inf, progress, thorough=True)
        return self._index.size()

    def find(
        self, wanted: str | Screen, selection: Selection, seconds: float | None = None, progress: Progress | None = None
    ) -> Matches:
        if isinstance(wanted, str) and not 0 < len(wanted.strip()) <= MAX_QUERY:
            raise OlhosError(f"The query has {len(wanted.strip()):,} characters: write from 1 to {MAX_QUERY:,}.")
        deadline = math.inf if seconds is None else time.monotonic() + seconds
        return self._mending(lambda: self._find(wanted, selection, deadline, progress))

    def _mending(self, work: Callable[[], _Result]) -> _Result:
        try:
            return work()
        except DamagedVectors:
            logging.getLogger("olhos").warning("The index in %s was damaged, and is built again.", self._index.folder)
            self._index.clear()
            return work()

    def _find(self, wanted: str | Screen, selection: Selection, deadline: float, progress: Progress | None) -> Matches:
        sources = {source.name: source for source in self._sources.all()}
        pending = self._update(sources.values(), deadline, progress, thorough=False)
        if self._index.is_empty():
            return Matches((), pending)
        if isinstance(wanted, str):
            vector = self._encoder.queries([wanted.strip()])[0]
        else:
            vector = screen_vector(wanted, self._notes.of(wanted.digest), self._encoder)

        def search() -> list[tuple[float, IndexEntry, Source]]:
            hits = self._index.search(vector, selection.limit, selection.target, selection.since.timestamp())
            return [(score, entry, sources[entry.source]) for score, entry in hits if entry.source in sources]

        hits = search()
        # A file that is overwritten in place leaves its folder's time as it was.
        if any(not source.is_archive and file_stamp(source.folder / e.name) != e.stamp for _, e, source in hits):
            pending, hits = self._update(sources.values(), deadline, progress, thorough=True), search()
        matches = (
            Match(round(score, 6), entry.target, datetime.fromtimestamp(entry.time, UTC), source.folder / entry.image)
            for score, entry, source in hits
        )
        return Matches(tuple(matches), pending)

    def _update(self, sources: Iterable[Source], deadline: float, progress: Progress | None, thorough: bool) -> int:
        """Index what is new until the deadline, and return how many pictures are left."""
        known, by_name = self._index.sources(), {source.name: source for source in sources}
        for name in known.keys() - by_name.keys():
            self._index.drop_source(name)
        listings = {
            source: source.list()
            for source in by_name.values()
            if thorough or not source.unchanged_since(known.get(source.name, {}))
        }
        waiting = self._waiting(listings)
        for done, (key, entries) in enumerate(waiting.items()):
            if time.monotonic() >= deadline:
                return len(waiting) - done
            if progress:
                progress(done, len(waiting))
            self._encode(by_name[entries[0].source], key, entries)
        if waiting and progress:
            progress(len(waiting), len(waiting))
        with suppress(OlhosError):  # this only spares the next search a listing, and the home may be read-only
            for source, listing in listings.items():
                self._index.set_source(source.name, listing.folders)
        return 0

    def _waiting(self, listings: Mapping[Source, Listing]) -> dict[str, list[IndexEntry]]:
        """Drop what is gone and add what has a vector. The rest comes back, by the key of the vector that it needs."""
        waiting: dict[str, list[IndexEntry]] = defaultdict(list)
        for source, listing in listings.items():
            stamps = self._index.stamps(source.name)
            if stale := [name for name in stamps if listing.stamps.get(name) != stamps[name]]:
                self._index.set_source(source.name, {})
                self._index.remove(source.name, stale)
            for name, stamp in listing.stamps.items():
                if stamps.get(name) != stamp:
                    with skipping(source.folder / name):
                        entry, key = self._entry(source, name, stamp)
                        waiting[key].append(entry)
        for name in {entry.source for entries in waiting.values() for entry in entries}:
            self._index.set_source(name, {})
        if encoded := [key for key in waiting if self._index.has_vector(key)]:
            self._index.add_entries((entry, key) for key in encoded for entry in waiting.pop(key))
        return waiting

    def _entry(self, source: Source, name: str, stamp: str) -> tuple[IndexEntry, str]:
        """A file's entry, and the key of the vector that it needs."""
        path = source.folder / name
        if not source.is_archive:
            from olhos.capture.targets import target_name

            entry = IndexEntry(source.name, name, stamp, name, target_name(path), path.stat().st_mtime)
            return entry, file_digest(path)
        header = read_header(path)
        key = header.image
        if stamp:
            key += hashlib.sha256(json.dumps(self._notes.of(header.image)).encode()).hexdigest()[:16]
        image = image_path(path, header.image).name
        return IndexEntry(source.name, name, stamp, image, header.target, header.time.timestamp()), key

    def _encode(self, source: Source, key: str, entries: list[IndexEntry]) -> None:
        path, screen = source.folder / entries[0].name, None
        with skipping(path):
            screen = read_screen(path) if source.is_archive else _read_image(path)
        if screen:
            notes = self._notes.of(screen.digest) if source.is_archive else []
            self._index.add_vectors({key: screen_vector(screen, notes, self._encoder)})
            self._index.add_entries((entry, key) for entry in entries)


def _read_image(path: Path) -> Screen:
    from olhos.capture.images import read_picture
    from olhos.capture.plan import make_plan
    from olhos.capture.targets import ImageTarget

    return read_picture(ImageTarget(path, path.name), make_plan({}))
