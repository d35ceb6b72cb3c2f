"""A sentence's numbers and quoted texts are parameters: its reading serves others that differ only in those."""

from __future__ import annotations

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from olhos.claims import Claim
from olhos.claims.terms import Argument, Term
from olhos.errors import OlhosError
from olhos.read.free_text import QUOTED, spelled_number
from olhos.values import Value, atoms_of, folded, places_of, tidied, words_of

_FIXED_TEXTS = ("colour", "at", "aligned", "ordered", "looks_like", "matches")  # their texts are not the screen's


class Parameter(NamedTuple):
    text: str
    value: Value | None  # None for a quoted text

    @property
    def key(self) -> object:
        return self.value or folded(self.text)


def is_like(one: str, other: str) -> bool:
    """Whether two sentences differ in nothing but their parameters."""
    return _taken_apart(one)[0] == _taken_apart(other)[0]


def rebound(claim: Claim, read_from: str, sentence: str) -> Claim | None:
    """The claim that was read from one sentence, for another. None unless each change has one sure place in it."""
    (old_frame, old), (new_frame, new) = _taken_apart(read_from), _taken_apart(sentence)
    if old_frame != new_frame:
        return None
    changes: dict[object, tuple[Parameter, Parameter]] = {}
    for before, after in zip(old, new, strict=True):
        if changes.setdefault(before.key, (before, after))[1].key != after.key:
            return None  # "2 rows and 2 columns" does not tell which 2 is which
    pairs = [(before, after) for before, after in changes.values() if before.key != after.key]
    for before, _ in pairs:
        uses = list(_uses(claim, before))
        # The 1 of nth(1) is not the 1 of "1 item", and a "3" inside a quoted name is that name's.
        if not uses or (len(uses) > 1 and before.value and sum(each.key == before.key for each in old) < len(uses)):
            return None
    try:
        return _rewritten(claim, pairs)
    except OlhosError:  # 2.5 as a count
        return None


@lru_cache(maxsize=4096)
def _taken_apart(sentence: str) -> tuple[str, list[Parameter]]:
    text, frame, parameters, at = tidied(sentence), "", [], 0
    for quote in (*QUOTED.finditer(text), None):
        plain, done = tidied(text[at : quote and quote.start()]), 0
        for atom in atoms_of(plain):
            if value := atom.value or spelled_number(atom.text):
                frame += f"{plain[done : atom.start]}<{value.type}{value.unit}>"
                parameters.append(Parameter(atom.written if atom.value else str(value.amount), value))
                done = atom.start + len(atom.written)
        frame += plain[done:] + "<text>" * bool(quote)
        if quote:
            parameters.append(Parameter(quote[quote.lastindex or 1], None))
            at = quote.end()
    return frame.casefold().rstrip(". "), parameters


def _uses(claim: Claim, parameter: Parameter) -> Iterator[object]:
    for term in claim.walk():
        for argument in term.arguments:
            if isinstance(argument, str):
                yield from _spans(argument, parameter) if term.head not in _FIXED_TEXTS else ()
            elif not isinstance(argument, Term) and _amount(parameter) == Decimal(str(argument)):
                yield argument


def _amount(parameter: Parameter) -> Decimal | None:
    """A quoted "$8.40" may be claimed as 8.4."""
    words = words_of(parameter.text)
    value = parameter.value or (words[0].value if len(words) == 1 else None)
    return value.amount if value and isinstance(value.amount, Decimal) else None


def _spans(text: str, parameter: Parameter) -> list[tuple[int, int]]:
    """Where the parameter stands in the tidied text."""
    shown, wanted = words_of(text), words_of(parameter.text)
    if not wanted:
        return [found.span() for found in re.finditer(re.escape(parameter.text), tidied(text))]
    if folded(tidied(text)) == folded(parameter.text):
        return [(0, len(tidied(text)))]
    if parameter.value:
        runs = [(atom, atom) for atom in shown if atom.value and atom.value.amount == parameter.value.amount]
    else:
        runs = [(shown[at], shown[at + len(wanted) - 1]) for at in places_of(wanted, shown)]
    return [(first.start, last.start + len(last.written)) for first, last in runs]


def _rewritten(claim: Claim, pairs: list[tuple[Parameter, Parameter]]) -> Claim:
    def changed(argument: Argument, head: str) -> Argument:
        if isinstance(argument, Term):
            return argument.with_arguments(changed(each, argument.head) for each in argument.arguments)
        if isinstance(argument, str):
            return argument if head in _FIXED_TEXTS else _spliced(argument, pairs)
        for before, after in pairs:
            if _amount(before) == Decimal(str(argument)):
                if (amount := _amount(after)) is None:
                    return after.text
                return int(amount) if amount == int(amount) else float(amount)
        return argument

    return claim.with_arguments(changed(each, claim.head) for each in claim.arguments)


def _spliced(text: str, pairs: list[tuple[Parameter, Parameter]]) -> str:
    """All at once, so that two parameters can change places."""
    edits = sorted((span, after.text) for before, after in pairs for span in _spans(text, before))
    result, done = "", 0
    for (start, end), words in edits:
        if start < done:
            raise OlhosError("two parameters overlap")
        result, done = result + tidied(text)[done:start] + words, end
    return result + tidied(text)[done:] if edits else text
