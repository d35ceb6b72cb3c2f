"""mcp, skill and ask."""

import os
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any

import typer

from olhos.cli.shared import JsonOption, OpenEyes, finish
from olhos.errors import OlhosError


def _enter(workspace: Path | None) -> None:
    """Runs while the flags are read, so that the settings and the home are the workspace's."""
    try:
        os.chdir((workspace or Path()).expanduser())
    except OSError as error:
        raise OlhosError(f"Cannot enter the workspace {workspace} ({error.strerror}): give a folder.") from error


def mcp(
    eyes: OpenEyes,
    workspace: Annotated[
        Path | None,
        typer.Option(
            help="The folder that files are confined to (default: this one).", metavar="FOLDER", callback=_enter
        ),
    ] = None,
    call_timeout: Annotated[
        float, typer.Option(help="When a call gives up and says why.", metavar="SECONDS", min=0.1, max=3600)
    ] = 50,
    brief: Annotated[
        bool, typer.Option("--brief", help="Put the text itself in structuredContent, for clients that show only that.")
    ] = False,
) -> None:
    """Serve the tools to a coding agent over MCP, on stdio.

    claude mcp add olhos -- olhos mcp
    """
    from olhos.mcp.server import serve

    if not serve(eyes, call_timeout, brief):
        os._exit(0)  # closing would wait for work that nobody wants; the browser ends with this process


def skill(
    install: Annotated[bool, typer.Option("--install", help="Write it to FOLDER/olhos/SKILL.md.")] = False,
    to: Annotated[
        Path | None, typer.Option(help="Where the agent keeps skills (default .claude/skills).", metavar="FOLDER")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace a file that differs.")] = False,
) -> None:
    """Print or install a short skill that teaches a coding agent to use olhos.

    olhos skill --install --to .agents/skills
    """
    from olhos.store.files import write_atomically

    text = files("olhos").joinpath("SKILL.md").read_bytes()
    if not (install or to):
        typer.echo(text, nl=False)
        return
    path = (to or Path(".claude/skills")).expanduser() / "olhos" / "SKILL.md"
    if path.is_file() and path.read_bytes().split() != text.split() and not force:
        raise OlhosError(f"{path} is there and differs: give --force to replace it.")
    write_atomically(path, text)
    typer.echo(f"Wrote {path}")


def ask(
    eyes: OpenEyes,
    capture: dict[str, Any],
    targets: Annotated[list[str], typer.Argument(help="Up to four URLs, HTML files, images or stored captures.")],
    question: Annotated[str, typer.Argument(help="Up to 8,000 characters.")],
    boxes: Annotated[bool, typer.Option("--boxes", help="Ask for boxes too, and draw them in an SVG.")] = False,
    runs: Annotated[int, typer.Option(help="Ask this many times, and say if the answers agree.", metavar="N")] = 1,
    timeout: Annotated[float, typer.Option(help="How long each answer may take.", metavar="SECONDS")] = 120,
    as_json: JsonOption = False,
) -> None:
    """Put an open question to a vision model. Off until configured.

    olhos ask http://localhost:3000 "What would confuse a new user here?"

    It sends the images to the OpenAI-compatible server at OLHOS_ASK_URL, for the model OLHOS_ASK_MODEL, with the key
    from the variable that OLHOS_ASK_KEY_ENV names. The answer is an opinion, never a verdict.
    """
    finish(eyes.ask(targets, question, boxes=boxes, runs=runs, timeout=timeout, **capture), as_json)


def help_(context: typer.Context, command: Annotated[str | None, typer.Argument()] = None) -> None:
    """The same as --help."""
    root = context.find_root()
    root.command.main([*filter(None, [command]), "--help"], root.info_name)
