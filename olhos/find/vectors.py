"""A screen as one vector: halfway between its picture's and its text's, so that a search is a single product."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from olhos.screen import Screen

if TYPE_CHECKING:
    from olhos.encoder import Encoder

_IMAGE_TOKENS = 70  # the layout and the colours; reading is the text vector's job
_MAX_CHARACTERS = 1500
_MAX_ASPECT = 3  # a longer page would shrink to a smear, so its top stands for it
_RECIPE = 1  # raise it with any change to this file's results


def fingerprint(encoder: Encoder) -> str:
    return f"{encoder.fingerprint.key(_IMAGE_TOKENS)} find-{_RECIPE}"


def screen_vector(screen: Screen, notes: Sequence[str], encoder: Encoder) -> NDArray[np.float32]:
    width, height = screen.image.size
    picture = screen.image.crop((0, 0, width, min(height, _MAX_ASPECT * width)))
    # Each phrase once: a table's repeated cells would otherwise use up the room.
    phrases = dict.fromkeys(phrase for phrase in (*notes, *_phrases(screen)) if phrase)
    text = " ".join(phrases)[:_MAX_CHARACTERS] or "a picture"
    both = encoder.images([picture], tokens=_IMAGE_TOKENS)[0] + encoder.documents([text])[0]
    return np.asarray(both / np.linalg.norm(both), np.float32)


def _phrases(screen: Screen) -> Iterator[str]:
    for region in screen.regions:
        yield region.text
        if region.role in ("textbox", "select") and "secret" not in region.states:
            yield region.value or region.placeholder
