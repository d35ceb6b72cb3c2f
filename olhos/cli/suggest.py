"""olhos suggest."""

import json
from typing import Annotated, Any

import typer

from olhos.cli.shared import JsonOption, OpenEyes, TargetArgument
from olhos.errors import OlhosError

_CREDENTIALS = ("cookies", "headers", "auth")


def suggest(
    target: TargetArgument,
    eyes: OpenEyes,
    capture: dict[str, Any],
    since: Annotated[
        str | None, typer.Option(help="Suggest what changed since this stored capture.", metavar="CAPTURE")
    ] = None,
    limit: Annotated[int, typer.Option(help="How many at most.", metavar="N")] = 10,
    as_pytest: Annotated[bool, typer.Option("--pytest", help="Print them as a test function.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Write the checks that best pin a screen down. All hold now, and none rests on a clock or an id.

    olhos suggest http://localhost:3000 > checks.txt
    """
    if as_pytest and as_json:
        raise OlhosError("--pytest and --json both say what to print: give one of them.")
    result = eyes.suggest(target, since=since, limit=limit, **capture)
    options = {n: str(v) if n == "storage_state" else v for n, v in capture.items() if n not in _CREDENTIALS}
    if as_json:
        typer.echo(json.dumps(result.to_dict(), indent=2))
    elif result.ok:  # in UTF-8 whatever the pipe, as `verify --file` and Python read it back
        typer.echo((result.as_pytest(**options) if as_pytest else str(result)).encode())
    nothing = "Nothing that can be checked has changed. " if since else "There is nothing to suggest. "
    typer.echo(f"{nothing * (not result.ok)}Capture: {result.screen.path}", err=True)
    raise typer.Exit(0 if result.ok else 1)
