"""A text to its sentences, and each to words that know their classes."""

from __future__ import annotations

import json
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import pairwise, product
from typing import Any, Literal

from olhos.claims.conditions import HUES

_LONGEST_ENTRY = 5  # words
# Words of these classes may also be a part of a name: "the date field", "open tickets".
_NAMEABLE = frozenset(
    "NOUN RECORD PAGE STATE ADJECTIVE RANK COLOUR PART ZONE SIDE THEME UNSEEN HAVE SAY STARTS LEAD NUMBER TIMES "
    "TITLE NUMBER_OF DIRECTION FOUND CONDITION SAYING SORTED".split()
)
_TOKEN = re.compile(
    r"""(?P<escaped>`"(?:[^"\\]|\\.)*"`)
    | (?P<quote>"[^"]*" | “[^”]*” | «[^»]*» | `[^`]*` | (?<!\w)'.*?'(?!\w) | (?<!\w)‘.*?’(?!\w))
    | (?P<mark>[,:()]) | (?P<stop>[.;!]+)
    | n['’]t\b | ['’](?:s|re|m)\b | (?<=s)['’](?!\w)
    | \d\d?(?:st|nd|rd|th)?,\ \d{4}\b
    | (?:[-+−]?[A-Z]{0,2}[$€£¥]\s(?=\d))?
      (?:(?!n['’]t\b|['’](?:s|re|m)\b|['’](?!\w))[^\s,.;:!()"“”] | [.:](?=[\w/]) | (?<=\d),(?=\d))+
    | (?P<stray>\S)""",
    re.VERBOSE | re.DOTALL,
)
_CAPITALS = ("URL", "JS", "JavaScript", "KPI", "KPIs", "UI", "A", "Z", "A-Z", "Z-A")  # no names, for all their capitals
_MARKS = {",": "COMMA", ":": "COLON", "(": "OPENING", ")": "CLOSING"}
FIGURE = re.compile(r"[-+−#]?(?:[A-Z]{0,2}[$€£¥]\s?)?[-+−]?\d")


class UnreadError(Exception):
    """Why a sentence has no claim."""


@dataclass(frozen=True, eq=False)
class Language:
    entries: dict[str, dict[str, str]]  # for each word or phrase, its meaning in each of its classes
    plurals: frozenset[str]
    head_first: bool
    decimal_point: bool
    little: frozenset[str]
    synonyms: list[list[str]]
    keys: dict[str, str]
    scenes: dict[str, str]


@dataclass(eq=False)
class Token:
    """A word, a phrase of the language, a quoted text or a mark."""

    text: str
    sentence: str
    start: int
    language: Language
    # A capital says that a word is a label, except where it opens the sentence.
    case: Literal["lower", "opening", "capital"] = "lower"
    meanings: dict[str, str] = field(default_factory=dict)

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def key(self) -> str:
        return key_of(self.text)


def key_of(text: str) -> str:
    text = unicodedata.normalize("NFC", text).casefold().replace("’", "'")
    return " ".join(re.sub(r"(?<=\w)-(?=\w)|(?<=\w)(?='s\b)", " ", text).split())


def _forms(listed: str) -> Iterator[tuple[str, bool]]:
    """Each spelling in a list of the language's file, and whether it is a plural."""
    for entry in listed.split(","):
        for letters in product(*re.findall(r"\[(\w+)]", entry)):
            spelled = re.sub(r"\[\w+]", "{}", entry).format(*letters)
            yield key_of(re.sub(r"\((?:(\w+)\|)?\w+\)", r"\1", spelled)), False
            if "(" in spelled:
                yield key_of(re.sub(r"\((?:\w+\|)?(\w+)\)", r"\1", spelled)), True


def _inverted(table: dict[str, str]) -> dict[str, str]:
    return {form: meaning for meaning, listed in table.items() for form, _ in _forms(listed)}


@cache
def language(code: str) -> Language:
    data: dict[str, Any] = tomllib.loads(files(__package__).joinpath(f"{code}.toml").read_text("utf-8"))
    classes = {name: {"": listed} for name, listed in data["words"].items()}
    classes |= {name: table for name, table in data.items() if name.isupper()}
    colours = _inverted(data["COLOUR"])
    for (shade, dark), (hue, name) in product(colours.items(), colours.items()):
        if dark in ("dark", "light") and name in HUES:
            spelled = f"{hue} {shade}" if data["head_first"] else f"{shade} {hue}"
            data["COLOUR"][f"{dark} {name}"] = f"{data['COLOUR'].get(f'{dark} {name}', spelled)}, {spelled}"
    entries: dict[str, dict[str, str]] = {}
    plurals = set()
    for name, table in classes.items():
        for meaning, listed in table.items():
            for form, is_plural in _forms(listed):
                entries.setdefault(form, {})[name] = meaning
                plurals |= {form, _unaccented(form)} if is_plural and name in ("NOUN", "RECORD") else set()
    entries = {_unaccented(form): meanings for form, meanings in entries.items()} | entries
    return Language(
        entries,
        frozenset(plurals),
        data["head_first"],
        data["decimal_point"],
        frozenset(form for form, _ in _forms(data["little"])),
        [[form for form, _ in _forms(group)] for group in data["synonyms"]],
        _inverted(data["keys"]),
        _inverted(data["scenes"]),
    )


