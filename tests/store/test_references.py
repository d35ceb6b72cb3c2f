import dataclasses
import io
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from olhos import Box, OlhosError, Screen
from olhos.screen import Region
from olhos.store.archive import Archive
from olhos.store.references import References


def screen(colour="white", **facts):
    Image.new("RGB", (8, 8), colour).save(png := io.BytesIO(), "PNG")
    facts = {"target": "http://localhost:3000/", "viewport": (1280, 800), **facts}
    return Screen(png.getvalue(), (Region(0, None, "text", Box(0, 0, 8, 8), "Olá"),), **facts)


@pytest.fixture
def references(tmp_path):
    return References(tmp_path)


def test_a_reference_comes_back_whole_in_another_checkout(references, tmp_path):
    references.mark(marked := screen(masks=(Box(0, 0, 2, 2),)))
    shutil.copytree(references.folder, tmp_path / "clone" / "references")
    assert dataclasses.replace(References(tmp_path / "clone").open(screen("red")), path=None) == marked


OTHER_VIEWS = {
    "target": ({"target": "http://localhost:3000/cart"}, None),
    "port": ({"target": "http://localhost:4000/"}, None),
    "name": ({}, "empty"),
    "viewport": ({"viewport": (390, 844)}, None),
    "scale": ({"scale": 2.0}, None),
    "framing": ({"framing": "dark"}, None),
}


@pytest.mark.parametrize(("facts", "name"), OTHER_VIEWS.values(), ids=OTHER_VIEWS)
def test_each_view_needs_its_own_reference(references, facts, name):
    references.mark(screen())
    with pytest.raises(OlhosError, match=r"There is no reference for .*olhos mark"):
        references.open(screen(**facts), name)


def test_a_name_outlives_a_loopback_port_and_no_other(references):
    for host in ("127.0.0.1", "shop.example"):
        references.mark(screen(target=f"http://{host}:3000/"), "home")
    assert references.open(screen(target="http://127.0.0.1:4000/"), "home")
    with pytest.raises(OlhosError, match="no reference"):
        references.open(screen(target="http://shop.example:4000/"), "home")


def test_any_name_has_a_folder_of_its_own_among_the_references(references):
    names = ["Cart", "cart", "../../up", "a/b", "CON", "日本語", "x" * 500]
    assert {references.mark(screen(), name).path.parent.parent for name in names} == {references.folder}
    assert sorted(reference.name for reference in references.list()) == sorted(names)
    with pytest.raises(OlhosError, match="name is empty"):
        references.mark(screen(), " ")


def test_marking_again_keeps_the_earlier_one_in_the_archive(references, tmp_path):
    first, second = references.mark(screen("red")), references.mark(screen("blue"))
    assert (first.replaced, second.replaced) == (False, True)
    assert list(second.path.parent.glob("*.png")) == [second.path]
    assert Archive(tmp_path).latest(screen().target).png == screen("red").png


def test_removing_is_all_or_nothing(references):
    kept, doomed = references.mark(screen(), "kept"), references.mark(screen(), "doomed")
    with pytest.raises(OlhosError, match="No reference has the id"):
        references.remove([doomed.id, ".."])
    assert [reference.id for reference in references.remove([doomed.id])] == [doomed.id]
    assert [reference.id for reference in references.list()] == [kept.id]


def rewrite(pattern, change):
    def damage(folder):
        [path] = folder.glob(pattern)
        path.unlink() if change is None else path.write_bytes(change(path.read_bytes()))

    return damage


