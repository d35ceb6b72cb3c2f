"""Pixels held against pixels, through anti-aliasing, compression and small moves."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from olhos.colour import commonest
from olhos.drift.side import Mask, Pixels, Shift
from olhos.screen import Box, Rgb, pixel_slices

Floats = NDArray[np.float32]

NOISE = 3  # per channel; gradients are dithered by about this much
_NUDGES = sorted(itertools.product((-1, -0.5, 0, 0.5, 1), repeat=2), key=lambda d: abs(d[0]) + abs(d[1]))
_RETONED = 48
_LARGEST_SEARCH = 256  # a side, of the part of a picture on which its fit is chosen


def spread(a: NDArray[Any], b: NDArray[Any]) -> NDArray[Any]:
    """The largest difference of any channel, for each pixel."""
    difference: NDArray[Any] = cv2.absdiff(a, b)
    return difference if difference.ndim == 2 else _strongest(difference)


def _strongest(channels: NDArray[Any]) -> NDArray[Any]:
    strongest: NDArray[Any] = np.maximum(np.maximum(channels[..., 0], channels[..., 1]), channels[..., 2])
    return strongest


def outside(a: NDArray[Any], b: NDArray[Any], reach: int) -> NDArray[Any]:
    """How far each pixel of one image lies outside the range of the colours near it in the other."""
    kernel = np.ones((2 * reach + 1, 2 * reach + 1), np.uint8)
    return spread(a, cv2.min(cv2.max(a, cv2.erode(b, kernel)), cv2.dilate(b, kernel)))


def beyond_neighbours(a: NDArray[Any], b: NDArray[Any], reach: int = 1) -> NDArray[Any]:
    """The difference that anti-aliasing cannot explain, since that only blends neighbouring colours."""
    furthest: NDArray[Any] = np.maximum(outside(a, b, reach), outside(b, a, reach))
    return furthest


def steps(pixels: NDArray[Any]) -> NDArray[Any]:
    """How much each pixel differs from those above it and to its left."""
    return _strongest(cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)))


def edges(pixels: Pixels, strength: int) -> Mask:
    return steps(pixels) > strength


def thickened(mask: Mask, reach: int) -> Mask:
    grown: Pixels = cv2.dilate(mask.view(np.uint8), np.ones((2 * reach + 1, 2 * reach + 1), np.uint8))
    return grown > 0


def holding(mask: Mask, width: int, height: int) -> Mask:
    """The parts of a mask in which a rectangle of this odd size fits."""
    opened: Pixels = cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, np.ones((height, width), np.uint8))
    return opened > 0


def blobs(mask: Mask, reach: int = 0) -> Iterator[tuple[Box, Mask]]:
    """Each connected part of a mask, with its pixels in its box. Parts within `reach` of each other are one."""
    joined = thickened(mask, reach) if reach else mask
    count, labels, stats, _ = cv2.connectedComponentsWithStats(joined.view(np.uint8), connectivity=8 if reach else 4)
    for label in range(1, count):
        x, y, width, height = stats[label, :4].tolist()
        part = (labels[y : y + height, x : x + width] == label) & mask[y : y + height, x : x + width]
        box = bounds(part)
        yield box.moved(x, y), part[pixel_slices(box, 1)]


def bounds(mask: Mask) -> Box:
    return Box(*cv2.boundingRect(mask.view(np.uint8)))


def snapped(box: Box) -> Box:
    x, y = round(box.x), round(box.y)
    return Box(x, y, max(1, round(box.right) - x), max(1, round(box.bottom) - y))


def cut(pixels: NDArray[Any], box: Box) -> NDArray[Any]:
    """The pixels of a box. Where it passes the image's edge, the edge is repeated."""
    x, y, width, height = map(int, snapped(box))
    if x >= 0 and y >= 0 and x + width <= pixels.shape[1] and y + height <= pixels.shape[0]:
        return pixels[y : y + height, x : x + width]
    rows = np.clip(np.arange(y, y + height), 0, pixels.shape[0] - 1)
    return pixels[np.ix_(rows, np.clip(np.arange(x, x + width), 0, pixels.shape[1] - 1))]


def rounded(shape: tuple[int, ...], box: Box, radius: float) -> Mask:
    """A mask of the given shape that holds a box with round corners."""
    radius = min(radius, box.width / 2, box.height / 2)
    xs, ys = np.arange(shape[1], dtype=np.float32) + 0.5, np.arange(shape[0], dtype=np.float32) + 0.5
    across = np.maximum(np.abs(xs - box.centre[0]) - (box.width / 2 - radius), 0)
    down = np.maximum(np.abs(ys - box.centre[1]) - (box.height / 2 - radius), 0)
    inside: Mask = down[:, None] ** 2 + across**2 <= max(radius, 0) ** 2
    return inside


