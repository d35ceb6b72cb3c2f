import os
import shutil
import socket
import sys
from dataclasses import dataclass

import pytest
from playwright.sync_api import sync_playwright
from selenium import webdriver

from olhos.capture.launch import find_browser


@pytest.fixture
def closed_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


def installed(*names):
    """A program's path. Its lack skips the test, unless the run is meant to have them all."""
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        (pytest.fail if os.environ.get("OLHOS_TEST_EVERY_BROWSER") else pytest.skip)(f"{names[0]} is not installed")
    return path


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_browser())


@pytest.fixture
def tab(chromium):
    with chromium.new_context(viewport={"width": 640, "height": 400}, device_scale_factor=2) as context:
        yield context.new_page()


@pytest.fixture(scope="session")
def chrome_options():
    options = webdriver.ChromeOptions()
    options.binary_location = str(find_browser())
    for flag in ("--headless", "--window-size=640,600", "--force-device-scale-factor=2", "--disable-dev-shm-usage"):
        options.add_argument(flag)
    if sys.platform == "linux" and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    return options


@pytest.fixture(scope="session")
def chrome(chrome_options):
    with webdriver.Chrome(chrome_options, webdriver.ChromeService(installed("chromedriver"))) as driver:
        yield driver


@pytest.fixture(scope="session")
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("layout.css.devPixelsPerPx", "2")
    with webdriver.Firefox(options, webdriver.FirefoxService(installed("geckodriver"))) as driver:
        driver.set_window_size(640, 560)
        yield driver


@dataclass
class Driver:
    """A live page, whichever library holds it."""

    target: object
    go: object
    run: object

    @classmethod
    def of_selenium(cls, driver):
        return cls(driver, driver.get, lambda code: driver.execute_script("return window.eval(arguments[0])", code))


@pytest.fixture
def on_playwright(tab):
    return Driver(tab, tab.goto, tab.evaluate)


@pytest.fixture
def on_chrome(chrome):
    return Driver.of_selenium(chrome)


@pytest.fixture
def on_firefox(firefox):
    return Driver.of_selenium(firefox)
