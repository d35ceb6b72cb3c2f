"""Times that have moved by the time between two captures, beside times that are news."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from olhos.drift.elapsed_time import Interval, only_time_passed

START = datetime(2026, 5, 3, 12, tzinfo=UTC)
HOUR, DAY = 60, 24 * 60

# The minutes between the captures after which each change is time passing, and after which it is not.
TICKS = {
    "minutes ago": ("5 mins ago", "6 mins ago", 0, HOUR),
    "into hours": ("5 minutes ago", "about an hour ago", HOUR, 0),
    "hours later": ("5 minutes ago", "2 hours ago", 2 * HOUR, 0),
    "years later": ("Last backup: 5 minutes ago", "Last backup: 3 years ago", 3 * 365 * DAY, DAY),
    "by its own unit": ("2 days ago", "3 days ago", 0, 3 * DAY),
    "two units": ("1h 5m ago", "1h 45m ago", 40, 0),
    "from just now": ("Posted just now", "Posted 2m ago", 0, HOUR),
    "into yesterday": ("20 hours ago", "yesterday", 6 * HOUR, 5 * DAY),
    "a named day": ("Today 09:30", "Yesterday 09:30", DAY, 0),
    "a clock with seconds": ("14:32:07", "14:35:41", 0, HOUR),
    "a clock": ("10:42 AM", "10:45 AM", 0, 12 * HOUR),
    "past midnight": ("23:58", "00:03", 5, HOUR),
    "a dial": ("12:58", "1:03", 5, HOUR),
    "half a day": ("Flight BA117 at 09:42", "Flight BA117 at 21:42", 12 * HOUR, 0),
    "an appointment": ("Departs 14:32", "Departs 14:37", 5, 0),
    "a stamp": ("Generated 2024-03-05 17:45", "Generated 2024-03-06 08:00", 14 * HOUR + 9, 38 * HOUR),
    "a date": ("Sunday, May 3", "Tuesday, May 5", 2 * DAY, DAY),
    "the next day": ("Due 03/05/2026", "Due 04/05/2026", DAY, 0),
    "a month": ("May 2026", "June 2026", 31 * DAY, DAY),
    "a countdown": ("Code expires in 45 seconds", "Code expires in 31 seconds", 0, HOUR),
    "a timer": ("Resend in 04:59", "Resend in 04:31", 0, HOUR),
    "a long countdown": ("Delivery in 500 minutes", "Delivery in 5 minutes", 495, 0),
    "a term": ("Ships in 3 days", "Ships in 2 days", DAY, 0),
    "Portuguese": ("há 5 minutos", "há 2 horas", 2 * HOUR, 0),
}
NEWS = {
    "the epoch": ("Last login 2026-05-03 10:12", "Last login 1970-01-01 00:00"),
    "a countdown that grows": ("Arrives in 5 minutes", "Arrives in 14 minutes"),
    "a shorter term": ("Expires in 10 minutes", "Expires in 1 minute"),
    "minutes that shrink": ("9 minutes ago", "1 minute ago"),
    "an update to an appointment": ("Updated departure: 09:42", "Updated departure: 09:51"),
    "an age that leaps": ("Payment was due 1 day ago", "Payment was due 90 days ago"),
    "a booking": ("Book now: Friday 3 May at 19:30", "Book now: Monday 9 June at 07:30"),
    "a word that only sounds live": ("Checked bags drop-off 14:00", "Checked bags drop-off 04:00"),
    "a ratio": ("Aspect ratio 16:10", "Aspect ratio 21:09"),
    "hours billed": ("08:30:00", "00:30:00"),
    "a countdown that leaps": ("Delivery in 45 minutes", "Delivery in 0 minutes"),
    "another unit": ("Cooking 20 minutes", "Cooking 20 hours"),
    "an age that shrinks": ("3 days ago", "2 days ago"),
    "a clock that goes back": ("Updated 10:42", "Updated 10:39"),
    "opening hours": ("9:00 - 17:00", "9:00 - 17:20"),
    "a duration": ("5 mins", "6 mins"),
    "a distance": ("Turn in 10 m", "Turn in 5 m"),
    "a count beside a time": ("3 replies, 5 mins ago", "4 replies, 6 mins ago"),
    "a word beside a time": ("Passed 5 mins ago", "Failed 6 mins ago"),
    "a score": ("2:1", "3:1"),
    "another zone": ("Updated 10:42 UTC", "Updated 10:43 UTC+3"),
}


def after(minutes):
    return Interval(START, START + timedelta(minutes=minutes, seconds=2))


@pytest.mark.parametrize(("old", "new", "fitting", "other"), TICKS.values(), ids=TICKS)
def test_a_time_is_passing_only_if_it_moved_by_the_interval(old, new, fitting, other):
    assert only_time_passed(old, new, after(fitting))
    assert not only_time_passed(old, new, after(other))


@pytest.mark.parametrize("minutes", [0, 5])
@pytest.mark.parametrize(("old", "new"), NEWS.values(), ids=NEWS)
def test_news(old, new, minutes):
    assert not only_time_passed(old, new, after(minutes))


def test_only_the_present_time_has_ten_minutes_of_slack():
    assert only_time_passed("14:30", "14:35", after(0), "Last sync")
    assert not only_time_passed("14:30", "14:35", after(0), "Arrival")
    assert not only_time_passed("14:30", "14:35", after(0), tabular=True)


def test_the_interval_is_that_between_the_captures(draw, drift):
    old, new = (draw(f"<p>Edited <b>{age}</b> ago") for age in ("5 minutes", "3 hours"))

    assert drift(old, new).verdict == "meaningful"
    assert drift(old, replace(new, time=old.time + timedelta(hours=3))).verdict == "cosmetic"
