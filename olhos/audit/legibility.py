"""The contrast of each text with what is painted behind it, as WCAG 2 defines it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from olhos.audit.ink import is_wording
from olhos.audit.intent import is_disabled, is_watermark
from olhos.audit.layout import Layout
from olhos.colour import to_hex
from olhos.screen import Box, Region, Rgb

FAINT = 2.0  # under this ratio, text is hard for anyone to make out
_AA, _AA_LARGE = 4.5, 3.0
_LARGE, _LARGE_BOLD, _BOLD = 24, 18.66, 700
_EVEN_SPREAD = 6  # per channel, within a plain background
_WORST_SHARE = 0.2  # on an uneven background, text is judged by its worst fifth
_STRAY_SHARE = 0.06  # of a text's pixels, which may belong to a border or a neighbour

_CHANNELS = np.arange(256) / 255
_LINEAR = np.where(_CHANNELS <= 0.04045, _CHANNELS / 12.92, ((_CHANNELS + 0.055) / 1.055) ** 2.4).astype(np.float32)
_WEIGHTS = np.array([0.2126, 0.7152, 0.0722], np.float32)


class Shortfall(NamedTuple):
    """A text with less contrast than it needs."""

    region: Region
    box: Box
    colour: Rgb
    background: Rgb
    ratio: float  # cut off at two decimals, never rounded up
    needed: float

    @property
    def colours(self) -> str:
        return f"{to_hex(self.colour)} on {to_hex(self.background)}"

    def describe(self, layout: Layout) -> str:
        return f"{layout.name(self.region)} has {self.ratio:.2f}:1 and needs {self.needed:g}:1 ({self.colours})"


@lru_cache(maxsize=4096)
def contrast_ratio(one: Rgb, other: Rgb) -> float:
    darker, lighter = sorted(float(_luminance(np.array(colour, np.uint8))) for colour in (one, other))
    return (lighter + 0.05) / (darker + 0.05)


def shortfalls(layout: Layout) -> Iterator[Shortfall]:
    disabled_labels = {region.label for region in layout.everything if is_disabled(region) and region.label}
    for region in layout.everything:
        if not is_wording(region.text or region.value or region.placeholder) or region.style.background is None:
            continue
        if "dimmed" in region.states or layout.nearest(region, is_disabled) or is_watermark(region):
            continue
        if region.text in disabled_labels and layout.nearest(region, _is_label):
            continue
        if shortfall := _measure(layout, region):
            yield shortfall


def _is_label(region: Region) -> bool:
    return region.role == "label"


def _measure(layout: Layout, region: Region) -> Shortfall | None:
    colour, background = region.style.color, region.style.background
    visible = layout.is_visible(region)
    if colour is None or background is None or region.covered > 0.5 or (not visible and region.clipped_by is not None):
        return None
    # With no lines, as in a field or an image, the colour was read off thin strokes and may be paler than it is.
    exact = bool(region.lines) and "recognised" not in region.states
    size, weight = region.style.font_size, region.style.font_weight
    large = size >= _LARGE or (size >= _LARGE_BOLD and weight >= _BOLD)
    needed = _AA_LARGE if large or "recognised" in region.states else _AA
    limit = needed if exact else _AA_LARGE
    window = layout.window(region)
    ink = [part for line in layout.ink(region) if (part := line.intersection(window))] if exact else []
    if exact and not ink:
        return None
    if exact and not all(_is_even(layout.screen.pixels_in(line), background) for line in _ends(region, window)):
        background = _worst_ground(layout, region, window, colour)
    ratio = contrast_ratio(colour, background)
    if ratio >= limit or (not visible and ratio >= FAINT):
        return None
    if exact and _painted_ratio(layout, max(ink, key=lambda line: line.area), background) >= needed:
        return None
    box = layout.on_screen(Box.around(region.lines)) if exact else region.box
    return Shortfall(region, box, colour, background, math.floor(100 * ratio) / 100, needed)


def _luminance(pixels: NDArray[np.uint8]) -> NDArray[np.float32]:
    return _LINEAR[pixels] @ _WEIGHTS


def _ends(region: Region, window: Box) -> Iterator[Box]:
    for line in dict.fromkeys((region.lines[0], region.lines[-1])):
        if part := line.intersection(window):
            yield part


def _is_even(patch: NDArray[np.uint8], background: Rgb) -> bool:
    """Whether both ends of a line lie on the one colour. The top row is above the letters."""
    if not patch.size:
        return True
    rows = patch[(0, -1), :].astype(np.int16)
    return bool((np.abs(rows - background).max(axis=2) <= _EVEN_SPREAD).mean() > 0.9)


def _worst_ground(layout: Layout, region: Region, window: Box, colour: Rgb) -> Rgb:
    """On a photo or a gradient: the ground behind the stretch of text that stands out least, give or take a speck."""
    grounds: list[Rgb] = []
    for line in filter(None, (line.intersection(window) for line in region.lines)):
        patch = layout.screen.pixels_in(line)
        for stretch in np.array_split(patch, max(1, patch.shape[1] // (2 * patch.shape[0] + 1)), axis=1):
            if stretch.size:
                grounds.append(_ground(stretch.reshape(-1, 3), colour))
    grounds.sort(key=lambda ground: contrast_ratio(colour, ground))
    return grounds[int(_WORST_SHARE * len(grounds))] if grounds else colour


def _ground(pixels: NDArray[np.uint8], colour: Rgb) -> Rgb:
    # Letters fill up to a third of a line, so the middle of the rest is two thirds of the way from their colour.
    order = np.argsort(np.abs(_luminance(pixels) - _luminance(np.array(colour, np.uint8))), kind="stable")
    red, green, blue = pixels[order[2 * len(order) // 3]].tolist()
    return red, green, blue


def _painted_ratio(layout: Layout, ink: Box, background: Rgb) -> float:
    """The contrast that the pixels show, where an outline, a shadow or an SVG fill gives more than the CSS colour."""
    patch = layout.screen.pixels_in(ink).reshape(-1, 3)
    if not patch.size:
        return 1.0
    ground = float(_luminance(np.array(background, np.uint8))) + 0.05
    ratios = (_luminance(patch) + 0.05) / ground
    place = int((1 - _STRAY_SHARE) * (len(ratios) - 1))
    return float(np.partition(np.maximum(ratios, 1 / ratios), place)[place])
