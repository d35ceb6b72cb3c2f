"""Claims put together from a sentence's literals and telling words, and the things on a page that share its words."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby, product

from olhos import claims
from olhos.claims import Claim, Condition, Selector
from olhos.claims.conditions import COLOURS, COMPARISONS, ZONES
from olhos.claims.terms import FORMS, Term
from olhos.perceive import Fit, Page, Thing, names_of
from olhos.perceive.things import kept
from olhos.read.coverage import Coverage
from olhos.read.facts import KINDS, VALUED, Probe, affordable, fact_about, is_a_name
from olhos.read.free_text import Word
from olhos.read.vacuity import OPPOSITES

_MOST_NAMES, _MOST_ALIKE, _MOST_THINGS, _BRANCHES = 16, 3, 60, 4
_WORTH_SAYING = 0.3  # the least that a part must add to a score
_ENTRIES = ("row", "item", "card")  # what a sentence counts or sorts under a noun of its own
_PLACES = (*_ENTRIES, "cell", "value", "pane", "section")
_LOOSE = (*_ENTRIES, "cell", "value", "text", "heading", "option", "message")
_WHOLE = ("screen", "window", "thing")
_RELATIONS = ("above", "below", "left_of", "right_of", "beside", "before", "after")
_RANKS = {"first": claims.nth(1), "last": claims.nth(-1), "highest": claims.highest, "lowest": claims.lowest}


@kept
def _names_on(page: Page) -> dict[str, dict[str, Fit]]:
    """Each name, with the kinds of the things that answer to it. A field's value is a name of no kind."""
    found: dict[str, dict[str, Fit]] = {thing.own_text: {} for thing in page.written}
    for kind in KINDS:
        for thing, fit in page.all(kind).items():
            run_together = thing.text if thing.texts > 2 and not thing.is_prose else ""
            names = names_of(thing, kind)[: 1 if kind in ("card", "item", "stat") else None]  # by their titles alone
            for name in (name for name in names if name != run_together):
                kinds = found.setdefault(name, {})
                kinds[kind] = max(fit, kinds.get(kind, fit))
    for phrase in (phrase for block in page.blocks for phrase in re.split(r"(?<=[.!?]) | [·|] ", block.text)):
        found.setdefault(phrase, {"text": Fit.SURE})
    return {name: kinds for name, kinds in found.items() if is_a_name(name)}


