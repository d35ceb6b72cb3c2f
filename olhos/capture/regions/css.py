"""Computed CSS values, as Chrome writes them."""

from __future__ import annotations

import math
import re
from functools import cached_property, lru_cache

from olhos.screen import Rgb

_NUMBER = re.compile(r"-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?")
_SIDES = ("left", "top", "right", "bottom")
_UNREADABLE_BLUR = 3


def numbers(value: str) -> list[float]:
    return [float(number) for number in _NUMBER.findall(value)]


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
    def irregular(self) -> bool:
        """Whether it may leave parts of its bounding box unpainted."""
        matrix = numbers(self["transform"].partition("(")[2])
        return (
            (len(matrix) > 1 and abs(matrix[1]) > 0.01)
            or self["clip-path"] != "none"
            or self["mask-image"] != "none"
            or self["mix-blend-mode"] != "normal"
            or self.blurs_itself
        )

    @cached_property
    def holds_fixed(self) -> bool:
        """Whether it is the containing block even of fixed descendants."""
        return self["transform"] != "none" or self["filter"] != "none" or self.contains_paint

    @cached_property
    def contains_paint(self) -> bool:
        return any(word in self["contain"] for word in ("paint", "content", "strict"))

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
        return self["clip-path"].startswith(("inset(50%)", "inset(100%)", "circle(0"))
