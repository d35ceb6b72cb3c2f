"""The values of a log-in, which a page may repeat in its errors, its addresses and its text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from olhos.capture.credentials import read_credentials
from olhos.capture.options import CaptureOptions
from olhos.capture.targets import Address
from olhos.privacy.finding import is_distinctive
from olhos.site.pages import BLANK

_SHORTEST_TOKEN = 16  # characters; a shorter header or cookie is a setting, such as a language
_LONGEST = 4096  # past that, a stored value is an app's data


def secrets_in(url: str, options: CaptureOptions, variables: Iterable[str]) -> tuple[str, ...]:
    """The longest first."""
    found = read_credentials(Address(url, ""), options)
    stored = (value for values in found.local_storage.values() for value in values.values())
    values = [*found.headers.values(), *(cookie["value"] for cookie in found.cookies), *stored]
    tokens = [word for value in values for word in value.split()[-1:] if _SHORTEST_TOKEN <= len(word) <= _LONGEST]
    secrets = {*tokens, *variables, *options.get("auth", ())[1:]}
    return tuple(sorted(filter(is_distinctive, secrets), key=len, reverse=True))


def without(secrets: Sequence[str], text: str) -> str:
    """In whichever way a URL, JSON or HTML spells each of their signs."""
    for secret in secrets:
        if max(re.findall(r"[a-zA-Z0-9]*", secret), key=len) in text:
            text = re.sub("".join(map(_spellings, secret)), BLANK, text)
    return text


def _spellings(sign: str) -> str:
    if sign.isascii() and sign.isalnum():
        return sign
    encoded = "".join(f"%(?:25)?{byte:02x}" for byte in sign.encode(errors="replace"))
    forms = rf"\\{{0,3}}{re.escape(sign)}", encoded, rf"\\u{ord(sign):04x}", r"&#?\w{1,8};", *[r"\+| "] * sign.isspace()
    return f"(?i:{'|'.join(sorted(forms, key=lambda form: not form.startswith(('%', '&'))))})"
