"""The members of a list that some words pick, and the nouns that only say what a list is of."""

from __future__ import annotations

from collections.abc import Sequence

from olhos.claims import has, says
from olhos.perceive.lists import list_of
from olhos.read import naming
from olhos.read.attempt import Attempt, Referent, joined, select
from olhos.read.groups import items_called
from olhos.read.lexicon import concepts
from olhos.read.wording import Term


def value_named(attempt: Attempt, terms: Sequence[Term], places: Sequence[Referent]) -> Referent | None:
    return naming.named(attempt, "value", terms, places)


def items_named(attempt: Attempt, terms: Sequence[Term], places: Sequence[Referent]) -> Referent | None:
    """The items that one of the terms names. The others must be said of the list, or pick among its items."""
    ordered = terms if attempt.language.head_first else terms[::-1]
    head = next((term for term in ordered if not term.quoted), None)
    if head is None or not (items := items_called(attempt, head, places)):
        return None
    others = [term for term in terms if term is not head]
    if any(attempt.glossary.wording(note.text).find(head) for note in attempt.page.sure("empty_state")) and not places:
        attempt.loose = True
        if any(item.lies_in("empty_state") or item.is_a("heading") for item in items.things[:12]):
            return None
    is_general = attempt.language.is_in("entries", head.text)  # "flight results"
    picking = [
        term
        for term in others
        if any(item.holds(holder) for holder in attempt.glossary.holders(term)[:50] for item in items.things[:200])
    ]
    if not all(
        term in picking
        or attempt.is_topic(term)
        or (not term.proper and items_called(attempt, term, places, surely=not is_general))
        for term in others
    ):
        return None
    if not picking:
        return items
    found = [m for m in naming.matches(attempt, items.kind, picking, items.things[:400]) if not m.around]
    if not found:
        return None
    if all(term.proper for term in picking):
        picked = naming.referent(items.kind, found, [])
        return Referent(picked.selector.where(*items.selector.conditions), picked.things)
    spellings = zip(*(match.own for match in found), strict=False)
    words = [joined([says(word) for word in dict.fromkeys(each)][:8], "or") for each in spellings]
    return Referent(items.selector.where(*(has(select("text", each)) for each in words)), [m.thing for m in found])


def is_a_verb(attempt: Attempt, name: Term) -> bool:
    return bool(attempt.glossary.wording(name.text).places.keys() & {*concepts().actions, "@add"})


def classifies(attempt: Attempt, noun: Term, names: Sequence[Term]) -> bool:
    """Whether the named thing is one of a list, so that a noun beside its name can only say what the list is of."""
    holders = attempt.glossary.holders(names[0])[:20]
    listed = any(
        list_of(part) or part.role in ("checkbox", "radio", "button", "tab", "link")
        for each in holders
        for part in each.lineage(5)
    )
    items = items_called(attempt.trial(), noun, []) if listed and not noun.keys & concepts().sorts else None
    is_its_list = items is not None and any(item.holds(each) for item in items.things[:200] for each in holders)
    return listed and (is_its_list or bool(noun.keys & concepts().sorts))
