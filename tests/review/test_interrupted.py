"""A decision that is cut short at each of its writes in turn, by a full disk or by the end of the process."""

import errno
import itertools
import json
import os
import shutil
from pathlib import Path

import pytest

import olhos
from olhos.review.baselines import NewScreenError

WRITES = [(Path, "write_bytes"), *((os, name) for name in ("replace", "rename", "unlink", "mkdir", "rmdir"))]


class Killed(BaseException):
    pass


def cut_short(act, point, *, killed):
    """Whether it came to that write. A dead process writes nothing more, so it cannot tidy up either."""
    counter, reached = itertools.count(), []

    def failing(real):
        def write(*arguments, **keywords):
            if (number := next(counter)) == point or (killed and number > point):
                reached.append(number)
                raise Killed if killed else OSError(errno.ENOSPC, "No space left on device")
            return real(*arguments, **keywords)

        return write

    with pytest.MonkeyPatch.context() as patch:
        for owner, name in WRITES:
            patch.setattr(owner, name, failing(getattr(owner, name)))
        try:
            act()
        except (Killed, olhos.OlhosError):
            assert reached
    return bool(reached)


def tracked(home):
    """Less what the home's .gitignore leaves out."""
    files = (path for name in ("references", "accepted") for path in (home / name).rglob("*") if path.is_file())
    return {path.relative_to(home): path.read_bytes() for path in files if ".tmp" not in str(path.relative_to(home))}


def changed_reference(eyes, shots):
    eyes.mark(shots["cart"][0])
    eyes.drift(shots["cart"][1])
    return lambda eyes: eyes.drift(shots["cart"][1]).ok


def new_reference(eyes, shots):
    def passes(eyes):
        try:
            return eyes.drift(shots["cart"][1]).ok
        except NewScreenError:
            return False

    passes(eyes)
    return passes


def varying_place(eyes, shots):
    eyes.mark(shots["order"][0])
    eyes.drift(shots["order"][1])
    return lambda eyes: eyes.drift(shots["order"][2]).ok


def gone_page(eyes, shots):
    eyes._baselines.gone(eyes.mark(shots["cart"][0]).id)
    return lambda eyes: not eyes.references()


def findings(eyes, shots):
    eyes.audit(shots["flawed"], skip=["contrast"], accept=True)
    eyes.audit(shots["flawed"])
    return lambda eyes: eyes.audit(shots["flawed"]).ok


CUTS = [*itertools.product([changed_reference, new_reference, findings], ["killed", "full disk"])]
CUTS += [(varying_place, "killed"), (gone_page, "killed")]


@pytest.mark.parametrize("undoing", [False, True], ids=["approve", "undo"])
@pytest.mark.parametrize(("prepare", "cut"), CUTS)
def test_a_retry_finishes_the_job(tmp_path, shots, prepare, undoing, cut):
    def opened(home, name):
        return olhos.Eyes(shutil.copytree(home, tmp_path / name))

    def approve(eyes):
        return eyes.review().varies([id_]) if prepare is varying_place else eyes.review().approve_all()

    start = olhos.Eyes(tmp_path / "start")
    passes, original = prepare(start, shots), tracked(start.home)
    [id_] = [screen.id for screen in start.review().pending().screens]
    done = opened(start.home, "done")
    assert approve(done)
    source, wanted = (done, original) if undoing else (start, tracked(done.home))

    def act(eyes):
        return eyes.review().undo([id_]) if undoing else approve(eyes)

    for point in itertools.count():
        eyes = opened(source.home, f"at {point}")
        if not cut_short(lambda eyes=eyes: act(eyes), point, killed=cut == "killed"):
            break
        eyes = olhos.Eyes(eyes.home)
        [screen] = eyes.review().pending().screens
        assert screen.state == ("approved" if passes(opened(eyes.home, f"check {point}")) else "pending"), point
        assert act(eyes), point
        assert tracked(eyes.home) == wanted, point
        assert eyes.review().undo([id_]), point
        assert tracked(eyes.home) == original, point
    assert point > 5


def test_an_approval_that_an_earlier_release_left_half_done_still_waits(project, committed):
    before = committed()
    for path in project.home.glob("pending/*/pending.json"):
        record = json.loads(path.read_text("utf-8"))
        path.write_text(json.dumps(record | {"rows": [row | {"decision": "approved"} for row in record["rows"]]}))

    assert [screen.state for screen in project.review().pending().screens] == ["pending", "pending"]
    assert len(project.review().approve_all().screens) == 2
    assert committed() != before


def test_an_approval_can_be_undone_after_its_check_has_passed(project, committed, shots):
    before, approved = committed(), project.review().approve_all()
    assert project.drift(shots["cart"][1])

    assert project.review().undo(screen.id for screen in approved.screens)
    assert committed() == before


def test_a_rejected_finding_stays_rejected_when_another_is_accepted(tmp_path, shots):
    eyes = olhos.Eyes(tmp_path)
    eyes.audit(shots["flawed"])
    accepted, rejected = eyes.review().pending().groups
    eyes.review().approve([accepted.id])
    eyes.review().reject([rejected.id])
    eyes.audit(shots["flawed"])
    eyes.review().approve_all()

    assert len(eyes.audit(shots["flawed"]).findings) == 1


def test_an_accepted_finding_can_be_undone_after_the_other_is_mended(tmp_path, shots):
    eyes = olhos.Eyes(tmp_path)
    eyes.audit(shots["flawed"])
    review = eyes.review()
    [screen], [clipped, _] = review.pending().screens, review.pending().groups
    review.approve([clipped.id])
    assert eyes.audit(shots["flawed"], skip=["contrast"])

    assert review.pending().ok
    assert review.undo([screen.id])
    assert review.accepted.list() == []
