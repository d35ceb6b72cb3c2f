"""The blind spots of a page that a script has read: closed shadow roots and CSS counters."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from olhos.regions.tree import Node
from olhos.screen import CONTROL_ROLES, PICTURE_ROLES, BlindSpot, Box, Region, Screen, pixel_slices, relabelled

_MARK = "olhos:unread"  # set by snapshot.js
_NOTES = {
    "shadow": "a script cannot read what is drawn there, as in a closed shadow root: check it in Chromium",
    "counter": "a script cannot read a CSS counter: check it in Chromium",
}
_EDGE = 40  # the step in a channel between two pixels that makes an edge
_FEWEST_EDGES = 12  # fewer than one letter has
_SMALLEST = 6  # pixels of the smallest box that can hold a letter


def with_unread_spots(screen: Screen, nodes: Sequence[Node]) -> Screen:
    marked = [
        (why, box)
        for node in nodes
        if (why := node.attributes.get(_MARK)) in _NOTES and node.drawn and (box := node.shown_box)
        if min(box.width, box.height) >= _SMALLEST
    ]
    unexplained = _unexplained_edges(screen) if marked else np.zeros((0, 0), bool)
    spots = (
        BlindSpot("script", box, note=_NOTES[why])
        for why, box in marked
        if why == "counter" or unexplained[pixel_slices(box.grown(-1), screen.scale)].sum() >= _FEWEST_EDGES
    )
    return relabelled(screen, blind_spots=(*screen.blind_spots, *spots))


def _unexplained_edges(screen: Screen) -> NDArray[np.bool_]:
    """Where the colour jumps from left to right, and no region says why."""
    pixels = screen.pixels
    steps = np.maximum(pixels[:, 1:], pixels[:, :-1]) - np.minimum(pixels[:, 1:], pixels[:, :-1])
    edges: NDArray[np.bool_] = steps.max(axis=2) >= _EDGE
    for box in (*screen.masks, *(box for region in screen.regions for box in _explained_by(region))):
        edges[pixel_slices(box.grown(2), screen.scale)] = False
    return edges


def _explained_by(region: Region) -> Iterator[Box]:
    box, style = region.box, region.style
    if region.role in CONTROL_ROLES | PICTURE_ROLES | {"progress"} or style.picture:
        yield box
    yield from region.lines
    if region.role == "item":  # its marker hangs outside it
        yield Box(box.x - 2 * style.font_size, box.y, 2 * style.font_size, 2 * style.font_size)
    if style.filled or style.border or style.shadow:
        side, corner = 4.0, min(style.radius, box.height / 2, box.width / 2)
        for x, inward in ((box.x, 0), (box.right, 1)):
            yield Box(x - inward * side, box.y, side, box.height)
            for y in (box.y, box.bottom - corner):
                yield Box(x - inward * corner, y, corner, corner)
