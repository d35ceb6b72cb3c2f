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
    wanted, others = vectors[0], vectors[1:]
    keys = Wording(description, spoken).keys
    unrelated = [
        not keys.issuperset(language("en").stems(name.removeprefix("a ").removeprefix("an ").split())) for name in names
    ]
    others = others[np.array(unrelated) & (others @ wanted < _SAME_THING)]
    crops = encoder.images(
        [picture.page.screen.crop(picture.box) for picture in pictures], IMAGE_TOKENS["picture"] or 0
    )
    return [chance(float(crop @ wanted), others @ crop) for crop in crops]
