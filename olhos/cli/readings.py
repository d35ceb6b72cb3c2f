"""read, readings, unread and answer."""

import json
import sys
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from olhos.cli.shared import JsonOption, OpenEyes, TargetArgument, finish
from olhos.errors import OlhosError
from olhos.plain import printable, quoted, table

if TYPE_CHECKING:
    from olhos.store.readings import Reading

_TO_ANSWER = (
    "Write one claim for each sentence below, one to a line, in the form `ID. CLAIM`. "
    "Then give the lines to `olhos answer FILE`, or to `olhos answer -` on its standard input."
)


def read(
    target: TargetArgument,
    sentences: Annotated[list[str], typer.Argument(help="What should be so, each in quotes.")],
    eyes: OpenEyes,
    capture: dict[str, Any],
    claim: Annotated[str | None, typer.Option("--as", help="What the one sentence means.", metavar="CLAIM")] = None,
    name: Annotated[str | None, typer.Option(help="Store it for this test or name, not for the target.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Store what sentences mean, so that every later run measures the same claims.

    olhos read http://localhost:3000 "nothing is overdue" --as 'absent(badge("Overdue"))'

    Without --as, the sentences and the screen's outline go to the model OLHOS_READ_MODEL at OLHOS_READ_URL. If those
    are not set, nothing is sent and the built-in reading is pinned. On a terminal, a sentence that is still unread
    shows its proposals, to pick from.
    """
    from olhos.review.picking import has_a_terminal, pick_readings
    from olhos.verify.result import RefusedReadingError

    try:
        result = eyes.read(target, sentences, claim, name=name, **capture)
    except RefusedReadingError as error:
        picked = list(pick_readings(eyes.read, error.result, name)) if has_a_terminal() and not as_json else []
        if not picked:
            raise
        result = eyes.verify(error.result.screen, sentences, name=name)
        if left := error.sentences - {each.results[0].expectation for each in picked}:
            typer.echo(result)
            raise OlhosError(f"No reading of {quoted(min(left))} was stored: give its claim with --as.") from None
    finish(result, as_json)


def readings(
    eyes: OpenEyes,
    unused: Annotated[bool, typer.Option("--unused", help="List only those that are unused.")] = False,
    remove: Annotated[
        list[str] | None, typer.Option(help="Remove the reading with this id. Repeatable.", metavar="ID")
    ] = None,
    prune: Annotated[bool, typer.Option("--prune", help="Remove those that are unused.")] = False,
    as_json: JsonOption = False,
) -> None:
    """List the stored readings, or remove some. One is unused if the last full run of the tests did not use it.

    olhos readings
    """
    from olhos.store.last_run import LastRun

    idle = LastRun(eyes.home).unused()
    found = [each for each in eyes.readings() if each.id in idle or not (unused or prune)]
    if is_removal := bool(remove or prune):
        found = eyes.remove_readings([*(remove or ()), *(each.id for each in found if prune)])
    if as_json:
        rows = [each.to_dict() | {"unused": each.id in idle} for each in found]
        typer.echo(json.dumps({"removed" if is_removal else "readings": rows}, indent=2))
    elif found:
        word = "removed" if is_removal else "unused"
        lines = [(*_columns(each), word * (is_removal or each.id in idle)) for each in found]
        typer.echo(table(("id", "for", "sentence", "claim", "read by", ""), lines))
    else:
        typer.echo(f"There are no {'unused ' * (unused or prune)}readings.", err=True)


def _columns(reading: "Reading") -> tuple[str, ...]:
    owner = reading.name or reading.target or ""
    return reading.id, owner, reading.sentence, reading.problem or reading.claim, reading.reader


def unread(eyes: OpenEyes) -> None:
    """Print the sentences that the last run could not read, with all that an agent needs to read them.

    olhos unread > sheet.txt
    """
    from olhos.perceive.pixels import page_of, with_drawings_read
    from olhos.read.prompt import guide, prompt_for
    from olhos.store.last_run import LastRun

    run = LastRun(eyes.home)
    if not (open_ := sorted(run.unread(), key=lambda each: each.capture)):
        typer.echo("The last run left no sentence unread.", err=True)
        return
    typer.echo(f"{guide()}\n\n{_TO_ANSWER}".encode())  # in UTF-8 whatever the pipe, as `answer` takes it back
    for _, group in groupby(open_, key=lambda each: each.capture):
        first, *_ = together = list(group)
        page = page_of(with_drawings_read(eyes.capture(run.capture_of(first))))
        typer.echo(f"\n{prompt_for(page, {each.id: each.sentence for each in together})}".encode(errors="replace"))


def answer(
    file: Annotated[Path, typer.Argument(help="Lines of the form `ID. CLAIM`; - for the standard input.")],
    eyes: OpenEyes,
) -> None:
    """Store the claims that were written for the sentences of `olhos unread`.

    olhos answer claims.txt
    """
    from olhos.read.prompt import answers_in
    from olhos.store.last_run import LastRun
    from olhos.store.text_files import lines_in, read_lines

    # As bytes, since a pipe on Windows would be decoded as cp1252.
    lines = lines_in(sys.stdin.buffer.read(), "The standard input") if str(file) == "-" else read_lines(file)
    if not (answers := answers_in("\n".join(line for _, line in lines))):
        raise OlhosError("There are no answers: write each on a line as `ID. CLAIM`, with the ids of `olhos unread`.")
    run, status = LastRun(eyes.home), 0
    open_ = {each.id: each for each in run.unread()}
    for id_, claim in answers.items():
        try:
            if not (asked := open_.get(id_)):
                raise OlhosError("No unread sentence has this id: `olhos unread` lists them.")
            result = eyes.read(run.capture_of(asked), asked.sentence, claim, name=asked.name, by="agent")
        except OlhosError as error:
            typer.echo(f"{id_}: {printable(str(error))}", err=True)
            status = 2
        else:
            del open_[id_]
            typer.echo(printable(f"{id_}: stored; {result.results[0].verdict}: {result.results[0].reason}"))
            status = max(status, int(not result.ok))
    run.set_unread(open_.values())
    raise typer.Exit(status)