def _unaccented(text: str) -> str:
    return unicodedata.normalize("NFD", text).encode("ascii", "ignore").decode() or text


def sentences_in(text: str) -> list[list[Token]]:
    sentences: list[list[re.Match[str]]] = [[]]
    for token in _TOKEN.finditer(text):
        if token.lastgroup == "stray":
            raise UnreadError(f"the {token[0]} at column {token.start() + 1} is not closed")
        if token.lastgroup == "stop":
            sentences.append([])
        else:
            sentences[-1].append(token)
    found = [list(_words(tokens, _language_of(tokens))) for tokens in sentences if tokens]
    for words in found:  # with no verb, "Check the box" is an instruction
        if not any(word.meanings.keys() & {"BE", "HAVE", "SAY", "SEE", "APPEAR", "STARTS"} for word in words[1:]):
            for word in (each for each in words if "LABEL" in each.meanings):
                word.meanings = {"ANY": "", "NAME": ""} if word is not words[0] else {}
    for before, word in pairwise(word for words in found for word in words):
        _narrow_by_next(before, word)
        if "PRONOUN" in word.meanings and not (before is found[0][0] and "LEAD" in before.meanings):
            del word.meanings["PAGE"]
    return found


def _narrow_by_next(before: Token, word: Token) -> None:
    """Drop the meanings that the next word rules out."""
    is_a_name = "NAME" in word.meanings and not word.meanings.keys() & {"DETERMINER", "NUMBER", "PAGE"}
    if is_a_name and ("LABEL" in before.meanings or word.meanings.get("NOUN") in ("button()", "link()")):
        before.meanings.pop("LEAD" if "AND" not in before.meanings else "", None)
    if before.case == "opening" and before.key in before.language.plurals and "SINGULAR" in word.meanings:
        before.meanings = {"NAME": ""}


def _language_of(tokens: list[re.Match[str]]) -> Language:
    """The one that knows more of the words. A label is in the page's language, and says nothing of the sentence's."""
    keys = [key_of(token[0]) for token in tokens if token is tokens[0] or not token[0].istitle()]
    if all(key in language("en").entries for key in keys):
        return language("en")
    return max(map(language, ("en", "pt")), key=lambda each: sum(key in each.entries for key in keys))


def _words(tokens: list[re.Match[str]], language: Language) -> Iterator[Token]:
    sentence, at, is_opening = tokens[0].string, 0, True
    lettered = [token[0] for token in tokens if not token.lastgroup and token[0][0].isalpha()]
    # In "THERE IS NO ERROR" and "There Is No Error", capitals mark no label.
    is_shouted = all(each[0].isupper() for each in lettered) and any(
        {"BE", "DETERMINER", "SEE", "NOT"} & language.entries.get(key_of(each), {}).keys() for each in lettered
    )
    while at < len(tokens):
        token, length = tokens[at], 1
        word = Token(token[0], sentence, token.start(), language)
        if token.lastgroup:
            word.meanings = _marked(token)
        else:
            if token[0] != token[0].lower() and not is_shouted and token[0] not in ("I", "NOT", "NO", "AND", "OR"):
                word.case = "opening" if is_opening and token[0][1:] == token[0][1:].lower() else "capital"
            is_a_label = word.case == "capital" and word.text not in _CAPITALS
            length = 1 if is_a_label else _longest_entry(tokens[at : at + _LONGEST_ENTRY], language, is_shouted)
            word.text = sentence[token.start() : tokens[at + length - 1].end()]
            word.meanings = _meanings(word, is_a_label)
        yield word
        at, is_opening = at + length, is_opening and "LEAD" in word.meanings


def _longest_entry(tokens: list[re.Match[str]], language: Language, is_shouted: bool) -> int:
    for length in range(len(tokens), 1, -1):
        has_a_label = not is_shouted and any(token[0][1:] and token[0].istitle() for token in tokens[1:length])
        if not has_a_label and key_of(" ".join(token[0] for token in tokens[:length])) in language.entries:
            return length
    return 1


def _marked(token: re.Match[str]) -> dict[str, str]:
    if token.lastgroup == "mark":
        return {_MARKS[token[0]]: ""}
    try:
        text = json.loads(token[0][1:-1]) if token.lastgroup == "escaped" else token[0][1:-1]
    except ValueError:
        text = token[0][1:-1]
    return {"QUOTE": text}


def _meanings(word: Token, is_a_label: bool) -> dict[str, str]:
    known = dict(word.language.entries.get(word.key, {}))
    if is_a_label:  # which may end in its kind: "Save Button"
        is_a_kind = known.get("NOUN") in ("button()", "link()", "field()", "checkbox()", "tab()") or word.key == "page"
        known = {name: known[name] for name in ("NOUN", "PAGE") if is_a_kind and name in known}
    if not known or _NAMEABLE & known.keys() or word.key in word.language.little:
        known["NAME"] = ""
    if re.fullmatch(r"-?\d{1,18}", word.text):
        known["NUMBER"] = word.text
    elif ordinal := re.fullmatch(r"([1-9]\d{0,5})(?:st|nd|rd|th|º|ª)", word.text):
        known["RANK"] = f"nth({ordinal[1]})"
    elif re.fullmatch(r"#[0-9a-fA-F]{6}", word.text):
        known["COLOUR"] = word.text
    return known | {"ANY": ""}
