"""Designs that cover, cut or fade things on purpose, known by their roles, their shape and their usual names."""

from __future__ import annotations

from olhos.audit.layout import PAGE_ROLES, Layout, floats, is_fixed
from olhos.screen import Region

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


def is_popup(region: Region) -> bool:
    """A menu, dialog or tooltip: the reader opened it and can close it."""
    if region.role == "dialog":
        return True
    if not floats(region):
        return False
    if region.role == "menu" or not _POPUP_WORDS.isdisjoint(region.hints):
        return True
    if is_fixed(region) or region.role in PAGE_ROLES:
        return False
    # With no name to go by: a raised panel that hangs from something.
    raised = region.style.filled and (region.style.shadow or region.role == "list")
    return "menu" in region.hints or (
        raised and region.box.width >= _SMALLEST_PANEL[0] and region.box.height >= _SMALLEST_PANEL[1]
    )


def is_notice(region: Region) -> bool:
    return region.role == "alert" or not _NOTICE_WORDS.isdisjoint(region.hints)


def is_reel(region: Region) -> bool:
    """Something that a script or an animation moves through its frame."""
    return "animated" in region.states or (region.tag != "body" and not _REEL_WORDS.isdisjoint(region.hints))


def is_disabled(region: Region) -> bool:
    return "disabled" in region.states


def is_popup_over(layout: Layout, upper: Region, lower: Region) -> bool:
    return layout.apart(upper, lower, is_popup) is not None
