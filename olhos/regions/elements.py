"""The elements behind the regions, each with a name for a selector and its computed style."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from olhos.elements import USUAL_STYLE
from olhos.regions.tree import Node
from olhos.screen import Box, Element, Mouse

# An id or a class with more digits, or of greater length, is likely made by a program: unsteady, and perhaps a secret.
_WRITTEN = re.compile(r"(?=.{1,32}$)[a-z_][a-z_-]*(\d[a-z_-]*){0,2}", re.IGNORECASE | re.ASCII)
_TAG = re.compile(r"(::)?[a-z][a-z\d-]*")
_ADDRESS = re.compile(r"url\(.*", re.DOTALL)  # it may hold a token, or a whole picture
_LONGEST_VALUE = 120


class ElementTable:
    """Holds the elements that have a region, those above them, and their siblings that take up room in the area."""

    def __init__(self, nodes: Sequence[Node], drawn: Iterable[Node], area: Box) -> None:
        self._in_page = Counter(name for node in nodes if not node.tag.startswith("#") for name in _names(node))
        self._numbers: dict[Node, int] = {}
        self._styles: dict[str, int] = {}
        self._style_numbers: dict[int, int] = {}
        self.elements: list[Element] = []
        holders: set[Node] = set()
        for node in drawn:
            above: Node | None = node
            while above and above not in holders:
                holders.add(above)
                above = above.parent
        for node in nodes:
            if node in holders and node.children:
                self._add_children(node, holders, area)

    @property
    def styles(self) -> tuple[str, ...]:
        return tuple(self._styles)

    def number_of(self, node: Node | None) -> int | None:
        """Of the node, or of the nearest element above it."""
        while node and node not in self._numbers:
            node = node.parent
        return self._numbers[node] if node else None

    def _add_children(self, parent: Node, holders: set[Node], area: Box) -> None:
        if not (children := [child for child in parent.children if not child.tag.startswith("#")]):
            return
        names = [_names(child) for child in children]
        among_siblings = Counter(name for own in names for name in own)
        above, place = self.number_of(parent), 0
        for child, own in zip(children, names, strict=True):
            place += not child.tag.startswith("::")
            if child not in holders and not (child.css and child.box.grown(1).intersection(area)):
                continue
            name = min(own, key=self._in_page.__getitem__)
            is_unique = self._in_page[name] == 1 and name[0] not in ":*"
            name += f":nth-child({place})" * (among_siblings[name] > 1 or name == "*")
            self._numbers[child] = len(self.elements)
            box = child.box if child.css else None
            self.elements.append(Element(above, name, is_unique, box, self._style(child)))

    @property
    def mouse(self) -> Mouse:
        numbers = self._numbers.items()
        over = tuple(number for node, number in numbers if node.is_pointed_at)
        return Mouse(over, tuple(number for node, number in numbers if node.resting) if over else ())

    def _style(self, node: Node) -> int | None:
        if (css := node.css and (node.resting or node.css)) is None:
            return None
        if id(css) not in self._style_numbers:
            self._style_numbers[id(css)] = self._styles.setdefault(_written(css), len(self._styles))
        return self._style_numbers[id(css)]


def _names(node: Node) -> list[str]:
    """The ways to select it, the most telling first."""
    tag, attributes = node.tag if _TAG.fullmatch(node.tag) else "*", node.attributes
    if not attributes:
        return [tag]
    own_id = [f"{tag}#{attributes['id']}"] if _WRITTEN.fullmatch(attributes.get("id", "")) else []
    classes = dict.fromkeys(filter(_WRITTEN.fullmatch, attributes.get("class", "").split()))
    return [*own_id, *(f"{tag}.{name}" for name in classes), tag]


def _written(css: Mapping[str, str]) -> str:
    values = {name: css.get(name, usual) for name, usual in USUAL_STYLE.items()}
    for side in ("top", "bottom", "left"):  # without a border, its colour only follows the text's
        if values[f"border-{side}-width"] == "0px":
            values[f"border-{side}-color"] = ""
    return ";".join(
        f"{name}:{_ADDRESS.sub('url(…)', value).replace(';', ' ')[:_LONGEST_VALUE]}"
        for name, value in values.items()
        if value != USUAL_STYLE[name]
    )
