"""Which item of one side is which item of the other, in time that grows about as the number of items does."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import TypeVar

from olhos.drift.box_index import BoxIndex
from olhos.drift.side import Shift, Side
from olhos.perceive import Thing
from olhos.perceive.content import Item
from olhos.perceive.geometry import gap
from olhos.screen import Box

T = TypeVar("T")
Pair = tuple[Item, Item]

_LARGEST_TABLE = 32  # items a side that are weighed each against each
_DEEPEST = 8
_SAME_PLACE = 24
_ALIKE = 0.6


class Alignment:
    """Pairs first what can only be one thing, then what lies between those anchors, then what has changed places."""

    def __init__(self, old: Side, new: Side) -> None:
        self.old, self.new = old, new
        self.partner: dict[Item, Item] = {}  # both ways
        self.regrouped: list[tuple[list[Item], list[Item]]] = []  # the same words, split at other places
        self._taken: set[Item] = set()
        for a, b in self._unique_blocks(old.items, new.items):
            self.join(a, b)
        self._pair_between(self.pairs(), old.items, new.items, (0, 0), _DEEPEST)
        self._pair_strays()
        self._part_lookalikes()

    def pairs(self) -> list[Pair]:
        return [(item, self.partner[item]) for item in self.old.items if item in self.partner]

    def free(self, items: Iterable[Item]) -> list[Item]:
        return [item for item in items if item not in self._taken]

    def join(self, a: Item, b: Item) -> None:
        self.partner[a], self.partner[b] = b, a
        self._taken |= {a, b}

    def _unique_blocks(self, ours: list[Item], theirs: list[Item]) -> list[Pair]:
        """A row or card with unique content takes along its parts, which are often alike from row to row."""

        def blocks(side: Side, items: list[Item]) -> list[tuple[int, range]]:
            places = {item.index: place for place, item in enumerate(items)}
            spans = (span for item in items for span in side.blocks_from.get(item.index, ()))
            free = (span for span in spans if places.get(span[-1], -1) - places[span[0]] == len(span) - 1)
            return [(side.digest(span), span) for span in free]

        pairs: dict[Item, Item] = {}
        used: set[Item] = set()
        for (_, a), (_, b) in unique_pairs(blocks(self.old, ours), blocks(self.new, theirs), lambda block: block[0]):
            if self.old.items[a.start] not in pairs:
                found = {self.old.items[i]: self.new.items[j] for i, j in zip(a, b, strict=True)}
                if used.isdisjoint(found.values()):
                    pairs |= found
                    used.update(found.values())
        return list(pairs.items())

    def _pair_between(self, known: list[Pair], old: list[Item], new: list[Item], shift: Shift, depth: int) -> None:
        ours, theirs = self.free(old), self.free(new)
        if not ours or not theirs:
            return None
        # What has its like elsewhere on the screen may well be unique between two anchors.
        anchors = known or (in_order(self._unique_blocks(ours, theirs)) if depth else [])
        if known or (depth and not anchors):
            anchors = in_order(known + unique_pairs(ours, theirs, lambda item: item.key))
        if not anchors:
            return self._pair_gap(ours, theirs, shift)
        for a, b in anchors:
            self.join(a, b)
        ours, theirs = self.free(ours), self.free(theirs)
        i = j = 0
        for anchor in (*anchors, None):
            next_i = bisect_left(ours, anchor[0].index, i, key=_index) if anchor else len(ours)
            next_j = bisect_left(theirs, anchor[1].index, j, key=_index) if anchor else len(theirs)
            if next_i > i and next_j > j:
                self._pair_between([], ours[i:next_i], theirs[j:next_j], shift, depth - 1)
            i, j, shift = next_i, next_j, shift_of(*anchor) if anchor else shift
        return None

    def _pair_gap(self, ours: list[Item], theirs: list[Item], shift: Shift) -> None:
        texts = [[item for item in items if item.kind == "text"] for items in (ours, theirs)]
        if len(texts[0]) + len(texts[1]) > 2 and _only_split_differs(*texts):
            self.regrouped.append((texts[0], texts[1]))
            self._taken.update(*texts)
            ours, theirs = self.free(ours), self.free(theirs)
        i = j = 0
        while i < len(ours) and j < len(theirs):
            # A long gap is taken in windows. Only a window's first half is trusted, as its end has no context.
            last = max(len(ours) - i, len(theirs) - j) <= _LARGEST_TABLE
            found = _best_pairs(ours[i : i + _LARGEST_TABLE], theirs[j : j + _LARGEST_TABLE], shift)
            found = found if last else found[: (len(found) + 1) // 2]
            for a, b in found:
                self.join(ours[i + a], theirs[j + b])
                shift = shift_of(ours[i + a], theirs[j + b])
            if last:
                break
            if found:
                i, j = i + found[-1][0] + 1, j + found[-1][1] + 1
            elif len(ours) - i > len(theirs) - j:
                i += _LARGEST_TABLE
            else:
                j += _LARGEST_TABLE

    def _pair_strays(self) -> None:
        """What is out of order: in the same place, or the only one of its kind left on both sides."""

        def place(item: Item) -> Hashable:
            return item.kind, round(item.ink.x), round(item.ink.y)

        keys: list[Callable[[Item], Hashable]] = [lambda item: (item.key, place(item)), lambda item: item.key, place]
        for key in keys:
            for a, b in unique_pairs(self.free(self.old.items), self.free(self.new.items), key):
                self.join(a, b)

    def _part_lookalikes(self) -> None:
        """A new row has the same buttons as the row that it pushed past the edge, yet they have not moved."""
        pairs = self.pairs()
        orderly = in_order(pairs)
        if len(orderly) == len(pairs) or self.old.box != self.new.box:
            return
        orders = [a for a, _ in orderly], [b for _, b in orderly]
        # The gaps between the orderly items in which something has come or gone.
        unsettled = [
            {bisect_left(order, item.index, key=_index) for item in self.free(side.items)}
            for order, side in zip(orders, (self.old, self.new), strict=True)
        ]
        for pair in set(pairs).difference(orderly):
            places = [bisect_left(order, item.index, key=_index) for order, item in zip(orders, pair, strict=True)]
            for here, there in ((0, 1), (1, 0)):
                if places[here] and places[there] in unsettled[there]:
                    _, down = shift_of(orders[here][places[here] - 1], orders[there][places[here] - 1])
                    if down > 0 and pair[here].ink.centre[1] + down > self.old.box.bottom - 4:
                        self._taken.difference_update(pair)
                        del self.partner[pair[0]], self.partner[pair[1]]
                        break

    @cached_property
    def containers(self) -> list[tuple[Thing, Thing]]:
        """Containers are the same when they begin and end with the same paired items."""

        def by_ends(side: Side) -> dict[Hashable, list[Thing]]:
            paired = [item for item in side.items if item in self.partner]
            found: dict[Hashable, list[Thing]] = defaultdict(list)
            for thing, span in side.spans.items():
                start, stop = (bisect_left(paired, end, key=_index) for end in (span.start, span.stop))
                if start < stop and thing not in side.item_of and thing.region.id >= 0:
                    ends = [paired[start], paired[stop - 1]]
                    found[thing.region.tag, *(ends if side is self.old else map(self.partner.get, ends))].append(thing)
            return found

        theirs = by_ends(self.new)
        pairs: list[tuple[Thing, Thing]] = []
        for ends, things in by_ends(self.old).items():
            others = theirs.get(ends, [])
            if len(things) == len(others):
                pairs += zip(things, others, strict=True)
            elif others:  # a wrapper came or went
                nearest = {min(others, key=lambda b: _unlike(a, b)): a for a in things}
                for b in others:
                    if b in nearest:
                        pairs.append((min(things, key=lambda a: _unlike(a, b)), b))
        return pairs

    @cached_property
    def _paired(self) -> dict[Side, BoxIndex[Item]]:
        return {
            side: BoxIndex((item.ink, item) for item in side.items if item in self.partner)
            for side in (self.old, self.new)
        }

    def shifts_near(self, side: Side, box: Box, count: int = 4) -> list[Shift]:
        """How the paired items round a box travel to the other side, the nearest first, and lastly not at all."""
        near: list[Item] = []
        for reach in (32, 128, 400):
            if len(near := self._paired[side].meeting(box.grown(reach))) >= count:
                break
        near.sort(key=lambda item: (gap(item.ink, box), item.ink.area))
        shifts = dict.fromkeys(tuple(map(round, shift_of(item, self.partner[item]))) for item in near[: 3 * count])
        return list(dict.fromkeys([*((dx, dy) for dx, dy in list(shifts)[:count]), (0, 0)]))


def shift_of(a: Item, b: Item) -> Shift:
    ours, theirs = (item.region.lines[0] if item.region.lines else item.thing.whole for item in (a, b))
    return theirs.x - ours.x, theirs.y - ours.y


def travel(a: Box, b: Box) -> Shift:
    """The least move that takes one box to the other: growing from an edge or from the centre is no move."""
    return (
        min(b.x - a.x, b.centre[0] - a.centre[0], b.right - a.right, key=abs),
        min(b.y - a.y, b.centre[1] - a.centre[1], b.bottom - a.bottom, key=abs),
    )


def unique_pairs(ours: Sequence[T], theirs: Sequence[T], key: Callable[[T], Hashable]) -> list[tuple[T, T]]:
    """The things whose key occurs once on each side."""
    groups: dict[Hashable, tuple[list[T], list[T]]] = defaultdict(lambda: ([], []))
    for side, things in enumerate((ours, theirs)):
        for thing in things:
            groups[key(thing)][side].append(thing)
    return [(a[0], b[0]) for a, b in groups.values() if len(a) == len(b) == 1]


def in_order(pairs: Iterable[Pair]) -> list[Pair]:
    """The most pairs that come in the same order on both sides."""
    ordered = sorted(pairs, key=lambda pair: pair[0].index)
    ends: list[int] = []
    previous: list[int | None] = []
    for number, (_, item) in enumerate(ordered):
        length = bisect_left(ends, item.index, key=lambda n: ordered[n][1].index)
        previous.append(ends[length - 1] if length else None)
        ends[length : length + 1] = [number]

    def backwards(number: int | None) -> Iterator[Pair]:
        while number is not None:
            yield ordered[number]
            number = previous[number]

    return list(backwards(ends[-1] if ends else None))[::-1]


def likeness(a: str, b: str) -> float:
    """The share of letter pairs that two texts have in common."""
    ours, theirs = _letter_pairs(a), _letter_pairs(b)
    return 2 * len(ours & theirs) / (len(ours) + len(theirs))


@lru_cache(maxsize=4 * _LARGEST_TABLE)
def _letter_pairs(text: str) -> frozenset[tuple[str, str]]:
    return frozenset(pairwise(f" {text.lower()} "))


def _best_pairs(ours: list[Item], theirs: list[Item], shift: Shift) -> list[tuple[int, int]]:
    gains = [[0.0] * (len(theirs) + 1)]
    for a in ours:
        above, row, expected = gains[-1], [0.0], a.ink.moved(*shift)
        for j, b in enumerate(theirs):
            row.append(max(row[j], above[j + 1], above[j] + _gain(a, b, expected) if a.kind == b.kind else 0))
        gains.append(row)
    found, i, j = [], len(ours), len(theirs)
    while i and j:
        if gains[i][j] == gains[i - 1][j]:
            i -= 1
        elif gains[i][j] == gains[i][j - 1]:
            j -= 1
        else:
            found.append((i := i - 1, j := j - 1))
    return found[::-1]


def _gain(a: Item, b: Item, expected: Box) -> float:
    down = min(abs(b.ink.y - expected.y), abs(b.ink.y - a.ink.y))
    if a.key != b.key and down > 4 * _SAME_PLACE + a.ink.height:
        return 0
    alike = 1.0 if a.key == b.key else likeness(a.region.text, b.region.text) if a.kind == "text" else 0
    if alike <= _ALIKE and all(_lie_apart(*boxes) for boxes in ((expected, b.ink), (a.region.box, b.region.box))):
        return 0
    distance = min(max(map(abs, travel(box, b.ink))) for box in (expected, a.ink))
    closeness = 1 / (1 + distance / 64)
    if a.key == b.key:
        return 2.5 + closeness / 10  # a row of like items that was pushed along outweighs one that was rewritten
    if distance <= _SAME_PLACE or alike > _ALIKE or max(map(abs, travel(a.region.box, b.region.box))) <= 2:
        return closeness + alike
    return 0


def _lie_apart(a: Box, b: Box) -> bool:
    """A quick test, as most of the pairs that are weighed are nowhere near each other."""
    (x, y, width, height), (left, top, across, down) = a, b
    return max(x - left - across, left - x - width, y - top - down, top - y - height) > _SAME_PLACE


def _unlike(a: Thing, b: Thing) -> float:
    size = abs(a.box.width - b.box.width) + abs(a.box.height - b.box.height)
    return size + 50 * (a.hints != b.hints) + 20 * (a.style.filled != b.style.filled)


def _only_split_differs(ours: list[Item], theirs: list[Item]) -> bool:
    def words(items: list[Item]) -> str:
        return "".join(item.region.text if item.region.joined else " " + item.region.text for item in items).strip()

    return [item.key for item in ours] != [item.key for item in theirs] and words(ours) == words(theirs)


def _index(item: Item) -> int:
    return item.index
