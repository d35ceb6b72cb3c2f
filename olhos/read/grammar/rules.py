"""The meaning of each rule in grammar.lark, by its alias. A cost ranks the parses of one sentence."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import dropwhile, pairwise
from typing import Any

from olhos import claims as c
from olhos.claims import Claim, Condition, Selector
from olhos.claims.notation import parse_term
from olhos.read.grammar import selecting, statements
from olhos.read.grammar.forest import Costly, Leaf, Misparse
from olhos.read.grammar.phrases import Guess, Name, Phrase, Phrases, Place, Predicate
from olhos.read.grammar.selecting import LISTS, PICTURES, RECORDS, VALUES, condition, joined, selector, sure
from olhos.read.grammar.statements import HEADING, PAGE, all_present
from olhos.read.grammar.words import UnreadError, Word

_HOLDERS = frozenset("dialog form header footer sidebar navigation toolbar table listing breadcrumb menu".split())
_NAMED_BY_OF = _HOLDERS | RECORDS | set("button link tab field checkbox dropdown column section chart option".split())
_term: Any = cache(parse_term)


def _flat(parts: tuple[Any, ...]) -> Iterator[Any]:
    for part in parts:
        yield from _flat(part) if type(part) is tuple else (part,)


def gathered(*parts: Any) -> tuple[Any, ...]:
    return tuple(_flat(parts))


def _only(predicates: Any) -> Predicate:
    first, *others = gathered(predicates)
    if others:
        raise Misparse
    return first  # type: ignore[no-any-return]


# Clauses.


def all_hold(*claims: Claim) -> Claim:
    return c.all_of(*claims)


def one_holds(*claims: Claim) -> Claim:
    return c.any_of(*claims)


def both_ways(*claims: Claim) -> Claim:
    return c.agreed(*claims)


def untrue(opening: Leaf, claim: Claim, closing: Leaf) -> Claim:
    """Reading makes a claim stricter, and so would make its opposite weaker. Only the exact form is denied."""
    if opening.word.sentence[opening.word.end : closing.word.start] != claim.in_english():
        raise UnreadError("only the plain English of a claim may follow «it is false that»")
    return c.not_(claim)


def uncheckable(why: Leaf) -> Claim:
    return c.cannot(why.meaning)


def said_of(subjects: Phrases, predicates: tuple[Predicate, ...]) -> Claim:
    if predicates == (Predicate("in_order"),):
        return all_present(_in_order(subjects))
    is_denied = subjects.members[0].quantity == "no" or any(p.is_denied or p.verb == "gone" for p in predicates)
    claims = (statements.said_of(each, predicates) for each in subjects.members)
    return joined(claims, "any_of" if subjects.is_choice and not is_denied else "all_of")


def said_only_of(subjects: Phrases, predicate: Any) -> Claim:
    said, first = _only(predicate), subjects.members[0]
    if said.verb != "state" or said.is_denied or subjects.is_choice or not all(map(_is_one, subjects.members)):
        raise Misparse
    kind = first.kind or ("option" if said.object[1] == c.selected else "control")
    others = Selector(kind, (*map(selecting.placing, first.places), sure(condition(said, kind))))
    return c.all_of(said_of(subjects, (said,)), c.count(others, len(subjects.members)))


def _is_one(phrase: Phrase) -> bool:
    return phrase.quantity in ("", "the") and phrase.name is not None


def fragment(things: Phrases) -> Costly:
    claim = all_present(things)
    for thing in things.members:  # with no verb, unknown words are as likely a clause as a name
        is_plain = thing.is_bare and thing.name and not thing.name.is_label and not selecting.is_a_class(thing)
        if is_plain and not any(term.head == "looks_like" for term in claim.walk()):
            raise Misparse
    return Costly(claim, 2)


def said_of_the_page(predicates: tuple[Predicate, ...]) -> Costly:
    if predicates[0].verb not in selecting.HAVING | {"says", "pair"}:
        raise Misparse
    return Costly(statements.said_of(PAGE, predicates), 2)


def stated_pair(pair: Predicate) -> Costly:
    if pair.object[1].verb == "is" and not (pair.object[1].object.is_figure or pair.object[1].object.is_quoted):
        raise Misparse
    return Costly(statements.said_of(PAGE, [pair]), 2)


def shown_pair(pair: Predicate, verb: Predicate) -> Costly:
    if verb != Predicate("shown"):
        raise Misparse
    return stated_pair(pair)


def stated_value(subject: Phrase, value: Predicate) -> Claim:
    if subject.noun is not None and subject.name is None and subject.kind not in VALUES:
        raise Misparse  # 'error: "Too short"' names the error
    return statements.said_of(subject, [value])


def there_is(verb: Predicate, things: Phrases | Predicate) -> Claim:
    if verb.verb in ("gone", "removed", "loaded"):
        raise Misparse
    if isinstance(things, Predicate):
        return statements.said_of(PAGE, [replace(things, is_denied=verb.is_denied)])
    return all_present(things, is_denied=verb.is_denied)


def seen_clause(verb: Predicate, claim: Claim) -> Costly:
    if verb.is_denied:
        raise Misparse
    return Costly(claim, 1)


def in_each_row(*parts: Any) -> Claim:
    *verbs, things = parts
    if isinstance(things.quantity, str) or any(verb.is_denied for verb in verbs):
        raise Misparse
    return c.per_row(selector(things), things.quantity)


def on_page(verb: Predicate, page: Phrase) -> Costly:
    if page.role != "page" and not page.is_bare:
        raise Misparse
    return Costly(statements.present(replace(page, role="page"), is_denied=verb.is_denied), -1)


def fronted(place: Place | None, subjects: Phrases, predicates: tuple[Predicate, ...]) -> Claim:
    if any(each.role == "page" for each in subjects.members) or (place and place.relation != "inside"):
        raise Misparse
    return said_of(replace(subjects, members=tuple(_placed(each, place) for each in subjects.members)), predicates)


def document_title(title: Leaf, predicate: Any) -> Claim:
    said = _only(predicate)
    is_whole = said.verb in ("is", "reads") and not said.is_denied
    if title.meaning == "document":
        return c.titled(said.object.text if is_whole else condition(said, "text"))
    # The title of a page is in its tab or over its content.
    in_the_tab = c.says(said.object.text) if is_whole else condition(said, "text")
    return c.agreed(c.titled(in_the_tab), c.the(HEADING, condition(said, "heading")))


def number_of(things: Phrase, predicate: Any) -> Claim:
    said = _only(predicate)
    if said.verb not in ("is", "compare") or said.is_denied or things.quantity not in ("", "the"):
        raise Misparse
    return statements.counted(things, condition(said, "value"))


def nothing_found(no: Leaf, _: Name, found: Leaf) -> Claim:
    return c.exists(c.text(Name((no.word, found.word)).written))


def themed(theme: Leaf) -> Claim:
    return c.the(c.screen(), c.colour(theme.meaning))


def verb(*leaves: Any) -> Predicate:
    said = [each.verb if isinstance(each, Predicate) else each.meaning for each in leaves if _sort(each) != "NOT"]
    denials = sum(each.is_denied if isinstance(each, Predicate) else each.sort == "NOT" for each in leaves)
    if denials > 1:
        raise Misparse
    return Predicate(said[-1], is_denied=bool(denials))


def _sort(part: Any) -> str:
    return part.sort if isinstance(part, Leaf) else ""


# Phrases.


def listed(*parts: Any) -> Phrases:
    members: list[Phrase] = [each for each in parts if isinstance(each, Phrase)]
    first, last, is_choice = members[0], members[-1], "OR" in map(_sort, parts)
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
        return member if member.is_determined else replace(member, quantity="no")
    if member.name is None and {member.kind, first.kind, last.kind} <= {"link", "button", "tab", "option"}:
        follows = last.name and last.word and last.word.start < last.name.words[0].start
        member = replace(member, name=last.name if follows else None if member.is_determined else first.name)
    if is_choice and not member.conditions:
        before = () if member.is_determined or first.is_modified else first.conditions
        member = replace(member, conditions=last.conditions if last.is_modified else before)
    return replace(member, places=last.places) if last.is_modified and not member.is_modified else member


def _in_order(things: Phrases) -> Phrases:
    if things.is_choice or not things.members[1:]:
        raise Misparse
    pairs = pairwise(things.members)
    return Phrases((*(_placed(one, Place("before", other)) for one, other in pairs), things.members[-1]))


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


def _placed(phrase: Phrase, place: Place | None) -> Phrase:
    return replace(phrase, places=(*phrase.places, place), is_modified=True) if place else phrase


def placed(phrase: Phrase, place: Place | None) -> Costly:
    if phrase.role == "page":
        raise Misparse
    return Costly(replace(_placed(phrase, place), is_open=bool(place and place.landmark)), phrase.is_open)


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
    if part.name is None and part.kind in _NAMED_BY_OF and not owner.is_counted and owner.quantity != "no":
        name = owner.name if owner.is_bare else Name((owner.word,)) if owner.role == "record" and owner.word else None
        if name and owner.rank is None and not owner.conditions:
            return Costly(replace(part, name=name, places=owner.places, is_modified=owner.is_modified), 0)
    if part.kind == "column" and (owner.kind == "row" or owner.is_bare):
        part = replace(part, noun=c.cell())
    if part.name is None and part.kind in PICTURES and owner.is_bare and owner.quantity != "the":
        raise Misparse  # it is what the picture shows
    if owner.name and not owner.is_determined and not owner.name.is_quoted and (part.is_bare or part.kind in VALUES):
        is_a_title = part.name and part.name.is_label and not part.name.is_quoted and not part.is_determined
        if is_a_title or not owner.name.is_label:
            raise Misparse  # "Call of Duty", "date of birth"
    return Costly(replace(_placed(part, Place("of", owner)), is_open=True), 0)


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
    picture = replace(picture, conditions=(_depiction(subject),), is_modified=True)
    return Costly(quantified(quantity[0], picture) if quantity else picture, -2 * len(subject.words))


def _depiction(subject: Name) -> Condition:
    """The model sees one subject. It cannot count, deny, or tell that all of several are there."""
    classes = {name for word in subject.words for name in word.meanings if name != "NUMBER" or "A" not in word.meanings}
    if classes & {"AND", "OR", "NOT", "NO", "WITHOUT", "NUMBER", "BE", "REFUSED", "SHOWN"}:
        raise Misparse
    after = dropwhile(lambda word: not word.meanings.keys() & {"RELATION", "WITH", "AT"}, subject.words)
    if any(word.case == "capital" or word.meanings.keys() & {"NOUN", "PAGE", "ZONE"} for word in after):
        raise Misparse  # it is where the picture stands
    return c.depicts(Guess(subject.written))


def _restricted(phrase: Phrase, predicates: Any) -> Phrase:
    said = [each for each in gathered(predicates) if each != Predicate("shown")]
    if phrase.role == "page" and not (phrase.name and all(each.verb == "contain" for each in said)):
        raise Misparse
    if phrase.kind in LISTS and any(each.verb == "pair" for each in said):  # it is said of a row
        raise Misparse
    conditions = (condition(each, phrase.kind or "item") for each in said)
    return replace(phrase, conditions=(*phrase.conditions, *conditions), is_modified=True)


def restricted(phrase: Phrase, predicates: Any) -> Costly:
    """After another phrase it may be said of either, and both are tried. A lone state is more likely a predicate."""
    return Costly(_restricted(phrase, predicates), 1 + (phrase.is_bare and not phrase.is_determined))


def bracketed(phrase: Phrase, predicates: tuple[Predicate, ...]) -> Costly:
    return Costly(_restricted(phrase, predicates), phrase.is_open)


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
        said = c.colour(word.meaning) if word.sort == "COLOUR" else _term(word.meaning)
        return Costly(replace(phrase, conditions=(said, *phrase.conditions), doubt=doubt), 0)
    if phrase.rank is not None:
        raise Misparse
    may_be_a_name = phrase.name is not None and not phrase.name.is_label and phrase.kind in selecting.FIELDS
    if phrase.places and phrase.places[-1].relation == "of" and phrase.places[-1].landmark:
        owner = Place("of", replace(phrase.places[-1].landmark, rank=_term(word.meaning)))
        return Costly(replace(phrase, places=(*phrase.places[:-1], owner)), 1)
    return Costly(replace(phrase, rank=_term(word.meaning), doubt=doubt), 3 * may_be_a_name)


def kind(word: Leaf) -> Phrase:
    return Phrase(_term(word.meaning), word.word, doubt=word.word.text * (word.word.case == "capital"))


def record(noun: Leaf | Word) -> Phrase:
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


def _whole(name: Name) -> Name:
    """A name does not break off, and many small words in a row are a clause that the grammar lacks."""
    last = name.words[-1]
    if last.case == "lower" and last.meanings.keys() & {"A", "THE", "OF", "AND", "WITH"}:
        raise Misparse
    if not name.is_label and len(name.words) > 4:
        raise Misparse
    return name


def bare(name: Name) -> Costly:
    return Costly(Phrase(name=_whole(name)), _cost(name))


def name_first(name: Name, noun: Phrase) -> Costly:
    if name.language.head_first:
        raise Misparse
    if noun.word and "SITE" in noun.word.meanings and name.written.casefold() not in name.language.scenes:
        raise Misparse  # "Mobile app"
    if noun.role == "record" and not name.is_label and noun.word:  # "open orders"
        return Costly(Phrase(name=Name((*name.words, noun.word))), 0)
    return Costly(replace(noun, name=_whole(name)), _cost(name))


def noun_first(noun: Phrase, name: Name) -> Costly:
    if not (name.is_label or name.language.head_first):
        raise Misparse
    is_valued = name.is_figure and not name.is_quoted
    if is_valued and noun.kind in ("row", "item", "column") and name.written.isdigit():
        raise UnreadError(f"«{name.written}» may be its name or its place: quote it, or write «the second row»")
    return Costly(replace(noun, name=_whole(name)), 0 if name.is_quoted else 1 + 2 * is_valued)


def classed(first: Any, second: Any) -> Costly:
    """'The loan "Night Ferry"'."""
    quote, noun = (first, second) if isinstance(first, Leaf) else (second, first)
    if noun.words[0].case == "capital":
        raise Misparse
    conditions = (c.headed(Guess(noun.written)),)
    return Costly(Phrase(name=Name((quote.word,)), role="record", conditions=conditions), 2)


def exact_text(quote: Leaf) -> Phrase:
    return Phrase(c.text(), name=Name((quote.word,)), role="exact")


# Places.


def relation(word: Leaf, landmark: Phrase) -> Costly | Place | None:
    if landmark.is_bare and landmark.name and landmark.name.is_figure and not landmark.name.is_quoted:
        raise Misparse
    if landmark.role != "page" or landmark.name:
        # "Log in button" has no place in it.
        is_unmarked = not (
            landmark.is_determined or word.word.language.head_first or (landmark.name and landmark.name.is_label)
        )
        return Costly(Place(word.meaning, landmark), 4 * is_unmarked)
    if word.meaning in ("left_of", "right_of"):
        return Place("", condition=c.at(word.meaning.removesuffix("_of")))
    if word.meaning != "inside":
        raise Misparse
    return None  # "on the page" says no more


def between(first: Phrase, last: Phrase) -> Place:
    if any(each.name and each.name.is_figure for each in (first, last)):
        raise Misparse
    return Place("", condition=c.all_of(c.after(selector(first)), c.before(selector(last))))


def zone(word: Leaf, *rest: Any) -> Place:
    frame = rest[-1] if rest and isinstance(rest[-1], Phrase) else PAGE
    if frame.role == "page" and not frame.name:
        return Place("", condition=c.at(word.meaning))
    within = selector(frame, "group")
    if word.meaning in ("top", "bottom") and not rest[1:] and within.head in LISTS | {"group", "column", "menu"}:
        return Place("", condition=c.inside(c.item(c.inside(within), c.nth(1 if word.meaning == "top" else -1))))
    return Place("", frame, c.at(word.meaning, within))


def aligned_with(word: Leaf, other: Phrase) -> Place:
    return Place("", other, c.aligned(selector(other), word.meaning))


def in_window(_: Leaf) -> Place:
    return Place("", condition=c.inside(Selector("window")))


# Predicates.


def being(verb: Predicate, complements: Any) -> tuple[Predicate, ...]:
    said = gathered(complements)
    if verb.verb in ("gone", "removed") or sum(each.verb in ("is", "identified") for each in said) > 1:
        raise Misparse
    if verb.is_denied and said[1:]:
        raise UnreadError("it may deny each of these, or all of them together: write a sentence for each")
    return tuple(replace(each, is_denied=verb.is_denied) for each in said)


def being_one_of(verb: Predicate, *complements: Predicate) -> tuple[Predicate, ...]:
    if verb.is_denied:
        return tuple(replace(each, is_denied=True) for each in complements)
    return (Predicate("any_of", complements),)


def state_there(state: Predicate, place: Place | None) -> tuple[Predicate]:
    if place and place.relation != "inside":
        raise Misparse
    return (Predicate("state_there", (state, place)) if place else state,)


def also_shown(complements: tuple[Predicate, ...], word: Leaf) -> tuple[Predicate, ...]:
    return (*complements, Predicate(word.meaning))


def appearing(verb: Predicate, place: Place | None = None) -> Predicate:
    return replace(verb, object=place)


def appearing_so(verb: Predicate, *said: Any) -> Costly:
    """ "Is shown in the table with role Admin", "is visible and enabled"."""
    if verb != Predicate(verb.verb) or verb.verb not in ("shown", "listed"):
        raise Misparse
    place = said[0] if said[1:] else None
    return Costly(Predicate("shown_so", (replace(verb, object=place), said[-1])), 1)


def appearing_coloured(verb: Predicate, *words: Leaf) -> tuple[Predicate, ...]:
    return being(verb, coloured(*words).meaning)


def showing(verb: Predicate, subject: Name) -> Costly:
    if verb.verb != "show":
        raise Misparse
    return Costly(Predicate("pictures", _depiction(subject), verb.is_denied), -2 * len(subject.words))


def appearing_times(verb: Predicate, number: int | Condition) -> Predicate:
    if verb.verb not in ("shown", "listed"):
        raise Misparse
    return Predicate("times", number, verb.is_denied)


def appearing_in_order(verb: Predicate) -> Predicate:
    return Predicate("in_order" if verb.verb in ("shown", "listed") else "", is_denied=verb.is_denied)


def having(verb: Predicate, parts: Phrases) -> Predicate:
    part = parts.members[0]
    is_a_participle = part == Phrase(name=part.name) and part.name and part.name.written.endswith("ed")
    if verb.verb == "have" and is_a_participle and not parts.members[1:] and not part.name.is_label:
        return Predicate("is", part.name, verb.is_denied)  # "the code has expired"
    return replace(verb, object=parts)


def having_only(verb: Predicate, name: Name) -> Predicate:
    if not name.is_label or name.is_figure:
        raise Misparse
    return Predicate("only", name, verb.is_denied)


def having_in_order(verb: Predicate, parts: Phrases) -> Predicate:
    if verb.is_denied:
        raise Misparse
    return having(verb, _in_order(parts))


def having_so(verb: Predicate, parts: Phrases, state: Predicate, noun: Leaf | None = None) -> Predicate:
    if noun and noun.meaning != "option()":
        raise Misparse
    return having(verb, replace(parts, members=tuple(_restricted(each, state) for each in parts.members)))


def saying(verb: Predicate | Leaf, words: Name | Leaf, rivals: tuple[Leaf, ...] = ()) -> Predicate:
    head, is_denied = (verb.meaning, False) if isinstance(verb, Leaf) else (verb.verb, verb.is_denied)
    name = Name((words.word,)) if isinstance(words, Leaf) else words
    texts = (name.text, *(rival.meaning for rival in rivals))
    if head in ("means", "depicts") or (head in ("matches", "tells") and name.is_quoted):
        return Predicate("ready", Condition(head, texts), is_denied)
    if head == "looks_like" and name.is_quoted:
        return Predicate(head, texts, is_denied)
    if rivals or (name.is_free and head not in ("says", "reads")):
        raise Misparse
    if head == "equals" and (name.is_quoted or name.is_figure):
        return Predicate("compare", c.equals(name.amount), is_denied)
    return Predicate(
        *{"equals": ("is", name), "costs": ("costs", Predicate("is", name))}.get(head, (head, name)), is_denied
    )


def costing(verb: Predicate, amount: Predicate) -> Predicate:
    if verb.verb != "costs" or amount.verb != "compare":
        raise Misparse
    return replace(verb, object=amount)


def equal_to(verb: Predicate, other: Phrase) -> Predicate:
    if verb.verb not in ("equals", "matches") or other.quantity not in ("the", "the one"):
        raise Misparse
    return Predicate("compare", c.equals(selector(other, "value")), verb.is_denied)


def starting(*parts: Any) -> Predicate:
    *denials, end, name = parts
    return Predicate("starts", (int(end.meaning), name), bool(denials))


def preceding(word: Leaf, other: Phrase) -> Predicate:
    return Predicate("place", Place(word.meaning, other))


def all_apply(predicates: tuple[Predicate, ...]) -> Predicate:
    return Predicate("all_of", predicates)


def one_applies(*predicates: Any) -> Predicate:
    return Predicate("any_of", tuple(map(_only, predicates)))


def failing(predicate: Any) -> Predicate:
    return Predicate("fails", _only(predicate))


def lying(place: Place | None) -> Predicate:
    return Predicate("place", place) if place else Predicate("shown")


def marked_as(name: Name) -> Costly:
    return Costly(Predicate("ready", c.marked(name.text)), 0)


def described_as(word: Leaf, quote: Leaf) -> Predicate:
    return Predicate("ready", Condition(word.meaning, (quote.meaning,)))


def called_so(name: Name) -> Predicate:
    return Predicate("ready", c.called(name.text))


def identified(others: Phrases) -> Costly:
    return Costly(Predicate("identified", others), 1)


def ranked(word: Leaf) -> Predicate:
    return Predicate("rank", _term(word.meaning) if word.sort == "RANK" else c.nth(int(word.meaning)))


def sized(first: Any, second: Any) -> Predicate:
    if isinstance(second, Phrase):
        side, comparison = first.meaning.split()
        return Predicate("ready", Condition(side, (Condition(comparison, (selector(second),)),)))
    return Predicate("ready", Condition(second.meaning, (first,)))


def in_theme(theme: Leaf) -> Predicate:
    return Predicate("theme", theme.meaning)


def in_state(word: Leaf) -> Predicate:
    is_vague = word.meaning in (
        "active",
        "open",
        "closed",
        "usable",
        "available",
    )  # what these mean depends on the subject
    return Predicate("state", (word.word.text, word.meaning if is_vague else _term(word.meaning)))


def coloured(*words: Leaf) -> Costly:
    colour, *others = sorted(words, key=lambda word: word.sort != "COLOUR")
    said = c.colour(colour.meaning, *filter(None, (each.meaning for each in others)))
    may_be_a_number = colour.meaning.startswith("#") and not others
    return Costly(Predicate("state", (colour.word.text, said)), 6 * may_be_a_number)


def sorted_by(*parts: Any) -> Predicate:
    key = next((each for each in parts if isinstance(each, Name)), None)
    return Predicate("sorted", (key, next((each.meaning for each in parts if isinstance(each, Leaf)), "")))


def sort_key(name: Name, noun: Leaf | None = None) -> Name:
    if noun and noun.meaning != "column()":
        raise Misparse
    return name


def at_figure(name: Name) -> Predicate:
    if not name.is_figure:
        raise Misparse
    return Predicate("is", name)


def paired(key: Name, *rest: Any) -> Costly:
    *joint, value = rest
    is_plain = not key.is_label or key.words[0].case == "opening"
    is_marked = value.verb == "compare" or value.object.is_label
    if key.is_figure or not is_marked or not (joint or is_plain or (value.verb == "is" and value.object.is_quoted)):
        raise Misparse
    is_known = not key.is_quoted and key.written.casefold() in key.language.keys
    return Costly(Predicate("pair", (key, value)), -3 if is_known else 1 - 2 * len(joint))


def compared(*parts: Any) -> Predicate:
    if not parts[1:]:
        return Predicate("is", _whole(parts[0]))
    word, other = parts if isinstance(parts[0], Leaf) else reversed(parts)
    if isinstance(other, Phrase):
        if word.sort != "COMPARE" or other.quantity not in ("the", "the one"):
            raise Misparse
        return Predicate("compare", Condition(word.meaning, (selector(other, "value"),)))
    if word.meaning == "equals":
        return Predicate("is", other)
    if not (other.is_figure or (word.sort == "COMPARE" and other.is_quoted) or any(map(str.isdigit, other.written))):
        raise Misparse
    if word.sort != "COMPARE" and not other.is_figure:
        raise Misparse
    return Predicate("compare", Condition(word.meaning, (other.amount,)))


def in_range(low: Name, high: Name) -> Predicate:
    if not (low.is_figure and high.is_figure):
        raise Misparse
    return Predicate("compare", c.all_of(c.at_least(low.amount), c.at_most(high.amount)))


# Names.


def _oddness(word: Word) -> int:
    """How unlikely it is to be a part of a name."""
    if word.key in word.language.little and word.case == "lower":
        return 3
    return 2 * bool(word.meanings.keys() - {"NAME", "ANY", "NUMBER", "UNSEEN", "QUOTE"})


def one_word(first: Leaf) -> Costly:
    word = first.word
    is_little = word.key in word.language.little
    if is_little and (word.case == "lower" or (word.case == "opening" and "DETERMINER" in word.meanings)):
        raise Misparse
    is_spelled = "NUMBER" in word.meanings and word.text.isalpha()
    return Costly(Name((word,)), _oddness(word) + 2 * is_spelled)


def next_word(name: Name, word: Leaf) -> Costly:
    meanings = word.word.meanings.keys()
    is_a_verb = meanings & {"HAVE", "SAY"} and not meanings & {"NOUN"} and word.word.key.endswith(("s", "have"))
    if is_a_verb or len(name.words) >= 10:
        raise Misparse
    # Where a label follows small letters, the one is more likely the other's key: "status Paid".
    is_a_turn = not name.is_label and Name((word.word,)).is_label
    return Costly(Name((*name.words, word.word)), _oddness(word.word) + 2 * is_a_turn)


def free_word(*parts: Any) -> Costly:
    before = parts[0].words if parts[1:] else ()
    if len(before) >= 24:
        raise Misparse
    return Costly(Name((*before, parts[-1].word), is_free=True), 2)
