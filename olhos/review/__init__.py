"""From a failed check to a decision: screens are kept as pending, grouped by cause, and approved as they were seen."""

from olhos.review.baselines import Baselines
from olhos.review.result import Decided, Pending, PendingGroup, PendingScreen
from olhos.review.review import Review

__all__ = ["Baselines", "Decided", "Pending", "PendingGroup", "PendingScreen", "Review"]
