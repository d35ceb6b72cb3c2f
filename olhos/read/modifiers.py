"""How a noun phrase is used, which of its words is its head, and what its adjectives stand for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from olhos.claims import Condition, colour, has, largest, nth
from olhos.claims.conditions import HUES
from olhos.read import naming
from olhos.read.attempt import Attempt, Referent, condition, joined, select
from olhos.read.tokens import Token, UnreadError

PICTURES = ("image", "avatar", "logo", "icon", "chart", "backdrop")
NO_THINGS = ("background", "border", "document_title", "page_title")
_PLACES = ("sidebar", "navigation", "header", "footer", "dialog", "table", "form", "toolbar", "menu", "submenu", "hero",
           "breadcrumb", "pagination", "card", "row", "chart", "toast", "stat")  # fmt: skip
NOTICES = ("toast", "notice", "message", "text", "dialog")
_STATES = {"unmasked": condition("not_", condition("masked")), "full": condition("at_least", "99%"),
           "night": colour("dark", "background"), "day": colour("light", "background")}  # fmt: skip


@dataclass(frozen=True)
class Use:
    """How a noun phrase is used, which decides what is enough to stand for it."""

    denied: bool = False  # it is said to be absent
    many: bool = False  # it is counted or plural
    valued: str = ""  # a value is claimed of it: "figure" or "text"
    general: bool = False  # it is "a" something, and so no name
    member: bool = False  # it is one of several: "the first product", "a product"
    present: bool = False  # nothing but its presence is claimed
    holder: bool = False  # it is said to have parts, so a passing mention of it will not do
    shows: bool = False  # it is said to show a figure, which may be its own or one on it
    chosen: bool = False  # it is said to be selected or checked
    typed_in: bool = False  # a state is claimed of it that only a field has


def state_condition(name: str) -> Condition:
    return _STATES[name] if name in _STATES else condition(name)


def may_be_a_status(word: Token) -> bool:
    """Whether a row is as likely to spell the state out as to be in it."""
    is_ambiguous = word.value in ("expanded", "collapsed", "enabled", "disabled") or word.text.lower() == "active"
    return word.tag == "state" and is_ambiguous


def colour_condition(words: Sequence[Token], part: str = "") -> Condition:
    names = sorted((word.value for word in words), key=lambda name: name not in ("dark", "light"))
    if len(names) > 1 and set(names) <= set(HUES):  # "teal/green"
        return joined([colour(name, part or None) for name in names], "or")
    if len(names) > 1 and (names[0] not in ("dark", "light") or names[1] in ("black", "white", "dark", "light")):
        raise UnreadError("two colours are named as one: name one", [word.text for word in words])
    return colour(" ".join(names), part or None)


def head_of(attempt: Attempt, words: Sequence[Token]) -> Token | None:
    kinds = [word for word in words if word.tag == "kind"]
    if attempt.language.head_first:
        return kinds[0] if kinds and all(word.tag != "word" for word in words[: words.index(kinds[0])]) else None
    # A name may follow its kind, as in 'the button "Save"'; a plain word there is the head itself.
    return kinds[-1] if kinds and all(w.is_literal or w.capital for w in words[words.index(kinds[-1]) + 1 :]) else None


def adjectives_of(
    attempt: Attempt, words: Sequence[Token], places: Sequence[Referent], head: Token | None
) -> tuple[list[Condition], list[Referent], list[Token]]:
    """The conditions and places that modifiers stand for, and the words that are left."""
    conditions, places, rest = [], list(places), []
    for word in words:
        kind = word.value.split()[0] if word.tag == "kind" else ""
        if word.tag == "state":
            conditions.append(state_condition(word.value))
        elif word.tag == "ordinal":
            conditions.append(nth(int(word.value)))
        elif word.tag == "rank" and word.value != "large":
            conditions.append(condition(word.value))
        elif word.tag == "rank":
            conditions += [largest] * (
                head is not None and not head.plural and len(words) == 1 and head.value != "menu"
            )
        elif (
            head
            and kind in _PLACES
            and (
                place := next(filter(None, (naming.named(attempt, each, [], []) for each in word.value.split())), None)
            )
        ):
            places.append(place)
        elif kind in ("error", "warning") and head and head.value.split()[0] in NOTICES:
            conditions.append(has(select(kind)))
        elif word.tag not in ("colour", "zone") and not (head and kind == head.value == "image"):  # "photo thumbnails"
            rest.append(word)
    if colours := [word for word in words if word.tag == "colour"]:
        conditions.append(colour_condition(colours, "text" if head and head.value == "text" else ""))
    if zones := [word for word in words if word.tag == "zone"]:
        is_first = (
            len(zones) == 1
            and zones[0].value in ("top", "bottom")
            and (not head or head.value in ("row", "item", "message", "card"))
        )
        conditions.append(nth(1 if zones[0].value == "top" else -1) if is_first else condition("at", zone_of(zones)))
    return conditions, places, rest


def zone_of(words: Sequence[Token]) -> str:
    values = sorted(
        {word.value for word in words}, key=("top", "bottom", "middle", "centred", "left", "right", "corner").index
    )
    return (
        " ".join(value.replace("centred", "middle") for value in values if value != "corner")
        if values[1:]
        else values[0]
    )
