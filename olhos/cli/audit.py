"""olhos audit."""

from typing import Annotated, Any

import typer

from olhos.cli.shared import JsonOption, NameOption, OpenEyes, ReportOption, TargetArgument, finish


def audit(
    target: TargetArgument,
    eyes: OpenEyes,
    capture: dict[str, Any],
    name: NameOption = None,
    widths: Annotated[
        str | None,
        typer.Option(help="Audit the whole page at every width in a range, as in 320-1440.", metavar="FROM-TO"),
    ] = None,
    skip: Annotated[
        list[str] | None, typer.Option(help="Switch a rule off. Repeatable, or separated by commas.", metavar="RULE")
    ] = None,
    accept: Annotated[
        bool, typer.Option("--accept", help="Record the present findings, so that only new ones fail.")
    ] = False,
    fail_on: Annotated[
        str | None,
        typer.Option(help="Fail only from this severity up: critical, serious or minor (default).", metavar="SEVERITY"),
    ] = None,
    as_json: JsonOption = False,
    report: ReportOption = None,
) -> None:
    """Find layout defects, with no reference and no model.

    olhos audit http://localhost:3000 --full-page --report audit.html

    olhos audit http://localhost:3000 --widths 320-1440

    Rules: overlap, covered, swallowed, clipped, overflow, tiny, broken-image, faint (under 2:1) and contrast (under
    WCAG AA). With --widths, also small-range, reflow, text-size and text-spacing.
    """
    result = eyes.audit(target, name, skip=skip or (), accept=accept, fail_on=fail_on, widths=widths, **capture)
    finish(result, as_json, report)
