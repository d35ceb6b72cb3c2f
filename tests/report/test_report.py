"""The report, opened in the real browser."""

import dataclasses
import io
import itertools
import json
import re

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from olhos import Box, OlhosError
from olhos.capture.launch import find_browser
from olhos.claims import parse
from olhos.drift import Change, Drift
from olhos.report import annotate, section, write_report
from olhos.report.sections import text_section
from olhos.report.shown import ShownItem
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


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=find_browser()) as browser:
        yield browser


@pytest.fixture
def show(chromium, tmp_path):
    """Write a report and open it. It must raise no error in the page and ask for no other file."""
    trouble = []

    def show(*sections, **options):
        page = chromium.new_page(**options)
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.on("request", lambda r: r.is_navigation_request() or r.url.startswith("blob:") or trouble.append(r.url))
        page.goto(write_report(sections, tmp_path / "report.html").as_uri())
        return page

    yield show
    for context in chromium.contexts:
        context.close()
    assert trouble == []


def changed(screen, title, *causes, meaningful=True):
    changes = tuple(Change("colour", meaningful, f"{cause} on {title}", SPOT, cause) for cause in causes)
    return section(Drift(changes, 1, screen, screen), title)


def index(page):
    return page.locator("#index .text").all_inner_texts()


def test_failures_come_first(show, screen):
    passed = section(verification(screen, "confirmed"), "passes")
    page = show(passed, section(verification(screen, "confirmed", "not_found"), "fails"))
    assert page.inner_text("h1") == "1 of 2 checks failed"
    page.keyboard.press("g")
    assert index(page) == ["fails", "passes"]
    assert page.locator(".rows .label").all_inner_texts() == ["not found", "confirmed"]


def test_one_cause_is_one_row_and_the_unique_comes_first(show, screen):
    themed = [changed(screen, f"page {number}", "theme", "theme") for number in range(6)]
    page = show(*themed, changed(screen, "cart", "theme", "price"), changed(screen, "help", "shade", meaningful=False))
    assert index(page) == ["price on cart", "theme", "shade on help"]
    page.keyboard.press("j")
    assert "in 13 places on 7 screens" in page.inner_text("#subject")
    page.click("text=1 other on this screen")
    assert page.inner_text("#subject h2") == "cart"


def test_filters_and_search_narrow_the_index(show, screen):
    page = show(changed(screen, "cart", "price"), changed(screen, "help", "shade", meaningful=False))
    assert page.locator("#filters button").all_inner_texts() == ["All 2", "Failed 1", "Not failing 1"]
    page.click("#filters >> text=Not failing")
    assert index(page) == ["shade on help"]
    page.keyboard.type("/CART")
    assert page.inner_text("#empty") == "Nothing matches the filters."
    page.click("#filters >> text=All")
    assert index(page) == ["price on cart"]


def test_the_keyboard_lights_an_entrys_evidence(show, screen):
    page = show(section(verification(screen, "confirmed", "confirmed")))
    page.keyboard.type("nn")
    assert page.inner_text("li[aria-current] .number") == page.inner_text(".tag.lit") == "2"


