import json
import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from PIL import Image

import olhos
from olhos.find.contact_sheet import write_contact_sheet
from olhos.find.selection import parse_time
from olhos.store.index import Index, IndexEntry


def paths(matches):
    return [match.path for match in matches.matches]


@pytest.fixture
def shots(eyes, monkeypatch):
    """A folder of screenshots, long untouched. Reading their text is the OCR tests' business."""
    monkeypatch.setattr("olhos.ocr.with_image_text", lambda screen: screen)
    (folder := eyes.home.parent / "shots" / "nested").mkdir(parents=True)
    Image.new("RGB", (20, 20), "red").save(folder.parent / "red.PNG")
    Image.new("RGB", (20, 20), "blue").save(folder / "blue é.webp", lossless=True)
    for path in (folder, folder.parent):
        os.utime(path, (0, 1000))
    return folder.parent


def test_captures_are_ranked_and_new_ones_join_by_themselves(eyes, add):
    login = add("sign in password", "login.html")
    add("basket total", "cart.html")
    assert eyes.find("password").to_dict()["matches"][0] | {"score": 0} == {
        "score": 0,
        "target": "login.html",
        "time": login.time.isoformat(),
        "path": str(login.path),
    }
    invoice = add("invoice overdue")
    assert paths(eyes.find("overdue invoice", limit=1)) == [invoice.path]
    assert eyes._encoder.pictures == 3


def test_a_picture_captured_often_is_one_match_with_its_newest_capture(eyes, add):
    newest = [add("basket", target, days) for target, days in (("old.html", 3), ("new.html", 1))][-1]
    assert [(match.target, match.time) for match in eyes.find("basket").matches] == [("new.html", newest.time)]
    assert [match.target for match in eyes.find("basket", target="OLD").matches] == ["old.html"]
    assert eyes._encoder.pictures == 1


def test_filters_reach_past_any_number_of_better_matches(eyes, add):
    for number in range(20):
        add(f"basket {number}", "cart.html", days_ago=9)
    other = add("something else", "http://localhost:3000/about")
    assert paths(eyes.find("basket", target="localhost:3000", limit=1)) == [other.path]
    assert paths(eyes.find("basket", since="2d", limit=1)) == [other.path]
    assert not eyes.find("basket", target="nowhere")


def test_like_finds_the_same_picture_and_archives_nothing(eyes, add):
    add("sign in")
    basket = add("basket")
    best = eyes.find(like=basket.path).matches[0]
    assert (best.path, best.score) == (basket.path, pytest.approx(1))
    assert len(eyes.history().captures) == 2


def test_notes_are_searched_until_they_are_cleared(eyes, add):
    add("a coupon")
    basket = add("basket")
    assert paths(eyes.find("coupon bug"))[0] != basket.path
    eyes.note(basket, "coupon bug")
    assert paths(eyes.find("coupon bug"))[0] == basket.path
    eyes.note(basket, clear=True)
    assert paths(eyes.find("coupon bug"))[1:] == [basket.path]


def test_an_interrupted_index_resumes(eyes, open_eyes, add):
    screens = [add(word) for word in ("one", "two", "three")]

    def interrupt(done, total):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        eyes.index(progress=interrupt)
    with next(eyes.home.rglob("vectors.f32")).open("ab") as file:
        file.write(b"half a vector")
    later, steps = open_eyes(), []
    assert later.index(progress=lambda *step: steps.append(step)) == 3
    assert (steps, later._encoder.pictures) == ([(0, 1), (1, 1)], 1)
    assert [paths(later.find(word))[0] for word in ("one", "two", "three")] == [screen.path for screen in screens]


def test_a_search_that_is_out_of_time_says_what_it_missed(eyes, add):
    add("one")
    eyes.index()
    add("two")
    hurried = eyes.find("two", index_for=0)
    assert (len(hurried.matches), hurried.pending) == (1, 1)
    assert "not yet indexed: 1" in str(hurried)
    assert len(eyes.find("two").matches) == 2


