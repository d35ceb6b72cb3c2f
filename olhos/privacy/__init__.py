"""Keeps secrets out of what is stored, posted or printed. A capture in memory stays whole, so it can be measured."""

from olhos.privacy.copies import for_sharing, likely_causes, unseen_stand_ins, without_secrets
from olhos.privacy.messages import holds_secret, scrubbed
from olhos.privacy.shapes import STAND_IN
from olhos.privacy.urls import former_url, safe_url

__all__ = [
    "STAND_IN",
    "for_sharing",
    "former_url",
    "holds_secret",
    "likely_causes",
    "safe_url",
    "scrubbed",
    "unseen_stand_ins",
    "without_secrets",
]
