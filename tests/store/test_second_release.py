"""Five pages, and the home that 7153188 wrote for them. The card number and the tokens in it are made up."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import olhos
from olhos.store.archive import Archive
from olhos.store.references import References
from olhos.store.screens import read_screen

SECOND_RELEASE = Path(__file__).with_name("second_release")
INVITE = "invite.html?code=Zk3x9Qa7&page=2"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = shutil.copytree(SECOND_RELEASE, tmp_path_factory.mktemp("second") / "project")
    (project / "pyproject.toml").touch()
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(project)
        yield project


@pytest.fixture(scope="module")
def captures(project):
    with olhos.Eyes(home="elsewhere", viewport=(320, 200)) as eyes:
        return {target: eyes.capture(target) for target in ("payment.html", "controls.html", "total.html", INVITE)}


@pytest.fixture
def eyes(project, tmp_path):
    with olhos.Eyes(home=shutil.copytree(project / "home", tmp_path / "home")) as eyes:
        yield eyes


def test_its_captures_and_references_open_whole(eyes):
    screens = [read_screen(record) for record in Archive(eyes.home).records()]
    payment = screens[-1]

    assert len(screens) == len(eyes.history().captures) == 5
    assert [region.value for region in payment.regions if region.value] == ["4242 4242 4242 4242", "737"]
    assert [(r.text, r.cause) for r in payment.hidden] == [("Below", "outside"), ("Unseen words", "transparent")]
    assert (payment.edition, payment.language, payment.blind_spots[0].sides) == (2, "", ("below",))
    assert (payment.revision, payment.blind_spots[0].chosen) == (1, False)
    assert [reference.problem for reference in eyes.references()] == [None] * 5


@pytest.mark.parametrize("target", ["payment.html", "controls.html", INVITE])
def test_its_references_match_their_pages(eyes, captures, target):
    drift = eyes.drift(captures[target])

    assert drift.verdict == "same" or (drift.ok and drift.mismatch), str(drift)


def test_its_reading_and_its_accepted_finding_are_found(eyes, captures):
    [result] = eyes.verify(captures[INVITE], "the invitation is shown").results
    audit = eyes.audit(captures[INVITE])

    assert (result.verdict, result.reader) == ("confirmed", "user")
    assert (audit.findings, [finding.kind for finding in audit.accepted]) == ((), ["clipped"])


def test_its_pending_change_can_be_approved(eyes, captures):
    [group] = eyes.review().pending().groups

    assert '"Total: 12" to "Total: 13"' in group.text
    assert eyes.review().approve([group.id])
    assert eyes.drift(captures["total.html"]).ok


def texts_in(eyes, *folders):
    paths = [path for folder in folders for path in (eyes.home / folder).rglob("*.json*")]
    return " ".join(f"{path} {path.read_text('utf-8')}" for path in paths).lower()


def test_its_references_can_be_rewritten_without_their_secrets(eyes, captures):
    secrets = ("4242 4242", '"737"', "unseen words", "zk3x9qa7")
    assert all(secret in texts_in(eyes, "references") for secret in secrets)
    rewritten = References(eyes.home).rewrite()

    assert {"payment.html", captures[INVITE].target} <= {reference.target for reference in rewritten}
    assert [secret for secret in secrets if secret in texts_in(eyes, "references")] == []
    assert (len(eyes.references()), References(eyes.home).rewrite()) == (5, [])
    assert [eyes.drift(captures[target]).verdict for target in ("payment.html", INVITE)] == ["same", "same"]


def test_what_it_filed_under_a_token_goes_when_it_is_stored_again(eyes, captures):
    eyes.mark(captures[INVITE])
    eyes.audit(captures[INVITE], accept=True)
    eyes.read(captures[INVITE], "the invitation is shown", eyes.readings()[0].claim)

    assert "zk3x9qa7" not in texts_in(eyes, "references", "accepted", "readings")
    assert (len(eyes.references()), len(eyes.readings())) == (5, 1)


@pytest.mark.parametrize("target", ["payment.html", "controls.html", "selects.html"])
def test_a_restyling_is_cosmetic_though_controls_are_now_read_otherwise(eyes, project, target):
    restyled = project / f"restyled-{target}"
    restyled.write_text((project / target).read_text("utf-8") + "<style>body { padding-left: 4px }</style>", "utf-8")
    drift = eyes.drift(replace(eyes.capture(restyled, viewport=(320, 200)), target=target))

    assert drift.verdict == "cosmetic", str(drift)
