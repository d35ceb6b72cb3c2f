"""Three-valued answers. The opposite of "maybe" is "maybe"."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum


class Truth(IntEnum):
    NO = 0
    MAYBE = 1
    YES = 2

    @property
    def opposite(self) -> Truth:
        return Truth(Truth.YES - self)


NO, MAYBE, YES = Truth.NO, Truth.MAYBE, Truth.YES


def truth(yes: object, maybe: object = False) -> Truth:
    return YES if yes else MAYBE if maybe else NO


def agreed(answers: Iterable[Truth]) -> Truth:
    """The answer that all give, if they give one."""
    given = set(answers)
    return given.pop() if len(given) == 1 else MAYBE
