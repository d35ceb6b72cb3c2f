"""Each kind of change, beside the restylings and the refactorings that look like one."""

import json

import numpy as np
import pytest

from olhos import Box

SUN = "%3Ccircle cx='20' cy='20' r='14' fill='orange'/%3E"
HILL = "%3Cpath d='M0 40 20 6 40 40z' fill='green'/%3E"
PAGE = f"""
<style>
  .card {{ border: 1px solid #ccc; border-radius: 4px; padding: 12px; width: 420px }}
  .badge {{ background: #2e9e4f; color: white; padding: 2px 8px }}
  .track {{ background: #ddd; width: 200px }} .bar {{ background: #36c; height: 10px; width: 60% }}
  button {{ background: #36c; color: white; border: 0; padding: 8px 16px; font: inherit }}
  img {{ border: 2px solid #eee; padding: 3px; border-radius: 50% }}
  ul {{ display: flex; gap: 20px; list-style: none; padding: 0; margin: 0 }} .here {{ font-weight: bold }}
</style>
<ul><li class="here">Cart</li><li class="">Address</li><li>Payment</li><li>Review</li></ul>
<div class="card">
  <p><span>Total</span> <b>$40.00</b> <s>$50.00</s> <span class="badge">Paid</span></p>
  <p id="note">Ships from the Lisbon warehouse</p>
  <p><small>Updated 5 minutes ago</small></p>
  <div class="track"><div class="bar"></div></div>
  <p><input aria-label="Coupon" value="SPRING"> <label><input type="checkbox"> Gift wrap</label></p>
  <img alt="Weather" width="60" height="60" src="data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'
    viewBox='0 0 40 40'%3E%3Crect width='40' height='40' fill='lightblue'/%3E{SUN}%3C/svg%3E">
  <button>Pay now</button>
</div>
"""


def edited(old, new):
    assert old in PAGE
    return PAGE.replace(old, new)


def styled(css):
    return f"{PAGE}<style>{css}</style>"


MEANINGFUL = {
    "a digit": (edited("$40.00", "$4.00"), "text", '"Total" changed from "$40.00" to "$4.00"'),
    "a new line": (edited("<button>", "<p>Card declined</p><button>"), "added", '"Card declined" was added'),
    "a button gone": (edited("<button>Pay now</button>", ""), "removed", 'button "Pay now" was removed'),
    "a value": (edited("SPRING", "WINTER"), "value", 'field "Coupon" changed from "SPRING" to "WINTER"'),
    "a shorter bar": (styled(".bar { width: 20% }"), "value", "from 120x10 to 40x10"),
    "a tick": (edited('"checkbox"', '"checkbox" checked'), "state", "is now checked"),
    "disabled": (edited("<button>", '<button disabled style="opacity: .6">'), "state", "is now disabled"),
    "a lost strike": (styled("s { text-decoration: none }"), "state", "no longer struck through"),
    "green to red": (styled(".badge { background: #d33 }"), "colour", "from green #2e9e4f to red #dd3333"),
    "white on white": (styled("#note { color: #f4f4f4 }"), "colour", "can hardly be read now"),
    "another picture": (edited(SUN, HILL), "image", '"Weather" shows something else'),
    "a new order": (styled("li:last-child { order: -1 }"), "moved", '"Review" moved'),
    "tiny type": (styled("#note { font-size: 6px }"), "resized", "from 16 px to 6 px"),
    "cut short": (
        styled("#note { width: 190px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis }"),
        "text",
        "is cut off",
    ),
    "a digit amid a restyling": (
        edited("$40.00", "$48.00") + "<style>.card { font-family: serif; padding: 16px; border-radius: 12px }</style>",
        "text",
        '"$48.00"',
    ),
}
COSMETIC = {
    "time passes": edited("5 minutes", "7 minutes"),
    "another font": styled(".card { font-family: serif }"),
    "capitals": styled("button { text-transform: uppercase }"),
    "a darker blue": styled("button, .bar { background: #2851a3 }"),
    "corners and a shadow": styled(".card, button { border-radius: 14px; box-shadow: 0 2px 8px #0004 }"),
    "a squarer picture": styled("img { border-radius: 6px }"),
    "more room": styled(".card { padding: 18px } p { margin: 19px 0 }"),
    "part of a pixel": styled(".card { transform: translate(1.5px, 2.5px) }"),
    "every step in bold": styled("li { font-weight: bold; color: #234 }"),
    "zoomed": styled("body { zoom: 1.04 }"),
}
SAME = {
    "a wrapper": edited('<p id="note">', '<div><p id="note">').replace("warehouse</p>", "warehouse</p></div>"),
    "nothing painted": PAGE + '<p hidden>Error</p><p style="opacity: 0">Saved</p>',
    "below the window": PAGE + '<p style="margin-top: 900px">Later</p>',
}


@pytest.mark.parametrize(("html", "kind", "words"), MEANINGFUL.values(), ids=MEANINGFUL)
def test_a_meaningful_change_is_named_once(drift, html, kind, words):
    result = drift(PAGE, html)
    [change] = [change for change in result.changes if change.meaningful]
    assert (result.verdict, result.ok, change.kind) == ("meaningful", False, kind)
    assert words in change.description


