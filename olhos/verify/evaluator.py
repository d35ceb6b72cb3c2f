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
from olhos.perceive.pixels import with_native_dialogs
from olhos.perceive.states import parts_outside
from olhos.perceive.tables import has_headless_cells, shared_cells
from olhos.perceive.things import in_order, innermost, inside
from olhos.plain import quoted
from olhos.screen import PROBLEM_KINDS
from olhos.truth import MAYBE, NO, YES, Truth
from olhos.verify.blind_spots import unseen_rivals, withheld
from olhos.verify.meaning.thresholds import Support, Thresholds
from olhos.verify.measurement import Measurement, conjunction, disjunction, strongest, weakest
from olhos.verify.naming import is_named, name_matches, named_places, runs_across
from olhos.verify.pixel_limits import is_a_guess, pixel_doubt
from olhos.verify.problems import may_have_lost, page_of_problems

if TYPE_CHECKING:
    from olhos.encoder import Encoder

_CONTENT = frozenset({"table", "row", "cell", "column", "listing", "item", "card"})
_FRAME = frozenset({"header", "footer", "navigation", "sidebar"})
_NEAREST = 3

_OF_WORDS = frozenset({"says", "about", "matches", "means", "marked", "tells", *COMPARISONS})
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
    lacking: Measurement | None = None  # a place or landmark that the selector names is not there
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

    # A test takes the evaluator, a thing and the condition's arguments.
    tests: Mapping[str, Callable[..., Measurement]]
    # A ranking takes the things that the rest of a selector picks, and gives those that it surely and possibly leaves.
    rankings: Mapping[str, Callable[..., tuple[list[Thing], list[Thing]]]] = field(default_factory=dict)
    # A condition that needs the model is told of all its things first, and says which of them it will look at.
    preparations: Mapping[str, Callable[[Evaluator, Sequence[Thing]], Sequence[Thing]]] = field(default_factory=dict)


@dataclass
class _Candidates:
    """The things that a selector has not yet ruled out."""

    truths: dict[Thing, Truth]
    doubts: dict[Thing, str] = field(default_factory=dict)
    supports: dict[Thing, Support] = field(default_factory=dict)

    def of(self, wanted: Truth) -> list[Thing]:
        return [thing for thing, truth in self.truths.items() if truth == wanted]

    def take(self, thing: Thing, answer: Measurement) -> None:
        if answer.support:
            self.supports[thing] = answer.support
        if answer.truth == NO or not answer.applies:
            del self.truths[thing]
        elif answer.truth == MAYBE:
            self.truths[thing], self.doubts[thing] = MAYBE, answer.note

    def keep_named(self, selector: Selector) -> set[Thing]:
        """Drops the things of another name, and gives those that have exactly this one."""
        if selector.name is None:
            return set()
        matches = name_matches(self.truths, selector.head, selector.name)
        for thing in list(self.truths):
            match = matches.get(thing)
            self.take(thing, Measurement(match.truth, match.doubt) if match else Measurement(NO))
        return {thing for thing, match in matches.items() if match.is_whole}


