"""Which words of a sentence a claim accounts for, and how much it adds that the sentence does not say."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from olhos.claims import Selector
from olhos.claims.terms import FORMS, Term
from olhos.read.facts import Fact
from olhos.read.free_text import FreeText, all_keys, free_text, unquoted
from olhos.read.guard import keeps, texts_in
from olhos.read.vacuity import OPPOSITES

_SAID_BY_TEXT = ("colour", "at", "ordered")
_ALSO_SAID_BY = {"count": ("every",), "checked": ("done", "selected"), "before": ("ordered",)}
_PLAIN = frozenset("exists absent the count all_of not_ equals has inside nth colour at".split())
# What each addition costs, where a word that is covered earns 1.
_PART, _UNSAID_CONDITION, _UNSAID_NAME, _SAID_AGAIN = 0.15, 0.55, 1.2, 0.3
_UNSAID_KIND, _LOOSE_KIND, _REUSED, _FAR_FROM_ITS_NUMBER = 0.3, 0.1, 0.5, 1.0


class Covered(NamedTuple):
    words: frozenset[int] = frozenset()
    cost: float = 0.0

    def plus(self, other: Covered) -> Covered:
        return Covered(self.words | other.words, self.cost + other.cost)


class Coverage:
    def __init__(self, sentence: str) -> None:
        self.text = text = free_text(sentence)
        self.keys = all_keys(sentence)
        self.denials = _places(text.cues.get("denial", ()))
        self.is_adverse = text.has("denial", "trouble")
        self.denied = _places(map(text.reach_of, self.denials))
        idle = _places(span for cue in ("filler", "choice", "example") for span in text.cues.get(cue, ()))
        # A claim that drops one of these says another thing.
        self.only = _places(text.cues.get("only", ())) & self.said("every")
        binding = self.denials | self.only | {at for at, word in enumerate(text.words) if word.is_quote or word.value}
        labels = {at for at, word in enumerate(text.words) if at and word.written[0].isupper()}
        self.weights = [
            2 if at in binding else (at not in idle) * (1 + (at in labels) / 2) for at in range(len(text.words))
        ]
        self._kind_words = _places(s for kind, spans in text.kinds.items() if (kind, Selector) in FORMS for s in spans)
        self.of, self.of_text = cache(self._of), cache(self._of_text)

    def score(self, cover: Covered) -> float:
        return sum(self.weights[at] for at in cover.words) - cover.cost

    def gain(self, cover: Covered, more: Covered) -> float:
        return self.score(cover.plus(more)) - self.score(cover)

    def pull(self, cover: Covered, more: Covered) -> float:
        """Its gain, and a little for what it says again: in "links to A and B", both are links."""
        return self.gain(cover, more) + _SAID_AGAIN * self.score(more)

    def left_out(self, cover: Covered) -> tuple[str, ...]:
        left = (word.written for at, word in enumerate(self.text.words) if self.weights[at] and at not in cover.words)
        return tuple(dict.fromkeys(left))

    def clauses(self, places: Iterable[int]) -> set[int]:
        return {self.text.words[at].clause for at in places if self.weights[at]}

    def opposes(self, fact: Fact) -> bool:
        """Whether a fact that was not asked for may well be the opposite of what the sentence says."""
        is_trouble = fact.state == "invalid" or any(free_text(each).has("denial") for each in texts_in(fact.claim))
        return bool(self.said(OPPOSITES.get(fact.state, ""))) or (is_trouble and not self.is_adverse)

    def said(self, *names: str) -> frozenset[int]:
        return _places(span for name in names for span in self.text.said.get(name, ()))

    def _of(self, term: Term) -> Covered:
        cover = self._of_head(term)
        for argument in term.arguments:
            if isinstance(argument, Term):
                part = self.of(argument)
                twice = cover.words & part.words - self._kind_words if term.head != "all_of" else frozenset()
                cover = cover.plus(part).plus(Covered(cost=_REUSED * self.score(Covered(twice))))
            elif term.head == "nth":
                cover = cover.plus(Covered(self.said("first" if argument == 1 else "last")))
            elif term.head in _SAID_BY_TEXT:
                cover = cover.plus(Covered(self.said(*str(argument).split())))
            else:
                cover = cover.plus(self.of_text(argument))
        return cover.plus(Covered(cost=_FAR_FROM_ITS_NUMBER * self._is_miscounted(term)))

    def _is_miscounted(self, term: Term) -> bool:
        """Whether what is counted stands far from its number in the sentence, or the number is no count there."""
        if term.head != "count":
            return False
        things, number = (self.of(each) if isinstance(each, Term) else self.of_text(each) for each in term.arguments)
        return bool(things.words) and not any(-2 <= at - start <= 3 for at in things.words for start in number.words)

    def _of_head(self, term: Term) -> Covered:
        if isinstance(term, Selector):
            words = _places(self.text.kinds.get(term.head, ()))
            is_exact = any(self.text.words[at].text.removesuffix("s") == term.head for at in words)
            return Covered(words, 0 if is_exact else _LOOSE_KIND if words else _UNSAID_KIND)
        words = self.said(term.head, *_ALSO_SAID_BY.get(term.head, ()))
        if term.head in ("absent", "not_"):
            words |= self.denials
        elif not words and self.denials and (opposite := self.said(OPPOSITES.get(term.head, ""))):
            words = opposite | self.denials
        return Covered(words, _PART if words or term.head in _PLAIN else _UNSAID_CONDITION)

    def _of_text(self, argument: str | float) -> Covered:
        keys = all_keys(argument) if isinstance(argument, str) else frozenset()
        words = frozenset(
            at
            for at, word in enumerate(self.text.words)
            if (keeps(argument, word) if word.is_quote or word.value else self.text.keys[at] & keys)
        )
        if not isinstance(argument, str):
            return Covered(words | self.said({1: "one", 2: "several"}.get(int(argument), "")))
        own = free_text(unquoted(argument))
        # In "First name and Last name", each name covers its own words.
        clauses = [frozenset(at for at in words if self.text.words[at].clause == each) for each in self.clauses(words)]
        words = next((each for each in clauses if self._keys_at(each) == self._keys_at(words)), words)
        if not (own.has("denial") and words & self.denied - self.denials):  # "No results" for "no results were found"
            words -= self.denials
        if own.has("denial") and not self.is_adverse:  # "Not saved" does not cover "saved"
            denied = {key for span in own.cues["denial"] for at in own.reach_of(span.start) for key in own.keys[at]}
            words = frozenset(at for at in words if self.text.words[at].is_quote or not self.text.keys[at] & denied)
        return Covered(words, self._cost_of(own, words))

    def _cost_of(self, own: FreeText, words: frozenset[int]) -> float:
        """Of what a text adds to the words that it covers."""
        values = {word.value.amount for word in self.text.words if word.value}
        unsaid = [
            not (keys & self.keys or (word.value and word.value.amount in values))
            for word, keys in zip(own.words, own.keys, strict=True)
        ]
        is_spelled = any(self.text.words[at].value and self.text.words[at].text.isalpha() for at in words)  # a count?
        adds_a_value = any(word.value and is_new for word, is_new in zip(own.words, unsaid, strict=True))
        return _UNSAID_NAME * sum(unsaid) / (len(unsaid) or 1) + _UNSAID_CONDITION * is_spelled + _PART * adds_a_value

    def _keys_at(self, places: Iterable[int]) -> set[str]:
        return {self.text.words[at].written.casefold() for at in places if self.weights[at]}


def _places(spans: Iterable[range]) -> frozenset[int]:
    return frozenset(at for span in spans for at in span)
