"""Times that change by themselves, beside times that are news."""

import pytest

from olhos.drift.ticking import only_time_passed

TICKS = {
    "minutes ago": ("5 mins ago", "6 mins ago"),
    "into hours": ("59 minutes ago", "about an hour ago"),
    "from just now": ("Posted just now", "Posted 2m ago"),
    "a clock with seconds": ("14:32:07", "14:35:41"),
    "a clock": ("10:42 AM", "10:45 AM"),
    "a stamp": ("Generated 2024-03-05 17:45", "Generated 2024-03-06 08:00"),
    "a countdown": ("Code expires in 45 seconds", "Code expires in 31 seconds"),
    "Portuguese": ("há 5 minutos", "há 2 horas"),
}
NEWS = {
    "a due date": ("Due 2/22/2014", "Due 2/27/2014"),
    "a departure": ("Departs 14:32", "Departs 15:07"),
    "opening hours": ("9:00 - 17:00", "9:00 - 18:00"),
    "a term": ("Refund in 30 days", "Refund in 3 days"),
    "a duration": ("5 mins", "50 mins"),
    "a count beside a time": ("3 replies, 5 mins ago", "4 replies, 6 mins ago"),
    "a word beside a time": ("Passed 5 mins ago", "Failed 6 mins ago"),
    "a score": ("2:1", "3:1"),
}


@pytest.mark.parametrize(("old", "new"), TICKS.values(), ids=TICKS)
def test_time_passing(old, new):
    assert only_time_passed(old, new)


@pytest.mark.parametrize(("old", "new"), NEWS.values(), ids=NEWS)
def test_news(old, new):
    assert not only_time_passed(old, new)


def test_a_caption_decides_what_a_bare_time_is():
    assert only_time_passed("14:30", "14:35", "Last sync")
    assert not only_time_passed("14:32", "14:37", "Arrival")
