"""A sentence as tagged tokens."""

from __future__ import annotations

import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from olhos.verify.language import LONGEST_PHRASE, Entry, Language, Words, detect, unaccented
from olhos.verify.language.atoms import Atom, atoms_of, normalised
from olhos.verify.language.wording import Term

LONGEST_NAME = 12
_QUOTE = re.compile(r""""([^"]*)"|`([^`]*)`|(?<![^\s(\[:=])'(.+?)'(?![^\W_])""")
_STOPS = {
    ",": "comma",
    ";": "stop",
    ".": "stop",
    "!": "stop",
    "?": "stop",
    ":": "colon",
    "&": "and",
    "/": "and",
    "'s": "owns",
}
_MAY_BE_A_NAME = frozenset("about has says reads from to seen gone relation subjective".split())
_BEFORE_A_NAME = frozenset("stop the a no has to for with and or comma relation colon of in".split())
_AFTER_A_NAME = frozenset("stop kind comma and or is has relation in".split())
_PLAIN_NOUNS = ("item", "option", "name", "message")
_T = TypeVar("_T")


@dataclass(frozen=True)
class Token:
    tag: str  # a grammar word's tag, a class such as "colour", or "word", "name", "quote" or "value"
    term: Term
    value: str = ""
    plural: bool = False

    @property
    def text(self) -> str:
        return self.term.text


