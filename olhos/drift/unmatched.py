"""What has come and gone, told block by block."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from olhos.colour import commonest, distance
from olhos.drift import patches
from olhos.drift.align import likeness, shift_of
from olhos.drift.causes import told_apart
from olhos.drift.descriptions import about, column_of, noun
from olhos.drift.pairing import Pairing
from olhos.drift.places import gap_for
from olhos.drift.result import Change, ChangeKind
from olhos.drift.side import Side
from olhos.elements import selector_of
from olhos.perceive import Thing
from olhos.perceive.content import Item, key_of, kind_of
from olhos.perceive.geometry import gap
from olhos.perceive.layout import has_fill_or_border, is_in_a_scrolling_pane, is_pinned, is_sliver
from olhos.perceive.markup import has_native_caption, is_body
from olhos.plain import quoted
from olhos.privacy import unseen_stand_ins
from olhos.screen import Box

if TYPE_CHECKING:
    from olhos.encoder import Encoder

_FEW = 3  # lone texts a side; where more came and went, the screen is another one and nothing was reworded
_REWORDED = 0.88
_NEAR = 96
_NEIGHBOURS = 24
_COLUMN = 4  # cells; fewer are told one by one

_UNSEEN = {
    "transparent": "transparent", "turned": "turned away", "blurred": "blurred", "font": "waiting for its font",
    "inkless": "lost in its background",
}  # fmt: skip


@dataclass(frozen=True)
class ItemGroup:
    """Items that came or went together."""

    thing: Thing
    items: list[Item]
    box: Box


class Unmatched:
    """The items of one side that the other lacks, sorted by why."""

    def __init__(self, pairing: Pairing, side: Side) -> None:
        self.pairing, self.side, self.other = pairing, side, pairing.other(side)
        self._paired = [item for item in side.items if item in pairing.alignment.partner]
        self._hidden: dict[Hashable, list[Thing]] = defaultdict(list)
        for thing in sorted(self.other.page.hidden.values(), key=lambda thing: thing.box.y):
            if has_native_caption(thing.region):
                self._hidden["native", thing.role].append(thing)
            if kind := kind_of(thing.region):
                self._hidden[key_of(thing.region, kind)].append(thing)
        self.past_the_edge: list[Item] = []
        self.ornaments: list[Item] = []
        self.missing: list[Item] = []
        for item in pairing.alignment.free(side.items):
            if not pairing.touched(item.ink) or self._is_masked(item) or self._still_peeks_out(item):
                continue
            if self._is_only_read_otherwise(item) or self._is_only_as_faint(item):
                continue
            if self._is_past_the_edge(item):
                self.past_the_edge.append(item)
            elif item.kind == "shape" and not self._stands_out(item):
                self.ornaments.append(item)
            elif "recognised" not in item.region.states or not pairing.is_drawn_alike(side, item.ink):
                self.missing.append(item)

    def _expected(self, item: Item) -> Box:
        """Where the item would be on the other screen, had it followed what comes before it in its column."""
        end = bisect_left(self._paired, item.index, key=lambda other: other.index)
        earlier = self._paired[max(0, end - _NEIGHBOURS) : end]
        above = [other for other in earlier if other.ink.y <= item.ink.bottom]
        leader = min(reversed(above), key=lambda other: gap(other.ink, item.ink) // 32, default=None)
        return item.ink.moved(*shift_of(leader, self.pairing.alignment.partner[leader])) if leader else item.ink

    def _is_masked(self, item: Item) -> bool:
        return bool(self.side.masks) and max(map(self.side.masked, (item.ink, self._expected(item)))) > 0.5

    def _still_peeks_out(self, item: Item) -> bool:
        """An icon under a badge counts as hidden once the badge reaches its middle, though it shows as before."""
        twin = self.twin(item) if item.region.role == "icon" and item.region.covered else None
        return twin is not None and 0 < twin.region.covered < min(item.region.covered + 0.2, 0.6)

    def _is_only_as_faint(self, item: Item) -> bool:
        """A pale icon lies so near the limit of what counts as ink that a smaller size takes it past that."""
        twin = self.twin(item) if item.region.role == "icon" else None
        if twin is None or twin.region.cause != "inkless" or twin.region.glyph != item.region.glyph:
            return False
        here, there = (
            distance(*patches.ink_of(patches.cut(side.pixels, box.grown(2))))
            for side, box in ((self.side, item.ink), (self.other, twin.box))
        )
        return there >= 0.75 * here

    def _is_only_read_otherwise(self, item: Item) -> bool:
        """An earlier revision takes a control that is drawn by hand for its parts, or for a plain shape."""
        if self.side.screen.revision == self.other.screen.revision or item.kind == "text":
            return False
        place = self._expected(item)
        roles = {field.role for field in self.other.fields.meeting(place) if place.share_in(field.box) > 0.5}
        if item.region.role == "textbox" and not item.region.value and "select" in roles:
            return True
        return (item.kind == "field" or bool(roles)) and self.pairing.is_drawn_alike(self.side, item.ink)

    def twin(self, item: Item) -> Thing | None:
        """The item on the other screen, where it is laid out there and cannot be seen."""
        is_native = item.kind == "text" and has_native_caption(item.region)
        uncaptioned = self._hidden.get(("native", item.region.role), []) if is_native else []
        # A reference keeps a digest in the place of a text that does not show.
        keys = [item.key, *(key_of(region, item.kind) for region in unseen_stand_ins(item.region))]
        alike = [twin for key in dict.fromkeys(keys) for twin in self._near(self._hidden.get(key, []), item)]
        near = alike or self._near(uncaptioned, item)
        return min(near, key=lambda twin: gap(twin.box, self._expected(item)), default=None)

    def _near(self, twins: list[Thing], item: Item) -> list[Thing]:
        if not twins:
            return []
        expected = self._expected(item)
        middle = bisect_left(twins, expected.y, key=lambda thing: thing.box.y)
        return [twin for twin in twins[max(0, middle - 16) : middle + 16] if gap(twin.box, expected) < _NEAR]

    def _is_past_the_edge(self, item: Item) -> bool:
        """Whether a small shift has taken the item out of the window or of a scrolling pane, a scroll away."""
        if self.side.box != self.other.box:
            return False
        window, expected = self.side.box, self._expected(item)
        if (twin := self.twin(item)) and twin.region.cause in _UNSEEN:
            return False
        if twin:
            box = Box.around(twin.region.lines) if twin.region.lines else twin.whole
            if not twin.region.covered and (
                is_in_a_scrolling_pane(twin) or (twin.region.clipped_by is None and box.share_in(window) < 0.6)
            ):
                return True
            if twin.region.covered and self._is_under_a_bar(twin) and abs(box.y - item.ink.y) >= 1:
                return True
        if (item.ink.height <= 3 or is_sliver(item.thing)) and item.ink.bottom >= window.bottom - 1:
            return True
        down = expected.y - item.ink.y
        whole = item.ink.y > 0 and item.ink.bottom < window.bottom - 1
        # A page lists the text that lies just outside it, so there is no need to guess.
        if abs(down) < 0.5 or (item.kind == "text" and whole and self.other.screen.source == "page"):
            return False
        line = item.region.lines[0].height if item.region.lines else min(item.ink.height, 24)
        # Spacing that has grown row by row goes on growing.
        return (
            expected.y + 0.6 * line + max(down, 0) / 2 + 4 > window.bottom if down > 0 else expected.bottom < 0.6 * line
        )

    def _is_under_a_bar(self, twin: Thing) -> bool:
        """A fixed header or footer is an edge like the window's own."""
        return any(
            is_pinned(cover) and any(r.box == cover.box for r in self.side.fills.meeting(cover.box))
            for cover in twin.covers
        )

    def _stands_out(self, item: Item) -> bool:
        """Whether a bare shape is a mark, such as a dot or a bar, rather than a rule or a faint panel."""
        if item.region.role == "progress":
            return True
        if min(item.ink.width, item.ink.height) <= 4 and max(item.ink.width, item.ink.height) > 16:
            return False
        ours = patches.cut(self.side.pixels, item.ink)
        theirs = patches.cut(self.other.pixels, item.ink.moved(*np.subtract(self._expected(item)[:2], item.ink[:2])))
        if max(item.ink.width, item.ink.height) <= 32:
            return not self.pairing.is_drawn_alike(self.side, item.ink.grown(1))
        return distance(commonest(ours), commonest(theirs)) > 24

    def blocks(self) -> list[ItemGroup]:
        """The largest things of which nothing is left, so that a row is one change and not one for each cell."""
        missing = self.pairing.alignment.free(self.missing)
        kept = np.cumsum([0, *(item in self.pairing.alignment.partner for item in self.side.items)])
        groups: dict[Thing, list[Item]] = {}
        top = None
        for item in missing:
            if top is None or not top.holds(item.thing):
                top = item.thing
                for ancestor in top.ancestors(top.depth - 1):
                    span = self.side.spans[ancestor]
                    if kept[span.stop] > kept[span.start]:
                        break
                    paints = has_fill_or_border(ancestor) or ancestor.role != "group"
                    if not is_body(ancestor) and (paints or len(span) > len(self.side.spans[top])):
                        top = ancestor
            groups.setdefault(top, []).append(item)
        blocks: list[ItemGroup] = []
        for top, items in groups.items():
            ink = Box.around(item.ink for item in items)
            box = top.box if has_fill_or_border(top) or top.role in ("row", "button") else ink
            if blocks and _continues(blocks[-1], top, items[0]):
                last = blocks.pop()
                last.items.extend(items)
                blocks.append(ItemGroup(last.thing, last.items, Box.around([last.box, box])))
            else:
                blocks.append(ItemGroup(top, items, box))
        return blocks

    def _columns(self, blocks: list[ItemGroup]) -> tuple[list[ItemGroup], list[list[ItemGroup]]]:
        """The other blocks, and the cells that came or went one above the other."""
        columns: dict[Hashable, list[ItemGroup]] = defaultdict(list)
        for block in blocks:
            cell, table = block.thing.within("cell", "columnheader"), block.thing.within("table")
            if cell and table and len(self.side.spans[cell]) == len(block.items) and not self.twin(block.items[0]):
                columns[table, round(cell.box.x)].append(block)
        whole = [cells for cells in columns.values() if len(cells) >= _COLUMN]
        taken = {cell.thing for cells in whole for cell in cells}
        return [block for block in blocks if block.thing not in taken], whole

    def changes(self) -> Iterator[Change]:
        gone = self.side is self.pairing.old
        kind: ChangeKind = "removed" if gone else "added"
        blocks, columns = self._columns(self.blocks())
        for cells in columns:
            head = column_of(cells[0].thing) or cells[0].thing.text
            column = f"column {quoted(head, 48)}" if head else "a column"
            change = Change(kind, True, f"{column} was {kind}", Box.around(cell.box for cell in cells))
            yield self.with_places(change, cells[0].items, cells[0].thing)
        for block in blocks:
            what = f"was {kind}"
            if twin := self.twin(block.items[0]):
                cause = "covered" if twin.region.covered else "cut off" if twin.clipper else "out of sight"
                what = f"is {'now' if gone else 'no longer'} {_UNSEEN.get(twin.region.cause, cause)}"
            words = " ".join(filter(None, (item.region.text for item in block.items[:12])))
            if words and not column_of(block.thing):
                change = Change(kind, True, f"{noun(block.thing)} {quoted(words, 48)} {what}", block.box)
            else:
                change = about(block.thing, kind, True, what, block.box)
            yield self.with_places(told_apart(change, (item.thing for item in block.items)), block.items, block.thing)
        for item in self.ornaments:
            change = Change(kind, False, f"a rule or a panel was {kind}", item.ink, f"rules or panels {kind}")
            yield self.with_places(change, [item])

    def with_places(self, change: Change, items: Sequence[Item], thing: Thing | None = None) -> Change:
        """A change whose box holds these items, with the gap where they would be on the other screen."""
        first, partner = items[0], self.pairing.alignment.partner
        if twin := self.twin(first):
            there = change.box.moved(twin.whole.x - first.thing.whole.x, twin.whole.y - first.thing.whole.y)
        else:
            start = bisect_left(self._paired, first.index, key=lambda other: other.index)
            followers = ((item.ink, partner[item].ink) for item in self._paired[start : start + _NEIGHBOURS])
            expected = self._expected(first)
            there = gap_for(change.box, (expected.x - first.ink.x, expected.y - first.ink.y), followers)
        earlier, later = (change.box, there) if self.side is self.pairing.old else (there, change.box)
        selector = selector_of(self.side.screen, (thing or first.thing).region)
        return replace(change, earlier=earlier, later=later, selector=selector)


