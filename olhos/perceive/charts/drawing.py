"""A drawing's pixels and texts, in CSS pixels from its own corner."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from olhos.screen import Box, Screen, pixel_slices

_MARGIN = 40  # labels and legends are often HTML beside the drawing


class Unreadable(Exception):
    """Why a drawing gives no bars."""


class Text(NamedTuple):
    words: str
    box: Box
    size: float


@dataclass(frozen=True)
class Drawing:
    pixels: NDArray[np.uint8]  # of `inside` and its margin
    inside: Box
    texts: tuple[Text, ...]
    corner: tuple[float, float]  # where the pixels begin on the screen
    turned: bool = False  # a quarter turn, so that horizontal bars stand upright

    @staticmethod
    def of(screen: Screen, box: Box) -> Drawing:
        wide = box.grown(_MARGIN).intersection(screen.box) or box
        left, top, right, bottom = (int(edge) for edge in (wide.x, wide.y, wide.right, wide.bottom))
        area = Box(left, top, right - left, bottom - top)
        exact = left * screen.scale, top * screen.scale, right * screen.scale, bottom * screen.scale
        image = screen.image.resize((right - left, bottom - top), Image.Resampling.BOX, exact)
        texts = (
            Text(region.text, Box.around(region.lines or (region.box,)).moved(-left, -top), region.style.font_size)
            for region in screen.regions
            if region.text and region.box.intersection(area)
        )
        return Drawing(np.asarray(image), box.moved(-left, -top), tuple(texts), (left, top))

    def turn(self) -> Drawing:
        texts = tuple(text._replace(box=self.turn_box(text.box)) for text in self.texts)
        return replace(self, pixels=np.rot90(self.pixels), inside=self.turn_box(self.inside), texts=texts, turned=True)

    def turn_box(self, box: Box) -> Box:
        return Box(box.y, self.pixels.shape[1] - box.right, box.height, box.width)

    def on_screen(self, box: Box) -> Box:
        if self.turned:
            box = Box(self.pixels.shape[0] - box.bottom, box.x, box.height, box.width)
        return Box(*(round(side, 2) for side in box.moved(*self.corner)))

    def patch(self, box: Box) -> NDArray[np.uint8]:
        return self.pixels[pixel_slices(box, 1)]


def apart(one: ArrayLike, other: ArrayLike) -> NDArray[np.int16]:
    """The distance between colours: that of the channel in which they differ most."""
    distance: NDArray[np.int16] = np.abs(np.asarray(one, np.int16) - np.asarray(other, np.int16)).max(axis=-1)
    return distance
