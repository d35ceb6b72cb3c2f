"""Every change is boxed where it is on each picture, however the layout has shifted."""

import pytest

from olhos import Box

BANNER = '<div style="height: 104px; background: #fd8">Sale ends today</div>'
PAY, SAVE, SHARE = (f"<button>{word}</button>" for word in ("Pay now", "Save", "Share"))
PAGE = f"""
<style>body {{ margin: 0 }} button {{ margin-right: 8px }} li {{ padding: 6px }}</style>
<h2>Your cart</h2><ul><li>Apron</li><li>Basket</li><li>Crate</li></ul>
<div>Total $40.00</div><p>Ships from Lisbon</p><div>{SAVE}{SHARE}{PAY}</div>
"""


def edited(old, new):
    assert old in PAGE
    return PAGE.replace(old, new)


def box_of(screen, text):
    return next(region.box for region in screen.regions if region.text == text)


def told(result, words):
    [change] = [change for change in result.changes if words in change.description]
    return change


def test_a_total_under_a_new_banner_is_boxed_on_each_picture_and_named_after_its_own_label(drift):
    result = drift(PAGE, BANNER + edited("$40.00", "$45.00"))
    total = told(result, "$45.00")
    assert total.description == 'text changed from "Total $40.00" to "Total $45.00"'
    assert total.earlier.share_in(box_of(result.reference, "Total $40.00")) > 0.9
    assert total.later.share_in(box_of(result.screen, "Total $45.00")) > 0.9
    assert total.box == total.later
    banner = told(result, "Sale ends today")
    assert (banner.earlier, banner.later) == (Box(0, 0, 640, 0), Box(0, 0, 640, 104))


def test_a_moved_button_is_boxed_where_it_was_and_where_it_is(drift):
    result = drift(PAGE, BANNER + edited(SAVE + SHARE + PAY, PAY + SAVE + SHARE))
    change = told(result, '"Pay now" moved')
    assert change.earlier.share_in(box_of(result.reference, "Pay now")) > 0.9
    assert change.later.share_in(box_of(result.screen, "Pay now")) > 0.9


@pytest.mark.parametrize("kind", ["removed", "added"])
@pytest.mark.parametrize(
    ("gone", "word", "before", "after", "axis"),
    [("<li>Basket</li>", "Basket", "Apron", "Crate", 1), (SHARE, "Share", "Save", "Pay now", 0)],
    ids=["a row", "one of a line"],
)
def test_where_the_neighbours_have_closed_up_the_gap_is_a_line_between_them(
    drift, draw, kind, gone, word, before, after, axis
):
    whole, lacking = draw(PAGE), draw(BANNER + edited(gone, ""))
    change = told(drift(whole, lacking) if kind == "removed" else drift(lacking, whole), word)
    place, gap = (change.earlier, change.later) if kind == "removed" else (change.later, change.earlier)
    assert change.kind == kind
    assert change.box == place
    assert place.share_in(box_of(whole, word)) > 0.9
    assert gap[2 + axis] == 0 < gap[3 - axis]
    assert box_of(lacking, before).centre[axis] < gap[axis] < box_of(lacking, after).centre[axis]


def test_where_the_room_is_left_empty_the_gap_is_that_room(drift):
    result = drift(PAGE, BANNER + edited("<button>Share", '<button style="visibility: hidden">Share'))
    change = told(result, "Share")
    assert change.later.share_in(change.earlier.moved(0, 104)) > 0.95