DAMAGE = {
    "no image": rewrite("*.png", None),
    "another image": rewrite("*.png", lambda _: screen("red").png),
    "no record": rewrite("screen.jsonl", None),
    "an empty record": rewrite("screen.jsonl", lambda _: b""),
    "half a record": rewrite("screen.jsonl", lambda data: data[:-20]),
    "a merge conflict": rewrite("screen.jsonl", lambda data: b"<<<<<<< HEAD\n" + data),
    "a region without its parent": rewrite("screen.jsonl", lambda data: data.replace(b'"parent":null', b'"parent":7')),
    "a region inside itself": rewrite("screen.jsonl", lambda data: data.replace(b'"parent":null', b'"parent":0')),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_reference_is_an_error_until_it_is_marked_again(references, damage):
    damage(references.mark(screen()).path.parent)
    with pytest.raises(OlhosError, match=r"is (missing|damaged): restore it"):
        references.open(screen())
    assert [reference.damaged for reference in references.list()] == [True]
    references.mark(screen())
    assert references.open(screen()).png == screen().png


def test_a_checkout_on_windows_is_not_damage(references):
    folder = references.mark(screen()).path.parent
    for name in ("screen.jsonl", "reference.json"):
        rewrite(name, lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"))(folder)
    assert references.open(screen()).regions == screen().regions
    assert not references.list()[0].damaged


@pytest.mark.parametrize("file", ["screen.jsonl", "reference.json"])
def test_a_newer_format_is_refused_and_kept(references, file):
    folder = references.mark(screen()).path.parent
    rewrite(file, lambda _: b'{"version": 99, "name": ["of another shape"]}\n')(folder)
    kept = {path: path.read_bytes() for path in folder.iterdir()}
    for act in (references.open, references.mark, lambda _: references.remove([folder.name])):
        with pytest.raises(OlhosError, match="upgrade olhos"):
            act(screen("red"))
    assert [(found.problem, found.damaged) for found in references.list()] == [("newer format", False)]
    assert {path: path.read_bytes() for path in folder.iterdir()} == kept


@pytest.mark.parametrize("file", ["*.png", "screen.jsonl", "reference.json"])
def test_a_git_lfs_pointer_is_named(references, file):
    pointer = b"version https://git-lfs.github.com/spec/v1\r\noid sha256:4d7a\r\nsize 12\r\n"
    rewrite(file, lambda _: pointer)(references.mark(screen()).path.parent)
    with pytest.raises(OlhosError, match=r"Git LFS pointer.*git lfs pull"):
        references.open(screen())
    assert [found.problem for found in references.list()] == ["Git LFS pointer"]


def test_a_home_that_cannot_be_locked_is_read_and_not_written(references, tmp_path):
    references.mark(screen())
    (lock := tmp_path / "references.lock").unlink(missing_ok=True)
    lock.mkdir()  # permissions would not stop root
    assert (len(references.list()), references.open(screen()).png) == (1, screen().png)
    with pytest.raises(OlhosError, match="Cannot write"):
        references.mark(screen("red"))


def test_each_platform_can_have_its_own_reference_and_a_shared_one_stands_in(references, tmp_path):
    linux, mac = (
        screen(colour, browser=f"Chromium 156 on {os}") for colour, os in [("red", "Linux"), ("blue", "macOS")]
    )
    references.mark(linux)
    apart = References(tmp_path, "auto")
    assert apart.open(mac).png == linux.png
    assert apart.mark(mac).platform == "chromium-macos"
    assert apart.open(screen(browser="Chromium 157 on macOS")).png == mac.png
    assert apart.open(linux).png == references.open(mac).png == linux.png
    assert References(tmp_path, "CI").mark(linux).platform == "ci"
    assert [found.browser for found in references.list()] == [linux.browser, mac.browser, linux.browser]


@pytest.mark.parametrize("platform", [True, "../up", "...", "x" * 21])
def test_a_platform_is_a_short_name(tmp_path, platform):
    with pytest.raises(OlhosError, match="The setting platform"):
        References(tmp_path, platform)


def test_a_reader_never_meets_half_a_marking(references, tmp_path):
    references.mark(screen())

    def mark_and_open(shade):
        References(tmp_path).mark(screen((shade, 0, 0)))
        return References(tmp_path).open(screen())

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(mark_and_open, range(12)))