def outline(box: Box, radius: float) -> Iterator[Box]:
    """Boxes that cover the border and the round corners of a box."""
    x, y, width, height = box.grown(3)
    band, corner = 9, min(radius, width / 2, height / 2) + 6
    yield from (Box(x, top, width, band) for top in (y, y + height - band))
    yield from (Box(left, y, band, height) for left in (x, x + width - band))
    for left in (x, x + width - corner) if radius else ():
        yield from (Box(left, top, corner, corner) for top in (y, y + height - corner))


def ink_of(patch: NDArray[Any]) -> tuple[Rgb, Rgb]:
    """The colour that stands out most in a patch, and the colour behind it."""
    ground = commonest(patch)
    flat = patch.reshape(-1, 3)
    red, green, blue = flat[np.abs(flat - np.array(ground, np.int16)).sum(axis=1).argmax()].tolist()
    return (red, green, blue), ground


def locate(patch: Pixels, pixels: Pixels, box: Box, shifts: Iterable[Shift], reach: int) -> tuple[Box, float]:
    """Where in `pixels` the patch from `box` fits best, whatever its colours, and how well, from 0 to 1."""
    template = _strokes(patch)
    best = snapped(box), -1.0
    for shift in shifts:
        window = snapped(box).moved(*map(round, shift)).grown(reach)
        scores = cv2.matchTemplate(_strokes(cut(pixels, window)), template, cv2.TM_CCOEFF_NORMED)
        _, score, _, (x, y) = cv2.minMaxLoc(np.nan_to_num(scores))
        if score > best[1] + 0.01:
            best = Box(window.x + x, window.y + y, patch.shape[1], patch.shape[0]), score
        if score > 0.99:
            break
    return best


