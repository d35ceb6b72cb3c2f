"""What belongs with what: a cell with its row and header, a figure with its caption, a field with its label."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from olhos.screen import FIELD_ROLES, Box
from olhos.verify.language.atoms import Value
from olhos.verify.page.things import Page, Thing, common_ancestor

_LARGEST_RECORD = 16  # texts
_LARGEST_CARD = 40
_NEIGHBOURS = 3  # siblings on each side that are looked at for a like one
_LANDMARKS = ("navigation", "header", "footer", "aside", "dialog", "form", "main", "screen")


def gap(first: Box, second: Box) -> float:
    across = max(first.x - second.right, second.x - first.right, 0)
    down = max(first.y - second.bottom, second.y - first.bottom, 0)
    return float((across**2 + down**2) ** 0.5)


def on_one_line(first: Box, second: Box) -> bool:
    return min(first.bottom, second.bottom) - max(first.y, second.y) > 0.5 * min(first.height, second.height)


def in_one_column(first: Box, second: Box) -> bool:
    return min(first.right, second.right) - max(first.x, second.x) > 0.3 * min(first.width, second.width)


class Context:
    def __init__(self, page: Page) -> None:
        self.page = page
        # Asked again and again for the same things, and only worth keeping as long as the page is.
        self.record, self.around, self.title = cache(self._record), cache(self._around), cache(self._title)
        self.label_of, self.header_of = cache(self._label_of), cache(self._header_of)
        self._places, self.headers = cache(self._places_of_children), cache(self._headers_of)

    def _places_of_children(self, parent: Thing) -> dict[Thing, int]:
        return {child: at for at, child in enumerate(parent.children)}

    def siblings(self, thing: Thing, before: int, after: int) -> list[Thing]:
        if thing.parent is None or thing.members:
            return []
        at, all_ = self._places(thing.parent)[thing], thing.parent.children
        return all_[max(0, at - before) : at] + all_[at + 1 : at + 1 + after]

    def is_repeated(self, thing: Thing) -> bool:
        """Whether it is one of several records of a kind, so that its words say nothing of the others."""
        if thing.role in ("item", "row", "option", "tab"):
            return True
        is_record = (
            thing.texts > 1
            or thing.role in ("link", "button", "label")
            or any(t.role == "image" for t in thing.subtree()[1:9])
        )
        return (
            is_record
            and thing.role != "cell"
            and any(thing.is_like(s) for s in self.siblings(thing, _NEIGHBOURS, _NEIGHBOURS))
        )

    def _record(self, thing: Thing) -> Thing:
        """The largest thing around this one that is still about one matter."""
        row = thing.within("row")
        if row and row.texts <= _LARGEST_CARD:
            return row
        while (parent := thing.parent) and thing.role not in _LANDMARKS:
            is_action = (
                thing.role in ("link", "button")
                and parent.role not in ("navigation", "list", "menu")
                and thing.texts <= 1
            )
            if (
                self.is_repeated(thing) and not (is_action and self._inside_a_record(parent))
            ) or parent.role == "screen":
                break
            if parent.texts > _LARGEST_RECORD or parent.fields > max(thing.fields, 1):
                break
            if parent.box.area > 0.5 * self.page.box.area and parent.texts > thing.texts + 3:
                break
            thing = parent
        return thing

    def _inside_a_record(self, thing: Thing) -> bool:
        return any(
            above.texts <= _LARGEST_RECORD and above.texts > thing.texts and self.is_repeated(above)
            for above in thing.ancestors()
        )

    def _around(self, thing: Thing) -> frozenset[Thing]:
        """The things whose words describe this one."""
        if thing.has("recognised"):
            return frozenset(self._neighbours_by_place(thing))
        record = self.record(thing)
        near = set(record.subtree()) if record.texts <= _LARGEST_CARD else {thing}
        if record is thing.block or record.texts <= thing.block.texts:  # in a long flat run, the texts next to it
            near.update(
                part
                for s in self.siblings(record, 1, 1)
                if s.is_prose and self._pairs(record, s)
                for part in s.subtree()
            )
        if (cell := thing.within("cell")) and (header := self.header_of(cell)):
            near.update(header.subtree())
        if thing.role in FIELD_ROLES and (label := self.label_of(thing)):
            near.update(label.subtree())
        return frozenset(near)

    def _pairs(self, first: Thing, second: Thing) -> bool:
        if self.is_repeated(first) or gap(first.ink, second.ink) > 0.4 * self.page.box.width:
            return False
        earlier, later = sorted((first, second), key=lambda thing: thing.order)
        leads = earlier.text.endswith(":") or earlier.region.tag in ("dt", "label") or earlier.role == "heading"
        return leads or (on_one_line(earlier.ink, later.ink) and not later.text.endswith(":"))

    def _neighbours_by_place(self, thing: Thing) -> Iterator[Thing]:
        """Without a DOM: the texts on its line, and the nearest above and below."""
        texts = [other for other in thing.parent.children if other.own_text] if thing.parent else []
        yield from (other for other in texts if on_one_line(thing.box, other.box))
        column = [
            other for other in texts if in_one_column(thing.box, other.box) and not on_one_line(thing.box, other.box)
        ]
        line = sum(on_one_line(thing.box, other.box) for other in texts)
        for side in ([o for o in column if o.box.y < thing.box.y], [o for o in column if o.box.y > thing.box.y]):
            nearest = min(side, key=lambda other: gap(thing.box, other.box), default=None)
            stacked = nearest is not None and gap(thing.box, nearest.box) < 1.1 * max(
                thing.box.height, nearest.box.height
            )
            # In a table or a list, the text above is another record's; a caption differs from its figure in size.
            if (
                nearest
                and stacked
                and (line == 1 or abs(nearest.box.height - thing.box.height) > 0.15 * thing.box.height)
            ):
                yield nearest

    def related(self, first: Thing, second: Thing) -> bool:
        return (
            first.holds(second) or second.holds(first) or second in self.around(first) or first in self.around(second)
        )

    def _title(self, thing: Thing) -> Thing | None:
        """The heading or caption that it stands under."""
        for part in thing.lineage():
            if part.role in _LANDMARKS and part is not thing:
                return None
            for earlier in reversed(self.siblings(part, 12, 0)):
                if part.is_like(earlier) and not earlier.is_prose:
                    continue
                if earlier.texts > 2 and earlier.painted and on_one_line(earlier.box, part.box):
                    return None  # the card beside it has a title of its own
                title = self._as_title(earlier)
                if title and title.ink.y <= thing.box.y + thing.box.height / 2:
                    return title
                if earlier.texts > 3:
                    return None
        return None

    @staticmethod
    def _as_title(thing: Thing) -> Thing | None:
        if thing.texts > 6:
            return None
        for part in thing.subtree():
            if part.texts and part.is_prose and len(part.text) < 80:
                named = part.role in ("heading", "label") or part.hinted("title", "heading", "header", "label")
                if named or part.text.endswith(":") or (part.role == "text" and part.style.font_weight >= 600):
                    return part
        return None

    def _label_of(self, field: Thing) -> Thing | None:
        """The text that stands by a field as its name, whether or not the markup ties them."""
        for part in field.lineage():
            if part.fields > 1 or part.depth < field.depth - 3:
                return None
            tick = field.role in ("checkbox", "radio", "switch")
            for other in (
                *self.siblings(part, 0, 1)[: int(tick)],
                *self.siblings(part, 1, 0),
                *self.siblings(part, 0, 1),
            ):
                is_name = (
                    other.texts
                    and not other.fields
                    and len(other.text) <= 80
                    and other.role not in ("button", "link", "heading")
                )
                follows = other.order > field.order
                placed = on_one_line(other.ink, field.box) or (not follows and in_one_column(other.box, field.box))
                if (
                    is_name
                    and placed
                    and gap(other.box, field.box) < 60
                    and (not follows or tick or other.role == "label")
                ):
                    return other
        return None

    def _header_of(self, cell: Thing) -> Thing | None:
        table = cell.within("table")
        headers = self.headers(table) if table else []
        return next(
            (h for h in reversed(headers) if h.box.x <= cell.box.centre[0] <= h.box.right and h.box.y < cell.box.y),
            None,
        )

    def _headers_of(self, table: Thing) -> list[Thing]:
        return [thing for thing in table.subtree() if thing.role == "columnheader" and thing.within("table") is table]

    def extent(self, thing: Thing) -> Thing:
        """The part of the screen that a name stands for: a heading's panel, a header's column, a product's card."""
        if thing.role == "columnheader" or not (thing.is_prose or thing.role in ("icon", "image")):
            return thing
        record, title = self.record(thing), self._as_title(thing.block)
        if title is None and not thing.within("heading"):
            return record
        for above in thing.block.ancestors():
            if above.texts <= thing.block.texts + 2 and above.hinted("header", "heading", "head", "title"):
                continue  # a panel's head, which is not the panel
            if above.texts > thing.block.texts + 1 or above.box.height > 3 * thing.block.box.height:
                first = next(part for part in above.subtree() if part.own_text)
                if thing.block.holds(first) or self.is_repeated(above):
                    return above if above.holds(record) else record
                return self._section(thing.block, above)
        return record

    def _section(self, title: Thing, parent: Thing) -> Thing:
        start = next(child for child in parent.children if child.holds(title))
        members = [start]
        for later in self.siblings(start, 0, len(parent.children)):
            if later.role == "heading" and later.font_size >= title.font_size:
                break
            members.append(later)
        return self.page.group("group", members)

    def nearest_values(self, label: Thing, like: Value, at: list[int]) -> set[tuple[Thing, int]] | None:
        """Where the values of a type stand that a label refers to; None if any in its record may be meant."""

        def of_type(thing: Thing) -> list[int]:
            return [
                i
                for i, value in thing.wording.values
                if _same_type(value, like) and (thing is not label or i not in at)
            ]

        if own := of_type(label) if at else []:
            distance = {i: min(abs(i - word) for word in at) for i in own}
            return {(label, i) for i in own if distance[i] <= min(distance.values()) + 1}
        if label.within("row") and not label.has("recognised"):
            return None
        others = [t for t in self.around(label) if t.own_text and t is not label and not t.has("struck") and of_type(t)]
        if not others:
            return None

        def remoteness(other: Thing) -> tuple[int, float]:
            follows = on_one_line(label.ink, other.ink) and other.ink.x >= label.ink.x
            return -common_ancestor(label, other).depth, gap(label.ink, other.ink) * (0.1 if follows else 1) // 8

        best = min(map(remoteness, others))
        return {(other, i) for other in others if remoteness(other) == best for i in of_type(other)}


def _same_type(shown: Value, wanted: Value) -> bool:
    return shown.type == wanted.type or (wanted.type == "number" and shown.type == "money")
