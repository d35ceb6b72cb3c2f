"""The small language that is left once names are found: noun phrases, and what is said of them.

Each rule gives every way in which it can read on from a place, the likeliest first.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import TypeVar

from olhos.read.lexicon import Language
from olhos.read.tokens import Token, UnreadError

_MOST_STEPS = 6000
_END = Token("", "end")
_MODIFIERS = frozenset("word name quote value kind colour state rank ordinal zone".split())
_ALSO_NOUNS = frozenset("has sorted costs says who see direction such about number trend".split())
_TO_WHOM = ("to", "from", "for", "in", "in_the", "with")
_AFTER_SHOWING = ("end", "in", "and", "seen", "with", "without")
_PARTICIPLES = ("marked", "set to", "marked as", "priced at", "dated", "tagged")
_COPULAS = ("is", "are")
_T = TypeVar("_T")
Ways = Iterator[tuple[_T, int]]


@dataclass(frozen=True)
class Noun:
    words: tuple[Token, ...] = ()
    determiner: str = ""  # a, the, no, all, several or it
    count: tuple[str, int] | None = None
    posts: tuple[Said, ...] = ()
    typed: tuple[Token, ...] = ()  # all of it
    only: bool = False  # no other of its kind is so


@dataclass(frozen=True)
class Nouns:
    each: tuple[Noun, ...]
    joint: str = "and"


@dataclass(frozen=True)
class Said:
    """A predicate, or the same after a noun."""

    type: str
    value: str = ""
    others: Nouns | None = None
    words: tuple[Token, ...] = ()
    negated: bool = False
    parts: tuple[Said, ...] = ()


@dataclass(frozen=True)
class Clause:
    subjects: Nouns
    predicates: tuple[Said, ...]
    in_turn: bool = False  # the things that it lists come in that order


SCREEN = Noun((Token("page", "kind", "screen"),), "the")
_IN_THE_FRAME = Said("in", others=Nouns((Noun((Token("header", "kind", "header navigation sidebar"),), "the"),)))
_CONTROL = Token("way", "kind", "control")


class Parser:
    def __init__(self, tokens: Sequence[Token], language: Language) -> None:
        self._in_turn = bool(tokens) and tokens[-1].tag == "in_turn"
        tokens = tokens[: -1 - (len(tokens) > 1 and tokens[-2].text == ",")] if self._in_turn else tokens
        self._tokens = [token for token in tokens if token.tag != "idle"]
        self._language, self._steps = language, 0

    def clauses(self) -> Iterator[Clause]:
        """The readings that account for every token."""
        return (replace(clause, in_turn=self._in_turn) for clause, end in self._clause(0) if end == len(self._tokens))

    def _at(self, at: int) -> Token:
        self._steps += 1
        if self._steps > _MOST_STEPS * 10:
            raise UnreadError("it is too involved: split it into shorter statements")
        return self._tokens[at] if at < len(self._tokens) else _END

    def _skip(self, at: int, *tags: str) -> int:
        while self._at(at).tag in tags:
            at += 1
        return at

    def _denial(self, at: int, *around: str) -> tuple[bool, int]:
        """Skips the tags, and says whether a "not" stood among them."""
        end = self._skip(at, "not", *around)
        return sum(token.tag == "not" for token in self._tokens[at:end]) % 2 == 1, end

    def _clause(self, at: int) -> Ways[Clause]:
        at = self._skip(at, "lead")
        for place, middle in self._place(at) if self._at(at).tag in ("in", "in_the", "relation") else ():
            for clause, end in self._clause(middle + (self._at(middle).text == ",")):  # "In the table, ..."
                placed = tuple(replace(noun, posts=(*noun.posts, place)) for noun in clause.subjects.each)
                yield replace(clause, subjects=replace(clause.subjects, each=placed)), end
        for negated, start in self._openings(at):
            for nouns, end in self._nouns(start):
                yield Clause(nouns, (Said("seen", negated=negated),)), end
        denied, start = self._denial(self._skip(at, "the", "who") + (self._at(at + 1).tag == "word"), *_COPULAS)
        if self._at(start).tag in ("signed_in", "signed_out") and start > at:
            is_in = (self._at(start).tag == "signed_in") != denied
            yield Clause(Nouns((SCREEN,)), (Said("session", "in" if is_in else "out"),)), start + 1
        if self._at(start).tag == "signed" and not denied:  # their name is in the site's frame
            for name, end in self._compound(Noun(), start + 1):
                yield Clause(Nouns((name,)), (_IN_THE_FRAME,)), end
        person = self._at(start := self._skip(at, "who", "the") + (self._at(at + 1).text == "user"))
        if person.capital and (self._at(start + 1).tag, self._at(start + 2).tag) == ("is", "signed_in"):
            yield Clause(Nouns((Noun((person,)),)), (_IN_THE_FRAME,)), start + 3
        negated, start = self._denial(self._skip(at, "who"), "can")
        if any(token.tag == "can" for token in self._tokens[at:start]) and self._at(start).tag not in ("see", "reads"):
            for words, end in self._rest(start):
                yield (
                    Clause(
                        Nouns((Noun((_CONTROL,), "a", posts=(Said("to", words=words),)),)),
                        (Said("seen", negated=negated),),
                    ),
                    end,
                )
        for subjects, middle in self._nouns(at):
            yield from ((Clause(subjects, said), end) for said, end in self._predicates(middle))
            if self._at(colon := self._skip(middle, "are", "seen")).text == ":" and colon > middle:
                for names, end in self._nouns(colon + 1) if len(subjects.each) == 1 else ():
                    noun = replace(subjects.each[0], posts=(*subjects.each[0].posts, Said("namely", others=names)))
                    yield Clause(Nouns((noun,)), (Said("seen"),)), end
            for times, end in self._times(middle) if len(subjects.each) == 1 and not subjects.each[0].count else ():
                for posts, after in self._posts(end):
                    noun = replace(
                        subjects.each[0], determiner="", count=times, posts=(*subjects.each[0].posts, *posts)
                    )
                    yield Clause(Nouns((noun,)), (Said("seen"),)), after
            if self._at(middle).text == ":":
                yield from ((Clause(subjects, (said,)), end) for said, end in self._complement(middle + 1))
        told = self._at(self._skip(at, "who"))
        start = self._skip(at, "who") if told.tag == "says" and " " in told.text else at  # "the user is told"
        if self._at(self._denial(start)[1]).tag in ("has", "says", "about"):
            yield from ((Clause(Nouns((SCREEN,)), said), end) for said, end in self._predicates(start))
        for nouns, end in self._nouns(at):
            if not (nouns.each[0].determiner == "the" and not nouns.each[0].posts and self._is_an_event(end - 1)):
                yield Clause(nouns, (Said("seen"),)), end

    def _times(self, at: int) -> Ways[tuple[str, int]]:
        """ "Appears 4 times", "is shown only once"."""
        start = self._skip(at, *_COPULAS, "seen")
        if start > at and self._at(end := self._skip(start, "only") + bool(self._at(start).comparison)).tag == "times":
            yield (self._at(start).comparison or "equals", int(self._at(end).value or 0)), end + 1
        for noun, end in self._determiners(start) if start > at else ():
            if noun.count and self._at(end).text.lower() in ("times", "vezes"):
                yield noun.count, end + 1

    def _openings(self, at: int) -> Iterator[tuple[bool, int]]:
        """Past "there is", "I should see", "the user is on" and the like."""
        start = self._skip(at, "who")
        negated, verb = self._denial(start, "can", *_COPULAS, "to")
        tag = self._at(verb).tag
        is_inverted = self._language.head_first or start > at
        if tag in ("there", "see") or (tag in ("seen", "reads") and is_inverted) or (tag == "in" and verb > start):
            if tag == "seen" and self._at(verb).text.lower() == "there":
                verb = self._skip(verb + 1, "not", *_COPULAS) - 1
            again, end = self._denial(verb + 1, *_COPULAS)
            yield negated != again or any(t.tag == "not" for t in self._tokens[start:end]), end
        elif self._at(at).text.lower() == "there" or (verb > start == at and tag in ("a", "the")):
            negated, end = self._denial(at + (tag not in ("a", "the")), *_COPULAS)
            yield negated, end

    def _nouns(self, at: int) -> Ways[Nouns]:
        at = self._skip(at, "either") + (self._at(at).tag == "both" and any(t.tag == "and" for t in self._tokens[at:]))
        for first, middle in self._noun(at):
            after = middle + (self._at(middle).text == ",")
            joint = self._at(after).tag
            if joint in ("and", "or") or after > middle:
                for rest, end in self._nouns(after + (joint in ("and", "or"))):
                    if len(rest.each) == 1 or joint not in ("and", "or") or joint == rest.joint:
                        yield Nouns((first, *rest.each), joint if joint in ("and", "or") else rest.joint), end
            yield Nouns((first,)), middle

    def _noun(self, at: int) -> Ways[Noun]:
        for head, start in self._determiners(at):
            for noun, middle in self._compound(head, start):
                if (colon := self._colon_after(middle)) and noun.words and noun.words[-1].plural:
                    for names, end in self._nouns(colon + 1):
                        listed = Said("namely", others=names)
                        yield replace(noun, posts=(listed,), typed=tuple(self._tokens[at:end])), end
                for posts, end in self._posts(middle):
                    yield replace(noun, posts=(*noun.posts, *posts), typed=tuple(self._tokens[at:end])), end

    def _colon_after(self, at: int) -> int:
        """In "links for the main sections: A, B", the list says exactly what the words before the colon describe."""
        end = self._skip(at + 1, "all", "the", "word", "kind", "rank") if self._at(at).tag in ("for", "to") else at
        return end if end > at and self._at(end).text == ":" else 0

    def _determiners(self, at: int) -> Ways[Noun]:
        token, noun = self._at(at), Noun()
        if token.tag == "only" and self._at(at + 1).tag in ("the", "name", "quote", "word"):
            yield from ((replace(each, only=True), end) for each, end in self._determiners(at + 1))
            return
        if token.tag in ("a", "the", "its", "no", "all", "not_all", "several", "both"):
            determiner = {"its": "the", "both": "all"}.get(token.tag, token.tag)
            noun = Noun(determiner=determiner, count=("equals", 2) if token.tag == "both" else None)
            at = self._skip(at + 1, "the", "its")
            if noun.determiner == "all" and self._at(at).tag in ("number", "who") and self._at(at).value in ("1", ""):
                yield noun, at  # "each one"
                return
        at = self._skip(at, "seen") if noun.determiner and self._at(at + 1).tag in _MODIFIERS else at
        is_exact = self._at(at).tag == "only"
        comparison = self._at(at).comparison or "equals" * is_exact
        number = self._at(at + bool(comparison))
        digits = number.value if number.tag == "number" else number.text if number.tag == "value" else ""
        if digits.isdecimal() and len(digits) < 8:
            end = at + bool(comparison) + 1
            end = self._skip(end + 1, "the", "its") if self._at(end).tag in ("of", "of_the") else end
            yield replace(noun, count=(comparison or "equals", int(digits))), end
        elif comparison and number.tag == "a":
            yield replace(noun, count=(comparison, 1)), at + 2
        yield noun, at
        if token.named and noun.determiner:
            yield Noun(), at - 1

    def _compound(self, noun: Noun, at: int) -> Ways[Noun]:
        if noun.determiner == "all" and self._at(at).text.lower() in ("one", "them"):
            yield Noun(determiner="it", count=("at_least", 1)), at + 1
        elif noun.determiner == "all" and self._at(at).tag in ("is", "are", "has", "costs"):
            yield Noun(determiner="it", count=("at_least", 1)), at
        elif self._at(at).tag in ("it", "nobody"):
            yield (
                Noun(determiner="it") if self._at(at).tag == "it" else Noun((Token("one", "kind", "item"),), "no"),
                at + 1,
            )
            return
        end = at
        while (token := self._at(end)).tag in _MODIFIERS or self._may_be_a_word(token, end == at):
            end += 1
        yield from self._labelled(noun, at, end)
        for stop in range(end, at, -1):
            words = tuple(t if t.tag in _MODIFIERS else replace(t, tag="word") for t in self._tokens[at:stop])
            if self._at(stop).tag == "possessive":
                owner = Said("of", others=Nouns((replace(noun, words=words, typed=words),)))
                for owned, after in self._compound(Noun(determiner="the"), stop + 1):
                    yield replace(owned, posts=(*owned.posts, owner)), after
            elif self._ends_a_noun(words) and (stop == end or self._may_follow(stop)):
                yield replace(noun, words=words), stop

    def _may_follow(self, at: int) -> bool:
        """Whether a noun can end before this word, which could also be part of it."""
        token = self._at(at)
        is_a_verb = token.value.startswith("listing") or (token.tag == "word" and token.text.endswith("ed"))
        return is_a_verb or token.tag not in ("word", "kind")

    def _labelled(self, noun: Noun, at: int, end: int) -> Ways[Noun]:
        """A control's words may have grammar in them: "an add to cart button"."""
        if end == at + 1 and self._at(at).tag == "word" and self._at(end).tag in ("to", "with", "for", "in"):
            head = self._skip(end + 1, "word", "name", "the", "a")
            if self._at(head).value in ("button", "link") and head > end + 1:
                yield replace(noun, words=tuple(self._tokens[at : head + 1])), head + 1

    def _may_be_a_word(self, token: Token, first: bool) -> bool:
        """Words such as "display", "order" and "cost" are nouns as well."""
        is_nominal = token.tag in _ALSO_NOUNS
        is_inflected = token.text.lower().endswith(("s", "ing", "ed", "ave", "m", "ndo")) or self._language.head_first
        is_nominal &= token.named or token.tag in ("number", "who", "sorted") or not is_inflected
        return (is_nominal and " " not in token.text) or (
            token.named and first and token.tag not in ("no", "not", "the", "a")
        )

    def _ends_a_noun(self, words: Sequence[Token]) -> bool:
        return self._language.head_first or words[-1].tag not in ("colour", "state", "zone") or words[-1].named

    def _posts(self, at: int, depth: int = 0) -> Ways[tuple[Said, ...]]:
        for posts, middle in self._post(at) if depth < 4 else ():
            yield from (((*posts, *more), end) for more, end in self._posts(middle, depth + 1))
        yield (), at

    def _post(self, at: int) -> Ways[tuple[Said, ...]]:
        at += self._at(at).text == "," and self._at(at + 1).tag in ("with", "without", "except", "such", "sorted")
        token = self._at(at)
        if token.tag == "that":
            yield from self._predicates(at + 1)
            yield from (((Said("says", words=words),), end) for words, end in self._rest(at + 1))
        elif token.tag == "whose":
            for owned, middle in self._compound(Noun(determiner="a"), at + 1):
                for said, end in self._verb_phrase(middle):
                    yield (Said("has", others=Nouns((replace(owned, posts=said),))),), end
        elif token.tag in ("with", "without") or (token.tag == "has" and token.text.endswith(("ing", "ndo"))):
            yield from (((said,), end) for said, end in self._having(at + 1, token.tag == "without"))
        elif token.tag in ("of", "of_the", "for", "from", "except", "such") or token.text == ":":
            name = {"of_the": "of", "stop": "namely"}.get(token.tag, token.tag)
            yield from (((Said(name, others=nouns),), end) for nouns, end in self._nouns(at + 1))
            if token.tag in ("for", "of") and self._at(at + 1).text.lower().endswith("ing"):
                yield from (((Said("to", words=words),), end) for words, end in self._rest(at + 1))
        elif token.tag == "to":
            lists = ((nouns, end) for nouns, end in self._nouns(at + 1) if nouns.each[1:] and self._at(at - 1).plural)
            yield from (((Said("for", others=nouns),), end) for nouns, end in lists)
            yield from (((Said("to", words=words),), end) for words, end in self._rest(at + 1))
        elif token.tag in ("says", "reads", "about", "costs", "greets") and not self._is_finite(token):
            yield from self._verb_phrase(at)
        elif token.tag in ("seen", "state", "sorted", "per_row") or token.text.lower() in _PARTICIPLES:
            yield from (((said,), end) for said, end in self._complement(self._skip(at, "is")))
        elif token.tag != "zone":
            if token.tag == "in":
                yield from (((said,), end) for said, end in self._colour(at + 1))
            if token.tag == "in" and (state := self._at(self._skip(at + 1, "a", "the"))).tag == "state":
                yield (Said("state", state.value, words=(state,)),), self._skip(at + 1, "a", "the") + 1
            yield from (((said,), end) for said, end in self._place(at))
        if token.comparison and self._at(at + 1).tag == "value":
            yield (Said("amount", token.comparison, words=(self._at(at + 1),)),), at + 2

    def _is_finite(self, verb: Token) -> bool:
        if self._language.head_first:
            return verb.tag == "says" and not verb.text.endswith(("ndo", "que"))
        return verb.text.split()[0].endswith("s")

    def _predicates(self, at: int) -> Ways[tuple[Said, ...]]:
        for first, middle in self._verb_phrase(self._skip(at, "both", "all")):
            after = middle + (self._at(middle).text == ",")
            if self._at(after).tag == "and":
                yield from (((*first, *rest), end) for rest, end in self._predicates(after + 1))
            yield first, middle

    def _verb_phrase(self, at: int) -> Ways[tuple[Said, ...]]:
        perfect = self._at(at).tag == "has" and self._at(self._skip(at + 1, "not")).tag in ("is", "seen", "gone", "out")
        negated, verb = self._denial(at + perfect, *_COPULAS, "both", "all")
        token, is_copular = self._at(verb), any(each.tag in _COPULAS for each in self._tokens[at:verb])
        only = token.tag == "only" and self._at(verb + 1).tag == "has"
        is_listing = token.value.startswith("listing") and self._at(verb + 1).tag in ("number", "value", "a", "the")
        if token.tag == "has" and self._is_an_event(verb + 1):  # "it has shipped" holds nothing
            yield from self._complements(verb + 1, negated)
        elif token.tag in ("has", "lacks") or only or (is_listing and not is_copular):
            # What "is not just showing a spinner" rules out is ruled out by showing none.
            ways = self._having(verb + 1 + only, negated != (token.tag == "lacks"), only and not negated)
            yield from (((said,), end) for said, end in ways)
            if self._at(verb + 1).tag in _AFTER_SHOWING and token.tag == "has":  # "a toast is showing"
                yield from self._complements(verb + 1, negated, first=Said("seen", token.text, negated=negated))
            elif self._at(verb + 1).tag == "state" or self._language.is_participle(self._at(verb + 1).text):
                yield from self._complements(verb + 1, negated)
        elif token.tag in ("says", "reads", "about"):
            for names, end in self._nouns(verb + 1) if token.tag == "reads" and not negated else ():
                if len(names.each) > 2 or (names.each[1:] and self._in_turn):
                    yield (Said("is", others=names),), end
            for words, end in self._rest(self._skip(verb + 1, "that") + (self._at(verb + 1).text == ":")):
                yield (Said(token.tag, words=words, negated=negated),), end
        elif token.value == "link" and token.plural and self._at(verb + 1).tag == "to":  # "the logo links to Home"
            yield from (((Said("about", words=words, negated=negated),), end) for words, end in self._rest(verb + 2))
        elif token.tag in ("starts", "ends"):
            yield from (
                ((Said(token.tag, others=nouns, negated=negated),), end) for nouns, end in self._nouns(verb + 1)
            )
        elif token.tag == "greets":
            for words, end in self._rest(verb + 1):
                yield (Said("about", words=(replace(token, tag="word"), *words), negated=negated),), end
        elif token.tag == "costs":
            if self._at(verb + 1).tag == "value" and self._at(verb + 2).tag == "word" and not negated:  # "$9 per month"
                price = Noun(
                    (Token(token.text, "kind", "price"),),
                    "a",
                    posts=(Said("amount", "equals", words=(self._at(verb + 1),)),),
                )
                yield (Said("has", others=Nouns((price, Noun((self._at(verb + 2),))))),), verb + 3
            for said, end in self._complement(verb + 1):
                price = Noun((Token(token.text, "kind", "price"),), "a", posts=(said,))
                yield (Said("has", others=Nouns((price,)), negated=negated),), end
        elif (
            is_copular
            or token.tag in ("seen", "gone", "out", "trend", "relation")
            or token.text.lower() in ("opens", "failed to load", "exceeds")
        ):
            yield from self._complements(verb, negated)
        elif self._is_an_event(verb):
            yield from self._complements(verb, negated)  # "the build failed"

    def _is_an_event(self, at: int) -> bool:
        token = self._at(at)
        is_past = token.text.endswith("ed") and not token.text.endswith("eed") and token.text.islower()
        return is_past and token.tag in ("word", "name", "state") and self._at(at + 1).tag in ("end", "and")

    def _complements(self, at: int, negated: bool, first: Said | None = None) -> Ways[tuple[Said, ...]]:
        """What follows "is". A denial of several at once is of all of them together."""
        for said, middle in [(first, at)] if first else self._complement(at):
            said = said if first else replace(said, negated=said.negated != negated)
            after = self._skip(middle + (self._at(middle).text == ","), *(["and"] * (not negated)))
            after = self._skip(after, *_COPULAS) if after > middle or said.type == "seen" else after
            if self._at(middle).text == "," and self._at(after).tag == "with":
                after = len(self._tokens)  # what follows is another statement
            if self._at(middle).tag == "or":
                for other, end in self._complement(middle + 1):
                    yield (
                        (said, replace(other, negated=True)) if negated else (Said("either", parts=(said, other)),),
                        end,
                    )
            elif self._at(after).tag != "end" and (
                after > middle or said.type != "is" or self._at(after).tag in ("seen", "in", "in_the")
            ):
                denies, start = self._denial(after)
                for rest, end in self._complements(start, denies):
                    is_bare = said.type != "seen" if after == middle else self._at(after - 1).tag not in _COPULAS
                    if rest[0].type == "is" and is_bare:
                        continue
                    if not negated:
                        yield (said, *rest), end
                    elif said.type == "seen" or rest[0].type == "seen":  # "is not shown in the list"
                        yield (Said("both", negated=True, parts=(replace(said, negated=False), *rest)),), end
                    elif all(each.type == "in" for each in rest):
                        yield (said, *rest), end
            yield (said,), middle

    def _complement(self, at: int) -> Ways[Said]:
        token = self._at(at)
        if token.tag in ("seen", "gone"):
            yield Said("seen", token.text.lower(), negated=token.tag == "gone"), at + 1
        if token.tag == "per_row":
            yield Said("per_row", words=(token,)), at + 1
        yield from self._order(at)
        start = self._skip(at, "in", "a", "the", "in_the", "only")
        if self._at(start).tag == "state":
            yield Said("state", self._at(start).value, words=(self._at(start),)), start + 1
        if token.text.lower() == "on" and self._at(at + 1).tag in ("end", "and", "stop"):
            yield Said("state", "checked", words=(token,)), at + 1
        yield from self._colour(start)
        if token.value == "down" and (self._at(at + 1).tag, self._at(at + 2).tag) == ("from", "value"):
            yield Said("formerly", words=(self._at(at + 2),)), at + 3
        elif token.tag == "trend":
            by = self._tokens[at + 1 : at + 2] if self._at(at + 1).tag == "value" else []
            yield Said("trend", token.value, words=tuple(by)), at + 1 + len(by)
        if token.comparison and self._at(at + 1).text.lower() == "zero":
            yield Said("amount", token.comparison, words=(Token("0", "value"),)), at + 2
        if token.tag == "out":
            yield from ((Said("in", others=Nouns((noun,)), negated=True), end) for noun, end in self._noun(at + 1))
        amounts = self._nouns(at + 1) if token.comparison else iter(())
        compared = ((Said("amount", token.comparison, others=nouns), end) for nouns, end in amounts)
        is_by_value = token.text.endswith(("than", "que"))
        # "Lower than" is first of all about values, and "below" about places.
        yield from chain(compared, self._place(at)) if is_by_value else chain(self._place(at), compared)
        if token.tag == "word" and self._language.is_participle(token.text) and self._at(at + 1).tag in _TO_WHOM:
            for name, end in self._compound(Noun(), self._skip(at + 2, "the")):
                yield Said("related", others=Nouns((name,)), words=(token, self._at(at + 1))), end
        if token.tag in ("with", "without"):
            yield from self._having(at + 1, token.tag == "without")
        if token.tag in ("from", "for"):
            yield from ((Said("is", others=nouns), end) for nouns, end in self._nouns(at + 1))
        if token.tag == "number" and self._at(at + 1).tag in ("end", "and", "stop"):
            yield Said("is", others=Nouns((Noun((Token(token.value, "value"),)),))), at + 1
        start = self._skip(at, "only") + (token.tag in ("in", "in_the") and self._at(at + 1).tag == "value")
        if token.tag != "sorted" or token.named:
            yield from ((Said("is", others=nouns), end) for nouns, end in self._nouns(start))
        yield from ((Said("is", words=words), end) for words, end in self._rest(at) if len(words) > 1)

    def _colour(self, at: int) -> Ways[Said]:
        part = self._at(at) if self._at(at).value == "border" else None  # "outlined in red"
        start = end = self._skip(at + 1, "in") if part else at
        while self._at(end).tag == "colour" and end < start + 2:
            end += 1
        if end > start:
            words = tuple(self._tokens[start:end])
            if self._at(end).tag == "kind" and self._at(end).value in ("text", "border", "background"):
                part, end = self._at(end), end + 1
            yield Said("colour", part.value if part else "", words=words), end

    def _order(self, at: int) -> Ways[Said]:
        """ "Sorted by price, cheapest first"; "in alphabetical order by name"."""
        glue = ("sorted", "in", "in_the", "the", "from", "of", "of_the", "stop", "to", "with", "a")
        if self._at(self._skip(at, "in", "from", "the")).tag not in ("sorted", "direction", "rank"):
            return
        end, directions, key, ranks = at, set(), [], []
        while (token := self._at(end)).tag not in ("end", "and"):
            for size in range(7, 0, -1):
                run = [each.text.lower() for each in self._tokens[end : end + size] if each.tag != "the"]
                entry = self._language.entries.get(tuple(" ".join(run).split()))
                if entry and entry.tag == "direction" and end + size <= len(self._tokens):
                    directions.add(entry.value)
                    end += size
                    break
            else:
                if token.tag == "rank":
                    ranks.append(token.value)
                elif token.tag not in glue and not (ranks and token.tag in ("word", "kind", "ordinal")):
                    key.append(token)
                end += 1
        if len(set(ranks)) == 2:  # "from the dearest plant to the cheapest"
            directions.add("descending" if ranks[0] in ("highest", "largest") else "ascending")
        elif ranks:
            return
        words = [word for token in self._tokens[at:end] for word in token.text.split()]
        for name, kind in (("dear", "price"), ("recent", "date")):
            if not key and any(self._language.is_in(name, word) for word in words):
                key = [Token(self._language.word_for(kind), "kind", kind)]
        if (
            len(directions) <= 1
            and (directions or self._at(at).tag == "sorted")
            and all(t.tag in _MODIFIERS or self._may_be_a_word(t, True) for t in key)
        ):
            yield Said("sorted", "".join(directions), words=tuple(key)), end - (self._at(end - 1).text == ",")

    def _place(self, at: int) -> Ways[Said]:
        token = self._at(at)
        start = end = self._skip(
            at + (token.tag in ("in", "in_the", "to") or token.text.lower() == "near"), "the", "its"
        )
        while self._at(end).tag == "zone":
            end += 1
        if end > start and not (start == at and token.text.lower() == "left"):  # "3 items are left"
            zone = Said("zone", "its" * (self._at(start - 1).tag == "its"), words=tuple(self._tokens[start:end]))
            if self._at(end).tag in ("of", "of_the", "in"):
                yield from ((replace(zone, others=Nouns((frame,))), after) for frame, after in self._noun(end + 1))
            yield zone, end
        if token.tag == "relation":
            after = self._skip(at + 1, "of", "of_the", "in_the" if self._language.head_first else "")
            yield from ((Said("relation", token.value, nouns, (token,)), stop) for nouns, stop in self._nouns(after))
        elif token.tag in ("in", "in_the"):
            yield from ((Said("in", others=Nouns((noun,))), stop) for noun, stop in self._noun(at + 1))

    def _having(self, at: int, negated: bool, only: bool = False) -> Ways[Said]:
        only |= self._at(at).tag == "only" and self._at(at + 1).tag not in ("number", "value")
        at += self._at(at).tag == "only" and only
        yield from (
            (replace(said, negated=negated), end) for said, end in self._colour(self._skip(at, "a")) if said.value
        )
        if self._at(start := self._skip(at, "a", "the")).tag == "state":  # "has focus", "uses a dark theme"
            yield Said("state", self._at(start).value, words=(self._at(start),), negated=negated), start + 1
        for nouns, end in self._nouns(at):
            if self._at(end).text.lower() in ("as", "como"):  # 'shows "All" as selected'
                for said, after in self._complement(end + 1):
                    tail = tuple(self._tokens[end:after])
                    each = tuple(replace(n, posts=(*n.posts, said), typed=n.typed + tail) for n in nouns.each)
                    yield Said("has", others=replace(nouns, each=each), negated=negated), after
            yield Said("only" if only else "has", self._at(at - 1).text, nouns, negated=negated), end
        yield from (
            (Said("literal", words=words, negated=negated), end)
            for words, end in self._rest(at)
            if len(words) > 1 and not only
        )

    def _rest(self, at: int) -> Ways[tuple[Token, ...]]:
        """Free words, up to the end or to a place where the sentence may go on."""
        if self._at(at).tag == "quote" or (self._at(at).tag == "value" and self._at(at + 1).tag == "and"):
            yield (self._at(at),), at + 1
        for end in range(len(self._tokens), at, -1):
            if self._at(end).tag in ("end", "and", "stop", "in", "in_the", "relation", "seen", *_COPULAS):
                yield tuple(self._tokens[at:end]), end
