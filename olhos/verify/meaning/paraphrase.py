"""Whether a text on the screen says in other words what a phrase says."""

from __future__ import annotations

from collections.abc import Sequence

from olhos.encoder import Encoder
from olhos.screen import FIELD_ROLES
from olhos.verify.page.things import Thing

MOST_TEXTS = 8  # that one phrase is compared with to find it
MOST_TEXTS_FOR_ABSENCE = 200  # past this, "there is no …" is unsure unless its words are quoted
_LONGEST = 200  # characters


def description(thing: Thing) -> str:
    name = thing.region.label or thing.region.placeholder
    return (name or thing.text if thing.role in FIELD_ROLES else thing.text or name)[:_LONGEST]


def paraphrase_scores(gist: str, things: Sequence[Thing], encoder: Encoder) -> list[float]:
    if not things:
        return []
    scores: list[float] = (encoder.documents(map(description, things)) @ encoder.queries([gist])[0]).tolist()
    return scores
