"""Each claim and condition: true, false, denied, and with its subject missing."""

import random
from collections import defaultdict

import pytest

from olhos.claims import not_, parse

# A claim with a gap, what makes it true, and what makes it false.
CASES = [
    ("count(row(), {})", "3", "4"),
    ("count(row(), {}(2))", "more_than", "at_most"),
    ("per_row(stat(), {})", "3", "2"),
    ('ordered(cell("Product"), "{}")', "ascending", "descending"),
    ('every(cell("Price"), less_than({}))', "121", "100"),
    ('every(row(), has(button("{}")))', "View", "Delete"),
    ('the(row(nth(1)), says("{}"))', "Desk lamp", "Oak shelf"),
    ('the(row(nth(-1)), has(button(), {}))', "2", "1"),
    ('the(cell("Price", highest), about("{}"))', "Oak shelf", "Wool rug"),
    ('the(cell("Price", inside(row("Wool rug"))), equals({}))', "80", "99"),
    ('the(cell("Price", inside(row("Oak shelf"))), matches("{}"))', "$###.##", "$##.##"),
    ('the(value("Refunds"), {}(value("Monthly revenue")))', "less_than", "at_least"),
    ('the(stat("Open tickets"), equals({}))', "18", "81"),
    ('the(field("Email"), {})', "filled", "empty"),
    ('the(field("{}"), masked)', "Password", "Email"),
    ('the(field("{}"), focused)', "Coupon", "Email"),
    ('the(field("{}"), invalid)', "Password", "Email"),
    ('the(checkbox("Send a copy"), {})', "checked", "unchecked"),
    ('the(button("Save changes"), {})', "disabled", "enabled"),
    ('the(link("{}"), selected)', "Orders", "Reports"),
    ('the(price(says("{}")), struck)', "$99.00", "$35.00"),
    ('the(heading(), {})', "bold", "italic"),
    ('the(badge("Overdue"), colour("{}", "background"))', "red", "green"),
    ('the(sidebar(), at("{}"))', "left", "right"),
    ('the(sidebar(), width({}))', "200", "at_least(201)"),
    ('the(error(), {}(field("Password")))', "below", "above"),
    ('the(stat("Refunds"), {}(stat("Open tickets")))', "left_of", "right_of"),
    ('the(row("Desk lamp"), {}(row("Wool rug")))', "before", "after"),
    ('the(table(), aligned(stat("{}"), "left"))', "Monthly revenue", "Refunds"),
    ('the(button("Save changes"), inside({}()))', "form", "table"),
    ("the(error(), means({}))", '"a wrong password", "it has shipped"', '"it has shipped", "a wrong password"'),
    ('the(button("View"), any_of(disabled, colour("{}")))', "blue", "red"),
]  # fmt: skip


@pytest.fixture(scope="module")
def verdict(judge, orders):
    return lambda claim: judge(orders, claim).verdict


@pytest.mark.parametrize(("claim", "true", "false"), CASES)
def test_a_claim_holds_fails_and_is_denied(verdict, claim, true, false):
    true, false = parse(claim.format(true)), parse(claim.format(false))
    verdicts = [verdict(each) for each in (true, false, not_(true), not_(false))]
    assert verdicts == ["confirmed", "contradicted", "contradicted", "confirmed"]


def test_the_model_is_not_asked_what_a_picture_lacks(verdict):
    assert verdict(parse('the(screen(), depicts("a page without a map", "a page with a map"))')) == "unsure"


@pytest.mark.parametrize(("claim", "true"), [case[:2] for case in CASES if not case[0].startswith("count")])
def test_without_its_subject_neither_a_claim_nor_its_denial_passes(verdict, claim, true):
    claim = parse(claim.format(true))
    subject, *rest = claim.arguments
    lost = claim.with_arguments((parse('exists(dialog("Gone"))').arguments[0].where(*subject.conditions), *rest))
    assert (verdict(lost), verdict(not_(lost))) == ("not_found", "not_found")


VERDICTS = {
    'exists(button("View"))': "confirmed",
    'exists(button("Publish"))': "not_found",
    'absent(button("Publish"))': "confirmed",
    'absent(button("Delete"))': "contradicted",
    'absent(button("Delete", inside(row("Desk lamp"))))': "confirmed",
    'absent(button("Delete", inside(row("Pine shelf"))))': "not_found",
    "count(button(inside(dialog())), 0)": "not_found",
    'exists(button("Save"))': "unsure",
    'absent(button("Save"))': "unsure",
    'exists(text("buyer@example.com"))': "not_found",
    'the(badge(), colour("red"))': "unsure",
    'the(field("Password"), says("wrong-guess"))': "unsure",
    "the(heading(), checked)": "unsure",
    "agreed(exists(table()), exists(chart()))": "unsure",
    'not_(cannot("taste"))': "unsure",
    'titled("Orders")': "contradicted",
}


@pytest.mark.parametrize(("claim", "expected"), VERDICTS.items(), ids=VERDICTS)
def test_nothing_passes_vacuously_or_in_doubt(verdict, claim, expected):
    assert verdict(parse(claim)) == expected


KINDS = "button row field card text badge error link cell item dialog price".split()
CONDITIONS = (
    'disabled checked selected empty bold says("Paid") colour("red") inside(table()) at("top") nth(2) equals(2)'
)


def test_a_claim_and_its_opposite_never_both_pass_and_one_often_does(shared_eyes, orders):
    chance, conditions, confirmed = random.Random(0), CONDITIONS.split(), defaultdict(list)
    for _ in range(150):
        selector = "{}({})".format(chance.choice(KINDS), chance.choice(["", '"View"', *conditions]))
        condition, head = chance.choice(conditions), chance.choice(["the", "every"])
        said, counted = f"{head}({selector}, {condition})", f"count({selector}, {chance.randint(0, 3)})"
        pairs = {
            "the claim denied": (said, f"not_({said})"),
            "the condition denied": (said, f"{head}({selector}, not_({condition}))"),
            "a count denied": (counted, f"not_({counted})"),
            "an absence": (f"exists({selector})", f"absent({selector})"),
        }
        for form, pair in pairs.items():
            confirmed[form].append(sum(result.ok for result in shared_eyes.verify(orders, map(parse, pair)).results))
            assert confirmed[form][-1] < 2, pair

    # Most of these selectors match nothing, and then only a count or an absence can be decided.
    decided = {form: sum(counts) for form, counts in confirmed.items()}
    least = {"the claim denied": 30, "the condition denied": 25, "a count denied": 100, "an absence": 100}
    assert all(decided[form] >= least[form] for form in least), decided


def test_a_failure_gives_what_was_expected_and_seen_with_boxes_and_the_nearest_things(judge, orders):
    wrong = judge(orders, parse('the(value("Refunds"), equals(12))'))
    assert wrong.reason == 'expected equals(12), but text "$1,250.50" is "$1,250.50"'
    assert [evidence.text for evidence in wrong.evidence] == ["$1,250.50"]
    assert 'nearest: button "Save changes"' in judge(orders, parse('exists(button("Send changes"))')).reason


def test_the_model_is_not_asked_about_texts_counts_and_states(shared_eyes, orders, monkeypatch):
    for method in ("queries", "documents", "images"):
        monkeypatch.setattr(shared_eyes._encoder, method, None)
    assert shared_eyes.verify(orders, ['"Oak shelf"', "three rows", "Gift wrap is not ticked", "no spinner"]).ok
