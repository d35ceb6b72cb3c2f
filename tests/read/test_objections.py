"""The guard's rules, one by one and without a page: each sentence has a fair reading and a near one that is not."""

import pytest

from olhos.claims import parse
from olhos.read.free_text import free_text
from olhos.read.guard import asserted_literals, is_adverse, keeps, objection

STOCK = 'the(value("Stock"), {})'.format
PRICES = "every(price(), {})".format
# A sentence, its fair reading, another, and what the objection to that one names.
TWINS = [
    ("the cart has 0 rows", "absent(row())", "exists(row())", "changes 0"),
    ("the cart has 1 row", "count(row(), 1)", "absent(row())", "changes 1"),
    ("0 rows are in the table", "the(table(), has(row(), 0))", "the(table(), has(row(), 2))", "changes 0"),
    ("the 2nd row is bold", "the(row(nth(2)), bold)", "the(row(nth(3)), bold)", "changes 2nd"),
    ("the 2nd row from the end is bold", "the(row(nth(-2)), bold)", STOCK("equals(-2)"), "changes 2nd"),
    ("the stock is worth €5", STOCK("equals(5)"), STOCK('equals("$5")'), "changes €5"),
    ('the stock is "40"', STOCK("equals(40)"), STOCK("equals(41)"), 'quoted text "40"'),
    ('the stock is "40 boxes"', STOCK('says("40 boxes")'), STOCK("equals(40)"), "quoted text"),
    ("rated four out of five", 'exists(text("★★★★☆"))', 'exists(text("★★★★"))', "number five"),
    ("the stock is 4 or 5", STOCK("any_of(equals(4), equals(5))"), STOCK("any_of(equals(4), equals(6))"), "changes 5"),
    ("the stock is 4", STOCK("any_of(equals(4), says('4'))"), STOCK("any_of(equals(4), empty)"), "changes 4"),
    ("the stock is 4", STOCK("not_(not_(equals(4)))"), STOCK("not_(equals(4))"), "changes 4"),
    ("a 404 page", 'exists(heading("Page not found"))', 'exists(heading("Error 500"))', "changes 404"),
    ("the field is not empty", "exists(field(filled))", "the(field(), empty)", "denial"),
    ("the cart is not empty", "exists(row())", "the(listing(), empty)", "denial"),
    ("the tab is not collapsed", "the(tab(), expanded)", "the(tab(), collapsed)", "denial"),
    ("no price is above $9", PRICES('at_most("$9")'), PRICES('at_least("$9")'), "denial"),
    ("no price is below $9", PRICES('at_least("$9")'), PRICES('at_most("$9")'), "denial"),
    ("no price is $9", PRICES('less_than("$9")'), PRICES('at_most("$9")'), "denial"),
    ("no price is more than $9", PRICES('less_than("$9")'), PRICES('more_than("$9")'), "denial"),
    ("no price is $9 or less", PRICES('more_than("$9")'), PRICES('less_than("$9")'), "denial"),
    ("no price is under $9", PRICES('more_than("$9")'), PRICES('equals("$9")'), "denial"),
    ("the stock is not 4", STOCK("any_of(less_than(4), more_than(4))"), STOCK("equals(4)"), "denial"),
    ("the stock is not 4", "all_of(exists(table()), not_(" + STOCK("equals(4)") + "))", STOCK("at_most(4)"), "denial"),
    ("the field has no error", "absent(error())", "the(field(), invalid)", "denial"),
    ("the card is not accepted", "the(field(), invalid)", "exists(error())", "denial"),
    ("it says that the card is not accepted", "exists(error())", "exists(field())", "denial"),
    ("nothing was found", 'exists(text("No results"))', 'exists(text("Results"))', "denial"),
    ("nothing is in the cart", 'exists(text("0 items"))', 'exists(text("Items"))', "denial"),
    ("the payment did not go through", 'exists(text("Payment failed"))', 'exists(text("Payment"))', "denial"),
    ('there is no "No results"', 'absent(text("No results"))', 'exists(text("No results"))', "denial"),
    ("nothing is in stock", STOCK("equals(0)"), STOCK("equals(1)"), "denial"),
]


@pytest.mark.parametrize(("sentence", "fair", "unfair", "named"), TWINS, ids=[twin[0] for twin in TWINS])
def test_only_the_reading_that_loses_something_is_objected_to(sentence, fair, unfair, named):
    assert objection(sentence, parse(fair)) == ""
    assert named in objection(sentence, parse(unfair))


@pytest.mark.parametrize("words", ["more than", "above"])
def test_zero_as_a_bound_is_no_denial(words):
    assert objection(f"the stock is {words} zero", parse(STOCK("more_than(0)"))) == ""


LITERALS = {
    'the "Total" is $40.00 for three rows': ["Total", "$40.00"],
    'the "Total" is not $40.00': [],
    "the total is $40 or $50": [],
    "the total is at least $40": [],
    "the total is at most $40": [],
    '"Tax" is above "Total"': [],
}


@pytest.mark.parametrize(("sentence", "literals"), LITERALS.items(), ids=LITERALS)
def test_a_literal_is_asserted_unless_it_is_denied_a_choice_a_bound_or_a_landmark(sentence, literals):
    assert asserted_literals(sentence) == literals


def test_adverse_words_deny_or_tell_of_trouble():
    assert list(map(is_adverse, ["No results", "Payment failed", "Payment received"])) == [True, True, False]


@pytest.mark.parametrize(
    ("written", "kept", "lost"),
    [("$40.00", 40, 41), ("$40.00", "Total: $40", "€40"), ('"Pay now"', "Pay now!", "Pay"), ('"40"', 40, 4)],
)
def test_an_argument_keeps_a_value_or_a_whole_quote(written, kept, lost):
    (word,) = free_text(written).words
    assert (keeps(kept, word), keeps(lost, word)) == (True, False)
