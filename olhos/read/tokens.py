"""A sentence cut into tokens. The page's own names are found first; what is left is a small language."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from olhos.read.asides import without_asides
from olhos.read.lexicon import LONGEST_PHRASE, Entry, Language, Words, detect
from olhos.values import Atom, atoms_of, tidied, words_of

LONGEST_NAME = 12  # words
QUOTED = re.compile(r'"([^"]+)"|`([^`]+)`|(?<!\w)\'(\S(?:[^\']|(?<=\w)\'(?=\w))*)\'(?!\w)')
# Signs and contractions as words. No replacement makes or unmakes another's pattern, so their order is free.
_SPELLED = {
    r"can(?:'t|not)\b": "can not", r"won't\b": "will not", r"(?<!ca)(?<!wo)n't\b": " not", r"'re\b": " are",
    r"'m\b": " am", r"'ve\b": " have", r"(?:(?<=\bthere)|(?<=\bit)|(?<=\bthat))'s\b": " is",
    r"≥|>=": " at least ", r"≤|<=": " at most ",
    r"(?<= )>(?= ?[\d$€£])": " more than ", r"(?<= )<(?= ?[\d$€£])": " less than ", r"(?<= )==?(?= )": "is",
    r"(?<=\d) (?:percent|por cento)\b": "%", r"(?<=\w) / (?=\w)": " and ", r"(?<=\s)\(|\)(?=\s|\.?$)": " ",
    r"<title>": "document title",
}  # fmt: skip
_SPELLING = re.compile("|".join(f"({pattern})" for pattern in _SPELLED), re.IGNORECASE)
_DOTTED = re.compile(r"[^\W\d][\w-]+(?:\.[a-z][a-z\d]+)+\b(?![@/])")
IN_MONEY = {"dollars": "$", "euros": "€", "reais": "R$", "pounds": "£"}
_STRUCTURE = frozenset("kind no not is are has and or all the number".split())
_ALSO_CAPITALISED = frozenset("kind colour number ordinal the a and or of is are in to".split())
_NEVER_NAMES = frozenset("the a is are and or in of to has with not no there lead idle".split())


class UnreadError(Exception):
    """The sentence has no safe reading. `words` are those that could not be read."""

    def __init__(self, why: str, words: Sequence[str] = ()) -> None:
        super().__init__(why)
        self.words = tuple(words)


@dataclass(frozen=True)
class Token:
    text: str  # as it was typed
    tag: str  # word, name, quote, value, possessive, stop, or what the language's file calls it
    value: str = ""
    plural: bool = False
    comparison: str = ""  # how it compares, if an amount follows
    named: bool = False  # the page shows these very words as a name
    capital: bool = False  # typed with a capital where a sentence needs none

    @property
    def is_literal(self) -> bool:
        """Whether it stands for its own letters, and no synonym will do."""
        return self.tag in ("quote", "name", "value")


def language_of(sentence: str, default: Language | None = None) -> Language:
    return detect([atom.written.lower() for atom in words_of(QUOTED.sub("", tidied(sentence)))], default)


def tokens_of(sentence: str, language: Language, names: Collection[Words], *, eager: bool) -> list[Token]:
    """With `eager`, a page's name is taken as one even where it reads as grammar: "error message"."""
    tokens: list[Token] = []
    text, at = tidied(sentence), 0
    grammar = [word for word in QUOTED.sub("", text).split()[1:] if language.is_function_word(word)]
    # In capitals or in title case, a capital marks no name.
    shouting = not any(map(str.islower, QUOTED.sub("", text))) or (len(grammar) > 1 and all(map(str.istitle, grammar)))
    for quote in (*QUOTED.finditer(text), None):
        plain = _SPELLING.sub(
            lambda m: list(_SPELLED.values())[(m.lastindex or 1) - 1], text[at : quote and quote.start()]
        )
        tokens += _Cutter(tidied(plain), language, names, eager, not tokens, shouting).tokens()
        if quote:
            tokens.append(Token(quote[quote.lastindex or 1], "quote"))
            at = quote.end()
    while tokens and tokens[-1].tag == "stop":
        tokens.pop()
    return without_asides(tokens, language)


