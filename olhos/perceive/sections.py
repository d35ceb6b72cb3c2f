"""The parts of a page that stand under a title."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from olhos.perceive.geometry import on_one_line
from olhos.perceive.page import Page
from olhos.perceive.records import LARGEST_CARD, LARGEST_RECORD, is_repeated, record_of
from olhos.perceive.tables import header_of
from olhos.perceive.things import Fit, Thing, kept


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
