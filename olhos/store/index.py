"""A search index: one fingerprint's vectors in a flat file, and in SQLite what each of them shows.

Vectors are only ever appended, inside the transaction that names them. An interruption leaves at worst an unnamed
tail, which the next vector overwrites.
"""

import hashlib
import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from olhos.errors import OlhosError
from olhos.store.formats import check_version

FORMAT = 1
_NUMBER = np.dtype("<f4")
_SCHEMA = (
    "CREATE TABLE about (fingerprint TEXT NOT NULL, dimensions INTEGER)",
    "CREATE TABLE vectors (row INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE)",
    "CREATE TABLE sources (name TEXT PRIMARY KEY, folders TEXT NOT NULL)",
    "CREATE TABLE entries (source TEXT, name TEXT, stamp TEXT, image TEXT, target TEXT, time REAL,"
    " folded_target TEXT, row INTEGER, PRIMARY KEY (source, name))",
    "CREATE INDEX entries_by_row ON entries (row, time)",
    "CREATE INDEX entries_by_time ON entries (time, folded_target, row)",
    f"PRAGMA user_version = {FORMAT}",
)
_SELECTED = "time >= :since AND instr(folded_target, :target)"
_ROUNDING = 0.001
_FEW = 2000  # where a filter passes fewer entries, only their pictures are scored


class DamagedVectors(OlhosError):
    """The file does not hold the unit vectors that were written to it."""

    def __init__(self, folder: Path) -> None:
        super().__init__(f"The index in {folder} is damaged: delete it, and it will be built again.")


class IndexEntry(NamedTuple):
    """One capture or file. Entries that show the same picture share a vector."""

    source: str  # the folder that it was found in
    name: str
    stamp: str  # changes when it needs another look
    image: str  # its picture, relative to the source
    target: str
    time: float


