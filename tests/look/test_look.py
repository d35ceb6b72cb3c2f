import io
import json
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

import olhos
from olhos import Box
from olhos.cli.app import app
from olhos.look.location import measure

BUTTON = "position:absolute; width:100px; height:40px; border:0; color:white"
PAGE = f"""<title>Order</title>
<h1>Your order</h1><p>Paid <b>in full</b> today</p><p style="color:#d00">Card \x1b[2J declined</p>
<p style="display:none">Hidden words</p>
<label>Password <input type=password value=hunter2></label><label><input type=checkbox checked> Gift</label>
<table><tr><th>Item<th>Price<tr><td>Tea<td>$4</table>
<button style="{BUTTON}; left:128px; top:400px; background:#0a58ca">Save</button>
<button style="{BUTTON}; left:258px; top:400px; background:#555" disabled>Cancel</button>
<p style="position:absolute; top:500px"><button>Edit</button> <button>Edit</button></p>"""


@pytest.fixture(scope="module")
def order(render):
    return render(PAGE)


@pytest.fixture
def noise(shared_eyes):
    """Random pixels at two to a CSS pixel: any resampling or slip of one pixel shows."""
    pixels = np.random.default_rng(0).integers(0, 256, (40, 60, 3), np.uint8)
    Image.fromarray(pixels).save(png := io.BytesIO(), "PNG")
    return shared_eyes.capture(olhos.Screen(png.getvalue(), scale=2))


def test_the_outline_says_what_a_person_would_see(shared_eyes, order):
    outline = shared_eyes.describe(order.path)
    text = str(outline)
    for line in ('heading "Your order"', '"Paid in full today"', 'row "Tea | $4"', 'checkbox label="Gift" (checked'):
        assert line in text
    assert 'button "Save" (blue fill) at 128,400 100x40' in text
    assert 'button "Cancel" (disabled)' in text
    assert '"Card \\x1b[2J declined" (red text)' in text
    assert "Hidden" not in text
    assert "hunter2" not in text + json.dumps(outline.to_dict())


def test_a_blank_screen_is_called_blank(shared_eyes, render):
    assert str(shared_eyes.describe(render(""))).endswith("The screen is blank.")


def test_a_deep_page_is_outlined_without_recursion(shared_eyes, noise):
    regions = tuple(olhos.Region(n, n - 1 if n else None, "item", Box(0, 0, 9, 9), label="x") for n in range(5000))
    lines = str(shared_eyes.describe(olhos.Screen(noise.png, regions))).splitlines()
    assert len(lines) == 5001
    assert max(map(len, lines[1:])) < 80


def test_locate_gives_boxes_the_distance_and_a_drawing(shared_eyes, order):
    location = shared_eyes.locate(order, "the save button", 'the "Cancel" button')
    found = location.to_dict()["sightings"][0]["found"]
    assert [(thing["box"], thing["corners_1000"]) for thing in found] == [([128, 400, 100, 40], [100, 500, 178, 550])]
    assert location.to_dict()["distance"] == {"pixels": 30, "horizontal": 30, "vertical": 0, "direction": "right of"}
    labels = [text.text for text in ElementTree.parse(location.svg).iterfind("{*}text")]
    assert labels == ["the save button", '30 px to the "Cancel" button']


def test_locate_lists_look_alikes_and_measures_to_none_of_them(shared_eyes, order):
    assert len(shared_eyes.locate(order, "the edit button").sightings[0].found) == 2
    location = shared_eyes.locate(order, "the save button", "the edit button")
    assert (location.ok, location.distance) == (False, None)


def test_a_controls_own_words_name_it(shared_eyes, render):
    screen = render(
        "<h1>Dashboard</h1><a href=#>Dashboard</a> <a href=#>Tables</a> <button>Not now</button>"
        "<table><tr><td>Tea<td>$4</table><label><input type=checkbox> Remember me</label>"
    )
    names = {"Dashboard": "link", "tables": "link", "Not now": "button", '"Remember me"': "checkbox"}
    for name, role in names.items():
        assert [thing.role for thing in shared_eyes.locate(screen, name).sightings[0].found] == [role], name


