"""Dates and times of day.

dateparser is not used, as it gives one best guess where a verdict needs every reading: version 1.5.1 takes "5" for a
date, supplies a missing year, and passes over a wrong weekday.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import regex

from olhos.values.cldr import Assumptions, Notation, spelling
from olhos.values.text import LETTER

_FLAGS = regex.VERBOSE | regex.V1 | regex.IGNORECASE
_LEAP_YEAR = 2000
_YEARS = range(1600, 2400)  # 1405 and 2569 are this age's years in the Persian and Thai calendars
# A text without any of these holds no date or time, and the language's patterns need not be compiled for it.
_MAY_HOLD_ONE = regex.compile(r"\d[-/:]\d|\d\. ?\d+\. ?\d|\p{L}")


@dataclass(frozen=True, slots=True)
class Moment:
    """One way to read a date, a time, or both. What is not written is None."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    hour: int | None = None
    minute: int | None = None
    second: Fraction | None = None
    weekday: int | None = None  # only where it does not follow from the date
    offset: int | None = None  # minutes ahead of UTC
    clock: str = ""  # the figures of a time with no AM, PM or date, which may be a duration as well
    assumes: Assumptions = frozenset()

    @property
    def fields(self) -> tuple[int | Fraction | None, ...]:
        return self.year, self.month, self.day, self.hour, self.minute, self.second


class WrittenMoment(NamedTuple):
    start: int
    end: int
    readings: tuple[Moment, ...]
    is_open: bool = False  # the language does not choose among the readings


def moments_in(text: str, notation: Notation) -> Iterator[WrittenMoment]:
    """Those of a plain text, each date with its time."""
    if not (_MAY_HOLD_ONE.search(text) or notation.has_dotted_times):
        return
    held = None
    for match in _pattern(notation).finditer(text):
        found = _time(match, notation) if match["hour"] else _date(match, notation)
        if not found.readings:
            continue
        if held and (both := _joined(held, found, text[held.end : found.start], notation)):
            held = both
            continue
        if held:
            yield held
        held = found
    if held:
        yield held


def _any_of(names: Iterable[str]) -> str:
    longest_first = sorted(names, key=lambda name: (-len(name), name))
    return "(?:" + ("|".join(regex.escape(name).replace(r"\ ", r"\ ?") for name in longest_first) or "(?!)") + ")"


@cache
def _pattern(notation: Notation) -> regex.Pattern[str]:
    point = "[:.]" if notation.has_dotted_times else ":"
    weekday = rf"(?P<weekday>{_any_of(notation.weekdays)})(?&edge)\.?"
    period = rf"(?P<period>{_any_of(notation.periods)})(?&edge)\.?"
    day = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|[º°])?(?!\d|[:]\d)"
    year = r"(?P<year>1[6-9]\d\d|2[0-3]\d\d)(?!\d|[.,]\d)"
    month = r"(?P<month>(?&months))(?&edge)"
    weekday_first = "(?=[a-z])" * notation.has_weekday_last + weekday  # 日 is Sunday, and ends many a label
    weekday_last = rf"|\.?,?\s?{weekday}" * notation.has_weekday_last
    period_first = rf"(?:{period}\s?)?" * notation.has_period_first
    return regex.compile(
        rf"""(?(DEFINE)
            (?P<edge>(?<!{LETTER}\p{{M}}*)|(?![{LETTER}\p{{M}}]))
            (?P<months>{_any_of(notation.months)}(?!(?<=\d)\d))
            (?P<gap>[-/]|\.?,?\s?(?:{_any_of(notation.date_words)}\.?\s?){{0,2}})
        )
        (?:(?<![{LETTER}\d\p{{Sc}}]|\d[.,:/])|(?<=\dT))
        (?:
            (?:{weekday_first},?\s?(?&gap))?
            (?:
                (?<!\d-)(?:
                    (?P<first>\d{{1,4}})(?P<mark>[-/]|\.\ ?)(?P<middle>\d\d?)(?P=mark)(?P<last>\d{{4}}|\d\d?)
                    |{year}[-/](?P<middle>\d\d)|(?P<middle>\d\d?)/{year}
                )(?!\d|[-/.,:]\d|(?!T\d){LETTER})(?:(?<=\.\ \d+)\.)?
                |{year}(?&gap){month}(?:(?&gap){day})?
                |{day}(?!,)(?&gap){month}
                    (?:(?&gap){year}|(?:[-/]|\.?\ '?)(?P<year>\d\d)(?=$|,?\ \d\d?:)|(?!\.?\ \d\d?(?:,|\ \d{{4}})))
                |{month}(?!,\ \d\d?\b)(?&gap)(?:{day}(?![.,]\d\d?\b)(?:(?&gap){year})?|{year})
            )
            (?:\s?{_any_of(notation.date_endings)}(?&edge)\.?|(?<={LETTER})\.)?
            (?:\s?\({weekday}\){weekday_last})?
        |
            {period_first}
            (?P<hour>\d{{1,3}})
            (?:{point}(?P<minute>[0-5]\d)(?:{point}(?P<second>[0-5]\d(?:[.,]\d{{1,9}})?))?(?!\d|[.,:]\d)(?:\s?{period})?
                |\ ?{period})
            (?:\ ?{_any_of(notation.time_endings)}(?&edge)\.?)?
            (?P<zone>Z\b|\ ?(?:UTC|GMT)(?:[+-]\d\d?(?::?\d\d)?)?\b|(?:\ ?\+|(?<=T[\d:.]{{5,20}})-)\d\d:?\d\d\b)?
        )""",
        _FLAGS,
    )


