"""What the probe says of a page across a range: at its breakpoints, at even steps, and wherever the layout jumps."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, pairwise

from olhos.capture.resizing import Layout, Suspect, Suspicion

_STEP = 24  # px
_JUMP = 2  # px by which a block grows as the window shrinks; rounding makes less


class Survey:
    """Between two neighbouring samples no query turns and every block only narrows with the window.

    A fault there is at its worst at one of the two, so it cannot hide between them.
    """

    def __init__(self, probe: Callable[[int], Layout], low: int, high: int, breakpoints: Iterable[float]) -> None:
        self._probe, self.low, self.high = probe, low, high
        self._layouts: dict[int, Layout] = {}
        # Which side of a whole number a query takes depends on its operator; the halving below finds the other.
        named = {side for at in breakpoints for side in (math.ceil(at) - 1, math.ceil(at), math.floor(at) + 1)}
        first = sorted(width for width in {high, *range(low, high, _STEP), *named} if low <= width <= high)
        self.at(high)
        gaps = list(pairwise(first))
        while gaps:
            narrow, wide = gaps.pop()
            one, other = self.at(narrow), self.at(wide)
            if wide - narrow > 1 and (one.switches != other.switches or _jumps(one, other)):
                middle = (narrow + wide) // 2
                gaps += [(narrow, middle), (middle, wide)]
        self._samples = sorted(self._layouts)
        self._turns = [(a, b) for a, b in pairwise(self._samples) if self.at(a).switches != self.at(b).switches]
        self.jumps = [b for a, b in pairwise(self._samples) if b - a == 1 and _differ(self.at(a), self.at(b))]

    def at(self, width: int) -> Layout:
        if width not in self._layouts:
            self._layouts[width] = self._probe(width)
        return self._layouts[width]

    def amount(self, suspect: Suspect, width: int) -> float:
        return found.amount if (found := self.at(width).suspects.get(suspect)) else 0.0

    def runs(self, least: float) -> Iterator[tuple[Suspect, dict[int, Suspicion]]]:
        """Each suspect, once for every unbroken run of samples at which it amounts to this much."""
        places: dict[Suspect, list[int]] = defaultdict(list)
        for place, width in enumerate(self._samples):
            for suspect, suspicion in self.at(width).suspects.items():
                if suspicion.amount >= least:
                    places[suspect].append(place)
        for suspect, found in places.items():
            for _, run in groupby(enumerate(found), lambda each: each[1] - each[0]):
                widths = (self._samples[place] for _, place in run)
                yield suspect, {width: self.at(width).suspects[suspect] for width in widths}

    def reach(self, suspect: Suspect, least: float, start: int, step: int) -> int:
        """The last width, going from `start` in one direction, at which a suspect amounts to this much."""
        inside = start
        for outside in (width for width in self._samples[::step] if (width - start) * step > 0):
            if self.amount(suspect, outside) < least:
                while abs(outside - inside) > 1:
                    middle = (inside + outside) // 2
                    inside, outside = (middle, outside) if self.amount(suspect, middle) >= least else (inside, middle)
                break
            inside = outside
        return inside

    def odd_ranges(self, longest: int) -> Iterator[tuple[int, int]]:
        """The short ranges between two queries whose layout is like that on neither side."""
        for (before, low), (high, after) in pairwise(self._turns):
            is_odd = _reshaped(self.at(before), self.at(low)) and _reshaped(self.at(high), self.at(after))
            if high - low < longest and is_odd:
                yield low, high


def _jumps(narrow: Layout, wide: Layout) -> bool:
    """Whether columns were dropped or something was hidden between the two. Just before that, the squeeze is worst."""
    if narrow.widths.keys() != wide.widths.keys():
        # A script that draws a part anew at every width tells nothing by that.
        return len(narrow.widths) != len(wide.widths)
    return any(width > wide.widths[block] + _JUMP for block, width in narrow.widths.items())


def _reshaped(one: Layout, other: Layout) -> bool:
    return one.widths.keys() != other.widths.keys() or _jumps(one, other) or _jumps(other, one)


def _differ(one: Layout, other: Layout) -> bool:
    return one.switches != other.switches or _reshaped(one, other)
