"""A snapshot's columns as one tree across all frames, placed in the capture's coordinates."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from olhos.capture.regions.css import Css, number
from olhos.capture.snapshot import STYLES, Snapshot
from olhos.screen import Box

_ELEMENT, _TEXT = 1, 3
_FAR = 1e7
_NOWHERE = Box(-_FAR, -_FAR, 0, 0)


class Clip(NamedTuple):
    """The window through which a node shows, and the ancestors that frame it, innermost first."""

    box: Box
    owner: Node | None = None
    outer: Clip | None = None


_SHUT = Clip(_NOWHERE)


@dataclass(slots=True, eq=False, repr=False)
class Node:
    tag: str  # "#text" for text, "::before" and the like for pseudo-elements
    parent: Node | None
    ids: dict[str, Node]  # of its document
    attributes: dict[str, str]
    children: list[Node] = field(default_factory=list)
    source_text: str = ""
    value: str = ""
    facts: tuple[str, ...] = ()  # checked, selected, focused, mixed, broken
    css: Css | None = None  # None where it has no layout
    box: Box = _NOWHERE
    lines: list[tuple[Box, str]] = field(default_factory=list)
    layer: tuple[float, ...] = ()  # paint order, frame by frame
    behind: float | None = None  # under a negative z-index: the layer that it is painted just below
    opacity: float = 1.0
    filtered: bool = False  # its CSS colours are not the painted ones
    blurred: bool = False
    clip: Clip = _SHUT
    inner_clips: tuple[Clip, Clip, Clip] = (_SHUT,) * 3  # for in-flow, absolute and fixed descendants
    masked: bool = False

    @property
    def drawn(self) -> bool:
        return self.css is not None and self.opacity > 0.04 and self.css["visibility"] == "visible"

    @property
    def shown_box(self) -> Box | None:
        return self.box.intersection(self.clip.box)

    def holds(self, other: Node | None) -> bool:
        while other is not None and other is not self:
            other = other.parent
        return other is self


def read_nodes(snapshot: Snapshot, area: Box) -> list[Node]:
    """Every node, parents before their children."""
    nodes: list[Node] = []
    pending = [_Document(snapshot, 0, None, Clip(Box(0, 0, area.width, area.height)), (-area.x, -area.y))]
    while pending:
        pending.extend(pending.pop().read(nodes))
    return nodes


class _Document:
    def __init__(
        self, snapshot: Snapshot, index: int, owner: Node | None, window: Clip, origin: tuple[float, float]
    ) -> None:
        self.snapshot, self.owner, self.window = snapshot, owner, window
        self.data = snapshot.reply["documents"][index]
        self.strings: list[str] = [*snapshot.reply["strings"], ""]  # index -1 means empty
        self.left, self.top = origin
        if owner:
            self.left -= self.data.get("scrollOffsetX", 0) / snapshot.factor
            self.top -= self.data.get("scrollOffsetY", 0) / snapshot.factor

    def read(self, into: list[Node]) -> list[_Document]:
        """Add this document's nodes, and return its frames."""
        nodes = self._nodes()
        self._lay_out(nodes)
        for node in nodes:
            self._inherit(node)
        into.extend(nodes)
        frames = [(nodes[i], self.snapshot, index) for i, index in self._sparse("contentDocumentIndex").items()]
        if self.snapshot.frames:
            owners = zip(nodes, self.data["nodes"]["backendNodeId"], strict=True)
            frames += [(node, frame, 0) for node, key in owners if (frame := self.snapshot.frames.get(key))]
        return [_frame(*frame) for frame in frames if frame[0].drawn and frame[0].shown_box]

    def _sparse(self, name: str) -> dict[int, Any]:
        column = self.data["nodes"].get(name, {"index": []})
        return dict(zip(column["index"], column.get("value", column["index"]), strict=True))

    def _nodes(self) -> list[Node]:
        columns, strings = self.data["nodes"], self.strings
        nodes: list[Node] = []
        ids: dict[str, Node] = {}
        names = ("parentIndex", "nodeType", "nodeName", "nodeValue", "attributes")
        for parent_index, kind, name, text, pairs in zip(*(columns[name] for name in names), strict=True):
            parent = nodes[parent_index] if parent_index >= 0 else self.owner
            attributes = {strings[pairs[i]]: strings[pairs[i + 1]] for i in range(0, len(pairs), 2)}
            node = Node(strings[name].lower() if kind in (_ELEMENT, _TEXT) else "#other", parent, ids, attributes)
            if kind == _TEXT:
                node.source_text = strings[text]
            if "id" in attributes:
                ids.setdefault(attributes["id"], node)
            if parent:
                parent.children.append(node)
            nodes.append(node)
        for index, kind in self._sparse("pseudoType").items():
            node = nodes[index]
            node.tag = f"::{strings[kind]}"
            if node.tag == "::after" and node.parent:  # Chrome lists it before the children that it follows
                node.parent.children.remove(node)
                node.parent.children.append(node)
        for index, value in (self._sparse("inputValue") | self._sparse("textValue")).items():
            nodes[index].value = strings[value]
        self._add_facts(nodes)
        return nodes

    def _add_facts(self, nodes: list[Node]) -> None:
        keys, snapshot = self.data["nodes"]["backendNodeId"], self.snapshot
        sources = self._sparse("currentSourceURL")
        for fact, indices in {
            "checked": self._sparse("inputChecked"),
            "selected": self._sparse("optionSelected"),
            "focused": [i for i, key in enumerate(keys) if key in snapshot.focused],
            "mixed": [i for i, key in enumerate(keys) if key in snapshot.mixed],
            "broken": [i for i, url in sources.items() if self.strings[url] in snapshot.broken_images],
        }.items():
            for index in indices:
                nodes[index].facts += (fact,)

    def _lay_out(self, nodes: list[Node]) -> None:
        layout, strings = self.data["layout"], self.strings
        styles: dict[tuple[int, ...], Css] = {}
        prefix = self.owner.layer if self.owner else ()
        columns = (layout[name] for name in ("nodeIndex", "styles", "bounds", "paintOrders"))
        for index, values, bounds, order in zip(*columns, strict=True):
            node = nodes[index]
            if node.css is None and values:  # a pseudo-element's further entries are its text
                key = tuple(values)
                if key not in styles:
                    styles[key] = Css(zip(STYLES, (strings[value] for value in values), strict=True))
                node.css, node.box, node.layer = styles[key], self._box(bounds), (*prefix, order)
        boxes = self.data["textBoxes"]
        units: dict[int, bytes] = {}  # ranges count UTF-16 units
        for index, bounds, start, length in zip(
            *(boxes[n] for n in ("layoutIndex", "bounds", "start", "length")), strict=True
        ):
            if index not in units:
                units[index] = strings[layout["text"][index]].encode("utf-16-le", "replace")
            # A line ends with the space that it broke at, so that joining the lines gives back the text.
            end = 2 * (start + length)
            spaced = units[index][end : end + 2] in (b" \0", b"\n\0", b"\t\0")
            text = units[index][2 * start : end].decode("utf-16-le", "ignore") + " " * spaced
            nodes[layout["nodeIndex"][index]].lines.append((self._box(bounds), text))

    def _box(self, bounds: list[float]) -> Box:
        factor = self.snapshot.factor
        x, y, width, height = bounds
        return Box(
            round(x / factor + self.left, 2),
            round(y / factor + self.top, 2),
            round(width / factor, 2),
            round(height / factor, 2),
        )

    def _inherit(self, node: Node) -> None:
        parent, css = node.parent, node.css
        clips = (self.window,) * 3 if parent is None or parent is self.owner else parent.inner_clips
        node.clip, node.inner_clips = clips[0], clips
        if parent:
            node.opacity, node.filtered, node.blurred = parent.opacity, parent.filtered, parent.blurred
            node.behind = parent.behind if parent is not self.owner else None
            node.layer = node.layer or parent.layer
        if css is None:
            return
        if node.tag != "#text":  # text repeats its parent's style
            node.opacity *= 0 if css.clipped_to_nothing else css.opacity
            node.filtered |= css["filter"] != "none"
            node.blurred |= css.blurs_itself
            _pass_clips_down(node, css, clips)
            # Chrome numbers a negative z-index after the layer whose content it lies under.
            if node.behind is None and parent and css["z-index"].startswith("-") and node.layer > parent.layer > ():
                node.behind = parent.layer[-1]
        if node.behind is not None:
            node.layer = (*node.layer[:-1], node.behind - 1 / (2 + node.layer[-1]))


