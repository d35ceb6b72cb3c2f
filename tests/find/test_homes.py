"""Homes that are partly damaged, or that cannot be written."""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from olhos import OlhosError
from olhos.store.archive import Archive
from olhos.store.thresholds import StoredThreshold, ThresholdStore

CUT = StoredThreshold(target=None, basis="screen", fingerprint="f", model="m", threshold=0.5, floor=0.4)
NOBODY = 65534


@pytest.mark.parametrize("content", [b"", b"\n", b'{"version": 1', b"\xff\xfe", b'{"version": 99}'])
def test_one_unreadable_record_is_skipped_with_a_warning(eyes, add, caplog, content):
    screen = add("basket", "cart.html")
    (screen.path.parent / f"29990101T000000000000-{screen.digest[:12]}-0000.jsonl").write_bytes(content)
    assert Archive(eyes.home).latest("cart.html").text_of() == "basket"
    assert "Left out 29990101" in caplog.text
    assert eyes.capture(screen.path).text_of() == "basket"
    assert len(eyes.history().captures) == len(eyes.find("basket").matches) == 1


def test_an_older_capture_does_not_stand_in_for_a_damaged_one(eyes, add):
    add("old", days_ago=1)
    add("new").path.write_bytes(b"")
    with pytest.raises(OlhosError, match="damaged"):
        Archive(eyes.home).latest("page.html")


@pytest.fixture
def eyes(open_eyes):
    """Outside pytest's own folder, which only its owner may enter."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield open_eyes(Path(folder, ".olhos"))


@contextmanager
def read_only(home):
    paths = [home, *home.rglob("*")]
    for path in paths:
        path.chmod(0o555)
    if root := os.geteuid() == 0:  # whom no permission stops
        os.seteuid(NOBODY)
    try:
        yield
    finally:
        if root:
            os.seteuid(0)
        for path in paths:
            path.chmod(0o755)


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions")
def test_a_read_only_home_can_be_read_and_says_why_it_cannot_be_written(eyes, open_eyes, add):
    screen, thresholds = add("basket"), ThresholdStore(eyes.home)
    thresholds.save([CUT])
    eyes.note(screen, "kept")
    add("other")

    def read(eyes):
        return eyes.find("basket").to_dict(), eyes.history(), eyes.note(screen), eyes.prune(keep=0, dry_run=True)

    expected, later = read(eyes), open_eyes(eyes.home)
    writes = {
        "capture": lambda: add("new"),
        "note": lambda: later.note(screen, "more"),
        "clear the notes": lambda: later.note(screen, clear=True),
        "thresholds": lambda: thresholds.save([CUT]),
        "prune": lambda: later.prune(keep=0),
        "index a folder": lambda: later.index(eyes.home / "captures"),
    }
    with read_only(eyes.home):
        assert read(later) == expected
        assert thresholds.for_target("page.html") == [CUT]
        assert later.index() == 2
        for write in writes.values():
            with pytest.raises(OlhosError, match="writable"):
                write()
    add("not yet indexed")
    with read_only(eyes.home), pytest.raises(OlhosError, match="writable"):
        open_eyes(eyes.home).find("basket")
