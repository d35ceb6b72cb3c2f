"""A page of bare divs with hashed class names reads like a semantic one."""

from pathlib import Path

import pytest

from olhos.claims import Claim, Selector, parse

CLAIMS = [
    'exists(heading("Billing"))',
    'all_of(count(tab(), 3), the(tab("Invoices"), selected), the(tab("Plan"), not_(selected)))',
    'all_of(count(stat(), 2), the(value("Seats"), equals(14)), exists(card("Outstanding")))',
    'all_of(count(row(inside(table())), 3), the(cell("Amount", inside(row("Birch"))), equals(310)))',
    'the(badge("Paid"), inside(row("Acorn")))',
    'the(switch("Send reminders"), checked)',
    'all_of(the(field("VAT number"), invalid), exists(error("not valid")))',
    'exists(toast("were saved"))',
    "all_of(absent(dialog()), absent(spinner()), absent(empty_state()))",
]
DIALOG = """<p>Orders</p><div style="position: fixed; inset: 0; background: #0008"></div>
<div style="position: fixed; inset: 250px 440px; padding: 20px; background: #fff">
<div>Discard it?</div><div>Yes</div></div>"""


@pytest.fixture(scope="module")
def bare(shared_eyes):
    return shared_eyes.capture(Path(__file__).with_name("bare.html"))


@pytest.mark.parametrize("claim", CLAIMS)
def test_kinds_and_belonging_are_told_by_look(shared_eyes, bare, claim):
    assert (result := shared_eyes.verify(bare, parse(claim)).results[0]).ok, result.reason


def test_a_panel_over_a_dimmed_page_is_a_dialog(shared_eyes, render):
    assert shared_eyes.verify(render(DIALOG), parse('the(dialog(), says("Discard it"))')).ok


@pytest.mark.parametrize("page", ["perceive/bare.html", "verify/orders.html"])
def test_every_kind_and_name_that_describe_prints_picks_something(shared_eyes, page):
    outline = shared_eyes.describe(Path(__file__).parents[1] / page)
    lines = [line for line in outline.items if "|" not in line.text]
    named = [(line.kinds[0], line.name or line.label or line.text) for line in lines]
    named += [("value", line.caption) for line in lines if line.caption]
    claims = [Claim("exists", (Selector(kind, (name,) * bool(name)),)) for kind, name in named]
    assert len(claims) > 30
    assert [result.claim for result in shared_eyes.verify(outline.screen, claims).results if not result.ok] == []
