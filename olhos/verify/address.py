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
            answer = _says(url, unquote(parts[0])) if head == "says" else _is(url, unquote(parts[0]), head == "matches")
            return MAYBE if answer == NO and STAND_IN in url else answer
    return MAYBE


def _says(url: str, wanted: str) -> Truth:
    """A path counts in the path or a #/ route. Elsewhere it is where the page would have gone: /login?next=/orders."""
    whole = re.compile(rf"(?<![\w-](?=\w)){re.escape(wanted)}(?!(?<=\w)[\w-])")
    is_in_it = whole.search(unquote(url)) is not None
    if wanted.startswith("/"):
        site = urlsplit(url)
        places = [site, *[urlsplit(site.fragment.lstrip("!"))] * site.fragment.startswith(("/", "!/"))]
        starts = ((whole.search(unquote(f"{each.path}?{each.query}")), unquote(each.path)) for each in places)
        is_in_it = any(found and found.start() < len(path) for found, path in starts)
    return truth(is_in_it, wanted.casefold() in unquote(url).casefold())


def _is(url: str, wanted: str, is_a_pattern: bool) -> Truth:
    """It is given whole, or from its path on."""
    site = urlsplit(url)
    rest = url[len(f"{site.scheme}://{site.netloc}") :] if site.scheme else url
    pattern = wanted.replace("[", "[[]").replace("#", "[0-9#]")

    def fits(*texts: str) -> bool:
        return any(fnmatchcase(text, pattern) if is_a_pattern else text == wanted for text in map(unquote, texts))

    bare = [re.split("[?#]", text)[0].rstrip("/") for text in (url, rest)]
    if is_a_pattern and "=" not in wanted and "=" in url and not fits(*bare):
        return truth(False, fits(url, rest))  # a star may have run into the query
    return YES if fits(url, rest) else truth(False, fits(*bare, *(f"{text}/" for text in bare)))
