"""The olhos command. Command modules import the library inside their functions, so that --help stays quick."""

import io
import sys
from collections.abc import Callable

import typer

from olhos.cli import agents, audit, calibrate, drift, find, look, model, readings, review, site, suggest, verify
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

_COMMANDS: list[Callable[..., None]] = [
    verify.verify, suggest.suggest,
    readings.read, readings.readings, readings.unread, readings.answer,
    drift.mark, drift.drift, drift.references, drift.compare, audit.audit, site.site,
    review.pending, review.approve, review.review, calibrate.calibrate, calibrate.selftest,
    find.find, find.index, find.history, find.prune,
    look.describe, look.locate, look.inspect, look.pixels, look.note,
    agents.mcp, agents.skill, agents.ask, model.serve, model.doctor,
]  # fmt: skip
_ALIASES: dict[str, Callable[..., None]] = {
    "verificar": verify.verify,
    "marcar": drift.mark,
    "ultima": drift.drift_of_last,
    "calibrar": calibrate.calibrate,
    "achar": find.find,
    "ajuda": agents.help_,
}
for _name, _command in ({each.__name__: each for each in _COMMANDS} | _ALIASES).items():
    app.command(_name, cls=StrictCommand, hidden=_name in _ALIASES)(with_shared_options(_command))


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
