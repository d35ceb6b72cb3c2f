"""Values: their equality and their order."""

from __future__ import annotations

import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, TypeGuard

from olhos.claims import Selector
from olhos.claims.terms import Term
from olhos.perceive import Thing
from olhos.perceive.bars import heights_of
from olhos.perceive.kinds.pictures import fullness
from olhos.perceive.things import runs_of
from olhos.plain import quoted
from olhos.truth import MAYBE, NO, YES, Truth, agreed, truth
from olhos.values import (
    COMPARE,
    Amount,
    compare,
    order_keys,
    same_text,
    value_keys,
    value_of,
    values_in,
    why_unsure,
)
from olhos.verify.evaluator import Evaluator, Family
from olhos.verify.language import language_of
from olhos.verify.measurement import Measurement
from olhos.verify.neighbours import around_a_figure, line_of

_MOST_MARKED = 12
_WORDED = ("says", "about", "matches", "called", "known_as", "all_of", "any_of")


def reading_of(thing: Thing) -> list[str] | None:
    """The texts that give its value, block by block; None where it cannot be read."""
    if thing.role in ("bar", "slider") or (thing.role == "textbox" and thing.has("secret") and not thing.region.value):
        return None if thing.region.value is None else [thing.region.value]
    if thing.is_a("progress"):
        return None if (share := fullness(thing)) is None else [f"{100 * share:.4g}%"]
    if thing.role in ("textbox", "select"):
        return None if thing.value is None or thing.has("secret") else [thing.value]
    standing = _standing(thing)
    if thing.texts > 1 and thing.role != "cell" and thing.is_a("stat"):
        figure = max(standing, key=lambda part: part.style.font_size)
        return [line_of(around_a_figure(_standing(figure.block) if figure.block.texts == 2 else [figure]))]
    if thing.role != "cell" and len(whole := around_a_figure(standing)) > len(standing):
        return [line_of(whole)]
    if len(standing) < len(thing.written):
        return runs_of(standing)
    return thing.passages if standing or not thing.children else None


def _standing(thing: Thing) -> list[Thing]:
    """What is crossed out beside other text is passed over."""
    return [part for part in thing.written if not part.has("struck")] or thing.written


def _text_and_language(thing: Thing, reading: Sequence[str]) -> tuple[str, str]:
    """What the browser or a chart gives as a value is written alike on every page."""
    text, language = "\n".join(reading), language_of(thing.page)
    if thing.role in ("bar", "slider") or thing.is_a("progress"):
        return text, "en"
    if _is_a_date_field(thing):
        return thing.region.value or "", language
    is_typed = thing.role == "textbox" and re.fullmatch(r"-?\d+\.\d{3}", text)  # perhaps into a number field
    return text, "" if is_typed and compare("equals", text, float(text), language) == NO else language


def _is_a_date_field(thing: Thing) -> bool:
    return bool(thing.region.shown) and [each.kind for each in values_in(thing.region.value or "")] == ["moment"]


def _named(terms: Sequence[Any]) -> Iterator[str]:
    """The words that a claim itself says of a thing."""
    for term in (each for each in terms if isinstance(each, Term)):
        if isinstance(term, Selector) or term.head in _WORDED:
            yield from (each for each in term.arguments if isinstance(each, str))
            yield from _named(term.arguments)


def _amount(
    comparison: str, evaluator: Evaluator, thing: Thing, amount: str | float | Selector, asked: Sequence[Term] = ()
) -> Measurement:
    if thing.role == "bar" and isinstance(amount, Selector) and amount.head == "bar" and not thing.region.value:
        return _by_length(comparison, evaluator, thing, amount)
    if (reading := reading_of(thing)) is None:
        return Measurement(MAYBE, "has no value that can be read")
    seen = f"is {quoted(' '.join(reading))}" if any(reading) else "is empty"
    if not isinstance(amount, Selector):
        answer, why = _compared(comparison, thing, reading, amount, asked)
        return Measurement(answer, seen + f", but {why}" * bool(why))
    if not (others := evaluator.subject(amount)).sure:
        return evaluator.missing(amount, others)
    if ("figures", amount) not in evaluator.memo:
        evaluator.memo["figures", amount] = _holders_by_figure(others.sure, amount)
    holders: dict[str, list[Thing]] = evaluator.memo["figures", amount]
    answers: dict[str, Truth] = {}
    for text in (text for text, things in holders.items() if things != [thing]):  # it is not held against itself
        answers[text] = _compared(comparison, thing, reading, text, asked)[0] if text else MAYBE
        if answers[text] == MAYBE or answers[text] != next(iter(answers.values())):
            break
    against = ", ".join(map(quoted, sorted(answers)[:3]))
    return Measurement(agreed(answers.values()), f"{seen} against {against}", others.sure[:_MOST_MARKED])


def _holders_by_figure(things: Sequence[Thing], selector: Selector) -> dict[str, list[Thing]]:
    """In no order of size, so that two which give different answers come soon, even in a sorted column."""
    holders: dict[str, list[Thing]] = {}
    for thing in things:
        holders.setdefault(_figure(thing, selector), []).append(thing)
    return dict(sorted(holders.items(), key=lambda pair: zlib.crc32(pair[0].encode(errors="replace"))))


