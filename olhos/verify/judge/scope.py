"""The part of a screen in which an object is looked for."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from olhos.verify.judge.view import Match
from olhos.verify.page.things import Thing


@dataclass(frozen=True)
class Scope:
    parts: frozenset[Thing]  # each with all that is in it
    over: Thing | None = None  # what is painted over this counts as well

    def holds(self, thing: Thing) -> bool:
        if thing.members:
            return all(map(self.holds, thing.members))
        return not self._whole.isdisjoint(thing.lineage()) or (self.over is not None and lies_on(thing, self.over))

    def among(self, matches: Sequence[Match]) -> list[Match]:
        """`matches` are in reading order, so that each of a thousand rows need not look through them all."""
        first, last = self.span
        near = matches[bisect_left(matches, first, key=_order) : bisect_right(matches, last, key=_order)]
        return [match for match in near if self.holds(match.thing)]

    def things(self, things: Sequence[Thing]) -> list[Thing]:
        first, last = (
            bisect_left(things, edge, key=lambda thing: thing.order) for edge in (self.span[0], self.span[1] + 1)
        )
        return list(filter(self.holds, things[first:last]))

    @cached_property
    def _whole(self) -> frozenset[Thing]:
        return frozenset(member for part in self.parts for member in part.members or (part,))

    @cached_property
    def span(self) -> tuple[int, int]:
        """The first and last place in reading order that it can hold. What lies over a thing is written near it."""
        parts = [*self.parts, *(islice(self.over.ancestors(), 3) if self.over else ())]
        return min(part.order for part in parts), max(part.end for part in parts)


def lies_on(thing: Thing, under: Thing) -> bool:
    return (
        thing.ink.share_in(under.box.grown(6)) > 0.8
        and thing.has("dimmed") == under.has("dimmed")
        and thing.region.layer >= under.region.layer
    )


def _order(match: Match) -> int:
    return match.thing.order
