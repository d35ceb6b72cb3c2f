"""Claims that hold whatever the screen shows, told by their form alone."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from itertools import combinations

from olhos.claims import Claim, Condition, Selector
from olhos.claims.terms import Term

_PAIRS = {"checked": "unchecked", "enabled": "disabled", "expanded": "collapsed", "filled": "empty"}
OPPOSITES = _PAIRS | {second: first for first, second in _PAIRS.items()}
_COMPLEMENTS = {"exists": "absent", "more_than": "at_most", "less_than": "at_least"}
_EVERYWHERE = ("screen", "main", "text", "thing")


def vacuity(claim: Term, named: Collection[str] = ()) -> str:
    """Which part of a claim always holds. `named` are the kinds that the sentence itself speaks of."""
    parts = [argument for argument in claim.arguments if isinstance(argument, Term)]
    first = parts[0] if parts else claim
    match claim.head:
        case "all_of" | "any_of" | "agreed" | "the" | "every" | "titled" | "url":
            parts = [part for part in parts if not isinstance(part, Selector)]
            if claim.head == "any_of" and _clash(parts):
                return f"{claim} covers every case"
            itself = (part for part in parts if part.arguments[:1] == claim.arguments[:1] != ())
            if claim.head in ("the", "every") and (part := next(itself, None)) is not None:
                return f"{part} compares a thing with itself"
            named = () if claim.head == "any_of" else named  # as one choice of two, it is a way out
            return next(filter(None, (vacuity(part, named) for part in parts)), "")
        case "exists" if first.head in set(_EVERYWHERE) - (set(named) - {"screen"}) and _is_only_placed(first):
            return f"every page has a {first.head}"
        case "count" | "per_row" | "has" | "width" | "height" if parts and _allows_all(parts[-1]):
            return f"{parts[-1]} allows any number"
        case "matches" if not str(claim.arguments[0]).strip("*"):
            return f"{claim} fits any text"
        case "absent" | "not_" | "count" if claim.head != "count" or claim.arguments[1] == 0:
            return _vacuous_denial(first, named)
    return ""


def _vacuous_denial(first: Term, named: Collection[str]) -> str:
    if first.head == "not_":
        return vacuity(_first(first), named)
    inner = _first(first) if first.head in ("exists", "has") else first
    if (isinstance(inner, Selector) or inner.head == "all_of") and _clash(_conjuncts(inner)):
        return f"nothing can be {inner}"
    return ""


def is_a_denial(term: Term) -> bool:
    return term.head in ("absent", "not_") or (term.head in ("count", "has") and term.arguments[1:] in _NONE)


def denials_in(claim: Claim) -> list[Term]:
    """The parts that say that something is not so. Two denials of one thing make none."""

    def found(term: Term) -> Iterable[Term]:
        if term.head == "not_" and _first(term).head in ("not_", "absent"):
            term = _first(term)
        elif is_a_denial(term):
            return [term]
        return [each for part in term.arguments if isinstance(part, Term) for each in found(part)]

    return list(found(claim))


_NONE = ((0,), *((Condition(head, (number,)),) for head, number in (("equals", 0), ("at_most", 0), ("less_than", 1))))


def _is_only_placed(selector: Term) -> bool:
    return all(isinstance(each, Term) and each.head in ("at", "nth") for each in selector.arguments)


def _first(term: Term) -> Term:
    return next(argument for argument in term.arguments if isinstance(argument, Term))


def _conjuncts(term: Term) -> list[Term]:
    parts = (argument for argument in term.arguments if isinstance(argument, Term))
    return [each for part in parts for each in (_conjuncts(part) if part.head == "all_of" else [part])]


def _allows_all(bound: Term) -> bool:
    least = bound.arguments[0] if bound.head in ("at_least", "more_than") else None
    return isinstance(least, int) and least + (bound.head == "more_than") <= 0


def _clash(parts: Iterable[Term]) -> bool:
    return any(_opposes(one, other) or _opposes(other, one) for one, other in combinations(parts, 2))


def _opposes(one: Term, other: Term) -> bool:
    if one.head == other.head == "the" and one.arguments[0] == other.arguments[0]:
        return len(one.arguments) == len(other.arguments) == 2 and _clash([_conjuncts(t)[1] for t in (one, other)])
    is_paired = other.head in (OPPOSITES.get(one.head), _COMPLEMENTS.get(one.head))
    return (is_paired and one.arguments == other.arguments) or (one.head == "not_" and one.arguments == (other,))
