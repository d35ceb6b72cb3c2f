"""Where Playwright or Selenium does more, or less, than a capture asks of it."""

import platform

import pytest

from olhos import OlhosError

TALL = """<p style="height: 900px; margin: 0">Top</p><canvas height=9></canvas>
<div id=end style="background: blue; color: white; height: 60px">End</div>"""


def test_a_capture_does_not_run_the_tests_locator_handlers(camera, site, tab):
    tab.goto(site.page('<main><p id=error onclick="this.remove()">Payment failed</p><b>Cart</b></main>'))
    tab.add_locator_handler(tab.locator("#error"), lambda error: error.click())
    for target, options in ((tab, {}), (tab, {"full_page": True}), (tab.locator("main"), {"mask": tab.locator("b")})):
        assert "Payment failed" in camera.take(target, options).text_of()


def test_a_font_that_never_comes_does_not_stop_playwright(camera, site, tab):
    site.page(lambda _: site.over.wait(), "/never")
    font = (
        "<style>@font-face { font-family: slow; src: url(/never); font-display: swap } p { font-family: slow }</style>"
    )
    tab.goto(site.page(font + TALL), wait_until="domcontentloaded")
    screen = camera.take(tab, {"full_page": True, "load_timeout": 3})
    assert (screen.text_of(), screen.scale, tab.evaluate("devicePixelRatio")) == ("Top End", 2, 2)
    assert screen.image.getpixel((600, screen.image.height - 10)) == (0, 0, 255)
    assert screen.failed == ('font "slow" (still loading)',)


@pytest.mark.parametrize("reader", ["0", "1"], ids=["devtools", "script"])
def test_a_page_with_scripts_disabled_is_captured(camera, site, chromium, monkeypatch, reader):
    monkeypatch.setenv("OLHOS_SCRIPT_READER", reader)
    with chromium.new_context(java_script_enabled=False, viewport={"width": 640, "height": 400}) as context:
        page = context.new_page()
        page.goto(site.page(TALL + "<noscript>No scripts</noscript>"))
        texts = [camera.take(page, options).text_of() for options in ({}, {"full_page": True}, {"within": "#end"})]
    assert texts == ["Top", "Top End No scripts", "End"]


@pytest.mark.parametrize("name", ["chrome", "firefox"])
def test_an_open_dialog_is_left_for_the_test_to_answer(camera, site, request, name):
    driver = request.getfixturevalue(name)
    driver.get(site.page("""<button onclick="this.textContent = confirm('Delete?')">Delete</button>"""))
    (button := driver.find_element("tag name", "button")).click()
    for target in (driver, button):
        with pytest.raises(OlhosError, match="A dialog is open"):
            camera.take(target, {})
    driver.switch_to.alert.accept()
    assert camera.take(driver, {}).text_of() == "true"


def test_a_user_agent_does_not_decide_the_system(camera, site, chromium, monkeypatch):
    monkeypatch.setenv("OLHOS_SCRIPT_READER", "1")
    monkeypatch.setattr(platform, "system", lambda: "Linux")
    webkit = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/26.0 Safari/605.1.15"
    with chromium.new_context(user_agent=webkit) as context:
        (page := context.new_page()).goto(site.page("Hello"))
        assert camera.take(page, {}).browser == "WebKit 26 on Linux"


def test_a_page_too_long_for_one_screenshot_is_taken_in_parts(camera, site, tab, monkeypatch):
    tab.goto(site.page(TALL))
    whole, screenshot = camera.take(tab, {"full_page": True}), tab.screenshot

    def as_webkit(**options):
        if options["clip"]["height"] > 300:
            raise RuntimeError("Cannot take screenshot larger than 32767 pixels on any dimension")
        return screenshot(**options)

    monkeypatch.setattr(tab, "screenshot", as_webkit)
    assert (camera.take(tab, {"full_page": True}).pixels == whole.pixels).all()
