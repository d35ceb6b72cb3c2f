"""Claims put together from a sentence's clues."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise, product

from olhos import claims
from olhos.claims import Claim, Condition, Selector
from olhos.claims.conditions import COMPARISONS
from olhos.perceive import Thing
from olhos.read.clues import ENTRIES, RANKS, Clues
from olhos.read.coverage import Coverage
from olhos.read.facts import VALUED, PageTester, fact_about, is_a_name
from olhos.read.vacuity import OPPOSITES

_MOST_THINGS, _MOST_CONDITIONS, _BRANCHES = 60, 10, 4
_WORTH_SAYING = 0.3  # the least that a part must add to a score
_LOOSE = (*ENTRIES, "cell", "value", "text", "heading", "option", "message", "link", "button")
_TONES = ("success", "warning", "error")


def _is_one_entry(selector: Selector) -> bool:
    """Picked by its own text, so that "every" or "the last" of them would beg the question."""
    return selector.name is not None and selector.head in ENTRIES


class Composer:
    def __init__(self, coverage: Coverage, tester: PageTester) -> None:
        self._coverage, self._text, self._tester = coverage, coverage.text, tester
        self._said = coverage.text.said.keys()
        self._clues = Clues(coverage, tester)

    def composed(self) -> Iterator[Claim]:
        """Many, of which some hold. Where the page goes on beyond the window, some hold only inside it."""
        goes_on = any(spot.laid_out for spot in self._tester.page.screen.blind_spots)
        for claim in self._plain_claims():
            yield claim
            subject, *rest = claim.arguments
            if goes_on and claim.head in ("count", "absent", "every", "ordered") and isinstance(subject, Selector):
                yield claim.with_arguments([subject.where(claims.inside(claims.window())), *rest])

    def _plain_claims(self) -> Iterator[Claim]:
        for subject in self._subjects:
            for conditions in self._descriptions(subject):
                yield from self._affirmed(subject, conditions)
            yield from self._unprompted(subject)
        yield from self._denied() if self._coverage.denials else self._captioned()
        yield from self._in_turn() if "ordered" in self._said else ()
        for tone in sorted(self._said & {"dark", "light"}):
            yield claims.the(claims.screen(), claims.colour(tone))
        if "titled" in self._said and is_a_name(title := self._tester.page.screen.title):
            yield claims.titled(title)

    @cached_property
    def _subjects(self) -> list[Selector]:
        is_money = any(word.value and word.value.type == "money" for word in self._text.words)
        found = list(dict.fromkeys([*self._clues.landmarks, *map(Selector, (*ENTRIES, *["price"] * is_money))]))
        ranks = [rank for word, rank in RANKS.items() if word in self._said]
        sets = [each for each in found if self._tester.pick(each)[1:] and not _is_one_entry(each)]
        return found + [each.where(rank) for each in sets for rank in ranks]

    def _meeting(self, subject: Selector, things: list[Thing], condition: Condition) -> set[Thing]:
        """The things that meet a condition, unless it says nothing of such things."""
        head, other = condition.head, next(iter(condition.arguments), None)
        gain = self._coverage.gain(self._coverage.of(subject), self._coverage.of(condition))
        if gain < _WORTH_SAYING or (head in COMPARISONS and subject.head not in VALUED):
            return set()
        if isinstance(other, Selector):
            if head == "has" and other.head in ("text", "cell"):  # to have a text is to say it, and every row has cells
                return set()
            if head != "has" or other.head not in _TONES:  # a thing holds itself, which is news only of a tone
                things = [thing for thing in things if thing not in self._tester.pick(other)[:_MOST_THINGS]]
        met = {thing for thing in things if self._tester.fits(thing, condition)}
        # What is not a place by its title says nothing unless it tells the things apart.
        is_loose = head == "about" or (head == "inside" and isinstance(other, Selector) and other.head in _LOOSE)
        return set() if is_loose and len(met) == len(things) else met

    def _descriptions(self, subject: Selector) -> Iterator[tuple[Condition, ...]]:
        """Conditions that some of its things meet together, each of which covers more of the sentence."""
        things, coverage = self._tester.pick(subject)[:_MOST_THINGS], self._coverage
        yield from [()] * bool(things)
        meeting = {each: met for each in self._clues.conditions if (met := self._meeting(subject, things, each))}

        def best(chosen: tuple[Condition, ...]) -> list[Condition]:
            cover, left = coverage.of(subject.where(*chosen)), set(things).intersection(*(meeting[c] for c in chosen))
            useful = (c for c in meeting if meeting[c] & left and coverage.gain(cover, coverage.of(c)) >= _WORTH_SAYING)
            return sorted(useful, key=lambda c: -coverage.pull(cover, coverage.of(c)))

        firsts: dict[str, Condition] = {}
        for condition in best(()):
            firsts.setdefault(condition.head, condition)
        for first in list(firsts.values())[:_BRANCHES]:
            chosen: tuple[Condition, ...] = (first,)
            while len(chosen) < _MOST_CONDITIONS and (more := best(chosen)):
                chosen = (*chosen, more[0])
            unplaced = tuple(each for each in chosen if each.head not in ("inside", "about"))
            yield from dict.fromkeys([(first,), unplaced, chosen])

    def _affirmed(self, subject: Selector, conditions: tuple[Condition, ...]) -> Iterator[Claim]:
        is_ranked = bool(subject.conditions)
        placing = [each for each in conditions if each.head == "inside" or (each.head == "about" and not is_ranked)]
        # A rank is last.
        placed = Selector(subject.head, (*filter(None, [subject.name]), *placing, *subject.conditions))
        stated = [each for each in conditions if each not in placing]
        are_many, described = len(self._tester.pick(placed)) > 1, subject.where(*conditions)
        if stated and are_many and "every" in self._said and not _is_one_entry(subject):
            yield claims.every(placed, *stated)
        if stated and not are_many:
            yield claims.the(placed, *stated)
        elif not is_ranked and (subject.name or subject.head in self._clues.kinds):
            yield claims.exists(described)
        if not is_ranked and (not subject.name or len(self._tester.pick(subject)) > 1):
            yield from (claims.count(described, number) for number in self._clues.counts)
        if self._is_said_of_one_alone(stated):
            alone = claims.count(Selector(subject.head, tuple(stated)), 1)
            yield alone if are_many else claims.all_of(claims.the(placed, *stated), alone)
        if are_many and not stated:
            yield from (claims.ordered(placed, way) for way in self._orders())

    def _is_said_of_one_alone(self, stated: list[Condition]) -> bool:
        """As in "only Remote is ticked"."""
        return bool(self._coverage.only and stated and set(stated) <= set(self._clues.traits))

    def _orders(self) -> list[str]:
        ways = ["ascending", "descending"]
        return [way for way in ways if way in self._said] or ways * ("ordered" in self._said)

    def _unprompted(self, subject: Selector) -> Iterator[Claim]:
        """The state or the value of a named thing, in case the sentence gives it in words that are in no list."""
        things = self._tester.pick(subject)
        if subject.name and len(things) == 1 and not self._clues.traits and not self._coverage.denials:
            fact = fact_about(things[0], subject.head, self._tester)
            if fact and fact.state not in ("", "enabled") and not self._coverage.opposes(fact):
                yield fact.claim

    def _captioned(self) -> Iterator[Claim]:
        """What the sentence's names are the values of."""
        for kind in ("field", "cell", "value"):
            things = [thing for thing in self._tester.page.sure(kind) if thing.text in self._clues.names][:_BRANCHES]
            yield from (fact.claim for thing in things if (fact := fact_about(thing, kind, self._tester)))

    def _in_turn(self) -> Iterator[Claim]:
        """Things of one kind, in the order in which the sentence names them."""
        for kind in dict.fromkeys(each.head for each in self._clues.landmarks):
            named = (each for each in self._clues.landmarks if each.name and each.head == kind)
            places = {min(self._coverage.of_text(each.name or "").words): each for each in reversed(list(named))}
            pairs = list(pairwise(places[at] for at in sorted(places)))
            if pairs[1:]:
                yield claims.all_of(*(claims.the(one, claims.before(other)) for one, other in pairs))

    def _denied(self) -> Iterator[Claim]:
        kinds = [kind for kind in self._clues.kinds if kind != "text"]
        named = [Selector(kind, (name,)) for name in self._clues.labels() for kind in ("text", *kinds)]
        is_of_a_trait = any(self._coverage.of(trait).words & self._coverage.denied for trait in self._clues.traits)
        yield from () if is_of_a_trait else map(claims.absent, (*map(Selector, kinds), *named))
        for subject, trait in product(self._subjects, self._clues.traits):
            if len(things := self._tester.pick(subject)) == 1:
                opposite = Condition(OPPOSITES[trait.head]) if trait.head in OPPOSITES else claims.not_(trait)
                yield claims.the(subject, opposite)
            elif things:
                yield claims.absent(subject.where(trait))
        places = [
            p for p in self._clues.landmarks if p.head != "text" and any(t.texts > 1 for t in self._tester.pick(p))
        ]
        for each, place in product(named or self._clues.landmarks, places):
            first, second = (self._coverage.of(term).words for term in (each, place))
            if self._tester.pick(each) and first and second and max(first) < min(second):
                yield claims.absent(each.where(claims.inside(place)))
