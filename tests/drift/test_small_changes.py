"""Changes of a few pixels that say another thing, each beside a restyling of the same page."""

import pytest

SIGN = '<p>Revenue 5% <span style="display: inline-block; {}">{}</span>'
CHOICE = '<button style="background: {}; border: 0">Monthly</button><button style="background: {}; border: 0">Yearly'
FRAMED = '<style>b {{ border: 2px solid #ddd; margin: 8px }}</style><p><b style="{}">Small</b><b style="{}">Large</b>'
LEDGER = "<table border=1>{}<tr><td>Rent{}<tr><td>Fees<td>7<td>3</table><style>td {{ width: 50px }}</style>"
HEAD = "<tr><th>Item<th>Debit<th>Credit"

# The page, its regression, a restyling of it, and what is said of the regression.
CASES = {
    "the case of a unit": (
        "<p>Power <b>5 mW</b>",
        "<p>Power <b>5 MW</b>",
        "<p>POWER <b>5 mW</b>",
        'from "5 mW" to "5 MW"',
    ),
    "bits and bytes": ("<p>2 of 5 Mb", "<p>2 of 5 MB", "<p>2 Of 5 Mb", '"2 of 5 MB"'),
    "a lost superscript": (
        "<p>Price $19<sup>99</sup>",
        "<p>Price $1999",
        "<p><span>Price</span> $19<sup style='color: #333'>99</sup>",
        '"99" is no longer a superscript',
    ),
    "a superscript lowered": (
        "<p>10<sup>3</sup> by 1<sup>st</sup>",
        "<p>10<sub>3</sub> by 1<sup>st</sup>",
        "<p>10<sup>3</sup> by 1<span>st</span>",
        '"3" is now a subscript',
    ),
    "a turned triangle": (
        SIGN.format("", "▲"),
        SIGN.format("transform: rotate(180deg)", "▲"),
        SIGN.format("font-size: 20px", "▲"),
        "has turned",
    ),
    "a turned arrow": (
        SIGN.format("", "↑"),
        SIGN.format("transform: rotate(90deg)", "↑"),
        SIGN.format("color: #444; margin-left: 2.5px", "↑"),
        "has turned",
    ),
    "a mirrored arrow": (
        SIGN.format("", "→"),
        SIGN.format("transform: scaleX(-1)", "→"),
        SIGN.format("font-size: 19px", "→"),
        "has turned",
    ),
    "a swapped selection": (
        CHOICE.format("#ccc", "#f4f4f4"),
        CHOICE.format("#f4f4f4", "#ccc"),
        CHOICE.format("#bbb", "#eee"),
        '"Monthly" has traded looks with button "Yearly"',
    ),
    "a selection by a grey border": (
        FRAMED.format("border-color: #111", ""),
        FRAMED.format("", "border-color: #111"),
        FRAMED.format("border-color: #333", ""),
        "has traded looks",
    ),
    "a selection by a ring": (
        FRAMED.format("box-shadow: 0 0 0 3px #06c", ""),
        FRAMED.format("", "box-shadow: 0 0 0 3px #06c"),
        FRAMED.format("box-shadow: 0 0 0 6px #06c", ""),
        "has traded looks",
    ),
    "a letter that is lowered": ("<p>2<sup>n</sup> ok", "<p>2<span>n</span> ok", "<p>2<sup>n</sup> OK", '"n" is no'),
    "the case of a code": ("<p>link ab3xk9", "<p>LINK AB3XK9", "<p><i>link ab3xk9</i>", '"LINK AB3XK9"'),
    "a faint selection": (
        CHOICE.format("#eee", "#fff"),
        CHOICE.format("#fff", "#eee"),
        CHOICE.format("#ddd", "#fff"),
        "has traded looks",
    ),
    "another column": (
        LEDGER.format(HEAD, "<td>10<td>"),
        LEDGER.format(HEAD, "<td><td>10"),
        LEDGER.format(HEAD, "<td>10<td>") + "<style>td { width: 90px; text-align: right }</style>",
        '"10" moved from column "Debit" to "Credit"',
    ),
    "another column with no header": (
        LEDGER.format("<tr><td>Tax<td>1<td>2", "<td>10<td>"),
        LEDGER.format("<tr><td>Tax<td>1<td>2", "<td><td>10"),
        LEDGER.format("<tr><td>Tax<td>1<td>2", "<td>10<td>") + "<style>td { width: 90px }</style>",
        '"10" moved',
    ),
}


@pytest.mark.parametrize(("page", "regression", "restyling", "told"), CASES.values(), ids=CASES)
def test_the_regression_is_meaningful_and_the_restyling_is_not(drift, page, regression, restyling, told):
    found = drift(page, regression)

    assert any(told in change.description for change in found.changes if change.meaningful), str(found)
    assert drift(page, restyling).verdict == "cosmetic", str(drift(page, restyling))


@pytest.mark.parametrize("name", ["Jeff", "Olaf", "Ivy"])
def test_the_mark_after_another_name_has_not_turned(drift, name):
    page = '<h2 style="font-style: italic">Thank you, <span>{}</span>!</h2>'
    assert [change.kind for change in drift(page.format("Ana"), page.format(name)).changes] == ["text"]
