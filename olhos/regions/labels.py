"""Accessible names, which may stand anywhere in the document."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence

from olhos.regions.markup import descendants, source_text
from olhos.regions.tree import Node

_LONGEST = 300
_LABELABLE = ("input", "select", "textarea", "button", "meter", "progress")


class Names:
    def __init__(self, nodes: Sequence[Node]) -> None:
        self.labels: dict[Node, Node] = {}
        for label in (node for node in nodes if node.tag == "label"):
            inside = (n for n in descendants(label) if n.tag in _LABELABLE and n.attributes.get("type") != "hidden")
            if field := _with_id(label, label.attributes.get("for", "")) or min(inside, key=_is_a_button, default=None):
                self.labels.setdefault(field, label)

    def of(self, node: Node, role: str | None) -> str:
        attributes = node.attributes
        if node.masked:
            return ""
        named = (_with_id(node, key) for key in attributes.get("aria-labelledby", "").split())
        # A select often names its own value too.
        sources = [each for each in named if each and not (role == "select" and node.holds(each))]
        if not sources and not attributes.get("aria-label", "").strip() and node in self.labels:
            sources = [self.labels[node]]
        if node.tag == "svg":
            sources += [child for child in node.children if child.tag == "title"]
        name = " ".join(source_text(source, without=node) for source in sources).strip()
        name = name or attributes.get("aria-label") or attributes.get("alt") or attributes.get("title") or ""
        if not name and role in ("button", "link", "alert", "progress"):  # text kept for screen readers
            name = " ".join(source_text(child) for child in node.children if child.css and child.css.clipped_to_nothing)
        return " ".join(name.split())[:_LONGEST]


def _is_a_button(node: Node) -> bool:
    """Beside a field, a label's button only clears or reveals it."""
    return node.tag == "button"


def _with_id(referrer: Node, key: str) -> Node | None:
    """Each shadow root has ids of its own, and a snapshot does not part them: the nearest in the tree is meant."""
    bearers = referrer.ids.get(key, [])
    above: Node | None = referrer
    while above and len(bearers) > 1:
        at = bisect_left(bearers, above.start, key=lambda node: node.start)
        if at < len(bearers) and above.holds(bearers[at]):
            return bearers[at]
        above = above.parent
    return next(iter(bearers), None)
