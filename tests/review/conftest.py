import dataclasses
import shutil
import threading

import pytest
from playwright.sync_api import sync_playwright

import olhos
from olhos.capture.launch import find_browser
from olhos.review.server import ReviewServer

PAGE = "<style>a{{color:{link}}}</style><h1>{title}</h1><p><a href>Home</a> <a href>Help</a><p>Total <b>{total}</b>"
CUT = '<p style="width: 60px; overflow: hidden; white-space: nowrap">Download the report</p>'
OVERLAP = '<p class=price style="position: relative">{} item<b style="position: absolute; left: 20px">$12.00</b></p>'
FAINT = '<p style="color: #aaa">Terms and conditions</p>'


@pytest.fixture(scope="session")
def shots(render):
    """Two screens before and after a theme change. The cart's total has changed as well."""

    def shot(title, link="#06c", total="$40", more=""):
        screen = render(PAGE.format(title=title, link=link, total=total) + more, viewport="400x300")
        return dataclasses.replace(screen, target=title, url="")

    return {
        "home": (shot("home"), shot("home", "#c30")),
        "cart": (shot("cart"), shot("cart", "#c30", "$4")),
        "order": [
            shot("order", more=f"<p>Order <b>{number}</b>") for number in ("#48213", "#51877", "#30962", "undefined")
        ],
        "order, and total": [
            shot("order", total="", more=f"<p>Order <b>{number}</b>") for number in ("#51877", "#30962")
        ],
        "flawed": shot("flawed", more=CUT + FAINT),
        "overlaps": shot("overlaps", more=OVERLAP.format("First") + OVERLAP.format("Second")),
    }


@pytest.fixture(scope="session")
def failed_run(shots, tmp_path_factory):
    with olhos.Eyes(tmp_path_factory.mktemp("run") / ".olhos") as eyes:
        for before, after in (shots["home"], shots["cart"]):
            eyes.mark(before)
            assert not eyes.drift(after)
        return eyes.home


@pytest.fixture
def project(failed_run, tmp_path):
    """Eyes on a copy of the home that the run left. It has no browser to start."""
    with olhos.Eyes(shutil.copytree(failed_run, tmp_path / "project"), browser=tmp_path / "none") as eyes:
        yield eyes


@pytest.fixture
def committed(project):
    """The bytes of all that a project commits."""
    folders = [project.home / name for name in ("references", "accepted")]
    return lambda: {path: path.read_bytes() for folder in folders for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def server(project):
    with ReviewServer(project.review()) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=find_browser()) as browser:
        yield browser


@pytest.fixture
def open_tab(chromium, server):
    """Open the review as it is now. The page must raise no error."""
    errors = []

    def open_tab(**options):
        tab = chromium.new_page(**options)
        tab.on("pageerror", errors.append)
        tab.goto(server.url)
        return tab

    yield open_tab
    for context in chromium.contexts:
        context.close()
    assert errors == []


@pytest.fixture
def tab(open_tab):
    return open_tab()


@pytest.fixture
def states(project):
    """Of the pending screens, in the order of their titles."""
    return lambda: [screen.state for screen in project.review().pending().screens]
