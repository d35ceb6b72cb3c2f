"""Things that run into each other while both still show."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from olhos.audit.geometry import LEAST, depth, meeting
from olhos.audit.ink import CAP_HEIGHT, em
from olhos.audit.intent import is_watermark, popup_over
from olhos.audit.layout import Layout, floats, is_fixed, is_pinned, is_round, paints, whole
from olhos.audit.result import Finding
from olhos.screen import CONTROL_ROLES, FIELD_ROLES, PICTURE_ROLES, Box, Region

_INSIDE = 0.85  # with this share of it inside another, a thing was put there
_STACKED = 0.6
_FAINTEST = 0.35
_SMALLEST_CARD = 24
_CARD_ROLES = ("group", "text", "item", "alert", "form", "image", "aside")
_ICON_PADDING = 2


def find(layout: Layout) -> Iterator[Finding]:
    shapes = list(_shapes(layout))
    collided: set[int] = set()
    for first, second, shared in meeting([box for _, box, _ in shapes]):
        (one, one_box, one_is_ink), (other, other_box, other_is_ink) = shapes[first], shapes[second]
        if other.id in collided or layout.are_related(one, other) or _is_layered(layout, one, other):
            continue
        if one_is_ink and other_is_ink:
            collides = _texts_collide(layout, one, other)
        elif one_is_ink or other_is_ink:
            text, ink, thing = (one, one_box, other) if one_is_ink else (other, other_box, one)
            collides = _text_runs_into(layout, text, ink, thing)
        else:
            collides = _boxes_collide(layout, one, other, shared)
        if collides:
            collided.add(other.id)
            subject = f"{layout.name(one)} and {layout.name(other)}"
            yield _finding(subject, f"{layout.sort(one)} and {layout.sort(other)}", depth(shared), shared)
    for region in layout.screen.regions:
        if len(region.lines) > 1 and (finding := _lines_collide(layout, region)):
            yield finding


def _finding(subject: str, sorts: str, amount: float, box: Box) -> Finding:
    return Finding(
        "overlap", f"{subject} overlap by {amount:.0f} px", round(amount, 1), box, subject, cause=f"{sorts} overlap"
    )


def _shapes(layout: Layout) -> Iterator[tuple[Region, Box, bool]]:
    """Each line of letters, and each box that shows, with whether it is letters."""
    for region in layout.screen.regions:
        if layout.is_veiled(region) or region.style.opacity < _FAINTEST or is_watermark(region):
            continue
        if ink := layout.ink(region):
            window = layout.window(region)
            yield from ((region, part, True) for line in ink if (part := line.intersection(window)))
        solid = paints(region) or region.role in PICTURE_ROLES or region.role in FIELD_ROLES
        if solid and region.tag != "body" and not _is_wrapped_inline(region):
            yield region, region.box, False


def _is_wrapped_inline(region: Region) -> bool:
    """The box around a link or a highlight that runs over two lines takes in its neighbours."""
    return (
        len(region.lines) > 1
        and region.lines[0].x > region.lines[-1].x + 1
        and abs(region.box.x - region.lines[-1].x) < 8
    )


def _is_layered(layout: Layout, one: Region, other: Region) -> bool:
    """Whether one is in a layer of its own above the other. What that hides is for the rule `covered` to judge."""
    if popup_over(layout, one, other) or popup_over(layout, other, one):
        return True
    if layout.nearest(one, is_pinned) is layout.nearest(other, is_pinned):
        return False
    return layout.is_scrolled(one) or layout.is_scrolled(other)


def _is_filled(region: Region) -> bool:
    return region.style.filled


def _is_hidden_from(layout: Layout, lower: Region, upper: Region) -> bool:
    return any(layout.holds(layout.screen.region(cover), upper) for cover in lower.covered_by)


def _texts_collide(layout: Layout, one: Region, other: Region) -> bool:
    if one.text == other.text and one.box.share_in(other.box) > _INSIDE:  # drawn twice, for an outline or a shadow
        return False
    if one.joined or other.joined:  # letter-spacing, or a raised or lowered sign
        shared = one.lines[-1].intersection(other.lines[0])
        if shared and shared.width < one.style.font_size / 2:
            return False
    return not _is_hidden_from(layout, one, other) and not _is_hidden_from(layout, other, one)


def _text_runs_into(layout: Layout, text: Region, ink: Box, thing: Region) -> bool:
    if thing.id in text.covered_by or layout.apart(text, thing, _is_filled):  # under it, or on a badge of its own
        return False
    if thing.role == "icon":
        return ink.share_in(thing.box) < _STACKED and depth(ink.intersection(thing.box.grown(-_ICON_PADDING))) >= LEAST
    if ink.share_in(thing.box) > _INSIDE:
        return False
    if thing.role in CONTROL_ROLES:
        on_its_border = thing.role in FIELD_ROLES and ink.x > thing.box.x and ink.y < thing.box.y < ink.bottom
        return not (on_its_border and layout.apart(text, thing, floats))
    placed = layout.apart(text, thing, floats) or layout.apart(thing, text, floats)
    return not placed and (thing.role == "image" or _is_card(layout, thing))


def _is_card(layout: Layout, region: Region) -> bool:
    return depth(region.box) >= _SMALLEST_CARD and region.role in _CARD_ROLES


def _boxes_collide(layout: Layout, one: Region, other: Region, shared: Box) -> bool:
    share = shared.area / min(one.box.area, other.box.area)
    if is_round(one) or is_round(other) or layout.nearest(one, is_fixed) is not layout.nearest(other, is_fixed):
        return False
    if one.role in CONTROL_ROLES and other.role in CONTROL_ROLES:
        return share < _INSIDE
    if one.role == other.role == "image" or (_is_card(layout, one) and _is_card(layout, other)):
        return share < _STACKED and _are_peers(layout, one, other)
    return False


def _are_peers(layout: Layout, one: Region, other: Region) -> bool:
    """Two cards side by side, as against a card that is laid over a banner or a picture."""
    if layout.apart(one, other, floats) and layout.apart(other, one, floats):
        return False
    a, b = whole(one), whole(other)
    in_line = abs(a.y - b.y) < 4 or abs(a.width - b.width) < 4
    holds_something = all(
        region.role == "image" or region.text or layout.screen.children(region) for region in (one, other)
    )
    return in_line and holds_something and (one.role == "image") == (other.role == "image")


def _lines_collide(layout: Layout, region: Region) -> Finding | None:
    for upper, lower in pairwise(layout.ink(region)):
        pitch, size = lower.y - upper.y, em(region, region.lines[0])
        # A tail seldom falls just where the next line has a capital, so tails count for half.
        reach = (upper.height + CAP_HEIGHT * size) / 2 - pitch
        beneath = min(upper.right, lower.right) - max(upper.x, lower.x) > size
        if (
            beneath
            and pitch >= 0
            and reach >= 1
            and (box := Box.around((upper, lower)).intersection(layout.window(region)))
        ):
            return _finding(
                f"the lines of {layout.name(region)}", f"the lines of {layout.sort(region)}", upper.height - pitch, box
            )
    return None
