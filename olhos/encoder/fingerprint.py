"""What a vector depends on, besides its input. Vectors and thresholds hold only under the same fingerprint."""

from __future__ import annotations

import hashlib
import json
from dataclasses import astuple, dataclass

QUERY_PROMPT = "SearchQuery"
DOCUMENT_PROMPT = "Document"


@dataclass(frozen=True)
class Fingerprint:
    model: str
    revision: str
    precision: str
    prompts: str = f"{QUERY_PROMPT},{DOCUMENT_PROMPT}"

    def key(self, tokens: int | None = None) -> str:
        """A short name that is safe in file names. `tokens` is the image budget, where images are involved."""
        return hashlib.sha256(json.dumps([*astuple(self), tokens]).encode()).hexdigest()[:16]

    def __str__(self) -> str:
        return f"{self.model}@{self.revision[:12]}, {self.precision}"
