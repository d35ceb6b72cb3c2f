"""Which things people call a button, a card, an error and so on. Looks, structure and markup all count."""

from olhos.perceive.kinds import (
    collections,
    containers,
    controls,
    dialogs,
    landmarks,
    messages,
    pictures,
    texts,
    values,
)

__all__ = ["collections", "containers", "controls", "dialogs", "landmarks", "messages", "pictures", "texts", "values"]
