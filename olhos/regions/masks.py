"""Masks: what an element paints is greyed, and what is painted above it is not."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from PIL import Image

from olhos.regions.covers import PICTURES
from olhos.regions.raw import Mask
from olhos.regions.tree import Node
from olhos.screen import Box, pixel_slices

_MASK_COLOUR = (128, 128, 128)
_SLIVER = 2  # a neighbour that reaches in no further only touches it
_VEIL = 0.9  # the share of a mask under a translucent thing that only dims it


class Masks:
    """`boxes` are the masks, and `unmasked` the parts of them that stay as they were drawn."""

    def __init__(self, masks: Sequence[Mask], nodes: Sequence[Node], area: Box) -> None:
        wanted = {mask.element for mask in masks if mask.element}
        elements = {node.key: node for node in nodes if node.key in wanted} if wanted else {}
        shown = [(mask, box) for mask in masks if (box := mask.box.intersection(area))]
        self.boxes = tuple(box for _, box in shown)
        self.owners = [elements.get(mask.element or 0) for mask, _ in shown]
        near = [node for node in nodes if node.css and node.box.intersection(area)] if shown else []
        touched = [[node for node in near if node.box.intersection(box)] for box in self.boxes]
        # What lies above one masked element may be, or be under, another.
        self.grey: list[list[Box]] = []
        for (mask, box), owner, inside in zip(shown, self.owners, touched, strict=True):
            above = [node for node in inside if owner and _is_above(node, owner)]
            self.grey.append(box.without(part for node in above for part in _painted(node, box, mask.greyed)))
        self._hiding: dict[Node, list[Box]] = {}
        for box, owner, inside, grey in zip(self.boxes, self.owners, touched, self.grey, strict=True):
            for node in inside:
                parts = grey if owner and _is_above(node, owner) else [box]
                if any(node.box.share_in(part) > (0 if parts is not grey else 0.02) for part in parts):
                    self._hiding.setdefault(node, []).extend(parts)
                    node.masked = True
        for owner in filter(None, elements.values()):  # nor is what it holds out of sight to be stored
            pending = [owner]
            while pending:
                pending += (node := pending.pop()).children
                node.masked |= node.css is not None and owner.paints_with(node) and not node.shown_box
        painted = [part for parts in self.grey for part in parts]
        opened = (box for box, parts in zip(self.boxes, self.grey, strict=True) if parts != [box])
        self.unmasked = tuple(part for box in opened for part in box.without(painted))

    def hiding(self, node: Node) -> Sequence[Box]:
        """The boxes in which nothing of this node is to be read."""
        return self._hiding.get(node, ())


def paint_masks(image: Image.Image, boxes: Iterable[Box], scale: float) -> tuple[Box, ...]:
    """Paint over the boxes, and return the parts of them that lie on the image."""
    whole = Box(0, 0, image.width / scale, image.height / scale)
    masks = tuple(part for box in boxes if (part := box.intersection(whole)))
    for rows, columns in (pixel_slices(mask, scale) for mask in masks):
        image.paste(_MASK_COLOUR, (columns.start, rows.start, columns.stop, rows.stop))
    return masks


def _is_above(node: Node, owner: Node) -> bool:
    return node.z > owner.outline_z and not owner.paints_with(node)


def _painted(node: Node, mask: Box, greyed: bool) -> list[Box]:
    """The parts of a mask on which a node above it is seen."""
    css = node.css
    if css is None or not node.drawn:
        return []
    element = node.tag != "#text"
    opaque = element and css.fill_alpha * node.opacity == 1 and not (node.quad and node.quad.slanted)
    boxes = [line for line, letters in node.lines if letters.strip()] if greyed else []
    if opaque:
        boxes.append(node.box)
    elif greyed and element and (css.paints or node.tag in PICTURES or node.tag in ("svg", "input")):
        boxes += [node.box] * (mask.share_in(node.box) < _VEIL)
    parts = ((shown := box.intersection(node.clip.box)) and shown.intersection(mask) for box in boxes)
    return [_snapped(part) for part in parts if part and min(part.width, part.height) > _SLIVER]


def _snapped(box: Box) -> Box:
    left, top = round(box.x), round(box.y)
    return Box(left, top, round(box.right) - left, round(box.bottom) - top)
