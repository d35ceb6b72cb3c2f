"""Each language's words, as data. Adding a language is adding a file like en.toml."""

from __future__ import annotations

import re
import tomllib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

from snowballstemmer import stemmer

from olhos.values import folded

CODES = ("en", "pt")  # the first wins a tie
LONGEST_PHRASE = 5
_UNSTEMMED = ("negators", "hedges", "participles", "occasions", "purposes")
_CLASSES = {"numbers": "number", "times": "times", "trends": "trend", "ordinals": "ordinal", "ranks": "rank",
            "directions": "direction", "relations": "relation", "zones": "zone", "colours": "colour",
            "states": "state"}  # fmt: skip
_PLURALS: dict[str, tuple[tuple[str, Callable[[str], str]], ...]] = {
    "en": (("[^aeiou]y$", lambda w: w[:-1] + "ies"), ("(s|x|ch|sh)$", lambda w: w + "es")),
    "pt": (("ão$", lambda w: w[:-2] + "ões"), ("m$", lambda w: w[:-1] + "ns"), ("[rz]$", lambda w: w + "es"),
           ("el$", lambda w: w[:-2] + "éis"), ("l$", lambda w: w[:-1] + "is")),
}  # fmt: skip
FUNCTION_TAGS = frozenset(
    "idle is are has with that whose to for of of_the from in in_the and or the its a it there who can".split()
)

Words = tuple[str, ...]


class Entry(NamedTuple):
    """What a phrase does in a sentence."""

    tag: str
    value: str = ""
    plural: bool = False


@cache
def _load(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(f"{name}.toml").read_text("utf-8"))


def _phrases(listing: str) -> Iterator[Words]:
    for phrase in (" ".join(part.split()) for part in listing.split(",")):
        endings = ("o", "a", "os", "as") if "*" in phrase else ("", "s") if "+" in phrase else ("",)
        yield from (tuple(re.sub("[*+]", ending, phrase).split()) for ending in endings)


