"""Texts and images to vectors: the model, its fingerprint, the vector cache and the warm process."""

from olhos.encoder.encoder import Encoder
from olhos.encoder.fingerprint import Fingerprint

__all__ = ["Encoder", "Fingerprint"]
