import pytest

from olhos import OlhosError

TOTAL = 'the(value("Total"), equals(40))'
REFUSED = {
    "a dropped number": ("the total is $40.00", 'exists(value("Total"))', "drops or changes \\$40.00"),
    "the page's number for the sentence's": ("the total is $45.00", TOTAL, "drops or changes \\$45.00"),
    "another currency": ("the total is €40", 'the(value("Total"), equals("$40"))', "drops or changes €40"),
    "a dropped number word": ("three rows", "exists(row())", "the number three"),
    "a changed quote": ('a "Pay now" button', 'exists(button("Pay"))', "the quoted text"),
    "a number in one choice of two": ("the total is 45", 'any_of(exists(text("45")), exists(heading()))', "45"),
    "a number under a denial of its own": ("the total is 45", 'exists(heading(not_(says("45"))))', "45"),
    "a bound for a value": ("the total is $40.00", 'the(value("Total"), at_least(40))', "is changed"),
    "a dropped denial": ("there is no Pay button", 'exists(button("Pay"))', "the denial"),
    "a dropped denial of a state": ("Pay is not disabled", 'the(button("Pay"), disabled)', "the denial"),
    "a contraction": ("gift wrap isn't ticked", 'the(checkbox("Gift wrap"), checked)', "the denial"),
    "a denial in Portuguese": ("não há botão Pay", 'exists(button("Pay"))', "the denial"),
    "two denials": ("no table", "not_(absent(table()))", "the denial"),
    "the screen": ("all is well", "exists(screen())", "cannot fail"),
    "any count": ("there are rows", "count(row(), at_least(0))", "cannot fail"),
    "either way": ("it is paid", 'any_of(exists(text("Paid")), absent(text("Paid")))', "cannot fail"),
    "either state": ("Pay is ready", 'the(button("Pay"), any_of(enabled, disabled))', "cannot fail"),
    "itself": ("the total is right", 'the(value("Total"), equals(value("Total")))', "cannot fail"),
    "an impossible thing": ("no button works", "absent(button(enabled, disabled))", "cannot fail"),
    "words from nowhere": ("no error is shown", 'absent(text("zqx"))', "cannot fail"),
    "the window's size": ("it fits", "the(screen(), width(more_than(10)))", "cannot fail"),
    "no claim": ("it is lovely", 'cannot("taste")', "cannot be checked"),
}
ACCEPTED = {
    "another notation": ('the total is "$40.00"', TOTAL),
    "a bound": ("the total is at least $40", 'the(value("Total"), at_least(40))'),
    "a count that is also on the page": ("2 rows", "count(row(), 2)"),
    "an opposite state": ("gift wrap is not ticked", 'the(checkbox("Gift wrap"), unchecked)'),
    "a lack": ("Pay cannot be pressed", 'the(button("Pay"), disabled)'),
    "an absence": ("nothing went wrong", "absent(error())"),
    "a limit": ("at most 5 rows", "count(row(), at_most(5))"),
    "a choice": ('"Pay" or "Buy" is offered', 'any_of(exists(button("Pay")), exists(button("Buy")))'),
    "the first of like rows": ("the top row has a price", "the(row(nth(1)), has(price()))"),
    "the whole screen": ("a light theme", 'the(screen(), colour("light"))'),
    "the title": ("the tab is named", 'titled("Basket")'),
    "reported speech": ("it says that the card is not valid", 'exists(error(says("Invalid card")))'),
    "one that fails today": ("the total is $45.00", 'the(value("Total"), equals(45))'),
}


@pytest.mark.parametrize(("sentence", "claim", "reason"), REFUSED.values(), ids=REFUSED)
def test_a_bad_reading_is_refused_with_its_reason(eyes, basket, sentence, claim, reason):
    with pytest.raises(OlhosError, match=reason):
        eyes.read(basket(), sentence, claim)
    assert not eyes.readings()


@pytest.mark.parametrize(("sentence", "claim"), ACCEPTED.values(), ids=ACCEPTED)
def test_a_fair_reading_is_stored(eyes, basket, sentence, claim):
    eyes.read(basket(), sentence, claim)
    assert [reading.claim for reading in eyes.readings()] == [claim]
