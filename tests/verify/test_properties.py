"""What must hold of any sentence on any screen. The cases are generated, from fixed seeds.

A checker that was always unsure would never confirm two rivals, so each property also counts the decided cases.
"""

import itertools
import random

import pytest

SUBJECTS = ["View button", "Delete button", "email field", "coupon field", "error", "table", "sidebar", "Paid badge",
            "checkbox", "Gift wrap checkbox", "chart", "heading", "first row", "Refunds card"]  # fmt: skip
PREDICATES = ["red", "blue", "white", "empty", "disabled", "checked", "focused", "selected", "visible", "bold",
              "in the table", "in the form", "above the table", "below the heading", "on the left"]  # fmt: skip
# None where people would count differently.
COUNTED = {"rows": 3, "buttons": 6, "View buttons": 3, "fields": 3, "checkboxes": 2, "cards": 3, "orders": None,
           "links": 4, "columns": None, "badges": 3, "open tickets": 18, "attempts": None, "items": None,
           "red buttons": 2, "prices": None, "links in the sidebar": 4}  # fmt: skip
LABELS = ["Archive", "Publish", "Rename", "Invite", "Approve", "Restore"]
HIDING = {
    "not displayed": "display: none",
    "invisible": "visibility: hidden",
    "transparent": "opacity: 0",
    "off the screen": "position: absolute; left: -900px",
    "clipped away": "height: 0; overflow: hidden",
    "covered": "position: absolute; top: 300px; z-index: -1",
}


RIVALS = {
    "the": ("the {0} is {1}", "the {0} is not {1}", 0.6),
    "a": ("a {0} is {1}", "no {0} is {1}", 0.6),
    "has": ("the form has a {0}", "the form does not have a {0}", 0.9),
}


@pytest.mark.parametrize(("said", "denied", "least_decided"), RIVALS.values(), ids=RIVALS)
def test_a_statement_and_its_negation_are_never_both_confirmed(shared_eyes, orders, said, denied, least_decided):
    cases = random.Random(said).sample(list(itertools.product(SUBJECTS, PREDICATES)), 60)
    pairs = {(said.format(*case), denied.format(*case)) for case in cases}

    confirmed = {pair: tuple(each.ok for each in shared_eyes.verify(orders, pair).results) for pair in pairs}

    assert [pair for pair in pairs if all(confirmed[pair])] == []
    assert {(True, False), (False, True)} <= set(confirmed.values())
    assert sum(map(any, confirmed.values())) / len(pairs) >= least_decided


@pytest.mark.parametrize(("subject", "shown"), COUNTED.items())
def test_no_count_but_the_right_one_is_confirmed(shared_eyes, orders, subject, shown):
    results = shared_eyes.verify(orders, [f"{count} {subject}" for count in range(20)]).results
    confirmed = [count for count, result in enumerate(results) if result.ok]

    assert len(confirmed) <= 1 if shown is None else confirmed == [shown], confirmed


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
