"""The names that secrets go by, in English and Portuguese."""

import re
from typing import Literal

Kind = Literal["password", "code", "card", "key"]

_NAMES: dict[Kind, str] = {
    "password": r"pass(?:word|wd|phrase|code)s?|pwd|senhas?|palavra.passe|(?:seed|recovery|secret).phrase",
    "card": r"(?:card|cc).?(?:number|num|no)|(?:credit|debit).?card|n[uú]mero.do.cart[aã]o"
    r"|cart[aã]o.de.(?:cr[eé]|d[eé]b)\w+",
    "code": r"(?:security|verification|confirmation|one.?time|auth\w{0,10}|access|log.?in|sign.?in|recovery|backup|sms"
    r"|reset|activation|two.factor|digit|card|pin|otp|2fa|mfa|your).?codes?|(?:enter|type).(?:the.)?code"
    r"|cv[cvn]2?|csc|pin|[thm]?otp|ssn|social.security.number"
    r"|seu.c[oó]digo|c[oó]digos?.de.(?:seguran[cç]a|verifica|confirma|acesso|autentica|recupera|ativa)\w*",
    "key": r"(?:api|access|secret|private|licen[cs]e|signing|encryption|stream|recovery|setup|master|app|auth).?keys?"
    r"|tokens?|secrets?|bearer|segredo|chave.(?:d[ae].(?:api|acesso)|secreta|privada)",
}
NAME = re.compile(
    r"(?<![^\W_])(?:" + "|".join(f"(?P<{kind}>{names})" for kind, names in _NAMES.items()) + r")(?![^\W_])",
    re.IGNORECASE,
)
# These name a secret only beside a value of its shape: "Code" may be of a product, and "Card" a nickname.
BARE: dict[str, Kind] = {
    "code": "code", "código": "code", "2fa": "code", "mfa": "code", "card": "card", "cartão": "card", "key": "key",
}  # fmt: skip
# What may follow a label's head. Any other word is the head itself, as in "Token lifetime".
_AFTER_THE_HEAD = re.compile(
    r"(?:[ -](?:again|confirm\w*|repeat|value|number|here|below|atual|nova))*\s*(?:$|[(,:.*/#—–]|- |\d"
    r"|(?:for|of|to|from|in|on|or|that|we|you|sent|is|max|min|required|optional|d[aeo]|para)\b)",
    re.IGNORECASE,
)
_BEFORE_A_TOPIC = re.compile(r"\b(?:of|per|search|filter)\b", re.IGNORECASE)
# In an identifier, these make it a fact about the secret: token_type, password-hint.
_ABOUT = re.compile(
    r"\b(?:names?|holder|hint|label|title|description|type|length|exp|expir\w+|created|count|limit|min|max|usage"
    r"|used|id|url|file|path|scopes?|policy|question|search|filter|amount|ttl)\b",
    re.IGNORECASE,
)
_RUN_TOGETHER = re.compile(r"(password|passwd)|secret|apikey", re.IGNORECASE)


def kind_named(name: str) -> Kind | None:
    """The secret that is the head of a label, a placeholder or a column's header."""
    name = spaced(name[:200])
    heads = (found for found in NAME.finditer(name) if _AFTER_THE_HEAD.match(name, found.end()) or _closes(found))
    return next((kind_of(found) for found in heads if not _BEFORE_A_TOPIC.search(name, 0, found.start())), None)


def kind_in_identifier(identifier: str) -> Kind | None:
    """Its words come in any order, and may be run together, as in PGPASSWORD."""
    if _ABOUT.search(words := spaced(identifier)):
        return None
    if found := NAME.search(words):
        return kind_of(found)
    return ("password" if found[1] else "key") if (found := _RUN_TOGETHER.search(words)) else None


def kind_of(name: re.Match[str]) -> Kind:
    return next(kind for kind in _NAMES if name[kind])


def spaced(identifier: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", identifier)


def _closes(name: re.Match[str]) -> bool:
    """As in "Code (CVC)"."""
    return name.string[name.start() - 1 : name.start()] + name.string[name.end() : name.end() + 1] == "()"
