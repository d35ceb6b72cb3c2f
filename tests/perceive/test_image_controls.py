"""Controls and rows that are inferred from an image, beside the lookalikes that must not be."""

import pytest

from olhos import Box
from olhos.perceive.image_controls import with_controls

PAGE = """<style>
body > :not(style) { display: block; margin: 0 0 16px }
th, td { padding: 8px; text-align: left; border-bottom: 1px solid #ccc }
button, input[type=text] { font: inherit; padding: 10px 18px; border: 1px solid #888; border-radius: 5px }
</style>
<button style="background: #1d4ed8; color: white; border: 0">Save changes</button>
<button style="background: white">Cancel</button>
<input type=text value="Lisbon" style="width: 260px">
<label><input type=checkbox> Remember me</label>
<label><input type=checkbox checked> Send news</label>
<label><input type=radio> Weekly</label>
<div><span style="padding: 2px 8px; border-radius: 9px; background: #15803d; color: white">Active</span></div>
<div style="padding: 12px; border: 1px solid #f99; background: #fdd">Payment failed</div>
<table style="width: 100%; border-collapse: collapse; display: table; border-top: 1px solid #ccc">
<tr><th>Name<th>Price<th>Stock<tr><td>Apron<td>12.50<td>40<tr><td>Kettle<td>31.00<td>17<tr><td>Whisk<td>4.20<td>95
</table>"""


@pytest.fixture(scope="module", params=[1, 2], ids=["1x", "2x"])
def screens(request, shared_eyes, render):
    """The page, and its screenshot, which is not told its scale."""
    page = render(PAGE, viewport="420x560", scale=request.param)
    return page, with_controls(shared_eyes.capture(page.png))


def test_only_plain_controls_and_rows_of_data_are_inferred(screens):
    _, image = screens
    assert [(r.role, r.label or image.text_of(r)) for r in image.regions if r.role != "text"] == [
        ("button", "Save changes"),
        ("button", "Cancel"),
        ("textbox", "Lisbon"),
        ("checkbox", "Remember me"),
        ("row", "Apron 12.50 40"),
        ("row", "Kettle 31.00 17"),
        ("row", "Whisk 4.20 95"),
    ]


def test_a_control_has_the_box_of_the_real_one(screens):
    page, image = screens
    for region in (region for region in image.regions if region.role in ("button", "textbox", "checkbox")):
        box = Box(*(side / page.scale for side in region.box))
        assert any(box == pytest.approx(real.box, abs=2) for real in page.regions if real.role == region.role)


def test_a_page_and_an_image_that_has_its_controls_stay_as_they_are(screens):
    assert all(with_controls(screen) is screen for screen in screens)
