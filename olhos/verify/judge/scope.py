"""The part of a screen in which an object is looked for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from olhos.screen import Box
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
        return [match for match in matches if self._reach.intersection(match.thing.box) and self.holds(match.thing)]

    @cached_property
    def _whole(self) -> frozenset[Thing]:
        return frozenset(member for part in self.parts for member in part.members or (part,))

    @cached_property
    def _reach(self) -> Box:
        return Box.around(inner.box for part in self.parts for inner in part.subtree()[:50]).grown(40)


def lies_on(thing: Thing, under: Thing) -> bool:
    return (
        thing.ink.share_in(under.box.grown(6)) > 0.8
        and thing.has("dimmed") == under.has("dimmed")
        and thing.region.layer >= under.region.layer
    )
