"""Selecting things, and testing one thing against one condition."""

from __future__ import annotations

import difflib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from olhos.claims import Condition, Selector
from olhos.claims.conditions import COMPARISONS
from olhos.claims.terms import Term
from olhos.perceive import Fit, Page, Thing, names_of
from olhos.perceive.fit import is_chrome
from olhos.perceive.lists import chief_lists
from olhos.perceive.native import with_native_dialogs
from olhos.perceive.tables import shared_cells
from olhos.perceive.things import in_order, innermost, inside
from olhos.plain import quoted
from olhos.truth import MAYBE, NO, YES, Truth
from olhos.verify.answer import Answer, conjunction, disjunction, strongest, weakest
from olhos.verify.blind import unseen_rivals, withheld
from olhos.verify.meaning.thresholds import Support, Thresholds
from olhos.verify.naming import is_named, name_matches, named_places, runs_across
from olhos.verify.untold import is_a_guess, untold

if TYPE_CHECKING:
    from olhos.encoder import Encoder

_CONTENT = frozenset({"table", "row", "cell", "column", "listing", "item", "card"})
_FRAME = frozenset({"header", "footer", "navigation", "sidebar"})
_NEAREST = 3
_OF_WORDS = frozenset({"says", "about", "matches", "means", *COMPARISONS})
_OF_PIXELS = frozenset({"depicts", "same_picture", "monochrome", "plain"})
_HOLDERS = {
    "cell": ("table",), "column_header": ("table",), "column": ("table", "pane"),
    "row": ("table", "listing", "empty_state"),
}  # fmt: skip
_BY_CAPTION = frozenset({"value", "price", "number", "percentage", "date"})
# How sure it is that a thing is of a kind: where the selector gives no words, and where it does.
_TRUTHS = {
    Fit.SURE: (YES, YES), Fit.LIKELY: (MAYBE, YES), Fit.IF_NAMED: (NO, YES),
    Fit.DOUBT: (MAYBE, MAYBE), Fit.LOOKALIKE: (NO, MAYBE),
}  # fmt: skip


@dataclass(frozen=True)
class Found:
    sure: list[Thing]
    doubtful: list[Thing]
    places: Sequence[Thing]  # where it was looked for
    lacking: Answer | None = None  # a place or landmark that the selector names is not there
    doubt: str = ""  # why the first doubtful one is so
    supports: dict[Thing, Support] = field(default_factory=dict)

    def support(self, needs_all: bool = False) -> Support | None:
        """The score that a verdict turns on: of the sure ones if there are any, or else of the best try."""
        scores = [self.supports.get(thing) for thing in self.sure]
        if scores and not needs_all and None in scores:
            return None
        return (weakest if needs_all else strongest)(scores) if scores else strongest(self.supports.values())


@dataclass(frozen=True)
class Family:
    """Some conditions, by their heads."""

    # A test takes the inquiry, a thing and the condition's arguments.
    tests: Mapping[str, Callable[..., Answer]]
    # A ranking takes the things that the rest of a selector picks, and gives those that it surely and possibly leaves.
    rankings: Mapping[str, Callable[..., tuple[list[Thing], list[Thing]]]] = field(default_factory=dict)
    # A condition that needs the model is told of all its things first, and says which of them it will look at.
    preparations: Mapping[str, Callable[[Inquiry, Sequence[Thing]], Sequence[Thing]]] = field(default_factory=dict)


