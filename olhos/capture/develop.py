"""Make a Screen of what was read from a page. Nothing here needs the browser."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, repeat

from PIL import Image

from olhos.capture.images import to_png
from olhos.capture.regions import Bounds, Mask, read_beyond, read_regions
from olhos.capture.snapshot import Snapshot
from olhos.screen import EDITION, BlindSpot, Box, Screen, decoded, pixel_slices, relabelled, with_image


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
    # For the masks in their order: the backend id of the element, and whether the browser drew it grey.
    masked: tuple[tuple[int | None, bool], ...] = ()
    within: str | None = None
    full_page: bool = False
    passed: tuple[Box, ...] = ()  # where text came and went as the page was scrolled, in page coordinates
    url: str = ""
    dialogs: tuple[str, ...] = ()
    failed: tuple[str, ...] = ()
    awaited: tuple[tuple[str, bool], ...] = ()  # a note on each missing answer, and whether it is given up
    browser: str = ""
    fonts: tuple[str, ...] = ()
    edition: int = EDITION
    language: str = ""


def develop(exposure: Exposure) -> Screen:
    shown, area, scale = exposure.shown, exposure.area, exposure.scale
    image = decoded(exposure.png)
    if abs(shown.width * scale - image.width) > scale + 1:  # a phone shrinks a desktop page to fit
        scale = image.width / shown.width
    if area != shown:
        image = _crop(image, shown, area, scale)
    for patch in exposure.patches:
        if part := patch.part.intersection(patch.shown):
            rows, columns = pixel_slices(part.moved(-area.x, -area.y), scale)
            image.paste(_crop(decoded(patch.png), patch.shown, part, scale), (columns.start, rows.start))
    elements = chain(exposure.masked, repeat((None, False)))
    masks = [Mask(box, *element) for box, element in zip(exposure.masks, elements, strict=False)]
    passed = tuple(box.moved(-area.x, -area.y) for box in exposure.passed)
    seen = read_regions(
        exposure.snapshot, image, area, scale, masks, Bounds(exposure.within, exposure.full_page, passed)
    )
    whole = Box(0, 0, area.width, area.height)
    requests = (BlindSpot("request", whole, chosen=is_given_up, note=note) for note, is_given_up in exposure.awaited)
    screen = Screen(
        png=to_png(image) if seen.masks or exposure.patches or area != shown else exposure.png,
        regions=seen.regions,
        hidden=seen.hidden,
        target=exposure.target,
        title=exposure.title,
        viewport=exposure.viewport,
        scale=scale,
        masks=seen.masks,
        unmasked=seen.unmasked,
        blind_spots=(*seen.blind_spots, *requests),
        url=exposure.url,
        dialogs=exposure.dialogs,
        failed=exposure.failed,
        browser=exposure.browser,
        fonts=exposure.fonts,
        edition=exposure.edition,
        language=exposure.language,
    )
    if any(spot.laid_out for spot in seen.blind_spots):
        screen = replace(screen, beyond=_Beyond(with_image(screen, image), exposure.snapshot, area, masks))
    return with_image(screen, image)


@dataclass(frozen=True, repr=False, eq=False)  # the snapshot holds passwords
class _Beyond:
    """Costs as much as the capture's own regions, so it waits until a verdict may turn on it."""

    screen: Screen
    snapshot: Snapshot
    area: Box
    masks: list[Mask]

    def __call__(self) -> Screen:
        return self._whole

    @cached_property
    def _whole(self) -> Screen:
        screen = self.screen
        regions, spots = read_beyond(self.snapshot, screen.image, self.area, screen.scale, self.masks)
        requests = (spot for spot in screen.blind_spots if spot.kind == "request")
        return relabelled(screen, regions=regions, hidden=(), blind_spots=(*spots, *requests))


def whole_pixels(box: Box) -> Box:
    """The smallest box on the pixel grid that holds this one."""
    left, top = math.floor(box.x + 0.01), math.floor(box.y + 0.01)
    return Box(left, top, max(1, math.ceil(box.right - 0.01) - left), max(1, math.ceil(box.bottom - 0.01) - top))


def _crop(image: Image.Image, shown: Box, part: Box, scale: float) -> Image.Image:
    rows, columns = pixel_slices(part.moved(-shown.x, -shown.y), scale)
    right, bottom = min(columns.stop, image.width), min(rows.stop, image.height)
    return image.crop((min(columns.start, right - 1), min(rows.start, bottom - 1), right, bottom))
