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
class Exposure:
    png: bytes = field(repr=False)
    shown: Box  # by the PNG, in page coordinates
    area: Box  # the part of it that was asked for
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
        rows, columns = pixel_slices(area.moved(-shown.x, -shown.y), scale)
        image = image.crop((columns.start, rows.start, min(columns.stop, image.width), min(rows.stop, image.height)))
    masks = paint_masks(image, exposure.masks, scale)
    regions, hidden = read_regions(exposure.snapshot, image, area, scale, masks)
    return Screen(
        png=to_png(image) if masks or area != shown else exposure.png,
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
