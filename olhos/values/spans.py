"""A text as a row of words, signs and values."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from olhos.values.amounts import Amount, AmountReader
from olhos.values.cldr import Assumptions, notation_of
from olhos.values.moments import Moment, moments_in
from olhos.values.text import Piece, pieces_of, plain

_TELLING = re.compile(r"(?<![\w./,])(?:\d\d?/\d\d?/\d{4}|\d{1,3}(?:[.,]\d{3}){1,6}[.,]\d\d)(?![\w/]|[.,]\d)")


class Span(NamedTuple):
    """One piece of a plain text, or the pieces of one value with every way to read it."""

    pieces: tuple[Piece, ...]
    text: str
    readings: tuple[Amount | Moment, ...] = ()
    likely: tuple[Amount | Moment, ...] = ()  # those that the language leaves
    core: tuple[int, int] = (0, 0)  # of an amount: the characters that must be quoted together

    @property
    def start(self) -> int:
        return self.pieces[0].start

    @property
    def end(self) -> int:
        return self.pieces[-1].end

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(piece.key for piece in self.pieces)

    @property
    def is_money(self) -> bool:
        return any(isinstance(each, Amount) and each.is_money for each in self.likely)

    @property
    def kind(self) -> str:
        """That of its piece, or "amount" or "moment"."""
        return type(self.readings[0]).__name__.lower() if self.readings else self.pieces[0].kind


def agree(ours: Assumptions, theirs: Assumptions) -> bool:
    both = ours | theirs
    return len(dict(both)) == len(both)


def values_in(text: str, language: str = "") -> list[Span]:
    """The numbers, amounts, quantities, durations, dates and times of a text. Their places are in `plain(text)`."""
    return [span for span in spans_of(plain(text), language) if span.readings]


def dates_in(text: str, language: str = "") -> list[Span]:
    """The values that name a day."""
    return [span for span in values_in(text, language) if isinstance(span.likely[0], Moment) and span.likely[0].day]


def belies(text: str, language: str) -> bool:
    """Whether a text has a date or a grouped number that the language would not write so."""
    own = notation_of(language).assumes if (found := _TELLING.findall(text)) else frozenset()
    values = (value for part in found for value in values_in(part, language))
    return any(not any(agree(each.assumes, own) for each in value.readings) for value in values)


@lru_cache(maxsize=1 << 12)
def spans_of(text: str, language: str) -> tuple[Span, ...]:
    """Of a plain text."""
    pieces = pieces_of(text)
    if all(piece.kind != "figure" for piece in pieces):
        return tuple(_singly(text, pieces))
    spans: list[Span] = []
    done = at = 0
    for moment in moments_in(text, notation_of(language)):
        while at < len(pieces) and pieces[at].end <= moment.start:
            at += 1
        first = at
        while at < len(pieces) and pieces[at].start < moment.end:
            at += 1
        if first < at:
            spans += _with_amounts(text, pieces[done:first], language)
            spans.append(_value(text, pieces[first:at], moment.readings, "" if moment.is_open else language))
            done = at
    return (*spans, *_with_amounts(text, pieces[done:], language))


def _with_amounts(text: str, pieces: tuple[Piece, ...], language: str) -> Iterator[Span]:
    done = 0
    for amount in AmountReader(text, pieces, notation_of(language)):
        yield from _singly(text, pieces[done : amount.first])
        done = amount.last + 1
        span = _value(text, pieces[amount.first : done], amount.readings, "" if amount.is_open else language)
        yield span._replace(core=amount.core)
    yield from _singly(text, pieces[done:])


def _singly(text: str, pieces: Sequence[Piece]) -> Iterator[Span]:
    return (Span((piece,), text[piece.start : piece.end]) for piece in pieces)


def _value(text: str, pieces: tuple[Piece, ...], readings: tuple[Amount | Moment, ...], language: str) -> Span:
    likely = tuple(each for each in readings if agree(each.assumes, notation_of(language).assumes))
    return Span(pieces, text[pieces[0].start : pieces[-1].end], readings, likely or readings)
