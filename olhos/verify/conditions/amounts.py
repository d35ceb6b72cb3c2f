"""Values: their equality and their order."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import partial
from typing import Any

from olhos.claims import Selector
from olhos.perceive import Thing
from olhos.perceive.bars import heights_of
from olhos.perceive.kinds.pictures import fullness
from olhos.perceive.things import runs_of
from olhos.plain import quoted
from olhos.truth import MAYBE, YES, Truth, agreed, truth
from olhos.values import Value, dates_in, same_words, words_of
from olhos.verify.answer import Answer
from olhos.verify.inquiry import Family, Inquiry

COMPARE: dict[str, Callable[[Any, Any], bool]] = {
    "equals": operator.eq,
    "more_than": operator.gt,
    "less_than": operator.lt,
    "at_least": operator.ge,
    "at_most": operator.le,
}


def reading_of(thing: Thing) -> list[str] | None:
    """The texts that give its value; None where it cannot be read."""
    if thing.role in ("bar", "slider") or (thing.role == "textbox" and thing.has("secret") and not thing.region.value):
        return None if thing.region.value is None else [thing.region.value]
    if thing.is_a("progress"):
        return None if (share := fullness(thing)) is None else [f"{100 * share:.4g}%"]
    if thing.role in ("textbox", "select"):
        return None if thing.region.value is None or thing.has("secret") else [thing.region.value]
    if thing.texts > 1 and thing.role != "cell" and thing.is_a("stat"):
        figure = max(thing.written, key=lambda part: part.style.font_size)
        return [(figure if figure.block.texts > 2 and not figure.region.joined else figure.block).text]
    standing = [part for part in thing.written if not part.has("struck")] or thing.written
    return runs_of(standing) if standing or not thing.children else None


def values_in(texts: Sequence[str]) -> list[Value]:
    return [atom.value for text in texts for atom in words_of(text) if atom.value]


def compare(comparison: str, shown: Sequence[str], wanted: str) -> Truth:
    text, words = " ".join(shown), words_of(wanted)
    if comparison == "equals" and any(same_words(wanted, each) for each in (text, text.partition(": ")[2])):
        return YES
    ours, theirs = dates_in(text), dates_in(wanted)
    if ours and theirs and len(words) <= 5:
        # Where day and month could be either way round, both ways must agree.
        pairs = [(ours[way], theirs[way]) for way in ours.keys() & theirs.keys()]
        pairs = [(a, b) if 4 not in (a.year, b.year) else (a.replace(4), b.replace(4)) for a, b in pairs]
        return agreed(truth(COMPARE[comparison](*pair)) for pair in pairs)
    value = words[0].value if len(words) == 1 else None
    if value is None:
        is_a_line = len(shown) > 1 and any(same_words(wanted, each) for each in shown)
        return truth(False, comparison != "equals" or is_a_line or "…" in text)
    values = values_in(shown)
    values = [each for each in values if each.type == value.type and value.unit] or values
    return agreed(_compare_values(comparison, each, value) for each in values) if values else truth(False, "…" in text)


def _compare_values(comparison: str, shown: Value, wanted: Value) -> Truth:
    if not (isinstance(shown.amount, Decimal) and isinstance(wanted.amount, Decimal)):
        if comparison == "equals":
            return truth(shown.equals(wanted))
        is_time = shown.type == wanted.type == "time"
        return truth(COMPARE[comparison](shown.amount, wanted.amount)) if is_time else MAYBE
    holds = COMPARE[comparison](shown.amount, wanted.amount)
    return truth(holds and wanted.unit in ("", shown.unit), holds and not shown.unit)


def _amount(
    comparison: str, inquiry: Inquiry, thing: Thing, amount: str | float | Selector, asked: Sequence[object] = ()
) -> Answer:
    if thing.role == "bar" and isinstance(amount, Selector) and amount.head == "bar" and not thing.region.value:
        return _by_length(comparison, inquiry, thing, amount)
    if (shown := reading_of(thing)) is None:
        return Answer(MAYBE, "has no value that can be read")
    seen = f"is {quoted(' '.join(shown))}" if any(shown) else "is empty"
    if not isinstance(amount, Selector):
        return Answer(compare(comparison, shown, amount if isinstance(amount, str) else _plainly(amount)), seen)
    if not (others := inquiry.subject(amount)).sure:
        return inquiry.missing(amount, others)
    texts = {_figure(reading_of(other)) for other in others.sure if other is not thing}
    answers = (compare(comparison, shown, text) if text else MAYBE for text in texts)
    return Answer(agreed(answers), f"{seen} against {', '.join(map(quoted, sorted(texts)[:3]))}", others.sure)


def _by_length(comparison: str, inquiry: Inquiry, bar: Thing, other: Selector) -> Answer:
    if not (others := inquiry.subject(other)).sure:
        return inquiry.missing(other, others)
    if not (heights := heights_of([bar, *others.sure])):
        return Answer(MAYBE, f"shares no scale with {other}")
    answer = agreed(truth(COMPARE[comparison](heights[0], theirs)) for theirs in heights[1:])
    return Answer(answer, f"reaches {heights[0]:.0f} px against {heights[1]:.0f} px", others.sure)


def _plainly(number: float) -> str:
    """With a fourth decimal where three would read as thousands."""
    text = format(Decimal(str(number)), "f")
    return text + "0" * (len(text.partition(".")[2]) == 3)


def _figure(shown: Sequence[str] | None) -> str:
    """The one number in a reading, or else all its text."""
    atoms = [atom for text in shown or () for atom in words_of(text) if atom.value]
    return atoms[0].written if len(atoms) == 1 else " ".join(shown or ())


def sort_keys(things: Sequence[Thing]) -> list[list[Any]]:
    """The things' values as keys, for each way of reading them that fits them all."""
    readings = [reading_of(thing) for thing in things]
    if things and things[0].role == "bar":
        return [heights] if (heights := heights_of(things)) else []
    if not all(readings):
        return []
    texts = [" ".join(reading or ()) for reading in readings]
    if all(dates := [dates_in(text) for text in texts]):
        return [[each[way] for each in dates] for way in ("dmy", "mdy") if all(way in each for each in dates)]
    values = [values_in(reading or ()) for reading in readings]
    is_figure = all(len(each) == 1 and not isinstance(each[0].amount, str) for each in values)
    if is_figure and len({type(each[0].amount) for each in values}) == 1:
        remainders = {tuple(atom.text for atom in words_of(text) if not atom.value) for text in texts}
        if len(remainders) == 1:  # "5 MB" and "2 GB" do not compare by their numbers
            return [[each[0].amount for each in values]]
    if any(not text[:1].isalpha() and text[:1] != "#" for text in texts):
        return []
    return [[tuple(atom.text.zfill(20 * atom.text.isdigit()) for atom in words_of(text)) for text in texts]]


def _extreme(pick: Callable[..., Any], sure: list[Thing], doubtful: list[Thing]) -> tuple[list[Thing], list[Thing]]:
    prices = [[value.amount for value in thing.values if value.type == "money"] for thing in sure]
    # A product's value is its price. A text has an order, but none is the highest.
    ways = [prices] if all(len(each) == 1 for each in prices) else sort_keys(sure)
    ways = [keys for keys in ways if keys and not (isinstance(keys[0], tuple) and sure[0].lettered)]
    winners = [[t for t, key in zip(sure, keys, strict=True) if key == pick(keys)] for keys in ways]
    is_clear = bool(winners) and not doubtful and all(each == winners[0] for each in winners)
    return (winners[0], []) if is_clear else ([], sure + doubtful)


FAMILY = Family(
    {comparison: partial(_amount, comparison) for comparison in COMPARE},
    {"highest": partial(_extreme, max), "lowest": partial(_extreme, min)},
)
