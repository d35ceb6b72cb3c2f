"""What a piece of text says, in a form that words can be looked up in."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

from olhos.verify.language import LONGEST_PHRASE, Language, concepts, unaccented
from olhos.verify.language.atoms import Atom, Value, atoms_of

_PHONE = re.compile(r"\(\d{2,3}\) ?\d{3,5}-\d{4}|\+\d[\d ()-]{8,20}|\b\d{3}-\d{3}-\d{4}\b")
_VERSION = re.compile(r"v?\d\d?\.\d\d?\.\d\d?|v\d[\d.]*")
_SELF_EVIDENT = {"email": "email", "path": "path"}
_NEGATION_REACH = 3  # words


@dataclass(frozen=True)
class Term:
    """A content word, a value or a run of exact words that some evidence must explain."""

    text: str
    keys: frozenset[str] = frozenset()  # stems and synonym groups; any one is enough
    value: Value | None = None
    comparison: str = "="
    exact: tuple[Atom, ...] = ()
    quoted: bool = False
    kind: str | None = None  # the sort of thing that the word also names: "dialog" in "dialog button"
    light: bool = False  # it may go unexplained where other words are explained
    plural: bool = False

    @property
    def is_familiar(self) -> bool:
        """Whether it is among the known synonyms."""
        return any(key.startswith("@") for key in self.keys)

    @property
    def length(self) -> int:
        return len(self.exact) or len(self.text.split())


class Wording:
    def __init__(self, text: str, language: Language) -> None:
        self.text, self._language = text, language
        atoms = atoms_of(text)
        self.atoms = [atom for atom in atoms if not atom.stop]
        self.sentence_of: list[int] = []
        sentence = 0
        for atom in atoms:
            sentence += atom.text in ".!?;"
            self.sentence_of += [sentence] * (not atom.stop)

    @cached_property
    def places(self) -> dict[str, list[int]]:
        """Each key, with the positions of the words that carry it."""
        stems = self._language.stems([atom.text for atom in self.atoms])
        synonyms, broader = self._language.synonyms, concepts().broader
        places: dict[str, list[int]] = {}
        for at, stem in enumerate(stems):
            keys = {stem, unaccented(self.atoms[at].text)}
            for end in range(at + 1, min(at + LONGEST_PHRASE, len(stems)) + 1):
                keys.update(synonyms.get(stems[at:end], ()))
            for key in keys.union(*(broader.get(key, ()) for key in keys)):
                places.setdefault(key, []).append(at)
        for at, value in self.values:  # an address is an email, though nothing calls it so
            is_phone = at == self.values[0][0] and _PHONE.search(self.text)
            is_version = _VERSION.fullmatch(self.atoms[at].text)
            if sort := "phone" if is_phone else "version" if is_version else _SELF_EVIDENT.get(value.type):
                places.setdefault(f"@{sort}", []).append(at)
        if len(self.atoms) <= 2 and (label := self._language.labels.get(tuple(atom.text for atom in self.atoms))):
            places[f"@{label}"] = [0]
        if "*" in self.text:
            places["@asterisk"] = [max(0, len(self.atoms) - 1)] if self.atoms else []
        return places

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(self.places)

    @cached_property
    def content(self) -> list[int]:
        """The positions of the words that are not mere grammar."""
        return [at for at, atom in enumerate(self.atoms) if not self._language.is_function_word(atom.text)]

    @cached_property
    def is_familiar(self) -> bool:
        """Whether all its words are among the known synonyms."""
        known = {at for key, places in self.places.items() if key.startswith("@") for at in places}
        return known.issuperset(self.content)

    @cached_property
    def values(self) -> list[tuple[int, Value]]:
        return [(at, atom.value) for at, atom in enumerate(self.atoms) if atom.value]

    def find(self, term: Term) -> list[int]:
        """Where the term stands in this text."""
        if term.value:
            return [at for at, value in self.values if value.satisfies(term.value, term.comparison)]
        if term.exact:
            size = len(term.exact)
            starts = range(len(self.atoms) - size + 1)
            return [at for at in starts if all(map(same_atom, term.exact, self.atoms[at : at + size]))]
        if term.quoted:  # symbols alone
            return [0] if term.text in self.text else []
        return sorted({at for key in term.keys for at in self.places.get(key, ())})

    def negates(self, at: int) -> bool:
        """Whether a negation governs the word at this position, as in "not yet paid"."""
        before = range(max(0, at - _NEGATION_REACH), at)
        return any(self._is_negator(i) and self.sentence_of[i] == self.sentence_of[at] for i in before)

    def is_adverse(self, around: list[int] | None = None) -> bool:
        """Whether it denies something or reports a failure; given positions, in their sentences."""
        marks = [at for key in concepts().adverse for at in self.places.get(key, ())]
        marks += filter(self._is_negator, range(len(self.atoms)))
        sentences = {self.sentence_of[at] for at in around} if around else set(self.sentence_of)
        return any(self.sentence_of[at] in sentences for at in marks)

    def _is_negator(self, at: int) -> bool:
        return unaccented(self.atoms[at].text) in self._language.negators


def same_atom(wanted: Atom, shown: Atom) -> bool:
    if wanted.value and shown.value:
        return shown.value.satisfies(wanted.value)
    return unaccented(wanted.text) == unaccented(shown.text)
