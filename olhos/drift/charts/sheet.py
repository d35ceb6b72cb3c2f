"""A chart's pixels, with its ground and the patches of its legend."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from olhos.colour import commonest
from olhos.drift import patches
from olhos.drift.patches import View
from olhos.drift.side import Mask
from olhos.perceive.charts.drawing import Text, apart
from olhos.screen import Box, Rgb, pixel_slices

FAINT = 12  # a colour this near another is that colour
COLOURED = 40  # chroma; axes, grids and labels are grey or nearly so
_SWATCH = (48, 24)


class Sheet:
    """All boxes are from its own corner. `texts` are those that the page knows, which on a canvas are none."""

    def __init__(self, view: View, texts: Iterable[Text]) -> None:
        self.pixels, self.usable = np.ascontiguousarray(view.pixels), view.usable
        self.box = Box(0, 0, view.box.width, view.box.height)
        self.texts = tuple(text._replace(box=text.box.moved(-view.box.x, -view.box.y)) for text in texts)
        rim = np.concatenate([self.pixels[0], self.pixels[-1], self.pixels[:, 0], self.pixels[:, -1]])
        self.ground: Rgb = commonest(rim[None])
        self.inked: Mask = (apart(self.pixels, self.ground) > FAINT) & self.usable
        # Against the ground, so that a tinted card does not make its grey labels coloured.
        self.tint = np.ptp(self.pixels - np.array(self.ground, np.int16), axis=2) * self.usable

    @cached_property
    def swatches(self) -> list[Box]:
        """Small patches of colour that lie clear of all the large ones."""
        boxes = [box for box, part in patches.blobs(self.tint >= COLOURED, 1) if part.sum() >= 24]
        large = [box for box in boxes if box.width > _SWATCH[0] or box.height > _SWATCH[1]]
        return [box for box in boxes if not box.intersection(Box.around(large))] if large else []

    def mask(self, boxes: Iterable[Box]) -> Mask:
        mask = np.zeros(self.usable.shape, bool)
        for box in boxes:
            mask[pixel_slices(box, 1)] = True
        return mask
