"""What changed between two screens, and how a page departs from its mock."""

from olhos.drift.result import Change, Comparison, Difference, Drift

__all__ = ["Change", "Comparison", "Difference", "Drift"]
