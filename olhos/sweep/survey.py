"""What the probe says of a page across a range: at its breakpoints, at even steps, and wherever the layout jumps."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, pairwise

from olhos.capture.resizing import Layout, Suspect, Suspicion

_STEP = 40  # px; dropping one column of a grid widens the rest by more than so much narrowing takes
_LONG_STEP, _A_REDRAWING = 120, 2000  # for a page whose scripts make so many changes at every stop, as charts do
_FINE_STEP = 10  # where a fault may come and go as lines wrap
_LONGEST_PAUSE = 80  # px for which it may go, and still be one fault: a long word
_DRIFT = 2  # px by which a fresh load may differ from a resized page
_JUMP = 2  # px by which a block grows as the window shrinks; rounding makes less


class Survey:
    """Between two neighbouring samples no query turns and every block only narrows with the window.

    A fault there is at its worst at one of the two, so it cannot hide between them.
    """

    def __init__(self, probe: Callable[[int], Layout], low: int, high: int, breakpoints: Iterable[int]) -> None:
        self._probe, self.low, self.high = probe, low, high
        self._layouts: dict[int, Layout] = {}
        named = sorted(width for width in {low, high, *breakpoints} if low <= width <= high)
        self.at(high)
        step = _LONG_STEP if self.at(max(named[:-1], default=high)).changed > _A_REDRAWING else _STEP
        first = [*(width for narrow, wide in pairwise(named) for width in _steps(narrow, wide, step)), high]
        gaps = list(pairwise(first))
        while gaps:
            narrow, wide = gaps.pop()
            one, other = self.at(narrow), self.at(wide)
            is_ragged = wide - narrow > _FINE_STEP and (_has_loose_text(one) or _has_loose_text(other))
            if wide - narrow > 1 and (is_ragged or one.switches != other.switches or _jumps(one, other)):
                middle = (narrow + wide) // 2
                gaps += [(narrow, middle), (middle, wide)]
        self._samples = sorted(self._layouts)
        self.named = named
        self._turns = [(a, b) for a, b in pairwise(self._samples) if self.at(a).switches != self.at(b).switches]
        self.jumps = [b for a, b in pairwise(self._samples) if b - a == 1 and _differ(self.at(a), self.at(b))]

    def at(self, width: int) -> Layout:
        if width not in self._layouts:
            self._layouts[width] = self._probe(width)
        return self._layouts[width]

    def is_reversible(self) -> bool:
        """Whether the widest layout comes back, after the narrowest has been seen."""
        before, again = (sorted(layout.widths.values()) for layout in (self.at(self.high), self._probe(self.high)))
        return len(before) == len(again) and all(abs(a - b) <= _DRIFT for a, b in zip(before, again, strict=True))

    def amount(self, suspect: Suspect, width: int) -> float:
        return found.amount if (found := self.at(width).suspects.get(suspect)) else 0.0

    def bears_out(self, suspect: Suspect, width: int, amount: float) -> bool:
        """Whether the samples, all had by resizing one load, agree with what another load showed."""
        place = bisect_left(self._samples, width)
        is_sampled = self._samples[place] == width
        is_near = is_sampled or any(self.amount(suspect, near) for near in self._samples[place - 1 : place + 1])
        return is_near and suspect in self.at(width).suspects and abs(self.amount(suspect, width) - amount) <= _DRIFT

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
        """The last width, going from `start` in one direction, at which a suspect is so styled and so large."""

        def holds(width: int) -> bool:
            found = self.at(width).suspects.get(suspect)
            return found is not None and found.amount >= least and found.styling == styling

        styling = self.at(start).suspects[suspect].styling

        inside = start
        while True:
            for outside in (width for width in self._samples[::step] if (width - inside) * step > 0):
                if not holds(outside):
                    break
                inside = outside
            else:
                return inside
            while abs(outside - inside) > 1:
                middle = (inside + outside) // 2
                inside, outside = (middle, outside) if holds(middle) else (inside, middle)
            again = next(filter(holds, self._just_beyond(inside, step)), None) if self._wraps(suspect, inside) else None
            if again is None:
                return inside
            inside = again

    def _wraps(self, suspect: Suspect, width: int) -> bool:
        return not self.at(width).wrapped.isdisjoint(suspect[1:])

    def _just_beyond(self, end: int, step: int) -> range:
        """As far as a long word takes, or else to where the layout jumps."""
        limits = [self.low, *self.jumps] if step < 0 else [self.high, *(jump - 1 for jump in self.jumps)]
        room = min(_LONGEST_PAUSE, *(way for limit in limits if (way := (limit - end) * step) >= 0))
        return range(end + step * _FINE_STEP, end + step * (room + 1), step * _FINE_STEP)

    def spans(self, more_ends: Iterable[int] = ()) -> list[tuple[int, int]]:
        """The ranges within which no query turns. Where two of `more_ends` are neighbours, one ends too."""
        more = set(more_ends)
        starts = {self.low, *(start for _, start in self._turns), *(end for end in more if end - 1 in more)}
        starts = {start for start in starts if self.low <= start <= self.high}
        return [(start, after - 1) for start, after in pairwise([*sorted(starts), self.high + 1])]

    def odd_ranges(self, longest: int) -> Iterator[tuple[int, int]]:
        """The short ranges between two queries whose layout is like that on neither side."""
        for low, high in self.spans()[1:-1]:
            is_odd = _reshaped(self.at(low - 1), self.at(low)) and _reshaped(self.at(high), self.at(high + 1))
            if high - low < longest and is_odd:
                yield low, high

    def bare_ranges(self) -> Iterator[tuple[int, int]]:
        """The ranges whose header has lost controls of the narrower one, and lacks others that the wider one gains."""
        runs = [(header, list(run)) for header, run in groupby(self.spans(), lambda span: self.at(span[0]).header)]
        for (narrower, _), (header, run), (wider, _) in zip(runs, runs[1:], runs[2:], strict=False):
            if header == narrower & wider and narrower > header < wider:
                yield run[0][0], run[-1][1]


def _steps(narrow: int, wide: int, longest: int) -> list[int]:
    count = math.ceil((wide - narrow) / longest)
    return [narrow + (wide - narrow) * step // count for step in range(count)]


def _has_loose_text(layout: Layout) -> bool:
    return any(suspect.sort == "loose" and not found.is_whole for suspect, found in layout.suspects.items())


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
