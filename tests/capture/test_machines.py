"""What real machines do differently: snaps, sandboxes, silent browsers, certificates and strict cookies."""

import http.server
import shutil
import ssl
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from olhos import OlhosError
from olhos.capture import launch
from olhos.capture.camera import Camera
from olhos.capture.launch import Browser, find_browser

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="stands in for browsers with shell scripts")


def program(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{lines}\n")
    path.chmod(0o755)
    return path


@pytest.mark.parametrize("kind", ["link", "wrapper"])
def test_a_snap_gets_a_profile_that_it_shares_with_us(tmp_path, monkeypatch, kind):
    monkeypatch.setenv("HOME", str(tmp_path))
    common = tmp_path / "snap/chromium/common"
    confined = f'case "$*" in *--user-data-dir={common}/*) exec {find_browser()} "$@";; esac'
    if kind == "link":
        (tmp_path / "chromium").symlink_to(program(tmp_path / "bin/snap", confined))
        (command := tmp_path / "chrome").symlink_to(tmp_path / "chromium")
    else:
        command = program(tmp_path / "chromium-browser", f"{confined}\necho requires /snap/bin/chromium")
    with closing(Browser(command)):
        assert list(common.glob("*/DevToolsActivePort"))
    assert not list(common.iterdir())


def test_a_browser_that_opens_no_port_is_given_up_at_the_load_timeout(tmp_path, monkeypatch):
    monkeypatch.setattr(launch, "_SHORTEST_START", 0)
    camera = Camera(browser=program(tmp_path / "chrome", "exec sleep 600"))
    with pytest.raises(OlhosError, match=r"no debugging port in 0.3 s\. It may not be a Chromium, a policy"):
        camera.take("about:blank", {"load_timeout": 0.3})


def test_the_sandbox_is_switched_off_only_when_asked(tmp_path, monkeypatch):
    monkeypatch.setattr("os.geteuid", lambda: 1000)
    lines = 'case "$*" in *--no-sandbox*) echo unconfined;; *) echo "FATAL: No usable sandbox!";; esac >&2'
    chrome = program(tmp_path / "chrome", lines)
    with pytest.raises(OlhosError, match=r"no usable sandbox.*OLHOS_NO_SANDBOX=1"):
        Browser(chrome)
    monkeypatch.setenv("OLHOS_NO_SANDBOX", "1")
    with pytest.raises(OlhosError, match="unconfined"):
        Browser(chrome)


class CookieEcho(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"  # a connection that stays open must not carry the trust to the next capture

    def do_GET(self):
        body = self.headers.get("Cookie", "none").encode()
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def self_signed(tmp_path_factory):
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    pem = tmp_path_factory.mktemp("tls") / "localhost.pem"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    subprocess.run([*request.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), CookieEcho) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
        server.handle_error = lambda *_: None  # the browser hangs up on a certificate that it refuses
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"https://localhost:{server.server_port}/"
        server.shutdown()


def test_a_self_signed_page_is_accepted_only_by_the_capture_that_asks(camera, self_signed):
    assert camera.take(self_signed, {"ignore_https_errors": True}).text_of() == "none"
    with pytest.raises(OlhosError, match="certificate"):
        camera.take(self_signed, {})


@pytest.mark.parametrize("secure", [True, False], ids=["https", "http"])
def test_cookies_with_a_strict_prefix_are_sent(camera, self_signed, serve, secure):
    url = self_signed if secure else serve(CookieEcho).replace("127.0.0.1", "localhost")
    cookies = [
        {"name": "__Host-a", "value": "1"},
        {"name": "__Host-b", "value": "2", "domain": ".localhost", "path": "/app"},
        {"name": "__Secure-c", "value": "3"},
    ]
    sent = camera.take(url, {"cookies": cookies, "ignore_https_errors": secure}).text_of()
    assert sorted(sent.split("; ")) == ["__Host-a=1", "__Host-b=2", "__Secure-c=3"]
