"""From a phrase to the things that it speaks of, and from those to whether it holds."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from olhos.plain import quoted
from olhos.verify.check.truth import MAYBE, NO, YES, Truth
from olhos.verify.judge.absence import KIN, is_absent, is_partly_named
from olhos.verify.judge.checks import answers_to
from olhos.verify.judge.choosing import best_named, ranked
from olhos.verify.judge.counting import has_count
from olhos.verify.judge.likeness import by_paraphrase, depicted, in_pictures, is_painted_in
from olhos.verify.judge.naming import Naming
from olhos.verify.judge.scope import Scope
from olhos.verify.judge.sorts import as_scene, as_topic, without_topic
from olhos.verify.judge.values import has_values
from olhos.verify.judge.view import Answer, Match, View, answer_from
from olhos.verify.judge.words import HINT, LABEL
from olhos.verify.language import Language
from olhos.verify.page.kinds import KNOWN_WITHOUT_MARKUP
from olhos.verify.page.things import Thing, inside
from olhos.verify.read.claims import Check, Phrase

_STRUCTURAL = ("in", "of", "has")  # these say which thing is meant before its name is weighed
_CAN_VANISH = ("dialog", "sidebar", "toast", "tooltip", "notice", "menu")
_MANY = 50
_SELECTING = ("ordinal", "size")


class Finder:
    """Judges the phrases of one sentence."""

    def __init__(self, view: View, naming: Naming, spoken: Language) -> None:
        self.view, self.naming, self.spoken = view, naming, spoken
        self.nearest: list[Match] = []  # what came close, for the explanation
        self.subjects, self._as_kind = cache(self._subjects), cache(Phrase.as_kind)
        self.objects = cache(self._objects)
        self._in_order = cache(lambda phrase, least: list(self.objects(phrase, least)))

    def assess(self, phrase: Phrase, scope: Scope | None = None, loose: bool = False) -> Answer:
        """Whether the phrase holds. `loose` is for ruling it out: what merely may be meant then counts as maybe."""
        if phrase.quantifier == "none":
            return is_absent(self, phrase, scope)
        if phrase.count:
            return has_count(self, phrase, scope)
        subjects = self.subjects(phrase, scope, loose)
        present = [match for match in subjects if match.truth]
        if (
            not present
            and phrase.kind in _CAN_VANISH
            and phrase.stance == "names"
            and phrase.stated
            and all(map(_is_closed, phrase.stated))
        ):
            return is_absent(self, replace(phrase, checks=[c for c in phrase.checks if not c.stated]), scope)
        if not present:
            return self.nothing(phrase, subjects)
        stated = phrase.stated
        judged = self.checked(present, stated, phrase, loose)
        best = max(judged, key=lambda match: match.truth)
        worst = min(judged, key=lambda match: match.truth)
        is_any = phrase.quantifier == "a"
        every = phrase.quantifier == "all" or (phrase.plural and not is_any and _is_general(stated))
        if every or (any(check.denies for check in stated) and not phrase.is_some):
            return answer_from(worst, judged if worst.truth == YES else [worst])
        if (best.truth, worst.truth) == (YES, NO) and not is_any and not loose and any(map(_is_of_one, stated)):
            note = f"{quoted(phrase.text)} fits several things, and {worst.said}: say which one is meant"
            return Answer(MAYBE, note, (best.thing, worst.thing), best.support)
        return answer_from(
            best, [match for match in judged if match.truth == best.truth][: None if phrase.plural else 1]
        )

    def _subjects(self, phrase: Phrase, scope: Scope | None, loose: bool) -> list[Match]:
        """The things that the phrase picks out; those that it nearly does come with NO and the reason."""
        restrictive = [check for check in phrase.checks if not check.stated]
        structural = [check for check in restrictive if check.type in _STRUCTURAL]
        selecting = [check for check in restrictive if check.type in _SELECTING or check.part == "among"]
        matches = self._named(phrase, scope, loose, structural)
        struck = any(check.value == "struck" for check in phrase.checks)
        if phrase.values:
            # "Following 543" is not answered by the number beside "Followers".
            top = 0 if loose else max((match.rank[0] for match in matches if match.truth == YES), default=0)
            holders = self.view.page.holders(phrase.values[0])
            matches = [
                m.tested(has_values(self.view, m, phrase.values, phrase.kind, struck))
                if m.truth and m.thing.parent
                else m
                for m in matches
                if m.rank[0] >= top or inside(holders, m.thing)
            ]
        matches = self.checked(matches, [c for c in restrictive if c not in structural + selecting], phrase, loose)
        if not loose:
            matches = best_named(self.view, matches, phrase, is_placed=scope is not None or bool(restrictive))
        for check in selecting:
            matches = ranked(self.view, phrase, matches, check)
        return matches

    def _objects(self, phrase: Phrase, least: Truth) -> dict[Thing, Match]:
        """The things that a phrase picks out anywhere on the screen, in reading order."""
        matches = sorted(self.subjects(phrase, None, False), key=lambda match: match.thing.order)
        return {match.thing: match for match in matches if match.truth >= least}

    def objects_near(self, thing: Thing, phrase: Phrase, least: Truth = YES) -> list[Match]:
        """Of very many, only those that hold the thing or are in its part of the page can be meant."""
        found = self.objects(phrase, least)
        if len(found) <= _MANY:
            return list(found.values())
        in_order = self._in_order(phrase, least)
        around = (inside(in_order, above) for above in thing.ancestors())
        near = next((some for some in around if any(other is not thing for other in some[:2])), [])
        at = bisect_left(near, thing.order, key=lambda other: other.order)
        chosen = (*(above for above in thing.lineage() if above in found), *near[max(0, at - _MANY) : at + _MANY])
        return [found[other] for other in dict.fromkeys(chosen)]

    def _named(self, phrase: Phrase, scope: Scope | None, loose: bool, structural: Sequence[Check]) -> list[Match]:
        view = self.view
        scene = None if scope else as_scene(view, phrase, self.spoken) or as_topic(view, phrase)
        is_the_screen = scene is not None and (
            scene.truth == YES or (phrase.kind == "page" and not phrase.literal_kind)
        )
        if scene and (is_the_screen or (scene.truth and (loose or any(check.denies for check in phrase.checks)))):
            return self.checked([scene], structural, phrase, loose)
        candidates = self._candidates(phrase, scope, loose)
        is_a_name = phrase.stated or (
            phrase.quantifier != "a" and not phrase.kind and (phrase.checks or phrase.is_object)
        )
        if scene and not is_a_name:
            candidates = [match for match in candidates if self._is_a_part_of_that_sort(match, phrase)]
        matches = self.checked([m for m in candidates if m.truth], structural, phrase, loose)
        if not any(match.truth == YES for match in matches) and not scene:
            matches += self._by_meaning(phrase, scope, loose, candidates, structural)
        refused = [match for match in (*matches, *candidates) if not match.truth and match.rank[0]]
        self.nearest += sorted(refused, key=lambda match: match.rank, reverse=True)[:3]
        return [scene] if scene and not matches else matches

    def _candidates(self, phrase: Phrase, scope: Scope | None, loose: bool) -> list[Match]:
        def named(variant: Phrase) -> list[Match]:
            return scope.among(self.naming.candidates(variant)) if scope else self.naming.candidates(variant)

        doubtful = []
        if loose and phrase.terms and phrase.kind in KIN:
            doubtful += [m for m in named(self._as_kind(phrase, KIN[phrase.kind])) if _may_be(m, self.view, phrase)]
        if loose and phrase.literal_kind:
            doubtful += [m for m in named(self._as_kind(phrase, None)) if m.truth and m.rank[0] > LABEL]
        return [*named(phrase), *(replace(match, truth=MAYBE) for match in doubtful)]

    def _is_a_part_of_that_sort(self, match: Match, phrase: Phrase) -> bool:
        """A link to the checkout is not a checkout."""
        leads_away = self.view.kinds.is_chrome(match.thing) or match.thing.within("link", "button")
        return not leads_away and (match.rank[0] > LABEL if phrase.kind else match.rank[0] >= HINT)

    def _by_meaning(
        self, phrase: Phrase, scope: Scope | None, loose: bool, candidates: Sequence[Match], structural: Sequence[Check]
    ) -> list[Match]:
        in_scope: Callable[[Thing], bool] = scope.holds if scope else lambda _: True
        if not scope and (plain := without_topic(self.view, phrase, self.spoken)):
            unnamed = [m for m in self.naming.candidates(plain) if m.truth and not self.view.kinds.is_chrome(m.thing)]
            if found := self.checked(unnamed, structural, phrase, loose):
                return found
        partly = [m for m in candidates if loose and is_partly_named(self.view, phrase, m)]
        partly = [replace(match, truth=MAYBE, note="has some of these words") for match in partly]
        worded = by_paraphrase(self.view, phrase, candidates, scope, loose)
        self.nearest += sorted(worded, key=lambda match: match.rank, reverse=True)[:3]
        found = self.checked([*partly, *(match for match in worded if match.truth)], structural, phrase, loose)
        if any(match.truth == YES for match in found):
            return found
        whole, kept = depicted(self.view, phrase)
        about_the_page = [check for check in structural if check in kept]
        if phrase.kind == "icon":
            icons = [Match(icon) for icon in self.view.kinds.sure("icon") if in_scope(icon)]
            in_scope = {m.thing for m in self.checked(icons, about_the_page, phrase, loose) if m.truth}.__contains__
        pictured = in_pictures(self.view, whole, in_scope, loose)
        self.nearest += sorted(pictured, key=lambda match: match.rank, reverse=True)[:1]
        return [*found, *self.checked([match for match in pictured if match.truth], about_the_page, phrase, loose)]

    def checked(self, matches: Sequence[Match], checks: Sequence[Check], phrase: Phrase, loose: bool) -> list[Match]:
        matches = list(matches)
        for check in checks:
            was_pictured = not check.stated and (check.type == "colour" or check not in depicted(self.view, phrase)[1])
            live = [m for m in matches if m.truth and not (was_pictured and is_painted_in(m))]
            answers = dict(zip(map(id, live), answers_to(check, live, phrase, self, loose), strict=True))
            # A heading "Size" cannot be selected, so it is not what "size M is selected" speaks of.
            some_apply = any(answer.applies for answer in answers.values()) and not (
                loose and phrase.kind not in (None, "item", "message")
            )
            kept = [m for m in matches if id(m) not in answers or answers[id(m)].applies or not some_apply]
            matches = [m.tested(answers[id(m)]) if id(m) in answers else m for m in kept]
        return matches

    def nothing(self, phrase: Phrase, refused: Sequence[Match]) -> Answer:
        if self.is_unknowable(phrase):
            return Answer(MAYBE, f"a plain image does not tell what is a {phrase.kind}: quote its text instead")
        if refused:
            best = max(refused, key=lambda match: match.rank)
            return replace(answer_from(best, [best]), found=best.thing.parent is not None and phrase.has_noun)
        note = f"nothing matches {quoted(phrase.text or phrase.gist)}"
        if close := max(self.nearest, key=_closeness, default=None):
            return Answer(NO, f"{note}; nearest is {close.name}", (close.thing,), close.support, found=False)
        return Answer(NO, note, found=False)

    def is_unknowable(self, phrase: Phrase) -> bool:
        return not self.view.has_markup and phrase.kind is not None and phrase.kind not in KNOWN_WITHOUT_MARKUP


def _may_be(match: Match, view: View, phrase: Phrase) -> bool:
    # A link to the prices is no pricing table, though a sidebar's "section" may be a mere link.
    leads_away = phrase.kind in ("form", "table", "grid", "card", "column") and match.thing.within("link", "button")
    is_a_label = KIN.get(phrase.kind or "") != "text" or len(match.thing.wording.content) <= 6
    return is_a_label and (
        (match.truth > NO and match.rank[0] >= HINT and not leads_away)
        or (phrase.kind == "control" and is_partly_named(view, phrase, match))
    )


def _is_closed(check: Check) -> bool:
    return check.value == ("open" if check.negated else "closed")


def _closeness(match: Match) -> float:
    return match.support.margin if match.support else -1 + sum(match.rank[:1]) / 100


def _is_general(stated: Sequence[Check]) -> bool:
    """ "The buttons are red" speaks of all of them; "the tabs include Home" does not."""
    return any(c.type not in ("has", "is") or (c.other and c.other.kind and not c.other.terms) for c in stated)


def _is_of_one(check: Check) -> bool:
    """Whether it must hold of every thing that has the name. Only one of them can be the selected one."""
    return check.type not in ("has", "is", "in") and check.value not in ("selected", "focused", "open", "required")
