"""Things that stick out of the box that they belong in, or out of the window."""

from collections.abc import Iterator

from olhos.audit.ink import shows_edge
from olhos.audit.letters import letters
from olhos.audit.result import Finding
from olhos.audit.sticking_out import sticking_out
from olhos.audit.window_edges import out_of_reach, out_of_window, widening
from olhos.perceive import Page, Thing
from olhos.perceive.carousels import is_scroller
from olhos.perceive.layout import clip_box, is_frame, is_out_of_flow, is_window, paints, shown, window_of
from olhos.perceive.markup import is_fieldset
from olhos.perceive.overlaps import LEAST, Edge, overhangs
from olhos.perceive.overlays import is_behind_backdrop, is_popup
from olhos.perceive.styles import is_inline, is_slanted
from olhos.perceive.things import inside
from olhos.screen import CONTROL_ROLES, FIELD_ROLES, Box

_SMALLEST_FRAME = 12  # text beside a thinner box, such as a bar or a dot, is its caption


def find(page: Page) -> Iterator[Finding]:
    last: Thing | None = None
    told: list[Thing] = []
    spare: list[tuple[Thing, Finding]] = []
    right, window = 0.0, window_of(page)
    for thing in shown(page):
        if is_behind_backdrop(thing) or (last and last.holds(thing)) or is_window(thing):
            continue
        ink = letters(thing)
        extents = [(thing.whole, False)] if _has_a_shape(thing) else []
        extents += [(Box.around(ink), True)] if ink else []
        for extent, is_ink in extents:
            finding = _out_of_frame(thing, extent, is_ink) or out_of_window(thing, extent, is_ink)
            if finding and not is_ink and _is_told_by_its_parts(thing, extent):
                spare.append((thing, finding))
            elif finding:
                told.append(thing)
                last, right = thing, max(right, extent.right)
                yield finding
                break
    for thing, finding in spare:
        if not (inside(told, thing) or (last and last.holds(thing))):
            last, right = thing, max(right, thing.whole.right)
            yield finding
    yield from out_of_reach(page)
    if page.screen.scrolls_sideways and right <= window.right:
        yield from widening(page)


def _is_told_by_its_parts(thing: Thing, extent: Box) -> bool:
    """A card that has left the window matters for what it takes along, which accepted findings are known by."""
    window = window_of(thing.page)
    is_placed = thing.nearest(is_out_of_flow) and not thing.nearest(is_popup)
    has_left = extent.x < window.x or (is_placed and extent.right > window.right)
    return bool(has_left and thing.children and thing.role not in CONTROL_ROLES)


def _has_a_shape(thing: Thing) -> bool:
    return paints(thing) or thing.role in FIELD_ROLES or thing.role in ("image", "canvas", "table", "frame")


def _out_of_frame(thing: Thing, extent: Box, is_ink: bool) -> Finding | None:
    start = thing if is_ink else thing.parent
    frame = start.nearest(is_frame) if start else None
    if frame is None or min(frame.box[2:]) < _SMALLEST_FRAME:
        return None
    part, box = extent.intersection(clip_box(thing) if is_ink else thing.box), frame.whole
    if part is None:
        return None
    past = overhangs(part, box)
    if max(past.values()) < LEAST:
        return None
    if thing.apart(frame, is_out_of_flow) or thing.apart(frame.parent or frame, is_scroller) or is_slanted(thing):
        return None
    if is_ink and frame.region.lines and box.height < frame.region.lines[0].height:
        return None  # an underline or a highlight, not a frame
    if not is_ink and abs(past["left"] - past["right"]) < 1:
        return None  # widened on both sides
    # Pictures and panels are often raised above their card, or hung below it.
    sides: list[Edge] = ["right", "left"]
    if (is_ink or (thing.role in CONTROL_ROLES and thing.role != "tab")) and not is_inline(frame):
        sides.append("bottom")
    if is_ink and not is_inline(frame) and not is_fieldset(frame) and not thing.apart(frame, paints):
        sides.append("top")
    sides.sort(key=past.__getitem__, reverse=True)
    side = next((side for side in sides if past[side] >= LEAST and shows_edge(frame, side, part)), None)
    return sticking_out(thing, part, side, past[side], "its box") if side else None