def _number_of(name: str, names: Mapping[str, int]) -> int | None:
    """The pattern lets the spaces of a name be missing."""
    key = spelling(name).casefold()
    return names[key] if key in names else next((n for each, n in names.items() if spelling(each) == key), None)


def _date(match: regex.Match[str], notation: Notation) -> WrittenMoment:
    weekday = _number_of(match["weekday"], notation.weekdays) if match["weekday"] else None
    ways: dict[str, tuple[str | None, int | None, str | None]]
    if match["mark"]:
        ways = _orders(match["first"], match["middle"], match["last"], match["mark"], notation)
    elif match["middle"]:
        ways = {"": (match["year"], int(match["middle"]), None)}
    elif match["year"] or match["month"].casefold() not in notation.foreign_months or " de " in match[0]:
        ways = {"": (match["year"], _number_of(match["month"], notation.months), match["day"])}
    else:
        ways = {}
    readings = []
    for order, (years, month, day) in ways.items():
        for year, century in _years(years):
            try:
                real = date(year or _LEAP_YEAR, month or 0, int(day or 1))
            except ValueError:
                continue
            told = None if year and day and weekday == real.weekday() else weekday
            assumes = century | ({("order", order)} if order else set())
            readings.append(Moment(year, month, int(day) if day else None, weekday=told, assumes=assumes))
    # Where months come first, points are not used: such a date was written for another language.
    is_open = (match["mark"] or "").startswith(".") and notation.order == "mdy"
    return WrittenMoment(match.start(), match.end(), tuple(readings), is_open)


def _orders(
    first: str, middle: str, last: str, mark: str, notation: Notation
) -> dict[str, tuple[str | None, int | None, str | None]]:
    if len(first) == 4:
        return {"": (first, int(middle), last)} if len(last) <= 2 and int(first) in _YEARS else {}
    if len(first) == 3 or (len(last) == 4 and int(last) not in _YEARS):
        return {}
    if mark == "." and len(last) < 4 and ("." not in notation.short_date or len(first + middle + last) < 5):
        return {}  # a version
    ways: dict[str, tuple[str | None, int | None, str | None]] = {}
    if len(last) > 1:
        ways |= {"dmy": (last, int(middle), first), "mdy": (last, int(first), middle)}
    if len(first) == 2 and len(last) <= 2 and notation.order in ("ymd", ""):
        ways["ymd"] = (first, int(middle), last)
    return ways


def _years(digits: str | None) -> list[tuple[int | None, Assumptions]]:
    """Two figures stand for a year of 1970 to 2039. Those between may be of either century."""
    if digits is None or len(digits) == 4:
        return [(int(digits) if digits else None, frozenset())]
    if not 40 <= (year := int(digits)) < 70:
        return [(year + (2000 if year < 40 else 1900), frozenset())]
    return [(century + year, frozenset({("century", str(century))})) for century in (1900, 2000)]


def _time(match: regex.Match[str], notation: Notation) -> WrittenMoment:
    hour, half = int(match["hour"]), _number_of(match["period"], notation.periods) if match["period"] else None
    if half is not None and hour > 12:
        return WrittenMoment(match.start(), match.end(), ())
    second = Fraction(match["second"].replace(",", ".")) if match["second"] else None
    is_bare = half is None and not match["zone"]
    moment = Moment(
        hour=hour if half is None else hour % 12 + half,
        minute=int(match["minute"] or 0),
        second=second,
        offset=_offset(match["zone"]) if match["zone"] else None,
        clock=":".join(filter(None, match.group("hour", "minute", "second"))) * is_bare,
    )
    return WrittenMoment(match.start(), match.end(), (moment,))


def _offset(zone: str) -> int:
    match = regex.search(r"([+-])(\d\d??):?(\d\d)?$", zone)
    return (int(match[2]) * 60 + int(match[3] or 0)) * (-1 if match[1] == "-" else 1) if match else 0


def _joined(one: WrittenMoment, other: WrittenMoment, between: str, notation: Notation) -> WrittenMoment | None:
    days, time = (one, other.readings[0]) if one.readings[0].day else (other, one.readings[0])
    if (
        not days.readings[0].day
        or days.readings[0].hour is not None
        or time.hour is None
        or time.month
        or time.hour > 24
    ):
        return None
    if len(between) > 12 or between.strip(" ,.\n·-").casefold() not in ("", "t", *notation.joining_words):
        return None
    readings = (
        replace(each, hour=time.hour, minute=time.minute, second=time.second, offset=time.offset)
        for each in days.readings
    )
    return WrittenMoment(one.start, other.end, tuple(readings), days.is_open)
