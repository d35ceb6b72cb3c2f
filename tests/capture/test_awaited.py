"""A page that is still working has not shown its answer, whoever holds it."""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.async_api import async_playwright

import olhos
from olhos import OlhosError
from olhos.capture import pending
from olhos.capture.launch import find_browser
from olhos.capture.live.adapters import start_watching
from olhos.claims import absent, count, error, every, exists, item, says

NO_ERROR = absent(error())
ORDERS = """<h1>Orders</h1><ul><li>Order one<li>Order two</ul>
<button id=save onclick="ask()">Save</button><p id=out></p>
<script>
const fail = () => Object.assign(out, {role: "alert", textContent: "Error: could not save"});
const ask = () => fetch("/api/save?token=hunter2").then((reply) => reply.ok ? reply.text() : fail());
</script>"""


@pytest.fixture(params=["playwright", "chrome", "firefox"])
def live(request):
    return request.getfixturevalue(f"on_{request.param}")


@pytest.fixture
def release(site):
    """Holds /api/save until it is called with a status."""
    released, statuses = threading.Event(), [200]
    site.page(lambda request: (released.wait(60), request.answer("Done", statuses[-1])), "/api/save")
    yield lambda status: (statuses.append(status), released.set())
    released.set()


@pytest.fixture
def new_window(request):
    """A Selenium browser in a window that olhos has never looked at."""

    def open_in(name):
        driver = request.getfixturevalue(name)
        first = driver.current_window_handle
        driver.switch_to.new_window("tab")
        request.addfinalizer(lambda: (driver.close(), driver.switch_to.window(first)))
        return driver

    return open_in


def awaited(screen):
    return [spot.note for spot in screen.blind_spots if spot.kind == "request" and not spot.chosen]


def test_verify_is_unsure_of_what_an_answer_could_change_and_names_the_request(shared_eyes, site, release):
    url = site.page(ORDERS + "<script>ask()</script>")
    claims = [NO_ERROR, count(item(), 2), every(item(), says("Order")), exists(item())]
    result = shared_eyes.verify(url, claims, load_timeout=3)
    assert [each.verdict for each in result.results] == ["unsure"] * 3 + ["confirmed"]
    assert all("GET /api/save:" in each.reason for each in result.results[:3])
    assert "hunter2" not in str(result.to_dict())
    assert shared_eyes.verify(url, claims, ignore_requests=["/api/"]).ok
    release(200)
    assert shared_eyes.verify(url, claims).ok


@pytest.mark.parametrize("status", [200, 400])
def test_expect_waits_for_the_answer_even_if_no_pixel_changes(shared_eyes, site, release, status):
    url = site.page(ORDERS + "<script>ask()</script>")
    threading.Timer(3, release, [status]).start()
    if status == 200:
        assert not awaited(shared_eyes.expect(url, NO_ERROR, timeout=30).screen)
    else:
        with pytest.raises(AssertionError, match="0/1 confirmed"):
            shared_eyes.expect(url, NO_ERROR, timeout=4)


def test_expect_looks_again_when_only_what_lies_below_the_window_changes(shared_eyes, site):
    below = '<p style="height: 2000px"></p><p id=late role=alert>Error: could not save</p>'
    url = site.page(f"<h1>Orders</h1>{below}<script>setTimeout(() => late.textContent = '', 2500)</script>")
    assert shared_eyes.expect(url, NO_ERROR, timeout=30).ok


ASKERS = {
    "a worker": "new Worker(URL.createObjectURL(new Blob([`fetch('${origin}/api/save')`])))",
    "a script on its way": "document.body.append(Object.assign(document.createElement('script'), {src: '/api/save'}))",
    "a foreign frame": "out.innerHTML = `<iframe src='${origin.replace('127.0.0.1', 'localhost')}/in'></iframe>`",
}


@pytest.mark.parametrize("script", ASKERS.values(), ids=ASKERS)
def test_every_part_of_a_page_can_await_an_answer(camera, site, release, script):
    site.page("<script>fetch('/api/save')</script>", "/in")
    with camera.watch(
        site.page(f"{ORDERS}<script>onload = () => {{ {script} }}</script>"), {"load_timeout": 5}
    ) as shoot:
        deadline = time.monotonic() + 20
        while "/api/save" not in str(awaited(shoot())):
            assert time.monotonic() < deadline
        release(200)
        while awaited(shoot()):
            assert time.monotonic() < deadline


def test_a_click_in_our_own_tab_leaves_its_request_awaited(camera, site, release):
    tab = camera.open(site.page(ORDERS), {"load_timeout": 3})
    tab.click(*next(region.box.centre for region in tab.screen().regions if region.text == "Save"))
    assert "GET /api/save" in awaited(tab.screen())[0]
    release(400)
    screen = tab.screen()
    assert ("could not save" in screen.text_of(), awaited(screen)) == (True, [])
    tab.close()


def test_a_live_page_awaits_what_a_click_asked(shared_eyes, site, live, release):
    live.go(site.page(ORDERS))
    shared_eyes.expect(live.target, NO_ERROR, timeout=30)
    live.run("save.click()")
    with pytest.raises(AssertionError, match=r"unsure .*GET /api/save"):
        shared_eyes.expect(live.target, NO_ERROR, timeout=0)
    release(200)
    shared_eyes.expect(live.target, NO_ERROR, timeout=30)


