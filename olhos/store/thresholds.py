"""The thresholds that a user calibrated or saved, in home/thresholds.json."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

from olhos.errors import OlhosError
from olhos.privacy import safe_url
from olhos.store.files import locked, prepare_home, write_atomically
from olhos.store.formats import Versioned, read_versioned, why_unreadable

FORMAT = 1


class StoredThreshold(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    target: str | None  # None stands for every target that has none of its own
    basis: Literal["wording", "scene", "picture", "screen"]
    fingerprint: str
    model: str  # for people to read
    threshold: float
    floor: float

    @property
    def identity(self) -> tuple[str, str, str]:
        return self.target or "", self.basis, self.fingerprint


class _ThresholdsFile(Versioned):
    thresholds: list[StoredThreshold]


class ThresholdStore:
    def __init__(self, home: Path) -> None:
        self.path = home / "thresholds.json"

    def for_target(self, target: str) -> list[StoredThreshold]:
        """For each kind of evidence, the target's own thresholds, or else those for every target."""
        stored = self._read()
        own = [entry for entry in stored if entry.target == target]
        return own + [entry for entry in stored if entry.target is None and all(entry.basis != o.basis for o in own)]

    def save(self, entries: Iterable[StoredThreshold]) -> None:
        prepare_home(self.path.parent)
        with locked(self.path.with_suffix(".lock")):
            merged = {entry.identity: entry for entry in (*self._read(), *entries)}
            file = _ThresholdsFile(version=FORMAT, thresholds=[merged[identity] for identity in sorted(merged)])
            write_atomically(self.path, f"{file.model_dump_json(indent=2)}\n".encode())

    def _read(self) -> list[StoredThreshold]:
        try:
            stored = read_versioned(self.path, _ThresholdsFile, FORMAT).thresholds
            return [each.model_copy(update={"target": each.target and safe_url(each.target)}) for each in stored]
        except (FileNotFoundError, NotADirectoryError):
            return []
        except (OSError, ValueError) as error:
            raise OlhosError(
                f"{self.path} is damaged ({why_unreadable(self.path, error)}): "
                "restore it from version control, or delete it and calibrate again."
            ) from error
