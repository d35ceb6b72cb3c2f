"""How CSS places, clips and paints a thing."""

from __future__ import annotations

from olhos.perceive.overlaps import depth
from olhos.perceive.page import Page
from olhos.perceive.styles import root_box
from olhos.perceive.things import Thing, kept
from olhos.screen import CONTROL_ROLES, FIELD_ROLES, Box

PAGE_ROLES = ("navigation", "header", "footer", "aside", "main")
_OUT_OF_FLOW = ("absolute", "fixed")
_MOST = 0.9
_SMALLEST_PANEL = 24
_PANEL_ROLES = ("group", "text", "item", "alert", "form", "image", "aside")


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


def clip_box(thing: Thing) -> Box:
    """The part of the screen that its clipping ancestors leave to a thing."""
    return _clip_box_of(thing.clipper) if thing.clipper else thing.page.box


@kept
def _clip_box_of(innermost: Thing) -> Box:
    left = innermost.page.box
    for clipper in innermost.each_above(clips):
        left = left.intersection(clipper.box) or Box(0, 0, 0, 0)
        if clipper.clipper is None and is_out_of_flow(clipper):
            break
    return left


def on_screen(page: Page, box: Box) -> Box:
    return box.intersection(page.box) or box


def fills_the_window(thing: Thing) -> bool:
    width, height = thing.page.screen.viewport
    return (
        thing.box.width > _MOST * width
        and thing.box.height > _MOST * height
        and thing.nearest(is_out_of_flow) is not None
    )


def is_scrolled(thing: Thing) -> bool:
    """Whether the page or pane that holds it starts above what is shown of it."""
    return thing.parent is not None and thing.parent.nearest(_starts_above) is not None


def _starts_above(thing: Thing) -> bool:
    if thing.whole.y >= thing.box.y - 1 or is_out_of_flow(thing):
        return False
    root = root_box(thing.page)  # under a window that is not scrolled, a negative margin has put it there
    return thing.region.clipped_by is not None or thing.box.y > 0 or root is None or root.y < -1 or _in_a_pane(thing)


def _in_a_pane(thing: Thing) -> bool:
    return any(not is_window(pane) for pane in thing.each_above(scrolls) if pane is not thing)


def is_window(thing: Thing) -> bool:
    """Whether its overflow is that of the window."""
    return thing.region.tag in ("html", "body")


@kept
def window_of(page: Page) -> Box:
    """Where the window is in the capture. A page that is written from the right grows to the left of it."""
    root, (width, height) = root_box(page), page.screen.viewport
    grows_left = root and page.box.width > width and root.x > 0 and root.right > page.box.width - 1
    return Box(page.box.width - width if grows_left else 0, 0, width, height)


def is_out_of_flow(thing: Thing) -> bool:
    return thing.style.position in _OUT_OF_FLOW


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


def is_disabled(thing: Thing) -> bool:
    return thing.has("disabled")


def is_frame(thing: Thing) -> bool:
    return (
        paints(thing)
        and thing.role not in ("row", "icon")
        and thing.region.tag not in ("body", "html", "tbody", "thead")
    )


def is_wrapped_inline(thing: Thing) -> bool:
    """The box around a link or a highlight that runs over two lines takes in its neighbours."""
    return (
        len(thing.region.lines) > 1
        and thing.region.lines[0].x > thing.region.lines[-1].x + 1
        and abs(thing.box.x - thing.region.lines[-1].x) < 8
    )


def is_panel(thing: Thing) -> bool:
    return depth(thing.box) >= _SMALLEST_PANEL and thing.role in _PANEL_ROLES


def scrolls(thing: Thing) -> bool:
    return not {"auto", "scroll"}.isdisjoint(thing.style.overflow)


def is_sliver(thing: Thing) -> bool:
    """Whether an edge has left too little of it to say what it is."""
    return min(thing.box.width, thing.box.height) < 12 and thing.box.area < thing.whole.area / 2


def is_in_a_scrolling_pane(thing: Thing) -> bool:
    """Whether what clips it lets the user scroll to the rest."""
    return thing.clipper is not None and scrolls(thing.clipper)


def has_fill_or_border(thing: Thing) -> bool:
    return thing.style.filled or thing.style.border is not None


def corner_radius(thing: Thing) -> float:
    """Of its own corners, or of those that an ancestor cuts off it."""
    frames = filter(clips, thing.ancestors(6))
    cutting = (frame for frame in frames if thing.box.share_in(frame.box.grown(-0.3 * frame.style.radius - 1)) < 1)
    return max(each.style.radius for each in (thing, *cutting))


def is_knob(thing: Thing) -> bool:
    """A small shape in a bare track: of a switch or a slider that is drawn by hand."""
    track, knob = thing.parent, thing.whole
    if not (track and track.painted and thing.style.filled) or thing.children or track.texts:
        return False
    return 8 <= knob.height <= 40 and knob.width < 1.5 * knob.height and track.whole.height < 1.7 * knob.height
