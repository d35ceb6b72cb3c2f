"""What belongs with what: a field with its label, a cell with its header, a section with its heading."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from olhos.perceive.geometry import gap, in_one_column, on_one_line
from olhos.perceive.things import Fit, Page, Thing, kept
from olhos.screen import FIELD_ROLES

LARGEST_RECORD = 16  # texts
LARGEST_CARD = 40
TICKS = ("checkbox", "radio", "switch")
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
        or any(part.role in ("image", *TICKS) for part in thing.subtree(9)[1:])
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


@kept
def label_of(field: Thing) -> Thing | None:
    """The text that stands by a field as its name, whether or not the markup ties them."""
    is_tick = field.role not in ("textbox", "select", "slider")
    for part in field.lineage(4):
        if part.fields > 1 or (is_tick and sum(each.role in TICKS for each in part.subtree(30)) > 1):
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


@kept
def headers_of(table: Thing) -> list[Thing]:
    parts = [t for t in table.subtree() if t.role in ("columnheader", "cell") and t.within("table") is table]
    foot = max((part.box.bottom - 2 for part in parts if part.role == "cell"), default=table.box.bottom)
    own = [part for part in parts if part.role == "columnheader" and part.box.y < foot]
    rows = [thing for thing in table.subtree(80) if thing.role == "row"]
    if not own and len(rows) > 1 and all(part.style.font_weight >= 600 for part in rows[0].written):
        is_plain_below = any(part.style.font_weight < 600 for part in rows[1].written)
        return list(rows[0].children) if is_plain_below and not rows[0].values else []
    return own


@kept
def header_of(cell: Thing) -> Thing | None:
    table = cell.within("table")
    above = [header for header in (headers_of(table)[:200] if table else ()) if header.box.y < cell.box.y]
    middle = cell.box.centre[0]
    return next((header for header in reversed(above) if header.box.x <= middle <= header.box.right), None) or next(
        (header for header in above if in_one_column(header.box, cell.box)), None
    )


@kept
def headers_over(header: Thing) -> list[Thing]:
    """Those that group it with its neighbours."""
    table, (x, y) = header.within("table") or header, header.box.centre
    return [each for each in headers_of(table)[:200] if each.box.bottom < y and each.box.x <= x <= each.box.right]


@kept
def sections(page: Page) -> dict[Thing, list[Thing]]:
    """Each part of the screen that stands under a title, with its titles."""
    found: dict[Thing, list[Thing]] = defaultdict(list)
    for title, fit in page.all("heading").items():
        is_caption = title.text.endswith(":") or title.role == "label" or fit == Fit.SURE
        is_a_link = all(part.within("link") for part in title.written)
        if title.within("row", "button") or not title.lettered or (is_a_link and not is_caption):
            continue
        if (section := _section_under(title)) is not None:
            found[section].append(title)
    return found


def _section_under(title: Thing) -> Thing | None:
    head = title
    for above in title.ancestors(8):
        if sum(_stands_abreast(head, other) for other in head.siblings(2, 2)) > 1:
            return None  # one of a strip of names
        # A panel's head holds the title and perhaps some tools, all on one line; the panel holds more.
        is_head = all(on_one_line(part.ink, title.ink) for part in above.subtree(14) if not part.children)
        is_head |= above.texts <= title.texts + 2 and above.hinted("header", "heading", "head", "title")
        if is_head and above.texts <= 8 and above.parent and not (above is not title.parent and is_repeated(above)):
            head = above
            continue
        if any(_stands_abreast(head, other) for other in head.siblings(1, 1)):
            return None
        members = [head]
        for later in head.siblings(0, len(above.children)):
            if _ends_section(later, title):
                break
            members.append(later)
        leads = sum(other.texts for other in head.siblings(3, 0)) <= (head.place <= 3 and above.texts <= LARGEST_RECORD)
        if leads and members[-1] is above.children[-1]:
            return above
        return title.page.group("section", members) if len(members) > 1 else None
    return None


def _stands_abreast(one: Thing, other: Thing) -> bool:
    return one.is_like(other) and on_one_line(other.box, one.box)


def _ends_section(later: Thing, title: Thing) -> bool:
    if later.role in ("footer", "aside", "dialog") and not title.within("dialog"):
        return later.box.width > 0.9 * title.page.box.width or later.role != "footer"
    first = later.written[0].block if later.written else None
    return (
        first is not None
        and first.fit("heading") >= title.fit("heading")
        and first.lettered
        and (later.texts == first.texts or (not later.painted and first.region.tag == title.region.tag != "div"))
        and (first.font_size, first.style.font_weight) >= (title.font_size, title.style.font_weight)
    )


@kept
def _sections_by_member(page: Page) -> dict[Thing, list[Thing]]:
    index: dict[Thing, list[Thing]] = defaultdict(list)
    for section in reversed(sections(page)):
        for member in section.members or [section]:
            index[member].append(section)
    return index


def sections_around(thing: Thing) -> Iterator[Thing]:
    """Innermost first, the thing itself included."""
    index = _sections_by_member(thing.page)
    start = thing.members[0] if thing.members else thing
    return (section for above in start.lineage(40) for section in index.get(above, ()) if section.holds(thing))


def title_of(thing: Thing) -> Thing | None:
    """The title that it has, or stands straight under."""
    titled = sections(thing.page)
    if own := titled.get(thing):
        return own[0]
    inner = (part for part in thing.subtree(6)[1:] if part.texts >= thing.texts - 2)
    if own := next(filter(None, map(titled.get, inner)), None):
        return own[0]
    first = thing.written[0].block if thing.written else None
    if first and first.is_a("heading") and not thing.members and first is not thing:
        return first
    for before in thing.siblings(1, 0) if thing.role in ("table", "image", "canvas") else ():
        is_a_line = (
            before.is_prose and before.lettered and len(before.words) <= 5 and not before.within("link", "button")
        )
        if is_a_line and 0 <= thing.box.y - before.box.bottom < 30 and not before.text.endswith("."):
            return before
    section = next(sections_around(thing), None)
    return titled[section][0] if section else None


def context_of(thing: Thing) -> Iterator[Thing]:
    """The things whose words say which one this is: its record, its column's header and the titles over it."""
    record = record_of(thing)
    if record.texts <= LARGEST_CARD:
        yield record
    if (cell := thing.within("cell")) and (header := header_of(cell)):
        yield header
    for section in sections_around(thing):
        yield from sections(thing.page)[section]
