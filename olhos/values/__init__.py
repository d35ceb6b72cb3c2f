"""What texts say, exactly: a comparison answers maybe for whatever it has not accounted for."""

from olhos.values.amounts import Amount
from olhos.values.comparing import COMPARE, compare, value_of, why_unsure
from olhos.values.guesses import (
    Atom,
    Value,
    atoms_of,
    folded,
    has_words,
    places_of,
    tidied,
    words_of,
)
from olhos.values.moments import Moment
from olhos.values.ordering import order_keys, value_keys
from olhos.values.spans import Span, belies, dates_in, values_in
from olhos.values.text import plain
from olhos.values.words import fits_pattern, holds_words, same_text

__all__ = [
    "COMPARE",
    "Amount",
    "Atom",
    "Moment",
    "Span",
    "Value",
    "atoms_of",
    "belies",
    "compare",
    "dates_in",
    "fits_pattern",
    "folded",
    "has_words",
    "holds_words",
    "order_keys",
    "places_of",
    "plain",
    "same_text",
    "tidied",
    "value_keys",
    "value_of",
    "values_in",
    "why_unsure",
    "words_of",
]