def _compared(
    comparison: str, thing: Thing, reading: Sequence[str], wanted: str | float, asked: Sequence[Term]
) -> tuple[Truth, str]:
    """With the reason for a maybe."""
    text, language = _text_and_language(thing, reading)
    answer = compare(comparison, text, wanted, language, named := list(_named(asked)))
    # The browser writes a date in its own language, and not in the page's.
    if _is_a_date_field(thing) and comparison == "equals" and same_text(reading[0], str(wanted)) == YES:
        return YES, ""
    if answer == NO and comparison == "equals" and thing.texts > 1 and _is_a_part(thing, wanted):
        return MAYBE, "only a part of it is that: use says"
    if answer == YES and comparison == "equals" and thing.role == "textbox" and _are_typed_apart(text, wanted):
        return MAYBE, "what is typed may be a code: give a number without quotes if it is one"
    if answer and (doubt := _why_no_value(thing, asked)):
        return MAYBE, doubt
    return answer, why_unsure(text, wanted, language, named) if answer == MAYBE else ""


def _is_a_part(thing: Thing, wanted: str | float) -> bool:
    """Beside a name there may be an avatar's initials, or a badge."""
    is_worded = isinstance(wanted, str) and not values_in(wanted)
    return is_worded and any(same_text(run, str(wanted)) for run in runs_of(_standing(thing)))


def _are_typed_apart(text: str, wanted: str | float) -> bool:
    """Whether two bare figures have other digits, as 555.1200 and 555.12 do."""
    are_bare = isinstance(wanted, str) and re.fullmatch(r"[\d.,]+", text + wanted)
    return bool(are_bare) and re.sub(r"\D", "", text) != re.sub(r"\D", "", str(wanted))


def _why_no_value(thing: Thing, asked: Sequence[Term]) -> str:
    if thing.has("unchosen"):
        return "that option has no value, and may be a prompt: use says"
    is_struck = bool(thing.written) and all(part.has("struck") for part in thing.written)
    is_meant = any(part.head == "struck" for term in asked for part in term.walk())
    return "it is crossed out: add struck if that is meant" * (is_struck and not is_meant)


def _figure(thing: Thing, selector: Selector) -> str:
    """Its value, as a claim would write it."""
    if _why_no_value(thing, [selector]):
        return ""
    return value_of(*_text_and_language(thing, reading_of(thing) or ()), _named([selector]))


def stated_count(thing: Thing, selector: Selector) -> int | None:
    """The one whole number that it shows, if all else in its text is accounted for."""
    text, language = _text_and_language(thing, reading := reading_of(thing) or ())
    figures = {each.figure for value in values_in(text, language) for each in value.likely if _is_a_count(each)}
    counts = (int(each) for each in figures if _compared("equals", thing, reading, int(each), [selector])[0] == YES)
    return next(counts, None)


def _is_a_count(value: object) -> TypeGuard[Amount]:
    return isinstance(value, Amount) and not (value.is_money or value.rounding) and value.figure.denominator == 1


def _by_length(comparison: str, evaluator: Evaluator, bar: Thing, other: Selector) -> Measurement:
    if not (others := evaluator.subject(other)).sure:
        return evaluator.missing(other, others)
    if not (heights := heights_of([bar, *others.sure])):
        return Measurement(MAYBE, f"shares no scale with {other}")
    answer = agreed(truth(COMPARE[comparison](heights[0], theirs)) for theirs in heights[1:])
    return Measurement(answer, f"reaches {heights[0]:.0f} px against {heights[1]:.0f} px", others.sure)


def sort_keys(things: Sequence[Thing], keys_of: Callable[..., list[list[Any]]] = order_keys) -> list[list[Any]]:
    """The things' values as keys, for each way of reading them that fits them all."""
    if things and things[0].role == "bar":
        return [heights] if (heights := heights_of(things)) else []
    if not things or not all(readings := [reading_of(thing) for thing in things]):
        return []
    texts, languages = zip(
        *(_text_and_language(t, r or ()) for t, r in zip(things, readings, strict=True)), strict=True
    )
    return keys_of(texts, min(languages))


def _price_of(thing: Thing) -> str:
    values = values_in(*_text_and_language(thing, runs_of(_standing(thing))))
    prices = [each.text for each in values if each.is_money]
    return prices[0] if len(prices) == 1 else ""


def _extreme(pick: Callable[..., Any], sure: list[Thing], doubtful: list[Thing]) -> tuple[list[Thing], list[Thing]]:
    # A record's value is its price. A text has an order, but none is the highest.
    ways = sort_keys(sure, value_keys)
    if not ways and sure and all(thing.texts > 1 and thing.role != "cell" for thing in sure):
        ways = value_keys([_price_of(thing) for thing in sure], language_of(sure[0].page))
    winners = [[t for t, key in zip(sure, keys, strict=True) if key == best] for keys in ways for best in [pick(keys)]]
    is_clear = bool(winners) and not doubtful and all(each == winners[0] for each in winners)
    return (winners[0], []) if is_clear else ([], sure + doubtful)


FAMILY = Family(
    {comparison: partial(_amount, comparison) for comparison in COMPARE},
    {"highest": partial(_extreme, max), "lowest": partial(_extreme, min)},
)
