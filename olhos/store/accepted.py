"""Audit findings that a project knows of and lives with, in home/accepted. They are filed as references are."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel, ValidationError

from olhos.errors import OlhosError
from olhos.screen import Screen
from olhos.store.files import check_version, prepare_home, write_atomically
from olhos.store.references import stored_name

FORMAT = 1


class Known(BaseModel):
    kind: str
    subject: str
    measure: float
    box: tuple[int, int, int, int]


class _Versioned(BaseModel):
    version: int


class AcceptedFile(BaseModel):
    name: str | None = None
    target: str | None = None  # only where there is no name
    findings: list[Known]


class AcceptedFindings:
    def __init__(self, home: Path, screen: Screen, name: str | None) -> None:
        self.path = home / "accepted" / f"{stored_name(screen, name)}.json"
        self._home, self._name, self._target = home, name, None if name else screen.target

    def read(self) -> list[Known]:
        return read_accepted(self.path).findings

    def write(self, findings: Sequence[Known]) -> None:
        prepare_home(self._home)
        write_accepted(self.path, AcceptedFile(name=self._name, target=self._target, findings=list(findings)))


def read_accepted(path: Path) -> AcceptedFile:
    try:
        text = path.read_text("utf-8-sig")
        check_version(path, _Versioned.model_validate_json(text).version, FORMAT)
        return AcceptedFile.model_validate_json(text)
    except FileNotFoundError:
        return AcceptedFile(findings=[])
    except (OSError, ValueError) as error:
        raise OlhosError(
            f"{path} is damaged ({_cause(error)}): restore it from version control, "
            "or delete it and accept the findings again."
        ) from error


def write_accepted(path: Path, file: AcceptedFile) -> None:
    """One finding to a line, so that a review shows which came and went."""
    header = json.dumps({"version": FORMAT, **file.model_dump(exclude={"findings"}, exclude_none=True)})
    lines = ",".join(f"\n  {finding.model_dump_json()}" for finding in file.findings)
    write_atomically(path, f'{header.removesuffix("}")}, "findings": [{lines}\n]}}\n'.encode())


def _cause(error: Exception) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc']))} {first['msg']}".strip()
