"""mark, drift, references and compare."""

import json
from typing import Annotated, Any

import typer

from olhos.cli.shared import JsonOption, NameOption, OpenEyes, ReportOption, TargetArgument, finish
from olhos.errors import OlhosError
from olhos.plain import printable, quoted, table

StrictOption = Annotated[bool, typer.Option("--strict", help="Fail on cosmetic changes too.")]
CosineOption = Annotated[bool, typer.Option("--cosine", help="Add the whole-screen cosine (loads the model).")]


def mark(
    target: TargetArgument,
    eyes: OpenEyes,
    capture: dict[str, Any],
    name: NameOption = None,
    force: Annotated[bool, typer.Option("--force", help="Replace a reference that ended at another URL.")] = False,
    samples: Annotated[
        int, typer.Option(help="Load the page so many times, and propose the places that vary.", metavar="N")
    ] = 1,
    as_json: JsonOption = False,
) -> None:
    """Make a target's present look its reference.

    olhos mark http://localhost:3000 --mask .advert
    """
    reference = eyes.mark(target, name, force=force, samples=samples, **capture)
    for warning in reference.warnings:
        typer.echo(f"olhos: {warning}", err=True)
    if as_json:
        typer.echo(json.dumps(reference.to_dict(), indent=2))
    else:
        earlier = " The earlier reference stays in the archive." if reference.replaced else ""
        typer.echo(f"Marked {reference}.{earlier} Reference: {printable(str(reference.path))}")
        if reference.proposed:
            rows = [(place.selector, ", ".join(map(quoted, place.seen)), str(place)) for place in reference.proposed]
            typer.echo(table(("element", "seen", "proposed"), rows))
            typer.echo(
                f"If these should vary, run `olhos approve --varies {reference.pending}`, or pick in `olhos review`."
            )
        elif samples > 1 and not reference.warnings:
            typer.echo(f"Nothing else varied in {samples} loads.")


def drift(
    target: TargetArgument,
    eyes: OpenEyes,
    capture: dict[str, Any],
    name: NameOption = None,
    strict: StrictOption = False,
    last: Annotated[bool, typer.Option("--last", help="Use the latest stored capture, not a new one.")] = False,
    layout: Annotated[bool, typer.Option("--layout", help="Ignore words and pictures, and judge structure.")] = False,
    cosine: CosineOption = False,
    as_json: JsonOption = False,
    report: ReportOption = None,
) -> None:
    """Say what changed since a target was marked.

    olhos drift http://localhost:3000 --report drift.html

    The verdict is same, cosmetic or meaningful. Only the last fails, unless --strict is given.
    """
    result = eyes.drift(target, name, strict=strict, cosine=cosine, last=last, layout=layout, **capture)
    finish(result, as_json, report)


def drift_of_last(
    target: TargetArgument,
    eyes: OpenEyes,
    name: NameOption = None,
    strict: StrictOption = False,
    cosine: CosineOption = False,
    as_json: JsonOption = False,
    report: ReportOption = None,
) -> None:
    """The same as drift --last.

    olhos ultima http://localhost:3000
    """
    drift(target, eyes, {}, name, strict, True, False, cosine, as_json, report)


def references(
    eyes: OpenEyes,
    remove: Annotated[
        list[str] | None, typer.Option(help="Remove the reference with this id. Repeatable.", metavar="ID")
    ] = None,
    rewrite: Annotated[
        bool, typer.Option("--rewrite", help="Take the secrets out of references that an earlier release stored.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """List the references, or remove some.

    olhos references
    """
    if remove and rewrite:
        raise OlhosError("--remove and --rewrite are two jobs: give one of them.")
    if rewrite:
        done, found = "rewritten", eyes.rewrite_references()
    else:
        done, found = ("removed", eyes.remove_references(remove)) if remove else ("", eyes.references())
    if as_json:
        typer.echo(json.dumps({done or "references": [r.to_dict() for r in found]}, indent=2))
    elif done:
        typer.echo("\n".join(f"{done.capitalize()} {reference}." for reference in found) or "None holds a secret.")
    elif found:
        marked = [r.problem or (f"{r.time.astimezone():%Y-%m-%d %H:%M}" if r.time else "") for r in found]
        rows = [(r.id, r.target, r.name or "", r.view, when, r.browser) for r, when in zip(found, marked, strict=True)]
        typer.echo(table(("id", "target", "name", "view", "marked", "browser"), rows))
        if varying := [(r.id, place.selector, str(place)) for r in found for place in r.varying]:
            typer.echo("\n" + table(("id", "element", "may be"), varying))
    else:
        typer.echo("There are no references yet: make one with `olhos mark TARGET`.", err=True)


def compare(
    mock: Annotated[str, typer.Argument(help="The design, as an image.")],
    target: TargetArgument,
    eyes: OpenEyes,
    capture: dict[str, Any],
    as_json: JsonOption = False,
    report: ReportOption = None,
) -> None:
    """Hold a design image against the built page.

    olhos compare design.png http://localhost:3000 --viewport 1440x900
    """
    finish(eyes.compare(mock, target, **capture), as_json, report)
