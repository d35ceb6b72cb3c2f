"""The guard's second half: a reading that passes must stop passing once its evidence is removed or altered."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from PIL import Image

from olhos.claims import Claim, Selector
from olhos.claims.terms import Term
from olhos.perceive import Thing
from olhos.plain import quoted
from olhos.read.free_text import all_keys, free_text
from olhos.read.guard import asserted_literals, is_adverse, objection
from olhos.read.vacuity import denials_in
from olhos.screen import PROBLEM_KINDS, Region, Screen
from olhos.truth import YES
from olhos.values import has_words, places_of, tidied, words_of
from olhos.verify.measurement import Measurement

Measure = Callable[[Screen, Claim], Measurement]
_ROUNDS = 4  # the second row is first once the first is gone
_COUNTING = ("count", "per_row", "has", "nth", "width", "height")
_WORDED = ("text", "value", "label", "placeholder")


def refusal(sentence: str, claim: Claim, screen: Screen, measure: Measure) -> str:
    """Why this claim may not be stored as the reading of this sentence; empty if it may."""
    if any(term.head == "cannot" for term in claim.walk()):
        return "the reading says that the sentence cannot be checked"
    if why := objection(sentence, claim):
        return why
    # Else the doubt about what is out of sight, or yet to come, would let any count or absence through untried.
    if (spots := tuple(s for s in screen.blind_spots if not s.laid_out and s.kind != "request")) != screen.blind_spots:
        screen = replace(screen, blind_spots=spots, beyond=None)
    if (answer := measure(screen, claim)).truth != YES:
        return ""
    if why := _stray_denial(sentence, claim, screen):
        return f"the reading cannot fail, as {why}"
    is_off_the_screen = not {term.head for term in claim.walk()}.isdisjoint(("url", "scrolls_sideways", *PROBLEM_KINDS))
    if not (_is_a_limit(claim) or is_off_the_screen) and _survives_removal(claim, screen, answer, measure):
        return "the reading cannot fail: it still holds once its evidence is taken off the page"
    for literal in asserted_literals(sentence):
        if _survives_change(literal, free_text(sentence).has("part"), claim, screen, answer, measure):
            return f"the reading cannot fail: it still holds once the page's {quoted(literal)} is changed"
    return ""


def _is_a_limit(claim: Claim) -> bool:
    """Whether more on the page would end the pass, and less would not."""
    heads = {term.head for term in claim.walk()}
    return bool(denials_in(claim) or heads & {"empty"} or ("count" in heads and heads & {"at_most", "less_than"}))


def _stray_denial(sentence: str, claim: Claim, screen: Screen) -> str:
    """To deny only words that neither the sentence nor the screen has is to deny nothing."""
    if claim.head not in ("absent", "not_", "count") or not (denials := denials_in(claim)):
        return ""
    known = all_keys(sentence)
    shown = {
        atom.text for region in screen.regions for name in _WORDED for atom in words_of(getattr(region, name) or "")
    }

    def is_stray(denial: Term) -> bool:
        texts = [each for term in denial.walk() if term.head not in ("colour", "at") for each in term.arguments]
        worded = [text for text in texts if isinstance(text, str) and words_of(text)]
        return bool(worded) and not any(
            all_keys(text) & known or is_adverse(text) or {atom.text for atom in words_of(text)} <= shown
            for text in worded
        )

    return f"{denials[0]} denies words that the sentence does not have" * all(map(is_stray, denials))


def _survives_removal(claim: Claim, screen: Screen, answer: Measurement, measure: Measure) -> bool:
    for _ in range(_ROUNDS):
        if not (gone := _regions_of(thing for thing in answer.things if thing.parent)):
            break
        screen = replace(screen, regions=tuple(region for region in screen.regions if region.id not in gone))
        if (answer := measure(screen, claim)).truth != YES:
            return False
    # The evidence is the whole screen, or there is ever more of it.
    return all(measure(_unrelated(screen, tone), claim).truth == YES for tone in ("white", "black"))


def _regions_of(things: Iterable[Thing]) -> set[int]:
    return {part.region.id for thing in things for part in thing.subtree()}


def _unrelated(screen: Screen, tone: str) -> Screen:
    """It has one word, since a blank screen passes nothing."""
    Image.new("RGB", screen.image.size, tone).save(png := io.BytesIO(), "PNG", compress_level=1)
    word = Region(0, None, "text", screen.box, "qxz")
    return replace(screen, png=png.getvalue(), regions=(word,), title="", dialogs=())


def _survives_change(
    literal: str, is_a_part: bool, claim: Claim, screen: Screen, answer: Measurement, measure: Measure
) -> bool:
    words = words_of(literal)
    counts = (each for term in claim.walk() if term.head in _COUNTING for each in term.arguments[-1:])
    if not words or any(str(count) == literal for count in counts if not isinstance(count, Selector)):
        return False
    evidence = _regions_of(answer.things)
    if not any(_altered(region, literal, "0") != region for region in screen.regions if region.id in evidence):
        return False
    # A value that is only bounded holds still when it moves the other way. "Ending in 9995" is true of a longer one.
    is_figure = len(words) == 1 and words[0].value is not None
    longer = [] if is_a_part else [re.sub(r"\d+", r"98\g<0>", literal, count=1)]
    others = [re.sub(r"\d", "0", literal), *longer] if is_figure else ["qxz"]
    screens = (
        replace(screen, regions=tuple(_altered(region, literal, other) for region in screen.regions))
        for other in others
        if not has_words(other, literal)
    )
    return any(measure(each, claim).truth == YES for each in screens)


def _altered(region: Region, literal: str, other: str) -> Region:
    def changed(text: str) -> str:
        shown, wanted, text = words_of(text), words_of(literal), tidied(text)
        for at in reversed(list(places_of(wanted, shown))):
            last = shown[at + len(wanted) - 1]
            text = text[: shown[at].start] + other + text[last.start + len(last.written) :]
        return text

    texts = {name: changed(text) for name in _WORDED if (text := getattr(region, name)) and has_words(text, literal)}
    return replace(region, **texts)  # type: ignore[arg-type]
