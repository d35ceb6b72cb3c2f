"""What is stored for tests and was used by none. In doubt a thing is in use: a wrong removal loses an approval."""

from __future__ import annotations

import glob
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import pytest

from olhos.plain import printable
from olhos.store.last_run import LastRun
from olhos.store.reference_ids import shared_id

if TYPE_CHECKING:
    from olhos import Eyes
    from olhos.pytest_plugin.run import Run

TARGET = "pytest"  # stands in for the target in all that is stored for a test
_TEST_ID = re.compile(r"[^:]+\.\w+::")
_LISTED = 10
_SELECTING = {
    "keyword": "-k",
    "markexpr": "-m",
    "deselect": "--deselect",
    "ignore": "--ignore",
    "ignore_glob": "--ignore-glob",
    "lf": "--last-failed",
    "stepwise": "--stepwise",
    "setuponly": "--setup-only",
    "setupplan": "--setup-plan",
}


class Stored(NamedTuple):
    id: str  # what its kind removes it by
    key: str  # what a test reports when it uses it
    test: str | None  # a name that begins with its test's id; None if any test may use it
    label: str
    check: tuple[str, str] | None = None  # what a test reports when it makes this check, in whatever view
    holder: tuple[str, str] | None = None  # and when it reads the list that this is in
    is_elsewhere: bool = False  # it is of a platform, on which its test may do otherwise


class StoredKind(NamedTuple):
    """A kind of stored thing. A test reports a use with the event ("used", (kind.name, key))."""

    name: str  # in the plural
    stored: Callable[[Eyes], Iterable[Stored]]
    remove: Callable[[Eyes, list[str]], object]
    by_hand: str = ""  # how to remove one that may still be needed
    disposable: bool = False  # it is not committed, so it goes unasked


def _references(eyes: Eyes) -> Iterator[Stored]:
    for reference in eyes.references():
        if reference.target == TARGET and reference.name:
            view = ", ".join(filter(None, (reference.view, reference.platform)))
            id_, name, check = reference.id, reference.name, (PENDING.name, f"drift {reference.name}")
            yield Stored(id_, shared_id(id_), name, f"{name} ({view})", check, is_elsewhere=bool(reference.platform))


def _accepted(eyes: Eyes) -> Iterator[Stored]:
    for finding in eyes.review().accepted.list():
        if finding.name and _TEST_ID.match(finding.name):
            label, check = f"{finding.name}: {finding.description}", (PENDING.name, f"audit {finding.name}")
            yield Stored(finding.id, finding.id, finding.name, label, check, (ACCEPTED.name, finding.file))


def _pending(eyes: Eyes) -> Iterator[Stored]:
    for screen in eyes.review().pending().screens:
        if screen.name and _TEST_ID.match(screen.name):
            yield Stored(screen.id, f"{screen.job} {screen.name}", screen.name, screen.title)


def _readings(eyes: Eyes) -> Iterator[Stored]:
    for reading in eyes.readings():
        if reading.name and _TEST_ID.match(reading.name):
            yield Stored(reading.id, reading.id, reading.name, f"{reading.name}: {reading.sentence}")


_REMOVE = "`olhos {} --remove ID` removes one."
READINGS = StoredKind("readings", _readings, lambda eyes, ids: eyes.remove_readings(ids), _REMOVE.format("readings"))
REFERENCES = StoredKind(
    "references", _references, lambda eyes, ids: eyes.remove_references(ids), _REMOVE.format("references")
)
ACCEPTED = StoredKind(
    "accepted findings",
    _accepted,
    lambda eyes, ids: eyes.review().accepted.remove(ids),
    "To remove them, delete their file in the folder accepted.",
)
PENDING = StoredKind("pending screens", _pending, lambda eyes, ids: eyes.review().clear(ids), disposable=True)
KINDS = (REFERENCES, READINGS, ACCEPTED, PENDING)


def tidy(run: Run, session: pytest.Session, eyes: Eyes) -> Iterator[str]:
    """Name what is unused, and remove it if that was asked for. A run that is not whole can do neither."""
    prune, stored = run.config.option.olhos_prune, {}
    if not (why := _why_partial(run, session)):
        stored = {kind: list(kind.stored(eyes)) for kind in KINDS}
        why = _why_narrow(run.config, [thing for things in stored.values() for thing in things])
    last_run, used = LastRun(eyes.home), {tuple(use) for use in run.events["used"]}
    last_run.set_unused(id_ for id_ in last_run.unused() if (READINGS.name, id_) not in used)
    if why:
        yield from [f"nothing was pruned, since {why}"] if prune else []
        return
    passed = session.exitstatus == pytest.ExitCode.OK
    if prune and not passed:
        yield "nothing was pruned, since a test failed"
    yield from _sweep(run, eyes, stored, used, prunes=prune and passed)


