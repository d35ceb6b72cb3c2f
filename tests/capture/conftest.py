import http.server
import socket
import threading
from dataclasses import dataclass, field

import pytest

from olhos.capture.camera import Camera

HEAD = '<!doctype html><meta charset="utf-8"><body style="margin: 0; font: 16px sans-serif">'


@pytest.fixture(scope="module")
def camera():
    camera = Camera(viewport=(640, 400))
    yield camera
    camera.close()


@dataclass
class Site:
    """Routes are pieces of HTML, or functions of the request."""

    url: str = ""
    routes: dict = field(default_factory=dict)
    requests: list = field(default_factory=list)
    over: threading.Event = field(default_factory=threading.Event)

    def page(self, html, path="/"):
        self.routes[path] = html
        return self.url + path

    @property
    def other_site_url(self):
        """The same server under a name that the browser keeps in another process."""
        return self.url.replace("127.0.0.1", "localhost")


@pytest.fixture
def make_site(serve):
    sites = []

    def make_site():
        sites.append(site := Site())

        class Handler(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                site.requests.append((self.path, self.headers))
                route = site.routes.get(self.path.partition("?")[0])
                if callable(route):
                    route(self)
                else:
                    self.answer(route or "Not here", 200 if route else 404)

            do_POST = do_CONNECT = do_GET

            def answer(self, body="", status=200, headers=()):
                self.send_response(status)
                for name, value in {"Content-Type": "text/html", **dict(headers)}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write((HEAD + body).encode() if body and isinstance(body, str) else body or b"")

            def log_message(self, *_):
                pass

        site.url = serve(Handler)
        return site

    yield make_site
    for site in sites:
        site.over.set()


@pytest.fixture
def site(make_site):
    return make_site()


@pytest.fixture
def closed_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]
