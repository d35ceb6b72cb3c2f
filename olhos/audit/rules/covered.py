"""Text and controls under something that the reader did not open and cannot scroll away."""

from collections.abc import Iterator

from olhos.audit.ink import shows_letters
from olhos.audit.letters import is_drawn_twice, letters, letters_under, strokes
from olhos.audit.result import Finding
from olhos.audit.subjects import css_of, subject_of
from olhos.perceive import Page, Thing, called
from olhos.perceive.carousels import is_scroller
from olhos.perceive.layout import (
    clip_box,
    everything,
    fills_the_window,
    is_control,
    is_fixed,
    is_out_of_flow,
    is_pinned,
    is_round,
    is_scrolled,
    is_solid_control,
    scrolls,
    shown,
    window_of,
)
from olhos.perceive.markup import is_text_node, selector_of
from olhos.perceive.overlaps import LEAST, depth, overhangs
from olhos.perceive.overlays import is_behind_backdrop, is_notice, is_popup, popup_over
from olhos.perceive.styles import has_clear_letters, is_shifted, slack
from olhos.screen import FIELD_ROLES, PICTURE_ROLES, Box

_CONTROL_SHARE = 0.25  # a badge on a control's corner takes less
_LARGEST_BADGE = 28
_LONGEST_LABEL = 30
_MARGIN = 24  # of the body
_MOST = 0.9
_STROKE_SHARE = 0.04


def find(page: Page) -> Iterator[Finding]:
    reported: set[Thing] = set()
    for thing in everything(page):
        if not (covers := thing.covers) or is_behind_backdrop(thing) or thing.nearest(is_control) in reported:
            continue
        if curtain := next((cover for cover in covers if fills_the_window(cover)), None):
            if curtain not in reported and letters(thing):
                reported.add(curtain)
                yield from _curtain(curtain, thing)
            continue
        for cover in covers:
            hidden = _hidden_part(thing, cover, cover.box)
            if hidden and not _is_meant(thing, cover) and not _shows_through(thing, cover, hidden):
                reported.add(thing)
                yield _finding(thing, cover, hidden)
                break
    yield from _misplaced_backdrop(page)
    yield from _under_a_bar_at_the_end(page)


def _under_a_bar_at_the_end(page: Page) -> Iterator[Finding]:
    """A full page shows a fixed bar on its first window. What it comes to lie on last cannot scroll clear."""
    window = window_of(page)
    travel = page.box.height - window.height
    for bar in filter(_is_a_lasting_foot_bar, shown(page)) if travel > 0 and not is_scrolled(page.things[-1]) else ():
        block = bar.box.moved(0, travel)
        for thing in shown(page):
            if thing.box.bottom <= block.y or thing.nearest(is_pinned) or thing.region.layer >= bar.region.layer:
                continue
            if not thing.covers and (hidden := _hidden_part(thing, bar, block)):
                yield _finding(thing, bar, hidden, " at the end of the page")
                break


def _is_a_lasting_foot_bar(thing: Thing) -> bool:
    """A notice with a button, as about cookies, goes when that is pressed."""
    if not (is_fixed(thing) and thing.style.filled and thing.style.opacity > _MOST):
        return False
    box, window = thing.box, window_of(thing.page)
    if abs(box.bottom - window.height) > 1 or box.width < window.width / 2 or box.height > window.height / 3:
        return False
    can_be_closed = any(part.role == "button" or is_solid_control(part) for part in thing.subtree()) and any(
        len(text) > _LONGEST_LABEL for text in thing.passages
    )
    return not (
        can_be_closed or is_popup(thing) or is_notice(thing) or is_shifted(thing, None) or is_behind_backdrop(thing)
    )


def _finding(thing: Thing, cover: Thing, hidden: Box, when: str = "") -> Finding:
    extent = "" if thing.region.covered >= _MOST else f"{hidden.width:.0f}x{hidden.height:.0f} px of "
    return Finding(
        "covered",
        f"{called(cover)} covers {extent}{called(thing)}{when}",
        round(depth(hidden), 1),
        hidden,
        f"{subject_of(thing)} under {subject_of(cover)}",
        cause=f"{selector_of(cover)} covers {selector_of(thing)}",
        blocks=not extent,
        selector=css_of(thing),
    )


def _curtain(curtain: Thing, beneath: Thing) -> Iterator[Finding]:
    """A loading screen that stayed, as against a full-screen menu or dialog, which offers a way on."""
    way_on = any(is_control(thing) and thing.region.layer >= curtain.region.layer for thing in shown(curtain.page))
    if not way_on and not popup_over(curtain, beneath):
        yield _blocking(curtain, f"{called(curtain)} covers the whole window", curtain.box, subject_of(curtain))


def _blocking(cover: Thing, description: str, box: Box, subject: str = "") -> Finding:
    return Finding("covered", description, round(depth(box), 1), box, subject, blocks=True, selector=css_of(cover))


def _misplaced_backdrop(page: Page) -> Iterator[Finding]:
    """A backdrop with nothing on top of it: over its own dialog, or left behind by one."""
    things = shown(page)
    top = max(things, key=lambda thing: (thing.region.layer, thing.order), default=None)
    if top is None or top.region.text or top.role != "group" or not (top.style.filled and fills_the_window(top)):
        return
    dimmed = [thing for thing in things if is_control(thing) and thing.has("dimmed")]
    if in_dialog := [control for control in dimmed if control.within("dialog")]:
        last, box = in_dialog[-1], Box.around(control.box for control in in_dialog)
        yield _blocking(top, f"a backdrop covers the dialog with {called(last)}", box, subject_of(last))
    elif dimmed:
        yield _blocking(top, "a backdrop with no dialog covers the window", top.box)


