"""Where each word of a phrase is found for one thing: on it, in its label, in its markup or around it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from itertools import islice

from olhos.screen import CONTROL_ROLES, FIELD_ROLES
from olhos.verify.check.truth import MAYBE, NO, YES, Truth
from olhos.verify.judge.view import Match, View
from olhos.verify.language import unaccented
from olhos.verify.language.wording import Term
from olhos.verify.page.implied import implies
from olhos.verify.page.kinds import Fit
from olhos.verify.page.things import Thing, inside
from olhos.verify.read.claims import Phrase
from olhos.verify.read.nouns import TOPICAL

# Where a word was found, best first.
OWN, INFLECTED, SYNONYM, LABEL, HINT, AROUND, TITLE, NOWHERE = 5.0, 4.8, 4.6, 4.0, 3.0, 2.0, 1.0, 0.0

NAMED_BY_TITLE = frozenset({"form", "section", "page", "table", "list", "grid", "chart"})
_SMALL = 8  # texts: in a larger thing, two words may have nothing to do with each other
_LONG = 12  # words: in a longer text, likewise
_WORDY = frozenset("text paragraph message notice toast tooltip error warning dialog code subheading".split())
_PARTICIPLE = re.compile(r"\w{2}[^e]ed$|\w{3}[ai]d[oa]s?$|^sent$")
_ALSO = {"navigation": ("navigation", "sidebar"), "select": ("select", "menu")}
_PRESSED = ("button", "link", "tab")

Found = tuple[float, Thing | None]


class Words:
    def __init__(self, view: View) -> None:
        self.view, self.page, self.context, self.kinds = view, view.page, view.context, view.kinds
        self._held = cache(lambda term: frozenset(self.page.holders(term)))

    def explain(self, thing: Thing, phrase: Phrase) -> Match:
        terms = phrase.terms
        found = {term: self._locate(term, thing, phrase) for term in terms}
        if len(terms) > 1 and thing.texts > _SMALL:
            found = self._together(thing, found)
        if self._speaks_for_itself(thing, phrase) and all(level < HINT for level, _ in found.values()):
            placed = {term for term, at in found.items() if at[0] and self._names_its_place(term, thing, at)}
            found = {t: at if t in placed or (placed and at[1] is None) else (NOWHERE, None) for t, at in found.items()}
        needed = [term for term in terms if not term.light or self.page.clashes(term, thing)]
        is_whole = phrase.kind in ("hero", "stat", "section", "table", "form")  # "a marketing hero" is just a hero
        needed = needed or [t for t in terms if not (is_whole and t.keys & self.page.language.site_words)]
        if self._leaves_its_subject_unsaid(phrase, needed, found):
            needed = needed[1:]
        missing = tuple(term for term in needed if not found[term][0])
        anchors = tuple((term, holder) for term, (level, holder) in found.items() if holder and level)
        level = sum(found[term][0] for term in needed) / len(needed) if needed else OWN
        truth = NO if missing else self._wording_agrees(phrase, anchors)
        exact = _is_exact(anchors)
        is_verbatim = phrase.stance == "reads" or (phrase.kind in _PRESSED and any(term.quoted for term in terms))
        if is_verbatim and anchors and not exact and _is_a_label(anchors[0][1]):
            truth = min(truth, MAYBE)
        note = "" if truth != MAYBE else "has these words, but as part of something longer: quote all of it"
        return Match(thing, truth, (level, not thing.has("dimmed"), exact), anchors=anchors, missing=missing, note=note)

    def _speaks_for_itself(self, thing: Thing, phrase: Phrase) -> bool:
        return thing.texts > 0 and (thing.role in _PRESSED or phrase.kind in (*_PRESSED, "badge"))

    def _names_its_place(self, term: Term, thing: Thing, found: Found) -> bool:
        """A button with other words on it is still "the Pro button" or "a size button", but not its neighbour."""
        holder, record = found[1], self.context.record(thing)
        if term.kind or holder is None:
            return bool(term.kind) or found[0] == AROUND or self.context.is_repeated(thing)
        if holder.within("button") or self.kinds.inside(holder, "button", "badge"):
            return False
        first = next((part for part in record.subtree() if part.own_text), None)
        heads_its_record = holder is first or self.kinds.inside(holder, "heading") or holder.within("row") is not None
        in_a_set = found[0] == TITLE and self.context.is_repeated(thing)
        return (heads_its_record and self.context.is_repeated(record) and found[0] == AROUND) or in_a_set

    def _leaves_its_subject_unsaid(self, phrase: Phrase, needed: Sequence[Term], found: dict[Term, Found]) -> bool:
        """On a product's page, "Out of stock" says that the product is; "Task deleted" does not speak of a project."""
        if (
            phrase.stance == "names"
            or len(needed) < 2
            or found[needed[0]][0]
            or not all(found[t][0] for t in needed[1:])
        ):
            return False
        subject, holder = needed[0], found[needed[1]][1]
        if holder is None or not self.view.scenes.is_topic(subject) or self.page.clashes(subject, holder):
            return False
        wording = holder.block.wording
        start = min(wording.find(needed[1]), default=0)
        return not any(at < start and wording.sentence_of[at] == wording.sentence_of[start] for at in wording.content)

    def _locate(self, term: Term, thing: Thing, phrase: Phrase) -> Found:
        if phrase.stance == "depicts":
            return (HINT if implies(self.kinds, thing, term) else NOWHERE), None
        own = [h for h in inside(self.page.holders(term), thing)[:50] if _affirms(h, term, phrase)]
        level, best = max(
            ((self._own_level(h, term, thing, phrase), h) for h in own), key=lambda f: f[0], default=(0, None)
        )
        in_passing = best is not None and len(best.block.wording.content) > _LONG and phrase.is_noun(term)
        if level and not (in_passing and thing in self.view.collections.named(term, True).things):
            return level, best
        held = self._held(term)
        if thing.role in FIELD_ROLES and (label := self.context.label_of(thing)) and (holder := _first(held, label)):
            return OWN, holder
        cell = thing.within("cell")
        if cell and (header := self.context.header_of(cell)) and (holder := _first(held, header)):
            return (NOWHERE, None) if _only_proposes(holder, term) else (LABEL, holder)
        if term.kind and self.kinds.fit(term.kind, thing) == Fit.SURE:
            return HINT if term.kind in TOPICAL else LABEL, None
        if term.kind and term.kind not in TOPICAL and self.kinds.inside(thing, *_ALSO.get(term.kind, (term.kind,))):
            return LABEL, None
        if not term.quoted and implies(self.kinds, thing, term):
            return HINT, None
        is_literal = term.quoted and thing.texts and phrase.kind not in TOPICAL | {"badge"}
        if is_literal or phrase.stance in ("says", "reads"):
            return NOWHERE, None
        return self._further_off(term, thing, phrase)

    def _further_off(self, term: Term, thing: Thing, phrase: Phrase) -> Found:
        def hinted(part: Thing) -> bool:
            return not term.exact and not term.keys.isdisjoint(part.hint_keys)

        held, is_field = self._held(term), thing.role in FIELD_ROLES
        members = self.view.collections.named(term, phrase.is_noun(term))
        if phrase.kind in ("table", "list") and any(map(thing.holds, islice(members.things, 1))):
            return HINT, None
        if thing in members.things:
            return {4: LABEL, 1: AROUND}.get(members.level, HINT), None
        if any(map(hinted, _same_thing(thing))) or (
            term.kind and not is_field and inside(self.kinds.sure(term.kind), thing)
        ):
            return HINT, None
        title = self.context.title(thing)
        named = _first(held, title) if title else None
        if named and phrase.kind in ("list", "table", "chart") and named.ink.y > thing.box.y - 100:
            return OWN, named
        if phrase.kind == "card" and term.exact and not phrase.plural:  # a card's name is written on it
            return NOWHERE, None
        for holder in sorted(held & self.context.around(thing), key=lambda holder: abs(holder.order - thing.order)):
            other_field = is_field and holder.role in ("textbox", "select")
            other_field |= phrase.kind in NAMED_BY_TITLE and holder.within("link", "button") is not None
            if _affirms(holder, term, phrase) and not other_field and len(holder.wording.content) <= _LONG:
                return AROUND, holder
        if named and (not is_field or len(phrase.terms) > 1) and phrase.kind != "list":
            return TITLE, named
        if (len(phrase.terms) > 1 or phrase.kind) and not is_field and phrase.kind != "list":
            if any(part in members.things for part in islice(thing.ancestors(), 4)):
                return TITLE, None
            if thing.role not in CONTROL_ROLES and any(
                hinted(p) and p.texts <= 12 for p in islice(thing.ancestors(), 3)
            ):
                return TITLE, None
        return NOWHERE, None

    def _own_level(self, holder: Thing, term: Term, thing: Thing, phrase: Phrase) -> float:
        own = _likeness(holder, term)
        if holder.role in ("textbox", "select") and holder is thing:
            return own if holder.naming.find(term) else HINT if not term.keys.isdisjoint(holder.hint_keys) else AROUND
        leads_away = holder.within("link") and not self.kinds.inside(holder, "button", "heading")
        if leads_away and phrase.kind in NAMED_BY_TITLE and not holder.within("heading") and not phrase.literal_kind:
            return NOWHERE
        if thing.texts <= 3 or phrase.kind in _WORDY:
            return own if holder.wording.find(term) or holder.naming.find(term) else LABEL
        first = next((part for part in thing.subtree()[:30] if part.own_text), None)
        if first is holder or self.kinds.inside(holder, "heading") or holder.within("columnheader"):
            return own
        return NOWHERE if phrase.kind in NAMED_BY_TITLE and len(holder.wording.content) > _LONG else LABEL

    def _together(self, thing: Thing, found: dict[Term, Found]) -> dict[Term, Found]:
        """In a large thing, words count together only if they are in one record."""
        own = {
            term: inside(self.page.holders(term), thing)[:50]
            for term, (_, holder) in found.items()
            if holder and thing.holds(holder)
        }
        if len(own) < 2:
            return found
        rarest = min(own, key=lambda term: len(own[term]))
        for pivot in own[rarest]:
            near = {
                term: next((h for h in holders if self.context.related(pivot, h) or h.within("heading")), None)
                for term, holders in own.items()
            }
            if all(near.values()):
                return found | {term: (found[term][0], holder) for term, holder in near.items()}
        return found | {term: (NOWHERE, None) for term in own if term is not rarest}

    def _wording_agrees(self, phrase: Phrase, anchors: Sequence[tuple[Term, Thing]]) -> Truth:
        """Whether the words are used as the phrase uses them: not scattered through a paragraph, nor in a denial."""
        answer = YES
        for block in {holder.block for _, holder in anchors}:
            wording = block.wording
            terms = [term for term, holder in anchors if holder.block is block]
            places = [found for term in terms if (found := wording.find(term))]
            if not places or any(term.quoted or term.exact for term in terms):
                continue
            disagrees = phrase.adverse != wording.is_adverse([found[0] for found in places])
            if phrase.stance == "says" and disagrees and (phrase.adverse or not phrase.lenient):
                return NO
            tenses = self.page.language.tenses
            if tenses(phrase.gist) == {"past"} and tenses(block.text) == {"future"}:
                return NO
            if len(wording.content) > _LONG:
                spread = min(max(min(abs(at - start) for at in found) for found in places) for start in places[0])
                passing = (
                    len(places) == 1 and terms[0].length == 1 and phrase.stance == "names" and phrase.kind not in _WORDY
                )
                answer = min(answer, MAYBE if spread > 3 + 3 * len(places) or passing else YES)
        return answer


