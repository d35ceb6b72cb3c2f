"""The language that settles a page's notation."""

from __future__ import annotations

from olhos.perceive import Page
from olhos.perceive.things import kept
from olhos.values import belies


@kept
def language_of(page: Page) -> str:
    """None, where the page's own values are written otherwise: many a page keeps the `lang` of its template."""
    language = page.screen.language
    return "" if language and any(belies(thing.region.text, language) for thing in page.written) else language
