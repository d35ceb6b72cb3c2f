"""The words that tell what something says or is for. They are matched by meaning, not parsed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from olhos.verify.language import FUNCTION_TAGS, Language, unaccented
from olhos.verify.language.wording import Wording
from olhos.verify.read.claims import Phrase, Stance
from olhos.verify.read.tokens import Token

LANDMARKS = frozenset(
    "page main section hero header footer sidebar navigation menu toolbar dialog form card table row toast "
    "notice".split()
)
_EMPTY_TAGS = FUNCTION_TAGS | {"owns", "colon", "about"}


def gist_length(tokens: Sequence[Token], stop_at_verb: bool, has_its_verb: bool) -> int:
    """How many tokens belong to it: it ends where the sentence goes on about the thing itself."""
    for at in range(1, len(tokens)):
        rest = tokens[at:]
        tags = [token.tag for token in rest]
        noun = next((token for token in rest[1:] if token.tag not in ("the", "a")), None)
        is_a_place = noun is not None and (noun.tag == "zone" or (noun.value in LANDMARKS and noun is rest[-1]))
        is_the_verb = set(tags) <= {"is", "are", "seen", "not", "gone"} and tags[0] != "seen"
        if (
            (tags[0] in ("in", "from") and is_a_place)
            or (tags[0] == "relation" and tags[1:2] in (["the"], ["of"]))
            or (is_the_verb and (stop_at_verb or not has_its_verb))
            or (stop_at_verb and tags[0] in ("is", "are"))
        ):
            return at
    return len(tokens)


def read_gist(words: Sequence[Token], stance: Stance, language: Language) -> Phrase:
    # "Tells the user that the file is gone" begins with words that are no part of the message.
    while words and (words[0].tag in ("that", "the", "a") or (stance == "says" and words[0].term.light and words[1:])):
        words = words[1:]
    text = " ".join(token.text for token in words if token.text)
    phrase = Phrase(text, stance=stance, gist=text, adverse=Wording(text, language).is_adverse())
    for token in words:
        if token.tag == "value":
            phrase.values.append(token.term)
        elif token.tag not in _EMPTY_TAGS and unaccented(token.text) not in language.negators:
            is_a_formula = token.tag in ("seen", "unread") and token.term.length > 1  # "there is", "can be"
            is_implied = stance == "about" and "@new" in token.term.keys  # "Add" makes a new one
            phrase.terms.append(replace(token.term, kind=None, light=token.term.light or is_a_formula or is_implied))
    return phrase
