"""Finding the things that meet a box without looking at all of them."""

from collections.abc import Iterable
from typing import Generic, TypeVar

import numpy as np
import shapely

from olhos.screen import Box

T = TypeVar("T")

_TOUCH = 1e-9  # Shapely counts boxes that only touch as meeting


class BoxIndex(Generic[T]):
    def __init__(self, entries: Iterable[tuple[Box, T]]) -> None:
        self._entries = [(box, entry) for box, entry in entries if box.area]
        edges = np.array([(box.x, box.y, box.right, box.bottom) for box, _ in self._entries]).reshape(-1, 4)
        self._tree = shapely.STRtree(shapely.box(*edges.T))

    def meeting(self, box: Box) -> list[T]:
        """Those that share some area with the box, in the order in which they were given."""
        inner = shapely.box(box.x + _TOUCH, box.y + _TOUCH, box.right - _TOUCH, box.bottom - _TOUCH)
        return [self._entries[number][1] for number in np.sort(self._tree.query(inner)).tolist()] if box.area else []
