"""What is offered for a sentence that is not read, and how a person picks from it."""

import os
import pty
import random
import re
import subprocess
import sys
from dataclasses import replace

import pytest

from olhos import OlhosError
from olhos.check import proposing
from olhos.claims import parse

SHOP = """<title>Basket</title><nav><a href=#>Home</a> <a href=#>Orders</a> <a href=#>Help</a></nav><h1>Your basket</h1>
<table><tr><th>Product<th>Finish<th>Price<tr><td>Apron<td>Teal<td>$12.50<tr><td>Lamp<td>Ochre<td>$27.50
<tr><td>Rug<td>Teal<td>$60.00</table><dl><dt>Total<dd>$100.00</dl>
<p><label><input type=checkbox> Gift wrap</label><p><label><input type=checkbox> Insurance</label>
<p><label><input type=checkbox checked> Newsletter</label><p><button disabled>Pay</button>
<p><a href=#>Forgot your password?</a>"""
OFFERED = {
    "a value": ("the total comes out as $100.00", 'the(value("Total"), equals("$100.00"))', ("comes", "out")),
    "a cell": (
        "the finish of the lamp came out Ochre",
        'the(cell("Finish", inside(row("Lamp"))), equals("Ochre"))',
        ("came", "out"),
    ),
    "a state": ("Pay is still greyed out", 'the(button("Pay"), disabled)', ("still",)),
    "a denied state": ("gift wrap never got ticked", 'the(checkbox("Gift wrap"), unchecked)', ("got",)),
    "a count": ("three things were bought", "count(row(), 3)", ("things", "bought")),
    "every": ("all prices stay under $80", 'every(cell("Price"), less_than("$80"))', ("stay",)),
    "an order": ("prices run from low to high", 'ordered(price(), "ascending")', ("run",)),
    "an absence": ("the Kettle row went away", 'absent(row("Kettle"))', ()),
    "one state for two things": (
        "gift wrap and insurance remain unticked",
        'all_of(the(checkbox("Gift wrap"), unchecked), the(checkbox("Insurance"), unchecked))',
        ("remain",),
    ),
    "only one": (
        "only Newsletter got ticked",
        'all_of(the(checkbox("Newsletter"), checked), count(checkbox(checked), 1))',
        ("got",),
    ),
    "a sequence": (
        "Home, Orders and Help stand left to right",
        'all_of(the(link("Home"), before(link("Orders"))), the(link("Orders"), before(link("Help"))))',
        ("stand",),
    ),
    "a list": (
        "the navigation has links to Home, Orders and Help",
        'the(navigation(), has(link("Home")), has(link("Orders")), has(link("Help")))',
        (),
    ),
}
NOTHING = {
    "another matter": "the weather forecast promises sunshine",
    "another value": "the total comes out as $90.00",
    "another count": "four things were bought",
    "words that are no text": "there are no memory leaks",
    "a thing that is there": "the Lamp row went away",
    "fillers alone": "it should be there",
}


@pytest.fixture(scope="module")
def shop(render):
    return render(SHOP)


@pytest.fixture
def by_words(monkeypatch):
    monkeypatch.setattr(proposing, "meanings_of", lambda *_, **__: None)


@pytest.fixture
def unread(eyes, shop, monkeypatch):
    """The result for a sentence, even one that the grammar would read."""
    monkeypatch.setenv("OLHOS_REQUIRE_READINGS", "1")
    return lambda sentence: eyes.verify(shop, sentence).results[0]


@pytest.mark.parametrize(("sentence", "claim", "leaves_out"), OFFERED.values(), ids=OFFERED)
def test_the_first_proposal_says_the_sentence_and_is_no_pass(by_words, unread, eyes, shop, sentence, claim, leaves_out):
    result = unread(sentence)
    first = {"claim": claim, "sentence": parse(claim).in_english(), "leaves_out": list(leaves_out)}
    assert (result.verdict, result.to_dict()["proposals"][0], eyes.readings()) == ("unsure", first, [])
    assert len(result.proposals) <= 3
    assert eyes.verify(shop, [each.claim for each in result.proposals]).ok


@pytest.mark.parametrize("sentence", NOTHING.values(), ids=NOTHING)
def test_nothing_is_offered_rather_than_something_else(by_words, unread, sentence):
    assert unread(sentence).proposals == ()


def test_one_fact_is_offered_once_and_not_again_without_its_state(by_words, unread):
    assert [each.claim for each in unread("Pay stays greyed out").proposals] == ['the(button("Pay"), disabled)']
    assert len(unread("an Apron got added").proposals) == 1


def test_the_opposite_state_is_never_offered(unread):
    assert not [each for each in unread("Insurance got ticked").proposals if "checked" in each.claim]


def test_no_secret_and_no_opposite_is_offered_and_no_control_without_what_is_said_of_it(eyes, render):
    screen = render(
        '<h1>Profile</h1><p role=alert style="color: #b00">Not saved</p><dl><dt>Temporary password<dd>purple-horse</dl>'
        "<label>Email <input aria-invalid=true value=ana></label>"
    )
    said = ["everything got saved correctly", "the email is accepted", "the temporary password shows correctly"]
    offered = [each.claim for result in eyes.verify(screen, said).results for each in result.proposals]
    assert not re.search(r"Not saved|invalid|purple|exists\(field", " ".join(offered)), offered
    assert "purple" not in str(eyes.suggest(screen))


