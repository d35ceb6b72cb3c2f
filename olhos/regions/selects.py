"""The value that a select of the page's own making draws."""

from __future__ import annotations

from collections.abc import Iterator

from olhos.colour import is_pale
from olhos.regions import markup
from olhos.regions.custom_controls import ancestors
from olhos.regions.drafts import Draft, touches
from olhos.regions.tree import Node

_ORNAMENTS = "▾▼▴▲⌄⌃∨˅↓›×✕✖| "
_AFFIXES = frozenset({"prefix", "suffix", "adornment", "addon", "prepend", "append"})


def drawn_value(select: Draft, label: str) -> tuple[str | None, str]:
    """Its value, None where that is in doubt, and its placeholder. The box may hold its label and an arrow too."""
    pieces: dict[str, list[str]] = {"value": [], "prompt": [], "doubt": [], "other": []}
    previous: Draft | None = None
    for part in _texts(select):
        text = " ".join(part.text.split()).strip(_ORNAMENTS)
        sort = pieces[_sort_of(part, text, select, label) if text else "other"]
        if previous and sort and touches(previous.runs[-1], part.runs[0]):
            sort[-1] += text
        elif sort and not (any(map(str.isalnum, text)) and any(map(str.isalnum, sort[-1]))):
            sort[-1] += f" {text}"
        else:
            sort.append(text)
        previous = part
    return ", ".join(pieces["value"]) or (None if pieces["doubt"] else ""), " ".join(pieces["prompt"])


def _sort_of(part: Draft, text: str, select: Draft, label: str) -> str:
    run, field = part.runs[0], select.input
    path = [above for above in (run, *ancestors(run)) if select.node.holds(above)]
    inner = [above for above in path if above is not select.node]
    # Some mark the place of a placeholder, and draw the value there in full ink.
    if any(map(_is_a_placeholder, path)) and (text == label or not _is_in_full_ink(part)):
        return "prompt"
    if any(above.tag in ("label", "kbd") or not _AFFIXES.isdisjoint(markup.hints_of(above)) for above in inner):
        return "other"
    if field and label.startswith(text) and text != field.value:
        return "other" if text == label else "doubt"
    return "doubt" if field and _may_adorn(field, run, text) else "value"


def _may_adorn(field: Node, run: Node, text: str) -> bool:
    """What follows a place to type in, or is as short as a unit, may be no part of the value."""
    is_typed_in = field.drawn and field.box.width > 24 and "readonly" not in field.attributes
    is_a_unit = len(text) <= 3 and text == text.upper() and not text.isdigit()
    return is_typed_in and not run.box.intersection(field.box) and (run.start > field.start or is_a_unit)


def _texts(select: Draft) -> Iterator[Draft]:
    """Those that show in its box. An open list hangs outside it, or has a role."""
    pending = [select]
    while pending:
        draft = pending.pop()
        if draft.visible and draft.role not in ("icon", "list", "option", "menu"):
            if draft.runs and draft.box.share_in(select.box.grown(2)) > 0.5:
                yield draft
            pending.extend(reversed(draft.children))


def _is_in_full_ink(text: Draft) -> bool:
    ink, ground = (text.legible.colour, text.legible.background) if text.legible else (None, None)
    return ink is not None and ground is not None and not is_pale(ink, ground)


def _is_a_placeholder(node: Node) -> bool:
    """By a class, an id, or a flag such as `data-placeholder`."""
    flags = " ".join(name for name, value in node.attributes.items() if value in ("", "true") and "-" in name)
    return "placeholder" in (*markup.hints_of(node), *markup.words_in(flags))
