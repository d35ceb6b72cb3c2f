"""Whether there are so many of something: counted, or as the screen itself states it."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from olhos.plain import quoted
from olhos.verify.check.truth import MAYBE, NO, YES, truth
from olhos.verify.judge.choosing import countable, lines_of
from olhos.verify.judge.likeness import PICTURE_KINDS
from olhos.verify.judge.scope import Scope
from olhos.verify.judge.values import has_value
from olhos.verify.judge.view import Answer, Match, View, answer_from, weakest
from olhos.verify.judge.words import LABEL
from olhos.verify.language.atoms import COMPARE
from olhos.verify.read.claims import Phrase

if TYPE_CHECKING:
    from olhos.verify.judge.finder import Finder

_AMOUNTS = {"=": "", ">": "more than ", "<": "fewer than ", ">=": "at least ", "<=": "at most "}


def has_count(finder: Finder, phrase: Phrase, scope: Scope | None) -> Answer:
    assert phrase.count is not None
    comparison, wanted = phrase.count
    holds = COMPARE[comparison]
    if each := [check for check in phrase.checks if check.type == "per_row" and check.value == "each"]:
        return _in_each_row(finder, replace(phrase, checks=[c for c in phrase.checks if c not in each]), scope)
    written = _written_count(finder, phrase, scope)
    subjects, other_counts = countable(finder.view, phrase, finder.subjects(phrase, scope, False))
    judged = finder.checked(subjects, phrase.stated, phrase, False)
    sure = [match for match in judged if match.truth == YES]
    possible = sum(match.truth > NO for match in judged)
    if written and (written.truth == YES or not sure):
        return written
    if finder.is_unknowable(phrase) or not (subjects or (holds(0, wanted) and phrase.kind)):
        advice = f"could not tell which things are {quoted(phrase.text)}: name them as cards or rows"
        return finder.nothing(phrase, []) if phrase.kind or not finder.nearest else Answer(MAYBE, advice)
    if any(match.support and match.support.basis == "picture" for match in sure) and phrase.kind not in PICTURE_KINDS:
        return Answer(MAYBE, "what a picture shows cannot be counted: leave the number out", (sure[0].thing,))
    outcomes = {holds(count, wanted) for count in range(len(sure), possible + 1)}
    answer = truth(outcomes == {True}, True in outcomes or any(holds(count, wanted) for count in other_counts))
    saw = f"saw {len(sure)}" if possible == len(sure) else f"saw {len(sure)} to {possible}"
    note = saw if answer == YES else f"expected {_AMOUNTS[comparison]}{quoted(phrase.text)}, {saw}"
    if answer == YES and comparison == "=":
        note = f"saw {phrase.text}"
    if written and answer == YES and comparison == "=":  # two exact counts of one thing are never both confirmed
        return Answer(MAYBE, f"{saw}, but {written.note}: quote that text, or count rows or cards", written.things)
    if answer == MAYBE:
        note += ": say where they are, or name them more closely"
    return Answer(answer, note, tuple(m.thing for m in sure or subjects), weakest(m.support for m in sure))


def _in_each_row(finder: Finder, phrase: Phrase, scope: Scope | None) -> Answer:
    assert phrase.count is not None
    comparison, wanted = phrase.count
    subjects, _ = countable(finder.view, phrase, finder.subjects(phrase, scope, False))
    things = [m.thing for m in finder.checked(subjects, phrase.stated, phrase, False) if m.truth == YES]
    if not things:
        return finder.nothing(phrase, [])
    sizes = [len(line) for line in lines_of(things)]
    fits = [COMPARE[comparison](size, wanted) for size in sizes[:-1] or sizes]  # the last row may be short
    return Answer(truth(all(fits), any(fits)), f"saw rows of {', '.join(map(str, sizes[:10]))}", tuple(things))


def _written_count(finder: Finder, phrase: Phrase, scope: Scope | None) -> Answer | None:
    """What the screen itself says their number is, as in "Pending requests 18"; None if it says nothing."""
    assert phrase.count_term is not None
    words = [*phrase.terms, *([replace(phrase.kind_term, kind=None)] if phrase.kind_term else [])]
    adjectives = [check.term for check in phrase.checks if check.term and not check.stated]
    others = [check for check in phrase.checks if not check.term or check.stated]
    label = Phrase(phrase.text, terms=[*words, *adjectives], checks=others, quantifier="a")
    matches = [m for m in finder.naming.candidates(label) if m.truth == YES and m.rank[0] > LABEL and m.thing.is_prose]
    matches = [m for m in (scope.among(matches) if scope else matches) if _states_a_count(finder.view, m, phrase)]
    matches = [m for m in finder.checked(matches, others, label, False) if m.truth == YES]
    tested = [match.tested(has_value(finder.view, match, phrase.count_term, None)) for match in matches]
    best = max(tested, key=lambda match: match.truth, default=None)
    return answer_from(best, [best]) if best else None


def _states_a_count(view: View, match: Match, phrase: Phrase) -> bool:
    thing = match.thing
    if len(thing.wording.content) > 12 or thing.within("columnheader"):
        return False
    first = min((at for term, _ in match.anchors for at in thing.wording.find(term)), default=0)
    is_tally = len(thing.wording.atoms) == len(match.anchors) + 1 and thing.text.endswith(")")  # "Comments (5)"
    if any(value.type == "number" and (is_tally or 0 < first - at <= 2) for at, value in thing.wording.values):
        return True
    figures = [t for t in view.context.around(thing) if t.own_text and len(t.wording.atoms) == 1 and t.wording.values]
    is_alone = view.context.record(thing).texts <= 6 or thing.has("recognised")
    is_caption = is_alone and len(thing.wording.content) <= len(match.anchors) + 2 and not view.kinds.is_chrome(thing)
    return is_caption and bool(figures) and (phrase.kind is None or bool(phrase.terms))
