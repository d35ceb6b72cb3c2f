import base64
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from olhos import OlhosError
from olhos.capture import limits


def test_a_refused_connection_is_an_error(camera, closed_port):
    with pytest.raises(OlhosError, match="refused the connection: start the server"):
        camera.take(f"127.0.0.1:{closed_port}", {})


def test_a_missing_file_is_an_error(camera, tmp_path):
    with pytest.raises(OlhosError, match=r"gone\.html does not exist"):
        camera.take(tmp_path / "gone.html", {})


@pytest.mark.parametrize(("status", "body"), [(404, "Lost"), (500, ""), (503, "Lost")])
def test_an_error_status_is_an_error_unless_allowed(camera, site, status, body):
    url = site.page(lambda request: request.answer(body, status))
    with pytest.raises(OlhosError, match=f"HTTP {status}.*--allow-status"):
        camera.take(url, {})
    assert body in camera.take(url, {"allow_status": True}).text_of()


def test_a_redirect_by_script_is_followed_and_judged(camera, site, closed_port):
    site.page("Arrived", "/next")
    going = "Leaving<script>setTimeout(() => location = '{}', 50)</script>".format
    assert camera.take(site.page(going("/next")), {}).text_of() == "Arrived"
    with pytest.raises(OlhosError, match="HTTP 404"):
        camera.take(site.page(going("/gone")), {})
    with pytest.raises(OlhosError, match="refused"):
        camera.take(site.page(going(f"http://127.0.0.1:{closed_port}")), {})


@pytest.mark.parametrize(("status", "headers"), [(204, {}), (200, {"Content-Disposition": "attachment"})])
def test_no_content_and_downloads_do_not_give_the_previous_page(camera, site, status, headers):
    camera.take(site.page("Previous"), {})
    with pytest.raises(OlhosError, match="download or no content"):
        camera.take(site.page(lambda request: request.answer(b"", status, headers), "/file"), {})


def test_a_pdf_is_refused(camera, tmp_path):
    Image.new("RGB", (50, 50)).save(tmp_path / "bill.pdf")
    with pytest.raises(OlhosError, match=r"is a PDF|gave a download"):
        camera.take(tmp_path / "bill.pdf", {})


def test_a_server_that_never_answers_times_out(camera, site):
    with pytest.raises(OlhosError, match="timed out"):
        camera.take(site.page(lambda _: site.over.wait()), {"load_timeout": 0.5})


@pytest.mark.parametrize("script", ["for (;;);", "onload = () => setTimeout(() => { for (;;); })"])
def test_a_script_loop_times_out_and_the_next_capture_works(camera, site, script):
    with pytest.raises(OlhosError, match=r"timed out.*loop"):
        camera.take(site.page(f"Stuck<script>{script}</script>"), {"load_timeout": 1})
    assert camera.take(site.page("Free"), {}).text_of() == "Free"


def test_headers_and_auth_go_to_the_target_origin_alone(camera, make_site):
    site, other = make_site(), make_site()
    site.page(lambda request: request.answer("", 302, {"Location": f"{other.url}/redirected"}), "/away")
    url = site.page(f'Hi<img src="{other.url}/direct"><img src="/away"><script>fetch("/api")</script>')
    screen = camera.take(url.replace("//", "//ana:s%40cret@"), {"headers": {"X-Key": "k"}})
    sent = {path: (headers["X-Key"], headers["Authorization"]) for path, headers in site.requests + other.requests}
    assert sent["/"] == sent["/api"] == ("k", "Basic " + base64.b64encode(b"ana:s@cret").decode())
    assert sent["/direct"] == sent["/redirected"] == (None, None)
    assert screen.target == url
    camera.take(url, {})
    assert [headers["X-Key"] for path, headers in site.requests if path == "/"] == ["k", None]


@pytest.mark.parametrize("options", [{}, {"auth": ("ana", "wrong")}])
def test_a_demand_for_a_password_is_an_error(camera, site, options):
    url = site.page(lambda request: request.answer("Who?", 401, {"WWW-Authenticate": 'Basic realm="x"'}))
    with pytest.raises(OlhosError, match=r"HTTP 401.*--auth"):
        camera.take(url, options)


@pytest.mark.parametrize(
    "options",
    [
        {"cookies": {"id": "7"}},
        {"cookies": [{"name": "id", "value": "7", "domain": "127.0.0.1", "path": "/", "expires": -1}]},
        {"headers": {"Cookie": "id=7"}},
    ],
)
def test_cookies_are_sent(camera, site, options):
    url = site.page(lambda request: request.answer(request.headers.get("Cookie", "none")))
    assert camera.take(url, options).text_of() == "id=7"


def test_a_storage_state_logs_in(camera, site, tmp_path):
    state = {
        "cookies": [{"name": "id", "value": "7", "domain": "127.0.0.1", "path": "/", "sameSite": "Lax"}],
        "origins": [{"origin": site.url, "localStorage": [{"name": "user", "value": "Inês"}]}],
    }
    (file := tmp_path / "state.json").write_text(json.dumps(state, ensure_ascii=False), "utf-8-sig")
    url = site.page("<script>document.write(document.cookie, ' ', localStorage.user)</script>")
    assert camera.take(url, {"storage_state": file}).text_of() == "id=7 Inês"
    assert camera.take(url, {}).text_of() == "undefined"


