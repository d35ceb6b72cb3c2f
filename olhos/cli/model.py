"""olhos serve and olhos doctor."""

from typing import Annotated

import typer

from olhos.cli.shared import JsonOption, OpenEyes, finish
from olhos.errors import OlhosError
from olhos.plain import printable


def serve(
    eyes: OpenEyes,
    idle: Annotated[float, typer.Option(help="Exit after this long without work.", metavar="SECONDS")] = 900,
    stop: Annotated[bool, typer.Option("--stop", help="End the running server.")] = False,
) -> None:
    """Keep the model loaded for every other olhos process of this user.

    olhos serve &

    Callers use the server when it is there, and load the model themselves when it is not.
    """
    import os
    import signal

    def say(message: str) -> None:
        typer.echo(printable(message), err=True)

    if not idle > 0:
        raise OlhosError(f"--idle is {idle:g}: give a number of seconds above 0.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the server removes its socket, as on Ctrl-C
    eyes.serve_model(idle, say, stop=stop)
    if not stop:
        os._exit(0)  # an orderly exit would wait for a load or a job that nobody wants


def doctor(eyes: OpenEyes, as_json: JsonOption = False) -> None:
    """Try the browser, the model, OCR, the vector cache and the store.

    olhos doctor

    It downloads the model if that is still to do, and exits with 1 if a part does not work.
    """
    finish(eyes.doctor(), as_json)
