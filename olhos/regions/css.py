"""Computed CSS values, as Chrome writes them."""

from __future__ import annotations

import math
import re
from functools import cached_property, lru_cache

from olhos.screen import Rgb

Matrix = tuple[float, ...]  # the 3 × 3 part of a transform that turns and stretches, column by column

_NUMBER = re.compile(r"-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?")
_SIDES = ("left", "top", "right", "bottom")
_UNREADABLE_BLUR = 3
_UNSET = ("none", "")  # a browser gives nothing for a property that it does not know
_IDENTITY = (1, 0, 0, 0, 1, 0, 0, 0, 1)
_TRANSFORMS = ("transform", "translate", "rotate", "scale", "perspective")


def numbers(value: str) -> list[float]:
    return [float(number) for number in _NUMBER.findall(value)]


@lru_cache(maxsize=4096)
def number(value: str) -> float:
    return next(iter(numbers(value)), 0.0)


@lru_cache(maxsize=4096)
def parse_colour(value: str) -> tuple[Rgb | None, float]:
    """A colour and its alpha. In a space other than sRGB and Oklab the colour is None, and the pixels must tell it."""
    space, _, rest = value.partition("(")
    if space == "color":
        space, _, rest = rest.partition(" ")
    parts = numbers(rest.replace("none", "0"))
    if len(parts) < 3:
        return None, 0.0
    (first, second, third), alpha = parts[:3], parts[3] if len(parts) > 3 else 1.0
    if space in ("rgb", "rgba"):
        channels = [first / 255, second / 255, third / 255]
    elif space == "srgb":
        channels = [first, second, third]
    elif space == "oklab":
        channels = _from_oklab(first, second, third)
    elif space == "oklch":
        channels = _from_oklab(first, second * math.cos(math.radians(third)), second * math.sin(math.radians(third)))
    else:
        return None, alpha
    red, green, blue = (round(255 * min(1.0, max(0.0, channel))) for channel in channels)
    return (red, green, blue), alpha


def _from_oklab(lightness: float, a: float, b: float) -> list[float]:
    long = (lightness + 0.3963377774 * a + 0.2158037573 * b) ** 3
    medium = (lightness - 0.1055613458 * a - 0.0638541728 * b) ** 3
    short = (lightness - 0.0894841775 * a - 1.2914855480 * b) ** 3
    linear = (
        4.0767416621 * long - 3.3077115913 * medium + 0.2309699292 * short,
        -1.2684380046 * long + 2.6097574011 * medium - 0.3413193965 * short,
        -0.0041960863 * long - 0.7034186147 * medium + 1.7076147010 * short,
    )
    return [12.92 * c if c <= 0.0031308 else 1.055 * c ** (1 / 2.4) - 0.055 for c in linear]


def product(outer: Matrix | None, inner: Matrix | None) -> Matrix | None:
    if outer is None or inner is None:
        return outer or inner
    cells = ((row, column) for column in range(3) for row in range(3))
    return tuple(sum(outer[3 * k + row] * inner[3 * column + k] for k in range(3)) for row, column in cells)


def _rotation(value: str) -> Matrix | None:
    if value in _UNSET:
        return None
    *axis, angle = numbers(value)
    x, y, z = axis or {"x": [1, 0, 0], "y": [0, 1, 0]}.get(value[0], [0, 0, 1])
    x, y, z = (part / (math.hypot(x, y, z) or 1) for part in (x, y, z))
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    turn = (cos, z * sin, -y * sin, -z * sin, cos, x * sin, y * sin, -x * sin, cos)
    along = (first * second * (1 - cos) for first in (x, y, z) for second in (x, y, z))
    return tuple(map(sum, zip(turn, along, strict=True)))


def _blurs(value: str) -> bool:
    return "blur(" in value and number(value.partition("blur(")[2]) >= _UNREADABLE_BLUR


