"""Screen to Page: what each thing is, is called and belongs to. The one page model, and the one reader of markup."""

from olhos.perceive import kinds
from olhos.perceive.names import called, kinds_of, names_of
from olhos.perceive.page import Page
from olhos.perceive.things import Fit, Thing

__all__ = ["Fit", "Page", "Thing", "called", "kinds", "kinds_of", "names_of"]
