"""A screen as the rules see it: the questions that several of them ask, each answered once."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from typing import Any, TypeVar

from olhos.audit.ink import ink_of, is_wording
from olhos.plain import printable, quoted
from olhos.screen import CONTROL_ROLES, FIELD_ROLES, Box, Region, Screen

T = TypeVar("T")

PAGE_ROLES = ("navigation", "header", "footer", "aside", "main")
_FLOATING = ("absolute", "fixed")
_MOST = 0.9
_NAME_LENGTH = 32
_MOST_PARTS = 24  # of a region, read in search of its name
_NOUNS = {"group": "box", "textbox": "field", "columnheader": "column header", "item": "list item"}


class Layout:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        hidden = (region for region in screen.hidden if region.cause not in ("transparent", "turned"))
        self.everything = sorted((*screen.regions, *hidden), key=lambda region: region.id)
        self._visible = {region.id for region in screen.regions}
        self._nearest: dict[Callable[[Region], object], dict[int | None, Region | None]] = {}
        self._surveys: dict[Callable[[Layout], Iterable[Any]], dict[Any, None]] = {}
        self._ink: dict[int, list[Box]] = {}

    def once(self, survey: Callable[[Layout], Iterable[T]]) -> Collection[T]:
        """What a survey of the whole screen yields, in its order. It is run for the first rule that asks."""
        if survey not in self._surveys:
            self._surveys[survey] = dict.fromkeys(survey(self))
        return self._surveys[survey]

    def is_visible(self, region: Region) -> bool:
        return region.id in self._visible

    def parent(self, region: Region) -> Region | None:
        return None if region.parent is None else self.screen.region(region.parent)

    def nearest(self, region: Region | None, test: Callable[[Region], object]) -> Region | None:
        """The region itself, or else its closest ancestor, that passes the test. Answers are kept for each test."""
        answers = self._nearest.get(test) or self._nearest.setdefault(test, {None: None})
        path = []
        while region is not None and region.id not in answers:
            path.append(region.id)
            if test(region):
                answers[region.id] = region
                break
            region = self.parent(region)
        found = answers[region.id] if region else None
        answers.update(dict.fromkeys(path, found))
        return found

    def each_above(self, region: Region, test: Callable[[Region], object]) -> Iterator[Region]:
        """All that pass the test among the region and its ancestors, innermost first."""
        found = self.nearest(region, test)
        while found:
            yield found
            found = self.nearest(self.parent(found), test)

    def holds(self, outer: Region, inner: Region) -> bool:
        """Whether `inner` is `outer` or one of its descendants."""
        return outer.id <= inner.id <= self._last_descendant[outer.id]

    def are_related(self, one: Region, other: Region) -> bool:
        return self.holds(one, other) or self.holds(other, one)

    def apart(self, region: Region, other: Region, test: Callable[[Region], object]) -> Region | None:
        """The nearest region that passes the test and holds `region` but not `other`."""
        found = self.nearest(region, test)
        return found if found and not self.holds(found, other) else None

    def ink(self, region: Region) -> list[Box]:
        if region.id not in self._ink:
            # The capture writes "…" for letters that it cannot see, and a sign that is joined to a word is part of it.
            matters = is_wording(region.text) or region.joined or "…" in region.text
            self._ink[region.id] = ink_of(region) if matters else []
        return self._ink[region.id]

    def window(self, region: Region) -> Box:
        """The part of the screen that its clipping ancestors leave to a region."""
        window = self.screen.box
        if region.clipped_by is None:
            return window
        for clipper in self.each_above(self.screen.region(region.clipped_by), clips):
            window = window.intersection(clipper.box) or Box(0, 0, 0, 0)
            if clipper.clipped_by is None and floats(clipper):
                break
        return window

    def on_screen(self, box: Box) -> Box:
        return box.intersection(self.screen.box) or box

    def name(self, region: Region) -> str:
        """As in `button "Save"`. It never holds what was typed into a field."""
        noun = "text" if region.role == "group" and region.text else _NOUNS.get(region.role, region.role)
        if region.role in PAGE_ROLES:
            return noun
        last = min(self._last_descendant[region.id], region.id + _MOST_PARTS)
        texts = (self.screen.region(part).text for part in range(region.id, last + 1))
        words = next(filter(is_wording, texts), "") or region.label or region.placeholder
        return f"{noun} {quoted(words, _NAME_LENGTH)}" if words else noun

    def sort(self, region: Region) -> str:
        """What it has in common with its like, as in `td in tr.order`: one rule of CSS styles them all."""
        parent = self.parent(region)
        if region.tag == "#text" and parent:
            return f"text in {_markup(parent)}"
        return f"{_markup(region)} in {_markup(parent)}" if parent else _markup(region)

    def is_veiled(self, region: Region) -> bool:
        """Whether it is set aside behind a backdrop, however pale."""
        veil = self._backdrop
        return "dimmed" in region.states or (veil is not None and region.layer < veil.layer)

    def fills_the_window(self, region: Region) -> bool:
        width, height = self.screen.viewport
        large = region.box.width > _MOST * width and region.box.height > _MOST * height
        return large and self.nearest(region, floats) is not None

    @cached_property
    def _backdrop(self) -> Region | None:
        """The highest see-through sheet over the whole window that has a control on top of it."""
        regions = self.screen.regions
        opaque = {cover for region in self.everything for cover in region.covered_by}
        top = max((region.layer for region in regions if region.role in CONTROL_ROLES), default=-1)
        sheets = [
            region
            for region in filter(is_fixed, regions)
            if region.style.filled and region.id not in opaque and self.fills_the_window(region)
        ]
        return max((sheet for sheet in sheets if sheet.layer <= top), key=lambda sheet: sheet.layer, default=None)

    def is_scrolled(self, region: Region) -> bool:
        """Whether the page or pane that holds the region starts above what is shown of it."""
        return self.nearest(self.parent(region), _starts_above) is not None

    @cached_property
    def _last_descendant(self) -> dict[int, int]:
        last = {region.id: region.id for region in (*self.screen.regions, *self.screen.hidden)}
        for region in map(self.screen.region, sorted(last, reverse=True)):
            if region.parent is not None:
                last[region.parent] = max(last[region.parent], last[region.id])
        return last


def _markup(region: Region) -> str:
    words = [word for word in region.hints if word.isalpha()]
    return printable(".".join([region.tag or region.role, *words[:2]]))


def whole(region: Region) -> Box:
    return region.layout_box or region.box


def floats(region: Region) -> bool:
    return region.style.position in _FLOATING


def is_fixed(region: Region) -> bool:
    return region.style.position == "fixed"


def is_pinned(region: Region) -> bool:
    return region.style.position in ("fixed", "sticky")


def is_solid_control(region: Region) -> bool:
    """A control that shows its own outline, as a link in a sentence does not."""
    return region.role in FIELD_ROLES or (region.role in CONTROL_ROLES and paints(region))


def clips(region: Region) -> bool:
    return region.style.overflow != ("visible", "visible")


def paints(region: Region) -> bool:
    return region.style.filled or region.style.shadow or region.style.border is not None


def is_round(region: Region) -> bool:
    box = whole(region)
    return region.style.radius >= 0.45 * max(box.width, box.height)


def _starts_above(region: Region) -> bool:
    return whole(region).y < region.box.y - 1 and not floats(region)
