"""Text in the order in which it is drawn, which CSS can make another than that of the markup."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from olhos.perceive.geometry import on_one_line
from olhos.screen import Region

Children = dict[int | None, list[Region]]

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_MOST_TEXTS = 30  # above that, the parts are a page's layout and not one statement
_SLACK = 2  # px by which neighbours may overlap


def put_in_drawn_order(children: Children, regions: Sequence[Region]) -> None:
    """Sorts the siblings that stand in one line or in one stack. `regions` come parents first."""
    texts: dict[int | None, int] = {}
    leftwards: set[int | None] = set()  # the regions that hold letters of such a script
    for region in reversed(regions):
        texts[region.parent] = texts.get(region.parent, 0) + texts.get(region.id, 0) + bool(region.text)
        if region.id in leftwards or _RIGHT_TO_LEFT.search(region.text):
            leftwards.update((region.id, region.parent))
    for holder, parts in children.items():
        if len(parts) > 1 and 1 < texts.get(holder, 0) <= _MOST_TEXTS:
            worded = [at for at, part in enumerate(parts) if part.text or texts.get(part.id)]
            ordered = _as_drawn([parts[at] for at in worded], leftwards)
            for at, part in zip(worded, ordered, strict=True):
                parts[at] = part


def _as_drawn(parts: list[Region], leftwards: set[int | None]) -> list[Region]:
    down = sorted(parts, key=lambda part: part.box.y)
    if all(upper.box.bottom <= lower.box.y + _SLACK for upper, lower in pairwise(down)):
        return down
    across = sorted(parts, key=lambda part: part.box.x)
    if not all(a.box.right <= b.box.x + _SLACK and on_one_line(a.box, b.box) for a, b in pairwise(across)):
        return parts
    if not leftwards:
        return across
    # On a page of two directions, only the markup tells where a mixed line begins.
    return across[::-1] if all(part.id in leftwards for part in parts) else parts
