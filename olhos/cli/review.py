"""pending, approve and review."""

import json
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from olhos.cli.shared import JsonOption, OpenEyes, ReportOption
from olhos.errors import OlhosError
from olhos.plain import printable

FromOption = Annotated[
    list[Path] | None,
    typer.Option("--from", help="Take the pending screens from here, as saved by CI. Repeatable.", metavar="FOLDER"),
]


def pending(
    eyes: OpenEyes,
    folder: FromOption = None,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print a short summary for a pull request.")] = False,
    clear: Annotated[bool, typer.Option("--clear", help="Forget them all. References stay as they are.")] = False,
    as_json: JsonOption = False,
    report: ReportOption = None,
) -> None:
    """List the changes that wait for a decision, one row to a cause.

    olhos pending --markdown
    """
    if markdown and as_json:
        raise OlhosError("--markdown and --json both say what to print: give one of them.")
    review = eyes.review(folder)
    if clear and review.sentences:
        review.sentences.clear()
    if clear:
        typer.echo(f"Pending screens forgotten: {review.clear()}.", err=True)
    found = review.pending()
    typer.echo(json.dumps(found.to_dict(), indent=2) if as_json else found.markdown().strip() if markdown else found)
    if report:
        review.write_report(report)


def approve(
    eyes: OpenEyes,
    ids: Annotated[list[str] | None, typer.Argument(help="Of changes or screens, from `olhos pending`.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Approve all that has not been rejected.")] = False,
    varies: Annotated[
        bool, typer.Option("--varies", help="They differ on every run: have the reference keep only their shapes.")
    ] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Take the decisions back instead.")] = False,
    folder: FromOption = None,
    as_json: JsonOption = False,
) -> None:
    """Make pending captures the references, and accept pending findings. No browser is started.

    olhos approve --all --from ci-artifact
    """
    if everything == bool(ids):
        raise OlhosError("Say what to approve: give either ids from `olhos pending`, or --all.")
    if varies and (everything or undo):
        raise OlhosError("--varies goes with ids alone. To take it back, give --undo and the same ids.")
    review = eyes.review(folder)
    if undo:
        ids = ids or [screen.id for screen in review.pending().screens if screen.state != "stale"]
        result = review.undo(ids)
    elif ids:
        result = review.varies(ids) if varies else review.approve(ids)
    else:
        result = review.approve_all()
    typer.echo(json.dumps(result.to_dict(), indent=2) if as_json else result)
    for reason in result.refused:
        typer.echo(f"olhos: {printable(reason)}", err=True)
    raise typer.Exit(0 if result.ok else 2)


def review(
    eyes: OpenEyes,
    folder: FromOption = None,
    port: Annotated[int, typer.Option(help="The loopback port (default: any free one).", show_default=False)] = 0,
    no_open: Annotated[bool, typer.Option("--no-open", help="Only print the page's address.")] = False,
) -> None:
    """Look at pending changes in a local page, approve or reject them, and say what unread sentences mean.

    olhos review --from ci-artifact
    """
    import webbrowser

    from olhos.review.server import ReviewServer

    session = eyes.review(folder)
    found = session.pending()
    if not (found.screens or found.sentences):
        typer.echo(found)
        raise typer.Exit(2 if found.problems else 0)
    with ReviewServer(session, port) as server, tempfile.TemporaryDirectory(prefix="olhos-") as private:
        typer.echo(server.url)
        typer.echo(f"{found.headline}. Decisions are saved in {printable(str(eyes.home))}; Ctrl-C ends.", err=True)
        if not no_open:
            # Other users can read a browser's command line, so the key goes by way of a file that they cannot.
            (door := Path(private, "review.html")).write_text(f'<meta http-equiv="refresh" content="0;{server.url}">')
            # A browser that runs in the terminal keeps `open` from returning.
            threading.Thread(target=webbrowser.open, args=(door.as_uri(),), daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.serve_forever()
    typer.echo(f"{session.pending().headline}.", err=True)
