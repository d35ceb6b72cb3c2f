"""A text with what is drawn beside it in other elements, and is part of its words or its value."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence

from olhos.perceive import Thing
from olhos.perceive.things import order_of, reads_on, runs_of
from olhos.screen import FIELD_ROLES
from olhos.truth import MAYBE, YES, Truth
from olhos.values import holds_words, plain, values_in
from olhos.verify.language import language_of

_FARTHEST = 3  # texts on either side
_ENDS_IN_A_SIGN = re.compile(r"[^\w\s:,.;·|\"')\]]$")
# A sign with no figure of its own, as the + of 99+; or more figures, as the cents of $19 .99.
_GOES_ON = re.compile(r"[^\w\s:,.;·|\"'(\[](?!\W*\d)|[.,]?\d+$")


def around_a_figure(parts: Sequence[Thing]) -> list[Thing]:
    """Some texts with the signs, currency, magnitude and unit that other elements set beside their figures."""
    if not parts or parts[0].role in FIELD_ROLES or len(parts) > 12 or not re.search(r"\d", line_of(parts)):
        return list(parts)
    written, found = parts[0].page.written, list(parts)
    first, last = (bisect_left(written, part.order, key=order_of) for part in (parts[0], parts[-1]))
    for other in reversed(written[max(0, first - _FARTHEST) : first]):
        is_a_sign = _ENDS_IN_A_SIGN.search(other.own_text)
        if not _adjoin(other, found[0]) or not (is_a_sign or _are_one_value([other], found)):
            break
        found.insert(0, other)
    for other in written[last + 1 : last + 1 + _FARTHEST]:
        if not _adjoin(found[-1], other) or not (_GOES_ON.match(other.own_text) or _are_one_value(found, [other])):
            break
        found.append(other)
    return found


def line_of(parts: Sequence[Thing]) -> str:
    return re.sub(r"(?<=\d) (?=[.,]\d)", "", " ".join(runs_of(parts)))


def among_neighbours(thing: Thing, words: str) -> Truth:
    """Of words that a thing has: maybe, where they are part of a token or a value that goes on in other elements."""
    if not (parts := thing.written) or len(parts) > 12 or thing.members:
        return YES
    found, written = around_a_figure(parts), thing.page.written
    first, last = (bisect_left(written, part.order, key=order_of) for part in (found[0], found[-1]))
    before = [
        each for each in written[max(0, first - 1) : first] if found[0].region.joined and _is_inline(each, found[0])
    ]
    after = [each for each in written[last + 1 : last + 2] if each.region.joined and _is_inline(each, found[-1])]
    if len(whole := [*before, *found, *after]) == len(parts):
        return YES
    return max(holds_words(line_of(whole), words, language_of(thing.page)), MAYBE)


def _is_inline(one: Thing, other: Thing) -> bool:
    """A counter that is painted against a label is no part of its last word."""
    return not (one.painted or other.painted) and not {one.role, other.role} & FIELD_ROLES


def _adjoin(before: Thing, after: Thing) -> bool:
    is_apart = before.has("struck") != after.has("struck") or {before.role, after.role} & FIELD_ROLES
    return not is_apart and reads_on(before, after)


def _are_one_value(before: Sequence[Thing], after: Sequence[Thing]) -> bool:
    """Whether a value spans the place where they meet."""
    seam, text = len(plain(line_of(before))), line_of([*before, *after])
    return any(value.start < seam < value.end for value in values_in(text, language_of(before[0].page)))
