"""olhos verify."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from olhos.cli.shared import JsonOption, NameOption, OpenEyes, ReportOption, TargetArgument
from olhos.errors import OlhosError


class Mode(StrEnum):
    grounded = "grounded"
    screen = "screen"


ModeOption = Annotated[Mode, typer.Option(case_sensitive=False, help="screen: one cosine for the whole screen.")]


def verify(
    target: TargetArgument,
    eyes: OpenEyes,
    capture: dict[str, Any],
    expectations: Annotated[list[str] | None, typer.Argument(help="What should be so, each in quotes.")] = None,
    claim: Annotated[
        list[str] | None, typer.Option(help="An exact claim, as in 'count(row(), 3)'. Repeatable.", metavar="TEXT")
    ] = None,
    file: Annotated[
        Path | None, typer.Option(help="Read expectations from a file, one a line.", metavar="FILE")
    ] = None,
    mode: ModeOption = Mode.grounded,
    threshold: Annotated[float | None, typer.Option(help="Use this threshold for this call.", metavar="X")] = None,
    save: Annotated[bool, typer.Option("--save", help="Store --threshold for this target.")] = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show how each sentence was read, and what came near.")
    ] = False,
    drift: Annotated[bool, typer.Option("--drift", help="Also compare the capture with its reference.")] = False,
    name: NameOption = None,
    as_json: JsonOption = False,
    report: ReportOption = None,
) -> None:
    """Check written expectations against a screen.

    olhos verify http://localhost:3000 "three session cards" "no error is shown" --claim 'count(row(), 3)'
    """
    from olhos.check.judging import unread_in
    from olhos.claims import parse
    from olhos.store.last_run import LastRun
    from olhos.store.text_files import read_lines

    if name and not drift and not any(reading.name == name for reading in eyes.readings()):
        raise OlhosError("--name picks a reference or readings, and no reading has that name: give --drift with it.")
    written = [line for _, line in read_lines(file) if not line.startswith("# ")] if file else []
    verification = eyes.verify(
        target,
        [*(expectations or []), *written, *map(parse, claim or [])],
        mode=mode.value,
        threshold=threshold,
        save=save,
        name=name,
        **capture,
    )
    LastRun(eyes.home).set_unread(unread_in(verification, name))
    results: list[Any] = [verification, *([eyes.drift(verification.screen, name)] if drift else [])]
    ok = all(result.ok for result in results)
    if as_json:
        extra = {"ok": ok, "drift": results[1].to_dict()} if drift else {}
        typer.echo(json.dumps(verification.to_dict() | extra, indent=2))
    else:
        typer.echo("\n\n".join([*([verification.explain()] if explain else []), *map(str, results)]))
    if report:
        from olhos.report import section, write_report

        write_report([section(result) for result in results], report)
    raise typer.Exit(0 if ok else 1)