class Inquiry:
    """The measuring of claims on one page."""

    def __init__(self, page: Page, encoder: Encoder, thresholds: Thresholds, families: Sequence[Family]) -> None:
        self.page, self.encoder, self.thresholds = page, encoder, thresholds
        self._families = families
        self._tests = {head: test for family in families for head, test in family.tests.items()}
        self.rankings = {head: ranking for family in families for head, ranking in family.rankings.items()}
        self._preparations = {head: step for family in families for head, step in family.preparations.items()}
        self.memo: dict[Any, Any] = {}

    @cached_property
    def beyond(self) -> Inquiry | None:
        """The same on the page with all that scrolling would show, where that is more and is known."""
        whole = self.page.screen.beyond
        return (
            Inquiry(Page(with_native_dialogs(whole())), self.encoder, self.thresholds, self._families)
            if whole
            else None
        )

    def test(self, thing: Thing, condition: Condition, asked: Sequence[Term] = ()) -> Answer:
        """`asked` is the rest of what the claim says of the thing, which may account for words beside its value."""
        parts: Any = condition.arguments
        match condition.head:
            case "all_of":
                return conjunction(self.test(thing, part, asked) for part in parts)
            case "any_of":
                return disjunction(self.test(thing, part, asked) for part in sorted(parts, key=_needs_model))
            case "not_":
                return self.test(thing, parts[0], asked).opposite
            case head if head in self.rankings:
                return Answer(MAYBE, f"cannot be ranked here: put {condition} in a selector")
            case head if head in _OF_WORDS and (why := withheld(thing)):
                said = self._tests[head](self, thing, *parts) if head in ("says", "about") else None
                return said if said and said.truth == YES else Answer(MAYBE, f"may or may not, as {why}")
            case head if head in COMPARISONS:
                return self._tests[head](self, thing, *parts, asked=asked)
            case head if head in _OF_PIXELS and thing.has("beyond"):
                return Answer(MAYBE, "is out of sight")
            case "says" | "about" as head if shared := shared_cells(thing):
                return disjunction(self._tests[head](self, each, *parts) for each in (thing, *shared))
        return self._tests[condition.head](self, thing, *parts)

    def select(self, selector: Selector, scope: Thing | None = None) -> Found:
        if (selector, scope) not in self.memo:
            self.memo[selector, scope] = self._select(selector, scope)
        found: Found = self.memo[selector, scope]
        return found

    def subject(self, selector: Selector, *, keep_chrome: bool = False) -> Found:
        """What a selector picks in the foreground."""
        key = ("subject", selector, keep_chrome)
        if key not in self.memo:
            self.memo[key] = self._foreground(selector, self.select(selector), keep_chrome)
        found: Found = self.memo[key]
        return found

    def missing(self, selector: Selector, found: Found) -> Answer:
        """Why nothing can be said of what a selector should have picked."""
        if found.lacking:
            return found.lacking
        if found.doubtful:
            return Answer(MAYBE, found.doubt, found.doubtful, found.support())
        note = f"nothing matches {selector}"
        if why := untold(self.page, selector, found.places):
            return Answer(MAYBE, f"{note}, but {why}", support=found.support(), near=self._nearest(selector))
        return Answer(MAYBE, note, support=found.support(), missing=True, near=self._nearest(selector))

    def _select(self, selector: Selector, scope: Thing | None) -> Found:
        conditions, places = selector.conditions, [scope or self.page.root]
        for condition in conditions:
            for landmark in condition.arguments if condition.head != "has" else ():
                if isinstance(landmark, Selector) and not (found := self.subject(landmark)).sure:
                    return Found([], [], places, self.missing(landmark, found))
        for place in named_places(selector) if scope is None else ():
            places = self.subject(place).sure
        truths = self._of_kind(selector, scope, places)
        if is_a_guess(self.page, selector.head) and not is_named(selector):
            truths = dict.fromkeys(truths, MAYBE)
        doubts: dict[Thing, str] = {}
        supports: dict[Thing, Support] = {}

        def narrow(condition: Condition) -> None:
            things = list(truths)
            heads = [term.head for term in _own_terms(condition) if term.head in self._preparations]
            looked_at = set(self._preparations[heads[0]](self, things)) if heads else truths
            for thing in things:
                skipped = Answer(MAYBE, "is one of too many for the model: name a place or quote its text")
                answer = self.test(thing, condition, (selector,)) if thing in looked_at else skipped
                if answer.support:
                    supports[thing] = answer.support
                if answer.truth == NO or not answer.applies:
                    del truths[thing]
                elif answer.truth == MAYBE:
                    truths[thing], doubts[thing] = MAYBE, answer.note

        for condition in (each for each in conditions if each.head == "inside"):
            narrow(condition)
        exact = _keep_named(truths, selector, doubts)
        if not truths and (place := runs_across(selector, places)):
            return Found([], [place], places, None, f"{quoted(selector.name or '')} may run across two texts")
        for condition in sorted(conditions, key=_needs_model):
            if condition.head != "inside" and condition.head not in self.rankings:
                narrow(condition)
        if not truths and (lacking := self._lacking(selector, [self.page.root] if scope else places)):
            return Found([], [], places, lacking)
        sure = self._best([thing for thing, truth in truths.items() if truth == YES], selector, exact)
        taken = {above for thing in sure for above in thing.lineage(8)}
        doubtful = [thing for thing, truth in truths.items() if truth == MAYBE and thing not in taken]
        doubtful = [thing for thing in doubtful if not sure or self.page.all(selector.head).get(thing) != Fit.LOOKALIKE]
        why = doubts.get(doubtful[0], f"may be a {selector.head.replace('_', ' ')}") if doubtful else ""
        found = Found(sure, doubtful, places, None, f"{describe(doubtful[0])} {why}" if why else "", supports)
        for ranking in (each for each in conditions if each.head in self.rankings):
            found = found if scope else self._foreground(selector, found, keep_chrome=False)
            is_by_type = (selector.head, ranking.head) == ("heading", "largest")  # no larger one is overlooked
            if not is_by_type and (why := untold(self.page, selector, places)):
                return replace(found, sure=[], doubtful=[*found.sure, *found.doubtful], doubt=why)
            sure, doubtful = self.rankings[ranking.head](found.sure, found.doubtful, *ranking.arguments)
            doubt = found.doubt or f"{selector} fits several things"
            if spot := unseen_rivals(self.page, selector, ranking, found.sure):
                sure, doubtful, doubt = [], sure + doubtful, f"{selector} may not show, as {spot}"
            found = replace(found, sure=sure, doubtful=doubtful, doubt=doubt)
        return found

    def _lacking(self, selector: Selector, places: Sequence[Thing]) -> Answer | None:
        """That none was found says nothing where their column, table or caption was not found either."""
        kind, name = selector.head, selector.name
        if kind == "cell" and name:
            named = [Selector("column_header", (name,)), *[Selector(kind, (name,))] * bool(selector.conditions)]
        elif kind in _BY_CAPTION and name and any(each.head != "inside" for each in selector.conditions):
            named = [Selector(kind, (name,))]
        elif kind in _HOLDERS:
            named = [Selector(holder) for holder in _HOLDERS[kind]]
        else:
            return None
        for thing in (thing for each in named for thing in self.select(each).sure):
            around = thing.within("table") or thing
            is_aside = is_chrome(thing) and not any(map(is_chrome, places))
            if not is_aside and any(place.holds(thing) or around.holds(place) for place in places):
                return None
        return self.missing(named[0], replace(self.select(named[0]), sure=[]))

    def _of_kind(self, selector: Selector, scope: Thing | None, places: Sequence[Thing]) -> dict[Thing, Truth]:
        fits, named = self.page.all(selector.head), is_named(selector)
        if selector.head == "item" and not (
            named and not any(place.members for place in places if place.role == "list")
        ):
            lists = [pair for place in places for pair in chief_lists(place)]
            return {item: truth for listing, truth in lists for item in listing.members}
        if ("things", selector.head) not in self.memo:
            self.memo["things", selector.head] = list(fits)
        things = self.memo["things", selector.head]
        things = [t for part in (*shared_cells(scope), scope) for t in inside(things, part)] if scope else things
        named |= selector.head in ("header", "footer") and places[0] is not self.page.root  # a card has them too
        truths = {fit: pair[named] for fit, pair in _TRUTHS.items()}
        if any(condition.head == "depicts" for condition in selector.conditions):  # its pixels will tell
            truths[Fit.DOUBT] = truths[Fit.LOOKALIKE] = YES
        return {thing: truth for thing in things if (truth := truths[fits[thing]])}

    def _best(self, things: list[Thing], selector: Selector, exact: set[Thing]) -> list[Thing]:
        """Whole names before parts of names, true members of the kind before lookalikes, inner before outer."""
        fits = self.page.all(selector.head)
        things = [thing for thing in things if thing in exact] or things
        if selector.head not in ("text", "thing"):
            things = [thing for thing in things if fits.get(thing, Fit.SURE) == Fit.SURE] or things
        return innermost(in_order(things)) if selector.head != "listing" else things

    def _foreground(self, selector: Selector, found: Found, keep_chrome: bool) -> Found:
        """Unless a place is named, what lies behind a dialog or in the site's frame gives way to the content."""
        if named_places(selector):
            return found
        tests: list[tuple[Callable[[Thing], bool], bool]] = [(_is_dimmed, False)]
        if not is_named(selector) and (selector.head in _CONTENT or not (keep_chrome or selector.head in _FRAME)):
            tests.append((is_chrome, selector.head in _CONTENT))
        for is_aside, always in tests:
            if always or not all(map(is_aside, found.sure)):
                sure, doubtful = ([t for t in things if not is_aside(t)] for things in (found.sure, found.doubtful))
                found = replace(found, sure=sure, doubtful=doubtful)
        return found

    def _nearest(self, selector: Selector) -> list[Thing]:
        words = " ".join(text for term in _own_terms(selector) for text in term.arguments if isinstance(text, str))
        things = self.page.sure(selector.head)[:300] or (self.page.blocks[:300] if words else [])

        matcher = difflib.SequenceMatcher(None, "", words.lower())  # it indexes its second text once

        @cache
        def ratio(name: str) -> float:
            matcher.set_seq1(name[:80].lower())
            return matcher.ratio()

        def likeness(thing: Thing) -> float:
            return max(map(ratio, [*names_of(thing, selector.head)[:4], thing.text if thing.texts < 6 else ""]))

        return sorted(things, key=likeness, reverse=True)[:_NEAREST]


