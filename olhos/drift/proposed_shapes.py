"""What it would mean to say that a change varies. These are only proposals, until a person approves them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from olhos.drift.box_index import BoxIndex
from olhos.drift.result import Change, Drift
from olhos.drift.shapes import shape_of
from olhos.drift.varying import found, has_shape, in_step, ink_of, is_a_picture, with_varying
from olhos.elements import selector_of
from olhos.perceive.geometry import gap
from olhos.screen import Box, Region, Screen, Varying

_MOST_EXAMPLES = 8
_NEAR = 24
_MOST_CHANGES = 2000
_IN_ONE_PLACE = ("text", "value", "image", "colour")


def with_shapes(
    changes: Sequence[Change], reference: Screen, screen: Screen, judge: Callable[[Screen], Sequence[Change]]
) -> list[Change]:
    """Each change with the places that would excuse it. `judge` gives the changes from another reference."""
    if not 0 < sum(map(_may_vary, changes)) <= _MOST_CHANGES or screen.source != "page":
        return list(changes)
    proposer = _Proposer(reference, screen, changes)
    shaped = [replace(c, varies=tuple(dict.fromkeys(proposer.places(c)))) if _may_vary(c) else c for c in changes]
    with_own = [change for change in shaped if change.varies]
    if not any(change.meaningful for change in with_own):
        return shaped
    # New words hide a strike through them, and make a row look added or moved. Only a trial tells what is left.
    left = judge(with_varying(reference, (place for change in with_own for place in change.varies)))
    told = {(change.kind, change.box) for change in shaped if not change.varies and change.kind in _IN_ONE_PLACE}
    lasting = BoxIndex((box, c) for c in left if c.meaningful for box in (c.earlier, c.later) if box)

    def settled(change: Change) -> Change:
        is_whole = change.kind not in _IN_ONE_PLACE
        here = (c for c in lasting.meeting(change.box) if is_whole or c.box.share_in(change.box.grown(_NEAR)) > 0.9)
        if any(is_whole or (c.kind, c.box) not in told for c in here):
            return replace(change, varies=())
        if is_whole and proposer.new_of and not change.varies:
            return replace(change, varies=min(with_own, key=lambda other: gap(other.box, change.box)).varies)
        return change

    return [settled(change) if change.meaningful else change for change in shaped]


def _may_vary(change: Change) -> bool:
    """A random age may look like time passing, by chance."""
    return change.meaningful or change.kind == "text"


def across_samples(
    reference: Screen, samples: Sequence[Screen], compare: Callable[[Screen, Screen], Drift]
) -> tuple[Drift | None, list[Change]]:
    """The places in which further loads differ, as changes to the last of them; and the changes that have no shape."""
    widened, shapeless, last = reference, list[Change](), None
    for sample in samples:
        drift = compare(widened, sample)
        widened = with_varying(widened, (place for change in drift.changes for place in change.varies))
        shapeless += (change for change in drift.changes if change.meaningful and not change.varies)
        last = drift if any(change.varies for change in drift.changes) else last
    if last is None:
        return None, shapeless
    changes = [change for change in last.changes if change.meaningful and not change.varies]
    for place, new in found(widened, last.screen):
        if place not in reference.varying:
            earlier, later = ink_of(reference.region(place.region)), ink_of(new)
            what = f"{place.selector or 'a place'} differs between loads, as {place}"
            kind = "image" if place.what == "picture" else place.what
            changes.append(Change(kind, True, what, later, what, earlier=earlier, later=later, varies=(place,)))
    return replace(last, changes=tuple(changes), reference=reference) if changes else None, shapeless


class _Proposer:
    def __init__(self, reference: Screen, screen: Screen, changes: Sequence[Change]) -> None:
        self.reference, self.screen = reference, screen
        self.new_of = in_step(reference, screen)
        self.old_of = {new.id: reference.region(old) for old, new in self.new_of.items()}
        places = [box for c in changes if _may_vary(c) for box in (c.box, c.earlier, c.later) if box]
        top, bottom = min(box.y for box in places), max(box.bottom for box in places)
        self.ours, self.theirs = (
            BoxIndex((ink_of(r), r) for r in each.regions if r.box.y <= bottom and r.box.bottom >= top)
            for each in (reference, screen)
        )
        self.seen = {(place.region, place.what): place.seen for place in reference.varying}

    def places(self, change: Change) -> Iterator[Varying]:
        for old, new in self._pairs(change):
            for place in self._differences(old, new, change):
                if has_shape(place, self.reference, self.screen, self.new_of.get(place.region, new)):
                    yield place

    def _pairs(self, change: Change) -> list[tuple[Region, Region]]:
        olds, news = _at(self.ours, change.earlier, change), _at(self.theirs, change.later, change)
        if self.new_of:
            return [*((old, self.new_of[old.id]) for old in olds), *((self.old_of[new.id], new) for new in news)]
        is_plain = change.kind in _IN_ONE_PLACE and len(olds) == len(news)
        return list(zip(olds, news, strict=True)) if is_plain else []

    def _differences(self, old: Region, new: Region, change: Change) -> Iterator[Varying]:
        selector = selector_of(self.reference, old)
        if is_a_picture(old) and change.kind != "text" and self._shows_another(old, new):
            size = "{2}x{3}".format(*(old.layout_box or old.box).to_list())
            yield Varying(old.id, "picture", size, selector=selector)
            return
        for what in ("text", "value") if change.kind != "colour" else ():
            before, now = (getattr(region, what) or "" for region in (old, new))
            seen = tuple(dict.fromkeys([before, *self.seen.get((old.id, what), ()), now]))[-_MOST_EXAMPLES:]
            if before != now and (shape := shape_of(seen, self.screen.language)):
                yield Varying(old.id, what, shape, seen, selector)
            elif before != now:
                return
        # A change of initials hides that of the disc behind them.
        for ours, theirs in ((old, new), *self._lone_parents(old, new)):
            is_repainted = ours.style.filled and ours.style.background != theirs.style.background
            if is_repainted or (ours is old and old.text and old.style.color != new.style.color):
                yield Varying(ours.id, "colour", "", selector=selector_of(self.reference, ours))

    def _shows_another(self, old: Region, new: Region) -> bool:
        ours, theirs = self.reference.pixels_in(old.box), self.screen.pixels_in(new.box)
        return ours.shape != theirs.shape or bool((ours != theirs).any())

    def _lone_parents(self, old: Region, new: Region) -> Iterator[tuple[Region, Region]]:
        if old.parent is not None and new.parent is not None and old.id in self.new_of:
            parent = self.reference.region(old.parent)
            if len(self.reference.children(parent)) == 1:
                yield parent, self.screen.region(new.parent)


def _at(index: BoxIndex[Region], box: Box | None, change: Change) -> list[Region]:
    """The regions that a change is about. One to a picture may box only a part of it."""
    if box is None:
        return []
    near = index.meeting(box)
    if change.kind == "image" or (change.kind == "value" and any(r.role == "progress" for r in near)):
        return [r for r in near if is_a_picture(r) and box.share_in(r.box.grown(2)) > 0.9][-1:]
    inside = [region for region in near if ink_of(region).share_in(box.grown(2)) > 0.9]
    if change.kind == "colour":
        inside = inside[:1]
    around = [r for r in near if (r.text or r.value) and box.share_in(r.box.grown(2)) > 0.9]
    return inside or around[-1:]
