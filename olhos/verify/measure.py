"""A claim on a page to yes, no or maybe."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from olhos.claims import Claim, Condition, Selector, all_of, at_least, equals
from olhos.claims.conditions import COMPARISONS
from olhos.perceive import Page, Thing
from olhos.perceive.records import record_of
from olhos.perceive.tables import header_of, shared_cells
from olhos.perceive.things import inside
from olhos.plain import quoted
from olhos.screen import PROBLEM_KINDS, Region
from olhos.truth import MAYBE, NO, YES, agreed, truth
from olhos.values import COMPARE, holds_words
from olhos.verify.address import url_meets
from olhos.verify.blind_spots import awaited, blind_spot
from olhos.verify.conditions.amounts import reading_of, sort_keys
from olhos.verify.conditions.parts import how_many
from olhos.verify.conditions.places import lines_of, seen_in_order
from olhos.verify.evaluator import Evaluator, Found, describe
from olhos.verify.meaning.scenes import scene_score
from olhos.verify.meaning.thresholds import Support
from olhos.verify.measurement import Measurement, conjunction, disjunction, together, weakest
from olhos.verify.naming import is_named, keeps_to_the_window

_OF_THE_WHOLE = frozenset({"has", "not_", "empty", "matches", "every", "ordered", *COMPARISONS})
_OF_A_BLANK_SCREEN = frozenset({"the", "screen", "window", "empty", "colour", "monochrome", "not_"})


def measure(evaluator: Evaluator, claim: Claim) -> Measurement:
    arguments: Any = claim.arguments
    answer = _CLAIMS[claim.head](evaluator, *arguments)
    if not isinstance(subject := arguments[0], Selector):
        return answer
    page = evaluator.page
    is_of_the_screen = {term.head for term in claim.walk()} <= _OF_A_BLANK_SCREEN
    if set(answer.things) <= {page.root} and not is_of_the_screen and page.is_blank:
        return Measurement(MAYBE, "the screen is blank", missing=True)
    if (
        not page.screen.beyond
        or subject.head in PROBLEM_KINDS
        or keeps_to_the_window(subject)
        or _is_settled(evaluator, claim, answer)
    ):
        return answer
    assert evaluator.beyond
    whole = measure(evaluator.beyond, claim)
    if (whole.truth, whole.missing) == (answer.truth, answer.missing):
        return answer
    cure = next(spot.note for spot in page.screen.blind_spots if spot.laid_out)
    note = f"{answer.note}, but what is out of sight may change that, as {cure}"
    return replace(answer, truth=MAYBE, note=note, missing=False)


def _is_settled(evaluator: Evaluator, claim: Claim, answer: Measurement) -> bool:
    """Whether it rests on things that show whole, so that more things cannot change it."""
    if answer.truth == MAYBE:
        return not answer.missing
    subject = claim.arguments[0]
    assert isinstance(subject, Selector)
    by_example = {"exists": YES, "absent": NO, "every": NO, "ordered": NO}.get(claim.head) == answer.truth
    goes_on = any(thing.is_cut or thing.members or thing is evaluator.page.root for thing in answer.things)
    heads = {term.head for term in claim.walk()}
    if answer.truth == NO and claim.head in ("the", "every") and "fully_visible" in heads:
        return True  # to be cut by the window is what it tests
    if not heads.isdisjoint(evaluator.rankings) or (goes_on and not (by_example and heads.isdisjoint(_OF_THE_WHOLE))):
        return False
    return by_example or (claim.head == "the" and is_named(subject))


def exists(evaluator: Evaluator, things: Selector) -> Measurement:
    found = evaluator.select(things)
    answer = how_many(evaluator, things, found, at_least(1))
    if answer.truth == YES:
        return replace(answer, note=f"saw {_listed(found.sure)}")
    if found.sure:  # but broken
        return answer
    missing = evaluator.missing(things, found)
    if found.lacking or found.doubtful or not missing.missing:
        return missing
    note = missing.note + answer.note.removeprefix("saw 0")
    return replace(missing, truth=answer.truth, note=note, missing=answer.truth == NO)


def absent(evaluator: Evaluator, things: Selector) -> Measurement:
    found = evaluator.select(things)
    answer = how_many(evaluator, things, found, 0)
    if found.sure and answer.truth == NO:
        return replace(answer, note=f"expected no {things}, saw {_listed(found.sure)}")
    if found.lacking or found.doubtful:
        return evaluator.missing(things, found)
    return replace(answer, note=answer.note.replace("saw 0", f"saw no {things}", 1))


def count(evaluator: Evaluator, things: Selector, number: int | Condition) -> Measurement:
    answer = how_many(evaluator, things, found := evaluator.subject(things), number)
    if found.lacking:
        return answer
    near = evaluator.missing(things, found).near if answer.missing else ()
    return replace(answer, note=f"expected {number} × {things}, {answer.note}", near=near)


def per_row(evaluator: Evaluator, things: Selector, number: int | Condition) -> Measurement:
    found = evaluator.subject(things)
    if not found.sure or found.doubtful:
        return evaluator.missing(things, found)
    lines = lines_of(found.sure)
    full = lines[:-1] if len(lines) > 1 and len(lines[-1]) < len(lines[0]) else lines
    answers = (how_many(evaluator, things, replace(found, sure=line, places=line), number).truth for line in full)
    return Measurement(min(answers), f"saw lines of {', '.join(str(len(line)) for line in lines[:8])}", found.sure)


def _tested(
    evaluator: Evaluator, selector: Selector, things: Sequence[Thing], conditions: Sequence[Condition]
) -> dict[Thing, Measurement]:
    """Each thing's answer. A ranking is claimed among the others of the thing's kind in its place."""
    places = [each for each in selector.conditions if each.head == "inside"]

    def test(thing: Thing, condition: Condition) -> Measurement:
        if condition.head not in evaluator.rankings:
            return evaluator.test(thing, condition, (selector, *conditions))
        found = evaluator.select(Selector(selector.head, (*places, condition)))
        is_it = thing in found.sure
        note = f"is {condition}" if is_it else f"is not {condition}, which is {_listed(found.sure) or 'unclear'}"
        return Measurement(truth(is_it and len(found.sure) == 1, is_it or not found.sure), note)

    answers = {thing: conjunction(test(thing, condition) for condition in conditions) for thing in things}
    return {thing: replace(answer, things=[thing, *answer.things]) for thing, answer in answers.items()}


def _told(answer: Measurement, conditions: Sequence[Condition]) -> Measurement:
    expected = conditions[0] if len(conditions) == 1 else all_of(*conditions)
    seen = answer.note if answer.missing else f"{describe(answer.things[0])} {answer.note}"
    return replace(answer, note=f"expected {expected}, but {seen}" if answer.truth == NO else seen)


def the(evaluator: Evaluator, thing: Selector, *conditions: Condition) -> Measurement:
    if not (found := evaluator.subject(thing)).sure:
        return evaluator.missing(thing, found)
    answers = list(_tested(evaluator, thing, _most_about(thing, found.sure), conditions).values())
    answers = [answer for answer in answers if answer.applies] or answers
    if len({answer.truth for answer in answers}) > 1:
        return Measurement(
            MAYBE, f"{thing} fits several things that differ ({_listed(found.sure)}): say which", found.sure
        )
    support = weakest([found.support(), *(answer.support for answer in answers)])
    things = list(dict.fromkeys(each for answer in answers for each in answer.things))
    answer = replace(_told(answers[0], conditions), things=things, support=support)
    heads = {term.head for condition in conditions for term in condition.walk()}
    is_a_lack = "not_" in heads or ("empty" in heads and not all(each.fields for each in found.sure))
    return _unless_working(evaluator, answer) if is_a_lack else answer


def _unless_working(evaluator: Evaluator, answer: Measurement) -> Measurement:
    """What a page lacks, it may show once it has its answer."""
    why = awaited(evaluator.page) if answer.truth == YES else ""
    return replace(answer, truth=MAYBE, note=f"{answer.note}, but {why}") if why else answer


def _most_about(selector: Selector, things: list[Thing]) -> list[Thing]:
    """Words in a thing's own row or card say more than the same words in a title over many."""
    for words in (str(each.arguments[0]) for each in selector.conditions if each.head == "about" and things[1:]):
        own = (record_of(thing) for thing in things)
        things = [t for t, record in zip(things, own, strict=True) if holds_words(record.text, words) == YES] or things
    return things


