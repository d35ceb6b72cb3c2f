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

BUBBLE = '<div style="width: 240px; margin: 8px; padding: 12px; background: {}">See you at the station</div>'
PILL = '<label style="padding: 14px; border: 1px solid"><input type=radio name=a hidden {}>{}</label>'
ACTION = '<button style="margin: 8px; border: 1px solid #888; background: {}">{}</button>'
LOOKALIKES = [
    ('<h2><a href=# style="color: #c00">No-bake cheesecake</a></h2>', "all_of(absent(error()), absent(empty_state()))"),
    ('<header style="background: #c00; color: #fff; padding: 16px">Cherry Bank</header><input>', "absent(error())"),
    ("<h1>Free</h1><p>$0 a month, for ever", "absent(empty_state())"),
    ("".join(map(BUBBLE.format, ("#ddd", "#4c8", "#ddd", "#4c8"))), "absent(notice())"),
    (
        PILL.format("", "Tea") + PILL.format("checked", "Juice") + PILL.format("", "Milk"),
        'all_of(the(radio("Juice"), checked), the(radio("Milk"), unchecked))',
    ),
    (
        '<style>html { background: #24c }</style><div style="margin: 50px 90px; height: 700px; background: #fff">Hi',
        'the(screen(), colour("blue", "background"))',
    ),
    (
        '<nav><a href=#>Home</a></nav><div style="height: 400px">Welcome</div><p>Closed on Sundays',
        'exists(text("Closed on Sundays", inside(main())))',
    ),
]
NOT_SURELY = [
    (ACTION.format("#fff", "Cancel") + ACTION.format("#26d", "Publish"), 'the(button("Publish"), selected)'),
    ("<input type=checkbox checked> <span>Stay in</span> <a href=#>Need help?</a>", "the(link(), selected)"),
    ('<img src="gone.png" width=200 height=120>', "exists(image())"),
    ('<img src="gone.png" width=200 height=120>', "absent(image())"),
]


@pytest.fixture(scope="module")
def bare(shared_eyes):
    return shared_eyes.capture(Path(__file__).with_name("bare.html"))


@pytest.mark.parametrize("claim", CLAIMS)
def test_kinds_and_belonging_are_told_by_look(shared_eyes, bare, claim):
    assert (result := shared_eyes.verify(bare, parse(claim)).results[0]).ok, result.reason


@pytest.mark.parametrize(("page", "claim"), LOOKALIKES, ids=[claim for _, claim in LOOKALIKES])
def test_a_lookalike_is_taken_for_what_it_is(shared_eyes, render, page, claim):
    assert (result := shared_eyes.verify(render(page), parse(claim)).results[0]).ok, result.reason


@pytest.mark.parametrize(("page", "claim"), NOT_SURELY, ids=[claim for _, claim in NOT_SURELY])
def test_what_only_seems_so_is_not_confirmed(shared_eyes, render, page, claim):
    assert not shared_eyes.verify(render(page), parse(claim)).ok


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
