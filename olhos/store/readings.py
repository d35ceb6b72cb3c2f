"""Readings, in home/readings: a folder for each test or target and a file for each sentence, so branches merge."""

from __future__ import annotations

import builtins
import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel

from olhos.errors import OlhosError
from olhos.plain import quoted
from olhos.privacy import former_url, holds_secret, safe_url
from olhos.store.files import prepare_home, slug, write_atomically
from olhos.store.formats import read_versioned, refuse_newer, why_unreadable
from olhos.store.trim import delete
from olhos.values import tidied

FORMAT = 1
_DIGEST_LENGTH = 10


class Owner(NamedTuple):
    """What a reading belongs to: a name, such as a test's, or else a target."""

    name: str | None = None
    target: str | None = None


@dataclass(frozen=True)
class Reading:
    """A sentence, and the claim that it stands for."""

    sentence: str
    claim: str
    meaning: str  # the claim in plain English, for whoever reviews the file
    reader: str
    name: str | None = None
    target: str | None = None  # only where there is no name
    problem: str = ""  # why its file cannot be used
    id: str = ""

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


class _ReadingFile(BaseModel):
    name: str | None = None
    target: str | None = None
    sentence: str
    claim: str
    meaning: str = ""
    reader: str = "user"


def normalised(sentence: str) -> str:
    """What two ways of typing one sentence have in common."""
    return tidied(sentence.lstrip("\ufeff")).casefold().rstrip(". ")


class Readings:
    def __init__(self, home: Path) -> None:
        self._home, self._folder = home, home / "readings"

    def get(self, owner: Owner, sentence: str) -> Reading | None:
        """The reading of this very sentence, at the cost of one file."""
        paths = (self._path(each, sentence) for each in _spellings(owner))
        reading = next((_read(path) for path in paths if path.exists()), None)
        return reading if reading and normalised(reading.sentence) == normalised(sentence) else None

    def of(self, owner: Owner) -> builtins.list[Reading]:
        return [_read(path) for each in _spellings(owner) for path in sorted(self._folder_of(each).glob("*.json"))]

    def put(self, reading: Reading) -> Reading:
        if holds_secret(reading.sentence) or holds_secret(reading.claim):
            raise OlhosError(
                "The sentence or its claim spells out a secret, and readings are committed: "
                "say that the field is filled, or give the claim in the test itself."
            )
        path, *former = (self._path(each, reading.sentence) for each in _spellings(Owner(reading.name, reading.target)))
        refuse_newer(path, FORMAT)
        fields = {"version": FORMAT, **_ReadingFile(**asdict(reading)).model_dump(exclude_none=True)}
        prepare_home(self._home)
        write_atomically(path, f"{json.dumps(fields, indent=2, ensure_ascii=False)}\n".encode(errors="replace"))
        if safe_url(earlier := former_url(reading.target or "")) != earlier:  # or else other pages may share that file
            _remove(former)
        return replace(reading, id=_id_of(path))

    def list(self) -> builtins.list[Reading]:
        found = (_listed(path) for path in self._paths())
        return sorted(found, key=lambda each: (each.name or each.target or "", each.sentence, each.id))

    def remove(self, ids: Iterable[str]) -> builtins.list[Reading]:
        """Delete the readings with these ids, or none if one is unknown."""
        wanted = dict.fromkeys([ids] if isinstance(ids, str) else ids)
        # Chosen from what is there and never joined to the path, so that no id can reach outside the folder.
        paths = {_id_of(path): path for path in self._paths()}
        if unknown := [id_ for id_ in wanted if id_ not in paths]:
            raise OlhosError(f"No reading has the id {quoted(unknown[0])}: `olhos readings` lists the ids.")
        removed = [_listed(paths[id_]) for id_ in wanted]
        _remove([paths[id_] for id_ in wanted])
        return removed

    def _paths(self) -> Iterable[Path]:
        return self._folder.glob("*/*.json")

    def _folder_of(self, owner: Owner) -> Path:
        return self._folder / _file_name((owner.name or owner.target or "").split("://")[-1], owner)

    def _path(self, owner: Owner, sentence: str) -> Path:
        return self._folder_of(owner) / f"{_file_name(sentence := normalised(sentence), (*owner, sentence))}.json"


def _spellings(owner: Owner) -> list[Owner]:
    """As it is filed now, and then as an earlier release filed a target that has a token."""
    return list(dict.fromkeys([owner, owner._replace(target=owner.target and former_url(owner.target))]))


def _remove(paths: list[Path]) -> None:
    delete(paths)
    for path in paths:
        with suppress(OSError):  # it holds others
            path.parent.rmdir()


def _file_name(words: str, key: Iterable[str | None]) -> str:
    """The words are for people. The digest keeps apart what differs only in case or punctuation, on any disk."""
    return f"{slug(words) or 'x'}-{hashlib.sha256(json.dumps([*key]).encode()).hexdigest()[:_DIGEST_LENGTH]}"


def _id_of(path: Path) -> str:
    return path.stem.rpartition("-")[2]


def _read(path: Path) -> Reading:
    try:
        reading = Reading(**read_versioned(path, _ReadingFile, FORMAT).model_dump(), id=_id_of(path))
        return replace(reading, target=reading.target and safe_url(reading.target))
    except (OSError, ValueError) as error:
        raise OlhosError(
            f"{path} is damaged ({why_unreadable(path, error)}): correct it, or delete it and read the sentence again."
        ) from error


def _listed(path: Path) -> Reading:
    try:
        return _read(path)
    except OlhosError as error:
        return Reading("", "", "", "", problem=str(error), id=_id_of(path))
