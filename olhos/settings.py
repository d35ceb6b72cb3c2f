"""Settings: an argument first, then OLHOS_NAME in the environment, then [tool.olhos] in pyproject.toml."""

from __future__ import annotations

import copy
import difflib
import os
import re
import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Any

from olhos.errors import OlhosError

DEFAULT_VIEWPORT = (1280, 800)

# The types that TOML may give a setting, and how to ask for them. Whoever uses a value checks its range.
_TEXT = (str,), "a string in quotes"
_SWITCH = (bool, int, str), "true or false"
_NUMBER = (int, float, str), "a number"
_KINDS: dict[str, tuple[tuple[type, ...], str]] = {
    **dict.fromkeys(("home", "chrome", "platform", "model", "device", "precision", "cache", "socket"), _TEXT),
    "fail_on": ((str,), '"critical", "serious" or "minor"'),
    **dict.fromkeys((f"{use}_{name}" for use in ("ask", "read") for name in ("url", "model", "key_env")), _TEXT),
    **dict.fromkeys(("warm", "require_readings", "no_sandbox", "script_reader"), _SWITCH),
    **dict.fromkeys(("cache_mb", "read_timeout", "read_context"), _NUMBER),
    "cdp": ((str, int), "an address in quotes, or a port"),
    "ignore_requests": ((str, list), "an array of strings"),
    "site": ((dict,), "a table, written as [tool.olhos.site]"),
    "viewport": ((str, list), 'a size such as "1280x800"'),
}
_TYPE_NAMES = {bool: "a boolean", int: "a number", float: "a number", list: "an array", dict: "a table"}
_TYPO = 0.88  # the likeness to a setting past which a variable is not one of the user's own


class Settings:
    def __init__(self) -> None:
        here = Path.cwd()
        marked = (f for f in (here, *here.parents) if (f / "pyproject.toml").is_file() or (f / ".git").exists())
        self.root = next(marked, here)
        self._project = _project_settings(self.root / "pyproject.toml")
        _check_environment()

    def get(self, name: str, argument: Any = None) -> Any:
        """The setting's value, or None where nothing sets it."""
        assert name in _KINDS, name
        if argument is not None:
            return argument
        return os.environ.get(f"OLHOS_{name.upper()}") or self._project.get(name)

    def table(self, name: str) -> dict[str, Any]:
        """One that only pyproject.toml can hold."""
        return dict(copy.deepcopy(self._project.get(name, {})))

    def flag(self, name: str, argument: bool | None = None) -> bool:
        value = str(self.get(name, argument) or False).lower()
        if value not in ("1", "true", "yes", "on", "0", "false", "no", "off"):
            raise OlhosError(f"The setting {name} is {value!r}: set it to true or false.")
        return value in ("1", "true", "yes", "on")

    def home(self, argument: str | os.PathLike[str] | None = None) -> Path:
        given = argument or os.environ.get("OLHOS_HOME")
        if given:
            return Path(given).expanduser().absolute()
        return self.root / Path(self._project.get("home") or ".olhos").expanduser()


def parse_viewport(value: object) -> tuple[int, int]:
    """A viewport given as (1280, 800) or "1280x800"."""
    text = "x".join(map(str, value)) if isinstance(value, tuple | list) else str(value)
    match = re.fullmatch(r"\s*([1-9]\d{0,3})\s*[x×,]\s*([1-9]\d{0,3})\s*", text, re.IGNORECASE)
    if not match:
        raise OlhosError(f"The viewport {value!r} is not a size: give a width and height up to 9999, as in 1280x800.")
    return int(match[1]), int(match[2])


_parsed = lru_cache(maxsize=4)(tomllib.loads)  # a capture asks for settings several times


def _project_settings(path: Path) -> dict[str, Any]:
    if not path.is_file():
        return {}
    try:
        tools = _parsed(path.read_text("utf-8-sig")).get("tool")
    except ValueError as error:
        raise OlhosError(f"{path} is not valid TOML ({error}): correct it and try again.") from error
    settings: dict[str, Any] = {}
    for tool, table in tools.items() if isinstance(tools, dict) else ():
        if tool.lower() != "olhos":
            continue
        if not isinstance(table, dict):
            raise OlhosError(f"tool.olhos in {path} is not a table: write [tool.olhos], and the settings under it.")
        for key, value in table.items():
            name, place = key.lower().replace("-", "_"), f"{key!r} under [tool.olhos] in {path}"
            if name in settings:
                raise OlhosError(f"{place} is set twice: remove one.")
            _check_setting(name, value, place)
            settings[name] = value
    return settings


def _check_setting(name: str, value: object, place: str) -> None:
    """The messages leave the value out, as it may be a key."""
    if name not in _KINDS:
        near = ["chrome"] if name == "browser" else difflib.get_close_matches(name, _KINDS, 1)
        raise OlhosError(f"{place} is not a setting: use {near[0] if near else 'one of ' + ', '.join(sorted(_KINDS))}.")
    types, wanted = _KINDS[name]
    if value == "" and _KINDS[name] in (_SWITCH, _NUMBER):
        raise OlhosError(f"{place} is empty: give {wanted}.")
    if type(value) not in types:
        raise OlhosError(f"{place} is {_TYPE_NAMES.get(type(value), 'a date or time')}: give {wanted}.")


def _check_environment() -> None:
    for variable in os.environ:
        name = variable.removeprefix("OLHOS_").lower()
        is_unknown = variable.startswith("OLHOS_") and name not in _KINDS
        if is_unknown and (near := difflib.get_close_matches(name, _KINDS, 1, _TYPO)):
            raise OlhosError(f"The variable {variable} is not a setting: use OLHOS_{near[0].upper()}, or unset it.")
