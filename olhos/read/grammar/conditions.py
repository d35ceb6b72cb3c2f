"""A predicate to the condition that it puts on one thing."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from olhos import claims as c
from olhos.claims import Condition, Selector
from olhos.read.grammar.forest import Misparse
from olhos.read.grammar.phrases import Guess, Name, Phrase, Phrases, Predicate
from olhos.read.grammar.selecting import (
    CLOSED,
    FIELDS,
    LISTS,
    MESSAGES,
    PICTURES,
    RECORDS,
    VALUES,
    WORDED,
    bare_kind,
    denials,
    is_a_class,
    is_listed,
    joined,
    known,
    placing,
    selector,
    sure,
)
from olhos.read.grammar.words import UnreadError

HAVING = frozenset({"have", "contain", "show", "list", "ask"})
_ONE_VALUE = VALUES | FIELDS | {"cell", "badge"}  # what one of these shows is all of it


def condition(predicate: Predicate, kind: str) -> Condition:
    """What a predicate says of one thing of a kind."""
    if predicate.verb in HAVING:
        return _having(predicate, kind)
    if predicate.verb not in _VERBS:
        raise Misparse
    said: Condition = _VERBS[predicate.verb](predicate.object, kind)
    return c.not_(sure(said)) if predicate.is_denied else said


def parts_of(predicate: Predicate) -> Phrases:
    """What is asked for is a field of that name, whatever else its words are."""
    parts: Phrases = predicate.object
    if predicate.verb != "ask":
        return parts
    if not all(each.is_bare and not each.is_modified for each in parts.members):
        raise Misparse
    return replace(parts, members=tuple(replace(each, noun=c.field()) for each in parts.members))


def _having(predicate: Predicate, kind: str) -> Condition:
    parts = parts_of(predicate)
    said = [_part(each, predicate, kind) for each in parts.members]
    is_denied = predicate.is_denied or parts.members[0].quantity == "no"
    return joined(said, "any_of" if parts.is_choice and not is_denied else "all_of")


def _part(part: Phrase, predicate: Predicate, kind: str) -> Condition:
    is_denied, name = predicate.is_denied or part.quantity == "no", part.name
    if part.role == "page" or (kind in PICTURES and part.is_bare and not (name and name.is_quoted)):
        raise Misparse
    if part.quantity == "every" and not is_denied:
        raise Misparse
    if part.kind == "pagination" and is_denied and not part.is_counted:
        raise UnreadError("a pagination stands beside its list: write «there is no pagination»")
    if kind == "dropdown" and is_denied and part.is_bare and predicate.verb != "show":
        raise UnreadError(CLOSED)
    if kind == "dropdown" and name and part.conditions == (c.selected,) and not (part.places or is_denied):
        return _is(name, kind)  # a closed one shows its choice alone
    words = _as_words(part, predicate.verb, kind, is_denied)
    return _as_a_thing(part, kind, is_denied) if words is None else words


def _as_words(part: Phrase, verb: str, kind: str, is_denied: bool) -> Condition | None:
    """Where what a thing is said to have is its own text."""
    name = part.name
    if name and part.is_bare and not (part.is_modified or part.is_counted or is_listed(part) or is_a_class(part)):
        is_value = verb != "contain" and not is_denied and (name.is_figure or kind in _ONE_VALUE)
        if is_value and kind in WORDED | {"thing", "stat"}:
            return _is(name, kind)
        if kind in WORDED | MESSAGES or (kind != "listing" and (name.is_quoted or name.is_figure)):
            return c.not_(sure(c.says(name.text))) if is_denied else c.says(name.text)
    return None


def _as_a_thing(part: Phrase, kind: str, is_denied: bool) -> Condition:
    name = part.name
    part = replace(part, role="record") if part.is_bare and kind in LISTS and name and name.is_label else part
    is_any_item = part.noun == c.item() and not (name or part.is_modified)
    if (is_denied or part.quantity == 0) and is_any_item and kind == "group":
        return c.all_of(c.has(c.item(), 0), c.empty)  # the link "Cart 3" holds no items either
    if is_denied and not part.is_counted:
        return joined(c.has(each, 0) if part.quantity == "no" else c.not_(c.has(each)) for each in denials(part))
    things = selector(part, bare_kind(part, is_placed=True))
    said = c.has(things) if isinstance(part.quantity, str) else c.has(things, part.quantity)
    if is_denied or is_a_limit(part.quantity):
        sure(said)
    return c.not_(said) if is_denied else said


def is_a_limit(number: str | int | Condition) -> bool:
    """Whether a count would hold if nothing were found."""
    if isinstance(number, Condition):
        return number.head in ("at_most", "less_than") or number.arguments[0] == 0
    return number == 0


def _state(state: tuple[str, Condition | str], kind: str) -> Condition:
    word, said = state
    if isinstance(said, Condition):
        # A switch that is enabled may be one that is on.
        return c.all_of(said, c.checked) if said == c.enabled and kind in ("switch", "option") else said
    if said == "usable":
        return c.enabled
    if kind in RECORDS | {"thing"}:  # a ticket is open by its status
        return c.marked(Guess(word))
    if said == "available" or (said == "active" and kind not in ("tab", "link", "step")):
        raise UnreadError(f"«{word}» may mean several states: name the one that you mean")
    return {"active": c.selected, "open": c.expanded, "closed": c.collapsed}[said]


def _is(name: Name, kind: str) -> Condition:
    if kind == "bar" and not name.is_figure:
        return c.about(name.text)
    if kind in MESSAGES | {"paragraph"}:
        return _reads(name, kind)
    return c.equals(name.amount) if kind in WORDED | {"bar"} else c.marked(name.text)


def _reads(name: Name, kind: str) -> Condition:
    """All of it, or one whole sentence: "Saved" is not what "Not saved" reads."""
    said = _says(name, kind)
    return c.any_of(c.equals(name.text), c.all_of(said, c.tells(name.text))) if said.head == "says" else said


def _says(name: Name, _: str) -> Condition:
    if name.is_label and (name.is_quoted or name.is_figure or not isinstance(name.text, Guess)):
        return c.says(name.text)
    return joined(map(c.tells, name.spellings), "any_of")


def paired(pair: tuple[Name, Predicate]) -> tuple[str, Selector | None, Condition]:
    """What a key such as "text" or "price" stands for, the values that it names, and what is said of them."""
    key, value = pair
    meaning = "" if key.is_quoted else key.language.keys.get(key.written.casefold(), "")
    if meaning == "text" and value.verb == "is":
        return meaning, None, c.says(value.object.text)
    if meaning == "placeholder" and value.verb == "is":
        return meaning, None, c.all_of(c.called(value.object.text), c.empty)
    keys = [key]
    if key.words[1:] and key.words[-1].key in (*key.language.little, "number"):  # "due on" may be the column "Due"
        keys.append(Name(key.words[:-1]))
    return (
        meaning,
        None if meaning == "value" else c.value(joined(map(known, keys), "any_of")),
        condition(value, "value"),
    )


def _pair(pair: tuple[Name, Predicate], kind: str) -> Condition:
    meaning, values, said = paired(pair)
    if values is None:
        return condition(pair[1], kind) if meaning == "value" else said
    return c.has(values.where(said))


def _pictures(depiction: Condition, kind: str) -> Condition:
    if kind not in PICTURES:
        raise Misparse
    return depiction


def _all(head: str) -> Any:
    return lambda predicates, kind: Condition(head, tuple(condition(each, kind) for each in predicates))


_VERBS: dict[str, Any] = {
    "ready": lambda said, _: said,
    "compare": lambda said, _: said,
    "rank": lambda said, _: said,
    "state": _state,
    "place": lambda place, _: placing(place),
    "is": _is,
    "says": _says,
    "reads": lambda name, kind: _is(name, kind) if kind in WORDED | {"thing"} else _reads(name, kind),
    "pair": _pair,
    "pictures": _pictures,
    "all_of": _all("all_of"),
    "any_of": _all("any_of"),
    "fails": lambda predicate, kind: c.not_(sure(condition(predicate, kind))),
}
