"""A Screen prepared for matching: its content as a flat list of items, and its pixels at one per CSS pixel."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from olhos.plain import quoted
from olhos.screen import FIELD_ROLES, PICTURE_ROLES, Box, Region, Screen, pixel_slices

Pixels = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Shift = tuple[float, float]
Kind = Literal["text", "field", "picture", "shape"]
T = TypeVar("T")

_CELL = 96
_STRUCTURE = frozenset({"table", "row", "cell", "columnheader", "list", "main", "frame"})
_NOUNS = {"group": "block", "textbox": "field", "columnheader": "column header", "progress": "progress bar"}


class Grid(Generic[T]):
    """Finds the things that meet a box without looking at all of them."""

    def __init__(self, entries: Iterable[tuple[Box, T]]) -> None:
        self._entries = list(entries)
        self._cells: dict[tuple[int, int], list[int]] = defaultdict(list)
        for number, (box, _) in enumerate(self._entries):
            for cell in _cells(box):
                self._cells[cell].append(number)

    def meeting(self, box: Box) -> list[T]:
        numbers = sorted({number for cell in _cells(box) for number in self._cells.get(cell, ())})
        return [self._entries[n][1] for n in numbers if self._entries[n][0].intersection(box)]


def _cells(box: Box) -> Iterator[tuple[int, int]]:
    for row in range(int(box.y // _CELL), int(box.bottom // _CELL) + 1):
        for column in range(int(box.x // _CELL), int(box.right // _CELL) + 1):
            yield column, row


@dataclass(frozen=True, slots=True, eq=False)
class Item:
    """A region that is content, rather than a container of it."""

    index: int
    region: Region
    kind: Kind
    key: Hashable  # equal where two items say the same
    ink: Box  # what it paints: of text, the lines and not the block around them


def kind_of(region: Region, *, leaf: bool = True) -> Kind | None:
    if region.role in FIELD_ROLES:
        return "field"
    if region.text:
        return "text"
    if region.role in PICTURE_ROLES:
        return "picture"
    paints = region.style.filled or region.style.border is not None
    return "shape" if leaf and (region.role == "progress" or (paints and region.role not in _STRUCTURE)) else None


def key_of(region: Region, kind: Kind) -> Hashable:
    if kind == "text":
        return region.text
    return (region.role, region.placeholder, region.value) if kind == "field" else (region.role, region.hints)


def is_cut_short(region: Region) -> bool:
    return region.text.endswith("…") and (region.covered > 0 or region.clipped_by is not None)


def _completed(region: Region, wholes: Sequence[str]) -> str | None:
    """The only whole text that begins as this one does."""
    if not is_cut_short(region) or len(start := region.text.rstrip("… ")) < 3:
        return None
    first = bisect_left(wholes, start)
    found = [text for text in wholes[first : first + 2] if text.startswith(start)]
    return found[0] if len(found) == 1 else None


def whole_box(region: Region) -> Box:
    return region.layout_box or region.box


def is_sliver(region: Region) -> bool:
    """Whether an edge has left too little of the region to say what it is."""
    return min(region.box.width, region.box.height) < 12 and region.box.area < whole_box(region).area / 2


def gap(a: Box, b: Box) -> float:
    return max(a.x - b.right, b.x - a.right, a.y - b.bottom, b.y - a.bottom, 0)


def noun(region: Region) -> str:
    return _NOUNS.get(region.role, region.role)


def css_pixels(screen: Screen) -> Pixels:
    if screen.scale == 1:
        return screen.pixels
    size = max(1, round(screen.box.width)), max(1, round(screen.box.height))
    return np.asarray(screen.image.resize(size, Image.Resampling.BOX))


def painted_over(pixels: Pixels, masks: Sequence[Box], scale: float = 1) -> Pixels:
    pixels = pixels.copy() if masks else pixels
    for mask in masks:
        pixels[pixel_slices(mask.grown(0.5), scale)] = 128
    return pixels


class Scene:
    def __init__(self, screen: Screen, masks: Sequence[Box] = (), wholes: Sequence[str] = ()) -> None:
        """`wholes` are the texts, in order, of which a text that is cut short may be the beginning."""
        self.screen, self.masks, self.box = screen, masks, screen.box
        self.pixels = painted_over(css_pixels(screen), masks)
        self.items: list[Item] = []
        first: dict[int, int] = {}
        for region in screen.regions:
            first[region.id] = len(self.items)
            if kind := kind_of(region, leaf=not screen.children(region)):
                key = _completed(region, wholes) or key_of(region, kind)
                self.items.append(Item(len(self.items), region, kind, key, self._ink(region, kind)))
        self.item_of = {item.region.id: item for item in self.items}
        last = {item.region.id: item.index + 1 for item in self.items}
        for region in reversed(screen.regions):
            if region.parent is not None and region.id in last:
                last[region.parent] = max(last.get(region.parent, 0), last[region.id])
        # The items inside each region, itself included.
        self.spans = {id_: range(start, last.get(id_, start)) for id_, start in first.items()}

    def _ink(self, region: Region, kind: Kind) -> Box:
        if kind != "text" or not region.lines:
            return region.box
        window = self.box if region.clipped_by is None else region.box
        return Box.around(region.lines).intersection(window) or region.box

    @cached_property
    def blocks_from(self) -> dict[int, list[range]]:
        """The spans of several items by their first item, the outermost first."""
        blocks: dict[int, list[range]] = defaultdict(list)
        # What an edge leaves of one row is just like what it leaves of another.
        cut = {self.spans[r.id] for r in self.screen.regions if whole_box(r).bottom > r.box.bottom + 1}
        for span in dict.fromkeys(self.spans.values()):
            if len(span) > 1 and span not in cut:
                blocks[span.start].append(span)
        return blocks

    @cached_property
    def inks(self) -> Grid[Item]:
        return Grid((item.ink, item) for item in self.items)

    @cached_property
    def fills(self) -> Grid[Region]:
        return Grid((region.box, region) for region in self.screen.regions if region.style.filled)

    def masked(self, box: Box) -> float:
        """The share of a box under the mask that hides most of it."""
        return max((box.share_in(mask) for mask in self.masks), default=0.0)

    def inside(self, region: Region) -> list[Item]:
        span = self.spans.get(region.id, range(0))
        return self.items[span.start : span.stop]

    def name(self, region: Region) -> str:
        """A region as a message speaks of it."""
        span = self.spans.get(region.id, range(0))
        texts = [self.items[index].region.text for index in span[:12]]
        label = region.label if any(map(str.isalnum, region.label)) else ""
        words = region.text or label or region.placeholder or " ".join(filter(None, texts))
        if words:
            return f"{noun(region)} {quoted(words, 48)}"
        if region.role == "group" and region.box.area > self.box.area / 2:
            return "a large block"
        beside = self.caption(self.items[span.start]) if span else ""
        return ("shape" if region.role == "group" else noun(region)) + (f" by {quoted(beside, 32)}" if beside else "")

    def caption(self, item: Item) -> str:
        """The words that say what an item is: its column's header, or the nearest text in its block."""
        if any(map(str.isalnum, item.region.label)) and item.region.label != item.region.text:
            return item.region.label
        for depth, ancestor in enumerate(self.screen.ancestors(item.region)):
            span = self.spans.get(ancestor.id, range(0))
            if depth == 3:
                break
            nearby = (*range(item.index - 1, item.index - 5, -1), item.index + 1)
            for index in span[:1] if ancestor.role == "row" else nearby:
                text = self.items[index].region.text if index in span and index != item.index else ""
                near = text and (ancestor.role == "row" or gap(self.items[index].ink, item.ink) < 200)
                if near and len(text) <= 48 and text[0].isalnum() and sum(map(str.isalpha, text)) > 1:
                    return text.rstrip(": ")
        return ""
