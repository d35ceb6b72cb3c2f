"""Pages read by script: in Firefox, and in Chromium, where DevTools gives the right answer to compare with."""

import pytest
from selenium import webdriver

from olhos import Box, OlhosError
from olhos.capture.live.scripted import ScriptedPage

RICH = """<style>
  .badge::before { content: "No. " attr(data-n) " "; } .badge::after { content: "\\2605" / "star"; }
  .tick { position: relative; padding-left: 30px } .tick input { position: absolute; opacity: 0 }
  .tick::before { content: ""; position: absolute; left: 2px; top: 1px; width: 16px; height: 16px; background: green }
  .over { position: absolute; inset: 0; background: white } p { margin: 2px; position: relative }
</style>
<h3 style="text-transform: uppercase; margin: 0">Order <span class=badge data-n=7>shipped</span></h3>
<p style="width: 150px">A sentence   that wraps over 😀 three lines or so</p>
<label class=tick><input type=checkbox checked>Gift</label> <input id=note placeholder=Note>
<select><option>Small<option selected>Large</select> <textarea rows=1>Draft</textarea> <input type=submit value=Send>
<details><summary>More</summary>Folded <b>away</b></details>
<p>Covered<i class=over></i></p><p style="z-index: 0">Above<i class=over style="z-index: -1"></i></p>
<p style="opacity: 0">Transparent</p><p hidden>Hidden</p><p style="visibility: hidden">Invisible</p>
<div style="height: 0; overflow: hidden">Clipped</div><div style="content-visibility: hidden">Skipped</div>
<div id=host><b>Slotted</b><u slot=nowhere>Unslotted</u></div><span style="display: contents">Contents</span>
<svg width=80 height=20><text y=15>Vector</text></svg>
<div style="overflow: hidden; height: 1px"><div popover id=tip style="inset: 60px 0 auto auto">On top</div></div>
<script>
host.attachShadow({mode: "open"}).innerHTML = "Shadow <slot></slot>";
note.value = "typed"; note.focus(); tip.showPopover();
</script>"""
RICH_TEXT = (
    "ORDER NO. 7 SHIPPED★ A sentence that wraps over 😀 three lines or so Gift Send More Above Shadow Slotted "
    "Contents Vector On top"
)


@pytest.fixture(params=["firefox", "playwright"])
def scripted(request, monkeypatch):
    if request.param == "playwright":
        monkeypatch.setenv("OLHOS_SCRIPT_READER", "1")
    return request.getfixturevalue(f"on_{request.param}")


def facts(screen):
    return [(r.role, r.text, r.label, r.value, r.placeholder, r.states, r.parent) for r in screen.regions]


def test_a_script_reads_what_devtools_reads(camera, site, on_playwright, monkeypatch):
    on_playwright.go(site.page(RICH))
    expected = camera.take(on_playwright.target, {})
    monkeypatch.setenv("OLHOS_SCRIPT_READER", "1")
    monkeypatch.setattr(on_playwright.target.context, "new_cdp_session", None)
    screen = camera.take(on_playwright.target, {})
    assert facts(screen) == facts(expected)
    for found, right in zip(screen.regions, expected.regions, strict=True):
        assert found.box == pytest.approx(right.box, abs=2), found
    assert screen.blind_spots == expected.blind_spots


def test_firefox_shows_what_chromium_shows(camera, site, on_firefox):
    on_firefox.go(url := site.page(RICH))
    screen, expected = camera.take(on_firefox.target, {}), camera.take(url, {})
    assert screen.text_of() == expected.text_of() == RICH_TEXT
    assert facts(screen) == facts(expected)
    assert (screen.target, screen.url, screen.blind_spots) == (url, url, ())
    assert screen.browser.startswith("Firefox ")