def _likeness(holder: Thing, term: Term) -> float:
    """The very word is better than another form of it, and that better than a synonym."""
    shown = [unaccented(atom.text) for atom in (*holder.wording.atoms, *holder.naming.atoms)]
    word = unaccented(term.text).partition(" ")[0]
    if term.exact or term.value or word in shown:
        return OWN
    return INFLECTED if any(each.startswith(word[: max(3, len(word) - 2)]) for each in shown) else SYNONYM


def _affirms(holder: Thing, term: Term, phrase: Phrase) -> bool:
    """A text "Not paid" does not show "paid"."""
    if phrase.kind not in (*_PRESSED, "control") and phrase.stance != "about" and _only_proposes(holder, term):
        return False
    if phrase.adverse or term.quoted or term.exact or phrase.stance == "about" or phrase.kind in ("error", "warning"):
        return True
    places = holder.wording.find(term)
    return not places or not all(map(holder.wording.negates, places))


def _only_proposes(holder: Thing, term: Term) -> bool:
    """A button "Save" and a question "Delete it?" do not show that something was saved or deleted."""
    if term.exact or not _PARTICIPLE.search(term.text):
        return False
    shown = [holder.wording.atoms[at].text for at in holder.wording.find(term)]
    proposes = holder.within("button", "link", "columnheader") or holder.text.endswith("?")
    return bool(proposes and shown) and not any(map(_PARTICIPLE.search, shown)) and not term.text.endswith(tuple(shown))


def _is_exact(anchors: Sequence[tuple[Term, Thing]]) -> bool:
    """Whether some text has no words but the phrase's."""
    for holder in {holder for _, holder in anchors}:
        terms = [term for term, other in anchors if other is holder]
        is_named = holder.role in FIELD_ROLES or not holder.texts
        for wording in (holder.wording, holder.naming) if is_named else (holder.wording,):
            covered = {at + step for term in terms for at in wording.find(term) for step in range(term.length)}
            if covered and all(at in covered or wording.atoms[at].value for at in wording.content):
                return True
    return False


def _first(holders: frozenset[Thing], whole: Thing) -> Thing | None:
    return next((part for part in whole.subtree() if part in holders), None)


def _same_thing(thing: Thing) -> list[Thing]:
    """The thing, with the wrappers and the inner parts that a person would not tell from it."""
    around = [
        above for above in islice(thing.ancestors(), 2) if above.texts == thing.texts and len(above.children) <= 2
    ]
    return [*thing.subtree()[: 4 if thing.texts <= 2 else 1], *around]


def _is_a_label(holder: Thing) -> bool:
    return holder.within(*_PRESSED) is not None and holder.block.texts <= 2
