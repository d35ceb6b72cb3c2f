"""Chromium never answers a screenshot that is under way when a new document replaces the old one."""

import time
from contextlib import closing, suppress

import pytest

from olhos.capture.cdp import ProtocolError
from olhos.capture.live.playwright import PlaywrightDriver
from olhos.capture.live.selenium import SeleniumDriver


@pytest.fixture
def own_page(camera, site):
    with closing(camera.open(site.page("Again"), {})) as opened:
        yield opened._page


@pytest.fixture
def playwright_page(tab, site):
    tab.goto(site.page("Again"))
    with closing(PlaywrightDriver(tab, 10)) as driver:
        yield driver.devtools()


@pytest.fixture
def selenium_page(chrome, site):
    chrome.get(site.page("Again"))
    with closing(SeleniumDriver(chrome, 10)) as driver:
        yield driver.devtools()


@pytest.mark.parametrize("kind", ["own_page", "playwright_page", "selenium_page"])
def test_a_screenshot_that_meets_a_navigation_does_not_time_out(request, kind):
    page = request.getfixturevalue(kind)
    enough = time.monotonic() + 3  # a driver takes seconds to get over each one that is lost
    for delay in range(10, 50, 2):  # some of these meet the screenshot
        with suppress(ProtocolError):  # on which a capture starts again
            page.send("Runtime.evaluate", {"expression": f"setTimeout(() => location.reload(), {delay})"})
            page.screenshot(None)
        time.sleep(0.15)
        if time.monotonic() > enough:
            break
    time.sleep(0.5)
    assert page.screenshot(None).startswith(b"\x89PNG")
