"""Things that hold others: forms, cards, sections and panes."""

from __future__ import annotations

from olhos.perceive.fit import found, graded, is_chrome, kind
from olhos.perceive.geometry import on_one_line
from olhos.perceive.page import Page
from olhos.perceive.records import is_repeated, record_of
from olhos.perceive.sections import sections
from olhos.perceive.things import Fit, Thing, in_order, innermost, inside

_GROUPING = ("group", "list", "form")


@kind("form")
def form(thing: Thing) -> Fit:
    if thing.role == "form":
        return graded(thing.fields > 1 or (thing.fields and not is_chrome(thing)), thing.children)
    if (
        not thing.fields
        or thing.within("form", "table")
        or any(child.fields == thing.fields for child in thing.children)
    ):
        return graded(False, thing.fields and thing.is_a("card", "dialog") and not thing.within("form"))
    parts = thing.subtree(400)
    apart = any(part.role == "form" or (part.role == "textbox" and is_chrome(part)) for part in parts)
    is_whole = not any(above.fields > thing.fields and is_repeated(thing) for above in thing.ancestors(1))
    return graded(thing.fields > 1 and not apart and is_whole)


def _is_framed(thing: Thing) -> bool:
    style = thing.style
    named = thing.hinted("card", "panel", "tile", "box", "widget")
    is_boxed = style.border is not None and (style.filled or (is_repeated(thing) and thing.box.height >= 80))
    return thing.painted and bool(style.radius or style.shadow or named or is_boxed)


def _may_be_a_card(thing: Thing) -> bool:
    box, whole = thing.box, thing.page.box
    return (
        thing.role in ("group", "item", "link", "form", "aside", "label", "main", "button")
        and bool(thing.children)
        and box.width >= 90
        and box.height >= 40
        and box.area <= 0.7 * whole.area
        and box.width <= 0.97 * whole.width
        and (
            thing.texts > 1 or (thing.role != "link" and any(p.role in ("image", "canvas") for p in thing.subtree(30)))
        )
    )


@found("card")
def cards(page: Page) -> dict[Thing, Fit]:
    possible = [thing for thing in page.things if _may_be_a_card(thing)]
    framed = [thing for thing in possible if _is_framed(thing) and not thing.lies_in("sidebar", "notice")]
    known = set(framed)
    # A card's head or body is as wide as the card.
    framed = [t for t in framed if not any(a in known and a.box.width - t.box.width < 4 for a in t.ancestors(2))]
    fits = dict.fromkeys(framed, Fit.SURE)
    for thing in possible:
        if thing not in fits and not thing.is_a("sidebar"):
            fits[thing] = _as_a_tile(thing, framed, [a for a in thing.ancestors(6) if fits.get(a) == Fit.SURE])
    return {thing: fits[thing] for thing in in_order(fits) if fits[thing]}


def _as_a_tile(thing: Thing, framed: list[Thing], cards_around: list[Thing]) -> Fit:
    """A card with no frame is one of several, and no part of a small card."""
    is_tile = is_repeated(thing) and not is_chrome(thing) and not inside(framed, thing)
    is_tile = is_tile and all(above.texts > 16 and above.painted for above in cards_around)
    pictured = any(part.role == "image" and part.box.height > 60 for part in thing.subtree(8))
    upright = thing.box.height >= 80 and thing.box.width < 4 * thing.box.height
    return graded(is_tile and upright and not thing.fields and (pictured or thing.painted), is_tile or thing.painted)


@found("stat")
def stats(page: Page) -> dict[Thing, Fit]:
    def is_a_stat(thing: Thing) -> bool:
        if not 2 <= thing.texts <= 7 or thing.fields or thing.role == "row" or not thing.written:
            return False
        figure = max(thing.written, key=lambda part: part.style.font_size)
        stands_out = figure.style.font_size > 1.1 * min(part.style.font_size for part in thing.written)
        is_bare = len(figure.words) <= 3 and all(atom.value or len(atom.text) <= 3 for atom in figure.words)
        sells = any(part.role == "button" and part.texts for part in thing.subtree(30))
        return (
            stands_out and bool(figure.values) and is_bare and not sells and (thing.is_a("card") or is_repeated(thing))
        )

    all_ = [thing for thing in page.things if is_a_stat(thing)]
    framed = [thing for thing in all_ if thing.is_a("card")]
    loose = [thing for thing in all_ if not inside(framed, thing) and not any(card.holds(thing) for card in framed)]
    return dict.fromkeys(in_order(innermost(framed) + innermost(loose)), Fit.SURE)


@found("section")
def titled_parts(page: Page) -> dict[Thing, Fit]:
    fits = {thing: Fit.IF_NAMED for thing in page.things if thing.texts > 1 and (thing.painted or is_repeated(thing))}
    fits |= {thing: Fit.SURE for thing in page.things if thing.region.tag in ("section", "fieldset") and thing.texts}
    fits |= {
        part: graded(titles[0].is_a("heading"), True)
        for part, titles in sections(page).items()
        if part not in fits or fits[part] < Fit.SURE
    }
    return {thing: fits[thing] for thing in in_order(fits)}


@found("group")
def groups(page: Page) -> dict[Thing, Fit]:
    """Whatever a name can stand for: the record, card or section that it heads."""
    records = {record_of(block) for block in page.blocks} | {thing for thing in page.things if is_repeated(thing)}
    # A title alone stands for its section, and holds nothing of it.
    records -= {title for titles in sections(page).values() for title in titles}
    records |= {thing for thing in page.things if thing.region.label and thing.children and thing.role in _GROUPING}
    return dict.fromkeys(in_order(records | set(sections(page)) | set(page.sure("card"))), Fit.IF_NAMED)


@kind("pane")
def pane(thing: Thing) -> Fit:
    """A column of a layout, as against a table's."""
    if not thing.texts or thing.within("table"):
        return Fit.NO
    twins = (o for o in thing.siblings(4, 4) if abs(o.box.width - thing.box.width) + abs(o.box.y - thing.box.y) < 2)
    if any(twin.box.height > 120 for twin in twins):  # an empty one may be as low as its title
        return Fit.SURE
    if thing.box.height < 80:
        return Fit.NO
    beside = [other for other in thing.siblings(1, 1) if on_one_line(other.box, thing.box) and other.box.height > 60]
    alike = any(thing.is_like(other) or abs(other.box.width - thing.box.width) < 2 for other in beside)
    return graded(thing.box.height > 120 and alike, beside)