@pytest.mark.parametrize("html", COSMETIC.values(), ids=COSMETIC)
def test_a_cosmetic_change_fails_only_when_strict(drift, html):
    result = drift(PAGE, html)
    assert (result.verdict, result.ok) == ("cosmetic", True), str(result)
    assert not drift(PAGE, html, strict=True)


@pytest.mark.parametrize("html", SAME.values(), ids=SAME)
def test_markup_that_paints_nothing_is_no_change(drift, html):
    result = drift(PAGE, html, strict=True)
    assert (result.verdict, result.ok, result.changed_pixels) == ("same", True, 0)


def test_a_change_is_boxed_and_reads_as_json(drift, draw):
    html = edited("$40.00", "$4.00")
    result = json.loads(json.dumps(drift(PAGE, html).to_dict()))
    price = next(region for region in draw(html).regions if region.text == "$4.00")
    assert Box(*result["changes"][0]["box"]).share_in(price.box) > 0.9
    assert result["score"] is None
    assert result["changed_pixels"] > 0


def test_the_highlight_moving_to_another_step_is_meaningful(drift):
    moved = edited('"here">Cart</li><li class=""', '"">Cart</li><li class="here"')
    assert {change.kind for change in drift(PAGE, moved).changes if change.meaningful} == {"state"}


def test_a_move_above_a_changed_word_is_told_too(drift):
    result = drift(PAGE, edited("Lisbon", "Porto") + "<style>ul { position: relative; top: -4px }</style>")
    assert [(change.kind, change.meaningful) for change in result.changes] == [("text", True), ("moved", False)]


def test_a_blank_screen_is_one_change(drift):
    assert [change.description for change in drift(PAGE, "").changes] == ["the screen is now blank"]


def test_page_text_cannot_drive_the_terminal(drift):
    assert "\x1b" not in str(drift(PAGE, edited("Pay now", "Pay &#27;[2J now")))


ICON = '<p>Details <svg class="arrow" width="20" viewBox="0 0 10 10" style="{}"><path d="M0 2h10L5 9z"/></svg></p>'
ICONS = {
    "turned": ("rotate: 180deg", "meaningful"),
    "hollow": ("fill: none; stroke: black; stroke-width: .6", "meaningful"),
    "smaller": ("width: 17px", "cosmetic"),
    "paler": ("fill: #555", "cosmetic"),
    "moved by part of a pixel": ("translate: 1.5px .5px", "cosmetic"),
}


@pytest.mark.parametrize(("css", "verdict"), ICONS.values(), ids=ICONS)
def test_an_icon_is_judged_by_its_shape(drift, css, verdict):
    result = drift(ICON.format(""), ICON.format(css))
    assert result.verdict == verdict, str(result)


MASKS = {"only the reference": ("b", None), "only the new screen": (None, "b"), "both": ("b", "b")}


@pytest.mark.parametrize(("old", "new"), MASKS.values(), ids=MASKS)
def test_a_mask_on_either_side_hides_its_area(drift, draw, old, new):
    def masked(html, mask):
        return draw(html, mask=mask) if mask else draw(html)

    assert drift(masked(PAGE, old), masked(edited("$40.00", "$48.00"), new)).verdict == "same"


def test_a_mask_hides_nothing_else(drift, draw):
    assert not drift(draw(PAGE, mask="b"), draw(edited("SPRING", "WINTER"), mask="b"))


IMAGES = {
    "a digit": (MEANINGFUL["a digit"][0], "meaningful"),
    "green to red": (MEANINGFUL["green to red"][0], "meaningful"),
    "a tick": (MEANINGFUL["a tick"][0], "meaningful"),
    "a darker blue": (COSMETIC["a darker blue"], "cosmetic"),
}


@pytest.mark.parametrize(("html", "verdict"), IMAGES.values(), ids=IMAGES)
def test_plain_images_are_judged_too(drift, draw, screenshot, html, verdict):
    result = drift(screenshot(draw(PAGE)), screenshot(draw(html)))
    assert result.verdict == verdict, str(result)


class Synonyms:
    """Stands in for the model: texts mean the same when they end in the same word."""

    def queries(self, texts):
        endings = [text.split()[-1] for text in texts]
        return np.array([[ending == other for other in dict.fromkeys(endings)] for ending in endings], float)


REWORDINGS = {
    "same meaning": ("Dispatched by our warehouse", ["text"]),
    "other": ("Call us today", ["removed", "added"]),
}


@pytest.mark.parametrize(("text", "kinds"), REWORDINGS.values(), ids=REWORDINGS)
def test_the_embedding_pairs_a_text_that_was_reworded_elsewhere(drift, text, kinds):
    html = edited('<p id="note">Ships from the Lisbon warehouse</p>', "") + f"<p>{text}</p>"
    found = [change.kind for change in drift(PAGE, html, Synonyms()).changes if change.meaningful]
    assert [kind for kind in found if kind != "moved"] == kinds


@pytest.mark.parametrize(
    ("date", "verdict"),
    [("10 February 2014", "cosmetic"), ("10 March 2014", "meaningful"), ("11 February 2014", "meaningful")],
)
def test_a_month_in_full_is_the_same_date(drift, date, verdict):
    assert drift("<p>Sent 10 Feb. 2014", f"<p>Sent {date}").verdict == verdict
