"""How a selector names its things."""

from __future__ import annotations

from olhos.claims import Selector
from olhos.claims.terms import Term

# Kinds that are found by some of their words, as a person quotes a sentence. Others go by a whole name.
RUNNING_TEXT = frozenset(
    "text thing paragraph message notice toast tooltip error warning success empty_state code".split()
)
_NAMING = frozenset({"says", "about", "matches", "means", "depicts", "equals"})


def is_named(selector: Selector) -> bool:
    def names(condition: Term) -> bool:
        parts = [part for part in condition.arguments if isinstance(part, Term)]
        if condition.head == "has":
            return isinstance(parts[0], Selector) and is_named(parts[0]) and selector.head != "item"
        joins = {"any_of": all, "all_of": any}
        return joins[condition.head](map(names, parts)) if condition.head in joins else condition.head in _NAMING

    return selector.name is not None or any(map(names, selector.conditions))
