import io
import time

import pytest
from PIL import Image

from olhos import OlhosError


def picture(colour, kind="PNG", **more):
    Image.new("RGB", (40, 40), colour).save(buffer := io.BytesIO(), kind, **more)
    return buffer.getvalue()


def late(body, seconds=0.4):
    return lambda request: (time.sleep(seconds), request.answer(body))


RESTLESS = """<style>
@keyframes spin { to { rotate: 360deg } } @keyframes enter { from { opacity: 0; translate: 90px } }
</style>
<input autofocus value="caret"><img src="/moving.gif"><progress></progress>
<div style="width: 40px; height: 40px; border-top: 6px solid; animation: spin 1s linear infinite"></div>
<svg width=99 height=20><circle r=9 cy=9><animate attributeName=cx from=0 to=99 dur=1s repeatCount=indefinite /></svg>
<p style="animation: enter 20s">Entering</p>
<div><template shadowrootmode=open><style>@keyframes pulse { to { color: red } }</style>
<b style="animation: pulse 1s infinite">Shadow</b></template></div>
<canvas id=chart height=40></canvas>
<script>
const start = Date.now();
(function draw() {
  const share = Math.min(1, (new Date() - start) / 1000);
  chart.getContext("2d").fillRect(0, 0, 300 * share, 40);
  if (share < 1) requestAnimationFrame(draw);
})();
</script>"""


def test_twenty_captures_of_a_restless_page_give_one_image(camera, site):
    frames = [Image.new("RGB", (40, 40), colour) for colour in ("green", "blue")]
    gif = picture("red", "GIF", save_all=True, append_images=frames, duration=30, loop=0)
    site.page(lambda request: request.answer(gif, 200, {"Content-Type": "image/gif"}), "/moving.gif")
    screens = [camera.take(site.page(RESTLESS), {}) for _ in range(20)]
    assert len({screen.digest for screen in screens}) == 1
    assert len({screen.regions for screen in screens}) == 1
    assert "Entering" in screens[0].text_of()
    chart = next(region for region in screens[0].regions if region.role == "canvas")
    assert not screens[0].pixels_in(chart.box.grown(-1)).any()


def test_a_spinner_that_has_only_just_started_is_still(camera, site):
    url = site.page(
        '<p id=p style="width: 50px">Spin</p><script>p.animate({rotate: ["0deg", "1turn"]}, '
        "{duration: 900, iterations: Infinity})</script>"
    )
    assert len({camera.take(url, {}).digest for _ in range(6)}) == 1


LATE = {
    "fetch": "fetch('/late').then(show)",
    "fetch after fetch": "fetch('/late').then(() => fetch('/late?again')).then(show)",
    "short timer": "setTimeout(show, 300)",
    "timer, then fetch": "setTimeout(() => fetch('/late').then(show), 100)",
    "busy": "out.ariaBusy = true; setTimeout(() => (out.ariaBusy = false, show()), 800)",
    "end of an animation": "out.animate({opacity: [0, 1]}, 20000).onfinish = show",
}


@pytest.mark.parametrize("script", LATE.values(), ids=LATE)
def test_late_content_is_waited_for(camera, site, script):
    site.page(late("data"), "/late")
    url = site.page(f"<p id=out>Loading</p><script>const show = () => out.textContent = 'Ready'; {script}</script>")
    assert camera.take(url, {}).text_of() == "Ready"


@pytest.mark.parametrize("html", ["<img src=/late>", "<div style='height: 40px; background: url(/late)'></div>"])
def test_a_slow_image_is_waited_for(camera, site, html):
    site.page(late(picture("red")), "/late")
    url = site.page(f'<script>onload = () => document.body.innerHTML = "{html}"</script>')
    assert camera.take(url, {}).image.getpixel((20, 20)) == (255, 0, 0)


