"""What a page shows, as a flat list of its texts, fields, pictures and shapes."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Literal

from olhos.perceive.page import Page
from olhos.perceive.things import Thing
from olhos.screen import FIELD_ROLES, PICTURE_ROLES, Box, Region

ContentKind = Literal["text", "field", "picture", "shape"]

_STRUCTURE = frozenset({"table", "row", "cell", "columnheader", "list", "main", "frame"})


@dataclass(frozen=True, slots=True, eq=False)
class Item:
    """A thing that is content, rather than a container of it."""

    index: int
    thing: Thing
    region: Region  # as it was captured: a table may be perceived in plain boxes on one screen and not on the other
    kind: ContentKind
    key: Hashable  # equal where two items say the same
    ink: Box  # what it paints: of text, the lines and not the block around them


def kind_of(region: Region, *, leaf: bool = True) -> ContentKind | None:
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


def key_of(region: Region, kind: ContentKind) -> Hashable:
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


class Contents:
    """The items of a page, in reading order."""

    def __init__(self, page: Page, wholes: Sequence[str] = ()) -> None:
        """`wholes` are the texts, in order, of which a text that is cut short may be the beginning."""
        self.page = page
        self.items: list[Item] = []
        before = []  # how many items come before each thing
        for thing in page.things:
            before.append(len(self.items))
            region = page.screen.region(thing.region.id) if thing.region.id >= 0 else None
            if region and (kind := kind_of(region, leaf=not thing.children)) and not _is_told_by_its_parts(thing):
                key = _completed(region, wholes) or key_of(region, kind)
                ink = thing.lettering if kind == "text" else thing.box
                self.items.append(Item(len(self.items), thing, region, kind, key, ink))
        before.append(len(self.items))
        self.item_of = {item.thing: item for item in self.items}
        # The items inside each thing, itself included.
        self.spans = {thing: range(before[thing.order], before[thing.end + 1]) for thing in page.things[1:]}

    def inside(self, thing: Thing) -> list[Item]:
        span = self.spans[thing]
        return self.items[span.start : span.stop]
