"""Secrets that are known by what they are called, in English and Portuguese."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal

from olhos.privacy.shapes import Span

Kind = Literal["password", "code", "card", "key"]

_NAMES: dict[Kind, str] = {
    "password": r"pass(?:word|wd|phrase|code)|pwd|senha|palavra.passe|(?:seed|recovery|secret).phrase",
    "card": r"(?:card|cc).?(?:number|num|no)|(?:credit|debit).?card|n[uú]mero.do.cart[aã]o"
    r"|cart[aã]o.de.(?:cr[eé]|d[eé]b)\w+",
    "code": r"cv[cvn]2?|csc|pin|[thm]?otp|2fa|mfa|ssn|social.security.number|(?:enter|type).(?:the.)?code"
    r"|(?:security|verification|confirmation|one.?time|auth\w*|access|log.?in|sign.?in|recovery|backup|sms|reset"
    r"|activation|two.factor|digit|card|pin|otp|2fa|mfa|your).?code"
    r"|(?:seu.c[oó]digo|c[oó]digo.de.(?:seguran[cç]a|verifica|confirma|acesso|autentica|recupera|ativa)\w*)",
    "key": r"(?:api|access|secret|private|licen[cs]e|signing|encryption|stream|recovery|setup|master|app|auth).?key"
    r"|token|secret|bearer|segredo|chave.(?:d[ae].(?:api|acesso)|secreta|privada)",
}
_NAME = re.compile(
    r"(?<![^\W_])(?:" + "|".join(f"(?P<{kind}>{names})" for kind, names in _NAMES.items()) + r")s?(?![^\W_])",
    re.IGNORECASE,
)
# With one of these, a name is of a fact about the secret, as "Token name" and "Max tokens" are.
_ABOUT = re.compile(
    r"\b(?:names?|holder|hint|label|title|description|note|type|length|exp|expir\w+|created|count|limit|max\w*|usage"
    r"|used|id|url|scopes?|policy|question|postal|zip|search|filter|price|symbol|nome|dica|validade)\b",
    re.IGNORECASE,
)
_LONGEST_NAME = 12  # words
# These alone name a secret only where the value fits: "Code" may be of a product, and "Card" a nickname.
_BARE: dict[str, Kind] = {"code": "code", "código": "code", "card": "card", "cartão": "card", "key": "key"}
_JOINT = re.compile(
    r"(?:[ ]\([^()\n]{1,30}\))?[\"']?(?P<joint>(?:[ ](?:is|are|é))?[ ]?[:=]\s*|[ ](?:is|é)\s|\s)[\"'“]?"
)
_DIGITS = r"\d{3,4}[ -]\d{3,4}|\d(?:[ ]\d){3,7}|\d{3,10}"
_END = r"(?![\w%/-]|[.,:]\d)"
_VALUES: dict[Kind, re.Pattern[str]] = {
    "password": re.compile(r"(?=\S{0,64}(?:\d|[a-z][A-Z]|[!@#$%^&*_+-]\w))(?![\d/.:-]{8,}(?:\s|$))[^\s\"”•*]{4,128}"),
    "card": re.compile(rf"\d(?:[ -]?\d){{11,18}}{_END}"),
    "code": re.compile(
        rf"(?!\d{{4}}-\d\d-)(?:(?:{_DIGITS}){_END}|(?=[A-Za-z-]{{0,24}}\d)[A-Za-z0-9][A-Za-z0-9-]{{5,39}}{_END})"
    ),
    "key": re.compile(
        r"(?:[A-Z2-7]{4} ){3,}[A-Z2-7]{4}\b|(?![\d.,/:T-]{8,20}(?:\s|$))(?=[\w+/=.~-]{0,64}\d|[A-Za-z]{20})"
        r"[\w+/=~-][\w+/=.~-]{6,}[\w+/=~…-]"
    ),
}
_ISSUED_PASSWORD = re.compile(
    r"(?:temporary|generated|initial|your|wi-?fi) (?:new )?password(?: is)?:\s?(\S{4,64})$", re.I | re.M
)
_CODE_FIRST = re.compile(
    rf"(?<![\w.,-])({_DIGITS}) (?:is your|é o seu) (?:[\w-]+ ){{0,3}}(?:code|c[oó]digo|otp|pin)\b", re.I
)
_REST_OF_LINE = re.compile(r"[^\n]{1,160}\n")
_ANNOUNCED: dict[Kind, re.Pattern[str]] = {
    "key": re.compile(r"(?=[\w-]{0,64}\d)(?=[\w-]{0,64}[A-Za-z])[\w+/=-]{20,}$", re.MULTILINE),
    "code": re.compile(r"(?:\d{6,8}|\d{3} \d{3}|(?=[A-Za-z-]{0,9}\d)\w{4,5}-\w{4,5})(?=$| \w{4,8}\b)", re.MULTILINE),
}
_MIXED = re.compile(r"(?=.*\d)(?=.*[A-Za-z])(?!.*@.*\.).+")
_NEXT = re.compile(r",?\s")


def kind_named(name: str) -> Kind | None:
    """The secret that a label, a placeholder or a column's header speaks of."""
    name = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name)
    return kind_in(name) if len(_head(name).split()) <= _LONGEST_NAME and not is_about(name) else None


