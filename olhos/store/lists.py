"""A list of strings in a JSON file with a version: notes, indexed folders and cached answers are kept so."""

import json
from collections.abc import Sequence
from pathlib import Path

from pydantic import TypeAdapter

from olhos.errors import OlhosError
from olhos.store.files import write_atomically
from olhos.store.formats import check_version

FORMAT = 1
_STRINGS = TypeAdapter(list[str])


def read_list(path: Path) -> list[str]:
    """The stored strings; none if there is no file."""
    try:
        stored = json.loads(path.read_bytes())
        check_version(path, stored["version"], FORMAT)
        return _STRINGS.validate_python(stored["items"])
    except FileNotFoundError:
        return []
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise OlhosError(f"{path} is damaged: correct it, or delete it to start afresh.") from error


def write_list(path: Path, items: Sequence[str]) -> None:
    text = json.dumps({"version": FORMAT, "items": list(items)}, indent=2, ensure_ascii=False)
    write_atomically(path, f"{text}\n".encode(errors="replace"))
