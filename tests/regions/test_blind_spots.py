"""Blind spots, and what else a capture says of what it could not see."""

import re

import pytest

from olhos import Box, OlhosError
from olhos.capture.plan import make_plan
from olhos.capture.reader import FRESH_PAGE, PageReader
from olhos.regions import build_screen

FAR_DOWN = '<p style="margin: 0 0 900px">Orders</p><p>Payment failed</p>'
ROWS = """<script>
function draw(top, height) {{
  const first = Math.floor(top / 40);
  const row = (_, n) => `<div style="position: absolute; top: ${{40 * (first + n)}}px">Row ${{first + n}}</div>`;
  list.innerHTML = Array.from({{ length: Math.min(60 - first, Math.floor(height / 40)) }}, row).join('');
}}
{}
</script>"""
LIST = '<div id=list style="position: relative; height: 2400px"></div>'


def spots(screen):
    return [(spot.kind, spot.chosen, spot.sides) for spot in screen.blind_spots]


def test_a_scroller_is_a_blind_spot_only_if_something_lies_beyond(camera, site):
    panels = {
        "down": FAR_DOWN,
        "scrolled": f"{FAR_DOWN}<script>scrolled.scrollTop = 9999</script>",
        "wide": '<p style="white-space: nowrap">A line that is much too long for this panel</p>',
        "picture": '<div style="height: 200px">Map</div><canvas width=20 height=20></canvas>',
        "fits": "All of it",
        "padded": '<p style="margin: 0; padding-bottom: 500px">Only this</p>',
        "hides": 'Shown<p style="margin-top: 200px; visibility: hidden">x</p>'
        '<a style="position: absolute; left: -999px">y',
    }
    style = "position: relative; float: left; width: 120px; height: 100px; overflow: auto"
    page = "".join(f'<div id={name} style="{style}">{inside}</a></div>' for name, inside in panels.items())
    page += f'<div style="{style}; overflow: hidden">{FAR_DOWN}</div>'
    page += f"<textarea rows=2>{'line&#10;' * 9}</textarea><select size=2>{'<option>One' * 9}</select>"
    screen = camera.take(site.page(page), {})

    assert {screen.region(spot.region).hints[0]: spot.sides for spot in screen.blind_spots} == {
        "down": ("below",),
        "scrolled": ("above",),
        "wide": ("right",),
        "picture": ("below",),
    }
    first = screen.blind_spots[0]
    assert (first.kind, first.chosen, first.box) == ("scroller", False, Box(0, 0, 120, 100))
    assert first.note.endswith("--full-page --within '#down'")
    whole = camera.take(site.url, {"full_page": True, "within": "#down"})
    assert (whole.text_of(), spots(whole)) == ("Orders Payment failed", [("window", True, ("right",))])


def test_the_limits_that_the_user_chose_are_told_apart(camera, site):
    url = site.page(f"<div id=top>Top</div>{FAR_DOWN}")

    assert spots(camera.take(url, {"mask": "#top"})) == [("window", False, ("below",)), ("mask", True, ())]
    assert spots(camera.take(url, {"full_page": True})) == []
    assert spots(camera.take(site.page('Short<div style="height: 900px"></div>'), {})) == []


SHELLS = {
    "window high": f'<main style="height: 100vh; margin: 8px; overflow: auto">{FAR_DOWN}</main><footer>End</footer>',
    "flex": f"""<style>html, body {{ height: 100%; overflow: hidden }}
        body {{ display: flex; flex-flow: column }}</style>
        <main style="flex: 1; min-height: 0; overflow: auto">{FAR_DOWN}</main><footer>End</footer>""",
    "fixed grid": f"""<div style="position: fixed; inset: 0; display: grid; grid-template-rows: 1fr auto">
        <main style="overflow-y: scroll">{FAR_DOWN}</main><footer>End</footer></div>""",
}


@pytest.mark.parametrize("shell", SHELLS.values(), ids=SHELLS)
def test_the_main_scroller_is_the_window_and_a_full_page_reads_it(camera, site, shell):
    url = site.page(shell)
    window, whole = camera.take(url, {}), camera.take(url, {"full_page": True})

    assert ("scroller", False, ("below",)) in spots(window)
    assert window.beyond().text_of() == "Orders Payment failed End"
    assert (whole.text_of(), spots(whole)) == ("Orders Payment failed End", [])


def test_a_page_is_left_as_it_was_after_its_scroller_is_read(camera, site):
    tab = camera.open(site.page(f"{SHELLS['flex']}<script>document.querySelector('main').scrollTop = 700</script>"), {})
    before = tab.screen()
    whole = build_screen(PageReader(tab._page, make_plan({"full_page": True})).read(FRESH_PAGE))

    assert (whole.text_of(), before.text_of()) == ("Orders Payment failed End", "Payment failed End")
    assert tab.screen().digest == before.digest
    tab.close()


COMES_AND_GOES = {
    "in a scroller": f'<main id=main style="height: 100vh; overflow: auto">{LIST}</main>'
    + ROWS.format("(main.onscroll = () => draw(main.scrollTop, 400))()"),
    "in the page": LIST + ROWS.format("(onscroll = () => draw(scrollY, 400))()"),
    "drawn late": LIST + ROWS.format("draw(0, 400); onscroll = () => setTimeout(() => draw(scrollY, 400), 100)"),
    "faded out again": '<p style="height: 200px; opacity: 0">Part</p>' * 8
    + """<script>const fade = (all) => all.forEach((one) => (one.target.style.opacity = +one.isIntersecting));
        document.querySelectorAll('p').forEach((part) => new IntersectionObserver(fade).observe(part))</script>""",
}


