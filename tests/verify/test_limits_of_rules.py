"""Claims on either side of a rule's limit, many to a page."""

import functools

import pytest

from olhos.claims import parse


def buttons(**places):
    style = "position: absolute; width: 80px; height: 30px"
    return "".join(f'<button style="{style}; left: {x}px; top: {y}px">{n}</button>' for n, (x, y) in places.items())


def grid(*lines):
    return "".join(f"<p>{'<button>Add</button> ' * length}</p>" for length in lines)


def aligned(name):
    return f'the(button("{name}"), aligned(button("Base"), "left"))'


PLACES = buttons(Base=(600, 380), Two=(602, 430), Six=(606, 480), Seven=(607, 530), Near=(20, 20), Far=(1180, 750))
DIALOG = """<h1>Orders</h1><dialog open><h2>Remove card</h2><p>The password is wrong.</p><p>Ana paid Bruno.</p>
<button>Close</button></dialog>"""
TABLES = """<h2>Invoices</h2><table><tr><th>Name<th>Prices<tr><td>Apron<td>$5<tr><td>Lamp<td>$7</table>
<h2>Refunds</h2><table><tr><th>Name<th>Amount<tr><td>Rug<td>$9<tr><td>Vase<td>$3</table>
<p><button>Save</button> <button disabled>Save draft</button>"""
PLANS = "<ul>" + "".join(f"<li><h3>{name}</h3><p>Monthly" for name in ("Free plan", "Pro plan", "Enterprise")) + "</ul>"
CANVAS = """<button>Draw</button><canvas id=c width=300 height=100></canvas>
<script>c.getContext("2d").fillRect(9, 9, 200, 50)</script>"""
LONG = "<ul>" + "<li style='height: 300px'>Order paid" * 3 + "<li>Order failed</ul>"
FIGURES = "<p>Gate A17 closes in 5 minutes</p>"
CASES = [
    (PLACES, aligned("Two"), "confirmed"),
    (PLACES, aligned("Six"), "unsure"),
    (PLACES, aligned("Seven"), "contradicted"),
    (PLACES, 'the(button("Near"), at("corner"))', "confirmed"),
    (PLACES, 'the(button("Far"), at("corner"))', "confirmed"),
    (PLACES, 'the(button("Base"), at("corner"))', "contradicted"),
    (grid(3, 3, 2), "per_row(button(), 3)", "confirmed"),
    (grid(3, 3, 4), "per_row(button(), 3)", "contradicted"),
    (DIALOG, 'the(dialog(), tells("wrong password"))', "confirmed"),
    (DIALOG, 'the(dialog(), tells("Ana paid Bruno"))', "confirmed"),
    (DIALOG, 'the(dialog(), tells("Bruno paid Ana"))', "unsure"),
    (DIALOG, 'the(dialog(), headed("remove card"))', "confirmed"),
    (DIALOG, 'the(dialog(), headed("orders"))', "contradicted"),
    (TABLES, 'the(row("Rug"), headed("refunds"))', "confirmed"),
    (TABLES, 'the(row("Rug"), headed("invoices"))', "contradicted"),
    (TABLES, 'the(button("Save"), enabled)', "confirmed"),
    (TABLES, 'the(button("Save"), called("Save"))', "confirmed"),
    (TABLES, 'the(button("Save draft"), called("draft"))', "unsure"),
    (PLANS, 'the(item(nth(3)), headed("plan"))', "unsure"),
    (CANVAS, 'absent(button("Erase"))', "confirmed"),
    (LONG, 'the(listing(), says("Order paid"))', "confirmed"),
    (LONG, 'the(listing(), not_(says("failed")))', "unsure"),
    (LONG, "exists(listing(has(item(), 3)))", "unsure"),
    (DIALOG, 'the(dialog(), means("removing a card", "a weather forecast"))', "confirmed"),
    (FIGURES, 'the(text(), means("Gate A17 closes in 5 minutes"))', "confirmed"),
    (FIGURES, 'the(text(), means("Gate A18 closes in 5 minutes"))', "contradicted"),
    (FIGURES, 'the(text(), means("Gate A17 closes in 6 minutes"))', "contradicted"),
]


@pytest.fixture(scope="module")
def screen_of(render):
    return functools.cache(render)


@pytest.mark.parametrize(("page", "claim", "verdict"), CASES, ids=[case[1] for case in CASES])
def test_the_verdict_turns_where_the_rule_says(judge, screen_of, page, claim, verdict):
    result = judge(screen_of(page), parse(claim))
    assert result.verdict == verdict, result.reason


def test_a_reason_names_a_hidden_thing_of_the_claims_kind_and_no_other(judge, render):
    screen = render('<h1>Basket</h1><button style="opacity: 0">Pay</button>')
    reasons = [judge(screen, parse(f"exists({kind}())")).reason for kind in ("button", "link")]
    assert ['button "Pay" is transparent' in reason for reason in reasons] == [True, False]
