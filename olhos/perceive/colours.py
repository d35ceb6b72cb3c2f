"""The colours that a thing is painted in, and the names that they go by."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from olhos.colour import colour_name, commonest, distance, hsv, lightness
from olhos.perceive.things import Thing
from olhos.screen import Box, Rgb

# In degrees. The ranges overlap where people use either name.
_HUES = {"red": (340, 376), "orange": (10, 44), "yellow": (38, 68), "green": (70, 176), "teal": (158, 196),
         "blue": (184, 254), "purple": (248, 305), "pink": (295, 350)}  # fmt: skip
_MARGIN = 8  # px
NEUTRALS = ("white", "grey", "black")


@lru_cache(maxsize=4096)
def fits(colour: Rgb, name: str) -> bool:
    """`name` is a hue, "dark" or "light", a shade such as "dark blue", or "#rrggbb"."""
    if name.startswith("#"):
        red, green, blue = bytes.fromhex(name[1:])
        return distance(colour, (red, green, blue)) <= 3
    hue, saturation, value = hsv(colour)
    light = lightness(colour) / 255
    shade, _, base = name.partition(" ")
    if base:
        is_navy = name == "dark blue" and 190 <= hue <= 250 and saturation > 0.25 and value > 0.12
        return (fits(colour, base) or is_navy) and (value < 0.62 if shade == "dark" else light > 0.62)
    if name in ("dark", "light"):
        return light < 0.36 if name == "dark" else light > (0.75 if colour_name(colour) in NEUTRALS else 0.58)
    if name == "beige":
        return 20 <= hue <= 65 and 0.04 < saturation < 0.42 and value > 0.72
    return _fits_a_basic_name(colour, name)


def _fits_a_basic_name(colour: Rgb, name: str) -> bool:
    (hue, saturation, value), usual = hsv(colour), colour_name(colour)
    is_tint = saturation >= 0.07 and value > 0.9 and name in _HUES
    if usual in NEUTRALS and not is_tint:
        return name == usual or (name == "grey" and 0.13 < value < 0.985) or (name == "black" and value < 0.27)
    if usual in ("blue", "purple", "teal") and saturation < 0.38 and value < 0.62:  # slate
        return name == "grey"
    if name == "pink" and usual == "red":
        return saturation < 0.4 and value > 0.85
    low, high = _HUES.get(name, (0, -1))
    return name == usual or (usual != "brown" and (low <= hue <= high or low <= hue + 360 <= high))


def is_tinted(thing: Thing, *names: str) -> bool:
    """Whether its first words, its fill or its border has one of these colours."""
    worded = [part for part in thing.written[:3] if any(map(str.isalnum, part.own_text))] or thing.written
    colours = [part.style.color for part in worded[:1]]
    colours += [thing.style.background, thing.style.border] if thing.painted or thing.has("recognised") else []
    return any(colour and fits(colour, name) for colour in colours for name in names)


def is_light_on_dark(texts: Sequence[Thing]) -> bool:
    """Of most of them. A layer that dims a text dims its ground too."""
    pairs = [(text.style.color, text.style.background or text.ground) for text in texts[:200]]
    return sum(1 if sum(ink) > sum(ground) else -1 for ink, ground in pairs if ink and ground) > 0


def colours_of(thing: Thing, part: str = "") -> tuple[list[Rgb], list[Rgb]]:
    """The colours that a thing, or its text, background or border, is known by; and its lesser ones."""
    text, shape = _text_colours(thing), _shape(thing)
    border = [shape.style.border] if shape and shape.style.border else []
    ground = [colour] if (colour := (shape or thing).style.background) else _commonest(thing, thing.box)
    if part:
        return {"text": text, "border": border, "background": ground}[part], []
    if thing.role in ("image", "canvas") and not thing.has("broken"):
        return _picture(thing)
    if thing.role == "icon" or (thing.has("recognised") and thing.role == "text"):
        return text, ground
    if shape is None and (thing.is_prose or thing.texts <= 2) and text:
        return text, []
    if shape is not thing and shape is not None and thing.is_prose and ground and text:  # the words on a button
        return [ground[0] if colour_name(ground[0]) not in NEUTRALS else text[0]], text
    return ground, (text if thing.texts <= 3 else []) + border


def _text_colours(thing: Thing) -> list[Rgb]:
    """Those of its longer texts, or else of its icons."""
    lettered = thing.written[:100] or [each for each in thing.subtree(50) if each.role == "icon"]
    longest = max((len(each.own_text) for each in lettered), default=0)
    return [each.style.color for each in lettered if each.style.color and len(each.own_text) >= longest / 2]


def _shape(thing: Thing) -> Thing | None:
    """The painted shape that the thing is, or all but fills."""
    tight = 2 * thing.box.height + 40
    around = [above for above in thing.ancestors(2) if above.texts == thing.texts and above.box.height < tight]
    within = [
        part
        for part in thing.subtree(4)[1:]
        if part.texts == thing.texts and (part.texts or part.box.area > 0.8 * thing.box.area)
    ]
    shapes = (part for part in (thing, *within, *around) if part.painted)
    return next((p for p in shapes if p.role != "screen" and (p.role not in ("cell", "row") or p.style.filled)), None)


def margin_colour(screen: Thing) -> Rgb | None:
    """What shows down both sides of a whole screen, whose middle a panel may all but fill."""
    sides = [screen.box._replace(x=x, width=_MARGIN) for x in (0, screen.box.right - _MARGIN)]
    colours = [colour for side in sides for colour in _commonest(screen, side)]
    return colours[0] if len(colours) == 2 and colour_name(colours[0]) == colour_name(colours[1]) else None


def _commonest(thing: Thing, box: Box) -> list[Rgb]:
    pixels = thing.page.screen.pixels_in(box)
    return [commonest(pixels)] if pixels.size else []


def _picture(thing: Thing) -> tuple[list[Rgb], list[Rgb]]:
    """A drawing's colour is that of its ink, where the page shows through around it."""
    pixels = thing.page.screen.pixels_in(thing.box)
    if not pixels.size:
        return [], []
    ground = commonest(pixels)
    behind = _commonest(thing, thing.box._replace(x=max(0, thing.box.x - 24), width=6))
    ink = pixels[(abs(pixels.astype(int) - ground).max(axis=2) > 60)]
    if len(ink) and behind and distance(ground, behind[0]) < 12:
        return [commonest(ink[None])], []
    return [ground], [commonest(ink[None])] if len(ink) else []


def share_of(thing: Thing, name: str) -> float:
    """How much of its pixels have a colour."""
    pixels = thing.page.screen.pixels_in(thing.box)
    samples = pixels[:: max(1, len(pixels) // 40), :: max(1, pixels.shape[1] // 40)].reshape(-1, 3).tolist()
    return sum(fits((red, green, blue), name) for red, green, blue in samples) / max(len(samples), 1)
