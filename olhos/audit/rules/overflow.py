"""Things that stick out of the box that they belong in, or out of the window."""

from collections.abc import Iterator

from olhos.audit.ink import shows_edge
from olhos.audit.letters import letters
from olhos.audit.result import Finding
from olhos.audit.sticking_out import sticking_out
from olhos.audit.window_edges import out_of_reach, out_of_window, widening
from olhos.perceive import Page, Thing
from olhos.perceive.carousels import is_scroller
from olhos.perceive.layout import (
    clip_box,
    clips,
    is_control,
    is_frame,
    is_out_of_flow,
    is_pinned,
    is_window,
    paints,
    shown,
    window_of,
)
from olhos.perceive.markup import is_fieldset
from olhos.perceive.overlaps import LEAST, Edge, overhangs
from olhos.perceive.overlays import is_behind_backdrop, is_popup
from olhos.perceive.styles import is_a_rule, is_hung, is_inline, is_outlined, own_box, slack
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
    return paints(thing) or thing.role in FIELD_ROLES or thing.role in ("image", "icon", "canvas", "table", "frame")


def _out_of_frame(thing: Thing, extent: Box, is_ink: bool) -> Finding | None:
    start = thing if is_ink else thing.parent
    frame = start.nearest(is_frame) if start else None
    if frame is None or min(frame.box[2:]) < _SMALLEST_FRAME:
        return None
    part, box = extent.intersection(clip_box(thing) if is_ink else thing.box), own_box(frame)
    if part is None:
        return None
    past = overhangs(part, box)
    if max(past.values()) < LEAST:
        return None
    scroller = thing.apart(frame.parent or frame, is_scroller)
    if scroller and (scroller.has("animated") or _is_in_a_pane(scroller)):
        return None
    if is_ink and frame.region.lines and box.height < frame.region.lines[0].height:
        return None  # an underline or a highlight, not a frame
    sides = _sides_to_keep(thing, frame, part, is_ink)
    sides.sort(key=past.__getitem__, reverse=True)
    least = LEAST + slack(thing)
    side = next((side for side in sides if past[side] >= least and shows_edge(frame, side, part)), None)
    return sticking_out(thing, part, side, past[side], "its box") if side else None


def _is_in_a_pane(thing: Thing) -> bool:
    """A name alone makes no scroller: a link may be called after what it does."""
    return any(
        clips(each) and each.children and not is_window(each) for each in (*thing.lineage(3), *thing.children[:2])
    )


def _sides_to_keep(thing: Thing, frame: Thing, part: Box, is_ink: bool) -> list[Edge]:
    """The sides of its frame that no design would have it cross."""
    box = own_box(frame)
    is_bare_text = is_ink and not thing.apart(frame, paints)
    if thing.apart(frame, is_out_of_flow):  # a tag is set on the edge, while a title runs up to it from within
        if not (is_bare_text and part.share_in(box)) or thing.nearest(is_pinned) or thing.nearest(is_popup):
            return []
        starts: dict[Edge, bool] = {"right": box.x < part.x < box.centre[0], "bottom": box.y < part.y < box.centre[1]}
        return [side for side, is_within in starts.items() if is_within]
    if thing.role == "icon":  # its box is larger than its ink
        return ["right", "bottom"] if part.share_in(box) < 0.5 and part.height <= box.height else []
    is_operated = thing.role in CONTROL_ROLES and (thing.role != "tab" or part.share_in(box) < 0.5)
    if not (is_ink or is_operated) and abs(part.centre[0] - box.centre[0]) < 0.5 and part.width > box.width:
        return []  # widened on both sides
    sides: list[Edge] = ["right"] if is_a_rule(frame) else ["right", "left"]
    button = thing.apart(frame, is_control)
    if is_inline(frame) or (button and abs(button.box.centre[0] - box.centre[0]) < 1 and is_hung(button, frame)):
        return sides
    # Pictures and panels are often raised above their card, or hung below a band.
    has_burst = is_outlined(frame) and part.y > box.y
    if is_ink or is_operated or (has_burst and thing.role != "tab" and not is_hung(thing, frame)):
        sides.append("bottom")
    return [*sides, "top"] if is_bare_text and not is_fieldset(frame) else sides