def _hidden_part(thing: Thing, cover: Thing, place: Box) -> Box | None:
    block = place.intersection(clip_box(thing))
    if block is None:
        return None
    is_badge = max(cover.box[2:]) <= _LARGEST_BADGE and is_out_of_flow(cover)
    lost = [
        part
        for line in ([] if has_clear_letters(thing) else letters_under(thing, block))
        if (part := line.intersection(block))
        and depth(part) >= LEAST
        and not (is_badge and part.height < line.height / 2)
    ]
    if lost:
        return Box.around(lost)
    if (
        not is_control(thing)
        or thing.box.share_in(block) < _CONTROL_SHARE
        or (thing.role == "link" and thing.region.lines)
    ):
        return None
    adorned = thing.role in FIELD_ROLES and cover.box.share_in(thing.box.grown(1)) > _MOST
    in_a_pile = is_round(thing) and cover.box.area < 1.5 * thing.box.area and thing.region.covered < 0.6  # of avatars
    return None if adorned or in_a_pile or is_badge else thing.box.intersection(block)


def _is_meant(thing: Thing, cover: Thing) -> bool:
    page, control = thing.page, thing.nearest(is_control)
    operated = control is not None and (control.role != "link" or is_solid_control(control))
    pinned = cover.apart(thing, is_pinned)
    if pinned and not thing.apart(cover, is_fixed):
        at_the_foot = pinned.box.y > page.screen.viewport[1] / 2
        # A header sticks only once the page is scrolled; a column or a footer may stick at once.
        is_a_header = not at_the_foot and pinned.box.width > page.box.width / 2 and pinned.box.y < _MARGIN
        if (pinned.style.position == "sticky" and not is_a_header) or (is_scrolled(thing) and not at_the_foot):
            return True
        # On a full page, where it lies is an accident of the capture.
        is_in_the_way = operated and page.box.height <= window_of(page).height
        if at_the_foot and not is_in_the_way and _can_scroll_on(thing, pinned):
            return True
    if is_drawn_twice(thing) or _is_an_underline(cover, thing) or _can_scroll_aside(thing, cover):
        return True
    if popup := popup_over(cover, thing):
        is_bar = is_fixed(popup) and popup.box.width > _MOST * page.box.width and popup.box.height < page.box.height / 3
        return not (is_bar and operated)
    if cover.apart(thing, is_notice) and cover.apart(thing, is_out_of_flow):
        return not operated
    return thing.region.covered >= _MOST and _is_stacked(thing, cover)


def _is_an_underline(cover: Thing, thing: Thing) -> bool:
    is_thin = cover.whole.height < thing.style.font_size / 3 and not cover.texts
    return is_thin and any(line.y + 0.6 * line.height < cover.box.y < line.bottom for line in letters(thing))


def _can_scroll_aside(thing: Thing, cover: Thing) -> bool:
    """From under a button that stays at the end of a listing or of a row of tabs."""
    pane = thing.apart(cover, scrolls)
    return pane is not None and pane.has("sideways") and cover.box.x > pane.box.right - pane.box.width / 3


def _can_scroll_on(thing: Thing, bar: Thing) -> bool:
    """Whether enough of the page lies below the window for the thing to be scrolled out from under a bar."""
    end = max((above.whole.bottom for above in thing.ancestors(thing.depth - 1)), default=0)
    return end - thing.page.screen.viewport[1] >= thing.box.bottom - bar.box.y


def _is_stacked(thing: Thing, cover: Thing) -> bool:
    """Slides, the back of a card or a restyled input: of two things in the same place, one shows at a time."""
    scroller = thing.nearest(is_scroller)
    if thing.role in ("checkbox", "radio", "switch") or (scroller and scroller.box.share_in(cover.box) > 0.5):
        return True
    if thing.role == cover.role == "button" and max(map(abs, overhangs(thing.box, cover.box).values())) > LEAST:
        return False
    for layer in thing.lineage(thing.depth):
        if layer.box.share_in(cover.box) > _MOST and cover.box.share_in(layer.box) > _MOST:
            return not is_text_node(layer) and (
                layer is not thing or is_out_of_flow(thing) or thing.role in FIELD_ROLES
            )
    return False


def _shows_through(thing: Thing, cover: Thing, hidden: Box) -> bool:
    """Whether the pixels show the letters although the cover's box lies over them."""
    page = thing.page
    if cover.role == "group" and not (cover.region.text or cover.style.picture or cover.children):
        # A gradient that fades text out has no sharp edges of its own.
        edges = strokes(page.screen.pixels_in(hidden.intersection(cover.box.grown(-2)) or hidden))
        return bool(edges.size and edges.mean() > _STROKE_SHARE)
    has_holes = cover.role in PICTURE_ROLES or cover.style.picture or slack(cover) > 0
    parts = [part for line in letters(thing) if (part := line.intersection(hidden))]
    return bool(has_holes and thing.visible and parts) and all(shows_letters(thing, part) for part in parts)
