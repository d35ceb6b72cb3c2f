"""A screen to try many claims on, as proposals and suggestions do."""

from __future__ import annotations

from olhos.check.measuring import in_full, page_of
from olhos.claims import Claim, Condition, Selector
from olhos.encoder import Encoder
from olhos.perceive import Thing
from olhos.privacy import STAND_IN, holds_secret, without_secrets
from olhos.screen import Screen
from olhos.truth import YES
from olhos.verify.answer import Answer
from olhos.verify.conditions import FAMILIES
from olhos.verify.inquiry import Inquiry
from olhos.verify.meaning.thresholds import Thresholds
from olhos.verify.measure import measure


class ScreenProbe:
    def __init__(self, screen: Screen, encoder: Encoder, thresholds: Thresholds) -> None:
        self.screen, self.page = screen, page_of(screen)
        self._inquiry = Inquiry(self.page, encoder, thresholds, FAMILIES)

    @staticmethod
    def of(screen: Screen, encoder: Encoder, thresholds: Thresholds) -> ScreenProbe:
        """On all that can be read of it, but for its secrets."""
        return ScreenProbe(without_secrets(in_full(screen)), encoder, thresholds)

    def pick(self, selector: Selector) -> list[Thing]:
        return self._inquiry.subject(selector).sure

    def fits(self, thing: Thing, condition: Condition) -> bool:
        answer = self._inquiry.test(thing, condition)
        return answer.truth == YES and answer.applies

    def holds(self, claim: Claim) -> bool:
        return measure(self._inquiry, claim).truth == YES

    def measure_on(self, screen: Screen, claim: Claim) -> Answer:
        """On this screen, or on an altered copy of it."""
        inquiry = self._inquiry
        probe = self if screen is self.screen else ScreenProbe(screen, inquiry.encoder, inquiry.thresholds)
        return measure(probe._inquiry, claim)

    def may_offer(self, claim: Claim) -> bool:
        """Whether it holds, and rests on no secret."""
        return STAND_IN not in str(claim) and not holds_secret(str(claim)) and self.holds(claim)