def test_the_model_finds_what_shares_no_word_and_nothing_for_another_matter(unread):
    assert (
        unread("es gibt einen Weg bei vergessenem Passwort").proposals[0].claim
        == 'exists(link("Forgot your password?"))'
    )
    assert unread(NOTHING["another matter"]).proposals == ()


def test_the_model_proposes_what_a_picture_shows(eyes, render):
    flag = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 30 20'><path d='M0 0h30v20H0' fill='white'/>"
    flag += "<circle cx='15' cy='10' r='6' fill='crimson'/></svg>"
    screen = render(f'<h1>Trip</h1><img width=300 src="data:image/svg+xml,{flag}">')
    (result,) = eyes.verify(screen, "we still see a picture of the flag of Japan").results
    assert result.proposals[0].claim == 'exists(image(depicts("flag of Japan")))'


def test_only_reading_downloads_the_model_and_its_failure_costs_no_verdict(unread, eyes, shop, monkeypatch):
    def offline(texts):
        asked.append(texts)
        raise OlhosError("Cannot download the model")

    asked, sentence = [], "an Apron got added"
    monkeypatch.setattr(eyes._encoder.source, "downloaded", lambda: None)
    monkeypatch.setattr(eyes._encoder, "documents", offline)
    assert (bool(unread(sentence).proposals), asked) == (True, [])
    with pytest.raises(OlhosError, match=r"--as 'exists\(\w+\(\"Apron\"\)\)'"):
        eyes.read(shop, sentence)
    assert asked


def test_a_count_of_a_page_that_goes_on_keeps_to_the_window(by_words, eyes, render):
    rows = "".join(f"<tr style='height: 100px'><td>Job {n}<td>Ready" for n in range(9))
    screen = render(f"<body style='margin: 0'><table cellspacing=0>{rows}</table>", viewport="400x300")
    (result,) = eyes.verify(screen, "just about 3 rows greet us").results
    assert result.proposals[0].claim == "count(row(inside(window())), 3)"
    with pytest.raises(OlhosError, match="cannot fail"):
        eyes.read(replace(screen, beyond=None), "nothing went wrong", 'absent(text("zqx"))')


def test_headings_are_sought_on_a_made_up_screen_that_has_no_font(eyes, render):
    (result,) = eyes.verify(render("<h1>Team Tasks</h1>"), "the My Tasks page").results
    assert (result.ok, result.unread) == (False, True)


WORDS = [
    *"no not every first under 3 0 2.5 $12.50 Apron row price is and or , ticked red ٣ … İ".split(),
    '" "',
    '"Lamp"',
]


def test_whatever_is_offered_for_any_words_can_be_stored_and_then_holds(by_words, unread, eyes, shop):
    chance = random.Random(0)
    sentences = [" ".join(chance.choices(WORDS, k=chance.randint(2, 9))) for _ in range(25)]
    offered = [(sentence, each.claim) for sentence in sentences for each in unread(sentence).proposals]
    assert len(offered) >= 3
    for number, (sentence, claim) in enumerate(offered):
        assert eyes.read(shop, sentence, claim, name=str(number)).ok


def at_a_terminal(typed, *arguments):
    ours, theirs = pty.openpty()
    os.write(ours, typed.encode())
    done = subprocess.run(
        [sys.executable, *map(str, arguments)], stdin=theirs, stderr=theirs, stdout=subprocess.PIPE, text=True
    )
    os.close(theirs)
    shown = os.read(ours, 1 << 16).decode()
    os.close(ours)
    return done, shown


OWED, TOTAL = "so the total comes out as $40.00", 'the(value("Total"), equals("$40.00"))'


def test_olhos_read_stores_what_is_picked_by_key_and_nothing_otherwise(eyes, basket):
    command = ["-c", "from olhos.cli.app import main; main()", "read", eyes.capture(basket()).path, OWED]
    done, shown = at_a_terminal("\n", *command)
    assert (done.returncode, "leaves out: comes, out" in shown, eyes.readings()) == (2, True, [])
    done, shown = at_a_terminal("7\n1, 2\n", *command)
    assert (done.returncode, shown.count("Which does it mean?"), "1/1 confirmed" in done.stdout) == (0, 2, True)
    assert eyes.readings()[0].claim.startswith(f"all_of({TOTAL}, ")


def test_pytest_asks_at_a_terminal_and_the_test_then_passes(eyes, basket, tmp_path, monkeypatch):
    monkeypatch.setenv("OLHOS_HOME", str(eyes.home))
    capture = str(eyes.capture(basket()).path)
    (tmp_path / "test_a.py").write_text(f"def test_total(eyes):\n    eyes.expect({capture!r}, {OWED!r})")
    quick = [f"-pno:{plugin}" for plugin in ("playwright", "anyio", "hypothesispytest")]
    done, _ = at_a_terminal("1\n", "-m", "pytest", "--olhos-read", *quick)
    assert (done.returncode, "readings stored: 1" in done.stdout) == (0, True), done.stdout
    assert [(each.name, each.claim) for each in eyes.readings()] == [("test_a.py::test_total", TOTAL)]
