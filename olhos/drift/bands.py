"""The stretches of a long page in which pixels differ. The rest need not be matched."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from olhos.capture.images import to_png
from olhos.screen import Box, Region, Screen

_CONTEXT = 400  # px that are kept above and below a difference, for its neighbours and its peers
_WORTHWHILE = 0.5  # the share of the page that the bands may take up
_HEAD = 40  # so many regions at the start of a long container are kept, as they may hold its title or headers
_STRIDE = 256


class Band(NamedTuple):
    reference: Screen
    screen: Screen
    top: float  # on the whole page


def changed_bands(reference: Screen, screen: Screen) -> list[Band]:
    whole = [Band(reference, screen, 0)]
    page = screen.box
    if reference.box != page or reference.scale != screen.scale or screen.scale % 1 or page.height < 6 * _CONTEXT:
        return whole
    rows = _differing_rows(reference, screen) // int(screen.scale)
    runs = np.split(rows, np.flatnonzero(np.diff(rows) > 2 * _CONTEXT) + 1) if len(rows) else []
    areas = [Box(0, int(run[0]), page.width, int(run[-1] - run[0]) + 1).grown(_CONTEXT) for run in runs]
    areas = [_with_whole_pictures(area, reference, screen).intersection(page) or page for area in areas]
    if sum(area.height for area in areas) > _WORTHWHILE * page.height or any(
        a.bottom > b.y for a, b in pairwise(areas)
    ):
        return whole
    return [Band(_part(reference, area), _part(screen, area), area.y) for area in areas]


def _differing_rows(reference: Screen, screen: Screen) -> NDArray[np.intp]:
    old, new = (side.pixels.reshape(len(side.pixels), -1) for side in (reference, screen))
    strips = (slice(top, top + _STRIDE) for top in range(0, len(old), _STRIDE))
    return np.flatnonzero(np.concatenate([(old[strip] != new[strip]).any(axis=1) for strip in strips]))


def _with_whole_pictures(area: Box, *screens: Screen) -> Box:
    pictures = (r.box for screen in screens for r in screen.regions if r.role in ("image", "canvas"))
    x, y, width, height = Box.around([area, *(box for box in pictures if box.intersection(area.grown(-_CONTEXT)))])
    return Box(x, math.floor(y), width, math.ceil(y + height) - math.floor(y))


def _part(screen: Screen, area: Box) -> Screen:
    """The screen as a window over the area would show it, but that what names its things is kept too."""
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

    def raised(boxes: Iterable[Box]) -> tuple[Box, ...]:
        return tuple(box.moved(0, -area.y) for box in boxes)

    def moved(region: Region) -> Region:
        box, whole = raised((region.box.intersection(area) or region.box, region.layout_box or region.box))
        return replace(
            region, box=box, layout_box=whole if whole.area > box.area + 0.5 else None, lines=raised(region.lines)
        )

    return replace(
        screen,
        png=to_png(screen.crop(area)),
        regions=tuple(moved(region) for region in screen.regions if region.id in kept),
        hidden=tuple(moved(region) for region in screen.hidden if region.id in kept),
        masks=raised(filter(None, (mask.intersection(area) for mask in screen.masks))),
        unmasked=raised(filter(None, (box.intersection(area) for box in screen.unmasked))),
    )