def test_each_fingerprint_has_its_own_index_of_everything(eyes, open_eyes, add, shots):
    add("one")
    assert eyes.index(shots) == 3
    other = open_eyes(precision="bfloat16")
    assert len(other.find("one").matches) == other._encoder.pictures == 3
    first, second = (path.parent for path in eyes.home.rglob("entries.sqlite"))
    shutil.copy(first / "entries.sqlite", second)
    with pytest.raises(olhos.OlhosError, match="built by another model"):
        for precision in ("float32", "bfloat16"):
            open_eyes(precision=precision).find("one")


def test_a_folder_is_followed_as_its_files_come_change_and_go(eyes, shots):
    eyes.index(shots)
    assert paths(eyes.find(like=shots / "red.PNG"))[0] == shots / "red.PNG"
    Image.new("RGB", (30, 30), "green").save(shots / "red.PNG")
    assert eyes.find(like=Image.new("RGB", (20, 20), "red")).matches[0].score < 0.9
    Image.new("RGB", (20, 20), "pink").save(shots / "nested" / "pink.png")
    (shots / "red.PNG").unlink()
    assert {path.name for path in paths(eyes.find("anything"))} == {"pink.png", "blue é.webp"}
    assert eyes.index(shots, forget=True) == 0
    assert (shots / "nested" / "pink.png").exists()


def test_a_project_that_moves_keeps_its_index(eyes, open_eyes, shots, tmp_path):
    eyes.index(shots)
    eyes.close()
    moved = open_eyes(eyes.home.parent.rename(tmp_path / "moved") / ".olhos")
    assert tmp_path / "moved" / "shots" / "red.PNG" in paths(moved.find("anything"))
    assert moved._encoder.pictures == 0


def test_broken_files_are_named_and_left_out(eyes, add, shots, caplog):
    add("lost").path.write_bytes(b"junk")
    (eyes.home / "captures" / "junk.jsonl").write_text("junk")
    (shots / "broken.png").write_text("junk")
    assert eyes.index(shots) == 2
    assert caplog.text.count("Left out") == 3
    assert "broken.png" in caplog.text


def test_indexers_side_by_side_agree(eyes, open_eyes, add):
    screens = {word: add(word) for word in map(str, range(12))}
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda each: each.index(), [open_eyes() for _ in range(3)])) == [12] * 3
    assert all(paths(eyes.find(word))[0] == screen.path for word, screen in screens.items())


