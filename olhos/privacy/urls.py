"""A URL without the tokens in its path, query and fragment."""

import hashlib
import re
from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import unquote

from olhos.privacy.names import kind_named
from olhos.privacy.shapes import JWT, STAND_IN, Span, digest, is_a_token, shaped_like_secrets, stand_in

BLANK = "***"
_URL = re.compile(r"(?<![\w+.-])[a-z][\w+.-]{1,20}://[^\s\"'<>]+", re.IGNORECASE)
_NO_SCHEME = re.compile(r"(?<![^\s\"'(])(?:[\w-]+(?:\.[\w-]+){1,6}(?::\d+)?)?/[^\s\"'<>]+")
_PASSWORD = re.compile(r"://[^/?#:@]*:([^/?#]+)@")
_ORIGIN = re.compile(r"[^:/?#]+://[^/?#]*")
_PARAMETER = re.compile(r"(?<=[?&;#])([^?&;#=/]+)=([^&;#]*)")
_SECRET_NAME = re.compile(
    r"token|secret|passw|passphrase|passcode|senha|credential|signature|api.?key|access.?key|sess(ion)?.?id|authoriz"
    r"|(^|[^a-z])(key|pass|pwd?|pin|auth|sig|sid|session|jwt|otp|ticket|nonce|csrf|bearer)($|[^a-z])"
)
# What comes after one of these in a path, or is named by one in a query, lets its bearer in.
_ADMITTING = re.compile(
    r"(?<![a-z])(?:tokens?|secrets?|keys?|codes?|reset|recover\w*|invit\w+|join|verif\w+|confirm\w*|activat\w+|magic"
    r"|password|unlock|unsubscribe|share[sd]?|log-?in|sign-?in|o?auth|sso|sessions?|[mt]?otp|2fa|mfa|(?:web)?hooks?|cvc|cvv"
    r"|convite|redefinir)(?![a-z])"
)
# These also name plain things, as in ?key=PROJ-2, and then their value tells one page from another.
_AMBIGUOUS = re.compile(r"(?:sort.?|cache.?)?key|ticket|session")
_VERSIONS = ("commit", "commits", "blob", "tree", "raw", "compare", "sha", "ref", "rev", "revision")
_PART = re.compile(r"(?:[^/?&;#=]|=(?==*(?:[/?&;#]|$)))+")
_HEX = re.compile(r"(?<![0-9a-f])[0-9a-f]{32,}", re.IGNORECASE)
_OPAQUE = re.compile(r"(?<![a-z0-9])(?=[a-z]*\d)[a-z0-9]{6}|(?-i:[a-z][A-Z]{2}|[A-Z]{2}[a-z])", re.IGNORECASE)
_REMEMBERED = 1024
_former: dict[str, str] = {}


def safe_url(url: str) -> str:
    """A URL, or a file's name with a query. A safe one comes back as it is.

    A value that is named as a secret becomes ***: the page is the same whatever it is. Any other token may be what
    tells one page from another, so a digest follows its stars.
    """
    former = JWT.sub(BLANK, _PARAMETER.sub(_blanked, url))
    safe = JWT.sub(BLANK, _PARAMETER.sub(_told_apart, url))
    for start, end in reversed(list(_tokens(safe))):
        safe = f"{safe[:start]}{BLANK}{_digest_of(safe[start:end])}{safe[end:]}"
    if safe not in (former, url):
        if len(_former) >= _REMEMBERED:
            _former.clear()
        _former[safe] = former
    return safe


def former_url(url: str) -> str:
    """As earlier releases spelled a URL that this process has made safe: they filed things under that."""
    return _former.get(url, url)


def secrets_in_urls(text: str) -> Iterator[Span]:
    for pattern, scheme in ((_URL, ""), (_NO_SCHEME, "x://")):
        for found in pattern.finditer(text):
            url, offset = scheme + found[0], found.start() - len(scheme)
            named = (each for each in _PARAMETER.finditer(url) if _blanked(each) != each[0])
            spans = [*(each.span(2) for each in named), *_tokens(url), *(e.span(1) for e in _PASSWORD.finditer(url))]
            yield from ((offset + start, offset + end) for start, end in spans)


def _told_apart(parameter: re.Match[str]) -> str:
    name, value = parameter.groups()
    if value.startswith(BLANK):
        return parameter[0]
    is_plain = 0 < len(value) < 16 and not _OPAQUE.search(value) and _AMBIGUOUS.fullmatch(_words(name))
    return f"{name}={BLANK}{_slow_digest(value)}" if is_plain else _blanked(parameter)


def _blanked(parameter: re.Match[str]) -> str:
    name, value = parameter.groups()
    inner = unquote(value)  # as in ?next=/reset?token=…
    secret = (
        _SECRET_NAME.search(words := _words(name))
        or (words in ("code", "state") and len(value) >= 16)  # OAuth's, not a country's
        or re.search(r"//[^/]*:[^/]*@", inner)
        or any(_SECRET_NAME.search(nested.lower()) for nested in re.findall(r"[?&#]([^?&#=]+)=", inner))
    )
    return f"{name}={BLANK}" if secret and value else parameter[0]


def _words(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", unquote(name)).lower()


def _tokens(url: str) -> Iterator[Span]:
    """A file's own path is the user's, and is left alone."""
    origin = None if url.startswith("file:") else _ORIGIN.match(url)
    start = origin.end() if origin else len(re.split(r"[?#]", url, maxsplit=1)[0])
    previous, admits = "", False
    for part in _PART.finditer(url, start):
        joint, word = url[part.start() - 1], unquote(part[0])
        if joint != "/":
            admits = joint == "=" and bool(_ADMITTING.search(previous))
        is_named = (joint == "=" and _is_named(word, previous, url)) or url.endswith(f"={BLANK};", 0, part.start())
        is_a_value = not word.startswith(BLANK) and not url.startswith("=", part.end())
        if is_a_value and (is_named or _is_secret(word, previous, admits)):
            yield part.span()
        previous = _words(part[0])
        admits = admits or bool(_ADMITTING.search(previous))


def _is_named(value: str, name: str, url: str) -> bool:
    """As ?cvc=739 is, and /verify?code=7391."""
    if name == "code":
        return value.isdigit() and bool(_ADMITTING.search(url[:2000].partition("?")[0]))
    return kind_named(name) in ("code", "card")


def _is_secret(word: str, previous: str, admits: bool) -> bool:
    if is_a_token(word) or any(shaped_like_secrets(word.replace("+", " "))):
        return True
    if "/" in word or "?" in word:  # another URL, as a value
        return any(_tokens(word if _ORIGIN.match(word) else f"x://x/{word}"))
    if _HEX.search(word) and previous not in _VERSIONS:
        return True
    return admits and (bool(_OPAQUE.search(word)) or (word.isalpha() and len(word) >= 20))


def _digest_of(token: str) -> str:
    """There are too few numbers, even of cards, for any digest to be dear enough."""
    figures = re.sub(r"[ +-]", "", unquote(token))
    return stand_in(figures).removeprefix(STAND_IN) if figures.isdigit() else _slow_digest(token)


@lru_cache(maxsize=256)
def _slow_digest(token: str) -> str:
    """A short token could be found by trying, so each try is made dear."""
    if len(token) >= 16:
        return digest(token, 10)
    return hashlib.scrypt(token.encode(errors="replace"), salt=b"olhos", n=2**14, r=8, p=1, dklen=5).hex()
