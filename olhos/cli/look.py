"""describe, locate, inspect, pixels and note."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from olhos.cli.shared import JsonOption, OpenEyes, TargetArgument, finish
from olhos.plain import printable


def describe(eyes: OpenEyes, capture: dict[str, Any], target: TargetArgument, as_json: JsonOption = False) -> None:
    """Outline what is visible, as text.

    olhos describe http://localhost:3000
    """
    finish(eyes.describe(target, **capture), as_json)


def locate(
    eyes: OpenEyes,
    capture: dict[str, Any],
    target: TargetArgument,
    description: Annotated[str, typer.Argument(help="The thing to find.")],
    other: Annotated[str | None, typer.Argument(help="A second thing, to measure the gap between them.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Say where a thing is, or how far apart two are.

    olhos locate http://localhost:3000 "the save button" "the cancel button"
    """
    finish(eyes.locate(target, description, other, **capture), as_json)


def inspect(
    eyes: OpenEyes,
    capture: dict[str, Any],
    targets: Annotated[list[str], typer.Argument(help="One target, or several for a montage.")],
    box: Annotated[str | None, typer.Option(help="Crop to this, in CSS pixels.", metavar="X,Y,W,H")] = None,
    zoom: Annotated[int, typer.Option(help="Draw each pixel this many times as wide.", metavar="N")] = 1,
    out: Annotated[Path | None, typer.Option(help="The PNG to write (default: in the home).", metavar="FILE")] = None,
) -> None:
    """Write a lossless crop, zoom or montage, and print its path.

    olhos inspect before.png after.png --box 24,160,380,120 --zoom 3
    """
    typer.echo(eyes.inspect(*targets, box=box, zoom=zoom, out=out, **capture))


def pixels(
    eyes: OpenEyes,
    capture: dict[str, Any],
    target: TargetArgument,
    places: Annotated[list[str] | None, typer.Argument(help="Points x,y and boxes x,y,width,height.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Read exact colours: at points, in boxes, or of the whole screen.

    olhos pixels http://localhost:3000 640,20 24,160,380,120
    """
    finish(eyes.pixels(target, *places or (), **capture), as_json)


def note(
    eyes: OpenEyes,
    target: TargetArgument,
    text: Annotated[str | None, typer.Argument(help="The note. Without it, the capture's notes are shown.")] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Remove the capture's earlier notes.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Attach a note to a capture. find searches it, and prune spares the capture.

    olhos note http://localhost:3000/cart "the total is wrong after a coupon"
    """
    screen = eyes.capture(target)
    notes = eyes.note(screen, text, clear=clear)
    if as_json:
        typer.echo(json.dumps({"capture": str(screen.path), "notes": notes}, indent=2))
    else:
        typer.echo("\n".join([*(map(printable, notes) if notes else ["No notes."]), f"Capture: {screen.path}"]))
