"""Labelled statements, from JSON Lines files or from Python."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from olhos.capture.options import Target
from olhos.check.expectations import LONGEST_EXPECTATION
from olhos.errors import OlhosError
from olhos.store.text_files import read_lines

# A JSON Lines file, or its lines as Python values: a sentence, (target, sentence), or a mapping.
Statements: TypeAlias = str | os.PathLike[str] | Iterable[str | tuple[Target, str] | Mapping[str, Any]]

_EXAMPLE = '{"target": "page.html", "expectation": "a login page", "label": true}'
_LABELS = {"true": True, "false": False, "1": True, "0": False}


@dataclass(frozen=True, eq=False)
class Pair:
    target: Target
    expectation: str
    label: bool
    source: str  # "file:line"


def read_pairs(
    positives: Statements | None, negatives: Statements | None, labelled: Statements | None, target: Target | None
) -> list[Pair]:
    """`target` stands in where a statement names none."""
    given = (("positives", positives, True), ("negatives", negatives, False), ("labelled", labelled, None))
    pairs = [
        _pair(entry, source, folder, label, target)
        for name, statements, label in given
        if statements is not None
        for entry, source, folder in _entries(statements, name)
    ]
    for label, name in ((True, "true"), (False, "false")):
        if not any(pair.label == label for pair in pairs):
            raise OlhosError(f"There is no {name} statement: give both positives and negatives, or a labelled file.")
    return pairs


def _entries(statements: Statements, name: str) -> Iterator[tuple[Any, str, Path | None]]:
    if not isinstance(statements, str | os.PathLike):
        yield from ((entry, f"{name}:{number}", None) for number, entry in enumerate(statements, 1))
        return
    path = Path(statements)
    for number, line in read_lines(path):
        try:
            yield json.loads(line), f"{path}:{number}", path.parent
        except (ValueError, RecursionError) as error:
            cause = "has curly quotes where JSON needs straight ones" if "“" in line[:3] else "is not JSON"
            raise OlhosError(f"{path}:{number} {cause}: write each line like {_EXAMPLE}.") from error


def _pair(entry: Any, source: str, folder: Path | None, label: bool | None, target: Target | None) -> Pair:
    if isinstance(entry, str):
        entry = {"expectation": entry}
    elif isinstance(entry, tuple | list) and len(entry) == 2:
        entry = {"target": entry[0], "expectation": entry[1]}
    fields = {str(key).strip().lower(): value for key, value in entry.items()} if isinstance(entry, Mapping) else {}
    expectation = fields.get("expectation")
    if not isinstance(expectation, str) or not expectation.strip():
        raise OlhosError(f"{source} has no expectation: write each line like {_EXAMPLE}.")
    if len(expectation) > LONGEST_EXPECTATION:
        raise OlhosError(f"{source} is longer than {LONGEST_EXPECTATION} characters: split it into several.")
    written = _LABELS.get(str(fields.get("label", label)).lower())
    if written is None:
        raise OlhosError(f'{source} has no label: add "label": true or "label": false.')
    if label is not None and written != label:
        raise OlhosError(f"{source} is labelled {json.dumps(written)}: move it to the other set, or drop its label.")
    own = fields.get("target")
    if own is None and target is None:
        raise OlhosError(f'{source} has no target: add "target" to it, or give --target.')
    return Pair(target if own is None else _beside(own, folder), expectation, written, source)


def _beside(target: Target, folder: Path | None) -> Target:
    """A file's lines name pages from where the file is."""
    if folder and isinstance(target, str) and os.path.isfile(folder / target):  # noqa: PTH113 (Path raises for long names)
        return str(folder / target)
    return target
