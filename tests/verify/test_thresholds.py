import json
from pathlib import Path

import pytest

import olhos
from olhos.encoder import Fingerprint
from olhos.encoder.source import find_source
from olhos.verify.meaning import contest
from olhos.verify.meaning.thresholds import IMAGE_TOKENS, Cutoff, Thresholds, shipped_cutoff

EXAMPLE = Path(olhos.__file__).parent / "example" / "login.html"
PARAPHRASE = 'a button that means "stay subscribed"'


@pytest.fixture
def eyes(tmp_path):
    with olhos.Eyes(home=tmp_path) as eyes:
        yield eyes


@pytest.fixture(scope="module")
def screen(render):
    return render("<button>Keep my plan</button>")


def test_screen_mode_passes_only_strictly_above_the_threshold(shared_eyes, judge):
    screen = shared_eyes.capture(EXAMPLE)
    near, far = shared_eyes.verify(screen, ["a login page", "a bowl of soup"], mode="screen").results

    assert (near.threshold, near.basis) == (0.7344, "screen")
    assert near.score > far.score
    assert not far.ok
    assert not judge(screen, "a login page", mode="screen", threshold=near.score).ok
    assert judge(screen, "a login page", mode="screen", threshold=near.score - 0.0001).ok


def test_a_threshold_lasts_for_one_call_unless_it_is_saved_for_the_target(eyes, screen, render):
    assert eyes.verify(screen, PARAPHRASE, threshold=0.6).ok
    assert not eyes.verify(screen, PARAPHRASE).ok

    eyes.verify(screen, PARAPHRASE, threshold=0.6, save=True)

    assert eyes.verify(screen, PARAPHRASE).results[0].threshold == 0.6
    assert eyes.verify(screen, PARAPHRASE).ok
    assert not eyes.verify(render("<button>Keep my plan</button>"), PARAPHRASE).ok


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda file: [entry.update(fingerprint="0" * 16) for entry in file["thresholds"]], "another model"),
        (lambda file: file.update(version=2), "upgrade olhos"),
        (lambda file: file.pop("thresholds"), "is damaged"),
    ],
)
def test_stored_thresholds_that_do_not_apply_are_refused(eyes, screen, change, message):
    eyes.verify(screen, PARAPHRASE, threshold=0.6, save=True)
    path = eyes.home / "thresholds.json"
    change(file := json.loads(path.read_text()))
    path.write_text(json.dumps(file))

    with pytest.raises(olhos.OlhosError, match=message):
        eyes.verify(screen, PARAPHRASE)


@pytest.mark.parametrize("precision", ["float32", "bfloat16"])
def test_the_default_model_has_every_threshold_in_both_precisions(precision):
    source = find_source(None)

    assert all(shipped_cutoff(basis, Fingerprint(source.name, source.revision, precision)) for basis in IMAGE_TOKENS)


@pytest.mark.parametrize(
    ("expectations", "options", "message"),
    [
        ([], {}, "no expectations"),
        (["a", " "], {}, "Expectation 2 is empty"),
        (["a" * 501], {}, "longer than 500"),
        (["a"], {"mode": "fast"}, "no mode"),
        (["a"], {"threshold": 73}, "out of range"),
        (["a"], {"save": True}, "no threshold to save"),
    ],
)
def test_bad_input_is_refused_before_anything_is_captured(eyes, expectations, options, message):
    with pytest.raises(olhos.OlhosError, match=message):
        eyes.verify("missing.html", expectations, **options)


def test_expect_raises_with_the_table_and_verify_is_falsy(eyes, screen):
    with pytest.raises(AssertionError, match=r"expected 2 × button\(\), saw 1\n1/2 confirmed") as raised:
        eyes.expect(screen, "one button", "two buttons")

    assert not raised.value.result
    assert eyes.expect(screen, "one button")


def test_a_threshold_from_the_other_precision_holds_unless_there_is_an_own_one():
    source = find_source(None)
    exact, halved = (Fingerprint(source.name, source.revision, name) for name in ("float32", "bfloat16"))
    theirs, mine = {halved.key(280): Cutoff(0.6, 0.5)}, {exact.key(280): Cutoff(0.7, 0.5)}
    assert Thresholds(exact, {"screen": theirs})["screen"].threshold == 0.6
    assert Thresholds(exact, {"screen": theirs | mine})["screen"].threshold == 0.7


def test_the_shipped_vectors_are_those_of_the_rivals(shared_eyes):
    texts, encoder = contest.fixed_rivals(), shared_eyes._encoder
    assert set(texts) == contest._shipped()[1].keys()
    assert (contest.vectors_of(texts[::20], encoder) * encoder.queries(texts[::20])).sum(axis=1).min() > 0.995
