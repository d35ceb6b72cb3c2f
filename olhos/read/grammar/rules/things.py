"""The rules that make a phrase: some things, with their name, number and owner."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import dropwhile, pairwise
from typing import Any

from olhos import claims as c
from olhos.claims import Condition
from olhos.read.grammar.conditions import condition
from olhos.read.grammar.forest import Costly, Leaf, Misparse
from olhos.read.grammar.phrases import Guess, Name, Phrase, Phrases, Place, Predicate
from olhos.read.grammar.presence import PAGE
from olhos.read.grammar.rules.parts import gathered, sort_of, term_of
from olhos.read.grammar.selecting import FIELDS, LISTS, PICTURES, RECORDS, VALUES, selector
from olhos.read.grammar.words import Token, UnreadError

_HOLDERS = frozenset("dialog form header footer sidebar navigation toolbar table listing breadcrumb menu".split())
_NAMED_BY_OF = _HOLDERS | RECORDS | set("button link tab field checkbox dropdown column section chart option".split())


def listed(*parts: Any) -> Phrases:
    members: list[Phrase] = [each for each in parts if isinstance(each, Phrase)]
    first, last, is_choice = members[0], members[-1], "OR" in map(sort_of, parts)
    if not members[1:]:
        return Phrases((first,))
    if first.is_bare and last.noun is not None and last.name is not None and not last.is_determined:
        if not (last.is_plural or is_choice):
            raise Misparse  # "the Terms and Conditions link"
        members = [
            replace(each, noun=last.noun, word=None) if each.is_bare or each is last else each for each in members
        ]
    elif first.noun is not None and first.name is not None and first.is_plural:  # "the tabs Books and Toys"
        members = [
            replace(each, noun=first.noun, word=None) if each.is_bare or each is first else each for each in members
        ]
    return Phrases(tuple(_sharing(each, first, last, is_choice) for each in members), is_choice)


def _sharing(member: Phrase, first: Phrase, last: Phrase, is_choice: bool) -> Phrase:
    """What stands before the first member of a list, or after the last, is said of the others too."""
    if first.quantity == "no":  # a denial is stricter without it
        if is_choice and member.quantity not in ("", "a", "the", "no"):
            raise Misparse
        return replace(member, quantity="no") if is_choice or not member.is_determined else member
    if member.name is None and {member.kind, first.kind, last.kind} <= {"link", "button", "tab", "option"}:
        follows = last.name and last.word and last.word.start < last.name.words[0].start
        member = replace(member, name=last.name if follows else None if member.is_determined else first.name)
    if is_choice and not member.conditions:
        before = () if member.is_determined or first.is_modified else first.conditions
        member = replace(member, conditions=last.conditions if last.is_modified else before)
    return replace(member, places=last.places) if last.is_modified and not member.is_modified else member


def in_order(things: Phrases) -> Phrases:
    if things.is_choice or not things.members[1:]:
        raise Misparse
    pairs = pairwise(things.members)
    return Phrases((*(one.placed(Place("before", other)) for one, other in pairs), things.members[-1]))


def quantified(quantity: Any, phrase: Phrase) -> Phrase:
    number, is_every = quantity if isinstance(quantity, tuple) else (quantity, False)
    if is_every and (not phrase.is_plural or (phrase.is_bare and phrase.name and phrase.name.is_label)):
        raise Misparse
    if number == "the" and phrase.word and phrase == record(phrase.word) and not phrase.is_plural:
        phrase = Phrase(name=Name((phrase.word,)))  # "the order" is no entry of a list
    return replace(phrase, quantity=number, is_every=is_every)


def determiner(word: Leaf) -> Any:
    return {"both": (2, True), "several": c.at_least(2)}.get(word.meaning, word.meaning)


def of_the(number: int | Condition) -> Costly:
    return Costly(number, 1)


def all_of_them(word: Leaf, number: Leaf) -> tuple[int, bool]:
    if word.meaning not in ("the", "every"):
        raise Misparse
    return int(number.meaning), True


def whole_number(number: Leaf) -> Costly:
    return Costly(int(number.meaning), int("DETERMINER" in number.word.meanings))


def bound(first: Leaf, second: Leaf | Phrase) -> Condition:
    if isinstance(second, Phrase):
        return Condition(first.meaning, (selector(second, "value"),))
    number, comparison = (first, second) if first.sort == "NUMBER" else (second, first)
    return Condition(comparison.meaning, (int(number.meaning),))


def placed(phrase: Phrase, place: Place | None) -> Costly:
    if phrase.role == "page":
        raise Misparse
    return Costly(replace(phrase.placed(place), is_open=bool(place and place.landmark)), phrase.is_open)


def owned(part: Phrase, owner: Phrase) -> Costly:
    """ "The price of Lamp" is in Lamp's row, and "a list of loans" is named so."""
    if part.role == "page" and owner.is_bare and not (part.name or owner.is_modified):
        return Costly(replace(part, name=owner.name), 0)
    if part.role == "page" or part.is_modified or (owner.is_bare and owner.name and owner.name.is_figure):
        raise Misparse
    if owner == replace(PAGE, word=owner.word, quantity=owner.quantity):
        return Costly(part, 0)
    if part.name is None and part.kind in ("value", "text") and part.quantity in ("", "the") and part.rank is None:
        return Costly(owner, 0)
    if part.name is None and part.kind in _NAMED_BY_OF and (name := _as_a_name(owner)):
        return Costly(replace(part, name=name, places=owner.places, is_modified=owner.is_modified), 0)
    if part.kind == "column" and (owner.kind == "row" or owner.is_bare):
        part = replace(part, noun=c.cell())
    _check_owner(part, owner)
    return Costly(replace(part.placed(Place("of", owner)), is_open=True), 0)


