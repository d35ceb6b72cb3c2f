"""What every reading must keep of its sentence, whoever read it: its numbers, its quoted texts and its denials."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from decimal import Decimal

from olhos.claims import Claim
from olhos.claims.terms import Argument, Term
from olhos.plain import quoted
from olhos.read.free_text import FreeText, Word, free_text, spelled_number
from olhos.read.vacuity import OPPOSITES, denials_in, is_a_denial, vacuity
from olhos.values import Value, has_words, words_of

_LACKS = frozenset("unchecked disabled collapsed empty readonly broken masked invalid empty_state".split())
_TROUBLES = frozenset({"error", "warning", "means"})
_UPWARD, _DOWNWARD = frozenset({"at_least", "more_than"}), frozenset({"at_most", "less_than"})
_RELATIONS = frozenset("above below left_of right_of beside before after".split())
_WITH_RIVALS = ("means", "depicts", "looks_like")
_DENIAL_REACH = 4  # words


def objection(sentence: str, claim: Claim) -> str:
    """Why the claim cannot be a reading of the sentence, on any page; empty if nothing speaks against it."""
    text = free_text(sentence)
    named = {word.text.removesuffix("o") for word in text.words} | (text.kinds.keys() & {"main"})
    if why := vacuity(claim, named):
        return f"the reading cannot fail, as {why}"
    return _dropped_value(text, claim) or _dropped_denial(text, claim)


def asserted_literals(sentence: str) -> list[str]:
    """The figures and quoted texts of a sentence that says plainly that they are so."""
    text = free_text(sentence)
    if text.has("denial", "choice", "example", "exception", "doubt") or text.said.keys() & (
        _UPWARD | _DOWNWARD | _RELATIONS
    ):
        return []
    return [word.written for word in text.words if word.is_quote or (word.value and not word.text.isalpha())]


def is_adverse(text: str) -> bool:
    """Whether words of a screen say that something is not so, or went wrong: "No results", "Out of stock"."""
    return free_text(text).has("denial", "trouble")


def keeps(argument: str | float, word: Word) -> bool:
    """Whether a claim's text or number has a sentence's quoted text or value."""
    atoms = words_of(word.written)
    value = word.value or (atoms[0].value if len(atoms) == 1 else None)
    is_in_the_text = word.is_quote and isinstance(argument, str) and has_words(argument, word.written)
    return is_in_the_text or bool(value and any(_same(value, each) for each in _values(argument, "")))


def _turns_on(claim: Claim, text: FreeText, test: Callable[[Argument, str], bool]) -> bool:
    """Whether the claim turns on an argument: not in one choice of two, nor under a denial of its own making."""
    may_deny = text.has("denial", "exception", "only", "doubt") or bool(text.said.keys() & OPPOSITES.keys())

    def turns_on(term: Term, is_denied: bool) -> bool:
        is_denied ^= is_a_denial(term) and term is not claim
        if term.head == "cannot":
            return False
        meant = term.arguments[:1] if term.head in _WITH_RIVALS else term.arguments
        parts = (
            turns_on(each, is_denied)
            if isinstance(each, Term)
            else (may_deny or not is_denied) and test(each, term.head)
            for each in meant
        )
        return all(parts) if term.head == "any_of" and not text.has("choice", "example") else any(parts)

    return turns_on(claim, False)


def _dropped_value(text: FreeText, claim: Claim) -> str:
    def keeps_value(wanted: Value) -> bool:
        is_nothing = wanted.amount == 0 and any(
            t.head in ("absent", "empty", "empty_state") or t.arguments[1:] == (0,) for t in claim.walk()
        )
        return is_nothing or _turns_on(
            claim, text, lambda argument, head: any(_same(wanted, v) for v in _values(argument, head))
        )

    def keeps_text(words: str) -> bool:
        return _turns_on(claim, text, lambda argument, _: isinstance(argument, str) and has_words(argument, words))

    examples = min((span.start for span in text.cues.get("example", ())), default=None)
    coded = {span.start for span in text.cues.get("coded", ())}
    for at, word in enumerate(text.words[:examples]):
        if word.is_quote:
            figure = atoms[0].value if len(atoms := words_of(word.written)) == 1 else None
            if not keeps_text(word.written) and not (figure and keeps_value(figure)):
                return f"the reading drops or changes the quoted text {quoted(word.written)}"
        elif word.value and not keeps_value(word.value):
            if word.text.isalpha() and not keeps_text(word.written):
                return f"the reading drops or changes the number {word.written}"
            # "2FA" and "404" are words too, and may be kept in other words, but not as another number.
            if not word.text.isalpha() and (at not in coded or _has_another_number(claim, text)):
                return f"the reading drops or changes {word.written}"
    return ""


def _has_another_number(claim: Claim, text: FreeText) -> bool:
    given = {atom.value for atom in words_of(text.text)}
    return any(value not in given for each in texts_in(claim) for value in _values(each, ""))


def texts_in(term: Term) -> list[str]:
    return [argument for part in term.walk() for argument in part.arguments if isinstance(argument, str)]


def _values(argument: Argument, head: str) -> list[Value]:
    if not isinstance(argument, str):
        return [Value("number", abs(Decimal(str(argument))) if head == "nth" else Decimal(str(argument)))]
    # A row of signs draws a number: "★★★★☆" is four, out of five.
    signs = Counter(re.findall(r"[^\w\s\x00-\x7f\ufe0f]", argument))
    drawn = [*signs.values(), signs.total()] if signs.total() > 1 else []
    written = (atom.value or spelled_number(atom.text) for atom in words_of(argument))
    return [*filter(None, written), *(Value("number", Decimal(number)) for number in drawn)]


def _same(wanted: Value, found: Value) -> bool:
    if wanted.type == "code" and (ordinal := re.fullmatch(r"(\d+)(?:st|nd|rd|th|o|a)", str(wanted.amount))):
        return found.amount in (wanted.amount, int(ordinal[1]))
    return found.amount == wanted.amount and (not found.unit or wanted.unit in ("", found.unit))


def _dropped_denial(text: FreeText, claim: Claim) -> str:
    compared = {span.stop for name in _UPWARD | _DOWNWARD | _RELATIONS for span in text.said.get(name, ())}
    denial = next((span for span in text.cues.get("denial", ()) if span.start not in compared), None)  # "above zero"
    if denial is None or denials_in(claim):
        return ""
    word, reach = text.words[denial.start].written, range(denial.stop, denial.stop + _DENIAL_REACH)
    heads = {term.head for term in claim.walk()}
    denied = {name for name, spans in text.said.items() if any(span.start in reach for span in spans)}
    is_reported = any(span.start < denial.start for span in text.cues.get("report", ()))
    denies_trouble = not is_reported and any(span.start in reach for span in text.cues.get("trouble", ()))
    is_kept = (
        heads & (_LACKS - denied - ({"invalid", "broken"} if denies_trouble else set()))
        or ("empty" in denied and "exists" in heads)
        or heads & {OPPOSITES.get(state) for state in denied}
        or _is_turned_round(text, heads, denial.stop)
        or (heads & _TROUBLES and is_reported)
        or _is_denied_in_words(text, claim, word, denies_trouble)
    )
    return "" if is_kept else f"the reading drops the denial {quoted(word)}"


def _is_turned_round(text: FreeText, heads: set[str], start: int) -> bool:
    """Both "none is 100 or more" and "none is 100" follow from "each is less than 100"."""
    later = {name for name, spans in text.said.items() if spans[-1].start >= start}
    has_a_value = any(each.value for each in text.words[start:])
    return bool(
        (heads & _DOWNWARD and later & {*_UPWARD, "above", "after"})
        or (heads & _UPWARD and later & {*_DOWNWARD, "below", "before"})
        or (heads & {"less_than", "more_than"} and not later & (_UPWARD | _DOWNWARD | _RELATIONS) and has_a_value)
    )


def _is_denied_in_words(text: FreeText, claim: Claim, word: str, denies_trouble: bool) -> bool:
    """The screen's own words deny it: "No results", "Out of stock", "0 items"."""
    own = [each for each in texts_in(claim) if not any(w.is_quote and has_words(w.written, each) for w in text.words)]
    return (
        any(free_text(each).has("denial") or has_words(each, "0") or has_words(each, word) for each in own)
        or (any(map(is_adverse, own)) and not denies_trouble)
        or any(term.head == "equals" and term.arguments == (0,) for term in claim.walk())
    )
