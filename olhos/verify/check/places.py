"""Where a thing is: on the screen, in another thing, or against one."""

from __future__ import annotations

from olhos.screen import Box
from olhos.verify.check.truth import MAYBE, NO, YES, Truth, truth
from olhos.verify.page.context import gap, in_one_column, on_one_line

_SLACK = 4  # px by which neighbours may overlap
_CLOSE = 70  # px
_NEAR_EDGE, _FAR_FROM_EDGE = 0.36, 0.47  # shares of the frame, between which people disagree


def in_zone(box: Box, frame: Box, zone: str) -> Truth:
    """`zone` is one or more of top, bottom, left, right, middle, centred and corner."""
    x = (box.centre[0] - frame.x) / frame.width
    y = (box.centre[1] - frame.y) / frame.height
    words = zone.split()
    spans_width = box.width > 0.8 * frame.width
    answers = []
    for word in words:
        if word in ("top", "bottom"):
            answers.append(_near_edge(y if word == "top" else 1 - y, _NEAR_EDGE))
        elif word in ("left", "right"):
            answers.append(
                NO
                if spans_width
                else _near_edge(x if word == "left" else 1 - x, 0.4 if len(words) == 1 else _NEAR_EDGE)
            )
        elif word == "corner":
            answers.append(min(_near_edge(min(x, 1 - x), 0.25), _near_edge(min(y, 1 - y), 0.25)))
        elif word == "middle" and {"left", "right"} & set(words):
            answers.append(truth(abs(y - 0.5) < 0.17))
        else:
            across = truth(abs(x - 0.5) < 0.05, abs(x - 0.5) < 0.12)
            answers.append(
                across if word == "centred" or len(words) > 1 else min(across, truth(abs(y - 0.5) < 0.3, True))
            )
    return min(answers)


def _near_edge(distance: float, limit: float) -> Truth:
    return truth(distance <= limit, distance <= _FAR_FROM_EDGE)


def stands(relation: str, box: Box, other: Box, *, aligned: bool = False, close: bool = False) -> Truth:
    """Whether `box` is above, below, left or right of, before, after, beside or upon the other.

    `aligned` says that the spaces which the two take up are in line, even if their ink is not.
    """
    if relation in ("below", "right", "after"):
        opposite = {"below": "above", "right": "left", "after": "before"}[relation]
        return stands(opposite, other, box, aligned=aligned, close=close)
    above, left = box.bottom <= other.y + _SLACK, box.right <= other.x + _SLACK
    distance = gap(box, other)
    match relation:
        case "above":
            answer = min(truth(above), truth(aligned or in_one_column(box, other), True))
        case "left":
            answer = min(truth(left), truth(aligned or on_one_line(box, other), True))
        case "before":
            answer = (
                truth(left)
                if on_one_line(box, other)
                else truth(above and (in_one_column(box, other) or aligned), above or left)
            )
        case "level":
            return truth(on_one_line(box, other))
        case "beside":
            return truth(distance < 1.5 * _CLOSE and on_one_line(box, other), distance < 3 * _CLOSE)
        case _:
            return truth(box.share_in(other) > 0.5 or other.share_in(box) > 0.5, box.intersection(other))
    return min(answer, YES if not close or distance < _CLOSE else MAYBE)


def between(box: Box, first: Box, second: Box) -> Truth:
    orders = ((first, second), (second, first))
    return max(min(stands(way, a, box), stands(way, box, b)) for way in ("above", "left") for a, b in orders)
