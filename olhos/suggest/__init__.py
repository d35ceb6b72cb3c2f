"""The checks that best pin a screen down, or that say what changed since another."""

from olhos.suggest.choose import suggest
from olhos.suggest.result import Suggestion, Suggestions

__all__ = ["Suggestion", "Suggestions", "suggest"]
