"""From a region back to the markup: its element's selector and computed style. They explain, and never decide."""

from collections.abc import Iterator
from functools import lru_cache

from olhos.screen import Element, Region, Screen

_SIDES = ("top", "right", "bottom", "left")
# A stored style lists only what departs from these values, so they are a part of the capture format.
USUAL_STYLE = {
    "display": "block",
    "position": "static",
    "top": "auto",
    "left": "auto",
    "float": "none",
    **{f"{edge}-{side}": "0px" for edge in ("margin", "padding") for side in _SIDES},
    **{f"border-{side}-width": "0px" for side in _SIDES},
    "border-top-color": "",
    "border-bottom-color": "",
    "border-left-color": "",
    "border-radius": "0px",
    "box-shadow": "none",
    "background-color": "rgba(0, 0, 0, 0)",
    "background-image": "none",
    "opacity": "1",
    "filter": "none",
    "transform": "none",
    "rotate": "none",
    "scale": "none",
    "direction": "ltr",
    "overflow-x": "visible",
    "overflow-y": "visible",
    "max-width": "none",
    "gap": "normal",
    "flex-direction": "row",
    "justify-content": "normal",
    "align-items": "normal",
    "order": "0",
    "grid-template-columns": "none",
    "fill": "rgb(0, 0, 0)",
    "stroke": "none",
    "accent-color": "auto",
    "color": "rgb(0, 0, 0)",
    "font-family": "",
    "font-size": "16px",
    "font-weight": "400",
    "font-style": "normal",
    "line-height": "normal",
    "letter-spacing": "normal",
    "text-align": "start",
    "text-transform": "none",
    "text-decoration-line": "none",
}


def selector_of(screen: Screen, of: Region | int | None) -> str:
    """Of a region, or of an element by its number. Empty on an image, and on a capture from before they were kept."""
    number, names = of.element if isinstance(of, Region) else of, []
    while number is not None and number < len(screen.elements):
        element = screen.elements[number]
        names.append(element.name)
        number = None if element.is_unique or (element.parent or 0) >= number else element.parent
    return " > ".join(reversed(names)).replace(" > ::", "::")


def and_above(screen: Screen, number: int | None) -> Iterator[int]:
    """An element's number, and those of its ancestors."""
    while number is not None:
        yield number
        number = screen.elements[number].parent


def style_of(screen: Screen, element: Element) -> dict[str, str]:
    """Its computed values, by property. Empty where it has no box of its own."""
    return {} if element.style is None else dict(_parsed(screen.styles[element.style]))


@lru_cache(maxsize=1024)
def _parsed(style: str) -> dict[str, str]:
    return USUAL_STYLE | dict(line.partition(":")[::2] for line in style.split(";") if line)
