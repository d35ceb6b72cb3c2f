"""A claim told in plain English. The built-in reader reads the sentence back as that very claim."""

from __future__ import annotations

import json
import re
from typing import Any

_NOUNS = {
    "screen": "whole screen", "main": "main area", "listing": "list", "radio": "radio button", "code": "code block",
    "success": "success message", "email": "email address", "phone": "phone number", "person": "personal name",
    "progress": "progress bar",
}  # fmt: skip
# In a sentence, "the heading" and "the list" are the chief ones, and "the date" is the one with that caption.
_CAPTIONED = frozenset("heading listing price number percentage date email phone".split())
_COMPARED = {"equals": "exactly", "more_than": "more than", "less_than": "less than"}
_RANKS = {
    "nth(1)": "first", "nth(2)": "second", "nth(3)": "third", "nth(-1)": "last",
    **{rank: rank for rank in ("largest", "smallest", "highest", "lowest")},
}  # fmt: skip
# A name before one of these may be a description: the "Email" error.
_NOUN_FIRST = frozenset("dialog message notice toast tooltip error warning success empty_state".split())
_JOINING = ("all_of", "any_of")


def told(term: Any) -> str:
    if term.sort == "selector":
        return _things(term, "the")
    return _condition(term) if term.sort == "condition" else _claim(term)


def _claim(claim: Any, *, is_nested: bool = False) -> str:
    head, (first, *rest) = claim.head, claim.arguments
    match head:
        case "exists" if first.head == "text" and first.name and not first.conditions:
            return f"the text {_quoted(first.name)} is shown"
        case "exists" | "absent":
            return f"there is {_things(first, 'a' if head == 'exists' else 'no', is_last=True)}"
        case "count" if _is_of_a_thing(rest[0]):
            return f"the number of {_things(first, '', is_plural=True)} {_condition(rest[0])}"
        case "count" | "per_row":
            things = _counted(first, rest[0], is_last=head == "count")
            return f"there {'is' if rest[0] == 1 else 'are'} {things}{' per row' * (head == 'per_row')}"
        case "the" | "every":
            is_plain = head == "the" and first.head in _CAPTIONED and not first.arguments
            said = " and ".join(_condition(each, first.head) for each in rest)
            return f"{_things(first, 'the one' if is_plain else head)} {said}"
        case "ordered":
            return f"{_things(first, 'the', is_plural=True)} are in {rest[0]} order"
        case "titled" | "url":
            said = f"is {_quoted(first)}" if isinstance(first, str) else _condition(first)
            return f"the {'URL' if head == 'url' else 'document title'} {said}"
        case "looks_like":
            return f"the screen looks like {_rivalled(claim.arguments)}"
        case "cannot":
            return f"it cannot be checked because {_quoted(first)}"
        case "not_":
            return f"it is false that ({_claim(first)})"
    parts = (", or " if head == "any_of" else ", and ").join(_claim(each, is_nested=True) for each in claim.arguments)
    if head == "agreed":
        return f"read either way ({parts})"
    parts = "either " * (head == "any_of") + parts
    return f"({parts})" if is_nested or not rest else parts


def _things(things: Any, article: str, *, is_plural: bool = False, is_last: bool = False) -> str:
    """What follows the noun is in brackets wherever it could be taken for a part of something else."""
    noun, conditions = _NOUNS.get(things.head, things.head.replace("_", " ")), list(things.conditions)
    noun += ("es" if re.search(r"(s|x|ch|hero)$", noun) and noun != "logo" else "s") * is_plural
    rank = _RANKS[str(conditions.pop())] if conditions and str(conditions[-1]) in _RANKS else ""
    name = _quoted(things.name) if things.name else ""
    words = " ".join(filter(None, (rank, noun, name) if things.head in _NOUN_FIRST else (rank, name, noun)))
    article = "the one" if article == "the" and words == "list" and not conditions else article
    article = "an" if article == "a" and re.match(r'"?[aeio]', words, re.IGNORECASE) else article
    words = f"{article} {words}".lstrip()
    if not conditions:
        return words
    if not conditions[1:] and conditions[0].head == "inside":
        place = conditions[0].arguments[0]
        return f"{words} in {'a list' if str(place) == 'listing()' else _things(place, 'the')}"
    said = " and ".join(_condition(each, things.head, is_plural=is_plural) for each in conditions)
    is_simple = is_last and not conditions[1:] and conditions[0].size == 1
    return f"{words} that {said}" if is_simple else f"{words} (that {said})"


