"""The measuring of claims on one screen."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from olhos.claims import Claim
from olhos.perceive.pixels import page_of, with_drawings_read
from olhos.screen import Screen
from olhos.verify.conditions import FAMILIES
from olhos.verify.evaluator import Evaluator
from olhos.verify.meaning.thresholds import Thresholds
from olhos.verify.measure import measure
from olhos.verify.measurement import Measurement
from olhos.verify.pixel_limits import WRITTEN, is_drawn_page
from olhos.verify.result import Result
from olhos.verify.verdict import result_of

if TYPE_CHECKING:
    from olhos.encoder import Encoder

_DENYING = frozenset({"absent", "not_", "every", "count", "ordered"})


class Measurer:
    def __init__(self, screen: Screen, encoder: Encoder, thresholds: Thresholds, *, is_full: bool = False) -> None:
        self.page = page_of(screen)
        self.screen, self._is_full = screen, is_full
        self._evaluator = Evaluator(self.page, encoder, thresholds, FAMILIES)

    def measured(self, claim: Claim) -> Result:
        result = result_of(self._evaluator, claim)
        return self._fuller.measured(claim) if self._pixels_may_tell(result, claim) and self._fuller else result

    def measure_on(self, screen: Screen, claim: Claim) -> Measurement:
        """On this screen, or on an altered copy of it."""
        evaluator = self._evaluator
        if screen is not self.screen:
            evaluator = Evaluator(page_of(screen), evaluator.encoder, evaluator.thresholds, FAMILIES)
        return measure(evaluator, claim)

    def _pixels_may_tell(self, result: Result, claim: Claim) -> bool:
        """Canvases are read only for bars, for words that were not found, and for words that must be absent."""
        heads = {term.head for term in claim.walk()}
        if self._is_full or "bar" in heads:
            return not self._is_full
        if is_drawn_page(self.page):
            return not result.ok or bool(heads & _DENYING)
        has_canvas = any(region.role == "canvas" for region in self.screen.regions)
        is_about_words = bool(heads & (WRITTEN | {"says", "about", "matches", "tells"}))
        return has_canvas and is_about_words and (not result.ok or bool(heads & _DENYING))

    @cached_property
    def _fuller(self) -> Measurer | None:
        screen = with_drawings_read(self.screen)
        if (screen.regions, screen.blind_spots) == (self.screen.regions, self.screen.blind_spots):
            return None
        return Measurer(screen, self._evaluator.encoder, self._evaluator.thresholds, is_full=True)
