"""The built-in reader. A sentence's claim depends on the sentence alone: nothing here sees a page."""

from __future__ import annotations

from functools import lru_cache

from olhos.claims import Claim, Selector, agreed, all_of
from olhos.claims.terms import Term
from olhos.errors import OlhosError
from olhos.read.grammar.forest import Forest, Misparse
from olhos.read.grammar.phrases import Guess
from olhos.read.grammar.rules import RULES
from olhos.read.grammar.selecting import selector
from olhos.read.grammar.words import Token, UnreadError, sentences_in

__all__ = ["UnreadError", "read", "read_description", "unknown_words"]

_LONGEST = 4000  # characters; the plain English of a claim may be longer than an expectation


@lru_cache(maxsize=1024)
def read(text: str) -> Claim:
    """The claim of one sentence or of several. An ambiguous one must hold either way."""
    try:
        readings = (Forest(words, RULES).cheapest("sentence") for words in _sentences(text))
        claims = [agreed(*sorted(each, key=str)) if each[1:] else each[0] for each in readings]
        return all_of(*claims) if claims[1:] else claims[0]
    except OlhosError as error:
        raise UnreadError(str(error)) from None


def read_description(text: str) -> Selector:
    """The things that a description such as "the save button" picks."""
    words, *others = _sentences(text)
    try:
        found = {selector(phrase) for phrase in Forest(words, RULES).cheapest("phrase")}
    except (Misparse, OlhosError):
        found = set()
    if others or len(found) != 1:
        raise UnreadError("it does not name one thing")
    return found.pop()


def unknown_words(claim: Claim) -> dict[str, bool]:
    """What `read` took for the screen's words with no quote or capital to say so, and whether each is but a short name.

    One that is long, or that stands for a value, is as likely a piece of grammar that was missed.
    """
    said = {part for term in claim.walk() if term.head in ("the", "every") for part in term.arguments[1:]}
    values = {term for part in said if isinstance(part, Term) for term in part.walk()}
    return {
        str(each): term not in values and term.head not in ("marked", "equals", "tells") and len(each.split()) <= 2
        for term in claim.walk()
        for each in term.arguments
        if isinstance(each, Guess) and not each.istitle()
    }


def _sentences(text: str) -> list[list[Token]]:
    if len(text) > _LONGEST:
        raise UnreadError(f"it is longer than {_LONGEST} characters")
    if not (sentences := sentences_in(text.removeprefix("\ufeff"))):
        raise UnreadError("it has no words")
    return sentences
