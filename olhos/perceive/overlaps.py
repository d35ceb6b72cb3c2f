"""Which boxes overlap, and by how much."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np

from olhos.screen import Box

Edge = Literal["left", "top", "right", "bottom"]

LEAST = 1.75  # 2 px, less what sub-pixel layout takes off it. Neighbours overlap by 1 px to share a border.
_MOST_NEIGHBOURS, _PATCH = 48, 64 * 64  # to so much area: a heap of thousands is found without trying its every pair


def depth(box: Box | None) -> float:
    """How far two boxes reach into each other, given their intersection."""
    return min(box.width, box.height) if box else 0.0


def overhangs(box: Box, frame: Box) -> dict[Edge, float]:
    """How far a box reaches past each side of a frame; negative where it stays inside."""
    return {
        "left": frame.x - box.x,
        "top": frame.y - box.y,
        "right": box.right - frame.right,
        "bottom": box.bottom - frame.bottom,
    }


def meeting(boxes: Sequence[Box], spans: Sequence[tuple[int, int]] = ()) -> list[tuple[int, int, Box]]:
    """Each pair of indices whose boxes overlap by 2 px or more, the lower first, with what they share.

    Two boxes whose `spans` overlap, as those of a thing and of its descendant do, make no pair.
    """
    if not boxes:
        return []
    order = np.argsort([box.y for box in boxes], kind="stable")
    left, top, width, height = np.array(boxes, float)[order].T.copy()
    right = left + width
    first, last = np.array(spans or [(index, index) for index in range(len(boxes))])[order].T.copy()
    ends = np.searchsorted(top, top + height - LEAST, "right").tolist()
    pairs = []
    for at, (index, end) in enumerate(zip(order.tolist(), ends, strict=True)):
        if end <= at + 1:
            continue
        box, below = boxes[index], slice(at + 1, end)
        near = (left[below] <= box.right - LEAST) & (right[below] >= box.x + LEAST)
        near &= (first[below] > last[at]) | (last[below] < first[at])
        for other in order[below][near][: _MOST_NEIGHBOURS * (1 + int(box.area / _PATCH))].tolist():
            if (shared := box.intersection(boxes[other])) and depth(shared) >= LEAST:
                pairs.append((min(index, other), max(index, other), shared))
    return sorted(pairs, key=lambda pair: (pair[1], pair[0]))


def meeting_across(some: Sequence[Box], others: Sequence[Box]) -> Iterator[tuple[int, int]]:
    """The pairs that overlap, as an index into each list."""
    for first, second, _ in meeting([*some, *others]):
        if first < len(some) <= second:
            yield first, second - len(some)
