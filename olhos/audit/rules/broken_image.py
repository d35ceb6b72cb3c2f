"""Images that did not load, or were not images."""

from collections.abc import Iterator

from olhos.audit.result import Finding
from olhos.audit.subjects import css_of, subject_of
from olhos.perceive import Page, called
from olhos.perceive.layout import shown
from olhos.perceive.markup import selector_of


def find(page: Page) -> Iterator[Finding]:
    for image in shown(page):
        if image.has("broken"):
            description, cause = (f"{word(image)} did not load" for word in (called, selector_of))
            width = round(image.box.width, 1)
            yield Finding(
                "broken-image", description, width, image.box, subject_of(image), cause=cause, selector=css_of(image)
            )
