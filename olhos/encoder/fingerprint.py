"""What a vector depends on, besides its input. Vectors hold only under the same fingerprint."""

import hashlib
import json
from dataclasses import astuple, dataclass, replace

from olhos.encoder.source import DEFAULT_MODEL

QUERY_PROMPT = "SearchQuery"
DOCUMENT_PROMPT = "Document"
PRECISIONS = ("float32", "bfloat16")


@dataclass(frozen=True)
class Fingerprint:
    model: str
    revision: str
    precision: str
    prompts: str = f"{QUERY_PROMPT},{DOCUMENT_PROMPT}"

    def key(self, tokens: int | None = None) -> str:
        """A short name that is safe in file names. `tokens` is the image budget, where images are involved."""
        return hashlib.sha256(json.dumps([*astuple(self), tokens]).encode()).hexdigest()[:16]

    def shared_keys(self, tokens: int | None = None) -> list[str]:
        """The keys under which a threshold holds: this one, then the other precision's, if it scores alike.

        That is known of the default model alone.
        """
        others = (precision for precision in PRECISIONS if precision != self.precision and self.model == DEFAULT_MODEL)
        return [self.key(tokens), *(replace(self, precision=precision).key(tokens) for precision in others)]

    def __str__(self) -> str:
        return f"{self.model}@{self.revision[:12]}, {self.precision}"
