import http.server
import json

import pytest

import olhos

BASKET = """<!doctype html><meta charset="utf-8"><title>Basket</title><body style="font: 16px sans-serif">
<h1>Basket</h1><table><tr><th>Item<th>Price<tr><td>Apron<td>$12.50<tr><td>Lamp<td>$27.50</table>
<dl><dt>{caption}<dd>{total}</dl><label><input type=checkbox> Gift wrap</label> <button disabled>Pay</button>{extra}"""


@pytest.fixture
def basket(tmp_path):
    """Writes the one page anew, and gives its path."""

    def write(total="$40.00", caption="Total", extra=""):
        (page := tmp_path / "basket.html").write_text(BASKET.format(**locals()), "utf-8")
        return page

    return write


@pytest.fixture
def eyes(tmp_path, shared_eyes, monkeypatch):
    """A home of its own, with the run's browser."""
    monkeypatch.chdir(tmp_path)
    eyes = olhos.Eyes(tmp_path / ".olhos")
    eyes.__dict__.update(_camera=shared_eyes._camera, _encoder=shared_eyes._encoder)
    return eyes


@pytest.fixture
def model(serve, monkeypatch):
    """An endpoint that gives its `replies` in turn, and keeps the `requests`."""

    class Model(http.server.BaseHTTPRequestHandler):
        replies, requests, finish_reason = [], [], "stop"

        def do_POST(self):
            self.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(200)
            self.end_headers()
            choice = {"message": {"content": self.replies.pop(0)}, "finish_reason": self.finish_reason}
            self.wfile.write(json.dumps({"choices": [choice]}).encode())

        def log_message(self, *_):
            pass

    monkeypatch.setenv("OLHOS_READ_URL", f"{serve(Model)}/v1")
    monkeypatch.setenv("OLHOS_READ_MODEL", "scribe")
    return Model
