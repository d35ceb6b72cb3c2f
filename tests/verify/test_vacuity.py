"""An absence, a count or an `every` needs its column, its table, and a screen that shows something."""

import pytest

ORDERS = "<h1>Orders</h1><table><tr><th>Name<th>{}<tr><td>Apron<td>Paid</table>"
FAILED = 'cell("Status", equals("Failed"))'
# A claim, a page on which it holds, and one on which it would hold only for want of a subject.
TWINS = [
    (f"count(row(has({FAILED})), 0)", ORDERS.format("Status"), ORDERS.format("State")),
    (f"not_(exists({FAILED}))", "<table><tr><th>Name<th>Status</table>", "<h1>Orders</h1>"),
    ('absent(column("Tax"))', ORDERS.format("Status"), "<h1>Orders</h1>"),
    ('absent(row("Lamp"))', "<h1>Orders</h1><p>No orders yet", "<h1>Orders</h1>"),
    ('absent(value("Total", less_than(0)))', "<p>Total: 5", "<p>Sum: -5"),
    ('the(screen(), not_(says("failed")))', "<p>Welcome", '<div style="height: 60px; background: navy"></div>'),
    ("not_(exists(dialog()))", "<p>Welcome", ""),
    ('absent(text("payment failed"))', "<p>Paid" * 20, "<p>Paid" * 20 + "<p>payment<p>failed"),
    ('absent(text("not paid"))', "<p>" + "<b>a</b> b " * 9, "<p>" + "<b>a</b> b " * 9 + "<b>not</b> paid"),
    (
        "the(form(), empty)",
        "<form><input><input><input type=checkbox>",
        "<form><input><input><input type=checkbox checked>",
    ),
]


@pytest.mark.parametrize(("claim", "true", "vacuous"), TWINS, ids=[twin[0] for twin in TWINS])
def test_nothing_passes_for_want_of_a_subject(judge, render, claim, true, vacuous):
    assert [judge(render(page), claim).ok for page in (true, vacuous)] == [True, False]


def test_a_blank_screen_can_be_called_blank(judge, render):
    assert judge(render(""), "the(screen(), empty)").ok


def test_no_threshold_vetoes_an_exact_result(judge, orders):
    result = judge(orders, "count(row(), 3)", threshold=1)

    assert (result.verdict, result.basis, result.threshold) == ("confirmed", "exact", None)


@pytest.mark.parametrize("claim", ["exists({})", "absent({})", "not_(exists({}))"])
def test_a_verdict_of_the_model_has_its_score(judge, render, claim):
    result = judge(render("<button>Keep my plan</button>"), claim.format('button(means("a bowl of soup"))'))

    assert (result.basis, 0 < result.score < result.threshold < 1) == ("wording", True)


def test_a_stored_capture_says_nothing_of_the_secret_that_it_lacks(shared_eyes, judge, render):
    live = render('<label>Card number <input autocomplete=cc-number value="4242 4242 4242 4242"></label>')
    stored = shared_eyes.capture(live.path)
    claims = ['not_(the(field(), says("4242")))', 'the(field(), not_(matches("4*")))', 'absent(thing("4242"))']

    assert [judge(live, claim).verdict for claim in claims] == ["contradicted"] * 3
    assert [judge(stored, claim).verdict for claim in claims] == ["unsure"] * 3
    assert judge(stored, "the(field(), filled)").ok


def test_a_reason_repeats_no_unseen_words_but_those_of_the_claim(judge, render):
    reason = judge(render('Quiz<p style="opacity: 0">The answer is Lisbon'), 'exists(text("The answer"))').reason

    assert ('text "The answer" is transparent' in reason, "Lisbon" in reason) == (True, False)


def test_advice_names_the_capture_whatever_the_sentence_speaks_of(judge, render):
    screen = render("<a href=#>Forgot it?</a>")

    assert str(screen.path) in judge(screen, "the password token key looks right").advice[-1]
