"""Whether a node shows: what is painted over it, which of its letters are left, and its colours on screen."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from olhos.capture.regions.css import parse_colour
from olhos.capture.regions.nodes import Node
from olhos.colour import blend, commonest
from olhos.screen import Box, Rgb, pixel_slices

_CELL = 128  # of the grid that finds the layers over a box
_OPAQUE = 0.88
_TRANSLUCENT = 0.15
_FAINTEST_INK = 10  # per channel, against the background
_READABLE_HEIGHT = 0.55  # the share of a line's height that must show
_SMALLEST_TEXT = 4
_PICTURES = frozenset({"img", "video", "canvas", "iframe", "embed", "object"})


@dataclass(frozen=True, slots=True)
class Cover:
    """What is painted over a node."""

    nodes: tuple[Node, ...] = ()
    share: float = 0.0
    dimmed: bool = False


@dataclass(frozen=True, slots=True)
class Reading:
    """What can be read of a node's text."""

    text: str  # empty where none of it shows
    cover: Cover
    colour: Rgb | None = None
    background: Rgb | None = None


@dataclass(slots=True, eq=False)
class _Layer:
    node: Node
    box: Box
    opaque: bool
    doubtful: bool  # a picture or an odd shape, taken as opaque until text is seen through it


class Sight:
    def __init__(self, nodes: Sequence[Node], pixels: NDArray[np.uint8], scale: float, masks: Sequence[Box]) -> None:
        self._pixels, self._scale, self.masks = pixels, scale, masks
        self.area = Box(0, 0, pixels.shape[1] / scale, pixels.shape[0] / scale)
        self._grid: dict[tuple[int, int], list[_Layer]] = defaultdict(list)
        for layer in sorted(filter(None, map(_as_layer, nodes)), key=lambda layer: layer.node.layer, reverse=True):
            for cell in _cells(layer.box):
                self._grid[cell].append(layer)
        for node in nodes:
            if node.lines and node.drawn:
                self._look_through_pictures(node)
            if masks and node.css and any(node.box.intersection(mask) for mask in masks):
                node.masked = True

    def background(self, box: Box) -> Rgb | None:
        patch = self._patch(box)
        return commonest(patch) if patch.size else None

    def ink(self, box: Box) -> tuple[Rgb | None, Rgb | None]:
        """The colour that stands out most in a box, None if nothing does, and the colour behind it."""
        patch = self._patch(box)
        if not patch.size:
            return None, None
        background = commonest(patch)
        flat = patch.reshape(-1, 3)
        distance = np.abs(flat - np.array(background, np.int16)) @ np.ones(3, np.int16)
        red, green, blue = flat[distance.argmax()].tolist()
        faint = max(abs(a - b) for a, b in zip((red, green, blue), background, strict=True)) < _FAINTEST_INK
        return None if faint else (red, green, blue), background

    def cover(self, node: Node, boxes: Sequence[Box]) -> Cover:
        return _cover(boxes, self._over(node, Box.around(boxes)))

    def read(self, node: Node) -> Reading:
        assert node.css is not None
        shown = [box for line, _ in node.lines if (box := line.intersection(node.clip.box))]
        if not shown:
            return Reading("", Cover())
        layers = self._over(node, Box.around(shown))
        cover = _cover(shown, layers)
        blocks = [*(layer.box for layer in layers if layer.opaque), *self.masks]
        text = "".join(_letters_left(line, letters, node.clip.box, blocks) for line, letters in node.lines)
        clear = [box for box in shown if not any(box.share_in(block) > 0.5 for block in blocks)]
        ink, background = self.ink(max(clear or shown, key=lambda box: box.area))
        colour, alpha = parse_colour(node.css["-webkit-text-fill-color"])
        if colour is None or background is None or alpha == 0 or node.filtered or cover.dimmed:
            colour = ink
        else:
            colour = blend(colour, alpha * node.opacity, background)
        # Transparent letters show only where a background is clipped to them.
        inkless = ink is None or node.blurred or (alpha == 0 and not _has_gradient(node))
        return Reading("" if inkless else re.sub(r"…[\s…]*…", "…", text), cover, colour, background)

    def _patch(self, box: Box) -> NDArray[np.uint8]:
        return self._pixels[pixel_slices(box, self._scale)]

    def _over(self, node: Node, box: Box) -> list[_Layer]:
        found: dict[_Layer, None] = {}
        for cell in _cells(box):
            for layer in self._grid.get(cell, ()):
                if layer.node.layer <= node.layer:
                    break
                found[layer] = None
        return [o for o in found if o.box.intersection(box) and not node.holds(o.node) and not o.node.holds(node)]

    def _look_through_pictures(self, node: Node) -> None:
        box = node.lines[0][0].intersection(node.clip.box)
        if node.css is None or box is None or not (layers := self._over(node, box)):
            return
        colour, _ = parse_colour(node.css["-webkit-text-fill-color"])
        if colour is None or any(o.opaque and not o.doubtful and box.share_in(o.box) > 0.5 for o in layers):
            return
        for layer in layers:
            part = box.intersection(layer.box)
            if layer.doubtful and layer.opaque and part and part.area > 0.5 * box.area:
                layer.opaque = not _shows_letters(self._patch(part), colour)