def kind_in(words: str) -> Kind | None:
    return _kind(found) if (found := _NAME.search(words)) else None


def is_about(name: str) -> bool:
    """Whether it names a fact about something, and not the thing itself."""
    return bool(_ABOUT.search(_head(name)))


def kind_of_value(name: str, value: str) -> Kind | None:
    """The secret that a name of one word and a value of its shape tell of together."""
    kind = _BARE.get(name.casefold().strip(" :*"))
    fits = kind and is_value_of(kind, value) and (kind != "code" or value.replace(" ", "").isdigit())
    return kind if fits and len(value) >= (16 if kind == "key" else 6) else None


def is_value_of(kind: Kind, text: str) -> bool:
    return bool(_VALUES[kind].fullmatch(text))


def captioned_secrets(text: str) -> Iterator[Span]:
    """Values that follow their name, as in "API key: …". A line break stands for the start of another element."""
    for name in _NAME.finditer(text):
        value = _value_after(name) or _announced_by(name)
        while value:
            yield value.span()
            gap = _NEXT.match(text, value.end()) if name[0].lower().endswith("s") else None
            following = _VALUES[_kind(name)].match(text, gap.end()) if gap else None
            value = following if following and len(following[0]) == len(value[0]) else None
    yield from (found.span(1) for found in _ISSUED_PASSWORD.finditer(text) if found[1].strip("•*"))
    yield from (found.span(1) for found in _CODE_FIRST.finditer(text))


def _value_after(name: re.Match[str]) -> re.Match[str] | None:
    kind, joint = _kind(name), _JOINT.match(name.string, name.end())
    value = _VALUES[kind].match(name.string, joint.end()) if joint else None
    if joint and value and kind == "password" and joint["joint"].isspace():
        # "password reset2" is running text, and what follows a field's label may be "Sign-in" or an address.
        return value if joint["joint"] != " " and _MIXED.fullmatch(value[0]) else None
    return value


def _announced_by(name: re.Match[str]) -> re.Match[str] | None:
    """As by "Here is your API key. Keep it safe.", which the key follows in an element of its own."""
    pattern, rest = _ANNOUNCED.get(_kind(name)), _REST_OF_LINE.match(name.string, name.end())
    return pattern.match(name.string, rest.end()) if pattern and rest else None


def _head(name: str) -> str:
    return re.split(r"[(,:]|\. ", name, maxsplit=1)[0]


def _kind(name: re.Match[str]) -> Kind:
    return next(kind for kind in _NAMES if name[kind])
