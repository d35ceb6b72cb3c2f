"""Keys that put texts in order."""

import re
from collections.abc import Sequence
from itertools import product
from typing import Any

from olhos.values.amounts import Amount
from olhos.values.cldr import Assumptions, notation_of
from olhos.values.moments import Moment
from olhos.values.relations import in_utc
from olhos.values.spans import Span, agree, spans_of
from olhos.values.text import plain

_MOST_QUESTIONS = 5  # about notation, each of which multiplies the ways to read a column


def value_keys(texts: Sequence[str], language: str = "") -> list[list[Any]]:
    """Their values as keys, for each way of reading them that fits them all; none if they have no common scale."""
    rows = [spans_of(plain(text), language) for text in texts]
    values = [[span for span in row if span.readings] for row in rows]
    if not rows or any(len(each) != 1 for each in values) or not _differ_in_value_alone(rows, values[0][0]):
        return []
    ways = [_keys(readings) for readings in _ways([each[0] for each in values])]
    if not all(ways):
        return []
    is_label = rows[0][0].kind == "word" and all(
        isinstance(r, Amount) and not r.unit for (each,) in values for r in each.readings
    )
    has_points = any(re.fullmatch(r"\d+\.\d\d?", each.text) for (each,) in values)
    return [*ways, _spelt(texts)] if is_label and has_points else ways  # Version 1.10 comes after Version 1.9


def _differ_in_value_alone(rows: Sequence[Sequence[Span]], first: Span) -> bool:
    """The text "1 item" goes with "2 items". A sign beside a value may reverse its order, and so may "ago"."""
    rests = [[span for span in row if not span.readings and span.keys[0] not in "#,"] for row in rows]
    if len({tuple(span.keys[0].removesuffix("s") for span in rest) for rest in rests}) > 1:
        return False
    is_duration = any(isinstance(each, Amount) and each.is_duration for each in first.readings)
    return not any(span.kind == "symbol" or is_duration for span in rests[0])


def order_keys(texts: Sequence[str], language: str = "") -> list[list[Any]]:
    """Keys by value, or else by the alphabet where every text opens with a word."""
    if ways := value_keys(texts, language):
        return ways
    rows = [spans_of(plain(text), language) for text in texts]
    if not rows or not all(row and (row[0].kind == "word" or row[0].keys[0] in "#@") for row in rows):
        return []
    frames = {tuple(span.keys for span in row if not span.readings) for row in rows}
    if (
        len(frames) == 1
        and any(span.readings for span in rows[0])
        and not all(span.text.isdecimal() for row in rows for span in row if span.readings)
    ):
        return []  # they differ in values alone, which have no common scale
    names, notation = [plain(text).casefold().rstrip(".") for text in texts], notation_of(language)
    tables = (table for table in (notation.months, notation.weekdays) if all(name in table for name in names))
    return [_spelt(texts), *([table[name] for name in names] for table in tables)]


def _spelt(texts: Sequence[str]) -> list[Any]:
    """With runs of digits by their size."""
    return [
        re.sub(r"\d+", lambda digits: digits[0].zfill(20), " ".join(plain(text).casefold().split())) for text in texts
    ]


def _ways(values: Sequence[Span]) -> list[list[Amount | Moment]]:
    """One column is written in one way: the language's, unless some value of it cannot be read so."""
    questions: dict[str, set[str]] = {}
    for question, answer in {pair for span in values for each in span.readings for pair in each.assumes}:
        questions.setdefault(question, set()).add(answer)
    if len(questions) > _MOST_QUESTIONS:
        return []
    fitting: dict[Assumptions, list[Amount | Moment]] = {}
    for answers in product(*map(sorted, questions.values())):
        way = frozenset(zip(questions, answers, strict=True))
        readings = [next((each for each in span.readings if agree(each.assumes, way)), None) for span in values]
        if all(readings):
            fitting[way] = [each for each in readings if each]
    likely = [
        row for row in fitting.values() if all(each in span.likely for each, span in zip(row, values, strict=True))
    ]
    ways = likely or list(fitting.values())
    return [row for row in ways if _keys(row)] or ways  # among hours, "5m" is minutes


def _keys(readings: Sequence[Amount | Moment]) -> list[Any]:
    amounts = [each for each in readings if isinstance(each, Amount)]
    if len(amounts) == len(readings):
        return [each.size for each in amounts] if len({each.unit for each in amounts if each.size}) <= 1 else []
    moments = [in_utc(each) for each in readings if isinstance(each, Moment)]
    shapes = {(each.offset, *(field is None for field in each.fields)) for each in moments}
    if amounts or len(shapes) > 1:
        return []
    return [tuple(field for field in each.fields if field is not None) for each in moments]
