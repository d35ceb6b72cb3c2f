"""The colours that a thing paints itself, where its region has only the commonest of its box."""

from dataclasses import replace

import numpy as np

from olhos.colour import commonest, distance
from olhos.drift import patches
from olhos.drift.side import Side
from olhos.perceive import Thing
from olhos.screen import Box, Rgb, Style, pixel_slices


def is_native_gauge(thing: Thing) -> bool:
    """The browser draws its bar from its value."""
    return thing.role == "progress" and thing.region.tag in ("progress", "meter") and thing.region.value is not None


def measured(side: Side, thing: Thing) -> Style:
    """A thing's style. OCR knows no surfaces but those behind text, and a container may show little of its own."""
    if thing.has("recognised"):
        return replace(thing.style, filled=True)
    style = thing.style
    if is_native_gauge(thing):  # its commonest colour is that of its bar or of its track, whichever is the longer
        x, y, width, height = thing.box
        start = patches.cut(side.pixels, Box(x + 2, y + height / 2 - 1, min(width, 8), 2))
        return replace(style, background=commonest(start), filled=True)
    if thing.role == "icon" and style.picture:  # a style sheet's picture has no colour but that of its pixels
        ink, ground = patches.ink_of(patches.cut(side.pixels, thing.box.grown(1)))
        style = replace(style, color=ink, background=ground, filled=False)
    if thing.role == "icon" and style.color and style.background:
        # A dense glyph is the commonest colour of its own box; its ground is what lies round it.
        around = patches.cut(side.pixels, thing.box.grown(1))
        ground = commonest(np.concatenate([around[0], around[-1], around[:, 0], around[:, -1]])[None])
        if not style.filled and distance(ground, style.background) > 20:
            ink = max(style.color, style.background, key=lambda colour: distance(colour, ground))
            return replace(style, color=ink, background=ground)
    return (
        replace(style, background=_own_colour(side, thing))
        if thing.children or (thing.covers and not thing.texts)
        else style
    )


def _own_colour(side: Side, thing: Thing) -> Rgb | None:
    """The commonest colour of a container, outside the surfaces and pictures that are in it or over it."""
    box = patches.snapped(thing.box.grown(-2 if min(thing.box.width, thing.box.height) > 12 else 0))
    step = max(1, int(box.area**0.5 / 128))
    samples = patches.cut(side.pixels, box)[::step, ::step]
    usable = np.ones(samples.shape[:2], bool)
    for inner in (*thing.children, *thing.covers):
        for surface in side.surfaces.get(inner, (inner.box,)):
            usable[pixel_slices(surface.grown(2).moved(-box.x, -box.y), 1 / step)] = False
    return commonest(samples[usable][None]) if usable.mean() > 0.05 else None


def backdrop(side: Side, thing: Thing) -> Rgb | None:
    """The colour of the nearest surface behind it."""
    surface = thing.parent and thing.parent.nearest(_is_filled)
    if surface is None or surface.region.id < 0:
        return None
    if surface not in side.backdrops:
        side.backdrops[surface] = measured(side, surface).background
    return side.backdrops[surface]


def _is_filled(thing: Thing) -> bool:
    return thing.style.filled
