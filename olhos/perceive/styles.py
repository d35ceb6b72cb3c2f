"""What only the computed styles tell. An image has none, nor has a capture from before they were kept."""

from __future__ import annotations

import re
from collections.abc import Iterator

from olhos.elements import selector_of, style_of
from olhos.perceive.page import Page
from olhos.perceive.things import Thing, kept
from olhos.screen import Box, Element, Rgb

_LEAST_SPILL = 8
_WIDEST_SCROLLBAR = 20
_FAINTEST_BACKDROP = 0.08
_UNMOVED = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)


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


def declared_colour(thing: Thing) -> Rgb | None:
    """Of its text, by its style, if that is opaque."""
    found = re.fullmatch(r"rgb\((\d+), (\d+), (\d+)\)", _own(thing).get("color", ""))
    return (int(found[1]), int(found[2]), int(found[3])) if found else None


def is_a_mere_tint(thing: Thing) -> bool:
    found = re.fullmatch(r"rgba\(.*, (0\.\d+)\)", _own(thing).get("background-color", ""))
    return bool(found and float(found[1]) < _FAINTEST_BACKDROP)


def own_box(thing: Thing) -> Box:
    """Of its element. That of its region takes in its text too, where most of that hangs outside."""
    element = next(_elements_up_to(thing, None), None)
    is_grown = element and thing.region.lines and thing.region.tag != "#text" and not is_inline(thing)
    return (element.box if element and is_grown else None) or thing.whole


def has_a_drawn_scrollbar(pane: Thing) -> bool:
    """A thin rail that is placed along its right edge, in it or beside it, though it may show only on hover."""
    element, box = next(_elements_up_to(pane, None), None), pane.whole
    rails = _rails(pane.page)
    near = (*rails.get(pane.region.element, ()), *rails.get(element.parent, ())) if element else ()
    return any(abs(rail.right - box.right) < _LEAST_SPILL and rail.height > box.height / 2 for rail in near)


@kept
def _rails(page: Page) -> dict[int | None, list[Box]]:
    found: dict[int | None, list[Box]] = {}
    for element in page.screen.elements:
        is_thin = element.box and 2 <= element.box.width <= _WIDEST_SCROLLBAR < element.box.height / 2
        if element.box and is_thin and style_of(page.screen, element).get("position") == "absolute":
            found.setdefault(element.parent, []).append(element.box)
    return found


def is_locked(page: Page) -> bool:
    """Whether the window does not scroll down. It takes the root's overflow, or else the body's."""
    tops = [element for element in page.screen.elements if element.parent in (None, 0) and element.box]
    overflows = (style_of(page.screen, element).get("overflow-y") for element in tops[:2])
    return next((overflow for overflow in overflows if overflow != "visible"), "") in ("hidden", "clip")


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
    return any(margin.startswith("-") for margin in margins) or is_shifted(thing, inside)


def slack(thing: Thing) -> float:
    """By how much turning or enlarging has grown its box, which may then meet another with no harm done."""
    width, height = thing.whole[2:]
    slant = max((max(abs(terms[1]), abs(terms[2])) for terms in map(_matrix, _up_to(thing, None))), default=0.0)
    growth = max(0.0, 1 - 1 / scale) if (scale := _matrix(_own(thing))[0]) > 0 else 0.0
    return (slant + growth / 2) * max(width, height)


def is_shifted(thing: Thing, inside: Thing | None) -> bool:
    """Whether a transform has moved it in that ancestor. Many move nothing, and only ask for a layer."""
    return any(_matrix(style) != _UNMOVED for style in _up_to(thing, inside))


def is_transformed(thing: Thing, inside: Thing | None) -> bool:
    """Whether it is under any transform in that ancestor, as the slides of a carousel are even before they move."""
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


def _matrix(style: dict[str, str]) -> tuple[float, ...]:
    """Its transform, as far as that acts in the plane."""
    kind, _, terms = style.get("transform", "").partition("(")
    try:
        numbers = [float(term) for term in terms.rstrip(")").split(",")]
        return tuple(numbers[at] for at in ((0, 1, 4, 5, 12, 13) if kind == "matrix3d" else range(6)))
    except (ValueError, IndexError):  # none, or too long to have been kept whole
        return _UNMOVED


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
