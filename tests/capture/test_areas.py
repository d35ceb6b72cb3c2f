import io

import pytest
from PIL import Image

from olhos import Box, OlhosError

RED, BLUE, GREY = (255, 0, 0), (0, 0, 255), (128, 128, 128)


def box_of(screen, text):
    (region,) = (region for region in screen.regions if region.text == text)
    return region.box


UNSEEN = {
    "covered": '<p>Unseen</p><div style="position: absolute; inset: 20px 0 0; background: white"></div>',
    "opacity 0": '<div style="opacity: 0"><p>Unseen</p></div>',
    "clipped": '<div style="height: 0; overflow: hidden">Unseen</div>',
    "scrolled out": '<div style="height: 50px; overflow: auto"><p style="margin-top: 90px">Unseen</p></div>',
    "below the window": '<p style="margin-top: 900px">Unseen</p>',
}


@pytest.mark.parametrize("html", UNSEEN.values(), ids=UNSEEN)
def test_what_a_person_cannot_see_is_not_seen(camera, site, html):
    assert camera.take(site.page(f"Seen{html}"), {}).text_of() == "Seen"


@pytest.mark.parametrize("scale", [1.5, 2])
def test_boxes_are_css_pixels_at_any_scale(camera, site, scale):
    button = "position: absolute; left: 100px; top: 500px; width: 80px; height: 40px; border: 0; background: red"
    url = site.page(f'<button style="{button}">Go</button><div style="height: 900px"></div>')
    screen = camera.take(url, {"scale": scale, "full_page": True})
    assert (screen.image.size, screen.box) == ((640 * scale, 900 * scale), Box(0, 0, 640, 900))
    assert box_of(screen, "Go") == Box(100, 500, 80, 40)
    assert screen.crop(Box(100, 500, 80, 40)).getpixel((0, 0)) == RED


def test_a_very_tall_page_is_whole(camera, site):
    url = site.page('<div style="height: 17000px">Top</div><div style="height: 50px; background: red">Bottom</div>')
    screen = camera.take(url, {"full_page": True, "viewport": "200x1000"})
    assert (screen.image.size, screen.text_of()) == ((200, 17050), "Top Bottom")
    assert screen.image.getpixel((190, 17049)) == RED


def test_a_full_page_keeps_window_high_sections_and_one_fixed_header(camera, site):
    header = '<header style="position: fixed; inset: 0 0 auto; height: 30px; background: red">Header</header>'
    sections = "".join(f'<div style="height: 100vh; align-content: end">Part {n}</div>' for n in range(3))
    screen = camera.take(site.page(f"{header}{sections}<script>scrollTo(0, 500)</script>"), {"full_page": True})
    assert screen.image.size == (640, 1200)
    assert (screen.pixels[:, 600] == RED).all(axis=1).nonzero()[0].tolist() == list(range(30))
    assert box_of(screen, "Header").y < 5
    assert [box_of(screen, f"Part {n}").bottom for n in range(3)] == pytest.approx([400, 800, 1200], abs=3)


def test_a_full_page_that_overflows_to_the_left_is_whole(camera, site):
    row = '<div style="display: flex; width: 1500px; justify-content: space-between"><b>Start</b><b>End</b></div>'
    screen = camera.take(site.page(f"<script>document.dir = 'rtl'</script>{row}"), {"full_page": True})
    assert (box_of(screen, "End").x, box_of(screen, "Start").right) == pytest.approx((0, 1500), abs=1)


def test_a_full_page_holds_its_lazy_content(camera, site):
    Image.new("RGB", (40, 40), RED).save(png := io.BytesIO(), "PNG")
    site.page(lambda request: request.answer(png.getvalue()), "/red")
    site.page("Framed", "/frame")
    url = site.page(
        '<div style="height: 5000px"></div><img loading=lazy src=/red width=40 height=40><p id=out>…</p>'
        '<p style="content-visibility: auto">Skipped</p>'
        f'<iframe loading=lazy src="{site.other_site_url}/frame"></iframe>'
        "<script>new IntersectionObserver(([e]) => e.isIntersecting && (out.innerText = 'Seen')).observe(out)</script>"
    )
    screen = camera.take(url, {"full_page": True, "viewport": "320x1000"})
    assert screen.image.getpixel((20, 5020)) == RED
    assert screen.text_of() == "Seen Skipped Framed"


