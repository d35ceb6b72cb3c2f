"""What find answers."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from olhos.find.selection import local_time
from olhos.plain import TrueIfOk, as_data, table


@dataclass(frozen=True)
class Match:
    score: float
    target: str
    time: datetime
    path: Path

    def to_dict(self) -> dict[str, Any]:
        return as_data(self, "score target time path")


@dataclass(frozen=True)
class Matches(TrueIfOk):
    """Captures, best first. A score ranks; it is not a verdict."""

    matches: tuple[Match, ...]
    pending: int = 0  # captures that there was no time to index, and that were not searched

    @property
    def ok(self) -> bool:
        return bool(self.matches)

    def to_dict(self) -> dict[str, Any]:
        return as_data(self, "ok matches pending")

    def __str__(self) -> str:
        rows = [(f"{match.score:.4f}", match.target, local_time(match.time), str(match.path)) for match in self.matches]
        text = (
            table(("score", "target", "time", "path"), rows)
            if rows
            else "No capture to rank: widen the filters, capture a page, or add a folder with `olhos index FOLDER`."
        )
        if self.pending:
            text += f"\nNot searched, because not yet indexed: {self.pending}. Search again, or run `olhos index`."
        return text