def test_locate_does_not_invent(shared_eyes, order):
    location = shared_eyes.locate(order, "the print button")
    assert (location.ok, location.svg) == (False, None)
    assert "not found; the nearest are" in str(location)


@pytest.mark.parametrize(
    ("other", "pixels", "direction"),
    [
        (Box(40, 15, 5, 50), 10, "right of"),
        (Box(0, 0, 7, 6), 5, "above and left of"),
        (Box(10, 30, 20, 5), 0, "touching"),
        (Box(15, 15, 2, 2), 0, "overlapping"),
    ],
)
def test_distance_runs_edge_to_edge(other, pixels, direction):
    distance, _ = measure(Box(10, 10, 20, 20), other)
    assert (distance.pixels, distance.direction) == (pixels, direction)
    assert measure(other, Box(10, 10, 20, 20))[0].pixels == pixels


@pytest.mark.parametrize("box", [(5, 2, 10, 4), "5,2,10,4", "5,2 10x4", "[5, 2, 10, 4]"])
def test_a_zoomed_crop_is_lossless(shared_eyes, noise, box):
    zoomed = np.asarray(Image.open(shared_eyes.inspect(noise.path, box=box, zoom=3)))
    assert np.array_equal(zoomed, noise.pixels[4:12, 10:30].repeat(3, 0).repeat(3, 1))


def test_a_montage_holds_each_crop_untouched(shared_eyes, noise, order, tmp_path):
    montage = np.asarray(Image.open(shared_eyes.inspect(noise, order, box="-5,0,20,10", out=tmp_path / "both.png")))
    assert np.array_equal(montage[24:44, 24:54], noise.pixels[:20, :30])
    assert np.array_equal(montage[24:34, 78:93], order.pixels[:10, :15])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"box": "1,2"}, "is a point"),
        ({"box": "1,2,0,4"}, "is not a place"),
        ({"box": "1,2,nan,4"}, "is not a place"),
        ({"box": "1280,0,5,5"}, "outside the capture.*1280x800"),
        ({"zoom": 1.5}, "whole number"),
        ({"zoom": 32}, "megapixels"),
        ({"out": "crop.jpg"}, "ending .png"),
    ],
)
def test_inspect_explains_bad_input(shared_eyes, order, options, message):
    with pytest.raises(olhos.OlhosError, match=message):
        shared_eyes.inspect(order, **options)


def test_inspect_does_not_write_over_a_capture(shared_eyes, order, noise):
    with pytest.raises(olhos.OlhosError, match="would replace"):
        shared_eyes.inspect(noise, out=order.path)
    assert order.path.read_bytes() == order.png


def test_pixels_are_exact(shared_eyes, order, noise):
    point, box = shared_eyes.pixels(order, (130, 420), "118,400,20,10").to_dict()["samples"]
    assert point["colours"] == [{"hex": "#0a58ca", "rgb": [10, 88, 202], "name": "blue", "share": 1}]
    assert {colour["hex"]: colour["share"] for colour in box["colours"]} == {"#0a58ca": 0.5, "#ffffff": 0.5}
    assert list(shared_eyes.pixels(noise, "29.5,19.5").samples[0].colours[0].rgb) == noise.pixels[39, 59].tolist()
    with pytest.raises(olhos.OlhosError, match="outside the capture"):
        shared_eyes.pixels(noise, "30,0")


def test_the_commands_work_on_a_stored_capture(shared_eyes, order):
    def run(command, *arguments):
        arguments = [command, str(order.path), *arguments, "--home", str(shared_eyes.home)]
        return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout

    assert run("pixels", "130,420").startswith("130,420: #0a58ca rgb(10, 88, 202) blue")
    assert Image.open(run("inspect", "--box", "0,0,10,5", "--zoom", "2").strip()).size == (20, 10)
    assert run("note", "the total is missing").startswith("the total is missing")
    assert "Note: the total is missing" in run("describe")
    assert json.loads(run("note", "--clear", "--json"))["notes"] == []
