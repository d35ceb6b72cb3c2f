"""How well a thing fits a kind, and the tests that several kinds share."""

from __future__ import annotations

from enum import IntEnum
from itertools import islice

from olhos.verify.page.things import Thing


class Fit(IntEnum):
    NO = 0
    DOUBT = 1  # enough to block "there is none", and where its own words match
    IF_NAMED = 2  # enough where its words also match
    SURE = 3


def sure(condition: object) -> Fit:
    return Fit.SURE if condition else Fit.NO


def graded(certain: object, if_named: object = False, doubt: object = False) -> Fit:
    return Fit.SURE if certain else Fit.DOUBT if doubt else Fit.IF_NAMED if if_named else Fit.NO


def is_wide(thing: Thing, share: float = 0.6) -> bool:
    return thing.box.width >= share * thing.page.box.width


def is_outermost(thing: Thing, *hints: str) -> bool:
    return thing.hinted(*hints) and not any(a.hinted(*hints) and a.region.tag != "body" for a in thing.ancestors())


def floats(thing: Thing) -> bool:
    small = 0.4 * thing.page.box.area
    return any(part.style.position == "fixed" and part.box.area < small for part in islice(thing.lineage(), 3))