def _check_owner(part: Phrase, owner: Phrase) -> None:
    if part.name is None and part.kind in PICTURES and owner.is_bare and owner.quantity != "the":
        raise Misparse  # it is what the picture shows
    if owner.name and not owner.is_determined and not owner.name.is_quoted and (part.is_bare or part.kind in VALUES):
        is_a_title = part.name and part.name.is_label and not part.name.is_quoted and not part.is_determined
        if is_a_title or not owner.name.is_label:
            raise Misparse  # "Call of Duty", "date of birth"


def _as_a_name(owner: Phrase) -> Name | None:
    if owner.is_counted or owner.quantity == "no" or owner.rank is not None or owner.conditions:
        return None
    return owner.name if owner.is_bare else Name((owner.word,)) if owner.role == "record" and owner.word else None


def possessed(owner: Phrase, part: Phrase) -> Costly:
    if owner.role == "page" and not owner.name:
        return Costly(part, 0)
    if part.name is None and part.kind in ("value", "text") and part.rank is None:
        return Costly(owner, 0)
    return Costly(replace(part, places=(*part.places, Place("of", owner))), 0)


def compound(owner: Phrase, part: Phrase) -> Costly:
    """ "The dialog title", "the Save button text"."""
    if owner.noun is None or part.noun is None or not (owner.kind in _HOLDERS or owner.name):
        raise Misparse
    return Costly(possessed(owner, part).meaning, 1)


def meant_for(phrase: Phrase, purpose: Name) -> Phrase:
    if phrase.name or phrase.is_modified or phrase.kind not in ("button", "link", "field", "checkbox", "option"):
        raise Misparse
    if re.search(r"/|\w\.\w", purpose.written):
        raise UnreadError(f"«{purpose.written}» may be where it leads, which is not on the screen: name it by its text")
    return replace(phrase, name=purpose, is_modified=True)


def named(phrase: Phrase, name: Name) -> Costly:
    if phrase.noun is None and phrase.name and not phrase.name.is_label and phrase.role != "page":
        noun = Guess(phrase.name.written)
        return Costly(replace(phrase, name=name, role="record", conditions=(*phrase.conditions, c.headed(noun))), 0)
    if phrase.name:
        raise Misparse
    return Costly(replace(phrase, name=name), phrase.is_open)


def pictured(*parts: Any) -> Costly:
    *quantity, noun, subject = parts
    picture = kind(noun)
    if picture.kind not in PICTURES:
        raise Misparse
    picture = replace(picture, conditions=(depiction(subject),), is_modified=True)
    return Costly(quantified(quantity[0], picture) if quantity else picture, -2 * len(subject.words))


def depiction(subject: Name) -> Condition:
    """The model sees one subject. It cannot count, deny, or tell that all of several are there."""
    classes = {name for word in subject.words for name in word.meanings if name != "NUMBER" or "A" not in word.meanings}
    if classes & {"AND", "OR", "NOT", "NO", "WITHOUT", "NUMBER", "BE", "REFUSED", "SHOWN"}:
        raise Misparse
    after = dropwhile(lambda word: not word.meanings.keys() & {"RELATION", "WITH", "AT"}, subject.words)
    if any(word.case == "capital" or word.meanings.keys() & {"NOUN", "PAGE", "ZONE"} for word in after):
        raise Misparse  # it is where the picture stands
    return c.depicts(Guess(subject.written))


def restrict(phrase: Phrase, predicates: Any) -> Phrase:
    said = [each for each in gathered(predicates) if each != Predicate("shown")]
    if phrase.role == "page" and not (phrase.name and all(each.verb == "contain" for each in said)):
        raise Misparse
    if phrase.kind in LISTS and any(each.verb == "pair" for each in said):  # it is said of a row
        raise Misparse
    conditions = (condition(each, phrase.kind or "item") for each in said)
    return replace(phrase, conditions=(*phrase.conditions, *conditions), is_modified=True)


