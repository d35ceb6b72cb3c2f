"""Measuring boxes against each other."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal

from olhos.screen import Box

Side = Literal["left", "top", "right", "bottom"]

LEAST = 1.75  # 2 px, less what sub-pixel layout takes off it. Neighbours overlap by 1 px to share a border.
_CELL = 64
_MOST_NEIGHBOURS = 48  # in one cell: a heap of thousands is found without trying its every pair


def depth(box: Box | None) -> float:
    """How far two boxes reach into each other, given their intersection."""
    return min(box.width, box.height) if box else 0.0


def overhangs(box: Box, frame: Box) -> dict[Side, float]:
    """How far a box reaches past each side of a frame; negative where it stays inside."""
    return {
        "left": frame.x - box.x,
        "top": frame.y - box.y,
        "right": box.right - frame.right,
        "bottom": box.bottom - frame.bottom,
    }


def meeting(boxes: Sequence[Box]) -> Iterator[tuple[int, int, Box]]:
    """Each pair of indices whose boxes overlap by 2 px or more, the lower first, with what they share."""
    grid: dict[tuple[int, int], list[int]] = defaultdict(list)
    for index, box in enumerate(boxes):
        near: set[int] = set()
        for row in range(int(box.y // _CELL), int(box.bottom // _CELL) + 1):
            for column in range(int(box.x // _CELL), int(box.right // _CELL) + 1):
                cell = grid[column, row]
                near.update(cell[-_MOST_NEIGHBOURS:])
                cell.append(index)
        left, top, right, bottom = box.x + LEAST, box.y + LEAST, box.right - LEAST, box.bottom - LEAST
        for other in sorted(near):
            x, y, width, height = boxes[other]
            if x <= right and y <= bottom and x + width >= left and y + height >= top:
                shared = box.intersection(boxes[other])
                if shared and depth(shared) >= LEAST:
                    yield other, index, shared


def meeting_across(some: Sequence[Box], others: Sequence[Box]) -> Iterator[tuple[int, int]]:
    """The pairs that overlap, as an index into each list."""
    for first, second, _ in meeting([*some, *others]):
        if first < len(some) <= second:
            yield first, second - len(some)
