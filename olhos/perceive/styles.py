"""What only the computed styles tell. An image has none, nor has a capture from before they were kept."""

from __future__ import annotations

from collections.abc import Iterator

from olhos.elements import selector_of, style_of
from olhos.perceive.page import Page
from olhos.perceive.things import Thing, kept
from olhos.screen import Box, Element

_LEAST_SPILL = 8


def is_inline(thing: Thing) -> bool:
    """Its box is as high as its font, whatever it holds."""
    return _own(thing).get("display") == "inline"


def is_floated(thing: Thing) -> bool:
    """The boxes of its neighbours run on under it, and their text goes round."""
    return any(style.get("float", "none") != "none" for style in _up_to(thing, thing.parent))


def has_clear_letters(thing: Thing) -> bool:
    """Its words are for screen readers, and a picture stands for them."""
    colour = _own(thing).get("color", "")
    return not thing.visible and colour.startswith("rgba") and colour.endswith(" 0)")


def letter_spacing(thing: Thing) -> float:
    return _pixels(_own(thing).get("letter-spacing", ""))


def is_outlined(thing: Thing) -> bool:
    """A card or a button, as against a band of colour: one can see it when a part of its outline is missing."""
    style = thing.style
    return style.shadow or (
        thing.painted and (style.radius > 0 or (style.border is not None and side_border(thing) > 0))
    )


def side_border(thing: Thing) -> float:
    return _pixels(_own(thing).get("border-right-width", ""))


def is_a_rule(thing: Thing) -> bool:
    """All that it paints is a line down its left, as a timeline or a quotation does."""
    has_a_line = _pixels(_own(thing).get("border-left-width", "")) > 0
    return has_a_line and not (thing.style.filled or thing.style.shadow or side_border(thing))


def is_hung(thing: Thing, inside: Thing) -> bool:
    """Whether a negative margin or a transform lets it down from that ancestor."""
    margins = (style.get("margin-bottom", "") for style in _up_to(thing, inside))
    return any(margin.startswith("-") for margin in margins) or is_transformed(thing, inside)


def is_slanted(thing: Thing) -> bool:
    """Turned or skewed, so that its box has empty corners."""
    matrices = (style.get("transform", "").split(",") for style in _up_to(thing, None))
    return any(len(terms) == 6 and max(abs(float(terms[1])), abs(float(terms[2]))) > 0.001 for terms in matrices)


def is_enlarged(thing: Thing) -> bool:
    """Scaled up over its neighbours, to stand out."""
    terms = _own(thing).get("transform", "").removeprefix("matrix(").split(",")
    return len(terms) == 6 and float(terms[0]) > 1


def is_transformed(thing: Thing, inside: Thing | None) -> bool:
    """Whether a transform has placed it in that ancestor, as scripts do with slides and drawers."""
    return any(style.get("transform", "none") != "none" for style in _up_to(thing, inside))


def spills_over(thing: Thing, inside: Thing) -> bool:
    """Whether it is wider than a box that holds it within that ancestor, as against being placed where it is."""
    boxes = (element.box for element in _elements_up_to(thing, inside))
    return any(box and box.area and box.width < thing.whole.width - _LEAST_SPILL for box in boxes)


@kept
def root_box(page: Page) -> Box | None:
    """Of the document. Where the window is scrolled, it starts above the capture."""
    return next((element.box for element in page.screen.elements if element.parent is None), None)


def widest_element(page: Page, past: float) -> tuple[str, Box] | None:
    """The selector and box of the first element that reaches farthest right, beyond `past`, with nothing to cut it."""
    screen, widest = page.screen, None
    held: set[int | None] = set()
    for number, element in enumerate(screen.elements):
        style, box = style_of(screen, element), element.box
        is_free = element.parent not in held and style.get("position") != "fixed"
        if is_free and box and box.area and box.right >= past:
            widest, past = (selector_of(screen, number), box), box.right + 1
        is_window = element.parent is None or screen.elements[element.parent].parent is None
        if not is_free or (style.get("overflow-x", "visible") != "visible" and not is_window):
            held.add(number)
    return widest


def _pixels(length: str) -> float:
    return float(length[:-2]) if length.endswith("px") else 0.0


def _own(thing: Thing) -> dict[str, str]:
    return next(_up_to(thing, None), {})


def _up_to(thing: Thing, ancestor: Thing | None) -> Iterator[dict[str, str]]:
    """The style of its element and of each above it, the bare wrappers too, short of that ancestor's."""
    return (style_of(thing.page.screen, element) for element in _elements_up_to(thing, ancestor))


def _elements_up_to(thing: Thing, ancestor: Thing | None) -> Iterator[Element]:
    screen, number = thing.page.screen, thing.region.element
    while number is not None and number < len(screen.elements) and not (ancestor and number == ancestor.region.element):
        yield (element := screen.elements[number])
        number = element.parent if (element.parent or 0) < number else None
