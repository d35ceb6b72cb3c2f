"""The value that a select of the page's own making draws."""

from __future__ import annotations

from collections.abc import Iterator

from olhos.capture.regions import meaning
from olhos.capture.regions.controls import ancestors
from olhos.capture.regions.drafts import Draft, touches
from olhos.capture.regions.tree import Node
from olhos.colour import is_pale


def drawn_value(select: Draft, label: str) -> tuple[str, str]:
    """Its value and its placeholder. The box may hold its label too, and signs such as an arrow."""
    values: list[str] = []
    prompts: list[str] = []
    previous: Node | None = None
    for part in _texts(select):
        text, run = " ".join(part.text.split()), part.runs[0]
        path = [above for above in (run, *ancestors(run)) if select.node.holds(above)]
        is_its_label = select.input is not None and label.startswith(text) and text != select.input.value
        # Some mark the place of a placeholder, and draw the value there in full ink.
        if any(map(_is_a_placeholder, path)) and (text == label or not _is_in_full_ink(part)):
            prompts.append(text)
        elif previous and values and touches(previous, run):
            values[-1] += text
        elif not (is_its_label or any(above.tag == "label" and above is not select.node for above in path)):
            values.append(text)
        previous = part.runs[-1]
    worded = [text for text in values if any(map(str.isalnum, text))]
    return ", ".join(worded), " ".join(prompts)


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
    ink, ground = (text.reading.colour, text.reading.background) if text.reading else (None, None)
    return ink is not None and ground is not None and not is_pale(ink, ground)


def _is_a_placeholder(node: Node) -> bool:
    """By a class, an id, or a flag such as `data-placeholder`."""
    flags = " ".join(name for name, value in node.attributes.items() if value in ("", "true") and "-" in name)
    return "placeholder" in (*meaning.hints_of(node), *meaning.words_in(flags))
