"""The arithmetic of a threshold. It needs neither a browser nor the model."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

_FOLDS = 5
BINS = 20


@dataclass(frozen=True)
class Scored:
    """The score that one statement's verdict turns on."""

    score: float
    label: bool
    screen: int  # statements about one screen are not independent, so they stay in one fold
    expectation: str = ""
    source: str = ""


def highest_negative(scores: Sequence[Scored]) -> Scored | None:
    return max((s for s in scores if not s.label), key=lambda s: s.score, default=None)


def lowest_positive(scores: Sequence[Scored]) -> Scored | None:
    return min((s for s in scores if s.label), key=lambda s: s.score, default=None)


def floor(scores: Sequence[Scored], *, of_cosines: bool = False) -> float | None:
    """The lower quartile of the true scores. A true cosine that is like the false ones met the wrong text by chance."""
    positives, negatives = ([s.score for s in scores if s.label == label] for label in (True, False))
    by_chance = float(np.quantile(negatives, 0.75)) if negatives and of_cosines else -1
    positives = [score for score in positives if score > by_chance] or positives
    return float(np.quantile(positives, 0.25, method="lower")) if positives else None


def passing(scores: Sequence[Scored], threshold: float, label: bool) -> list[Scored]:
    return [s for s in scores if s.label == label and s.score > threshold]


def recall(scores: Sequence[Scored], threshold: float) -> float | None:
    positives = sum(s.label for s in scores)
    return len(passing(scores, threshold, True)) / positives if positives else None


def margin(scores: Sequence[Scored]) -> float | None:
    """Above 0, some threshold tells every true statement from every false one."""
    lowest, highest = lowest_positive(scores), highest_negative(scores)
    return round(lowest.score - highest.score, 4) if lowest and highest else None


def auc(scores: Sequence[Scored]) -> float | None:
    from sklearn.metrics import roc_auc_score

    if len({s.label for s in scores}) < 2:
        return None
    return float(roc_auc_score([s.label for s in scores], [s.score for s in scores]))


def held_out_passes(scores: Sequence[Scored], otherwise: float) -> list[Scored]:
    """The false statements that pass a threshold set on other screens; `otherwise` is used where those have none."""
    from sklearn.model_selection import GroupKFold

    negatives = [s for s in scores if not s.label]
    screens = [s.screen for s in negatives]
    if len(set(screens)) < 2:
        return passing(negatives, otherwise, False)
    passed: list[Scored] = []
    for fitted, held_out in GroupKFold(min(_FOLDS, len(set(screens)))).split(negatives, groups=screens):
        passed += passing([negatives[at] for at in held_out], max(negatives[at].score for at in fitted), False)
    return passed


def histogram(scores: Sequence[Scored], label: bool) -> list[int]:
    """Counts in equal bins from 0 to 1."""
    values = np.clip([s.score for s in scores if s.label == label], 0, 1)
    return [int(count) for count in np.histogram(values, BINS, (0, 1))[0]]
