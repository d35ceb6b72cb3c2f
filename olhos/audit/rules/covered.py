"""Text and controls under something opaque that the reader did not open."""

from __future__ import annotations

from collections.abc import Iterator

from olhos.audit.geometry import LEAST, depth
from olhos.audit.intent import is_notice, is_popup, is_reel
from olhos.audit.layout import Layout, floats, is_fixed, is_pinned, whole
from olhos.audit.result import Finding
from olhos.screen import CONTROL_ROLES, FIELD_ROLES, Box, Region

_CONTROL_SHARE = 0.25  # a badge on a control's corner takes less
_MOST = 0.9


def find(layout: Layout) -> Iterator[Finding]:
    reported: set[int] = set()
    for region in layout.everything:
        if not region.covered_by or "dimmed" in region.states:
            continue
        control = layout.nearest(region, _is_control)
        if control and control.id in reported:
            continue
        for cover in map(layout.screen.region, region.covered_by):
            hidden = _hidden_part(layout, region, cover)
            if hidden and not _is_meant(layout, region, cover):
                reported.add(region.id)
                name, over = layout.name(region), layout.name(cover)
                extent = "" if region.covered >= _MOST else f"{hidden.width:.0f}x{hidden.height:.0f} px of "
                yield Finding(
                    "covered", f"{over} covers {extent}{name}", round(depth(hidden), 1), hidden, f"{name} under {over}"
                )
                break


def _is_control(region: Region) -> bool:
    return region.role in CONTROL_ROLES


def _hidden_part(layout: Layout, region: Region, cover: Region) -> Box | None:
    block = cover.box.intersection(layout.window(region))
    if block is None:
        return None
    letters = [part for line in layout.ink(region) if (part := line.intersection(block)) and depth(part) >= LEAST]
    if letters:
        return Box.around(letters)
    if _is_control(region) and region.box.share_in(block) >= _CONTROL_SHARE:
        adorned = region.role in FIELD_ROLES and cover.box.share_in(region.box.grown(1)) > _MOST
        return None if adorned or (region.role == "link" and region.lines) else region.box.intersection(block)
    return None


def _is_meant(layout: Layout, region: Region, cover: Region) -> bool:
    page = layout.screen.box
    operated = (control := layout.nearest(region, _is_control)) is not None and control.role != "link"
    pinned = layout.apart(cover, region, is_pinned)
    if pinned and not layout.nearest(region, is_fixed):
        if pinned.style.position == "sticky" or (layout.is_scrolled and pinned.box.y < page.height / 2):
            return True  # scrolling put it there
        if pinned.box.y > page.height / 2 and _can_scroll_on(layout, region, pinned) and not operated:
            return True
    if popup := layout.apart(cover, region, is_popup):
        is_bar = is_fixed(popup) and popup.box.width > _MOST * page.width and popup.box.height < page.height / 3
        return not (is_bar and operated)
    if layout.apart(cover, region, is_notice) and layout.apart(cover, region, floats):
        return not operated
    if page.share_in(cover.box) > _MOST or layout.nearest(region, is_reel):
        return True
    return region.covered >= _MOST and _is_stacked(layout, region, cover)


def _can_scroll_on(layout: Layout, region: Region, bar: Region) -> bool:
    """Whether enough of the page lies below the window for the region to be scrolled out from under a bar."""
    below = (
        max((whole(above).bottom for above in layout.screen.ancestors(region)), default=0) - layout.screen.box.height
    )
    return below >= region.box.bottom - bar.box.y


def _is_stacked(layout: Layout, region: Region, cover: Region) -> bool:
    """Slides, the back of a card or a restyled input: one of two things in the same place shows at a time."""
    if region.role in ("checkbox", "radio", "switch"):
        return True
    for layer in (region, *layout.screen.ancestors(region)):
        if layer.box.share_in(cover.box) > _MOST and cover.box.share_in(layer.box) > _MOST:
            return layer.tag != "#text" and (layer is not region or floats(region) or region.role in FIELD_ROLES)
    return False
