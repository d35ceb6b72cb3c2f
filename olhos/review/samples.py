"""Marking with further loads of a page: what differs among them is proposed as varying, and waits for a decision."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from olhos.capture.options import Target
from olhos.capture.targets import Address, classify
from olhos.drift import find_drift
from olhos.drift.proposed_shapes import across_samples
from olhos.errors import OlhosError
from olhos.review.baselines import Baselines
from olhos.screen import Screen
from olhos.store.reference_folder import Reference

if TYPE_CHECKING:
    from olhos.encoder import Encoder

_MOST_SAMPLES = 20
_MOST_WARNINGS = 5


def check_samples(target: Target, samples: int) -> None:
    if not 1 <= samples <= _MOST_SAMPLES:
        raise OlhosError(f"{samples} samples were asked for: give a number from 1 to {_MOST_SAMPLES}.")
    if not isinstance(classify(target), Address):
        raise OlhosError("Samples need a page that olhos can load again: give a URL or an HTML file.")


def with_proposals(
    marked: Reference, screen: Screen, samples: Sequence[Screen], baselines: Baselines, encoder: Encoder
) -> Reference:
    drift, shapeless = across_samples(screen, samples, lambda old, new: find_drift(old, new, encoder))
    told = list(dict.fromkeys(change.description for change in shapeless))[:_MOST_WARNINGS]
    warnings = (f"Between loads, {each}. That has no shape: mend it, mask it, or use --layout." for each in told)
    marked = replace(marked, warnings=(*marked.warnings, *warnings))
    if drift is None:
        return marked
    proposed = tuple(place for change in drift.changes for place in change.varies)
    return replace(marked, proposed=proposed, pending=baselines.propose(drift, marked.name))
