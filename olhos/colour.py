"""Colours as people name them, and as they are painted."""

from __future__ import annotations

import colorsys

import numpy as np
from numpy.typing import NDArray

from olhos.screen import Rgb

# Each name with the hue, in degrees, at which it ends.
_HUES = (("red", 14), ("orange", 40), ("yellow", 68), ("green", 165), ("teal", 192), ("blue", 252), ("purple", 300),
         ("pink", 344), ("red", 361))  # fmt: skip
_MAX_SAMPLES = 4096


def to_hex(colour: Rgb) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


def chroma(colour: Rgb) -> int:
    """How far from a grey it is, from 0 to 255."""
    return max(colour) - min(colour)


def distance(a: Rgb, b: Rgb) -> int:
    """In the channel that differs most."""
    return max(abs(x - y) for x, y in zip(a, b, strict=True))


def lightness(colour: Rgb) -> float:
    """From 0 to 255."""
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]


def hsv(colour: Rgb) -> tuple[float, float, float]:
    """The hue in degrees, and the saturation and the value from 0 to 1."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in colour))
    return 360 * hue, saturation, value


def is_pale(ink: Rgb, ground: Rgb) -> bool:
    """As placeholders are: no further from their ground than a middle grey is from white."""
    return distance(ink, ground) < 145


def colour_name(colour: Rgb) -> str:
    """One of black, grey, white, red, orange, brown, yellow, green, teal, blue, purple and pink."""
    hue, saturation, value = hsv(colour)
    spread = chroma(colour)
    # Interface greys are mostly tinted with blue, so blue needs more saturation than other hues to count.
    tinted = 190 <= hue <= 260
    if (
        spread < 14
        or saturation < (0.06 if value > 0.85 and not tinted else 0.1 if value > 0.9 else 0.3)
        or value < 0.16
    ):
        return "black" if value < 0.22 else "white" if value > 0.94 else "grey"
    if spread < 32 and value < 0.5:
        return "black" if value < 0.22 else "grey"
    name = next(name for name, end in _HUES if hue < end)
    return "brown" if name in ("orange", "yellow") and value < 0.58 else name


def commonest(pixels: NDArray[np.uint8]) -> Rgb:
    """The colour that fills most of a height × width × RGB patch. Near shades count as one, so a gradient can win."""
    step = max(1, int((pixels.shape[0] * pixels.shape[1] / _MAX_SAMPLES) ** 0.5))
    sampled = pixels[::step, ::step]
    data, middle = sampled.tobytes(), 3 * (sampled.shape[1] // 2)
    for guess in (data[middle : middle + 3], data[3 * sampled.shape[1] + 3 :][:3]):
        if guess and 5 * data.count(guess) > len(data):  # three pixels in five, as on most of a page
            return guess[0], guess[1], guess[2]
    samples = np.frombuffer(data, np.uint8).reshape(-1, 3).astype(np.uint16)
    bins = (samples[:, 0] >> 5 << 6) | (samples[:, 1] >> 5 << 3) | (samples[:, 2] >> 5)
    alike = samples[bins == np.bincount(bins).argmax()]
    red, green, blue = alike[np.argsort(alike.sum(axis=1), kind="stable")[len(alike) // 2]].tolist()
    return red, green, blue


def blend(top: Rgb, alpha: float, under: Rgb) -> Rgb:
    red, green, blue = (round(a * alpha + b * (1 - alpha)) for a, b in zip(top, under, strict=True))
    return red, green, blue
