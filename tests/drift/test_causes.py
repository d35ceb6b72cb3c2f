"""One cause is one row, and a change is named by its row and column."""

import pytest

from olhos.drift import group_changes

STOCK = {"Apron": "12.50", "Basket": "8.00", "Crate": "3.20"}


def shop(colour="#06c", stock=STOCK, action="Edit", tags=("table", "tr", "th", "td")):
    table, row, head, cell = tags
    rows = "".join(
        f'<{row} class="r"><{cell}><a href="#">{name}</a></{cell}><{cell}>Kitchen</{cell}><{cell}>{price}</{cell}>'
        f"<{cell}><button>{action}</button></{cell}></{row}>"
        for name, price in stock.items()
    )
    heads = "".join(f'<{head} class="h">{name}</{head}>' for name in ("Name", "Shelf", "Price", "Actions"))
    return (
        f"<style>a {{ color: {colour} }} h1 {{ background: {colour}; color: white }} svg {{ stroke: {colour} }}"
        "div.r { display: flex } .r > * { width: 120px; padding: 6px; text-align: left } .h { font-weight: bold }"
        '</style><h1>Stock</h1><svg width="16" viewBox="0 0 16 16"><path d="M1 1l14 14M1 15 15 1"/></svg>'
        f'<{table}><{row} class="r">{heads}</{row}>{rows}</{table}>'
    )


def test_a_theme_colour_is_one_row_after_what_is_unique(drift):
    result = drift(shop(), shop("#c30", STOCK | {"Crate": "32.00"}))
    price, theme = result.to_dict()["groups"]
    assert price["description"] == 'cell "Price" of "Crate" changed from "3.20" to "32.00"'
    assert (theme["cause"], theme["places"]) == ("colour #06c → #c30", 5)
    assert len(str(result).splitlines()) == 5


def test_a_cause_is_the_same_on_another_screen(drift):
    other = '<p>See the <a href="#" style="color: {}">terms</a></p>'
    drifts = drift(shop(), shop("#c30", STOCK | {"Crate": "32.00"})), drift(other.format("#06c"), other.format("#c30"))
    assert [group.places for group in group_changes(c for each in drifts for c in each.changes)] == [1, 6]


def test_one_edit_to_every_row_is_one_row(drift):
    [group] = [group for group in drift(shop(), shop(action="Open")).groups if group.meaningful]
    assert (group.cause, group.places) == ('column "Actions" changed from "Edit" to "Open"', 3)


def test_a_table_of_plain_boxes_names_its_cells_too(drift):
    plain = {"tags": ("div",) * 4}
    [change] = drift(shop(**plain), shop(stock=STOCK | {"Basket": "9.00"}, **plain)).changes
    assert change.description.startswith('cell "Price" of "Basket" changed')


@pytest.mark.parametrize("scale", [1, 2])
def test_changes_far_down_a_long_page_keep_their_names_and_places(drift, draw, scale):
    stock = {f"Part {number}": f"{number}.50" for number in range(130)}
    old, new = (
        draw(shop(stock=each), full_page=True, scale=scale)
        for each in (stock, stock | {"Part 40": "1.00", "Part 120": "2.00"})
    )
    changes = drift(old, new).changes
    assert [change.description for change in changes] == [
        'cell "Price" of "Part 40" changed from "40.50" to "1.00"',
        'cell "Price" of "Part 120" changed from "120.50" to "2.00"',
    ]
    assert changes[1].box.share_in(next(region.box for region in new.regions if region.text == "2.00")) == 1


def test_changes_that_differ_only_past_what_is_quoted_have_two_causes(drift):
    terms = "<p>From {} on, and for as long as the agreement between the parties shall last, the fee is {}.</p>"
    old, year, both = (terms.format(*each) for each in ((2026, "$40"), (2027, "$40"), (2027, "$400")))
    for before, lead in ((old, ""), ("<h1>Terms</h1>", "<h1>Terms</h1>")):
        [ours], [theirs] = (drift(before, lead + new).changes for new in (year, both))
        assert ours.description == theirs.description
        assert ours.cause != theirs.cause


def test_two_new_pictures_with_one_name_have_two_causes(drift):
    picture = '<canvas aria-label="Cover" style="background: linear-gradient({}deg, black, white)"></canvas>'
    [ours], [theirs] = (drift(picture.format(0), picture.format(angle)).changes for angle in (90, 270))
    assert ours.description == theirs.description
    assert ours.cause != theirs.cause