@pytest.mark.parametrize("page", COMES_AND_GOES.values(), ids=COMES_AND_GOES)
def test_what_shows_only_while_scrolled_to_is_a_blind_spot_of_a_full_page(camera, site, page):
    screen = camera.take(site.page(page), {"full_page": True})

    assert [(spot.kind, spot.chosen) for spot in screen.blind_spots] == [("scroller", False)]


def test_content_that_stays_once_it_has_loaded_is_no_blind_spot(camera, site):
    page = '<p style="height: 200px">Loading</p>' * 8 + (
        """<b id=clock style="position: fixed; top: 99px; right: 0"></b>
        <script>onscroll = () => (clock.innerText = scrollY)
        const load = (all) => all.forEach((one) => one.isIntersecting && (one.target.innerHTML = '<b>Loaded</b>'));
        document.querySelectorAll('p').forEach((part) => new IntersectionObserver(load).observe(part))</script>"""
    )
    screen = camera.take(site.page(page), {"full_page": True})

    assert (screen.text_of().count("Loaded"), spots(screen)) == (8, [])


def breaks_off(header, body):
    def answer(request):
        request.wfile.write(f"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n{header}\r\n\r\n{body}".encode())

    return answer


CUT = {
    "before its length": breaks_off("Content-Length: 9000", "<h1>Orders</h1>"),
    "before its last chunk": breaks_off("Transfer-Encoding: chunked", "f\r\n<h1>Orders</h1>\r\n"),
}


@pytest.mark.parametrize("answer", CUT.values(), ids=CUT)
def test_a_page_that_breaks_off_is_not_judged(camera, site, answer):
    with pytest.raises(OlhosError, match="broke off before its end"):
        camera.take(site.page(answer), {})


def test_a_frame_that_scrolls_or_breaks_off_is_a_blind_spot(camera, site):
    site.routes |= {"/long": FAR_DOWN, "/short": "Whole", "/cut": CUT["before its length"]}
    frames = ["src=/long", "src=/long scrolling=no", "src=/short", "src=/cut"]
    screen = camera.take(site.page("".join(f"<iframe {frame}></iframe>" for frame in frames)), {})

    assert [(spot.kind, spot.chosen, screen.region(spot.region).hints) for spot in screen.blind_spots] == [
        ("scroller", False, ("long",)),
        ("frame", False, ("cut",)),
    ]


def test_a_frame_that_could_not_be_read_is_a_blind_spot(camera, site):
    site.page("Failed", "/inner")
    tab = camera.open(site.page(f'<iframe src="{site.other_site_url}/inner"></iframe><iframe hidden></iframe>'), {})
    raw = PageReader(tab._page, make_plan({})).read(FRESH_PAGE)
    tab.close()

    assert spots(build_screen(raw)) == []
    raw.snapshot.frames.clear()
    assert spots(build_screen(raw)) == [("frame", False, ())]


def test_a_screen_tells_where_it_ended_what_it_said_and_what_it_lacks(camera, site):
    site.page(lambda request: request.answer(status=302, headers={"Location": "/login?token=secret"}), "/app")
    site.page(lambda request: request.answer("p { margin: 0 }", headers={"Content-Type": "text/css"}), "/fine.css")
    site.page(
        "<link rel=stylesheet href=/fine.css><img src=/logo.png?who=ana><p>Log in</p><code>code</code>"
        "<script>alert('Error: payment failed'); confirm('Retry?'); fetch('/api')</script>",
        "/login",
    )
    screen = camera.take(f"{site.url}/app", {})

    assert (screen.target, screen.url) == (f"{site.url}/app", f"{site.url}/login?token=***")
    assert screen.dialogs == ("Error: payment failed", "Retry?")
    assert screen.failed == ("image /logo.png", "request /api")
    assert re.fullmatch(r"(Chromium|Edge) \d+ on \w+", screen.browser)
    assert len(screen.fonts) == 2
    assert not {"sans-serif", "monospace"} & set(screen.fonts)
    assert len({path for path, _ in site.requests}) == len(site.requests)  # nothing was fetched twice
    after = camera.take(site.page("Calm"), {})
    assert (after.dialogs, after.failed) == ((), ())


def test_an_open_page_has_the_dialogs_of_its_last_action(camera, site):
    tab = camera.open(site.page("<button onclick=\"alert('Failed')\">Pay</button>"), {})
    tab.click(9, 9)
    assert tab.screen().dialogs == ("Failed",)
    tab.click(300, 300)
    assert tab.screen().dialogs == ()
    tab.close()


def test_a_font_that_never_arrives_is_named(camera, site):
    site.page(lambda _: site.over.wait(), "/brand.woff2")
    face = "@font-face { font-family: Brand; src: url(/brand.woff2); font-display: block }"
    url = site.page(f"<style>{face}</style><h1 style='font-family: Brand'>Orders</h1>")
    screen = camera.take(url, {"load_timeout": 1.5})

    assert screen.failed == ("font /brand.woff2 (still loading)",)
    # On a slow machine the browser has given up waiting, and draws the text in another font.
    assert screen.text_of() == "Orders" or [r.cause for r in screen.hidden if r.text] == ["font"]
