"""States, colours and sizes."""

from __future__ import annotations

from functools import partial

import numpy as np

from olhos.claims import Condition, Selector
from olhos.colour import colour_name, to_hex
from olhos.perceive import Thing
from olhos.perceive.colours import NEUTRALS, colours_of, fits, is_light_on_dark, margin_colour, share_of
from olhos.perceive.states import STATES, state_of
from olhos.truth import MAYBE, NO, YES, agreed, truth
from olhos.values import COMPARE
from olhos.verify.evaluator import Evaluator, Family
from olhos.verify.measurement import Measurement

_TRACE_OF_COLOUR = 0.03  # of a picture, that something in it may be called by
_THUMBNAIL = (24, 24)


def state(name: str, _: Evaluator, thing: Thing) -> Measurement:
    if (answer := state_of(thing, name)) is None:
        is_drawn = thing.has("recognised") or thing.page.screen.source == "image"
        return Measurement(MAYBE, f"cannot be told to be {name} or not", applies=is_drawn)
    return Measurement(answer, {YES: f"is {name}", NO: f"is not {name}", MAYBE: f"may or may not be {name}"}[answer])


def colour(evaluator: Evaluator, thing: Thing, name: str, part: str = "") -> Measurement:
    if part == "some":
        if thing.has("beyond"):
            return Measurement(MAYBE, "is out of sight")
        share = share_of(thing, name)
        return Measurement(truth(share > _TRACE_OF_COLOUR, share > 0), f"is {share:.0%} {name}")
    if thing is evaluator.page.root and part in ("", "background"):
        dimmed = [text for text in evaluator.page.written if text.has("dimmed")]
        (thing, *_), part = (dimmed and evaluator.page.sure("dialog")) or evaluator.page.sure("main"), "background"
        if thing.is_a("dialog") and is_light_on_dark(thing.written) != is_light_on_dark(dimmed):
            return Measurement(MAYBE, "is dimmed, under a dialog of other colours")
        if thing is evaluator.page.root:
            ground = margin_colour(thing)
        else:
            ground = thing.ground if thing.is_a("card", "form") else None  # a lone panel lies on the page
        if ground:
            return Measurement(truth(fits(ground, name)), f"is {colour_name(ground)} ({to_hex(ground)})")
    main, others = colours_of(thing, part)
    if not main:
        return Measurement(NO, "has no border") if part == "border" else Measurement(MAYBE, "has no one colour")
    answer = agreed(truth(fits(each, name)) for each in main)
    if answer == NO and name not in (*NEUTRALS, "dark", "light") and any(fits(each, name) for each in others):
        # A white button with red letters is a red button; a blue one with a red border is not plainly either.
        answer = YES if colour_name(main[0]) in NEUTRALS else MAYBE
    return Measurement(answer, f"is {colour_name(main[0])} ({to_hex(main[0])}){f' in its {part}' if part else ''}")


def size(side: str, evaluator: Evaluator, thing: Thing, wanted: int | Condition) -> Measurement:
    comparison, amount = ("equals", wanted) if isinstance(wanted, int) else (wanted.head, wanted.arguments[0])
    if isinstance(amount, Selector) and not (others := evaluator.subject(amount)).sure:
        return evaluator.missing(amount, others)
    amounts = [round(getattr(other.ink, side)) for other in others.sure] if isinstance(amount, Selector) else [amount]
    own = round(getattr(thing.ink, side))
    answer = MAYBE if thing.is_cut else agreed(truth(COMPARE[comparison](own, each)) for each in amounts)
    return Measurement(answer, f"has a {side} of {own} px{', and is cut off' if thing.is_cut else ''}")


def same_picture(evaluator: Evaluator, thing: Thing, other: Selector) -> Measurement:
    if not (others := evaluator.subject(other)).sure:
        return evaluator.missing(other, others)

    def thumbnail(picture: Thing) -> np.ndarray:
        return np.asarray(evaluator.page.screen.crop(picture.box).resize(_THUMBNAIL), dtype=float)

    own = thumbnail(thing)
    gaps = [np.abs(own - thumbnail(each)).max(axis=2) for each in others.sure[:50] if each is not thing]
    answer = agreed(truth(gap.mean() < 5 and gap.max() < 48, gap.mean() < 12) for gap in gaps)
    return Measurement(answer, {YES: "is the same picture", NO: "is another picture", MAYBE: "is much alike"}[answer])


def _by_size(sign: int, sure: list[Thing], doubtful: list[Thing]) -> tuple[list[Thing], list[Thing]]:
    """Texts compare by their type, and all else by area."""
    by_type = all(thing.is_prose for thing in sure)
    sizes = {thing: thing.font_size if by_type else thing.box.area for thing in (*sure, *doubtful)}
    best = max(sizes.values(), key=lambda each: sign * each, default=0)
    tied = [thing for thing, each in sizes.items() if abs(each - best) <= 0.005 * best]
    return (tied, []) if set(tied) <= set(sure) else ([], tied)


FAMILY = Family(
    {name: partial(state, name) for name in STATES}
    | {side: partial(size, side) for side in ("width", "height")}
    | {"colour": colour, "same_picture": same_picture},
    {"largest": partial(_by_size, 1), "smallest": partial(_by_size, -1)},
)
