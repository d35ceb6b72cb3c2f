"""Settings: an argument first, then OLHOS_NAME in the environment, then [tool.olhos] in pyproject.toml."""

from __future__ import annotations

import os
import re
import tomllib
from pathlib import Path
from typing import Any

from olhos.errors import OlhosError

DEFAULT_VIEWPORT = (1280, 800)


class Settings:
    def __init__(self) -> None:
        here = Path.cwd()
        marked = (f for f in (here, *here.parents) if (f / "pyproject.toml").is_file() or (f / ".git").exists())
        self.root = next(marked, here)
        self._project = _project_settings(self.root / "pyproject.toml")

    def get(self, name: str, argument: Any = None) -> Any:
        """The setting's value, or None where nothing sets it."""
        if argument is not None:
            return argument
        return os.environ.get(f"OLHOS_{name.upper()}") or self._project.get(name)

    def flag(self, name: str, argument: bool | None = None) -> bool:
        value = str(self.get(name, argument) or False).lower()
        if value not in ("1", "true", "yes", "on", "0", "false", "no", "off"):
            raise OlhosError(f"The setting {name} is {value!r}: set it to true or false.")
        return value in ("1", "true", "yes", "on")

    def home(self, argument: str | os.PathLike[str] | None = None) -> Path:
        given = argument or os.environ.get("OLHOS_HOME")
        if given:
            return Path(given).expanduser().absolute()
        return self.root / Path(str(self._project.get("home", ".olhos"))).expanduser()


def parse_viewport(value: object) -> tuple[int, int]:
    """A viewport given as (1280, 800) or "1280x800"."""
    text = "x".join(map(str, value)) if isinstance(value, tuple | list) else str(value)
    match = re.fullmatch(r"\s*([1-9]\d{0,3})\s*[x×,]\s*([1-9]\d{0,3})\s*", text, re.IGNORECASE)
    if not match:
        raise OlhosError(f"The viewport {value!r} is not a size: give a width and height up to 9999, as in 1280x800.")
    return int(match[1]), int(match[2])


def _project_settings(path: Path) -> dict[str, Any]:
    if not path.is_file():
        return {}
    try:
        table = tomllib.loads(path.read_text("utf-8-sig")).get("tool", {}).get("olhos", {})
    except ValueError as error:
        raise OlhosError(f"{path} is not valid TOML ({error}): correct it and try again.") from error
    return {name.lower().replace("-", "_"): value for name, value in table.items()}
