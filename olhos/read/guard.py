"""What every reading must keep of its sentence, whoever read it: its numbers, its quoted texts and its denials."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from decimal import Decimal

from olhos.claims import Claim
from olhos.claims.terms import Argument, Term
from olhos.plain import quoted
from olhos.read.lexicon import Language
from olhos.read.tokens import Token, language_of, tokens_of
from olhos.read.vacuity import OPPOSITES, denials_in, vacuity
from olhos.read.wording import Wording
from olhos.values import Value, has_words, words_of

_DENIALS = ("no", "not", "not_all", "out", "without", "nobody", "gone", "lacks")
_CHOICES = ("or", "either", "such")
_LACKS = frozenset("unchecked disabled collapsed empty readonly broken masked invalid empty_state".split())
_TROUBLES = frozenset({"error", "warning", "means"})
_BOUNDS = frozenset({"at_most", "less_than", "at_least", "more_than"})


def objection(sentence: str, claim: Claim, language: Language | None = None) -> str:
    """Why the claim cannot be a reading of the sentence, on any page; empty if nothing speaks against it."""
    language = language or language_of(sentence)
    tokens = tokens_of(sentence, language, (), eager=False)
    kinds = {kind for token in tokens if token.tag == "kind" for kind in token.value.split()}
    if why := vacuity(claim, kinds):
        return f"the reading cannot fail, as {why}"
    return _dropped_value(tokens, claim, language) or _dropped_denial(tokens, claim, language)


def asserted_literals(sentence: str) -> list[str]:
    """The numbers and quoted texts of a sentence that says plainly that they are so."""
    tokens = tokens_of(sentence, language_of(sentence), (), eager=False)
    hedged = (*_DENIALS, *_CHOICES, "except", "relation", "unread")
    if any(token.tag in hedged or token.comparison not in ("", "equals") for token in tokens):
        return []
    return [token.text for token in tokens if token.tag in ("quote", "value")]


def _dropped_value(tokens: Sequence[Token], claim: Claim, language: Language) -> str:
    tags = {token.tag for token in tokens}
    may_deny = bool(tags & {*_DENIALS, "except", "only", "unread"}) or any(t.value in OPPOSITES for t in tokens)

    def keeps(test: Callable[[Argument, str], bool], term: Term = claim) -> bool:
        """Whether the claim turns on an argument: not in one choice of two, nor under a denial of its own making."""
        if term.head == "cannot" or (term.head in ("not_", "absent") and not may_deny and term is not claim):
            return False
        parts = (keeps(test, each) if isinstance(each, Term) else test(each, term.head) for each in term.arguments)
        return all(parts) if term.head == "any_of" and tags.isdisjoint(_CHOICES) else any(parts)

    def keeps_value(wanted: Value) -> bool:
        is_nothing = wanted.amount == 0 and any(t.head in ("absent", "empty", "empty_state") for t in claim.walk())
        return is_nothing or keeps(lambda argument, head: any(_same(wanted, v) for v in _values(argument, head)))

    def keeps_text(text: str) -> bool:
        return keeps(lambda argument, _: isinstance(argument, str) and has_words(argument, text))

    examples = next((at for at, token in enumerate(tokens) if token.tag == "such"), len(tokens))
    for token in tokens[:examples]:
        values = [(atom.written, atom.value) for atom in words_of(token.text) if atom.value]
        if token.tag == "quote":
            is_a_figure = len(words_of(token.text)) == len(values) == 1
            if not keeps_text(token.text) and not (is_a_figure and keeps_value(values[0][1])):
                return f"the reading drops or changes the quoted text {quoted(token.text)}"
        elif token.tag == "number" and token.value != "1":
            if not keeps_value(Value("number", Decimal(token.value))) and not keeps_text(token.text):
                return f"the reading drops or changes the number {token.text}"
        elif token.tag in ("value", "name"):
            # "2FA" and "404" are words too, and may be kept in other words, but not as another number.
            is_a_word = (token.text.lower(),) in language.synonyms
            for written, value in values:
                if not keeps_value(value) and (not is_a_word or _has_another_number(claim, tokens)):
                    return f"the reading drops or changes {written}"
    return ""


def _has_another_number(claim: Claim, tokens: Sequence[Token]) -> bool:
    given = {atom.value for token in tokens for atom in words_of(token.text)}
    texts = (argument for term in claim.walk() for argument in term.arguments if isinstance(argument, str))
    return any(value not in given for text in texts for value in _values(text, ""))


def _values(argument: Argument, head: str) -> list[Value]:
    if isinstance(argument, str):
        return [atom.value for atom in words_of(argument) if atom.value]
    return [Value("number", abs(Decimal(str(argument))) if head == "nth" else Decimal(str(argument)))]


def _same(wanted: Value, found: Value) -> bool:
    if wanted.type == "code" and (ordinal := re.fullmatch(r"(\d+)(?:st|nd|rd|th|o|a)", str(wanted.amount))):
        return found.amount in (wanted.amount, int(ordinal[1]))
    return found.amount == wanted.amount and (not found.unit or wanted.unit in ("", found.unit))


def _dropped_denial(tokens: Sequence[Token], claim: Claim, language: Language) -> str:
    denials = (at for at, token in enumerate(tokens) if token.tag in _DENIALS)
    at = next((at for at in denials if not (at and tokens[at - 1].comparison)), None)  # "above zero" denies nothing
    if at is None or denials_in(claim):
        return ""
    heads, after = {term.head for term in claim.walk()}, tokens[at + 1 :]
    denied = {token.value for token in after[:3] if token.tag == "state"}
    texts = [argument for term in claim.walk() for argument in term.arguments if isinstance(argument, str)]
    quotes = [token.text for token in tokens if token.tag == "quote"]
    wordings = [Wording(text, language) for text in texts if not any(has_words(quote, text) for quote in quotes)]
    is_reported = any(token.tag in ("says", "about", "that", "reads") for token in tokens[:at])
    is_kept = (
        heads & (_LACKS - denied)
        or ("empty" in denied and "exists" in heads)
        or heads & {OPPOSITES.get(state) for state in denied}
        or (heads & _BOUNDS and any(token.comparison for token in after))
        or (heads & _TROUBLES and is_reported)
        # The screen's own words deny it: "No results", "Out of stock", "0 items".
        or any(wording.is_adverse or has_words(wording.text, "0") for wording in wordings)
        or any(term.head == "equals" and term.arguments == (0,) for term in claim.walk())
        or any(has_words(wording.text, tokens[at].text) for wording in wordings)
    )
    return "" if is_kept else f"the reading drops the denial {quoted(tokens[at].text)}"
