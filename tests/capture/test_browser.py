import os
import signal
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest

from olhos import OlhosError
from olhos.capture import launch
from olhos.capture.camera import Camera
from olhos.capture.cdp import Connection
from olhos.capture.launch import Browser, find_browser

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a shell")


@pytest.fixture
def camera(monkeypatch):
    """With a browser of its own, which a test may kill."""
    monkeypatch.setattr("olhos.capture.camera.Browser", Browser)
    with closing(Camera(viewport=(640, 400))) as camera:
        yield camera


def processes_of(connection):
    return {process["id"]: process["type"] for process in connection.call("SystemInfo.getProcessInfo")["processInfo"]}


def assert_all_end(pids):
    deadline = time.monotonic() + 20
    for pid in pids:
        with suppress(ProcessLookupError):
            while os.kill(pid, 0) is None and not is_zombie(pid):
                assert time.monotonic() < deadline, f"process {pid} was left behind"
                time.sleep(0.05)


def is_zombie(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].startswith("Z")


def test_no_browser_is_an_error(monkeypatch, tmp_path):
    monkeypatch.setenv("OLHOS_CHROME", str(tmp_path / "chrome"))
    with pytest.raises(OlhosError, match="not an executable file"):
        find_browser()
    monkeypatch.delenv("OLHOS_CHROME")
    monkeypatch.setattr(launch, "_candidates", lambda: iter([tmp_path / "chrome"]))
    with pytest.raises(OlhosError, match="No browser was found: install"):
        find_browser()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the installed browser is not found through PATH")
def test_the_newest_of_playwrights_browsers_is_the_last_resort(monkeypatch, tmp_path):
    for build in (999, 1200):
        (folder := tmp_path / f"chromium-{build}" / "chrome-linux64").mkdir(parents=True)
        (folder / "chrome").touch(0o755)
    monkeypatch.delenv("OLHOS_CHROME", raising=False)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path))
    assert find_browser() == folder / "chrome"


@posix
@pytest.mark.parametrize("content", ["#!/bin/sh\necho 'libnss3.so is missing' >&2", "libnss3"])
def test_a_browser_that_cannot_start_says_why(tmp_path, content):
    (broken := tmp_path / "chrome").write_text(content)
    broken.chmod(0o755)
    with pytest.raises(OlhosError, match=r"did not start \((libnss3.so is missing|Exec format error)\)"):
        Browser(broken)


@posix
@pytest.mark.parametrize("ending", ["close", "exit", "kill"])
def test_no_process_or_profile_is_left_behind(site, tmp_path_factory, ending):
    program = f"""
from olhos.capture.camera import Camera
camera = Camera()
camera.take({site.page("Hi")!r}, {{}})
print(*(process["id"] for process in camera._connection.call("SystemInfo.getProcessInfo")["processInfo"]), flush=True)
if input() == "close":
    camera.close()
    input()
"""
    scratch = tmp_path_factory.mktemp("t")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen(
        [sys.executable, "-c", program], env=os.environ | {"TMPDIR": str(scratch)}, **pipes
    ) as python:
        try:
            pids = [*map(int, python.stdout.readline().split())]
            assert pids
            assert any(scratch.iterdir())
            python.kill() if ending == "kill" else python.stdin.write(f"{ending}\n")
            assert_all_end(pids)
            deadline = time.monotonic() + 20
            while left := list(scratch.iterdir()):
                assert time.monotonic() < deadline, left
                time.sleep(0.05)
        finally:
            python.kill()


@posix
@pytest.mark.parametrize(("victim", "words"), [("renderer", "tab crashed"), ("browser", "browser closed")])
def test_a_death_during_a_capture_is_an_error_and_the_next_one_works(camera, site, victim, words):
    def kill(_):
        for pid, kind in processes_of(camera._connection).items():
            if kind == victim:
                os.kill(pid, signal.SIGKILL)

    site.page(kill, "/kill")
    with pytest.raises(OlhosError, match=words):
        camera.take(site.page("<img src=/kill>"), {"wait_for": "#never"})
    assert camera.take(site.page("Back"), {}).text_of() == "Back"


@posix
def test_a_browser_killed_between_captures_is_replaced(camera, site):
    camera.take(site.page("First"), {})
    (pid,) = (pid for pid, kind in processes_of(camera._connection).items() if kind == "browser")
    os.kill(pid, signal.SIGKILL)
    assert camera.take(site.page("Second"), {}).text_of() == "Second"


def test_attaching_borrows_the_log_in_and_leaves_the_tabs_as_they_were(make_site, monkeypatch):
    site, proxy = make_site(), make_site()
    for name in ("HTTP_PROXY", "http_proxy"):
        monkeypatch.setenv(name, proxy.url)
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    url = site.page(lambda request: request.answer(request.headers.get("Cookie", "none")))
    with closing(Browser(find_browser())) as browser, closing(Connection(browser.address)) as user:

        def tabs():
            return [t["targetId"] for t in user.call("Target.getTargets")["targetInfos"] if t["type"] == "page"]

        user.call("Storage.setCookies", {"cookies": [{"name": "user", "value": "ana", "url": url}]})
        own_tab = user.call("Target.createTarget", {"url": site.page("Mine", "/mine")})["targetId"]
        with closing(Camera(cdp="http://" + browser.address.split("/")[2])) as camera:
            assert camera.take(url, {"cookies": {"user": "guest"}}).text_of() == "user=guest"
            assert camera.take(url, {}).text_of() == "user=ana"
        assert tabs() == [own_tab]
    assert [path for path, _ in site.requests].count("/mine") == 1
    assert not proxy.requests


def test_attaching_to_nothing_is_an_error_that_keeps_the_key_to_itself(site, closed_port):
    with pytest.raises(OlhosError, match=f"No browser answers at 127.0.0.1:{closed_port}: start") as refusal:
        Camera(cdp=f"ws://127.0.0.1:{closed_port}/?token=hunter2").take(site.page("Hi"), {})
    assert "hunter2" not in str(refusal.value)
