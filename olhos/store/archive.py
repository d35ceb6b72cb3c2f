"""The archive: every capture that was taken, in home/captures."""

import copy
import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC
from pathlib import Path

from olhos.errors import OlhosError
from olhos.plain import printable
from olhos.privacy import without_secrets
from olhos.screen import Screen
from olhos.store.files import prepare_home
from olhos.store.screens import Header, read_header, read_screen, write_screen

_DIGEST_PREFIX = 12


class Archive:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.folder = home / "captures"

    def add(self, screen: Screen) -> Screen:
        """Store a screen without its secrets, and return it whole, with the path of what was stored."""
        prepare_home(self.home)
        stamp, digest = f"{screen.time.astimezone(UTC):%Y%m%dT%H%M%S%f}", without_secrets(screen).digest
        record = self.folder / f"{stamp}-{digest[:_DIGEST_PREFIX]}-{secrets.token_hex(2)}.jsonl"
        path, kept = write_screen(record, screen), copy.copy(screen)  # with all that has been worked out of it
        vars(kept)["path"] = path
        return kept

    def records(self) -> Iterator[Path]:
        """Every capture's record, newest first."""
        return iter(sorted(self.folder.glob("*.jsonl"), reverse=True))

    def headers(self) -> Iterator[tuple[Path, Header]]:
        """Each readable record with its header, newest first."""
        for record in self.records():
            with skipping(record):
                yield record, read_header(record)

    def latest(self, target: str) -> Screen | None:
        """A damaged capture that is known to be the target's is an error: an older one must not pass for it."""
        record = next((record for record, header in self.headers() if header.target == target), None)
        return read_screen(record) if record else None

    def open(self, image: Path) -> Screen | None:
        """The newest capture behind an archived image's path, regions included; None for any other path."""
        if image.resolve().parent != self.folder.resolve() or not image.stem.isalnum():
            return None
        for record in sorted(self.folder.glob(f"*-{image.stem[:_DIGEST_PREFIX]}-*.jsonl"), reverse=True):
            with skipping(record):
                return read_screen(record)
        return None


@contextmanager
def skipping(path: Path) -> Iterator[None]:
    """One unreadable file must not put all the others out of reach."""
    try:
        yield
    except (OlhosError, OSError) as error:
        logging.getLogger("olhos").warning("Left out %s: %s", printable(path.name), printable(str(error)))
