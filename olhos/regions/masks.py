"""Masks: what an element paints is greyed, and what is painted above it is not."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from PIL import Image

from olhos.regions.covers import PICTURES
from olhos.regions.markup import descendants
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
        self._hiding: dict[Node, list[Box]] = {}
        self.grey = [self._apply(*one, owner, near) for one, owner in zip(shown, self.owners, strict=True)]
        for owner in elements.values():
            _mask_unseen_parts(owner)
        painted = [part for parts in self.grey for part in parts]
        opened = (box for box, parts in zip(self.boxes, self.grey, strict=True) if parts != [box])
        self.unmasked = tuple(part for box in opened for part in box.without(painted))

    def _apply(self, mask: Mask, box: Box, owner: Node | None, near: Sequence[Node]) -> list[Box]:
        """Mark the nodes that a mask hides, and return its grey parts."""
        touched = [node for node in near if node.box.intersection(box)]
        above = dict.fromkeys(node for node in touched if owner and _is_above(node, owner))
        grey = box.without(part for node in above for part in _painted(node, box, mask.greyed))
        for node in touched:
            parts, least = (grey, 0.02) if node in above else ([box], 0)
            if any(node.box.share_in(part) > least for part in parts):
                self._hiding.setdefault(node, []).extend(parts)
                node.masked = True
        return grey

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


def _mask_unseen_parts(owner: Node) -> None:
    """What a masked element holds out of sight must not be stored either."""
    for node in (owner, *descendants(owner)):
        node.masked |= node.css is not None and owner.paints_with(node) and not node.shown_box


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
