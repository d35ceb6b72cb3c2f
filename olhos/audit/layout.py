"""How CSS places a thing, in the terms that several rules share."""

from __future__ import annotations

from olhos.perceive import Page, Thing
from olhos.perceive.things import kept
from olhos.screen import CONTROL_ROLES, FIELD_ROLES, Box

PAGE_ROLES = ("navigation", "header", "footer", "aside", "main")
_FLOATING = ("absolute", "fixed")
_MOST = 0.9


@kept
def shown(page: Page) -> list[Thing]:
    """The things of the visible regions. A table that plain boxes draw has no box of its own to go wrong."""
    return [thing for thing in page.things if thing.region.id >= 0]


@kept
def everything(page: Page) -> list[Thing]:
    hidden = filter(is_meant_to_show, page.hidden.values())
    return sorted((*shown(page), *hidden), key=lambda thing: thing.region.id)


def is_meant_to_show(thing: Thing) -> bool:
    return thing.region.cause not in ("transparent", "turned", "blurred")


def window(thing: Thing) -> Box:
    """The part of the screen that its clipping ancestors leave to a thing."""
    return _window_of(thing.clipper) if thing.clipper else thing.page.box


@kept
def _window_of(innermost: Thing) -> Box:
    left = innermost.page.box
    for clipper in innermost.each_above(clips):
        left = left.intersection(clipper.box) or Box(0, 0, 0, 0)
        if clipper.clipper is None and floats(clipper):
            break
    return left


def on_screen(page: Page, box: Box) -> Box:
    return box.intersection(page.box) or box


def is_veiled(thing: Thing) -> bool:
    """Whether it is set aside behind a backdrop, however pale."""
    veil = _backdrop(thing.page)
    return thing.has("dimmed") or (veil is not None and thing.region.layer < veil.region.layer)


def fills_the_window(thing: Thing) -> bool:
    width, height = thing.page.screen.viewport
    return thing.box.width > _MOST * width and thing.box.height > _MOST * height and thing.nearest(floats) is not None


@kept
def _backdrop(page: Page) -> Thing | None:
    """The highest see-through sheet over the whole window that has a control on top of it."""
    opaque = {cover for thing in everything(page) for cover in thing.covers}
    top = max((thing.region.layer for thing in shown(page) if is_control(thing)), default=-1)
    sheets = [
        thing
        for thing in filter(is_fixed, shown(page))
        if thing.style.filled and thing not in opaque and fills_the_window(thing) and thing.region.layer <= top
    ]
    return max(sheets, key=lambda sheet: sheet.region.layer, default=None)


def is_scrolled(thing: Thing) -> bool:
    """Whether the page or pane that holds it starts above what is shown of it."""
    return thing.parent is not None and thing.parent.nearest(_starts_above) is not None


def _starts_above(thing: Thing) -> bool:
    return thing.whole.y < thing.box.y - 1 and not floats(thing)


def floats(thing: Thing) -> bool:
    return thing.style.position in _FLOATING


def is_fixed(thing: Thing) -> bool:
    return thing.style.position == "fixed"


def is_pinned(thing: Thing) -> bool:
    return thing.style.position in ("fixed", "sticky")


def is_control(thing: Thing) -> bool:
    return thing.role in CONTROL_ROLES


def is_solid_control(thing: Thing) -> bool:
    """A control that shows its own outline, as a link in a sentence does not."""
    return thing.role in FIELD_ROLES or (is_control(thing) and paints(thing))


def clips(thing: Thing) -> bool:
    return thing.style.overflow != ("visible", "visible")


def paints(thing: Thing) -> bool:
    """White on white counts, as it hides what is under it."""
    return thing.painted or thing.style.filled


def is_round(thing: Thing) -> bool:
    return thing.style.radius >= 0.45 * max(thing.whole.width, thing.whole.height)
