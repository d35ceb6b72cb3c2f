"""A Page prepared for matching: its content as a flat list of items, and its pixels at one per CSS pixel."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Generic, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from olhos.perceive import Page, Thing
from olhos.screen import FIELD_ROLES, PICTURE_ROLES, Box, Region, Screen, pixel_slices

Pixels = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Shift = tuple[float, float]
Kind = Literal["text", "field", "picture", "shape"]
T = TypeVar("T")

_CELL = 96
_MOST_CELLS = 128  # a larger box is tried against all, so that nested boxes do not each fill the grid
_BASE, _PRIME = 1_000_003, (1 << 61) - 1
_STRUCTURE = frozenset({"table", "row", "cell", "columnheader", "list", "main", "frame"})


class Grid(Generic[T]):
    """Finds the things that meet a box without looking at all of them."""

    def __init__(self, entries: Iterable[tuple[Box, T]]) -> None:
        self._entries = list(entries)
        self._cells: dict[tuple[int, int], list[int]] = defaultdict(list)
        self._sides = np.array([(box.x, box.y, box.right, box.bottom) for box, _ in self._entries]).reshape(-1, 4)
        large = []
        for number, (box, _) in enumerate(self._entries):
            if _is_large(box):
                large.append(number)
            else:
                for cell in _cells(box):
                    self._cells[cell].append(number)
        self._large = np.array(large, np.intp)

    def meeting(self, box: Box) -> list[T]:
        if _is_large(box):
            numbers = self._among(np.arange(len(self._entries)), box)
        else:
            near = {number for cell in _cells(box) for number in self._cells.get(cell, ())}
            numbers = [number for number in near if self._entries[number][0].intersection(box)]
            numbers += self._among(self._large, box) if len(self._large) else ()
        return [self._entries[number][1] for number in sorted(numbers)]

    def _among(self, numbers: NDArray[np.intp], box: Box) -> list[int]:
        left, top, right, bottom = self._sides[numbers].T
        found: list[int] = numbers[
            (left < box.right) & (right > box.x) & (top < box.bottom) & (bottom > box.y)
        ].tolist()
        return found


def _is_large(box: Box) -> bool:
    return (box.width / _CELL + 1) * (box.height / _CELL + 1) > _MOST_CELLS


def _cells(box: Box) -> Iterator[tuple[int, int]]:
    for row in range(int(box.y // _CELL), int(box.bottom // _CELL) + 1):
        for column in range(int(box.x // _CELL), int(box.right // _CELL) + 1):
            yield column, row


@dataclass(frozen=True, slots=True, eq=False)
class Item:
    """A thing that is content, rather than a container of it."""

    index: int
    thing: Thing
    region: Region  # as it was captured: a table may be perceived in plain boxes on one screen and not on the other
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


def _is_told_by_its_parts(thing: Thing) -> bool:
    """A select that is drawn by hand has its value among its children."""
    is_drawn = thing.region.role == "select" and thing.region.tag not in ("select", "input")
    return is_drawn and not thing.region.text and bool(thing.page.screen.text_of(thing.region))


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


def is_sliver(thing: Thing) -> bool:
    """Whether an edge has left too little of it to say what it is."""
    return min(thing.box.width, thing.box.height) < 12 and thing.box.area < thing.whole.area / 2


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
        self.screen, self.masks, self.box, self.page = screen, masks, screen.box, Page(screen)
        self.pixels = painted_over(css_pixels(screen), masks)
        self.items: list[Item] = []
        before = []  # how many items come before each thing
        for thing in self.page.things:
            before.append(len(self.items))
            region = screen.region(thing.region.id) if thing.region.id >= 0 else None
            if region and (kind := kind_of(region, leaf=not thing.children)) and not _is_told_by_its_parts(thing):
                key = _completed(region, wholes) or key_of(region, kind)
                ink = thing.lettering if kind == "text" else thing.box
                self.items.append(Item(len(self.items), thing, region, kind, key, ink))
        before.append(len(self.items))
        self.item_of = {item.thing: item for item in self.items}
        # The items inside each thing, itself included.
        self.spans = {thing: range(before[thing.order], before[thing.end + 1]) for thing in self.page.things[1:]}

    @cached_property
    def blocks_from(self) -> dict[int, list[range]]:
        """The spans of several items by their first item, the outermost first."""
        blocks: dict[int, list[range]] = defaultdict(list)
        # What an edge leaves of one row is just like what it leaves of another.
        cut = {span for thing, span in self.spans.items() if thing.whole.bottom > thing.box.bottom + 1}
        for span in dict.fromkeys(self.spans.values()):
            if len(span) > 1 and span not in cut:
                blocks[span.start].append(span)
        return blocks

    def digest(self, span: range) -> int:
        """Equal for runs of items that say the same. It takes no longer for a long run."""
        prefixes = self._prefix_digests
        return (prefixes[span.stop] - prefixes[span.start] * pow(_BASE, len(span), _PRIME)) % _PRIME

    @cached_property
    def _prefix_digests(self) -> list[int]:
        return list(accumulate(self.items, lambda digest, item: (digest * _BASE + hash(item.key)) % _PRIME, initial=0))

    @cached_property
    def inks(self) -> Grid[Item]:
        return Grid((item.ink, item) for item in self.items)

    @cached_property
    def fills(self) -> Grid[Thing]:
        return Grid((thing.box, thing) for thing in self.page.things if thing.style.filled)

    @cached_property
    def fields(self) -> Grid[Region]:
        return Grid((region.box, region) for region in self.screen.regions if region.role in FIELD_ROLES)

    def masked(self, box: Box) -> float:
        """The share of a box under the mask that hides most of it."""
        return max((box.share_in(mask) for mask in self.masks), default=0.0)

    def inside(self, thing: Thing) -> list[Item]:
        span = self.spans[thing]
        return self.items[span.start : span.stop]
