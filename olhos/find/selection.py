"""Which captures a question is about."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from olhos.errors import OlhosError

_UNITS = {"seconds": "s|secs?", "minutes": "m|mins?", "hours": "h|hrs?", "days": "d", "weeks": "w"}
_DAYS_BACK = {"today": 0, "yesterday": 1}


@dataclass(frozen=True)
class Selection:
    target: str  # a part of the target's name, in any letter case
    since: datetime
    limit: int

    @staticmethod
    def of(target: str | None, since: datetime | str | None, limit: int) -> Selection:
        if limit < 1:
            raise OlhosError(f"The limit is {limit}: ask for at least 1.")
        name = str(target or "")
        if os.path.isfile(name):  # noqa: PTH113 - unlike Path, it takes a name of any length
            from olhos.capture.targets import target_name

            name = target_name(name)
        return Selection(name, datetime.min.replace(tzinfo=UTC) if since is None else parse_time(since), limit)


def parse_time(value: datetime | str) -> datetime:
    """A moment given as a date or time in ISO 8601 (local unless it says otherwise), or as an age such as 3d."""
    text, now = str(value).strip().lower(), datetime.now(UTC)
    try:
        if text in _DAYS_BACK:
            day = datetime.now() - timedelta(days=_DAYS_BACK[text])
            return day.replace(hour=0, minute=0, second=0, microsecond=0).astimezone()
        for unit, short in _UNITS.items():
            if age := re.fullmatch(rf"(\d+(?:\.\d+)?)\s*(?:{unit}?|{short})(?:\s+ago)?", text):
                return now - timedelta(**{unit: float(age[1])})
        return datetime.fromisoformat(text.upper()).astimezone()
    except (ValueError, OverflowError, OSError) as error:
        raise OlhosError(
            f"{value!r} is not a time: give a date such as 2026-03-14, or an age such as 30m, 12h, 3d or 2w."
        ) from error


def local_time(time: datetime) -> str:
    return f"{time.astimezone():%Y-%m-%d %H:%M:%S}"
