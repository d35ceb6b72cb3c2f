import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.async_api import async_playwright

import olhos
from olhos import Box, OlhosError
from olhos.capture.launch import find_browser
from olhos.capture.targets import target_name


@pytest.fixture(params=["playwright", "chrome", "firefox"])
def live(request):
    return request.getfixturevalue(f"on_{request.param}")


BUSY = """<style>@keyframes spin { to { rotate: 360deg } } html { scroll-behavior: smooth }</style>
<header style="position: fixed; top: 0; right: 0; width: 90px; height: 30px; background: red">Header</header>
<p style="height: 900px; margin: 0">Top</p><input id=field>
<b style="display: inline-block; animation: spin 1s infinite">+</b>
<div id=list style="height: 50px; overflow: auto"><p style="height: 200px">First</p><p id=last>Last</p></div>
<div style="height: 900px"></div><button style="float: right; border: 0; background: blue; color: white">End</button>
<script>
field.value = "typed"; field.focus({preventScroll: true}); field.setSelectionRange(2, 2);
scrollTo({top: 800, behavior: "instant"});
const events = [];
new MutationObserver(() => events.push("mutation")).observe(document, {subtree: true, attributes: true});
onload = () => new MutationObserver(() => events.push("mutation")).observe(document, {subtree: true, childList: true});
for (const name of ["blur", "animationend", "animationcancel"]) addEventListener(name, () => events.push(name), true);
</script>"""
STATE = """JSON.stringify([performance.timeOrigin, scrollY, list.scrollTop, document.activeElement.id,
  field.selectionStart, devicePixelRatio, innerWidth, document.body.clientWidth, events,
  Object.getOwnPropertySymbols(window).map(String).filter((name) => /olhos(?!.requests)/.test(name)),
  getComputedStyle(field).caretColor, document.getAnimations().map((one) => [one.playState, one.playbackRate])])"""


def test_a_live_page_is_captured_as_it_stands_and_left_so(camera, site, live):
    live.go(url := site.page(BUSY))
    before = live.run(STATE)
    window, whole, part = (camera.take(live.target, o) for o in ({}, {"full_page": True}, {"within": "#last"}))
    assert live.run(STATE) == before

    field = next(region for region in window.regions if region.role == "textbox")
    assert (field.value, "focused" in field.states, round(field.box.y, -1)) == ("typed", True, 100)
    assert (window.text_of(), window.scale) == ("Header + First", 2)
    assert window.target == target_name(live.target) == url
    assert part.text_of() == "Last"
    assert whole.text_of() == "Header Top + First End"
    for text, colour in (("Header", (255, 0, 0)), ("End", (0, 0, 255))):
        box = next(region.box for region in whole.regions if region.text == text)
        inside = whole.crop(box.grown(-1))
        assert inside.getpixel((0, 0)) == inside.getpixel((inside.width - 1, 0)) == colour
    assert len({window.digest, *(camera.take(live.target, {}).digest for _ in range(3))}) == 1


def test_frames_of_other_sites_are_read_live(camera, site, live):
    frame = '<iframe src="{}" style="position: absolute; left: 50px; top: 40px; border: 0"></iframe>'.format
    site.page('<button style="position: absolute; width: 60px; height: 30px">Inner</button>', "/inner")
    site.page("Middle" + frame(f"{site.url}/inner"), "/middle")
    live.go(site.page("Outer" + frame(f"{site.other_site_url}/middle")))
    screen = camera.take(live.target, {})
    assert screen.text_of() == "Outer Middle Inner"
    assert next(region.box for region in screen.regions if region.text == "Inner") == Box(100, 80, 60, 30)
    live.run("document.querySelector('iframe').style.top = '1500px'")
    assert camera.take(live.target, {"full_page": True}).text_of() == "Outer Middle Inner"
    assert live.run("scrollY") == 0


def test_a_toast_that_is_fading_out_is_seen_and_not_hurried(camera, site, live):
    live.go(site.page("<p id=toast>Saved</p>"))
    live.run(
        "toast.animate({opacity: [1, 1, 1, 0]}, {duration: 60000, fill: 'both'}).onfinish = () => toast.remove(); 0"
    )
    assert [camera.take(live.target, {}).text_of() for _ in range(2)] == ["Saved"] * 2


