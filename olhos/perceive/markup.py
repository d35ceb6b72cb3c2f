"""What only the tag or the class names of a thing tell, for the packages that read no markup themselves."""

from __future__ import annotations

from collections.abc import Hashable

from olhos.perceive.things import Thing
from olhos.plain import printable
from olhos.screen import Region

_SCRIPTS = {"raised": "superscript", "sup": "superscript", "lowered": "subscript", "sub": "subscript"}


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


def is_code(thing: Thing) -> bool:
    return any(each.region.tag in ("code", "pre", "samp") for each in thing.lineage(3))


def is_drawing(thing: Thing) -> bool:
    """A picture that the browser draws, with none of a photograph's noise."""
    return thing.role == "canvas" or thing.region.tag == "svg"


def is_fieldset(thing: Thing) -> bool:
    return thing.region.tag == "fieldset"


def is_file_input(thing: Thing) -> bool:
    return thing.role == "button" and thing.region.tag == "input" and thing.hinted("file")


def has_native_caption(region: Region) -> bool:
    """The browser writes its words, which are not captured while it is out of sight."""
    return region.tag in ("input", "option")


def script_of(region: Region, *, by_tag_alone: bool) -> str:
    """Whether it is a "superscript" or a "subscript"; empty on the line."""
    return next((_SCRIPTS[w] for w in (region.tag, *(() if by_tag_alone else region.states)) if w in _SCRIPTS), "")


def entry_opened_by(text: Thing) -> Thing | None:
    """The list entry or summary whose marker stands before the text."""
    entry = next((thing for thing in text.lineage(4) if thing.region.tag in ("li", "summary")), None)
    return entry if entry and entry.written[:1] == [text] else None


def peer_key(thing: Thing) -> Hashable | None:
    """Equal for things that have the same markup, and share a near ancestor that holds several."""
    path = [thing.region.tag]
    for ancestor in thing.ancestors(thing.depth - 1):
        children = ancestor.children
        is_a_list = len(children) >= 2 and ancestor.role in ("list", "table", "navigation", "menu")
        repeats = len(children) >= 3 and children[0].region.tag == children[-1].region.tag == path[-1] != "#text"
        if is_a_list or len(path) > 4 or (repeats and ancestor.role != "row"):
            return ancestor, *path
        path.append(ancestor.region.tag)
    return None
