import dataclasses
import json
import shutil
import sys

import pytest
from markdown_it import MarkdownIt

import olhos
from olhos import Box, OlhosError
from olhos.cli.app import main
from olhos.drift import Change, Drift
from olhos.review import Pending, PendingGroup
from olhos.screen import Region
from olhos.store.pending import read_entry


def states(review):
    return {screen.title: screen.state for screen in review.pending().screens}


def ids(review):
    """Of the screens by their titles, and of the two groups."""
    pending = review.pending()
    groups = {"theme" if len(group.screens) == 2 else "total": group.id for group in pending.open_groups}
    return groups | {screen.title: screen.id for screen in pending.screens}


def test_one_cause_is_one_row_and_the_unique_comes_first(project):
    total, theme = project.review().pending().open_groups
    assert ("$4" in total.text, total.extent) == (True, "on cart")
    assert theme.description == "colour #06c → #c30, in 4 places on 2 screens"


def test_a_screen_is_approved_once_all_its_groups_are(project, shots):
    review = project.review()
    id_ = ids(review)
    assert review.approve([id_["theme"]])
    assert states(review) == {"cart": "pending", "home": "approved"}
    assert not project.drift(shots["cart"][1])  # another run that sees the same keeps the decision
    assert review.approve([id_["total"]])
    for _, after in (shots["home"], shots["cart"]):
        assert project.drift(after).reference.png == after.png
    assert review.pending().ok


def test_what_was_rejected_stays_out_of_a_group_and_of_all(project):
    review = project.review()
    id_ = ids(review)
    review.reject([id_["home"]])
    review.approve([id_["theme"]])
    review.approve_all()
    assert states(review) == {"cart": "approved", "home": "rejected"}


def test_undo_puts_back_the_very_bytes(project, committed, shots):
    with pytest.raises(OlhosError, match="olhos approve"):
        project.drift(shots["flawed"])
    project.audit(shots["flawed"])
    review, before = project.review(), committed()
    approved = review.approve_all()
    assert len(approved.screens) == 4
    assert committed().keys() - before.keys()
    assert review.undo(screen.id for screen in approved.screens)
    assert committed() == before
    assert len(project.references()) == 2


def test_findings_are_accepted_one_group_at_a_time(project, shots):
    assert {finding.kind for finding in project.audit(shots["flawed"]).findings} == {"clipped", "contrast"}
    review = project.review()
    review.approve(group.id for group in review.pending().groups if group.kind.startswith("clipped"))
    assert [finding.kind for finding in project.audit(shots["flawed"]).findings] == ["contrast"]
    review.approve_all()
    assert project.audit(shots["flawed"])


def test_an_id_is_of_one_capture(project, shots, committed):
    id_, before = ids(project.review()), committed()
    project.drift(dataclasses.replace(shots["cart"][1], target="home"))
    for outdated in ("home", "theme"):
        with pytest.raises(OlhosError, match="Nothing pending has the id"):
            project.review().approve([id_["cart"], id_[outdated]])
    assert committed() == before


@pytest.fixture
def download(project, tmp_path):
    """The pending screens as a CI service hands them over, and no longer in the home."""
    shutil.move(project.home / "pending", tmp_path / "download" / "shard-1" / "pending")
    return tmp_path / "download"


