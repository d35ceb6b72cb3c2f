"""Records: the row, card or entry that a thing is part of."""

from __future__ import annotations

from olhos.perceive.things import Thing, kept
from olhos.screen import TICK_ROLES

LARGEST_RECORD = 16  # texts
LARGEST_CARD = 40

_NEIGHBOURS = 3  # siblings on each side that are looked at for a like one
_LANDMARKS = ("navigation", "header", "footer", "aside", "dialog", "form", "main", "screen")


@kept
def is_repeated(thing: Thing) -> bool:
    """Whether it is one of several records of a kind, so that its words say nothing of the others."""
    if thing.role in ("item", "row", "option", "tab"):
        return True
    is_record = (
        thing.texts > 1
        or thing.role in ("link", "button", "label")
        or any(part.role in ("image", *TICK_ROLES) for part in thing.subtree(9)[1:])
    )
    return is_record and thing.role != "cell" and any(map(thing.is_like, thing.siblings(_NEIGHBOURS, _NEIGHBOURS)))


@kept
def record_of(thing: Thing) -> Thing:
    """The largest thing around this one that is still about one matter."""
    row = thing.within("row")
    if row and row.texts <= LARGEST_CARD:
        return row
    for parent in thing.ancestors(12):
        is_action = thing.role in ("link", "button") and parent.role not in ("navigation", "list", "menu")
        if thing.role in _LANDMARKS or thing.box.height > 0.85 * thing.page.box.height or parent.role == "screen":
            break
        if is_repeated(thing) and not (is_action and thing.texts <= 1 and _lies_in_a_record(parent)):
            break
        if parent.texts > LARGEST_RECORD or parent.fields > max(thing.fields, 1):
            break
        if parent.box.area > 0.5 * thing.page.box.area and parent.texts > thing.texts + 3:
            break
        thing = parent
    return thing


def _lies_in_a_record(thing: Thing) -> bool:
    return any(above.texts <= LARGEST_RECORD and is_repeated(above) for above in thing.lineage(6))
