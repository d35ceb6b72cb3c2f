"""A verdict's reason, with the notation in it told in plain English."""

import re
from contextlib import suppress

from olhos.claims import Claim, Condition, Selector
from olhos.claims.notation import parse_term
from olhos.errors import OlhosError

_TEXT = r'"(?:[^"\\]|\\.)*"'
_START = re.compile(rf"{_TEXT}|\b(?P<number>\d+ × )?(?P<head>[a-z_]+\(|[a-z]+_[a-z_]+\b|(?<=expected )[a-z]+(?=,))")
_BRACKETS = re.compile(rf"{_TEXT}|[()]")


def in_english(reason: str) -> str:
    """What is in quotes is the page's own, and stays as it is."""
    told, at = "", 0
    while found := _START.search(reason, at):
        told += reason[at : found.start()]
        at = _end_of_term(reason, found.start("head")) if found["head"] else found.end()
        if reason.startswith(" × ", at) and (things := _START.match(reason, at + 3)) and things["head"]:
            at = _end_of_term(reason, things.start())
        written = reason[found.start() : at]
        told = _joined(told, written) if found["head"] else told + written
    return told + reason[at:]


def _end_of_term(text: str, start: int) -> int:
    head = re.compile(r"\w+").match(text, start)
    assert head
    depth = 0
    for token in _BRACKETS.finditer(text, head.end()) if text.startswith("(", head.end()) else ():
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        if not depth:
            return token.end()
    return head.end()


def _joined(before: str, written: str) -> str:
    """The words so far, and then a term, or a number of things, in the form that fits after them."""
    with suppress(OlhosError):
        if counting := re.fullmatch(r"(\d+|\w+\(.*?\)) × (\w+\(.*)", written):
            claim = parse_term(f"count({counting[2]}, {counting[1]})")
            assert isinstance(claim, Claim)
            return before + re.sub(r"^there (is|are) ", "", claim.in_english())
        match parse_term(written):
            case Selector() as things if before.endswith("no "):
                return before + re.sub(r"^the (one )?", "", things.in_english())
            case Condition() as condition if before.endswith("expected "):
                return f"{before}that it {condition.in_english()}"
            case Condition() as condition if before.endswith(("is ", "is not ")):
                return before + condition.in_english().removeprefix("is ")
            case Selector() | Condition() | Claim() as term:
                return before + term.in_english()
    return before + written
