"""The built-in reader: a sentence to a claim, or to the words that it could not read."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from olhos.claims import Claim, exists
from olhos.errors import OlhosError
from olhos.read.attempt import Attempt, Referent, joined, select
from olhos.read.clauses import claim_of, statement
from olhos.read.guard import objection
from olhos.read.syntax import Parser
from olhos.read.tokens import Token, UnreadError, language_of, tokens_of
from olhos.read.wording import Glossary
from olhos.values import same_words, words_of

_MOST_PARSES = 12  # of one clause
_MOST_TOKENS = 60
_TRACES = {"colour": {"colour"}, "ordinal": {"nth", "ordered"}, "zone": {"at", "nth", "ordered", "value"}}
_VERBS = frozenset("is are has says reads there see seen gone costs about greets can no lacks".split())


@dataclass(frozen=True)
class Reading:
    claim: Claim
    unknown: tuple[str, ...] = ()  # words that nothing on the page accounts for
    loose: bool = False  # a subject was inferred, so a failure must not accuse the app
    last: Referent | None = None
    strain: int = 0


def read(sentence: str, glossary: Glossary, *, pointing: bool = False) -> Reading:
    """Raises UnreadError where it would have to guess. `pointing` is for a description that only picks a thing out."""
    words = words_of(sentence)
    language = language_of(sentence, glossary.language)
    tries: list[Reading | UnreadError] = []
    cuts: list[list[Token]] = []
    for names, eager in ((glossary.names, False), (glossary.names, True), (set(), False)):
        if (tokens := tokens_of(sentence, language, names, eager=eager)) in cuts:
            continue
        cuts.append(tokens)
        try:
            reading = _Splitter(tokens, Attempt(glossary, language, pointing=pointing)).whole()
            if not pointing and (why := objection(sentence, reading.claim)):
                raise UnreadError(why)
            if words_left := _unspent(tokens, reading.claim):
                raise UnreadError("this way of putting it is not read", words_left)
        except UnreadError as error:
            tries.append(error)
            continue
        if not reading.unknown:
            return reading
        tries.append(reading)
    if len(words) > 1 and any(same_words(sentence, thing.own_text) for thing in glossary.page.written[:2000]):
        return Reading(exists(select("text", sentence.strip())))
    best = min((each for each in tries if isinstance(each, Reading)), key=_strangeness, default=tries[0])
    if isinstance(best, UnreadError):
        raise best
    return best


def _unspent(tokens: Sequence[Token], claim: Claim) -> list[str]:
    """The words for a colour, a place or a rank that have left no trace in the claim."""
    heads = {term.head for term in claim.walk()}
    texts = " ".join(each for term in claim.walk() for each in term.arguments if isinstance(each, str)).lower()
    # In "two are left" the word is no place.
    placed = (word for verb, word in pairwise([*tokens[:1], *tokens]) if (verb.tag, word.text) != ("are", "left"))
    measured = (token for token in placed if token.tag in _TRACES and not heads & _TRACES[token.tag])
    return [token.text for token in measured if token.text.lower()[:4] not in texts]


def _strangeness(reading: Reading) -> tuple[int, int]:
    return sum(len(words.split()) for words in reading.unknown), reading.strain


class _Splitter:
    """Reads a run of tokens as one clause if it can, and else as several."""

    def __init__(self, tokens: Sequence[Token], blank: Attempt) -> None:
        self._tokens, self._blank, self._language = tokens, blank, blank.language
        self._read: dict[tuple[int, int], Reading | UnreadError] = {}

    def whole(self) -> Reading:
        for tag, why in (("subjective", "is a matter of opinion"), ("unread", "is not understood")):
            if words := [token.text for token in self._tokens if token.tag == tag]:
                raise UnreadError(f'"{words[0]}" {why}: say what can be seen', words)
        if not 0 < len(self._tokens) <= _MOST_TOKENS:
            raise UnreadError("it has no words, or too many: write one short statement")
        if isinstance(found := self._span(0, len(self._tokens), None), UnreadError):
            raise found
        return found

    def _span(self, start: int, end: int, last: Referent | None) -> Reading | UnreadError:
        if (start, end) not in self._read:
            tries: list[Reading | UnreadError] = []
            for each in self._tries(start, end, last):
                tries.append(each)
                if isinstance(each, Reading) and not each.unknown and not each.strain:
                    break
            readings = [each for each in tries if isinstance(each, Reading)]
            self._read[start, end] = min(readings, key=_strangeness) if readings else tries[0]
        return self._read[start, end]

    def _tries(self, start: int, end: int, last: Referent | None) -> Iterator[Reading | UnreadError]:
        tokens, parsed = self._tokens[start:end], False
        for clause in islice(Parser(tokens, self._language).clauses(), _MOST_PARSES):
            attempt, parsed = replace(self._blank.trial(), last=last), True
            try:
                claim = claim_of(attempt, clause)
                claim = joined([*attempt.granted, claim])
                yield Reading(claim, tuple(attempt.unknown), attempt.loose, attempt.last, attempt.strain)
            except UnreadError as error:
                yield error
            except OlhosError as error:  # past the limits of a claim
                yield UnreadError(str(error))
        if not parsed:
            terms = self._blank.terms([token for token in tokens if token.tag == "word"])
            strange = [term for term in terms if not self._blank.glossary.holders(term)] or terms
            yield UnreadError("it is not in a form that can be measured", [term.text for term in strange])
        yield from self._splits(start, end, last)
        with suppress(UnreadError):
            own = [token for token in tokens if token.tag != "lead"]
            if any(token.tag in ("is", "are", "has") or self._language.is_participle(token.text) for token in own):
                yield Reading(statement(self._blank, own))

    def _splits(self, start: int, end: int, last: Referent | None) -> Iterator[Reading | UnreadError]:
        tokens = self._tokens
        for at in range(start + 1, end - 1):
            if tokens[at].tag not in ("and", "or") and tokens[at].text not in (",", ";", "."):
                continue
            after = (
                at + 1 + (tokens[at + 1].tag in ("and", "or") or (tokens[at].text, tokens[at + 1].tag) == (",", "with"))
            )
            joint = "or" if tokens[after - 1].tag == "or" else "and"
            # A bare noun after "and" belongs to what came before it: to its denial, its verb or its place.
            halves = (tokens[start:at], tokens[after:end])
            has_verb = [any(token.tag in _VERBS for token in half) for half in halves]
            is_denied = any(token.tag in ("no", "not", "without", "only", "lacks") for token in halves[0])
            if (
                not has_verb[1]
                and (
                    is_denied
                    or not halves[1]
                    or halves[1][0].tag not in ("a", "the", "number", "value")
                    or (has_verb[0] and tokens[at].tag != "stop")
                )
            ) or (
                not has_verb[0]
                and has_verb[1]
                and halves[0][0].tag not in ("a", "number", "value")
                and tokens[at].text not in ".;"
            ):
                continue
            if joint == "or" and (is_denied or any(token.tag == "and" for half in halves for token in half)):
                continue
            if isinstance(left := self._span(start, at, last), Reading) and isinstance(
                right := self._span(after, end, left.last), Reading
            ):
                claim = joined([left.claim, right.claim], joint)
                unknown, strain = left.unknown + right.unknown, left.strain + right.strain
                yield Reading(claim, unknown, left.loose or right.loose, right.last, strain)
