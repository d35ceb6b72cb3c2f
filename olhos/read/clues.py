"""What proposals are made of: a sentence's literals and telling words, and the things that share its words."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby, takewhile

from olhos import claims
from olhos.claims import Condition, Selector
from olhos.claims.conditions import COLOURS, COMPARISONS, ZONES
from olhos.claims.terms import FORMS
from olhos.perceive import Fit, Page, names_of
from olhos.perceive.things import kept
from olhos.read.coverage import Coverage
from olhos.read.facts import KINDS, PageTester, affordable, is_a_name
from olhos.read.free_text import Word

ENTRIES = ("row", "item", "card")  # what a sentence counts or sorts under a noun of its own
RANKS = {"first": claims.nth(1), "last": claims.nth(-1), "highest": claims.highest, "lowest": claims.lowest}
_MOST_NAMES, _MOST_ALIKE, _MOST_LITERALS = 16, 3, 12
_PLACES = (*ENTRIES, "cell", "value", "pane", "section")
_FRAMES = ("header", "footer", "sidebar", "navigation", "dialog", "card", "section")
_WHOLE = ("screen", "window", "thing")
_RELATIONS = ("above", "below", "left_of", "right_of", "beside", "before", "after")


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


class Clues:
    def __init__(self, coverage: Coverage, tester: PageTester) -> None:
        self._coverage, self._text, self._tester = coverage, coverage.text, tester
        self._said = coverage.text.said.keys()
        self.kinds = [kind for kind in self._text.kinds if (kind, Selector) in FORMS and kind not in _WHOLE]
        literals = (w.written for w in self._text.words if w.is_quote or (w.value and not w.text.isalpha()))
        self._literals = list(dict.fromkeys(literals))[:_MOST_LITERALS]

    @cached_property
    def names(self) -> list[str]:
        """The page's names that the sentence comes nearest to, and its own quoted texts."""
        coverage = self._coverage
        scores = {name: coverage.score(coverage.of_text(name)) for name in _names_on(self._tester.page)}
        seen, alike, ranks = Counter[int](), Counter[frozenset[int]](), {}
        for name in sorted((name for name in scores if scores[name] > 0), key=lambda name: -scores[name]):
            words = frozenset(at for at in coverage.of_text(name).words if coverage.weights[at])
            alike[words] += 1
            if alike[words] <= _MOST_ALIKE:  # each word's best name comes before any word's second best
                ranks[name] = min(seen[at] for at in words)
                seen.update(words)
        quoted = [word.written for word in self._text.words if word.is_quote and word.written not in scores][
            :_MOST_LITERALS
        ]
        return [*sorted(ranks, key=ranks.__getitem__)[: affordable(_MOST_NAMES, self._tester.page)], *quoted]

    @cached_property
    def landmarks(self) -> list[Selector]:
        """The kinds that the sentence speaks of; and its names, under those kinds and under the plainest."""
        found = [Selector(kind) for kind in self.kinds]
        for name in self.names:
            fits = _names_on(self._tester.page).get(name, {"text": Fit.SURE})
            is_a_value = not fits.keys() & {"cell", "field", "checkbox", "switch", "radio"}  # and nothing more telling
            sure = [kind for kind in fits if fits[kind] == Fit.SURE and (kind != "value" or is_a_value)]
            clauses = self._coverage.clauses(self._coverage.of_text(name).words)
            near = [
                kind for kind in self.kinds if clauses & self._coverage.clauses(self._coverage.of(Selector(kind)).words)
            ]
            spoken = [k for k in self.kinds if k in fits or (k in near and (k not in KINDS or fits.keys() == {"text"}))]
            kinds = (*spoken, *[k for k in sure if k not in _PLACES][:1], *(k for k in sure if k in _PLACES))
            unfit = (name.lower(), *(() if any(map(str.isalpha, name)) else ENTRIES))  # no row goes by a figure
            found += (Selector(kind, (name,)) for kind in dict.fromkeys(kinds) if kind not in unfit)
        return [each for each in found if self._tester.pick(each)]

    @cached_property
    def traits(self) -> list[Condition]:
        """The conditions that the sentence may state, and that need no other thing."""
        states = [name for name in self._said if (name, Condition) in FORMS and not FORMS[name, Condition].sorts]
        states += ["checked"] * bool(self._said & {"done", "selected"})
        return [
            *(Condition(state) for state in states if state not in RANKS),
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
    def conditions(self) -> list[Condition]:
        texts = dict.fromkeys([*self._literals, *self.names])
        bounding = self._coverage.said(*(head for head, _ in self._bounds))  # "under $80" is no place
        relations = ["inside", "has", *(head for head in _RELATIONS if self._coverage.said(head) - bounding)]
        return [
            *self.traits,
            *(Condition(head, (text,)) for head in ("equals", "says") for text in texts),
            *(Condition(head, (other,)) for head in relations for other in self.landmarks),
            *map(claims.about, self.names),
        ]

    @cached_property
    def counts(self) -> list[int | Condition]:
        def whole(word: Word) -> int:
            amount = str(word.value.amount) + word.value.unit if word.value else str(int(not word.is_quote))
            return int(amount) if amount.isdecimal() and len(amount) < 5 else 0

        bounds = [Condition(head, (whole(word),)) for head, word in self._bounds if whole(word)]
        numbers = [whole(word) for word in self._text.words if word.value and whole(word) > 1][:_MOST_LITERALS]
        numbers += [1] * ("one" in self._said)
        return [*(bounds or numbers or [claims.at_least(2)] * ("several" in self._said))]

    def labels(self) -> Iterator[str]:
        """Quoted and capitalised texts. Other words may be no text of any page, so that their absence cannot fail."""
        words = self._text.words
        yield from (word.written for word in words if word.is_quote)
        kinds = {at for kind in self.kinds for span in self._text.kinds[kind] for at in span}
        taken = kinds | self._coverage.said(*self._said)
        free = [0 < weight < 2 and at not in taken for at, weight in enumerate(self._coverage.weights)]
        for is_free, run in groupby(range(len(words)), free.__getitem__):
            if is_free and (found := re.search(r"\b[A-ZÀ-Þ].*", " ".join(words[at].written for at in run))):
                yield found[0]

    def pictures(self) -> Iterator[Selector]:
        """With the words that follow the word for a picture, up to those that say where it is."""
        places = self._coverage.said(*_RELATIONS, *ZONES).union(
            *(self._coverage.of(Selector(k)).words for k in _FRAMES)
        )
        for kind in (kind for kind in ("image", "avatar", "icon") if kind in self.kinds):
            after = range(self._text.kinds[kind][0].stop, len(self._text.words))
            if told := [at for at in takewhile(lambda at: at not in places, after) if self._coverage.weights[at]]:
                description = " ".join(word.written for word in self._text.words[told[0] : told[-1] + 1])
                yield Selector(kind, (claims.depicts(description),))
