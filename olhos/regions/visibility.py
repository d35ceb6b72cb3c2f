"""Whether a node shows: what is painted over it, which of its letters are left, and its colours on screen."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from olhos.colour import blend, commonest
from olhos.regions.covers import Covers, Layer
from olhos.regions.css import number, parse_colour
from olhos.regions.masks import Masks
from olhos.regions.shapes import Quad, Shape, in_all, in_box
from olhos.regions.tree import Node
from olhos.screen import Box, Rgb, pixel_slices

_FAINTEST_INK = 10  # per channel, against the background
_ROWS = 20  # of the points at which a letter is tried
_READABLE_HEIGHT = 0.55  # the share of a line's height that must show
_SMALLEST_TEXT = 4
_ROUNDING = 2  # by which a line may be wider than its window


@dataclass(frozen=True, slots=True)
class Covering:
    """What is painted over a node."""

    nodes: tuple[Node, ...] = ()
    share: float = 0.0
    dimmed: bool = False


@dataclass(frozen=True, slots=True)
class LegibleText:
    """What can be read of a node's text."""

    text: str  # empty where none of it shows
    cover: Covering
    colour: Rgb | None = None
    background: Rgb | None = None
    inkless: bool = False  # nothing is in its way, and yet it is not in the pixels


_UNCOVERED = Covering()
_UNREAD = LegibleText("", _UNCOVERED)


class Visibility:
    reach = 400.0  # what lies this close above or below the capture is kept as hidden: it was pushed out, not removed

    def __init__(self, nodes: Sequence[Node], pixels: NDArray[np.uint8], scale: float, masks: Masks) -> None:
        self._pixels, self._scale, self.masks = pixels, scale, masks
        self.area = Box(0, 0, pixels.shape[1] / scale, pixels.shape[0] / scale)
        self._covers = Covers(nodes)
        for node in nodes:
            if node.lines and node.drawn:
                self._look_through_pictures(node)

    def background(self, node: Node, box: Box) -> Rgb | None:
        patch = self._patch(box)
        return commonest(patch) if patch.size else None

    def ink(self, node: Node, box: Box) -> tuple[Rgb | None, Rgb | None]:
        """The colour that stands out most in a box, None if nothing does, and the colour behind it."""
        patch = self._patch(box)
        if not patch.size:
            return None, None
        background = commonest(patch)
        flat = patch.reshape(-1, 3)
        distance = np.abs(flat - np.array(background, np.int16)) @ np.ones(3, np.int16)
        red, green, blue = flat[distance.argmax()].tolist()
        return None if _alike((red, green, blue), background) else (red, green, blue), background

    def cover(self, node: Node, boxes: Sequence[Box]) -> Covering:
        return _cover(node, boxes, self._covers.over(node, Box.around(boxes)))

    def is_cut_away(self, node: Node, box: Box) -> bool:
        """Whether a round or slanted window, or a clip-path, leaves nothing of a box."""
        shapes = _cutting(node, box)
        return bool(shapes) and not in_all(box, shapes, *Quad(*box).grid(32, 32)).any()

    def read(self, node: Node) -> LegibleText:
        assert node.css is not None
        shown = [box for line, _ in node.lines if (box := line.intersection(node.clip.box))]
        if not shown:
            return _UNREAD
        layers = self._covers.over(node, Box.around(shown))
        cover = _cover(node, shown, layers)
        blocks = [layer for layer in layers if layer.hides(node)]
        masks = self.masks.hiding(node)
        quads = node.line_quads or [Quad(*line) for line, _ in node.lines]
        left = [_letters_left(node, quad, *line, blocks, masks) for quad, line in zip(quads, node.lines, strict=True)]
        clear = [box for _, box in left if box]
        largest = max(clear or shown, key=lambda box: box.area)
        ink, background = self.ink(node, largest)
        if background is None or (colour := self.text_colour(node, background, cover)) is None:
            colour = ink
        elif ink and not _is_own_ink(self._patch(largest), colour, background, node.effects.uncertain):
            ink = None
        _, alpha = parse_colour(node.css["-webkit-text-fill-color"])
        # Transparent letters show only by an outline, or where a background is clipped to them.
        is_drawn = alpha > 0 or number(node.css["-webkit-text-stroke-width"]) > 0 or _has_gradient(node)
        inkless = ink is None or node.effects.blurred or not is_drawn
        text = "" if inkless else re.sub(r"…[\s…]*…", "…", "".join(letters for letters, _ in left))
        return LegibleText(text, cover, colour, background, inkless and bool(clear))

    def text_colour(self, node: Node, background: Rgb, cover: Covering) -> Rgb | None:
        """By its style; None where only the pixels can tell."""
        assert node.css is not None
        colour, alpha = parse_colour(node.css["-webkit-text-fill-color"])
        if colour is None or alpha == 0 or node.effects.filtered or cover.dimmed:
            return None
        return blend(colour, alpha * node.opacity, background)

    def _patch(self, box: Box) -> NDArray[np.uint8]:
        return self._pixels[pixel_slices(box, self._scale)]

    def _look_through_pictures(self, node: Node) -> None:
        box = node.lines[0][0].intersection(node.clip.box)
        if node.css is None or box is None or not (layers := self._covers.over(node, box)):
            return
        colour, _ = parse_colour(node.css["-webkit-text-fill-color"])
        hiding = [layer for layer in layers if layer.hides(node)]
        if colour is None or any(not layer.doubtful and _share_under(box, [layer]) > 0.5 for layer in hiding):
            return
        for layer in hiding:
            part = box.intersection(layer.box)
            if layer.doubtful and part and part.area > 0.5 * box.area and _shows_letters(self._patch(part), colour):
                layer.alpha = 0