class Evaluator:
    """The measuring of claims on one page."""

    def __init__(self, page: Page, encoder: Encoder, thresholds: Thresholds, families: Sequence[Family]) -> None:
        self.page, self.encoder, self.thresholds = page, encoder, thresholds
        self._families = families
        self._tests = {head: test for family in families for head, test in family.tests.items()}
        self.rankings = {head: ranking for family in families for head, ranking in family.rankings.items()}
        self._preparations = {head: step for family in families for head, step in family.preparations.items()}
        self.memo: dict[Any, Any] = {}

    @cached_property
    def beyond(self) -> Evaluator | None:
        """The same on the page with all that scrolling would show, where that is more and is known."""
        whole = self.page.screen.beyond
        return (
            Evaluator(Page(with_native_dialogs(whole())), self.encoder, self.thresholds, self._families)
            if whole
            else None
        )

    def test(self, thing: Thing, condition: Condition, asked: Sequence[Term] = ()) -> Measurement:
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
                return Measurement(MAYBE, f"cannot be ranked here: put {condition} in a selector")
            case head if head in _OF_WORDS and (why := withheld(thing)):
                said = self._tests[head](self, thing, *parts) if head in ("says", "about") else None
                return said if said and said.truth == YES else Measurement(MAYBE, f"may or may not, as {why}")
            case head if head in COMPARISONS:
                return self._tests[head](self, thing, *parts, asked=asked)
            case head if head in _OF_PIXELS and thing.has("beyond"):
                return Measurement(MAYBE, "is out of sight")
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

    def missing(self, selector: Selector, found: Found) -> Measurement:
        """Why nothing can be said of what a selector should have picked."""
        if found.lacking:
            return found.lacking
        if found.doubtful:
            return Measurement(MAYBE, found.doubt, found.doubtful, found.support())
        note = f"nothing matches {selector}"
        if why := pixel_doubt(self.page, selector, found.places):
            return Measurement(MAYBE, f"{note}, but {why}", support=found.support(), near=self._nearest(selector))
        return Measurement(MAYBE, note, support=found.support(), missing=True, near=self._nearest(selector))

    @cached_property
    def _problems(self) -> Evaluator:
        """On a page that lists this one's script errors and failed requests."""
        evaluator = Evaluator(page_of_problems(self.page.screen), self.encoder, self.thresholds, self._families)
        vars(evaluator)["_problems"] = evaluator
        return evaluator

    def _with_the_shortened(self, selector: Selector) -> Found:
        found = self.select(selector)
        short = [t for t in self.page.sure(selector.head) if t not in found.sure and may_have_lost(t, selector)]
        doubt = "".join(f"{describe(each)} is known only in part" for each in short[:1]) or found.doubt
        return replace(found, doubtful=list(dict.fromkeys((*short, *found.doubtful))), doubt=doubt)

    def _select(self, selector: Selector, scope: Thing | None) -> Found:
        places = [scope or self.page.root]
        if selector.head in PROBLEM_KINDS and self._problems is not self:
            if places != [self.page.root] or _landmarks(selector):
                return Found([], [], places, Measurement(MAYBE, f"{_a(selector.head)} has no place on the screen"))
            return replace(self._problems._with_the_shortened(selector), places=places)
        for landmark in _landmarks(selector):
            if not (found := self.subject(landmark)).sure:
                return Found([], [], places, self.missing(landmark, found))
        for place in named_places(selector) if scope is None else ():
            places = self.subject(place).sure
        found = self._sift(selector, scope, places)
        for ranking in (each for each in selector.conditions if each.head in self.rankings and not found.lacking):
            found = self._rank(selector, ranking, found if scope else self._foreground(selector, found, False))
        return found

    def _sift(self, selector: Selector, scope: Thing | None, places: Sequence[Thing]) -> Found:
        """By place, then by name, then by the other conditions, so that the model sees the fewest things."""
        left = _Candidates(self._of_kind(selector, scope, places))
        conditions = sorted((each for each in selector.conditions if each.head not in self.rankings), key=_needs_model)
        for condition in (each for each in conditions if each.head == "inside"):
            self._narrow(left, selector, condition)
        exact = left.keep_named(selector)
        if not left.truths and (place := runs_across(selector, places)):
            return Found([], [place], places, None, f"{quoted(selector.name or '')} may run across two texts")
        for condition in (each for each in conditions if each.head != "inside"):
            if (untestable := self._narrow(left, selector, condition)) and scope is None:
                return Found([], [], places, untestable)
        if not left.truths and (lacking := self._lacking(selector, places)):
            return Found([], [], places, lacking)
        sure = self._best(left.of(YES), selector, exact)
        taken, fits = {above for thing in sure for above in thing.lineage(8)}, self.page.all(selector.head)
        doubtful = [t for t in left.of(MAYBE) if t not in taken and not (sure and fits.get(t) == Fit.LOOKALIKE)]
        why = "".join(f"{describe(t)} {left.doubts.get(t, f'may be {_a(selector.head)}')}" for t in doubtful[:1])
        return Found(sure, doubtful, places, None, why, left.supports)

    def _narrow(self, left: _Candidates, selector: Selector, condition: Condition) -> Measurement | None:
        """Gives the reason if none of the things could be tested, as it then says nothing that none is left."""
        things = list(left.truths)
        heads = [term.head for term in _own_terms(condition) if term.head in self._preparations]
        looked_at = set(self._preparations[heads[0]](self, things) if heads else things)
        skipped = Measurement(MAYBE, "is one of too many for the model: name a place or quote its text")
        answers = {t: self.test(t, condition, (selector,)) if t in looked_at else skipped for t in things}
        for thing, answer in answers.items():
            left.take(thing, answer)
        if not things or any(answer.applies for answer in answers.values()):
            return None
        first = answers[things[0]]
        return first if first.missing else replace(first, note=f"{describe(things[0])} {first.note}")

    def _rank(self, selector: Selector, ranking: Condition, found: Found) -> Found:
        is_by_type = (selector.head, ranking.head) == ("heading", "largest")  # no larger one is overlooked
        if not is_by_type and (why := pixel_doubt(self.page, selector, found.places)):
            return replace(found, sure=[], doubtful=[*found.sure, *found.doubtful], doubt=why)
        sure, doubtful = self.rankings[ranking.head](found.sure, found.doubtful, *ranking.arguments)
        if spot := unseen_rivals(self.page, selector, ranking, found.sure):
            return replace(found, sure=[], doubtful=sure + doubtful, doubt=f"{selector} may not show, as {spot}")
        return replace(found, sure=sure, doubtful=doubtful, doubt=found.doubt or f"{selector} fits several things")

    def _lacking(self, selector: Selector, places: Sequence[Thing]) -> Measurement | None:
        """That none was found says nothing where their column, table or caption was not found either."""
        kind, name = selector.head, selector.name
        if kind == "option" and any(place.role == "select" for place in places):
            return Measurement(MAYBE, "a dropdown does not hold its options: open it, and look for an option by itself")
        if kind == "cell" and name:
            # Cells under no header may be the column's own, in a body that was not joined to it.
            is_headed = not has_headless_cells(self.page)
            named = [Selector(kind, (name,))] * bool(selector.conditions) + [
                Selector("column_header", (name,))
            ] * is_headed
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
        sought = Selector("column", (name,)) if kind == "cell" and name else named[0]
        return replace(self.missing(sought, replace(self.select(sought), sure=[])), applies=False)

    def _of_kind(self, selector: Selector, scope: Thing | None, places: Sequence[Thing]) -> dict[Thing, Truth]:
        fits, named = self.page.all(selector.head), is_named(selector)
        surest = MAYBE if is_a_guess(self.page, selector.head) and not named else YES
        if selector.head == "item" and not (
            named and not any(place.members for place in places if place.role == "list")
        ):
            lists = [pair for place in places for pair in chief_lists(place)]
            return {item: min(truth, surest) for listing, truth in lists for item in listing.members}
        if ("things", selector.head) not in self.memo:
            self.memo["things", selector.head] = list(fits)
        things = self.memo["things", selector.head]
        things = [t for part in (*parts_outside(scope), scope) for t in inside(things, part)] if scope else things
        named |= selector.head in ("header", "footer") and places[0] is not self.page.root  # a card has them too
        truths = {fit: pair[named] for fit, pair in _TRUTHS.items()}
        if selector.head in ("group", "thing") and not named:  # only a name tells these, so none is surely absent
            truths[Fit.IF_NAMED] = MAYBE
        if any(condition.head == "depicts" for condition in selector.conditions):  # its pixels will tell
            truths[Fit.DOUBT] = truths[Fit.LOOKALIKE] = YES
        return {thing: min(truth, surest) for thing in things if (truth := truths[fits[thing]])}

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


def _landmarks(selector: Selector) -> list[Selector]:
    """The other things by which it tells its own."""
    conditions = (each for each in selector.conditions if each.head != "has")
    return [part for condition in conditions for part in condition.arguments if isinstance(part, Selector)]


def _a(kind: str) -> str:
    return f"{'an' if kind[0] in 'aeiou' else 'a'} {kind.replace('_', ' ')}"


def _own_terms(term: Term) -> list[Term]:
    """A term and the conditions in it that are about the same thing."""
    return [term, *(each for part in term.arguments if isinstance(part, Condition) for each in _own_terms(part))]


def _needs_model(condition: Condition) -> bool:
    return any(term.head in ("means", "depicts") for term in condition.walk())


def _is_dimmed(thing: Thing) -> bool:
    return (thing.members[0] if thing.members else thing).has("dimmed")
