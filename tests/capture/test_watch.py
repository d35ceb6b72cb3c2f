"""Expectations over time, and three checks on one frame."""

import asyncio
import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.async_api import async_playwright
from typer.testing import CliRunner

import olhos
from olhos import OlhosError
from olhos.capture.launch import find_browser
from olhos.cli.app import app
from olhos.report import section, write_report

ERROR, SAVED, TOTAL = "an error is shown", 'a toast says "Saved"', "the Total is visible"
PAGE = """<style>
  #toast { position: fixed; right: 16px; bottom: 16px; padding: 14px; background: #17633a; color: #fff }
  #error { color: #c00 } @keyframes blink { 0%, 100% { opacity: 0 } 20%, 80% { opacity: 1 } }
</style>
<h1>Cart</h1><p id=total>Total $40</p><button onclick="save()">Save</button>
<p id=error class=error role=alert hidden>Payment failed</p><div id=toast role=status hidden>Saved</div>
<script>
  const flash = (show, hide) => (show(), requestAnimationFrame(() => setTimeout(hide, 100)));
  const toggle = (element) => () => (element.hidden = !element.hidden);
  const blink = (element) => flash(toggle(element), toggle(element));
</script>"""


def shop(site, on_save, more=""):
    return site.page(f"{PAGE}{more}<script>function save() {{ {on_save} }}</script>")


def film_of(eyes, target, act=lambda: None, **expectations):
    watch = eyes.watch(target, **{"timeout": 10 if "never" in expectations else 1} | expectations)
    try:
        with watch:
            act()
    except AssertionError as failure:
        assert failure.result is watch.result and not watch.result.ok
    else:
        assert watch.result.ok
    return watch.result


def verdicts(film):
    return [each.result.verdict for each in film.verdicts]


@pytest.fixture
def saving(shared_eyes, site, tab):
    def saving(on_save, more="", **expectations):
        tab.goto(shop(site, on_save, more))
        return film_of(shared_eyes, tab, tab.get_by_role("button").first.click, **expectations)

    return saving


@pytest.mark.parametrize("driver", ["on_playwright", "on_chrome", "on_firefox"])
def test_flashes_are_seen_while_the_test_sleeps(shared_eyes, site, driver, request):
    driver = request.getfixturevalue(driver)
    driver.go(shop(site, "blink(toast); setTimeout(blink, 150, error)"))

    def act():
        driver.run("save()")
        time.sleep(0.5)

    film = film_of(shared_eyes, driver.target, act, sometime=SAVED, never=[ERROR, "a spinner"], always=TOTAL)
    assert verdicts(film) == ["confirmed", "contradicted", "confirmed", "confirmed"]
    toast, error = (each.moment for each in film.verdicts[:2])
    assert toast.at < error.at and "Payment failed" not in film.screen.text_of()
    assert f"The frame at {error}" in str(film) and film.marked.exists()
    assert driver.run("Object.getOwnPropertySymbols(window).some((key) => /recorder/.test(key.description))") is False


SHOWN = "error.hidden = false; error.style.opacity = 0;"
SLIDE = """error.style = "display: block; position: fixed; translate: -200vw";
error.animate({ translate: ["-200vw", "0", "-200vw"] }, { delay: 100, duration: 300 });
requestAnimationFrame(() => setTimeout(() => {
  for (const end = Date.now() + 600; Date.now() < end; );
  error.remove();
}))"""
SHEET = "const sheet = document.styleSheets[0];"


@pytest.mark.parametrize(
    "on_save",
    [
        SHOWN + "error.style.animation = 'blink 1s .2s'",
        SHEET
        + "setTimeout(flash, 200, () => sheet.insertRule('#error { display: block }'), () => sheet.deleteRule(0))",
        "requestAnimationFrame(() => (toggle(error)(), setTimeout(toggle(error), 100)))",
        "const root = total.attachShadow({mode: 'open'}); root.innerHTML = '<slot></slot>' + error.outerHTML;"
        "setTimeout(blink, 100, root.lastChild)",
        "const { body } = inner.contentDocument; body.append(error); setTimeout(blink, 99, body.lastChild)",
        "fetch('/slow').then(() => blink(error))",
        "inner.contentWindow.alert('Payment failed')",
        "setTimeout(blink, 1500, error)",
    ],
    ids=["animation", "style sheet", "frame callback", "shadow root", "frame", "late answer", "alert", "debounce"],
)
def test_never_fails_however_the_flash_comes(saving, site, on_save):
    site.page(lambda request: (time.sleep(1), request.answer("late")), "/slow")
    film = saving(on_save, "<iframe id=inner height=60></iframe>", never='"Payment failed" is shown')
    assert verdicts(film) == ["contradicted"]