def _alike(one: Rgb, other: Rgb) -> bool:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]), abs(one[2] - other[2])) < _FAINTEST_INK


def _cutting(node: Node, box: Box) -> list[Shape]:
    return [shape for shape in (*node.clip.shapes, *node.effects.cuts) if shape.may_cut(box)]


def _cover(node: Node, boxes: Sequence[Box], layers: Sequence[Layer]) -> Covering:
    if not layers:
        return _UNCOVERED
    whole = Box.around(boxes)
    dimmed = any(layer.tints and not layer.hides(node) and whole.share_in(layer.box) > 0.9 for layer in layers)
    opaque = [layer for layer in layers if layer.hides(node) and any(box.intersection(layer.box) for box in boxes)]
    if not opaque:
        return Covering(dimmed=dimmed)
    covered = sum(box.area * _share_under(box, opaque) for box in boxes)
    return Covering(tuple(layer.node for layer in opaque), round(covered / sum(box.area for box in boxes), 3), dimmed)


def _share_under(box: Box, layers: Sequence[Layer]) -> float:
    xs, ys = Quad(*box).grid(32, 32)
    under = np.zeros(xs.shape, bool)
    for layer in layers:
        under |= layer.holds(xs, ys)
        if under.all():
            break
    return float(under.mean())


def _letters_left(
    node: Node, quad: Quad, line: Box, letters: str, blocks: Sequence[Layer], masks: Sequence[Box]
) -> tuple[str, Box | None]:
    """The part of a line that shows, with an ellipsis for what is cut, and its box. Letters count as equally wide."""
    shown = line.intersection(node.clip.box)
    a, b, c, d = quad.axes
    across = quad.height * abs(a * d - b * c) / ((a * a + b * b) ** 0.5 or 1)
    if shown is None or across < _SMALLEST_TEXT:
        return " ", None
    shapes = _cutting(node, shown)
    blocks = [block for block in blocks if block.box.intersection(line)]
    whole = shown.width >= line.width - _ROUNDING and shown.height >= line.height - _ROUNDING
    body = letters.rstrip()
    if not body or (whole and not (shapes or blocks or masks)):
        return letters, shown if body else None
    xs, ys = quad.grid(len(body), _ROWS)
    seen = in_all(node.clip.box, shapes, xs, ys)
    for block in blocks:
        seen &= ~block.holds(xs, ys)
    for mask in masks:
        seen &= ~in_box(mask, xs, ys)
    kept = seen.mean(axis=0) >= max(_READABLE_HEIGHT, _SMALLEST_TEXT / across)
    order = kept[::-1] if _runs_leftwards(body) else kept
    if not any(keep and not letter.isspace() for letter, keep in zip(body, order, strict=True)):
        return " ", None
    text = "".join(letter if keep else "…" for letter, keep in zip(body, order, strict=True)) + letters[len(body) :]
    # The longest run of letters that show is where to look for their ink.
    edges = np.flatnonzero(np.diff(kept, prepend=False, append=False)).reshape(-1, 2)
    first, last = edges[np.diff(edges).argmax()].tolist()
    step = quad.width / len(body)
    return text, quad.part(first * step, 0, (last - first) * step, quad.height).bounds.intersection(shown)


def _runs_leftwards(letters: str) -> bool:
    return next((way for way in map(unicodedata.bidirectional, letters) if way in ("L", "R", "AL")), "L") != "L"


def _is_own_ink(patch: NDArray[np.uint8], colour: Rgb, background: Rgb, uncertain: bool) -> bool:
    """Whether what stands out in a text's box can be the text, and is not a rule or an edge that crosses the box."""
    if _alike(colour, background):  # it may show by a shadow or a stroke, or be so heavy as to be the commonest colour
        marked = np.abs(patch - np.array(background, np.int16)).max(axis=2) >= _FAINTEST_INK
        return bool(min(marked.any(axis=0).mean(), marked.any(axis=1).mean()) > 0.3)
    if uncertain:
        contrast = max(abs(a - b) for a, b in zip(colour, background, strict=True))
        return bool((np.abs(patch - np.array(colour, np.int16)).max(axis=2) <= 0.5 * contrast).mean() > 0.01)
    return True


def _shows_letters(patch: NDArray[np.uint8], colour: Rgb) -> bool:
    """Whether a patch looks like text of this colour: strokes near it, on a mostly even ground that is far from it."""
    if not patch.size:
        return False
    ground = np.array(commonest(patch), np.int16)
    contrast = np.abs(ground - colour).max()
    strokes = (np.abs(patch - np.array(colour, np.int16)).max(axis=2) <= 0.4 * contrast).mean()
    even = (np.abs(patch - ground).max(axis=2) <= 16).mean()
    return bool(contrast >= 2 * _FAINTEST_INK and strokes > 0.02 and even > 0.45)


def _has_gradient(node: Node | None) -> bool:
    for _ in range(4):
        if node is None:
            break
        if node.css and "gradient" in node.css["background-image"]:
            return True
        node = node.parent
    return False
