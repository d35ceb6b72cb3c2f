"""What a user sees when a check cannot be made: one sentence with the cause and the cure, and status 2."""

import re
import socket

import pytest

import olhos


@pytest.fixture
def run(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("OLHOS_HOME", str(tmp_path / "home"))
    (tmp_path / "page.html").write_text("<h1>Hello</h1>")
    (tmp_path / "broken.png").write_bytes(b"\x89PNG\r\n\x1a\ncut short")
    (tmp_path / "empty.txt").write_text("\n")

    def run(*arguments):
        done = cli(*arguments)
        return done.returncode, done.stdout, done.stderr

    return run


ERRORS = {
    "no browser": (["page.html", "a form", "--browser", "none"], "not an executable file: point OLHOS_CHROME"),
    "no model": (["page.html", "a form", "--mode", "screen", "--model", "none"], "no model in none: give --model"),
    "refused connection": (["{closed}", "a form"], "refused the connection: start the server"),
    "missing file": (["gone.html", "a form"], "does not exist: check the path"),
    "broken image": (["broken.png", "a form"], "is broken .*: save it again"),
    "HTTP 404": (["{site}/gone", "a form"], "HTTP 404: .*--allow-status"),
    "no expectations": (["page.html"], "no expectations to check: give"),
    "an empty file of them": (["page.html", "--file", "empty.txt"], "no expectations to check: give"),
    "two windows": (["page.html", "a form", "--viewport", "9x9", "--viewport=8x8"], "--viewport is given more than"),
    "two names": (["page.html", "a form", "--name", "a", "--dark", "--dark", "--name", "b"], "--name is given more"),
    "a cookie twice": (["page.html", "a form", "--cookie", "a=1", "--cookie", "a=2"], "--cookie sets 'a' more than"),
    "too long a one": (["page.html", "word " * 200], "longer than 500 characters: split"),
}


@pytest.mark.parametrize(("arguments", "words"), ERRORS.values(), ids=ERRORS)
def test_an_error_is_one_sentence_and_status_2(run, serve, tmp_path, arguments, words):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        places = {"site": serve(tmp_path), "closed": f"127.0.0.1:{unused.getsockname()[1]}"}
        status, out, err = run("verify", *(argument.format(**places) for argument in arguments))
    assert (status, out) == (2, "")
    assert re.fullmatch(rf"olhos: .*{words}.*\.\n", err)


def test_a_crash_is_not_a_verdict(run, monkeypatch):
    monkeypatch.setattr(olhos.Eyes, "verify", lambda *_, **__: 1 / 0)
    status, _, err = run("verify", "page.html", "a form")
    assert status == 2
    assert "ZeroDivisionError" in err