def _counted(things: Any, number: Any, *, is_last: bool = False) -> str:
    amount = number if isinstance(number, int) else number.arguments[0]
    return _things(things, _number(number), is_plural=amount != 1, is_last=is_last)


def _is_of_a_thing(number: Any) -> bool:
    return not isinstance(number, int) and not isinstance(number.arguments[0], int)


def _number(number: Any) -> str:
    if isinstance(number, int):
        return str(number)
    amount = f"({_things(number.arguments[0], 'the')})" if _is_of_a_thing(number) else number.arguments[0]
    return f"{_COMPARED.get(number.head, number.head.replace('_', ' '))} {amount}"


def _condition(condition: Any, kind: str = "", *, is_plural: bool = False, is_denied: bool = False) -> str:
    head, parts = condition.head, condition.arguments
    if head in _JOINING:
        said = (", or " if head == "any_of" else " and ").join(_condition(p, kind, is_plural=is_plural) for p in parts)
        return f"({'either ' * (head == 'any_of')}{said})"
    if head == "not_" and (parts[0].head in (*_JOINING, "not_") or _has_a_pagination(parts[0])):
        return f"fails the test ({_condition(parts[0], kind)})"
    if head == "not_":
        return _condition(parts[0], kind, is_plural=is_plural, is_denied=True)
    verb, _, rest = _affirmed(condition, kind, is_denied).partition(" ")
    if verb == "is":
        return f"{'are' if is_plural else 'is'}{' not' * is_denied} {rest}"
    bare = {"has": "have", "matches": "match"}.get(verb, verb.removesuffix("s"))
    helper = f"{'do' if is_plural else 'does'} not " * is_denied
    return f"{helper}{bare if is_plural or is_denied else verb} {rest}"


def _has_a_pagination(condition: Any) -> bool:
    """In a sentence, a table "has" the one that stands beside it."""
    return bool(condition.head == "has" and condition.arguments[0].head == "pagination")


def _affirmed(condition: Any, kind: str, is_denied: bool) -> str:
    head, parts = condition.head, condition.arguments
    match head, parts:
        case "has", [part]:
            return f"has {_things(part, 'a')}"
        case "has", [part, number]:
            is_none = number == 0 and not is_denied and not _has_a_pagination(condition)
            return f"has {_things(part, 'no') if is_none else _counted(part, number)}"
        case "at", ["centred", *frame]:
            return "is centred" + "".join(f" in {_things(each, 'the')}" for each in frame)
        case "at", [zone, *frame]:
            return f"is {'in' if frame else 'at'} the {zone}" + "".join(f" part of {_things(f, 'the')}" for f in frame)
        case "aligned", [other, edge]:
            return f"is {edge}-aligned with {_things(other, 'the')}"
        case "colour", [name, part]:
            return (
                f"has some {name}"
                if part == "some"
                else f"has {name} letters"
                if part == "text"
                else f"has a {name} {part}"
            )
        case "colour", [name]:
            return f"is {'coloured ' * name.startswith('#')}{name}"
        case "width" | "height", [number]:
            return f"is {_number(number)} pixels {'wide' if head == 'width' else 'high'}"
        case "means" | "depicts", _:
            return f"{head} {_rivalled(parts)}"
        case "enabled", _ if kind in ("switch", "option"):  # which would say that it is on
            return "is usable"
    said = (
        _quoted(p) if isinstance(p, str) else repr(p) if isinstance(p, int | float) else _things(p, "the")
        for p in parts
    )
    return str(condition.form.wording.format(*said))


def _rivalled(texts: tuple[str, ...]) -> str:
    return _quoted(texts[0]) + " rather than " * bool(texts[1:]) + " or ".join(map(_quoted, texts[1:]))


def _quoted(text: str) -> str:
    """As it is, in quotes that it does not hold; or else escaped, between backticks."""
    for opening, closing in ('""', "“”", "«»") if text.isprintable() else ():
        if closing not in text:
            return f"{opening}{text}{closing}"
    return f"`{json.dumps(text)}`"