class Tokeniser:
    """`names` are the texts on the screen: their words are not grammar, even in "Add to cart" or "Help center"."""

    def __init__(self, sentence: str, names: Container[Words], screen_language: Language) -> None:
        self._pieces = _QUOTE.split(normalised(sentence))
        self._names, self._screen_language = names, screen_language
        outside = [atom.text for piece in self._pieces[::4] for atom in atoms_of(piece)]
        self.language = detect(outside, screen_language)
        if tuple(map(unaccented, outside)) not in names:
            self._pieces = _QUOTE.split(self.language.plainly(normalised(sentence)))

    def tokens(self) -> list[Token]:
        tokens: list[Token] = []
        for index, piece in enumerate(self._pieces):
            if index % 4 == 0:
                tokens += self._unquoted(atoms_of(piece))
            elif piece and piece.strip():
                exact = tuple(atom for atom in atoms_of(piece) if not atom.stop)
                tokens.append(Token("quote", Term(piece.strip(), exact=exact, quoted=True)))
        return [self._as_a_name(tokens, at) or token for at, token in enumerate(tokens)]

    def _as_a_name(self, tokens: list[Token], at: int) -> Token | None:
        """A word of the grammar where only a name can stand: "the From address", "an About link", "Features is"."""
        token = tokens[at]
        before = tokens[at - 1].tag if at else "stop"
        after = tokens[at + 1].tag if at + 1 < len(tokens) else "stop"
        heads_a_fact = before in ("stop", "and", "comma") and (
            after == "colon" or (after == "is" and token.value == "page")
        )
        if token.tag == "kind" and heads_a_fact and (unaccented(token.text),) in self._names:  # "Photos: 89"
            return Token("word", replace(token.term, kind=None, plural=False, light=False))
        if token.tag not in _MAY_BE_A_NAME or " " in token.text:
            return None
        is_shown = (unaccented(token.text),) in self._names and before in _BEFORE_A_NAME and after in _AFTER_A_NAME
        is_named = (
            is_shown and (token.tag not in ("seen", "gone") or after == "kind") and token.tag not in ("from", "to")
        )
        follows_an_article = before in ("the", "a", "no") and after in ("kind", "word", "name") and token.tag != "seen"
        return Token("word", self._term((token.text,))) if is_named or follows_an_article else None

    def _unquoted(self, atoms: list[Atom]) -> list[Token]:
        tokens: list[Token] = []
        at = 0
        while at < len(atoms):
            length, token = self._next(atoms, at, tokens[-1].tag if tokens else "")
            at += length
            if token.tag in ("of_the", "in_the"):
                tokens += [Token(token.tag[:2], token.term), Token("the", Term(""))]
            elif token.tag != "ignored":
                tokens.append(token)
        return tokens

    def _next(self, atoms: list[Atom], at: int, before: str) -> tuple[int, Token]:
        first, language = atoms[at], self.language
        if first.stop:
            return 1, Token(_STOPS.get(first.text, "ignored"), Term(first.text))
        words = tuple(atom.text for atom in atoms[at : at + LONGEST_PHRASE])
        grammar, entry = _longest(words, language.entries)
        phrase, _ = _longest(language.stems(words), language.synonyms)
        compared, comparison = _longest(words, language.comparisons)
        name = self._name(atoms[at : at + LONGEST_NAME], before)
        if name > max(grammar, 1) and name >= phrase:
            exact = tuple(atom for atom in atoms[at : at + name] if not atom.stop)
            term = self._term(tuple(atom.text for atom in exact))
            return name, Token("name", Term(term.text, term.keys, exact=exact, plural=term.plural))
        if comparison and self._is_number(atoms[at + compared : at + compared + 1]):
            return compared, Token("comparison", Term(" ".join(words[:compared])), comparison)
        if first.value and entry is None:
            return 1, Token("value", Term(first.text, self._term(words[:1]).keys, first.value))
        opens_a_denial = entry is not None and entry.tag == "not" and (not at or atoms[at - 1].stop)
        if entry is None or (phrase > grammar and not (opens_a_denial and language.head_first)):
            return max(phrase, 1), Token("word", self._term(words[: max(phrase, 1)]))
        return grammar, Token(entry.tag, self._term(words[:grammar], entry), entry.value, entry.plural)

    def _is_number(self, atoms: list[Atom]) -> bool:
        return any(atom.value or self.language.entries.get((atom.text,), Entry("")).tag == "number" for atom in atoms)

    def _tag(self, atom: Atom) -> str:
        return _STOPS.get(atom.text) or self.language.entries.get((atom.text,), Entry("word")).tag

    def _name(self, atoms: list[Atom], before: str) -> int:
        """How many atoms spell a whole text of the screen."""
        if before == "of" and self._tag(atoms[0]) == "a":  # "a picture of a guitar" is not about its caption
            return 0
        for length in range(len(atoms), 1, -1):
            span = [atom for atom in atoms[:length] if not atom.stop]
            if atoms[length - 1].stop or tuple(unaccented(atom.text) for atom in span) not in self._names:
                continue
            entries = [self.language.entries.get((atom.text,)) for atom in span]
            head = entries[0 if self.language.head_first else -1]
            after = [self._tag(atom) for atom in atoms[length : length + 2]]
            # A heading "Line chart" must not stand in for the chart, but may name a link to it.
            is_a_kind = head is not None and head.tag == "kind" and head.value not in _PLAIN_NOUNS and length <= 3
            is_said_of = after[:1] in (["is"], ["has"], ["colon"]) and "seen" not in after
            is_proper = before in ("relation", "colon", "reads", "says") or (
                before in ("", "and", "comma") and is_said_of
            )
            has_own_word = any(entry is None and not atom.value for entry, atom in zip(entries, span, strict=True))
            if (not is_a_kind or after[:1] == ["kind"] or is_proper) and (
                has_own_word or length > 2 or (is_proper and all(e and e.tag == "kind" for e in entries))
            ):
                return length
        return 0

    def _term(self, words: Words, entry: Entry | None = None) -> Term:
        language = self.language
        stems = language.stems(words)
        keys = set(language.synonyms.get(stems, ()))
        if len(words) == 1:
            keys |= {stems[0], self._screen_language.stem(words[0]), unaccented(words[0])}
        return Term(
            " ".join(words),
            frozenset(keys),
            exact=tuple(map(Atom, words)) if not keys else (),
            kind=entry.value if entry and entry.tag == "kind" else None,
            light=len(stems) == 1 and stems[0] in language.light,
            plural=language.is_plural(words[0 if language.head_first else -1]),
        )


def _longest(words: Sequence[str], table: Mapping[Words, _T]) -> tuple[int, _T | None]:
    for length in range(len(words), 0, -1):
        if (found := table.get(tuple(words[:length]))) is not None:
            return length, found
    return 0, None
