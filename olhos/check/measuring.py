"""The measuring of claims on one screen."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from olhos.claims import Claim
from olhos.perceive import Page
from olhos.perceive.browser_dialogs import with_native_dialogs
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


def in_full(screen: Screen) -> Screen:
    """With what takes long to read: the text on its canvases, and the bars of its charts."""
    from olhos.capture.charts import with_bars
    from olhos.capture.ocr import with_canvas_text

    return with_bars(with_canvas_text(screen))


def page_of(screen: Screen) -> Page:
    """With the regions that no capture stores: the browser's own dialogs, and the controls of an image."""
    if screen.source == "image":
        from olhos.capture.controls import with_controls

        screen = with_controls(screen)
    return Page(with_native_dialogs(screen))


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
        screen = in_full(self.screen)
        if (screen.regions, screen.blind_spots) == (self.screen.regions, self.screen.blind_spots):
            return None
        return Measurer(screen, self._evaluator.encoder, self._evaluator.thresholds, is_full=True)
