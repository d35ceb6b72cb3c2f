"""Writes that survive a crash or a parallel process, and the version check that every stored format shares."""

from __future__ import annotations

import io
import os
import re
import secrets
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from pydantic import ValidationError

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


def check_version(path: Path, found: int, known: int) -> None:
    if found > known:
        raise OlhosError(f"{path} is in format {found}, and this olhos reads up to {known}: upgrade olhos.")


def why_unreadable(path: Path, error: Exception) -> str:
    """What is wrong with a JSON file that people edit and merge, and on which line."""
    if isinstance(error, UnicodeError):
        return "it is not UTF-8"
    if not isinstance(error, ValidationError):
        return getattr(error, "strerror", None) or str(error)
    first = error.errors()[0]
    if first["type"] != "json_invalid":
        return f"{'.'.join(map(str, first['loc'])) or 'its content'}: {first['msg'].lower()}"
    lines = path.read_text("utf-8-sig").split("\n")
    if conflict := next((number for number, line in enumerate(lines, 1) if line.startswith("<<<<<<<")), None):
        return f"line {conflict} begins a merge conflict"
    cause, _, place = first["msg"].removeprefix("Invalid JSON: ").rpartition(" at line ")
    line, _, column = place.partition(" column ")
    if cause == "trailing comma":  # the parser names the bracket that follows it
        before = "\n".join([*lines[: int(line) - 1], lines[int(line) - 1][: int(column) - 1]])
        return f"line {len(before.rstrip().splitlines())} has a trailing comma, which JSON does not allow"
    return f"line {line} is not JSON: {cause}"


def read_lines(path: Path) -> list[tuple[int, str]]:
    """A user's text file as its lines that are not blank, trimmed, each with its number."""
    try:
        return lines_in(path.read_bytes(), str(path))
    except OSError as error:
        raise OlhosError(f"Cannot read {path} ({error.strerror}): check the path.") from error


def lines_in(content: bytes, source: str) -> list[tuple[int, str]]:
    try:
        text = io.TextIOWrapper(io.BytesIO(content), "utf-8-sig").read()
    except UnicodeDecodeError as error:
        raise OlhosError(f"{source} is not UTF-8 text: save it as UTF-8.") from error
    if "\0" in text:
        raise OlhosError(f"{source} is not UTF-8 text: save it as UTF-8.")
    return [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