def _continues(block: ItemGroup, top: Thing, item: Item) -> bool:
    """Whether a lone item goes on from a block of lone items: the rest of a sentence, or of a row read by OCR."""
    last = block.items[-1]
    if top is not item.thing or block.thing is not block.items[0].thing or item.index != last.index + 1:
        return False
    level = last.ink.y < item.ink.centre[1] < last.ink.bottom
    if top.has("recognised"):
        return level or gap(last.ink, item.ink) < item.ink.height
    return top.parent is last.thing.parent and top.region.tag != last.region.tag and gap(last.ink, item.ink) < 12


def pair_reworded(gone: Unmatched, come: Unmatched, encoder: Encoder) -> None:
    """Pair a text that went with one that came elsewhere and says much the same: by its letters, or by its meaning."""
    ours, theirs = _lone_texts(gone), _lone_texts(come)
    if max(len(ours), len(theirs)) > _FEW:
        return
    alignment = gone.pairing.alignment
    pairs = [
        (a, b) for a in ours for b in theirs if a.region.role == b.region.role and not gone.twin(a) and not come.twin(b)
    ]
    scores = {(a, b): likeness(a.region.text, b.region.text) for a, b in pairs}
    scores = {pair: 1 + score for pair, score in scores.items() if score > 0.6}
    taken = {item for pair in scores for item in pair}
    phrases = [pair for pair in pairs if taken.isdisjoint(pair) and all(" " in item.region.text for item in pair)]
    if phrases:
        vectors = encoder.queries([item.region.text for pair in phrases for item in pair])
        cosines = (vectors[0::2] * vectors[1::2]).sum(axis=1).tolist()
        scores |= {pair: cosine for pair, cosine in zip(phrases, cosines, strict=True) if cosine >= _REWORDED}
    for pair in sorted(scores, key=scores.__getitem__, reverse=True):
        if len(alignment.free(pair)) == 2:
            alignment.join(*pair)


def _lone_texts(unmatched: Unmatched) -> list[Item]:
    return [block.items[0] for block in unmatched.blocks() if len(block.items) == 1 and block.items[0].kind == "text"]
