"""What only the tag or the class names of a thing tell, for the packages that read no markup themselves."""

from __future__ import annotations

from olhos.perceive.things import Thing
from olhos.plain import printable


def selector_of(thing: Thing) -> str:
    """What it has in common with its like, as in `td in tr.order`: one rule of CSS styles them all."""
    parent = thing.parent
    if parent is None or parent is thing.page.root:
        return _selector(thing)
    return f"{'text' if is_text_node(thing) else _selector(thing)} in {_selector(parent)}"


def _selector(thing: Thing) -> str:
    words = [word for word in thing.region.hints if word.isalpha()]
    return printable(".".join([thing.region.tag or thing.role, *words[:2]]))


def is_body(thing: Thing) -> bool:
    return thing.region.tag == "body"


def is_text_node(thing: Thing) -> bool:
    """Words with no element of their own, between the other parts of a sentence."""
    return thing.region.tag == "#text"
