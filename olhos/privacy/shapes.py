"""Secrets that are known by their look alone, and what is written in a secret's place."""

import hashlib
import re
from collections.abc import Iterator
from itertools import pairwise

Span = tuple[int, int]  # the start and the end of a secret in a text

STAND_IN = "•••"
JWT = re.compile(r"(?<![\w-])eyJ[\w-]+\.[\w-]+\.[\w-]*")
_UNGUESSABLE = 16  # characters of a key
_FEW = 6  # characters: any digest of fewer would give them away
_PRIVATE_KEY = re.compile(r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,8}-----\s*((?:(?!-----).)+)", re.DOTALL)
_RUN = re.compile(r"[A-Za-z0-9_+/-]{16,}={0,2}")
# Issuers mark their keys, so that scanners can find them.
_ISSUED = re.compile(
    r"(?:sk|rk|tok|token|key|secret|pat|whsec|gh[pousr]|github_pat|glpat|xox[a-z]|npm|hf|shpat)[_-]"
    r"(?=[\w-]*?(?:[A-Za-z0-9]{16}|(?=[a-z]*[\dA-Z])[A-Za-z0-9]{10}))|(?:AKIA|ASIA)[A-Z0-9]{16}$|AIza[\w-]{35}$"
)
_PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_CARD = re.compile(
    r"(?<![\w.-])(?=[2-6])(?:\d{13,19}|\d{4}([ -])(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{4,5}))(?![\w-]|\.\d)", re.ASCII
)
_OTHER_NUMBER = re.compile(
    r"\b(?:order|invoice|tracking|imei|serial|ref|reference|pedido)\W*(?:no|number|id)?\W*$", re.IGNORECASE
)
_SEGMENT = re.compile(r"[^/]+")
_CARD_RANGES = re.compile(r"4\d{15}(?:\d{3})?|(?:5\d|2[2-7]|35|6\d)\d{14}|3[47]\d{13}|3[068]\d{12}")


def stand_in(secret: str, length: int | None = None) -> str:
    """With enough of a digest to tell that it has changed, and too little to confirm a guess.

    One in 256 of all card numbers, or of all codes, shares two hex digits. Only a random key can afford more.
    """
    compact = re.sub(r"[\s-]", "", secret)
    if length is None:
        length = 0 if len(compact) < _FEW else 8 if is_a_token(compact) or JWT.fullmatch(compact) else 2
    return STAND_IN + digest(compact, length)


def digest(text: str, length: int) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:length]


def shaped_like_secrets(text: str) -> Iterator[Span]:
    yield from (found.span(1) for found in _PRIVATE_KEY.finditer(text))
    yield from (found.span() for found in JWT.finditer(text))
    for found in _CARD.finditer(text):
        is_another = found[0].isdigit() and _OTHER_NUMBER.search(text, max(0, found.start() - 24), found.start())
        if _is_a_card(found[0]) and not is_another:
            yield found.span()
    for run in _RUN.finditer(text):
        if is_a_token(run[0]):
            yield run.span()
        elif "/" in run[0]:
            yield from (part.span() for part in _SEGMENT.finditer(text, *run.span()) if is_a_token(part[0]))


def is_a_token(word: str) -> bool:
    """Whether it is an issued key or a random string. Hashes and serial numbers, which have one case, are not."""
    if len(word) < _UNGUESSABLE:
        return False
    if _ISSUED.match(word):
        return True
    parts = [_PIECE.findall(part) for part in re.split(r"[^A-Za-z0-9]+", word)]
    pieces = [piece for part in parts for piece in part]
    if not pieces or word == word.upper():
        return False
    if word == word.lower():
        return any(_is_random(part, 20, 4) and re.search("[g-z]", "".join(part)) for part in parts)
    # Names in camel case are made of words; a random string changes case or turns to digits every other character.
    return _is_random(pieces, _UNGUESSABLE, 3.2) and sum(len(part[1:]) for part in parts) >= 5


def _is_random(pieces: list[str], shortest: int, longest_mean: float) -> bool:
    length, words = sum(map(len, pieces)), [piece for piece in pieces if _reads_as_a_word(piece)]
    return length >= shortest and length / len(pieces) < longest_mean and 2 * sum(map(len, words)) < length


def _reads_as_a_word(piece: str) -> bool:
    vowels = [letter in "aeiouy" for letter in piece.lower()]
    return len(piece) >= 3 and not piece.isupper() and 2 * sum(a != b for a, b in pairwise(vowels)) >= len(piece) - 1


def _is_a_card(text: str) -> bool:
    digits = re.sub(r"\D", "", text)
    luhn = sum(sum(divmod(int(digit) * (1 + place % 2), 10)) for place, digit in enumerate(reversed(digits)))
    return luhn % 10 == 0 and bool(_CARD_RANGES.fullmatch(digits))
