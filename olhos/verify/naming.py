"""How a selector names its things."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from olhos.claims import Selector
from olhos.claims.terms import Term
from olhos.perceive import Thing, names_of
from olhos.perceive.bars import is_called
from olhos.perceive.names import belied_label
from olhos.perceive.things import inside
from olhos.screen import FIELD_ROLES, PROBLEM_KINDS
from olhos.truth import MAYBE, NO, YES, Truth
from olhos.values import holds_words, same_text
from olhos.verify.language import language_of
from olhos.verify.neighbours import among_neighbours

# Kinds that are found by some of their words, as a person quotes a sentence. Others go by a whole name.
RUNNING_TEXT = frozenset(
    "text thing paragraph message notice toast tooltip error warning success empty_state code".split()
).union(PROBLEM_KINDS)
_NAMING = frozenset({"says", "about", "matches", "means", "depicts", "equals", "called", "known_as", "marked"})


# The cells of a column have one name, and many of them one text.
_same_text, _holds_words = lru_cache(maxsize=4096)(same_text), lru_cache(maxsize=4096)(holds_words)


class NameMatch(NamedTuple):
    truth: Truth
    is_whole: bool = False
    doubt: str = "has the name only in part"


def name_matches(things: Iterable[Thing], kind: str, name: str) -> dict[Thing, NameMatch]:
    """Of those that have the name or may. A whole name puts the parts of names out, but in running text."""
    same = {thing: _has_whole_name(thing, kind, name) for thing in things}
    whole = {thing: NameMatch(YES, is_whole=True) for thing, answer in same.items() if answer == YES}
    if whole and kind not in RUNNING_TEXT:
        return whole
    matches = {thing: whole.get(thing) or _in_part(thing, kind, name, answer) for thing, answer in same.items()}
    if kind in RUNNING_TEXT:
        sure = (thing for thing, match in matches.items() if match.truth == YES)
        matches |= {thing: NameMatch(MAYBE) for thing in sure if _goes_on_elsewhere(thing, name)}
    return {thing: match for thing, match in matches.items() if match.truth}


def _goes_on_elsewhere(thing: Thing, name: str) -> bool:
    return among_neighbours(thing, name) != YES and _holds_words(thing.text, name, language_of(thing.page)) == YES


def _names(thing: Thing, kind: str) -> list[str]:
    is_cut_up = thing.texts > 1 and (thing.texts <= 12 or thing.is_prose) and thing.role not in FIELD_ROLES
    if is_cut_up and kind in RUNNING_TEXT:
        return ["\n".join(thing.passages), thing.region.label]  # where a block ends must stay known
    return names_of(thing, kind)


def _has_whole_name(thing: Thing, kind: str, name: str) -> Truth:
    language = language_of(thing.page)
    return max((_same_text(each, name, language) for each in _names(thing, kind) if "\n" not in each), default=NO)


def _in_part(thing: Thing, kind: str, name: str, same: Truth) -> NameMatch:
    language, names, is_running = language_of(thing.page), _names(thing, kind), kind in RUNNING_TEXT
    if (belied := belied_label(thing)) and same_text(belied, name, language):
        return NameMatch(MAYBE, doubt="has the name only in its markup")
    if thing.role == "bar":
        return NameMatch(min(is_called(thing, name), MAYBE))
    held = max((_holds_words(each, name, language) for each in names[: None if is_running else 3]), default=NO)
    return NameMatch(max(same, held if is_running else min(held, MAYBE)))


def runs_across(selector: Selector, places: Sequence[Thing]) -> Thing | None:
    """The place in which a text that no one thing holds may begin in one block and end in the next."""
    if selector.head not in ("text", "thing") or not selector.name or keeps_to_the_window(selector):
        return None
    for place in places:
        blocks = (block.text for block in inside(place.page.blocks, place))
        if " " in selector.name and holds_words("\n".join(blocks), selector.name, language_of(place.page)):
            return place
    return None


def named_places(selector: Selector) -> list[Selector]:
    """What it says that its things are in. The window is a limit, and no place."""
    places = (each.arguments[0] for each in selector.conditions if each.head == "inside")
    return [place for place in places if isinstance(place, Selector) and place.head != "window"]


def keeps_to_the_window(selector: Selector) -> bool:
    places = (each.arguments[0] for each in selector.conditions if each.head == "inside")
    return selector.head == "window" or any(isinstance(p, Selector) and keeps_to_the_window(p) for p in places)


def is_named(selector: Selector) -> bool:
    def names(condition: Term) -> bool:
        parts = [part for part in condition.arguments if isinstance(part, Term)]
        if condition.head == "has":
            return isinstance(parts[0], Selector) and is_named(parts[0]) and selector.head != "item"
        joins = {"any_of": all, "all_of": any}
        return joins[condition.head](map(names, parts)) if condition.head in joins else condition.head in _NAMING

    return selector.name is not None or any(map(names, selector.conditions))
