"""Images that did not load, or were not images."""

from __future__ import annotations

from collections.abc import Iterator

from olhos.audit.layout import Layout
from olhos.audit.result import Finding


def find(layout: Layout) -> Iterator[Finding]:
    for image in layout.screen.regions:
        if "broken" in image.states:
            name, cause = layout.name(image), f"{layout.sort(image)} did not load"
            yield Finding(
                "broken-image", f"{name} did not load", round(image.box.width, 1), image.box, name, cause=cause
            )
