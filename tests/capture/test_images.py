import io

import numpy as np
import pytest
from PIL import Image

from olhos import Box, OlhosError
from olhos.colour import colour_name
from olhos.ocr import cache, with_canvas_text

PAGE = """<div style="padding: 20px"><h1 style="font-size: 32px">Configurações</h1>
<nav style="display: flex; gap: 24px"><span>Home</span><span>Pricing</span><span>About us</span></nav>
<p style="color: #c00">Incorrect password.</p>
<p style="width: 250px">Your order was sent this morning and should reach you by the weekend.</p>
<button style="padding: 12px; border: 0; font: inherit; color: white; background: #15803d">Pay $1,240.50</button>"""


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("OLHOS_CACHE", str(tmp_path / "cache"))


def encoded(image, kind="PNG", **more):
    image.save(buffer := io.BytesIO(), kind, **more)
    return buffer.getvalue()


@pytest.mark.parametrize(("scale", "kind"), [(1, "PNG"), (2, "JPEG"), (1, "WEBP")])
def test_an_image_gives_the_text_of_its_page(camera, site, scale, kind):
    page = camera.take(site.page(PAGE), {"scale": scale})
    screen = camera.take(encoded(page.image, kind, quality=92), {"scale": scale})
    truth = [region for region in page.regions if region.text]
    assert screen.text_of() == page.text_of()
    assert (screen.source, screen.box) == ("image", page.box)
    read = {region.text: region for region in screen.regions}
    assert {"Home", "Pricing", "About us"} <= read.keys()
    for real in (truth[0], *truth[-3:]):
        region = read[real.text]
        assert region.states == {"recognised"}
        assert len(region.lines) == len(real.lines)
        assert region.box.share_in(Box.around(real.lines).grown(2)) > 0.9
        assert region.style.font_size == pytest.approx(real.style.font_size, rel=0.2)
        assert colour_name(region.style.color) == colour_name(real.style.color)
        assert colour_name(region.style.background) == colour_name(real.style.background)


def test_text_across_the_seams_of_a_tall_image_is_read_once(camera, site):
    rows = "".join(f'<div style="height: 70px">Row {number}</div>' for number in range(30))
    page = camera.take(site.page(f'<div style="padding: 9px">{rows}</div>'), {"full_page": True, "viewport": "160x900"})
    assert camera.take(page.image, {}).text_of() == page.text_of()


def test_an_image_is_read_once_and_a_damaged_cache_is_only_slower(camera, site, tmp_path, monkeypatch):
    png = camera.take(site.page("<p id=p>Remembered</p>"), {"within": "#p"}).png
    first = camera.take(png, {})
    with monkeypatch.context() as patch:
        patch.setattr(cache, "recognise", None)
        assert camera.take(png, {}).regions == first.regions
    next((tmp_path / "cache").iterdir()).write_text("damaged" * 99)
    assert camera.take(png, {}).text_of() == "Remembered"


def test_a_mask_hides_an_images_text(camera, site):
    image = camera.take(site.page('<p style="margin: 20px">Private</p><p style="margin: 60px">Public</p>'), {}).image
    before = image.tobytes()
    assert camera.take(image, {"mask": "0,0,200,50"}).text_of() == "Public"
    assert image.tobytes() == before
    with pytest.raises(OlhosError, match="no elements"):
        camera.take(image, {"within": "p"})


def test_text_on_a_canvas_becomes_its_children(camera, site):
    screen = camera.take(
        site.page(
            '<p style="height: 50px">Before</p><canvas id=c></canvas><p style="margin-top: -60px">Overlaid</p><script>'
            'Object.assign(c.getContext("2d"), {font: "20px sans-serif"}).fillText("Sales 4,200", 30, 40)</script>'
        ),
        {},
    )
    read = with_canvas_text(screen)
    (text,) = read.children(canvas := next(region for region in read.regions if region.role == "canvas"))
    assert read.text_of() == "Before Sales 4,200 Overlaid"
    assert (text.box.x, text.box.bottom - canvas.box.y) == pytest.approx((30, 44), abs=4)
    assert with_canvas_text(read).regions == read.regions


def test_an_image_is_taken_as_a_viewer_shows_it(camera):
    assert camera.take(Image.new("RGBA", (9, 9), (0, 0, 0, 0)), {}).image.getpixel((0, 0)) == (255, 255, 255)
    deep = encoded(Image.fromarray(np.full((9, 9), 100 * 257, np.uint16)))
    assert camera.take(deep, {}).image.getpixel((0, 0)) == (100, 100, 100)
    (turned := Image.Exif())[0x0112] = 6
    assert camera.take(encoded(Image.new("RGB", (30, 10)), "JPEG", exif=turned), {}).image.size == (10, 30)


def test_an_image_cannot_change_while_watched(camera):
    with camera.watch(Image.new("RGB", (1, 1)), {}) as shoot:
        assert shoot().is_blank
        assert shoot() is None


@pytest.mark.parametrize("content", [b"", b"<html>", encoded(Image.effect_noise((99, 99), 50))[:-900]], ids=len)
def test_a_broken_image_is_an_error(camera, tmp_path, content):
    (file := tmp_path / "shot.png").write_bytes(content)
    with pytest.raises(OlhosError, match=r"shot\.png is broken"):
        camera.take(file, {})


@pytest.mark.parametrize("side", [10_000, 14_000])
def test_a_huge_image_is_refused(camera, side):
    with pytest.raises(OlhosError, match="over the limit"):
        camera.take(encoded(Image.new("1", (side, side)), compress_level=1), {})
