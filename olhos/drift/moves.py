"""Moves that change what a screen says: a new order, a leap, a collision. All others are spacing."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from olhos.drift.align import Pair, in_order, shift_of, travel
from olhos.drift.descriptions import column_of, name
from olhos.drift.pairing import Pairing
from olhos.drift.result import Change
from olhos.drift.side import Shift, Side
from olhos.perceive import Thing
from olhos.perceive.content import Item
from olhos.perceive.geometry import gap, on_one_line
from olhos.perceive.markup import is_body, is_text_node
from olhos.plain import quoted
from olhos.screen import Box, pixel_slices

_LEAP = 120
_LINE = 56
_CELL = 4


def direction(shift: Shift, words: Sequence[str] = ("left", "right", "up", "down")) -> str:
    steps = [(abs(round(d)), words[2 * axis + (d > 0)]) for axis, d in enumerate(shift)]
    return " and ".join(f"{size} px {word}" for size, word in steps if size)


def telling_moves(pairing: Pairing, pairs: Sequence[Pair], pushed_from: float) -> Iterator[Change]:
    """`pushed_from` is the height at which something came or went, which is reason enough for what follows to leap."""
    moved = {a for a, b in pairs if _far(_travel(a, b), 2) and pairing.touched(a.ink, b.ink)}
    if not moved:
        return
    partner = pairing.alignment.partner
    told: set[Item] = set()
    for a, reason in _reasons(pairing, pairs, moved, pushed_from).items():
        if a not in told:
            block = _block(pairing, a)
            told.update(items := pairing.old.inside(block))
            earlier = Box.around(item.ink for item in items if item in partner)
            later = Box.around(partner[item].ink for item in items if item in partner)
            path = Box.around([earlier, later])
            box = path if path.area < pairing.new.box.area / 6 else later  # where it was too, unless that says little
            how = direction(_travel(a, partner[a]))
            description = f"{name(block)} {f'moved {how}' if how else 'has spread'}{reason}"
            change = Change("moved", True, description, box, earlier=earlier, later=later)
            now = next(islice(partner[a].thing.lineage(), a.thing.depth - block.depth, None), partner[a].thing)
            yield pairing.of(
                change, *((block, now) if now.region.tag == block.region.tag else (a.thing, partner[a].thing))
            )


def _reasons(pairing: Pairing, pairs: Sequence[Pair], moved: set[Item], pushed_from: float) -> dict[Item, str]:
    """The items whose move says something, each with the words that end its description."""
    partner = pairing.alignment.partner
    reasons: dict[Item, str] = {}
    for a, passed in _overtakings(pairing.old, pairs, moved):
        reasons.setdefault(a, f", past {name(_block(pairing, passed))}")
    orderly = dict(in_order(pairs))
    # The order in which OCR reads comes from the places, and so says nothing of its own.
    written = (a for a in moved if a not in orderly and "recognised" not in a.region.states)
    strays = {a for a in written if _far(_travel(a, partner[a]), 16)}
    if not reasons:
        reasons = dict.fromkeys(sorted(strays, key=lambda item: item.index), "")
    if not reasons:
        reasons = dict.fromkeys(_leaps(pairs, {a for a in moved if a.ink.bottom < pushed_from - _LEAP}), "")
    for a, b in pairs:
        if a not in reasons and (a in moved or a.ink[2:] != b.ink[2:]) and (under := _collision(pairing, a, b)):
            reasons.setdefault(a, f", onto {name(under.thing)}")
    return reasons


def column_changes(pairing: Pairing, pairs: Sequence[Pair]) -> Iterator[Change]:
    """Values that no longer stand under what headed their column, however short the way."""
    columns: dict[tuple[Thing | None, int], list[tuple[Item, Item, Thing]]] = defaultdict(list)
    for a, b in pairs:
        ours, theirs = (item.thing.within("cell", "columnheader") for item in (a, b))
        if ours and theirs:
            columns[ours.within("table"), round(ours.box.x)].append((a, b, theirs))
    for (*_, head), *rest in columns.values():
        for a, b, cell in rest:
            is_apart = min(cell.box.right, head.box.right) - max(cell.box.x, head.box.x) <= 1
            if is_apart and _far(_travel(a, b), 2) and pairing.touched(a.ink, b.ink):
                old, new = column_of(a.thing), column_of(b.thing)
                how = f"from column {quoted(old, 32)} to {quoted(new, 32)}" if old and new else "to another column"
                what = quoted(b.region.text, 32) if b.region.text else name(b.thing)
                yield pairing.of(Change("moved", True, f"{what} moved {how}", b.ink), a.thing, b.thing)


def _travel(a: Item, b: Item) -> Shift:
    return travel(a.thing.whole, b.thing.whole)


def _far(shift: Shift, limit: float) -> bool:
    return max(abs(shift[0]), abs(shift[1])) > limit


def _block(pairing: Pairing, item: Item) -> Thing:
    """The largest thing round an item that has travelled with it."""
    partner, block = pairing.alignment.partner, item.thing
    dx, dy = shift_of(item, partner[item])
    for ancestor in block.ancestors(block.depth - 1):
        span = pairing.old.spans[ancestor]
        inside = (pairing.old.items[index] for index in span)
        shifts = (shift_of(other, partner[other]) for other in inside if other in partner)
        if len(span) > 200 or is_body(ancestor) or any(_far((x - dx, y - dy), 8) for x, y in shifts):
            break
        block = ancestor if len(span) > len(pairing.old.spans[block]) else block
    return block


def _overtakings(side: Side, pairs: Sequence[Pair], moved: set[Item]) -> Iterator[tuple[Item, Item]]:
    """Neighbours in a row or a column that have changed places, the one that went further first."""
    owners = np.full((int(side.box.height) // _CELL + 1, int(side.box.width) // _CELL + 1), -1, np.int32)
    for number in sorted(range(len(pairs)), key=lambda n: -pairs[n][0].ink.area):
        owners[pixel_slices(pairs[number][0].ink, 1 / _CELL)] = number
    for axis, grid in enumerate((owners, owners.T)):
        lines, _ = places = np.nonzero(grid >= 0)
        sequence = grid[places].astype(np.int64)
        meet = (lines[1:] == lines[:-1]) & (sequence[1:] != sequence[:-1])
        for code in np.unique(sequence[:-1][meet] * len(pairs) + sequence[1:][meet]).tolist():
            first, second = pairs[code // len(pairs)], pairs[code % len(pairs)]
            if first[0] not in moved and second[0] not in moved:
                continue
            if _precedes(first[0], second[0], axis) and _precedes(second[1], first[1], axis):
                further, other = sorted((second, first), key=lambda pair: -round(abs(_travel(*pair)[axis])))
                yield further[0], other[0]


def _precedes(a: Item, b: Item, axis: int) -> bool:
    """Whether one lies wholly before the other along an axis, and in line with it across the axis."""
    if axis == 0 and max(len(a.region.lines), len(b.region.lines)) > 1:
        return False
    ours, theirs, across = a.ink, b.ink, 1 - axis
    shared = min(ours[across] + ours[across + 2], theirs[across] + theirs[across + 2]) - max(
        ours[across], theirs[across]
    )
    return ours[axis] + ours[axis + 2] <= theirs[axis] + 2 and shared > min(ours[across + 2], theirs[across + 2]) / 3


def _leaps(pairs: Sequence[Pair], moved: set[Item]) -> Iterator[Item]:
    """Items that have gone far, both on the screen and from what comes before them, other than by wrapping."""
    for previous, (a, b) in zip((None, *pairs), pairs, strict=False):
        own = _travel(a, b)
        if a not in moved or not _far(own, _LEAP):
            continue
        if b.thing.within("cell", "columnheader") and abs(own[1]) <= _LEAP and _is_spaced_by_its_table(a, b):
            continue
        lead = _travel(*previous) if previous else (0, 0)
        dx, dy = own[0] - lead[0], own[1] - lead[1]
        if not _far((dx, dy), _LEAP) or (previous and (_wrapped(previous, (a, b)) or _wrapped(previous[::-1], (b, a)))):
            continue
        size = max(a.region.style.font_size, b.region.style.font_size, 32)  # spaces and lines grow with the type
        flows = previous and any(gap(x.ink, y.ink) < size / 2 for x, y in zip(previous, (a, b), strict=True))
        inline = is_text_node(a.thing) or (previous and is_text_node(previous[0].thing))
        wraps = 8 < abs(dy) < 2 * size and dx * dy < 0
        if not (flows and abs(dy) < 2 * size and (inline or wraps or len(a.region.lines) != len(b.region.lines))):
            yield a


def _is_spaced_by_its_table(a: Item, b: Item) -> bool:
    """A table that has stayed may share out its width anew. Whether a value has left its column is asked apart."""
    ours, theirs = (item.thing.within("table") for item in (a, b))
    return ours is not None and theirs is not None and not _far(travel(ours.whole, theirs.whole), _LEAP)


def _wrapped(previous: Pair, pair: Pair) -> bool:
    """Whether one of a line of small things, such as chips or buttons, has gone on to the start of the next line."""
    (last, last_now), (item, item_now) = ([side.ink for side in each] for each in (previous, pair))
    followed = on_one_line(last, item) and 0 <= item.x - last.right < _LINE
    opens = item_now.x <= last_now.x and 0 <= item_now.y - last_now.bottom < _LINE
    near = any(above.holds(previous[0].thing) for above in pair[0].thing.ancestors(3))
    return followed and opens and near and item.height < _LINE


def _collision(pairing: Pairing, a: Item, b: Item) -> Item | None:
    """A text that this one now runs into, and used to be clear of."""
    if b.kind != "text":
        return None
    for other in pairing.new.inks.meeting(b.ink):
        was = pairing.alignment.partner.get(other)
        # Signs that are set against each other, such as a pair of sorting arrows, have boxes far wider than their ink.
        are_signs = not any(map(str.isalnum, b.region.text + other.region.text))
        if (
            was
            and not are_signs
            and other is not b
            and other.kind == "text"
            and _overlap(b, other)
            and not _overlap(a, was)
        ):
            return other
    return None


def _overlap(a: Item, b: Item) -> bool:
    def letters(item: Item) -> list[Box]:
        lines = (line.intersection(item.ink) for line in item.region.lines[:50] or (item.ink,))
        return [Box(x, y + height / 4, width, height / 2) for x, y, width, height in filter(None, lines)]

    shared = (ours.intersection(theirs) for ours in letters(a) for theirs in letters(b))
    return any(box and box.width > 4 and box.height > 2 for box in shared)
