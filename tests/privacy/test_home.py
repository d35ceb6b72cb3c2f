"""A page full of secrets, through each job. All secrets here are made up."""

import dataclasses
import json

import pytest

import olhos
from olhos.claims import parse
from olhos.privacy import for_sharing, scrubbed, without_secrets
from olhos.report import section
from olhos.store.screens import read_screen, write_screen

PAGE = """<style>input {{ width: 200px }} .boxes input {{ width: 16px }} p {{ margin: 4px }}</style>
<p><label>Name <input value="Ada Lovelace"></label> <label>Card number <input value="{card}"></label>
<p><label>CVC <input value="{cvc}"></label> <input autocomplete="one-time-code" value="{otp}">
<p><label>Password <input value="{password}"></label> <input autocomplete="new-password" value="{password}">
<p><label>Again <input value="{password}"></label> <label>Password reset mail <input value="ada@app.test"></label>
<pre>You typed {password} <b>{cvc}</b></pre>
<p>Enter the code that we sent</p>
<p class="boxes">{boxes}
<p>API token <code>{token}</code>
<table><tr><th>Service<th>Secret<tr><td>Mail<td>{cell}</table>
<p style="width: 150px; overflow: hidden; white-space: nowrap">{token}
<p style="filter: blur(9px)">Salary {unseen}<p style="opacity: 0">Bonus {unseen}<p>Total {total}
"""
FIRST = {
    "card": "4242 4242 4242 4242", "cvc": "7391", "otp": "481516", "password": "tulipriver", "boxes": "902817",
    "token": "q7Xk2Lm9Zp4Rt8Vw3Bn6Yc1D", "cell": "9f86d081884c7d65", "unseen": "eighty thousand",
}  # fmt: skip
SECOND = {
    "card": "5555 5555 5555 4444", "cvc": "2684", "otp": "234253", "password": "maplestone", "boxes": "135792",
    "token": "Hs5Jd8Kf2Gw7Qz4Nx9Tb3Mv6", "cell": "a3bf4f1b2b0b822c", "unseen": "ninety thousand",
}  # fmt: skip


def leaks(text):
    values = (value for secrets in (FIRST, SECOND) for value in secrets.values())
    return [value for value in values if (f'"{value}"' if len(value) < 5 else value[:10]) in text]


@pytest.fixture(scope="module")
def page(render):
    def page(secrets, total=12):
        boxes = "".join(f'<input maxlength="1" value="{digit}">' for digit in secrets["boxes"])
        screen = render(PAGE.format(**secrets | {"boxes": boxes}, total=total), viewport="700x480")
        return dataclasses.replace(screen, target="http://app.test/pay", url="", path=None)

    return page


@pytest.fixture(scope="module")
def first(page):
    return page(FIRST)


@pytest.fixture(scope="module")
def second(page):
    return page(SECOND)


@pytest.fixture
def eyes(tmp_path):
    with olhos.Eyes(tmp_path / "home") as eyes:
        yield eyes


def stored(eyes, *folders):
    files = [path for folder in folders for path in (eyes.home / folder).rglob("*") if path.is_file()]
    assert files
    return " ".join(f"{path} {path.read_text('utf-8', 'replace')}" for path in files if path.suffix != ".png")


def test_nothing_that_is_committed_or_posted_holds_one(eyes, first, second):
    eyes.mark(first)
    drift, audit = eyes.drift(second), eyes.audit(second)
    pending = eyes.review().pending()
    report = eyes.review().write_report(eyes.home / "report.html").read_text("utf-8")
    waiting = stored(eyes, "pending")
    assert eyes.review().approve_all()

    assert (drift.verdict, [finding.kind for finding in audit.findings]) == ("meaningful", ["clipped"])
    assert leaks(json.dumps([drift.to_dict(), audit.to_dict()], ensure_ascii=False).replace("\\", "")) == []
    assert leaks(f"{drift} {audit} {pending} {pending.markdown()} {report} {waiting}") == []
    assert leaks(committed := stored(eyes, "references", "accepted")) == []
    assert ("Ada Lovelace" in committed, "ada@app.test" in committed) == (True, True)
    assert (eyes.drift(second).verdict, eyes.audit(second).ok) == ("same", True)


