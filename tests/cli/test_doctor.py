import json
import subprocess
import sys
from pathlib import Path

OLHOS = Path(sys.executable).with_name("olhos")


def doctor(*flags):
    return subprocess.run([OLHOS, "doctor", *map(str, flags)], capture_output=True, text=True)


def test_a_working_set_up_passes_and_stores_nothing(tmp_path):
    result = doctor("--home", tmp_path / "home", "--json")

    checks = json.loads(result.stdout)["checks"]
    assert {check["name"]: check["ok"] for check in checks} == dict.fromkeys(
        ["browser", "model", "ocr", "cache", "store"], True
    ), result.stdout
    assert result.returncode == 0
    assert not (tmp_path / "home").exists()


def test_every_fault_is_named_in_one_run(tmp_path):
    (tmp_path / "file").touch()

    result = doctor("--home", tmp_path / "file", "--browser", tmp_path / "chrome", "--model", tmp_path / "model")

    rows = {line.split()[0]: line for line in result.stdout.splitlines()}
    for part, cure in {"browser": "OLHOS_CHROME", "model": "--model", "store": "--home"}.items():
        assert "FAILED" in rows[part]
        assert cure in rows[part]
    assert "FAILED" not in rows["cache"] + rows["ocr"]
    assert (result.returncode, result.stderr) == (1, "")