def test_frames_of_any_site_are_read_and_the_driver_stays_in_its_own(camera, site, scripted):
    frame = '<iframe src="{}" style="position: absolute; left: 50px; top: 40px; border: 0"></iframe>'.format
    site.page('<button style="position: absolute; width: 60px; height: 30px">Inner</button>', "/inner")
    site.page("Middle" + frame(f"{site.url}/inner"), "/middle")
    scripted.go(site.page("Outer" + frame(f"{site.other_site_url}/middle")))
    if selenium := hasattr(scripted.target, "switch_to"):
        scripted.target.switch_to.frame(0)
    screen = camera.take(scripted.target, {})
    assert screen.text_of() == "Outer Middle Inner"
    assert next(region.box for region in screen.regions if region.text == "Inner") == Box(100, 80, 60, 30)
    assert scripted.run("location.pathname") == ("/middle" if selenium else "/")


def test_what_a_script_cannot_read_is_a_blind_spot(camera, site, scripted):
    html = """<style>div, x-a { display: block; height: 40px } ol li::before { content: counter(list-item) }</style>
    <div id=shut></div><x-a id=custom>Light</x-a><div></div><div style="border: 2px solid; border-radius: 9px"></div>
    <x-a>Plain</x-a><ol style="margin: 0; list-style: none"><li>Step</ol><script>
    customElements.define("x-a", class extends HTMLElement {});
    for (const host of [shut, custom]) host.attachShadow({mode: "closed"}).innerHTML = "Error: declined <slot></slot>";
    </script>"""
    scripted.go(site.page(html))
    spots = camera.take(scripted.target, {}).blind_spots
    assert [(spot.kind, round(spot.box.y / 40), spot.chosen) for spot in spots] == [
        ("script", row, False) for row in (0, 1, 5)
    ]


def test_a_password_does_not_leave_the_page(camera, site, scripted, monkeypatch):
    html = """<input type=password value=hunter1><input type=password id=typed><input type=hidden value=hunter3>
    <input autocomplete=new-password value=hunter4><textarea style="-webkit-text-security: disc">hunter5</textarea>
    <p style="-webkit-text-security: disc">hunter6</p><script>typed.value = "hunter2"</script>"""
    replies, send = [], ScriptedPage.send
    monkeypatch.setattr(ScriptedPage, "send", lambda *arguments: replies.append(send(*arguments)) or replies[-1])
    scripted.go(site.page(html))
    assert [region.value for region in camera.take(scripted.target, {}).regions if region.value] == ["•"] * 4
    assert "new-password" in str(replies)
    assert "hunter" not in str(replies)


def test_a_strict_security_policy_does_not_stop_the_script(camera, site, scripted):
    scripted.go(
        site.page(lambda request: request.answer("Strict", 200, {"Content-Security-Policy": "default-src 'none'"}))
    )
    assert camera.take(scripted.target, {}).text_of() == "Strict"


def test_a_paused_clock_does_not_stop_the_script(camera, site, tab, monkeypatch):
    monkeypatch.setenv("OLHOS_SCRIPT_READER", "1")
    tab.clock.install(time=0)
    tab.goto(site.page("Paused"))
    tab.clock.pause_at(1000)
    assert camera.take(tab, {"load_timeout": 10}).text_of() == "Paused"


def test_firefoxs_error_page_is_an_error(camera, on_firefox, closed_port):
    with pytest.raises(Exception, match="neterror"):
        on_firefox.go(f"http://127.0.0.1:{closed_port}")
    with pytest.raises(OlhosError, match="error page"):
        camera.take(on_firefox.target, {})


def test_on_a_grid_a_frame_is_read_or_is_a_blind_spot(camera, site, chrome, chrome_options, monkeypatch):
    site.page("Error: payment failed", "/inner")
    with webdriver.Remote(chrome.service.service_url, options=chrome_options) as remote:
        remote.get(site.page(f'Checkout<iframe src="{site.other_site_url}/inner"></iframe>'))
        screen = camera.take(remote, {})
        assert (screen.text_of(), [(s.kind, s.chosen) for s in screen.blind_spots]) == ("Checkout", [("frame", False)])
        # This grid passes no DevTools command on.
        remote.command_executor.add_command("unknown", "POST", "/session/$sessionId/unknown")
        monkeypatch.setattr(remote, "execute_cdp_cmd", lambda *_: remote.execute("unknown", {}))
        screen = camera.take(remote, {})
        assert (screen.text_of(), screen.blind_spots) == ("Checkout Error: payment failed", ())
