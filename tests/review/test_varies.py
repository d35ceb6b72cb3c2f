"""The answer that a change differs on every run."""

import pytest

import olhos


@pytest.fixture
def eyes(tmp_path, shots):
    eyes = olhos.Eyes(tmp_path / ".olhos")
    eyes.mark(shots["order"][0])
    return eyes


def group_ids(eyes):
    return {group.kind: group.id for group in eyes.review().pending().groups}


def test_the_place_keeps_its_shape_until_that_is_undone(eyes, shots, cli):
    _, second, third, broken = shots["order"]
    assert not eyes.drift(second)
    id_ = group_ids(eyes)["text"]
    assert "Now allowed: any text" in cli("approve", "--varies", id_, "--home", eyes.home).stdout
    assert eyes.drift(third) and eyes.review().pending().ok
    assert cli("approve", "--undo", id_, "--home", eyes.home).returncode == 0
    assert not eyes.drift(third)
    eyes.review().varies([group_ids(eyes)["text"]])
    assert (eyes.drift(second).ok, eyes.drift(broken).ok) == (True, False)


def test_a_change_with_no_shape_is_refused(eyes, shots, cli):
    eyes.drift(shots["order, and total"][0])
    refused = cli("approve", "--varies", group_ids(eyes)["removed"], "--home", eyes.home)
    assert (refused.returncode, "no shape that could vary" in refused.stderr) == (2, True)
    assert cli("approve", "--varies", "--all", "--home", eyes.home).returncode == 2


def test_it_holds_beside_a_rejection_and_takes_none_of_the_picture(eyes, shots):
    eyes.drift(shots["order, and total"][0])
    review, [screen] = eyes.review(), eyes.review().pending().screens
    review.reject([group_ids(eyes)["removed"]])
    assert review.varies([screen.id])
    assert eyes.drift(shots["order"][2])
    assert review.undo([screen.id])
    assert "run the check again" in review.approve([screen.id]).refused[0]  # it shows the mended fault
    assert not eyes.drift(shots["order, and total"][1])


@pytest.mark.parametrize("way", ["together", "later", "mark"])
def test_it_survives_the_next_reference(eyes, shots, way):
    first, second = shots["order, and total"]
    eyes.drift(first)
    assert eyes.review().varies([group_ids(eyes)["text"]])
    if way != "together":
        assert [change.kind for change in eyes.drift(first).changes if change.meaningful] == ["removed"]
    assert eyes.mark(first) if way == "mark" else eyes.review().approve_all()
    drift = eyes.drift(second)
    assert (drift.ok, drift.reference.png) == (True, first.png)


def test_to_approve_a_proposed_place_keeps_its_shape(eyes, shots):
    marked, sample, later, broken = shots["order"]
    eyes._baselines.propose(eyes.changes(marked, sample), None)
    assert eyes.review().approve_all().shapes
    assert (eyes.drift(later).ok, eyes.drift(broken).ok) == (True, False)
