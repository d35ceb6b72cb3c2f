"""Storing a reading, and measuring it on later runs."""

import json
import subprocess

import pytest

import olhos
from olhos import OlhosError
from olhos.claims import parse
from olhos.read.parameters import rebound

OWED = "what we owe comes out as $40.00"
TOTAL = 'the(value("Total"), equals("$40.00"))'


def only(verification):
    (result,) = verification.results
    return result


def test_a_reading_is_told_stored_and_replayed(eyes, basket):
    assert only(eyes.verify(basket(), OWED)).verdict == "unsure"
    told = eyes.read(basket(), OWED, TOTAL)
    assert told.ok
    assert 'that is: the "Total" value equals "$40.00"' in str(told)
    (file,) = (eyes.home / "readings").glob("*/*")
    assert json.loads(file.read_text()) == {
        "version": 1,
        "target": "basket.html",
        "sentence": OWED,
        "claim": TOTAL,
        "meaning": 'the "Total" value equals "$40.00"',
        "reader": "user",
    }
    replayed = eyes.verify(basket(), " What we  owe comes out as $40.00. ").to_dict()["results"][0]
    assert (replayed["verdict"], replayed["claim"], replayed["reader"]) == ("confirmed", TOTAL, "user")
    assert only(eyes.verify(basket("$41.00"), OWED)).verdict == "contradicted"
    assert only(eyes.verify(basket("$61.50"), OWED.replace("40.00", "61.50"))).verdict == "confirmed"


def test_a_reading_belongs_to_its_target_or_name_and_wins_over_the_built_in_reader(eyes, basket, tmp_path):
    (other := tmp_path / "other.html").write_bytes(basket().read_bytes())
    eyes.read(basket(), "an error is shown", 'the(button("Pay"), disabled)')
    eyes.read(basket(), OWED, TOTAL, name="checkout")
    assert eyes.verify(basket(), "an error is shown", name="checkout").ok
    assert only(eyes.verify(other, "an error is shown")).reader == "built-in"
    assert eyes.verify(other, OWED, name="checkout").ok
    assert not eyes.verify(basket(), OWED).ok


PARAMETERS = {
    "a count in words": ("three rows", "count(row(), 3)", "12 rows", "count(row(), 12)"),
    "money as a number": ("it is $40.00", "the(price(), equals(40))", "it is $61.50", "the(price(), equals(61.5))"),
    "two that change places": (
        '"A" is above "B"', 'the(text("A"), above(text("B")))', "“B” is above 'A'", 'the(text("B"), above(text("A")))',
    ),
    "in a longer text": ("2 are left", 'exists(text("2 items left"))', "5 are left", 'exists(text("5 items left"))'),
    "a quote stays text": ('it says "a"', 'exists(text("a"))', "it says `x\"), b(\"`", 'exists(text("x\\"), b(\\""))'),
    "another currency": ("it is $40", "the(price(), equals(40))", "it is €40", None),
    "another sign": ("rows ≥ 2", "count(row(), at_least(2))", "rows ≤ 2", None),
    "a denial": ("it is 2", "the(price(), equals(2))", "it is not 2", None),
    "one value in two roles": ("2 rows, 2 tabs", "all_of(count(row(), 2), count(tab(), 2))", "3 rows, 2 tabs", None),
    "a number of its own": ("the top row has 1", "the(row(nth(1)), has(tab(), 1))", "the top row has 2", None),
    "a value that the claim has not": ("0 rows", "absent(row())", "4 rows", None),
    "no whole number": ("2 rows", "count(row(), 2)", "2.5 rows", None),
}  # fmt: skip


@pytest.mark.parametrize(("read_from", "claim", "sentence", "expected"), PARAMETERS.values(), ids=PARAMETERS)
def test_numbers_and_quotes_are_parameters_where_their_place_is_sure(read_from, claim, sentence, expected):
    assert rebound(parse(claim), read_from, sentence) == (expected and parse(expected))


