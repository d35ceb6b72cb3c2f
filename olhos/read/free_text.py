"""What can be told of any sentence without a grammar: its quoted texts, its numbers and a few telling words."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from typing import NamedTuple

from snowballstemmer import stemmer

from olhos.values import Value, atoms_of, tidied

QUOTED = re.compile(r'"([^"]+)"|`([^`]+)`|(?<!\w)\'(\S(?:[^\']|(?<=\w)\'(?=\w))*)\'(?!\w)')
_QUOTE = '"'  # stands for a quoted text among a sentence's words
_LONGEST_PHRASE = 4
_SPELLED = {
    r"n't\b|(?<=\bcan)not\b": " not", r"≥|>=": " at least ", r"≤|<=": " at most ",
    r"(?<= )>(?= ?[\d$€£])": " more than ", r"(?<= )<(?= ?[\d$€£])": " less than ",
    r"(?<=\d) (?:percent|por cento)\b": "%", r"\bno\.(?= ?\d)": "number ",
}  # fmt: skip


class Word(NamedTuple):
    text: str  # in lower case, without accents
    written: str
    value: Value | None = None  # of a figure, and of a number from "two" up
    clause: int = 0  # a mark or a joining word begins the next

    @property
    def is_quote(self) -> bool:
        return self.text == _QUOTE


class FreeText:
    """A sentence, or a text of a claim or a screen. Places are indexes into `words`."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.words = list(_words(text))

    @cached_property
    def is_portuguese(self) -> bool:
        cues = [cue for word in self.words for cue in _cues_of(word.text)]
        accented = sum(word.written.islower() and not word.written.isascii() for word in self.words)
        return cues.count("portuguese") + accented > cues.count("english")

    @cached_property
    def cues(self) -> dict[str, list[range]]:
        """Where the phrases of each list under [cues] stand."""
        found = _phrases_in([word.text for word in self.words], _table("cues"))
        # "No more than" and "or more" compare; "no carrinho" says where.
        bounds = {at for name in ("at_least", "at_most") for span in self.said.get(name, ()) for at in span}
        places = {at for at, word in enumerate(self.words) if word.text == "no" and self.is_portuguese}
        found["filler"] += [range(at, at + 1) for at in places]
        asides = {at for span in found["aside"] for at in range(span.stop, span.stop + 3)}
        excused = bounds | places | asides | {span.start for span in found["no_denial"]}
        for name in ("denial", "choice"):
            found[name] = [span for span in found[name] if span.start not in excused]
        return {name: spans for name, spans in found.items() if spans}

    @cached_property
    def said(self) -> dict[str, list[range]]:
        """Where it says each thing under [said]. A longer phrase takes the words of a shorter one."""
        found = _phrases_in([word.text for word in self.words], _table("said"))
        spans = [span for each in found.values() for span in each]
        whole = {s for s in spans if not any(len(o) > len(s) and s.start in o and s[-1] in o for o in spans)}
        return {name: kept for name, each in found.items() if (kept := [span for span in each if span in whole])}

    @cached_property
    def kinds(self) -> dict[str, list[range]]:
        """Where it may speak of each kind. Every word stands for the kind of its own name, if there is one."""
        stems = [stem(word.text) for word in self.words]
        found = _phrases_in(stems, _table("kinds", stemmed=True))
        for at, word in enumerate(self.words):
            found[word.text.removesuffix("s")].append(range(at, at + 1))
        return dict(found)

    @cached_property
    def keys(self) -> list[frozenset[str]]:
        """For each word, what it has in common with its other forms and with the phrases that are [alike]."""
        stems = [stem(word.text) for word in self.words]
        keys = [{each} for each in stems]
        for name, spans in _phrases_in(stems, _table("alike", stemmed=True)).items():
            for at in (at for span in spans for at in span):
                keys[at].add(f"={name}")
        return list(map(frozenset, keys))

    def reach_of(self, denial: int) -> range:
        """The words from a denial to the next joining word: "no error, warning or spinner"."""
        joints = (at for at in range(denial, len(self.words)) if "joint" in _cues_of(self.words[at].text))
        return range(denial, next(joints, len(self.words)))

    def has(self, *cues: str) -> bool:
        return not self.cues.keys().isdisjoint(cues)


@lru_cache(maxsize=1 << 12)
def free_text(text: str) -> FreeText:
    return FreeText(text)


def all_keys(text: str) -> frozenset[str]:
    """The keys of every word, quoted or not."""
    return frozenset().union(*free_text(unquoted(text)).keys)


def unquoted(text: str) -> str:
    return QUOTED.sub(lambda found: f" {found[0][1:-1]} ", tidied(text))


@lru_cache(maxsize=1 << 14)
def stem(word: str) -> str:
    """English endings come off Portuguese words too: the plural is what matters, and it is alike."""
    # A stemmer keeps state while it works, so threads cannot share one.
    return str(stemmer("english").stemWord(word)) if word.isalpha() else word


def spelled_number(word: str) -> Value | None:
    """From two up: "one" is as often no count."""
    return next((Value("number", Decimal(number)) for number in _table("numbers").get((word,), ())), None)


def _words(text: str) -> Iterator[Word]:
    text, at, clause = tidied(text), 0, 0
    for quote in (*QUOTED.finditer(text), None):
        plain = text[at : quote and quote.start()]
        for pattern, spelled in _SPELLED.items():
            plain = re.sub(pattern, spelled, plain, flags=re.IGNORECASE)
        for atom in atoms_of(plain):
            clause += atom.text in ",;." or not {"joint", "choice"}.isdisjoint(_cues_of(atom.text))
            if not atom.stop:
                yield Word(atom.text, atom.written, atom.value or spelled_number(atom.text), clause)
        if quote:
            yield Word(_QUOTE, quote[quote.lastindex or 1], None, clause)
            at = quote.end()


def _cues_of(word: str) -> list[str]:
    return _table("cues").get((word,), [])


def _phrases_in(words: list[str], table: dict[tuple[str, ...], list[str]]) -> defaultdict[str, list[range]]:
    found = defaultdict(list)
    for at in range(len(words)):
        for end in range(at + 1, min(at + _LONGEST_PHRASE, len(words)) + 1):
            for name in table.get(tuple(words[at:end]), ()):
                found[name].append(range(at, end))
    return found


@cache
def _table(name: str, stemmed: bool = False) -> dict[tuple[str, ...], list[str]]:
    """Each phrase of a table, with the names of the lists that have it."""
    lists = tomllib.loads(files(__package__).joinpath("free_text.toml").read_text("utf-8"))[name]
    table = defaultdict(list)
    for key, listing in lists.items():
        for phrase in listing.split(","):
            for ending in ("o", "a", "os", "as") if "*" in phrase else ("",):
                words = phrase.replace("*", ending).split()
                table[tuple(map(stem, words) if stemmed else words)].append(key)
    return dict(table)