def test_expect_retries_on_a_live_page(shared_eyes, site, live):
    live.go(site.page("<h1>Report</h1><p id=toast hidden>Saved</p>"))
    with pytest.raises(AssertionError, match="0/1 confirmed"):
        shared_eyes.expect(live.target, 'the text "Saved"', timeout=0)
    live.run("setTimeout(() => toast.hidden = false, 1000)")
    assert shared_eyes.expect(live.target, 'the text "Saved"', timeout=60).screen.path.is_file()


def test_a_typed_password_never_reaches_the_disk(site, tab, tmp_path):
    tab.goto(site.page('<input type=password value="swordfish"><input type=password id=typed>') + "?password=letmein")
    tab.fill("#typed", "hunter2")
    with olhos.Eyes(home=tmp_path) as eyes:
        eyes.mark(tab)
    stored = b"".join(file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())
    assert b"secret" in stored
    assert not [word for word in (b"swordfish", b"hunter2", b"letmein") if word in stored]


def test_watching_follows_a_live_page_through_a_navigation(camera, site, tab):
    site.page("Second", "/second")
    tab.goto(site.page("First"))
    with camera.watch(tab, {}) as shoot:
        assert shoot().text_of() == "First"
        tab.evaluate("setTimeout(() => location = '/second', 100)")
        deadline = time.monotonic() + 20
        while (screen := shoot()).text_of() != "Second":
            assert time.monotonic() < deadline
    assert screen.target == f"{site.url}/second"


def test_a_phone_that_shrinks_a_desktop_page_keeps_boxes_on_their_pixels(camera, site, chromium):
    with chromium.new_context(viewport={"width": 390, "height": 600}, device_scale_factor=2, is_mobile=True) as phone:
        page = phone.new_page()
        page.goto(site.page('<button style="margin: 700px; padding: 40px; border: 0; background: red">Go</button>'))
        screen = camera.take(page, {})
    box = next(region.box for region in screen.regions if region.text == "Go")
    inside = screen.crop(box.grown(-4))
    assert inside.getpixel((0, 0)) == inside.getpixel((inside.width - 1, inside.height - 1)) == (255, 0, 0)
    assert screen.viewport == (390, 600)


def test_a_page_with_a_paused_clock_is_captured(camera, site, tab):
    tab.clock.install(time=0)
    tab.goto(site.page("Paused"))
    tab.clock.pause_at(1000)
    assert camera.take(tab, {}).text_of() == "Paused"


def test_a_live_page_that_cannot_be_read_is_an_error(camera, site, tab, closed_port):
    with pytest.raises(OlhosError, match="as it stands, so it cannot take dark"):
        camera.take(tab, {"dark": True})
    with tab.expect_event("framenavigated"):
        tab.evaluate(f"location = 'http://127.0.0.1:{closed_port}'")
    with pytest.raises(OlhosError, match="error page"):
        camera.take(tab, {})
    tab.goto(site.page("Stuck"))
    with tab.expect_console_message():
        tab.evaluate("setTimeout(() => { console.log('stuck'); for (;;); })")
    with pytest.raises(OlhosError, match="timed out"):
        camera.take(tab, {"load_timeout": 1})
    tab.close()
    with pytest.raises(OlhosError, match="has been closed"):
        camera.take(tab, {})


def test_a_page_that_gets_stuck_in_the_middle_of_a_capture_times_out(camera, site, tab):
    tab.goto(site.page('<p style="height: 2000px">Tall</p><script>onscroll = () => { for (;;); }</script>'))
    with pytest.raises(OlhosError, match="timed out"):
        camera.take(tab, {"full_page": True, "load_timeout": 2})


def test_an_async_page_is_refused_with_a_way_out(camera):
    async def capture():
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=find_browser())
            camera.take(await browser.new_page(), {})

    with ThreadPoolExecutor(1) as thread, pytest.raises(OlhosError, match="AsyncEyes"):
        thread.submit(asyncio.run, capture()).result()
