"""The things that a phrase's words name. Every word must be explained by the thing's text, name or surroundings."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from olhos.screen import FIELD_ROLES, PICTURE_ROLES
from olhos.verify.check.truth import MAYBE, NO, YES
from olhos.verify.judge.view import Match, View
from olhos.verify.judge.words import HINT, NAMED_BY_TITLE, Words
from olhos.verify.language.wording import Term
from olhos.verify.page.kinds import Fit
from olhos.verify.page.things import Thing
from olhos.verify.read.claims import Phrase
from olhos.verify.read.nouns import TOPICAL

# These may be a word of a name, as in "page size". A heading "Sales chart", though, is no chart.
_NEVER_A_WORD = frozenset(
    "image avatar logo icon chart spinner progress dialog button checkbox radio field toast video".split()
)
_LOOSE_KINDS = TOPICAL | {"text", "box", "bar", "section", "control", "card"}
_VAGUE = frozenset({"section", "header"})  # how sure the markup is says little about which one is meant
_TOLD_BY_COLOUR = frozenset("notice message text badge box bar button link card icon section placeholder".split())
_LEAST = 0.5  # the rank of a thing of the kind, where the kind's word also names something


class Naming:
    def __init__(self, view: View) -> None:
        self.view, self.page, self.words = view, view.page, Words(view)
        self.candidates = cache(self._candidates)

    def _candidates(self, phrase: Phrase) -> list[Match]:
        """Every thing that the phrase may name, in reading order, each with the words that it leaves unexplained."""
        word = replace(phrase.kind_term, kind=None) if phrase.kind_term else None
        literal: list[Match] = []
        if word and _may_be_a_word(phrase):
            worded = replace(phrase, kind=None, terms=[*phrase.terms, word], head=word)
            literal = [match for match in self._without_kind(worded) if _is_literal_use(match, phrase, word)]
        by_kind = self._of_kind(phrase) if phrase.kind else self._without_kind(phrase)
        has_own = not phrase.literal_kind and any(
            match.truth == YES and (phrase.terms or phrase.kind not in _LOOSE_KINDS) for match in by_kind
        )
        is_set = any(match.is_member for match in literal) and phrase.kind != "card"
        if literal and (
            (phrase.kind in TOPICAL and not (phrase.kind == "option" and has_own))
            or not has_own
            or (is_set and not phrase.terms)
        ):
            named = {match.thing for match in literal}
            by_kind = [
                *literal,
                *(replace(m, rank=(_LEAST,)) for m in by_kind if m.thing not in named and phrase.terms),
            ]
        return sorted(by_kind, key=lambda match: match.thing.order)

    def _of_kind(self, phrase: Phrase) -> list[Match]:
        assert phrase.kind is not None
        described = any(c.type in ("has", "is", "of") or c.part == "among" for c in phrase.checks)
        described |= phrase.kind in _TOLD_BY_COLOUR and any(check.type == "colour" for check in phrase.checks)
        described |= phrase.kind in TOPICAL and any(
            check.type == "relation" or (check.type, phrase.kind) == ("in", "option") for check in phrase.checks
        )
        described |= phrase.kind == "tab" and any(check.value == "selected" for check in phrase.checks)
        worded = bool(phrase.terms or phrase.values) or described
        matches = []
        for thing, fit in self.view.kinds.all(phrase.kind).items():
            certain = fit == Fit.SURE or (worded if fit == Fit.IF_NAMED else bool(phrase.terms))
            if not certain and fit != Fit.DOUBT:
                continue
            match = self.words.explain(thing, phrase)
            level, *rest = match.rank
            # A thing that is only maybe of the kind needs the words on itself.
            by_its_place = thing.role in PICTURE_ROLES or phrase.kind in TOPICAL
            by_its_style = level <= HINT and phrase.kind in ("message", "notice", "text") and not match.anchors
            weak = fit != Fit.SURE and phrase.terms and (by_its_style or (level < HINT and not by_its_place))
            truth = NO if weak else match.truth if certain else min(match.truth, MAYBE)
            matches.append(replace(match, truth=truth, rank=(level, Fit.SURE if phrase.kind in _VAGUE else fit, *rest)))
        sure = [
            match
            for match in matches
            if match.truth == YES and self.view.kinds.fit(phrase.kind, match.thing) == Fit.SURE
        ]
        return (
            [m for m in matches if m.rank[1] == Fit.SURE]
            if sure and phrase.is_of_many and phrase.quantifier != "none"
            else matches
        )

    def _without_kind(self, phrase: Phrase) -> list[Match]:
        seeds: dict[Thing, bool] = {}
        members: set[Thing] = set()
        for term in phrase.terms or phrase.values[:1]:
            for holder in self.page.holders(term):
                seeds.setdefault(holder.block if len(phrase.terms) > 1 and not term.value else holder, False)
                if phrase.stance == "names":
                    seeds.update(dict.fromkeys(self._values_under(holder), True))
            if phrase.stance == "names" and not term.quoted and term.value is None:
                named = self.view.collections.named(term, phrase.is_noun(term)).things
                members.update(named if term is phrase.head else ())
                for thing in (*named, *(self._hinted(term) if len(phrase.terms) <= 2 else ())):
                    seeds.setdefault(thing, False)
        for value in phrase.values[:1] if phrase.terms else ():  # in "the 201 response" the number is on the thing
            seeds |= {
                holder: False
                for holder in self.page.holders(value)[:50]
                if holder not in seeds
                and 0 in holder.wording.find(value)
                and not self.view.context.around(holder) & seeds.keys()
            }
        matches = []
        for thing, is_value in seeds.items():
            match = self.words.explain(thing, phrase)
            rank = (match.rank[0], Fit.SURE, *match.rank[1:])
            matches.append(replace(match, rank=rank, is_value=is_value, is_member=thing in members))
        return _as_a_set(matches) if phrase.is_of_many else matches

    def _values_under(self, holder: Thing) -> Iterator[Thing]:
        """What a header or a label names: the cells of its column, or its field."""
        if header := holder.within("columnheader"):
            for column in self.view.kinds.sure("column"):
                yield from column.members[1:] if column.members[:1] == [header] else ()
        elif holder.role in FIELD_ROLES:
            yield holder
        elif len(holder.text) <= 80 and self.page.root.fields:
            yield from self.view.states.fields(holder.block)

    def _hinted(self, term: Term) -> list[Thing]:
        """Things that only their markup names, such as a timeline. A class that is all over the page is a utility."""
        found = [t for t in self.page.things[2:] if t.children and not term.keys.isdisjoint(t.hint_keys)]
        outermost = [t for t in found if t.parent is None or term.keys.isdisjoint(t.parent.hint_keys)]
        return outermost if len(outermost) <= 12 and not term.light else []


def _as_a_set(matches: list[Match]) -> list[Match]:
    """In "the first project" and "four projects", the heading "Projects" is not one of them."""
    fitting = [match for match in matches if match.truth]
    for chosen in ([m for m in fitting if m.is_member], [m for m in fitting if m.is_value and m.thing.role == "cell"]):
        if chosen:
            return [replace(match, rank=(HINT + 1, *match.rank[1:3], False), is_member=True) for match in chosen]
    return matches


def _may_be_a_word(phrase: Phrase) -> bool:
    if phrase.literal_kind:
        return True
    if phrase.kind in _NEVER_A_WORD or phrase.stance != "names":
        return False
    bare_name = phrase.quantifier == "bare" and not phrase.count and any(check.stated for check in phrase.checks)
    return phrase.kind in _LOOSE_KINDS or bool(phrase.terms) or bare_name


def _is_literal_use(match: Match, phrase: Phrase, word: Term) -> bool:
    if match.truth != YES:
        return False
    holder = dict(match.anchors).get(word)
    if holder is None or match.is_member:  # it names a collection
        stated = any(check.stated for check in phrase.checks)
        if not match.is_member and phrase.kind not in TOPICAL:
            return False
        return phrase.kind in _LOOSE_KINDS and (phrase.is_of_many or phrase.plural or bool(phrase.terms) or stated)
    is_short = (
        len((holder.naming if holder.role in FIELD_ROLES else holder.block.wording).content) <= len(phrase.terms) + 3
    )
    if phrase.kind in TOPICAL:
        return is_short and not (phrase.plural and not phrase.terms) and not holder.within("link", "button")
    leads_away = phrase.kind in NAMED_BY_TITLE and not phrase.literal_kind and holder.within("link")
    return len({thing.block for _, thing in match.anchors}) == 1 and is_short and not leads_away
