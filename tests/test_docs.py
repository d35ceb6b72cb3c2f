"""The manual's examples are run, each page's in order in a project of its own, and its links are followed.

A page states what its examples do. A command exits with 0, unless a comment on its line says "exits N". It prints the
lines that follow it in a `console` block, and a `print` in Python prints the comment on its line. … is anything.
"""

import contextlib
import http.server
import importlib.util
import io
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import olhos
from olhos.capture.launch import find_browser
from olhos.claims import parse

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"([^\n]*)\n\n```(\w+)\n(.*?)```", re.DOTALL)
# These install, benchmark, belong to other programs, or wait for a person. The rest of their block is run.
NOT_RUN = re.compile(
    r"(bash scripts|\S*python |pip |playwright |claude |hf |google-chrome |git |olhos (review|serve)|OLHOS_WARM=)"
)
QUOTED = r"""'[^']*'|"[^"]*"|#.*"""
CONFTEST = """
import pytest

@pytest.fixture(scope="session")
def browser_type_launch_args():
    return {{"executable_path": {!r}}}
"""
LOGIN = "olhos/example/login.html"
SOME_TEST = f"def test_login(eyes): eyes.expect({LOGIN!r}, 'two input fields')"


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
    """The current folder. Its olhos commands and Python blocks run in this process, and all else in a shell."""

    def __init__(self, cli, monkeypatch):
        self.cli, self.setenv = cli, monkeypatch.setenv
        for part in ("olhos/example", "indices/pages", "indices/screens"):
            shutil.copytree(ROOT / part, part)
        Path("pyproject.toml").write_text("[tool.pytest.ini_options]\n")
        Path("conftest.py").write_text(CONFTEST.format(str(find_browser())))
        monkeypatch.delenv("OLHOS_HOME", raising=False)
        monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
        monkeypatch.setenv("PYTEST_ADDOPTS", "-pno:anyio -pno:hypothesispytest")  # a part of every start

    def run(self, command):
        if command.startswith("olhos ") and not re.search(r"\s[<>|&]|[$~*]", re.sub(QUOTED, "", command)):
            return self.cli(*shlex.split(command, comments=True)[1:])
        return subprocess.run(command, shell=True, text=True, capture_output=True, timeout=300)

    def shell(self, command, shown=()):
        if command.startswith("export "):
            self.setenv(*shlex.split(command, comments=True)[1].split("=", 1))
        elif command.strip() and not NOT_RUN.match(command):
            if command.startswith("pytest") and not any(Path().glob("test_*.py")):
                Path("test_some.py").write_text(SOME_TEST)
            done, status = self.run(command), re.search(r"#.*\bexits (\d)", command)
            assert done.returncode == int(status[1] if status else 0), (command, done.stdout, done.stderr)
            assert "Traceback" not in done.stderr, (command, done.stderr)
            assert re.search(pattern_of(shown), " ".join((done.stdout + done.stderr).split())), (command, done.stdout)

    def python(self, code):
        if "def test_" in code:
            Path("snippet.py").write_text(code)
            self.shell("pytest snippet.py --olhos-update --olhos-accept", ["passed"])
            return

        def run():
            with olhos.Eyes() as eyes:
                exec(code, {"olhos": olhos, "eyes": eyes, "url": LOGIN, "page": LOGIN})

        # In a thread, because another test's Playwright may hold this one's event loop.
        with contextlib.redirect_stdout(io.StringIO()) as printed, ThreadPoolExecutor(1) as thread:
            thread.submit(run).result()
        shown = re.findall(r"(?m)^\s*print\(.*\)  # (.*)", code)
        assert re.search(pattern_of(["…".join(shown)]), " ".join(printed.getvalue().split())), printed.getvalue()


@pytest.fixture
def project(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Project(cli, monkeypatch)


def pattern_of(lines):
    """Output as a page shows it: … stands for anything, and a box depends on the fonts."""
    text = re.escape(" ".join(" ".join(lines).split()))
    return re.sub(r"\d+,\d+\\ \d+x\d+", lambda _: r"\d+,\d+ \d+x\d+", re.sub(r"(\\ )?…(\\ )?", ".*", text))


@pytest.mark.parametrize("doc", PAGES, ids=lambda page: page.name)
def test_the_examples_do_what_the_page_says(doc, project, tmp_path, addresses):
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
        elif language == "text" and doc.name == "claims.md":
            assert [str(parse(line)) for line in code.splitlines()] == code.splitlines()


FALSE_EXAMPLES = {
    "a failure that is not stated": lambda project: project.shell(f"olhos verify {LOGIN} 'nine buttons'"),
    "a stated one that does not come": lambda project: project.shell("olhos references  # exits 1"),
    "other output": lambda project: project.shell("echo 1/2 confirmed", ["2/2 confirmed"]),
    "another printed value": lambda project: project.python("print(1 + 1)  # 3"),
}


@pytest.mark.parametrize("example", FALSE_EXAMPLES.values(), ids=FALSE_EXAMPLES)
def test_a_false_example_is_noticed(project, example):
    with pytest.raises(AssertionError):
        example(project)


def test_with_the_ci_jobs_caches_a_second_run_needs_no_model(project, tmp_path):
    job = (ROOT / "docs" / "ci.md").read_text("utf-8")
    (tmp_path / "test_scene.py").write_text(
        "import os, sys\n"
        "def test_scene(eyes):\n"
        """    eyes.expect("olhos/example/login.html", 'looks_like("login")')\n"""
        """    assert "SECOND" not in os.environ or "torch" not in sys.modules\n"""
    )
    cache = re.search(r"OLHOS_CACHE: \$\{\{ github.workspace }}/(\S+)", job)[1]
    assert f"path: {cache}," in job
    first = {"OLHOS_CACHE": str(tmp_path / cache), "GITHUB_STEP_SUMMARY": "summary.md"}
    for variables in (first, {"SECOND": "1", "HF_HOME": "nowhere", "HF_HUB_OFFLINE": "1", "OLHOS_SOCKET": "none.sock"}):
        for name, value in variables.items():
            project.setenv(name, value)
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
