"""What is said of a list as a whole: its order, its lines, and what alone it holds."""

from __future__ import annotations

from dataclasses import replace

from olhos.claims import (
    Claim,
    equals,
    every,
    inside,
    not_,
    ordered,
    per_row,
)
from olhos.perceive.belonging import header_of
from olhos.read import naming
from olhos.read.attempt import Attempt, Referent, condition, joined, select
from olhos.read.modifiers import Use
from olhos.read.nouns import count_of, spread
from olhos.read.predicates import predicate, resolve
from olhos.read.syntax import Noun, Nouns, Said
from olhos.read.tokens import UnreadError
from olhos.read.wording import typed


def _items_of(found: Referent) -> Referent:
    whole = found.place if found.kind in ("text", "thing") else found
    if whole.kind in ("row", "item", "card", "option", "link", "tab", "button", "bar", "step"):
        return whole
    kind = (
        "row"
        if whole.kind == "table" or any(part.role == "row" for thing in whole.things[:1] for part in thing.subtree(30))
        else "item"
    )
    scope = [inside(whole.selector)] if whole.kind != "screen" else []
    return Referent(
        select(kind, *scope), [item for thing in whole.things for item in thing.subtree() if item.is_a(kind)]
    )


def _sorted(attempt: Attempt, noun: Noun, found: Referent, said: Said) -> Claim:
    keys: Referent | None
    if found.kind in ("column", *naming.VALUES) and not said.words:
        keys = Referent(select("cell", inside(found.selector))) if found.kind == "column" else found
    else:
        items = _items_of(found)
        terms = attempt.terms(said.words)
        forms = [word.value for word in said.words if word.value in naming.VALUES and len(said.words) == 1]
        keys = (naming.named(attempt, "value", terms, [items]) if terms else None) or next(
            filter(None, (naming.named(attempt, form, [], [items]) for form in forms)), None
        )
        if keys and forms and keys.kind == "price":
            keys = keys.where(not_(condition("struck")))
        is_by_name = not terms or all(
            attempt.language.is_in("aspects", term.text) or word.value == "heading"
            for term, word in zip(terms, said.words, strict=False)
        )
        if keys is None and is_by_name and said.value and items.things:
            first = next(
                (header_of(cell) for cell in items.things[0].children if cell.lettered and cell.role == "cell"), None
            )
            keys = Referent(select("cell", first.text, inside(items.selector))) if first and first.text else items
            attempt.loose = True
    if keys is None:
        raise UnreadError("no column or value goes by that name", [typed(said.words)])
    ways = [said.value] if said.value else ["ascending", "descending"]
    return joined([ordered(keys.selector, way) for way in ways], "or")


def _per_row(attempt: Attempt, noun: Noun, found: Referent, said: Said) -> Claim:
    return per_row(found.selector, count_of(noun))


def _only(attempt: Attempt, noun: Noun, found: Referent, said: Said) -> Claim:
    """ "The table shows only Editors": every item of it is one of those."""
    assert said.others is not None
    items, tests = _items_of(found), []
    for other in spread(attempt, said.others):
        if other.count:
            raise UnreadError('"only" with a number is not read here: give the count alone')
        trial = attempt.trial()
        picked = resolve(trial, other, Use(many=True), [found.place] if found.kind != "screen" else [])
        if picked.kind in ("item", "row") and not trial.unknown:
            own = [each for each in picked.selector.conditions if each.head != "inside"]
            own += [condition("has", select("text", equals(picked.selector.name)))] if picked.selector.name else []
            if not own:
                raise UnreadError("nothing tells those items from any others", [typed(other.typed)])
            tests.append(joined(own))
        else:
            words = tuple(
                word for word in other.words if not (len(other.words) > 1 and word.plural and not word.capital)
            )
            if len(words) < len(other.words) and not naming.named(attempt, "thing", attempt.terms(words), []):
                raise UnreadError("nothing on the screen goes by that name", [typed(other.typed)])
            tests.append(
                predicate(attempt, items, Said("is", others=Nouns((replace(other, words=words, typed=words),))))[1]
            )
    return every(items.selector, joined(tests, "or"))


OF_A_SET = {"sorted": _sorted, "per_row": _per_row, "only": _only}
