"""olhos audit."""

from typing import Annotated, Any

import typer

from olhos.cli.shared import JsonOption, NameOption, OpenEyes, ReportOption, TargetArgument, finish


def audit(
    target: TargetArgument,
    eyes: OpenEyes,
    capture: dict[str, Any],
    name: NameOption = None,
    skip: Annotated[
        list[str] | None, typer.Option(help="Switch a rule off. Repeatable, or separated by commas.", metavar="RULE")
    ] = None,
    accept: Annotated[
        bool, typer.Option("--accept", help="Record the present findings, so that only new ones fail.")
    ] = False,
    as_json: JsonOption = False,
    report: ReportOption = None,
) -> None:
    """Find layout defects, with no reference and no model.

    olhos audit http://localhost:3000 --full-page --report audit.html

    Rules: overlap, covered, clipped, overflow, broken-image, faint (under 2:1) and contrast (under WCAG AA).
    """
    finish(eyes.audit(target, name, skip=skip or (), accept=accept, **capture), as_json, report)
