import random

import pytest

from olhos.drift.varying import carried, with_varying

NAMES = ["Ana Silva", "Rui Costa", "Mei Tanaka", "Omar Haddad", "Eva Novak", "Tom Berg", "Ivy Chen", "Leo Rossi"]


def orders(seed, *edit):
    """A page of random data, with one text put in the place of another."""
    chance = random.Random(seed)
    names = chance.sample(NAMES, 3)

    def avatar():
        marks = "".join(f"<rect x='{8 * n}' width='8' height='{chance.randint(8, 40)}'/>" for n in range(5))
        drawing = f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 40 40' fill='teal'>{marks}</svg>"
        return f'<img class=avatar width=40 height=40 alt="" src="data:image/svg+xml,{drawing}">'

    rows = "".join(
        f"<tr><td>{avatar()}<td class=id>#{chance.randint(10000, 99999)}<td>{name}<td>{chance.randint(1, 28)} May 2026"
        f"<td>${chance.uniform(5, 900):.2f}<td>Paid"
        for name in names
    )
    initials = "".join(word[0] for word in names[0].split())
    disc = f"background: hsl({chance.randint(0, 359)} 70% 35%); color: white; width: 40px; line-height: 40px"
    html = f"""<h1>Orders</h1><div style="{disc}; text-align: center">{initials}</div><table width=600>{rows}</table>
    <input value="PO-{chance.randint(1000, 9999)}"> <button>Export</button><style></style>"""
    return html.replace(*edit, 1) if edit else html


@pytest.fixture(scope="module")
def reference(draw, drift):
    first = drift(orders(1), orders(2))
    assert all(change.varies for change in first.changes if change.meaningful), first
    return with_varying(draw(orders(1)), (place for change in first.changes for place in change.varies))


@pytest.mark.parametrize("seed", range(3, 9))
def test_other_data_passes(drift, reference, seed):
    result = drift(reference, orders(seed))
    assert result.ok and result.varied > 12, result


def styled(rule):
    return "<style>", f"<style>{rule}"


REGRESSIONS = {
    "an id is undefined": ("class=id>#", "class=id>undefined<i hidden>"),
    "an id is gone": ("class=id>#", "class=id><i hidden>"),
    "an id cannot be seen": styled(".id { color: #fbfbfb }"),
    "an id is red": styled(".id { color: red }"),
    "an id is struck out": styled(".id { text-decoration: line-through }"),
    "an amount is negative": ("<td>$", "<td>-$"),
    "a date is no date": (" May 2026", " Mayo 20260"),
    "a fixed word is another": ("Paid", "Late"),
    "a picture is broken": ("data:image/svg+xml", "data:image/png"),
    "a picture is gone": styled(".avatar { visibility: hidden }"),
    "a picture is larger": ("width=40 height=40", "width=60 height=60"),
    "a row is gone": styled("tr:last-child { display: none }"),
    "a field is empty": ('value="PO', 'data-value="PO'),
    "the button is gone": ("<button>", "<button hidden>"),
}


@pytest.mark.parametrize("edit", REGRESSIONS.values(), ids=REGRESSIONS)
def test_a_regression_among_other_data_fails(drift, reference, edit):
    assert not drift(reference, orders(3, *edit)).ok


def test_a_fault_and_a_real_addition_cannot_be_said_to_vary(drift, reference):
    for edit in (
        REGRESSIONS["an id is undefined"],
        REGRESSIONS["a picture is broken"],
        ("<table", "<p>Sale</p><table"),
    ):
        changes = [change for change in drift(reference, orders(3, *edit)).changes if change.meaningful]
        assert [change.varies for change in changes] == [()], changes


def test_the_places_survive_an_approval_of_another_layout(draw, drift, reference):
    banner = "<h1>", "<p>Sale ends soon</p><h1>"
    approved = carried(reference, draw(orders(3, *banner)))
    assert len(approved.varying) == len(reference.varying)
    assert drift(approved, orders(4, *banner)).ok


def test_a_varying_text_alone_is_the_same_even_to_strict(draw, drift):
    (change,) = drift("<p>Order #48213</p>", "<p>Order #51877</p>").changes
    reference = with_varying(draw("<p>Order #48213</p>"), change.varies)
    assert drift(reference, "<p>Order #11111</p>", strict=True).verdict == "same"
    assert not drift(reference, "<p><b>Order #11111</b></p>", strict=True).ok


@pytest.mark.parametrize(("css", "hidden"), [("text-decoration: line-through", []), ("color: red", ["any colour"])])
def test_what_new_words_would_hide_is_a_change_of_its_own(drift, css, hidden):
    changes = drift("<p>Total <b>$40.00</b>", f"<p>Total <b style='{css}'>$12.50</b>").changes
    shapes = [list(map(str, change.varies)) for change in changes if change.meaningful]
    assert shapes == [['any text of the shape "${number.00}"'], hidden]


def test_a_caption_over_a_varying_picture_is_still_read(draw, drift):
    def hero(angle, caption):
        picture = f"<svg width=300 height=100><rect width=200 height=30 transform='rotate({angle})' fill=tan /></svg>"
        return f"{picture}<b style='position: absolute; left: 200px; top: 20px'>{caption}</b>"

    (change,) = drift(hero(20, "Sale"), hero(50, "Sale")).changes
    reference = with_varying(draw(hero(20, "Sale")), change.varies)
    assert drift(reference, hero(70, "Sale")).ok
    assert not drift(reference, hero(70, "Sold")).ok


def chart(*heights):
    bars = "".join(f"<rect x={40 + 60 * n} y={150 - h} width=40 height={h} fill=#36c />" for n, h in enumerate(heights))
    return f"<svg width=300 height=180><path d='M20 0V150H300' fill=none stroke=#333 />{bars}</svg>"


def card(ground, ink="green"):
    return f"<div style='background: {ground}; padding: 20px; width: 300px'><b>Pay</b><p style='color: {ink}'>Up</div>"


def bar(share, colour="green"):
    fill = f"<div style='width: {share}%; height: 16px; background: {colour}'></div>"
    return f"<div role=progressbar aria-valuenow={share} style='width: 300px; background: #eee'>{fill}</div>"


# Two loads, a third, and a regression.
PAINTED = {
    "a chart has no data": (chart(40, 90, 60), chart(100, 30, 110), chart(70, 70, 20), chart()),
    "the status on a card is red": (card("#dbeafe"), card("#fde68a"), card("#fbcfe8"), card("#fbcfe8", "red")),
    "a bar is red": (bar(30), bar(70), bar(50), bar(50, "red")),
}


@pytest.mark.parametrize(("first", "second", "third", "regressed"), PAINTED.values(), ids=PAINTED)
def test_only_what_was_seen_to_vary_is_free(draw, drift, first, second, third, regressed):
    reference = with_varying(draw(first), (place for change in drift(first, second).changes for place in change.varies))
    assert (result := drift(reference, third)).ok, result
    assert not drift(reference, regressed).ok
