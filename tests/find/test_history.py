import os

import pytest

import olhos


def targets(history):
    return [capture.target for capture in history.captures]


def test_history_is_newest_first_and_filters(eyes, add):
    for target, days in (("b.html", 5), ("a.html", 1), ("c.html", 9)):
        add(target, target, days)
    assert targets(eyes.history()) == ["a.html", "b.html", "c.html"]
    assert targets(eyes.history(since="1w")) == ["a.html", "b.html"]
    assert targets(eyes.history("C.HTML")) == ["c.html"]
    assert [eyes.history(limit=limit).more for limit in (2, 3)] == [True, False]
    assert not eyes.history("d.html")


def test_notes_add_up_and_show_in_the_history(eyes, add):
    screen = add("basket")
    eyes.note(screen.path, "first")
    assert eyes.note(screen.path, " second\x1b[2J ") == eyes.note(screen) == ["first", "second\x1b[2J"]
    assert '"first" "second\\x1b[2J"' in str(eyes.history())
    assert eyes.note(screen, "third", clear=True) == ["third"]
    with pytest.raises(olhos.OlhosError, match="from 1 to 4,000"):
        eyes.note(screen, "x" * 4001, clear=True)
    assert eyes.note(screen) == ["third"]


def test_prune_keeps_the_newest_of_each_target_and_the_images_they_share(eyes, add):
    gone, shared = add("old", "a.html", 9), add("shared", "a.html", 8)
    add("new", "a.html", 1)
    add("shared", "b.html", 20)
    eyes.index()
    planned = eyes.prune(keep=1, dry_run=True)
    assert (planned.removed, gone.path.exists()) == (2, True)
    assert eyes.prune(keep=1).to_dict() == planned.to_dict() | {"dry_run": False}
    assert (gone.path.exists(), shared.path.exists()) == (False, True)
    assert sorted(match.target for match in eyes.find("old").matches) == ["a.html", "b.html"]


def test_prune_by_age_spares_what_either_rule_keeps(eyes, add):
    for target, days in (("a.html", 1), ("a.html", 2), ("a.html", 40), ("b.html", 50)):
        add(f"{target} {days}", target, days)
    assert eyes.prune(before="30d", keep=1).removed == 1
    assert eyes.prune(before="30d").removed == 1
    assert targets(eyes.history()) == ["a.html", "a.html"]


def test_prune_leaves_references_notes_and_strange_files(eyes, add):
    reference = eyes.mark(add("marked", "a.html"))
    noted = add("noted", "b.html")
    eyes.note(noted, "keep this")
    (stranger := noted.path.with_name("mine.png")).write_bytes(b"mine")
    os.utime(stranger, (0, 0))
    before = {path: path.read_bytes() for path in reference.path.parent.iterdir()}
    assert eyes.prune(keep=0).removed == 1
    assert {path: path.read_bytes() for path in reference.path.parent.iterdir()} == before
    assert (eyes.note(noted.path), stranger.exists()) == (["keep this"], True)


def test_prune_leaves_an_image_that_is_being_captured_again_and_takes_old_crops(eyes, add):
    screen = add("basket")
    crop = eyes.inspect(screen, zoom=2)
    for path in (crop, *screen.path.parent.glob("*.jsonl")):
        os.utime(path, (0, 1000))
    eyes.prune(keep=0)
    assert (screen.path.exists(), crop.exists()) == (True, False)


@pytest.mark.parametrize("rule", [{}, {"keep": -1}, {"before": "soon"}])
def test_prune_removes_nothing_without_a_clear_rule(eyes, add, rule):
    add("basket")
    with pytest.raises(olhos.OlhosError):
        eyes.prune(**rule)
    assert eyes.history()
