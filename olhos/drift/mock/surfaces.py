"""The panels, buttons and bars of an image: connected areas of one colour, or of one smooth gradient."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from olhos.colour import commonest
from olhos.drift import patches
from olhos.drift.align import Alignment
from olhos.drift.box_index import BoxIndex
from olhos.drift.side import Side
from olhos.perceive.content import Item
from olhos.screen import Box, Rgb, pixel_slices

_STEP = 5  # between neighbouring pixels; a gradient changes by less
_SMALLEST = 8
_RIM = 2  # by which the anti-aliased pixels of a corner add to its radius


@dataclass(frozen=True, eq=False)
class Surface:
    box: Box
    colour: Rgb
    radius: float
    border: Rgb | None


def surfaces_of(side: Side) -> list[Surface]:
    """Largest first."""
    even = ~patches.edges(side.pixels, _STEP)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(even.view(np.uint8), connectivity=4)
    found = []
    for label in 1 + np.flatnonzero((stats[1:count, 2:4].min(axis=1) >= _SMALLEST - 2) & (stats[1:count, 4] >= 80)):
        x, y, width, height = stats[label, :4].tolist()
        own = labels[y : y + height, x : x + width] == label
        # An edge pixel is one that differs from the pixel above it or to its left, so it lies inside the surface.
        box = Box(x - (x > 0), y - (y > 0), width + (x > 0), height + (y > 0))
        in_a_letter = any(box.share_in(item.ink.grown(2)) > 0.8 for item in side.inks.meeting(box))
        outline = np.concatenate([own[[0, -1]].mean(axis=1), own[:, [0, -1]].mean(axis=0)])
        hull = np.maximum.accumulate(own, axis=1) & np.maximum.accumulate(own[:, ::-1], axis=1)[:, ::-1]
        patch = side.pixels[y : y + height, x : x + width]
        colour = commonest(patch[own][None])
        flat = (np.abs(patch[own][::7] - np.array(colour, np.int16)).max(axis=1) <= 2).mean() > 0.6
        regular = hull.mean() > 0.75 and (flat or (hull.mean() > 0.92 and (outline > 0.5).sum() >= 2))
        if not in_a_letter and (regular or (flat and box.area > 0.2 * side.box.area)):
            cut_off = (1 - hull[: height // 2, : width // 2].mean()) * (height // 2) * (width // 2)
            found.append(Surface(box, colour, max(0, (cut_off / (1 - np.pi / 4)) ** 0.5 - _RIM), _border(side, box)))
    return sorted(found, key=lambda surface: -surface.box.area)


def _border(side: Side, box: Box) -> Rgb | None:
    """The colour just above a surface, where it is neither the surface's own nor that of what lies round it."""
    if box.y < 5:
        return None
    column = side.pixels[pixel_slices(Box(box.centre[0], box.y - 5, 1, 7), 1)][:, 0].astype(int)
    low, high = np.minimum(column[0], column[-1]), np.maximum(column[0], column[-1])
    red, green, blue = column[4].tolist()
    return (red, green, blue) if np.maximum(low - column[4], column[4] - high).max() > 16 else None


def pair_surfaces(
    alignment: Alignment, ours: list[Surface], theirs: list[Surface]
) -> Iterator[tuple[Surface, Surface]]:
    """By the texts that they hold, and then by their places and sizes."""
    index = BoxIndex((surface.box, surface) for surface in theirs)
    holdings = {s: held(alignment.new, s) for s in theirs}
    scored = []
    for a in ours:
        texts = {alignment.partner[item] for item in held(alignment.old, a) if item in alignment.partner}
        places = [a.box.moved(*shift) for shift in alignment.shifts_near(alignment.old, a.box, 2)]
        for b in index.meeting(Box.around(places).grown(32)):
            others = {item for item in holdings[b] if item in alignment.partner}
            shared = len(texts & others) / len(texts | others) if texts or others else 0
            size = min(a.box.area, b.box.area) / max(a.box.area, b.box.area)
            place = max(_overlap(box, b.box) for box in places)
            twins = size > 0.9 and a.colour == b.colour
            if (shared > 0.5 and size > 0.3) or place > 0.5 or twins or (place > 0.2 and a.colour == b.colour):
                scored.append((shared + size + 2 * place + (a.colour == b.colour) / 2, a, b))
    taken: set[Surface] = set()
    for _, a, b in sorted(scored, key=lambda entry: -entry[0]):
        if taken.isdisjoint((a, b)):
            taken |= {a, b}
            yield a, b


def held(side: Side, surface: Surface) -> list[Item]:
    return [item for item in side.inks.meeting(surface.box) if item.ink.share_in(surface.box) > 0.8]


def _overlap(a: Box, b: Box) -> float:
    shared = a.share_in(b) * a.area
    return shared / (a.area + b.area - shared)
