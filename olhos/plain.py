"""Results in plain form: as data for JSON, and as text for terminals, in which text from pages stays text."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

_JOINERS = "\u200c\u200d"  # format characters that emoji and some scripts need


def printable(text: str) -> str:
    """One line, with escape sequences and direction overrides spelled out instead of obeyed."""
    return "".join(
        char.encode("unicode_escape").decode()
        if unicodedata.category(char) in ("Cc", "Cf", "Cs") and char not in _JOINERS
        else char
        for char in " ".join(text.split())
    )


def quoted(text: str, limit: int = 60) -> str:
    """Text from a page, shortened and in quotes."""
    text = " ".join(text.split())
    return '"' + printable(text if len(text) <= limit else text[: limit - 1].rstrip() + "…") + '"'


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Aligned columns, one line to a row whatever the terminal's width, so that it can be searched and compared."""
    from rich.cells import cell_len

    lines = [[printable(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(
        "  ".join(cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)).rstrip()
        for line in lines
    )


def counted(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"


class TrueIfOk:
    """A result that is as true as its `ok`, so that `assert eyes.audit(...)` can fail."""

    def __bool__(self: Any) -> bool:
        return bool(self.ok)


def as_data(result: object, keys: str, **given: object) -> dict[str, Any]:
    """These attributes of a result, in this order and in JSON's types. `given` has the values that are no attribute."""
    return {key: _data(given[key] if key in given else getattr(result, key)) for key in keys.split()}


def _data(value: Any) -> Any:
    if hasattr(value, "to_list"):  # a Box: importing its class would make --help load numpy
        return value.to_list()
    if isinstance(value, tuple | list):
        return [_data(each) for each in value]
    if isinstance(value, Path):
        return str(value)
    if isinstance(value, datetime):
        return value.isoformat()
    return value.to_dict() if hasattr(value, "to_dict") else value
