"""The contrast of each text with what is painted behind it, as WCAG 2 defines it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from olhos.audit.letters import is_wording, letters
from olhos.colour import to_hex
from olhos.perceive import Page, Thing, called
from olhos.perceive.layout import clip_box, everything, is_disabled, on_screen
from olhos.perceive.overlays import is_behind_backdrop, is_watermark
from olhos.perceive.styles import declared_colour
from olhos.perceive.things import kept
from olhos.screen import Box, Rgb

Pixels = NDArray[np.uint8]

FAINT = 2.0  # under this ratio, text is hard for anyone to make out
_UNSEEN = 1.1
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

    thing: Thing
    box: Box
    colour: Rgb
    background: Rgb
    ratio: float  # cut off at two decimals, never rounded up
    needed: float

    @property
    def colours(self) -> str:
        return f"{to_hex(self.colour)} on {to_hex(self.background)}"

    def describe(self) -> str:
        return f"{called(self.thing)} has {self.ratio:.2f}:1 and needs {self.needed:g}:1 ({self.colours})"


@lru_cache(maxsize=4096)
def contrast_ratio(one: Rgb, other: Rgb) -> float:
    darker, lighter = sorted(float(_luminance(np.array(colour, np.uint8))) for colour in (one, other))
    return (lighter + 0.05) / (darker + 0.05)


@kept
def shortfalls(page: Page) -> list[Shortfall]:
    disabled_labels = {thing.region.label for thing in everything(page) if is_disabled(thing) and thing.region.label}

    def is_to_be_read(thing: Thing) -> bool:
        region = thing.region
        if not is_wording(region.text or region.value or region.placeholder):
            return False
        if is_behind_backdrop(thing) or thing.nearest(is_disabled) or is_watermark(thing):
            return False
        return not (region.text in disabled_labels and thing.within("label"))

    return [shortfall for thing in everything(page) if is_to_be_read(thing) and (shortfall := _measure(thing))]


def _measure(thing: Thing) -> Shortfall | None:
    page, style, visible = thing.page, thing.style, thing.visible
    if style.background is None or thing.region.covered > 0.5:
        return None
    if style.color is None:
        return _unseen_value(thing, style.background)
    large = style.font_size >= _LARGE or (style.font_size >= _LARGE_BOLD and style.font_weight >= _BOLD)
    recognised = thing.has("recognised")
    needed = _AA_LARGE if large or recognised else _AA
    if thing.role == "button" and not thing.region.lines:
        # The browser sets the caption of <input type=submit> itself, and does not say where.
        box, background, limit = thing.box, style.background, needed
    elif recognised or not thing.region.lines:
        # In a field or an image the colour is read off thin strokes, and may come out paler than it is.
        box, background, limit = thing.box, style.background, _AA_LARGE
    else:
        box, limit = on_screen(page, Box.around(thing.region.lines)), needed if visible else FAINT
        patches = [patch for line in _open_lines(thing) if (patch := page.screen.pixels_in(line)).size]
        if not patches or not letters(thing) or (not visible and thing.region.clipped_by is not None):
            return None
        if all(_is_even(patch, style.background) for patch in patches[:: max(1, len(patches) - 1)]):
            background, patch = style.background, patches[0]
        else:
            background, patch = _worst_stretch(patches, style.color)
        if contrast_ratio(style.color, background) < limit <= _painted_ratio(patch, background):
            return None
    ratio = contrast_ratio(style.color, background)
    return (
        Shortfall(thing, box, style.color, background, math.floor(100 * ratio) / 100, needed) if ratio < limit else None
    )


def _unseen_value(field: Thing, background: Rgb) -> Shortfall | None:
    """The words of a field or an input button are known by their pixels, of which these have none."""
    has_words = field.visible and not field.region.lines and (field.region.value or field.region.text)
    colour = declared_colour(field) if has_words and field.role in ("textbox", "select", "button") else None
    if colour is None or field.has("composed") or (ratio := contrast_ratio(colour, background)) > _UNSEEN:
        return None
    return Shortfall(field, field.box, colour, background, math.floor(100 * ratio) / 100, _AA)


def _open_lines(thing: Thing) -> Iterator[Box]:
    """Of each line, the longest stretch that is neither cut off nor covered."""
    for whole_line in thing.region.lines:
        line = whole_line.intersection(clip_box(thing))
        for cover in (cover.box for cover in thing.covers):
            if line and line.intersection(cover):
                before, after = (
                    line._replace(width=cover.x - line.x),
                    line._replace(x=cover.right, width=line.right - cover.right),
                )
                line = max(before, after, key=lambda part: part.width).intersection(line)
        if line:
            yield line


def _luminance(pixels: Pixels) -> NDArray[np.float32]:
    return _LINEAR[pixels] @ _WEIGHTS


def _is_even(line: Pixels, background: Rgb) -> bool:
    """Judged by the rows above and below the letters."""
    rows = line[(0, -1), :].astype(np.int16)
    return bool(np.count_nonzero(np.abs(rows - background) > _EVEN_SPREAD) < 0.1 * rows.size)


def _worst_stretch(lines: list[Pixels], colour: Rgb) -> tuple[Rgb, Pixels]:
    """On a photo or a gradient: the ground and the pixels of the word that stands out least, give or take a few."""
    words = (word for line in lines for word in np.array_split(line, 1 + line.shape[1] // (2 * len(line) + 1), axis=1))
    stretches = sorted(((_ground(word, colour), word) for word in words), key=lambda s: contrast_ratio(colour, s[0]))
    return stretches[int(_WORST_SHARE * len(stretches))]


def _ground(patch: Pixels, colour: Rgb) -> Rgb:
    # Letters fill up to a third of a line, so the middle of the rest is two thirds of the way from their colour.
    pixels = patch.reshape(-1, 3)
    order = np.argsort(np.abs(_luminance(pixels) - _luminance(np.array(colour, np.uint8))), kind="stable")
    red, green, blue = pixels[order[2 * len(order) // 3]].tolist()
    return red, green, blue


def _painted_ratio(patch: Pixels, background: Rgb) -> float:
    """The contrast that the pixels show: an outline, a shadow or an SVG fill can give more than the CSS colour."""
    margin = len(patch) // 5  # where borders and neighbouring lines reach in
    ratios = (_luminance(patch[margin : len(patch) - margin]).ravel() + 0.05) / (
        _luminance(np.array(background, np.uint8)) + 0.05
    )
    place = int((1 - _STRAY_SHARE) * (len(ratios) - 1))
    return float(np.partition(np.maximum(ratios, 1 / ratios), place)[place])
