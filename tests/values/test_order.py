"""More and less, what a claim accounts for, patterns, and the order of columns."""

import pytest

from olhos.truth import MAYBE, NO, YES
from olhos.values import belies, compare, dates_in, fits_pattern, order_keys, value_of, words_of


@pytest.mark.parametrize(
    ("shown", "op", "wanted", "answer"),
    [
        ("$1,999", "more_than", 1000, YES),
        ("$19⁹⁹", "more_than", 1000, NO),
        ("-₩40", "more_than", 0, NO),
        ("-.5", "more_than", 0, NO),
        ("- $6", "less_than", 0, YES),
        ("(6)", "less_than", 0, MAYBE),
        ("+5%", "equals", 5, YES),
        ("007", "equals", 7, MAYBE),
        ("5 h ⁹", "more_than", 4, MAYBE),
        ("0.125", "equals", 0.125, YES),
        (">5", "at_most", 5, MAYBE),
        ("▼ 5%", "more_than", 0, MAYBE),
        ("900 GB", "less_than", 1000, MAYBE),
        ("900 GB", "less_than", "1000 kB", NO),
        ("900 KB", "less_than", "1 MB", YES),
        ("1010 KB", "less_than", "1 MB", MAYBE),
        ("€40", "less_than", "$50", MAYBE),
        ("5 km", "more_than", "4 mi", MAYBE),
        ("1.2K", "less_than", 1220, MAYBE),
        ("10m", "more_than", "5m", YES),
        ("5 items", "more_than", "3 items", YES),
        ("5 boxes", "more_than", "3 items", MAYBE),
        ("Paid", "more_than", "Open", MAYBE),
        ("9:00 PM", "less_than", "12:00", NO),
        ("9:00 AM", "less_than", "12:00", YES),
        ("59:30", "less_than", "1:02:03", MAYBE),
        ("3 May 2026 17:45", "more_than", "2 May 2026", YES),
        ("3 May 2026 17:45", "at_least", "3 May 2026", YES),
        ("3 May 2026 17:45", "more_than", "3 May 2026", MAYBE),
        ("3 May", "more_than", "2 May 2026", MAYBE),
        ("03/04/2026", "less_than", "1 May 2026", YES),
        ("03/04/2026", "less_than", "1 April 2026", MAYBE),
    ],
)
def test_comparisons(shown, op, wanted, answer):
    assert compare(op, shown, wanted) == answer


@pytest.mark.parametrize(
    ("shown", "wanted", "named", "answer"),
    [
        ("Total: $40.00", "$40", "Total", YES),
        ("Status: Paid", "Paid", "Status", YES),
        ("Only 3 left", 3, "only left", YES),
        ("Inbox (3)", 3, "Inbox", YES),
        ("900 GB", 900, "Size (GB)", YES),
        ("40", "$40", "Price ($)", YES),
        ("Step 2 5", 5, "Step 2", YES),
        ("Total: undefined $40", "$40", "Total", MAYBE),
        ("Net ($50)", 50, "Net", MAYBE),
        ("Year-end - 50", 50, "Year-end", MAYBE),
        ("Page 2 of 10", 2, "Page", MAYBE),
    ],
)
def test_words_beside_a_value_count_unless_the_claim_names_them(shown, wanted, named, answer):
    assert compare("equals", shown, wanted) == MAYBE
    assert compare("equals", shown, wanted, named=[named]) == answer


def test_a_value_is_taken_from_its_caption():
    assert value_of("Subtotal $40.00", named=["subtotal"]) == "$40.00"
    assert value_of("Subtotal about $40.00", named=["subtotal"]) == "Subtotal about $40.00"


@pytest.mark.parametrize(
    ("shown", "pattern", "answer"),
    [
        ("inv-104 (paid)", "INV-###*", YES),
        ("[a]", "[?]", YES),
        ("Total\n$40", "Total $##", YES),
        ("10²", "###", NO),
        ("5 Mb", "# MB", MAYBE),
        ("Payment\nReceived nothing", "*payment received*", MAYBE),
        ("INV-1…", "INV-###", MAYBE),
    ],
)
def test_patterns(shown, pattern, answer):
    assert fits_pattern(shown, pattern) == answer


@pytest.mark.parametrize(
    ("language", "column"),
    [
        ("", "($50) | -$5 | $10 | $1,200"),
        ("", "12:30 AM | 12:30 PM | 1:00 PM"),
        ("", "3 May 2026 09:00 | 3 May 2026 17:00 | 4 May 2026 08:00"),
        ("", "March 2025 | April 2025 | January 2026"),
        ("", "0 B | 900 KB | 5 MB | 2 GB"),
        ("", "45 s | 5m | 1 h 5 min | 2 days"),
        ("", "950 | 1.2K | 3M"),
        ("", "1 item | 2 items | 10 items"),
        ("", "2,5 | 10,25 | 1.234"),
        ("", "Álvaro | bruno | Carla"),
        ("", "INV-9 | INV-10 | INV-100"),
        ("", "#9 | #10"),
        ("", "v1.9 | v1.10"),
        ("en", "05/03/2026 | 13/03/2026 | 01/04/2026"),
    ],
)
def test_columns_that_ascend(language, column):
    ways = order_keys(column.split(" | "), language)
    assert ways
    assert all(keys == sorted(set(keys)) for keys in ways)


@pytest.mark.parametrize(
    "column",
    [
        "€5 | $10",
        "5 kg | 7 km",
        "▼ 5% | ▼ 7%",
        "2 days ago | 3 days ago",
        "5 m ago | 2 m ago",
        "3 May | 4 May 2026",
        "01/02/2026 | 02/01/2026",
        "April | February | January",
        "Version 1.10 | Version 1.9",
        "Due 3 May | Due 4 May 2025",
        "Apr 5, 2026 | Never",
    ],
)
def test_columns_with_no_sure_order(column):
    ways = order_keys(column.split(" | "))
    assert not ways or len({keys == sorted(keys) for keys in ways}) == 2


def test_a_page_may_belie_its_language():
    assert belies("Due 13/04/2026", "en") and belies("R$ 1.234,56", "en")
    assert not belies("Due 13/04/2026", "en-GB") and not belies("04/13/2026, $1,234.56, v1.234.56.7", "en")


def test_a_word_is_no_month():
    assert dates_in("3 out 2026") and not dates_in("3 out of 5")


@pytest.mark.parametrize("part", ["1,", "1 ", "1.1.", "/{", "1 h ", "9"])
def test_a_long_run_of_figures_is_read(part):
    text = part * 600 + "1x"
    assert words_of(text)
    assert compare("equals", text, 1) != YES


def test_texts_with_several_plain_numbers_are_in_order_by_each_in_turn():
    ((first, second),) = order_keys(["Room 2 floor 10", "Room 10 floor 2"])
    assert first < second
