"""What every reading must keep of its sentence, whoever read it: its numbers, its quoted texts and its denials."""

from __future__ import annotations

import re
from decimal import Decimal

from olhos.claims import Claim
from olhos.plain import quoted
from olhos.read.lexicon import Language, detect
from olhos.read.tokens import QUOTED, tokens_of
from olhos.values import Value, places_of, tidied, words_of

# What can carry a denial.
_NEGATIVE = frozenset(
    """absent not_ unchecked disabled enabled collapsed expanded empty filled checked empty_state broken masked
    cannot""".split()
)


def objection(sentence: str, claim: Claim, language: Language | None = None) -> str:
    """Why the claim cannot be a reading of the sentence; empty if nothing speaks against it."""
    if claim.head == "cannot":
        return ""
    language = language or detect([atom.written.lower() for atom in words_of(QUOTED.sub("", tidied(sentence)))])
    arguments = [argument for term in claim.walk() if term.head != "cannot" for argument in term.arguments]
    texts = [argument for argument in arguments if isinstance(argument, str)]
    values = [atom.value for text in texts for atom in words_of(text) if atom.value]
    values += [
        Value("number", Decimal(str(abs(n) if isinstance(n, int) and n < 0 and _has(claim, "nth") else n)))
        for n in arguments
        if isinstance(n, int | float)
    ]
    heads = {term.head for term in claim.walk()}
    tokens = tokens_of(sentence, language, (), eager=False)
    for token in tokens:
        if token.tag == "quote" and not any(_holds(text, token.text) for text in texts):
            return f"the reading drops the quoted text {quoted(token.text)}"
        if (
            token.tag == "number"
            and token.value != "1"
            and not _is_kept(Value("number", Decimal(token.value)), values, heads)
        ) and not any(_holds(text, token.text) for text in texts):
            return f"the reading drops the number {token.text}"
        for atom in words_of(token.text) if token.tag in ("value", "name") else ():
            if atom.value and not _is_kept(atom.value, values, heads):
                return f"the reading drops or changes {atom.written}"
    denials = [token.text for token in tokens if token.tag in ("no", "not", "without", "nobody", "gone", "lacks")]
    is_kept = (
        heads & _NEGATIVE
        or any(value.amount == 0 for value in values)
        or heads & {"at_most", "less_than", "at_least", "more_than"}
    )
    spelled = {atom.text for text in texts for atom in words_of(text)}
    if (
        denials
        and not is_kept
        and not spelled & {*language.listed("negators"), "t", *(word.lower() for word in denials)}
    ):
        return f"the reading drops the denial {quoted(denials[0])}"
    return ""


def _has(claim: Claim, head: str) -> bool:
    return any(term.head == head for term in claim.walk())


def _holds(text: str, wanted: str) -> bool:
    words = words_of(wanted)
    return any(True for _ in places_of(words, words_of(text))) if words else wanted.strip() in text


def _is_kept(wanted: Value, values: list[Value], heads: set[str]) -> bool:
    if wanted.amount == 0 and heads & {"absent", "empty", "empty_state"}:
        return True
    if wanted.type == "code" and (ordinal := re.fullmatch(r"(\d+)(?:st|nd|rd|th|o|a)", str(wanted.amount))):
        return any(value.amount in (wanted.amount, int(ordinal[1])) for value in values)
    return any(
        value.amount == wanted.amount and (not value.unit or wanted.unit in ("", value.unit)) for value in values
    )
