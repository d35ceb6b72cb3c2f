"""One side of a comparison: a page's contents, indexed for matching, and its pixels at one per CSS pixel."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from olhos.drift.box_index import BoxIndex
from olhos.perceive import Page, Thing
from olhos.perceive.content import Contents, Item
from olhos.screen import FIELD_ROLES, Box, Region, Rgb, Screen, pixel_slices

Pixels = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Shift = tuple[float, float]

_BASE, _PRIME = 1_000_003, (1 << 61) - 1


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


class Side(Contents):
    def __init__(self, screen: Screen, masks: Sequence[Box] = (), wholes: Sequence[str] = ()) -> None:
        super().__init__(Page(screen), wholes)
        self.screen, self.masks, self.box = screen, masks, screen.box
        self.pixels = painted_over(css_pixels(screen), masks)
        self.backdrops: dict[Thing, Rgb | None] = {}  # kept, as one surface lies behind many things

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
    def inks(self) -> BoxIndex[Item]:
        return BoxIndex((item.ink, item) for item in self.items)

    @cached_property
    def fills(self) -> BoxIndex[Thing]:
        return BoxIndex((thing.box, thing) for thing in self.page.things if thing.style.filled)

    @cached_property
    def surfaces(self) -> dict[Thing, tuple[Box, ...]]:
        """Each thing's box if it is filled or a picture, and else those of the outermost such things in it."""
        found: dict[Thing, tuple[Box, ...]] = {}
        for thing in reversed(self.page.things):
            is_one = thing.style.filled or thing.role in ("image", "canvas", "frame")
            inner = (box for child in thing.children for box in found.get(child, ()))
            found[thing] = (thing.box,) if is_one else tuple(inner)
        return found

    @cached_property
    def fields(self) -> BoxIndex[Region]:
        return BoxIndex((region.box, region) for region in self.screen.regions if region.role in FIELD_ROLES)

    def masked(self, box: Box) -> float:
        """The share of a box under the mask that hides most of it."""
        return max((box.share_in(mask) for mask in self.masks), default=0.0)
