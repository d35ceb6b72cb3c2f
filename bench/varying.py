"""Apps with random data: approve their varying places once, then run them on other data, and on their regressions.

python bench/varying.py bench/cases/random-data.jsonl [--samples 3] [--runs 20]
"""

from __future__ import annotations

import argparse
import functools
import http.server
import itertools
import json
import tempfile
import threading
from pathlib import Path

from olhos import Eyes


class App(http.server.BaseHTTPRequestHandler):
    """One address, whose data has another seed at each load."""

    html, edit, seeds = "", "", itertools.count(1)

    def do_GET(self) -> None:
        seed = next(self.seeds) if self.path == "/" else 0
        before = f"<script>history.replaceState(null, '', '?seed={seed}')</script>"
        after = f"<script>history.replaceState(null, '', '/'); {self.edit}</script>"
        self.send_response(200 if seed else 404)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(f"<!doctype html>{before}{self.html}{after}".encode())

    def log_message(self, *_: object) -> None:
        pass


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--samples", type=int, default=3)
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=1)
    arguments = parser.parse_args()
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), App)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url, say = f"http://127.0.0.1:{server.server_port}/", functools.partial(print, flush=True)
    with tempfile.TemporaryDirectory() as home, Eyes(home) as eyes:
        for case in map(json.loads, arguments.cases.read_text("utf-8").splitlines()):
            App.html, App.edit, App.seeds = case["html"], "", itertools.count(arguments.first_seed)
            reference = eyes.mark(url, case["id"], samples=arguments.samples)
            if reference.pending:
                eyes.review().varies([reference.pending])
            runs = [eyes.drift(url, case["id"]) for _ in range(arguments.runs)]
            for told in sorted({c.description for run in runs for c in run.changes if c.meaningful})[:12]:
                say(f"  false alarm: {told}")
            # A regression counts only on data that passes without it.
            passing = [n for n, run in enumerate(runs, arguments.first_seed + arguments.samples) if run.ok]
            caught = 0
            for regression in case["regressions"] if passing else ():
                App.edit, App.seeds = regression["edit"], itertools.repeat(passing[0])
                if eyes.drift(url, case["id"]).ok:
                    say(f"  MISSED: {regression['what']}")
                else:
                    caught += 1
            figures = (
                f"{len(passing)} of {len(runs)} runs pass, {caught} of {len(case['regressions'])} regressions fail"
            )
            say(f"{case['id']}: {len(reference.proposed)} places, {figures}")


if __name__ == "__main__":
    main()