def _pass_clips_down(node: Node, css: Css, clips: tuple[Clip, Clip, Clip]) -> None:
    """Overflow clips only the descendants whose containing block is inside it."""
    _, absolute, fixed = clips
    node.clip = inner = {"absolute": absolute, "fixed": fixed}.get(css["position"], clips[0])
    across, down = css.clipped_axes
    if (across or down) and not _scrolls_the_window(node):
        box = _padding_box(node, css)
        x, width = (box.x, box.width) if across else (-_FAR, 2 * _FAR)
        y, height = (box.y, box.height) if down else (-_FAR, 2 * _FAR)
        inner = Clip(Box(x, y, width, height).intersection(inner.box) or _NOWHERE, node, inner)
    positioned = css["position"] != "static" or css.holds_fixed
    node.inner_clips = (inner, inner if positioned else absolute, inner if css.holds_fixed else fixed)


def _scrolls_the_window(node: Node) -> bool:
    root = node.parent.css if node.tag == "body" and node.parent else None
    return node.tag == "html" or (root is not None and root.clipped_axes == (False, False))


def _padding_box(node: Node, css: Css) -> Box:
    left, top, right, bottom = css.borders
    return Box(node.box.x + left, node.box.y + top, node.box.width - left - right, node.box.height - top - bottom)


def _frame(owner: Node, snapshot: Snapshot, index: int) -> _Document:
    assert owner.css is not None
    box = _padding_box(owner, owner.css)
    window = Clip(box.intersection(owner.clip.box) or _NOWHERE, owner, owner.clip)
    origin = (box.x + number(owner.css["padding-left"]), box.y + number(owner.css["padding-top"]))
    return _Document(snapshot, index, owner, window, origin)
