"""One check of a claim, put to each thing that its subject names."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from olhos.plain import quoted
from olhos.screen import FIELD_ROLES
from olhos.verify.check.truth import MAYBE, NO, YES
from olhos.verify.judge.checks import appearance, belonging, position
from olhos.verify.judge.checks.question import Question
from olhos.verify.judge.view import Answer, Match
from olhos.verify.language.wording import Term
from olhos.verify.page.things import Thing
from olhos.verify.read.claims import Check, CheckType, Phrase

if TYPE_CHECKING:
    from olhos.verify.judge.finder import Finder

_ASKERS: dict[CheckType, Callable[[Question], Answer]] = {
    "state": appearance.state,
    "colour": appearance.colour,
    "size": appearance.size,
    "zone": position.zone,
    "ordinal": position.ordinal,
    "relation": position.relation,
    "in": belonging.lies_in,
    "of": belonging.lies_in,
    "has": belonging.has,
    "is": belonging.equals,
}


def answers_to(check: Check, matches: Sequence[Match], phrase: Phrase, finder: Finder, loose: bool) -> list[Answer]:
    if check.type == "per_row":
        return [position.layout([match.thing for match in matches], check)] * len(matches)
    if check.other and check.other.count and check.type not in ("has", "is"):
        counted = finder.assess(check.other)
        if counted.truth != YES:
            return [replace(counted, truth=MAYBE if check.negated or loose else counted.truth)] * len(matches)
    questions = (Question(finder, match, check, phrase, loose != check.negated) for match in matches)
    answers = [_or_its_word(question, _ASKERS[check.type](question)) for question in questions]
    return [_opposite(answer, check) for answer in answers] if check.negated else answers


def _opposite(answer: Answer, check: Check) -> Answer:
    note = answer.note or f"does fit {quoted(check.other.text if check.other else check.value)}"
    return replace(answer, truth=answer.truth.opposite, note=note, support=answer.support if answer.truth else None)


def _or_its_word(question: Question, answer: Answer) -> Answer:
    """ "Active" and "Open" are as often a text in the thing's row as a state of the thing."""
    thing, check, context = question.thing, question.check, question.view.context
    if answer.truth == YES or check.term is None or thing.parent is None:
        return answer
    is_control = thing.role in FIELD_ROLES or thing.within("button") is not None
    if check.stated and (is_control or check.type not in ("state", "colour")):
        return answer
    near = context.around(thing) if check.stated or thing.texts > 1 else thing.subtree()
    holders = question.view.page.holders(check.term)
    if holder := next((h for h in holders if h in near and _says_so(h, check.term, thing, check.stated)), None):
        return Answer(YES, things=(holder,))
    if holders and check.stated and not answer.applies and context.is_repeated(context.record(thing)):
        return Answer(NO, f"is not shown as {check.term.text}")
    return answer


def _says_so(holder: Thing, word: Term, thing: Thing, stated: bool) -> bool:
    wording = holder.wording
    stands_alone = len(wording.content) <= (1 if stated else 5) or holder.block is thing.block
    if not stands_alone or any(map(wording.negates, wording.find(word))):
        return False
    if stated:  # a button "Open" does not say that its row is
        return bool(holder.region.text) and not holder.within("button", "link", "label", "columnheader")
    return bool(holder.region.text or holder.naming.find(word))
