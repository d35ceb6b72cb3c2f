"""The manual's examples are run, each page's in order in a project of its own, and its links are followed."""

import http.server
import importlib.util
import json
import os
import re
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from olhos.capture.launch import find_browser
from olhos.claims import parse

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"([^\n]*)\n\n```(\w+)\n(.*?)```", re.DOTALL)
# These install, benchmark, belong to other programs, or wait for a person. The rest of their block is run.
NOT_RUN = re.compile(
    r"(bash scripts|\S*python |pip |playwright |claude |hf |google-chrome |git |olhos (review|serve)|OLHOS_WARM=)"
)
CONFTEST = """
import pytest

@pytest.fixture(scope="session")
def browser_type_launch_args():
    return {{"executable_path": {!r}}}
"""
PRELUDE = """
import atexit, olhos
eyes, url = olhos.Eyes(), "olhos/example/login.html"
atexit.register(eyes.close)
page = url
"""


class Model(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": {"content": "Yes."}, "finish_reason": "stop"}]}).encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def addresses():
    """What stands in for each server that the manual names."""
    spec = importlib.util.spec_from_file_location("shop", ROOT / "examples" / "shop.py")
    spec.loader.exec_module(shop := importlib.util.module_from_spec(spec))
    with shop.Shop() as app, http.server.ThreadingHTTPServer(("127.0.0.1", 0), Model) as model:
        for server in (app, model):
            threading.Thread(target=server.serve_forever, daemon=True).start()
        servers = {3000: app, 8000: model, 11434: model}
        yield {f"localhost:{port}": f"127.0.0.1:{server.server_port}" for port, server in servers.items()}
        app.shutdown()
        model.shutdown()


class Project:
    def __init__(self, folder):
        self.folder = folder
        for part in ("olhos/example", "indices/pages", "indices/screens"):
            shutil.copytree(ROOT / part, folder / part)
        (folder / "pyproject.toml").write_text("[tool.pytest.ini_options]\n")
        (folder / "conftest.py").write_text(CONFTEST.format(str(find_browser())))
        self.environment = {name: value for name, value in os.environ.items() if name != "OLHOS_HOME"}
        self.environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

    def run(self, command):
        return subprocess.run(
            command, shell=True, cwd=self.folder, env=self.environment, text=True, capture_output=True, timeout=300
        )

    def shell(self, command, shown=()):
        if command.startswith("export "):
            self.environment.update([command.removeprefix("export ").split("=", 1)])
        elif not NOT_RUN.match(command):
            done = self.run(command)
            # 1 is a check that does not hold; 5 is pytest with no test to run.
            assert done.returncode in (0, 1, 5) and "Traceback" not in done.stderr, (command, done.stdout, done.stderr)
            assert re.search(pattern_of(shown), " ".join(done.stdout.split())), (command, done.stdout)

    def python(self, code):
        is_a_test = "def test_" in code
        (self.folder / "snippet.py").write_text(code if is_a_test else PRELUDE + code)
        done = self.run("pytest snippet.py --olhos-update --olhos-accept" if is_a_test else "python -P snippet.py")
        assert done.returncode == 0, (code, done.stdout, done.stderr)


def pattern_of(lines):
    """Output as a page shows it: … stands for anything, and a box depends on the fonts."""
    text = re.escape(" ".join(" ".join(lines).split()))
    return re.sub(r"\d+,\d+\\ \d+x\d+", lambda _: r"\d+,\d+ \d+x\d+", re.sub(r"(\\ )?…(\\ )?", ".*", text))


@pytest.mark.parametrize("doc", PAGES, ids=lambda page: page.name)
def test_the_examples_run(doc, tmp_path, addresses):
    project = Project(tmp_path)
    text = re.sub(r"localhost:\d+", lambda found: addresses.get(found[0], found[0]), doc.read_text("utf-8"))
    for lead_in, language, code in BLOCK.findall(text):
        if saved := re.match(r"Save this as `(.+?)`", lead_in):
            (tmp_path / saved[1]).write_text(code)
        elif language == "python":
            project.python(code)
        elif language == "sh":
            for command in code.splitlines():
                project.shell(command)
        elif language == "console":
            for command, *shown in (step.splitlines() for step in re.split(r"(?m)^\$ ", code)[1:]):
                project.shell(command, shown)
        elif language == "text" and doc.name in ("claims.md", "images.md"):
            assert [str(parse(line)) for line in code.splitlines()] == code.splitlines()


def test_with_the_ci_jobs_caches_a_second_run_needs_no_model(tmp_path):
    job = (ROOT / "docs" / "ci.md").read_text("utf-8")
    project = Project(tmp_path)
    (tmp_path / "test_scene.py").write_text(
        "import os, sys\n"
        "def test_scene(eyes):\n"
        """    eyes.expect("olhos/example/login.html", 'looks_like("login")')\n"""
        """    assert "SECOND" not in os.environ or "torch" not in sys.modules\n"""
    )
    cache = re.search(r"OLHOS_CACHE: \$\{\{ github.workspace }}/(\S+)", job)[1]
    assert f"path: {cache}," in job
    project.environment |= {"OLHOS_CACHE": str(tmp_path / cache), "GITHUB_STEP_SUMMARY": "summary.md"}
    for second in ({}, {"SECOND": "1", "HF_HOME": "nowhere", "HF_HUB_OFFLINE": "1", "OLHOS_SOCKET": "none.sock"}):
        project.environment |= second
        done = project.run(re.search(r"run: (pytest .*)", job)[1])
        assert done.returncode == 0 and (tmp_path / "report.html").exists(), done.stdout


def test_every_link_leads_somewhere():
    def anchors(page):
        headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}

    broken = []
    for page in (*PAGES, *ROOT.glob("[a-z]*/README.md")):
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []
