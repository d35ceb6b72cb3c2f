"""The rules that make a name, word by word."""

from __future__ import annotations

from typing import Any

from olhos.read.grammar.forest import Costly, Leaf, Misparse
from olhos.read.grammar.phrases import Name
from olhos.read.grammar.words import Token


def _oddness(word: Token) -> int:
    """How unlikely it is to be a part of a name."""
    if word.key in word.language.little and word.case == "lower":
        return 3
    return 2 * bool(word.meanings.keys() - {"NAME", "ANY", "NUMBER", "UNSEEN", "QUOTE"})


def one_word(first: Leaf) -> Costly:
    word = first.word
    is_little = word.key in word.language.little
    if is_little and (word.case == "lower" or (word.case == "opening" and "DETERMINER" in word.meanings)):
        raise Misparse
    is_spelled = "NUMBER" in word.meanings and word.text.isalpha()
    return Costly(Name((word,)), _oddness(word) + 2 * is_spelled)


def next_word(name: Name, word: Leaf) -> Costly:
    meanings = word.word.meanings.keys()
    is_a_verb = meanings & {"HAVE", "SAY"} and not meanings & {"NOUN"} and word.word.key.endswith(("s", "have"))
    if is_a_verb or len(name.words) >= 10:
        raise Misparse
    # Where a label follows small letters, the one is more likely the other's key: "status Paid".
    is_a_turn = not name.is_label and Name((word.word,)).is_label
    return Costly(Name((*name.words, word.word)), _oddness(word.word) + 2 * is_a_turn)


def free_word(*parts: Any) -> Costly:
    before = parts[0].words if parts[1:] else ()
    if len(before) >= 24:
        raise Misparse
    return Costly(Name((*before, parts[-1].word), is_free=True), 2)
