"""What a sentence claims: a phrase that names things, and the checks that they must pass."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Literal

from olhos.verify.language.wording import Term

Quantifier = Literal["bare", "a", "the", "all", "none"]
CheckType = Literal["state", "colour", "zone", "ordinal", "size", "per_row", "relation", "in", "of", "has", "is"]
# How a phrase's words relate to the text of the thing: they name it, or are its very words, its message or its subject.
Stance = Literal["names", "reads", "says", "about", "depicts"]


class UnreadError(Exception):
    """The sentence is beyond the grammar. The message says how to rephrase it."""


@dataclass(eq=False)
class Check:
    type: CheckType
    value: str = ""
    other: Phrase | None = None
    second: Phrase | None = None  # of "between"
    part: str = ""  # of a colour: text, background, behind or border
    close: bool = False  # "directly below"
    negated: bool = False
    stated: bool = False  # it follows the verb: it is claimed of the subject, and does not pick it out
    term: Term | None = None  # its word, which may instead be text on the screen: "Active"

    @property
    def denies(self) -> bool:
        return self.negated or (self.other is not None and self.other.quantifier == "none")

    def __str__(self) -> str:
        parts = (
            "not" * self.negated,
            self.type,
            self.part,
            self.value,
            *(f"({p})" for p in (self.other, self.second) if p),
        )
        return " ".join(filter(None, parts))


@dataclass(eq=False)
class Phrase:
    text: str = ""
    kind: str | None = None
    kind_term: Term | None = None  # the kind's own word
    head: Term | None = None  # its noun, where that is no kind
    terms: list[Term] = field(default_factory=list)
    values: list[Term] = field(default_factory=list)
    quantifier: Quantifier = "bare"
    count: tuple[str, int] | None = None  # a comparison and a number
    count_term: Term | None = None  # that number, which the screen may state instead: "18 pending requests"
    plural: bool = False
    checks: list[Check] = field(default_factory=list)
    stance: Stance = "names"
    gist: str = ""  # the words that a paraphrase must match, as they were written
    adverse: bool = False  # the gist denies something or reports a failure
    lenient: bool = False  # it is an error's message, which may report a failure without the gist saying so
    part: str = ""  # the part that its colours are said of
    literal_kind: bool = False  # the kind's word may be part of a name: "page size"
    is_negative: bool = False  # its text begins with "no"
    is_some: bool = False  # "one of the": the noun is plural, but one thing will do
    is_elided: bool = False  # its noun is the subject's
    is_object: bool = False
    is_landmark: bool = False  # a position is measured from it, so it is not the whole screen

    @property
    def stated(self) -> list[Check]:
        return [check for check in self.checks if check.stated]

    def is_noun(self, term: Term) -> bool:
        """Whether the word says what sort of thing is meant, as "task" does and the "done" of "it is done" does not."""
        return self.kind is None and term is self.head and (self.quantifier != "bare" or self.plural or self.is_of_many)

    def as_kind(self, kind: str | None) -> Phrase:
        return replace(self, kind=kind, kind_term=None)

    @property
    def is_of_many(self) -> bool:
        """Whether it counts, ranks or sweeps over a set of things."""
        ranks = any(not c.stated and (c.type == "ordinal" or c.part == "among") for c in self.checks)
        # "Refunds: $12" gives a value to a label.
        is_a_label = self.quantifier == "bare" and all(
            c.other and c.other.values and not c.other.terms for c in self.stated
        )
        said_of = bool(self.stated) and not is_a_label and (self.plural or self.quantifier == "none")
        return bool(self.count) or self.quantifier == "all" or ranks or said_of or self.is_some

    @property
    def has_noun(self) -> bool:
        return bool(self.kind or self.terms or self.values or self.count)

    def __str__(self) -> str:
        amount = (
            f"{self.count[0]}{self.count[1]}" if self.count else self.quantifier if self.quantifier != "bare" else ""
        )
        words = " ".join(f"{term.comparison.strip('=')}{term.text!r}" for term in (*self.terms, *self.values))
        stance = self.stance if self.stance != "names" else ""
        head = " ".join(filter(None, (amount, self.kind or "thing", stance, words)))
        return ", ".join((head, *map(str, self.checks)))