def _as_layer(node: Node) -> _Layer | None:
    css = node.css
    if css is None or node.tag == "#text" or not (css.filled or css.blurs_behind or node.tag in _PICTURES):
        return None
    if not node.drawn or not (box := node.shown_box):
        return None
    if css.blurs_behind or css.fill_alpha * node.opacity >= _OPAQUE:
        return _Layer(node, box, opaque=True, doubtful=css.irregular)
    if (node.tag in _PICTURES or css["background-image"] != "none") and node.opacity >= _OPAQUE:
        return _Layer(node, box, opaque=True, doubtful=True)
    return _Layer(node, box, opaque=False, doubtful=False) if css.fill_alpha * node.opacity >= _TRANSLUCENT else None


def _cells(box: Box) -> Iterator[tuple[int, int]]:
    for row in range(int(box.y // _CELL), int(box.bottom // _CELL) + 1):
        for column in range(int(box.x // _CELL), int(box.right // _CELL) + 1):
            yield column, row


def _cover(boxes: Sequence[Box], layers: Sequence[_Layer]) -> Cover:
    if not layers:
        return Cover()
    whole = Box.around(boxes)
    dimmed = any(not layer.opaque and not layer.doubtful and whole.share_in(layer.box) > 0.9 for layer in layers)
    opaque = [layer for layer in layers if layer.opaque and any(box.intersection(layer.box) for box in boxes)]
    if not opaque:
        return Cover(dimmed=dimmed)
    covered = sum(box.area * _share_under(box, [layer.box for layer in opaque]) for box in boxes)
    return Cover(tuple(layer.node for layer in opaque), round(covered / sum(box.area for box in boxes), 3), dimmed)


def _share_under(box: Box, blocks: Sequence[Box]) -> float:
    steps = (np.arange(32) + 0.5) / 32
    xs, ys = box.x + steps * box.width, box.y + steps * box.height
    under = np.zeros((len(steps), len(steps)), bool)
    for block in blocks:
        under |= np.outer((block.y <= ys) & (ys <= block.bottom), (block.x <= xs) & (xs <= block.right))
    return float(under.mean())


def _letters_left(line: Box, letters: str, window: Box, blocks: Sequence[Box]) -> str:
    """The part of a line that shows, with an ellipsis for what is cut. Letters are taken as equally wide."""
    shown = line.intersection(window)
    if shown is None or shown.height < max(_READABLE_HEIGHT * line.height, _SMALLEST_TEXT):
        return " "
    parts = [p for b in blocks if (p := line.intersection(b)) and p.height > (1 - _READABLE_HEIGHT) * line.height]
    if not parts and shown.width >= line.width - 2:
        return letters
    body = letters.rstrip()
    middles = (line.x + (i + 0.5) * line.width / len(body) for i in range(len(body)))
    kept = [shown.x <= x <= shown.right and not any(p.x <= x <= p.right for p in parts) for x in middles]
    if not any(keep and not letter.isspace() for letter, keep in zip(body, kept, strict=True)):
        return " "
    return "".join(letter if keep else "…" for letter, keep in zip(body, kept, strict=True)) + letters[len(body) :]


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