def test_what_was_never_drawn_does_not_count(saving):
    unpainted = "toggle(toast)(); requestAnimationFrame(toggle(toast));"
    unseen = "error.style.color = 'white'; blink(error); blink(under)"
    cover = '<p id=under hidden style="position: fixed; top: 200px">Sent</p>'
    cover += '<div style="position: fixed; top: 190px; width: 99px; height: 60px; background: navy"></div>'
    cover += (
        '<p style="opacity: 0; animation: late 1s 60s">Done</p><style>@keyframes late { to { opacity: 1 } }</style>'
    )
    sometime = [SAVED, *(f'"{words}" is shown' for words in ("Payment failed", "Sent", "Done"))]
    assert verdicts(saving(unpainted + unseen, cover, sometime=sometime)) == [
        "not_found",
        "unsure",
        "not_found",
        "not_found",
    ]


def test_always_fails_on_a_blink_and_under_a_picture(saving):
    assert verdicts(saving("blink(total)", always=TOTAL)) == ["not_found"]
    sheet = "<style>::backdrop { background: navy }</style><p id=sheet popover>Wait</p>"
    assert verdicts(saving("flash(() => sheet.showPopover(), () => sheet.remove())", sheet, always=TOTAL)) == [
        "not_found"
    ]
    picture = (
        '<svg id=veil width=300 height=200 style="position: fixed; top: 0; display: none"><rect width=300 height=200>'
    )
    veil = "flash(() => (veil.style.display = ''), () => veil.remove())"
    assert verdicts(saving(veil, picture + "</svg>", always=TOTAL)) == ["unsure"]


@pytest.mark.parametrize(
    ("on_save", "more", "why"),
    [
        ("location.reload()", "", "the page navigated"),
        ("", "<canvas height=40></canvas>", "a canvas shows is not recorded"),
        (
            "flash(() => total.append(inner), () => inner.remove())",
            "<iframe sandbox id=inner height=40></iframe>",
            "frame",
        ),
        ("", "<p id=host></p><script>host.attachShadow({mode: 'closed'})</script>", "closed shadow root"),
        ("fetch('/never')", "", "still awaits GET /never"),
        (SLIDE, "", "too busy to be read"),
    ],
    ids=["navigation", "canvas", "foreign frame", "closed root", "request", "stall"],
)
def test_never_says_where_it_could_not_look(saving, site, on_save, more, why):
    site.page(lambda _: site.over.wait(), "/never")
    (verdict,) = saving(on_save, more, never=ERROR, timeout=1).verdicts
    assert verdict.result.verdict == "unsure" and why in verdict.result.reason


def test_never_passes_only_what_it_can_read_and_measure(saving):
    never = [ERROR, "the Pay button is disabled", "the vibe is off somehow", "exists(image(monochrome))"]
    film = saving("blink(toast)", "<canvas height=40></canvas>", never=never, mask="canvas")
    assert verdicts(film) == ["confirmed", "confirmed", "unsure", "unsure"]


def test_text_under_a_picture_that_may_be_transparent_is_not_absent(saving):
    veil = "<img src=\"data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>\" width=60 height=300"
    film = saving(
        "blink(error)", veil + ' style="position: fixed; left: 0; top: 130px">', never='"Payment failed" is shown'
    )
    assert verdicts(film) == ["unsure"]


@pytest.mark.parametrize(
    ("style", "when"),
    [
        ("color: #fff; text-shadow: 0 0 2px #000", "never"),
        ("color: #fff; box-shadow: inset 0 0 0 99px #c00", "never"),
        ("filter: brightness(0) invert(1)", "sometime"),
    ],
)
def test_an_effect_that_is_not_redrawn_decides_nothing(saving, style, when):
    film = saving("blink(error)", f"<style>#error {{ {style} }}</style>", **{when: '"Payment failed" is shown'})
    assert verdicts(film) == ["unsure"]


