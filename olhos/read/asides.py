"""What a sentence says of the test and not of the screen: how the screen came about, and what a thing is there for.

Without an aside the statement is unconditional, so it is never easier to pass.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from olhos.read.lexicon import Language

if TYPE_CHECKING:
    from olhos.read.tokens import Token

_VERBS = frozenset("is are has says reads there see seen gone".split())


def without_asides(tokens: Sequence[Token], language: Language) -> list[Token]:
    """Of "After logging in, the list is shown so that I can pick one", the part in the middle."""
    words = [token.text.lower() for token in tokens]
    start = next((at for at, token in enumerate(tokens) if token.tag != "lead"), 0)
    is_fronted = start < len(words) and language.is_in("occasions", words[start]) and "," in words[start:-1]
    if is_fronted and not _is_a_place(tokens[start : words.index(",", start)], language):
        return without_asides(tokens[words.index(",", start) + 1 :], language)
    for at in range(start + 2, len(tokens) - 1):
        rest = tokens[at:]
        is_occasion = (
            language.is_in("occasions", words[at])
            and rest[1].tag not in ("in", "in_the")
            and not _is_a_place(rest, language)
        )
        is_purpose = language.is_in("purposes", words[at]) and rest[1].tag in ("that", "who", "it")
        is_audience = rest[0].tag == "for" and rest[1].tag == "who" and any(t.tag == "that" for t in rest[2:3])
        goes_on = any(token.tag in ("and", "or") or token.text in ",;" for token in rest)
        is_reported = any(token.tag in ("says", "about", "reads", "that", "only", "to") for token in tokens[:at])
        if (is_occasion or is_purpose or is_audience) and not goes_on and not is_reported:
            return list(tokens[: at - (words[at - 1] == ",")])
    return list(tokens)


def _is_a_place(phrase: Sequence[Token], language: Language) -> bool:
    """ "After the heading" and "after 3 May" are no occasions, as "after saving" and "after the search" are."""
    if phrase[0].tag != "relation":
        return False
    words = [token for token in phrase[1:] if token.tag not in ("the", "a")]
    is_action = bool(words) and words[0].tag != "kind" and not words[0].capital and words[0].text.endswith("ing")
    is_event = bool(words) and not words[-1].capital and language.is_in("events", words[-1].text)
    return not (is_action or is_event or any(token.tag in (*_VERBS, "who") for token in words))
