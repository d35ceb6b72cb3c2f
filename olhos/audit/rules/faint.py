"""Text that is all but lost in its background."""

from __future__ import annotations

from collections.abc import Iterator

from olhos.audit.layout import Layout
from olhos.audit.legibility import FAINT, shortfalls
from olhos.audit.result import Finding


def find(layout: Layout) -> Iterator[Finding]:
    for text in layout.once(shortfalls):
        if text.ratio < FAINT:
            name = layout.name(text.region)
            description = f"{name} has {text.ratio:.2f}:1 and needs {text.needed:g}:1 ({text.colours})"
            yield Finding("faint", description, text.ratio, text.box, name)
