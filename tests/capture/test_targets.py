from pathlib import Path

import pytest

from olhos import OlhosError
from olhos.capture.plan import make_plan
from olhos.capture.targets import Address, ImageTarget, classify, target_name

NAMES = {
    "localhost:3000": "http://localhost:3000/",
    " localhost:3000/a?b=1\n": "http://localhost:3000/a?b=1",
    "127.0.0.1:8000/x.html": "http://127.0.0.1:8000/x.html",
    "[::1]:8000": "http://[::1]:8000/",
    "web:8080/x": "http://web:8080/x",
    "example.com/a": "https://example.com/a",
    "HTTP://Example.com:80": "http://example.com/",
    "https://ana:hunter2@example.com/": "https://example.com/",
    "ana:hunter2@localhost:3000": "http://localhost:3000/",
    "http://h/?page=2&api_key=hunter2": "http://h/?page=2&api_key=***",
    "http://h/?accessToken=hunter2&X-Amz-Signature=hunter2": "http://h/?accessToken=***&X-Amz-Signature=***",
    "http://h/?user%5Bpassword%5D=hunter2": "http://h/?user%5Bpassword%5D=***",
    "http://h/#id_token=hunter2&tab=2": "http://h/#id_token=***&tab=2",
    "http://h/a;jsessionid=hunter2": "http://h/a;jsessionid=***",
    "http://h/?next=%2Freset%3Ftoken%3Dhunter2": "http://h/?next=***",
    "http://h/in/eyJhbGciOi.eyJzdWIi.c2ln": "http://h/in/***",
    "http://h/?code=0123456789abcdef0123": "http://h/?code=***",
    "http://h/?code=PT&keyword=shoes&author=ana&design=2": "http://h/?code=PT&keyword=shoes&author=ana&design=2",
}


@pytest.mark.parametrize(("typed", "name"), NAMES.items())
def test_a_url_is_named_in_one_form_without_its_secrets(typed, name):
    assert target_name(typed) == name


def test_a_file_has_one_name_from_anywhere_in_its_project(tmp_path, monkeypatch):
    (tmp_path / "pyproject.toml").touch()
    (tmp_path / "my site").mkdir()
    (page := tmp_path / "my site" / "index.html").touch()
    monkeypatch.chdir(page.parent)
    forms = [page, str(page), page.as_uri(), "index.html", "../my site/index.html", page.parent]
    assert {target_name(form) for form in forms} == {"my site/index.html"}
    assert target_name("index.html#/users") == "my site/index.html#/users"


def test_a_file_name_is_not_taken_for_a_host(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "shot").write_bytes(b"\x89PNG\r\n\x1a\n")
    assert isinstance(classify("missing.html"), Address)
    assert classify("missing.html").path == tmp_path / "missing.html"
    assert isinstance(classify("missing.PNG"), ImageTarget)
    assert isinstance(classify("shot"), ImageTarget)


@pytest.mark.parametrize("target", ["", "<h1>Hi</h1>", "ftp://h/x", "view-source:x", "http://", "http://a:hunter2", 7])
def test_what_is_no_target_is_refused(target):
    with pytest.raises(OlhosError) as refusal:
        classify(target)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"fullpage": True}, "use full_page"),
        ({"scale": 0}, "scale"),
        ({"load_timeout": float("nan")}, "load_timeout"),
        ({"within": " "}, "CSS selector"),
        ({"mask": "1,2,3"}, "x,y,width,height"),
        ({"mask": ["0,0,-5,5"]}, "x,y,width,height"),
    ],
)
def test_a_bad_option_is_named(options, words):
    with pytest.raises(OlhosError, match=words):
        make_plan(options)


@pytest.mark.parametrize(
    "typed",
    [
        "http:/ana:hunter2@localhost/x?token=hunter2",
        "http//ana:hunter2@localhost/x",
        "https:ana:hunter2@localhost",
        "http:\\\\ana:hunter2@localhost\\x.png",
        "://ana:hunter2@localhost/",
        "'http://localhost/?token=hunter2'",
        "http ://localhost/reset/hunter2",
        "ana:hunter2/hunter2@localhost:3000",
        "localhost:port/x?token=hunter2",
        "/login?password=hunter2",
        "file://ana:hunter2@server/share/page.html",
        Path("http://ana:hunter2@localhost/x"),
    ],
)
def test_a_mistyped_url_is_refused_without_being_repeated(typed):
    with pytest.raises(OlhosError, match="http://localhost:3000/login") as refusal:
        classify(typed)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("name", ["shots/logo@2x.png", "C:/shots/logo@2x.png", "http/index.html", "10:30 run.png"])
def test_a_missing_file_that_only_resembles_a_url_keeps_its_name(name):
    assert target_name(name).endswith(name)
