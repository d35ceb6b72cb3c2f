"""From a phrase to the things that it speaks of, and from those to whether it holds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from olhos.plain import quoted
from olhos.verify.check.truth import MAYBE, NO, YES, Truth, truth
from olhos.verify.judge.checks import Checks, Scope
from olhos.verify.judge.counting import countable, ranked
from olhos.verify.judge.likeness import by_paraphrase, in_pictures, is_painted_in
from olhos.verify.judge.naming import AROUND, HINT, Naming
from olhos.verify.judge.sorts import as_scene
from olhos.verify.judge.values import has_value
from olhos.verify.judge.view import Answer, Match, View, weakest
from olhos.verify.language import Language
from olhos.verify.language.atoms import COMPARE
from olhos.verify.page.kinds import KNOWN_WITHOUT_MARKUP
from olhos.verify.read.claims import Check, Phrase

_STRUCTURAL = ("in", "of", "has")  # these say which thing is meant before its name is weighed
_SELECTING = ("ordinal", "size")
# To rule a thing out, its near relations are looked through as well.
_KIN = {"button": "control", "link": "control", "tab": "control", "toast": "notice", "warning": "notice", "checkbox": "switch",
        "error": "message", "select": "field", "textarea": "field", "avatar": "image", "logo": "image", "badge": "text"}  # fmt: skip
_AMOUNTS = {"=": "", ">": "more than ", "<": "fewer than ", ">=": "at least ", "<=": "at most "}


def named(match: Match) -> str:
    thing = match.thing
    text = thing.evidence().text
    return (
        "the screen"
        if thing.parent is None
        else f"{thing.role} {quoted(text, 40)}"
        if text
        else f"{thing.role} at {thing.ink}"
    )


def _said(match: Match) -> str:
    return f"{named(match)} {match.note}".strip()


class Finder:
    """Judges the phrases of one sentence."""

    def __init__(self, view: View, naming: Naming, spoken: Language) -> None:
        self.view, self.naming, self.spoken = view, naming, spoken
        self.checks = Checks(view, self)
        self.nearest: list[Match] = []  # what came close, for the explanation
        self.subjects = cache(self._subjects)

    def assess(self, phrase: Phrase, scope: Scope | None = None, loose: bool = False) -> Answer:
        """Whether the phrase holds. `loose` is for ruling it out: what merely may be meant then counts as maybe."""
        if phrase.quantifier == "none":
            return self._none(phrase, scope)
        if phrase.count:
            return self._count(phrase, scope, loose)
        subjects = self.subjects(phrase, scope, loose)
        present = [match for match in subjects if match.truth]
        if not present:
            return self._nothing(phrase, subjects)
        stated = [check for check in phrase.checks if check.stated]
        judged = self._checked(present, stated, phrase, loose)
        best = max(judged, key=lambda match: match.truth)
        worst = min(judged, key=lambda match: match.truth)
        every = phrase.quantifier == "all" or (
            phrase.plural and phrase.quantifier != "a" and _is_general(phrase, stated)
        )
        if every or any(check.negated for check in stated):
            return _answer(worst, judged if worst.truth == YES else [worst])
        if (
            best.truth == YES
            and worst.truth == NO
            and phrase.quantifier != "a"
            and not loose
            and any(map(_is_of_one, stated))
        ):
            note = f"{quoted(phrase.text)} fits several things, and {_said(worst)}: say which one is meant"
            return Answer(MAYBE, note, (best.thing, worst.thing), best.support)
        return _answer(best, [match for match in judged if match.truth == best.truth][: None if phrase.plural else 1])

    def _subjects(self, phrase: Phrase, scope: Scope | None, loose: bool) -> list[Match]:
        """The things that the phrase picks out; those that it nearly does come with NO and the reason."""
        restrictive = [check for check in phrase.checks if not check.stated]
        structural = [check for check in restrictive if check.type in _STRUCTURAL]
        matches = self._named(phrase, scope, loose, structural)
        for term in phrase.values:
            struck = any(check.value == "struck" for check in phrase.checks)
            matches = [
                m.tested(has_value(self.view, m, term, phrase.kind, struck)) if m.truth and m.thing.parent else m
                for m in matches
            ]
        rest = [c for c in restrictive if c not in structural and c.type not in _SELECTING and c.part != "among"]
        matches = self._checked(matches, rest, phrase, loose)
        for check in restrictive:
            if check.type in _SELECTING or check.part == "among":
                matches = ranked(self.view, phrase, matches, check)
        return matches

    def _named(self, phrase: Phrase, scope: Scope | None, loose: bool, structural: Sequence[Check]) -> list[Match]:
        view = self.view
        scene = as_scene(view, self.naming, phrase, self.spoken) if scope is None else None
        if scene and (scene.truth == YES or phrase.kind == "page"):
            return self._checked([scene], structural, phrase, loose)
        candidates = self.naming.candidates(phrase)
        if loose and phrase.terms and phrase.kind in _KIN:
            kin = self.naming.candidates(_as_kind(phrase, _KIN[phrase.kind]))
            candidates = [*candidates, *(replace(m, truth=MAYBE) for m in kin if m.truth and m.rank[0] >= HINT)]
        if scope:
            candidates = scope.among(candidates)
        if scene:  # a link to the checkout is not a checkout
            candidates = [
                m
                for m in candidates
                if m.rank[0] >= HINT and not view.kinds.is_chrome(m.thing) and not m.thing.within("link", "button")
            ]
            candidates = [m for m in candidates if phrase.kind is None or m.rank[0] > HINT + 1]
        matches = self._checked([m for m in candidates if m.truth], structural, phrase, loose)
        if not any(match.truth == YES for match in matches) and not scene:
            matches += self._by_meaning(phrase, scope, loose, candidates, structural)
        live = [match for match in matches if match.truth]
        if loose:
            return matches
        self.nearest += sorted(
            (m for m in (*matches, *candidates) if not m.truth and m.rank[0]), key=lambda m: m.rank, reverse=True
        )[:3]
        if not live:
            return [scene] if scene and not matches else matches
        depth = 3 if phrase.count or phrase.plural or phrase.quantifier == "all" else 4
        sure = [match for match in live if match.truth == YES] or live
        best = max(match.rank[:depth] for match in sure)
        return _innermost([match for match in live if match.rank[:depth] >= best], phrase)

    def _by_meaning(
        self, phrase: Phrase, scope: Scope | None, loose: bool, candidates: Sequence[Match], structural: Sequence[Check]
    ) -> list[Match]:
        in_scope = scope.holds if scope else lambda _: True
        partial = [
            replace(m, truth=MAYBE, note="has some of these words")
            for m in candidates
            if loose and self._is_partly(phrase, m)
        ]
        worded = by_paraphrase(self.view, phrase, candidates, in_scope, loose)
        self.nearest += sorted(worded, key=lambda match: match.rank, reverse=True)[:3]
        found = self._checked([*partial, *(match for match in worded if match.truth)], structural, phrase, loose)
        if any(match.truth == YES for match in found):
            return found
        whole, kept = _depicted(phrase)
        pictured = in_pictures(self.view, whole, self.spoken, in_scope, loose)
        self.nearest += sorted(pictured, key=lambda match: match.support.score if match.support else 0, reverse=True)[
            :1
        ]
        return [
            *found,
            *self._checked([m for m in pictured if m.truth], [c for c in structural if c in kept], phrase, loose),
        ]

    def _is_partly(self, phrase: Phrase, match: Match) -> bool:
        if not match.missing or match.rank[0] < AROUND or any(term.quoted for term in match.missing):
            return False
        words = [term for term in phrase.terms if not term.light]
        on_it = [term for term, holder in match.anchors if match.thing.holds(holder) and not term.light]
        distinct = any(self.view.page.clashes(term, match.thing) for term in match.missing)
        return 2 * len(on_it) >= len(words) + (phrase.kind is None) and not distinct

    def _checked(self, matches: Sequence[Match], checks: Sequence[Check], phrase: Phrase, loose: bool) -> list[Match]:
        matches = list(matches)
        for check in checks:
            live = [
                m for m in matches if m.truth and not (check.type == "colour" and not check.stated and is_painted_in(m))
            ]
            answers = dict(zip(map(id, live), self.checks.answers(live, check, phrase, loose), strict=True))
            # A heading "Size" cannot be selected, so it is not what "size M is selected" speaks of.
            some_apply = any(answer.applies for answer in answers.values())
            kept = [m for m in matches if id(m) not in answers or answers[id(m)].applies or not some_apply]
            matches = [m.tested(answers[id(m)]) if id(m) in answers else m for m in kept]
        return matches

    def _nothing(self, phrase: Phrase, refused: Sequence[Match]) -> Answer:
        if self._is_unknowable(phrase):
            return Answer(MAYBE, f"a plain image does not tell what is a {phrase.kind}: quote its text instead")
        if refused:
            best = max(refused, key=lambda match: match.rank)
            return replace(_answer(best, [best]), found=best.thing.parent is not None and bool(phrase.has_noun))
        close = max(
            self.nearest, key=lambda m: m.support.margin if m.support else -1 + sum(m.rank[:1]) / 100, default=None
        )
        note = f"nothing matches {quoted(phrase.text or phrase.gist)}" + (
            f"; nearest is {named(close)}" if close else ""
        )
        return Answer(NO, note, (close.thing,) if close else (), close.support if close else None, found=False)

    def _is_unknowable(self, phrase: Phrase) -> bool:
        return not self.view.has_markup and phrase.kind is not None and phrase.kind not in KNOWN_WITHOUT_MARKUP

    def _none(self, phrase: Phrase, scope: Scope | None) -> Answer:
        if not phrase.has_noun:  # "nothing is selected", "nobody is in London"
            phrase = _as_kind(phrase, "item")
        stated = [check for check in phrase.checks if check.stated]
        subjects = [match for match in self.subjects(phrase, scope, True) if match.truth]
        if stated and not subjects and phrase.terms:
            # Things that could not be told by name may still be there, so nothing at all may fit the rest.
            unnamed = replace(phrase, kind="item", terms=[], checks=stated, quantifier="a")
            if (other := self.assess(unnamed, scope, True)).truth:
                return Answer(MAYBE, f"{quoted(phrase.text)} was not found by name, but {other.note}", other.things)
        judged = [match for match in self._checked(subjects, stated, phrase, True) if match.truth]
        if judged:
            best = max(judged, key=lambda match: (match.truth, match.support.score if match.support else 1))
            note = f"saw {named(best)}" if best.truth == YES else f"{named(best)} {best.note or 'may be what is meant'}"
            return Answer(best.truth.opposite, note, (best.thing, *best.others), best.support)
        if self._is_unknowable(phrase):
            return self._nothing(phrase, [])
        for check in phrase.checks:  # the absence of something from a place that is not there proves little
            if (
                check.type in ("in", "of")
                and check.other
                and not any(m.truth for m in self.subjects(check.other, None, False))
            ):
                if (
                    self.assess(replace(phrase, checks=[c for c in phrase.checks if c is not check]), scope).truth
                    != YES
                ):
                    return Answer(MAYBE, f"{quoted(check.other.text)} was not found: name the place as the screen does")
        return Answer(
            YES, f"nothing matches {quoted(phrase.text.removeprefix('no '))}", tuple(m.thing for m in subjects[:5])
        )

    def _count(self, phrase: Phrase, scope: Scope | None, loose: bool) -> Answer:
        assert phrase.count is not None
        comparison, wanted = phrase.count
        written = self._written_count(phrase, scope)
        subjects, all_of_them = countable(self.view, phrase, self.subjects(phrase, scope, False))
        judged = self._checked(subjects, [check for check in phrase.checks if check.stated], phrase, False)
        sure = [match for match in judged if match.truth == YES]
        possible = sum(match.truth > NO for match in judged)
        if written and (written.truth == YES or not sure):
            return written
        if self._is_unknowable(phrase) or not (subjects or (COMPARE[comparison](0, wanted) and phrase.kind)):
            unknown = f"could not tell which things are {quoted(phrase.text)}: name them as the screen does, or as cards or rows"
            return self._nothing(phrase, []) if phrase.kind or not self.nearest else Answer(MAYBE, unknown)
        outcomes = {COMPARE[comparison](count, wanted) for count in range(len(sure), possible + 1)}
        answer: Truth = truth(
            outcomes == {True}, True in outcomes or any(COMPARE[comparison](n, wanted) for n in all_of_them)
        )
        saw = f"{len(sure)}" if possible == len(sure) else f"{len(sure)} to {possible}"
        note = f"saw {saw}" if answer == YES else f"expected {_AMOUNTS[comparison]}{quoted(phrase.text)}, saw {saw}"
        if written and answer == YES and comparison == "=":
            answer, note = MAYBE, f"saw {saw}, but {written.note}"
        if answer == MAYBE and not written:
            note += ": say where they are, or name them more closely"
        return Answer(answer, note, tuple(m.thing for m in sure or subjects), weakest(m.support for m in sure))

    def _written_count(self, phrase: Phrase, scope: Scope | None) -> Answer | None:
        """What the screen itself says their number is, as in "Pending requests 18"; None if it says nothing."""
        assert phrase.count_term is not None
        words = [*phrase.terms, *([replace(phrase.kind_term, kind=None)] if phrase.kind_term else [])]
        adjectives = [check.term for check in phrase.checks if check.term and not check.stated]
        others = [check for check in phrase.checks if not check.term or check.stated]
        label = Phrase(phrase.text, terms=[*words, *adjectives], checks=others, quantifier="a")
        matches = [
            m
            for m in self.naming.candidates(label)
            if (m.truth == YES
            and m.rank[0] > HINT + 1
            and m.thing.own_text)
            or (m.truth == YES
            and m.thing.is_prose
            and m.rank[0] > HINT + 1)
        ]
        matches = [m for m in (scope.among(matches) if scope else matches) if self._states_a_count(m, phrase)]
        matches = [m for m in self._checked(matches, others, label, False) if m.truth == YES]
        tested = [match.tested(has_value(self.view, match, phrase.count_term, None)) for match in matches]
        best = max(tested, key=lambda match: match.truth, default=None)
        return _answer(best, [best]) if best else None

    def _states_a_count(self, match: Match, phrase: Phrase) -> bool:
        thing = match.thing
        if len(thing.wording.content) > 12 or thing.within("columnheader"):
            return False
        places = [at for term, holder in match.anchors for at in thing.wording.find(term)]
        if any(value.type == "number" and 0 < min(places, default=0) - at <= 2 for at, value in thing.wording.values):
            return True
        record = self.view.context.record(thing)
        figures = [
            t for t in self.view.context.around(thing) if t.own_text and len(t.wording.atoms) == 1 and t.wording.values
        ]
        is_caption = len(thing.wording.content) <= len(match.anchors) + 2 and (
            record.texts <= 6 or thing.has("recognised")
        )
        return (
            is_caption
            and bool(figures)
            and (phrase.kind is None or bool(phrase.terms))
            and not self.view.kinds.is_chrome(thing)
        )


def _answer(match: Match, shown: Sequence[Match]) -> Answer:
    things = tuple(dict.fromkeys(thing for m in shown for thing in (m.thing, *m.others)))
    note = _said(match) if match.note or match.truth != YES else f"saw {named(match)}"
    return Answer(match.truth, note, things, weakest(m.support for m in shown))


def _is_general(phrase: Phrase, stated: Sequence[Check]) -> bool:
    """ "The buttons are red" speaks of all of them; "the tabs include Home" does not."""
    return any(
        check.type not in ("has", "is") or (check.other and check.other.kind and not check.other.terms)
        for check in stated
    )


def _is_of_one(check: Check) -> bool:
    return check.type not in ("has", "is", "in")


def _as_kind(phrase: Phrase, kind: str) -> Phrase:
    return replace(phrase, kind=kind, kind_term=None)


def _innermost(matches: list[Match], phrase: Phrase) -> list[Match]:
    """Of a thing and a larger one around it that has the same words, the smaller is meant."""
    if not (phrase.terms or any(check.type == "has" and not check.stated for check in phrase.checks)):
        return matches
    ordered = sorted(matches, key=lambda match: (match.thing.order, -match.thing.end))
    following = [*ordered[1:], None]
    return [
        m
        for m, next_ in zip(ordered, following, strict=True)
        if next_ is None or not m.thing.holds(next_.thing) or next_.truth < m.truth
    ]


def _depicted(phrase: Phrase) -> tuple[Phrase, list[Check]]:
    """The phrase with what it "has" as part of one description, and the checks that are still about the page."""
    parts = [
        c
        for c in phrase.checks
        if not c.stated
        and c.type in ("has", "in")
        and c.other
        and c.other.kind is None
        and not c.negated
        and c.other.quantifier in ("a", "bare")
    ]
    joined = " ".join(
        [phrase.gist, *(f"{'with' if c.type == 'has' else 'in'} {c.other.text}" for c in parts if c.other)]
    )
    terms = [*phrase.terms, *(term for check in parts if check.other for term in check.other.terms)]
    return replace(phrase, gist=joined.strip(), terms=terms), [check for check in phrase.checks if check not in parts]
