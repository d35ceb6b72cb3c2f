"""What must hold of any sentence on any screen. The cases are generated, from fixed seeds."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)

SUBJECTS = ["View button", "Delete button", "email field", "coupon field", "error", "table", "sidebar", "Paid badge",
            "checkbox", "Gift wrap checkbox", "chart", "heading", "first row", "Refunds card"]  # fmt: skip
PREDICATES = ["red", "blue", "white", "empty", "disabled", "checked", "focused", "selected", "visible", "bold",
              "in the table", "in the form", "above the table", "below the heading", "on the left"]  # fmt: skip
COUNTED = ["rows", "buttons", "View buttons", "fields", "checkboxes", "cards", "orders", "links", "columns", "badges",
           "open tickets", "attempts", "items", "red buttons", "prices", "links in the sidebar"]  # fmt: skip
LABELS = ["Archive", "Publish", "Rename", "Invite", "Approve", "Restore"]
HIDING = {
    "not displayed": "display: none",
    "invisible": "visibility: hidden",
    "transparent": "opacity: 0",
    "off the screen": "position: absolute; left: -900px",
    "clipped away": "height: 0; overflow: hidden",
    "covered": "position: absolute; top: 300px; z-index: -1",
}


@seeded
@given(st.sampled_from(SUBJECTS), st.sampled_from(PREDICATES))
def test_a_statement_and_its_negation_are_never_both_confirmed(shared_eyes, orders, subject, predicate):
    for pair in (
        [f"the {subject} is {predicate}", f"the {subject} is not {predicate}"],
        [f"a {subject} is {predicate}", f"no {subject} is {predicate}"],
        [f"the form has a {subject}", f"the form does not have a {subject}"],
    ):
        assert not shared_eyes.verify(orders, pair).ok, pair


@pytest.mark.parametrize("subject", COUNTED)
def test_two_exact_counts_are_never_both_confirmed(shared_eyes, orders, subject):
    results = shared_eyes.verify(orders, [f"{count} {subject}" for count in range(20)]).results

    assert len(confirmed := [result.expectation for result in results if result.ok]) <= 1, confirmed


@pytest.mark.parametrize("css", HIDING.values(), ids=HIDING)
def test_hiding_the_evidence_ends_a_confirmation(shared_eyes, render, css):
    chance = random.Random(css)
    hidden, *others = chance.sample(LABELS, chance.randint(3, 5))
    sentences = [f'a "{hidden}" button', f"{len(others) + 1} buttons", f"{hidden} is above {others[0]}"]

    def confirmed(style):
        rest = "".join(f"<p><button>{label}</button></p>" for label in others)
        cover = '<div style="position: absolute; inset: 280px 0 0; background: #eee"></div>'
        screen = render(f'<div style="{style}"><button>{hidden}</button></div>{rest}{cover}')
        return [result.ok for result in shared_eyes.verify(screen, sentences).results]

    assert confirmed("") == [True, True, True]
    assert confirmed(css) == [False, False, False]
