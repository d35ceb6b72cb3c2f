"""Designs that cover, cut or fade things on purpose, known by their roles, their shape and their usual names."""

from __future__ import annotations

from collections.abc import Iterator

from olhos.audit.geometry import meeting_across
from olhos.audit.layout import PAGE_ROLES, Layout, floats, is_fixed
from olhos.screen import CONTROL_ROLES, Box, Region

_POPUP_WORDS = frozenset({
    "autocomplete", "backdrop", "calendar", "datepicker", "dialog", "drawer", "dropdown", "flyout", "lightbox",
    "listbox", "modal", "offcanvas", "picker", "popover", "popper", "popup", "submenu", "suggestions", "tooltip",
    "typeahead",
})  # fmt: skip
_NOTICE_WORDS = frozenset({"notification", "notifications", "snackbar", "toast", "toasts"})
_REEL_WORDS = frozenset({
    "carousel", "marquee", "scroll", "scrollable", "scrollbar", "scroller", "slider", "slides", "slideshow", "swiper",
    "ticker",
})  # fmt: skip
_SMALLEST_PANEL = (100, 48)
_GAP = 16
_WATERMARK_SIZE, _WATERMARK_SHADE = 48, 64


def popup_over(layout: Layout, upper: Region, lower: Region) -> Region | None:
    """The menu, dialog or tooltip that holds `upper` and not `lower`: the reader opened it and can close it."""
    if named := layout.apart(upper, lower, is_popup):
        return named
    panel = layout.apart(upper, lower, _is_raised_panel)
    return panel if panel and panel.id in layout.once(_hanging_panels) else None


def is_popup(region: Region) -> bool:
    if region.role == "dialog":
        return True
    if not floats(region):
        return False
    if region.role == "menu" or not _POPUP_WORDS.isdisjoint(region.hints):
        return True
    return "menu" in region.hints and not is_fixed(region) and region.role not in PAGE_ROLES


def _is_raised_panel(region: Region) -> bool:
    style, (width, height) = region.style, _SMALLEST_PANEL
    raised = style.filled and (style.shadow or (style.border is not None and region.role != "image"))
    return (
        floats(region)
        and raised
        and region.role in ("group", "list", "form", "text")
        and region.box.width >= width
        and region.box.height >= height
    )


def _hanging_panels(layout: Layout) -> Iterator[int]:
    """A popup with no name to go by is a raised panel just under or over the control that opened it."""
    panels = [region for region in layout.screen.regions if _is_raised_panel(region)]
    controls = [region for region in layout.screen.regions if region.role in CONTROL_ROLES] if panels else []
    reaches = [Box(box.x, box.y - _GAP, box.width, box.height + 2 * _GAP) for box in (c.box for c in controls)]
    for first, second in meeting_across(reaches, [panel.box for panel in panels]):
        control, panel = controls[first], panels[second]
        a, b = control.box, panel.box
        aligned = min(abs(a.x - b.x), abs(a.right - b.right), abs(a.centre[0] - b.centre[0])) <= _GAP
        opened = aligned or not control.states.isdisjoint({"expanded", "focused"})
        if opened and control.covered < 0.2 and not layout.holds(panel, control):
            yield panel.id


def is_watermark(region: Region) -> bool:
    """Large, pale lettering that is set behind or across the content."""
    style = region.style
    if not (floats(region) and style.font_size >= _WATERMARK_SIZE and style.color and style.background):
        return False
    return max(abs(a - b) for a, b in zip(style.color, style.background, strict=True)) <= _WATERMARK_SHADE


def is_notice(region: Region) -> bool:
    return region.role == "alert" or not _NOTICE_WORDS.isdisjoint(region.hints)


def is_reel(region: Region) -> bool:
    """Something that a script or an animation moves through its frame."""
    return "animated" in region.states or (region.tag != "body" and not _REEL_WORDS.isdisjoint(region.hints))


def is_disabled(region: Region) -> bool:
    return "disabled" in region.states