def every(evaluator: Evaluator, things: Selector, *conditions: Condition) -> Measurement:
    if not (found := evaluator.subject(things, keep_chrome=True)).sure:
        return evaluator.missing(things, found)
    answers = _tested(evaluator, things, [*found.sure, *found.doubtful], conditions)
    # What the window cuts off has parts missing. Unless the claim keeps to the window, it is judged with the rest.
    cut = [t for t, answer in answers.items() if answer.truth == MAYBE and t.is_cut and t.region.clipped_by is None]
    cut = cut if len(cut) < len(found.sure) else []
    doubtful, left_out = set(found.doubtful), set(cut)
    judged = [
        replace(answer, truth=max(answer.truth, MAYBE)) if thing in doubtful else answer
        for thing, answer in answers.items()
        if thing not in left_out
    ]
    if (worst := min(judged, key=lambda answer: answer.truth)).truth != YES:
        return _told(worst, conditions)
    spot, beyond = blind_spot(evaluator.page, things, found.places)
    spot = spot or _row_without(evaluator, things, found)
    limits = "; ".join(filter(None, (f"{len(cut)} cut off by the window" * bool(cut), beyond)))
    note = (
        f"it holds of the {len(judged)} that show, but {spot}" if spot else f"it holds of all {len(judged)} × {things}"
    )
    return Measurement(
        truth(not spot, True), note + f" ({limits})" * bool(limits), found.sure, together(judged).support
    )