def restricted(phrase: Phrase, predicates: Any) -> Costly:
    """After another phrase it may be said of either, and both are tried. A lone state is more likely a predicate."""
    return Costly(restrict(phrase, predicates), 1 + (phrase.is_bare and not phrase.is_determined))


def bracketed(phrase: Phrase, predicates: tuple[Predicate, ...]) -> Costly:
    return Costly(restrict(phrase, predicates), phrase.is_open)


def seen(phrase: Phrase, word: Leaf) -> Costly:
    if word.meaning not in ("shown", "listed"):
        raise Misparse
    return Costly(replace(phrase, role="record") if word.meaning == "listed" and phrase.is_bare else phrase, 1)


def with_parts(parts: Phrases) -> Predicate:
    return Predicate("contain", parts)


def without_parts(parts: Phrases) -> Predicate:
    return Predicate("contain", parts, is_denied=True)


def qualified(word: Leaf, phrase: Phrase) -> Costly:
    is_an_entry = word.sort == "RANK" or word.meaning == "done"
    if phrase.role == "page" or (phrase.is_bare and not (is_an_entry and phrase.name and not phrase.name.is_label)):
        raise Misparse
    # "Active tab" and "the first name field" may be names.
    doubt = word.word.text if word.word.case == "opening" else phrase.doubt
    if word.sort != "RANK":
        said = c.colour(word.meaning) if word.sort == "COLOUR" else term_of(word.meaning)
        return Costly(replace(phrase, conditions=(said, *phrase.conditions), doubt=doubt), 0)
    if phrase.rank is not None:
        raise Misparse
    may_be_a_name = phrase.name is not None and not phrase.name.is_label and phrase.kind in FIELDS
    if phrase.places and phrase.places[-1].relation == "of" and phrase.places[-1].landmark:
        owner = Place("of", replace(phrase.places[-1].landmark, rank=term_of(word.meaning)))
        return Costly(replace(phrase, places=(*phrase.places[:-1], owner)), 1)
    return Costly(replace(phrase, rank=term_of(word.meaning), doubt=doubt), 3 * may_be_a_name)


def kind(word: Leaf) -> Phrase:
    return Phrase(term_of(word.meaning), word.word, doubt=word.word.text * (word.word.case == "capital"))


def record(noun: Leaf | Token) -> Phrase:
    return Phrase(word=noun.word if isinstance(noun, Leaf) else noun, role="record")


def page(word: Leaf) -> Phrase:
    if "SITE" in word.word.meanings and word.word.case != "lower":
        raise Misparse
    return replace(PAGE, word=word.word)


def _cost(name: Name) -> int:
    """A figure is more likely a count or a value than a name."""
    return (
        0 if name.is_quoted else sum(2 if at == 0 else 1 for at, w in enumerate(name.words) if "NUMBER" in w.meanings)
    )


def whole(name: Name) -> Name:
    """A name does not break off, and many small words in a row are a clause that the grammar lacks."""
    last = name.words[-1]
    if last.case == "lower" and last.meanings.keys() & {"A", "THE", "OF", "AND", "WITH"}:
        raise Misparse
    if not name.is_label and len(name.words) > 4:
        raise Misparse
    return name


def bare(name: Name) -> Costly:
    return Costly(Phrase(name=whole(name)), _cost(name))


def name_first(name: Name, noun: Phrase) -> Costly:
    if name.language.head_first or (noun.is_plural and "NUMBER" in name.words[0].meanings):
        raise Misparse
    if noun.word and "SITE" in noun.word.meanings and name.written.casefold() not in name.language.scenes:
        raise Misparse  # "Mobile app"
    if noun.role == "record" and not name.is_label and noun.word:  # "open orders"
        return Costly(Phrase(name=Name((*name.words, noun.word))), 0)
    return Costly(replace(noun, name=whole(name)), _cost(name))


def noun_first(noun: Phrase, name: Name) -> Costly:
    if not (name.is_label or name.language.head_first):
        raise Misparse
    is_valued = name.is_figure and not name.is_quoted
    if is_valued and noun.kind in ("row", "item", "column") and name.written.isdigit():
        raise UnreadError(f"«{name.written}» may be its name or its place: quote it, or write «the second row»")
    return Costly(replace(noun, name=whole(name)), 0 if name.is_quoted else 1 + 2 * is_valued)


def classed(first: Any, second: Any) -> Costly:
    """'The loan "Night Ferry"'."""
    quote, noun = (first, second) if isinstance(first, Leaf) else (second, first)
    if noun.words[0].case == "capital":
        raise Misparse
    conditions = (c.headed(Guess(noun.written)),)
    return Costly(Phrase(name=Name((quote.word,)), role="record", conditions=conditions), 2)


def exact_text(quote: Leaf) -> Phrase:
    return Phrase(c.text(), name=Name((quote.word,)), role="exact")
