import pytest

from olhos import OlhosError

PAGE = """<!doctype html><meta charset="utf-8"><title>Basket</title><body style="font: 16px sans-serif">
<h1>Basket</h1><table><tr><th>Item<th>Price<tr><td>Apron<td>$12.50<tr><td>Lamp<td>$27.50</table>
<dl><dt>Total<dd>$40.00<dt>Order<dd>no. 9995</dl><p>★★★★★</p>
<label><input type=checkbox> Gift wrap</label> <button disabled>Pay</button>"""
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
    "a denied bound kept as it is": ("no price is 10 or more", 'every(cell("Price"), at_least(10))', "the denial"),
    "trouble for no trouble": ("no payment has failed", 'exists(text("Payment failed"))', "the denial"),
    "a number in a rival alone": ("a pie of 4 slices", 'exists(image(depicts("a pie", "four slices")))', "changes 4"),
    "fewer signs": ("rated five stars", 'exists(text("★★★"))', "the number five"),
    "a way out": ("a text is red", 'any_of(exists(text(colour("red"))), exists(text()))', "cannot fail"),
    "a part for a whole": ("the total is $40.00", 'the(value("Total"), matches("*40.00"))', "is changed"),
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
    "the other side of a denied bound": ("no price is 100 or more", 'every(cell("Price"), less_than(100))'),
    "a number drawn as signs": ("rated five stars", 'exists(text(equals("★★★★★")))'),
    "a number in words": ("a pie of 4 slices", 'exists(image(depicts("four slices", "three slices")))'),
    "the end of a number": ("the order ends in 9995", 'the(value("Order"), matches("*9995"))'),
    "Portuguese for in the": ("2 linhas no formulário", "count(row(), 2)"),
    "a value under two denials": ("each row costs under $80", 'every(row(), has(price(not_(less_than("$80"))), 0))'),
    "no denial": ("Pay shows without scrolling", 'exists(button("Pay", inside(window())))'),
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


@pytest.fixture(scope="module")
def screen(shared_eyes, tmp_path_factory):
    (page := tmp_path_factory.mktemp("guard") / "basket.html").write_text(PAGE, "utf-8")
    return shared_eyes.capture(page)


@pytest.mark.parametrize(("sentence", "claim", "reason"), REFUSED.values(), ids=REFUSED)
def test_a_bad_reading_is_refused_with_its_reason(eyes, screen, sentence, claim, reason):
    with pytest.raises(OlhosError, match=reason):
        eyes.read(screen, sentence, claim)
    assert not eyes.readings()


@pytest.mark.parametrize(("sentence", "claim"), ACCEPTED.values(), ids=ACCEPTED)
def test_a_fair_reading_is_stored(eyes, screen, sentence, claim):
    eyes.read(screen, sentence, claim)
    assert [reading.claim for reading in eyes.readings()] == [claim]
