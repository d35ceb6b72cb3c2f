"""A claim told in plain English, for the person who reviews it."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from olhos.claims.terms import Argument, Term

_ARTICLES = {"exists": "a", "absent": "no", "every": "every", "has": "a", "count": "", "per_row": "", "ordered": "each"}
_UNQUOTED = ("colour", "at", "aligned", "ordered", "cannot")
_COUNTED = ("count", "per_row", "has", "width", "height")


def told(term: Term, article: str = "the") -> str:
    form = term.form
    if term.sort == "selector":
        article = "an" if article == "a" and form.wording[0] in "aeiou" else article
        name = [_argument(term, each) for each in term.arguments if isinstance(each, str)]
        which = " and ".join(_argument(term, each) for each in term.arguments if not isinstance(each, str))
        is_nested = sum(part.sort == "selector" for part in term.walk()) > 1
        clause = [f"(that {which})" if is_nested else f"that {which}"] if which else []
        return " ".join(filter(None, [article, form.wording, *name, *clause]))
    parts = [_argument(term, argument) for argument in term.arguments]
    if term.sort == "condition" and term.head == "not_":
        return _denied(parts[0])
    joint = " or " if term.head in ("any_of", "means", "depicts", "looks_like") else " and "
    rest = joint.join(parts[sum(map(str.isupper, form.sorts)) :])
    return re.sub(r"\[(.*?)\]", r"\1" if rest else "", form.wording).format(*parts, rest=rest)


def _argument(term: Term, argument: Argument) -> str:
    if isinstance(argument, str):
        quote = f'is "{argument}"' if term.head == "titled" else f'"{argument}"'
        return argument if term.head in _UNQUOTED else quote
    if isinstance(argument, int | float):
        return f"is {argument}" if term.head in _COUNTED else str(argument)
    if argument.sort == "selector":
        return told(argument, _ARTICLES.get(term.head, "the") if argument is term.arguments[0] else "the")
    return f"({told(argument)})" if {term.head, argument.head} <= {"all_of", "any_of", "not_"} else told(argument)


def _denied(condition: str) -> str:
    verb, _, rest = condition.partition(" ")
    if verb == "is":
        return f"is not {rest}"
    if not verb.isalpha():
        return f"fails {condition}"
    return f"does not {({'has': 'have', 'matches': 'match'}).get(verb, verb.removesuffix('s'))} {rest}"
