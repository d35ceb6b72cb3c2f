"""Whether two colours are shades of one colour, or tell a user different things."""

import colorsys
from typing import Literal

from olhos.colour import blend, chroma, colour_name, distance, lightness, to_hex
from olhos.screen import Rgb

Family = Literal["neutral", "red", "amber", "green", "cool"]

_ENDS: tuple[tuple[Family, int], ...] = (("red", 14), ("amber", 68), ("green", 172), ("cool", 322), ("red", 361))
_INKY = 80  # in its strongest channel: letters as dark as this are black to the eye
_FLIPPED = 110  # of 255 in lightness: light has become dark


def _hue(colour: Rgb) -> float:
    return 360 * colorsys.rgb_to_hsv(*colour)[0]


def _family(colour: Rgb) -> Family:
    """Red, amber and green are the colours of status. A pale tint needs less colour to be seen as one."""
    if chroma(colour) < (18 if lightness(colour) > 215 else 36):
        return "neutral"
    return next(family for family, end in _ENDS if _hue(colour) < end)


def is_neutral(colour: Rgb) -> bool:
    return _family(colour) == "neutral"


def has_status(colour: Rgb) -> bool:
    return _family(colour) in ("red", "amber", "green")


def is_one_hue(a: Rgb, b: Rgb) -> bool:
    """Whether two colours are tints of one, however pale or deep."""
    return _family(a) == _family(b) != "neutral" and _hue_gap(a, b) <= 18


def is_vivid(colour: Rgb) -> bool:
    return chroma(colour) >= 64


def are_tones(a: Rgb, b: Rgb) -> bool:
    """Whether two colours could be one, read from strokes of different thickness."""
    return distance(a, b) <= 8 or (min(chroma(a), chroma(b)) >= 36 and _hue_gap(a, b) <= 6)


def means_another_thing(a: Rgb, b: Rgb, *, surface: bool) -> bool:
    """A surface says more than a stroke: a blue button gone grey looks disabled, a blue heading gone grey does not."""
    if distance(a, b) < 20:
        return False
    if surface and abs(lightness(a) - lightness(b)) > _FLIPPED:
        return True
    may_be_ink = not surface and not (has_status(a) and has_status(b))
    families = {"neutral" if max(colour) <= _INKY and may_be_ink else _family(colour) for colour in (a, b)}
    if families == {"neutral"}:
        return False
    if "neutral" not in families:
        dark, light = sorted((a, b), key=lightness)
        washed_out = chroma(dark) - chroma(light) > 80 and lightness(light) - lightness(dark) > 35
        return _hue_gap(a, b) > (18 if len(families) == 2 else 55) or (surface and washed_out)
    gained = abs(chroma(a) - chroma(b))
    if "cool" in families:
        return surface and gained > 80
    return gained >= (16 if min(lightness(a), lightness(b)) > 215 else 36)


def is_a_blend(a: Rgb, b: Rgb, ground: Rgb) -> bool:
    """Whether one of two colours is the other, thinned with the ground."""
    weak, strong = sorted((a, b), key=lambda colour: distance(colour, ground))
    return distance(weak, blend(strong, distance(weak, ground) / max(1, distance(strong, ground)), ground)) <= 10


def colour_cause(a: Rgb, b: Rgb) -> str:
    """It names no part, as one colour of a theme serves for links, buttons and borders alike."""
    return f"colour {_short_hex(a)} → {_short_hex(b)}"


def _short_hex(colour: Rgb) -> str:
    long = to_hex(colour)
    return "#" + long[1::2] if long[1::2] == long[2::2] else long


def from_to(a: Rgb, b: Rgb) -> str:
    if colour_name(a) == colour_name(b):
        return f"from {to_hex(a)} to {to_hex(b)}"
    return f"from {colour_name(a)} {to_hex(a)} to {colour_name(b)} {to_hex(b)}"


def _hue_gap(a: Rgb, b: Rgb) -> float:
    """In degrees, the short way round."""
    return abs((_hue(a) - _hue(b) + 180) % 360 - 180)