class Composer:
    def __init__(self, coverage: Coverage, probe: Probe) -> None:
        self._coverage, self._text, self._probe, self._said = coverage, coverage.text, probe, coverage.text.said.keys()
        self._kinds = [kind for kind in self._text.kinds if (kind, Selector) in FORMS and kind not in _WHOLE]
        self._literals = [w.written for w in self._text.words if w.is_quote or (w.value and not w.text.isalpha())]

    def composed(self) -> Iterator[Claim]:
        """Many, of which some hold. Where the page goes on beyond the window, some hold only inside it."""
        goes_on = any(spot.laid_out for spot in self._probe.page.screen.blind_spots)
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
        for tone in sorted(self._said & {"dark", "light"}):
            yield claims.the(claims.screen(), claims.colour(tone))
        if "titled" in self._said and is_a_name(title := self._probe.page.screen.title):
            yield claims.titled(title)

    @cached_property
    def _names(self) -> list[str]:
        """The page's names that the sentence comes nearest to, and its own quoted texts."""
        coverage = self._coverage
        scores = {name: coverage.score(coverage.of_text(name)) for name in _names_on(self._probe.page)}
        seen, alike, ranks = Counter[int](), Counter[frozenset[int]](), {}
        for name in sorted((name for name in scores if scores[name] > 0), key=lambda name: -scores[name]):
            words = frozenset(at for at in coverage.of_text(name).words if coverage.weights[at])
            alike[words] += 1
            if alike[words] <= _MOST_ALIKE:  # each word's best name comes before any word's second best
                ranks[name] = min(seen[at] for at in words)
                seen.update(words)
        quoted = [word.written for word in self._text.words if word.is_quote and word.written not in scores]
        return [*sorted(ranks, key=ranks.__getitem__)[: affordable(_MOST_NAMES, self._probe.page)], *quoted]

    @cached_property
    def _landmarks(self) -> list[Selector]:
        """The kinds that the sentence speaks of; and its names, under those kinds and under the plainest."""
        found = [Selector(kind) for kind in self._kinds]
        for name in self._names:
            fits = _names_on(self._probe.page).get(name, {"text": Fit.SURE})
            is_a_value = not fits.keys() & {"cell", "field", "checkbox", "switch", "radio"}  # and nothing more telling
            sure = [kind for kind in fits if fits[kind] == Fit.SURE and (kind != "value" or is_a_value)]
            spoken = [kind for kind in self._kinds if kind in fits or kind not in KINDS or fits.keys() == {"text"}]
            kinds = (*spoken, *[k for k in sure if k not in _PLACES][:1], *(k for k in sure if k in _PLACES))
            unfit = (name.lower(), *(() if any(map(str.isalpha, name)) else _ENTRIES))  # no row goes by a figure
            found += (Selector(kind, (name,)) for kind in dict.fromkeys(kinds) if kind not in unfit)
        return [each for each in found if self._probe.pick(each)]

    @cached_property
    def _subjects(self) -> list[Selector]:
        is_money = any(word.value and word.value.type == "money" for word in self._text.words)
        found = list(dict.fromkeys([*self._landmarks, *map(Selector, (*_ENTRIES, *["price"] * is_money))]))
        ranks = [rank for word, rank in _RANKS.items() if word in self._said]
        return found + [each.where(rank) for each in found for rank in ranks if self._probe.pick(each)[1:]]

    @cached_property
    def _traits(self) -> list[Condition]:
        """The conditions that the sentence may state, and that need no other thing."""
        states = [name for name in self._said if (name, Condition) in FORMS and not FORMS[name, Condition].sorts]
        states += ["checked"] * bool(self._said & {"done", "selected"})
        return [
            *(Condition(state) for state in states if state not in _RANKS),
            *(claims.colour(colour) for colour in COLOURS if colour in self._said),
            *(claims.at(zone) for zone in ZONES if self._said >= set(zone.split())),
            *(Condition(head, (word.written,)) for head, word in self._bounds if word.written in self._literals),
        ]

    @cached_property
    def _bounds(self) -> list[tuple[str, Word]]:
        """Each comparison with its value: "under $80", "3 or more"."""
        words, found = self._text.words, []
        for head, span in [(each, span) for each in COMPARISONS for span in self._text.said.get(each, ())]:
            is_after = words[span.start].text in ("or", "ou")
            near = words[max(0, span.start - 2) : span.start] if is_after else words[span.stop : span.stop + 2]
            found += [(head, word) for word in near if word.value or word.is_quote or word.text in ("one", "um", "uma")]
        return found

    @cached_property
    def _conditions(self) -> list[Condition]:
        texts = dict.fromkeys([*self._literals, *self._names])
        bounding = self._coverage.said(*(head for head, _ in self._bounds))  # "under $80" is no place
        relations = ["inside", "has", *(head for head in _RELATIONS if self._coverage.said(head) - bounding)]
        return [
            *self._traits,
            *(Condition(head, (text,)) for head in ("equals", "says") for text in texts),
            *(Condition(head, (other,)) for head in relations for other in self._landmarks),
            *map(claims.about, self._names),
        ]

    def _adds(self, term: Term, more: Term) -> bool:
        return self._coverage.gain(self._coverage.of(term), self._coverage.of(more)) >= _WORTH_SAYING

    def _meeting(self, subject: Selector, things: list[Thing], condition: Condition) -> set[Thing]:
        """The things that meet a condition, unless it says nothing of such things."""
        head, other = condition.head, next(iter(condition.arguments), None)
        if not self._adds(subject, condition) or (head in COMPARISONS and subject.head not in VALUED):
            return set()
        # A thing holds itself, which is news only of a message's tone; and to have a text is to say it.
        if isinstance(other, Selector) and not (head == "has" and other.head in ("success", "warning", "error")):
            others = things if (head, other.head) == ("has", "text") else self._probe.pick(other)[:_MOST_THINGS]
            things = [thing for thing in things if thing not in others]
        met = {thing for thing in things if self._probe.fits(thing, condition)}
        # What is not a place by its title says nothing unless it tells the things apart.
        is_loose = head == "about" or (head == "inside" and isinstance(other, Selector) and other.head in _LOOSE)
        return set() if is_loose and len(met) == len(things) else met

    def _descriptions(self, subject: Selector) -> Iterator[tuple[Condition, ...]]:
        """Conditions that some of its things meet together, each of which covers more of the sentence."""
        things, coverage = self._probe.pick(subject)[:_MOST_THINGS], self._coverage
        yield from [()] * bool(things)
        meeting = {each: met for each in self._conditions if (met := self._meeting(subject, things, each))}

        def best(chosen: tuple[Condition, ...]) -> list[Condition]:
            cover, left = coverage.of(subject.where(*chosen)), set(things).intersection(*(meeting[c] for c in chosen))
            useful = (c for c in meeting if meeting[c] & left and coverage.gain(cover, coverage.of(c)) >= _WORTH_SAYING)
            return sorted(useful, key=lambda c: -coverage.pull(cover, coverage.of(c)))

        firsts: dict[str, Condition] = {}
        for condition in best(()):
            firsts.setdefault(condition.head, condition)
        for first in list(firsts.values())[:_BRANCHES]:
            chosen: tuple[Condition, ...] = (first,)
            while more := best(chosen):
                chosen = (*chosen, more[0])
            unplaced = tuple(each for each in chosen if each.head not in ("inside", "about"))
            yield from dict.fromkeys([(first,), unplaced, chosen])

    def _affirmed(self, subject: Selector, conditions: tuple[Condition, ...]) -> Iterator[Claim]:
        is_ranked = bool(subject.conditions)
        placing = [each for each in conditions if each.head == "inside" or (each.head == "about" and not is_ranked)]
        placed, stated = subject.where(*placing), [each for each in conditions if each not in placing]
        are_many, described = len(self._probe.pick(placed)) > 1, subject.where(*conditions)
        if stated and are_many and "every" in self._said and not (subject.name and subject.head in _ENTRIES):
            yield claims.every(placed, *stated)
        if stated and not are_many:
            yield claims.the(placed, *stated)
        elif not is_ranked and (subject.name or subject.head in self._kinds):
            yield claims.exists(described)
        if not is_ranked and (not subject.name or len(self._probe.pick(subject)) > 1):
            yield from (claims.count(described, number) for number in self._counts)
        if are_many and not stated and self._said & {"ordered", "ascending", "descending"}:
            ways = [way for way in ("ascending", "descending") if way in self._said] or ["ascending", "descending"]
            yield from (claims.ordered(placed, way) for way in ways)

    @cached_property
    def _counts(self) -> list[int | Condition]:
        def whole(word: Word) -> int:
            amount = str(word.value.amount) + word.value.unit if word.value else str(int(not word.is_quote))
            return int(amount) if amount.isdecimal() and len(amount) < 5 else 0

        bounds = [Condition(head, (whole(word),)) for head, word in self._bounds if whole(word)]
        numbers = [whole(word) for word in self._text.words if word.value and whole(word) > 1]
        numbers += [1] * ("one" in self._said)
        return [*(bounds or numbers or [claims.at_least(2)] * ("several" in self._said))]

    def _unprompted(self, subject: Selector) -> Iterator[Claim]:
        """The state or the value of a named thing, in case the sentence gives it in words that are in no list."""
        things = self._probe.pick(subject)
        if subject.name and len(things) == 1 and not self._traits and not self._coverage.denials:
            fact = fact_about(things[0], subject.head, self._probe)
            yield from [fact.claim] if fact and fact.state not in ("", "enabled") else ()

    def _captioned(self) -> Iterator[Claim]:
        """What the sentence's names are the values of."""
        for kind in ("field", "cell", "value"):
            things = [thing for thing in self._probe.page.sure(kind) if thing.text in self._names][:_BRANCHES]
            yield from (fact.claim for thing in things if (fact := fact_about(thing, kind, self._probe)))

    def _denied(self) -> Iterator[Claim]:
        kinds = [kind for kind in self._kinds if kind != "text"]
        named = [Selector(kind, (name,)) for name in self._labels() for kind in ("text", *kinds)]
        is_of_a_trait = any(self._coverage.of(trait).words & self._coverage.denied for trait in self._traits)
        yield from () if is_of_a_trait else map(claims.absent, (*map(Selector, kinds), *named))
        for subject, trait in product(self._subjects, self._traits):
            if len(things := self._probe.pick(subject)) == 1:
                opposite = Condition(OPPOSITES[trait.head]) if trait.head in OPPOSITES else claims.not_(trait)
                yield claims.the(subject, opposite)
            elif things:
                yield claims.absent(subject.where(trait))
        places = [p for p in self._landmarks if p.head != "text" and any(t.texts > 1 for t in self._probe.pick(p))]
        for each, place in product((*named, *self._landmarks), places):
            first, second = (self._coverage.of(term).words for term in (each, place))
            if self._probe.pick(each) and first and second and max(first) < min(second):
                yield claims.absent(each.where(claims.inside(place)))

    def _labels(self) -> Iterator[str]:
        """Quoted and capitalised texts. Other words may be no text of any page, so that their absence cannot fail."""
        words = self._text.words
        yield from (word.written for word in words if word.is_quote)
        kinds = {at for kind in self._kinds for span in self._text.kinds[kind] for at in span}
        taken = kinds | self._coverage.said(*self._said)
        for is_free, run in groupby(
            range(len(words)), lambda at: 0 < self._coverage.weights[at] < 2 and at not in taken
        ):
            if is_free and (found := re.search(r"\b[A-ZÀ-Þ].*", " ".join(words[at].written for at in run))):
                yield found[0]
