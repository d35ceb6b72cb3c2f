"""Audit findings that a project knows of and lives with, in home/accepted: one file to a target, name and viewport."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel

from olhos.errors import OlhosError
from olhos.screen import Screen
from olhos.store.files import check_version, prepare_home, write_atomically

FORMAT = 1

_LOOPBACK = re.compile(r"^(https?://)(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?(?=[/?#]|$)", re.IGNORECASE)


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
        # A test server takes a new port on every run. Without a name, two ports may well be two applications.
        target = _LOOPBACK.sub(r"\1localhost", screen.target) if name else screen.target
        self._key = {"target": target, "name": name or None, "viewport": "{}x{}".format(*screen.viewport)}
        slug = re.sub(r"[^a-z0-9]+", "-", (name or target.rpartition("://")[2]).lower())[-60:].strip("-")
        digest = hashlib.sha256(json.dumps(self._key).encode()).hexdigest()[:10]
        self._home = home
        self.path = home / "accepted" / f"{slug or 'screen'}-{digest}.json"

    def read(self) -> list[Known]:
        try:
            text = self.path.read_text("utf-8-sig")
            check_version(self.path, _Versioned.model_validate_json(text).version, FORMAT)
            return _Findings.model_validate_json(text).findings
        except FileNotFoundError:
            return []
        except (OSError, ValueError) as error:
            raise OlhosError(
                f"{self.path} is damaged: restore it from version control, or delete it and accept the findings again."
            ) from error

    def write(self, findings: Sequence[Known]) -> None:
        """One finding to a line, so that a review shows which came and went."""
        prepare_home(self._home)
        header = json.dumps({"version": FORMAT, **self._key}).removesuffix("}")
        lines = ",".join(f"\n  {finding.model_dump_json()}" for finding in findings)
        write_atomically(self.path, f'{header}, "findings": [{lines}\n]}}\n'.encode())
