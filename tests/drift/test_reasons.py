"""A change of style names the element and the property whose rule made it."""

import dataclasses

import pytest

PAGE = """
<style>
  main { width: 420px; margin: 0 auto } .card { padding: 8px; border: 1px solid #ccc } h2 { margin: 4px 0 }
  .notice { background: #eef; padding: 4px } .actions { display: flex; gap: 8px }
  button { background: #36c; color: white; border: 0; padding: 6px }
</style>
<main>
  <div class="notice">Sale ends today</div><div class="spacer"></div>
  <div class="card"><h2>Your cart</h2><p>Ships from <b>Lisbon</b></p>
    <div class="actions"><button id="save">Save</button><button id="pay">Pay now</button></div></div>
</main>
"""
CASES = {
    "its own colour": (
        "#pay { background: #c33 }",
        "colour",
        "button#pay: background-color rgb(51, 102, 204) → rgb(204, 51, 51)",
    ),
    "an inherited colour": (".card { color: #c00 }", "colour", "div.card: color rgb(0, 0, 0) → rgb(204, 0, 0)"),
    "corners": ("#pay { border-radius: 6px }", "restyled", "button#pay: border-radius 0px → 6px"),
    "its own padding": (".card { padding-top: 24px }", "resized", "div.card: padding-top 8px → 24px"),
    "an ancestor's padding": (".card { padding-top: 24px }", "moved", "div.card: padding-top 8px → 24px"),
    "an earlier sibling's padding": (
        ".notice { padding-bottom: 14px }",
        "moved",
        "div.notice: padding-bottom 4px → 14px",
    ),
    "an empty sibling": (".spacer { height: 12px }", "moved", "div.spacer: height 0px → 12px"),
    "a gap": (".actions { gap: 20px }", "moved", "div.actions: gap 8px → 20px"),
    "a centred column's width": ("main { max-width: 380px }", "moved", "main: max-width none → 380px"),
    "a new order": ("#pay { order: -1 }", "moved", "button#pay: order 0 → -1"),
}


@pytest.mark.parametrize(("css", "kind", "reason"), CASES.values(), ids=CASES)
def test_the_rule_that_changed_is_the_only_reason(drift, css, kind, reason):
    result = drift(PAGE, f"{PAGE}<style>{css}</style>")
    changes = [change for change in result.changes if change.kind == kind]
    assert {f"{each.selector}: {each}" for change in changes for each in change.why} == {reason}
    assert all(change.selector for change in changes)
    assert reason in str(result)


def test_json_has_the_thing_and_the_element_that_moved_it(drift):
    [change] = drift(PAGE, PAGE + "<style>.actions { gap: 20px }</style>").to_dict()["changes"]
    assert change["selector"] == "button#pay"
    assert change["why"] == [{"selector": "div.actions", "property": "gap", "old": "8px", "new": "20px"}]


def test_a_new_wrapper_is_not_taken_for_the_element_in_it(drift):
    wrapped = PAGE.replace('<div class="card">', '<div><div class="card">').replace("</main>", "</div></main>")
    result = drift(PAGE, wrapped + "<style>.notice { margin-bottom: 10px }</style>")
    assert [str(each) for change in result.changes for each in change.why] == ["margin-bottom 0px → 10px"]


def test_new_spacing_is_told_though_something_else_pushes_the_page(drift):
    pushed = PAGE.replace("<main>", "<main><p>Card declined</p>") + "<style>.card { padding-top: 24px }</style>"
    added, spacing = drift(PAGE, pushed).changes
    assert (added.kind, spacing.meaningful) == ("added", False)
    assert spacing.why_text == "h2, because of div.card: padding-top 8px → 24px"


def test_a_reference_without_elements_gives_no_reason(drift, draw):
    regions = tuple(dataclasses.replace(region, element=None) for region in draw(PAGE).regions)
    reference = dataclasses.replace(draw(PAGE), regions=regions, elements=(), styles=())
    changes = drift(reference, PAGE + "<style>.card { padding-top: 24px }</style>").changes
    assert changes
    assert all(change.selector and not change.why for change in changes)
