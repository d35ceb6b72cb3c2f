"""What shows and what does not, and why."""

import pytest

from olhos import Box
from olhos.screen import masks_of

GREY, WHITE = (128, 128, 128), (255, 255, 255)
FACE = "position: absolute; inset: 0; backface-visibility: hidden"
CARD = f"""<div style="position: relative; height: 20px; transform-style: preserve-3d; transform: rotateY({{}}deg)">
    <div style="{FACE}"><i>{{}}</i></div><div style="{FACE}; transform: rotateY(180deg)">{{}}</div></div>"""
SHEET = '<div id=sheet style="position: absolute; inset: 0; background: white"></div>'


def cells(*pieces):
    return "".join(f'<div style="position: relative; width: 30%; float: left; height: 40px">{p}</div>' for p in pieces)


def test_a_closed_details_shows_nothing_though_a_script_has_measured_it(render):
    html = "<details><summary>More</summary><p id=a>Payment failed</p></details><p>Thank you for the order</p>"
    assert render(html + "<script>a.getBoundingClientRect()</script>").text_of() == "More Thank you for the order"


def test_what_is_hidden_is_kept_with_its_cause(camera, site):
    page = cells(
        f"<button>covered</button>{SHEET}",
        '<button style="opacity: 0">transparent</button>',
        '<div style="opacity: 0"><h2 style="margin: 0">transparent</h2></div>',
        CARD.format(0, "Front", "turned"),
        CARD.format(180, "turned", "Back"),
        '<div style="height: 0; overflow: hidden">clipped</div>',
        '<div style="clip-path: inset(0 0 0 150px)">clipped</div>',
        '<div style="filter: blur(6px)">blurred</div>',
        '<div style="color: white">inkless</div><div style="margin-top: -9px; border-top: 1px solid"></div>',
        '<div style="display: grid"><b style="grid-area: 1/1">covered</b>'
        '<b style="grid-area: 1/1; background: #eee">Top</b></div>',
        '<b style="position: absolute; clip: rect(0 0 0 0)">for screen readers</b>',
    )
    screen = camera.take(site.page(f'{page}<button style="position: absolute; top: 420px">outside</button>'), {})
    texts = [region for region in screen.hidden if region.text]
    buttons = {region.text: region for region in texts if region.role == "button"}
    covered, transparent = buttons["covered"], buttons["transparent"]

    assert screen.text_of() == "Front Back Top"
    assert [region.cause for region in texts] == [region.text for region in texts]
    assert len(texts) == 11
    assert ["sheet" in screen.region(cover).hints for cover in covered.covered_by] == [True]
    assert transparent.style.opacity == 0


@pytest.mark.parametrize(
    "lifted",
    [
        "<dialog id=box>Failed</dialog><script>box.showModal()</script>",
        "<div id=box role=dialog popover>Failed</div><script>box.showPopover()</script>",
    ],
    ids=["dialog", "popover"],
)
def test_the_top_layer_escapes_its_ancestors(camera, site, lifted):
    trap = "height: 0; overflow: hidden; opacity: 0; rotate: 30deg; filter: blur(9px); clip-path: circle(1px)"
    screen = camera.take(site.page(f'<div style="{trap}">Lost{lifted}</div>'), {})

    assert [(region.role, region.text) for region in screen.regions if region.text] == [("dialog", "Failed")]


def test_a_transformed_frame_is_read_where_it_is_drawn(camera, site):
    button = '<button style="position: absolute; left: {}px; top: {}px; width: 80px; height: 40px">{}</button>'.format
    site.page(button(300, 200, "Far") + button(20, 320, "Beyond"), "/inner")
    place = "position: absolute; top: 20px; width: 400px; height: 300px; border: 10px solid; transform-origin: 0 0"
    screen = camera.take(
        site.page(
            f'<iframe src=/inner style="{place}; left: 0; transform: scale(0.5)"></iframe>'
            f'<div style="scale: 0.5; transform-origin: 0 0"><iframe src="{site.other_site_url}/inner" '
            f'style="{place}; left: 1000px; rotate: 90deg"></iframe></div>'
        ),
        {},
    )

    assert [(region.text, region.box) for region in screen.regions if region.text] == [
        ("Far", Box(155, 125, 40, 20)),
        ("Far", Box(375, 165, 20, 40)),
    ]


def test_a_desktop_has_a_mouse_and_a_phone_has_none(camera, site):
    url = site.page("<script>document.write(['(hover)', '(pointer:fine)'].map(m => matchMedia(m).matches))</script>")

    assert camera.take(url, {"viewport": "390x700"}).text_of() == "false,false"
    assert camera.take(url, {}).text_of() == "true,true"


ADVERT = '<div id=ad style="height: 201px; background: {0}"><p style="position: relative; margin: 0">Buy {0}</p></div>'
ABOVE = {
    "a dialog": '<div style="position: fixed; left: 9px; top: 4px; background: white; padding: 9px">Failed</div>',
    "bare text": '<div style="position: absolute; left: 9px; top: 4px">Failed</div>',
    "a modal inside it": """<script>ad.insertAdjacentHTML('beforeend', '<dialog style="margin: 4px">Failed</dialog>')
        ad.lastChild.showModal()</script>""",
}


@pytest.mark.parametrize("above", ABOVE.values(), ids=ABOVE)
def test_a_mask_leaves_what_is_painted_above_its_element(camera, site, above):
    first, second = (camera.take(site.page(ADVERT.format(fill) + above), {"mask": "#ad"}) for fill in ("red", "blue"))
    (failed,) = (region for region in first.regions if region.text)

    assert (first.digest, failed.text, first.masks) == (second.digest, "Failed", (Box(0, 0, 640, 201),))
    assert first.image.getpixel((300, 100)) == GREY
    assert not any(failed.lines[0].grown(-1).intersection(mask) for mask in masks_of(first, second))
    assert "Buy" not in repr((first.regions, first.hidden))


def test_an_element_that_cannot_be_drawn_grey_shows_through_nothing(camera, site):
    page = f"<style>* {{ outline: none !important }}</style>{ADVERT.format('red')}{ABOVE['bare text']}"
    screen = camera.take(site.page(page), {"mask": "#ad"})

    assert (screen.text_of(), screen.unmasked) == ("", ())
    assert (screen.pixels_in(screen.masks[0]) == GREY).all()


def test_a_mask_takes_nothing_where_its_element_paints_nothing(camera, site):
    screen = camera.take(
        site.page(
            '<p style="width: 130px">Before <span class=m>one two three four</span> after</p>'
            '<div class=m style="position: fixed; inset: 0; background: red; opacity: 0"></div>'
            '<div class=m style="position: fixed; inset: 0"><b style="float: right">Toast</b></div>'
        ),
        {"mask": ".m"},
    )

    assert screen.text_of() == "Before after"
    assert screen.image.getpixel((300, 300)) == WHITE


def test_a_canvas_is_animated_if_its_picture_keeps_changing(camera, site):
    url = site.page(
        """<canvas></canvas><canvas></canvas><script>
        const [moving, still] = [...document.querySelectorAll('canvas')].map((canvas) => canvas.getContext('2d'));
        let turn = 0;
        setInterval(() => {
          moving.fillStyle = `hsl(${turn++} 90% 50%)`;
          for (const canvas of [moving, still]) canvas.fillRect(0, 0, 50, 50);
        }, 16)</script>"""
    )

    assert ["animated" in r.states for r in camera.take(url, {}).regions if r.role == "canvas"] == [True, False]
