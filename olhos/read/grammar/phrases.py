"""The parts of a sentence, before it is known what is said of what."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import Any, Literal

from olhos.claims import Condition, Selector
from olhos.read.grammar.words import FIGURE, Language, Token, key_of


class Guess(str):
    """Words that may be the screen's or the writer's own. They may have to be found, and may never be denied."""


@dataclass(frozen=True)
class Name:
    """A quoted text, or a run of words that the grammar gives no meaning."""

    words: tuple[Token, ...]
    is_free: bool = False  # a whole clause, as after "says that"

    @property
    def language(self) -> Language:
        return self.words[0].language

    @property
    def is_quoted(self) -> bool:
        return "QUOTE" in self.words[0].meanings

    @property
    def is_figure(self) -> bool:
        return not self.is_free and bool(FIGURE.match(self.written))

    @property
    def is_label(self) -> bool:
        """Whether it begins as a label does."""
        return not self.is_free and (self.is_quoted or _is_marked(self.words[0]))

    @property
    def head(self) -> str:
        """The part of a label before its first small letter: "Desk" of "Desk lamp"."""
        end = next((at for at, word in enumerate(self.words) if not _is_marked(word)), len(self.words))
        return Name(self.words[: max(end, 1)]).written

    @property
    def written(self) -> str:
        first = self.words[0]
        return first.meanings["QUOTE"] if self.is_quoted else first.sentence[first.start : self.words[-1].end]

    @property
    def text(self) -> str:
        """A Guess, unless quotes, capitals or digits vouch for every word."""
        weighty = [word for word in self.words if word.key not in self.language.little or word.case != "lower"]
        is_marked = self.is_label and all(map(_is_marked, weighty)) and _is_marked(self.words[-1])
        is_sure = self.is_quoted or (is_marked and any(word.case != "opening" for word in weighty))
        return self.written if is_sure else Guess(self.written)

    @property
    def spellings(self) -> list[str]:
        """Itself, and what its synonyms make of it. A quoted text has none."""
        key, found = key_of(self.written), [self.text]
        for group in () if self.is_quoted else self.language.synonyms:
            if used := next((each for each in group if re.search(rf"\b{each}\b", key)), None):
                found += [type(self.text)(re.sub(rf"\b{used}\b", each, key)) for each in group if each != used]
        return found

    @property
    def amount(self) -> str | int | float:
        """A number where printing it gives the same text: "007" and "1.250" stay as they are written."""
        text = self.text
        if self.is_quoted or not re.fullmatch(r"-?\d+(\.\d+)?(e[-+]\d+)?", text):
            return text
        number = int(text) if text.lstrip("-").isdigit() else float(text)
        return number if repr(number) == text and (self.language.decimal_point or "." not in text) else text


def _is_marked(word: Token) -> bool:
    return word.case != "lower" or bool(re.search(r"\d|\w[.@_]\w", word.text))


@dataclass(frozen=True)
class Phrase:
    """Some things: "the first two rows in the table"."""

    noun: Selector | None = None
    word: Token | None = None  # the noun as it was written
    name: Name | None = None
    # A page is the screen itself, a record is an entry of a list, and an exact text is a whole one.
    role: Literal["", "page", "record", "exact"] = ""
    quantity: str | int | Condition = ""  # a meaning of DETERMINER, or a number
    is_every: bool = False  # "all 4 rows"
    places: tuple[Place, ...] = ()
    conditions: tuple[Condition, ...] = ()
    rank: Condition | None = None
    is_modified: bool = False  # something follows its noun
    is_open: bool = False  # it ends in another phrase, to which what follows more likely belongs
    doubt: str = ""  # words that make it unfit for a denial

    @property
    def kind(self) -> str:
        return "" if self.noun is None else self.noun.head

    @property
    def is_bare(self) -> bool:
        """Whether it is a name with no kind."""
        return self.noun is None and self.role != "page" and self.name is not None

    @property
    def is_plural(self) -> bool:
        if self.word is not None:
            return self.word.key in self.word.language.plurals
        return self.name is not None and not self.name.is_quoted and bool(re.search(r"[^su]s$", self.name.written))

    def placed(self, place: Place | None) -> Phrase:
        return replace(self, places=(*self.places, place), is_modified=True) if place else self

    @property
    def is_determined(self) -> bool:
        return self.quantity != ""

    @property
    def is_counted(self) -> bool:
        return not isinstance(self.quantity, str)


@dataclass(frozen=True)
class Phrases:
    members: tuple[Phrase, ...]
    is_choice: bool = False  # joined by "or"


@dataclass(frozen=True)
class Place:
    relation: str  # a meaning of RELATION; empty where the condition is ready
    landmark: Phrase | None = None
    condition: Condition | None = None


@dataclass(frozen=True)
class Predicate:
    verb: str
    object: Any = None
    is_denied: bool = False
