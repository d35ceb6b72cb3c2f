"""Vectors by content and fingerprint, in one SQLite file that all of the user's processes share."""

from __future__ import annotations

import contextlib
import logging
import math
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import platformdirs
from filelock import FileLock

from olhos.encoder.job import Vectors
from olhos.errors import OlhosError
from olhos.settings import Settings

DEFAULT_MEGABYTES = 256

_FILE = "vectors-v1.sqlite"  # the version is in the name, so that two releases can share the folder
_SCHEMA = """
    CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, used REAL NOT NULL, vector BLOB NOT NULL);
    CREATE INDEX IF NOT EXISTS by_use ON vectors (used);
"""
_BUSY_SECONDS = 20
_KEYS_PER_QUERY = 500
_USE_NOTED_EVERY = 3600  # seconds; noting every use would make each read a write

_log = logging.getLogger("olhos")


class VectorCache:
    """The least recently used vectors go first. A cache that cannot be used costs time, and never fails a check."""

    def __init__(self, folder: Path, megabytes: float = DEFAULT_MEGABYTES) -> None:
        self.path = folder / _FILE
        self.limit = int(megabytes * 1_000_000)
        self.fault: str | None = None
        self._connection: sqlite3.Connection | None = None

    @classmethod
    def from_settings(cls, settings: Settings) -> VectorCache:
        folder, size = settings.get("cache"), settings.get("cache_mb")
        try:
            megabytes = DEFAULT_MEGABYTES if size is None else float(size)
        except (TypeError, ValueError):
            megabytes = math.nan
        if not 1 <= megabytes < math.inf:
            raise OlhosError(f"The setting cache_mb is {size!r}: set it to a number of megabytes, 1 or more.")
        path = settings.root / Path(folder).expanduser() if folder else platformdirs.user_cache_path("olhos")
        return cls(path, megabytes)

    def get(self, keys: Sequence[bytes]) -> dict[bytes, Vectors]:
        found, now = {}, time.time()
        with self._forgiving():
            database, stale = self._database(), []
            for key, used, vector in _select(database, keys):
                found[key] = np.frombuffer(vector, "<f4")
                if now - used > _USE_NOTED_EVERY:
                    stale.append((now, key))
            if stale:
                with database:
                    database.executemany("UPDATE vectors SET used = ? WHERE key = ?", stale)
        return found

    def add(self, vectors: Mapping[bytes, Vectors]) -> dict[bytes, Vectors]:
        """Store vectors and return those to use: where another process was first, its vector stands."""
        kept, now = dict(vectors), time.time()
        rows = [(key, now, vector.astype("<f4").tobytes()) for key, vector in vectors.items()]
        with self._forgiving(), self._database() as database:
            database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?, ?)", rows)
            kept.update((key, np.frombuffer(vector, "<f4")) for key, _, vector in _select(database, list(vectors)))
            while _bytes_used(database) > self.limit:
                oldest = "DELETE FROM vectors WHERE rowid IN (SELECT rowid FROM vectors ORDER BY used LIMIT 32)"
                if not database.execute(oldest).rowcount:
                    break
        return kept

    def usage(self) -> tuple[int, int]:
        """How many vectors it holds, and in how many bytes."""
        with self._forgiving():
            database = self._database()
            return database.execute("SELECT count(*) FROM vectors").fetchone()[0], _bytes_used(database)
        return 0, 0

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _database(self) -> sqlite3.Connection:
        if self._connection:
            return self._connection
        if self.fault:
            self._connection = sqlite3.connect(":memory:", check_same_thread=False)
            self._connection.executescript(_SCHEMA)
            return self._connection
        self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        # SQLite does not wait its turn to change the journal mode, so first uses must not overlap.
        with FileLock(self.path.with_suffix(".lock"), timeout=_BUSY_SECONDS):
            self._connection = sqlite3.connect(self.path, timeout=_BUSY_SECONDS, check_same_thread=False)
            self._connection.executescript(
                f"PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; {_SCHEMA}"
            )
        return self._connection

    @contextlib.contextmanager
    def _forgiving(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            self.close()
            self.fault = getattr(error, "strerror", None) or str(error)
            _log.warning("olhos: the vector cache %s failed (%s), so this run goes without.", self.path, self.fault)
            if getattr(error, "sqlite_errorcode", None) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                for suffix in ("", "-wal", "-shm"):
                    with contextlib.suppress(OSError):
                        Path(f"{self.path}{suffix}").unlink()


def _select(database: sqlite3.Connection, keys: Sequence[bytes]) -> Iterator[tuple[bytes, float, bytes]]:
    for start in range(0, len(keys), _KEYS_PER_QUERY):
        some = keys[start : start + _KEYS_PER_QUERY]
        marks = ",".join("?" * len(some))
        yield from database.execute(f"SELECT key, used, vector FROM vectors WHERE key IN ({marks})", some).fetchall()


def _bytes_used(database: sqlite3.Connection) -> int:
    pages, free, size = (
        int(database.execute(f"PRAGMA {name}").fetchone()[0]) for name in ("page_count", "freelist_count", "page_size")
    )
    return (pages - free) * size
