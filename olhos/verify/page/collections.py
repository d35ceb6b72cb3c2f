"""Sets of like siblings, and the nouns that name them: "five folders", "three products"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from olhos.screen import Box
from olhos.verify.language.wording import Term
from olhos.verify.page.context import Context
from olhos.verify.page.kinds import Fit, Kinds
from olhos.verify.page.things import Page, Thing

_MOST = 0.6
_LIKENESSES = 6  # how many sorts of child one parent is searched for
# Nouns whose members can be told by what each one shows.
_SHOWN_BY = {
    "@person": "name",
    "@user": "name",
    "@customer": "name",
    "@contact": "name",
    "@product": "price",
    "@plan": "price",
}


@dataclass(frozen=True, eq=False)
class Collection:
    members: tuple[Thing, ...]
    holder: Thing

    @cached_property
    def area(self) -> float:
        return Box.around(member.box for member in self.members).area


class Named(NamedTuple):
    level: int
    things: dict[Thing, None]  # in reading order


class Collections:
    def __init__(self, page: Page, context: Context, kinds: Kinds) -> None:
        self.page, self.context, self.kinds = page, context, kinds
        self.named = cache(self._named)

    @cached_property
    def all(self) -> list[Collection]:
        found = [collection for parent in self.page.things for collection in self._among(parent)]
        # A grid that is written as several rows of tiles is one collection.
        merged: dict[tuple[object, ...], Collection] = {}
        for collection in found:
            first, holder = collection.members[0], collection.holder
            is_grid_row = (
                holder.role == "group"
                and holder.parent
                and first.box.height > 60
                and len(holder.children) == len(collection.members)
            )
            key = (
                (holder.parent, first.role, first.region.tag, round(first.box.width)) if is_grid_row else (collection,)
            )
            earlier = merged.get(key)
            if earlier and holder.parent and earlier.members[0].is_like(first):
                merged[key] = Collection(earlier.members + collection.members, holder.parent)
            else:
                merged[(collection,) if earlier else key] = collection
        return list(merged.values())

    def _among(self, parent: Thing) -> Iterator[Collection]:
        if parent.role == "row" or (parent.is_prose and parent.role != "group"):
            return
        groups: list[list[Thing]] = []
        rows = self.kinds.all("row")
        for child in parent.children:
            shows = child.texts or any(
                part.role in ("image", "icon", "canvas", "radio", "checkbox") for part in child.subtree()[:8]
            )
            if not shows or child.region.tag == "#text" or (child.role == "row" and rows.get(child) != Fit.SURE):
                continue
            group = next(
                (group for group in groups[-_LIKENESSES:] if group[0].is_like(child) or group[-1].is_like(child)), None
            )
            group.append(child) if group else groups.append([child])
        for group in groups:
            if len(group) > 1 or group[0].role in ("item", "row"):
                yield Collection(tuple(group), parent)

    def of(self, thing: Thing) -> Iterator[tuple[Thing, Collection]]:
        """The thing itself and those around it that are members of a collection, innermost first."""
        return ((part, self._by_member[part]) for part in thing.lineage() if part in self._by_member)

    @cached_property
    def _by_member(self) -> dict[Thing, Collection]:
        return {member: collection for collection in self.all for member in collection.members}

    def _named(self, term: Term, is_head: bool) -> Named:
        """The members of the collection that a word names best, and of its counterparts in other records."""
        levels = {} if term.quoted or term.value else {c: self.naming(c, term, is_head) for c in self.all}
        if not (best := max(levels.values(), default=0)):
            return Named(0, {})
        chosen = [collection for collection, level in levels.items() if level == best]
        # Where groups and their entries are named alike, the entries are meant.
        outer = (
            {c for inner in chosen for member, c in self.of(inner.holder) if inner.members[0].texts > 1}
            if best == 3
            else ()
        )
        chosen = [collection for collection in chosen if collection not in outer]
        chief = max(chosen, key=weight)
        model = chief.members[0]
        alike = (c for c in chosen if c.members[0].depth == model.depth and c.members[0].is_like(model))
        # Counterparts stand in other records: each row's avatars, but not the sizes that follow the colours.
        twins = (
            c
            for c in alike
            if c is chief
            or (c.holder.is_like(chief.holder) and (best < 4 or c.holder.parent is not chief.holder.parent))
        )
        return Named(best, {member: None for collection in twins for member in collection.members})

    def naming(self, collection: Collection, term: Term, is_head: bool = True) -> int:
        """How surely a noun names a collection's members, from 0 for not at all to 4."""
        members, first = collection.members[:12], collection.members[0]
        holders = set(self.page.holders(term))
        chrome = self.kinds.is_chrome(first)
        cell = first.within("cell")
        title = (self.context.header_of(cell) if cell else None) or self.context.title(first)
        titled = title is not None and not holders.isdisjoint(title.subtree()) and len(title.wording.content) <= 5
        is_tools = not first.texts and not cell and all(part.role not in ("image", "radio") for part in first.subtree())
        if self.kinds.inside(first, "breadcrumb") or (is_tools and titled and title and title.ink.bottom > first.box.y):
            return 0
        if titled and title and (cell or title.ink.y > first.box.y - 200):
            return 4 if title.font_size < self._largest_font or collection is self._largest(title) else 1
        if sum(not term.keys.isdisjoint(member.hint_keys) for member in members) >= _MOST * len(members) and not chrome:
            return 3
        wrappers = list(collection.holder.lineage())[:3]
        if any(
            not term.keys.isdisjoint(part.hint_keys) and part.texts <= 1.3 * collection.holder.texts + 8
            for part in wrappers
        ):
            return 2
        if chrome:
            return 0
        headers = {part for member in members[:1] for cell in member.children if (part := self.context.header_of(cell))}
        if any(holders.intersection(header.subtree()) for header in sorted(headers, key=lambda h: h.order)[:2]):
            return 2
        inside = [member.subtree()[:40] for member in members]
        mention = sum(any(_mentions(part, term, holders) for part in parts) for parts in inside)
        # That most cards say "Sale" does not make the others sale cards.
        if mention >= _MOST * len(members) and is_head:
            return 2
        kinds = [self.kinds.all(kind) for key, kind in _SHOWN_BY.items() if key in term.keys]
        shown = sum(any(kind.get(part) == Fit.SURE for kind in kinds for part in parts) for parts in inside)
        return int(
            shown >= _MOST * len(members)
            or (
                collection is self.main
                and self._titles_the_page({h for h in holders if not any(m.holds(h) for m in members)})
            )
        )

    @cached_property
    def _largest_font(self) -> float:
        return self.page.root.font_size

    def _largest(self, title: Thing) -> Collection | None:
        section = self.context.extent(title)
        return max(
            (c for c in self.all if section.holds(c.members[0])), key=lambda c: (c.area, len(c.members)), default=None
        )

    def _titles_the_page(self, holders: set[Thing]) -> bool:
        return any(self.kinds.inside(holder, "heading") or holder.has("selected") for holder in holders)

    @cached_property
    def main(self) -> Collection | None:
        """The collection that the screen is mostly about."""
        content = [c for c in self.all if not self.kinds.is_chrome(c.members[0]) and not c.members[0].has("dimmed")]
        return max(content, key=weight, default=None)


def weight(collection: Collection) -> float:
    """How much of a list it is: large, and of members that are even in size and small in content."""
    members = collection.members
    texts = sorted(member.texts + 1 for member in members)
    widths = sorted(member.box.width for member in members)
    even = (texts[len(texts) // 2] / texts[-1]) * (widths[0] / max(widths[-1], 1))
    return collection.area * even * min(len(members), 4) * (0.2 if texts[-1] > 30 else 1)


def _mentions(part: Thing, term: Term, holders: set[Thing]) -> bool:
    return not part.within("button") and (part in holders or not term.keys.isdisjoint(part.hint_keys))
