"""Claims, and the three ways of joining claims or conditions."""

from __future__ import annotations

from typing import TypeVar

from olhos.claims.conditions import check_count
from olhos.claims.terms import FORMS, Argument, Claim, Condition, Form, Selector, one_of
from olhos.errors import OlhosError

_Joined = TypeVar("_Joined", Claim, Condition)

FORMS.update(
    {
        (head, Claim): Form(Claim, sorts, "", *check)
        for head, sorts, *check in (
            ("exists", "S"),
            ("absent", "S"),
            ("count", "SN", check_count),
            ("per_row", "SN", check_count),
            ("the", "SCc"),
            ("every", "SCc"),
            ("ordered", "ST", one_of(1, "order", ("ascending", "descending"))),
            ("titled", "A"),
            ("url", "A"),
            ("looks_like", "Tt"),
            ("cannot", "T"),
            ("agreed", "KKk"),
        )
    }
)
for _family, _sort in ((Claim, "K"), (Condition, "C")):
    FORMS["all_of", _family] = FORMS["any_of", _family] = Form(_family, _sort + _sort.lower())
    FORMS["not_", _family] = Form(_family, _sort)


def exists(things: Selector) -> Claim:
    return Claim("exists", (things,))


def absent(things: Selector) -> Claim:
    """There is none. Any place that the selector names must be there."""
    return Claim("absent", (things,))


def count(things: Selector, number: int | Condition) -> Claim:
    return Claim("count", (things, number))


def per_row(things: Selector, number: int | Condition) -> Claim:
    """That many stand side by side in each line; the last line may be shorter."""
    return Claim("per_row", (things, number))


def the(thing: Selector, condition: Condition, *conditions: Condition) -> Claim:
    """The selector picks one thing, or several that agree, and it meets every condition."""
    return Claim("the", (thing, condition, *conditions))


def every(things: Selector, condition: Condition, *conditions: Condition) -> Claim:
    """The selector picks at least one thing, and each meets every condition."""
    return Claim("every", (things, condition, *conditions))


def ordered(things: Selector, direction: str) -> Claim:
    """Their numbers, dates or texts are "ascending" or "descending" in reading order."""
    return Claim("ordered", (things, direction))


def titled(title: str | Condition) -> Claim:
    """The document's title is this text, or meets a condition on text such as `says`."""
    return Claim("titled", (title,))


def url(address: str | Condition) -> Claim:
    """The page's address, whole or from its path on, is this text, or meets `says`, `equals` or `matches`."""
    return Claim("url", (address,))


def looks_like(description: str, *rivals: str) -> Claim:
    """The model finds the screen nearer to the description than to every rival, or than the calibrated sorts."""
    return Claim("looks_like", (description, *rivals))


def cannot(why: str) -> Claim:
    """A reader's way of saying that no claim fits. It is always unsure."""
    return Claim("cannot", (why,))


def agreed(first: Claim, second: Claim, *others: Claim) -> Claim:
    """Several readings of one sentence: their verdict if they agree, and unsure if not."""
    return Claim("agreed", (first, second, *others))


def _join(head: str, parts: tuple[Argument, ...]) -> Claim | Condition:
    if isinstance(parts[0], Claim | Condition):
        return type(parts[0])(head, parts)
    raise OlhosError(f'{head} joins claims, or conditions: write it like {head}(exists(button("Save")))')


def all_of(first: _Joined, *others: _Joined) -> _Joined:
    return _join("all_of", (first, *others))  # type: ignore[return-value]


def any_of(first: _Joined, *others: _Joined) -> _Joined:
    return _join("any_of", (first, *others))  # type: ignore[return-value]


def not_(part: _Joined) -> _Joined:
    """The opposite. Where a subject is missing or the answer is unsure, so it is under not_."""
    return _join("not_", (part,))  # type: ignore[return-value]
