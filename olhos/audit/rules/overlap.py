"""Things that run into each other while both still show."""

from collections.abc import Iterator
from itertools import pairwise

from olhos.audit.box_collisions import boxes_collide
from olhos.audit.ink import are_parted, stands_clear
from olhos.audit.letters import CAP_HEIGHT, DESCENT, em, letters
from olhos.audit.result import Finding
from olhos.audit.subjects import css_of, subject_of
from olhos.perceive import Page, Thing, called
from olhos.perceive.layout import (
    clip_box,
    is_out_of_flow,
    is_panel,
    is_pinned,
    is_scrolled,
    is_wrapped_inline,
    paints,
    shown,
)
from olhos.perceive.markup import is_body, selector_of
from olhos.perceive.overlaps import LEAST, depth, meeting
from olhos.perceive.overlays import is_a_pale_ornament, is_behind_backdrop, is_watermark, popup_over
from olhos.perceive.styles import (
    is_inline,
    letter_spacing,
)
from olhos.screen import CONTROL_ROLES, FIELD_ROLES, PICTURE_ROLES, Box

_INSIDE = 0.85  # with this share of it inside another, a thing was put there
_STACKED = 0.6
_FAINTEST = 0.35
_ICON_PADDING = 2
_NEAR = 4
_KERNING = 0.2  # em
_HEADLINE = 24  # px. From this size, type is set across pictures on purpose
_TIGHTEST = 0.15  # em. Headlines are drawn in by up to half of this


def find(page: Page) -> Iterator[Finding]:
    shapes = list(_shapes(page))
    spans = [(thing.order, thing.end) for thing, _, _ in shapes]
    collided: set[Thing] = set()
    for first, second, shared in meeting([box for _, box, _ in shapes], spans):
        (one, one_box, one_is_ink), (other, other_box, other_is_ink) = shapes[first], shapes[second]
        if other in collided or _is_layered(one, other):
            continue
        if one_is_ink and other_is_ink:
            collides = _texts_collide(one, other) and _inks_meet(one, one_box, other, other_box)
        elif one_is_ink or other_is_ink:
            text, ink, thing = (one, one_box, other) if one_is_ink else (other, other_box, one)
            collides = _text_runs_into(text, ink, thing)
        else:
            collides = boxes_collide(one, other, shared)
        if collides:
            collided.add(other)
            yield _finding("{} and {}", (one, other), depth(shared), shared)
    for thing in shown(page):
        if thing.region.lines and (finding := _lines_collide(thing) or _letters_collide(thing)):
            yield finding


def _finding(pattern: str, things: tuple[Thing, ...], amount: float, box: Box) -> Finding:
    names, subject, sorts = (pattern.format(*map(word, things)) for word in (called, subject_of, selector_of))
    description = f"{names} overlap by {amount:.0f} px"
    return Finding(
        "overlap", description, round(amount, 1), box, subject, cause=f"{sorts} overlap", selector=css_of(things[-1])
    )


def _shapes(page: Page) -> Iterator[tuple[Thing, Box, bool]]:
    """Each line of letters, and each box that shows, with whether it is letters."""
    for thing in shown(page):
        if is_behind_backdrop(thing) or thing.style.opacity < _FAINTEST or is_watermark(thing):
            continue
        if (ink := letters(thing)) and not is_a_pale_ornament(thing):
            yield from ((thing, part, True) for line in ink if (part := line.intersection(clip_box(thing))))
        solid = paints(thing) or thing.role in PICTURE_ROLES or thing.role in FIELD_ROLES
        if solid and not is_body(thing) and not is_wrapped_inline(thing):
            yield thing, thing.box, False


def _is_layered(one: Thing, other: Thing) -> bool:
    """Whether one is in a layer of its own above the other. What that hides is for the rule `covered` to judge."""
    if popup_over(one, other) or popup_over(other, one):
        return True
    if one.nearest(is_pinned) is other.nearest(is_pinned):
        return False
    return is_scrolled(one) or is_scrolled(other)


def _is_filled(thing: Thing) -> bool:
    return thing.style.filled


