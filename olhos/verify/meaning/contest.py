"""A description's chance against its rivals."""

from __future__ import annotations

import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

if TYPE_CHECKING:
    from olhos.encoder import Encoder

SHIPPED_VECTORS = "rivals.npz"
_TEMPERATURE = 0.02  # a lead of this much in cosine is odds of e to 1


@cache
def rivals() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("rivals.toml").read_text("utf-8"))


def fixed_rivals() -> list[str]:
    return [
        text
        for name, sort in rivals().items()
        for text in ([t[0] for t in sort.values()] if name == "scenes" else sort)
    ]


@cache
def _shipped() -> tuple[set[str], dict[str, NDArray[np.float32]]]:
    with files(__package__).joinpath(SHIPPED_VECTORS).open("rb") as file, np.load(file) as data:
        return set(data["keys"].tolist()), dict(
            zip(data["texts"].tolist(), data["vectors"].astype(np.float32), strict=True)
        )


def vectors_of(texts: Sequence[str], encoder: Encoder) -> NDArray[np.float32]:
    """The default model's vectors of the fixed rivals are shipped, which spares a new machine some 150 encodings."""
    keys, shipped = _shipped()
    known = shipped if encoder.fingerprint.key() in keys else {}
    others = [text for text in texts if text not in known]
    computed = dict(zip(others, encoder.queries(others), strict=True)) if others else {}
    return np.stack([known[text] if text in known else computed[text] for text in texts])


def chance(score: float, rival_scores: ArrayLike) -> float:
    """From 0 to 1, and a half where the description ties with its best rival."""
    return float(1 / (1 + np.exp((np.max(rival_scores) - score) / _TEMPERATURE)))
