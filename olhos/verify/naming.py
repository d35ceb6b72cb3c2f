"""How a selector names its things."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from olhos.claims import Selector
from olhos.claims.terms import Term
from olhos.perceive import Thing, names_of
from olhos.perceive.bars import is_called
from olhos.perceive.names import belied_label
from olhos.perceive.things import inside
from olhos.screen import FIELD_ROLES
from olhos.truth import MAYBE, NO, YES, Truth
from olhos.values import holds_words, same_text
from olhos.verify.language import language_of

# Kinds that are found by some of their words, as a person quotes a sentence. Others go by a whole name.
RUNNING_TEXT = frozenset(
    "text thing paragraph message notice toast tooltip error warning success empty_state code".split()
)
_NAMING = frozenset({"says", "about", "matches", "means", "depicts", "equals"})


class NameMatch(NamedTuple):
    truth: Truth
    is_whole: bool = False
    doubt: str = "has the name only in part"


def name_match(thing: Thing, kind: str, name: str) -> NameMatch:
    language, names = language_of(thing.page), names_of(thing, kind)
    is_running = kind in RUNNING_TEXT
    if is_running and thing.texts > 1 and (thing.texts <= 12 or thing.is_prose) and thing.role not in FIELD_ROLES:
        names = ["\n".join(thing.passages), thing.region.label]  # where a block ends must stay known
    same = max((same_text(each, name, language) for each in names if "\n" not in each), default=NO)
    if same == YES:
        return NameMatch(YES, is_whole=True)
    if (belied := belied_label(thing)) and same_text(belied, name, language):
        return NameMatch(MAYBE, doubt="has the name only in its markup")
    if thing.role == "bar":
        return NameMatch(min(is_called(thing, name), MAYBE))
    held = max((holds_words(each, name, language) for each in names[: None if is_running else 3]), default=NO)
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
