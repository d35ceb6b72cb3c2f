"""Texts by the part that they play: paragraphs, headings, badges and code."""

from __future__ import annotations

from olhos.perceive.fit import graded, kind
from olhos.perceive.things import Fit, Thing
from olhos.screen import CONTROL_ROLES, FIELD_ROLES


def is_block(thing: Thing) -> bool:
    return thing.is_prose and thing.block is thing


@kind("text")
def text(thing: Thing) -> Fit:
    """What is typed in a field is that field's value, and no text of the page."""
    in_a_line = not thing.fields and 0 < thing.texts <= 12 and thing.role != "screen"
    return graded(is_block(thing), thing.is_prose or in_a_line)


@kind("thing")
def anything(thing: Thing) -> Fit:
    return graded(False, thing.texts or thing.region.label or thing.role in FIELD_ROLES or thing.role == "icon")


@kind("paragraph")
def paragraph(thing: Thing) -> Fit:
    prose = is_block(thing) and thing.role in ("text", "group", "cell", "item")
    is_an_entry = prose and thing.within("cell", "item") is not None
    return graded(prose and len(thing.words) >= 6, prose and not is_an_entry, is_an_entry)


@kind("heading", outermost=True)
def heading(thing: Thing) -> Fit:
    if not 0 < thing.texts <= 4 or thing.role == "heading":
        return graded(thing.role == "heading" and thing.texts)
    if not is_block(thing) or thing.within("button") or len(thing.text) > 120:
        return Fit.NO
    # A large figure under a small caption is a value.
    size = max((part.font_size for part in thing.written if part.lettered), default=0) / thing.page.usual_font
    bold = thing.written[0].style.font_weight >= 600
    named = thing.hinted("title", "heading", "headline")
    leads = not thing.within("row", "link", "label") and thing.role != "label" and not thing.painted
    return graded(
        (named or size >= 1.35 or (bold and size >= 1.1 and leads)) and thing.lettered and not thing.values[1:],
        bold or size > 1 or thing.role == "columnheader" or thing.text.isupper() or thing.hinted("header"),
    )


@kind("subheading")
def subheading(thing: Thing) -> Fit:
    if not is_block(thing):
        return Fit.NO
    follows = any(other.font_size > thing.font_size and other.fit("heading") for other in thing.siblings(1, 0))
    return graded(thing.hinted("subtitle", "subheading", "tagline", "lead") or follows, True)


@kind("badge", outermost=True)
def badge(thing: Thing) -> Fit:
    if not 1 <= thing.texts <= 2 or thing.box.height > 44 or thing.fields or len(thing.text) > 30:
        return Fit.NO
    if thing.role in CONTROL_ROLES - {"link"} or thing.role in ("cell", "columnheader", "row", "label"):
        return Fit.NO
    marked = thing.hinted("badge", "tag", "chip", "pill", "label", "ribbon", "counter", "count") and thing.painted
    small = thing.painted and thing.box.width < 160 and thing.box.height < 30 and thing.role not in ("link", "item")
    shaped = small and (thing.style.filled or thing.style.radius) and not thing.hinted("btn", "button")
    return graded(
        marked or (shaped and thing.words), thing.is_prose and thing.texts == 1 and (thing.painted or thing.values)
    )


@kind("code", outermost=True)
def code(thing: Thing) -> Fit:
    return graded(thing.region.tag == "pre" and thing.texts, thing.hinted("code") and thing.texts)
