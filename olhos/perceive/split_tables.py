"""A table whose header or pinned columns are elements of their own, so that they stay put as the rest scrolls."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from olhos.perceive.drawn_order import Children
from olhos.screen import Box, Region

_SEAM = 8  # px between two parts of one table
_TITLE = 80  # px between two bodies under one header
_SCROLLBAR = 20
_NEIGHBOURS = 6  # a header and a body, each pinned on both sides
_CELLS = ("cell", "columnheader")


def join_split_tables(children: Children, regions: Sequence[Region]) -> None:
    """Makes one table of the parts, and one row of the rows that lie end to end."""
    if tables := [region for region in regions if region.role == "table"]:
        tree = _Tree(children, regions)
        rows = {table.id: list(tree.rows_of(table)) for table in tables}
        while tables:
            parts = [tables.pop(0)]
            while tables and any(tree.go_together(part, tables[0], rows) for part in parts[-_NEIGHBOURS:]):
                parts.append(tables.pop(0))
            tree.join_rows([row for part in parts for row in rows[part.id]])
            if parts[1:]:
                tree.join_tables(parts)


class _Tree:
    def __init__(self, children: Children, regions: Sequence[Region]) -> None:
        self._children, self._by_id = children, {region.id: region for region in regions}

    def rows_of(self, table: Region) -> Iterator[Region]:
        pending = self._children.get(table.id, [])[::-1]
        while pending:
            if (region := pending.pop()).role == "row":
                self._unwrap_cells(region)
                yield region
            elif region.role != "table":
                pending += self._children.get(region.id, [])[::-1]

    def _unwrap_cells(self, row: Region) -> None:
        """Pinned cells may have a box of their own in the row."""
        parts = self._children.get(row.id, [])
        for _ in range(3):
            if not any(part.role == "group" for part in parts):
                break
            parts = [each for part in parts for each in (self._inner(part) or [part])]
        self._children[row.id] = parts

    def _inner(self, part: Region) -> list[Region]:
        inner = self._children.get(part.id, []) if part.role == "group" else []
        return inner if any(each.role in _CELLS or self._inner(each) for each in inner[:3]) else []

    def go_together(self, first: Region, second: Region, rows: dict[int, list[Region]]) -> bool:
        ours, theirs, one, two = rows[first.id], rows[second.id], first.box, second.box
        if not ours or not theirs or len({first.label, second.label} - {""}) > 1:
            return False
        if min(abs(one.right - two.x), abs(two.right - one.x)) <= _SEAM:
            return [_line(row) for row in ours] == [_line(row) for row in theirs]
        if self._is_head(theirs[0]):
            return False
        if 0 <= two.y - one.bottom + _SEAM <= _TITLE and self._have_the_same_columns(ours[-1], theirs[0]):
            return True
        is_over = abs(one.x - two.x) <= _SEAM and abs(one.width - two.width) <= _SCROLLBAR
        is_over = is_over and one.y < two.y + _SEAM and two.y <= one.bottom + _SEAM < two.bottom
        return is_over and all(map(self._is_head, ours[:4])) and len(ours) <= 4

    def _have_the_same_columns(self, one: Region, other: Region) -> bool:
        ours, theirs = ([round(cell.box.x) for cell in self._children[row.id]] for row in (one, other))
        return len(ours) > 1 and ours == theirs

    def _is_head(self, row: Region) -> bool:
        roles = [cell.role for cell in self._children[row.id]]
        return "columnheader" in roles and "cell" not in roles

    def join_rows(self, rows: Sequence[Region]) -> None:
        lines: dict[tuple[int, int], list[Region]] = defaultdict(list)
        for row in rows:
            lines[_line(row)].append(row)
        joined: dict[int, Region | None] = {}
        for first, *others in (halves for halves in lines.values() if halves[1:]):
            cells = [cell for half in (first, *others) for cell in self._children.pop(half.id)]
            self._children[first.id] = sorted(cells, key=lambda cell: cell.box.x)
            box = Box.around(half.box for half in (first, *others))
            states = first.states.union(*(half.states for half in others))
            joined |= {first.id: replace(first, box=box, states=states), **{half.id: None for half in others}}
        self._swap(joined)

    def join_tables(self, parts: Sequence[Region]) -> None:
        paths = [self._path(part) for part in parts]
        depth = next((at for at, above in enumerate(zip(*paths, strict=False)) if len(set(above)) > 1), None)
        if depth is None:
            return
        self._swap({part.id: replace(part, role="group") for part in parts})
        if any(self._by_id[above].role == "table" for above in paths[0][:depth]) and not any(
            self._by_id[above].role in _CELLS for above in paths[0][:depth]
        ):
            return
        holder = paths[0][depth - 1] if depth else None
        siblings, branches = self._children[holder], {path[depth] for path in paths}
        if places := [at for at, sibling in enumerate(siblings) if sibling.id in branches]:
            span = slice(places[0], places[-1] + 1)
            label = next(filter(None, (part.label for part in parts)), "")
            table = Region(-(1 << 29) - parts[0].id, holder, "table", Box.around(p.box for p in parts), label=label)
            self._children[table.id], siblings[span] = siblings[span], [table]

    def _path(self, region: Region) -> list[int]:
        path = [region.id]
        while (parent := self._by_id[path[-1]].parent) in self._by_id and parent is not None:
            path.append(parent)
        return path[::-1]

    def _swap(self, changed: dict[int, Region | None]) -> None:
        for parent in {self._by_id[each].parent for each in changed}:
            swapped = (changed.get(region.id, region) for region in self._children[parent])
            self._children[parent] = [region for region in swapped if region]


def _line(row: Region) -> tuple[int, int]:
    return round(row.box.y), round(row.box.height)
