"""Text that is all but lost in its background."""

from __future__ import annotations

from collections.abc import Iterator

from olhos.audit.layout import Layout
from olhos.audit.legibility import FAINT, shortfalls
from olhos.audit.result import Finding


def find(layout: Layout) -> Iterator[Finding]:
    for text in layout.once(shortfalls):
        if text.ratio < FAINT:
            yield Finding("faint", text.describe(layout), text.ratio, text.box, layout.name(text.region))
