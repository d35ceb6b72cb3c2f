"""A design image against the built page."""

import pytest
from PIL import Image

PAGE = """
<style>
  body { margin: 0; background: #f4f6f8 } body > * { position: absolute; left: 40px; margin: 0 }
  h1 { top: 30px; font-size: 30px } p { top: 120px }
  button { top: 180px; width: 160px; height: 44px; border: 0; background: #3498db; color: white; font: inherit }
</style>
<h1>Welcome back</h1><p>Your order has shipped</p><button>Track parcel</button>
"""
CASES = {
    "lower": ("h1 { top: 42px }", "moved", 'heading "Welcome back" is 12 px lower'),
    "further right": ("button { left: 60px }", "moved", 'button "Track parcel" is 20 px further right'),
    "colour": ("button { background: #e8643c }", "colour", 'button "Track parcel" #e8643c, mock #3498db'),
    "wider": ("button { width: 200px }", "resized", "is 40 px wider: 200x44, mock 160x44"),
    "larger type": ("h1 { font-size: 36px }", "resized", "font size 36 px, mock about 30 px"),
    "spaced out": ("p { letter-spacing: 1px }", "resized", "px wider"),
    "missing": ("p { display: none }", "missing", '"Your order has shipped" of the mock is not on the page'),
    "other words": ("p::after { content: ' today' }", "text", 'mock "Your order has shipped"'),
}


@pytest.fixture(scope="module")
def compare(shared_eyes, draw):
    return lambda css, **export: shared_eyes.compare(draw(PAGE, **export).png, draw(f"{PAGE}<style>{css}</style>"))


@pytest.mark.parametrize(("css", "kind", "words"), CASES.values(), ids=CASES)
def test_a_difference_has_a_direction_and_a_size(compare, css, kind, words):
    comparison = compare(css)
    assert [difference.kind for difference in comparison.differences] == [kind], str(comparison)
    assert words in comparison.differences[0].description
    assert not comparison


def test_an_image_does_not_differ_from_itself(shared_eyes, draw):
    assert shared_eyes.compare(draw(PAGE).png, draw(PAGE).png)


def test_a_2x_export_is_scaled(compare):
    faithful, lower = compare("", scale=2), compare("h1 { top: 42px }", scale=2)
    assert faithful, str(faithful)
    assert faithful.to_dict()["mock_scale"] == 2
    assert [difference.description for difference in lower.differences] == ['heading "Welcome back" is 12 px lower']


def test_a_mock_of_another_size_names_the_viewport_to_use(compare):
    assert "--viewport 700x400" in compare("", viewport="700x400").differences[0].description


def test_a_blank_side_is_reported_as_blank(shared_eyes, draw, compare):
    assert [d.description for d in compare("body > * { display: none }").differences] == [
        "the page is blank: all #f4f6f8"
    ]
    blank = shared_eyes.compare(Image.new("RGB", (640, 400), "white"), draw(PAGE))
    assert [d.description for d in blank.differences] == ["the mock is blank: all #ffffff"]


def test_the_composite_shows_both_sides(compare):
    with Image.open(compare("button { background: #e8643c }").composite) as sheet:
        halves = sheet.crop((0, 0, 640, 400)), sheet.crop((sheet.width - 640, 0, sheet.width, 400))
    mock, page = ({colour for _, colour in half.getcolors(640 * 400)} for half in halves)
    assert (0x34, 0x98, 0xDB) in mock - page
    assert (0xE8, 0x64, 0x3C) in page - mock


STRIPES = "p::after { content: ''; display: block; height: 30px; background: repeating-linear-gradient(%s) }"


@pytest.mark.parametrize("way", ["0deg", "90deg"])
def test_thin_stripes_that_go_from_a_dark_colour_to_black_differ(shared_eyes, draw, way):
    mock, page = (
        draw(f"{PAGE}<style>{STRIPES % f'{way}, {colour} 0 2px, white 2px 6px'}</style>") for colour in ("#003", "#000")
    )
    [difference] = shared_eyes.compare(mock.png, page).differences
    assert (difference.kind, "#000000, mock #000033" in difference.description) == ("colour", True)
