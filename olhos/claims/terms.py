"""The frozen data of a claim, and the table of forms that says what may stand in each."""

from __future__ import annotations

import difflib
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Self, TypeAlias

from olhos.claims.english import told
from olhos.errors import OlhosError

LONGEST_TEXT = 500  # characters in one argument
DEEPEST = 16  # levels of nesting
MOST_TERMS = 400

Argument: TypeAlias = "Term | str | int | float"


@dataclass(frozen=True)
class Form:
    """`sorts` has a letter for each argument; a lower-case last one may be repeated or, with "?", left out."""

    family: type[Term]
    sorts: str
    wording: str = ""  # of a condition, with {0} for its argument; english.py tells those that have none
    check: Callable[[tuple[Argument, ...]], None] | None = None


FORMS: dict[tuple[str, type[Term]], Form] = {}


@dataclass(frozen=True, repr=False)
class Term:
    head: str
    arguments: tuple[Argument, ...] = ()
    depth: int = field(init=False, compare=False)
    size: int = field(init=False, compare=False)

    def __post_init__(self) -> None:
        if (form := FORMS.get((self.head, type(self)))) is None:
            raise OlhosError(f"{self.head} makes no {_SORT_OF[type(self)]}")
        _check_sorts(self.head, form.sorts, self.arguments)
        if form.check:
            form.check(self.arguments)
        parts = [argument for argument in self.arguments if isinstance(argument, Term)]
        object.__setattr__(self, "depth", 1 + max((part.depth for part in parts), default=0))
        object.__setattr__(self, "size", 1 + sum(part.size for part in parts))
        if self.depth > DEEPEST or self.size > MOST_TERMS:
            raise OlhosError(f"A claim may be {DEEPEST} levels deep and have {MOST_TERMS} parts: split this one")

    def __repr__(self) -> str:
        if not self.form.sorts:
            return self.head
        return f"{self.head}({', '.join(map(_written, self.arguments))})"

    def __bool__(self) -> bool:
        """`a and b` would silently drop one of them, and `assert claim` could never fail."""
        raise TypeError("A claim is not true or false until it is verified: join claims with all_of, any_of or not_.")

    @property
    def form(self) -> Form:
        return FORMS[self.head, type(self)]

    @property
    def sort(self) -> str:
        """Selector, condition or claim."""
        return _SORT_OF[type(self)]

    def walk(self) -> Iterator[Term]:
        """Itself and every term in it."""
        yield self
        for argument in self.arguments:
            if isinstance(argument, Term):
                yield from argument.walk()

    def with_arguments(self, arguments: Iterable[Argument]) -> Self:
        return type(self)(self.head, tuple(arguments))

    def in_english(self) -> str:
        return told(self)


class Selector(Term):
    """Picks things on a screen: a kind, perhaps a name, and conditions."""

    @property
    def name(self) -> str | None:
        return first if self.arguments and isinstance(first := self.arguments[0], str) else None

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return tuple(argument for argument in self.arguments if isinstance(argument, Condition))

    def where(self, *conditions: Condition) -> Selector:
        return self.with_arguments((*self.arguments, *conditions))


class Condition(Term):
    """Something that holds or not of one thing."""


class Claim(Term):
    """Something that holds or not of a screen."""


_SORT_OF: dict[type[Term], str] = {Selector: "selector", Condition: "condition", Claim: "claim"}
_SORTS: dict[str, tuple[tuple[type, ...], str]] = {
    "S": ((Selector,), 'a selector such as button("Save")'),
    "C": ((Condition,), 'a condition such as disabled or says("Saved")'),
    "K": ((Claim,), 'a claim such as exists(button("Save"))'),
    "T": ((str,), "a text in quotes"),
    "I": ((int,), "a whole number"),
    "N": ((int, Condition), "a whole number, or a comparison such as at_least(2)"),
    "V": ((str, int, float, Selector), "a number, a text in quotes or a selector"),
    "A": ((str, Condition), "a name in quotes or a condition"),
}


def _check_sorts(head: str, sorts: str, arguments: tuple[Argument, ...]) -> None:
    fixed = [sort for sort in sorts if sort.isupper()]
    further = sorts.rstrip("?")[len(fixed) :].upper()
    most = len(fixed) + (0 if not further else 1 if sorts.endswith("?") else MOST_TERMS)
    if len(arguments) > most:
        raise OlhosError(f"{head} takes at most {most} argument{'s' * (most != 1)}")
    if len(arguments) < len(fixed):
        raise OlhosError(f"{head} needs {_SORTS[fixed[len(arguments)]][1]} as argument {len(arguments) + 1}")
    for at, argument in enumerate(arguments):
        sort = fixed[at] if at < len(fixed) else further
        types, wanted = _SORTS["C" if sort == "A" and at else sort]
        if isinstance(argument, bool) or not isinstance(argument, types):
            raise OlhosError(f"Argument {at + 1} of {head} must be {wanted}")
        if isinstance(argument, str) and not (argument.strip() and len(argument) <= LONGEST_TEXT):
            raise OlhosError(f"A text in {head} must have from 1 to {LONGEST_TEXT} characters")
        if isinstance(argument, int | float) and not (abs(argument) < 1e18 and math.isfinite(argument)):
            raise OlhosError(f"The number in {head} is too large")


def _written(argument: Argument) -> str:
    if not isinstance(argument, str):
        return repr(argument)
    # Python's escapes for what a terminal or a diff would obey or hide.
    text = json.dumps(argument, ensure_ascii=False)
    return re.sub(r"[^ -~]", lambda found: found[0] if found[0].isprintable() else ascii(found[0])[1:-1], text)


def nearest(name: str, known: Iterable[str]) -> str:
    """A question that offers the valid name nearest to a wrong one."""
    close = difflib.get_close_matches(name.lower(), list(known), 1, 0.4)
    return f"; did you mean {close[0]}?" if close else ""


def one_of(at: int, what: str, known: Iterable[str]) -> Callable[[tuple[Argument, ...]], None]:
    """A check that the argument at a place, if given, is one of some words."""
    words = tuple(known)

    def check(arguments: tuple[Argument, ...]) -> None:
        if at < len(arguments) and arguments[at] not in words:
            offer = nearest(str(arguments[at]), words) or f": use one of {', '.join(words)}"
            raise OlhosError(f"{_written(arguments[at])} is no {what}{offer}")

    return check
