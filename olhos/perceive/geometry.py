"""How two boxes lie."""

from __future__ import annotations

import math

from olhos.screen import Box


def gap(first: Box, second: Box) -> float:
    across = max(first.x - second.right, second.x - first.right, 0)
    down = max(first.y - second.bottom, second.y - first.bottom, 0)
    return math.hypot(across, down)


def on_one_line(first: Box, second: Box) -> bool:
    return min(first.bottom, second.bottom) - max(first.y, second.y) > 0.5 * min(first.height, second.height)


def in_one_column(first: Box, second: Box) -> bool:
    return min(first.right, second.right) - max(first.x, second.x) > 0.3 * min(first.width, second.width)
