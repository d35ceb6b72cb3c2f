"""Writes that survive a crash or a parallel process."""

import os
import re
import secrets
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from olhos.errors import OlhosError

_IGNORED = "captures/\nindices/\n*.lock\n*.tmp\n"
_ASIDE = ".aside.tmp"
_SLUG_LENGTH = 32  # with an image's 68 characters, it leaves room in a Windows path


def write_atomically(path: Path, data: bytes) -> None:
    """Readers see the old file or the new one, never a part."""
    scratch = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            scratch.write_bytes(data)
            _replace(scratch, path)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise _unwritable(path, error) from error


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """A new folder appears whole. In one that exists, the last file makes the change, and other images then go.

    The caller holds a lock. After a crash the same call finishes the job.
    """
    place = folder if folder.is_dir() else folder.with_name(_ASIDE)
    try:
        shutil.rmtree(folder.with_name(_ASIDE), ignore_errors=True)
        place.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            write_atomically(place / name, data)
        if place != folder:
            _replace(place, folder)
        for path in list(folder.iterdir()):
            if path.suffix in (".png", ".tmp") and path.name not in files and path.is_file():
                path.unlink()
    except OSError as error:
        raise _unwritable(folder, error) from error


def remove_folder(folder: Path) -> None:
    """It is there whole, or gone. The caller holds a lock."""
    shutil.rmtree(aside := folder.with_name(_ASIDE), ignore_errors=True)
    if folder.exists():
        rename(folder, aside)
        shutil.rmtree(aside, ignore_errors=True)


def rename(path: Path, new: Path) -> None:
    try:
        _replace(path, new)
    except OSError as error:
        raise _unwritable(new, error) from error


@contextmanager
def locked(lock: Path) -> Iterator[None]:
    """One writer at a time. Readers take no lock, so that they work in a folder that is read-only."""
    try:
        held = FileLock(lock).acquire()
    except OSError as error:
        raise _unwritable(lock.parent, error) from error
    with held:
        yield


def _unwritable(path: Path, error: OSError) -> OlhosError:
    return OlhosError(f"Cannot write {path} ({error.strerror}): choose a writable folder with free space.")


def _replace(scratch: Path, path: Path) -> None:
    """Windows refuses for as long as a reader or a virus scanner has either file open."""
    for pause in (0.01, 0.05, 0.1, 0.3, 0.6, 1):
        try:
            scratch.replace(path)
            return
        except PermissionError:
            time.sleep(pause)
    scratch.replace(path)


def prepare_home(home: Path) -> None:
    """Create the home folder, with the .gitignore that keeps captures and indices out of commits."""
    if not os.path.lexists(home / ".gitignore"):
        write_atomically(home / ".gitignore", _IGNORED.encode())


def slug(text: str) -> str:
    """The end of a text, as part of a file's name."""
    return re.sub(r"[^a-z0-9]+", "-", text.lower())[-_SLUG_LENGTH:].strip("-")
