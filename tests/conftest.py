import functools
import http.server
import itertools
import threading

import pytest

import olhos


@pytest.fixture(scope="session")
def shared_eyes(tmp_path_factory):
    """One browser and one model for the whole run."""
    with olhos.Eyes(home=tmp_path_factory.mktemp("home")) as eyes:
        yield eyes


@pytest.fixture(scope="session")
def render(shared_eyes, tmp_path_factory):
    """Turn a piece of HTML into a Screen, in the real browser."""
    folder, numbers = tmp_path_factory.mktemp("pages"), itertools.count()

    def render(html, **options):
        page = folder / f"{next(numbers)}.html"
        page.write_text(f'<!doctype html><meta charset="utf-8"><body style="font: 16px sans-serif">{html}', "utf-8")
        return shared_eyes.capture(page, **options)

    return render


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