@pytest.fixture
def cli(project, monkeypatch, capsys):
    def cli(*arguments):
        monkeypatch.setattr(sys, "argv", ["olhos", *map(str, arguments), "--home", str(project.home)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return cli


def test_a_download_is_approved_unless_its_reference_has_changed_since(project, shots, download, cli):
    meanwhile = project.mark(dataclasses.replace(shots["flawed"], target="cart"))
    status, out, err = cli("approve", "--all", "--from", download)
    assert (status, out.splitlines()[-1]) == (2, "1 screen approved; 1 refused.")
    assert "cart" in err and "its reference has changed" in err
    assert meanwhile.path.is_file()
    assert project.drift(shots["home"][1])
    listed = json.loads(cli("pending", "--json", "--from", download)[1])
    assert [screen["state"] for screen in listed["screens"]] == ["stale", "approved"]


def test_accepted_findings_that_changed_since_are_not_added_to(project, shots, tmp_path):
    project.audit(shots["flawed"])
    kept = shutil.copytree(project.home / "pending", tmp_path / "kept")
    project.audit(shots["flawed"], accept=True, skip=["contrast"])
    [refusal] = project.review(kept).approve_all().refused
    assert "its accepted findings have changed" in refusal


def test_a_download_saved_on_windows_is_the_same(project, download):
    expected = ids(project.review(download))
    for path in [*download.rglob("*.json*"), *(project.home / "references").rglob("*.json*")]:
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert ids(project.review(download)) == expected
    assert project.review(download).approve_all()


SPOILED = {
    "a cut record": ("pending.json", lambda data: data[:50], "is damaged"),
    "a newer format": ("pending.json", lambda data: data.replace(b'"version": 2', b'"version": 9'), "upgrade olhos"),
    "a key that is a path": ("pending.json", lambda data: data.replace(b'"key": "', b'"key": "../'), "is damaged"),
    "another name": ("pending.json", lambda data: data.replace(b'"name": null', b'"name": "x"'), "does not belong"),
    "recompressed pictures": ("*.png", lambda data: data + b"\0", "is damaged"),
}


@pytest.mark.parametrize(("pattern", "spoil", "reason"), SPOILED.values(), ids=SPOILED)
def test_a_spoiled_download_changes_nothing(project, download, committed, pattern, spoil, reason):
    before = committed()
    for path in download.rglob(pattern):
        path.write_bytes(spoil(path.read_bytes()))
    result = project.review(download).approve_all()
    assert [reason in refusal for refusal in result.refused] == [True, True]
    assert committed() == before


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ([], "Say what to approve"),
        (["abc"], "Nothing pending has the id"),
        (["--all", "--from", "nowhere"], "does not exist"),
        (["--all", "--from", __file__], "unpack it first"),
    ],
)
def test_a_mistaken_command_says_what_to_do(cli, arguments, reason):
    status, out, err = cli("approve", *arguments)
    assert (status, out, reason in err) == (2, "", True)


def test_the_commands_list_undo_and_clear(project, cli, committed, tmp_path):
    before = committed()
    assert "2 changes to review on 2 screens" in cli("pending", "--report", tmp_path / "pending.html")[1]
    assert (tmp_path / "pending.html").read_text("utf-8").count("data:image/png") == 4
    assert cli("approve", ids(project.review())["home"].upper())[0] == 0
    assert committed() != before
    assert cli("approve", "--undo", "--all")[0] == 0
    assert committed() == before
    assert cli("pending", "--clear")[1] == cli("review")[1] == "Nothing to review.\n"


def test_a_ci_platform_is_approved_from_another(project, shots, monkeypatch, committed):
    before = committed()
    monkeypatch.setenv("OLHOS_PLATFORM", "ci")
    on_ci = olhos.Eyes(project.home)
    on_ci.review().clear()
    monkeypatch.delenv("OLHOS_PLATFORM")
    assert not on_ci.drift(shots["home"][1])
    assert project.review().approve_all()
    assert on_ci.drift(shots["home"][1])
    assert project.drift(shots["home"][0])
    assert before.items() < committed().items()


def test_another_browser_is_named_once(project, shots):
    for before, after in (shots["home"], shots["cart"]):
        project.mark(dataclasses.replace(before, browser="Chromium 150 on macOS"))
        project.drift(dataclasses.replace(after, browser="Chromium 156 on Linux"))
    [note] = project.review().pending().notes
    assert all(part in note for part in ("macOS", "Linux", "2 screens"))


def test_a_renamed_screen_is_offered_its_old_reference(project, shots):
    with pytest.raises(OlhosError, match=r"same as the reference of home: .*olhos approve \w+"):
        project.drift(shots["home"][0], "renamed")


def test_mark_keeps_a_reference_that_ended_elsewhere(project, shots):
    def ended(port, path):
        origin = f"http://localhost:{port}"
        return dataclasses.replace(shots["home"][0], target=f"{origin}/app", url=origin + path)

    project.mark(dataclasses.replace(ended(3000, ""), url=""), "app")  # as an earlier release stored it
    for stayed in (None, ended(4000, "/app/")):
        if stayed:
            project.mark(stayed, "app")
        with pytest.raises(OlhosError, match=r"ended at http://localhost:3000/login.*--force"):
            project.mark(ended(3000, "/login"), "app")
    assert project.mark(ended(3000, "/login"), "app", force=True).url.endswith("/login")


