"""Things that can be pressed or typed in."""

from __future__ import annotations

from olhos.perceive.fit import floats, graded, kind
from olhos.perceive.geometry import gap, on_one_line
from olhos.perceive.layout import is_out_of_flow
from olhos.perceive.lists import list_of
from olhos.perceive.page import Page
from olhos.perceive.things import Fit, Thing, kept
from olhos.screen import CONTROL_ROLES, FIELD_ROLES, TICK_ROLES


@kind("button")
def button(thing: Thing) -> Fit:
    if thing.box.height > 130 or any(p.role in ("button", "link", "textbox", "select") for p in thing.subtree(20)[1:]):
        return graded(False, thing.role == "button")
    if thing.role == "button":
        return graded(thing.painted or not thing.within("item") or not thing.texts or not thing.lies_in("menu"), True)
    if thing.parent and thing.parent.within("button", "link"):
        return Fit.NO
    named = thing.hinted("btn", "button")
    if thing.role == "link":
        shaped = thing.painted and thing.style.radius and thing.texts <= 2 and thing.box.height < 70
        is_sure = named or (shaped and _is_centred(thing) and not thing.lies_in("pagination"))
        return graded(is_sure, not _is_bare_text(thing), lookalike=True)
    return _as_a_drawn_button(thing, named)


def _as_a_drawn_button(thing: Thing, named: bool) -> Fit:
    drawn = thing.role in ("text", "group", "label") and thing.painted and thing.texts == 1 and not thing.fields
    drawn = drawn and not floats(thing) and not thing.text.endswith(".")  # a toast, or a bubble in a chat
    shaped = drawn and 30 <= thing.box.height <= 60 and thing.box.width > thing.box.height and len(thing.words) <= 4
    return graded(
        (drawn and named) or (shaped and thing.style.radius and thing.lettered and _is_centred(thing)),
        thing.role == "tab" or (drawn and len(thing.words) <= 4 and thing.box.height >= 24),
        lookalike=thing.has("pointer") and not thing.within(*FIELD_ROLES, "label"),
    )


def _is_bare_text(control: Thing) -> bool:
    """Whether it is drawn as words alone, with no box and no icon."""
    return (
        control.lettered
        and all(part.own_text and not part.painted for part in control.subtree(6) if not part.children)
        and not control.painted
    )


def _is_centred(thing: Thing) -> bool:
    marks = [box for part in thing.subtree(8) if not part.children for box in part.region.lines or [part.box]]
    left, right = min((box.x for box in marks), default=0), max((box.right for box in marks), default=0)
    return abs((left - thing.box.x) - (thing.box.right - right)) < 12


@kind("link")
def link(thing: Thing) -> Fit:
    is_link = thing.role == "link" or (thing.region.tag == "a" and thing.role in ("button", "tab", "option"))
    if is_link or thing.role in ("button", "option", "tab"):
        is_brand = thing.box.y < 80 and any(part.is_a("logo") for part in thing.subtree(4))
        return graded(is_link and not is_brand, is_link or not thing.painted or thing.role != "button", lookalike=True)
    is_entry = thing.region.text and not thing.within("link", "button", "heading") and thing.role == "text"
    leads_on = thing.has("underlined") or thing.has("pointer") or thing.lies_in("navigation", "sidebar")
    return graded(False, lookalike=is_entry and leads_on)


@kind("control")
def control(thing: Thing) -> Fit:
    is_a_page = thing.own_text.isdigit() and not thing.within(*CONTROL_ROLES) and thing.lies_in("pagination")
    return max(graded(thing.role in CONTROL_ROLES, is_a_page), thing.fit("button"), thing.fit("switch"))


@kind("tab")
def tab(thing: Thing) -> Fit:
    if thing.role == "tab" or not 0 < thing.texts <= 2 or thing.box.height > 70:
        return graded(thing.role == "tab")
    if any(part.hinted("tabpanel") for part in thing.lineage(2)):
        return Fit.NO
    holder = next((above for above in thing.ancestors(3) if above.hinted("tabs", "tablist", "pills")), None)
    if holder and any(part.role == "tab" for part in holder.subtree(12)):
        return Fit.NO
    if holder and holder.box.height < 100 and not holder.within("tab"):
        is_entry = thing.role in ("link", "button") or (thing.parent is holder and thing.is_prose)
        return graded(is_entry and not any(part.role in CONTROL_ROLES for part in thing.subtree(6)[1:]))
    return _as_a_drawn_tab(thing)


def _as_a_drawn_tab(thing: Thing) -> Fit:
    strip = list_of(thing)
    peers = strip.members if strip and len(strip.members) <= 12 else ()
    if thing.role == "text" and thing.parent and 2 < len(thing.parent.children) <= 12:  # drawn, and unlike by a class
        peers = (
            thing.parent.children if all(_is_a_caption_like(thing, each) for each in thing.parent.children) else peers
        )
    in_line = len(peers) > 1 and all(on_one_line(peer.box, thing.box) and peer.lettered for peer in peers)
    # Of tabs, one alone is underlined or boxed.
    marked = in_line and sum(any(part.style.border for part in peer.subtree(2)) for peer in peers) == 1
    return graded(
        marked and not thing.lies_in("navigation"), in_line, lookalike=thing.role in ("link", "button", "item")
    )


