"""A claim told in plain English, for the person who reviews it."""

from __future__ import annotations

import re

from olhos.claims.terms import FORMS, Argument, Condition, Selector, Term

_ARTICLES = {"exists": "a", "absent": "no", "every": "every", "has": "a", "count": "", "per_row": "", "ordered": "each"}
_UNQUOTED = ("colour", "at", "aligned", "ordered", "cannot")
_COUNTED = ("count", "per_row", "has", "width", "height")


def told(term: Term, article: str = "the") -> str:
    form = FORMS[term.head, type(term)]
    if isinstance(term, Selector):
        article = "an" if article == "a" and form.wording[0] in "aeiou" else article
        name = [_argument(term, term.name)] if term.name else []
        which = " and ".join(map(told, term.conditions))
        is_nested = any(isinstance(part, Selector) for condition in term.conditions for part in condition.walk())
        clause = [f"(that {which})" if is_nested else f"that {which}"] if which else []
        return " ".join(filter(None, [article, form.wording, *name, *clause]))
    parts = [_argument(term, argument) for argument in term.arguments]
    if isinstance(term, Condition) and term.head == "not_":
        return _denied(parts[0])
    joint = " or " if term.head in ("any_of", "means", "depicts", "looks_like") else " and "
    rest = joint.join(parts[sum(map(str.isupper, form.sorts)) :])
    return re.sub(r"\[(.*?)\]", r"\1" if rest else "", form.wording).format(*parts, rest=rest)


def _argument(term: Term, argument: Argument) -> str:
    if isinstance(argument, Selector):
        return told(argument, _ARTICLES.get(term.head, "the") if argument is term.arguments[0] else "the")
    if isinstance(argument, Term):
        return f"({told(argument)})" if {term.head, argument.head} <= {"all_of", "any_of", "not_"} else told(argument)
    if not isinstance(argument, str):
        return f"is {argument}" if term.head in _COUNTED else str(argument)
    return argument if term.head in _UNQUOTED else f'is "{argument}"' if term.head == "titled" else f'"{argument}"'


def _denied(condition: str) -> str:
    verb, _, rest = condition.partition(" ")
    if verb == "is":
        return f"is not {rest}"
    if not verb.isalpha():
        return f"fails {condition}"
    return f"does not {({'has': 'have', 'matches': 'match'}).get(verb, verb.removesuffix('s'))} {rest}"
