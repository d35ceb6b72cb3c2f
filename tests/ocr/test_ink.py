"""What stands alone on an image is read, and writing that cannot be read is a blind spot."""

import numpy as np
import pytest

from olhos import Box
from olhos.claims import parse
from olhos.ocr import cache, engine, with_canvas_text
from olhos.ocr.engine import RecognisedLine, Recognition

ALONE = {
    "in the corner": ("Internal Server Error", "", "1280x800"),
    "in the middle of a dark screen": ("502", "margin: 45vh 48vw; background: #111; color: #ddd", "1280x800"),
    "faint, on a 4K desktop": (
        "Not Found",
        "margin: 90vh 0 0 80vw; color: #999; font-size: 13px",
        "3840x2160",
    ),
}
PLACES = {
    "Hebrew": "שגיאה בשרת הפנימי",
    "Arabic": "حدث خطأ في الخادم",
    "too small": '<span style="font-size: 5px">The payment could not be made</span>',
    "blurred": '<span style="filter: blur(1.6px)">The payment could not be made</span>',
    "stars": "★★★★★",
    "a password": "••••••••••",
    "a dashed line": '<hr style="border: 2px dashed; width: 200px; margin: 0">',
    "a gradient": '<div style="width: 200px; height: 24px; background: linear-gradient(90deg, red, blue)"></div>',
}
WRITING = list(PLACES)[:4]


@pytest.mark.parametrize(("words", "css", "viewport"), ALONE.values(), ids=ALONE)
def test_a_few_words_alone_are_read(shared_eyes, render, words, css, viewport):
    screen = shared_eyes.capture(render(f"<style>body {{ {css} }}</style>{words}", viewport=viewport).png)
    assert (screen.text_of(), screen.blind_spots) == (words, ())


def test_a_few_words_alone_on_a_canvas_are_read(render):
    script = 'Object.assign(c.getContext("2d"), {font: "16px serif"}).fillText("Internal Server Error", 9, 30)'
    screen = with_canvas_text(render(f"<canvas id=c width=1260 height=760></canvas><script>{script}</script>"))
    assert (screen.text_of(), screen.blind_spots) == ("Internal Server Error", ())


@pytest.fixture(scope="module")
def sampler(shared_eyes, render):
    lines = "".join(f'<div style="height: 60px">{html}</div>' for html in PLACES.values())
    return shared_eyes.capture(render(lines, viewport="320x500").png)


@pytest.mark.parametrize("name", PLACES)
def test_writing_is_read_or_a_blind_spot_and_ornaments_are_neither(sampler, name):
    place = Box(0, 60 * list(PLACES).index(name), 320, 50)
    is_spot = any(spot.kind == "ink" and spot.box.intersection(place) for spot in sampler.blind_spots)
    read = [region.text for region in sampler.regions if region.box.intersection(place)]
    if name in WRITING:
        assert is_spot or read == ["The payment could not be made"]
    else:
        assert (is_spot, read) == (False, [])


def test_unread_writing_on_a_canvas_is_a_blind_spot_of_that_canvas(render):
    script = f'Object.assign(c.getContext("2d"), {{font: "16px sans-serif"}}).fillText("{PLACES["Hebrew"]}", 9, 30)'
    screen = with_canvas_text(render(f"<canvas id=c></canvas><script>{script}</script>"))
    assert {(spot.kind, screen.region(spot.region).role) for spot in screen.blind_spots} == {("ink", "canvas")}
    assert with_canvas_text(screen) is screen


def test_signs_and_turned_words_are_read(shared_eyes, render):
    html = '<p>-4<p>Balance -$12.50<p style="rotate: -90deg; width: 130px; margin-top: 80px">Monthly revenue'
    screen = shared_eyes.capture(render(html, viewport="240x260").png)
    assert [region.text for region in screen.regions] == ["-4", "Balance -$12.50", "Monthly revenue"]


UNKNOWN_LETTERS = {
    'absent(text("Lỗi kết nối"))': "unsure",
    'absent(text(says("LỖI KẾT NỐI")))': "unsure",
    'the(text(says("server")), not_(says("Lỗi")))': "unsure",
    'absent(text("Conexão perdida"))': "confirmed",
}


@pytest.mark.parametrize("drawn", ["image", "canvas"])
def test_words_with_a_letter_that_ocr_lacks_are_never_absent(shared_eyes, render, drawn):
    script = 'Object.assign(c.getContext("2d"), {font: "24px DejaVu Sans"}).fillText("Lỗi kết nối server", 9, 40)'
    screen = render(f"<canvas id=c width=280 height=60></canvas><script>{script}</script>", viewport="640x200")
    result = shared_eyes.verify(screen.png if drawn == "image" else screen, map(parse, UNKNOWN_LETTERS))
    assert [each.verdict for each in result.results] == list(UNKNOWN_LETTERS.values())
    assert "OCR cannot read" in result.results[0].reason


def test_a_pages_own_text_has_every_letter(shared_eyes, render):
    assert shared_eyes.verify(render("Đã lưu"), parse('absent(text("Lỗi kết nối"))')).ok


def test_the_cache_gives_its_text_only_to_whoever_has_the_pixels(tmp_path, monkeypatch):
    monkeypatch.setenv("OLHOS_CACHE", str(tmp_path))
    readings = [reading := Recognition([RecognisedLine("4242 4242 4242 4242", Box(0, 0, 9, 9), 1)], [])]
    monkeypatch.setattr(cache, "recognise", lambda _: readings.pop())
    assert [cache.read_cached(np.zeros((9, 9, 3), np.uint8)) for _ in range(2)] == [reading] * 2
    assert not [file for file in tmp_path.iterdir() if b"4242 4242" in file.read_bytes()]


def test_the_alphabet_is_known_before_anything_has_been_read():
    engine._engine.cache_clear()
    engine._alphabet.cache_clear()
    assert engine.unknown_signs("ação lỗi") == "ỗ"
