"""A screen with all that has been worked out about it, and the matches that are found on it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from olhos.encoder import Encoder
from olhos.plain import quoted
from olhos.screen import Screen
from olhos.verify.check.states import States
from olhos.verify.check.truth import YES, Truth
from olhos.verify.language.wording import Term
from olhos.verify.meaning.scenes import Scenes
from olhos.verify.meaning.thresholds import Support, Thresholds
from olhos.verify.page.collections import Collections
from olhos.verify.page.context import Context
from olhos.verify.page.kinds import Kinds
from olhos.verify.page.things import Page, Thing


class View:
    def __init__(self, screen: Screen, encoder: Encoder, thresholds: Thresholds) -> None:
        self.encoder, self.thresholds = encoder, thresholds
        self.page = Page(screen)
        self.context = Context(self.page)
        self.kinds = Kinds(self.page, self.context)
        self.collections = Collections(self.page, self.context, self.kinds)
        self.states = States(self.context, self.kinds, self.collections)
        self.scenes = Scenes(self.kinds, encoder)
        self.has_markup = screen.source == "page"


@dataclass(frozen=True)
class Match:
    """A thing that a phrase may speak of."""

    thing: Thing
    truth: Truth = YES
    rank: tuple[float, ...] = ()  # how well it is named; only the best-named things are the subject
    support: Support | None = None  # the weakest score that it rests on; None where its words matched exactly
    anchors: tuple[tuple[Term, Thing], ...] = ()  # where each word was found
    missing: tuple[Term, ...] = ()
    is_value: bool = False  # it was found by its label or header, so it is itself the value that is asked about
    is_member: bool = False  # it is one of a set that the phrase's noun names
    note: str = ""  # why it does not hold, or what was measured
    others: tuple[Thing, ...] = field(default=())  # further evidence

    @property
    def name(self) -> str:
        thing, text = self.thing, self.thing.evidence().text
        if thing.parent is None:
            return "the screen"
        return f"{thing.role} {quoted(text, 40)}" if text else f"{thing.role} at {thing.ink}"

    @property
    def said(self) -> str:
        return f"{self.name} {self.note}".strip()

    def tested(self, answer: Answer) -> Match:
        note = (
            answer.note
            if answer.truth < self.truth or (answer.truth == self.truth == YES and answer.note)
            else self.note
        )
        support = weakest([self.support, answer.support])
        return replace(
            self, truth=min(self.truth, answer.truth), note=note, support=support, others=self.others + answer.things
        )


@dataclass(frozen=True)
class Answer:
    """The outcome of one check, or of a whole claim."""

    truth: Truth
    note: str = ""
    things: tuple[Thing, ...] = ()
    support: Support | None = None
    found: bool = True  # whether the subject is there at all
    applies: bool = True  # whether such a thing can be asked of it


def answer_from(match: Match, shown: Sequence[Match]) -> Answer:
    things = tuple(dict.fromkeys(thing for m in shown for thing in (m.thing, *m.others)))
    note = match.said if match.note or match.truth != YES else f"saw {match.name}"
    return Answer(match.truth, note, things, weakest(m.support for m in shown))


def weakest(supports: Iterable[Support | None]) -> Support | None:
    return min(filter(None, supports), key=lambda support: support.margin, default=None)
