"""The findings that a project has accepted, one by one, so that those which are mended can be let go."""

from __future__ import annotations

import builtins
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from olhos.store.accepted import AcceptedFindings, Known, read_accepted, write_accepted
from olhos.store.pending import short_id
from olhos.store.references import References

if TYPE_CHECKING:
    from olhos.audit import Audit


class AcceptedFinding(NamedTuple):
    id: str
    name: str | None
    description: str


class Accepted:
    def __init__(self, references: References) -> None:
        self._references = references

    def list(self) -> builtins.list[AcceptedFinding]:
        """A file with no findings counts as one, so that it can be removed too."""
        found = []
        for path in self._files():
            file = read_accepted(path)
            found += [AcceptedFinding(_id(path, k), file.name, f"{k.kind}, {k.subject}") for k in file.findings]
            found += [] if file.findings else [AcceptedFinding(_id(path), file.name, "an empty list")]
        return found

    def in_use(self, audit: Audit, name: str, skip: Sequence[str]) -> Iterator[str]:
        """The ids of those that excuse one of an audit's findings, or whose rule it did not run."""
        from olhos.audit.known import split_known

        store = AcceptedFindings(self._references.home, audit.screen, name)
        skipped = (skip if isinstance(skip, str) else " ".join(skip)).lower().replace("_", "-")
        yield _id(store.path)
        for known in store.read():
            found = [finding for finding in audit.accepted if finding.kind == known.kind]
            if known.kind in skipped or split_known(found, [known])[1]:
                yield _id(store.path, known)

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
