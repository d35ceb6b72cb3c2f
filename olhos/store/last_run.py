"""What the last run left for `olhos unread`, `olhos review` and `olhos readings`. It is not committed."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from olhos.errors import OlhosError
from olhos.store.lists import read_list, write_list


class Offer(BaseModel, frozen=True):
    """A proposal, as the review page shows it."""

    claim: str
    sentence: str
    leaves_out: tuple[str, ...]
    boxes: tuple[tuple[float, ...], ...]


class Unread(BaseModel, frozen=True):
    """A sentence that no reader could make a claim of, and the screen that it was said of."""

    name: str | None
    sentence: str
    capture: str  # the image's name in the archive
    proposals: tuple[Offer, ...] = ()

    @property
    def id(self) -> str:
        """It depends on the screen, so that an answer about an earlier run cannot land on the wrong sentence."""
        fields = self.model_dump_json(exclude={"proposals"})
        return "s" + hashlib.sha256(fields.encode(errors="replace")).hexdigest()[:6]


class LastRun:
    def __init__(self, home: Path) -> None:
        self._captures = home / "captures"
        self._unread, self._unused = (self._captures / "last-run" / f"{name}.json" for name in ("unread", "unused"))

    def unread(self) -> list[Unread]:
        try:
            return [Unread.model_validate_json(line) for line in read_list(self._unread)]
        except ValueError as error:
            raise OlhosError(f"{self._unread} is damaged: run the checks again.") from error

    def capture_of(self, unread: Unread) -> Path:
        if not (path := self._captures / Path(unread.capture).name).exists():
            raise OlhosError(f"The capture {path} has been pruned: run the checks again.")
        return path

    def set_unread(self, unread: Iterable[Unread]) -> None:
        _write(self._unread, [each.model_dump_json() for each in dict.fromkeys(unread)])

    def unused(self) -> set[str]:
        """The ids of the readings that the last full run of the tests did not use."""
        return set(read_list(self._unused))

    def set_unused(self, ids: Iterable[str]) -> None:
        _write(self._unused, sorted(ids))


def _write(path: Path, items: list[str]) -> None:
    with suppress(OlhosError):  # a verdict must not be lost to a read-only home
        if items or path.exists():
            write_list(path, items)
