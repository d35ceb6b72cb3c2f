"""One expectation to one Result."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

from olhos.plain import quoted
from olhos.screen import Screen
from olhos.verify.check.truth import MAYBE, NO, YES
from olhos.verify.judge.finder import Finder
from olhos.verify.judge.naming import Naming
from olhos.verify.judge.view import Answer, Match, View, weakest
from olhos.verify.meaning.thresholds import Support
from olhos.verify.read.claims import Check, Phrase, UnreadError
from olhos.verify.read.reader import read
from olhos.verify.result import Result, Verdict

_MOST_EVIDENCE = 50


class Judge:
    def __init__(self, view: View, with_canvas_text: Callable[[Screen], Screen] | None = None) -> None:
        self.view, self.naming = view, Naming(view)
        self._with_canvas_text = with_canvas_text

    def result(self, expectation: str) -> Result:
        page = self.view.page
        try:
            claims, spoken = read(expectation, page.names, page.language)
        except UnreadError as error:
            return Result(expectation, "unsure", 0.0, self.view.thresholds["wording"].threshold, str(error))
        finder = Finder(self.view, self.naming, spoken)
        answers = [self._answer(finder, claim) for claim in claims]
        if self._canvas_may_tell(claims, answers) and self._reader_of_canvases:
            return self._reader_of_canvases.result(expectation)
        worst = min(answers, key=lambda answer: answer.truth)
        verdict: Verdict = {YES: "confirmed", MAYBE: "unsure", NO: "contradicted" if worst.found else "not_found"}[
            worst.truth
        ]
        deciding = answers if verdict == "confirmed" else [worst]
        support = weakest(answer.support for answer in deciding)
        # Words that match exactly score 1, and where nothing came near there is no score but 0.
        support = support or Support(
            "wording", float(verdict in ("confirmed", "contradicted")), self.view.thresholds["wording"].threshold
        )
        reason = "; ".join(dict.fromkeys(answer.note for answer in deciding))
        if verdict == "confirmed" and support.margin <= 0:
            verdict, reason = "not_found", f"{reason}, but the score does not pass the threshold"
        things = dict.fromkeys(thing for answer in deciding for thing in answer.things)
        nearest = {match.thing: match for match in finder.nearest}.values()
        explanation = (*(f"read as: {claim}" for claim in claims), *map(_as_near, list(nearest)[:5]))
        evidence = tuple(thing.evidence() for thing in list(things)[:_MOST_EVIDENCE])
        return Result(
            expectation, verdict, support.score, support.threshold, reason, evidence, explanation, support.basis
        )

    def _answer(self, finder: Finder, claim: Phrase) -> Answer:
        if self.view.page.screen.is_blank:
            absence = claim.quantifier == "none" or (
                claim.kind == "page" and not claim.terms and all(map(_denies, claim.checks)) and claim.checks
            )
            return Answer(YES if absence else NO, "the screen is blank", found=False)
        if claim.kind == "page" and not (claim.terms or claim.values or claim.checks):
            return Answer(MAYBE, "it names nothing to look for: say what should be on the screen")
        return finder.assess(claim)

    def _canvas_may_tell(self, claims: list[Phrase], answers: list[Answer]) -> bool:
        """Reading canvases is slow, so it is done only for words that were not found, or that must be absent."""
        return any(
            _has_words(claim) and (answer.truth != YES or _has_denial(claim))
            for claim, answer in zip(claims, answers, strict=True)
        )

    @cached_property
    def _reader_of_canvases(self) -> Judge | None:
        view = self.view
        screen = self._with_canvas_text(view.page.screen) if self._with_canvas_text else view.page.screen
        return (
            Judge(View(screen, view.encoder, view.thresholds))
            if len(screen.regions) > len(view.page.screen.regions)
            else None
        )


def _as_near(match: Match) -> str:
    score = f", {match.support.basis} {match.support.score:.4f}" if match.support else ""
    lacks = f", lacks {', '.join(quoted(term.text) for term in match.missing)}" if match.missing else ""
    return f"near: {match.name} at {match.thing.ink}{score}{lacks}"


def _denies(check: Check) -> bool:
    return check.type == "has" and check.other is not None and check.negated != (check.other.quantifier == "none")


def _has_words(phrase: Phrase) -> bool:
    return bool(phrase.terms or phrase.values or phrase.kind in ("error", "price")) or any(
        c.other and _has_words(c.other) for c in phrase.checks
    )


def _has_denial(phrase: Phrase) -> bool:
    return phrase.quantifier == "none" or any(c.negated or (c.other and _has_denial(c.other)) for c in phrase.checks)
