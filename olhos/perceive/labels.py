"""The text that stands by a field as its name."""

from __future__ import annotations

from collections import defaultdict

from olhos.perceive.geometry import gap, in_one_column, on_one_line
from olhos.perceive.page import Page
from olhos.perceive.things import Thing, kept
from olhos.screen import FIELD_ROLES, TICK_ROLES


@kept
def label_of(field: Thing) -> Thing | None:
    """The text that stands by a field as its name, whether or not the markup ties them."""
    is_tick = field.role not in ("textbox", "select", "slider")
    for part in field.lineage(4):
        if part.fields > 1 or (is_tick and sum(each.role in TICK_ROLES for each in part.subtree(30)) > 1):
            return None
        # A hidden tick takes the whole of its label's box.
        apart = [text for text in part.written if not text.ink.intersection(field.box)] if is_tick else []
        if own := apart or (part.written if is_tick and part.role == "label" else []):
            return own[0].block
        before, after = part.siblings(1, 0), part.siblings(0, 1)
        for other in (*after, *before) if is_tick else (*before, *after):
            if (name := _name_in(other, field, is_tick)) and _is_placed_as_a_label(other, field, part, is_tick):
                return name
    return None


def _name_in(other: Thing, field: Thing, is_tick: bool) -> Thing | None:
    if not 0 < other.texts <= 3 or other.fields or other.role in ("button", "cell"):
        return None
    if any(each.role in FIELD_ROLES for each in other.subtree(9)):  # its words are the other's name
        return None
    name = other if other.is_prose else other.written[0].block
    is_unfit = len(name.text) > 120 or (name.within("link") and not is_tick) or field.box.intersection(name.ink)
    return None if is_unfit else name


def _is_placed_as_a_label(other: Thing, field: Thing, holder: Thing, is_tick: bool) -> bool:
    beside, follows = on_one_line(other.ink, field.box), other.order > field.order
    if is_tick and beside:
        return True  # a switch often stands at the far end of its line
    is_title = other.role == "heading" and other.font_size > 1.2 * field.style.font_size
    if is_title or (follows and other.role != "label"):
        return False
    is_near = gap(other.box, field.box) < 60
    if beside:  # or the two are at the ends of a line
        return is_near or (holder.parent is not None and len(holder.parent.children) == 2)
    return is_near and not follows and in_one_column(other.box, field.box)


@kept
def fields_by_label(page: Page) -> dict[Thing, list[Thing]]:
    """For each part of a label, the fields that it names."""
    named: dict[Thing, list[Thing]] = defaultdict(list)
    texts: dict[str, list[Thing]] = defaultdict(list)
    for block in page.blocks:
        texts[block.text].append(block)
    for field in (thing for thing in page.things if thing.role in FIELD_ROLES or thing.is_a("switch")):
        tied = sorted(texts.get(field.region.label, [])[:20], key=lambda text: gap(text.box, field.box))[:1]
        for label in tied or filter(None, [label_of(field)]):
            for part in label.subtree():
                named[part].append(field)
    return named
