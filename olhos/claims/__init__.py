"""Claims: small exact statements about a screen, written as Python and stored as the same text.

the(button("Save", inside(dialog())), disabled)
every(cell("Price"), less_than(80))
"""

from typing import TYPE_CHECKING

from olhos.claims.assertions import *  # noqa: F403
from olhos.claims.conditions import *  # noqa: F403
from olhos.claims.notation import parse as parse
from olhos.claims.selectors import *  # noqa: F403
from olhos.claims.terms import FORMS
from olhos.claims.terms import Claim as Claim
from olhos.claims.terms import Condition as Condition
from olhos.claims.terms import Selector as Selector

if not TYPE_CHECKING:  # a type checker follows the stars, and would take a computed list for a short one
    __all__ = ["Claim", "Condition", "Selector", "parse", *sorted({head for head, _ in FORMS})]
