"""WCAG 1.4.4 and 1.4.12: a reader who enlarges the text, or spaces it out, loses none of it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from olhos.capture.resizing import Layout, ResizablePage, Suspect, TextSetting
from olhos.sweep.result import TEXT_SETTINGS, SweptFinding
from olhos.sweep.views import Sighting, View, Viewer

_RULES = ("overlap", "covered", "clipped")  # text that merely spills, or makes the page scroll, can still be read
_A_LETTER = 4  # px; less than this loses none


class TextCheck(NamedTuple):
    kind: str
    setting: TextSetting
    wcag: str


TEXT_SIZE = TextCheck("text-size", "enlarged", "1.4.4")
TEXT_SPACING = TextCheck("text-spacing", "spaced", "1.4.12")


def find(check: TextCheck, page: ResizablePage, viewer: Viewer, plain: View) -> Iterator[SweptFinding]:
    """What is lost that `plain` does not lose. The page must be as that view left it."""
    with page.text(check.setting):
        view = viewer.take(plain.width, _RULES) if _may_lose_more(page.probe(plain.width), plain.layout) else None
    for sighting in filter(_is_a_loss, view.sightings if view else ()):
        if view and not plain.shows(sighting):
            finding, setting = sighting.finding, TEXT_SETTINGS[check.kind]
            yield SweptFinding.of(
                finding,
                view.picture,
                (view.width, view.width),
                kind=check.kind,
                description=f"{finding.description}{setting} (WCAG {check.wcag})",
                cause=finding.cause + setting,
                wcag=check.wcag,
            )


def _may_lose_more(layout: Layout, plain: Layout) -> bool:
    return any(
        amount - (before.amount if (before := plain.suspects.get(suspect)) else 0) >= _A_LETTER
        for suspect, (amount, *_) in layout.suspects.items()
        if _is_of_text(suspect)
    )


def _is_of_text(suspect: Suspect) -> bool:
    return suspect.sort.startswith(("cut", "meet")) and "text" in suspect.sort


def _is_a_loss(sighting: Sighting) -> bool:
    """Text that touches an icon, or a hint that no longer fits its field, leaves the page as usable as it was."""
    finding, suspect = sighting.finding, sighting.suspect
    if finding.severity == "minor" or not (suspect and _is_of_text(suspect)):
        return False
    return finding.kind != "overlap" or suspect.sort == "meet text text"
