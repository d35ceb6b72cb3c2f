"""Make a Screen of what was read from a page. Nothing here needs the browser."""

from __future__ import annotations

import io
import math
from dataclasses import dataclass, field

from PIL import Image

from olhos.capture.images import paint_masks, to_png
from olhos.capture.regions import read_regions
from olhos.capture.snapshot import Snapshot
from olhos.screen import Box, Screen, pixel_slices


@dataclass(frozen=True)
class Patch:
    """A screenshot of the window, for a part of the page that the main one left blank."""

    png: bytes = field(repr=False)
    shown: Box
    part: Box


@dataclass(frozen=True)
class Exposure:
    png: bytes = field(repr=False)
    shown: Box  # by the PNG, in page coordinates
    area: Box  # the part of it that was asked for
    patches: tuple[Patch, ...]
    masks: tuple[Box, ...]  # in the area's coordinates
    snapshot: Snapshot
    target: str
    title: str
    viewport: tuple[int, int]
    scale: float


def develop(exposure: Exposure) -> Screen:
    shown, area, scale = exposure.shown, exposure.area, exposure.scale
    image = Image.open(io.BytesIO(exposure.png)).convert("RGB")
    if abs(shown.width * scale - image.width) > scale + 1:  # a phone shrinks a desktop page to fit
        scale = image.width / shown.width
    if area != shown:
        image = _crop(image, shown, area, scale)
    for patch in exposure.patches:
        if part := patch.part.intersection(patch.shown):
            rows, columns = pixel_slices(part.moved(-area.x, -area.y), scale)
            image.paste(_crop(Image.open(io.BytesIO(patch.png)), patch.shown, part, scale), (columns.start, rows.start))
    masks = paint_masks(image, exposure.masks, scale)
    regions, hidden = read_regions(exposure.snapshot, image, area, scale, masks)
    return Screen(
        png=to_png(image) if masks or exposure.patches or area != shown else exposure.png,
        regions=regions,
        hidden=hidden,
        target=exposure.target,
        title=exposure.title,
        viewport=exposure.viewport,
        scale=scale,
        masks=masks,
    )


def whole_pixels(box: Box) -> Box:
    """The smallest box on the pixel grid that holds this one."""
    left, top = math.floor(box.x + 0.01), math.floor(box.y + 0.01)
    return Box(left, top, max(1, math.ceil(box.right - 0.01) - left), max(1, math.ceil(box.bottom - 0.01) - top))


def _crop(image: Image.Image, shown: Box, part: Box, scale: float) -> Image.Image:
    rows, columns = pixel_slices(part.moved(-shown.x, -shown.y), scale)
    right, bottom = min(columns.stop, image.width), min(rows.stop, image.height)
    return image.crop((min(columns.start, right - 1), min(rows.start, bottom - 1), right, bottom))
