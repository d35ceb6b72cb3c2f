"""Whether a thing has a named colour, as painted."""

from __future__ import annotations

import colorsys
from typing import TYPE_CHECKING

from olhos.colour import colour_name, commonest, to_hex
from olhos.screen import Rgb
from olhos.verify.check.truth import MAYBE, NO, YES, Truth, agreed, truth

if TYPE_CHECKING:
    from olhos.verify.page.things import Thing

# In degrees. The ranges overlap where people use either name.
_HUES = {"red": (340, 376), "orange": (10, 44), "yellow": (38, 68), "green": (70, 176), "teal": (158, 196),
         "blue": (184, 254), "purple": (248, 305), "pink": (295, 350)}  # fmt: skip
TRACE_OF_COLOUR = 0.03  # of a picture, that something in it may be called by
NEUTRALS = ("white", "grey", "black")


def fits(colour: Rgb, name: str) -> bool:
    hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in colour))
    lightness = (0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]) / 255
    usual = colour_name(colour)
    if name in ("dark", "light"):
        return lightness < 0.36 if name == "dark" else lightness > (0.75 if usual in NEUTRALS else 0.58)
    if name == "beige":
        return 20 <= hue * 360 <= 65 and 0.04 < saturation < 0.42 and value > 0.72
    is_tint = saturation >= 0.07 and value > 0.9 and name in _HUES
    if usual in NEUTRALS and not is_tint:
        return name == usual or (name == "grey" and 0.13 < value < 0.985) or (name == "black" and value < 0.27)
    if usual in ("blue", "purple", "teal") and saturation < 0.38 and value < 0.62:  # slate
        return name == "grey"
    if name == "pink" and usual == "red":
        return saturation < 0.4 and value > 0.85
    low, high = _HUES.get(name, (0, -1))
    return name == usual or (usual != "brown" and any(low <= hue * 360 + turn <= high for turn in (0, 360)))


def has_colour(thing: Thing, name: str, part: str) -> tuple[Truth, str]:
    """The answer, and what was seen."""
    main, others = _colours(thing, part)
    if not main:
        return MAYBE, "has no one colour"
    seen = f"is {colour_name(main[0])} ({to_hex(main[0])})"
    answer = agreed([truth(fits(colour, name)) for colour in main])
    if answer == NO and name not in (*NEUTRALS, "dark", "light") and any(fits(colour, name) for colour in others):
        # A white button with red letters is a red button; a blue one with a red border is not plainly either.
        answer = YES if colour_name(main[0]) in NEUTRALS else MAYBE
    return answer, seen


def _colours(thing: Thing, part: str) -> tuple[list[Rgb], list[Rgb]]:
    """The colours that a thing is known by, and its lesser ones."""
    parts = thing.subtree()[:200]
    lettered = [p for p in parts if p.own_text] or [p for p in parts if p.role == "icon"]
    longest = max((len(p.own_text) for p in lettered), default=0)
    text = [p.style.color for p in lettered if p.style.color and len(p.own_text) >= longest / 2]
    shape = _shape(thing)
    border = [shape.style.border] if shape and shape.style.border else []
    ground = _ground(shape or thing)
    match part:
        case "text":
            return text, []
        case "border":
            return border or ground, []
        case "background":
            return ground, []
        case "behind":
            outside = thing.parent if thing.painted and thing.texts > 1 and thing.parent else None
            return (_surroundings(thing) if outside else ground), []
    if thing.role in ("image", "canvas") and not thing.has("broken"):
        return _picture(thing)
    if thing.role == "icon" or thing.has("recognised"):
        return text, ground
    if shape is None and (thing.is_prose or thing.texts <= 2) and text:
        return text, []
    if shape is not thing and shape is not None and thing.is_prose:  # the words on a button
        return ground + text if not ground or not text else [
            ground[0] if colour_name(ground[0]) not in NEUTRALS else text[0]
        ], text
    return ground, (text if thing.texts <= 3 else []) + border


def _shape(thing: Thing) -> Thing | None:
    """The painted shape that the thing is, or all but fills."""
    around = [
        above
        for above in list(thing.ancestors())[:2]
        if above.texts == thing.texts and above.box.height < 2 * thing.box.height + 40
    ]
    within = [
        part
        for part in thing.subtree()[1:4]
        if part.texts == thing.texts and (part.texts or part.box.area > 0.8 * thing.box.area)
    ]
    return next(
        (part for part in (thing, *within, *around) if part.painted and part.role not in ("screen", "cell", "row")),
        None,
    )


def _ground(thing: Thing) -> list[Rgb]:
    if thing.style.background:
        return [thing.style.background]
    pixels = thing.page.screen.pixels_in(thing.box)
    return [commonest(pixels)] if pixels.size else []


def _surroundings(thing: Thing) -> list[Rgb]:
    """The colour just left of a thing."""
    strip = thing.box._replace(x=max(0, thing.box.x - 24), width=6)
    pixels = thing.page.screen.pixels_in(strip)
    return [commonest(pixels)] if pixels.size else []


def _picture(thing: Thing) -> tuple[list[Rgb], list[Rgb]]:
    """A drawing's colour is that of its ink, where the page shows through around it."""
    pixels = thing.page.screen.pixels_in(thing.box)
    if not pixels.size:
        return [], []
    ground, behind = commonest(pixels), _surroundings(thing)
    ink = pixels[(abs(pixels.astype(int) - ground).max(axis=2) > 60)]
    if len(ink) and behind and max(abs(a - b) for a, b in zip(ground, behind[0], strict=True)) < 12:
        return [commonest(ink[None])], []
    return [ground], [commonest(ink[None])] if len(ink) else []


def share_of(thing: Thing, name: str) -> float:
    """How much of a picture has a colour."""
    pixels = thing.page.screen.pixels_in(thing.box)
    samples = pixels[:: max(1, len(pixels) // 40), :: max(1, pixels.shape[1] // 40)].reshape(-1, 3).tolist()
    return sum(fits((red, green, blue), name) for red, green, blue in samples) / max(len(samples), 1)
