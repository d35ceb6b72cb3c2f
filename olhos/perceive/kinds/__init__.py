"""Which things people call a button, a card, an error and so on. Looks, structure and markup all count."""

from olhos.perceive.kinds import containers, controls, frame, pictures, texts

__all__ = ["containers", "controls", "frame", "pictures", "texts"]
