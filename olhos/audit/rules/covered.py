"""Text and controls under something that the reader did not open and cannot scroll away."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from olhos.audit.geometry import LEAST, depth
from olhos.audit.ink import ink_of, strokes
from olhos.audit.intent import is_notice, is_reel, popup_over
from olhos.audit.layout import Layout, floats, is_fixed, is_pinned, is_round, is_solid_control, whole
from olhos.audit.result import Finding
from olhos.screen import CONTROL_ROLES, FIELD_ROLES, Box, Region

_CONTROL_SHARE = 0.25  # a badge on a control's corner takes less
_LARGEST_BADGE = 28
_MOST = 0.9
_STROKE_SHARE = 0.04
_OTHER_COLOUR = 24  # per channel


def find(layout: Layout) -> Iterator[Finding]:
    reported: set[int] = set()
    for region in layout.everything:
        control = layout.nearest(region, _is_control)
        if not region.covered_by or layout.is_veiled(region) or (control and control.id in reported):
            continue
        covers = [layout.screen.region(cover) for cover in region.covered_by]
        if curtain := next((cover for cover in covers if layout.fills_the_window(cover)), None):
            if curtain.id not in reported and layout.ink(region):
                reported.add(curtain.id)
                yield from _curtain(layout, curtain, region)
            continue
        for cover in covers:
            hidden = _hidden_part(layout, region, cover)
            if hidden and not _is_meant(layout, region, cover) and not _shows_through(layout, region, cover, hidden):
                reported.add(region.id)
                name, over = layout.name(region), layout.name(cover)
                extent = "" if region.covered >= _MOST else f"{hidden.width:.0f}x{hidden.height:.0f} px of "
                description = f"{over} covers {extent}{name}"
                subject, cause = f"{name} under {over}", f"{layout.sort(cover)} covers {layout.sort(region)}"
                amount = round(depth(hidden), 1)
                yield Finding("covered", description, amount, hidden, subject, cause=cause, blocks=not extent)
                break
    yield from _misplaced_backdrop(layout)


def _is_control(region: Region) -> bool:
    return region.role in CONTROL_ROLES


def _curtain(layout: Layout, curtain: Region, beneath: Region) -> Iterator[Finding]:
    """A loading screen that stayed, as against a full-screen menu or dialog, which offers a way on."""
    way_on = any(_is_control(region) and region.layer >= curtain.layer for region in layout.screen.regions)
    if not way_on and not popup_over(layout, curtain, beneath):
        name = layout.name(curtain)
        yield Finding(
            "covered", f"{name} covers the whole window", round(depth(curtain.box), 1), curtain.box, name, blocks=True
        )


def _misplaced_backdrop(layout: Layout) -> Iterator[Finding]:
    """A backdrop with nothing on top of it: over its own dialog, or left behind by one."""
    regions = layout.screen.regions
    top = max(regions, key=lambda region: (region.layer, region.id), default=None)
    if top is None or top.text or top.role != "group" or not (top.style.filled and layout.fills_the_window(top)):
        return
    dimmed = [region for region in regions if _is_control(region) and "dimmed" in region.states]
    if in_dialog := [control for control in dimmed if layout.nearest(control, _is_dialog)]:
        name, box = layout.name(in_dialog[-1]), Box.around(control.box for control in in_dialog)
        yield Finding(
            "covered", f"a backdrop covers the dialog with {name}", round(depth(box), 1), box, name, blocks=True
        )
    elif dimmed:
        yield Finding(
            "covered", "a backdrop with no dialog covers the window", round(depth(top.box), 1), top.box, blocks=True
        )


def _is_dialog(region: Region) -> bool:
    return region.role == "dialog"


def _hidden_part(layout: Layout, region: Region, cover: Region) -> Box | None:
    block = cover.box.intersection(layout.window(region))
    if block is None:
        return None
    is_badge = max(cover.box[2:]) <= _LARGEST_BADGE and floats(cover)
    letters = [
        part
        for line in layout.ink(region)
        if (part := line.intersection(block))
        and depth(part) >= LEAST
        and not (is_badge and part.height < line.height / 2)
    ]
    if letters:
        return Box.around(letters)
    if (
        not _is_control(region)
        or region.box.share_in(block) < _CONTROL_SHARE
        or (region.role == "link" and region.lines)
    ):
        return None
    adorned = region.role in FIELD_ROLES and cover.box.share_in(region.box.grown(1)) > _MOST
    in_a_pile = is_round(region) and cover.box.area < 1.5 * region.box.area and region.covered < 0.6  # of avatars
    return None if adorned or in_a_pile or is_badge else region.box.intersection(block)


def _is_meant(layout: Layout, region: Region, cover: Region) -> bool:
    page, control = layout.screen.box, layout.nearest(region, _is_control)
    operated = control is not None and (control.role != "link" or is_solid_control(control))
    pinned = layout.apart(cover, region, is_pinned)
    if pinned and not layout.apart(region, cover, is_fixed):
        at_the_foot = pinned.box.y > layout.screen.viewport[1] / 2
        if pinned.style.position == "sticky" or (layout.is_scrolled(region) and not at_the_foot):
            return True
        if at_the_foot and not operated and _can_scroll_on(layout, region, pinned):
            return True
    if popup := popup_over(layout, cover, region):
        is_bar = is_fixed(popup) and popup.box.width > _MOST * page.width and popup.box.height < page.height / 3
        return not (is_bar and operated)
    if layout.apart(cover, region, is_notice) and layout.apart(cover, region, floats):
        return not operated
    return region.covered >= _MOST and _is_stacked(layout, region, cover)


def _can_scroll_on(layout: Layout, region: Region, bar: Region) -> bool:
    """Whether enough of the page lies below the window for the region to be scrolled out from under a bar."""
    end = max((whole(above).bottom for above in layout.screen.ancestors(region)), default=0)
    return end - layout.screen.viewport[1] >= region.box.bottom - bar.box.y


def _is_stacked(layout: Layout, region: Region, cover: Region) -> bool:
    """Slides, the back of a card or a restyled input: of two things in the same place, one shows at a time."""
    reel = layout.nearest(region, is_reel)
    if region.role in ("checkbox", "radio", "switch") or (reel and reel.box.share_in(cover.box) > 0.5):
        return True
    for layer in (region, *layout.screen.ancestors(region)):
        if layer.box.share_in(cover.box) > _MOST and cover.box.share_in(layer.box) > _MOST:
            return layer.tag != "#text" and (layer is not region or floats(region) or region.role in FIELD_ROLES)
    return False


def _shows_through(layout: Layout, region: Region, cover: Region, hidden: Box) -> bool:
    """Whether the pixels show the letters although the cover's box lies over them."""
    if cover.role == "group" and not (cover.text or cover.style.picture or layout.screen.children(cover)):
        # A gradient that fades text out has no sharp edges of its own.
        edges = strokes(layout.screen.pixels_in(hidden.intersection(cover.box.grown(-2)) or hidden))
        return bool(edges.size and edges.mean() > _STROKE_SHARE)
    if cover.id in layout.once(_turned) and region.lines and region.style.background:
        # A slanted ribbon leaves the corners of its box empty: there, each column has some of the text's ground.
        patch = layout.screen.pixels_in(hidden.grown(1)).astype(np.int16)
        columns = (np.abs(patch - region.style.background).max(axis=2) > _OTHER_COLOUR).all(axis=0)
        return bool(columns.sum() < region.style.font_size * layout.screen.scale / 3)
    return False


def _turned(layout: Layout) -> Iterator[int | None]:
    for region in layout.screen.regions:
        if region.lines and not ink_of(region):
            yield from (region.id, region.parent)
