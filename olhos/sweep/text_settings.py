"""WCAG 1.4.4 and 1.4.12: a reader who enlarges the text, or spaces it out, loses none of it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from olhos.capture.resizing import Layout, ResizablePage, Suspect, TextSetting
from olhos.perceive.overlaps import LEAST
from olhos.sweep.result import TEXT_SETTINGS, SweptFinding
from olhos.sweep.views import View, Viewer

_LOSSES = ("overlap", "covered", "clipped")  # text that merely spills, or makes the page scroll, can still be read


class TextCheck(NamedTuple):
    kind: str
    setting: TextSetting
    wcag: str


TEXT_SIZE = TextCheck("text-size", "enlarged", "1.4.4")
TEXT_SPACING = TextCheck("text-spacing", "spaced", "1.4.12")


def find(check: TextCheck, page: ResizablePage, viewer: Viewer, plain: View) -> Iterator[SweptFinding]:
    """What is lost that `plain` does not lose. The page must be as that view left it."""
    with page.text(check.setting):
        is_suspect = any(_is_new_loss(suspect, plain.layout) for suspect in _plain_ones(page.probe(plain.width)))
        view = viewer.take(plain.width, _LOSSES) if is_suspect else None
    for sighting in view.sightings if view else ():
        finding = sighting.finding
        if view and not plain.shows(sighting) and (sighting.suspect is None or _is_of_text(sighting.suspect)):
            yield SweptFinding.of(
                finding,
                view.picture,
                (view.width, view.width),
                kind=check.kind,
                description=f"{finding.description}{TEXT_SETTINGS[check.kind]} (WCAG {check.wcag})",
                cause=finding.cause + TEXT_SETTINGS[check.kind],
                wcag=check.wcag,
            )


def _plain_ones(layout: Layout) -> list[tuple[Suspect, float]]:
    return [(suspect, found.amount) for suspect, found in layout.suspects.items() if found.amount >= LEAST]


def _is_new_loss(found: tuple[Suspect, float], before: Layout) -> bool:
    suspect, amount = found
    earlier = before.suspects.get(suspect)
    is_worse = earlier is None or amount >= earlier.amount + LEAST
    return is_worse and suspect.sort.startswith(("cut", "meet")) and _is_of_text(suspect)


def _is_of_text(suspect: Suspect) -> bool:
    return "text" in suspect.sort or "field" in suspect.sort
