"""The rules that make a claim."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from olhos import claims as c
from olhos.claims import Claim, Selector
from olhos.read.grammar import statements
from olhos.read.grammar.conditions import HAVING, condition
from olhos.read.grammar.forest import Costly, Leaf, Misparse
from olhos.read.grammar.phrases import Name, Phrase, Phrases, Place, Predicate
from olhos.read.grammar.presence import HEADING, PAGE, all_present, counted, present
from olhos.read.grammar.rules.parts import single, sort_of
from olhos.read.grammar.rules.things import in_order
from olhos.read.grammar.selecting import VALUES, is_a_class, joined, placing, selector, sure
from olhos.read.grammar.words import UnreadError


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
        return all_present(in_order(subjects))
    is_denied = subjects.members[0].quantity == "no" or any(p.is_denied or p.verb == "gone" for p in predicates)
    claims = (statements.said_of(each, predicates) for each in subjects.members)
    return joined(claims, "any_of" if subjects.is_choice and not is_denied else "all_of")


def said_only_of(subjects: Phrases, predicate: Any) -> Claim:
    said, first = single(predicate), subjects.members[0]
    if said.verb != "state" or said.is_denied or subjects.is_choice or not all(map(_is_one, subjects.members)):
        raise Misparse
    kind = first.kind or ("option" if said.object[1] == c.selected else "control")
    others = Selector(kind, (*map(placing, first.places), sure(condition(said, kind))))
    return c.all_of(said_of(subjects, (said,)), c.count(others, len(subjects.members)))


def _is_one(phrase: Phrase) -> bool:
    return phrase.quantity in ("", "the") and phrase.name is not None


def fragment(things: Phrases) -> Costly:
    claim = all_present(things)
    for thing in things.members:  # with no verb, unknown words are as likely a clause as a name
        is_plain = thing.is_bare and thing.name and not thing.name.is_label and not is_a_class(thing)
        if is_plain and not any(term.head == "looks_like" for term in claim.walk()):
            raise Misparse
    return Costly(claim, 2)


def said_of_the_page(predicates: tuple[Predicate, ...]) -> Costly:
    if predicates[0].verb not in HAVING | {"says", "pair"}:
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
    return Costly(present(replace(page, role="page"), is_denied=verb.is_denied), -1)


def fronted(place: Place | None, subjects: Phrases, predicates: tuple[Predicate, ...]) -> Claim:
    if any(each.role == "page" for each in subjects.members) or (place and place.relation != "inside"):
        raise Misparse
    return said_of(replace(subjects, members=tuple(each.placed(place) for each in subjects.members)), predicates)


def document_title(title: Leaf, predicate: Any) -> Claim:
    said = single(predicate)
    is_whole = said.verb in ("is", "reads") and not said.is_denied
    if title.meaning in ("document", "url"):
        return (c.url if title.meaning == "url" else c.titled)(
            said.object.text if is_whole else condition(said, "text")
        )
    # The title of a page is in its tab or over its content.
    in_the_tab = c.says(said.object.text) if is_whole else condition(said, "text")
    return c.agreed(c.titled(in_the_tab), c.the(HEADING, condition(said, "heading")))


def number_of(things: Phrase, predicate: Any) -> Claim:
    said = single(predicate)
    if said.verb not in ("is", "compare") or said.is_denied or things.quantity not in ("", "the"):
        raise Misparse
    return counted(things, condition(said, "value"))


def nothing_found(no: Leaf, _: Name, found: Leaf) -> Claim:
    return c.exists(c.text(Name((no.word, found.word)).written))


def themed(theme: Leaf) -> Claim:
    return c.the(c.screen(), c.colour(theme.meaning))


def verb(*leaves: Any) -> Predicate:
    said = [each.verb if isinstance(each, Predicate) else each.meaning for each in leaves if sort_of(each) != "NOT"]
    denials = sum(each.is_denied if isinstance(each, Predicate) else each.sort == "NOT" for each in leaves)
    if denials > 1:
        raise Misparse
    return Predicate(said[-1], is_denied=bool(denials))
