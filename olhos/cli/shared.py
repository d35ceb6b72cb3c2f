"""The options that commands share, declared once, and the one way in which a command ends."""

import functools
import inspect
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn, TypeAlias

import typer
from typer.core import TyperCommand

from olhos.errors import OlhosError

if TYPE_CHECKING:
    from olhos.eyes import Eyes

OpenEyes: TypeAlias = "Eyes"  # `with_shared_options` opens it from the set-up flags
TargetArgument = Annotated[str, typer.Argument(help="A URL, an HTML file, an image or a stored capture.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
ReportOption = Annotated[Path | None, typer.Option(help="Also write a self-contained HTML report.", metavar="FILE")]
NameOption = Annotated[str | None, typer.Option(help="Tells apart several states of one target.")]


def _options(panel: str, *rows: tuple[str, Any, str, str | None]) -> list[inspect.Parameter]:
    return [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=False if kind is bool else None,
            annotation=Annotated[
                kind if kind is bool else kind | None,
                typer.Option(f"--{name.replace('_', '-')}", help=text, metavar=metavar, rich_help_panel=panel),
            ],
        )
        for name, kind, text, metavar in rows
    ]


_EYES_OPTIONS = _options(
    "Set-up",
    ("home", Path, "Where captures, references and thresholds are kept (default .olhos).", "FOLDER"),
    ("model", str, "A model's name on Hugging Face, or its folder.", "NAME"),
    ("device", str, "cpu, cuda or mps (default: the best one present).", "NAME"),
    ("precision", str, "float32 or bfloat16 (default: the faster one here).", "NAME"),
    ("warm", bool, "Keep the model loaded in the background for later calls.", None),
    ("browser", Path, "The browser's executable.", "FILE"),
    ("cdp", str, "Attach to a running browser instead of launching one.", "URL"),
)
_CAPTURE_OPTIONS = _options(
    "Capture",
    ("viewport", str, "The window's size (default 1280x800).", "WxH"),
    ("scale", float, "Device pixels per CSS pixel.", "N"),
    ("dark", bool, "Prefer the dark colour scheme.", None),
    ("full_page", bool, "Capture the whole page, not just the window.", None),
    ("within", str, "Capture this element alone.", "CSS"),
    ("wait_for", str, "Wait until this element is visible.", "CSS"),
    ("mask", list[str], "Paint over and ignore these elements, or the area x,y,width,height. Repeatable.", "CSS"),
    ("cookie", list[str], "Send a cookie. Repeatable.", "NAME=VALUE"),
    ("header", list[str], "Send a header to the target's origin. Repeatable.", "NAME:VALUE"),
    ("auth", str, "HTTP basic authentication.", "USER:PASSWORD"),
    ("storage_state", Path, "Cookies and local storage, as saved by Playwright.", "FILE"),
    ("allow_status", bool, "Capture the page even if it answers with HTTP 4xx or 5xx.", None),
    ("ignore_request", list[str], "Do not await requests with this in their address. Repeatable.", "TEXT"),
    ("ignore_https_errors", bool, "Accept a self-signed or otherwise invalid certificate.", None),
    ("load_timeout", float, "How long the page may take (default 30).", "SECONDS"),
)


class StrictCommand(TyperCommand):
    """Refuses a second value for a flag that takes one, where the parser would keep the last in silence."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        *_, given = self.make_parser(ctx).parse_args(list(args))
        for flag in given:
            if given.count(flag) > 1 and not flag.multiple and not getattr(flag, "is_flag", False):
                raise OlhosError(f"{flag.opts[0]} is given more than once: run the command once for each value.")
        return super().parse_args(ctx, args)


def with_shared_options(command: Callable[..., None]) -> Callable[..., None]:
    """Replace a command's `eyes` and `capture` parameters with the flags that build them."""
    own = inspect.signature(command).parameters
    groups = {
        name: [flag for flag in group if flag.name not in own]  # a command may declare one of them in its own way
        for name, group in (("capture", _CAPTURE_OPTIONS), ("eyes", _EYES_OPTIONS))
        if name in own
    }

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        given = {
            name: {p.name: v for p in group if (v := arguments.pop(p.name)) is not None and v is not False and v != []}
            for name, group in groups.items()
        }
        if "capture" in given:
            arguments["capture"] = _capture_options(given["capture"])
        if "eyes" not in given:
            return command(**arguments)
        from olhos.eyes import Eyes

        with Eyes(**given["eyes"]) as eyes:
            return command(eyes=eyes, **arguments)

    parameters = [p for p in own.values() if p.name not in groups] + [p for group in groups.values() for p in group]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def _capture_options(flags: dict[str, Any]) -> dict[str, Any]:
    def split(flag: str, text: str, separator: str) -> tuple[str, str]:
        name, found, value = text.partition(separator)
        if not found or not name.strip():  # the message leaves the text out: it is likely a secret
            raise OlhosError(f"--{flag} needs a name and a value: join them with '{separator}'.")
        return name.strip(), value if flag == "auth" else value.strip()

    for flag, separator in (("cookie", "="), ("header", ":")):
        if flag in flags:
            pairs = flags[f"{flag}s"] = {}
            for name, value in (split(flag, text, separator) for text in flags.pop(flag)):
                if name in pairs:
                    raise OlhosError(f"--{flag} sets {name!r} more than once: give it one value.")
                pairs[name] = value
    if "ignore_request" in flags:
        flags["ignore_requests"] = flags.pop("ignore_request")
    if "auth" in flags:
        flags["auth"] = split("auth", flags["auth"], ":")
    return flags


def finish(result: Any, as_json: bool, report: Path | None = None) -> NoReturn:
    """Print a result, write its report if one was asked for, and exit with 0 if it holds or 1 if not."""
    typer.echo(json.dumps(result.to_dict(), indent=2) if as_json else str(result))
    if report:
        from olhos.report import section, write_report

        write_report([section(result)], report)
    raise typer.Exit(0 if result.ok else 1)


@contextmanager
def progress_bar(description: str) -> Iterator[Callable[[int, int], None]]:
    """A (done, total) callback that draws a bar on stderr once there is work to show."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    bar = Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True))
    task = bar.add_task(description)

    def advance(done: int, total: int) -> None:
        bar.start()
        bar.update(task, completed=done, total=total)

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()
