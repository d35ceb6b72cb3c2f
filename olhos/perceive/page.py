"""A Screen as a tree of things, with those of each kind found on demand."""

from __future__ import annotations

import statistics
from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any

from olhos.perceive.drawn_order import put_in_drawn_order
from olhos.perceive.drawn_tables import adopt_drawn_tables
from olhos.perceive.split_tables import join_split_tables
from olhos.perceive.things import FINDERS, Fit, Hidden, Thing, common_ancestor, outermost
from olhos.screen import CONTROL_ROLES, PICTURE_ROLES, Box, Region, Screen


class Page:
    """A Screen as a person takes it in."""

    def __init__(self, screen: Screen) -> None:
        self.screen, self.box = screen, screen.box
        self.facts: dict[Hashable, dict[Any, Any]] = defaultdict(dict)
        self.root = Thing(self, Region(-1, None, "screen", screen.box), None)
        self.things: list[Thing] = []  # in reading order
        children: dict[int | None, list[Region]] = defaultdict(list)
        for region in screen.regions:
            children[region.parent].append(region)
        join_split_tables(children, screen.regions)
        put_in_drawn_order(children, screen.regions)
        adopt_drawn_tables(children, screen.regions)
        pending = [self.root]
        while pending:
            thing = pending.pop()
            thing.order = len(self.things)
            self.things.append(thing)
            if regions := children.get(None if thing is self.root else thing.region.id):
                thing.children = [Thing(self, region, thing) for region in regions]
                pending.extend(reversed(thing.children))
        for thing in reversed(self.things):
            thing.fields = int(thing.role in ("textbox", "select"))
            thing.texts, thing.end = int(bool(thing.region.text or thing.fields)), thing.order
            for place, child in enumerate(thing.children):
                child.place, thing.end = place, child.end
                thing.texts += child.texts
                thing.fields += child.fields

    def thing(self, region_id: int) -> Thing | None:
        """The thing of a visible region."""
        return self._by_id.get(region_id)

    def laid_out(self, region_id: int) -> Thing:
        """The thing of any region, visible or hidden."""
        return self._by_id.get(region_id) or self.hidden[region_id]

    @cached_property
    def hidden(self) -> dict[int, Hidden]:
        """By the ids of their regions, in reading order."""
        found: dict[int, Hidden] = {}
        unplaced = (region for region in self.screen.regions if region.id not in self._by_id)
        for region in sorted((*self.screen.hidden, *unplaced), key=lambda region: region.id):
            above = None if region.parent is None else found.get(region.parent) or self.thing(region.parent)
            found[region.id] = Hidden(self, region, above or self.root)
        for thing in reversed(found.values()):
            if isinstance(thing.parent, Hidden):
                thing.parent.last_id = max(thing.parent.last_id, thing.last_id)
        return found

    def all(self, kind: str) -> dict[Thing, Fit]:
        """Every thing that may be of a kind, in reading order."""
        known: dict[str, dict[Thing, Fit]] = self.facts["kinds"]
        if kind not in known:
            known[kind] = FINDERS[kind](self)
        return known[kind]

    def sure(self, kind: str) -> list[Thing]:
        known: dict[str, list[Thing]] = self.facts["sure"]
        if kind not in known:
            known[kind] = [thing for thing, fit in self.all(kind).items() if fit == Fit.SURE]
        return known[kind]

    def covered_by(self, kind: str) -> frozenset[Thing]:
        known: dict[str, frozenset[Thing]] = self.facts["covered"]
        if kind not in known:
            known[kind] = frozenset(part for thing in outermost(self.sure(kind)) for part in thing.subtree())
        return known[kind]

    def group(self, role: str, members: Sequence[Thing]) -> Thing:
        parent = common_ancestor(members[0].parent or self.root, members[-1])
        return Thing(self, Region(-1, None, role, Box.around(member.box for member in members)), parent, members)

    @cached_property
    def written(self) -> list[Thing]:
        return [thing for thing in self.things if thing.own_text]

    @cached_property
    def blocks(self) -> list[Thing]:
        """The whole pieces of text."""
        return list(dict.fromkeys(thing.block for thing in self.written if thing.region.text))

    @cached_property
    def chosen_options(self) -> set[str]:
        return {option.text for option in self.sure("option") if option.has("selected")}

    @cached_property
    def is_blank(self) -> bool:
        """Whether it shows no text, control or picture."""
        if self.written:
            return False
        is_bare = not any(thing.role in CONTROL_ROLES or thing.role in PICTURE_ROLES for thing in self.things)
        return (is_bare and self.screen.source == "page") or self.screen.is_blank

    @cached_property
    def usual_font(self) -> float:
        return statistics.median([size for thing in self.written if (size := thing.style.font_size)] or [16])

    @cached_property
    def _by_id(self) -> dict[int, Thing]:
        return {thing.region.id: thing for thing in self.things}
