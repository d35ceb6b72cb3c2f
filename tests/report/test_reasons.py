import pytest

from olhos.report.reasons import in_english

TOLD = {
    'nothing matches button("Pay"); nearest: link "Pay"': 'nothing matches the "Pay" button; nearest: link "Pay"',
    "expected 3 × row(), saw 1": "expected 3 rows, saw 1",
    "expected at_least(5) × link(inside(navigation())), saw 3": "expected at least 5 links in the navigation, saw 3",
    'expected no link("Help"), saw link "Help"': 'expected no "Help" link, saw link "Help"',
    'expected disabled, but button "Go" is not': 'expected that it is disabled, but button "Go" is not',
    'expected says("a) b"), but text "f(x)" differs': 'expected that it says "a) b", but text "f(x)" differs',
    'card "Mug" has 1 × image()': 'card "Mug" has 1 image',
}
KEPT = [
    'saw text "button() 3 × row()"',
    "rgb(1, 2, 3) and my_name",
    'expected 3 × "',
    "expected ascending, saw 2",
]


@pytest.mark.parametrize(("reason", "told"), [*TOLD.items(), *((reason, reason) for reason in KEPT)])
def test_only_the_notation_is_put_into_english(reason, told):
    assert in_english(reason) == told
