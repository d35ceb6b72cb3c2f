"""Where a described thing is."""

from __future__ import annotations

from dataclasses import dataclass

from olhos.encoder import Encoder
from olhos.errors import OlhosError
from olhos.screen import Box, Region, Screen
from olhos.verify.check.truth import YES
from olhos.verify.judge.finder import Finder
from olhos.verify.judge.naming import Naming
from olhos.verify.judge.view import Match, View
from olhos.verify.meaning.paraphrase import paraphrase_scores
from olhos.verify.meaning.thresholds import Thresholds
from olhos.verify.page.things import Thing
from olhos.verify.read.claims import UnreadError
from olhos.verify.read.reader import read
from olhos.verify.run import checked_expectations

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
    _, matches = _search(screen, description, encoder)
    return [_located(m.thing, m.support.score if m.support else 1.0) for m in matches if m.truth == YES]


def nearest_things(screen: Screen, description: str, encoder: Encoder, limit: int = 5) -> list[Located]:
    """What comes closest to a description that nothing fits."""
    finder, matches = _search(screen, description, encoder)
    view = finder.view
    near = [match.thing for match in (*matches, *finder.nearest)]
    things = list(dict.fromkeys([*near, *view.kinds.sure("control"), *view.page.blocks]))[:_MOST_COMPARED]
    scored = zip(things, paraphrase_scores(description, things, encoder), strict=True)
    return sorted((_located(thing, round(score, 4)) for thing, score in scored), key=lambda found: -found.score)[:limit]


def _search(screen: Screen, description: str, encoder: Encoder) -> tuple[Finder, list[Match]]:
    checked_expectations(description)
    view = View(screen, encoder, Thresholds(encoder.fingerprint, {}))
    try:
        phrases, spoken = read(description, view.page.names, view.page.language)
    except UnreadError as error:
        raise OlhosError(f"The description was not understood, because {error}.") from error
    if len(phrases) > 1 or phrases[0].quantifier == "none":
        raise OlhosError('The description must name one thing that is there: write it like "the save button".')
    (phrase,) = phrases
    phrase.is_landmark = True  # "Dashboard" is the text, not the screen
    for check in phrase.checks:
        check.stated = False  # "the button is red" picks out the red button
    if not view.has_markup and phrase.terms:
        phrase.kind = phrase.kind_term = None  # on a plain image a button is known by its words alone
    finder = Finder(view, Naming(view), spoken)
    return finder, finder.subjects(phrase, None, False)


def _located(thing: Thing, score: float) -> Located:
    # The words on a button stand for the button.
    thing = (
        thing.within("button", "link", "tab") or thing if thing.is_prose and thing.role in ("text", "group") else thing
    )
    evidence = thing.evidence()
    return Located(thing.region, evidence.box, evidence.role, evidence.text, score)
