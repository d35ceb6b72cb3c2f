"""The things that a phrase's words name. Every word must be explained by the thing's text, name or surroundings."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from olhos.screen import CONTROL_ROLES, FIELD_ROLES, PICTURE_ROLES
from olhos.verify.check.truth import MAYBE, NO, YES, Truth
from olhos.verify.judge.view import Match, View, inside
from olhos.verify.language.wording import Term
from olhos.verify.page.collections import Collection, weight
from olhos.verify.page.kinds import Fit
from olhos.verify.page.things import Thing
from olhos.verify.read.claims import Phrase
from olhos.verify.read.nouns import TOPICAL

# Where a word was found, best first.
OWN, LABEL, HINT, AROUND, TITLE, NOWHERE = 5.0, 4.0, 3.0, 2.0, 1.0, 0.0

_SMALL = 8  # texts: in a larger thing, two words may have nothing to do with each other
_LONG = 12  # words: in a longer text, likewise
_WORDY = frozenset(["text", "paragraph", "message", "notice", "toast", "tooltip", "error", "warning", "dialog", "code", "subheading"])
_NAMED_BY_TITLE = frozenset({"form", "section", "page", "table", "list", "grid", "chart"})
# These may be a word of a name, as in "page size". A heading "Sales chart", though, is no chart.
_NEVER_A_WORD = frozenset(
    ["image", "avatar", "logo", "icon", "chart", "spinner", "progress", "dialog", "button", "checkbox", "radio", "field", "toast", "video"]
)
_LOOSE_KINDS = TOPICAL | {"text", "box", "bar", "section", "control", "card"}


class Naming:
    def __init__(self, view: View) -> None:
        self.view, self.page = view, view.page
        self.candidates = cache(self._candidates)
        self._held = cache(lambda term: frozenset(self.page.holders(term)))
        self._member_levels = cache(self._members_named)

    def _candidates(self, phrase: Phrase) -> list[Match]:
        """Every thing that the phrase may name, in reading order, each with the words that it leaves unexplained."""
        word = replace(phrase.kind_term, kind=None) if phrase.kind_term else None
        literal: list[Match] = []
        if word and self._may_be_a_word(phrase):
            worded = replace(phrase, kind=None, terms=[*phrase.terms, word])
            literal = [match for match in self._without_kind(worded) if self._is_literal_use(match, phrase, word)]
        by_kind = self._of_kind(phrase) if phrase.kind else self._without_kind(phrase)
        if literal and (phrase.kind in TOPICAL or not any(match.truth == YES for match in by_kind)):
            named = {match.thing for match in literal}
            by_kind = [*literal, *(replace(m, rank=(0.5,)) for m in by_kind if m.thing not in named and phrase.terms)]
        return sorted(by_kind, key=lambda match: match.thing.order)

    def _may_be_a_word(self, phrase: Phrase) -> bool:
        if phrase.literal_kind:
            return True
        if phrase.kind in _NEVER_A_WORD or phrase.stance != "names":
            return False
        bare_name = phrase.quantifier == "bare" and not phrase.count and any(check.stated for check in phrase.checks)
        return phrase.kind in _LOOSE_KINDS or bool(phrase.terms) or bare_name

    def _is_literal_use(self, match: Match, phrase: Phrase, word: Term) -> bool:
        if match.truth != YES:
            return False
        holder = dict(match.anchors).get(word)
        if holder is None:  # it names a collection
            return phrase.kind in _LOOSE_KINDS and (
                phrase.plural or phrase.count is not None or bool(phrase.terms) or _is_ranked(phrase)
            )
        if phrase.kind in TOPICAL:
            return (
                len(holder.wording.content) <= len(phrase.terms) + 3
                and not (phrase.plural and not phrase.terms)
                and not holder.within("link", "button")
            )
        together = {thing.block for _, thing in match.anchors}
        return (
            len(together) == 1
            and len(holder.block.wording.content) <= len(phrase.terms) + 3
            and (phrase.kind not in _NAMED_BY_TITLE or phrase.literal_kind or not holder.within("link"))
        )

    def _of_kind(self, phrase: Phrase) -> list[Match]:
        assert phrase.kind is not None
        worded = bool(phrase.terms or phrase.values) or any(
            c.type in ("has", "is", "of", "colour") or c.part == "among" for c in phrase.checks
        )
        matches = []
        for thing, fit in self.view.kinds.all(phrase.kind).items():
            match = self._explain(thing, phrase)
            certain = (
                fit == Fit.SURE
                or (fit == Fit.IF_NAMED and worded)
                or (fit == Fit.DOUBT and worded and bool(phrase.terms))
            )
            if certain or fit == Fit.DOUBT:
                level, *rest = match.rank
                # A thing that is only maybe of the kind needs the words on itself.
                weak = (
                    fit != Fit.SURE
                    and phrase.terms
                    and level < HINT
                    and thing.role not in PICTURE_ROLES
                    and phrase.kind not in TOPICAL | {"badge"}
                )
                truth = NO if weak else match.truth if certain else min(match.truth, MAYBE)
                matches.append(replace(match, truth=truth, rank=(level, fit, *rest)))
        return matches

    def _without_kind(self, phrase: Phrase) -> list[Match]:
        seeds: dict[Thing, bool] = {}
        for term in phrase.terms or phrase.values[:1]:
            for holder in self.page.holders(term):
                seeds.setdefault(holder if term.value else holder.block if len(phrase.terms) > 1 else holder, False)
                if phrase.stance == "names":
                    seeds.update(dict.fromkeys(self._values_under(holder), True))
            if phrase.stance == "names" and not term.quoted and term.value is None:
                seeds |= {t: False for t in self._member_levels(term) if t not in seeds}
                seeds |= {t: False for t in self._hinted(term) if t not in seeds and len(phrase.terms) <= 2}
        matches = [replace(self._explain(thing, phrase), is_value=is_value) for thing, is_value in seeds.items()]
        return [replace(match, rank=(match.rank[0], Fit.SURE, *match.rank[1:])) for match in matches]

    def _values_under(self, holder: Thing) -> Iterator[Thing]:
        """What a header or a label names: the cells of its column, or its field."""
        if header := holder.within("columnheader"):
            yield from (
                cell
                for column in self.view.kinds.sure("column")
                if column.members[:1] == [header]
                for cell in column.members[1:]
            )
        elif holder.role in FIELD_ROLES:
            yield holder
        elif len(holder.text) <= 80 and self.page.root.fields:
            yield from self.view.states.fields(holder.block)

    def _hinted(self, term: Term) -> list[Thing]:
        """Things that only their markup names, such as a timeline. A class that is all over the page is a utility."""
        found = [
            t
            for t in self.page.things[2:]
            if t.hints and not term.keys.isdisjoint(t.hint_keys) and (t.texts or t.children)
        ]
        outermost = [t for t in found if t.parent is None or term.keys.isdisjoint(t.parent.hint_keys)]
        return outermost if len(outermost) <= 12 and not term.light else []

    def _members_named(self, term: Term) -> dict[Thing, float]:
        """The members of the collection that a noun names best."""
        collections = self.view.collections
        if term.quoted or term.value:
            return {}
        named = [(collections.naming(collection, term), collection) for collection in collections.all]
        best = max((level for level, _ in named), default=0)
        if not best:
            return {}
        chosen = _alike_to_largest([collection for level, collection in named if level == best])
        return {member: HINT if best > 1 else AROUND for collection in chosen for member in collection.members}

    def _explain(self, thing: Thing, phrase: Phrase) -> Match:
        terms = phrase.terms
        found = {term: self._locate(term, thing, phrase) for term in terms}
        if len(terms) > 1 and thing.texts > _SMALL:
            found = self._together(thing, phrase, found)
        speaks = thing.role in ("button", "link", "tab") and thing.texts > 0
        if (
            speaks
            and all(level < HINT for level, _ in found.values())
            and not self.view.context.is_repeated(self.view.context.record(thing))
        ):
            found = {term: (level if term.kind else NOWHERE, holder) for term, (level, holder) in found.items()}
        needed = [term for term in terms if not term.light] or terms
        missing = tuple(term for term in needed if not found[term][0])
        anchors = tuple((term, holder) for term, (level, holder) in found.items() if holder and level)
        level = sum(found[term][0] for term in needed) / len(needed) if needed else OWN
        truth = NO if missing else self._wording_agrees(thing, phrase, anchors)
        exact = self._is_exact(anchors)
        if phrase.stance == "reads" or (
            phrase.kind in ("button", "link", "tab") and any(term.quoted for term in terms)
        ):
            truth = min(truth, YES if exact or not anchors or not _is_a_label(anchors[0][1]) else MAYBE)
        note = "" if truth != MAYBE else "has these words, but as part of something longer: quote all of it"
        return Match(thing, truth, (level, not thing.has("dimmed"), exact), anchors=anchors, missing=missing, note=note)

    def _locate(self, term: Term, thing: Thing, phrase: Phrase) -> tuple[float, Thing | None]:
        view, context = self.view, self.view.context
        held = self._held(term)
        own = [h for h in inside(self.page.holders(term), thing)[:50] if self._affirms(h, term, phrase)]
        if own and (best := max(own, key=lambda holder: self._own_level(holder, term, thing, phrase))):
            if level := self._own_level(best, term, thing, phrase):
                return level, best
        if term.kind and (
            view.kinds.inside(thing, term.kind)
            or (thing in view.kinds.all(term.kind)
            and view.kinds.all(term.kind)[thing] == Fit.SURE)
        ):
            return LABEL, None
        if thing.role in FIELD_ROLES and (label := context.label_of(thing)) and (holder := _first(held, label)):
            return OWN, holder
        cell = thing.within("cell")
        if cell and (header := context.header_of(cell)) and (holder := _first(held, header)):
            return LABEL, holder
        if phrase.stance in ("says", "reads") or (
            term.quoted and thing.texts and phrase.kind not in TOPICAL | {"badge"}
        ):
            return NOWHERE, None
        if not term.exact and any(not term.keys.isdisjoint(part.hint_keys) for part in _same_thing(thing)):
            return HINT, None
        if term.kind and inside(view.kinds.sure(term.kind), thing):
            return HINT, None
        if level := self._member_levels(term).get(thing):
            return level, None
        for holder in sorted(held & context.around(thing), key=lambda holder: abs(holder.order - thing.order)):
            other_field = holder.role in ("textbox", "select") and thing.role in FIELD_ROLES
            if self._affirms(holder, term, phrase) and not other_field and len(holder.wording.content) <= _LONG:
                return AROUND, holder
        if (
            (title := context.title(thing))
            and (holder := _first(held, title))
            and (thing.role not in FIELD_ROLES or len(phrase.terms) > 1)
        ):
            return TITLE, holder
        if len(phrase.terms) > 1 or phrase.kind:
            if (
                any(part in self._member_levels(term) for part in list(thing.lineage())[1:5])
                and thing.role not in FIELD_ROLES
            ):
                return TITLE, None
            if (
                not term.exact
                and any(not term.keys.isdisjoint(p.hint_keys) and p.texts <= 12 for p in list(thing.lineage())[1:4])
                and thing.role not in CONTROL_ROLES
            ):
                return TITLE, None
        return NOWHERE, None

    def _own_level(self, holder: Thing, term: Term, thing: Thing, phrase: Phrase) -> float:
        if holder.role in ("textbox", "select") and holder is thing:
            named = holder.naming.find(term)
            return OWN if named else HINT if not term.keys.isdisjoint(holder.hint_keys) else AROUND
        painted = bool(holder.wording.find(term)) or bool(holder.naming.find(term))
        if thing.texts <= 3 or phrase.kind in _WORDY:
            return OWN if painted else LABEL
        first = next((part for part in thing.subtree()[:30] if part.own_text), None)
        if first is holder or self.view.kinds.inside(holder, "heading") or holder.within("columnheader"):
            return OWN
        if phrase.kind in _NAMED_BY_TITLE and (
            (holder.within("link")
            and not self.view.kinds.inside(holder, "button"))
            or len(holder.wording.content) > _LONG
        ):
            return NOWHERE
        return LABEL

    def _affirms(self, holder: Thing, term: Term, phrase: Phrase) -> bool:
        """ "Not paid" does not show "paid"."""
        places = holder.wording.find(term)
        return (
            phrase.adverse
            or term.quoted
            or bool(term.exact)
            or not places
            or not all(map(holder.wording.negates, places))
            or phrase.stance == "about"
            or phrase.kind in ("error", "warning")
        )

    def _together(
        self, thing: Thing, phrase: Phrase, found: dict[Term, tuple[float, Thing | None]]
    ) -> dict[Term, tuple[float, Thing | None]]:
        """In a large thing, words count together only if they are in one record."""
        own = {
            term: inside(self.page.holders(term), thing)[:50]
            for term, (level, holder) in found.items()
            if holder and thing.holds(holder)
        }
        if len(own) < 2:
            return found
        rarest = min(own, key=lambda term: len(own[term]))
        for pivot in own[rarest]:
            near = {
                term: next((h for h in holders if self.view.context.related(pivot, h) or h.within("heading")), None)
                for term, holders in own.items()
            }
            if all(near.values()):
                return found | {term: (found[term][0], holder) for term, holder in near.items()}
        return found | {term: (NOWHERE, None) for term in own if term is not rarest}

    def _wording_agrees(self, thing: Thing, phrase: Phrase, anchors: Sequence[tuple[Term, Thing]]) -> Truth:
        """Whether the words are used as the phrase uses them: not scattered through a paragraph, nor in a denial."""
        answer = YES
        for block in {holder.block for _, holder in anchors}:
            wording = block.wording
            terms = [term for term, holder in anchors if holder.block is block]
            places = [found for term in terms if (found := wording.find(term))]
            if not places or any(term.quoted or term.exact for term in terms):
                continue
            if (
                phrase.stance == "says"
                and phrase.adverse != wording.is_adverse([found[0] for found in places])
                and not (phrase.lenient and not phrase.adverse)
            ):
                return NO
            if len(wording.content) > _LONG:
                spread = min(max(min(abs(at - start) for at in found) for found in places) for start in places[0])
                passing = len(places) == 1 and phrase.stance == "names" and phrase.kind not in _WORDY
                answer = min(answer, MAYBE if spread > 3 + 3 * len(places) or passing else YES)
        return answer

    def _is_exact(self, anchors: Sequence[tuple[Term, Thing]]) -> bool:
        """Whether some text has no words but the phrase's."""
        for holder in {holder for _, holder in anchors}:
            for wording in (
                (holder.wording, holder.naming) if holder.role in FIELD_ROLES or not holder.texts else (holder.wording,)
            ):
                spans = (
                    (wording.find(term), len(term.exact) or len(term.text.split()))
                    for term, other in anchors
                    if other is holder
                )
                covered = {at + step for places, length in spans for at in places for step in range(length)}
                if covered and all(at in covered or wording.atoms[at].value for at in wording.content):
                    return True
        return False


def _first(holders: frozenset[Thing], whole: Thing) -> Thing | None:
    return next((part for part in whole.subtree() if part in holders), None)


def _same_thing(thing: Thing) -> list[Thing]:
    """The thing, with the wrappers and the inner parts that a person would not tell from it."""
    around = [above for above in list(thing.ancestors())[:2] if above.texts == thing.texts and len(above.children) <= 2]
    return [*thing.subtree()[: 4 if thing.texts <= 2 else 1], *around]


def _is_a_label(holder: Thing) -> bool:
    return holder.within("button", "link", "tab") is not None and holder.block.texts <= 2


def _is_ranked(phrase: Phrase) -> bool:
    return any(check.type == "ordinal" or check.part == "among" or check.stated for check in phrase.checks)


def _alike_to_largest(collections: list[Collection]) -> list[Collection]:
    """Of equally named collections, the chief one and its counterparts in other records."""
    chief = max(collections, key=weight)
    model = chief.members[0]
    return [
        c
        for c in collections
        if c is chief
        or (c.members[0].depth == model.depth and c.members[0].is_like(model) and c.holder.is_like(chief.holder))
    ]
