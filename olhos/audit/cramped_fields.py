"""Fields too small for their own text. The browser does not say where that text lies, so this errs towards silence."""

import math
import re

import numpy as np

from olhos.audit.letters import strokes
from olhos.audit.result import Finding
from olhos.audit.subjects import css_of, subject_of
from olhos.colour import distance
from olhos.perceive import Thing, called
from olhos.perceive.markup import selector_of
from olhos.perceive.overlaps import LEAST
from olhos.perceive.overlays import is_behind_backdrop
from olhos.screen import Box

_NARROW_LETTER, _ASCENT = 0.42, 0.68  # in em, less than the usual faces have
_FAINTEST_STROKES = 48  # of paler letters, only some strokes are seen
_TALL_LETTER = re.compile(r"^.?[A-Z0-9bdfhkl]")


def cramped(field: Thing) -> Finding | None:
    size, box, words = field.style.font_size, field.whole, field.region.value or field.region.placeholder
    if (
        not words
        or field.region.states & {"secret", "multiline"}
        or field.region.layout_box
        or field.region.covered_by
        or is_behind_backdrop(field)
    ):
        return None
    typed = field.role == "textbox" and field.region.value  # the reader can move through that
    too_wide = 0 if typed or field.style.ellipsis else _NARROW_LETTER * size * len(words) - box.width
    colour, ground = field.style.color, field.style.background
    is_measurable = _TALL_LETTER.search(words) and colour and ground and distance(colour, ground) >= _FAINTEST_STROKES
    too_tall = _ASCENT * size - _ink_height(field) if is_measurable else 0
    if (amount := max(too_wide, too_tall)) < LEAST:
        return None
    fault = "narrow" if too_wide > too_tall else "low"
    description = f"{called(field)} is at least {amount:.0f} px too {fault} for its text"
    cause = f"{selector_of(field)} is too {fault} for its text"
    return Finding(
        "clipped", description, round(amount, 1), box, subject_of(field), cause=cause, selector=css_of(field)
    )


def _ink_height(field: Thing) -> float:
    """Of the letters in a field's left half, away from a select's arrow; infinite where there are none."""
    box = field.box
    inset = min(field.style.radius, box.height / 2) / 2 + 4
    patch = field.page.screen.pixels_in(Box(box.x + inset, box.y + 1, box.width / 2 - inset, box.height - 2))
    rows = np.flatnonzero(strokes(patch).any(axis=1))
    return float(rows[-1] - rows[0] + 1) / field.page.screen.scale if len(rows) else math.inf
