"""Tables that are drawn with plain boxes: a line of headers, and under it rows whose parts stand in its columns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from olhos.perceive.drawn_order import Children
from olhos.perceive.geometry import on_one_line
from olhos.screen import Box, Region

_PLAIN = ("group", "item", "list", "link", "header", "main")
_SLACK = 12  # px by which a cell's edge or middle may miss its header's


def adopt_drawn_tables(children: Children, regions: Sequence[Region]) -> None:
    """Gives the roles of a table to the boxes that look like one."""
    for holder in regions:
        if holder.role in _PLAIN and len(children.get(holder.id, ())) > 1:
            _Grid(children, holder).adopt()


class _Grid:
    def __init__(self, children: Children, holder: Region) -> None:
        self._children, self._holder = children, holder

    def adopt(self) -> None:
        parts = self._children[self._holder.id]
        for at, head in enumerate(parts[:4]):
            if head.role in _PLAIN and self._is_head(cells := self._children.get(head.id, [])):
                rows = self._rows(parts[at + 1 :], cells)
                if rows and self._stands_out(head, cells, rows[0]):
                    taken = {head.id, *(row.id for row in rows), *(row.parent for row in rows)} - {self._holder.id}
                    return self._build([(row, self._children[row.id]) for row in (head, *rows)], taken)
        return self._adopt_flat(parts)

    def _adopt_flat(self, parts: list[Region]) -> None:
        """A CSS grid has cells and no rows."""
        width = next((at for at, part in enumerate(parts) if not on_one_line(part.box, parts[0].box)), 0)
        if width < 3 or len(parts) % width or not self._is_head(head := parts[:width]):
            return
        lines = [parts[start : start + width] for start in range(0, len(parts), width)]
        if all(self._in_columns(line, head) for line in lines[1:]) and _look(self._lettering(head[0])) != _look(
            self._lettering(lines[1][0])
        ):
            rows = [(Region(-2 - 2 * line[0].id, None, "row", Box.around(c.box for c in line)), line) for line in lines]
            self._build(rows, {part.id for part in parts})

    def _is_head(self, cells: Sequence[Region]) -> bool:
        if not 2 <= len(cells) <= 30 or not all(on_one_line(cell.box, cells[0].box) for cell in cells):
            return False
        if any(len(self._children.get(cell.id, ())) > 2 or cell.box.height > 70 for cell in cells):
            return False
        texts = [text for text in map(self._lettering, cells) if text]
        return (
            len(texts) >= max(2, len(cells) - 2)
            and len(set(map(_look, texts))) == 1
            and all(text.role == "text" and text.text[0].isalpha() and len(text.text) <= 30 for text in texts)
        )

    def _rows(self, following: Sequence[Region], head: Sequence[Region]) -> list[Region]:
        for candidates in (following, self._children.get(following[0].id, []) if following else []):
            rows = []
            for row in candidates:
                if row.role not in _PLAIN or not self._in_columns(self._children.get(row.id, []), head):
                    break
                rows.append(row)
            if len(rows) >= (1 if len(head) > 2 else 2) and (candidates is following or len(rows) == len(candidates)):
                return rows
        return []

    @staticmethod
    def _in_columns(cells: Sequence[Region], head: Sequence[Region]) -> bool:
        def under(cell: Box, header: Box) -> bool:
            misses = (cell.x - header.x, cell.right - header.right, cell.centre[0] - header.centre[0])
            return cell.y >= header.bottom - 2 and min(map(abs, misses)) <= _SLACK

        placed = sum(any(under(cell.box, header.box) for header in head) for cell in cells[:40])
        return (
            placed >= max(2, len(head) - 1, len(cells) - 2)
            and all(cell.box.height < 130 for cell in cells)
            and all(on_one_line(cell.box, cells[0].box) for cell in cells)
        )

    def _stands_out(self, head: Region, cells: Sequence[Region], row: Region) -> bool:
        ours = {_look(text) for cell in cells if (text := self._lettering(cell))}
        theirs = {_look(text) for cell in self._children[row.id] if (text := self._lettering(cell))}
        return bool(theirs) and (ours != theirs or (head.style.filled and not row.style.filled))

    def _lettering(self, cell: Region) -> Region | None:
        parts = (cell, *self._children.get(cell.id, ())[:3])
        return next((part for part in parts if part.text), None)

    def _build(self, rows: list[tuple[Region, list[Region]]], taken: set[int | None]) -> None:
        """New regions take negative ids, so that each stored region keeps its own."""
        children, siblings = self._children, self._children[self._holder.id]
        table = Region(-3 - 2 * rows[0][1][0].id, self._holder.id, "table", Box.around(row.box for row, _ in rows))
        first = next(at for at, part in enumerate(siblings) if part.id in taken)
        children[self._holder.id] = [*siblings[:first], table, *(p for p in siblings[first:] if p.id not in taken)]
        children[table.id] = [replace(row, role="row") for row, _ in rows]
        if body := next((part for part in siblings if part.id == rows[-1][0].parent), None):  # as a <tbody> would
            children[table.id], children[body.id] = [children[table.id][0], body], children[table.id][1:]
        for number, (row, cells) in enumerate(rows):
            children[row.id] = [self._cell(cell, "cell" if number else "columnheader") for cell in cells]

    def _cell(self, region: Region, role: str) -> Region:
        if region.role in ("text", "group") and not region.style.radius:
            return replace(region, role=role)
        around = Region(-(1 << 30) - region.id, region.parent, role, region.box)
        self._children[around.id] = [region]
        return around


def _look(text: Region | None) -> tuple[object, ...]:
    return (text.style.font_weight, text.style.font_size, text.style.color) if text else ()
