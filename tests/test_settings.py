import pytest

import olhos
from olhos.capture.plan import make_plan
from olhos.settings import Settings


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "pyproject.toml"


MISTAKES = {
    "a typo": (
        "[tool.olhos]\nrequire_reading = true",
        "'require_reading' under .* not a setting: use require_readings",
    ),
    "the argument's name": ("[tool.olhos]\nbrowser = 'x'", "'browser' .*: use chrome"),
    "nothing like a setting": ("[tool.olhos]\nxyzzy = 'hunter2'", "'xyzzy' .*: use one of ask_key_env, "),
    "an array for a string": ("[tool.olhos]\nhome = ['hunter2']", "'home' .* is an array: give a string"),
    "a boolean for a number": ("[tool.olhos]\ncache_mb = true", "'cache_mb' .* is a boolean: give a number"),
    "a table for a switch": ("[tool.olhos.warm]", "'warm' .* is a table: give true or false"),
    "a word for a switch": ("[tool.olhos]\nwarm = 'maybe'", "warm is 'maybe'"),
    "nothing for a switch": ("[tool.olhos]\nwarm = ''", "'warm' .* is empty: give true or false"),
    "two spellings": ("[tool.olhos]\ncache_mb = 1\ncache-mb = 2", "'cache-mb' .* is set twice"),
    "no table": ("[tool]\nolhos = true", "tool.olhos in .* is not a table"),
}


@pytest.mark.parametrize(("toml", "message"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_in_the_project_file_is_named(project, toml, message):
    project.write_text(toml)
    with pytest.raises(olhos.OlhosError, match=message) as error:
        olhos.Eyes()
    assert "hunter2" not in str(error.value)


def test_a_file_as_users_save_it_is_read(project):
    project.write_bytes(b"\xef\xbb\xbf[tool.Olhos]\r\nRequire-Readings = true\r\nviewport = [390, 844]\r\n")
    assert (Settings().flag("require_readings"), Settings().get("viewport")) == (True, [390, 844])


def test_a_misspelt_variable_is_named_and_the_users_own_are_left_alone(project, monkeypatch):
    monkeypatch.setenv("OLHOS_ASK_KEY", "secret")
    olhos.Eyes()
    monkeypatch.setenv("OLHOS_REQUIRE_READING", "1")
    with pytest.raises(olhos.OlhosError, match="OLHOS_REQUIRE_READING is not a setting: use OLHOS_REQUIRE_READINGS"):
        olhos.Eyes()


def test_a_word_is_not_taken_for_a_true_option():
    with pytest.raises(olhos.OlhosError, match="allow_status is 'false': give True or False"):
        make_plan({"allow_status": "false"})
