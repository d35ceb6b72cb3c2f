"""olhos verify."""

import json
from contextlib import suppress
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
    never: Annotated[
        list[str] | None, typer.Option(help="What no frame shows while the page loads. Repeatable.", metavar="TEXT")
    ] = None,
    sometime: Annotated[
        list[str] | None, typer.Option(help="What some frame shows while the page loads. Repeatable.", metavar="TEXT")
    ] = None,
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
    statements: list[Any] = [*(expectations or []), *written, *map(parse, claim or [])]
    results: dict[str, Any] = {}
    seen: Any = target
    if never or sometime:
        watch = eyes.watch(target, never=never or (), sometime=sometime or (), name=name, **capture)
        with suppress(AssertionError), watch:
            pass
        assert watch.result is not None
        results["watch"], seen, capture = watch.result, watch.result.screen, {}
    if statements or not results:
        judging: dict[str, Any] = {"mode": mode.value, "threshold": threshold, "save": save, "name": name}
        verification = eyes.verify(seen, statements, **judging | capture)
        LastRun(eyes.home).set_unread(unread_in(verification, name))
        results, seen = {"verify": verification, **results}, verification.screen
    if drift:
        results["drift"] = eyes.drift(seen, name)
    ok = all(result.ok for result in results.values())
    if as_json:
        parts = {job: result.to_dict() for job, result in results.items()}
        typer.echo(json.dumps(parts.pop("verify", {}) | parts | {"ok": ok}, indent=2))
    else:
        explanation = [results["verify"].explain()] if explain and "verify" in results else []
        typer.echo("\n\n".join([*explanation, *map(str, results.values())]))
    if report:
        from olhos.report import section, write_report

        write_report([section(result) for result in results.values()], report)
    raise typer.Exit(0 if ok else 1)
