"""Conditions. In a selector one picks things; in `the` and `every` it is what is claimed of them."""

from __future__ import annotations

import re
from itertools import product

from olhos.claims.terms import FORMS, Argument, Condition, Form, Selector, one_of
from olhos.errors import OlhosError

HUES = ("red", "orange", "yellow", "green", "teal", "blue", "purple", "pink", "brown", "grey", "beige")
COLOURS = (*HUES, "black", "white", "dark", "light", *map(" ".join, product(("dark", "light"), HUES)))
_EDGES = map(" ".join, product(("top", "bottom"), ("left", "right", "middle")))
ZONES = ("top", "bottom", "left", "right", "middle", "centred", "corner", *_EDGES, "middle left", "middle right")
COMPARISONS = ("equals", "more_than", "less_than", "at_least", "at_most")

Amount = str | int | float | Selector


def check_count(arguments: tuple[Argument, ...]) -> None:
    for wanted in arguments[1:]:
        if isinstance(wanted, Condition):
            if wanted.head not in COMPARISONS or not isinstance(wanted.arguments[0], int | Selector):
                raise OlhosError("A count is a whole number, or a comparison such as at_least(2)")
        elif isinstance(wanted, int) and wanted < 0:
            raise OlhosError("A count cannot be negative")


def _check_size(arguments: tuple[Argument, ...]) -> None:
    check_count((0, *arguments))


def _check_colour(arguments: tuple[Argument, ...]) -> None:
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", str(arguments[0])):
        one_of(0, "colour", COLOURS)(arguments)
    one_of(1, "part with a colour", ("text", "background", "border", "some"))(arguments)


def _check_nth(arguments: tuple[Argument, ...]) -> None:
    if arguments[0] == 0:
        raise OlhosError("nth counts from 1, or from -1 for the last")


FORMS.update(
    {
        (head, Condition): Form(Condition, *rest)
        for head, *rest in (
            ("says", "T", "says {0}"),
            ("about", "T", "is about {0}"),
            ("called", "T", "is called {0}"),
            ("known_as", "T", "is known as {0}"),
            ("headed", "T", "is headed {0}"),
            ("marked", "T", "is marked {0}"),
            ("tells", "T", "tells {0}"),
            ("matches", "T", "matches {0}"),
            ("means", "Tt", ""),
            ("depicts", "Tt", ""),
            ("equals", "V", "equals {0}"),
            ("more_than", "V", "is more than {0}"),
            ("less_than", "V", "is less than {0}"),
            ("at_least", "V", "is at least {0}"),
            ("at_most", "V", "is at most {0}"),
            ("has", "Sn?", "", check_count),
            ("inside", "S", "is in {0}"),
            ("above", "S", "is above {0}"),
            ("below", "S", "is below {0}"),
            ("left_of", "S", "is left of {0}"),
            ("right_of", "S", "is right of {0}"),
            ("beside", "S", "is beside {0}"),
            ("before", "S", "comes before {0}"),
            ("after", "S", "comes after {0}"),
            ("over", "S", "is over {0}"),
            ("aligned", "ST", "", one_of(1, "edge", (*ZONES[:5], "centre"))),
            ("at", "Ts?", "", one_of(0, "place", ZONES)),
            ("colour", "Tt?", "", _check_colour),
            ("width", "N", "", _check_size),
            ("height", "N", "", _check_size),
            ("same_picture", "S", "is the same picture as {0}"),
            ("nth", "I", "is number {0}", _check_nth),
        )
    }
)


def _flag(name: str, wording: str = "") -> Condition:
    FORMS[name, Condition] = Form(Condition, "", f"is {wording or name}")
    return Condition(name)


checked, unchecked, selected, done = _flag("checked"), _flag("unchecked"), _flag("selected"), _flag("done")
disabled, enabled, readonly = _flag("disabled"), _flag("enabled"), _flag("readonly", "read-only")
empty, filled, masked, focused = _flag("empty"), _flag("filled"), _flag("masked"), _flag("focused")
expanded, collapsed = _flag("expanded"), _flag("collapsed")
invalid, required, loading, dimmed = _flag("invalid"), _flag("required"), _flag("loading"), _flag("dimmed")
bold, italic, underlined, uppercase = _flag("bold"), _flag("italic"), _flag("underlined"), _flag("uppercase")
struck, broken, plain = _flag("struck", "crossed out"), _flag("broken"), _flag("plain", "one flat tone")
clickable, fully_visible = _flag("clickable"), _flag("fully_visible", "fully visible")
scrolls_sideways = _flag("scrolls_sideways", "scrollable sideways")
circular, monochrome = _flag("circular"), _flag("monochrome")
largest, smallest = _flag("largest", "the largest"), _flag("smallest", "the smallest")
highest, lowest = _flag("highest", "the highest"), _flag("lowest", "the lowest")


