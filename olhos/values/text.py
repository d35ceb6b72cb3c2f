"""One form for texts that are alike, and their words, figures and signs."""

from __future__ import annotations

import unicodedata
from functools import lru_cache
from typing import NamedTuple

import regex

# The letters of scripts that put no spaces between words, and those of all others.
_UNSPACED = r"[\p{L}&&[\p{scx=Hani}\p{scx=Hira}\p{scx=Kana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]]"
LETTER = rf"[\p{{L}}--{_UNSPACED}]"
_PIECE = regex.compile(
    rf"""(?P<figure>(?:(?<![\w.,)])[.](?=\d))?\d+(?:[.,:٫٬]\d+|'\d{{3}}(?!\d))*)
    |(?P<word>{_UNSPACED}\p{{M}}*|{LETTER}[{LETTER}\p{{M}}]*)
    |(?P<symbol>[\p{{S}}\p{{N}}%‰«»‹›]\p{{M}}*|(?<!\w)-(?=\p{{Sc}}?\d)|(?<=\w)-(?!\S))
    |(?P<punctuation>\S)""",
    regex.VERBOSE | regex.V1,
)
_ALIKE = str.maketrans(
    dict.fromkeys("‘’‚ʼ´′", "'")
    | dict.fromkeys("“”„″「」『』", '"')
    | dict.fromkeys("−–‐‑‒", "-")
    | {"ß": "ss", "ẞ": "SS", "ı": "i", "٪": "%", "。": ".", "।": ".", "،": ","}
)
_UNSEEN = regex.compile(r"[[\p{Cf}\ufe0e\ufe0f]--[\U000e0020-\U000e007f]]", regex.V1)  # tags tell flags apart
_LATIN_ACCENTS = regex.compile(r"(?<=\p{Latin})\p{Mn}+")
# Alone, or round nothing, they are the arrows of a pager.
_GUILLEMETS = regex.compile(r"«\s?(\w[^«»\n]{0,200}?)\s?»|»(\w[^«»\n]{0,200})(?<=\S)«")
# Marks that writers of Greek, Russian, Hebrew and Arabic often leave out.
_OPTIONAL_MARKS = regex.compile(r"[\u0301\u0308\u0591-\u05c7\u064b-\u0652]")


class Piece(NamedTuple):
    key: str  # the same for pieces that are alike
    start: int
    end: int
    kind: str  # figure, word, symbol or punctuation


@lru_cache(maxsize=1 << 14)
def plain(text: str) -> str:
    """With one form for quotes, dashes, digits and spaces, and no Latin accents. Letter case and lines are kept."""
    if not text.isascii():
        text = "".join(map(_plain_character, _UNSEEN.sub("", text).translate(_ALIKE)))
        text = unicodedata.normalize("NFC", _LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", text)))
        text = _GUILLEMETS.sub(lambda match: f'"{match[1] or match[2]}"', text)
    lines = (" ".join(line.split()) for line in text.replace("...", "…").splitlines())
    return "\n".join(filter(None, lines))


@lru_cache(maxsize=1 << 12)
def _plain_character(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    if unicodedata.decomposition(character).startswith(("<super>", "<sub>", "<fraction>", "<circle>")):
        return character  # 10² is not 102
    if barred := regex.fullmatch(r"LATIN (SMALL|CAPITAL) LETTER (\w) WITH STROKE", unicodedata.name(character, "")):
        return str(barred[2].lower() if barred[1] == "SMALL" else barred[2])  # ø and ł do not decompose
    return unicodedata.normalize("NFKC", character).translate(_ALIKE)


@lru_cache(maxsize=1 << 12)
def pieces_of(text: str) -> tuple[Piece, ...]:
    """Of a plain text. A label's colon and the closing full stop are left out."""
    pieces: list[Piece] = []
    for match in _PIECE.finditer(text):
        key, (start, end), before = match[0].casefold(), match.span(), pieces[-1].kind if pieces else ""
        if key == ":" and before == "word" and text[end : end + 1] not in (":", "/"):
            continue
        if key in ".:" and end == len(text) and pieces:
            continue
        if key == "'" and before != "figure":  # after one, it is feet or minutes
            key = '"'
        pieces.append(Piece("-" if key == "—" else key, start, end, str(match.lastgroup)))
    return tuple(pieces)


def keys_of(text: str) -> tuple[str, ...]:
    return tuple(piece.key for piece in pieces_of(plain(text)))


def loosely(key: str) -> str:
    """What is left of a piece when all that may not matter is taken away."""
    return key if key.isascii() else _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFD", key))
