"""A small app to test: a log-in page and a dashboard. Run `python shop.py` to look at it.

Its broken build has the faults that pass a DOM assertion and fail a person: the error is in the page but transparent,
the toast lies under the header, and a figure is cut off by its card.
"""

import json
import secrets
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PAGES = Path(__file__).with_name("pages")
ACCOUNT = {"email": "ana@example.com", "password": "correct horse"}
FIGURES = {"Revenue": "$40,000", "Orders": "312", "Refunds": "4"}


class Shop(ThreadingHTTPServer):
    def __init__(self, broken=False):
        super().__init__(("127.0.0.1", 0), Handler)
        self.stylesheets = ["shop.css", "broken.css"] if broken else ["shop.css"]
        self.cookie = f"session={secrets.token_hex()}"
        self.url = f"http://127.0.0.1:{self.server_port}"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        signed_in = self.server.cookie in self.headers.get("Cookie", "")
        if self.path == "/shop.css":
            self.answer(200, "text/css", "".join(map(read, self.server.stylesheets)))
        elif self.path == "/figures" and signed_in:
            self.answer(200, "application/json", json.dumps(FIGURES))
        else:
            self.answer(200, "text/html", read("dashboard.html" if signed_in else "login.html"))

    def do_POST(self):
        if json.loads(self.rfile.read(int(self.headers["Content-Length"]))) == ACCOUNT:
            self.answer(200, "text/plain", "", cookie=self.server.cookie)
        else:
            self.answer(401, "text/plain", "Incorrect password.")

    def answer(self, status, kind, body, cookie=None):
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        if cookie:
            self.send_header("Set-Cookie", f"{cookie}; HttpOnly")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


def read(name):
    return (PAGES / name).read_text("utf-8")


if __name__ == "__main__":
    with Shop(broken="--broken" in sys.argv) as shop:
        print(shop.url, "as", *ACCOUNT.values())
        shop.serve_forever()