def test_mark_tells_of_a_moving_canvas(project, shots):
    moving, still = ({"animated"}, set())
    canvases = [Region(n, None, "canvas", Box(n, 0, 9, 9), states=frozenset(s)) for n, s in enumerate((moving, still))]
    [warning] = project.mark(dataclasses.replace(shots["home"][0], regions=tuple(canvases))).warnings
    assert "canvas at 0,0 9x9" in warning


@pytest.mark.parametrize("text", ["a | b", "`x` ``y``", "<img src=x> @ana #1 [a](b) **b**", "a\nb", "ends in \\"])
def test_text_stays_text_in_the_summary(text):
    group = PendingGroup("1a", "text", text, f"on {text}", 1, ("2b",), True, "pending")
    tokens = MarkdownIt().enable("table").parse(Pending((), (group,)).markdown())
    cells = [tokens[at + 1].children for at, token in enumerate(tokens) if token.type == "td_open"]
    shown = " ".join(text.split())
    assert [[(part.type, part.content) for part in cell] for cell in cells] == [
        [("code_inline", content)] for content in (shown, "text", shown, "1a")
    ]


def test_a_change_is_partly_approved_beside_a_rejected_screen(project):
    review = project.review()
    id_ = ids(review)
    review.reject([id_["home"]])
    review.approve([id_["theme"]])
    assert [group.state for group in review.pending().groups] == ["pending", "partly approved"]


def test_a_rejection_outlives_other_pixels_and_a_run_that_passes(project, shots):
    def rerun(screen):
        project.drift(dataclasses.replace(screen, target="cart", png=screen.png + b"\0"))
        return {group.kind: group.state for group in review.pending().groups}

    review = project.review()
    review.reject([ids(review)["total"]])
    assert rerun(shots["cart"][1]) == {"text": "rejected", "colour": "pending"}
    assert project.drift(shots["cart"][0])
    assert rerun(shots["cart"][1]) == {"text": "rejected", "colour": "pending"}
    review.undo([ids(review)["total"]])
    assert project.drift(shots["cart"][0])
    assert rerun(shots["cart"][1]) == {"text": "pending", "colour": "pending"}


def test_the_rejection_of_a_change_without_words_follows_it(project, shots):
    def states_after(earlier, later):
        change = Change("image", True, f"the picture by order {later.y} changed", later, earlier=earlier, later=later)
        project._baselines.propose(Drift((change,), 1, *shots["home"][::-1]), None)
        return states(project.review())["home"]

    place = Box(10, 10, 40, 40)
    states_after(place, place)
    project.review().reject([ids(project.review())["home"]])
    assert states_after(place, place.moved(0, 104)) == "rejected"
    assert states_after(place.moved(50, 0), place.moved(50, 0)) == "pending"


def test_a_rejection_outlives_an_approval_that_version_control_took_back(project, shots):
    project.audit(shots["flawed"])
    review = project.review()
    accepted, rejected = (group for group in review.pending().groups if group.extent == "on flawed")
    review.approve([accepted.id])
    review.reject([rejected.id])
    shutil.rmtree(project.home / "accepted")
    review.approve_all()
    review.approve([ids(review)["flawed"]])
    assert len(project.audit(shots["flawed"]).findings) == 1


def test_a_references_masks_pass_to_the_next(render, tmp_path):
    def account(greeting, owner, **options):
        html = f"<h1>{greeting}</h1><p>Signed in as <b class=own>{owner}</b><p>Footer"
        return dataclasses.replace(render(html, viewport="400x300", **options), target="account", url="")

    eyes = olhos.Eyes(tmp_path)
    eyes.mark(account("Hi", "ana@example.com", mask=".own"))
    assert not eyes.drift(account("Hello", "bob@example.com"))
    assert eyes.review().approve_all()
    stored = [
        path.read_text("utf-8") for name in ("references", "pending") for path in tmp_path.glob(f"{name}/*/*.json*")
    ]
    assert ("Footer" in "".join(stored), "bob@" in "".join(stored)) == (True, False)
    later = eyes.drift(account("Hello", "cy@example.com"))
    assert later.ok and (later.reference.pixels_in(later.reference.masks[0]) == 128).all()


