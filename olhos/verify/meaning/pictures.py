"""Whether a picture shows what a phrase describes."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from PIL import Image

from olhos.encoder import Encoder
from olhos.screen import pixel_slices
from olhos.verify.meaning.contest import chance, rivals
from olhos.verify.meaning.thresholds import IMAGE_TOKENS
from olhos.verify.page.things import Thing

MOST_PICTURES = 12  # each costs about as much as twenty short texts
_EVEN_ODDS = 3.5  # standard deviations above the rivals' mean, at which a description scores a half
_WORKING_WIDTH = 320  # px; the model sees less than this


def picture_scores(description: str, pictures: Sequence[Thing], encoder: Encoder) -> list[float]:
    """How far the description stands out, for each picture, from descriptions of other things."""
    wanted, others = encoder.queries([description])[0], encoder.queries(rivals()["pictures"])
    crops = encoder.images(map(_uncovered, pictures), IMAGE_TOKENS["picture"] or 0)
    cosines = crops @ others.T
    standing = (crops @ wanted - cosines.mean(axis=1)) / cosines.std(axis=1)
    return [float(score) for score in 1 / (1 + np.exp(_EVEN_ODDS - standing))]


def chart_scores(description: str, charts: Sequence[Thing], encoder: Encoder) -> list[float]:
    """Every chart is like every other, so the description must also beat the other sorts of chart."""
    sorts = encoder.queries(rivals()["charts"])
    wanted = encoder.queries([description])[0]
    others = np.delete(sorts, np.argmax(sorts @ wanted), axis=0)
    crops = encoder.images(map(_uncovered, charts), IMAGE_TOKENS["picture"] or 0)
    scores = zip(crops, picture_scores(description, charts, encoder), strict=True)
    return [min(score, chance(float(crop @ wanted), others @ crop)) for crop, score in scores]


def _uncovered(picture: Thing) -> Image.Image:
    """A picture without what is written over it, of which the model would see little else."""
    crop = picture.page.screen.crop(picture.box)
    over = [part for part in picture.subtree()[1:] if part.own_text or part.painted] if picture.style.picture else []
    over = [part for part in over if part.ink.area < 0.5 * picture.box.area]
    if not over:
        return crop
    import cv2

    crop.thumbnail((_WORKING_WIDTH, _WORKING_WIDTH))
    mask = np.zeros((crop.height, crop.width), np.uint8)
    for part in over:
        mask[pixel_slices(part.ink.grown(4).moved(-picture.box.x, -picture.box.y), crop.width / picture.box.width)] = 1
    return Image.fromarray(cv2.inpaint(np.asarray(crop), mask, 3, cv2.INPAINT_TELEA))
