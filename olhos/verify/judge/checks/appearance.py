"""Checks of how a thing looks: its state, colour and size."""

from __future__ import annotations

from dataclasses import replace

from olhos.verify.check.colours import TRACE_OF_COLOUR, has_colour, share_of
from olhos.verify.check.states import is_sorted
from olhos.verify.check.truth import MAYBE, NO, YES, agreed, truth
from olhos.verify.judge.checks.question import Question
from olhos.verify.judge.view import Answer
from olhos.verify.page.things import Thing

_IS = {YES: "is", MAYBE: "is not plainly", NO: "is not"}


def state(question: Question) -> Answer:
    check = question.check
    if check.value in ("sorted", "ascending", "descending"):
        columns = _sorted_columns(question)
        in_order = agreed([is_sorted(column, check.value) for column in columns])
        return Answer(in_order, f"{_IS[in_order]} {check.value}", tuple(columns))
    answer = question.view.states.of(question.thing, check.value)
    if answer is None:
        unknown = MAYBE if check.stated or not question.phrase.kind else NO
        return Answer(unknown, f"does not show whether it is {check.value}", applies=False)
    return Answer(answer, f"{_IS[answer]} {check.value}")


def _sorted_columns(question: Question) -> list[Thing]:
    if by := question.check.other:
        terms = [*by.terms, by.kind_term] if by.kind_term and by.kind != "column" else by.terms
        return [m.thing for m in question.objects(replace(by, kind="column", terms=terms)) if m.thing.members]
    if question.thing.role == "column":
        return [question.thing]
    table = question.thing.within("table") or question.thing
    columns = [column for column in question.view.kinds.sure("column") if column.members and table.holds(column)]
    return [column for column in columns if column.members[0].region.states & {"ascending", "descending"}]


def colour(question: Question) -> Answer:
    thing, check, phrase, kinds = question.thing, question.check, question.phrase, question.view.kinds
    part = check.part or phrase.part
    if thing.parent is None and kinds.main_area.style.background:
        thing = kinds.main_area
    if thing.role == "image" and not check.stated and not phrase.kind:  # "a yellow submarine"
        return Answer(truth(share_of(thing, check.value) > TRACE_OF_COLOUR), f"has no {check.value} in it")
    if thing.role == "image" and part == "behind":
        return Answer(truth(share_of(thing, check.value) > 0.3), f"is not mostly {check.value}")
    if not part and phrase.kind == "text" and not kinds.inside(thing, "badge"):
        part = "text"
    return Answer(*has_colour(thing, check.value, part))


def size(question: Question) -> Answer:
    large = question.check.value == "large" and question.thing.font_size >= 1.5 * question.view.kinds.usual_font
    return Answer(YES) if large else Answer(MAYBE, "has no size that words can fix: say where it is instead")