def test_playwright_tells_of_requests_from_before_the_first_look(camera, site, tab, release, closed_port):
    site.page(lambda _: site.over.wait(), "/never")
    tab.goto(site.page("<script>fetch('/never')</script>", "/before"))
    tab.goto(site.page(ORDERS))
    tab.evaluate(f"Promise.allSettled([fetch('/gone'), fetch('/'), fetch('http://127.0.0.1:{closed_port}')])")
    tab.click("#save")
    tab.evaluate("history.pushState(0, '', '/moved')")
    options = {"load_timeout": 2}
    (note,) = awaited(camera.take(tab, options))
    assert "GET /api/save" in note
    tab.evaluate("history.pushState(0, '', '/again')")
    assert awaited(camera.take(tab, options)) == [note]
    tab.goto(site.url)
    assert not awaited(camera.take(tab, options))


def test_async_playwright_awaits_a_request_too(site, release, tmp_path):
    async def check():
        async with async_playwright() as playwright, olhos.AsyncEyes(home=tmp_path) as eyes:
            page = await (await playwright.chromium.launch(executable_path=find_browser())).new_page()
            await page.goto(site.page(ORDERS))
            await page.click("#save")
            with pytest.raises(AssertionError, match=r"unsure .*GET /api/save"):
                await eyes.expect(page, NO_ERROR, timeout=0)
            release(200)
            await eyes.expect(page, NO_ERROR, timeout=30)

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, check()).result()


@pytest.mark.parametrize("name", ["chrome", "firefox"])
@pytest.mark.parametrize("cause", ["load", "click"])
def test_selenium_gives_time_to_what_came_before_the_first_look(shared_eyes, site, release, new_window, name, cause):
    driver = new_window(name)
    driver.get(site.page(ORDERS + "<script>ask()</script>" * (cause == "load")))
    if cause == "click":
        driver.find_element("id", "save").click()
    threading.Timer(1.5, release, [400]).start()
    assert shared_eyes.verify(driver, NO_ERROR).results[0].verdict == "contradicted"


def test_a_chrome_that_is_watched_early_names_a_request_at_the_first_look(camera, site, release, new_window):
    start_watching(driver := new_window("chrome"))
    driver.get(site.page(ORDERS + "<script>ask()</script>"))
    assert "GET /api/save" in awaited(camera.take(driver, {"load_timeout": 2}))[0]


ENDLESS = """
new EventSource("/events");
fetch("/events").then((reply) => reply.body.getReader().read());
fetch("/lines").then((reply) => reply.body.getReader().read());
fetch("/unread", {method: "POST"});
setInterval(() => fetch("/poll?_=" + Date.now()), 120);
(function poll() { fetch("/held").then((reply) => reply.text()).then(poll) })();
new Worker("/worker.js"); new SharedWorker("/worker.js");
"""


@pytest.fixture
def endless(site):
    def stream(kind):
        return lambda request: (request.answer(b":\n\n", 200, {"Content-Type": kind}), site.over.wait())

    site.page(stream("text/event-stream"), "/events")
    site.page(stream("application/x-ndjson"), "/lines")
    site.page(lambda request: request.answer("Noted", 200, {"Cache-Control": "no-store"}), "/unread")
    site.page(lambda request: (time.sleep(0.1), request.answer("None")), "/poll")
    site.page(lambda request: (time.sleep(1.1), request.answer("None")), "/held")
    site.page(lambda request: request.answer(b"//", 200, {"Content-Type": "text/javascript"}), "/worker.js")
    return ENDLESS


def test_streams_and_polls_do_not_hold_up_a_url(shared_eyes, site, endless):
    result = shared_eyes.verify(site.page(f"{ORDERS}<script>{endless}</script>"), NO_ERROR)
    assert result.ok, result


def test_streams_and_polls_do_not_hold_up_a_live_page(shared_eyes, site, live, endless):
    live.go(site.page(ORDERS))
    shared_eyes.capture(live.target, ignore_requests="*")
    live.run(endless + "0")
    shared_eyes.expect(live.target, NO_ERROR, timeout=20)
    live.go("about:blank")


def test_a_request_that_is_held_open_for_good_is_given_up_and_named(shared_eyes, site, release, monkeypatch):
    monkeypatch.setattr(pending, "_HELD_OPEN", 0)
    result = shared_eyes.expect(site.page(ORDERS + "<script>ask()</script>"), NO_ERROR, timeout=30, load_timeout=3)
    assert "holds GET /api/save open" in result.results[0].reason


@pytest.mark.parametrize("status", [404, 500])
def test_a_live_page_that_answered_with_an_error_is_an_error(camera, site, live, status):
    live.go(site.page(lambda request: request.answer("Lost", status)))
    with pytest.raises(OlhosError, match=f"HTTP {status}: pass allow_status=True"):
        camera.take(live.target, {})
    assert camera.take(live.target, {"allow_status": True}).text_of() == "Lost"
    live.go(site.page("Found"))
    assert camera.take(live.target, {}).text_of() == "Found"


def test_playwright_tells_the_status_where_the_browser_does_not(camera, site, tab, monkeypatch):
    monkeypatch.setenv("OLHOS_SCRIPT_READER", "1")
    tab.add_init_script("delete PerformanceResourceTiming.prototype.responseStatus")
    site.page(lambda request: request.answer("Lost", 500), "/lost")
    for _ in ("before the first look", "after it"):
        tab.goto(f"{site.url}/lost")
        with pytest.raises(OlhosError, match="HTTP 500"):
            camera.take(tab, {})
        tab.goto(site.page("Found"))
        assert camera.take(tab, {}).text_of() == "Found"
