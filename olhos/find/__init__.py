"""Old captures: finding them by meaning, listing them and trimming them."""

from olhos.find.finder import Finder
from olhos.find.history import History, read_history
from olhos.find.matches import Matches
from olhos.find.prune import Pruning, prune_archive
from olhos.find.selection import Selection

__all__ = ["Finder", "History", "Matches", "Pruning", "Selection", "prune_archive", "read_history"]
