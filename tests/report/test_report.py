"""The report, opened in the real browser."""

import dataclasses
import json

import pytest
from PIL import Image
from playwright.sync_api import sync_playwright

from olhos import Box, OlhosError
from olhos.capture.launch import find_browser
from olhos.report import annotate, section, write_report
from olhos.verify.result import Evidence, Result, Verification

HOSTILE = '</bdi></title></svg><script>document.title="run"</script><img src=x> & {{ 7*7 }}'
SPOT = Box(100, 100, 80, 40)


def verification(screen, *verdicts, text="a button"):
    evidence = (Evidence(SPOT, "button", text),)
    return Verification(tuple(Result(text, verdict, 0.7, 0.5, text, evidence) for verdict in verdicts), screen)


@pytest.fixture(scope="module")
def screen(render):
    return render("<h1>Checkout</h1><button>Pay</button>")


@pytest.fixture(scope="module")
def drift(render, shared_eyes):
    def coloured(colour):
        page = render(f'<div style="position:fixed; inset:0; background:{colour}; padding:60px">Total</div>')
        return dataclasses.replace(page, target="report")

    shared_eyes.mark(coloured("#f00"))
    return shared_eyes.drift(coloured("#00f"))


@pytest.fixture
def show(tmp_path):
    """Write a report and open it. It must raise no error in the page and ask for no other file."""
    trouble = []
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=find_browser()) as browser:

        def show(*sections):
            page = browser.new_page()
            page.on("console", lambda message: trouble.append(message.text))
            page.on("pageerror", trouble.append)
            page.on("request", lambda request: request.is_navigation_request() or trouble.append(request.url))
            page.goto(write_report(sections, tmp_path / "report.html").as_uri())
            return page

        yield show
    assert trouble == []


def test_failures_come_first_and_open(show, screen):
    passed = section(verification(screen, "confirmed"), "passes")
    page = show(passed, section(verification(screen, "confirmed", "not_found"), "fails"))
    assert page.inner_text("h1") == "1 of 2 checks failed"
    assert page.locator("h2 bdi").all_inner_texts() == ["fails", "passes"]
    assert page.locator("li:visible .label").all_inner_texts() == ["not found", "confirmed"]


def test_the_keyboard_opens_a_check_and_lights_its_evidence(show, screen):
    page = show(*[section(verification(screen, "confirmed", "confirmed"))] * 2)
    for key in ("Tab", "Enter", "Tab", "Tab", "Tab", "Tab", "Tab"):
        page.keyboard.press(key)
    assert page.inner_text("li:focus .number") == "2"
    assert page.text_content(".lit text") == "2"


def test_the_slider_shows_before_and_after(show, drift, tmp_path):
    page = show(section(drift))

    def shown_after(key):
        page.press("input[type=range]", key)
        page.locator(".stage").screenshot(path=tmp_path / "stage.png")
        with Image.open(tmp_path / "stage.png") as stage:
            return [stage.convert("RGB").getpixel((stage.width * share // 4, stage.height // 2)) for share in (1, 3)]

    red, blue = (255, 0, 0), (0, 0, 255)
    assert [shown_after(key) for key in ("ArrowLeft", "End", "Home")] == [[red, blue], [red, red], [blue, blue]]


def test_text_from_the_page_stays_text(show, screen):
    hostile = dataclasses.replace(screen, title=HOSTILE, target=HOSTILE)
    page = show(section(verification(hostile, "contradicted", text=HOSTILE)))
    assert page.locator("bdi").all_inner_texts().count(HOSTILE) == 4  # title, target, expectation and reason
    assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)


@pytest.mark.parametrize("options", [{}, {"dark": True}, {"viewport": "390x844"}], ids=["light", "dark", "phone"])
def test_the_report_passes_the_audit(shared_eyes, screen, drift, tmp_path, options):
    results = (verification(screen, "confirmed", "unsure"), drift, shared_eyes.audit(screen))
    report = write_report(map(section, results), tmp_path / "report.html")
    audit = shared_eyes.audit(report, full_page=True, mask=".stage", **options)
    assert audit.findings == ()
    assert (audit.screen.pixels[0, 0].max() < 64) == ("dark" in options)


def test_a_comparison_names_its_sides(shared_eyes, screen):
    shown = section(shared_eyes.compare(screen, screen))
    assert (shown["ok"], shown["sides"], shown["summary"]) == (True, ["Mock", "Page"], "no differences")


def test_a_section_is_plain_data(screen, drift):
    for shown in map(section, (verification(screen, "unsure"), drift)):
        assert repr(json.loads(json.dumps(shown))) == repr(shown)


def test_a_picture_is_stored_once(screen, tmp_path):
    report = write_report([section(verification(screen, "unsure"))] * 3, tmp_path / "new" / "report.html")
    assert report.read_text("utf-8").count("data:image/png") == 1


def test_a_folder_is_not_a_report(tmp_path):
    with pytest.raises(OlhosError, match="is a folder"):
        write_report([], tmp_path)


def test_the_marked_screenshot_has_the_boxes_and_leaves_the_capture_alone(render, shared_eyes):
    screen = render("<p>Checkout</p>", scale=2)
    path = annotate(verification(screen, "contradicted"))
    assert path.parent == shared_eyes.home / "captures" / "marked"
    with Image.open(path) as marked:
        assert [marked.getpixel((x, 240)) for x in (198, 280)] == [(209, 32, 47), (255, 255, 255)]
    assert screen.path.read_bytes() == screen.png
