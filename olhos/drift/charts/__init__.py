"""Whether a chart that is drawn otherwise still plots the same. What cannot be read with certainty is not the same."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations, permutations

import numpy as np

from olhos.colour import distance
from olhos.drift.charts.lettering import Label, Lettering, paired
from olhos.drift.charts.marks import READERS, Marks, Scale, Scales
from olhos.drift.charts.sheet import Sheet
from olhos.drift.colours import means_another_thing
from olhos.screen import Box, Rgb

_IN_LINE = 3  # px by which the labels of one axis may stray
_MOST_ROOM = 24
_ONE_COLOUR = 12


def plots_the_same(old: Sheet, new: Sheet) -> bool:
    """The same labels, and bars, lines or slices that reach the same places on the scales that those labels give."""
    readings = ((ours, read(new)) for read in READERS if (ours := read(old)))
    return any(theirs and _agree(old, ours, new, theirs) for ours, theirs in readings)


def _agree(old: Sheet, ours: Marks, new: Sheet, theirs: Marks) -> bool:
    before, after = Lettering(old, ours), Lettering(new, theirs)
    if (labels := paired(before, after)) is None:
        return False
    across, down = (_scale(labels, theirs.box, axis, new.box[2 + axis] / old.box[2 + axis]) for axis in (0, 1))
    return (
        across is not None
        and down is not None
        and ours.agree_with(theirs, (across, down))
        and all(_has_kept_its_place(a, b, theirs.box, (across, down)) for a, b in labels if not a.swatch)
        and before.has_the_grid_of(after, (across, down))
        and _tell_the_same_series_apart(ours.colours, theirs.colours, labels)
    )


def _scale(labels: Sequence[tuple[Label, Label]], plot: Box, axis: int, stretch: float) -> Scale | None:
    """From the old drawing to the new, by the labels along an axis. None if they have moved unevenly."""
    across = 1 - axis
    beside = [(a.box, b.box) for a, b in labels if not a.swatch and not _meet(b.box, plot, across)]
    lines = (
        [pair for pair in beside if abs(_edge(pair[1], across, share) - _edge(box, across, share)) <= _IN_LINE]
        for _, box in beside
        for share in (0, 0.5, 1)
    )
    ticks = np.array([[box.centre[axis] for box in pair] for pair in max(lines, key=len, default=[])]).reshape(-1, 2)
    if len(ticks) < 2 or np.ptp(ticks[:, 0]) < plot[2 + axis] / 4:
        return Scale(stretch, 0)
    if np.abs(ticks[:, 1] - ticks[:, 0]).max() <= 0.5:
        return Scale(1, 0)
    scale = Scale(*np.polyfit(ticks[:, 0], ticks[:, 1], 1).tolist())
    return scale if np.abs(scale.of(ticks[:, 0]) - ticks[:, 1]).max() <= _IN_LINE else None


def _has_kept_its_place(old: Label, new: Label, plot: Box, scales: Scales) -> bool:
    """What stands over the plot points at a value. Beside it, a label has only been given more or less room."""
    return all(
        min(abs(place - new.box.centre[axis]) for place in (scale.of(old.box.centre[axis]), old.box.centre[axis]))
        <= (_IN_LINE + 1 if _meet(new.box, plot, 0) and _meet(new.box, plot, 1) else _MOST_ROOM)
        for axis, scale in enumerate(scales)
    )


def _edge(box: Box, axis: int, share: float) -> float:
    return box[axis] + share * box[2 + axis]


def _meet(a: Box, b: Box, axis: int) -> bool:
    return b[axis] < a.centre[axis] < _edge(b, axis, 1)


def _tell_the_same_series_apart(old: Sequence[Rgb], new: Sequence[Rgb], labels: Sequence[tuple[Label, Label]]) -> bool:
    """Marks that were alike are alike, each has its entry in the legend, and no colour has another meaning."""
    steps = list(dict.fromkeys(zip(old, new, strict=True)))
    keys = [(a.swatch, b.swatch) for a, b in labels if a.swatch and b.swatch]

    def nearest(side: int, colour: Rgb) -> tuple[Rgb, Rgb]:
        return min(steps, key=lambda step: distance(step[side], colour))

    return (
        not any(means_another_thing(a, b, surface=False) for a, b in (*steps, *keys))
        # A legend may stand beside the drawing, so none may take the colour that another had.
        and not any(distance(b, c) <= _ONE_COLOUR < distance(a, c) for (a, b), (c, _) in permutations(steps, 2))
        and all(
            (distance(a, c) <= _ONE_COLOUR) == (distance(b, d) <= _ONE_COLOUR)
            for (a, b), (c, d) in combinations(steps, 2)
        )
        and all(distance(nearest(0, a)[1], nearest(1, b)[1]) <= _ONE_COLOUR for a, b in keys)
    )
