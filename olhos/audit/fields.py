"""Fields too small for their own text. The browser does not say where that text lies, so this errs towards silence."""

from __future__ import annotations

import math
import re

import numpy as np

from olhos.audit.geometry import LEAST
from olhos.audit.ink import strokes
from olhos.audit.layout import Layout, whole
from olhos.audit.result import Finding
from olhos.screen import Box, Region

_NARROW_LETTER, _ASCENT = 0.42, 0.68  # in em, less than the usual faces have
_TALL_LETTER = re.compile(r"^.?[A-Z0-9bdfhkl]")


def cramped(layout: Layout, field: Region) -> Finding | None:
    size, box, words = field.style.font_size, whole(field), field.value or field.placeholder
    if (
        not words
        or field.states & {"secret", "multiline"}
        or field.layout_box
        or field.covered_by
        or layout.is_veiled(field)
    ):
        return None
    typed = field.role == "textbox" and field.value  # the reader can move through that
    too_wide = 0 if typed or field.style.ellipsis else _NARROW_LETTER * size * len(words) - box.width
    too_tall = _ASCENT * size - _ink_height(layout, field) if _TALL_LETTER.search(words) else 0
    if (amount := max(too_wide, too_tall)) < LEAST:
        return None
    name, fault = layout.name(field), "narrow" if too_wide > too_tall else "low"
    return Finding(
        "clipped", f"{name} is at least {amount:.0f} px too {fault} for its text", round(amount, 1), box, name
    )


def _ink_height(layout: Layout, field: Region) -> float:
    """Of the letters in a field's left half, away from a select's arrow; infinite where there are none."""
    box = field.box
    inset = min(field.style.radius, box.height / 2) / 2 + 4
    patch = layout.screen.pixels_in(Box(box.x + inset, box.y + 1, box.width / 2 - inset, box.height - 2))
    rows = np.flatnonzero(strokes(patch).any(axis=1))
    return float(rows[-1] - rows[0] + 1) / layout.screen.scale if len(rows) else math.inf
