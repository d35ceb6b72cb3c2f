"""The stretches of a long page in which pixels differ. The rest need not be matched."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from olhos.screen import Box, Region, Screen, to_png

_CONTEXT = 400  # px that are kept above and below a difference, for its neighbours and its peers
_WORTHWHILE = 0.5  # the share of the page that the bands may take up
_HEAD = 40  # so many regions at the start of a long container are kept, as they may hold its title or headers
_STRIDE = 64


class Band(NamedTuple):
    reference: Screen
    screen: Screen
    top: float = 0  # on the whole page
    is_whole: bool = True


def changed_bands(reference: Screen, screen: Screen) -> list[Band]:
    """No band where the pixels are the same; one with the screens themselves unless the page is long."""
    whole = [Band(reference, screen)]
    page = screen.box
    if reference.image.size != screen.image.size:
        return whole
    rows = _differing_rows(reference.image, screen.image) // screen.scale
    if not len(rows):
        return []
    if reference.scale != screen.scale or screen.scale % 1 or page.height < 6 * _CONTEXT:
        return whole
    runs = np.split(rows, np.flatnonzero(np.diff(rows) > 2 * _CONTEXT) + 1)
    areas = [Box(0, int(run[0]), page.width, int(run[-1] - run[0]) + 1).grown(_CONTEXT) for run in runs]
    areas = [_with_whole_pictures(area, reference, screen).intersection(page) or page for area in areas]
    if sum(area.height for area in areas) > _WORTHWHILE * page.height or any(
        a.bottom > b.y for a, b in pairwise(areas)
    ):
        return whole
    return [Band(_part(reference, area), _part(screen, area), area.y, is_whole=False) for area in areas]


def _differing_rows(old: Image.Image, new: Image.Image) -> NDArray[np.intp]:
    """Strip by strip, so that no second copy of a long page is made."""
    rows: list[int] = []
    for top in range(0, new.height, _STRIDE):
        height = min(_STRIDE, new.height - top)
        strips = [image.crop((0, top, new.width, top + height)).tobytes() for image in (old, new)]
        if strips[0] != strips[1]:
            ours, theirs = (np.frombuffer(strip, np.uint8).reshape(height, -1) for strip in strips)
            rows += (top + np.flatnonzero((ours != theirs).any(axis=1))).tolist()
    return np.array(rows, np.intp)


def _with_whole_pictures(area: Box, *screens: Screen) -> Box:
    pictures = (r.box for screen in screens for r in screen.regions if r.role in ("image", "canvas"))
    x, y, width, height = Box.around([area, *(box for box in pictures if box.intersection(area.grown(-_CONTEXT)))])
    return Box(x, math.floor(y), width, math.ceil(y + height) - math.floor(y))


def _kept_ids(screen: Screen, area: Box) -> set[int]:
    """The regions in the area, and those that name, hold, clip or cover them."""
    regions = sorted((*screen.regions, *screen.hidden), key=lambda region: region.id)
    kept = {r.id for r in regions if r.box.y < area.bottom and r.box.bottom > area.y}
    heads = {r.id + step for r in regions if r.id in kept and r.box.y < area.y for step in range(_HEAD)}
    kept.update(r.id for r in regions if r.id in heads or r.role == "columnheader")
    pending = list(kept)
    while pending:
        region = screen.region(pending.pop())
        needed = {other for other in (region.parent, region.clipped_by, *region.covered_by) if other is not None} - kept
        kept |= needed
        pending += needed
    return kept


def _part(screen: Screen, area: Box) -> Screen:
    """The screen as a window over the area would show it, but that what names its things is kept too."""
    kept = _kept_ids(screen, area)

    def raised(boxes: Iterable[Box]) -> tuple[Box, ...]:
        return tuple(box.moved(0, -area.y) for box in boxes)

    def moved(region: Region) -> Region:
        box, whole = raised((region.box.intersection(area) or region.box, region.layout_box or region.box))
        return replace(
            region, box=box, layout_box=whole if whole.area > box.area + 0.5 else None, lines=raised(region.lines)
        )

    return replace(
        screen,
        png=to_png(
            screen.image.crop((0, round(area.y * screen.scale), screen.image.width, round(area.bottom * screen.scale)))
        ),
        regions=tuple(moved(region) for region in screen.regions if region.id in kept),
        hidden=tuple(moved(region) for region in screen.hidden if region.id in kept),
        masks=raised(filter(None, (mask.intersection(area) for mask in screen.masks))),
        unmasked=raised(filter(None, (box.intersection(area) for box in screen.unmasked))),
    )
