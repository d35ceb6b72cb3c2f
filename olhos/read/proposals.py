"""The claims to offer for a sentence that was not read: the few that hold and come nearest to it, or none."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from olhos.claims import Claim, Selector, all_of, exists, looks_like
from olhos.claims.terms import Term
from olhos.read.clues import Clues
from olhos.read.compose import Composer
from olhos.read.coverage import Coverage, Covered
from olhos.read.facts import PageTester, affordable, facts_on
from olhos.read.guard import objection

_MOST_PROPOSALS, _MOST_FINALISTS, _MOST_PARTS, _MOST_MEASURED, _MOST_FACTS = 3, 8, 12, 400, 80
# A claim's share is the part of the sentence that it covers, less what it adds.
_RELATED, _MOSTLY, _WHOLLY, _FAR_BEHIND = 0.3, 0.6, 0.8, 0.45
_NEAR, _COSINE_WEIGHT = 0.78, 3  # EmbeddingGemma puts the facts of an unrelated page lower
_SAME_CLAUSE = 1.2  # two claims side by side do not say how their things are related, which one clause mostly does
_CONTROLS = ("field", "dropdown", "checkbox", "switch", "radio", "button", "tab")
_UNTELLING = frozenset({"exists", "the", "all_of", "says", "about", "equals", "has", "inside"})


class Meanings(NamedTuple):
    """What the embedding model adds."""

    cosines: Callable[[str, Sequence[str]], Sequence[float]]  # of a sentence and each of some texts
    sorts: Mapping[str, str]  # the sorts of screen that it knows, each with its description


def propose(
    sentence: str, tester: PageTester, is_allowed: Callable[[Claim], bool], meanings: Meanings | None = None
) -> list[tuple[Claim, tuple[str, ...]]]:
    """The best first, each with the words that it leaves out."""
    coverage = Coverage(sentence)
    if not (whole := sum(coverage.weights)):
        return []
    simple = _holding(Composer(coverage, tester).composed(), coverage, tester)
    covers = simple | dict(_joined(first, simple, coverage) for first in islice(simple, _MOST_FINALISTS))
    shares = {
        claim: coverage.score(cover) / whole
        for claim, cover in covers.items()
        if coverage.score(cover) + cover.cost / 2 >= (_MOSTLY if _is_bare(claim, cover, coverage) else _RELATED) * whole
        and not objection(sentence, claim)
    }
    if meanings and (best := max(shares.values(), default=0)) < _WHOLLY:
        texts = {claim: claim.in_english() for claim in _finalists(shares)}
        texts |= _by_meaning(coverage, tester, meanings) if best < _MOSTLY else {}
        cosines = zip(texts, meanings.cosines(sentence, list(texts.values())), strict=True)
        covers = {claim: covers.get(claim) or _in_scope(claim, coverage) for claim in texts}
        shares = {
            claim: max(coverage.score(covers[claim]) / whole, 0) + _COSINE_WEIGHT * (cosine - _NEAR)
            for claim, cosine in cosines
            if claim in shares or (cosine >= _NEAR and not objection(sentence, claim) and tester.holds(claim))
        }
    best_ones = islice(filter(is_allowed, _finalists(shares)), _MOST_PROPOSALS)
    return [(claim, coverage.left_out(covers[claim])) for claim in best_ones]


def _is_bare(claim: Claim, cover: Covered, coverage: Coverage) -> bool:
    """Whether it says only that some kinds are there; or that a control is, where the sentence goes on to say more."""
    terms = list(claim.walk())
    if claim.head == "exists" and len(terms) == 2 and terms[1].head in _CONTROLS:
        return max(at for at, weight in enumerate(coverage.weights) if weight) not in cover.words
    has_literals = any(not isinstance(each, Term) for term in terms for each in term.arguments)
    return not has_literals and all(isinstance(term, Selector) or term.head in _UNTELLING for term in terms)


def _finalists(shares: Mapping[Claim, float]) -> list[Claim]:
    ranked = list(islice(_distinct(sorted(shares, key=lambda claim: -shares[claim])), _MOST_FINALISTS))
    return [claim for claim in ranked if shares[claim] >= shares[ranked[0]] - _FAR_BEHIND]


def _by_meaning(coverage: Coverage, tester: PageTester, meanings: Meanings) -> dict[Claim, str]:
    """Claims that need share no word with the sentence. A cosine cannot tell on from off, so the words do."""
    facts = (fact for fact in facts_on(tester) if not coverage.opposes(fact))
    sorts = {looks_like(sort): description for sort, description in meanings.sorts.items()}
    claims = (*(fact.claim for fact in islice(facts, _MOST_FACTS)), *map(exists, Clues(coverage, tester).pictures()))
    return {claim: claim.in_english() for claim in claims} | sorts


def _holding(claims: Iterable[Claim], coverage: Coverage, tester: PageTester) -> dict[Claim, Covered]:
    covers = {claim: _in_scope(claim, coverage) for claim in claims}
    ranked = sorted((c for c in covers if coverage.score(covers[c]) > 0), key=lambda c: -coverage.score(covers[c]))
    return {claim: covers[claim] for claim in ranked[: affordable(_MOST_MEASURED, tester.page)] if tester.holds(claim)}


def _in_scope(claim: Claim, coverage: Coverage) -> Covered:
    """A denial accounts only for words of its own clause, and what it denies is not there to be affirmed."""
    cover, words, denied = coverage.of(claim), coverage.text.words, coverage.denied
    if not cover.words & coverage.denials:
        return cover._replace(words=cover.words - denied)
    clauses = {words[at].clause for at in denied}
    return cover._replace(words=frozenset(at for at in cover.words if words[at].clause in clauses))


def _joined(first: Claim, covers: dict[Claim, Covered], coverage: Coverage) -> tuple[Claim, Covered]:
    """With whichever others cover enough of what it leaves out, and without any that they make idle."""

    def together(parts: Iterable[Claim]) -> Covered:
        whole, clauses = Covered(), set[int]()
        for cover in sorted((covers[part] for part in parts), key=lambda cover: -coverage.score(cover)):
            own = set(sorted(coverage.clauses(cover.words - whole.words))[:1])
            whole = whole.plus(cover).plus(Covered(cost=_SAME_CLAUSE * (own <= clauses)))
            clauses |= own
        return whole

    def fullest(part: Claim) -> Claim:
        """In "A and B are off", both are."""
        alike = (other for other in covers if other.arguments[0] == part.arguments[0])
        return next(other for other in alike if covers[other].words >= covers[part].words)

    parts = [first]
    while len(parts) < _MOST_PARTS:
        cover = together(parts)
        gains = {other: coverage.score(together([*parts, other])) - coverage.score(cover) for other in covers}
        if not (better := [other for other in gains if gains[other] > 0]):
            break
        parts.append(max(better, key=lambda other: gains[other]))
    parts = list(dict.fromkeys(map(fullest, parts))) if parts[1:] else parts
    for part in list(parts):
        rest = [each for each in parts if each != part]
        if rest and coverage.score(together(rest)) >= coverage.score(together(parts)):
            parts = rest
    parts.sort(key=lambda part: max(covers[part].words))
    return all_of(*parts) if parts[1:] else parts[0], together(parts)


def _distinct(claims: Iterable[Claim]) -> Iterator[Claim]:
    """One fact is offered once, under the first of its kinds, and not again without what is said of its things."""
    offered: list[tuple[set[str], set[str]]] = []
    for claim in claims:
        terms = list(claim.walk())
        literals = (str(each) for term in terms for each in term.arguments if not isinstance(each, Term))
        names = {literal.casefold().strip(".:$") for literal in literals}
        names = names or {term.head for term in terms if isinstance(term, Selector)} - {"window"}
        said = {term.head for term in terms if not isinstance(term, Selector)} - _UNTELLING
        if not any((names, said) == (n, s) or (names <= n and said < s) for n, s in offered):
            offered.append((names, said))
            yield claim
