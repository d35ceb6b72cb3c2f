"""A snapshot's columns as one tree across all frames."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from olhos.regions.css import Css, number
from olhos.regions.inheritance import framed, inherit, own_shapes, padding_quad
from olhos.regions.raw import ALL_STYLES, Snapshot
from olhos.regions.shapes import UPRIGHT, Quad
from olhos.regions.stacking import put_in_order
from olhos.regions.tree import Clip, Node
from olhos.screen import Box

_ELEMENT, _TEXT = 1, 3


def read_nodes(snapshot: Snapshot, area: Box, every_frame: bool = False) -> list[Node]:
    """Every node, parents before their children. A frame that is out of sight is read only with `every_frame`."""
    nodes: list[Node] = []
    pending = [_Document(snapshot, 0, None, area)]
    while pending:
        pending.extend(pending.pop().read(nodes, every_frame))
    put_in_order(nodes)
    return nodes


class _Document:
    def __init__(self, snapshot: Snapshot, index: int, owner: Node | None, area: Box) -> None:
        self.snapshot, self.owner, self.area = snapshot, owner, area
        self.data = snapshot.reply["documents"][index]
        self.strings: list[str] = [*snapshot.reply["strings"], ""]  # index -1 means empty
        self.frame: Quad | None = None
        if owner is None:
            whole = Box(0, 0, area.width, area.height)
            self.window, self.left, self.top = Clip(whole, whole), -area.x, -area.y
            return
        quad = self._viewport(owner)
        self.window = framed(owner.clip, owner, quad.bounds, own_shapes(owner, quad))
        self.left, self.top = (-self.data.get(f"scrollOffset{axis}", 0) / snapshot.factor for axis in "XY")
        if quad.axes == UPRIGHT:
            self.left, self.top = self.left + quad.x, self.top + quad.y
        else:
            self.frame = quad

    def _viewport(self, owner: Node) -> Quad:
        assert owner.css is not None
        quad = padding_quad(owner, owner.css)
        left, top = number(owner.css["padding-left"]), number(owner.css["padding-top"])
        width, height = quad.width - left, quad.height - top
        if (layout := self.data["layout"])["nodeIndex"][:1] == [0]:  # the document's own box leaves out all padding
            inner = [side / self.snapshot.factor for side in layout["bounds"][0][2:]]
            width, height = min(width, inner[0]), min(height, inner[1])
        return quad.part(left, top, width, height)

    def read(self, into: list[Node], every_frame: bool) -> list[_Document]:
        """Add this document's nodes, and return its frames."""
        nodes = self._nodes()
        self._lay_out(nodes)
        root = nodes[0]
        fixed = self.window if self.owner else Clip(self.window.box, self.window.own)  # it does not scroll
        root.window, root.clip, root.inner_clips = self.window, self.window, (self.window, self.window, fixed)
        root.cut_short = self.strings[self.data.get("documentURL", -1)].partition("#")[0] in self.snapshot.cut_short
        if owner := self.owner:
            root.effects, root.layer = owner.effects._replace(matrix=None, facing=None), owner.layer
        for node in nodes[1:]:
            inherit(node, root, self.frame)
        into.extend(nodes)
        frames = [(self.snapshot, index, nodes[i]) for i, index in self._sparse("contentDocumentIndex").items()]
        if self.snapshot.frames:
            owners = zip(nodes, self.data["nodes"]["backendNodeId"], strict=True)
            frames += [(frame, 0, node) for node, key in owners if (frame := self.snapshot.frames.get(key))]
        return [_Document(*f, self.area) for f in frames if f[2].drawn and (every_frame or f[2].shown_box)]

    def _sparse(self, name: str) -> dict[int, Any]:
        column = self.data["nodes"].get(name, {"index": []})
        return dict(zip(column["index"], column.get("value", column["index"]), strict=True))

    def _nodes(self) -> list[Node]:
        columns, strings = self.data["nodes"], self.strings
        nodes: list[Node] = []
        ids: dict[str, list[Node]] = {}
        no_attributes: dict[str, str] = {}
        tags = {name: strings[name].lower() for name in set(columns["nodeName"])}
        names = ("parentIndex", "nodeType", "nodeName", "nodeValue", "attributes", "backendNodeId")
        for parent_index, kind, name, text, pairs, key in zip(*(columns[name] for name in names), strict=True):
            parent = nodes[parent_index] if parent_index >= 0 else self.owner
            node = Node(tags[name] if kind in (_ELEMENT, _TEXT) else "#other", parent, ids, no_attributes)
            if kind == _TEXT:
                node.source_text = strings[text]
            elif pairs:
                node.attributes = {strings[pairs[i]]: strings[pairs[i + 1]] for i in range(0, len(pairs), 2)}
                if "id" in node.attributes:
                    ids.setdefault(node.attributes["id"], []).append(node)
            if implied := self.snapshot.implied.get(key):
                node.attributes = implied | node.attributes
            if self.snapshot.pointed:
                node.is_pointed_at, node.resting = key in self.snapshot.pointed, self.snapshot.resting.get(key)
            if self.owner is None:
                node.key = key
            if parent:
                parent.children.append(node)
                node.inert = (
                    parent.inert or "inert" in node.attributes or parent.attributes.get("aria-disabled") == "true"
                )
                is_disabling = parent.tag == "fieldset" and "disabled" in parent.attributes and node.tag != "legend"
                node.in_disabled_fieldset = parent is not self.owner and (parent.in_disabled_fieldset or is_disabling)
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

        def among(known: frozenset[int]) -> list[int]:
            return [i for i, key in enumerate(keys) if key in known] if known else []

        for fact, indices in {
            "checked": self._sparse("inputChecked"),
            "selected": self._sparse("optionSelected"),
            "focused": among(snapshot.focused),
            "mixed": among(snapshot.mixed),
            "malformed": among(snapshot.malformed),
            "refused": among(snapshot.refused),
            "sideways": among(snapshot.sideways or frozenset()),
            "animated": among(snapshot.animated),
            "broken": [i for i, url in sources.items() if self.strings[url] in snapshot.broken_images],
        }.items():
            for index in indices:
                nodes[index].facts += (fact,)

    def _lay_out(self, nodes: list[Node]) -> None:
        layout, strings = self.data["layout"], self.strings
        styles: dict[tuple[int, ...], Css] = {}
        prefix = self.owner.layer if self.owner else ()
        layers = {order: (*prefix, order) for order in set(layout["paintOrders"])}
        contexts = set(layout.get("stackingContexts", {"index": ()})["index"])
        columns = (layout[name] for name in ("nodeIndex", "styles", "bounds", "paintOrders"))
        for entry, (index, values, bounds, order) in enumerate(zip(*columns, strict=True)):
            node = nodes[index]
            if node.css is None and values:  # a pseudo-element's further entries are its text
                if (css := styles.get(key := tuple(values))) is None:
                    css = styles[key] = Css(zip(ALL_STYLES, (strings[value] for value in values), strict=False))
                node.css, node.box, node.layer = css, self._box(bounds), layers[order]
                node.paint_order, node.stacks = order, entry in contexts or css.surely_stacks
        boxes = self.data["textBoxes"]
        units: dict[int, bytes] = {}  # ranges count UTF-16 units
        lines: dict[int, list[tuple[Box, str]]] = defaultdict(list)
        for index, bounds, start, length in zip(
            *(boxes[n] for n in ("layoutIndex", "bounds", "start", "length")), strict=True
        ):
            if index not in units:
                units[index] = strings[layout["text"][index]].encode("utf-16-le", "replace")
            # A line ends with the space that it broke at, so that joining the lines gives back the text.
            end = 2 * (start + length)
            spaced = units[index][end : end + 2] in (b" \0", b"\n\0", b"\t\0")
            text = units[index][2 * start : end].decode("utf-16-le", "ignore") + " " * spaced
            lines[layout["nodeIndex"][index]].append((self._box(bounds), text))
        for index, found in lines.items():
            nodes[index].lines = found

    def _box(self, bounds: list[float]) -> Box:
        factor = self.snapshot.factor
        x, y, width, height = bounds
        # As round(…, 2), at a third of its cost.
        return Box(
            (100 * (x / factor + self.left) + 0.5) // 1 / 100,
            (100 * (y / factor + self.top) + 0.5) // 1 / 100,
            (100 * width / factor + 0.5) // 1 / 100,
            (100 * height / factor + 0.5) // 1 / 100,
        )