def test_two_readings_of_one_form_are_both_kept_and_must_agree_on_a_third(eyes, basket):
    eyes.read(basket(), 'we offer "Pay"', 'exists(button("Pay"))')
    eyes.read(basket(), 'we offer "Lamp"', 'exists(row("Lamp"))')
    verdicts = [r.verdict for r in eyes.verify(basket(), [f'we offer "{x}"' for x in ("Pay", "Lamp", "Apron")]).results]
    assert verdicts == ["confirmed", "confirmed", "unsure"]


def test_a_lost_subject_fails_with_the_nearest_things_and_is_not_read_again(eyes, basket, model):
    eyes.read(basket(), OWED, TOTAL)
    result = eyes.verify(basket(caption="Grand sum"), OWED, read=True)
    assert only(result).verdict == "not_found"
    assert "nearest:" in only(result).reason
    assert f"read it again: olhos read {result.screen.path} " in str(result)
    assert not model.requests


def test_without_a_claim_the_built_in_reading_is_pinned_unless_it_is_a_guess(eyes, basket):
    with pytest.raises(OlhosError, match=r'No reading of "what we owe.*--as.*Stored: 1'):
        eyes.read(basket(), [OWED, "the Pay button is disabled"])
    (reading,) = eyes.readings()
    assert (reading.claim, reading.reader) == ('the(button("Pay"), disabled)', "built-in")


def test_require_readings_fails_a_sentence_that_has_none(eyes, basket, monkeypatch):
    eyes.read(basket(), OWED, TOTAL)
    monkeypatch.setenv("OLHOS_REQUIRE_READINGS", "true")
    results = eyes.verify(basket(), [OWED, "the Pay button is disabled", "count(row(), 2)"]).results
    assert [result.verdict for result in results] == ["confirmed", "unsure", "confirmed"]
    assert "require_readings" in results[1].reason


def test_a_file_as_editors_save_it_is_read_and_a_damaged_or_newer_one_is_named_and_kept(eyes, basket):
    eyes.read(basket(), OWED, TOTAL)
    (file,) = (eyes.home / "readings").glob("*/*")
    clean = file.read_text()
    file.write_bytes(f"\ufeff{clean}\n".replace("\n", "\r\n").encode())
    assert eyes.verify(basket(), OWED).ok
    for text, cause in ((f"<<<<<<< HEAD\n{clean}", "merge conflict"), (clean.replace("equals(", "equal("), "equals")):
        file.write_text(text)
        with pytest.raises(OlhosError, match=cause):
            eyes.verify(basket(), OWED)
    file.write_text(newer := clean.replace('"version": 1', '"version": 2'))
    with pytest.raises(OlhosError, match="upgrade olhos"):
        eyes.read(basket(), OWED, TOTAL)
    assert file.read_text() == newer
    assert "upgrade olhos" in eyes.readings()[0].problem


def test_removing_takes_known_ids_only(eyes, basket):
    eyes.read(basket(), OWED, TOTAL)
    (reading,) = eyes.readings()
    with pytest.raises(OlhosError, match="No reading has the id"):
        eyes.remove_readings([reading.id, "../captures"])
    assert eyes.remove_readings([reading.id]) == [reading]
    assert not list((eyes.home / "readings").iterdir())


def test_two_branches_that_add_readings_merge(eyes, basket, tmp_path):
    def git(*arguments):
        subprocess.run(["git", "-c", "user.name=t", "-c", "user.email=t@example.test", *arguments], check=True)

    eyes.read(basket(), "it is a pair", "count(row(), 2)")
    git("init", "-qb", "main")
    git("add", "-A")
    git("commit", "-qm", "start")
    for branch, sentence, claim in (("a", OWED, TOTAL), ("b", "we are stuck", "the(button(), disabled)")):
        git("checkout", "-qb", branch, "main")
        eyes.read(basket(), sentence, claim)
        git("add", "-A")
        git("commit", "-qm", branch)
    git("merge", "-q", "--no-edit", "a")
    assert len(olhos.Eyes(tmp_path / ".olhos").readings()) == 3
