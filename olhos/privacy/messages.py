"""A message, or a whole result, without the secrets that it quotes."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Callable
from typing import Any, TypeVar

from olhos.privacy.finding import is_distinctive, replaced, secrets_of, spans_in
from olhos.screen import Screen

T = TypeVar("T")

_FRAGMENT = 4  # characters of a secret that a shortened quotation must hold to be taken for it
_OUR_WORDS = frozenset({"verdict", "basis", "role", "kind", "status"})  # fields that no page has a say in


def scrubbed(value: T, *screens: Screen) -> T:
    """With stand-ins for these screens' secrets, and for whatever looks like one.

    The value is a text, or holds texts in tuples, lists, dicts and dataclasses. A Screen in it is left whole.
    """
    found = [secrets_of(screen) for screen in screens]
    known = {secret: stand_in for each in found for secret, stand_in in each.stand_ins.items()}
    common = {secret for each in found for secret in each.common}
    spellings = [
        (spelling, known[secret], secret in common)
        for secret in sorted(known, key=len, reverse=True)
        for spelling in dict.fromkeys((secret, " ".join(secret.split()), "".join(secret.split())))
    ]

    def clean(text: str) -> str:
        for spelling in spellings:
            text = _without(text, *spelling)
        return replaced(text, spans_in(text))

    result: T = _mapped(value, clean)
    return result


def holds_secret(text: str, *screens: Screen) -> bool:
    """Whether it spells out a secret of these screens, or anything that looks like one."""
    return scrubbed(text, *screens) != text


def _mapped(value: Any, clean: Callable[[str], str]) -> Any:
    if isinstance(value, str):
        return clean(value)
    if type(value) in (tuple, list):
        return type(value)(_mapped(each, clean) for each in value)
    if isinstance(value, dict):
        return {_mapped(key, clean): _mapped(each, clean) for key, each in value.items()}
    if dataclasses.is_dataclass(value) and not isinstance(value, Screen | type):
        names = (field.name for field in dataclasses.fields(value) if field.init and field.name not in _OUR_WORDS)
        return dataclasses.replace(value, **{name: _mapped(getattr(value, name), clean) for name in names})
    return value


def _without(text: str, secret: str, stand_in: str, is_common: bool) -> str:
    if is_distinctive(secret):
        text = text.replace(secret, stand_in)
    elif secret in text:
        text = re.sub(_short_pattern(secret, is_common), stand_in, text)
    return _without_fragments(text, secret, stand_in) if "…" in text else text


def _short_pattern(secret: str, is_common: bool) -> str:
    """A short secret may also be a coordinate, a length, or a word of the page."""
    spelled = re.escape(secret)
    alone = rf"(?<![^\"'“]){spelled}(?![^\"'”])"
    if is_common or len(secret) < 3:
        return alone
    return rf"{alone}|(?<![\w.,$#•]){spelled}(?!\w|[.,:/]\d| ?(?:px|%))"


def _without_fragments(text: str, secret: str, stand_in: str) -> str:
    """A quotation that was shortened may end with the secret's start, or begin with its end."""
    parts = text.split("…")
    for at, part in enumerate(parts):
        sizes = range(min(len(secret), len(part)), _FRAGMENT - 1, -1)
        if at and (size := next((n for n in sizes if part.startswith(secret[-n:])), 0)):
            parts[at] = stand_in + part[size:]
        if at < len(parts) - 1 and (size := next((n for n in sizes if parts[at].endswith(secret[:n])), 0)):
            parts[at] = parts[at][:-size] + stand_in
    return "…".join(parts)
