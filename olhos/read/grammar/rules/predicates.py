"""The rules that make a predicate."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from olhos import claims as c
from olhos.claims import Condition
from olhos.read.grammar.forest import Costly, Leaf, Misparse
from olhos.read.grammar.phrases import Name, Phrase, Phrases, Place, Predicate
from olhos.read.grammar.rules.parts import gathered, single, term_of
from olhos.read.grammar.rules.things import depiction, in_order, restrict, whole
from olhos.read.grammar.selecting import selector
from olhos.read.grammar.words import UnreadError


def being(verb: Predicate, complements: Any) -> tuple[Predicate, ...]:
    said = gathered(complements)
    if verb.verb in ("gone", "removed") or sum(each.verb in ("is", "identified", "sorted") for each in said) > 1:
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


def rivals(*texts: Leaf) -> Costly:
    """A further "or" names another rival, sooner than it opens another statement."""
    return Costly(gathered(*texts), 1 - len(texts))


def scrolling(verb: Predicate) -> Predicate:
    return Predicate("state", ("scrolls", c.scrolls_sideways), verb.is_denied)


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
    return Costly(Predicate("pictures", depiction(subject), verb.is_denied), -2 * len(subject.words))


def appearing_times(verb: Predicate, number: int | Condition) -> Predicate:
    if verb.verb not in ("shown", "listed"):
        raise Misparse
    return Predicate("times", number, verb.is_denied)


def appearing_in_order(verb: Predicate) -> Predicate:
    return Predicate("in_order" if verb.verb in ("shown", "listed") else "", is_denied=verb.is_denied)


def having(verb: Predicate, parts: Phrases) -> Predicate:
    part = parts.members[0]
    is_a_participle = part == Phrase(name=part.name) and part.name and part.name.written.endswith("ed")
    if verb.verb == "have" and is_a_participle and not parts.members[1:] and part.name and not part.name.is_label:
        return Predicate("is", part.name, verb.is_denied)  # "the code has expired"
    return replace(verb, object=parts)


def having_only(verb: Predicate, name: Name) -> Predicate:
    if not name.is_label or name.is_figure:
        raise Misparse
    return Predicate("only", name, verb.is_denied)


def having_in_order(verb: Predicate, parts: Phrases) -> Predicate:
    if verb.is_denied:
        raise Misparse
    return having(verb, in_order(parts))


def having_so(verb: Predicate, parts: Phrases, state: Predicate, noun: Leaf | None = None) -> Predicate:
    if noun and noun.meaning != "option()":
        raise Misparse
    return having(verb, replace(parts, members=tuple(restrict(each, state) for each in parts.members)))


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
    return Predicate("any_of", tuple(map(single, predicates)))


def failing(predicate: Any) -> Predicate:
    return Predicate("fails", single(predicate))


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
    return Predicate("rank", term_of(word.meaning) if word.sort == "RANK" else c.nth(int(word.meaning)))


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
    return Predicate("state", (word.word.text, word.meaning if is_vague else term_of(word.meaning)))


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


def whose(key: Name, value: Predicate) -> Predicate:
    return Predicate("pair", (key, value))


def compared(*parts: Any) -> Predicate:
    if not parts[1:]:
        return Predicate("is", whole(parts[0]))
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
