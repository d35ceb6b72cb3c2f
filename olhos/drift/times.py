"""The times that a text tells: dates and times of day, and in English and Portuguese, ages and countdowns."""

import re
from dataclasses import dataclass

from olhos.values import Moment, plain, values_in

MINUTE, HOUR, DAY = 60, 3600, 86_400
GAP = "\0"  # stands where a time was

# Texts are read in their plain form, which has no accents.
_UNITS = {
    1: r"s|secs?|seconds?|seg|segundos?",
    MINUTE: r"m|mins?|minutes?|minutos?",
    HOUR: r"h|hrs?|hours?|horas?",
    DAY: r"d|days?|dias?",
    7 * DAY: r"w|wks?|weeks?|semanas?",
    30 * DAY: r"mos?|months?|mes|meses",
    365 * DAY: r"y|yrs?|years?|anos?",
}
_UNIT = rf"(?:{'|'.join(_UNITS.values())})\b\.?"
_COUNT = r"\d{1,6}|(?:an?|one|uma?)(?=\s)"
_ABOUT = r"(?:(?:about|over|almost|less than|more than|cerca de|mais de|menos de)\s|[~<>]\s?)?"
_SPAN = rf"{_ABOUT}(?<![\w.,$])(?:(?:{_COUNT})\s?{_UNIT}(?:,?\s?\d{{1,6}}\s?{_UNIT}){{0,3}}|\d\d?:[0-5]\d(?![\d:]))"
_JUST_NOW = r"\b(?:just now|(?:a moment|moments|(?:a few )?seconds) ago|agora mesmo|ha (?:alguns|poucos) segundos)\b"
_NAMED_DAYS = {"yesterday": 1, "ontem": 1, "today": 0, "hoje": 0, "tomorrow": -1, "amanha": -1}
_RELATIVE = re.compile(
    rf"(?P<now>{_JUST_NOW})|(?P<past>{_SPAN}\s?(?:ago|atras)\b|\bha {_SPAN})"
    rf"|\b(?:in|em) {_SPAN}|{_SPAN} (?:left|remaining|restantes?)\b|\b(?P<day>{'|'.join(_NAMED_DAYS)})\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Age:
    """How long ago something was, in seconds; below zero, how long until it is."""

    seconds: int
    unit: int  # the smallest that it is told in
    is_named_day: bool = False


Time = Age | tuple[Moment, ...]  # a date or a time of day may be read in several ways


def times_in(text: str, language: str) -> tuple[str, list[Time]]:
    """The text with a gap in the place of each time, and those times."""
    text, frames, times, done = plain(text), [], list[Time](), 0
    for start, end, age in (*ages_in(text), (len(text), len(text), None)):
        between, read = plain(text[done:start]), 0
        for span in values_in(between, language):
            if moments := tuple(reading for reading in span.likely if isinstance(reading, Moment)):
                frames.append(between[read : span.start])
                times.append(moments)
                read = span.end
        frames.append(between[read:])
        times += [age] if age else []
        done = end
    return GAP.join(frame.strip() for frame in frames), times


def ages_in(text: str) -> list[tuple[int, int, Age]]:
    """Where each begins and ends in a plain text."""
    return [(*found.span(), age) for found in _RELATIVE.finditer(text) if (age := _relative(found))]


def are_same_dates(old: str, new: str, language: str) -> bool:
    """Whether they differ only in the words of a date, such as a month that is written in full."""
    frame, times = times_in(old, language)
    has_same_figures = re.findall(r"\d+", old) == re.findall(r"\d+", new)
    are_dates = bool(times) and not any(isinstance(time, Age) for time in times)
    return are_dates and has_same_figures and (frame, times) == times_in(new, language)


def _relative(found: re.Match[str]) -> Age | None:
    if found["now"]:
        return Age(0, MINUTE)
    if found["day"]:
        return Age(_NAMED_DAYS.get(found["day"].lower(), 0) * DAY, DAY, is_named_day=True)
    return _age(found[0].lower(), 1 if found["past"] else -1)


def _age(text: str, sign: int) -> Age | None:
    if timer := re.search(r"(\d+):(\d\d)", text):
        return Age(sign * (int(timer[1]) * MINUTE + int(timer[2])), 1)
    parts = re.findall(rf"\b({_COUNT})\s?({_UNIT})", text)
    counts = [(int(count) if count.isdigit() else 1, unit) for count, unit in parts]
    if not counts or (sign < 0 and [unit.rstrip(".") for _, unit in counts] == ["m"]):
        return None  # "in 500 m" is as likely a distance
    units = [next(size for size, names in _UNITS.items() if re.fullmatch(rf"(?:{names})\.?", u)) for _, u in counts]
    return Age(sign * sum(count * unit for (count, _), unit in zip(counts, units, strict=True)), min(units))
