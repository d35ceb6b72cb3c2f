"""Expectations over time: what a page showed at some time, never, or always, while something drove it."""

from olhos.watch.result import Film, Moment, Watched
from olhos.watch.watcher import Watch, by_time

__all__ = ["Film", "Moment", "Watch", "Watched", "by_time"]
