"""What a resting mouse has done to one of two screens. It is excused only if the styles beneath it are the same."""

from collections.abc import Iterator, Sequence

from olhos.drift.result import Change
from olhos.elements import and_above, selector_of, style_of
from olhos.screen import Box, Screen

_RING = 6  # px, for a lift or an outline
_SHADOW = 32


def without_hover(changes: Sequence[Change], reference: Screen, screen: Screen) -> list[Change]:
    boxes = [*_hovered(reference, screen), *_hovered(screen, reference)]
    restyled = {selector_of(each, number) for each in (reference, screen) for number in each.mouse.restyles}

    def is_hover(change: Change) -> bool:
        is_paint = change.kind in ("colour", "restyled") and change.selector in restyled
        reach = _RING if change.meaningful else _SHADOW
        return (is_paint or not (change.meaningful or change.kind == "text")) and any(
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
        cause = next((each for each in and_above(one, number) if each in one.mouse.over), None)
        twin, element = theirs.get(selector_of(one, number)), one.elements[number]
        if twin is None or cause is None or selector_of(one, cause) in pointed_there or element.parent in restyled:
            continue
        if element.box and _styles_in(one, number) == _styles_in(other, twin):
            yield Box.around([element.box, other.elements[twin].box or element.box])


def _styles_in(screen: Screen, top: int) -> list[dict[str, str]]:
    """Of all that lies on the element. A pseudo-element's own is the hovered one, so what it inherits is left out."""
    box, styles = screen.elements[top].box, []
    for element in screen.elements:
        if box and element.box and element.box.share_in(box.grown(_RING)) > 0.5 and element.box.area <= box.area + 1:
            style = style_of(screen, element)
            styles.append(style | {"color": ""} if element.name.startswith("::") and element.parent == top else style)
    return styles
