"""What a field holds. The browser says it, what is drawn must agree, and where they conflict it is maybe."""

from __future__ import annotations

import numpy as np

from olhos.colour import is_pale
from olhos.perceive import keywords
from olhos.perceive.kinds.controls import knob_of
from olhos.perceive.things import Thing
from olhos.screen import TICK_ROLES
from olhos.truth import MAYBE, NO, YES, Truth, truth

_MARK, _FLAT = 80, 16  # how far a channel ranges inside a box that has a mark, and inside one that has none


def is_filled(field: Thing) -> Truth:
    if (value := field.value) is None:
        return MAYBE
    if not value:
        return MAYBE if _has_chips(field) else NO
    if field.role != "select":
        return truth("_" not in value or any(map(str.isalnum, value)), True)  # "(___) ___" is a mask's own
    is_a_prompt = keywords.found_in(value, keywords.PROMPT)
    is_unread = field.has("untouched") and keywords.is_foreign(field.page)
    if field.has("unchosen"):  # "All sizes" has no value either
        return NO if is_a_prompt else MAYBE
    return MAYBE if is_a_prompt or is_unread or (_is_pale(field) and value not in field.page.chosen_options) else YES


def _has_chips(field: Thing) -> bool:
    """Whether its entries stand before a bare input, in one box with it."""
    frame = next((above for above in field.ancestors(2) if above.painted), None)
    if field.painted or frame is None or frame.fields > 1 or frame.box.height > 5 * field.box.height:
        return False
    return any(part.painted and part.texts and part.end < field.order for part in frame.subtree(40)[1:])


def _is_pale(select: Thing) -> bool:
    styles = [part.style for part in select.written if part.own_text in (select.value or "")]
    pairs = [(style.color, style.background) for style in styles if style.color and style.background]
    is_plain = select.has("composed") and not (select.has("disabled") or select.has("dimmed"))
    return is_plain and bool(pairs) and all(is_pale(*pair) for pair in pairs)


def is_ticked(tick: Thing) -> Truth:
    """Of a checkbox, a radio or a switch, with or without the markup of one."""
    if tick.has("mixed"):
        return MAYBE
    drawn = _knob_is_on(tick)
    if tick.role not in TICK_ROLES:
        return MAYBE if drawn is None else truth(drawn)
    drawn = _has_a_mark(tick) if drawn is None and not tick.is_a("switch") else drawn
    return truth(tick.has("checked")) if drawn in (None, tick.has("checked")) else MAYBE


def _knob_is_on(tick: Thing) -> bool | None:
    shapes = (*tick.subtree(4), *(near for near in (*tick.siblings(2, 2), *tick.ancestors(1)) if near.box == tick.box))
    for track in shapes:
        if knob := knob_of(track):
            return (knob.box.centre[0] > track.box.centre[0]) != track.has("mirrored")
    return None


def _has_a_mark(tick: Thing) -> bool | None:
    """By the pixels of its box; None where they do not tell."""
    squares = [part for part in tick.subtree(4) if _is_a_small_square(part)]
    square = next((part for part in squares if part.painted), squares[-1] if squares else None)
    if square is None or any(square.has(state) for state in ("beyond", "dimmed")) or tick.has("disabled"):
        return None
    pixels = tick.page.screen.pixels_in(square.box).astype(int)
    if square.region.covered or square.is_cut or not pixels.size:
        return None
    down, across = (np.linspace(-0.5, 0.5, length) for length in pixels.shape[:2])
    reach = np.hypot(down[:, None], across[None, :])
    if np.ptp(pixels[reach < 0.24], axis=0).max() > _MARK:
        return True
    inner = pixels[reach < 0.34]
    is_ground = square.ground is not None and abs(inner[0] - square.ground).max() < _FLAT
    return False if np.ptp(inner, axis=0).max() < _FLAT and (is_ground or inner.min() > 255 - _FLAT) else None


def _is_a_small_square(thing: Thing) -> bool:
    return 10 <= thing.box.width <= 48 and abs(thing.box.width - thing.box.height) < 2 and not thing.words
