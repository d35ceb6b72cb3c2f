"""Whether a picture shows what a phrase describes."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from olhos.encoder import Encoder
from olhos.verify.language import Language, language
from olhos.verify.language.wording import Wording
from olhos.verify.meaning.contest import chance, rivals
from olhos.verify.meaning.thresholds import IMAGE_TOKENS
from olhos.verify.page.things import Thing

MOST_PICTURES = 12  # each costs about as much as twenty short texts
_SAME_THING = 0.85  # a rival this near the description is another name for it


def picture_scores(description: str, spoken: Language, pictures: Sequence[Thing], encoder: Encoder) -> list[float]:
    names = rivals()["pictures"]
    vectors = encoder.queries([description, *names])
    wanted, keys = vectors[0], Wording(description, spoken).keys

    def is_rival(name: str, vector: np.ndarray) -> bool:
        words = set(language("en").stems(name.removeprefix("a ").removeprefix("an ").split()))
        # "A bar chart" lies very near "a line chart" for the word that they share, and is not the same thing.
        return not keys.issuperset(words) and (vector @ wanted < _SAME_THING or not keys.isdisjoint(words))

    others = vectors[1:][list(map(is_rival, names, vectors[1:]))]
    crops = encoder.images([p.page.screen.crop(p.box) for p in pictures], IMAGE_TOKENS["picture"] or 0)
    return [chance(float(crop @ wanted), others @ crop) for crop in crops]
