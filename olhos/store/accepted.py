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


class _Findings(BaseModel):
    findings: list[Known]


class AcceptedFindings:
    def __init__(self, home: Path, screen: Screen, name: str | None) -> None:
        self.path = home / "accepted" / f"{stored_name(screen, name)}.json"
        self._home, self._label = home, {"name": name} if name else {"target": screen.target}

    def read(self) -> list[Known]:
        try:
            text = self.path.read_text("utf-8-sig")
            check_version(self.path, _Versioned.model_validate_json(text).version, FORMAT)
            return _Findings.model_validate_json(text).findings
        except FileNotFoundError:
            return []
        except (OSError, ValueError) as error:
            raise OlhosError(
                f"{self.path} is damaged ({_cause(error)}): restore it from version control, "
                "or delete it and accept the findings again."
            ) from error

    def write(self, findings: Sequence[Known]) -> None:
        """One finding to a line, so that a review shows which came and went."""
        prepare_home(self._home)
        header = json.dumps({"version": FORMAT, **self._label}).removesuffix("}")
        lines = ",".join(f"\n  {finding.model_dump_json()}" for finding in findings)
        write_atomically(self.path, f'{header}, "findings": [{lines}\n]}}\n'.encode())


def _cause(error: Exception) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc']))} {first['msg']}".strip()