def says(words: str) -> Condition:
    """These whole words stand in a row in its text or value."""
    return Condition("says", (words,))


def about(words: str) -> Condition:
    """The words are in its text or name, in its row or card, in its column's header or in a title over it."""
    return Condition("about", (words,))


def called(name: str) -> Condition:
    """One of its names is this one, as a whole: its text, its label or its caption."""
    return Condition("called", (name,))


def known_as(words: str) -> Condition:
    """Its whole name opens or ends the words, and the others are in its row's name or in a title over it."""
    return Condition("known_as", (words,))


def headed(words: str) -> Condition:
    """Each word, singular or plural, is in its title or in the nearest title over it."""
    return Condition("headed", (words,))


def marked(text: str) -> Condition:
    """Its value is this text; or it is a row or a card, or the name of one, that has it as a whole text."""
    return Condition("marked", (text,))


def tells(words: str) -> Condition:
    """One of its sentences has just these words, but for articles and forms of "be"."""
    return Condition("tells", (words,))


def matches(pattern: str) -> Condition:
    """Its whole text fits a pattern in which # is a digit, ? is any character and * is any run of them."""
    return Condition("matches", (pattern,))


def means(phrase: str, *rivals: str) -> Condition:
    """The model finds its text nearer to the phrase than to every rival, or than the calibrated threshold."""
    return Condition("means", (phrase, *rivals))


def depicts(description: str, *rivals: str) -> Condition:
    """The model finds its pixels nearer to the description than to every rival, or than the calibrated ones."""
    return Condition("depicts", (description, *rivals))


def equals(amount: Amount) -> Condition:
    """Its value is this text, number or date, or the value of another thing."""
    return Condition("equals", (amount,))


def more_than(amount: Amount) -> Condition:
    """Its number is greater, or its date later."""
    return Condition("more_than", (amount,))


def less_than(amount: Amount) -> Condition:
    return Condition("less_than", (amount,))


def at_least(amount: Amount) -> Condition:
    return Condition("at_least", (amount,))


def at_most(amount: Amount) -> Condition:
    return Condition("at_most", (amount,))


def has(part: Selector, number: int | Condition | None = None) -> Condition:
    """It holds such a part, or that many of them."""
    return Condition("has", (part,) if number is None else (part, number))


def inside(other: Selector) -> Condition:
    return Condition("inside", (other,))


def above(other: Selector) -> Condition:
    return Condition("above", (other,))


def below(other: Selector) -> Condition:
    return Condition("below", (other,))


def left_of(other: Selector) -> Condition:
    return Condition("left_of", (other,))


def right_of(other: Selector) -> Condition:
    return Condition("right_of", (other,))


def beside(other: Selector) -> Condition:
    return Condition("beside", (other,))


def before(other: Selector) -> Condition:
    return Condition("before", (other,))


def after(other: Selector) -> Condition:
    return Condition("after", (other,))


def over(other: Selector) -> Condition:
    return Condition("over", (other,))


def same_picture(other: Selector) -> Condition:
    return Condition("same_picture", (other,))


def aligned(other: Selector, edge: str) -> Condition:
    """They share an edge: left, right, top or bottom; or their centre across, or their middle down."""
    return Condition("aligned", (other, edge))


def at(place: str, frame: Selector | None = None) -> Condition:
    """It stands at a place such as "top right" of the screen, or of another thing."""
    return Condition("at", (place,) if frame is None else (place, frame))


def colour(name: str, part: str | None = None) -> Condition:
    """As painted. The part is "text", "background", "border", or "some" for a share of a picture."""
    return Condition("colour", (name,) if part is None else (name, part))


def width(pixels: int | Condition) -> Condition:
    """In CSS pixels; a comparison may name another thing: `width(more_than(sidebar()))`."""
    return Condition("width", (pixels,))


def height(pixels: int | Condition) -> Condition:
    return Condition("height", (pixels,))


def nth(place: int) -> Condition:
    """Its place in reading order among the things that the rest of the selector picks: 1 is first, -1 last."""
    return Condition("nth", (place,))
