"""Conditions on the page's address, whose parts are not words."""

from __future__ import annotations

import re
from fnmatch import fnmatchcase
from typing import Any
from urllib.parse import unquote, urlsplit

from olhos.claims import Condition
from olhos.privacy.shapes import STAND_IN
from olhos.truth import MAYBE, NO, YES, Truth, truth


def url_meets(url: str, condition: Condition) -> Truth:
    parts: Any = condition.arguments
    match condition.head:
        case "all_of" | "any_of" as head:
            return (min if head == "all_of" else max)(url_meets(url, part) for part in parts)
        case "not_":
            return url_meets(url, parts[0]).opposite
        case "says" | "equals" | "matches" as head if isinstance(parts[0], str):
            answer = (_says if head == "says" else _is)(unquote(url), unquote(parts[0]), head == "matches")
            return MAYBE if answer == NO and STAND_IN in url else answer
    return MAYBE


def _says(url: str, wanted: str, _: bool) -> Truth:
    """A path in the query is more likely where the page would have gone, as in /login?next=/orders."""
    is_a_path = wanted.startswith("/") and "?" not in wanted
    searched = re.sub(r"\?[^#]*", "", url) if is_a_path else url
    whole = rf"(?<![\w-](?=\w)){re.escape(wanted)}(?!(?<=\w)[\w-])"
    return truth(re.search(whole, searched), wanted.casefold() in url.casefold())


def _is(url: str, wanted: str, is_a_pattern: bool) -> Truth:
    """It is given whole, or from its path on."""
    site = urlsplit(url)
    rest = url[len(f"{site.scheme}://{site.netloc}") :] if site.scheme else url
    pattern = wanted.replace("[", "[[]").replace("#", "[0-9#]")

    def fits(*texts: str) -> bool:
        return any(fnmatchcase(text, pattern) if is_a_pattern else text == wanted for text in texts)

    bare = [re.split("[?#]", text)[0].rstrip("/") for text in (url, rest)]
    return YES if fits(url, rest) else truth(False, fits(*bare, *(f"{text}/" for text in bare)))