CARD = '<div id=card style="width: 120px; height: 60px; margin-left: 30px; background: red">Inside</div>'
PLACES = {
    "in the window": f"<p>Outside</p>{CARD}",
    "below it": f'<p style="height: 2000px">Outside</p>{CARD}',
    "in a scroller": f'<div style="height: 100px; overflow: auto"><p style="height: 900px">Outside</p>{CARD}</div>',
    "in a shadow root": f"<p>Outside</p><div><template shadowrootmode=open>{CARD}</template></div>",
}


@pytest.mark.parametrize("html", PLACES.values(), ids=PLACES)
def test_within_gives_the_element_alone(camera, site, html):
    screen = camera.take(site.page(html), {"within": "#card", "scale": 2})
    assert (screen.box, screen.text_of()) == (Box(0, 0, 120, 60), "Inside")
    assert screen.image.getpixel((239, 0)) == screen.image.getpixel((0, 119)) == RED


@pytest.mark.parametrize(
    ("options", "words"),
    [({"within": "#none"}, "Nothing visible"), ({"within": "p["}, "not a CSS"), ({"mask": "')"}, "not a CSS")],
)
def test_a_selector_that_cannot_be_used_is_an_error(camera, site, options, words):
    with pytest.raises(OlhosError, match=words):
        camera.take(site.page("<p id=none hidden>Hi</p>"), options | {"load_timeout": 3})


def test_masks_hide_pixels_and_text(camera, site):
    clock = '<div class=clock style="height: 30px">{0}</div><div style="height: 30px">{0}!</div><p>Steady</p>'.format
    options = {"mask": [".clock", "0, 30, 200, 30", ".absent"]}
    first, second = (camera.take(site.page(clock(time)), options) for time in ("10:00", "11:59"))
    assert first.digest == second.digest
    assert first.text_of() == "Steady"
    assert set(first.masks) == {Box(0, 0, 640, 30), Box(0, 30, 200, 30)}
    assert first.image.getpixel((5, 5)) == GREY


def test_a_mask_scrolled_out_of_sight_covers_nothing(camera, site):
    url = site.page(
        '<div style="height: 20px; overflow: auto"><p id=ad style="margin-top: 30px">Ad</p></div><p>Kept</p>'
    )
    screen = camera.take(url, {"mask": "#ad"})
    assert (screen.masks, screen.text_of()) == ((), "Kept")


def test_frames_of_other_sites_are_read_in_place(camera, site):
    frame = '<iframe src="{}" style="position: absolute; left: 50px; top: 40px; border: 0"></iframe>'.format
    site.page('<button style="position: absolute; width: 60px; height: 30px">Inner</button>', "/inner")
    site.page("Middle" + frame(f"{site.url}/inner"), "/middle")
    screen = camera.take(site.page("Outer" + frame(f"{site.other_site_url}/middle")), {"scale": 2})
    assert screen.text_of() == "Outer Middle Inner"
    assert box_of(screen, "Inner") == Box(100, 80, 60, 30)


def test_states_that_the_snapshot_lacks_are_read(camera, site):
    url = site.page(
        "<div id=host><template shadowrootmode=open><input></template></div><input type=checkbox id=box>"
        "<img src=/gone alt=Logo><script>box.indeterminate = true; host.shadowRoot.firstChild.focus()</script>"
    )
    states = {region.role: region.states for region in camera.take(url, {}).regions}
    assert "focused" in states["textbox"]
    assert "mixed" in states["checkbox"]
    assert "broken" in states["image"]
