"""What a thing says, word for word."""

from __future__ import annotations

import fnmatch

from olhos.perceive import Thing, names_of
from olhos.perceive.belonging import context_of
from olhos.plain import quoted
from olhos.truth import MAYBE, NO, truth
from olhos.values import folded, places_of, tidied, words_of
from olhos.verify.answer import Answer
from olhos.verify.inquiry import TESTS, Inquiry, holds_words


def shown_text(thing: Thing) -> str:
    return thing.text or (thing.region.placeholder if not thing.region.value else "")


def says(_: Inquiry, thing: Thing, words: str) -> Answer:
    if thing.has("secret") and thing.region.value:
        return Answer(MAYBE, "hides what is typed in it")
    text = shown_text(thing)
    # Word by word first: in the joined text, the numbers of two neighbouring cells would run together.
    found = any(True for _ in places_of(words_of(words), thing.words))
    by_text = holds_words(text, words) if not found and (not thing.words or not words_of(words) or "…" in text) else NO
    return Answer(max(truth(found), by_text), f"says {quoted(text)}" if text else "says nothing")


def about(inquiry: Inquiry, thing: Thing, words: str) -> Answer:
    near = (says(inquiry, each, words).truth for each in (thing, *context_of(thing)))
    names = (holds_words(name, words) for name in names_of(thing))
    answer = max(*near, *names, NO)
    return Answer(answer, f"stands {'with' if answer else 'apart from'} {quoted(words)}")


def matches(_: Inquiry, thing: Thing, pattern: str) -> Answer:
    glob = folded(tidied(pattern)).replace("[", "[[]").replace("#", "[0-9]")
    return Answer(truth(fnmatch.fnmatchcase(folded(tidied(thing.text)), glob)), f"says {quoted(thing.text)}")


TESTS.update(says=says, about=about, matches=matches)