def _strokes(patch: Pixels) -> Floats:
    ranges = cv2.morphologyEx(cv2.GaussianBlur(patch, (0, 0), 0.7), cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    return _strongest(ranges).astype(np.float32)


class View(NamedTuple):
    """A picture's pixels on one screen."""

    pixels: Pixels  # of `box`
    usable: Mask  # not under something else
    box: Box  # what shows, in whole pixels
    frame: Box  # all of the picture

    @staticmethod
    def of(pixels: Pixels, box: Box, frame: Box | None = None) -> View:
        patch = cut(pixels, box)
        return View(patch, np.ones(patch.shape[:2], bool), snapped(box), snapped(frame or box))

    def is_same_as(self, other: View) -> bool:
        if self.pixels.shape != other.pixels.shape:
            return False
        return not ((spread(self.pixels, other.pixels) > NOISE) & self.usable & other.usable).any()


@dataclass(frozen=True)
class Overlay:
    """Two views, blurred alike and laid over each other as well as they fit."""

    old: Floats
    new: Floats
    usable: Mask
    box: Box  # on the new screen

    def differing(self, tolerance: float, reach: int = 0) -> Mask:
        apart = beyond_neighbours(self.old, self.new, reach) if reach else spread(self.old, self.new)
        return (apart > tolerance) & self.usable

    def recolouring(self, tolerance: float) -> tuple[Rgb, Rgb] | None:
        """The main change of colour, if the shapes are the same: each colour has become just one other, both ways."""
        old, new = self.old[self.usable], self.new[self.usable]
        for source, target in ((old, new), (new, old)):
            codes = (source // 8).astype(np.int32) @ np.array([1024, 32, 1], np.int32)
            counts = np.maximum(np.bincount(codes), 1)
            means = np.stack([np.bincount(codes, channel) / counts for channel in target.T], axis=1)
            if (np.abs(target - means[codes]).max(axis=1) > tolerance).sum() > 2:
                return None
        return self._main_change()

    def retoning(self) -> tuple[Rgb, Rgb] | None:
        """The main change of colour, if every edge is still there and about as strong: the same, brighter or duller."""
        old, new = (steps(pixels)[self.usable] for pixels in (self.old, self.new))
        if (np.abs(old - new) > NOISE + 0.3 * np.maximum(old, new)).any():
            return None
        # A smooth picture has no edges to go by. It is another one if it has grown both lighter and darker.
        lighter = (self.new - self.old)[self.usable].mean(axis=1)
        return self._main_change() if min(lighter.max(), -lighter.min()) < _RETONED else None

    def _main_change(self) -> tuple[Rgb, Rgb]:
        old, new = self.old[self.usable], self.new[self.usable]
        apart = np.abs(old - new).max(axis=1)
        changed = apart >= 0.8 * apart.max()
        was = commonest(old[changed][None].astype(np.uint8))
        off = np.abs(old - was).max(axis=1)
        return was, commonest(new[changed & (off <= off[changed].min() + 16)][None].astype(np.uint8))

    def as_ink(self) -> Overlay:
        """With colour taken out: each pixel's place from 0 to 1 between the two colours that lie furthest apart.

        Which of the two is the ground is not asked, as a glyph may fill most of its box and touch every side.
        """
        if not self.usable.any():
            return Overlay(self.old[..., 0], self.new[..., 0], self.usable, self.box)

        def ink(pixels: Floats) -> Floats:
            shown = pixels[self.usable]
            pole = shown[np.abs(shown - shown.mean(axis=0)).sum(axis=1).argmax()]
            strength: Floats = _strongest(np.abs(pixels - pole))
            return strength / np.float32(max(strength[self.usable].max(), 8))

        old, new = ink(self.old), ink(self.new)
        new = min(new, 1 - new, key=lambda side: float(np.abs(old - side)[self.usable].sum()))
        return Overlay(old, new, self.usable, self.box)


def overlay(old: View, new: View, blur: float, *, nudge: bool = True, zooms: Iterable[float] = ()) -> Overlay:
    """Try the ways in which a picture is fitted to a frame of another size, then nudge it by parts of a pixel."""
    across, down = new.frame.width / old.frame.width, new.frame.height / old.frame.height
    fits = [(across, down, 0.0)]
    if (across, down) != (1, 1) or zooms:
        fits += [(zoom, zoom, anchor) for zoom in dict.fromkeys((*zooms, 1, across, down)) for anchor in (0.5, 0.0)]
    height, width = new.usable.shape
    # Whichever is drawn larger is blurred more, so that both show the same detail.
    zoom = min(max((across * down) ** 0.5, 0.25), 4)
    source = cv2.GaussianBlur(old.pixels.astype(np.float32), (0, 0), blur * max(1, 1 / zoom))
    target = cv2.GaussianBlur(new.pixels.astype(np.float32), (0, 0), blur * max(1, zoom))
    usable = old.usable.view(np.uint8)

    def lay(fit: tuple[float, float, float], dx: float, dy: float, step: int = 1) -> Overlay:
        sx, sy, anchor = fit
        x = new.frame.x + anchor * new.frame.width + sx * (old.box.x - old.frame.x - anchor * old.frame.width)
        y = new.frame.y + anchor * new.frame.height + sy * (old.box.y - old.frame.y - anchor * old.frame.height)
        matrix = np.array([[sx, 0, x - new.box.x + (sx - 1) / 2 + dx], [0, sy, y - new.box.y + (sy - 1) / 2 + dy]])
        size = -(-width // step), -(-height // step)
        laid = cv2.warpAffine(source, matrix / step, size, borderMode=cv2.BORDER_REPLICATE)
        shared = (cv2.warpAffine(usable, matrix / step, size, flags=cv2.INTER_NEAREST) > 0) & new.usable[::step, ::step]
        return Overlay(laid, np.ascontiguousarray(target[::step, ::step]), shared, new.box)

    def misfit(fit: tuple[float, float, float], dx: float = 0, dy: float = 0) -> float:
        trial = lay(fit, dx, dy, 1 + max(width, height) // _LARGEST_SEARCH)
        return float((spread(trial.old, trial.new)[trial.usable] ** 2).mean()) if trial.usable.any() else np.inf

    fit = min(fits, key=misfit) if len(fits) > 1 else fits[0]
    dx, dy = min(_NUDGES, key=lambda d: misfit(fit, *d)) if nudge and misfit(fit) > 1 else (0, 0)
    return lay(fit, dx, dy)


def count_changed(old: Pixels, new: Pixels) -> int:
    """The pixels that differ by more than anti-aliasing, and those that only one of the two has."""
    height, width = np.minimum(old.shape[:2], new.shape[:2]).tolist()
    apart = beyond_neighbours(old[:height, :width], new[:height, :width])
    return int((apart > NOISE).sum() + (old.size + new.size) // 3 - 2 * height * width)
