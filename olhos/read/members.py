"""The members of a list that some words pick, and the nouns that only say what a list is of."""

from __future__ import annotations

from collections.abc import Sequence

from olhos.claims import has, says
from olhos.perceive import Thing
from olhos.perceive.fit import is_chrome
from olhos.perceive.lists import is_a_choice, list_of
from olhos.read import naming
from olhos.read.attempt import Attempt, Referent, joined, select
from olhos.read.groups import items_called
from olhos.read.lexicon import concepts
from olhos.read.wording import Term


def value_named(attempt: Attempt, terms: Sequence[Term], places: Sequence[Referent]) -> Referent | None:
    """A row's button is not its value."""
    found = naming.named(attempt, "value", terms, places)
    texts = [part for each in found.things[:20] for part in each.written] if found else []
    return None if texts and all(part.within("button") and part.within("row") for part in texts) else found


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
    if not listed or noun.keys & concepts().choices:
        return listed
    is_a_sort = bool(noun.keys & concepts().sorts)
    if not is_a_sort and attempt.language.is_participle(noun.text):
        return False
    items = items_called(attempt.trial(), noun, [])
    if items is None:
        return is_a_sort and not all(map(_is_on_offer, holders))
    # On a board, a task may be in another column than those that were found.
    is_like_them = is_a_sort and any(part.is_like(items.things[0]) for each in holders for part in each.lineage(4))
    return is_like_them or any(item.holds(each) for item in items.things[:200] for each in holders)


def _is_on_offer(name: Thing) -> bool:
    """Whether it is an entry of a menu or of a strip of links."""
    strips = (is_a_choice(each) for each in map(list_of, name.lineage(3)) if each)
    return is_chrome(name) or name.within("tab") is not None or any(strips)
