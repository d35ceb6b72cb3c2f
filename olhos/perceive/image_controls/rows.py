"""The rows of data in an image: bands between lines or stripes of one width, whose texts stand in columns."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby, pairwise

import cv2
import numpy as np

from olhos.screen import Box, Screen

_FAINTEST_STRIPE = 5
_FEWEST = 3  # rows, and columns


def find_rows(screen: Screen, font_size: float) -> Iterator[Box]:
    for rules in _rules_by_width(screen, font_size):
        bands = [Box(a.x, a.centre[1], a.width, b.centre[1] - a.centre[1]) for a, b in pairwise(rules)]
        bands = [band for band in bands if band.height > font_size]
        cells = [_cells(screen, band) if band.height <= 7 * font_size else [] for band in bands]
        alike = [_share_columns(upper, lower, font_size) for upper, lower in pairwise(cells)]
        for is_table, pairs in groupby(range(len(alike)), key=alike.__getitem__):
            first, *others = pairs
            if is_table and len(others) + 2 >= _FEWEST:
                # The first band is taken for the header, unless one stands over it.
                over = _cells(screen, bands[first].moved(0, -bands[first].height))
                header = not _share_columns(over, cells[first], font_size)
                yield from bands[first + header : others[-1] + 2]


def _rules_by_width(screen: Screen, font_size: float) -> list[list[Box]]:
    """Long level edges, from the top, in sets that begin and end together."""
    grey = cv2.cvtColor(screen.pixels, cv2.COLOR_RGB2GRAY)
    steps = (cv2.absdiff(grey[1:], grey[:-1]) >= _FAINTEST_STRIPE).astype(np.uint8)
    size = max(1, round(font_size * screen.scale))
    steps = cv2.morphologyEx(steps, cv2.MORPH_OPEN, np.ones((1, 2 * size + 1), np.uint8))
    steps = cv2.morphologyEx(steps, cv2.MORPH_CLOSE, np.ones((1, size // 4 * 2 + 1), np.uint8))  # where lines cross
    sets: list[list[Box]] = []
    for measure in cv2.connectedComponentsWithStats(steps)[2][1:].tolist():
        rule = Box(*(side / screen.scale for side in Box(*measure[:4]).moved(0, 0.5)))
        if rule.width >= 15 * font_size and rule.height < font_size / 2:
            for rules in sets:
                if max(abs(rules[0].x - rule.x), abs(rules[0].right - rule.right)) < font_size / 2:
                    rules.append(rule)
                    break
            else:
                sets.append([rule])
    return [sorted(rules, key=lambda rule: rule.y) for rules in sets]


def _cells(screen: Screen, band: Box) -> list[Box]:
    return [region.box for region in screen.regions if region.box.share_in(band) > 0.7]


def _share_columns(upper: list[Box], lower: list[Box], font_size: float) -> bool:
    def lines_up(a: Box, b: Box) -> bool:
        return min(abs(a.x - b.x), abs(a.right - b.right), abs(a.centre[0] - b.centre[0])) < font_size / 3

    shared = sorted((box for box in upper if any(lines_up(box, other) for other in lower)), key=lambda box: box.x)
    columns = sum(right.x > left.right for left, right in pairwise(shared)) + bool(shared)
    return columns >= _FEWEST