def test_the_archive_holds_none_and_keeps_what_is_only_unseen(eyes, first):
    assert eyes.capture(first).regions == first.regions
    assert leaks(stored(eyes, "captures")) == [FIRST["unseen"]]


def test_the_pixels_do_not_depend_on_a_password_or_a_short_code(page, first):
    other = page(FIRST | {"cvc": SECOND["cvc"], "password": SECOND["password"]})

    assert other.png != first.png
    assert without_secrets(other).png == without_secrets(first).png


def test_no_secret_can_be_read_from_the_stored_picture(shared_eyes, first):
    legible, safe = (shared_eyes.capture(screen.png).text_of() for screen in (first, without_secrets(first)))

    assert {FIRST["otp"], FIRST["password"]} <= set(leaks(legible))
    assert (leaks(safe), "4242" in safe, "Lovelace" in safe) == ([], False, True)


@pytest.mark.parametrize("which", ["card", "otp", "boxes", "token", "cell"])
def test_drift_notices_that_a_long_secret_has_changed(eyes, page, first, which):
    eyes.mark(first)
    assert eyes.drift(page(FIRST | {which: SECOND[which]})).verdict == "meaningful"


def test_a_change_beside_the_secrets_is_told_alone(eyes, page, first):
    eyes.mark(first)
    [change] = eyes.drift(page(FIRST, total=13)).changes

    assert '"Total 12" to "Total 13"' in change.description


def test_a_stored_copy_is_stored_again_as_it_is(tmp_path, first):
    write_screen(tmp_path / "screen.jsonl", for_sharing(first))
    copy = read_screen(tmp_path / "screen.jsonl")

    assert for_sharing(copy) == copy


def test_claims_are_measured_on_the_whole_capture(eyes, first):
    claims = [parse(f'the(field("CVC"), equals("{code}"))') for code in (FIRST["cvc"], "1111")]
    verification = eyes.verify(first, claims)

    assert [result.verdict for result in verification.results] == ["confirmed", "contradicted"]
    assert FIRST["cvc"] not in str(scrubbed(verification.results, first))


def test_a_message_loses_a_secret_that_was_cut_short(first):
    message = f'from "{FIRST["token"][:9]}…" to "…{FIRST["cell"][-6:]}" at 7391,20 10x10, not tulipriver'

    assert scrubbed(message, first).count("•••") == 3
    assert "at 7391,20" in scrubbed(message, first)


def test_a_token_in_the_target_names_no_file(eyes, shared_eyes, tmp_path):
    (tmp_path / "invite.html").write_text('<p style="color: #aaa">Join the team')
    screen = dataclasses.replace(shared_eyes.capture(f"{tmp_path}/invite.html?code=Zk3x9Qa7"), path=None)
    eyes.mark(screen)
    eyes.audit(screen, accept=True)
    eyes.read(screen, '"Join the team" is shown', 'exists(text("Join the team"))')

    assert "zk3x9qa7" not in stored(eyes, "references", "accepted", "readings", "captures").lower()


def test_no_verdict_outline_or_report_holds_one(eyes, first):
    claims = [
        f'the(field("Card number"), equals("{FIRST["card"]}"))',
        'the(field("CVC"), equals("1111"))',
        'the(field("Password"), says("other"))',
        'absent(text("API token"))',
        'exists(text("Salary"))',
    ]
    verification, outline = eyes.verify(first, claims), eyes.describe(first)
    report = section(verification)
    told = [verification, verification.explain(), verification.to_dict(), outline, outline.to_dict(), report["entries"]]

    assert [result.ok for result in verification.results] == [True, False, False, False, False]
    assert leaks(" ".join(map(str, told)).replace("'", '"')) == []
    assert list(report["pngs"]) == [without_secrets(first).digest]


def test_a_stored_capture_confirms_nothing_about_a_secret(eyes, first):
    claims = [f'the(field("CVC"), not_(equals("{FIRST["cvc"]}")))', f'absent(text("{FIRST["token"]}"))']

    assert [result.verdict for result in eyes.verify(eyes.capture(first).path, claims).results] == ["unsure"] * 2


def test_a_note_is_found_again_by_the_stored_picture(eyes, first):
    eyes.note(first, "the paid order")

    assert eyes.note(eyes.capture(first).path) == ["the paid order"]
