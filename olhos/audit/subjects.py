"""What tells one finding from another."""

from olhos import elements
from olhos.audit.letters import is_wording
from olhos.perceive import Thing
from olhos.perceive.layout import PAGE_ROLES, is_meant_to_show
from olhos.plain import quoted

_LENGTH = 32
_MOST_PARTS = 24
_NOUNS = {"group": "box", "textbox": "field", "columnheader": "column header", "item": "list item"}


def subject_of(thing: Thing) -> str:
    """As the files of accepted findings spell it, so it must never change. It holds nothing typed into a field."""
    page, screen = thing.page, thing.page.screen
    region = screen.region(thing.region.id)
    noun = "text" if region.role == "group" and region.text else _NOUNS.get(region.role, region.role)
    if region.role in PAGE_ROLES:
        return noun
    following = (page.thing(id_) or page.hidden.get(id_) for id_ in range(region.id, region.id + _MOST_PARTS + 1))
    texts = (part.region.text for part in following if part and thing.holds(part) and is_meant_to_show(part))
    words = next(filter(is_wording, texts), "") or region.label or region.placeholder
    return f"{noun} {quoted(words, _LENGTH)}" if words else noun


def css_of(thing: Thing) -> str:
    """A selector for its element alone."""
    return elements.selector_of(thing.page.screen, thing.region)