def _is_a_caption_like(one: Thing, other: Thing) -> bool:
    return (
        other.role == "text"
        and other.font_size == one.font_size
        and 0 < len(other.words) <= 3
        and not other.region.joined
    )


@kind("field")
def field(thing: Thing) -> Fit:
    return graded(
        thing.role in ("textbox", "select"), thing.role in ("slider", "checkbox", "radio") or thing.hinted("file")
    )


@kind("textarea")
def textarea(thing: Thing) -> Fit:
    return graded(thing.role == "textbox" and (thing.has("multiline") or thing.box.height > 80))


@kind("dropdown")
def dropdown(thing: Thing) -> Fit:
    opens = thing.role in ("button", "link") and (thing.has("expanded") or thing.has("collapsed"))
    named = thing.hinted("dropdown", "select", "picker") and thing.texts == 1 and thing.role != "option"
    return graded(thing.role == "select", named or thing.has("popup"), lookalike=opens)


@kind("option")
def option(thing: Thing) -> Fit:
    is_choice = thing.role in CONTROL_ROLES or thing.role in ("item", "label") or list_of(thing)
    is_sure = thing.role in ("option", "radio") or thing in _listed_by_open_selects(thing.page)
    return graded(is_sure, is_choice and thing.texts <= 16 and not thing.fields)


@kept
def _listed_by_open_selects(page: Page) -> frozenset[Thing]:
    """The lines of the panel that floats by an open select, where markup names no option."""
    opened = [thing for thing in page.things if thing.role == "select" and thing.has("expanded")]
    panels = [
        thing
        for thing in (page.things if opened else ())
        if thing.texts and thing.painted and is_out_of_flow(thing)
        if any(gap(thing.box, each.box) < 16 and not (thing.holds(each) or each.holds(thing)) for each in opened)
    ]
    parts = [part for panel in panels for part in panel.subtree(400)]
    if not parts or any(part.role == "option" for part in parts):
        return frozenset()
    stack = max(parts, key=lambda part: sum(bool(child.texts) for child in part.children))
    return frozenset(line for line in stack.children if line.texts and not line.fields)


@kind("checkbox")
def checkbox(thing: Thing) -> Fit:
    if not _is_drawn(thing):
        return graded(False, doubt=thing.role == "checkbox")
    box = thing.box
    square = thing.role in ("group", "text") and 12 <= box.width <= 26 and abs(box.width - box.height) < 2
    drawn = square and thing.style.border and not thing.words and not thing.within("button", "link", "checkbox")
    is_marked = square and thing.style.filled and any(part.role == "icon" for part in thing.children)
    may_be = thing.own_text.startswith(tuple("☐☑☒")) or ((drawn or is_marked) and _stands_by_words(thing))
    is_sure = thing.role == "checkbox" and not thing.is_a("switch")
    return graded(is_sure, drawn, may_be, thing.role in ("switch", "checkbox"))


def _stands_by_words(square: Thing) -> bool:
    """As the first of a line that takes clicks, and is not a button with an icon."""
    worded = [other for other in square.siblings(0, 1) if other.lettered and on_one_line(other.box, square.box)]
    is_marked = any(part.role in TICK_ROLES for part in (square.within("label") or square.parent or square).subtree(12))
    return not (is_marked or square.within(*CONTROL_ROLES)) and any(
        part.has("pointer") for other in worded for part in other.written
    )


@kind("radio")
def radio(thing: Thing) -> Fit:
    return graded(thing.role == "radio" and _is_drawn(thing), doubt=thing.role == "radio")


def _is_drawn(tick: Thing) -> bool:
    return not tick.has("undrawn")


@kind("switch", outermost=True)
def switch(thing: Thing) -> Fit:
    if not _is_drawn(thing):
        return graded(False, doubt=thing.role == "switch", lookalike=True)
    wide_tick = thing.role == "checkbox" and not thing.texts and _is_a_track(thing)
    drawn = knob_of(thing) and not any(other.role in ("checkbox", "switch") for other in thing.siblings(2, 2))
    return graded(thing.role == "switch" or wide_tick or drawn, lookalike=thing.role in ("checkbox", "button"))


def _is_a_track(thing: Thing) -> bool:
    return 12 <= thing.box.height <= 40 and 1.4 < thing.box.width / thing.box.height < 3.2


def knob_of(track: Thing) -> Thing | None:
    """The round knob of a switch that is drawn with CSS."""
    height = track.box.height
    if not (_is_a_track(track) and (track.role == "switch" or track.style.radius >= 0.35 * height)):
        return None
    knobs = (part for part in track.children if part.style.filled and not part.texts)
    return next((k for k in knobs if abs(k.box.width - k.box.height) < 2 and k.box.height > 0.55 * height), None)


@kind("slider")
def slider(thing: Thing) -> Fit:
    return graded(thing.role == "slider", doubt=thing.hinted("slider", "carousel"))
