"""Which things people call a button, a card, an error and so on. Markup, common class words and looks all count."""

from __future__ import annotations

import statistics
from collections.abc import Callable
from functools import cache, cached_property
from itertools import pairwise

from olhos.verify.page.context import Context, on_one_line
from olhos.verify.page.kinds import containers, controls, frame, pictures, texts
from olhos.verify.page.kinds.fit import Fit
from olhos.verify.page.things import Page, Thing

__all__ = ["KNOWN_WITHOUT_MARKUP", "Fit", "Kinds"]

# What OCR's bare texts can be told to be; any other kind is unknown on a plain image.
KNOWN_WITHOUT_MARKUP = frozenset(
    "page main text paragraph message notice error warning heading subheading price date number percentage "
    "status name httpstatus".split()
)
_METHODS = frozenset("GET POST PUT PATCH DELETE DEL HEAD OPTIONS".split())
# A kind's test is the function as_<kind> in one of these modules.
_TESTS: dict[str, Callable[[Kinds, Thing], Fit]] = {
    name.removeprefix("as_"): test
    for module in (containers, controls, frame, pictures, texts)
    for name, test in vars(module).items()
    if name.startswith("as_")
}


class Kinds:
    def __init__(self, page: Page, context: Context) -> None:
        self.page, self.context = page, context
        self.all, self.fit = cache(self._all), cache(self._fit)
        self._within, self.sure = cache(self._all_within), cache(self._sure)

    def _fit(self, kind: str, thing: Thing) -> Fit:
        return _TESTS[kind](self, thing) if kind in _TESTS else self.all(kind).get(thing, Fit.NO)

    def _all(self, kind: str) -> dict[Thing, Fit]:
        """Every thing that may be of a kind."""
        if kind == "column":
            return dict.fromkeys(self._columns(), Fit.SURE) or self.all("lane")
        found = {thing: fit for thing in self.page.things if (fit := self.fit(kind, thing))}
        if kind == "row" and not self.has_table:
            grid = self._grid_rows()
            if any(len(row.members) > 1 for row in grid):  # the lines inside tiles are then not what "row" means
                widest = max(row.box.area for row in grid)
                lines = sum(
                    t.box.area for t, fit in found.items() if fit == Fit.SURE and not any(r.holds(t) for r in grid)
                )
                found = {
                    t: Fit.IF_NAMED if lines < widest or any(row.holds(t) for row in grid) else fit
                    for t, fit in found.items()
                }
            if Fit.SURE not in found.values():
                found |= dict.fromkeys(grid, Fit.SURE)
        return found

    def _sure(self, kind: str) -> list[Thing]:
        return [thing for thing, fit in self.all(kind).items() if fit == Fit.SURE]

    def inside(self, thing: Thing, *kinds: str) -> bool:
        parts = thing.ancestors() if thing.members else (thing,)  # a group is no part of the tree
        return any(part in self._within(kind) for part in parts for kind in kinds)

    def _all_within(self, kind: str) -> frozenset[Thing]:
        return frozenset(part for thing in self.sure(kind) if not thing.members for part in thing.subtree())

    def is_chrome(self, thing: Thing) -> bool:
        """Whether it is part of the frame that every page of a site has."""
        return self.inside(thing, "sidebar", "navigation", "footer", "breadcrumb")

    def is_brand(self, thing: Thing) -> bool:
        return thing.hinted("brand", "logo") or any(self.fit("logo", part) == Fit.SURE for part in thing.subtree()[:4])

    @cached_property
    def methods(self) -> list[Thing]:
        """The HTTP methods that head operations, where the screen documents an API."""
        written = self.page.written
        found = [(thing, after) for thing, after in pairwise(written) if thing.own_text.strip().upper() in _METHODS]
        has_path = any(after.own_text.startswith(("/", "http")) for _, after in found)
        return [thing for thing, _ in found if thing.own_text.isupper() or thing.painted] if has_path else []

    @cached_property
    def usual_font(self) -> float:
        return statistics.median([thing.style.font_size for thing in self.page.written] or [16])

    @cached_property
    def main_area(self) -> Thing:
        """The largest part that holds neither the sidebar nor a navigation bar."""
        frame = [thing for thing in self.sure("sidebar") + self.sure("navigation") if thing.box.y < 100]
        blocked = {above for thing in frame for above in thing.lineage()}
        free = [
            t
            for t in self.page.things
            if t.parent in blocked and t not in blocked and t.parent not in frame and t.texts
        ]
        best = max(free, key=lambda thing: thing.box.area, default=self.page.root)
        return best if best.box.area > 0.35 * self.page.box.area else self.page.root

    @cached_property
    def is_dimmed(self) -> bool:
        return sum(thing.has("dimmed") for thing in self.page.written) > 0.3 * len(self.page.written)

    @cached_property
    def has_table(self) -> bool:
        return any(thing.role == "row" for thing in self.page.things)

    def _grid_rows(self) -> list[Thing]:
        rows: list[list[Thing]] = []
        for tile in self.sure("card") or self.sure("image"):
            if rows and on_one_line(rows[-1][0].box, tile.box):
                rows[-1].append(tile)
            else:
                rows.append([tile])
        return [self.page.group("row", row) for row in rows]

    def _columns(self) -> list[Thing]:
        cells: dict[Thing, list[Thing]] = {header: [header] for header in self.sure("columnheader")}
        for cell in self.sure("cell"):
            if header := self.context.header_of(cell):
                cells[header].append(cell)
        return [self.page.group("column", members) for members in cells.values() if members[0].text or len(members) > 1]
