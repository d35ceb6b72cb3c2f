"""What lies over a page on purpose: popups, notices, watermarks and backdrops."""

from __future__ import annotations

from olhos.colour import distance
from olhos.perceive.layout import PAGE_ROLES, everything, fills_the_window, is_control, is_fixed, is_out_of_flow, shown
from olhos.perceive.overlaps import meeting_across
from olhos.perceive.page import Page
from olhos.perceive.styles import is_a_mere_tint
from olhos.perceive.things import Thing, kept
from olhos.screen import Box

_POPUP_WORDS = frozenset({
    "autocomplete", "backdrop", "calendar", "datepicker", "dialog", "drawer", "dropdown", "flyout", "lightbox",
    "listbox", "modal", "offcanvas", "picker", "popover", "popper", "popup", "submenu", "suggestions", "tooltip",
    "typeahead",
})  # fmt: skip
_NOTICE_WORDS = frozenset({"notification", "notifications", "snackbar", "toast", "toasts"})
_SMALLEST_PANEL = (100, 48)
_GAP = 16
_ORNAMENT_SIZE = 28
_WATERMARK_SIZE, _WATERMARK_SHADE, _SAME_SHADE = 48, 64, 3


def popup_over(upper: Thing, lower: Thing) -> Thing | None:
    """The menu, dialog or tooltip that holds `upper` and not `lower`: the reader opened it and can close it."""
    if (named := upper.apart(lower, is_popup)) and not _is_docked(named):
        return named
    if (bubble := upper.apart(lower, _is_a_bubble)) and bubble in _tooltips(bubble.page):
        return bubble
    panel = upper.apart(lower, _is_raised_panel)
    return panel if panel and (panel in _hanging_panels(panel.page) or panel.is_a("submenu")) else None


def is_popup(thing: Thing) -> bool:
    if thing.role == "dialog":
        return True
    if not is_out_of_flow(thing):
        return False
    if thing.role == "menu" or thing.hinted(*_POPUP_WORDS):
        return True
    return "menu" in thing.hints and not is_fixed(thing) and thing.role not in PAGE_ROLES


@kept
def _is_docked(panel: Thing) -> bool:
    """A sidebar, whatever it is called: high, at the window's side, and with nothing that opened it or closes it."""
    page, box = panel.page, panel.box
    is_at_the_side = box.x < 1 or box.right > page.screen.viewport[0] - 1
    if panel.role in ("dialog", "menu") or not is_at_the_side or box.height < page.screen.viewport[1] / 2:
        return False
    buttons = (thing for thing in shown(page) if thing.role == "button")
    return not any(
        (len(button.text) < 2 or button.text.lower() == "close")
        if panel.holds(button)
        else button.has("expanded") or button.has("focused")
        for button in buttons
    )


def _is_raised_panel(thing: Thing) -> bool:
    style, (width, height) = thing.style, _SMALLEST_PANEL
    raised = style.filled and (style.shadow or (style.border is not None and thing.role != "image"))
    return (
        is_out_of_flow(thing)
        and raised
        and thing.role in ("group", "list", "form", "text")
        and thing.box.width >= width
        and thing.box.height >= height
    )


@kept
def _hanging_panels(page: Page) -> set[Thing]:
    """A popup with no name to go by is a raised panel just under or over the control that opened it."""
    panels = [thing for thing in shown(page) if _is_raised_panel(thing)]
    controls = [thing for thing in shown(page) if is_control(thing)] if panels else []
    reaches = [Box(box.x, box.y - _GAP, box.width, box.height + 2 * _GAP) for box in (c.box for c in controls)]
    hanging = set()
    for first, second in meeting_across(reaches, [panel.box for panel in panels]):
        control, panel = controls[first], panels[second]
        a, b = control.box, panel.box
        aligned = min(abs(a.x - b.x), abs(a.right - b.right), abs(a.centre[0] - b.centre[0])) <= _GAP
        opened = aligned or not control.region.states.isdisjoint({"expanded", "focused"})
        if opened and control.region.covered < 0.2 and not panel.holds(control):
            hanging.add(panel)
    return hanging


def _is_a_bubble(thing: Thing) -> bool:
    is_plain = thing.role in ("text", "group") and thing.texts == 1 and thing.box.height < 2 * _SMALLEST_PANEL[1]
    return is_out_of_flow(thing) and thing.style.filled and thing.style.radius > 0 and is_plain


@kept
def _tooltips(page: Page) -> set[Thing]:
    """A tooltip with no name to go by is a bubble, centred by a control that it points at or that has focus."""
    bubbles = [thing for thing in shown(page) if _is_a_bubble(thing)]
    controls = [thing for thing in shown(page) if is_control(thing)]
    reaches = [Box(box.x, box.y - _GAP, box.width, box.height + 2 * _GAP) for box in (c.box for c in controls)]
    pairs = ((controls[first], bubbles[second]) for first, second in meeting_across(reaches, [b.box for b in bubbles]))
    return {
        bubble
        for control, bubble in pairs
        if abs(control.box.centre[0] - bubble.box.centre[0]) <= 2
        and (
            control.has("focused")
            or any(not part.texts and part.box.share_in(bubble.box) < 1 for part in bubble.children)
        )
    }


def is_watermark(thing: Thing) -> bool:
    """Large, pale lettering that is set behind or across the content."""
    return thing.style.font_size >= _WATERMARK_SIZE and thing.role != "heading" and is_a_pale_ornament(thing)


def is_a_pale_ornament(thing: Thing) -> bool:
    style = thing.style
    if not (is_out_of_flow(thing) and style.font_size >= _ORNAMENT_SIZE and style.color and style.background):
        return False
    # Heavy type can be the commonest colour of its own box, and is then taken for its background.
    shade = distance(style.color, style.background)
    return shade <= _WATERMARK_SHADE and (shade > _SAME_SHADE or not thing.visible)


def is_notice(thing: Thing) -> bool:
    return thing.role == "alert" or thing.hinted(*_NOTICE_WORDS)


def is_behind_backdrop(thing: Thing) -> bool:
    """Whether it is set aside behind a backdrop, however pale."""
    backdrop = _backdrop(thing.page)
    return thing.has("dimmed") or (backdrop is not None and thing.region.layer < backdrop.region.layer)


@kept
def _backdrop(page: Page) -> Thing | None:
    """The highest see-through sheet over the whole window that has a control on top of it."""
    opaque = {cover for thing in everything(page) for cover in thing.covers}
    top = max((thing.region.layer for thing in shown(page) if is_control(thing)), default=-1)
    sheets = [
        thing
        for thing in filter(is_fixed, shown(page))
        if thing.style.filled
        and thing not in opaque
        and fills_the_window(thing)
        and thing.region.layer <= top
        and not is_a_mere_tint(thing)
    ]
    return max(sheets, key=lambda sheet: sheet.region.layer, default=None)
