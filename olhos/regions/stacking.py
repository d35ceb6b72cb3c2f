"""The order in which nodes are painted. Chrome tells that of its layers; within one, it follows CSS 2, E.2."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from olhos.regions.tree import Node

_REPLACED = frozenset({"img", "video", "canvas", "svg", "iframe", "frame", "embed", "object"})


@dataclass(slots=True, eq=False)
class _StackingGroup:
    """An element that is painted in one go, and its content in the order of the passes."""

    node: Node
    is_behind: bool = False  # its stacking context paints it before its own blocks
    blocks: list[Node] = field(default_factory=list)
    floats: list[_StackingGroup] = field(default_factory=list)
    inlines: list[Node | _StackingGroup] = field(default_factory=list)
    layers: list[_StackingGroup] = field(default_factory=list)  # of a stacking context


def put_in_order(nodes: Sequence[Node]) -> None:
    """Number the tree for `holds`, and give each node its `z` and `outline_z`."""
    z = 0
    todo: list[Node | _StackingGroup | list[Node]] = [_sorted_into_groups(nodes[0])]
    while todo:
        step = todo.pop()
        z += 1
        if isinstance(step, Node):
            step.z = z
        elif isinstance(step, list):
            for node in step:
                node.outline_z = z
        else:
            step.layers.sort(key=lambda layer: layer.node.paint_order)
            below = [layer for layer in step.layers if layer.is_behind]
            above = [layer for layer in step.layers if not layer.is_behind]
            outlined = [step.node, *step.blocks, *(one for one in step.inlines if isinstance(one, Node))]
            order: list[Node | _StackingGroup | list[Node]] = [
                step.node,
                *below,
                *step.blocks,
                *step.floats,
                *step.inlines,
            ]
            todo += reversed([*order, outlined, *above])
    for node in reversed(nodes):
        node.end = node.children[-1].end if node.children else node.start


def _sorted_into_groups(root: Node) -> _StackingGroup:
    top = _StackingGroup(root)
    pending = [(child, top, top, top, False) for child in reversed(root.children)]
    count = 0
    while pending:
        node, group, context, document, is_item = pending.pop()
        node.start = count = count + 1
        css = node.css
        if node.window:
            group.inlines.append(group := _StackingGroup(node))
            context = document = group
        elif css is None:
            pass
        elif node.tag == "#text":
            group.inlines.append(node)
        elif node.stacks or css["position"] != "static":
            is_lifted = node.effects.lifted is node
            has_z_index = node.stacks and (is_item or css["position"] != "static")  # on others it has no effect
            group = _StackingGroup(node, is_behind=has_z_index and not is_lifted and css["z-index"][:1] == "-")
            (document if is_lifted else context).layers.append(group)
            context = group if node.stacks else context
        elif is_item or css["display"].startswith("inline-") or node.tag in _REPLACED:
            group.inlines.append(group := _StackingGroup(node))
        elif css["float"] not in ("none", ""):
            group.floats.append(group := _StackingGroup(node))
        else:
            (group.inlines if css["display"] == "inline" or node.lines else group.blocks).append(node)
        if node.children:
            items = css["display"].endswith(("flex", "grid")) if css else is_item
            pending += [(child, group, context, document, items) for child in reversed(node.children)]
    return top
