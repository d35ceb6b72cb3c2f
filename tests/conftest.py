import contextlib
import functools
import http.server
import io
import itertools
import re
import subprocess
import sys
import threading
import types
from dataclasses import dataclass, field

import pytest

import olhos
from olhos.capture.camera import Camera
from olhos.capture.launch import Browser
from olhos.capture.own_page import OwnPage
from olhos.cli.app import main


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """With `--dist loadgroup` a file stays on one worker, and so do all the files that load the model themselves."""
    for item in items:
        folder = item.path.parent.name
        item.add_marker(pytest.mark.xdist_group(folder if folder == "encoder" else f"{folder}/{item.path.stem}"))


@pytest.fixture(scope="session", autouse=True)
def one_browser():
    """A browser's start costs as much as five captures, so all Cameras of a process open their tabs in the same one."""
    started = {}

    def borrow(executable, *arguments, **options):
        if executable not in started:
            started[executable] = Browser(executable, *arguments, **options)
        return types.SimpleNamespace(address=started[executable].address, close=lambda: None)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("olhos.capture.camera.Browser", borrow)
        yield
    for browser in started.values():
        browser.close()


@pytest.fixture(scope="session")
def shared_eyes(tmp_path_factory):
    """One home and one model for the whole run. It offers no proposals, which change no verdict and ask the model."""
    with olhos.Eyes(home=tmp_path_factory.mktemp("home")) as eyes, pytest.MonkeyPatch.context() as patch:
        patch.setattr(eyes, "_with_proposals", lambda result, **_: result)
        yield eyes


@pytest.fixture(scope="session")
def render_document(shared_eyes, tmp_path_factory):
    """Turn a whole HTML document into a Screen, in the real browser."""
    folder, numbers, unwiped = tmp_path_factory.mktemp("pages"), itertools.count(), Camera()

    def render_document(html, **options):
        (page := folder / f"{next(numbers)}.html").write_text(html, "utf-8")
        with pytest.MonkeyPatch.context() as patch:
            # Wiping the tab is a third of a capture's cost, and a page without scripts leaves nothing to wipe.
            if not re.search(r"(?i)script|\bon\w+=", html):
                patch.setattr(shared_eyes, "_camera", unwiped)
                patch.setattr(OwnPage, "leave", lambda _: True)
                patch.setattr(OwnPage, "reclaim", lambda *_: True)
            return shared_eyes.capture(page, **options)

    yield render_document
    unwiped.close()


@pytest.fixture(scope="session")
def render(render_document):
    """The same for a piece of HTML."""
    head = '<!doctype html><meta charset="utf-8"><body style="font: 16px sans-serif">'
    return lambda html, **options: render_document(head + html, **options)


@pytest.fixture
def cli(tmp_path):
    """Run the olhos command in this process, which spares it the start of Python and of a browser."""

    def cli(*arguments, cwd=tmp_path, typed=""):
        command = ["olhos", *map(str, arguments)]
        stdin, out, err = (io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8") for text in (typed, "", ""))
        with pytest.MonkeyPatch.context() as patch, contextlib.chdir(cwd), pytest.raises(SystemExit) as ending:
            for name, value in {"argv": command, "stdin": stdin, "stdout": out, "stderr": err}.items():
                patch.setattr(sys, name, value)
            patch.setattr(sys, "excepthook", sys.__excepthook__)  # typer replaces it
            main()
        return subprocess.CompletedProcess(
            command, ending.value.code, *(s.detach().getvalue().decode() for s in (out, err))
        )

    return cli


class QuietFiles(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def serve():
    """Start a loopback server for a folder or a request handler class, and return its origin."""
    servers = []

    def serve(what):
        handler = what if isinstance(what, type) else functools.partial(QuietFiles, directory=str(what))
        servers.append(server := http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        return f"http://127.0.0.1:{server.server_port}"

    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()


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
