"""Locators, frames and elements, as targets and as masks."""

import pytest

from olhos import OlhosError
from olhos.capture.targets import target_name

PAGE = """<p style="height: 20px">Outside</p>
<div role=dialog id=ask style="width: 200px; height: 80px">Delete? <b class=clock>12:01</b></div>
<p hidden class=clock>Gone</p><div id=one></div><div id=two></div>
<iframe src="{}" style="border: 5px solid; padding: 3px; width: 300px; height: 100px"></iframe><script>
for (const host of [one, two]) host.attachShadow({{mode: "open"}}).innerHTML = `<p>In ${{host.id}}</p>`;
</script>"""
FRAMED = '<p>Top <b>secret</b></p><p style="margin: 300px 20px; width: 120px; height: 30px; background: red">Far</p>'


@pytest.fixture
def url(site):
    site.page(FRAMED, "/framed")
    return site.page(PAGE.format(f"{site.other_site_url}/framed"))


def test_a_locator_is_a_target_and_a_mask(camera, url, tab):
    tab.goto(url)
    dialog = camera.take(tab.get_by_role("dialog"), {"mask": tab.locator(".clock")})
    assert (dialog.text_of(), dialog.box[2:], dialog.framing) == ("Delete?", (200, 80), "within role=dialog")
    assert dialog.target == target_name(tab.get_by_role("dialog")) == url
    assert camera.take(tab, {"within": tab.get_by_text("In two")}).text_of() == "In two"


def test_a_frame_and_what_is_in_it_are_targets_and_masks(camera, url, tab):
    tab.goto(url)
    frame = tab.frames[1]
    assert camera.take(frame, {"mask": [frame.locator("b")]}).text_of() == "Top"
    far = camera.take(tab.frame_locator("iframe").get_by_text("Far"), {})
    assert (far.text_of(), far.box[2:], far.image.getpixel((236, 56))) == ("Far", (120, 30), (255, 0, 0))
    assert frame.evaluate("scrollY") == 0


@pytest.mark.parametrize("name", ["chrome", "firefox"])
def test_an_element_is_a_target_and_a_mask(camera, url, name, request):
    (driver := request.getfixturevalue(name)).get(url)
    dialog = camera.take(driver.find_element("id", "ask"), {"mask": driver.find_elements("class name", "clock")})
    assert (dialog.text_of(), dialog.box[2:], dialog.framing) == ("Delete?", (200, 80), "within div#ask")
    driver.switch_to.frame(0)
    far = driver.find_elements("tag name", "p")[1]
    assert camera.take(far, {}).text_of() == far.text == "Far"


def test_a_locator_is_followed_when_its_element_moves_during_the_capture(camera, site, tab):
    html = """<p style="height: 900px">First</p><p>Wanted</p>
    <script>onscroll = () => (onscroll = null, document.body.insertAdjacentHTML("afterbegin", "<p>New</p>"))</script>"""
    tab.goto(site.page(html))
    assert camera.take(tab.get_by_text("Wanted"), {}).text_of() == "Wanted"
    assert tab.get_by_text("New").count() == 1


def test_expect_waits_for_a_locator(shared_eyes, site, tab):
    tab.goto(site.page("<button>Open</button><dialog id=ask><button>Yes</button> <button>No</button></dialog>"))
    tab.evaluate("setTimeout(() => ask.showModal(), 2200)")
    assert shared_eyes.expect(tab.get_by_role("dialog"), "two buttons", timeout=60).ok


def test_a_part_that_is_not_one_thing_on_this_page_is_an_error(camera, url, tab, monkeypatch):
    monkeypatch.setattr("olhos.capture.live.reader._GRACE", 0)
    tab.goto(url)
    for target, options, words in [
        (tab.get_by_text("Gone"), {}, "Nothing visible matches .*Gone"),
        (tab.locator("p"), {}, "3 visible elements match"),
        (tab.locator("#ask"), {"within": "b"}, "already a part"),
        (tab.context.new_page(), {"mask": tab.locator("b")}, "another page"),
        (url, {"mask": tab.locator("b")}, "give that page"),
        (tab, {"mask": tab}, "whole page"),
    ]:
        with pytest.raises(OlhosError, match=words):
            camera.take(target, options)
