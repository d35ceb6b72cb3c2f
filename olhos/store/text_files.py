"""A user's text file, as its lines."""

import io
from pathlib import Path

from olhos.errors import OlhosError


def read_lines(path: Path) -> list[tuple[int, str]]:
    """A user's text file as its lines that are not blank, trimmed, each with its number."""
    try:
        return lines_in(path.read_bytes(), str(path))
    except OSError as error:
        raise OlhosError(f"Cannot read {path} ({error.strerror}): check the path.") from error


def lines_in(content: bytes, source: str) -> list[tuple[int, str]]:
    try:
        text = io.TextIOWrapper(io.BytesIO(content), "utf-8-sig").read()
    except UnicodeDecodeError as error:
        raise OlhosError(f"{source} is not UTF-8 text: save it as UTF-8.") from error
    if "\0" in text:
        raise OlhosError(f"{source} is not UTF-8 text: save it as UTF-8.")
    return [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
