"""What the rules of every sort share."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Any

from olhos.claims.notation import parse_term
from olhos.read.grammar.forest import Leaf, Misparse
from olhos.read.grammar.phrases import Predicate

term_of: Any = cache(parse_term)


def _flat(parts: tuple[Any, ...]) -> Iterator[Any]:
    for part in parts:
        yield from _flat(part) if type(part) is tuple else (part,)


def gathered(*parts: Any) -> tuple[Any, ...]:
    return tuple(_flat(parts))


def single(predicates: Any) -> Predicate:
    first, *others = gathered(predicates)
    if others:
        raise Misparse
    return first  # type: ignore[no-any-return]


def sort_of(part: Any) -> str:
    return part.sort if isinstance(part, Leaf) else ""