def _row_without(evaluator: Evaluator, cells: Selector, found: Found) -> str:
    """What is said of a whole column is said of each row, and one may have no cell in it."""
    if cells.head != "cell" or cells.name is None:
        return ""
    named = set(evaluator.select(Selector("cell", (cells.name,))).sure)
    tables = {cell.within("table") for cell in found.sure if header_of(cell)}
    for row in (row for place in found.places for row in inside(evaluator.page.sure("row"), place)):
        if row.within("table") in tables and not row.is_cut and named.isdisjoint((*row.children, *shared_cells(row))):
            return f"{describe(row)} has no {cells}"
    return ""


def ordered(evaluator: Evaluator, things: Selector, direction: str) -> Measurement:
    found = evaluator.subject(things)
    if not found.sure or found.doubtful:
        return evaluator.missing(things, found)
    listed = [thing for thing in seen_in_order(found.sure) if any(reading_of(thing) or ()) or thing.role == "bar"]
    ways = [keys for keys in sort_keys(listed) if len(set(keys)) > 1]
    if not ways:
        return Measurement(MAYBE, f"{_listed(listed)} are too few or too unlike to have an order", listed)
    in_turn = COMPARE["at_most" if direction == "ascending" else "at_least"]
    breaks = [next((at for at, pair in enumerate(pairwise(keys)) if not in_turn(*pair)), None) for keys in ways]
    answer = agreed(truth(at is None) for at in breaks)
    if (at := next((each for each in breaks if each is not None), None)) is not None:
        return Measurement(answer, f"expected {direction}, saw {_listed(listed[at : at + 2])}", listed[at : at + 2])
    spot = blind_spot(evaluator.page, things, found.places)[0] or _row_without(evaluator, things, found)
    return Measurement(
        truth(not spot, True), f"the {len(listed)} that show are {direction}" + f", but {spot}" * bool(spot), listed
    )


def titled(evaluator: Evaluator, wanted: str | Condition) -> Measurement:
    screen = evaluator.page.screen
    if screen.source == "image":
        return Measurement(MAYBE, "a plain image has no document's title: give the page itself")
    title = Page(replace(screen, regions=(Region(0, None, "text", screen.box, screen.title),), blind_spots=())).things[
        -1
    ]
    answer = evaluator.test(title, equals(wanted) if isinstance(wanted, str) else wanted)
    return replace(answer, note=f"the document's title is {quoted(screen.title)}")


def url(evaluator: Evaluator, wanted: str | Condition) -> Measurement:
    if not (address := evaluator.page.screen.url):
        return Measurement(MAYBE, "this capture has no address: give the page itself")
    answer = url_meets(address, equals(wanted) if isinstance(wanted, str) else wanted)
    return Measurement(answer, f"the URL is {quoted(address, 200)}")


def looks_like(evaluator: Evaluator, description: str, *rivals: str) -> Measurement:
    if evaluator.page.screen.is_blank:
        return Measurement(NO, "the screen is blank", missing=True)
    score, likeliest = scene_score(evaluator.page, description, rivals, evaluator.encoder)
    support = Support("scene", round(score, 4), 0.5) if rivals else evaluator.thresholds.support("scene", score)
    answer = truth(support.margin > 0, not rivals and score >= evaluator.thresholds["scene"].floor)
    note = f"the screen looks {f'like {quoted(description)}' if answer == YES else f'most like {quoted(likeliest)}'}"
    return Measurement(answer, note, [evaluator.page.root], support, missing=answer == NO)


def _agreed(evaluator: Evaluator, *readings: Claim) -> Measurement:
    answers = [measure(evaluator, reading) for reading in readings]
    if len({answer.truth for answer in answers}) == 1:
        return together(answers)
    return Measurement(
        MAYBE, f"it reads in ways that disagree ({together(answers).note}): give the claim that you mean"
    )


def _denied(evaluator: Evaluator, claim: Claim) -> Measurement:
    return _unless_working(evaluator, measure(evaluator, claim).opposite)


def _cheapest_first(claims: Sequence[Claim]) -> list[Claim]:
    return sorted(claims, key=lambda claim: any(t.head in ("means", "depicts", "looks_like") for t in claim.walk()))


def _listed(things: Sequence[Thing]) -> str:
    return ", ".join(map(describe, things[:3])) + f" and {len(things) - 3} more" * (len(things) > 3)


_CLAIMS: dict[str, Callable[..., Measurement]] = {
    **{each.__name__: each for each in (exists, absent, count, per_row, the, every, ordered, titled, url, looks_like)},
    "all_of": lambda evaluator, *claims: conjunction(measure(evaluator, each) for each in _cheapest_first(claims)),
    "any_of": lambda evaluator, *claims: disjunction(measure(evaluator, each) for each in _cheapest_first(claims)),
    "not_": _denied,
    "agreed": _agreed,
    "cannot": lambda _, why: Measurement(MAYBE, why),
}
