"""A screen to try many claims on, as proposals and suggestions do."""

from __future__ import annotations

import re
from functools import cached_property

from olhos.claims import Claim, Condition, Selector
from olhos.encoder import Encoder
from olhos.perceive import Thing
from olhos.perceive.captions import captions
from olhos.perceive.pixels import page_of, with_drawings_read
from olhos.privacy import STAND_IN, holds_secret, without_secrets
from olhos.privacy.names import kind_named
from olhos.read.guard import texts_in
from olhos.screen import Screen
from olhos.truth import YES
from olhos.values import has_words
from olhos.verify.conditions import FAMILIES
from olhos.verify.evaluator import Evaluator
from olhos.verify.meaning.thresholds import Thresholds
from olhos.verify.measure import measure
from olhos.verify.measurement import Measurement

_SESSION = re.compile(r"\b(?:session|sessão|cookie|key|chave)\W*$", re.IGNORECASE)


class ClaimTester:
    def __init__(self, screen: Screen, encoder: Encoder, thresholds: Thresholds) -> None:
        self.screen, self.page = screen, page_of(screen)
        self._evaluator = Evaluator(self.page, encoder, thresholds, FAMILIES)
        self._whole = self  # on the screen with its secrets, which is what a later check measures

    @staticmethod
    def of(screen: Screen, encoder: Encoder, thresholds: Thresholds) -> ClaimTester:
        """On all that can be read of it, but for its secrets."""
        tester = ClaimTester(without_secrets(whole := with_drawings_read(screen)), encoder, thresholds)
        if tester.screen is not whole:
            tester._whole = ClaimTester(whole, encoder, thresholds)
        return tester

    def pick(self, selector: Selector) -> list[Thing]:
        return self._evaluator.subject(selector).sure

    def fits(self, thing: Thing, condition: Condition) -> bool:
        answer = self._evaluator.test(thing, condition)
        return answer.truth == YES and answer.applies

    def holds(self, claim: Claim) -> bool:
        return measure(self._evaluator, claim).truth == YES

    def measure_on(self, screen: Screen, claim: Claim) -> Measurement:
        """On this screen, or on an altered copy of it."""
        evaluator = self._evaluator
        tester = self if screen is self.screen else ClaimTester(screen, evaluator.encoder, evaluator.thresholds)
        return measure(tester._evaluator, claim)

    def may_offer(self, claim: Claim) -> bool:
        """Whether it holds, and rests on no secret."""
        is_private = any(has_words(text, private) for text in texts_in(claim) for private in self._private_texts)
        return not (is_private or STAND_IN in str(claim) or holds_secret(str(claim))) and self._whole.holds(claim)

    @cached_property
    def _private_texts(self) -> set[str]:
        """Whatever is captioned as a secret, even if it does not look like one: an offer is easily done without."""
        values = captions(self.page).items()
        return {v.text for v, names in values if v.text and any(kind_named(n) or _SESSION.search(n) for n in names)}
