"""What a resting mouse has done to one of two screens. It is excused only if the styles beneath it are the same."""

from collections.abc import Iterator, Sequence

from olhos.drift.result import Change
from olhos.elements import selector_of, style_of
from olhos.screen import PICTURE_ROLES, Box, Screen

_RING = 6  # px, for a lift or an outline
_SHADOW = 32


def without_hover(changes: Sequence[Change], reference: Screen, screen: Screen) -> list[Change]:
    boxes = [*_hovered(reference, screen), *_hovered(screen, reference)]
    pictures = (
        [r.box for r in screen.regions if r.role in PICTURE_ROLES and r.tag in ("img", "canvas")] if boxes else []
    )

    def is_hover(change: Change) -> bool:
        is_paint = change.kind in ("colour", "restyled") and not any(change.box.share_in(p) > 0.9 for p in pictures)
        reach = _RING if change.meaningful else _SHADOW
        return (is_paint or (not change.meaningful and change.kind != "text")) and any(
            change.box.share_in(box.grown(reach)) > 0.99 for box in boxes
        )

    return [change for change in changes if not is_hover(change)]


def _hovered(one: Screen, other: Screen) -> Iterator[Box]:
    """The elements that the mouse restyles on one screen and is not over on the other."""
    if not one.mouse.restyles:
        return
    names = {one.elements[number].name for number in one.mouse.restyles}
    theirs = {selector_of(other, n): n for n, element in enumerate(other.elements) if element.name in names}
    restyled, pointed_there = set(one.mouse.restyles), {selector_of(other, number) for number in other.mouse.over}
    for number in one.mouse.restyles:
        cause = next((each for each in _and_above(one, number) if each in one.mouse.over), None)
        twin, element = theirs.get(selector_of(one, number)), one.elements[number]
        if twin is None or cause is None or selector_of(one, cause) in pointed_there or element.parent in restyled:
            continue
        if element.box and _styles_in(one, number) == _styles_in(other, twin):
            yield Box.around([element.box, other.elements[twin].box or element.box])


def _and_above(screen: Screen, number: int | None) -> Iterator[int]:
    while number is not None:
        yield number
        number = screen.elements[number].parent


def _styles_in(screen: Screen, top: int) -> list[dict[str, str]]:
    inside = {top: style_of(screen, screen.elements[top])}
    for number, element in enumerate(screen.elements[top + 1 :], top + 1):
        if element.parent in inside and not element.name.startswith("::"):
            inside[number] = style_of(screen, element)
    return list(inside.values())