def _sweep(
    run: Run, eyes: Eyes, stored: dict[StoredKind, list[Stored]], used: set[tuple[str, ...]], *, prunes: bool
) -> Iterator[str]:
    spared, is_gone = _sparing(run), _surely_gone(run, used)
    for kind, things in stored.items():
        unused = [thing for thing in things if (kind.name, thing.key) not in used and not spared(thing.test)]
        gone, removing = list(filter(is_gone, unused)), kind.disposable or prunes
        if kind is READINGS:
            LastRun(eyes.home).set_unused(thing.id for thing in gone if not removing)
        if gone and removing:
            kind.remove(eyes, [thing.id for thing in gone])
        if not kind.disposable:
            doubtful = [thing for thing in unused if not is_gone(thing)] if run.config.option.olhos_prune else []
            yield from _told(run.config, kind, gone, doubtful, removed=removing)


def _told(
    config: pytest.Config, kind: StoredKind, gone: list[Stored], kept: list[Stored], *, removed: bool
) -> Iterator[str]:
    verbose = config.option.verbose > 0
    if gone:
        hint = "" if config.option.olhos_prune else ". --olhos-prune removes them."
        yield f"unused {kind.name}{' removed' if removed else ''}: {len(gone)}{hint}"
        yield from listing([thing.label for thing in gone], every=removed or verbose)
    if kept:
        yield f"{kind.name} kept for a parameter, view or platform that did not run: {len(kept)}. {kind.by_hand}"
        yield from listing([f"{thing.id}  {thing.label}" for thing in kept], every=verbose)


def listing(lines: list[str], every: bool = False) -> Iterator[str]:
    shown = lines if every else lines[:_LISTED]
    yield from (f"  {printable(line)}" for line in shown)
    if len(lines) > len(shown):
        yield f"  and {len(lines) - len(shown)} more"


def _why_partial(run: Run, session: pytest.Session) -> str:
    if run.broken or session.exitstatus not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
        return "the run did not complete"
    if flag := next((flag for name, flag in _SELECTING.items() if getattr(run.config.option, name, None)), None):
        return f"{flag} makes this a partial run"
    if not all(folder.is_dir() for folder in _folders(run.config)):
        return "naming files or tests makes this a partial run"
    return "" if len(run.finished) == run.selected == run.collected else "not every test was run"


def _why_narrow(config: pytest.Config, things: list[Stored]) -> str:
    """Naming a folder leaves a run whole, as long as it holds every test that something is stored for."""
    folders = _folders(config)
    whole = [path for pattern in config.getini("testpaths") for path in _matching(config.rootpath, pattern)]
    if all(any(map(path.is_relative_to, folders)) for path in whole or [config.rootpath.resolve()]):
        return ""
    files = {(config.rootpath / _file(thing.test or ".")).resolve() for thing in things}
    return "" if all(any(map(file.is_relative_to, folders)) for file in files) else "tests lie outside the folders run"


def _folders(config: pytest.Config) -> list[Path]:
    return [(config.invocation_params.dir / argument).resolve() for argument in config.args]


def _matching(root: Path, pattern: str) -> list[Path]:
    return [(root / found).resolve() for found in glob.glob(pattern, root_dir=root, recursive=True)]  # noqa: PTH207


def _sparing(run: Run) -> Callable[[str | None], bool]:
    """Whether a test had no chance to use all that is its own: it was skipped, failed, or its file was left out."""
    # pytest-xdist appends a group, and a test with no parameters to run stands for all that it once had.
    ids = {re.sub(r"@[^\]]*$|\[NOTSET\d*]$", "", id_) for id_ in run.unfinished} | run.unfinished
    beginnings = tuple(id_ + joint for id_ in ids for joint in (" ", "[", "::", "/"))
    beginnings += tuple(f"{id_.partition('[')[0]} " for id_ in ids if "[" in id_.partition("::")[2])  # for readings
    files = {_file(id_) for id_ in run.finished}

    def spared(test: str | None) -> bool:
        if test is None:
            return bool(ids)
        left_out = _file(test) not in files and (run.config.rootpath / _file(test)).exists()
        return left_out or f"{test} ".startswith(beginnings)

    return spared


def _surely_gone(run: Run, used: set[tuple[str, ...]]) -> Callable[[Stored], bool]:
    """Its test is no more, or has itself run without it. Parameters come and go with options and the environment."""
    ran = run.finished | {re.sub(r"@[^\]]*$", "", id_) for id_ in run.finished}
    functions = {_function(id_) for id_ in ran}
    holders = {function.rpartition("::")[0] for function in functions}

    @cache
    def words_in(file: str) -> set[str]:
        path = run.config.rootpath / file
        return set(re.findall(r"\w+", path.read_text("utf-8", "replace"))) if path.is_file() else set()

    def is_gone(thing: Stored) -> bool:
        test = thing.test or ""
        # After a test's id come a space and the name or number of one of its checks.
        if any(test[: end.start()] in ran for end in re.finditer(r" |$", test)):
            # A check with a name or a number may be one of a loop over browsers.
            return thing.holder in used or (test in ran and not thing.is_elsewhere and thing.check not in used)
        file, *names = _function(test).split("::")
        # What its file still names may be defined only on some systems; so may a class with inherited tests.
        names = names if _function(test).rpartition("::")[0] in holders else names[:1]
        return _function(test) not in functions and not words_in(file).issuperset(names)

    return is_gone


def _function(test: str) -> str:
    file, joint, rest = test.partition("::")
    return file + joint + re.split(r"[\[ ]", rest, maxsplit=1)[0]


def _file(test: str) -> str:
    return test.partition("::")[0]
