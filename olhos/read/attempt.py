"""One try at turning a parsed sentence into a claim, and what a noun phrase is found to refer to."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from olhos.claims import Claim, Condition, Selector, has, inside
from olhos.perceive import Thing
from olhos.read.lexicon import Language
from olhos.read.tokens import Token
from olhos.read.wording import Glossary, Term, content, term_of

_Part = TypeVar("_Part", Claim, Condition)


@dataclass
class Attempt:
    glossary: Glossary
    language: Language
    unknown: list[str] = field(default_factory=list)  # words that the page does not account for
    granted: list[Claim] = field(default_factory=list)  # what the words take for granted: "the login page"
    strain: int = 0  # how unlikely the parse is: one that picks nothing gives way to one that does
    loose: bool = False  # a subject was inferred, so a failure must not accuse the app
    pointing: bool = False  # the words pick a thing out, so that "Dashboard" is that text and not the screen
    last: Referent | None = None  # what "it" stands for

    def __post_init__(self) -> None:
        self.page = self.glossary.page

    def trial(self) -> Attempt:
        """A copy to try something on."""
        return replace(self, unknown=[], granted=[], strain=0)

    def adopt(self, trial: Attempt) -> None:
        self.unknown += trial.unknown
        self.granted += trial.granted
        self.strain, self.loose = self.strain + trial.strain, trial.loose

    def terms(self, tokens: Sequence[Token]) -> list[Term]:
        terms = ((token, term_of(token, self.language)) for token in content(tokens))
        return [term for token, term in terms if token.is_literal or not self._is_mild(term)]

    def _is_mild(self, term: Term) -> bool:
        """Unless the page tells things apart by it, as in "Standard delivery"."""
        holders = self.glossary.holders(term) if self.language.is_in("mild", term.text) else None
        return holders is not None and not any(len(thing.words) <= 6 for thing in holders)

    def is_topic(self, term: Term) -> bool:
        """Whether it only says what the screen is about, as in "the order total"."""
        if term.proper or term.quoted or not self.language.is_in("topics", term.text):
            return False
        if self.language.is_participle(term.text) and term.text.lower().rstrip("s") not in self.language.listed(
            "topics"
        ):
            return False  # "booked" is no booking
        tabs = [each.within("tab") for each in self.glossary.holders(term)]
        return not tabs or not all(tab and not tab.has("selected") for tab in tabs)  # it is about the open tab

    def is_light(self, term: Term) -> bool:
        return not term.exact and self.language.is_in("light", term.text)


@dataclass(frozen=True)
class Referent:
    selector: Selector
    things: Sequence[Thing] = ()  # roughly what it picks, for choosing among words; never for a verdict
    whole: Referent | None = None  # the record, card or section that a name stands for
    granted: tuple[Claim, ...] = ()  # what naming it takes for granted: "the login page"

    @property
    def kind(self) -> str:
        return self.selector.head

    @property
    def place(self) -> Referent:
        return self.whole or self

    def where(self, *conditions: Condition) -> Referent:
        """What is said of a name holds for the whole that it stands for, too."""
        ranks = [each for each in conditions if each.head == "nth"]
        own = [each for each in conditions if each not in ranks]
        whole = self.whole and self.whole.where(*[has(self.selector.where(*own))] * bool(own), *ranks)
        return replace(self, selector=self.selector.where(*conditions), whole=whole)


def select(kind: str, *arguments: str | Condition) -> Selector:
    return Selector(kind, arguments)


def condition(head: str, *arguments: str | int | Selector | Condition) -> Condition:
    return Condition(head, arguments)


def joined(parts: Sequence[_Part], joint: str = "and") -> _Part:
    head = "all_of" if joint == "and" else "any_of"
    distinct = tuple(
        dict.fromkeys(each for part in parts for each in (part.arguments if part.head == head else [part]))
    )
    return parts[0] if len(distinct) == 1 else type(parts[0])(head, distinct)


def without_place(part: Referent, whole: Referent) -> Referent:
    """In `has`, the whole is the place already."""
    return replace(
        part, selector=part.selector.with_arguments(a for a in part.selector.arguments if a != inside(whole.selector))
    )
