"""The judging of one screen."""

from __future__ import annotations

import shlex
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from olhos.claims import Claim
from olhos.perceive import Page
from olhos.perceive.native import with_native_dialogs
from olhos.screen import Screen
from olhos.verify.answer import Answer
from olhos.verify.conditions import FAMILIES
from olhos.verify.inquiry import Inquiry
from olhos.verify.meaning.thresholds import Thresholds
from olhos.verify.measure import measure
from olhos.verify.result import Result
from olhos.verify.untold import WRITTEN, is_drawn_page
from olhos.verify.verdict import result_of

if TYPE_CHECKING:
    from olhos.check.shelf import Replay
    from olhos.encoder import Encoder
    from olhos.read.wording import Glossary

BUILT_IN = "built-in"
_LONGEST_NAME = 2  # words, out of quotes
_EXCUSING = frozenset({"any_of", "means", "depicts"})  # with these, a pass needs not every word to be on the page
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


def _marked(words: Sequence[str]) -> str:
    return f" (unread: {', '.join(f'«{word}»' for word in words[:6] if word)})" * any(words)


class Sitting:
    def __init__(self, screen: Screen, encoder: Encoder, thresholds: Thresholds, *, is_full: bool = False) -> None:
        self.page = page_of(screen)
        self.screen, self._is_full = screen, is_full
        self._inquiry = Inquiry(self.page, encoder, thresholds, FAMILIES)

    @cached_property
    def glossary(self) -> Glossary:
        from olhos.read.wording import Glossary

        return Glossary(self.page)

    def measured(self, claim: Claim) -> Result:
        result = result_of(self._inquiry, claim)
        return self._fuller.measured(claim) if self._pixels_may_tell(result, claim) and self._fuller else result

    def measure_on(self, screen: Screen, claim: Claim) -> Answer:
        """On this screen, or on an altered copy of it."""
        inquiry = self._inquiry
        if screen is not self.screen:
            inquiry = Inquiry(page_of(screen), inquiry.encoder, inquiry.thresholds, FAMILIES)
        return measure(inquiry, claim)

    def replayed(self, sentence: str, replay: Replay) -> Result:
        result, reader = self.measured(replay.claim), replay.readings[0].reader
        return replace(
            result,
            expectation=sentence,
            reason=f"{result.reason} (stored reading, by {reader})",
            reader=reader,
            readings=tuple(reading.id for reading in replay.readings),
        )

    def unread(self, sentence: str, why: str) -> Result:
        return self._with_offers(Result(sentence, "unsure", 0.0, self._inquiry.thresholds["wording"].threshold, why))

    def read(self, sentence: str) -> Result:
        """By the built-in reader."""
        from olhos.read.builtin import read
        from olhos.read.tokens import UnreadError

        try:
            reading = read(sentence, self.glossary)
        except UnreadError as error:
            return self.unread(sentence, f"{error}{_marked(error.words)}")
        result = replace(result_of(self._inquiry, reading.claim), expectation=sentence, reader=BUILT_IN)
        if self._pixels_may_tell(result, reading.claim) and self._fuller:
            return self._fuller.read(sentence)
        is_by_luck = result.ok and reading.unknown and not _EXCUSING & {term.head for term in reading.claim.walk()}
        if is_by_luck:  # "at most two jobs" holds wherever "jobs" was not understood
            result = replace(result, verdict="unsure", score=0.0, reason=result.reason + _marked(reading.unknown))
        if result.verdict == "contradicted" and (reading.loose or reading.unknown):
            # The subject was inferred, so the fault may be the reading's and not the app's.
            result = replace(result, verdict="unsure", reason=f"if it was read rightly: {result.reason}")
        if (
            result.verdict == "not_found"
            and sum(len(w.split()) for w in reading.unknown if w.islower()) > _LONGEST_NAME
        ):
            # So many strange words are more likely grammar that was missed than a name that is missing.
            result = replace(result, verdict="unsure", reason=f"{result.reason}{_marked(reading.unknown)}")
        is_in_doubt = result.verdict == "unsure" or (bool(reading.unknown) and not result.ok)
        return self._with_offers(result) if is_in_doubt else result

    def _with_offers(self, result: Result) -> Result:
        from olhos.read.offers import offers

        advice = (f"try: --claim {shlex.quote(str(claim))}" for claim in offers(result.expectation, self.glossary))
        return replace(result, advice=tuple(advice), unread=True)

    def _pixels_may_tell(self, result: Result, claim: Claim) -> bool:
        """Canvases are read only for bars, for words that were not found, and for words that must be absent."""
        heads = {term.head for term in claim.walk()}
        if self._is_full or "bar" in heads:
            return not self._is_full
        if is_drawn_page(self.page):
            return not result.ok or bool(heads & _DENYING)
        has_canvas = any(region.role == "canvas" for region in self.screen.regions)
        is_about_words = bool(heads & (WRITTEN | {"says", "about", "matches"}))
        return has_canvas and is_about_words and (not result.ok or bool(heads & _DENYING))

    @cached_property
    def _fuller(self) -> Sitting | None:
        screen = in_full(self.screen)
        if (screen.regions, screen.blind_spots) == (self.screen.regions, self.screen.blind_spots):
            return None
        return Sitting(screen, self._inquiry.encoder, self._inquiry.thresholds, is_full=True)
