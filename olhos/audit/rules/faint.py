"""Text that is all but lost in its background."""

from __future__ import annotations

from collections.abc import Iterator

from olhos.audit.layout import Layout
from olhos.audit.legibility import FAINT, shortfalls
from olhos.audit.result import Finding

_LOST = 1.3


def find(layout: Layout) -> Iterator[Finding]:
    for text in layout.once(shortfalls):
        if text.ratio < FAINT:
            name, cause = layout.name(text.region), f"contrast of {text.colours}"
            yield Finding(
                "faint", text.describe(layout), text.ratio, text.box, name, cause=cause, blocks=text.ratio < _LOST
            )
