"""Recognised text by the content of its pixels, in the user's cache folder. A cache that fails is only slower.

The text may be a secret, and CI passes the folder round, so an entry can be read only by whoever has its pixels.
"""

from __future__ import annotations

import hashlib
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import platformdirs

from olhos.ocr.engine import RecognisedLine, Recognition, engine_version, recognise
from olhos.ocr.ink import Pixels
from olhos.screen import Box
from olhos.settings import Settings

_FILE = "ocr-3.sqlite"  # the number is the format's version
_MAX_ENTRIES = 2000
_FAULTS = (OSError, ValueError, TypeError, sqlite3.Error)


def read_cached(pixels: Pixels) -> Recognition:
    seed = f"{engine_version()} {pixels.shape} {hashlib.sha256(pixels.tobytes()).hexdigest()}".encode()
    key = hashlib.sha256(seed).hexdigest()
    with suppress(*_FAULTS), _database() as database:
        for (stored,) in database.execute("SELECT lines FROM readings WHERE key = ?", (key,)):
            lines, unread = json.loads(_veiled(stored, seed))
            return Recognition(
                [RecognisedLine(text, Box(*box), *rest) for text, box, *rest in lines], [Box(*box) for box in unread]
            )
    reading = recognise(pixels)
    with suppress(*_FAULTS), _database() as database:
        entry = key, _veiled(json.dumps(reading).encode(), seed)
        newest = database.execute("REPLACE INTO readings VALUES (?, ?)", entry).lastrowid or 0
        database.execute("DELETE FROM readings WHERE rowid <= ?", (newest - _MAX_ENTRIES,))
    return reading


def _veiled(data: bytes, seed: bytes) -> bytes:
    """Its own inverse."""
    return bytes(byte ^ pad for byte, pad in zip(data, hashlib.shake_256(seed).digest(len(data)), strict=True))


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    settings = Settings()
    chosen = settings.get("cache")
    folder = settings.root / Path(chosen).expanduser() if chosen else platformdirs.user_cache_path("olhos")
    folder.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(folder / _FILE)) as database, database:
        database.execute("CREATE TABLE IF NOT EXISTS readings (key TEXT PRIMARY KEY, lines BLOB)")
        yield database