def describe(thing: Thing) -> str:
    """Briefly, and without working out every kind of the page."""
    words = (thing.text if thing.texts <= 12 and not thing.fields else "") or next(iter(names_of(thing)), "")
    return f"{thing.role} {quoted(words, 48)}" if words else f"{thing.role} at {thing.box}"


def _keep_named(truths: dict[Thing, Truth], selector: Selector, doubts: dict[Thing, str]) -> set[Thing]:
    """Drops the things of another name, and gives those that have exactly this one."""
    if selector.name is None:
        return set()
    matches = name_matches(truths, selector.head, selector.name)
    for thing in list(truths):
        if (match := matches.get(thing)) is None:
            del truths[thing]
        elif match.truth == MAYBE:
            truths[thing], doubts[thing] = MAYBE, match.doubt
    return {thing for thing, match in matches.items() if match.is_whole}


def _own_terms(term: Term) -> list[Term]:
    """A term and the conditions in it that are about the same thing."""
    return [term, *(each for part in term.arguments if isinstance(part, Condition) for each in _own_terms(part))]


def _needs_model(condition: Condition) -> bool:
    return any(term.head in ("means", "depicts") for term in condition.walk())


def _is_dimmed(thing: Thing) -> bool:
    return (thing.members[0] if thing.members else thing).has("dimmed")
