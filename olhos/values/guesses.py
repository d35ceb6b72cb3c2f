"""Text cut roughly into words and values, for telling what a thing is or a sentence means. No verdict compares so."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Literal

_CURRENCY = r"(?:r\$|us\$|[$€£¥₹])"
_DIGITS = r"(?:\d{1,3}(?:\ \d{3}){1,12}(?![\d:/-])(?:[.,]\d+)?|\d+(?:[.,]\d+){0,12})"  # bounded, to stay linear
_ATOM = re.compile(
    rf"""(?P<email>[\w.+-]{{1,64}}@[\w-]+(?:\.[\w-]+)+)
    |(?P<path>(?:https?://|(?<![\w/)])/(?=[a-z{{]))[\w/{{}}.:~%?=&-]{{0,500}}[\w}}])
    |(?P<date>(?<![\w.,])\d{{1,4}}(?P<mark>[/.-])\d{{1,2}}(?P=mark)\d{{1,4}}(?![\w]|[.,]\d))
    |(?P<time>(?<![\w.,])\d{{1,2}}(?::\d\d){{1,2}})
    |(?P<number>(?:(?<![\w%)])-)?(?:{_CURRENCY}\ ?-?)?(?<![^\W_]){_DIGITS}(?:[km](?![^\W_]))?
        (?:\ ?(?:%|[€£](?!\ ?\d)))?(?![^\W_]|[.,]\d))
    |(?P<word>[^\W_]+(?:(?<=\d)\.\d+)*)
    |(?P<stop>[.!?;,:…])""",
    re.VERBOSE | re.IGNORECASE,
)
_LOOKALIKES = str.maketrans(
    dict.fromkeys("‘’ʼ´", "'") | dict.fromkeys("“”„«»", '"') | dict.fromkeys("−–‑", "-") | dict.fromkeys("\u200b\xad")
)

ValueType = Literal["number", "money", "percent", "date", "time", "email", "path", "code"]


@dataclass(frozen=True, slots=True)
class Value:
    """Something that is either equal or not: no paraphrase stands for it."""

    type: ValueType
    amount: Decimal | tuple[int, ...] | str
    unit: str = ""

    def equals(self, wanted: Value) -> bool:
        """A number with no unit stands for that number in any unit."""
        if isinstance(self.amount, Decimal):
            return self.amount == wanted.amount and wanted.unit in ("", self.unit)
        return (self.type, self.amount) == (wanted.type, wanted.amount)


@dataclass(frozen=True, slots=True)
class Atom:
    text: str  # in lower case, without accents
    written: str
    start: int  # in the tidied text
    value: Value | None = None
    stop: bool = False  # punctuation

    def matches(self, wanted: Atom) -> bool:
        return self.value.equals(wanted.value) if self.value and wanted.value else self.text == wanted.text


def tidied(text: str) -> str:
    """One form for quotes, dashes and spaces."""
    parts = (unicodedata.normalize("NFKC", part) for part in text.translate(_LOOKALIKES).split("…"))
    return " ".join("…".join(parts).split())


@lru_cache(maxsize=1 << 16)
def folded(text: str) -> str:
    """Lower case, without accents."""
    letters = unicodedata.normalize("NFD", text.casefold())
    return "".join(char for char in letters if not "\u0300" <= char <= "\u036f")


@lru_cache(maxsize=1 << 14)
def atoms_of(text: str) -> tuple[Atom, ...]:
    text, atoms = tidied(text), []
    for match in _ATOM.finditer(text):
        kind, piece = match.lastgroup, folded(match[0])
        if any(map(str.isdigit, piece)) and "…" in text[max(0, match.start() - 1) : match.end() + 2]:
            atoms.append(Atom("…", "…", match.start(), stop=True))  # what is left of a cut number is not that number
        else:
            atoms.append(Atom(piece, match[0], match.start(), _value(kind, piece), stop=kind == "stop"))
    return tuple(atoms)


@lru_cache(maxsize=1 << 14)
def words_of(text: str) -> tuple[Atom, ...]:
    return tuple(atom for atom in atoms_of(text) if not atom.stop)


def places_of(wanted: Sequence[Atom], shown: Sequence[Atom]) -> Iterator[int]:
    """Where the wanted words stand in a row."""
    for start in range(len(shown) - len(wanted) + 1) if wanted else ():
        if shown[start].matches(wanted[0]) and all(map(Atom.matches, shown[start : start + len(wanted)], wanted)):
            yield start


def has_words(shown: str, wanted: str) -> bool:
    """Whether the wanted words, or else signs, stand in a row in a text."""
    words = words_of(wanted)
    return any(True for _ in places_of(words, words_of(shown))) if words else wanted.strip() in shown


def _value(kind: str | None, text: str) -> Value | None:
    match kind:
        case "email":
            return Value("email", text)
        case "path":
            return Value("path", text)
        case "date" if "." in text and len(text.rpartition(".")[2]) < 4:
            return Value("code", text)  # a version
        case "date" | "time":
            return Value("date" if kind == "date" else "time", tuple(map(int, re.findall(r"\d+", text))))
        case "number":
            return _number(text)
    return Value("code", text) if kind == "word" and any(map(str.isdigit, text)) else None


def _number(text: str) -> Value:
    digits = re.findall(r"\d+(?:[., ]\d+)*[km]?", text)[0]
    unit = text.replace(digits, "").replace("-", "").strip().removeprefix("us")
    factor = {"k": 1000, "m": 1_000_000}.get(digits[-1], 1)
    groups, marks = re.split("[., ]", digits.rstrip("km")), re.findall("[., ]", digits)
    # A mark before exactly three digits groups thousands, unless another mark does that already.
    decimal = bool(marks) and (len(groups[-1]) != 3 or groups[0] == "0" or len(set(marks)) > 1)
    whole = groups[:-1] if decimal else groups
    if any(len(group) != 3 for group in whole[1:]) or len(digits) > 40:
        return Value("code", text)
    amount = Decimal("".join(whole) + ("." + groups[-1] if decimal else "")) * factor
    return Value("percent" if unit == "%" else "money" if unit else "number", -amount if "-" in text else amount, unit)
