"""Choosing among an unread sentence's proposals on a terminal."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from olhos.claims import Claim, all_of, parse
from olhos.errors import OlhosError
from olhos.plain import printable, quoted

if TYPE_CHECKING:
    from olhos.verify.result import Result, Verification


def has_a_terminal() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stderr))


def joined(claims: Sequence[str]) -> Claim:
    """Several proposals as one reading, which holds if they all do."""
    parts = list(dict.fromkeys(map(parse, claims)))
    return all_of(*parts) if parts[1:] else parts[0]


def pick_readings(
    read: Callable[..., Verification], verification: Verification, name: str | None
) -> Iterator[Verification]:
    """Asks about each sentence that has proposals, and stores each answer as its reading with `Eyes.read`."""
    for result in {each.expectation: each for each in verification.results if each.proposals}.values():
        lines = [f"  {number}  {proposal}" for number, proposal in enumerate(result.proposals, 1)]
        _say(f"\n{quoted(result.expectation, 500)} was not read. These hold now:")
        _say("\n".join("  " + printable(line) for line in lines))
        while chosen := _asked(result):
            try:
                yield read(verification.screen, result.expectation, joined(chosen), name=name)
                break
            except OlhosError as error:
                _say(printable(str(error)))


def _asked(result: Result) -> list[str]:
    keys = {str(number): proposal.claim for number, proposal in enumerate(result.proposals, 1)}
    while True:
        _say(f"Which does it mean? Type one or several of {', '.join(keys)}, or only Enter for none: ", end="")
        typed = re.sub(r"[\s,]", "", sys.stdin.readline())
        if keys.keys() >= set(typed):
            return [claim for key, claim in keys.items() if key in typed]


def _say(text: str, end: str = "\n") -> None:
    print(text, end=end, file=sys.stderr, flush=True)