DAMAGE = {
    "ones": lambda data: b"\xff" * len(data),
    "zeros": lambda data: bytes(len(data)),
    "noise": lambda data: np.random.default_rng(1).bytes(len(data)),
    "one number": lambda data: data[:-4] + b"\xff" * 4,
    "half a vector of zeros": lambda data: data[:-1536] + bytes(1536),
    "cut short": lambda data: data[:-100],
    "empty": lambda data: b"",
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
@pytest.mark.parametrize("first", ["find", "index"])
def test_damaged_vectors_are_noticed_and_built_again(eyes, open_eyes, add, caplog, damage, first):
    screens = {word: add(word) for word in ("one", "two", "three")}
    before = eyes.find("one").to_dict()
    eyes.close()
    file = next(eyes.home.rglob("vectors.f32"))
    file.write_bytes(damage(file.read_bytes()))
    later = open_eyes()
    assert later.index() == 3 if first == "index" else later.find("one")
    assert "damaged" in caplog.text
    assert later.find("one").to_dict() == before
    assert all(paths(later.find(word))[0] == screen.path for word, screen in screens.items())


def test_a_damaged_database_says_how_to_rebuild_it(eyes, open_eyes, add):
    add("one")
    eyes.index()
    eyes.close()
    next(eyes.home.rglob("entries.sqlite")).write_bytes(b"junk" * 64)
    with pytest.raises(olhos.OlhosError, match="delete it"):
        open_eyes().find("one")


def test_an_index_from_a_later_olhos_is_refused(eyes, open_eyes):
    eyes.index()
    with closing(sqlite3.connect(next(eyes.home.rglob("entries.sqlite")))) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(olhos.OlhosError, match="upgrade olhos"):
        open_eyes().find("one")


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("few", [10, 2000])
def test_the_index_ranks_as_a_plain_sort_does(tmp_path, monkeypatch, few, seed):
    monkeypatch.setattr("olhos.store.index._FEW", few)
    random = np.random.default_rng(seed)
    vectors = random.normal(size=(300, 16)).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    times = random.random(300)
    with closing(Index(tmp_path, "test")) as index:
        index.add_vectors({str(row): vector for row, vector in enumerate(vectors)})
        index.add_entries((IndexEntry("", str(row), "", "", "", time), str(row)) for row, time in enumerate(times))
        for since in (0, 0.5, 0.98):
            expected = [row for row in np.argsort(-(vectors @ vectors[0])) if times[row] >= since][:7]
            assert [int(entry.name) for _, entry in index.search(vectors[0], 7, since=since)] == expected


BAD_CALLS = {
    "nothing": (lambda eyes: eyes.find(), "either a description or an image"),
    "blank query": (lambda eyes: eyes.find("  "), "0 characters"),
    "no limit": (lambda eyes: eyes.find("a", limit=0), "at least 1"),
    "ambiguous date": (lambda eyes: eyes.find("a", since="01/02/2026"), "is not a time"),
    "endless age": (lambda eyes: eyes.history(since="99999999999d"), "is not a time"),
    "no folder": (lambda eyes: eyes.index(eyes.home / "none"), "is not a folder with"),
    "unknown folder": (lambda eyes: eyes.index(eyes.home, forget=True), "not among"),
}


@pytest.mark.parametrize(("call", "message"), BAD_CALLS.values(), ids=BAD_CALLS)
def test_bad_input_is_explained(eyes, call, message):
    with pytest.raises(olhos.OlhosError, match=message):
        call(eyes)


@pytest.mark.parametrize(("text", "hours"), [("90m", 1.5), ("12H", 12), (" 3 days ago", 72), ("1 week", 168)])
def test_ages(text, hours):
    assert (datetime.now(UTC) - parse_time(text)) / timedelta(hours=1) == pytest.approx(hours, abs=0.1)


def test_dates_are_local_unless_they_say_otherwise():
    assert parse_time("2026-03-14") == datetime(2026, 3, 14).astimezone()
    assert parse_time("2026-03-14t10:00z") == datetime(2026, 3, 14, 10, tzinfo=UTC)


def test_the_contact_sheet_shows_pictures_and_keeps_text_as_text(eyes, add, shared_eyes, tmp_path):
    add("basket", "<script>document.body.remove()</script>")
    write_contact_sheet(eyes.find("basket"), "<b>basket</b>", tmp_path / "sheet.html")
    sheet = shared_eyes.capture(tmp_path / "sheet.html")
    assert "<b>basket</b>" in sheet.text_of()
    assert "<script>document.body.remove()</script>" in sheet.text_of()
    assert [region.states for region in sheet.regions if region.role == "image"] == [frozenset()]


def test_the_commands_and_their_aliases(eyes, add, monkeypatch, open_eyes, tmp_path):
    from typer.testing import CliRunner

    from olhos.cli.app import app

    def run(*arguments):
        return CliRunner().invoke(app, [*arguments, "--home", str(eyes.home)], catch_exceptions=False)

    monkeypatch.setattr(olhos.Eyes, "_encoder", eyes._encoder)
    assert run("find", "basket").exit_code == 1
    basket = add("red basket")
    assert run("index").stdout == "The index holds 1 picture.\n"
    found = run("achar", "red", "basket", "--json", "--report", str(tmp_path / "sheet.html"))
    assert json.loads(found.stdout)["matches"][0]["path"] == str(basket.path)
    assert "red basket" in (tmp_path / "sheet.html").read_text()
    assert str(basket.path) in run("history", "page.html").stdout
    assert run("prune", "--keep", "0").stdout.startswith("Removed 1 of 1")
    assert "--since" in CliRunner().invoke(app, ["ajuda", "find"]).stdout
