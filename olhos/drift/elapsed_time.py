"""Whether a text has changed only as the time between two captures would change it."""

import re
from collections.abc import Hashable
from dataclasses import dataclass
from datetime import UTC, date, datetime

from olhos.drift.times import DAY, GAP, HOUR, MINUTE, Age, Time, times_in
from olhos.values import Moment

_SLACK = 10 * MINUTE
# Only a time that is said to be the present one has that slack. Any other may be an appointment that was moved.
_PRESENT = re.compile(
    r"\b(?:update|refresh|sync|generated|rendered|loaded|fetched|saved|as of|clock|(?:current|local|server|system) time"
    r"|last (?:seen|log|sign|checked|active|run)|atualiza|gerad|sincroniza|rel[oó]gio|hora atual)\w*"
    r"\W*(?:(?:at|on|in|em|as)\W*)?\0"
    r"|^\W*(?:now|time|today|agora|hora)\W*\0",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Interval:
    """From one capture to the other."""

    start: datetime
    end: datetime

    @property
    def seconds(self) -> float:
        return (self.end - self.start).total_seconds()

    @property
    def midnights(self) -> set[int]:
        """How many lie between the two, on this machine and in UTC."""
        return {(self.end.astimezone(zone).date() - self.start.astimezone(zone).date()).days for zone in (None, UTC)}


def only_time_passed(
    old: str, new: str, interval: Interval, caption: str = "", *, tabular: bool = False, language: str = ""
) -> bool:
    """Whether each time in the text has moved by the interval, and nothing else has changed."""
    (frame, ours), (other_frame, theirs) = times_in(old, language), times_in(new, language)
    if frame != other_frame or ours == theirs:
        return False
    is_bare = len(ours) == 1 and not tabular and not any(map(str.isalpha, frame + caption))
    is_present = is_bare or bool(_PRESENT.search(frame) or _PRESENT.search(f"{caption} {GAP}"))
    return all(a == b or _has_passed(a, b, interval, is_present) for a, b in zip(ours, theirs, strict=True))


def _has_passed(old: Time, new: Time, interval: Interval, is_present: bool) -> bool:
    if isinstance(old, Age) and isinstance(new, Age):
        if old.is_named_day and new.is_named_day:
            return (new.seconds - old.seconds) // DAY in interval.midnights
        return _has_aged(old, new, interval.seconds)
    if isinstance(old, Age) or isinstance(new, Age):
        return False
    pairs = ((a, b) for a in old for b in new if _form(a) == _form(b))
    return any(_has_moved_on(a, b, interval, is_present) for a, b in pairs)


def _form(moment: Moment) -> Hashable:
    return moment.assumes, moment.offset, bool(moment.clock), *(field is None for field in moment.fields)


def _has_moved_on(old: Moment, new: Moment, interval: Interval, is_present: bool) -> bool:
    elapsed = interval.seconds
    if old.month and not old.day:
        return _month(new) - _month(old) == _month(interval.end) - _month(interval.start)
    days = _days_between(old, new, interval) if old.day else None
    if old.hour is None:
        return bool(days) and days in interval.midnights
    move = _seconds(new) - _seconds(old)
    if days is None:
        # With no AM or PM, an hour from 1 to 12 may be on a dial.
        dial = DAY // 2 if old.clock and all(1 <= (each.hour or 0) <= 12 for each in (old, new)) else DAY
        move += round((elapsed - move) / dial) * dial
    else:
        move += days * DAY
    if is_present:
        return move > 0 and abs(move - elapsed) <= _SLACK
    return 0 < move <= 2 * elapsed + 1 and abs(move - elapsed) <= MINUTE


def _days_between(old: Moment, new: Moment, interval: Interval) -> int:
    """A date with no year is taken for one of its capture's year."""
    ours, theirs = (
        date(moment.year or taken.year, moment.month or 1, 1).toordinal() + (moment.day or 1)
        for moment, taken in ((old, interval.start), (new, interval.end))
    )
    return theirs - ours


def _month(time: Moment | datetime) -> int:
    return (time.year or 0) * 12 + (time.month or 0)


def _seconds(moment: Moment) -> float:
    return (moment.hour or 0) * HOUR + (moment.minute or 0) * MINUTE + float(moment.second or 0)


def _has_aged(old: Age, new: Age, elapsed: float) -> bool:
    move = new.seconds - old.seconds
    # A countdown is often a term that was set, and nothing grows younger but for a refresh a moment sooner.
    slack = _SLACK if old.seconds >= 0 else MINUTE
    if move >= -MINUTE * (old.unit == 1) and abs(move - elapsed) <= slack:
        return True
    # "Ships in 3 days" is a term more often than a countdown, and does not step while one looks.
    if move < 0 or (old.seconds < 0 and old.unit >= HOUR and elapsed < _SLACK):
        return False
    (earliest, latest), (least, most) = _range(old), _range(new)
    can_be_one = earliest + elapsed - _SLACK < most and least < latest + elapsed + _SLACK
    return can_be_one and abs(move - elapsed) <= max(old.unit, new.unit)


def _range(age: Age) -> tuple[float, float]:
    """The true ages that it may have been rounded or cut down from."""
    size = abs(age.seconds)
    least, most = max(size - age.unit / 2, 0.75 * size), size + age.unit
    return (least, most) if age.seconds >= 0 else (-most, -least)
