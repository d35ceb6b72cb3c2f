"""Where a described thing is: the description is read as a selector, which the evaluator then picks with."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from olhos.claims import Selector
from olhos.errors import OlhosError
from olhos.perceive import Page, Thing
from olhos.perceive.pixels import page_of
from olhos.read.grammar import UnreadError, read_description
from olhos.screen import Box, Region, Screen
from olhos.verify.conditions import FAMILIES
from olhos.verify.evaluator import Evaluator
from olhos.verify.meaning.thresholds import Thresholds
from olhos.verify.verdict import evidence_of

if TYPE_CHECKING:
    from olhos.encoder import Encoder

_MOST_COMPARED = 24


@dataclass(frozen=True)
class Located:
    region: Region
    box: Box
    role: str
    text: str
    score: float


def find_things(screen: Screen, description: str, encoder: Encoder) -> list[Located]:
    """Every thing that fits the description equally well: one is unambiguous, and none is not found."""
    evaluator = Evaluator(page_of(screen), encoder, Thresholds(encoder.fingerprint, {}), FAMILIES)
    selector = _selector(description)
    if screen.source == "image" and selector.arguments and not evaluator.select(selector).sure:
        selector = Selector("text", selector.arguments)  # on a plain image a button is known by its words alone
    found = evaluator.select(selector)
    return [_located(thing, found.supports[thing].score if thing in found.supports else 1.0) for thing in found.sure]


def nearest_things(screen: Screen, description: str, encoder: Encoder, limit: int = 5) -> list[Located]:
    """What comes closest to a description that nothing fits. The model only ranks them."""
    page = Page(screen)
    things = dict.fromkeys([*page.sure(_selector(description).head), *page.sure("control"), *page.blocks])
    found = [each for thing in list(things)[:_MOST_COMPARED] if (each := _located(thing, 0)).text]
    scores = (
        (encoder.documents(each.text for each in found) @ encoder.queries([description])[0]).tolist() if found else []
    )
    scored = {
        (each.box, each.text): Located(each.region, each.box, each.role, each.text, round(score, 4))
        for each, score in zip(found, scores, strict=True)
    }
    return sorted(scored.values(), key=lambda each: -each.score)[:limit]


def _selector(description: str) -> Selector:
    try:
        return read_description(description)
    except UnreadError as error:
        raise OlhosError(f'The description was not understood, as {error}: write it like "the save button".') from None


def _located(thing: Thing, score: float) -> Located:
    if thing.is_prose and thing.role in ("text", "group"):  # the words on a button stand for the button
        thing = thing.within("button", "link", "tab") or thing
    evidence = evidence_of(thing)
    return Located(thing.region, evidence.box, evidence.role, evidence.text, score)
