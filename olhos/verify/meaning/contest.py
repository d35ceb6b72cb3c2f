"""A description's chance against its rivals."""

from __future__ import annotations

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

_TEMPERATURE = 0.02  # a lead of this much in cosine is odds of e to 1


@cache
def rivals() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("rivals.toml").read_text("utf-8"))


def chance(score: float, rival_scores: ArrayLike) -> float:
    """From 0 to 1, and a half where the description ties with its best rival."""
    return float(1 / (1 + np.exp((np.max(rival_scores) - score) / _TEMPERATURE)))
