"""How two values may stand to each other: the set of signs that their difference may have."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from fractions import Fraction
from typing import Any

from olhos.values.amounts import Amount
from olhos.values.cldr import notation_of
from olhos.values.moments import Moment
from olhos.values.spans import Span

Signs = frozenset[int]
SAME: Signs = frozenset({0})
DIFFERENT: Signs = frozenset({-1, 1})  # and in no known order
UNKNOWN: Signs = frozenset({-1, 0, 1})


def sign_of(ours: Any, theirs: Any) -> Signs:
    return frozenset({(ours > theirs) - (ours < theirs)})


def pairs_of(shown: Span, wanted: Span) -> Iterator[tuple[Amount | Moment, Amount | Moment]]:
    """The readings to hold against each other. Where both can be read in one way, they are."""
    for ours in shown.likely:
        conflicts = [len(both := ours.assumes | theirs.assumes) - len(dict(both)) for theirs in wanted.likely]
        yield from ((ours, theirs) for theirs, n in zip(wanted.likely, conflicts, strict=True) if n == min(conflicts))


def relation(ours: Amount | Moment, theirs: Amount | Moment) -> Signs:
    if isinstance(ours, Amount) and isinstance(theirs, Amount):
        return _of_amounts(ours, theirs)
    if isinstance(ours, Moment) and isinstance(theirs, Moment):
        return _of_moments(ours, theirs)
    amount, moment = (ours, theirs) if isinstance(ours, Amount) else (theirs, ours)
    assert isinstance(amount, Amount) and isinstance(moment, Moment)
    parts = [int(part) for part in re.findall(r"\d+", amount.digits)]  # 03.05 may be a day, and 9.30 a time
    may_spell_it = not amount.unit and set(parts) <= set(moment.fields) and (parts[1:] or amount.figure == moment.year)
    return UNKNOWN if may_spell_it or (moment.clock and amount.unit.startswith("duration")) else DIFFERENT


def significant(figure: Fraction) -> str:
    """Its digits, with no sign, point or outer zeros."""
    return str(abs(int(figure * 10**30))).strip("0")


def _of_amounts(ours: Amount, theirs: Amount) -> Signs:
    if ours.unit == theirs.unit:
        distance = abs(ours.size - theirs.size)
        is_rounded = (
            bool(ours.rounding) != bool(theirs.rounding) and 0 < distance <= (ours.rounding + theirs.rounding) / 2
        )
        return UNKNOWN if is_rounded else sign_of(ours.size, theirs.size)
    if not (ours.unit and theirs.unit):
        is_a_sum = not (ours.digits and theirs.digits)
        return UNKNOWN if is_a_sum or significant(ours.figure) == significant(theirs.figure) else DIFFERENT
    (category, _, one), (their_category, _, other) = ours.unit.partition("-"), theirs.unit.partition("-")
    if category != their_category:
        return DIFFERENT
    if category == "currency":
        sign, code = sorted((one, other), key=len)
        may_be_one = len(sign) == 1 and len(code) > 1 and notation_of("").may_share(sign, code)
        return UNKNOWN if may_be_one and ours.figure == theirs.figure else DIFFERENT
    return DIFFERENT if ours.figure == theirs.figure != 0 else UNKNOWN  # miles and kilometres are not converted


def _of_moments(ours: Moment, theirs: Moment) -> Signs:
    if ours.clock and theirs.clock and (ours.second is None) != (theirs.second is None):
        return _by_fields(ours, theirs) | _by_fields(_as_minutes(ours), _as_minutes(theirs))
    if bool(ours.clock) != bool(theirs.clock) and (ours.clock or theirs.clock)[0] != "0":
        bare, told = (ours, theirs) if ours.clock else (theirs, ours)
        if told.hour is not None and bare.hour == (told.hour - 12) % 24 <= 12 and bare.minute == told.minute:
            return UNKNOWN  # 9:00 may be 9:00 PM
    if ours.offset is not None and theirs.offset is not None and ours.offset != theirs.offset:
        return _by_fields(in_utc(ours), in_utc(theirs)) if ours.year and theirs.year else UNKNOWN
    signs = _by_fields(ours, theirs)
    if signs == SAME and ours.weekday != theirs.weekday:
        return UNKNOWN if None in (ours.weekday, theirs.weekday) else DIFFERENT
    return UNKNOWN if signs == SAME and ours.offset != theirs.offset else signs


def _as_minutes(moment: Moment) -> Moment:
    if moment.second is not None:
        return moment
    hours, minutes = divmod(moment.hour or 0, 60)
    return replace(moment, hour=hours, minute=minutes, second=Fraction(moment.minute or 0))


def in_utc(moment: Moment) -> Moment:
    if not (moment.offset and moment.year and moment.month and moment.day):
        return moment
    minutes = (moment.hour or 0) * 60 + (moment.minute or 0) - moment.offset
    then = datetime(moment.year, moment.month, moment.day) + timedelta(minutes=minutes)
    return replace(moment, year=then.year, month=then.month, day=then.day, hour=then.hour, minute=then.minute, offset=0)


def _by_fields(ours: Moment, theirs: Moment) -> Signs:
    """From the year down. Below a field that only one has, a difference tells no order."""
    pairs = list(zip(ours.fields, theirs.fields, strict=True))
    lone = next((at for at, (one, other) in enumerate(pairs) if (one is None) != (other is None)), None)
    for at, (one, other) in enumerate(pairs):
        if one is not None and other is not None and one != other:
            return sign_of(one, other) if lone is None or at < lone else DIFFERENT
    if lone is None or (lone == len(pairs) - 1 and not (ours.second or theirs.second)):
        return SAME
    is_finer = all(other is None for _, other in pairs[lone:])  # some time of that day is not before it
    return frozenset({0, 1}) if is_finer else UNKNOWN
