"""What the stored formats share: a version, and an account of why a file cannot be read."""

from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from olhos.errors import OlhosError

Model = TypeVar("Model", bound=BaseModel)


class Versioned(BaseModel):
    version: int


def read_versioned(path: Path, model: type[Model], known: int, *, first_line: bool = False) -> Model:
    """The version is read first, and alone: a newer format may have changed all the rest."""
    with path.open(encoding="utf-8-sig") as file:
        text = file.readline() if first_line else file.read()
    check_version(path, Versioned.model_validate_json(text).version, known)
    return model.model_validate_json(text)


def refuse_newer(path: Path, known: int, *, first_line: bool = False) -> None:
    """A missing or damaged file may be replaced, and one from a later release may not."""
    with suppress(OSError, ValueError):
        read_versioned(path, Versioned, known, first_line=first_line)


def check_version(path: Path, found: int, known: int) -> None:
    if found > known:
        raise OlhosError(f"{path} is in format {found}, and this olhos reads up to {known}: upgrade olhos.")


def why_unreadable(path: Path, error: Exception) -> str:
    """What is wrong with a JSON file that people edit and merge, and on which line."""
    if isinstance(error, UnicodeError):
        return "it is not UTF-8"
    if not isinstance(error, ValidationError):
        return getattr(error, "strerror", None) or str(error)
    first = error.errors()[0]
    if first["type"] != "json_invalid":
        return f"{'.'.join(map(str, first['loc'])) or 'its content'}: {first['msg'].lower()}"
    lines = path.read_text("utf-8-sig").split("\n")
    if conflict := next((number for number, line in enumerate(lines, 1) if line.startswith("<<<<<<<")), None):
        return f"line {conflict} begins a merge conflict"
    cause, _, place = first["msg"].removeprefix("Invalid JSON: ").rpartition(" at line ")
    line, _, column = place.partition(" column ")
    if cause == "trailing comma":  # the parser names the bracket that follows it
        before = "\n".join([*lines[: int(line) - 1], lines[int(line) - 1][: int(column) - 1]])
        return f"line {len(before.rstrip().splitlines())} has a trailing comma, which JSON does not allow"
    return f"line {line} is not JSON: {cause}"
