"""What scrolling would show. There are no pixels of it, so its styles stand in for them."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from olhos.colour import blend, commonest
from olhos.regions.blind_spots import contents_of, fixed_bars, scroll_axes
from olhos.regions.css import parse_colour
from olhos.regions.masks import Masks
from olhos.regions.tree import FAR, NOWHERE, Clip, Node
from olhos.regions.visibility import Covering, LegibleText, Visibility
from olhos.screen import Box, Rgb


class VisibilityBeyond(Visibility):
    """Opens the window and every scroller. What showed whole is still judged by the pixels."""

    reach = FAR

    def __init__(self, nodes: Sequence[Node], pixels: NDArray[np.uint8], scale: float, masks: Masks) -> None:
        super().__init__(nodes, pixels, scale, masks)
        self._grounds: dict[Node | None, Rgb] = {None: commonest(pixels[::8, ::8])}
        opened, bars = _opened_clips(nodes), fixed_bars(nodes)
        for node in nodes:
            clip = opened[node.clip]
            gained = (whole := node.box.intersection(clip.box)) and whole.share_in(node.clip.box.grown(0.5)) < 0.999
            gained = gained or any(_lies_under(node, bar) for bar in bars)
            if node.css and gained:
                if not node.shown_box:  # many pages fade a part in when it is scrolled to
                    node.effects = node.effects._replace(opacity=1.0)
                node.clip, node.facts = clip, (*node.facts, "beyond")

    def background(self, node: Node, box: Box) -> Rgb | None:
        return self._ground(node) if "beyond" in node.facts else super().background(node, box)

    def ink(self, node: Node, box: Box) -> tuple[Rgb | None, Rgb | None]:
        if "beyond" not in node.facts:
            return super().ink(node, box)
        ground = self._ground(node)
        return self.text_colour(node, ground, Covering()) or (0, 0, 0), ground

    def cover(self, node: Node, boxes: Sequence[Box]) -> Covering:
        if "beyond" not in node.facts:
            return super().cover(node, boxes)
        return Covering(dimmed=super().cover(node, [self.area]).dimmed)  # a dialog's backdrop moves with the window

    def read(self, node: Node) -> LegibleText:
        if "beyond" not in node.facts:
            return super().read(node)
        text = "".join(letters for line, letters in node.lines if line.intersection(node.clip.box))
        return LegibleText("" if node.masked else text, self.cover(node, ()), *self.ink(node, node.box))

    def _ground(self, node: Node) -> Rgb:
        path: list[Node] = []
        above: Node | None = node
        while above and above not in self._grounds:
            path.append(above)
            above = above.parent
        ground = self._grounds[above]
        for each in reversed(path):
            colour, alpha = parse_colour(each.css["background-color"] if each.css and each.tag != "#text" else "")
            self._grounds[each] = ground = blend(colour, alpha, ground) if colour else ground
        return ground


def _lies_under(node: Node, bar: Node) -> bool:
    return node.z < bar.z and not bar.holds(node) and not node.holds(bar) and node.box.intersection(bar.box) is not None


def _opened_clips(nodes: Sequence[Node]) -> dict[Clip, Clip]:
    opened: dict[Clip, Clip] = {}
    for clip, content in contents_of(nodes).items():  # the outer ones come first
        outer = clip.outer and opened.get(clip.outer, clip.outer)
        box = (clip.own.intersection(outer.box) if outer else clip.own) or NOWHERE
        across, down = scroll_axes(clip) if clip.owner else (clip is nodes[0].clip,) * 2
        if box.area:
            # Nothing can be scrolled to before the start of the flow, which is where pages put what they hide.
            left, top = (min(edge, own) for edge, own in zip(content.flow.edges, box[:2], strict=False))
            box = box._replace(x=left, width=FAR) if across else box
            box = box._replace(y=top, height=FAR) if down else box
        opened[clip] = Clip(box, box, clip.owner, outer) if box != clip.box else clip
    return opened
