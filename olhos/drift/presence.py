"""What has come and gone, told block by block."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from olhos.colour import commonest
from olhos.drift import patches, shades
from olhos.drift.align import likeness, shift_of
from olhos.drift.pairing import Pairing
from olhos.drift.result import Change, ChangeKind
from olhos.drift.scene import Item, Scene, gap, is_sliver, key_of, kind_of, whole_box
from olhos.drift.wording import scrolls
from olhos.plain import quoted
from olhos.screen import Box, Region

if TYPE_CHECKING:
    from olhos.encoder import Encoder

_FEW = 3  # lone texts a side; where more came and went, the screen is another one and nothing was reworded
_REWORDED = 0.88
_NEAR = 96
_COLUMN = 4  # cells; fewer are told one by one


@dataclass(frozen=True)
class Block:
    """Items that came or went together."""

    region: Region
    items: list[Item]
    box: Box


class Presence:
    """The items of one scene that the other lacks, sorted by why."""

    def __init__(self, pairing: Pairing, scene: Scene) -> None:
        self.pairing, self.scene, self.other = pairing, scene, pairing.other(scene)
        self._paired = [item for item in scene.items if item in pairing.alignment.partner]
        self._hidden: dict[Hashable, list[Region]] = defaultdict(list)
        for region in sorted(self.other.screen.hidden, key=lambda region: region.box.y):
            if kind := kind_of(region):
                self._hidden[key_of(region, kind)].append(region)
        self.past_the_edge: list[Item] = []
        self.ornaments: list[Item] = []
        self.missing: list[Item] = []
        for item in pairing.alignment.free(scene.items):
            if not pairing.touched(item.ink) or self._is_masked(item):
                continue
            if self._is_past_the_edge(item):
                self.past_the_edge.append(item)
            elif item.kind == "shape" and not self._stands_out(item):
                self.ornaments.append(item)
            elif "recognised" not in item.region.states or not pairing.is_drawn_alike(scene, item.ink):
                self.missing.append(item)

    def _expected(self, item: Item) -> Box:
        """Where the item would be on the other screen, had it followed what comes before it in its column."""
        end = bisect_left(self._paired, item.index, key=lambda other: other.index)
        earlier = self._paired[max(0, end - 24) : end]
        above = [other for other in earlier if other.ink.y <= item.ink.bottom]
        leader = min(reversed(above), key=lambda other: gap(other.ink, item.ink) // 32, default=None)
        return item.ink.moved(*shift_of(leader, self.pairing.alignment.partner[leader])) if leader else item.ink

    def _is_masked(self, item: Item) -> bool:
        return bool(self.scene.masks) and max(map(self.scene.masked, (item.ink, self._expected(item)))) > 0.5

    def twin(self, item: Item) -> Region | None:
        """The item on the other screen, where it is laid out there and cannot be seen."""
        twins, expected = self._hidden.get(item.key, []), self._expected(item)
        middle = bisect_left(twins, expected.y, key=lambda region: region.box.y)
        near = [twin for twin in twins[max(0, middle - 16) : middle + 16] if gap(twin.box, expected) < _NEAR]
        return min(near, key=lambda twin: gap(twin.box, expected), default=None)

    def _is_past_the_edge(self, item: Item) -> bool:
        """Whether a small shift has taken the item out of the window or of a scrolling pane, a scroll away."""
        if self.scene.box != self.other.box:
            return False
        window, expected = self.scene.box, self._expected(item)
        if twin := self.twin(item):
            box = Box.around(twin.lines) if twin.lines else whole_box(twin)
            if not twin.covered and (
                scrolls(self.other, twin) or (twin.clipped_by is None and box.share_in(window) < 0.6)
            ):
                return True
            if twin.covered and self._is_under_a_bar(twin) and abs(box.y - item.ink.y) >= 1:
                return True
        if (item.ink.height <= 3 or is_sliver(item.region)) and item.ink.bottom >= window.bottom - 1:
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

    def _is_under_a_bar(self, twin: Region) -> bool:
        """A fixed header or footer is an edge like the window's own."""
        covers = (self.other.screen.region(id_) for id_ in twin.covered_by)
        return any(
            cover.style.position in ("fixed", "sticky")
            and any(r.box == cover.box for r in self.scene.fills.meeting(cover.box))
            for cover in covers
        )

    def _stands_out(self, item: Item) -> bool:
        """Whether a bare shape is a mark, such as a dot or a bar, rather than a rule or a faint panel."""
        if item.region.role == "progress":
            return True
        if min(item.ink.width, item.ink.height) <= 4 and max(item.ink.width, item.ink.height) > 16:
            return False
        ours = patches.cut(self.scene.pixels, item.ink)
        theirs = patches.cut(self.other.pixels, item.ink.moved(*np.subtract(self._expected(item)[:2], item.ink[:2])))
        if max(item.ink.width, item.ink.height) <= 32:
            return not self.pairing.is_drawn_alike(self.scene, item.ink.grown(1))
        return shades.distance(commonest(ours), commonest(theirs)) > 24

    def blocks(self) -> list[Block]:
        """The largest regions of which nothing is left, so that a row is one change and not one for each cell."""
        missing = self.pairing.alignment.free(self.missing)
        kept = np.cumsum([0, *(item in self.pairing.alignment.partner for item in self.scene.items)])
        groups: dict[int, tuple[Region, list[Item]]] = {}
        for item in missing:
            top = item.region
            for ancestor in self.scene.screen.ancestors(top):
                span = self.scene.spans.get(ancestor.id)
                if not span or kept[span.stop] > kept[span.start]:
                    break
                paints = ancestor.style.filled or ancestor.style.border is not None or ancestor.role != "group"
                if ancestor.tag != "body" and (paints or len(span) > len(self.scene.spans[top.id])):
                    top = ancestor
            groups.setdefault(top.id, (top, []))[1].append(item)
        blocks: list[Block] = []
        for top, items in groups.values():
            ink = Box.around(item.ink for item in items)
            box = top.box if top.style.filled or top.style.border or top.role in ("row", "button") else ink
            if blocks and _continues(blocks[-1], top, items[0]):
                last = blocks.pop()
                last.items.extend(items)
                blocks.append(Block(last.region, last.items, Box.around([last.box, box])))
            else:
                blocks.append(Block(top, items, box))
        return blocks

    def _columns(self, blocks: list[Block]) -> tuple[list[Block], list[list[Block]]]:
        """The other blocks, and the cells that came or went one above the other."""
        columns: dict[Hashable, list[Block]] = defaultdict(list)
        for block in blocks:
            family = (block.region, *islice(self.scene.screen.ancestors(block.region), 5))
            cell = next((r for r in family if r.role in ("cell", "columnheader")), None)
            table = next((r for r in family if r.role == "table"), None)
            if cell and table and len(self.scene.spans[cell.id]) == len(block.items) and not self.twin(block.items[0]):
                columns[table.id, round(cell.box.x)].append(block)
        whole = [cells for cells in columns.values() if len(cells) >= _COLUMN]
        taken = {cell.region.id for cells in whole for cell in cells}
        return [block for block in blocks if block.region.id not in taken], whole

    def changes(self) -> Iterator[Change]:
        gone = self.scene is self.pairing.old
        kind: ChangeKind = "removed" if gone else "added"
        blocks, columns = self._columns(self.blocks())
        for cells in columns:
            head = self.scene.name(cells[0].region).partition(' "')[2]
            name = f'column "{head}' if head else "a column"
            yield Change(kind, True, f"{name} was {kind}", Box.around(cell.box for cell in cells))
        for block in blocks:
            words = " ".join(filter(None, (item.region.text for item in block.items[:12])))
            name = self.scene.name(block.region)
            name = f"""{name.partition(' "')[0]} {quoted(words, 48)}""" if words else name
            what = f"was {kind}"
            if twin := self.twin(block.items[0]):
                cause = "covered" if twin.covered else "cut off" if twin.clipped_by is not None else "out of sight"
                what = f"is {'now' if gone else 'no longer'} {cause}"
            yield Change(kind, True, f"{name} {what}", block.box)
        for item in self.ornaments:
            yield Change(kind, False, f"a rule or a panel was {kind}", item.ink, f"rules or panels {kind}")


def _continues(block: Block, top: Region, item: Item) -> bool:
    """Whether a lone item goes on from a block of lone items: the rest of a sentence, or of a row read by OCR."""
    last = block.items[-1]
    if top is not item.region or block.region is not block.items[0].region or item.index != last.index + 1:
        return False
    level = last.ink.y < item.ink.centre[1] < last.ink.bottom
    if "recognised" in top.states:
        return level or gap(last.ink, item.ink) < item.ink.height
    return top.parent == last.region.parent and top.tag != last.region.tag and gap(last.ink, item.ink) < 12


def pair_reworded(gone: Presence, come: Presence, encoder: Encoder) -> None:
    """Pair a text that went with one that came elsewhere and says much the same: by its letters, or by its meaning."""
    ours, theirs = (
        [block.items[0] for block in side.blocks() if len(block.items) == 1 and block.items[0].kind == "text"]
        for side in (gone, come)
    )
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