class Css(dict[str, str]):
    """One computed style. Nodes that look alike share it, so each question is answered once."""

    @cached_property
    def opacity(self) -> float:
        return number(self["opacity"])

    @cached_property
    def borders(self) -> tuple[float, ...]:
        """Widths on the left, top, right and bottom."""
        return tuple(number(self[f"border-{side}-width"]) for side in _SIDES)

    @cached_property
    def border(self) -> Rgb | None:
        """The colour of the widest border that shows."""
        sides = [(self.borders[i], *parse_colour(self[f"border-{_SIDES[i]}-color"])) for i in (3, 1, 0)]
        shown = [(width, colour) for width, colour, alpha in sides if width and alpha > 0.05]
        return max(shown, key=lambda side: side[0])[1] if shown else None

    @cached_property
    def fill_alpha(self) -> float:
        return parse_colour(self["background-color"])[1]

    @cached_property
    def filled(self) -> bool:
        return self.fill_alpha > 0.02 or self["background-image"] != "none"

    @cached_property
    def picture(self) -> bool:
        return "url(" in self["background-image"]

    @cached_property
    def paints(self) -> bool:
        return self.filled or self.border is not None or self["box-shadow"] != "none"

    @cached_property
    def blurs_itself(self) -> bool:
        return _blurs(self["filter"])

    @cached_property
    def blurs_behind(self) -> bool:
        return _blurs(self["backdrop-filter"])

    @cached_property
    def radius(self) -> float:
        """The largest number in its border-radius."""
        return max(numbers(self["border-radius"]), default=0.0)

    @cached_property
    def matrix(self) -> Matrix | None:
        """Its transforms as one; None if they only move it."""
        m = numbers(self["transform"].partition("(")[2])
        matrix = (*m[:2], 0, *m[2:4], 0, 0, 0, 1) if len(m) == 6 else (*m[:3], *m[4:7], *m[8:11]) or None
        if scale := numbers(self["scale"]):
            x, y, z = scale[0], scale[:2][-1], (*scale, 1, 1)[2]
            matrix = product((x, 0, 0, 0, y, 0, 0, 0, z), matrix)
        whole = product(_rotation(self["rotate"]), matrix)
        return None if whole == _IDENTITY else whole

    @cached_property
    def keeps_3d(self) -> bool:
        """Whether its children share its 3D scene. Whatever needs it drawn as one picture flattens them."""
        flattens = any(self.clipped_axes) or self.opacity < 1 or self.cuts or self["filter"] != "none"
        return self["transform-style"] == "preserve-3d" and not flattens

    @cached_property
    def cuts(self) -> bool:
        return self["clip-path"] != "none" or self["mask-image"] != "none" or self["clip"].startswith("rect")

    @cached_property
    def affects_all(self) -> bool:
        """Whether it changes how all that it holds is drawn."""
        return self.opacity < 1 or self.recolours or self.matrix is not None or self.clipped_to_nothing

    @cached_property
    def recolours(self) -> bool:
        return self["filter"] != "none" or self["mix-blend-mode"] != "normal"

    @cached_property
    def surely_stacks(self) -> bool:
        positioned = self["position"] != "static" and self["z-index"] != "auto"
        transformed = self["display"] != "inline" and self["transform"] != "none"
        return positioned or transformed or self.opacity < 1 or self["position"] in ("fixed", "sticky")

    @cached_property
    def holds_fixed(self) -> bool:
        """Whether it is the containing block even of fixed descendants."""
        promised = {name.strip() for name in self["will-change"].split(",")}
        return (
            any(self[name] not in _UNSET or name in promised for name in (*_TRANSFORMS, "filter", "backdrop-filter"))
            or self["transform-style"] == "preserve-3d"
            or "layout" in self["contain"]
            or self.contains_paint
        )

    @cached_property
    def contains_paint(self) -> bool:
        skips = self["content-visibility"] in ("auto", "hidden")
        return skips or any(word in self["contain"] for word in ("paint", "content", "strict"))

    @cached_property
    def clipped_axes(self) -> tuple[bool, bool]:
        if self["display"] in ("inline", "table-row", "table-row-group"):
            return False, False
        return self["overflow-x"] != "visible" or self.contains_paint, self[
            "overflow-y"
        ] != "visible" or self.contains_paint

    @cached_property
    def clipped_to_nothing(self) -> bool:
        """The two usual ways of hiding text from all but screen readers."""
        if self["position"] in ("absolute", "fixed") and len(edges := numbers(self["clip"])) == 4:
            return edges[1] - edges[3] <= 1 or edges[2] - edges[0] <= 1
        return self["clip-path"].startswith(("inset(50%)", "inset(100%)", "circle(0px", "circle(0%"))
