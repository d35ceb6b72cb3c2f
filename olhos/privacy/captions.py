"""The values in a text that are secrets by the name before them. A line break stands for another element."""

import re
from collections.abc import Iterator

from olhos.privacy.names import BARE, NAME, Kind, kind_in_identifier, kind_of
from olhos.privacy.shapes import Span

_JOINT = re.compile(
    r"(?:[ ]\([^()\n]{1,30}\))?[\"']?(?P<joint>(?:[ ](?:is|are|é))?[ ]?[:=]\s*|[ ](?:is|é)\s|\s)[\"'“]?"
)
_DIGITS = r"\d{3,4}[ -]\d{3,4}|\d(?:\s\d){3,7}|\d{3,10}"
_END = r"(?![\w%/-]|[.,:]\d)"
_BASE_32 = r"(?:[A-Z2-7]{4} ){3,}[A-Z2-7]{4}\b|(?=[A-Z]{0,31}[2-7])[A-Z2-7]{16,64}\b"
_VALUES: dict[Kind, re.Pattern[str]] = {
    "password": re.compile(r"(?=\S{0,64}(?:\d|[a-z][A-Z]|[!@#$%^&*_+-]\w))(?![\d/.:-]{8,}(?:\s|$))[^\s\"”•*]{4,128}"),
    "card": re.compile(rf"\d(?:[ -]?\d){{11,18}}{_END}"),
    "code": re.compile(
        rf"(?!\d{{4}}-\d\d-)(?:(?:{_DIGITS}){_END}|(?=[A-Za-z-]{{0,24}}\d)[A-Za-z0-9][A-Za-z0-9-]{{5,39}}{_END})"
    ),
    "key": re.compile(
        rf"{_BASE_32}|(?![\d.,/:T-]{{8,20}}(?:\s|$))(?=[\w+/=.~-]{{0,64}}\d|[A-Za-z]{{20}})"
        r"[\w+/=~-][\w+/=.~-]{6,}[\w+/=~…-]"
    ),
}
# A password of letters is all that is left of its element, and no word for its state.
_WORDS = re.compile(
    r"(?:(?!(?:\w+ed|hidden|invalid|missing|optional|strong|medium|unknown)$)[a-z][a-z-]{5,63}"
    r"|(?:[a-z]{4} ){3,}[a-z]{4}|(?:[a-z]{3,8} ){11,23}[a-z]{3,8})$",
    re.MULTILINE,
)
_MIXED = r"(?=\S{0,64}\d)(?=\S{0,64}[A-Za-z])(?!\S{0,64}@\S{0,64}\.)[^\s•*]{6,64}"
# Shapes that are plain enough to be taken a few elements after their name: "Here is your key. Keep it safe."
_ANNOUNCED: dict[Kind, re.Pattern[str]] = {
    "password": re.compile(rf"(?:\n[^\n]{{1,12}})?\n({_MIXED})$", re.MULTILINE),
    "key": re.compile(
        rf".{{0,200}}(?:\n.{{1,200}}){{0,3}}?\n({_BASE_32}|(?=[\w-]{{0,64}}\d)(?=[\w-]{{0,64}}[A-Za-z])[\w+=-]{{20,}})$",
        re.MULTILINE,
    ),
    "code": re.compile(
        r"(?:[^\n.]{1,40}? (?:is|é):? |.{0,200}(?:\n.{1,200}){0,3}?\n)(\d{6,8}|\d{3,4} \d{3,4}"
        r"|(?=[A-Za-z-]{0,9}\d)\w{4,5}-\w{4,5})(?=\.?$|\. | \w{4,8}\b)",
        re.MULTILINE,
    ),
}
_BARE_KEY = re.compile(r"\b(?:this|your|the) key\b", re.IGNORECASE)
_ASSIGNMENT = re.compile(r"(?<![\w-])(?:([A-Za-z][\w-]{2,60})[\"']?(?:=| = |: ?(?=[\"']))|--([a-z-]{3,30})[ =])[\"']?")
_SET_PHRASES = [
    re.compile(pattern, re.IGNORECASE | re.MULTILINE)
    for pattern in (
        r"(?:temporary|generated|initial|wi-?fi) (?:new )?password(?: is)?:\s?((?![•*])\S{4,64})$",
        rf"(?<![\w.,-])({_DIGITS}) (?:is your|é o seu) (?:[\w-]+ ){{0,3}}(?:code|c[oó]digo|otp|pin)\b",
        rf"(?:^|\b(?:use|this|the|o) )(?:code|c[oó]digo):?\s(\d{{6,8}}){_END}",
        r"(?<= )(?:-u|--user) [\"']?[^\s:]{1,64}:([^\s\"']{1,128})",
        r"\bauthorization: basic ([\w+/=]{8,})",
    )
]
_NEXT = re.compile(r",?\s")


def kind_of_value(name: str, value: str) -> Kind | None:
    """The secret that a name of one word and a value of its shape tell of together."""
    kind = BARE.get(name.casefold().strip(" :*"))
    fits = kind and is_value_of(kind, value) and (kind != "code" or value.replace(" ", "").isdigit())
    return kind if fits and len(value) >= (16 if kind == "key" else 6) else None


def is_value_of(kind: Kind, text: str) -> bool:
    return bool(_VALUES[kind].fullmatch(text) or (kind == "password" and _WORDS.fullmatch(text)))


def captioned_secrets(text: str) -> Iterator[Span]:
    for name in NAME.finditer(text):
        kind = kind_of(name)
        if span := _value_after(name, kind) or _announced_by(name, kind):
            yield span
            yield from _listed_after(text, span, kind) if name[0].lower().endswith("s") else ()
    yield from filter(None, (_announced_by(name, "key") for name in _BARE_KEY.finditer(text)))
    for found in _ASSIGNMENT.finditer(text):
        assigned = kind_in_identifier(found[1] or found[2])
        if assigned and (value := _VALUES[assigned].match(text, found.end())):
            yield value.span()
    yield from (found.span(1) for phrase in _SET_PHRASES for found in phrase.finditer(text))


def _value_after(name: re.Match[str], kind: Kind) -> Span | None:
    text = name.string
    if not (joint := _JOINT.match(text, name.end())):
        return None
    value = _VALUES[kind].match(text, joint.end())
    if kind == "password":
        # "password reset2" is running text, and "Password is case-sensitive" a hint.
        if not joint["joint"].rstrip(" ").endswith((":", "=")) and not (value and re.fullmatch(_MIXED, value[0])):
            value = None
        if joint["joint"] == " ":
            return None
        if joint["joint"].strip() in ("", ":", "="):
            value = _WORDS.match(text, joint.end()) or value
    return value.span() if value else None


def _announced_by(name: re.Match[str], kind: Kind) -> Span | None:
    found = _ANNOUNCED[kind].match(name.string, name.end()) if kind in _ANNOUNCED else None
    return found.span(1) if found else None


def _listed_after(text: str, first: Span, kind: Kind) -> Iterator[Span]:
    end = first[1]
    while (gap := _NEXT.match(text, end)) and (value := _VALUES[kind].match(text, gap.end())):
        if len(value[0]) != first[1] - first[0]:
            return
        yield value.span()
        end = value.end()