def test_a_change_that_moves_no_pixel_is_judged(shared_eyes, site, tab):
    tab.goto(shop(site, "setTimeout(() => history.pushState(0, '', '/orders'), 1200)"))
    tab.get_by_role("button").click()
    assert shared_eyes.expect(tab, 'url(says("/orders"))', timeout=20).ok


def test_the_blocks_own_exception_comes_through(shared_eyes, site, tab):
    tab.goto(shop(site, ""))
    with pytest.raises(ZeroDivisionError), shared_eyes.watch(tab, sometime=SAVED) as watch:
        tab.close()
        _ = 1 / 0
    assert watch.result is None


def test_what_cannot_be_watched_is_refused(shared_eyes, tab):
    for target, options, message in (
        (tab, {}, "nothing to watch for"),
        (tab.locator("p"), {"never": ERROR}, "whole window"),
        (tab, {"never": ERROR, "mask": "p["}, "not a CSS selector"),
        (tab.screenshot(), {"never": ERROR}, "An image does not change"),
    ):
        with pytest.raises(OlhosError, match=message), shared_eyes.watch(target, **options):
            pytest.fail("the block ran")


def test_the_report_has_a_film_strip_without_secrets(saving, tab, tmp_path):
    key = "sk_live_" + "4eC39HqLyjWDarjtT1zdp7dc"
    film = saving(f"error.append(' for {key}'); blink(error)", "<input type=password value=hunter2x>", never=ERROR)
    report = write_report([section(film)], tmp_path / "report.html")
    for told in (str(film), json.dumps(film.to_dict()), report.read_text()):
        assert "Payment failed" in told and key[8:] not in told and "hunter2x" not in told
    tab.goto(report.as_uri())
    frames = tab.get_by_role("group", name="Film strip").get_by_role("button")
    assert frames.count() == len(film.strip) >= 3
    boxes = []
    for frame in frames.all():
        frame.click()
        boxes.append(tab.locator("#window .frame").count() > 0)
    assert boxes == [moment is film.deciding for moment in film.strip]


def test_a_loading_is_watched_from_the_command_line(site, tmp_path):
    def verify(script, *arguments):
        url = shop(site, "", f"<script>{script}</script>")
        outcome = CliRunner().invoke(app, ["verify", url, *arguments, "--json", "--home", str(tmp_path)])
        told = json.loads(outcome.stdout)
        return outcome.exit_code, [each["verdict"] for each in (*told.get("results", ()), *told["watch"]["results"])]

    assert verify("blink(toast)", TOTAL, "--never", ERROR, "--sometime", SAVED) == (0, ["confirmed"] * 3)
    assert verify("blink(error)", "--never", ERROR) == (1, ["contradicted"])
    assert verify("location.search || location.replace('?again')", "--never", ERROR) == (1, ["unsure"])


def test_check_judges_one_answered_frame_and_tells_every_failure(shared_eyes, site, tab):
    site.page(lambda request: (site.over.wait(), request.answer("late")), "/slow")
    tab.goto(shop(site, "fetch('/slow').then(toggle(toast))"))
    tab.get_by_role("button").click()
    with pytest.raises(AssertionError, match=r"still awaits GET /slow(.|\n)*no reference"):
        shared_eyes.check(tab, TOTAL, timeout=0, name="cart")
    site.over.set()
    tab.get_by_text("Saved").wait_for()
    shared_eyes.mark(tab, "cart")
    checked = shared_eyes.check(tab, TOTAL, SAVED, name="cart")
    assert checked.verification.screen.path == checked.drift.screen.path == checked.audit.screen.path
    tab.evaluate("toast.remove(); total.style.color = '#eee'")
    with pytest.raises(AssertionError, match=r"Not every(.|\n)*has drifted(.|\n)*has defects"):
        shared_eyes.check(tab, SAVED, timeout=0, name="cart")


def test_async_playwright(site, tmp_path):
    async def run():
        async with async_playwright() as playwright, olhos.AsyncEyes(tmp_path) as eyes:
            page = await (await playwright.chromium.launch(executable_path=find_browser())).new_page()
            await page.goto(shop(site, "blink(error)"))
            with pytest.raises(AssertionError, match=r"never +an error is shown +contradicted"):
                async with eyes.watch(page, never=ERROR):
                    await page.get_by_role("button").click()

    with ThreadPoolExecutor(1) as thread:  # sync Playwright has a loop running in this one
        thread.submit(asyncio.run, run()).result()
