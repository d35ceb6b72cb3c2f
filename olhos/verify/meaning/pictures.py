"""How far a description stands out for a picture."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from olhos.perceive import Thing
from olhos.screen import pixel_slices
from olhos.verify.meaning.contest import chance, rivals, vectors_of
from olhos.verify.meaning.thresholds import IMAGE_TOKENS

if TYPE_CHECKING:
    from olhos.encoder import Encoder

_EVEN_ODDS = 3.5  # standard deviations above the rivals' mean, at which a description scores a half
_WORKING_WIDTH = 320  # px; the model sees less than this


def vector_of(picture: Thing, encoder: Encoder) -> np.ndarray:
    return np.asarray(encoder.images([_uncovered(picture)], IMAGE_TOKENS["picture"] or 0)[0])


def sort_of(picture: Thing) -> str:
    """Which of the calibrated rivals it is held against."""
    return "charts" if picture.is_a("chart") else "icons" if picture.role == "icon" else "pictures"


def standing(description: str, vector: np.ndarray, encoder: Encoder, sort: str) -> float:
    wanted = encoder.queries([description])[0]
    cosines = vectors_of(rivals()["pictures"], encoder) @ vector
    score = float(1 / (1 + np.exp(_EVEN_ODDS - (vector @ wanted - cosines.mean()) / cosines.std())))
    if sort == "pictures":
        return score
    # Every chart is like every other, and so is every icon: the description must also beat the others of its sort.
    sorts = vectors_of(rivals()[sort], encoder)
    return min(score, chance(float(vector @ wanted), np.delete(sorts, np.argmax(sorts @ wanted), axis=0) @ vector))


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
