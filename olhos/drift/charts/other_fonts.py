"""Whether a chart plots the same after another font has given its labels, and so its plot, another size."""

import numpy as np

from olhos.drift import patches
from olhos.drift.patches import View
from olhos.drift.side import Mask

_COLOURED = 28  # chroma; axes, grids and labels are grey
_SWATCH = (48, 16)
_MOST_STRETCH = 28  # px by which labels may narrow or lower a plot


def is_the_same_plot(old: View, new: View) -> bool:
    ours, theirs = _coloured(old), _coloured(new)
    for marks in (ours, theirs):
        _drop_swatches(marks)
    if not (ours.any() and theirs.any()):
        # The window's edge may leave nothing of a chart but its topmost label.
        return not (ours.any() or theirs.any()) and all(view.box.area < view.frame.area / 4 for view in (old, new))
    a, b = patches.bounds(ours), patches.bounds(theirs)
    if max(abs(x - y) for x, y in zip(a, b, strict=True)) > _MOST_STRETCH:
        return False
    plots = []
    for view, marks, box in ((old, ours, a), (new, theirs, b)):
        alone = np.where(marks[..., None], view.pixels, 255).astype(np.uint8)
        plots.append(
            View.of(
                np.pad(alone, ((4, 4), (4, 4), (0, 0)), constant_values=255), box.moved(4, 4).grown(4), box.moved(4, 4)
            )
        )
    return not patches.overlay(plots[0], plots[1], 1.3).differing(40, 2).any()


def _coloured(view: View) -> Mask:
    coloured: Mask = (np.ptp(view.pixels, axis=2) >= _COLOURED) & view.usable
    return coloured


def _drop_swatches(marks: Mask) -> None:
    """The patches of a legend slide along their line with its words. They lie clear of the plot, above or below it."""
    filled = patches.thickened(np.asarray(marks.any(axis=1, keepdims=True)), 1)[:, 0]
    rows = np.flatnonzero(filled)
    runs = np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1) if len(rows) else []
    for run in (runs[0], runs[-1]) if len(runs) > 1 else ():
        boxes = [box for box, _ in patches.blobs(marks[run[0] : run[-1] + 1], 1)]
        sizes = {(round(box.width / 4), round(box.height / 4)) for box in boxes}
        if len(sizes) <= 2 and all(box.width <= _SWATCH[0] and 6 <= box.height <= _SWATCH[1] for box in boxes):
            marks[run[0] : run[-1] + 1] = False
