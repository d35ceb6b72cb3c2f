"""One try at turning a parsed sentence into a claim, and what a noun phrase is found to refer to."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from olhos.claims import Claim, Condition, Selector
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
    loose: bool = False  # a subject was inferred, so a failure must not accuse the app
    pointing: bool = False  # the words pick a thing out, so that "Dashboard" is that text and not the screen
    last: Referent | None = None  # what "it" stands for

    def __post_init__(self) -> None:
        self.page = self.glossary.page

    def terms(self, tokens: Sequence[Token]) -> list[Term]:
        words = (
            token
            for token in content(tokens)
            if token.is_literal or not self.language.is_in("mild", token.text) or token.named
        )
        return [term_of(token, self.language) for token in words]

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
        return replace(self, selector=self.selector.where(*conditions))


def select(kind: str, *arguments: str | Condition) -> Selector:
    return Selector(kind, arguments)


def condition(head: str, *arguments: str | int | Selector | Condition) -> Condition:
    return Condition(head, arguments)


def joined(parts: Sequence[_Part], joint: str = "and") -> _Part:
    distinct = tuple(dict.fromkeys(parts))
    return parts[0] if len(distinct) == 1 else type(parts[0])("all_of" if joint == "and" else "any_of", distinct)
