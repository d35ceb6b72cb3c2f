"""A model and an agent as readers, through the library, the command and pytest."""

import functools
import json
import re
import subprocess
import sys

import pytest

from olhos import OlhosError
from olhos.read.prompt import answers_in, tokens_in

OWED = "what we owe comes out as $40.00"
TOTAL = 'the(value("Total"), equals("$40.00"))'


def olhos(*arguments, typed=None):
    """In a process of its own, with real pipes."""
    command = [sys.executable, "-c", "from olhos.cli.app import main; main()", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", input=typed)


def test_a_model_reads_a_screens_sentences_at_once_and_a_plain_run_never_calls_it(eyes, basket, model):
    assert not eyes.verify(basket(), OWED).ok
    assert not model.requests
    model.replies.append(f"Sure!\n```python\n1. {TOTAL}\n2. `the(button(), disabled)`\n```")
    assert eyes.read(basket(), [OWED, "we are stuck"]).ok
    assert eyes.verify(basket(), OWED).results[0].reader == "the model scribe"
    (request,) = model.requests
    assert 'button "Pay" (disabled)' in request["messages"][-1]["content"]


def test_a_bad_answer_gets_one_retry_with_the_reason(eyes, basket, model):
    model.replies += ['1. exists(value("Total"))\n2. exists(buton())', f"1. {TOTAL}\n2. exists(screen())"]
    with pytest.raises(OlhosError, match=r'"we are stuck".*cannot fail.*Stored: 1'):
        eyes.read(basket(), [OWED, "we are stuck"])
    retry = model.requests[1]["messages"][-1]["content"]
    assert ("drops or changes $40.00" in retry, "did you mean button?" in retry) == (True, True)
    assert ([each.claim for each in eyes.readings()], len(model.requests)) == ([TOTAL], 2)


def test_no_secret_address_or_pixel_is_sent_and_a_long_page_is_cut(eyes, basket, model, serve, tmp_path):
    rows = "".join(f"<tr><td>Item {n}<td>{'Zebra' if n == 400 else 'plain'}" for n in range(600))
    basket(
        extra='<input type=password value="hunter2x"><label>Password <input value="shown-pass"></label>'
        f"<p>Key sk_live_4eC39HqLyjWDarjtT1zdp7dc<p>Session crumbly<table><tr><th>Name<th>Print{rows}</table>"
    )
    model.replies.append('1. exists(row("Zebra"))')
    url = serve(tmp_path) + "/basket.html?token=abc"
    assert eyes.read(url, "the zebra print is stocked", full_page=True, cookies={"sid": "crumbly"}).ok
    sent = json.dumps(model.requests)
    assert not re.search("hunter2x|shown-pass|sk_live|crumbly|127.0.0.1|base64", sent)
    outline = model.requests[0]["messages"][-1]["content"]
    assert sum(tokens_in(message["content"]) for message in model.requests[0]["messages"]) < 4096
    assert ("Item 400 | Zebra" in outline, "Name | Print" in outline, "lines left out" in outline) == (True,) * 3


def test_a_retry_has_the_screen_in_its_last_message_and_a_larger_context_gets_more(eyes, basket, model, monkeypatch):
    rows = "".join(f"<tr><td>Item {n}<td>{n}00.25<td>2031-04-17<td><button>Edit</button>" for n in range(60))
    screen = eyes.capture(basket(extra=f"<table>{rows}</table>"), full_page=True)
    model.replies += ['1. exists(value("Total"))', f"1. {TOTAL}", f"1. {TOTAL}"]
    assert eyes.read(screen, OWED).ok
    monkeypatch.setenv("OLHOS_READ_CONTEXT", "32000")
    eyes.read(screen, OWED)
    first, retry, roomy = (sum(tokens_in(each["content"]) for each in r["messages"]) for r in model.requests)
    assert max(first, retry) < 4000 < roomy
    assert re.search(f'(?s)caption="Total".*{re.escape(OWED)}.*refused', model.requests[1]["messages"][-1]["content"])
    monkeypatch.setenv("OLHOS_READ_CONTEXT", "4k")
    with pytest.raises(OlhosError, match="read_context"):
        eyes.read(screen, OWED)


def test_nothing_is_taken_from_a_reply_that_was_cut_short(eyes, basket, model):
    model.replies.append(f"A first try:\n1. {TOTAL}\nNo, wait")
    model.finish_reason = "length"
    with pytest.raises(OlhosError, match="cut short"):
        eyes.read(basket(), OWED)
    assert eyes.readings() == []


def test_answers_are_utf8_whatever_the_encoding_of_the_pipe(eyes, basket, monkeypatch):
    olhos("verify", basket(caption="Preço ★"), OWED)
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    sheet = olhos("unread").stdout
    (id_,) = re.findall(r"^(s[0-9a-f]{6})\. ", sheet, re.MULTILINE)
    claim = TOTAL.replace("Total", "Preço ★")
    assert olhos("answer", "-", typed=f"\ufeff{id_}. {claim}\r\n").returncode == 0
    assert ('caption="Preço ★"' in sheet, eyes.readings()[0].claim) == (True, claim)


def test_a_retrying_expect_reads_against_the_page_that_arrived(eyes, basket, model):
    late = "setTimeout(() => p.textContent = 'Parcel dispatched', 500); setTimeout(() => p.remove(), 2500)"
    model.replies.append('1. exists(text("Parcel dispatched"))')
    page = basket(extra=f"<p id=p>Loading</p><script>{late}</script>")
    assert eyes.expect(page, "our parcel has nicely left", timeout=3.5, read=True).ok
    assert "Parcel dispatched" in model.requests[0]["messages"][-1]["content"]


def test_half_a_set_up_and_an_unusable_proxy_are_named(eyes, basket, monkeypatch):
    monkeypatch.setenv("OLHOS_READ_URL", "http://reader.invalid/v1")
    with pytest.raises(OlhosError, match="OLHOS_READ_MODEL"):
        eyes.read(basket(), OWED)
    monkeypatch.setenv("OLHOS_READ_MODEL", "scribe")
    monkeypatch.setenv("all_proxy", "socks4://me:sesame@127.0.0.1:9")
    with pytest.raises(OlhosError, match="SOCKS") as error:
        eyes.read(basket(), OWED)
    assert "sesame" not in str(error.value)


def test_answers_are_found_among_chatter_and_over_several_lines():
    text = "Here:\r\n\r\n**1.** exists(tab())\r\n- S0a1b2c: all_of(\n  exists(row()),\n  absent(error()))\n3. No idea"
    assert answers_in(text) == {"1": "exists(tab())", "s0a1b2c": "all_of( exists(row()), absent(error()))"}


def test_an_agent_takes_the_unread_sentences_and_gives_claims_back(eyes, basket, cli):
    page = basket()
    assert cli("verify", page, OWED, "we are nicely stuck", "the Pay button is disabled").returncode == 1
    sheet = cli("unread").stdout
    ids = dict(re.findall(r"^(s[0-9a-f]{6})\. (.*)$", sheet, re.MULTILINE))
    assert list(ids.values()) == [OWED, "we are nicely stuck"]
    assert ("SELECTORS" in sheet, 'caption="Total"' in sheet) == (True, True)
    answered = cli("answer", "-", typed="{}. {total}\n{}. exists(screen())".format(*ids, total=TOTAL))
    assert (answered.returncode, "stored; confirmed" in answered.stdout) == (2, True)
    assert "cannot fail" in answered.stderr
    assert OWED not in cli("unread").stdout
    assert cli("read", page, "we are nicely stuck", "--as", "the(button(), disabled)").returncode == 0
    listed = json.loads(cli("readings", "--json").stdout)["readings"]
    assert [each["reader"] for each in listed] == ["user", "agent"]
    assert cli("readings", "--remove", listed[0]["id"]).returncode == 0
    assert [each.sentence for each in eyes.readings()] == [OWED]


SUITE = """
import pytest

@pytest.mark.parametrize("total", ["$40.00", "$61.50"])
def test_total(eyes, tmp_path, total):
    (page := tmp_path / "page.html").write_text(f"<dl><dt>Total<dd>{total}</dl>")
    eyes.expect(page, f"what we owe comes out as {total}", timeout=0)
"""


def test_pytest_reads_once_for_a_tests_parameters_and_names_what_is_unread_or_unused(pytester, model, monkeypatch, cli):
    olhos = functools.partial(cli, cwd=pytester.path)

    def run(*arguments):
        return pytester.runpytest_subprocess("-pno:playwright", "-pno:anyio", "-pno:hypothesispytest", *arguments)

    monkeypatch.delenv("OLHOS_HOME", raising=False)
    pytester.makepyprojecttoml("[tool.pytest.ini_options]")
    pytester.makepyfile(test_cart=SUITE)
    run().stdout.fnmatch_lines(["E*olhos read *--name test_cart.py::test_total --as*", "olhos: unread sentences: 2*"])
    assert OWED in olhos("unread").stdout
    model.replies.append(f"1. {TOTAL}")
    run("--olhos-read").stdout.fnmatch_lines(["olhos: readings stored: 1", "*2 passed*"])
    assert (len(model.requests), olhos("unread").stdout) == (1, "")

    pytester.makepyfile(test_cart="def test_other(eyes): pass")
    run().stdout.fnmatch_lines(["olhos: unused readings: 1*", f"  test_cart.py::test_total: {OWED}"])
    assert olhos("readings").stdout.rstrip().endswith("unused")
    assert "removed" in olhos("readings", "--prune").stdout
    assert not list((pytester.path / ".olhos" / "readings").iterdir())


def test_a_timeout_that_is_no_number_is_named_before_anything_is_sent(eyes, basket, model, monkeypatch):
    monkeypatch.setenv("OLHOS_READ_TIMEOUT", "soon")
    with pytest.raises(OlhosError, match="read_timeout is not a number"):
        eyes.read(basket(), OWED)
    assert model.requests == []
