import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

OLHOS = Path(sys.executable).with_name("olhos")


@pytest.fixture
def olhos(tmp_path):
    (tmp_path / "page.html").write_text("<h1>Café \x1b[31m</h1><input><button>Go</button>", "utf-8-sig")
    return lambda *words: subprocess.run([OLHOS, *words, "--home", "."], capture_output=True, text=True, cwd=tmp_path)


def test_the_table_the_summary_and_the_status(olhos, tmp_path):
    run = olhos("verify", "page.html", "a heading", "one field", "two buttons", "--explain", "--report", "out.html")

    *_, header, first, _, third, summary = run.stdout.splitlines()
    assert header.split() == ["expectation", "score", "threshold", "verdict", "reason"]
    assert ("confirmed" in first, "contradicted" in third) == (True, True)
    capture = re.fullmatch(r"2/3 confirmed\. Capture: (.+)", summary)[1]
    assert (tmp_path / capture).is_file()
    assert "read as: count(button(), 2)" in run.stdout
    assert "\x1b" not in run.stdout
    assert "two buttons" in (tmp_path / "out.html").read_text("utf-8")
    assert run.returncode == 1


def test_a_file_as_an_editor_saves_it_and_drift_on_the_same_capture(olhos, tmp_path):
    (tmp_path / "list.txt").write_bytes("\ufeff# The form\r\nOne Field\r\n\r\n a “Go” button \r\n".encode())
    olhos("mark", "page.html")

    run = olhos("verificar", "page.html", "--file", "list.txt", "--drift", "--json")

    answer = json.loads(run.stdout)
    assert [(r["expectation"], r["verdict"]) for r in answer["results"]] == [
        ("One Field", "confirmed"),
        ("a “Go” button", "confirmed"),
    ]
    assert (answer["drift"]["verdict"], run.returncode) == ("same", 0)
