"""Who can reach the review's server, and how it starts and ends."""

import contextlib
import http.client
import json
import select
import signal
import socket
import socketserver
import subprocess
import sys
import threading
import urllib.parse

import pytest
from playwright.sync_api import expect

from olhos import OlhosError
from olhos.review.server import ReviewServer

REFUSED = {
    "no key": {"path": "/decide"},
    "another key": {"path": "/another/decide"},
    "another site": {"Origin": "https://other.example"},
    "another local port": {"Origin": "http://127.0.0.1:1"},
    "a name that resolves here": {"Host": "other.example", "Origin": "http://other.example"},
    "a form": {"Content-Type": "text/plain"},
}


@pytest.mark.parametrize("change", REFUSED.values(), ids=REFUSED)
def test_only_the_page_itself_can_decide(server, project, states, change):
    def post(path=f"/{server.key}/decide", **headers):
        step = {"seen": ["pending"] * 2, "wanted": ["approved"] * 2}
        body = json.dumps({"steps": {project.review().pending().screens[0].id: step}})
        with contextlib.closing(http.client.HTTPConnection(*server.server_address)) as connection:
            connection.request("POST", path, body, {"Content-Type": "application/json", **headers})
            return connection.getresponse().status, states()[0]

    assert server.server_address[0] == "127.0.0.1"
    assert [post(**change), post()] == [(403, "pending"), (200, "approved")]


def test_a_port_in_use_is_named(server, project):
    with pytest.raises(OlhosError, match="Cannot listen on port"):
        ReviewServer(project.review(), server.server_address[1])


def test_the_page_decides_through_a_tunnel(server, tab, states):
    class Forward(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(server.server_address) as far, contextlib.suppress(ConnectionError):
                other = {far: self.request, self.request: far}
                while data := (end := select.select(other, [], [])[0][0]).recv(65536):
                    other[end].sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Forward) as tunnel:
        tunnel.daemon_threads = True
        threading.Thread(target=tunnel.serve_forever, args=(0.02,), daemon=True).start()
        tab.goto(f"http://localhost:{tunnel.server_address[1]}/{server.key}/")
        tab.keyboard.type("ga")
        expect(tab.locator("#message")).to_contain_text("1 screen saved")
        tunnel.shutdown()
    assert states() == ["approved", "pending"]


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a shell script and SIGINT")
def test_the_command_opens_a_browser_and_frees_its_port(project, chromium, tmp_path, monkeypatch):
    (browser := tmp_path / "browser").write_text('#!/bin/sh\necho "$1"\n')
    browser.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(browser))
    start = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); from olhos.cli.app import main"
    command = [sys.executable, "-c", f"{start}; main()", "review", "--home", project.home]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as review:
        try:
            url, opened = (review.stdout.readline().strip() for _ in range(2))
            assert urllib.parse.urlsplit(url).path not in opened  # other users can read a command line
            with chromium.new_page() as tab:
                tab.goto(opened)
                expect(tab.locator("h1")).to_have_text("2 changes to review on 2 screens")
        finally:
            review.send_signal(signal.SIGINT)
        assert (review.wait(), review.stderr.readlines()[-1]) == (0, "2 changes to review on 2 screens.\n")
    ReviewServer(project.review(), urllib.parse.urlsplit(url).port).server_close()
