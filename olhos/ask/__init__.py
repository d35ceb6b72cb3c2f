"""Open questions for a vision model that the user configured. No verdict ever depends on this package."""

from olhos.ask.answer import Answer
from olhos.ask.question import ask

__all__ = ["Answer", "ask"]
