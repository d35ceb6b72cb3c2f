"""What another machine's fonts, or other corners, do to a page, beside real changes made at the same time."""

import dataclasses
from urllib.parse import quote

import pytest


def icon(path):
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="14" height="14" viewBox="0 0 10 10"><path d="{path}"/></svg>'
    return f"url(data:image/svg+xml,{quote(svg)})"


PLUS, ARROW = icon("M4 0h2v4h4v2H6v4H4V6H0V4h4z"), icon("M0 10 5 0l5 10z")
FACE = '<rect width="40" height="40" fill="#cde"/><circle cx="20" cy="15" r="7"/><path d="M6 40a14 14 0 0 1 28 0z"/>'
PAGE = f"""
<style>
  .add {{ background: {PLUS} 0 1px no-repeat; padding-left: 18px }}
  .new {{ background: {PLUS} right 6px center no-repeat #eee; padding: 4px 26px 4px 8px }}
  .avatar {{ display: inline-block; width: 40px; height: 40px; overflow: hidden }}
  .switch {{ display: inline-block; width: 40px; padding: 2px; background: #2a4 }}
  .knob {{ width: 18px; height: 18px; background: white }}
  .tabs span {{ padding: 6px }} .open {{ border-bottom: 2px solid #06c }}
</style>
<a class="add" href="#">Add product</a> <span class="new">New order</span> <input type="file">
<ul><li>Pick the fruit<li>Wash it well</ul><ol><li>Weigh each crate<li>Label it</ol>
<svg class="avatar" viewBox="0 0 40 40">{FACE}</svg> <span class="avatar"><svg viewBox="0 0 40 40">{FACE}</svg></span>
<div class="switch"><div class="knob"></div></div>
<p class="tabs"><span class="open">All</span><span>Late</span><span>Closed</span></p>
<canvas width="300" height="100"></canvas>
<script>
  addEventListener("load", () => {{
    const canvas = document.querySelector("canvas"), pen = canvas.getContext("2d"), style = getComputedStyle(canvas);
    pen.font = style.font;
    pen.fillText("Crates", 0, 50);
    const left = pen.measureText("Crates").width + 8, step = (300 - left) / 3;
    pen.fillStyle = "#36c";
    [40, 90, +style.getPropertyValue("--last") || 60].forEach((v, i) => pen.fillRect(left + i * step, 100 - v, step / 2, v));
  }});
</script>
"""  # noqa: E501
SERIF, ROUND = "body, input { font-family: serif !important }", ".avatar { border-radius: 50% }"
COSMETIC = {
    "another font": SERIF,
    "larger type": "body { font-size: 17px !important }",
    "round avatars": ROUND,
    "framed avatars": ".avatar { border: 2px solid #ddd; box-sizing: border-box }",
    "other markers": "ul { list-style: square } ::marker { color: #06c }",
}
MEANINGFUL = {
    "an icon before a text": (f"{SERIF} .add {{ background-image: {ARROW} }}", '"Add product" has another icon'),
    "an icon after a text": (f"{SERIF} .new {{ background-image: {ARROW} }}", '"New order" has another icon'),
    "lost numbers": (f"{SERIF} ol {{ list-style: none }}", "Weigh each crate"),
    "other numbers": ("ol { list-style: lower-alpha }", "Weigh each crate"),
    "a bar": (f"{SERIF} canvas {{ --last: 50 }}", "shows something else"),
    "a face": (f"{ROUND} circle {{ display: none }}", "shows something else"),
    "a switch": (".knob { margin-left: 22px }", "knob further right"),
    "the open tab": (".open { border: 0 } .tabs :last-child { border-bottom: 2px solid #06c }", "now stands out"),
}


@pytest.mark.parametrize("css", COSMETIC.values(), ids=COSMETIC)
def test_the_same_things_drawn_otherwise_are_cosmetic(drift, css):
    result = drift(PAGE, f"{PAGE}<style>{css}</style>")
    assert result.verdict == "cosmetic", str(result)


@pytest.mark.parametrize(("css", "words"), MEANINGFUL.values(), ids=MEANINGFUL)
def test_a_restyling_hides_no_real_change(drift, css, words):
    result = drift(PAGE, f"{PAGE}<style>{css}</style>")
    assert any(words in change.description for change in result.changes if change.meaningful), str(result)


def moving(screen):
    regions = (
        dataclasses.replace(r, states=frozenset({"animated"})) if r.role == "canvas" else r for r in screen.regions
    )
    return dataclasses.replace(screen, regions=tuple(regions))


def test_a_canvas_that_was_moving_when_marked_is_not_compared_unless_it_goes_blank(drift, draw):
    reference, redrawn = draw(PAGE), draw(f"{PAGE}<style>{SERIF} canvas {{ --last: 50 }}</style>")
    result = drift(moving(reference), moving(redrawn))
    assert (result.verdict, "is moving" in str(result)) == ("cosmetic", True)
    assert "keeps changing" in str(drift(reference, moving(redrawn)))
    assert not drift(moving(reference), PAGE.replace('"load"', '"never"'))


PLATFORMS = {
    "browser": ({"browser": "Chromium 150 on macOS"}, "in Chromium 150 on macOS, and this screen in Chromium 156"),
    "fonts": ({"fonts": ("Helvetica",)}, "in the font Helvetica, and this screen in the font DejaVu Serif."),
    "neither": ({}, ""),
    "a reference that does not say": ({"browser": "", "fonts": ()}, ""),
}


@pytest.mark.parametrize(("facts", "words"), PLATFORMS.values(), ids=PLATFORMS)
def test_another_browser_or_other_fonts_are_named(drift, draw, facts, words):
    here = {"browser": "Chromium 156 on Linux", "fonts": ("DejaVu Serif",)}
    reference = dataclasses.replace(draw(PAGE), **here | facts)
    result = drift(reference, dataclasses.replace(draw(f"{PAGE}<style>{ROUND}</style>"), **here))
    assert words in str(result)
    assert bool(result.to_dict()["mismatch"]) == bool(words)
