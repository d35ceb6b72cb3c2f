"""The two sides of a comparison, and what every part of the judgement asks of them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property

import cv2
import numpy as np

from olhos.drift import patches
from olhos.drift.align import Alignment
from olhos.drift.causes import told_apart
from olhos.drift.patches import View
from olhos.drift.places import placed
from olhos.drift.reasons import Reasons
from olhos.drift.result import Change
from olhos.drift.side import Side, painted_over
from olhos.perceive import Thing
from olhos.perceive.content import Item, is_cut_short
from olhos.screen import Box, Screen, masks_of, pixel_slices

STROKE = 30  # after a slight blur, a stroke of small type differs by more than this, and its anti-aliasing by less


class Pairing:
    def __init__(self, reference: Screen, screen: Screen) -> None:
        self.masks = masks_of(reference, screen)
        regions = (*reference.regions, *screen.regions)
        wholes = sorted({r.text for r in regions if not r.layout_box and not is_cut_short(r)})
        self.old, self.new = Side(reference, self.masks, wholes), Side(screen, self.masks, wholes)
        self.area = patches.snapped(Box.around([self.old.box, self.new.box]))
        self.before, self.after = (patches.cut(side.pixels, self.area) for side in (self.old, self.new))
        self.difference = patches.spread(self.before, self.after)
        if self.old.pixels.shape != self.new.pixels.shape:
            height, width = np.minimum(self.old.pixels.shape[:2], self.new.pixels.shape[:2])
            self.difference[height:] = self.difference[:, width:] = 255
        self._answers: dict[Callable[[Pairing], bool], bool] = {}
        self._totals = cv2.integral((self.difference > patches.NOISE).view(np.uint8))

    @cached_property
    def alignment(self) -> Alignment:
        return Alignment(self.old, self.new)

    @cached_property
    def icons(self) -> list[tuple[Thing, Thing]]:
        return [(a.thing, b.thing) for a, b in self.alignment.pairs() if b.region.role == "icon"]

    def kin(self, thing: Thing) -> Iterable[tuple[Thing, Thing]]:
        """The pairs whose old thing stands in the markup as this one does: one for each look that they had and have."""
        return self._kin[_standing(thing)].values()

    @cached_property
    def _kin(self) -> dict[Hashable, dict[Hashable, tuple[Thing, Thing]]]:
        found: dict[Hashable, dict[Hashable, tuple[Thing, Thing]]] = defaultdict(dict)
        for a, b in (*self.alignment.containers, *((a.thing, b.thing) for a, b in self.alignment.pairs())):
            found[_standing(a)][a.hints, b.hints, a.style.background, b.style.background] = a, b
        return found

    @cached_property
    def reasons(self) -> Reasons:
        return Reasons(self.alignment)

    def of(self, change: Change, a: Thing, b: Thing) -> Change:
        """A change that was found on a thing, with its earlier place, its selector and its reasons."""
        return self.reasons.added_to(
            told_apart(placed(change, a, b), [b] if change.kind == "image" else [a, b]), [(a, b)]
        )

    @cached_property
    def has_other_fonts(self) -> bool:
        """Whether most of the words are set in other type, as they are on a machine with other fonts."""
        same = [(a, b) for a, b in self.alignment.pairs() if a.region.lines and a.region.text == b.region.text]
        fonts = set(self.old.screen.fonts), set(self.new.screen.fonts)
        return (all(fonts) and fonts[0] != fonts[1]) or 2 * sum(is_set_otherwise(*pair) for pair in same) > len(same)

    def once(self, question: Callable[[Pairing], bool]) -> bool:
        """The answer to a question about the whole of both screens, which many things ask."""
        if question not in self._answers:
            self._answers[question] = question(self)
        return self._answers[question]

    def other(self, side: Side) -> Side:
        return self.new if side is self.old else self.old

    def touched(self, *boxes: Box) -> bool:
        """Whether any pixel changed in the boxes. Where none did, no difference in the markup is a change."""
        for box in boxes:
            if part := box.grown(1).intersection(self.area):
                rows, columns = pixel_slices(part, 1)
                bottom, right = min(rows.stop, int(self.area.height)), min(columns.stop, int(self.area.width))
                totals = self._totals
                top, left = min(rows.start, bottom), min(columns.start, right)
                if totals[bottom, right] - totals[top, right] - totals[bottom, left] + totals[top, left]:
                    return True
        return False

    def view(self, side: Side, box: Box, frame: Box | None = None) -> View:
        view = View.of(side.pixels, box, frame)
        for mask in self.masks:
            clear(view, mask.grown(3))
        return view

    def is_drawn_alike(self, side: Side, box: Box, reach: int = 3) -> bool:
        """Whether what a box shows is on the other screen too, where its neighbours went."""
        other = self.other(side)
        place, _ = patches.locate(
            patches.cut(side.pixels, box), other.pixels, box, self.alignment.shifts_near(side, box), reach
        )
        if place.share_in(other.box) < 0.9:
            return False
        return not patches.overlay(self.view(side, box), self.view(other, place), 0.8).differing(STROKE).any()

    def count_changed_pixels(self) -> int:
        reference, screen = self.old.screen, self.new.screen
        scale = screen.scale if reference.scale == screen.scale else 1
        old, new = (
            side.pixels if scale == 1 else painted_over(side.screen.pixels, self.masks, scale)
            for side in (self.old, self.new)
        )
        return patches.count_changed(old, new)


def _standing(thing: Thing) -> Hashable:
    return thing.region.tag, thing.depth, thing.parent and thing.parent.region.tag


def is_set_otherwise(a: Item, b: Item) -> bool:
    """Whether the same words take up other room."""
    ours, theirs = (sum(line.width + line.height for line in item.region.lines) for item in (a, b))
    return abs(ours - theirs) > 0.1 or a.region.style.font_family != b.region.style.font_family


def clear(view: View, box: Box) -> None:
    """Leave a box of the screen out of a view."""
    if part := box.intersection(view.box):
        view.usable[pixel_slices(part.moved(-view.box.x, -view.box.y), 1)] = False