def test_each_view_shows_before_and_after_and_says_which(show, drift, tmp_path):
    page = show(section(drift))

    def shown_after(key):
        page.keyboard.press(key)
        expect(page.locator("#window .loading")).to_have_count(0)
        with Image.open(io.BytesIO(page.locator("#window").screenshot())) as shot:
            colours = [shot.convert("RGB").getpixel((shot.width * share // 4, shot.height // 2)) for share in (1, 3)]
        return [*page.locator(".names .side:visible").all_inner_texts(), *colours]

    red, blue, magenta = (255, 0, 0), (0, 0, 255), (255, 0, 170)
    assert [shown_after(key) for key in "21"] == [["Before", "After", red, blue]] * 2
    page.focus("#split")
    assert [shown_after(key) for key in ("End", "t")] == [["After", blue, blue], ["Before", red, red]]
    assert shown_after("3")[1:] == [magenta, magenta]
    differing = (drift.screen.pixels != drift.reference.pixels).any(axis=2).sum()
    assert page.inner_text("#legend").startswith(f"{differing:,} pixels changed")


def test_of_500_screens_only_the_pictures_in_view_are_decoded(show, screen):
    screens = (dataclasses.replace(screen, png=screen.png + number.to_bytes(2)) for number in range(500))
    page = show(*(changed(each, f"page {number}", "theme") for number, each in enumerate(screens)))
    assert (index(page), page.locator(".rows > li").count()) == (["theme"], 100)
    page.click("#more")
    assert page.inner_text("#more") == "Show more (300 left)"
    assert page.locator("img").count() < 50
    # Rows take their true height as they come near, which moves the end of the list.
    page.wait_for_function(
        "(row) => (row.scrollIntoView(), row.querySelectorAll('img').length == 2)",
        arg=page.locator(".rows > li").last.element_handle(),
    )


SHOP = "<body style='margin: 0'>{}<p style='margin: 0'>Total <b>{}</b></p>{}<p>Prices include tax</p>"


def boxed(page, side):
    """The lit boxes of one picture, in its own pixels."""
    stage = page.locator(f".layer.{side}").bounding_box()
    boxes = (frame.bounding_box() for frame in page.locator(f".layer.{side} .lit > .frame").all())
    zoom = stage["width"] / 400
    return [
        Box(*(side / zoom for side in (b["x"] - stage["x"], b["y"] - stage["y"], b["width"], b["height"])))
        for b in boxes
    ]


def test_each_change_has_a_place_on_each_picture(show, render, shared_eyes):
    before = render(SHOP.format("", "$40.00", "<button style='display: block'>Pay</button>"), viewport="400x300")
    after = render(
        SHOP.format("<div style='height: 104px; background: gold'>Sale</div>", "$4.00", ""), viewport="400x300"
    )
    page = show(section(shared_eyes.changes(before, after)))

    def holds(screen, side):
        [box] = boxed(page, side)
        return [region.text for region in screen.regions if region.text and region.box.share_in(box.grown(1)) > 0.9]

    page.click(".what >> text=$40.00")
    assert (holds(before, "earlier"), holds(after, "picture")) == (["$40.00"], ["$4.00"])
    page.click(".what >> text=Pay")
    [gap], text = boxed(page, "picture"), {region.text: region.box for region in after.regions}
    assert holds(before, "earlier") == ["Pay"]
    assert text["$4.00"].y < gap.y <= gap.bottom <= text["Prices include tax"].y
    assert page.locator(".layer.picture .lit > .gap").count() == 1
    page.click(".what >> text=Sale")
    assert (holds(after, "picture"), holds(before, "earlier")) == (["Sale"], [])
    assert page.locator(".layer.earlier .lit > .gap").count() == 1


def test_far_apart_places_are_both_scrolled_to(show, render):
    tall = render("<p style='height: 4000px'>Top</p>", viewport="400x300", full_page=True)
    moved = Change("moved", True, "it moved", SPOT, earlier=SPOT.moved(0, 3500), later=SPOT.moved(0, 1500))
    page = show(section(Drift((moved,), 1, tall, tall)))
    for side in ("earlier", "picture"):
        expect(page.locator(f".layer.{side} .frame")).to_be_in_viewport()


def test_a_change_names_its_selector_and_properties_and_is_found_by_them(show, screen, render, shared_eyes):
    card = "<div id=card style='padding-top: {}px; border: 1px solid'>Blue mug</div><p>Total".format
    padded = section(shared_eyes.changes(*(render(card(top), viewport="400x300") for top in (8, 24))), "padded")
    page = show(changed(screen, "cart", "price"), padded)
    page.keyboard.type("/padding-top")
    page.keyboard.press("Escape")
    assert "price on cart" not in index(page)
    assert page.locator(".rule", has_text="padding-top 8px → 24px").first.locator("code").inner_text().endswith("#card")
    page.keyboard.type("/no such word")
    page.keyboard.press("Escape")
    page.keyboard.press("g")
    assert index(page) == ["cart", "padded"]


def test_a_reason_is_in_english_with_the_nearest_boxed_and_the_notation_folded(show, screen, shared_eyes):
    page = show(section(shared_eyes.verify(screen, [parse('exists(button("Pay now"))'), "there is a heading"])))
    page.keyboard.press("g")
    assert page.locator(".rows .label").all_inner_texts() == ["not found", "confirmed"]
    assert 'nothing matches the "Pay now" button; nearest: button "Pay"' in page.inner_text("#rows")
    assert ("button(" in page.inner_text("#rows"), page.locator("#window .near").count()) == (False, 1)
    page.click("text=Notation")
    assert 'exists(button("Pay now"))' in page.inner_text("#rows")


def test_numbers_cover_neither_the_picture_nor_each_other(show, screen):
    page = show(section(verification(screen, *["contradicted"] * 12)))
    expect(page.locator(".tag").last).to_have_attribute("style", re.compile("top"))
    boxes = [Box(**node.bounding_box()) for node in page.locator(".tag, .stage").all()]
    assert len(boxes) == 13
    assert not any(one.intersection(other) for one, other in itertools.combinations(boxes, 2))


def test_a_check_with_no_picture_and_a_picture_that_is_left_out_say_so(show, screen, monkeypatch):
    monkeypatch.setattr("olhos.report.page._MOST_BYTES", 0)
    failed = text_section("load", "/help", "", "390x844", "not loaded", [ShownItem("fail", "load", "HTTP 500", ())])
    page = show(failed, section(verification(screen, "unsure"), embed=False))
    assert (page.inner_text("#subject h2"), page.locator("#window").is_visible()) == ("HTTP 500", False)
    page.keyboard.press("j")
    expect(page.locator("#window")).to_contain_text("left out of the report")


def test_text_from_the_page_stays_text(show, screen):
    hostile = dataclasses.replace(screen, title=HOSTILE, target=HOSTILE, url="")
    page = show(section(verification(hostile, "contradicted", text=HOSTILE)))
    assert page.locator("main bdi").all_inner_texts().count(HOSTILE) == 4  # title, target, expectation and reason
    assert (page.locator("script").count(), page.locator("img[src=x]").count()) == (3, 0)


def test_without_scripts_the_failures_are_still_listed(show, screen):
    page = show(changed(screen, "cart", "price"), java_script_enabled=False)
    assert "price on cart" in page.inner_text("body")


@pytest.mark.parametrize("options", [{}, {"dark": True}, {"viewport": "390x844"}], ids=["light", "dark", "phone"])
def test_the_report_passes_the_audit(shared_eyes, screen, drift, tmp_path, options):
    results = (verification(screen, "confirmed", "unsure"), drift, shared_eyes.audit(screen))
    report = write_report(map(section, results), tmp_path / "report.html")
    audit = shared_eyes.audit(report, full_page=True, mask=[".stage", ".close-up"], **options)
    assert audit.findings == ()
    assert (audit.screen.pixels[0, 0].max() < 64) == ("dark" in options)


def test_a_comparison_names_its_sides(shared_eyes, screen):
    shown = section(shared_eyes.compare(screen, screen))
    assert (shown["ok"], shown["sides"], shown["summary"]) == (True, ["Mock", "Page"], "no differences")


def test_a_section_is_plain_data(screen, drift):
    for shown in map(section, (verification(screen, "unsure"), drift)):
        assert repr(json.loads(json.dumps(shown))) == repr(shown)


def test_a_picture_is_stored_once(screen, tmp_path):
    sections = [section(verification(screen, "unsure"), embed=embed) for embed in (False, False, True)]
    assert write_report(sections[:2], tmp_path / "report.html").read_text("utf-8").count("data:image/png") == 1
    report = write_report(sections, tmp_path / "new" / "report.html")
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


def test_the_marked_screenshots_numbers_leave_the_text_alone(render):
    screen = render("<p style='margin: 40px; line-height: 26px'>Above the total<br><b>Total</b><br>Below the total")
    [total] = [region for region in screen.regions if region.text == "Total"]
    result = Result("a total", "contradicted", 1, None, "", (Evidence(total.box, "text", "Total"),))
    with Image.open(annotate(Verification((result,) * 2, screen))) as marked:
        for line in (line for region in screen.regions for line in region.lines):
            edges = line.x + 1, line.y + 1, line.right - 1, line.bottom - 1
            assert marked.crop(edges).tobytes() == screen.image.crop(edges).tobytes()