def test_text_is_not_captured_while_its_font_keeps_it_invisible(camera, site):
    site.page(late(b"not a font"), "/late")
    font = "<style>@font-face { font-family: slow; src: url(/late); font-display: block }</style>"
    url = site.page(font + "<p id=out>Words</p><script>onload = () => out.style.fontFamily = 'slow'</script>")
    assert not camera.take(url, {}).is_blank


ENDLESS = {
    "polling": "setInterval(() => fetch('/poll?' + Date.now()), 20)",
    "polling by timer": "(function poll() { fetch('/poll').then(() => setTimeout(poll, 20)) })()",
    "long poll": "fetch('/never')",
    "event stream": "new EventSource('/stream')",
    "image that never comes": "document.body.append(Object.assign(new Image(), {src: '/never'}))",
    "ticking": "setInterval(() => document.body.dataset.now = Date.now(), 5)",
    "alert": "alert('a'); onload = () => confirm('b') || prompt('c')",
    "beforeunload": "onbeforeunload = (event) => event.preventDefault()",
    "frozen timers": "setTimeout = requestAnimationFrame = () => {}; Promise = JSON = null",
}


@pytest.mark.parametrize("script", ENDLESS.values(), ids=ENDLESS)
def test_a_page_that_never_rests_is_captured(camera, site, script):
    site.page("data", "/poll")
    site.page(lambda _: site.over.wait(), "/never")
    site.page(lambda r: (r.answer(b":\n\n", 200, {"Content-Type": "text/event-stream"}), site.over.wait()), "/stream")
    assert camera.take(site.page(f"Here<script>{script}</script>"), {"load_timeout": 5}).text_of() == "Here"
    assert camera.take(site.page("Next"), {}).text_of() == "Next"


def test_wait_for_waits_until_the_element_is_visible(camera, site):
    url = site.page("<p id=out hidden>Late</p><script>setTimeout(() => out.hidden = false, 900)</script>")
    assert camera.take(url, {"wait_for": "#out"}).text_of() == "Late"
    with pytest.raises(OlhosError, match='Nothing visible matched "#other"'):
        camera.take(url, {"wait_for": "#other", "load_timeout": 2})


FADING = {
    "shown, then gone": ("out .3s 5s forwards", "Saved"),
    "in, then out": ("in .3s, out .3s 5s forwards", "Saved"),
    "in and out at one go": ("both-ways 5s both", "Saved"),
    "an endless pulse": ("both-ways 1s infinite", "Saved"),
    "a preloader": ("out .3s 1s forwards", ""),
}


@pytest.mark.parametrize(("animation", "text"), FADING.values(), ids=FADING)
def test_finishing_animations_keeps_a_message_that_lasts(camera, site, animation, text):
    url = site.page(
        "<style>@keyframes in { from { opacity: 0 } } @keyframes out { to { opacity: 0 } }"
        "@keyframes both-ways { from, to { opacity: 0 } 10%, 90% { opacity: 1 } }</style>"
        f'<p style="animation: {animation}">Saved</p>'
    )
    assert camera.take(url, {}).text_of() == text


TOASTS = {
    "by timers": "<script>setTimeout(() => t.hidden = false, 1000); setTimeout(() => t.remove(), 3000)</script>",
    "by one animation": """<style>@keyframes toast { 0%, 30%, to { opacity: 0 } 35%, 90% { opacity: 1 } }</style>
        <script>t.hidden = false; t.style.animation = "toast 4s both"; t.onanimationend = () => t.remove()</script>""",
}


@pytest.mark.parametrize("toast", TOASTS.values(), ids=TOASTS)
def test_watching_sees_a_toast_come_and_go(camera, site, toast):
    with camera.watch(site.page(f"<p id=t hidden>Saved</p>{toast}"), {}) as shoot:
        deadline = time.monotonic() + 20
        for awaited in ("Saved", ""):
            while shoot().text_of() != awaited:
                assert time.monotonic() < deadline
    assert [path for path, _ in site.requests].count("/") == 1
