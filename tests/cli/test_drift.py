import json
import subprocess
import sys

import pytest
from PIL import Image

PAGE = '<!doctype html><body style="font: 20px sans-serif"><p>Total <b>{}</b><p>Updated {} minutes ago'


@pytest.fixture
def olhos(cli, tmp_path):
    return lambda *arguments: cli(*arguments, "--home", tmp_path / "home")


def test_a_page_from_marking_to_removal(olhos, serve, tmp_path):
    page, url = tmp_path / "index.html", serve(tmp_path)
    page.write_text(PAGE.format("$40.00", 5))
    assert olhos("mark", url).stdout.startswith("Marked")

    page.write_text(PAGE.format("$4.00", 6))
    failed = olhos("drift", url, "--report", "drift.html")
    assert failed.returncode == 1
    assert '"Total" changed from "$40.00" to "$4.00"' in failed.stdout
    assert "$4.00" in (tmp_path / "drift.html").read_text()

    page.write_text(PAGE.format("$40.00", 6))
    strict = olhos("drift", url, "--strict", "--json")
    assert (strict.returncode, json.loads(strict.stdout)["verdict"]) == (1, "cosmetic")

    page.unlink()
    last = olhos("drift", url, "--last")
    assert (last.returncode, "Drift: cosmetic" in last.stdout) == (0, True)

    [reference] = json.loads(olhos("references", "--json").stdout)["references"]
    assert olhos("references", "--remove", reference["id"]).stdout.startswith("Removed")
    missing = olhos("drift", url, "--last")
    assert (missing.returncode, missing.stdout) == (2, "")
    assert "There is no reference" in missing.stderr


def test_compare_fails_on_a_blank_side(olhos, tmp_path):
    Image.new("RGB", (64, 64), "white").save(tmp_path / "mock.png")
    result = olhos("compare", "mock.png", "mock.png", "--json")
    assert result.returncode == 1
    assert {difference["kind"] for difference in json.loads(result.stdout)["differences"]} == {"blank"}


def test_the_same_pixels_load_neither_the_model_nor_opencv(render, tmp_path):
    script = """
import sys, olhos
with olhos.Eyes(home=sys.argv[1]) as eyes:
    eyes.mark(sys.argv[2])
    assert eyes.drift(sys.argv[2], cosine=True).score == 1
assert not {"torch", "cv2"} & sys.modules.keys()
"""
    capture = render("<p>Still</p>").path
    subprocess.run([sys.executable, "-c", script, capture.parents[1], capture], check=True)


def test_samples_propose_what_varies_and_only_an_approval_excuses_it(olhos, site):
    numbers, total = iter(["#48213", "#51877", "#90122", "#33001", "undefined", "#70707", "#12345"]), ["$40.00"]
    url = site.page(lambda request: request.answer(f"<p>Order {next(numbers)}<p>Total {total[0]}"))
    marked = json.loads(olhos("mark", url, "--samples", 3, "--json").stdout)
    assert ([place["shape"] for place in marked["proposed"]], marked["varying"]) == (["Order #{5 of 0-9}"], [])

    assert olhos("approve", "--varies", marked["pending"]).returncode == 0
    assert [olhos("drift", url).returncode for _ in range(2)] == [0, 1]

    total[0] = "$45.00"
    assert olhos("drift", url).returncode == 1
    assert olhos("approve", "--all").returncode == 0
    assert "Order #{5 of 0-9}" in olhos("references").stdout
    assert olhos("drift", url).returncode == 0
