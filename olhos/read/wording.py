"""Finding a sentence's words in a page's texts: as typed, inflected or as known synonyms."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from olhos.perceive import Page, Thing
from olhos.perceive.things import in_order
from olhos.read.lexicon import FUNCTION_TAGS, LONGEST_PHRASE, Language, Words, concepts, detect
from olhos.read.tokens import LONGEST_NAME, Token
from olhos.values import Atom, atoms_of, places_of, words_of

_NEGATION_REACH = 3  # words
_SAMPLE_FOR_LANGUAGE = 200
_LONGEST_TEXT = 2000  # characters


@dataclass(frozen=True)
class Term:
    """A word or a run of exact words that the page must account for."""

    text: str
    keys: frozenset[str] = frozenset()  # stems and synonym groups; any one is enough
    exact: tuple[Atom, ...] = ()
    quoted: bool = False
    proper: bool = False  # a name or a value, which nothing but its own letters shows

    @property
    def is_familiar(self) -> bool:
        return any(key.startswith("@") for key in self.keys)


def term_of(token: Token, language: Language) -> Term:
    words = words_of(token.text)
    stems = language.stems([atom.text for atom in words])
    keys = {" ".join(stems), *language.synonyms.get(stems, ())}
    if token.tag == "number" and token.value != "1":
        return Term(token.value, frozenset(keys), words_of(token.value), proper=True)
    if token.tag == "value" and (day := re.fullmatch(r"(\d+)(?:st|nd|rd|th)", token.text)):
        return Term(day[1], exact=words_of(day[1]), proper=True)
    if token.tag in ("quote", "value") or (token.tag == "name" and (token.capital or len(words) > 1)):
        # An unquoted label may be misremembered as its synonym: "Log in" for "Sign in".
        known = frozenset(key for key in keys if key.startswith("@") and token.tag == "name" and not token.named)
        return Term(token.text, known, words, token.tag == "quote", proper=token.tag != "name" or token.capital)
    return Term(token.text, frozenset(keys), proper=token.capital)


def content(tokens: Iterable[Token]) -> list[Token]:
    skipped = (*FUNCTION_TAGS, "stop", "possessive")
    return [
        token
        for token in tokens
        if token.tag not in skipped or (token.tag in ("is", "has") and len(token.text) > 5 and " " not in token.text)
    ]


class Wording:
    """One text of the page."""

    def __init__(self, text: str, language: Language) -> None:
        self.text, self._language = text, language
        self.atoms: list[Atom] = []
        self.sentence_of: list[int] = []
        self.questions: set[int] = set()
        sentence = 0
        for atom in atoms_of(text[:_LONGEST_TEXT]):
            if not atom.stop:
                self.atoms.append(atom)
                self.sentence_of.append(sentence)
            elif atom.text in ".!?;":
                self.questions |= {sentence} if atom.text == "?" else set()
                sentence += 1

    @cached_property
    def places(self) -> dict[str, range]:
        """Each key, with the first words that carry it."""
        stems = self._language.stems([atom.text for atom in self.atoms])
        places: dict[str, range] = {}
        for at in range(len(stems)):
            for end in range(min(at + LONGEST_PHRASE, len(stems)), at, -1):
                keys = {" ".join(stems[at:end]), *self._language.synonyms.get(stems[at:end], ())}
                for key in keys.union(*(concepts().broader.get(key, ()) for key in keys)):
                    places.setdefault(key, range(at, end))
        return places

    def find(self, term: Term) -> range | None:
        for start in places_of(term.exact, self.atoms):
            return range(start, start + len(term.exact))
        if term.quoted and not term.exact:  # signs alone
            return range(0) if term.text in self.text else None
        if not term.keys or self.places.keys().isdisjoint(term.keys):
            return None
        return min((self.places[key] for key in term.keys if key in self.places), key=_first_longest)

    def reports(self, term: Term) -> range | None:
        """As `find`, but what has happened must be told as such: "Delete Axe" does not say that it was deleted."""
        span, is_participle = self.find(term), self._language.is_participle
        if not span or term.exact or not is_participle(term.text) or term.keys & concepts().outcomes:
            return span
        if term.keys & concepts().sorts and not any(key in self.places for key in term.keys if key[0] != "@"):
            return None  # shipping is delivery, but what has shipped is not yet delivered
        return span if any(is_participle(self.atoms[at].text) for at in span) or "@success" in self.places else None

    def has_together(self, terms: Iterable[Term]) -> bool:
        """Whether those of the terms that it has stand in one sentence."""
        return len({self.sentence_of[span.start] for span in map(self.find, terms) if span}) <= 1

    def spelled(self, span: range) -> str:
        return " ".join(self.atoms[at].written for at in span)

    def others(self, spans: Iterable[range]) -> list[int]:
        """The places of the words that are not mere grammar, and lie outside the spans."""
        taken = {at for span in spans for at in span}
        words = enumerate(self.atoms)
        return [at for at, atom in words if at not in taken and not self._language.is_function_word(atom.written)]

    def turns(self, span: range) -> bool:
        """Whether a denial or a hedge governs these words, as in "not yet paid" and "partially paid"."""
        before = [
            at
            for at in range(max(0, span.start - _NEGATION_REACH), span.start)
            if self.sentence_of[at] == self.sentence_of[span.start]
        ]
        return any(self.is_denial(at) or self.atoms[at].text in self._language.listed("hedges") for at in before)

    def denials(self, sentence: int) -> int:
        return sum(self.is_denial(at) for at, each in enumerate(self.sentence_of) if each == sentence)

    def hedges(self, sentence: int) -> set[str]:
        words = (atom.text for atom, each in zip(self.atoms, self.sentence_of, strict=True) if each == sentence)
        return set(words) & self._language.listed("hedges")

    def adverse(self, sentence: int | None = None) -> set[str]:
        """The words for a failure or a lack that it, or one of its sentences, has."""
        found = concepts().adverse & self.places.keys()
        return {key for key in found if sentence in (None, self.sentence_of[self.places[key].start])}

    @property
    def is_adverse(self) -> bool:
        return bool(self.adverse()) or any(map(self.is_denial, range(len(self.atoms))))

    def is_denial(self, at: int) -> bool:
        word = self.atoms[at].text
        if word == "no" and any(atom.value for atom in self.atoms[at + 1 : at + 2]):  # "Receipt no. 88341"
            return False
        return word in self._language.listed("negators") or (
            word == "t" and at > 0 and self.atoms[at - 1].text.endswith("n")
        )


def _first_longest(span: range) -> tuple[int, int]:
    return -len(span), span.start


class Glossary:
    """The words of one page."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self._wordings: dict[str, Wording] = {}
        self._holders: dict[Term, list[Thing]] = {}

    @cached_property
    def language(self) -> Language:
        texts = (thing.own_text[:200] for thing in self.page.written[:_SAMPLE_FOR_LANGUAGE])
        return detect(list({atom.written.lower() for text in texts for atom in words_of(text)}))

    def wording(self, text: str) -> Wording:
        if text not in self._wordings:
            self._wordings[text] = Wording(text, self.language)
        return self._wordings[text]

    @cached_property
    def _texts(self) -> dict[str, list[Thing]]:
        """Each text, label and placeholder, with the things that have it."""
        texts: dict[str, list[Thing]] = defaultdict(list)
        for thing in self.page.things:
            whole = thing.text if thing.children and thing.is_prose else ""
            for text in filter(None, (thing.own_text, whole, thing.region.label, thing.region.placeholder)):
                texts[text].append(thing)
        return texts

    @cached_property
    def names(self) -> set[Words]:
        """The short texts on the screen, as words."""
        short = (words_of(text) for text in self._texts if len(text) < 120)
        return {tuple(atom.text for atom in words) for words in short if 0 < len(words) <= LONGEST_NAME}

    @cached_property
    def _by_word(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = defaultdict(list)
        for text in self._texts:
            for word in {atom.text for atom in words_of(text[:_LONGEST_TEXT]) if not atom.value}:
                index[word].append(text)
        return index

    def holders(self, term: Term) -> list[Thing]:
        """The things whose own text, label or placeholder has the term, in reading order."""
        if term not in self._holders:
            self._holders[term] = in_order(
                {
                    t
                    for text in self._narrowed(term)
                    if self.wording(text).find(term) is not None
                    for t in self._texts[text]
                }
            )
        return self._holders[term]

    def _narrowed(self, term: Term) -> Iterable[str]:
        """The texts that have a word with which the term can begin, so that a long table is not stemmed whole."""
        language = self.language
        if (term.quoted and not term.exact) or (term.exact and term.exact[0].value):
            return self._texts
        narrower = {key for key, wider in concepts().broader.items() if wider & term.keys} | term.keys
        starts = {stems[0] for stems, groups in language.synonyms.items() if groups & narrower}
        starts |= {key.partition(" ")[0] for key in narrower} | {language.stem(atom.text) for atom in term.exact[:1]}
        heads = {start[:2] for start in starts}
        words = (word for word in self._by_word if word[:2] in heads and language.stem(word) in starts)
        return {text for word in words for text in self._by_word[word]}

    def spellings(self, term: Term) -> list[str]:
        """How the page writes a term; the sentence's own way first."""
        texts = {
            text
            for thing in self.holders(term)
            for text in (thing.own_text, thing.region.label, thing.region.placeholder)
        }
        found = ((wording, wording.find(term)) for wording in map(self.wording, sorted(texts)))
        spelled = (wording.spelled(span).lower() for wording, span in found if span)
        return list(
            dict.fromkeys([term.text, *(() if term.exact else (s for s in spelled if s != term.text.lower()))])
        )[:8]


def typed(tokens: Sequence[Token]) -> str:
    """The words as they stood in the sentence."""
    text = ""
    for token in tokens:
        text += token.text if token.tag in ("stop", "possessive") or not text else f" {token.text}"
    return text
