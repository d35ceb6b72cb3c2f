"""Absences that can never fail, as their words are misspelt."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable, Iterator

from olhos.claims import parse
from olhos.plain import printable, quoted
from olhos.privacy import without_secrets
from olhos.read.vacuity import denials_in
from olhos.screen import Screen
from olhos.verify.result import Verification

_WORD = re.compile(r"[^\W\d_]{3,40}")
_NEAR = 0.8  # by difflib: a letter more, less or other, in a word of five
_NOT_OF_THE_PAGE = ("colour", "at", "aligned", "depicts", "means", "looks_like")


def words_on(screen: Screen) -> list[str]:
    safe = without_secrets(screen)
    texts = (text for each in safe.regions for text in (each.text, each.label, each.placeholder, each.value or ""))
    problems = (problem.text for problem in safe.problems)
    return list(set(_WORD.findall(" ".join((*texts, *problems, *safe.dialogs, safe.title)).casefold())))


def denied_texts(verification: Verification) -> list[str]:
    claims = (parse(result.claim) for result in verification.results if result.ok and result.claim)
    terms = (term for claim in claims for denial in denials_in(claim) for term in denial.walk())
    return [text for t in terms if t.head not in _NOT_OF_THE_PAGE for text in t.arguments if isinstance(text, str)]


def misspelt(denied: Iterable[tuple[str, str]], seen: set[str]) -> Iterator[str]:
    """`denied` has a test and a text for each absence that passed."""
    for test, text in sorted(set(denied)):
        for word in (word for word in _WORD.findall(text.casefold()) if word not in seen):
            if near := difflib.get_close_matches(word, seen, 1, _NEAR):
                told = f"no screen showed {quoted(word)}, but one showed {quoted(near[0])}"
                yield f"{printable(test)}: the absence of {quoted(text)} may never fail: {told}."
                break
