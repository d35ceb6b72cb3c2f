"""Text that is all but lost in its background."""

from collections.abc import Iterator

from olhos.audit.legibility import FAINT, shortfalls
from olhos.audit.result import Finding
from olhos.audit.subjects import css_of, subject_of
from olhos.perceive import Page

_LOST = 1.3


def find(page: Page) -> Iterator[Finding]:
    for text in shortfalls(page):
        if text.ratio < FAINT:
            name, cause = subject_of(text.thing), f"contrast of {text.colours}"
            yield Finding(
                "faint",
                text.describe(),
                text.ratio,
                text.box,
                name,
                cause=cause,
                blocks=text.ratio < _LOST,
                selector=css_of(text.thing),
            )
