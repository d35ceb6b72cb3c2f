"""find, index, history and prune."""

from pathlib import Path
from typing import Annotated

import typer

from olhos.cli.shared import JsonOption, OpenEyes, finish, progress_bar

_WHEN = "a date (2026-03-14) or an age (30m, 12h, 3d, 2w)"
TargetOption = Annotated[str | None, typer.Option(help="Only targets whose name holds this.", metavar="TEXT")]
SinceOption = Annotated[str | None, typer.Option(help=f"Only captures since {_WHEN}.", metavar="WHEN")]
LimitOption = Annotated[int, typer.Option(help="How many to show.", metavar="N")]


def find(
    eyes: OpenEyes,
    query: Annotated[list[str] | None, typer.Argument(help="What the screen showed.")] = None,
    like: Annotated[str | None, typer.Option(help="Rank by likeness to this instead.", metavar="IMAGE")] = None,
    target: TargetOption = None,
    since: SinceOption = None,
    limit: LimitOption = 10,
    report: Annotated[Path | None, typer.Option(help="Also write an HTML contact sheet.", metavar="FILE")] = None,
    as_json: JsonOption = False,
) -> None:
    """Find stored captures by what they show.

    olhos find "login screen with an error" --since 3d
    """
    words = " ".join(query) if query else None
    with progress_bar("Indexing") as progress:
        matches = eyes.find(words, like=like, target=target, since=since, limit=limit, progress=progress)
    if report:
        from olhos.find.contact_sheet import write_contact_sheet

        write_contact_sheet(matches, words or f"Like {Path(str(like)).name}", report)
    finish(matches, as_json)


def index(
    eyes: OpenEyes,
    folder: Annotated[Path | None, typer.Argument(help="A folder of screenshots to search from now on.")] = None,
    forget: Annotated[bool, typer.Option("--forget", help="Stop searching the folder. Its files stay.")] = False,
) -> None:
    """Bring the search index up to date; it resumes where it stopped.

    olhos index screenshots/
    """
    with progress_bar("Indexing") as progress:
        size = eyes.index(folder, forget=forget, progress=progress)
    typer.echo(f"The index holds {size} picture{'' if size == 1 else 's'}.")


def history(
    eyes: OpenEyes,
    of: Annotated[str | None, typer.Argument(help="The same as --target.", metavar="TARGET")] = None,
    target: TargetOption = None,
    since: SinceOption = None,
    limit: LimitOption = 20,
    as_json: JsonOption = False,
) -> None:
    """List the archive, newest first.

    olhos history localhost:3000/login --since yesterday
    """
    finish(eyes.history(target or of, since=since, limit=limit), as_json)


def prune(
    eyes: OpenEyes,
    keep: Annotated[int | None, typer.Option(help="Spare the newest N of each target.", metavar="N")] = None,
    before: Annotated[str | None, typer.Option(help=f"Remove only from before {_WHEN}.", metavar="WHEN")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would go, and remove nothing.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Trim the archive. References and captures with a note stay.

    olhos prune --before 30d --keep 1
    """
    finish(eyes.prune(keep=keep, before=before, dry_run=dry_run), as_json)
