"""The findings that a project has accepted, one by one, so that those which are mended can be let go."""

from __future__ import annotations

import builtins
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from olhos.privacy import scrubbed
from olhos.store.accepted import AcceptedFindings, Known, drawn_in, read_accepted, write_accepted
from olhos.store.pending import short_id
from olhos.store.references import References

if TYPE_CHECKING:
    from olhos.audit import Audit


class AcceptedFinding(NamedTuple):
    id: str
    name: str | None
    description: str
    file: str  # the id of the list that it is in


class Accepted:
    def __init__(self, references: References) -> None:
        self._references = references

    def list(self) -> builtins.list[AcceptedFinding]:
        """A file with no findings counts as one, so that it can be removed too."""
        found = []
        for path in self._files():
            file = read_accepted(path)
            described = [(_id(path, known), f"{known.kind}, {scrubbed(known.subject)}") for known in file.findings]
            for id_, description in described or [(_id(path), "an empty list")]:
                found.append(AcceptedFinding(id_, file.name, description, _id(path)))
        return found

    def in_use(self, audit: Audit, name: str, skip: Sequence[str]) -> Iterator[str]:
        """The ids of the audit's list, and of all in it but those that it would have found if they were there."""
        from olhos.audit.known import split_known

        store = AcceptedFindings(self._references.home, audit.screen, name)
        skipped = (skip if isinstance(skip, str) else " ".join(skip)).lower().replace("_", "-")
        for path in store.paths:
            yield _id(path)
            for known in read_accepted(path).findings:
                found = [finding for finding in audit.accepted if finding.kind == known.kind]
                was_sought = known.kind not in skipped and known.seen_in == drawn_in(audit.screen)
                if not was_sought or split_known(found, [store.without_secrets(known)])[1]:
                    yield _id(path, known)

    def remove(self, ids: Iterable[str]) -> None:
        unwanted = set(ids)
        with self._references.writing():
            for path in self._files():
                file = read_accepted(path)
                kept = [known for known in file.findings if _id(path, known) not in unwanted]
                if kept and kept != file.findings:
                    write_accepted(path, file.model_copy(update={"findings": kept}))
                elif not kept and (file.findings or _id(path) in unwanted):
                    path.unlink()

    def _files(self) -> builtins.list[Path]:
        return sorted((self._references.home / "accepted").glob("*.json"))


def _id(path: Path, known: Known | None = None) -> str:
    return short_id(path.name, known.model_dump_json() if known else "")
