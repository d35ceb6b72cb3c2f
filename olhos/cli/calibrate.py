"""olhos calibrate and olhos selftest."""

from pathlib import Path
from typing import Annotated, Any

import typer

from olhos.cli.shared import JsonOption, OpenEyes, finish, progress_bar
from olhos.cli.verify import Mode, ModeOption


def calibrate(
    eyes: OpenEyes,
    capture: dict[str, Any],
    labelled: Annotated[Path | None, typer.Argument(help="A JSON Lines file of statements with their labels.")] = None,
    positives: Annotated[
        Path | None, typer.Option("--positives", "--positivos", help="True statements.", metavar="FILE")
    ] = None,
    negatives: Annotated[
        Path | None, typer.Option("--negatives", "--negativos", help="False statements.", metavar="FILE")
    ] = None,
    target: Annotated[
        str | None, typer.Option(help="The target to store the thresholds for, and of lines that name none.")
    ] = None,
    mode: ModeOption = Mode.grounded,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report the thresholds without storing them.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Set thresholds from statements that you know to be true or false.

    olhos calibrate --positives true.jsonl --negatives false.jsonl --target http://localhost:3000

    Each line is like {"target": "page.html", "expectation": "a login page"}.
    """
    with progress_bar("Scoring screens") as progress:
        calibration = eyes.calibrate(
            positives,
            negatives,
            labelled=labelled,
            target=target,
            mode=mode.value,
            save=not dry_run,
            progress=progress,
            **capture,
        )
    finish(calibration, as_json)


def selftest(as_json: JsonOption = False) -> None:
    """Check the threshold arithmetic. It needs neither the model nor a browser.

    olhos selftest
    """
    from olhos.calibrate.selftest import selftest as run

    finish(run(), as_json)
