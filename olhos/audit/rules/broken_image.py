"""Images that did not load, or were not images."""

from __future__ import annotations

from collections.abc import Iterator

from olhos.audit.identity import sort_of, subject_of
from olhos.audit.layout import (
    shown,
)
from olhos.audit.result import Finding
from olhos.perceive import Page, called


def find(page: Page) -> Iterator[Finding]:
    for image in shown(page):
        if image.has("broken"):
            name, cause = called(image), f"{sort_of(image)} did not load"
            yield Finding(
                "broken-image",
                f"{name} did not load",
                round(image.box.width, 1),
                image.box,
                subject_of(image),
                cause=cause,
            )
