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

    def left_by(changes: list[Change]) -> list[Change]:
        widened = with_varying(reference, (place for change in changes for place in change.varies))
        return [change for change in judge(widened) if _may_vary(change)]

    # New words hide a new colour or a strike through them, and make a row look added or moved. A trial tells.
    left, told = left_by(with_own), {(change.kind, change.box) for change in shaped}
    reworded = BoxIndex((change.box, change) for change in with_own)
    hidden = [
        replace(
            change, varies=tuple(place for place in dict.fromkeys(proposer.places(change)) if place.what == "colour")
        )
        for change in left
        if (change.kind, change.box) not in told and reworded.meeting(change.box)
    ]
    doubtful = {change for change in shaped if change.meaningful and change.kind not in _IN_ONE_PLACE}
    if doubtful and any(change.varies for change in hidden):
        left = left_by([*with_own, *hidden])
    lasting = BoxIndex(
        (box, change) for change in left if change.meaningful for box in (change.earlier, change.later) if box
    )

    def settled(change: Change) -> Change:
        if lasting.meeting(change.box) or not proposer.new_of:
            return replace(change, varies=())
        return replace(change, varies=change.varies or min(with_own, key=lambda c: gap(c.box, change.box)).varies)

    shaped = [settled(change) if change in doubtful else change for change in shaped]
    return sorted([*shaped, *hidden], key=lambda change: not change.meaningful)


def _may_vary(change: Change) -> bool:
    """By chance, a random age may look like time passing, and a random colour like another shade."""
    return change.meaningful or (change.kind in ("text", "colour") and change.places == 1)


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
                if has_shape(place, self.reference, self.screen, new):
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
        if change.colours and (old.style.background, old.style.color) != (new.style.background, new.style.color):
            yield Varying(old.id, "colour", "", selector=selector)

    def _shows_another(self, old: Region, new: Region) -> bool:
        ours, theirs = self.reference.pixels_in(old.box), self.screen.pixels_in(new.box)
        return ours.shape != theirs.shape or bool((ours != theirs).any())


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
