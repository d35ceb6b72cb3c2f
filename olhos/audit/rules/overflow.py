"""Things that stick out of the box that they belong in, or out of the window."""

from __future__ import annotations

from collections.abc import Iterator

from olhos.audit.geometry import LEAST, Side, overhangs
from olhos.audit.intent import is_popup, is_reel
from olhos.audit.layout import Layout, clips, floats, is_fixed, paints, whole
from olhos.audit.result import Finding
from olhos.screen import CONTROL_ROLES, FIELD_ROLES, Box, Region

_CONTEXT = 48  # of the part that stays inside, taken into the finding's box
_SMALLEST_FRAME = 12  # text beside a thinner box, such as a bar or a dot, is its caption


def find(layout: Layout) -> Iterator[Finding]:
    last: Region | None = None
    for region in layout.screen.regions:
        if layout.is_veiled(region) or (last and layout.holds(last, region)) or region.tag == "body":
            continue
        ink = layout.ink(region)
        extents = [(whole(region), False)] if _has_a_shape(region) else []
        extents += [(Box.around(ink), True)] if ink else []
        for extent, is_ink in extents:
            finding = _out_of_frame(layout, region, extent, is_ink) or _out_of_window(layout, region, extent, is_ink)
            if finding:
                last = region
                yield finding
                break


def _has_a_shape(region: Region) -> bool:
    return paints(region) or region.role in FIELD_ROLES or region.role in ("image", "canvas", "table", "frame")


def _is_frame(region: Region) -> bool:
    return (
        paints(region) and region.role not in ("row", "icon") and region.tag not in ("body", "html", "tbody", "thead")
    )


def _out_of_frame(layout: Layout, region: Region, extent: Box, is_ink: bool) -> Finding | None:
    start = region if is_ink else layout.parent(region)
    frame = layout.nearest(start, _is_frame)
    if frame is None or min(frame.box[2:]) < _SMALLEST_FRAME or not _has_an_edge(layout, frame):
        return None
    if layout.apart(region, frame, floats) or layout.apart(region, layout.parent(frame) or frame, is_reel):
        return None
    shown, box = extent.intersection(layout.window(region) if is_ink else region.box), whole(frame)
    if shown is None:
        return None
    past = overhangs(shown, box)
    if is_ink and frame.lines and box.height < frame.lines[0].height:  # an underline or a highlight, not a frame
        return None
    # Pictures and panels are often raised above their card, hung below it, or widened on both sides.
    sides: list[Side] = ["right", "left"]
    if is_ink or (region.role in CONTROL_ROLES and region.role != "tab"):
        sides.append("bottom")
    if not is_ink and abs(past["left"] - past["right"]) < 1:
        return None
    side = max(sides, key=past.__getitem__)
    if past[side] < LEAST:
        return None
    return _finding(layout, region, shown, side, past[side], "its box")


def _has_an_edge(layout: Layout, frame: Region) -> bool:
    """Whether one can see where it ends: white on white has no edge to cross."""
    behind = layout.nearest(layout.parent(frame), paints)
    ground = behind.style.background if behind else (255, 255, 255)
    return frame.style.border is not None or frame.style.shadow or frame.style.background != ground or behind is None


def _out_of_window(layout: Layout, region: Region, extent: Box, is_ink: bool) -> Finding | None:
    width, height = layout.screen.viewport
    if region.clipped_by is not None or layout.screen.box.width < width:
        return None
    if extent.x > 0 and extent.right < width and not layout.nearest(region, is_fixed):
        return None
    matters = is_ink or region.role in CONTROL_ROLES
    if not matters and layout.nearest(region, floats) and not layout.nearest(region, is_popup):
        return None  # an ornament
    if layout.nearest(region, _moves) or _is_held_in(layout, region, extent, matters):
        return None
    past = overhangs(extent, Box(0, 0, width, height))
    sides: list[Side] = ["right", "left"] if matters else ["right"]
    if layout.nearest(region, is_fixed) and not layout.nearest(region, clips) and layout.screen.box.height == height:
        sides += ["top", "bottom"] if matters else []  # no scrolling will bring it in
    side = max(sides, key=past.__getitem__)
    return _finding(layout, region, extent, side, past[side], "the window") if past[side] >= LEAST else None


def _is_held_in(layout: Layout, region: Region, extent: Box, matters: bool) -> bool:
    """Whether a pane cuts it first. One that ends with the window and does not scroll loses words just as that does."""
    for pane in layout.each_above(region, clips):
        if pane.tag == "body" or layout.apart(region, pane, is_fixed):
            break
        past = overhangs(extent, whole(pane))
        if max(past["left"], past["right"]) > 1:
            reel = layout.apart(region, layout.parent(pane) or pane, is_reel)
            scrolls = pane.style.overflow[0] in ("auto", "scroll") or reel
            if scrolls or not matters or pane.box.right < layout.screen.viewport[0] - 1:
                return True
    return False


def _moves(region: Region) -> bool:
    return "animated" in region.states


def _finding(layout: Layout, region: Region, extent: Box, side: Side, amount: float, frame: str) -> Finding:
    reach = amount + _CONTEXT
    strip = {
        "left": Box(extent.x, extent.y, reach, extent.height),
        "top": Box(extent.x, extent.y, extent.width, reach),
        "right": Box(extent.right - reach, extent.y, reach, extent.height),
        "bottom": Box(extent.x, extent.bottom - reach, extent.width, reach),
    }[side]
    name, box = layout.name(region), layout.on_screen(strip.intersection(extent) or extent)
    description = f"{name} sticks out {amount:.0f} px at the {side} of {frame}"
    cause = f"{layout.sort(region)} sticks out at the {side} of {frame}"
    return Finding("overflow", description, round(amount, 1), box, name, cause=cause)
