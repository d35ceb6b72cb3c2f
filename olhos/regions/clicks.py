"""Where a click at each control would land, by the order of painting. A layer need not show to take clicks."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from olhos.regions import markup
from olhos.regions.css import number
from olhos.regions.drafts import Draft
from olhos.regions.tree import Node
from olhos.screen import CONTROL_ROLES, TICK_ROLES, Box

_SHARES = (0.5, 0.25, 0.75)  # of a control's width, at which it is tried
_LOWEST_WINDOW = 300
_ROUND = 16  # px or per cent of a radius, from which a corner may hold the point
_BATCH = 64  # controls that are held against the nodes of their stretch of the page at once


class Reach(NamedTuple):
    """Both are empty where it is in doubt."""

    is_reached: bool = False  # at its middle, or beside the blocker
    blocker: str = ""  # what takes a click at its middle


def reaches_of(drafts: Sequence[Draft], nodes: Sequence[Node], labels: Mapping[Node, Node]) -> dict[Draft, Reach]:
    controls = sorted((d for d in drafts if d.visible and _takes_clicks(d)), key=lambda draft: draft.box.y)
    targets = sorted(_targets(nodes), key=lambda target: -target[0].z) if controls else []
    left, top, width, height = np.array([box for _, box in targets]).reshape(-1, 4).T
    right, bottom, reaches = left + width, top + height, {}
    # On a full page, a sheet over the first window would come along as the page scrolls.
    sheets = [(node, box) for node, box in targets if node.css and node.css["position"] == "fixed" and box.y <= 0]
    sheets = [
        (node, box)
        for node, box in sheets
        if box.height >= _LOWEST_WINDOW and box.width > 0.9 * nodes[0].clip.own.width
    ]
    controls = [d for d in controls if not any(d.box.centre[1] >= box.bottom and d.node.z < n.z for n, box in sheets)]
    for start in range(0, len(controls), _BATCH):
        batch = controls[start : start + _BATCH]
        x, y = np.array([point for draft in batch for point in _points(draft)]).T[:, :, None]
        (near,) = np.nonzero((top <= y.max()) & (bottom > y.min()))
        hits = (left[near] <= x) & (x < right[near]) & (top[near] <= y) & (y < bottom[near])
        tops = [targets[near[row.argmax()]][0] if row.any() else None for row in hits]
        for at, draft in enumerate(batch):
            reaches[draft] = _reach(draft, tops[at * len(_SHARES) : (at + 1) * len(_SHARES)], labels)
    return reaches


def _takes_clicks(draft: Draft) -> bool:
    is_pointed_at = bool(draft.runs) and draft.node.css is not None and draft.node.css["cursor"] == "pointer"
    return (draft.role in CONTROL_ROLES or is_pointed_at) and "beyond" not in draft.node.facts


def _targets(nodes: Sequence[Node]) -> Iterator[tuple[Node, Box]]:
    for node in nodes:
        css = node.css
        if css is None or node.inert or css["pointer-events"] == "none" or css["visibility"] != "visible":
            continue
        if node.effects.vanished == "turned":
            continue
        # The box of an inline element that wraps holds its neighbours too, so its text stands for it.
        is_a_wrapper = css["display"] == "inline" and node.children and node.tag != "svg" and not node.document
        is_a_wrapper = is_a_wrapper and css["position"] == "static"
        for box in [line for line, _ in node.lines] or ([] if is_a_wrapper else [node.box]):
            if shown := box.intersection(node.clip.box):
                yield node, shown


def _points(draft: Draft) -> list[tuple[float, float]]:
    is_inline = draft.node.css is not None and draft.node.css["display"] == "inline"
    parts = (draft.node, *markup.descendants(draft.node)) if is_inline and draft.role not in TICK_ROLES else ()
    lines = (line.intersection(draft.box) for part in parts for line, letters in part.lines if letters.strip())
    box = next(filter(None, lines), draft.box)
    return [(box.x + share * box.width, box.centre[1]) for share in _SHARES]


def _reach(draft: Draft, tops: Sequence[Node | None], labels: Mapping[Node, Node]) -> Reach:
    node = draft.node
    # A click on the label, or on what is drawn for a hidden input, is one on the field.
    own = (node, labels.get(draft.input or node), node.parent if node.tag == "#text" else None)
    strangers = [top for top in tops if top and not any(each and _leads_to(top, each) for each in own)]
    if tops[0] not in strangers:
        return Reach(is_reached=tops[0] is not None)
    if _may_pass_it_on(strangers[0], draft):
        return Reach()
    blocker = strangers[0].parent if strangers[0].tag.startswith(("#", "::")) and strangers[0].parent else strangers[0]
    while (
        blocker.ids is not node.ids and blocker.parent and not blocker.document
    ):  # what is in a frame goes by the frame
        blocker = blocker.parent
    name = blocker.attributes.get("id") or next(iter(blocker.attributes.get("class", "").split()), "")
    sign = "#" if blocker.attributes.get("id") else "."
    return Reach(len(strangers) < len(tops), blocker.tag + f"{sign}{name[:40]}" * bool(name))


def _leads_to(top: Node, taker: Node) -> bool:
    """A link in a label keeps its clicks."""
    return taker.holds(top) and not (taker.tag == "label" and any(each.tag == "a" for each in _and_above(top)))


def _and_above(node: Node) -> list[Node]:
    return [each for each in (node, node.parent, node.parent and node.parent.parent) if each]


def _may_pass_it_on(top: Node, draft: Draft) -> bool:
    """A part of the same widget or a link over a link may do the control's work, and a shape may have a hole there."""
    if top.quad or top.effects.cuts or top.effects.uncertain or top.clip.shapes:
        return True
    corner = top.css["border-radius"].partition(" ")[0] if top.css and top.tag != "#text" else ""
    stands_in = top.tag in ("input", "select") or "onclick" in top.attributes
    if number(corner) >= _ROUND or (stands_in and top.box.area < 3 * draft.box.area):
        return True
    widget = draft.node.parent
    is_a_part = widget is not None and widget.holds(top) and widget.box.area < 2 * draft.box.area
    if is_a_part and (draft.role not in ("button", "link") or top.holds(draft.node)):
        return True
    return draft.role != "button" and any(each.tag in ("a", "label") for each in _and_above(top))
