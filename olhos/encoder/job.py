"""One piece of work for a model, in this process or in the warm one."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from PIL.Image import Image

Vectors = NDArray[np.float32]


@dataclass(frozen=True)
class TextJob:
    role: Literal["query", "document"]
    texts: Sequence[str]

    def digests(self) -> list[bytes]:
        return [hashlib.sha256(f"{self.role} {text}".encode()).digest() for text in self.texts]


@dataclass(frozen=True)
class ImageJob:
    image: Image  # RGB
    tokens: int

    def digests(self) -> list[bytes]:
        digest = hashlib.sha256(f"image {self.tokens} {self.image.width} {self.image.height} ".encode())
        digest.update(self.image.tobytes())
        return [digest.digest()]


Job = TextJob | ImageJob