class Language:
    def __init__(self, code: str) -> None:
        self.code, self._data = code, _load(code)
        self.head_first = self._data["head"] == "first"
        self.stem = lru_cache(maxsize=1 << 16)(self._stem)
        self.listed = cache(self._listed)

    def _stem(self, word: str) -> str:
        # A stemmer keeps state while it works, so threads cannot share one.
        return str(stemmer(self._data["stemmer"]).stemWord(folded(word))) if word.isalpha() else folded(word)

    def stems(self, words: Sequence[str]) -> Words:
        return tuple(map(self.stem, words))

    @cached_property
    def entries(self) -> dict[Words, Entry]:
        entries: dict[Words, Entry] = {}
        for tag, listing in self._data["grammar"].items():
            entries |= dict.fromkeys(_phrases(listing), Entry(tag))
        for table, tag in _CLASSES.items():
            entries |= {words: Entry(tag, value) for words, value in self.table(table).items()}
        entries = self.kinds | entries
        # People leave accents out; "e" and "é" differ, so a word that exists unaccented keeps its own meaning.
        return {tuple(map(folded, words)): entry for words, entry in entries.items()} | entries

    @cached_property
    def kinds(self) -> dict[Words, Entry]:
        kinds: dict[Words, Entry] = {}
        for words, kind in self.table("kinds").items():
            kinds.setdefault(words, Entry("kind", kind))
            kinds.setdefault(self._plural(words), Entry("kind", kind, plural=True))
        return kinds

    @cached_property
    def openers(self) -> frozenset[Words]:
        """What may stand before a statement without being part of it."""
        return frozenset(_phrases(self._data["grammar"]["lead"]))

    @cached_property
    def numbers(self) -> dict[Words, str]:
        return {tuple(map(folded, words)): number for words, number in self.table("numbers").items()}

    @cached_property
    def comparisons(self) -> dict[Words, str]:
        return self.table("comparisons")

    @cached_property
    def synonyms(self) -> dict[Words, frozenset[str]]:
        """Stems to the names of the groups that they belong to, each marked with @."""
        groups: dict[Words, set[str]] = defaultdict(set)
        for name, listing in self._data["synonyms"].items():
            for words in _phrases(listing):
                groups[self.stems(words)].add(f"@{name}")
        return {stems: frozenset(names) for stems, names in groups.items()}

    @cached_property
    def scenes(self) -> dict[Words, str]:
        return {self.stems(words): scene for words, scene in self.table("scenes").items()}

    def _listed(self, name: str) -> frozenset[str]:
        """One of the lists under [words], as written and as stems."""
        phrases = list(_phrases(self._data["words"][name]))
        stems = [" ".join(self.stems(words)) for words in phrases if name not in _UNSTEMMED]
        return frozenset([*stems, *(folded(" ".join(words)) for words in phrases)])

    def is_in(self, name: str, text: str) -> bool:
        return folded(text) in self.listed(name) or (
            name not in _UNSTEMMED and " ".join(self.stems(text.split())) in self.listed(name)
        )

    def word_for(self, kind: str) -> str:
        return " ".join(next(_phrases(self._data["kinds"][kind])))

    def is_plural(self, word: str) -> bool:
        word = word.lower()
        return word == "people" or (len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")))

    def is_participle(self, word: str) -> bool:
        return len(word) > 3 and folded(word).endswith(tuple(self.listed("participles")))

    def is_function_word(self, word: str) -> bool:
        entry = self.entries.get((word.lower(),))
        return entry is not None and entry.tag in FUNCTION_TAGS and len(word) <= 5

    def table(self, name: str) -> dict[Words, str]:
        return {words: value for value, listing in self._data[name].items() for words in _phrases(listing)}

    def _plural(self, words: Words) -> Words:
        at = 0 if self.head_first else len(words) - 1
        rule = next((change for ending, change in _PLURALS[self.code] if re.search(ending, words[at])), None)
        return (*words[:at], rule(words[at]) if rule else words[at] + "s", *words[at + 1 :])


@cache
def language(code: str) -> Language:
    return Language(code)


def detect(words: Sequence[str], default: Language | None = None) -> Language:
    """The language that knows most of these words; where none stands out, the default."""

    def known(candidate: Language) -> tuple[int, bool]:
        found = sum((w,) in candidate.entries or (candidate.stem(w),) in candidate.synonyms for w in words)
        return found, candidate is default

    return max(map(language, CODES), key=known)


class Concepts:
    """How meanings relate. Every set holds keys: a synonym group's name with @, or an English stem."""

    def __init__(self) -> None:
        data, english = _load("concepts"), language("en")
        groups = {name for names in english.synonyms.values() for name in names}

        def keys(names: str) -> frozenset[str]:
            return frozenset(f"@{name}" if f"@{name}" in groups else english.stem(name) for name in names.split())

        self.rivals = [keys(names) for names in data["rivals"]]
        self.adverse, self.categories, self.depictable, self.actions, self.sorts, self.sums = (
            keys(data[n]) for n in ("adverse", "categories", "depictable", "actions", "sorts", "sums")
        )
        self.choices, self.outcomes = keys(data["choices"]), self.adverse | keys(data["outcomes"])
        self.sorts |= self.choices
        self.rival_scenes = [set(names.split()) for names in data["rival_scenes"]]
        self.scene_needs, self.shown_by, self.forms = (
            {name: keys(words) for name, words in data[table].items()} for table in ("scene_needs", "shown_by", "forms")
        )
        self.broader: dict[str, set[str]] = defaultdict(set)
        for name, narrower in data["broader"].items():
            for key in keys(narrower):
                self.broader[key] |= keys(name)

    def clash(self, wanted: frozenset[str], shown: frozenset[str]) -> bool:
        """Whether a text shows an alternative to what is wanted, and not the thing itself."""
        return not wanted & shown and any(wanted & rivals and shown & rivals for rivals in self.rivals)


@cache
def concepts() -> Concepts:
    return Concepts()
