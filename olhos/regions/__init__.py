"""Raw facts to a Screen. The DOM proposes regions; geometry and the pixels decide which ones a person can see."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from PIL import Image

from olhos.regions.beyond import VisibilityBeyond
from olhos.regions.blind_spots import find_blind_spots, unmade_spots, virtual_lists
from olhos.regions.masks import Masks, paint_masks
from olhos.regions.nodes import read_nodes
from olhos.regions.raw import RawCapture
from olhos.regions.unread import with_unread_spots
from olhos.regions.visibility import Visibility
from olhos.regions.writer import RegionWriter
from olhos.screen import BlindSpot, Box, Screen, decoded, pixel_slices, relabelled, to_png, with_image


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Nearly all that is made here lives to the end, and searching it for garbage would add a fifth to the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_without_collecting()
def build_screen(raw: RawCapture) -> Screen:
    image, scale = _image_of(raw)
    nodes = read_nodes(raw.snapshot, raw.area)
    masks = Masks(raw.masks, nodes, Box(0, 0, image.width / scale, image.height / scale))
    paint_masks(image, (part for parts in masks.grey for part in parts), scale)
    visibility = Visibility(nodes, np.asarray(image), scale, masks)
    writer = RegionWriter(nodes, visibility, raw.snapshot)
    regions, hidden = writer.regions()
    spots = tuple(find_blind_spots(nodes, visibility, raw, regions, hidden, writer.id_of))
    whole = Box(0, 0, raw.area.width, raw.area.height)
    requests = (BlindSpot("request", whole, chosen=is_given_up, note=note) for note, is_given_up in raw.awaited)
    screen = Screen(
        png=to_png(image) if masks.boxes or raw.patches or raw.area != raw.shown else raw.png,
        regions=regions,
        hidden=hidden,
        target=raw.target,
        title=raw.title,
        viewport=raw.viewport,
        scale=scale,
        framing=raw.framing,
        masks=masks.boxes,
        unmasked=masks.unmasked,
        blind_spots=(*spots, *requests),
        url=raw.url,
        dialogs=raw.dialogs,
        failed=raw.failed,
        browser=raw.browser,
        fonts=raw.fonts,
        language=raw.language,
        problems=raw.problems,
        heard=raw.heard,
        elements=tuple(writer.elements.elements),
        styles=writer.elements.styles,
        mouse=writer.elements.mouse,
        scrolls_sideways=None
        if raw.snapshot.sideways is None
        else any("sideways" in n.facts for n in nodes[0].children),
    )
    if any(spot.laid_out for spot in spots):
        screen = replace(screen, beyond=_Beyond(with_image(screen, image), raw))
    return with_unread_spots(with_image(screen, image), nodes)


@dataclass(frozen=True, repr=False, eq=False)  # the snapshot holds passwords
class _Beyond:
    """The screen with all that scrolling would show. It costs as much as the screen did, so it is made on demand."""

    screen: Screen
    raw: RawCapture

    def __call__(self) -> Screen:
        return self._whole

    @cached_property
    def _whole(self) -> Screen:
        screen, raw = self.screen, self.raw
        nodes = read_nodes(raw.snapshot, raw.area, every_frame=True)
        virtual = virtual_lists(nodes)  # before they are opened
        visibility = VisibilityBeyond(nodes, screen.pixels, screen.scale, Masks(raw.masks, nodes, screen.box))
        writer = RegionWriter(nodes, visibility, raw.snapshot)
        regions, _ = writer.regions()
        requests = (spot for spot in screen.blind_spots if spot.kind == "request")
        spots = (*unmade_spots(nodes, virtual, writer.id_of), *requests)
        elements, styles = tuple(writer.elements.elements), writer.elements.styles
        return relabelled(screen, regions=regions, hidden=(), blind_spots=spots, elements=elements, styles=styles)


def _image_of(raw: RawCapture) -> tuple[Image.Image, float]:
    """The pixels of the area that was asked for, and how many of them make a CSS pixel."""
    image, shown, area, scale = decoded(raw.png), raw.shown, raw.area, raw.scale
    if abs(shown.width * scale - image.width) > scale + 1:  # a phone shrinks a desktop page to fit
        scale = image.width / shown.width
    if area != shown:
        image = _crop(image, shown, area, scale)
    for patch in raw.patches:
        if part := patch.part.intersection(patch.shown):
            rows, columns = pixel_slices(part.moved(-area.x, -area.y), scale)
            image.paste(_crop(decoded(patch.png), patch.shown, part, scale), (columns.start, rows.start))
    return image, scale


def _crop(image: Image.Image, shown: Box, part: Box, scale: float) -> Image.Image:
    rows, columns = pixel_slices(part.moved(-shown.x, -shown.y), scale)
    right, bottom = min(columns.stop, image.width), min(rows.stop, image.height)
    return image.crop((min(columns.start, right - 1), min(rows.start, bottom - 1), right, bottom))
