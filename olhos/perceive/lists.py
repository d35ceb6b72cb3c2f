"""Sets of like siblings: the lists, grids and tables of a page, whatever their markup."""

from __future__ import annotations

from collections.abc import Iterator

from olhos.perceive import keywords
from olhos.perceive.fit import is_chrome
from olhos.perceive.geometry import on_one_line
from olhos.perceive.page import Page
from olhos.perceive.things import Thing, in_order, inside, kept
from olhos.truth import MAYBE, YES, Truth

_LIKENESSES = 6  # how many sorts of child one parent is searched for
_SHOWN = ("image", "icon", "canvas", "radio", "checkbox")


@kept
def lists(page: Page) -> list[Thing]:
    """Each as a group of its items."""
    merged: dict[object, list[Thing]] = {}
    for parent in page.things:
        for items in _among(parent) if parent.children else ():
            first = items[0]
            # A grid that is written as several rows of tiles, or a table with several bodies, is one list.
            is_part = parent.role == "group" and len(parent.children) <= len(items) + (first.role == "row")
            is_part &= first.box.height > 60 or first.role == "row"
            key: object = (parent.parent, first.role, first.region.tag, round(first.box.width)) if is_part else first
            if key in merged and merged[key][0].is_like(first) and not _is_titled_apart(parent):
                merged[key] += items
            else:
                merged[first if key in merged else key] = items
    return in_order(page.group("list", items) for items in merged.values())


def _is_titled_apart(row: Thing) -> bool:
    return any(before.is_prose for before in row.siblings(1, 0))


def _among(parent: Thing) -> Iterator[list[Thing]]:
    if parent.role in ("row", "select") or (parent.is_prose and parent.role != "group"):
        return
    groups: list[list[Thing]] = []
    for child in parent.children:
        shows = child.texts or any(part.role in _SHOWN for part in child.subtree(8))
        if not shows or child.region.tag == "#text" or (child.role == "row" and not is_a_record(child)):
            continue
        like = (group for group in groups[-_LIKENESSES:] if group[0].is_like(child) or group[-1].is_like(child))
        if group := next(like, None):
            group.append(child)
        else:
            groups.append([child])
    for group in groups:
        is_note = len(group) <= 2 and any(map(_tells_of_nothing, group))
        is_note &= len(group) == 1 or group[0].role not in ("item", "row", "label")
        if not is_note and (group[0].role in ("item", "row") or (len(group) > 1 and not _is_layout(group))):
            yield group


def _tells_of_nothing(item: Thing) -> bool:
    """As "No results" does, alone or over a line of advice."""
    first = item.written[0] if 1 < item.texts <= 3 and item.written and not item.written[0].values else item
    return first.texts == 1 and bool(keywords.says(first, keywords.NOTHING))


def _is_layout(parts: list[Thing]) -> bool:
    """Whether like boxes only divide up the page: their contents are uneven, or each is just a list of its own."""
    texts = sorted(part.texts for part in parts)
    if texts[-1] > 2 * texts[0 if len(parts) < 4 else len(parts) // 2] + 3 and not all(part.painted for part in parts):
        return True
    heights = sorted(part.box.height for part in parts)
    if len(parts) == 2 and heights[1] > 4 * heights[0] and not any(part.is_cut for part in parts):  # a head and a body
        return True
    rows = [part.children for part in parts[:3] if not part.painted and len(part.children) > 1]
    return len(rows) == len(parts[:3]) and all(
        all(child.is_like(row[0]) and (child.children or child.role == "button") for child in row) for row in rows
    )


@kept
def is_a_record(row: Thing) -> bool:
    """Whether a table's row holds data, as against its head, a sum, or a note such as "no results"."""
    cells = [child for child in row.children if child.role == "cell"]
    table = row.within("table") or row
    widest = max(len(other.children) for other in (row, *table.subtree(40)) if other.role == "row")
    spans = len(row.children) == 1 and row.children[0].box.width > 0.8 * row.box.width
    is_note = (spans and widest > 1) or (len(row.children) == 1 and keywords.says(row, keywords.NOTHING))
    is_sum = len(cells) <= 3 and widest > len(cells) > 1 and cells[0].box.width > 0.6 * row.box.width
    is_frame = any(part.region.tag in ("thead", "tfoot") or part.hinted("thead", "head") for part in row.lineage(2))
    return bool(cells and row.texts) and not (is_note or is_sum or is_frame)


@kept
def _lists_by_item(page: Page) -> dict[Thing, Thing]:
    return {item: each for each in lists(page) for item in each.members}


def list_of(item: Thing) -> Thing | None:
    return _lists_by_item(item.page).get(item)


@kept
def weight(listing: Thing) -> float:
    """How much of a list it is: large, and of items that are even in size and small in content."""
    items = listing.members
    texts = sorted(item.texts + 1 for item in items)
    widths = sorted(item.box.width for item in items)
    even = (texts[len(texts) // 2] / texts[-1]) * (widths[0] / max(widths[-1], 1))
    is_marked = items[0].role in ("item", "row")
    is_layout = texts[-1] > 30 or any(item.fields for item in items[:3] if not is_marked)
    is_prose = not is_marked and items[0].is_prose and not items[0].painted
    return listing.box.area * even * min(len(items) + 2 * is_marked, 4) * (0.1 if is_layout or is_prose else 1)


def is_a_choice(listing: Thing) -> bool:
    """Whether it is a strip of links, tabs or buttons, and no list of content."""
    first, last = listing.members[0], listing.members[-1]
    is_pressed = any(part.role in ("link", "button", "tab") and part.texts == first.texts for part in first.subtree(3))
    return is_pressed and first.texts <= 1 and on_one_line(first.box, last.box)


@kept
def chief_lists(place: Thing) -> list[tuple[Thing, Truth]]:
    """The list whose items are meant by "the items" of a place, and any that rival it."""
    if place.role == "list" and place.members:
        return [(place, YES)]
    if not (found := _lists_of_content(place)):
        return []
    chief = max(found, key=weight)
    if any(
        not chief.holds(note) or note.texts == chief.texts for note in inside(place.page.sure("empty_state"), place)
    ):
        is_real = chief.members[0].role == "row" or (chief.members[0].role == "item" and place.texts > 30)
        return [(chief, MAYBE)] if is_real or weight(chief) > 0.3 * place.box.area else []
    rivals = (
        each for each in found if weight(each) > 0.6 * weight(chief) and not (each.holds(chief) or chief.holds(each))
    )
    return [(chief, YES), *((each, MAYBE) for each in rivals)]


def _lists_of_content(place: Thing) -> list[Thing]:
    found = inside(lists(place.page), place)
    if not is_chrome(place):
        found = [each for each in found if not is_chrome(each) and not each.lies_in("pagination")]
        is_small = place.texts < 30 and place.parent
        found = [each for each in found if not is_a_choice(each)] or (found if is_small else [])
    return [each for each in found if not each.members[0].has("dimmed")] or found


def lists_of_entries(place: Thing) -> list[Thing]:
    """Its chief lists, but for rows of fields and strips of choices."""
    return [each for each, _ in chief_lists(place) if not each.fields and not is_a_choice(each)]
