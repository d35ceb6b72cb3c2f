"""The review and its report in Firefox."""

import io
import os
import shutil

import pytest
from PIL import Image
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait


class Firefox(webdriver.Firefox):
    def one(self, selector):
        return self.find_element("css selector", selector)

    def all(self, selector):
        return self.find_elements("css selector", selector)

    def until(self, test):
        WebDriverWait(self, 20, 0.02).until(lambda _: test())

    def press(self, keys, message=""):
        self.until(lambda: not self.all(".resting, #window .loading"))
        ActionChains(self).send_keys(keys).perform()
        self.until(lambda: message in self.one("#message").text)


@pytest.fixture(scope="module")
def firefox():
    options, driver = webdriver.FirefoxOptions(), shutil.which("geckodriver")
    if not (driver and (program := shutil.which("firefox-esr") or shutil.which("firefox"))):
        (pytest.fail if os.environ.get("OLHOS_TEST_EVERY_BROWSER") else pytest.skip)("Firefox is not installed")
    options.binary_location = program
    options.add_argument("-headless")
    with Firefox(options, webdriver.FirefoxService(driver)) as firefox:
        firefox.set_window_size(1400, 900)
        yield firefox


def test_decisions_are_deliberate_and_can_be_undone(firefox, server, project, shots, states, committed):
    before = committed()
    firefox.get(server.url)
    firefox.press("g")
    ActionChains(firefox, duration=0).double_click(firefox.one("#actions .approved")).perform()
    firefox.until(lambda: "1 screen saved" in firefox.one("#message").text)
    assert states() == ["approved", "pending"]
    assert project.drift(shots["cart"][1])
    project.review().reject([project.review().pending().screens[1].id])
    firefox.press("a", "home was rejected elsewhere")
    firefox.press("u", "Undone.")
    assert (states(), committed()) == (["pending", "rejected"], before)
    firefox.press("/nothing of the kind" + Keys.ESCAPE + "gj")
    assert firefox.one("#subject h2").text.startswith("colour")


def test_the_report_shows_each_picture_under_its_name_with_its_boxes(firefox, project, tmp_path):
    def link_colours():
        """In each box of the change of colour: whether its ink is more red than blue."""
        firefox.press("b")
        boxes = [frame.rect for frame in firefox.all(".lit > .frame") if frame.rect["width"]]
        shot = Image.open(io.BytesIO(firefox.get_screenshot_as_png())).convert("RGB")
        firefox.press("b")
        crops = (shot.crop((b["x"], b["y"], b["x"] + b["width"], b["y"] + b["height"])) for b in boxes)
        return ["new" if sum(crop.tobytes()[::3]) > sum(crop.tobytes()[2::3]) else "old" for crop in crops]

    def names():
        return [name.text for name in firefox.all(".names .side") if name.is_displayed()]

    firefox.get(project.review().write_report(tmp_path / "report.html").as_uri())
    firefox.press("j")
    assert (names(), link_colours()) == (["Before", "After"], ["old", "old", "new", "new"])
    firefox.press("1")
    for key, name, colour in ((Keys.END, "After", "new"), (Keys.HOME, "Before", "old")):
        firefox.one("#split").send_keys(key)
        assert (names(), set(link_colours())) == ([name], {colour})
    firefox.press("3")
    firefox.until(lambda: "pixels changed" in firefox.one("#legend").text)
