"""What changed between two screens, and how a page departs from its mock.

The judging modules load OpenCV, so they are imported only once there is a difference to judge.
"""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from olhos.drift.result import Change, ChangeGroup, Comparison, Difference, Drift, StyleChange, group_changes
from olhos.privacy import scrubbed, without_secrets
from olhos.screen import Region, Screen, Varying, masks_of

if TYPE_CHECKING:
    from olhos.drift.bands import Band
    from olhos.encoder import Encoder
    from olhos.store.archive import Archive

__all__ = [
    "Change",
    "ChangeGroup",
    "Comparison",
    "Difference",
    "Drift",
    "StyleChange",
    "compare_with_mock",
    "find_drift",
    "group_changes",
]


def find_drift(
    reference: Screen,
    screen: Screen,
    encoder: Encoder,
    *,
    strict: bool = False,
    cosine: bool = False,
    layout: bool = False,
) -> Drift:
    """Name each change from the reference to the screen. The encoder is asked only where pixels cannot tell."""
    from olhos.drift.bands import changed_bands

    is_identical = reference.png == screen.png
    # A reference keeps no secret, so it is held against a screen that has the same stand-ins.
    screen = without_secrets(screen, like=without_secrets(reference))
    reference = without_secrets(reference, like=screen)
    bands = [] if is_identical or reference.png == screen.png else changed_bands(reference, screen)
    if not bands:
        return Drift((), 0, screen, reference, 1.0 if cosine else None, strict)
    score = _cosine(reference, screen, encoder) if cosine else None
    if layout:
        from olhos.drift.layout import layout_drift

        return replace(layout_drift(reference, screen), score=score, strict=strict)
    from olhos.drift.proposed_shapes import with_shapes
    from olhos.drift.varying import unexcused

    changes, changed_pixels, places = _changes(reference, screen, encoder, bands)
    changes = unexcused(changes, reference, screen, places) if places else changes
    changes = with_shapes(changes, reference, screen, lambda other: _changes(other, screen, encoder, bands)[0])
    return Drift(tuple(changes), changed_pixels, screen, reference, score, strict, len(places))


def _changes(
    reference: Screen, screen: Screen, encoder: Encoder, bands: list[Band]
) -> tuple[list[Change], int, list[tuple[Varying, Region]]]:
    """The changes, the number of changed pixels, and the varying places that kept their shape."""
    from olhos.drift import varying
    from olhos.drift.bands import changed_bands
    from olhos.drift.changes import find_changes
    from olhos.drift.mouse import without_hover

    if places := varying.found(reference, screen):
        bands = changed_bands(varying.brought_up_to_date(reference, screen, places), screen)
    changes, changed_pixels = find_changes(bands, encoder)
    return without_hover(changes, reference, screen), changed_pixels, places


def compare_with_mock(mock: Screen, screen: Screen, archive: Archive) -> Comparison:
    """Say where the screen departs from the mock, and store the two side by side."""
    from olhos.drift.mock.composite import store_composite
    from olhos.drift.mock.differences import at_scale_of, find_differences

    mock = at_scale_of(screen, mock)
    differences = scrubbed(tuple(find_differences(mock, screen)), mock, screen)
    mock, screen = without_secrets(mock), without_secrets(screen)
    return Comparison(differences, mock, screen, store_composite(mock, screen, differences, archive))


def _cosine(reference: Screen, screen: Screen, encoder: Encoder) -> float:
    from PIL import Image

    from olhos.drift.side import painted_over

    masks = masks_of(reference, screen)
    ours, theirs = encoder.images(
        [Image.fromarray(painted_over(s.pixels, masks, s.scale)) for s in (reference, screen)]
    )
    return min(1.0, float(ours @ theirs))
