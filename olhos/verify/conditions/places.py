"""Where a thing is: on the screen, in another thing, or against one."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from olhos.claims import Selector
from olhos.perceive import Thing
from olhos.perceive.geometry import gap, in_one_column, on_one_line
from olhos.perceive.things import in_order, inside
from olhos.screen import Box
from olhos.truth import NO, Truth, agreed, truth
from olhos.verify.evaluator import Evaluator, Family, describe
from olhos.verify.measurement import Measurement

_SLACK = 4  # px by which neighbours may overlap
_CLOSE = 105  # px
_NEAR_EDGE, _FAR_FROM_EDGE = 0.36, 0.47  # shares of the frame, between which people disagree
_OPPOSITES = {"below": "above", "right_of": "left_of", "after": "before"}
_MOST_LANDMARKS = 50


def in_zone(box: Box, frame: Box, zone: str) -> Truth:
    x = (box.centre[0] - frame.x) / frame.width
    y = (box.centre[1] - frame.y) / frame.height
    words, answers = zone.split(), []
    for word in words:
        if word in ("top", "bottom"):
            answers.append(_near_edge(y if word == "top" else 1 - y, _NEAR_EDGE))
        elif word in ("left", "right"):
            limit = 0.4 if len(words) == 1 else _NEAR_EDGE
            answers.append(NO if box.width > 0.8 * frame.width else _near_edge(x if word == "left" else 1 - x, limit))
        elif word == "corner":
            answers.append(min(_near_edge(min(x, 1 - x), 0.25), _near_edge(min(y, 1 - y), 0.25)))
        elif word == "middle" and {"left", "right"} & set(words):
            answers.append(truth(abs(y - 0.5) < 0.17))
        else:
            across = truth(abs(x - 0.5) < 0.05, abs(x - 0.5) < 0.12)
            answers.append(across if zone != "middle" else min(across, truth(abs(y - 0.5) < 0.3, True)))
    return min(answers)


def _near_edge(distance: float, limit: float) -> Truth:
    return truth(distance <= limit, distance <= _FAR_FROM_EDGE)


def stands(relation: str, thing: Thing, other: Thing) -> Truth:
    if relation in _OPPOSITES:
        return stands(_OPPOSITES[relation], other, thing)
    one, two = thing.ink, other.ink
    above, left = one.bottom <= two.y + _SLACK, one.right <= two.x + _SLACK
    # The spaces that two things take up may be in line although their ink is not.
    column = any(in_one_column(a.box, b.box) for a in _up_to(thing, other) for b in _up_to(other, thing))
    line = any(on_one_line(a.box, b.box) for a in _up_to(thing, other) for b in _up_to(other, thing))
    match relation:
        case "above":
            return min(truth(above), truth(column, True))
        case "left_of":
            return min(truth(left), truth(line, True))
        case "before":
            return truth(left) if on_one_line(one, two) else truth(above and column, above or left)
        case "beside":
            distance = gap(one, two)
            return truth(
                on_one_line(one, two) and (distance < _CLOSE or gap(thing.box, other.box) < 30),
                line or distance < _CLOSE,
            )
    is_on_top = thing.region.layer >= other.region.layer
    return truth(is_on_top and max(one.share_in(two), two.share_in(one)) > 0.5, one.intersection(two))


def _up_to(thing: Thing, other: Thing) -> list[Thing]:
    return [thing, *(above for above in thing.ancestors(6) if not above.holds(other))]


def _nearest_kin(thing: Thing, others: Sequence[Thing]) -> list[Thing]:
    """Of several landmarks, those in the thing's own row or card: each name is under its own portrait."""
    for above in thing.ancestors():
        if kin := [other for other in inside(others, above)[:_MOST_LANDMARKS] if other is not thing]:
            return kin
    return [other for other in others[:_MOST_LANDMARKS] if other is not thing]


def _against(relation: str, evaluator: Evaluator, thing: Thing, other: Selector, edge: str = "") -> Measurement:
    if not (found := evaluator.subject(other)).sure:
        return evaluator.missing(other, found)
    if not (kin := _nearest_kin(thing, found.sure)):
        return Measurement(NO, "is that very thing")
    answer = agreed(_aligned(thing.ink, k.ink, edge) if edge else stands(relation, thing, k) for k in kin)
    return Measurement(answer, f"is at {thing.ink}, and {describe(kin[0])} at {kin[0].ink}", kin[:1])


def _aligned(one: Box, two: Box, edge: str) -> Truth:
    def line(box: Box) -> float:
        lines = {"left": box.x, "right": box.right, "top": box.y, "bottom": box.bottom}
        return (lines | dict(zip(("centre", "middle"), box.centre, strict=True)))[edge]

    return truth(abs(line(one) - line(two)) <= 2, abs(line(one) - line(two)) <= 6)


def at(evaluator: Evaluator, thing: Thing, zone: str, frame: Selector | None = None) -> Measurement:
    frames = [evaluator.page.root]
    if frame is not None:
        if not (found := evaluator.subject(frame)).sure:
            return evaluator.missing(frame, found)
        frames = [each for each in found.sure if thing.ink.share_in(each.box) > 0.5]
    answer = agreed(in_zone(thing.ink, each.box, zone) for each in frames) if frames else NO
    return Measurement(answer, f"is at {thing.ink}" + "".join(f" in {each.box}" for each in frames[:1]))


def nth(sure: list[Thing], doubtful: list[Thing], place: int) -> tuple[list[Thing], list[Thing]]:
    """In the order in which they are seen, which CSS can make another than that of the markup."""
    picks = [
        seen_in_order(things)[place - (place > 0) :][:1] if abs(place) <= len(things) else []
        for things in (sure, sure + doubtful)
    ]
    return (picks[0], []) if picks[0] == picks[1] else ([], picks[0] + picks[1])


def lines_of(things: Sequence[Thing]) -> list[list[Thing]]:
    lines: list[list[Thing]] = []
    for thing in sorted(in_order(things), key=lambda each: each.box.y):
        if lines and on_one_line(lines[-1][0].box, thing.box):
            lines[-1].append(thing)
        else:
            lines.append([thing])
    return [sorted(line, key=lambda each: each.box.x) for line in lines]


def seen_in_order(things: Sequence[Thing]) -> list[Thing]:
    if things and things[0].role == "bar":
        return sorted(things, key=lambda bar: bar.order)  # chart by chart, from the left or from the top
    return [thing for line in lines_of(things) for thing in line]


_RELATIONS = ("above", "below", "left_of", "right_of", "beside", "before", "after", "over", "aligned")
FAMILY = Family({"at": at, **{relation: partial(_against, relation) for relation in _RELATIONS}}, {"nth": nth})