@pytest.mark.parametrize("content", [None, "{hunter2", '["hunter2"]', '{"origins": ["hunter2"]}', '{"a": "hunter2"}'])
def test_a_bad_storage_state_is_named_and_not_quoted(camera, site, tmp_path, content):
    file = tmp_path / "state.json"
    if content:
        file.write_text(content)
    with pytest.raises(OlhosError, match=r"state\.json") as refusal:
        camera.take(site.page("Hi"), {"storage_state": file})
    assert "hunter2" not in str(refusal.value)


REMEMBERING = """<p id=out aria-busy=true>Reading</p><script>(async () => {
  const found = [document.cookie, localStorage.a, sessionStorage.a, name, history.state, scrollY,
    (await indexedDB.databases()).length, (await caches.keys()).length, await workers()];
  const remember = () => { document.cookie = "a=1"; localStorage.a = sessionStorage.a = window.name = "kept" };
  remember();
  onpagehide = remember;
  history.pushState("kept", "");
  await new Promise((done) => indexedDB.open("kept").onsuccess = done);
  await caches.open("kept");
  if (origin.startsWith("http")) await navigator.serviceWorker.register("/worker.js");
  out.textContent = "Found: " + found.filter(Boolean);
  out.ariaBusy = false;
})();
async function workers() {
  return origin.startsWith("http") && (await navigator.serviceWorker.getRegistrations()).length;
}
</script>"""


@pytest.mark.parametrize("kind", ["server", "file"])
def test_nothing_is_remembered_from_one_capture_to_the_next(camera, site, tmp_path, kind):
    site.page(lambda request: request.answer(b"//", 200, {"Content-Type": "text/javascript"}), "/worker.js")
    (file := tmp_path / "page.html").write_text(REMEMBERING)
    target = site.page(REMEMBERING) if kind == "server" else file
    assert [camera.take(target, {}).text_of() for _ in range(3)] == ["Found:"] * 3


def test_an_edited_resource_is_seen_however_long_it_may_be_cached(camera, site):
    url = site.page('<script src="/app.js"></script>')
    for word in ("before", "after"):
        body = f"document.write('{word}')".encode()
        site.page(lambda request, body=body: request.answer(body, 200, {"Cache-Control": "max-age=9999"}), "/app.js")
        assert camera.take(url, {}).text_of() == word


def test_viewport_scale_and_dark_mode_last_for_one_capture(camera, site):
    url = site.page(
        "<script>document.write([innerWidth, devicePixelRatio, matchMedia('(prefers-color-scheme: dark)').matches])"
        "</script>"
    )
    screen = camera.take(url, {"viewport": "300x200", "scale": 2, "dark": True})
    assert (screen.text_of(), screen.image.size, screen.viewport) == ("300,2,true", (600, 400), (300, 200))
    assert camera.take(url, {}).text_of() == "640,1,false"


def test_a_workspace_confines_what_a_file_can_load(camera, tmp_path, monkeypatch):
    (inside := tmp_path / "workspace").mkdir()
    (outside := tmp_path / "outside.html").write_text("Private")
    Image.new("RGB", (50, 50), "red").save(tmp_path / "red.png")
    (inside / "link.html").symlink_to(outside)
    (inside / "part.html").write_text("Public")
    frames = "".join(f'<iframe src="{name}" height=40></iframe>' for name in ("part", "../outside", "link"))
    (page := inside / "page.html").write_text(frames.replace('" h', '.html" h') + '<img src="../red.png">')
    (leaving := inside / "leaving.html").write_text("<script>location = '../outside.html'</script>")
    free = camera.take(page, {})
    assert free.text_of() == "Public Private Private"
    assert (free.pixels == (255, 0, 0)).all(axis=2).any()

    monkeypatch.setattr(camera, "workspace", inside)
    confined = camera.take(page, {})
    assert "Public" in confined.text_of()
    assert "Private" not in confined.text_of()
    assert not (confined.pixels == (255, 0, 0)).all(axis=2).any()
    for target in (outside, outside.as_uri(), inside / "link.html", tmp_path / "red.png", leaving):
        with pytest.raises(OlhosError, match="workspace"):
            camera.take(target, {})


def test_a_page_past_a_limit_is_refused(camera, site, monkeypatch):
    tall = site.page('<div style="height: 100000px">Top</div>')
    with pytest.raises(OlhosError, match="100,000 px tall, over the limit of 60,000"):
        camera.take(tall, {"full_page": True})
    assert camera.take(tall, {}).text_of() == "Top"
    with pytest.raises(OlhosError, match="over the limit of 89,000,000"):
        camera.take(tall, {"viewport": "9000x9000", "scale": 2})
    monkeypatch.setattr(limits, "MAX_ELEMENTS", 100)
    with pytest.raises(OlhosError, match="elements, over the limit"):
        camera.take(site.page("<i></i>" * 101), {})


def test_text_that_utf8_cannot_hold_is_cleaned(camera, site):
    screen = camera.take(site.page(r"<script>document.title = 'a\ud83d'; document.write('b\ud83d 😀')</script>"), {})
    assert (screen.title, screen.text_of()) == ("a\ufffd", "b\ufffd 😀")


def test_threads_can_take_turns(camera, site):
    for word in ("one", "two"):
        with ThreadPoolExecutor(1) as thread:
            assert thread.submit(camera.take, site.page(word), {}).result().text_of() == word
