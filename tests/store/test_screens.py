import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import olhos
from olhos.screen import EDITION, REVISION, BlindSpot, Box, Screen, masks_of
from olhos.store.archive import Archive
from olhos.store.screens import read_screen, write_screen

FIRST_RELEASE = Path(__file__).with_name("first_release")  # four pages, and the home in which ac5193e marked them


@pytest.fixture(scope="module")
def old_eyes(tmp_path_factory):
    project = shutil.copytree(FIRST_RELEASE, tmp_path_factory.mktemp("old") / "project")
    (project / "pyproject.toml").touch()
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(project)
        with olhos.Eyes(home="home", viewport=(320, 200)) as eyes:
            yield eyes


def old_capture():
    return Archive(FIRST_RELEASE / "home").latest("plain.html")


def test_a_capture_in_the_first_format_opens_whole():
    screen = old_capture()

    assert (screen.text_of(), [region.text for region in screen.hidden]) == ("Orders", ["Below"])
    assert (screen.edition, screen.viewport, screen.blind_spots, screen.url) == (1, (320, 200), (), "")


@pytest.mark.parametrize("edition", [1, EDITION])
def test_all_that_a_screen_knows_is_stored(tmp_path, edition):
    old, box = old_capture(), Box(0, 0, 10, 10)
    screen = replace(
        old,
        hidden=(replace(old.hidden[0], cause="outside"),),
        blind_spots=(BlindSpot("scroller", box, 1, True, "it scrolls on", ("below",), laid_out=True),),
        url="http://localhost/login",
        dialogs=("Error",),
        failed=("font /a.woff2",),
        browser="Chromium 156 on Linux",
        fonts=("Inter",),
        unmasked=(box,),
        edition=edition,
        language="pt-BR",
        revision=REVISION,
        regions=(replace(old.regions[0], shown="03/04/2027"), *old.regions[1:]),
    )
    image = write_screen(tmp_path / "screen.jsonl", screen)

    assert read_screen(tmp_path / "screen.jsonl") == replace(screen, path=image)


def test_a_page_that_the_first_release_drew_alike_passes_without_a_note(old_eyes):
    drift = old_eyes.drift("plain.html")

    assert (drift.verdict, drift.mismatch) == ("same", "")


@pytest.mark.parametrize(
    ("page", "options"), [("hover", {}), ("mask", {"mask": "#advert"}), ("scroller", {"full_page": True})]
)
def test_a_page_that_the_first_release_drew_differently_says_so_and_is_approved_once(old_eyes, page, options):
    before = old_eyes.drift(f"{page}.html", **options)
    assert not before.ok
    assert "An earlier release drew the reference differently" in str(before)

    assert old_eyes.review().approve([group.id for group in old_eyes.review().pending().groups])
    after = old_eyes.drift(f"{page}.html", **options)
    assert (after.verdict, after.reference.edition, after.mismatch) == ("same", EDITION, "")


def test_what_is_above_a_mask_is_compared_if_every_screen_has_the_mask():
    mask, dialog = Box(0, 0, 100, 100), Box(0, 60, 100, 40)
    bare, masked, opened = Screen(b""), Screen(b"", masks=(mask,)), Screen(b"", masks=(mask,), unmasked=(dialog,))

    assert masks_of(masked, opened) == (Box(0, 0, 100, 60),)
    assert masks_of(bare, opened) == (mask,)
