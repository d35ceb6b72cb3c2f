"""The conditions, a file for each family. Importing one enters its tests in the inquiry's table."""

from olhos.verify.conditions import amounts, appearance, likeness, parts, places, wording

__all__ = ["amounts", "appearance", "likeness", "parts", "places", "wording"]
