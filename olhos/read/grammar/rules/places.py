"""The rules that make a place."""

from __future__ import annotations

from typing import Any

from olhos import claims as c
from olhos.claims import Selector
from olhos.read.grammar.forest import Costly, Leaf, Misparse
from olhos.read.grammar.phrases import Phrase, Place
from olhos.read.grammar.presence import PAGE
from olhos.read.grammar.selecting import LISTS, selector


def relation(word: Leaf, landmark: Phrase) -> Costly | Place | None:
    if landmark.is_bare and landmark.name and landmark.name.is_figure and not landmark.name.is_quoted:
        raise Misparse
    if landmark.role != "page" or landmark.name:
        # "Log in button" has no place in it.
        is_unmarked = not (
            landmark.is_determined or word.word.language.head_first or (landmark.name and landmark.name.is_label)
        )
        return Costly(Place(word.meaning, landmark), 4 * is_unmarked)
    if word.meaning in ("left_of", "right_of"):
        return Place("", condition=c.at(word.meaning.removesuffix("_of")))
    if word.meaning != "inside":
        raise Misparse
    return None  # "on the page" says no more


def between(first: Phrase, last: Phrase) -> Place:
    if any(each.name and each.name.is_figure for each in (first, last)):
        raise Misparse
    return Place("", condition=c.all_of(c.after(selector(first)), c.before(selector(last))))


def zone(word: Leaf, *rest: Any) -> Place:
    frame = rest[-1] if rest and isinstance(rest[-1], Phrase) else PAGE
    if frame.role == "page" and not frame.name:
        return Place("", condition=c.at(word.meaning))
    within = selector(frame, "group")
    if word.meaning in ("top", "bottom") and not rest[1:] and within.head in LISTS | {"group", "column", "menu"}:
        return Place("", condition=c.inside(c.item(c.inside(within), c.nth(1 if word.meaning == "top" else -1))))
    return Place("", frame, c.at(word.meaning, within))


def aligned_with(word: Leaf, other: Phrase) -> Place:
    return Place("", other, c.aligned(selector(other), word.meaning))


def in_window(_: Leaf) -> Place:
    return Place("", condition=c.inside(Selector("window")))