def test_a_rejection_holds_for_the_next_download(project, download, tmp_path):
    again = shutil.copytree(download, tmp_path / "again")
    project.review(download).reject([ids(project.review(download))["total"]])
    project.review(again).approve_all()
    assert states(project.review(again)) == {"cart": "rejected", "home": "approved"}


def test_findings_of_one_cause_have_ids_and_decisions_of_their_own(project, shots, cli):
    project.review().clear()
    project.audit(shots["overlaps"])
    [group] = project.review().pending().groups
    first, second = group.members
    assert [f"{each.id}  pending" in cli("pending")[1] for each in (first, second)] == [True, True]
    project.review().reject([first.id])
    project.audit(dataclasses.replace(shots["overlaps"], png=shots["overlaps"].png + b"\0"))
    project.review().approve_all()
    assert [finding.description for finding in project.audit(shots["overlaps"]).findings] == [first.text]


def test_one_page_in_two_views_has_two_titles(project, shots):
    before, after = (dataclasses.replace(screen, framing="dark") for screen in shots["home"])
    project.mark(before)
    project.drift(after)
    assert list(states(project.review())) == ["cart", "home (400x300)", "home (400x300, dark)"]


def test_a_page_that_is_gone_takes_its_reference_along(project, committed, shots):
    before, cart = committed(), project.references()[0]
    id_ = project._baselines.gone(cart.id)
    assert [group.kind for group in project.review().pending().groups if id_ in group.screens] == ["gone"]
    assert [screen.state for screen in project.review().approve([id_]).screens] == ["approved"]
    assert [reference.target for reference in project.references()] == ["home"]
    assert project.review().undo([id_])
    assert committed() == before
    assert project.drift(shots["cart"][0])  # it is back
    assert list(states(project.review())) == ["home"]


def test_the_archives_of_two_shards_are_one_review(project, cli, tmp_path):
    for number, entry in enumerate(sorted(project.home.glob("pending/*/"))):
        shutil.move(entry, tmp_path / f"job-{number}" / ".olhos" / "pending" / entry.name)
        archive = shutil.make_archive(tmp_path / f"artifact-{number}", "zip", tmp_path / f"job-{number}")
        shutil.unpack_archive(archive, tmp_path / f"shard {number}")
    folders = ["--from", tmp_path / "shard 0", "--from", tmp_path / "shard 1"]
    assert "in 4 places on 2 screens" in cli("pending", *folders)[1]
    assert cli("approve", "--all", *folders)[1].endswith("2 screens approved.\n")


def test_a_download_outside_its_checkout_says_so(download, tmp_path):
    with pytest.raises(OlhosError, match="run this in the project's checkout"):
        olhos.Eyes(tmp_path / "elsewhere").review(download)
    assert not (tmp_path / "elsewhere").exists()


def test_a_download_on_another_branch_says_so(project, download):
    project.remove_references([reference.id for reference in project.references()])
    pending = project.review(download).pending()
    assert (pending.summary, "check out the branch" in str(pending)) == ("2 screens stale", True)


def test_in_the_first_format_a_removal_has_its_box_on_the_reference(project):
    [path] = project.home.glob("pending/home*/pending.json")
    record = json.loads(path.read_text("utf-8"))
    row = {key: record["rows"][0][key] for key in ("status", "text", "cause", "places", "details")}
    rows = [row | {"label": label, "boxes": [[1, 2, 3, 4]]} for label in ("removed", "text")]
    path.write_text(json.dumps(record | {"version": 1, "view": "", "rows": rows}))
    upgraded = read_entry(path.parent).record
    assert [(row.earlier_boxes, row.boxes) for row in upgraded.rows] == [([(1, 2, 3, 4)], []), ([], [(1, 2, 3, 4)])]
    assert upgraded.view == "400x300"


def test_a_missing_picture_is_named(project, download, cli):
    for picture in download.rglob("*.png"):
        picture.unlink()
    status, out, _ = cli("review", "--from", download)
    assert (status, out.count(".png is missing"), out.splitlines()[-1]) == (2, 2, "2 problems.")
