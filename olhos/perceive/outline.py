"""A page as an indented outline, in the kinds and names that a claim can use."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from olhos.colour import colour_name
from olhos.perceive import keywords
from olhos.perceive.captions import captions
from olhos.perceive.colours import NEUTRALS
from olhos.perceive.kinds.pictures import fullness
from olhos.perceive.lists import list_of
from olhos.perceive.names import kinds_of, names_of
from olhos.perceive.page import Page
from olhos.perceive.sections import sections
from olhos.perceive.states import state_of
from olhos.perceive.things import Thing, in_order
from olhos.plain import quoted
from olhos.screen import FIELD_ROLES, PICTURE_ROLES, Box
from olhos.truth import YES

_MAX_TEXT = 400  # characters in a line of text; to_dict() has them all
_MAX_INDENT = 12
_MAX_HINTS = 4
_HAIRLINE = 2
_CAPTIONED = ("button", "link", "tab", "option", "label")
_FURTHER_KINDS = ("step", "pane", "hero", "toolbar", "tooltip", "backdrop", "dot", "option")
_BY_TITLE = "card stat section form table listing dialog chart item pane step submenu".split()
_UNSAID = frozenset(
    "italic underlined multiline selected expanded collapsed ascending descending busy animated horizontal "
    "unchosen composed typed malformed refused raised lowered popup undrawn pointer untouched mirrored "
    "reached sideways".split()
)
_RENAMED = {"secret": "masked"}


@dataclass(frozen=True)
class Line:
    depth: int
    role: str
    text: str
    label: str
    value: str | None
    placeholder: str
    hints: str  # of an icon with no label: words from its markup, which no claim can use
    traits: tuple[str, ...]  # states, and colours other than black, grey and white
    box: Box
    kinds: tuple[str, ...] = ()  # the selectors that pick it
    name: str = ""  # what it is called, where that is not its text or label
    caption: str = ""  # what it is the value of

    def to_dict(self) -> dict[str, Any]:
        return {**vars(self), "traits": list(self.traits), "kinds": list(self.kinds), "box": self.box.to_list()}

    def __str__(self) -> str:
        def said(*keys: str) -> list[str]:
            return [f"{key}={quoted(text, _MAX_TEXT)}" for key in keys if (text := getattr(self, key))]

        parts = ["/".join(sorted(self.kinds, key=self.role.__eq__)), quoted(self.text, _MAX_TEXT) if self.text else ""]
        parts += said("label", "value", "placeholder")
        parts += [f"({', '.join(self.traits)})" if self.traits else "", *said("name", "caption"), f"at {self.box}"]
        return " " * min(self.depth, _MAX_INDENT) + " ".join(filter(None, parts))


def lines_of(page: Page) -> Iterator[Line]:
    opening: dict[Thing, list[Thing]] = defaultdict(list)
    lists = (each for each in page.sure("listing") if each.members[0].role != "row")
    for group in in_order([*lists, *(each for each in page.sure("section") if each.members)]):
        opening[group.members[0]].append(group)
    around: list[Thing] = []  # the listed things that hold the present one
    skipped = 0
    for thing in page.things[1:]:
        if thing.order <= skipped:
            continue
        for each in (*opening.get(thing, ()), thing):
            while around and around[-1].end < thing.order:
                around.pop()
            is_folded = not each.members and _is_folded(each)
            if line := _line(each, len(around), around[-1] if around else None, is_folded):
                yield line
                around.append(each)
                skipped = each.end if is_folded else skipped


def _kinds(thing: Thing) -> list[str]:
    if thing.members:
        return ["listing" if thing.role == "list" else "section"]
    kinds = kinds_of(thing)
    kinds = [kind for kind in kinds if kind != "field" or not {"dropdown", "textarea"} & set(kinds)]
    kinds += [kind for kind in _FURTHER_KINDS if thing.is_a(kind) and not (kind == "option" and "radio" in kinds)]
    kinds += ["section"] * (thing in sections(thing.page) and thing.is_a("section") and not kinds)
    listing = list_of(thing)
    return kinds + ["item"] * (listing is not None and listing.is_a("listing") and thing.role != "row")


def _is_folded(thing: Thing) -> bool:
    """Whether one line says all of it: a run of plain text, or a row of such."""

    def is_plain(whole: Thing) -> bool:
        parts = whole.children
        if whole.role in _CAPTIONED and any(part.own_text for part in parts):  # beside a caption, an icon is decoration
            parts = [part for part in parts if part.role != "icon" or part.region.label or keywords.sign_of(part)]
        own = {"dimmed", *_traits(whole, None)}
        return all(
            part.role == "text"
            and not part.children
            and not part.painted
            and part.box.y < parts[0].box.bottom
            and own.issuperset(_traits(part, whole))
            and (part not in captions(part.page) or len(parts) == 1)
            and not part.is_a("heading", "error")
            for part in parts
        )

    if thing.role == "row":
        return all(is_plain(cell) and not set(_traits(cell, thing)) - {"dimmed"} for cell in thing.children)
    return bool(thing.children) and thing.role not in PICTURE_ROLES and is_plain(thing)


def _line(thing: Thing, depth: int, outer: Thing | None, is_folded: bool) -> Line | None:
    region, (text, kinds) = thing.region, _text_and_kinds(thing, is_folded)
    traits = _traits(thing, outer) if not thing.members else ()
    traits = tuple(each for each in traits if each != "dimmed" or not (outer and outer.has("dimmed")))
    is_field = thing.role in FIELD_ROLES or "switch" in kinds
    is_worth_a_line = kinds or region.label or is_field or (set(traits) - {"dimmed"} and thing.texts)
    if not text and (not is_worth_a_line or min(thing.box.width, thing.box.height) <= _HAIRLINE):
        return None
    kinds = kinds or ["text" if text or thing.texts <= 12 else "group"]
    label, name = _label_and_name(thing, kinds[0], text, is_field)
    value = _value(thing, kinds)
    return Line(
        depth,
        thing.role,
        text,
        "" if label == text else label,
        value,
        "" if value else region.placeholder,
        " ".join(region.hints[:_MAX_HINTS]) if thing.role == "icon" and not label else "",
        traits,
        thing.box,
        tuple(kinds),
        name,
        next(iter(captions(thing.page).get(thing, ())), "") if thing.role != "cell" else "",
    )


def _text_and_kinds(thing: Thing, is_folded: bool) -> tuple[str, list[str]]:
    if not is_folded or thing.role != "row":
        return thing.text if is_folded else thing.region.text, _kinds(thing)
    is_a_head = thing.children and thing.children[0].is_a("column_header")
    return " | ".join(cell.text for cell in thing.children), _kinds(thing) or ["column_header" if is_a_head else "text"]


def _label_and_name(thing: Thing, kind: str, text: str, is_field: bool) -> tuple[str, str]:
    names, region = names_of(thing, kind), thing.region
    if is_field:
        return next((name for name in names if name != region.placeholder), ""), ""
    is_named = kind in (*_BY_TITLE, "cell") or not thing.lettered
    return region.label, next((each for each in names[:1] if is_named and each not in (text, region.label)), "")


def _value(thing: Thing, kinds: list[str]) -> str | None:
    if "progress" in kinds and (share := fullness(thing)) is not None:
        return f"{100 * share:.4g}%"
    return "•" if thing.has("secret") and thing.region.value else thing.value


def _traits(thing: Thing, outer: Thing | None) -> tuple[str, ...]:
    states = {_RENAMED.get(state, state) for state in thing.region.states - _UNSAID}
    is_choice = (
        thing.role in ("link", "tab", "option", "button")
        or thing.has("selected")
        or (list_of(thing) and thing.role != "row")
    )
    is_ticked = any(part.role == "checkbox" or part.is_a("switch") for part in thing.subtree(12))
    if is_choice and thing.texts <= 30 and not is_ticked and state_of(thing, "selected") == YES:
        states.add("selected")
    if thing.has("expanded") or thing.has("collapsed"):
        states |= {state for state in ("expanded", "collapsed") if state_of(thing, state) == YES}
    if thing.role in ("checkbox", "radio", "switch") or thing.is_a("switch"):
        states |= {state for state in ("checked", "unchecked") if state_of(thing, state) == YES}
    covered = [f"{thing.region.covered:.0%} covered"] if thing.region.covered >= 0.05 else []
    return (*sorted(states), *_colours(thing, outer), *covered)


def _colours(thing: Thing, outer: Thing | None) -> list[str]:
    style, said = thing.style, []
    if style.filled and style.background and not (outer and outer.style.background == style.background):
        said.append((colour_name(style.background), "fill"))
    if style.color and (thing.region.text or thing.role == "icon"):
        said.append((colour_name(style.color), "text" if thing.region.text else "glyph"))
    if style.border and not (style.background and colour_name(style.background) == colour_name(style.border)):
        said.append((colour_name(style.border), "border"))
    return [f"{name} {part}" for name, part in said if name not in NEUTRALS]
