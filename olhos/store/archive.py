"""The archive: every capture that was taken, in home/captures."""

from __future__ import annotations

import dataclasses
import secrets
from collections.abc import Iterator
from datetime import UTC
from pathlib import Path

from olhos.screen import Screen
from olhos.store.files import prepare_home
from olhos.store.screens import read_header, read_screen, write_screen

_DIGEST_PREFIX = 12


class Archive:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.folder = home / "captures"

    def add(self, screen: Screen) -> Screen:
        """Store a screen, and return it with its path."""
        prepare_home(self.home)
        stamp = f"{screen.time.astimezone(UTC):%Y%m%dT%H%M%S%f}"
        record = self.folder / f"{stamp}-{screen.digest[:_DIGEST_PREFIX]}-{secrets.token_hex(2)}.jsonl"
        return dataclasses.replace(screen, path=write_screen(record, screen))

    def records(self) -> Iterator[Path]:
        """Every capture's record, newest first."""
        return iter(sorted(self.folder.glob("*.jsonl"), reverse=True))

    def latest(self, target: str) -> Screen | None:
        record = next((record for record in self.records() if read_header(record).target == target), None)
        return read_screen(record) if record else None

    def open(self, image: Path) -> Screen | None:
        """The newest capture behind an archived image's path, regions included; None for any other path."""
        if image.resolve().parent != self.folder.resolve() or not image.stem.isalnum():
            return None
        record = max(self.folder.glob(f"*-{image.stem[:_DIGEST_PREFIX]}-*.jsonl"), default=None)
        return read_screen(record) if record else None
