"""The end of a run, in the main process: its files are written, and its lines for the terminal are made."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from olhos.errors import OlhosError
from olhos.plain import printable
from olhos.pytest_plugin.run import Run, project_eyes
from olhos.pytest_plugin.spelling import misspelt
from olhos.pytest_plugin.unused import listing, tidy
from olhos.store.last_run import LastRun, Unread

if TYPE_CHECKING:
    from olhos import Eyes


def summarise(run: Run, session: pytest.Session) -> list[str]:
    option = run.config.option
    lines: list[str] = []
    homes = [project_eyes(run.config, home) for home in sorted(set(run.events["home"])) or [None]]
    steps = [
        (_counts(run), False),
        *((_unread(run, eyes), False) for eyes in homes),
        *((tidy(run, session, eyes), option.olhos_prune) for eyes in homes),
        (_misspelt(run), False),
        (_pending(run, homes), option.olhos_summary),
        (_report(run), True),
    ]
    for step, asked_for in steps:
        try:
            lines += step
        except OlhosError as error:
            lines.append(printable(str(error)))
            if asked_for:
                session.exitstatus = session.exitstatus or pytest.ExitCode.USAGE_ERROR
    return lines


def _counts(run: Run) -> Iterator[str]:
    yield from (f"{what}: {count}" for what, count in sorted(Counter(run.events["count"]).items()))
    yield from map(printable, sorted(set(run.events["warning"])))


def _unread(run: Run, eyes: Eyes) -> Iterator[str]:
    unread = {Unread(**fields): None for home, fields in run.events["unread"] if home == str(eyes.home)}
    LastRun(eyes.home).set_unread(unread)
    if unread:
        yield f"unread sentences: {len(unread)}. Pick proposals in `olhos review`, or give an agent `olhos unread`."


def _misspelt(run: Run) -> Iterator[str]:
    """A part of the suite may leave out the one test that shows the word."""
    if run.events["denied"] and run.selected == run.collected:
        yield from misspelt(run.events["denied"], {word for words in run.events["words"] for word in words})


def _pending(run: Run, homes: list[Eyes]) -> Iterator[str]:
    found = [eyes.review().pending() for eyes in homes]
    for pending in found:
        if groups := pending.open_groups:
            yield f"{pending.summary}. See them with `olhos review`, or take one with `olhos approve ID`."
            yield from listing([f"{group.id}  {group.description}" for group in groups])
            yield from map(printable, pending.notes[:3])
    if file := run.config.option.olhos_summary:
        from olhos.store.files import write_atomically

        write_atomically(path := _path(run, file), "\n".join(pending.markdown() for pending in found).encode())
        yield f"summary: {path}"


def _report(run: Run) -> Iterator[str]:
    if file := run.config.option.olhos_report:
        from olhos.report import write_report

        sections = sorted(run.events["section"], key=lambda section: section["title"])
        yield f"report: {write_report(sections, _path(run, file))}"


def _path(run: Run, file: str) -> Path:
    return run.config.invocation_params.dir / Path(file).expanduser()