def _is_hidden_from(lower: Thing, upper: Thing) -> bool:
    return any(cover.holds(upper) for cover in lower.covers)


def _texts_collide(one: Thing, other: Thing) -> bool:
    if one.region.text == other.region.text and one.box.share_in(other.box) > _INSIDE:
        return False  # drawn twice, for an outline or a shadow
    # Letter-spacing, kerning, or a raised or lowered sign.
    is_joined, is_one_line = one.region.joined or other.region.joined, one.parent is other.parent and is_inline(other)
    shared = one.region.lines[-1].intersection(other.region.lines[0])
    if shared and shared.width < one.style.font_size * (0.5 if is_joined else _KERNING if is_one_line else 0):
        return False
    return not _is_hidden_from(one, other) and not _is_hidden_from(other, one)


def _inks_meet(one: Thing, one_ink: Box, other: Thing, other_ink: Box) -> bool:
    """A tail seldom falls just where the next line has a capital, so tails count for half."""
    (upper, text), (lower, _) = sorted(((one_ink, one), (other_ink, other)), key=lambda pair: pair[0].y)
    size = em(text.region, text.region.lines[0])
    has_tails = upper.height > (CAP_HEIGHT + DESCENT / 2) * size
    reach = upper.bottom - has_tails * DESCENT * size / 2 - lower.y
    return reach >= size / 16 and not are_parted(one.page, upper, lower)


def _text_runs_into(text: Thing, ink: Box, thing: Thing) -> bool:
    if _is_hidden_from(text, thing) or text.apart(thing, _is_filled):  # under it, or on a badge of its own
        return False
    if thing.role == "icon":
        return ink.share_in(thing.box) < _STACKED and depth(ink.intersection(thing.box.grown(-_ICON_PADDING))) >= LEAST
    if ink.share_in(thing.box) > _INSIDE:
        return False
    if thing.role in CONTROL_ROLES:
        on_its_border = thing.role in FIELD_ROLES and ink.x > thing.box.x and ink.y < thing.box.y < ink.bottom
        return not (on_its_border and text.apart(thing, is_out_of_flow))
    if thing.apart(text, is_out_of_flow) or not (thing.role == "image" or is_panel(thing)) or _is_a_gauge(thing, ink):
        return False
    is_a_caption_adrift = thing.role == "image" and text.style.font_size < _HEADLINE and not text.nearest(is_pinned)
    if text.apart(thing, is_out_of_flow) and not is_a_caption_adrift:
        return False
    near = Box(thing.box.x - _NEAR, ink.y, thing.box.width + 2 * _NEAR, ink.height)
    return not stands_clear(text, ink.intersection(near) or ink)


def _is_a_gauge(thing: Thing, ink: Box) -> bool:
    """The filled part of a track, whose label is written across both."""
    track = thing.parent
    is_bare = thing.role != "image" and not thing.texts
    return bool(
        is_bare
        and track
        and paints(track)
        and track.box.height < thing.box.height + _NEAR
        and ink.share_in(track.box) > _INSIDE
    )


def _lines_collide(thing: Thing) -> Finding | None:
    for upper, lower in pairwise(letters(thing)):
        pitch, size = lower.y - upper.y, em(thing.region, thing.region.lines[0])
        # A tail seldom falls just where the next line has a capital, so tails count for half.
        reach = (upper.height + CAP_HEIGHT * size) / 2 - pitch
        beneath = min(upper.right, lower.right) - max(upper.x, lower.x) > size
        touch = beneath and pitch >= 0 and reach >= 1 and not are_parted(thing.page, upper, lower)
        if touch and (box := Box.around((upper, lower)).intersection(clip_box(thing))):
            return _finding("the lines of {}", (thing,), upper.height - pitch, box)
    return None


def _letters_collide(thing: Thing) -> Finding | None:
    squeeze = -letter_spacing(thing)
    if squeeze < _TIGHTEST * thing.style.font_size or sum(map(str.isalnum, thing.region.text)) < 2:
        return None
    return _finding("the letters of {}", (thing,), squeeze, thing.lettering)
