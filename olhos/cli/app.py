"""The olhos command. Command modules import the library inside their functions, so that --help stays quick."""

import io
import sys

import typer

from olhos.cli import agents, audit, calibrate, drift, find, look, model, readings, review, suggest, verify
from olhos.cli.shared import StrictCommand, with_shared_options
from olhos.errors import OlhosError
from olhos.plain import printable

app = typer.Typer(
    help="Check written expectations against a screen.\n\n"
    'olhos verify http://localhost:3000 "three session cards" "no error is shown"\n\n'
    "Exit status: 0 it holds, 1 it does not hold, 2 it could not be checked.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
)

for _module in (verify, suggest, readings, drift, audit, review, calibrate, find, look, agents, model):
    for _name, _command in _module.COMMANDS.items():
        app.command(_name, cls=StrictCommand)(with_shared_options(_command))
    for _name, _command in getattr(_module, "ALIASES", {}).items():
        app.command(_name, cls=StrictCommand, hidden=True)(with_shared_options(_command))


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a page's emoji must not crash a pipe with a narrow encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app()
    except OlhosError as error:
        typer.echo(f"olhos: {printable(str(error))}", err=True)
        sys.exit(2)
    except Exception:  # Python's own status for a crash is 1, which would read as a verdict
        sys.excepthook(*sys.exc_info())
        sys.exit(2)
