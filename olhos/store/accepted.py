"""Audit findings that a project knows of and lives with, in home/accepted. They are filed as references are."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel

from olhos.errors import OlhosError
from olhos.privacy import former_url, safe_url, scrubbed
from olhos.screen import Screen, relabelled
from olhos.store.files import prepare_home, write_atomically
from olhos.store.formats import read_versioned, why_unreadable
from olhos.store.reference_ids import stored_name
from olhos.store.trim import delete

FORMAT = 1


class Known(BaseModel):
    kind: str
    subject: str
    measure: float
    box: tuple[int, int, int, int]
    seen_in: str = ""  # see `drawn_in`; empty where an earlier release accepted it
    widths: tuple[int, int] | None = None  # only in a sweep's list, which no earlier release opens


class AcceptedFile(BaseModel):
    name: str | None = None
    target: str | None = None  # only where there is no name
    findings: list[Known]


class AcceptedFindings:
    def __init__(self, home: Path, screen: Screen, name: str | None) -> None:
        # An earlier release filed a target with its token.
        spellings = screen, relabelled(screen, target=former_url(screen.target))
        self.paths = list(dict.fromkeys(home / "accepted" / f"{stored_name(each, name)}.json" for each in spellings))
        self._home, self._name, self._screen = home, name, screen

    def read(self) -> list[Known]:
        return [self.without_secrets(known) for path in self.paths for known in read_accepted(path).findings]

    def write(self, findings: Sequence[Known]) -> None:
        prepare_home(self._home)
        write_atomically(self.paths[0], self.spelled(findings))
        if safe_url(former := former_url(self._screen.target)) != former:  # or else other pages may share that file
            delete(self.paths[1:])

    def spelled(self, findings: Sequence[Known]) -> bytes:
        target = None if self._name else self._screen.target
        return _spelled(AcceptedFile(name=self._name, target=target, findings=[*map(self.without_secrets, findings)]))

    def without_secrets(self, known: Known) -> Known:
        return known.model_copy(update={"subject": scrubbed(known.subject, self._screen)})


def drawn_in(screen: Screen) -> str:
    """The browser, system and fonts. A finding that is not seen in others may still be there in these."""
    return ", ".join(filter(None, [re.sub(r" \d+", "", screen.browser) or screen.source, *sorted(screen.fonts)]))


def read_accepted(path: Path) -> AcceptedFile:
    try:
        return read_versioned(path, AcceptedFile, FORMAT)
    except FileNotFoundError:
        return AcceptedFile(findings=[])
    except (OSError, ValueError) as error:
        raise OlhosError(
            f"{path} is damaged ({why_unreadable(path, error)}): restore it from version control, "
            "or delete it and accept the findings again."
        ) from error


def write_accepted(path: Path, file: AcceptedFile) -> None:
    write_atomically(path, _spelled(file))


def _spelled(file: AcceptedFile) -> bytes:
    """One finding to a line, so that a review shows which came and went."""
    header = json.dumps({"version": FORMAT, **file.model_dump(exclude={"findings"}, exclude_none=True)})
    lines = ",".join(f"\n  {finding.model_dump_json(exclude_defaults=True)}" for finding in file.findings)
    return f'{header.removesuffix("}")}, "findings": [{lines}\n]}}\n'.encode()
