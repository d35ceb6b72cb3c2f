"""Each language's words, as data. Adding a language is adding a file like en.toml."""

from __future__ import annotations

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

from snowballstemmer import stemmer

_CODES = ("en", "pt")  # the first wins a tie
_CLASSES = {"numbers": "number", "ordinals": "ordinal", "sizes": "size", "relations": "relation", "zones": "zone",
            "colours": "colour", "states": "state"}  # fmt: skip
_PLURALS: dict[str, tuple[tuple[str, Callable[[str], str]], ...]] = {
    "en": (("[^aeiou]y$", lambda w: w[:-1] + "ies"), ("(s|x|ch|sh)$", lambda w: w + "es")),
    "pt": (("ão$", lambda w: w[:-2] + "ões"), ("m$", lambda w: w[:-1] + "ns"), ("[rz]$", lambda w: w + "es"),
           ("el$", lambda w: w[:-2] + "éis"), ("l$", lambda w: w[:-1] + "is")),
}  # fmt: skip
LONGEST_PHRASE = 5

Words = tuple[str, ...]


class Entry(NamedTuple):
    """What a phrase does in a sentence."""

    tag: str
    value: str = ""
    plural: bool = False


def _load(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(f"{name}.toml").read_text("utf-8"))


@lru_cache(maxsize=1 << 16)
def unaccented(word: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFD", word) if not unicodedata.combining(char))


def _phrases(listing: str) -> Iterator[Words]:
    for phrase in (" ".join(part.split()) for part in listing.split(",")):
        endings = ("o", "a", "os", "as") if "*" in phrase else ("", "s") if "+" in phrase else ("",)
        yield from (tuple(re.sub("[*+]", ending, phrase).split()) for ending in endings)


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        self._data = _load(code)
        self.head_first = self._data["head"] == "first"
        self.stem = lru_cache(maxsize=1 << 16)(self._stem)

    def _stem(self, word: str) -> str:
        # A stemmer keeps state while it works, so threads cannot share one.
        return unaccented(stemmer(self._data["stemmer"]).stemWord(word)) if word.isalpha() else word

    @cached_property
    def entries(self) -> dict[Words, Entry]:
        entries = {words: Entry(tag) for tag, listing in self._data["grammar"].items() for words in _phrases(listing)}
        for table, tag in _CLASSES.items():
            entries |= {words: Entry(tag, value) for words, value in self._table(table).items()}
        for words, kind in self._table("kinds").items():
            entries.setdefault(words, Entry("kind", kind))
            entries.setdefault(self._plural(words), Entry("kind", kind, plural=True))
        # People leave accents out; "e" and "é" differ, so a word that exists unaccented keeps its own meaning.
        return {tuple(map(unaccented, words)): entry for words, entry in entries.items()} | entries

    @cached_property
    def comparisons(self) -> dict[Words, str]:
        return self._table("comparisons")

    @cached_property
    def negators(self) -> frozenset[str]:
        return frozenset(unaccented(word) for (word,) in _phrases(self._data["negators"]["words"]))

    @cached_property
    def light(self) -> frozenset[str]:
        return frozenset(self.stem(word) for (word,) in _phrases(self._data["light"]["words"]))

    @cached_property
    def site_words(self) -> frozenset[str]:
        return frozenset(self.stem(word) for (word,) in _phrases(self._data["site"]["words"]))

    @cached_property
    def topics(self) -> frozenset[str]:
        return frozenset(word for (word,) in _phrases(self._data["topics"]["words"]))

    @cached_property
    def synonyms(self) -> dict[Words, frozenset[str]]:
        """Stems to the names of the groups that they belong to, each marked with @."""
        groups: dict[Words, set[str]] = defaultdict(set)
        for name, listing in self._data["synonyms"].items():
            for words in _phrases(listing):
                groups[self.stems(words)].add(f"@{name}")
        return {stems: frozenset(names) for stems, names in groups.items()}

    @cached_property
    def _tense_marks(self) -> dict[Words, str]:
        return self._table("tenses")

    def tenses(self, text: str) -> set[str]:
        marks = self._tense_marks
        return {marks[(word,)] for word in text.casefold().split() if (word,) in marks}

    @cached_property
    def labels(self) -> dict[Words, str]:
        return self._table("labels")

    @cached_property
    def scenes(self) -> dict[Words, str]:
        return {self.stems(words): scene for words, scene in self._table("scenes").items()}

    def plainly(self, sentence: str) -> str:
        """The sentence with its idioms put in words that the grammar has. Quoted text stays as it is."""
        for idiom, plain in self._data["idioms"].items():
            sentence = re.sub(rf'{idiom}(?=(?:[^"]*"[^"]*")*[^"]*$)', plain, sentence)
        return sentence

    def stems(self, words: Sequence[str]) -> Words:
        return tuple(map(self.stem, words))

    def is_plural(self, word: str) -> bool:
        return word == "people" or (len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")))

    def is_function_word(self, word: str) -> bool:
        entry = self.entries.get((word,))
        return entry is not None and entry.tag in FUNCTION_TAGS

    def _table(self, name: str) -> dict[Words, str]:
        return {words: value for value, listing in self._data[name].items() for words in _phrases(listing)}

    def _plural(self, words: Words) -> Words:
        at = 0 if self.head_first else len(words) - 1
        rule = next((change for ending, change in _PLURALS[self.code] if re.search(ending, words[at])), None)
        return (*words[:at], rule(words[at]) if rule else words[at] + "s", *words[at + 1 :])


FUNCTION_TAGS = frozenset(
    "filler is are has with that to for of of_the from in in_the and or the a it only all both not no without".split()
)


@cache
def language(code: str) -> Language:
    return Language(code)


def detect(words: Sequence[str], default: Language | None = None) -> Language:
    """The language that knows most of these words; where none stands out, the default."""

    def known(candidate: Language) -> tuple[int, bool]:
        found = sum((w,) in candidate.entries or (candidate.stem(w),) in candidate.synonyms for w in words)
        return found, candidate is default

    return max(map(language, _CODES), key=known)


class Concepts:
    """How meanings relate. Every set holds keys: a synonym group's name with @, or an English stem."""

    def __init__(self) -> None:
        data, english = _load("concepts"), language("en")
        groups = {name for names in english.synonyms.values() for name in names}

        def keys(names: str) -> frozenset[str]:
            return frozenset(f"@{name}" if f"@{name}" in groups else english.stem(name) for name in names.split())

        self.rivals = [keys(names) for names in data["rivals"]]
        self.adverse, self.faults = keys(data["adverse"]), keys(data["faults"])
        self.outcomes = self.adverse | keys(data["outcomes"])
        self.drawn, self.categories = keys(data["drawn"]), keys(data["categories"])
        self._depictable = keys(data["depictable"])
        self.broader: dict[str, set[str]] = defaultdict(set)
        for name, narrower in data["broader"].items():
            for key in keys(narrower):
                self.broader[key] |= keys(name)

    def is_of_the_interface(self, keys: frozenset[str]) -> bool:
        return any(key.startswith("@") for key in keys) and self._depictable.isdisjoint(keys)

    def clash(self, wanted: frozenset[str], shown: frozenset[str]) -> bool:
        """Whether a text shows an alternative to what is wanted, and not the thing itself."""
        return not wanted & shown and any(wanted & rivals and shown & rivals for rivals in self.rivals)


@cache
def concepts() -> Concepts:
    return Concepts()
