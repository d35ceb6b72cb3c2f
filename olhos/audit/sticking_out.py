"""The wording and the box of an `overflow` finding."""

from olhos.audit.result import Finding
from olhos.audit.subjects import css_of, subject_of
from olhos.perceive import Thing, called
from olhos.perceive.layout import on_screen
from olhos.perceive.markup import selector_of
from olhos.perceive.overlaps import Edge
from olhos.screen import Box

_CONTEXT = 48  # of the part that stays inside, taken into the finding's box


def sticking_out(thing: Thing, extent: Box, side: Edge, amount: float, frame: str) -> Finding:
    name = called(thing) if thing.visible else subject_of(thing)
    return Finding(
        "overflow",
        f"{name} sticks out {amount:.0f} px at the {side} of {frame}",
        round(amount, 1),
        on_screen(thing.page, end_of(extent, side, amount)),
        subject_of(thing),
        cause=f"{selector_of(thing)} sticks out at the {side} of {frame}",
        selector=css_of(thing),
    )


def end_of(extent: Box, side: Edge, amount: float) -> Box:
    reach = amount + _CONTEXT
    strip = {
        "left": Box(extent.x, extent.y, reach, extent.height),
        "top": Box(extent.x, extent.y, extent.width, reach),
        "right": Box(extent.right - reach, extent.y, reach, extent.height),
        "bottom": Box(extent.x, extent.bottom - reach, extent.width, reach),
    }[side]
    return strip.intersection(extent) or extent
