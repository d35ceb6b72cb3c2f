"""The things that are painted over others."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from olhos.regions.css import Css
from olhos.regions.inheritance import own_quad, own_shapes
from olhos.regions.shapes import Inside, Points, Shape, in_all
from olhos.regions.tree import Node
from olhos.screen import Box

PICTURES = frozenset({"img", "video", "canvas", "iframe", "frame", "embed", "object"})
_CELL = 128  # of the grid that finds the layers over a box
_MOST_CELLS = 64
_OPAQUE = 0.88
_TRANSLUCENT = 0.15


@dataclass(slots=True, eq=False)
class Layer:
    node: Node
    z: int
    box: Box
    shapes: tuple[Shape, ...]  # that it keeps within
    alpha: float  # before its opacity and its ancestors'
    doubtful: bool  # a picture or an odd shape, taken as opaque until text is seen through it

    def hides(self, node: Node) -> bool:
        """What is faded together with it, it hides as if neither were."""
        opacity = self.node.opacity
        group = self.node.effects.group
        while group and group.parent and not group.holds(node):
            group = None if group.effects.lifted is group else group.parent.effects.group
        return self.alpha * opacity / (group.opacity if group and group.opacity else 1) >= _OPAQUE

    @property
    def tints(self) -> bool:
        return not self.doubtful and self.alpha * self.node.opacity >= _TRANSLUCENT

    def holds(self, xs: Points, ys: Points) -> Inside:
        return in_all(self.box, self.shapes, xs, ys)


class Covers:
    def __init__(self, nodes: Sequence[Node]) -> None:
        layers = sorted(filter(None, map(_as_layer, nodes)), key=lambda layer: layer.z, reverse=True)
        self._all, self._large = _Table(layers), _Table([layer for layer in layers if _is_large(layer.box)])
        self._grid: dict[tuple[int, int], list[Layer]] = defaultdict(list)
        for layer in layers:
            for cell in () if _is_large(layer.box) else _cells(layer.box):
                self._grid[cell].append(layer)

    def over(self, node: Node, box: Box) -> list[Layer]:
        """What is painted later in this part of a node, other than its own content."""
        if _is_large(box):
            return self._all.over(node, box)
        found = dict.fromkeys(self._large.over(node, box))
        for cell in _cells(box):
            for layer in self._grid.get(cell, ()):
                if layer.z <= node.z:
                    break
                found[layer] = None
        return sorted(_meeting(found, node, box), key=lambda layer: layer.z, reverse=True)


class _Table:
    """Layers that are searched all at once, the last painted first. In a grid, each large one would fill it."""

    def __init__(self, layers: Sequence[Layer]) -> None:
        self._layers = layers
        rows = [(one.z, one.box.y, one.box.bottom, one.node.start, id(one.node.effects.lifted)) for one in layers]
        self._columns = np.array(rows, float).reshape(-1, 5).T.copy()

    def over(self, node: Node, box: Box) -> list[Layer]:
        if not self._layers or self._layers[0].z <= node.z:
            return []
        z, top, bottom, start, lifted = self._columns
        own = (node.start <= start) & (start <= node.end) & (lifted == id(node.effects.lifted))
        near = np.flatnonzero((z > node.z) & (top < box.bottom) & (bottom > box.y) & ~own)
        return _meeting((self._layers[at] for at in near.tolist()), node, box)


def _meeting(layers: Iterable[Layer], node: Node, box: Box) -> list[Layer]:
    return [layer for layer in layers if layer.box.intersection(box) and not node.paints_with(layer.node)]


def _is_large(box: Box) -> bool:
    return (box.width / _CELL + 1) * (box.height / _CELL + 1) > _MOST_CELLS


def _as_layer(node: Node) -> Layer | None:
    css = node.css
    if css is None or node.tag == "#text":
        return None
    picture = node.tag in PICTURES and node.document is None
    if not (css.filled or css.blurs_behind or picture) or not node.drawn:
        return None
    if css["display"] == "inline" and css["position"] == "static" and not (picture or node.stacks or node.document):
        return None  # its box is that of all its lines, and holds the text around it
    effects = node.effects
    if document := _canvas_of(node):  # it fills the window, under all else
        if document.parent is None:
            return None
        z, box, shapes = document.z, document.clip.box, (*document.clip.shapes, *effects.cuts)
    elif shown := node.shown_box:
        z, box, shapes = node.z, shown, (*node.clip.shapes, *effects.cuts, *own_shapes(node, own_quad(node)))
    else:
        return None
    if css.blurs_behind or css.fill_alpha >= _OPAQUE:
        return Layer(node, z, box, shapes, 1 if css.blurs_behind else css.fill_alpha, _is_irregular(node, css))
    if picture or css["background-image"] != "none":
        return Layer(node, z, box, shapes, 1, doubtful=True)
    return Layer(node, z, box, shapes, css.fill_alpha, doubtful=False)


def _is_irregular(node: Node, css: Css) -> bool:
    """Whether it may leave parts of its shape unpainted."""
    wraps = css["display"] == "inline" and node.tag not in PICTURES
    return wraps or node.effects.uncertain or node.effects.thinned or css["mix-blend-mode"] != "normal"


def _canvas_of(node: Node) -> Node | None:
    """The document to which an element gives its background."""
    root = node if node.tag == "html" else node.parent if node.tag == "body" else None
    if root is None or root.css is None or (root is not node and root.css.filled):
        return None
    return root.parent if root.parent and root.parent.window else None


def _cells(box: Box) -> Iterator[tuple[int, int]]:
    for row in range(int(box.y // _CELL), int(box.bottom // _CELL) + 1):
        for column in range(int(box.x // _CELL), int(box.right // _CELL) + 1):
            yield column, row
