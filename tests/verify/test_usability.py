"""Whether a person can click a thing, see all of it and do without scrolling sideways; and the page's address."""

import pytest

from olhos.claims import parse
from olhos.truth import MAYBE, NO, YES
from olhos.verify.address import url_meets

OVER = "position: absolute; inset: 0"
# Each is in a box of its own, with the verdict on "it is clickable" and whether the audit reports it.
CLICKS = {
    "Plain": ("<button>{}</button>", "confirmed", False),
    "Veiled": (f'<button>{{}}</button><div id=veil style="{OVER}"></div>', "contradicted", True),
    "Faded": (f'<button>{{}}</button><p style="{OVER}; margin: 0; opacity: 0"></p>', "contradicted", True),
    "Through": (f'<button>{{}}</button><div style="{OVER}; pointer-events: none"></div>', "confirmed", False),
    "Under": (f'<div style="{OVER}"></div><button style="position: relative">{{}}</button>', "confirmed", False),
    "Off": ("<button disabled>{}</button>", "contradicted", False),
    "Wrapped": ("Some words that come first, and then <a href=#><b>{}</b></a>", "confirmed", False),
    "Labelled": (f'<input id=f><label for=f style="{OVER}">{{}}</label>', "confirmed", False),
    "Stretched": (f'<a href=#>{{}}</a><a href=#a style="{OVER}"></a>', "unsure", False),
    "Buried": (f'<button>{{}}</button><a id=card href=#a style="{OVER}"></a>', "contradicted", True),
    "Upload": (f'<button>{{}}</button><input type=file style="{OVER}; width: 60px; opacity: 0">', "unsure", False),
    "Round": (f'<button>{{}}</button><div style="{OVER}; border-radius: 50%"></div>', "unsure", False),
    "Terms": (f'<label><input type=checkbox>{{}}<a href=#t style="{OVER}"></a></label>', "unsure", False),
    "Framed": ("<iframe height=50 srcdoc='<button>{}</button>'></iframe>", "confirmed", False),
}  # fmt: skip
WIDE = '<div style="width: 2000px; height: 9px"></div>'
PANE = '<section style="width: 300px; overflow: auto"><h2>Stock</h2><p style="width: {}px">Lamps</section>'
CUT = '<div style="width: {}px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis">Quarterly totals</div>'
TWINS = [
    ("the page does not scroll sideways", f"<style>html {{ overflow-x: hidden }}</style>Hi{WIDE}", f"Hi{WIDE}"),
    ('the "Stock" section scrolls sideways', PANE.format(400), PANE.format(200)),
    ('the(text("Quarterly"), fully_visible)', CUT.format(300), CUT.format(100)),
    (
        'the(text("Totals"), fully_visible)',
        '<p style="overflow: hidden">Totals',
        '<p style="overflow: hidden; height: 9px">Totals',
    ),
    ("the button is fully visible", "<button>Pay</button>", '<button style="margin-top: 780px">Pay</button>'),
]


def test_a_control_is_clickable_if_a_click_reaches_it(shared_eyes, render):
    boxes = (
        f'<div style="position: relative; width: 300px; height: 56px">{c[0].format(n)}</div>' for n, c in CLICKS.items()
    )
    screen = render("".join(boxes))
    results = shared_eyes.verify(screen, [f'the(control("{name}"), clickable)' for name in CLICKS]).results
    reported = " ".join(found.description for found in shared_eyes.audit(screen).findings if found.kind == "swallowed")

    assert {name: (result.verdict, name in reported) for name, result in zip(CLICKS, results, strict=True)} == {
        name: case[1:] for name, case in CLICKS.items()
    }


def test_the_page_behind_a_dialog_is_not_clickable_and_no_defect(shared_eyes, judge, render):
    screen = render(
        "<button>Pay</button><dialog id=d>Sure? <button>Yes</button></dialog><script>d.showModal()</script>"
    )

    assert [judge(screen, f'the "{name}" button is clickable').ok for name in ("Yes", "Pay")] == [True, False]
    assert "swallowed" not in [finding.kind for finding in shared_eyes.audit(screen).findings]


def test_what_the_capture_cannot_tell_is_unsure(judge, render):
    far = render(
        '<div style="height: 1500px"></div><button>Pay</button><p style="position: fixed; inset: 0; margin: 0">',
        full_page=True,
    )
    long = render(f'<input value="{"word " * 20}">')

    assert (judge(far, "the button is clickable").verdict, judge(long, "the field is fully visible").verdict) == (
        "unsure",
    ) * 2


@pytest.mark.parametrize(("sentence", "true", "false"), TWINS, ids=[twin[0] for twin in TWINS])
def test_it_holds_and_fails_on_its_regression(judge, render, sentence, true, false):
    assert [judge(render(page), sentence).verdict for page in (true, false)] == ["confirmed", "contradicted"]


@pytest.mark.parametrize(
    ("address", "condition", "answer"),
    [
        ("https://shop.test/orders/7", 'says("/orders")', YES),
        ("https://shop.test/#/orders", 'says("/orders")', YES),
        ("https://shop.test/orders-old", 'says("/orders")', MAYBE),
        ("https://shop.test/login?next=%2Forders", 'says("/orders")', MAYBE),
        ("https://orders.shop.test/login", 'says("/orders")', MAYBE),
        ("https://shop.test/login#next=/orders", 'says("/orders")', MAYBE),
        ("https://shop.test/login?next=/orders", 'matches("*/orders")', MAYBE),
        ("https://shop.test/orders?page=2", 'says("/orders?page=2")', YES),
        ("https://shop.test/orders?page=2", 'says("page=2")', YES),
        ("https://shop.test/orders?page=21", 'says("page=2")', MAYBE),
        ("https://shop.test/cart", 'not_(says("/orders"))', YES),
        ("https://shop.test/reset/•••1f", 'not_(says("abc"))', MAYBE),
        ("https://shop.test/orders", 'equals("/orders")', YES),
        ("https://shop.test/orders/7", 'equals("/orders")', NO),
        ("https://shop.test/orders/?a=1", 'equals("/orders")', MAYBE),
        ("https://shop.test/orders/7", 'matches("/orders/#")', YES),
    ],
)
def test_an_address_is_compared_by_its_parts(address, condition, answer):
    assert url_meets(address, parse(f"url({condition})").arguments[0]) == answer
