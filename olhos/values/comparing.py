"""Whether a text's value equals, exceeds or falls short of another."""

import operator
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import Any

from olhos.truth import MAYBE, NO, YES, Truth, agreed, truth
from olhos.values.amounts import Amount
from olhos.values.cldr import notation_of
from olhos.values.moments import Moment
from olhos.values.relations import SAME, UNKNOWN, Signs, pairs_of, relation, significant
from olhos.values.spans import Span, spans_of
from olhos.values.text import Piece, keys_of, pieces_of, plain
from olhos.values.words import lead_of, same_text

COMPARE: dict[str, Callable[[Any, Any], bool]] = {
    "equals": operator.eq,
    "more_than": operator.gt,
    "less_than": operator.lt,
    "at_least": operator.ge,
    "at_most": operator.le,
}
_SILENT = frozenset('():,·"')  # round a value, these do not change it


def compare(op: str, shown: str, wanted: str | float, language: str = "", named: Iterable[str] = ()) -> Truth:
    """`op` is a key of COMPARE. The words of `named`, such as a caption or a unit, are accounted for in `shown`."""
    known = {key for text in named for key in keys_of(text)}
    text = _after_caption(plain(shown), known)
    alike = NO
    if op == "equals" and isinstance(wanted, str):
        alike = max(same_text(each, wanted, language) for each in {plain(shown), text})
        if alike == YES:
            return YES
    ours = spans_of(text, language)
    theirs = spans_of(plain(wanted), language) if isinstance(wanted, str) else (_number(wanted),)
    if pair := _facing(ours, theirs, known, op):
        return _compare_values(op, *pair, known)
    if op != "equals":
        return MAYBE
    is_possible = _may_be_among(ours, theirs, language) or _may_be_among(theirs, ours, language)
    return alike or truth(False, is_possible or _is_a_part(text, wanted, language))


def value_of(text: str, language: str = "", named: Iterable[str] = ()) -> str:
    """The text less what is named, if that leaves one value; or else all of it."""
    known = {key for each in named for key in keys_of(each)}
    text = _after_caption(plain(text), known)
    left = _unaccounted(spans_of(text, language), known)
    return left[0].text if len(left) == 1 and left[0].readings else text


def why_unsure(shown: str, wanted: str | float, language: str = "", named: Iterable[str] = ()) -> str:
    """What to do about a comparison that answered maybe."""
    value = spans_of(value_of(shown, language, named), language)
    sought = spans_of(plain(wanted), language) if isinstance(wanted, str) else (_number(wanted),)
    if len(value) != 1 or len(sought) != 1 or not (value[0].readings and sought[0].readings):
        return "some of that is not accounted for: give its whole text, or use says"
    questions = {question for span in (*value, *sought) if span.likely[1:] for question, _ in span.likely[0].assumes}
    if questions & {"decimal", "order"}:
        return "the page's lang does not settle the notation: quote the value as it shows, or set lang"
    return "the two are written in ways that may differ: give the same unit and precision"


def _number(number: float) -> Span:
    readings = (Amount(Fraction(str(number)), digits=str(abs(number))),)
    return Span((Piece(str(number), 0, 0, "figure"),), "", readings, readings)


def _after_caption(text: str, known: set[str]) -> str:
    caption, *rest = re.split(r":\s", text, maxsplit=1)
    return rest[0] if rest and known and known.issuperset(keys_of(caption)) else text


def _unaccounted(spans: Sequence[Span], known: set[str]) -> list[Span]:
    """A dash or a symbol may be part of a name, and yet be the value's sign as well."""
    if any(one.keys == ("(",) and other.is_money for one, other in pairwise(spans)):
        return list(spans)  # the brackets may mark a loss
    left = [span for span in spans if span.readings or span.keys[0] not in _SILENT]
    left = [span for span in left if span.readings or span.keys[0] == "-" or span.keys[0] not in known]
    if sum(bool(span.readings) for span in left) > 1:
        return [span for span in left if not (span.readings and known.issuperset(span.keys))]
    return left


