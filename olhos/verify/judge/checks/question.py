"""One check, put to one thing."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from olhos.verify.judge.view import Match, View
from olhos.verify.page.things import Thing
from olhos.verify.read.claims import Check, Phrase

if TYPE_CHECKING:
    from olhos.verify.judge.finder import Finder


@dataclass(frozen=True)
class Question:
    finder: Finder
    match: Match
    check: Check
    phrase: Phrase  # that the match was found for
    loose: bool  # a yes would refute the sentence, so what merely may be so counts as maybe

    @property
    def view(self) -> View:
        return self.finder.view

    @property
    def thing(self) -> Thing:
        return self.match.thing

    @property
    def other(self) -> Phrase:
        assert self.check.other is not None
        return self.check.other

    def objects(self, other: Phrase) -> list[Match]:
        return self.finder.objects_near(self.thing, other)

    def extent(self, place: Match) -> Thing:
        """The part of the screen that the check's object stands for: a title names its panel."""
        is_a_title = place.thing.is_prose and self.other.kind not in ("heading", "button", "link", "text", "badge")
        return self.view.context.extent(place.thing) if self.other.kind is None or is_a_title else place.thing