class _Cutter:
    def __init__(
        self, text: str, language: Language, names: Collection[Words], eager: bool, opens: bool, shouting: bool
    ) -> None:
        self._text, self._language, self._names, self._eager = text, language, names, eager
        self._atoms, self._opens, self._shouting = atoms_of(text), opens, shouting
        self._words = tuple(atom.written.lower() for atom in self._atoms)

    def tokens(self) -> Iterator[Token]:
        at = 0
        while at < len(self._atoms):
            size, token = self._next(at)
            at += size
            if token.tag == "value" and (sign := IN_MONEY.get("".join(self._words[at : at + 1]))):
                token, at = replace(token, text=sign + token.text), at + 1
            yield token

    def _next(self, at: int) -> tuple[int, Token]:
        atom, language = self._atoms[at], self._language
        if atom.stop:
            return 1, Token(atom.written, "stop")
        if atom.text == "s" and self._text[atom.start - 1 : atom.start] == "'":
            return 1, Token("'s", "possessive")
        if (run := self._dotted_at(at)) > 1:
            return run, Token(self._typed(at, run), "name", named=self._name_at(at) == run, capital=True)
        capital = self._is_capital(at)
        before = language.entries.get(self._words[at - 1 : at])
        if (
            atom.text == "one"
            and before
            and before.tag in ("ordinal", "rank")
            and self._words[at + 1 : at + 2] != ("of",)
        ):
            return 1, Token(atom.written, "kind", "item")
        phrases = [self._words[at : at + size] for size in range(min(LONGEST_PHRASE, len(self._words) - at), 0, -1)]
        phrase = next((p for p in phrases if p in language.entries or p in language.comparisons), ())
        if len(phrase) > 1 and self._words[at + len(phrase) - 1 : at + len(phrase) + 1] in language.comparisons:
            phrase = phrase[:-1]  # "is at" must not take the start of "at least"
        rests = (self._words[at + len(phrase) - 1 : at + len(phrase) + size] for size in (2, 3))
        if len(phrase) > 1 and any(language.entries.get(rest, Entry("")).tag == "relation" for rest in rests):
            phrase = phrase[:-1]  # nor "comes to" that of "to the left of"
        following = language.entries.get(self._words[at + len(phrase) : at + len(phrase) + 1])
        if len(phrase) > 1 and following and following.tag in ("of", "of_the") and language.head_first:
            phrase = phrase[:1] if language.entries.get(phrase) == Entry("seen") else phrase  # "na página de contato"
        if phrase[-2:] == ("total", "of") and not self._is_a_count(at + len(phrase)):
            phrase = phrase[:-2]  # "a total of $40" names the total; "a total of 4 rows" does not
        if len(phrase) == 2 and language.entries.get(phrase) == Entry("who") and self._goes_on_as_a_noun(at + 2):
            phrase = phrase[:1]  # "the user list"
        known = next((p for p in phrases if len(p) > 1 and language.stems(p) in language.synonyms), ())
        entry, name = language.entries.get(phrase), self._name_at(at)
        if before and before.tag in ("a", "the", "no") and entry and entry.tag in ("see", "has"):  # "no notice"
            entry = language.kinds.get(phrase, entry)
        known = () if entry == Entry("a") and not (at and self._atoms[at - 1].value) else known  # "$9 a month" alone
        lead = next((p for p in phrases if p in language.openers), ()) if self._opens and at == 0 else ()
        if lead and name <= len(lead) < len(self._atoms) and not (self._eager and name):
            return len(lead), Token(self._typed(at, len(lead)), "lead")
        is_grammar = (
            entry is not None and entry.tag in _NEVER_NAMES and name == 1 and not (capital and len(atom.text) > 1)
        )
        if name and name >= max(len(phrase), len(known)) and not is_grammar and not (name == 1 and atom.value):
            reads_as_grammar = any(self._is_structure(word) for word in self._words[at : at + name])
            if (
                capital
                or self._eager
                or (name > 1 and (not reads_as_grammar or self._has_capitals(at, name)))
                or (atom.written[0].isupper() and name == 1 and (not phrase or self._opens_as_a_name(at)))
            ):
                return name, Token(self._typed(at, name), "name", named=True, capital=atom.written[0].isupper())
        if (run := self._capitals_at(at)) > max(1, len(phrase), len(known)):
            return run, Token(self._typed(at, run), "name", capital=True)
        if (run := self._hyphenated_at(at)) > max(2, len(phrase)):
            return run, Token(self._typed(at, run), "word")
        if len(known) > len(phrase) and not self._is_denial(known) and not (entry and entry.tag == "sorted"):
            plural = language.is_plural(known[0 if language.head_first else -1])
            return len(known), Token(self._typed(at, len(known)), "word", plural=plural, capital=capital)
        # "About" in the middle of a sentence is a name, also on a page that has lost it.
        is_a_name = (
            capital and not name and atom.written.istitle() and entry is not None and entry.tag not in _ALSO_CAPITALISED
        )
        is_a_name |= capital and (atom.text.removesuffix("s"),) in self._names and atom.text.endswith("s")  # "Editors"
        if phrase and not is_a_name:
            tag, value, plural = entry or ("comparison", "", False)
            comparison = language.comparisons.get(phrase, "")
            tag = "word" if tag == "lead" else tag
            return len(phrase), Token(
                self._typed(at, len(phrase)), tag, value, plural, comparison, name == len(phrase), capital
            )
        tag = "value" if atom.value else "word"
        return 1, Token(atom.written, tag, plural=language.is_plural(atom.text), named=name == 1, capital=capital)

    def _typed(self, at: int, size: int) -> str:
        last = self._atoms[at + size - 1]
        return self._text[self._atoms[at].start : last.start + len(last.written)]

    def _name_at(self, at: int) -> int:
        """How many atoms the longest of the page's names takes up here."""
        words: list[str] = []
        longest = 0
        for size, atom in enumerate(self._atoms[at : at + LONGEST_NAME], 1):
            words += [atom.text] * (not atom.stop)
            longest = size if not atom.stop and tuple(words) in self._names else longest
        return longest

    def _is_capital(self, at: int) -> bool:
        starts = (at == 0 and self._opens) or (at > 0 and self._atoms[at - 1].text in ".!?")
        return self._atoms[at].written[0].isupper() and not starts and not self._shouting and self._words[at] != "i"

    def _has_capitals(self, at: int, size: int) -> bool:
        return self._atoms[at].written[0].isupper() and (size > 2 or any(map(self._is_capital, range(at, at + size))))

    def _capitals_at(self, at: int) -> int:
        """The length of a run of capitalised words, which is a name whether or not the page has it."""

        def is_part(atom: Atom) -> bool:
            return atom.written[0].isupper() and not atom.value and not self._shouting

        if not self._is_capital(at) and (self._words[at],) in self._language.entries:
            return 0
        run = [*map(is_part, self._atoms[at : at + LONGEST_NAME]), False].index(False)
        return run if run < len(self._atoms) or run <= 3 or not self._opens else 0

    def _hyphenated_at(self, at: int) -> int:
        """The length of a word such as "add-to-cart", whose parts are no grammar."""
        size = 1
        while at + size < len(self._atoms) and self._typed(at + size - 1, 2).count("-") == 1:
            if " " in self._typed(at + size - 1, 2) or self._atoms[at + size].value:
                break
            size += 1
        return size

    def _dotted_at(self, at: int) -> int:
        """The length of a file's or a host's name, whose dots end no sentence."""
        found = _DOTTED.match(self._text, self._atoms[at].start)
        return sum(atom.start < found.end() for atom in self._atoms[at:]) if found else 0

    def _is_a_count(self, at: int) -> bool:
        if at + 1 >= len(self._atoms) or ((value := self._atoms[at].value) and value.unit):
            return False
        return not self._atoms[at + 1].stop and self._goes_on_as_a_noun(at + 1)

    def _goes_on_as_a_noun(self, at: int) -> bool:
        entry = self._language.entries.get(self._words[at : at + 1])
        return entry is None or entry.tag == "kind"

    def _opens_as_a_name(self, at: int) -> bool:
        """As in "Tables is selected", and in "Website is down" on a list of services."""
        noun, verb = (self._language.entries.get(self._words[each : each + 1]) for each in (at, at + 1))
        if noun and noun.value == "screen" and self._words[at] != self._language.word_for("screen"):
            return True
        return bool(noun and noun.plural and verb and verb.tag in ("is", "has") and self._words[at + 1].endswith("s"))

    def _is_structure(self, word: str) -> bool:
        entry = self._language.entries.get((word,))
        return entry is not None and entry.tag in _STRUCTURE

    def _is_denial(self, words: Words) -> bool:
        """Of "not found" and the like, the grammar has to see the negation."""
        return any(word in self._language.listed("negators") for word in words)
