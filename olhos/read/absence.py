"""What must be absent. Where the screen may show it without calling it so, the sentence is left unread."""

from __future__ import annotations

from collections.abc import Sequence

from olhos.claims import inside
from olhos.perceive.lists import lists_of_entries
from olhos.read import naming
from olhos.read.attempt import Attempt, Referent, select
from olhos.read.lexicon import concepts
from olhos.read.modifiers import PICTURES, Use
from olhos.read.tokens import UnreadError
from olhos.read.wording import Term

# The kinds of thing that may be what a word means, whatever their own words.
_UNCALLED = {"@fail": ("error",), "@confirm": ("dialog", "success"), "@success": ("success",), "@submit": ("form",)}


def wanted_absent(attempt: Attempt, kind: str, terms: Sequence[Term], places: Sequence[Referent], use: Use) -> Referent:
    forms = [form for form, keys in concepts().forms.items() if any(keys & term.keys for term in terms)]
    if kind in ("thing", "price", "number") and len(terms) == 1 and forms and not terms[0].proper:
        captioned = naming.named(attempt, "value", terms, places)
        return captioned or Referent(select(forms[0], *(inside(place.selector) for place in places)))
    if kind in PICTURES and not any(term.proper for term in terms):
        raise UnreadError("the model cannot rule out what a picture shows: say which pictures are there")
    if kind in ("thing", "item") and use.many and not any(term.proper for term in terms):
        notes = naming.candidates(attempt, "empty_state", places)
        is_general = all(attempt.language.is_in("entries", term.text) for term in terms)
        if notes and (is_general or all(attempt.glossary.holders(term) for term in terms) or len(notes) == 1):
            return Referent(select("item", *(inside(place.selector) for place in places)))
        if (
            is_general
            or any(term.keys & keys for term in terms for keys in concepts().shown_by.values())
            or attempt.page.sure("row")
            or (any(term.keys & concepts().sorts for term in terms) and _has_entries(attempt, places))
        ):
            raise UnreadError(
                "nothing says which list is meant, or that it is empty: name the list or quote its empty message"
            )
    uncalled = (each for key, kinds in _UNCALLED.items() if key in terms[0].keys for each in kinds)
    if len(terms) == 1 and not terms[0].proper and any(naming.candidates(attempt, each, places) for each in uncalled):
        raise UnreadError("it may be shown in other words: quote the text that must be absent", [terms[0].text])
    names = [term for term in terms if term.proper]
    if kind == "thing" and names and all(term.proper or term.keys & concepts().sorts for term in terms):
        attempt.loose |= len(names) < len(terms)  # "the CSV task" need not say "task"
        terms = names
    return naming.wanting(attempt, kind, terms, places)


def _has_entries(attempt: Attempt, places: Sequence[Referent]) -> bool:
    areas = places[-1].things[:20] if places else [attempt.page.root]
    return any(map(lists_of_entries, areas))


def require_room(places: Sequence[Referent]) -> None:
    """Nothing lies in a mere word, such as the link "Cart", so an absence there could not fail."""
    for place in places:
        is_a_word = bool(place.things) and all(each.texts <= 2 and each.box.height < 80 for each in place.things)
        if is_a_word and place.kind in ("text", "thing", "value", "group"):
            raise UnreadError("the screen only names that place, and does not show what is in it")