class Index:
    def __init__(self, indices: Path, fingerprint: str) -> None:
        self.folder = indices / hashlib.sha256(fingerprint.encode()).hexdigest()[:16]
        self._file = self.folder / "vectors.f32"
        self._mapped: NDArray[np.float32] = np.empty((0, 0), _NUMBER)
        with self._guarded():
            self.folder.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(
                self.folder / "entries.sqlite", timeout=60, isolation_level=None, check_same_thread=False
            )
            if not self._version():
                self._create(fingerprint)
            check_version(self.folder, self._version(), FORMAT)
            if self._db.execute("SELECT fingerprint FROM about").fetchone() != (fingerprint,):
                raise OlhosError(f"{self.folder} was built by another model: delete it, and it will be built again.")

    def close(self) -> None:
        self._db.close()

    def _version(self) -> int:
        return int(self._db.execute("PRAGMA user_version").fetchone()[0])

    def _create(self, fingerprint: str) -> None:
        with self._writing():
            if not self._version():  # another process may have been quicker
                for statement in _SCHEMA:
                    self._db.execute(statement)
                self._db.execute("INSERT INTO about VALUES (?, NULL)", (fingerprint,))

    def check(self) -> None:
        """Look at every vector, which a search has no time for."""
        with self._guarded():
            self._check_lengths(self._vectors())

    def clear(self) -> None:
        """The file keeps its length, since other processes may have it mapped."""
        with self._writing():
            for table in ("vectors", "entries", "sources"):
                self._db.execute(f"DELETE FROM {table}")

    def size(self) -> int:
        """How many different pictures can be found."""
        with self._guarded():
            return int(self._db.execute("SELECT count(DISTINCT row) FROM entries").fetchone()[0])

    def is_empty(self) -> bool:
        with self._guarded():
            return self._db.execute("SELECT 1 FROM entries LIMIT 1").fetchone() is None

    def sources(self) -> dict[str, dict[str, int]]:
        """For each source, its folders' modification times when it was last wholly indexed."""
        with self._guarded():
            return {name: json.loads(folders) for name, folders in self._db.execute("SELECT * FROM sources")}

    def set_source(self, name: str, folders: Mapping[str, int]) -> None:
        with self._writing():
            self._db.execute("REPLACE INTO sources VALUES (?, ?)", (name, json.dumps(folders)))

    def drop_source(self, name: str) -> None:
        with self._writing():
            self._db.execute("DELETE FROM entries WHERE source = ?", (name,))
            self._db.execute("DELETE FROM sources WHERE name = ?", (name,))

    def stamps(self, source: str) -> dict[str, str]:
        with self._guarded():
            return dict(self._db.execute("SELECT name, stamp FROM entries WHERE source = ?", (source,)))

    def remove(self, source: str, names: Iterable[str]) -> None:
        with self._writing():
            self._db.executemany("DELETE FROM entries WHERE source = ? AND name = ?", ((source, n) for n in names))

    def has_vector(self, key: str) -> bool:
        with self._guarded():
            return self._db.execute("SELECT 1 FROM vectors WHERE key = ?", (key,)).fetchone() is not None

    def add_vectors(self, vectors: Mapping[str, NDArray[np.float32]]) -> None:
        with self._writing(), os.fdopen(os.open(self._file, os.O_RDWR | os.O_CREAT, 0o666), "r+b") as file:
            row = len(self._vectors())
            file.seek(self._mapped.nbytes)
            for key, vector in vectors.items():
                if self._db.execute("INSERT OR IGNORE INTO vectors VALUES (?, ?)", (row, key)).rowcount:
                    if not row:
                        self._db.execute("UPDATE about SET dimensions = ?", (len(vector),))
                    file.write(vector.astype(_NUMBER).tobytes())
                    row += 1
            file.flush()
            os.fsync(file.fileno())

    def add_entries(self, entries: Iterable[tuple[IndexEntry, str]]) -> None:
        """Add entries, each with the key of a vector that is already here."""
        with self._writing():
            self._db.executemany(
                "REPLACE INTO entries SELECT ?, ?, ?, ?, ?, ?, ?, row FROM vectors WHERE key = ?",
                ((*entry, entry.target.casefold(), key) for entry, key in entries),
            )

    def search(
        self, vector: NDArray[np.float32], limit: int, target: str = "", since: float = -np.inf
    ) -> list[tuple[float, IndexEntry]]:
        """The nearest pictures, best first, each with its newest entry among those that pass the filters."""
        selected = {"target": target.casefold(), "since": since}
        newest = (
            f"SELECT {', '.join(IndexEntry._fields)} FROM entries WHERE row = :row AND {_SELECTED} ORDER BY time DESC"
        )
        found = []
        with self._guarded():
            passing = self._db.execute(f"SELECT row FROM entries WHERE {_SELECTED} LIMIT {_FEW}", selected)
            rows = [row for (row,) in passing]
            if not rows:
                return []
            few, rows = len(rows) < _FEW, sorted(set(rows))
            vectors = self._vectors()[rows] if few else self._vectors()
            with np.errstate(all="ignore"):
                scores = vectors @ vector.astype(np.float32)
            # Bytes that are no unit vector nearly always give no cosine, or exactly zero.
            if not (np.abs(scores).max() < 1 + _ROUNDING):
                raise DamagedVectors(self.folder)
            self._check_lengths(vectors[np.abs(scores) < 1e-20])
            for place in _best_first(scores):
                row = rows[place] if few else place
                if entry := self._db.execute(f"{newest} LIMIT 1", {"row": row, **selected}).fetchone():
                    self._check_lengths(vectors[place : place + 1])
                    found.append((float(scores[place]), IndexEntry(*entry)))
                    if len(found) == limit:
                        break
        return found

    def _vectors(self) -> NDArray[np.float32]:
        (count,) = self._db.execute("SELECT coalesce(max(row) + 1, 0) FROM vectors").fetchone()
        if count != len(self._mapped):
            (dimensions,) = self._db.execute("SELECT dimensions FROM about").fetchone()
            try:
                mapped = np.memmap(self._file, _NUMBER, "r", shape=(count, dimensions)) if count else self._mapped[:0]
            except (FileNotFoundError, ValueError) as error:  # it is gone, or too short
                raise DamagedVectors(self.folder) from error
            self._mapped = np.asarray(mapped)
        return self._mapped

    def _check_lengths(self, vectors: NDArray[np.float32]) -> None:
        with np.errstate(all="ignore"):
            if not (np.abs(np.einsum("ij,ij->i", vectors, vectors) - 1) < _ROUNDING).all():
                raise DamagedVectors(self.folder)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._guarded(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, ValueError) as error:
            raise OlhosError(
                f"The index in {self.folder} cannot be used ({error}): make sure that the folder is writable, "
                "or delete it and it will be built again."
            ) from error


def _best_first(scores: NDArray[np.float32]) -> Iterator[int]:
    """Places by falling score. The rest is sorted only if the first few are not enough."""
    bar = np.partition(scores, -_FEW)[-_FEW] if len(scores) > _FEW else scores.min()
    for side in (np.greater_equal, np.less):
        places = np.flatnonzero(side(scores, bar))
        yield from places[np.argsort(-scores[places], kind="stable")].tolist()
