"""Things that can be pressed or typed in."""

from __future__ import annotations

from typing import TYPE_CHECKING

from olhos.screen import CONTROL_ROLES
from olhos.verify.page.kinds.fit import Fit, graded, sure
from olhos.verify.page.kinds.pictures import is_stand_in
from olhos.verify.page.things import Thing

if TYPE_CHECKING:
    from olhos.verify.page.kinds import Kinds


def as_button(kinds: Kinds, thing: Thing) -> Fit:
    if (
        any(part.role in ("button", "link", "textbox", "select") for part in thing.subtree()[1:20])
        or thing.box.height > 130
    ):
        return Fit.NO
    styled = thing.hinted("btn", "button") and not (thing.parent and thing.parent.role in ("button", "link"))
    shaped = (
        thing.role == "link" and thing.painted and thing.style.radius and thing.texts <= 2 and not thing.within("item")
    )
    drawn = thing.role == "button" and (thing.painted or not thing.within("item"))
    is_button = (
        drawn
        or shaped
        or (styled and (thing.role == "link" or (thing.painted and thing.role in ("text", "group", "label"))))
    )
    return graded(is_button, thing.role in ("button", "link", "tab"))


def as_link(kinds: Kinds, thing: Thing) -> Fit:
    is_link = thing.role == "link" or (thing.region.tag == "a" and thing.role in ("button", "tab", "option"))
    return graded(is_link, thing.role in ("button", "option", "tab") or thing.has("underlined"))


def as_control(kinds: Kinds, thing: Thing) -> Fit:
    return max(sure(thing.role in CONTROL_ROLES), kinds.fit("button", thing))


def as_tab(kinds: Kinds, thing: Thing) -> Fit:
    holder = next((a for a in list(thing.ancestors())[:3] if a.hinted("tabs", "tab", "tablist", "pills")), None)
    is_tab = thing.role == "tab" or (holder and holder.box.height < 100 and thing.role in ("link", "button"))
    return graded(is_tab, thing.role in ("link", "button", "item") and thing.texts <= 2)


def as_field(kinds: Kinds, thing: Thing) -> Fit:
    return graded(
        thing.role in ("textbox", "select") or (kinds.fit("parameter", thing) == Fit.SURE and not thing.fields),
        thing.role in ("slider", "checkbox", "radio") or thing.hinted("file"),
    )


def as_textarea(kinds: Kinds, thing: Thing) -> Fit:
    return sure(thing.role == "textbox" and (thing.has("multiline") or thing.box.height > 80))


def as_select(kinds: Kinds, thing: Thing) -> Fit:
    opens = thing.role in ("button", "link") and (
        thing.has("expanded") or thing.has("collapsed") or thing.hinted("dropdown", "select")
    )
    return graded(
        thing.role == "select",
        opens or (thing.hinted("dropdown", "select", "picker") and thing.texts and thing.painted),
    )


def as_checkbox(kinds: Kinds, thing: Thing) -> Fit:
    return graded(thing.role == "checkbox", thing.role == "switch")


def as_radio(kinds: Kinds, thing: Thing) -> Fit:
    return sure(thing.role == "radio")


def as_switch(kinds: Kinds, thing: Thing) -> Fit:
    wide_tick = thing.role == "checkbox" and thing.box.width > 1.4 * thing.box.height
    return graded(thing.role == "switch" or wide_tick, thing.role in ("checkbox", "button"))


def as_slider(kinds: Kinds, thing: Thing) -> Fit:
    return graded(thing.role == "slider", doubt=thing.hinted("slider", "carousel"))


def as_placeholder(kinds: Kinds, thing: Thing) -> Fit:
    return graded(thing.region.placeholder and not thing.own_text, is_stand_in(thing))