def _facing(ours: Sequence[Span], theirs: Sequence[Span], known: set[str], op: str) -> tuple[Span, Span] | None:
    """The two values to compare, where all else is accounted for: "5 items" can be more than "3 items"."""
    if op == "equals" and len(theirs) > 1:
        return None
    one, other = _unaccounted(ours, known), _unaccounted(theirs, known)
    if len(one) != len(other) or any(span.kind == "symbol" for span in one):
        return None
    pairs = list(zip(one, other, strict=True))
    values = [(a, b) for a, b in pairs if a.readings and b.readings]
    if len(values) == 1 and all(a.keys == b.keys for a, b in pairs if (a, b) != values[0]):
        return values[0]
    return None


def _compare_values(op: str, shown: Span, wanted: Span, known: set[str]) -> Truth:
    answers = []
    for ours, theirs in pairs_of(shown, wanted):
        signs = _relation_in_a_claim(ours, theirs, _is_unit_named(shown, known), _is_unit_named(wanted, known))
        if op == "equals" and signs == SAME and isinstance(ours, Amount) and isinstance(theirs, Amount):
            lead = lead_of(ours) if wanted.text else lead_of(ours).lstrip("+")  # as a number, +5 is 5
            signs = SAME if lead == lead_of(theirs) else UNKNOWN
        answers += [truth(COMPARE[op](sign, 0)) for sign in signs]
    return agreed(answers)


def _is_unit_named(span: Span, known: set[str]) -> bool:
    unit = [piece.key for piece in span.pieces if piece.kind in ("word", "symbol") and piece.key not in "+-"]
    return bool(unit) and known.issuperset(unit)


def _relation_in_a_claim(ours: Amount | Moment, theirs: Amount | Moment, ours_named: bool, theirs_named: bool) -> Signs:
    """A bare number stands for so much money or so many per cent, and for a unit that the claim names."""
    if isinstance(ours, Amount) and isinstance(theirs, Amount):
        if not theirs.unit and (ours.is_money or ours.unit == "concentr-percent" or (ours_named and ours.digits)):
            ours = replace(ours, unit="", scale=Fraction(1))
        elif not ours.unit and theirs_named and theirs.digits:
            theirs = replace(theirs, unit="", scale=Fraction(1))
    return relation(ours, theirs)


def _may_be_among(ours: Sequence[Span], theirs: Sequence[Span], language: str) -> bool:
    """Whether one value may be what a text says, some of which is not understood."""
    if len(theirs) != 1 or not theirs[0].readings:
        return False
    keys = tuple(key for span in ours for key in span.keys)
    if theirs[0].kind == "moment":
        return any(map(str.isdigit, "".join(keys))) or keys in notation_of(language).relative_days
    if any(key in "/…" or (key.isnumeric() and not key.isascii()) for key in keys):
        return any(map(str.isnumeric, "".join(keys)))  # a fraction, a power, or a figure that is cut
    # Words may give a number its sign, or multiply it by tens, and hardly change its figures.
    wanted = {significant(each.figure) for each in theirs[0].likely if isinstance(each, Amount)}
    shown = {significant(each.figure) for span in ours for each in span.likely if isinstance(each, Amount)}
    figures = [re.sub(r"\D", "", piece.key) for span in ours for piece in span.pieces if piece.kind == "figure"]
    shown |= {digits.strip("0") for digits in (*figures, "".join(figures)) if digits}
    return bool(wanted & shown)


def _is_a_part(text: str, wanted: str | float, language: str) -> bool:
    """Whether it is a line of the text, what follows a colon, or what comes before a remark: Failed (declined)."""
    parts = [*re.split(r"\n|: ", text), re.split(r"[(\[—·•|]|[,;.!] | - ", text, maxsplit=1)[0]]
    return (
        isinstance(wanted, str)
        and bool(pieces_of(plain(wanted)))
        and any(same_text(part, wanted, language) for part in parts)
    )
