"""Read a live page, whose target and masks may be the driver's own locators and elements."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from typing import Any

from olhos.capture.live.driver import Driver, LivePage
from olhos.capture.live.parts import Placement, find_places, revealed
from olhos.capture.options import framing
from olhos.capture.plan import Plan
from olhos.capture.reader import POLL, NotShownError, PageReader, WaitLimits, whole_pixels
from olhos.plain import quoted
from olhos.regions.raw import Mask, RawCapture

_GRACE = 2.0  # seconds for the target to show
_ATTEMPTS = 3


@dataclass(frozen=True)
class _Placements:
    within: tuple[Placement, ...]  # that are shown
    masks: tuple[Placement, ...]


class LivePageReader(PageReader):
    def __init__(self, driver: Driver, page: LivePage, plan: Plan) -> None:
        super().__init__(page, plan)
        self._driver, self._live_page, self._given = driver, page, plan
        self._part_name = ""

    def read(self, waits: WaitLimits) -> RawCapture:
        """The parts go to page.js as selectors, so they are found again while it holds the page, and must agree."""
        given = self._given
        if given.within_part is None and not given.mask_parts:
            return super().read(waits)
        for _ in range(_ATTEMPTS):
            self._live_page.check_document()
            places = self._await_places(0 if waits is POLL else _GRACE)
            target = next(iter(places.within), None)
            self._plan = replace(
                self._plan,
                within=target.paths[0] if target else given.within,
                mask_selectors=(*given.mask_selectors, *(mask.paths[0] for mask in places.masks if not mask.framed)),
            )
            scrolled = revealed(self._driver, given.within_part, target.paths[-1]) if target and target.framed else None
            with scrolled or nullcontext(), self._places_when_read() as seen:
                try:
                    raw = super().read(waits)
                except NotShownError:
                    if not target:
                        raise
                    continue
            if seen[-1:] == [places]:
                return self._fitted(raw, seen[-1])
        raise NotShownError("A locator's or an element's place kept changing: wait for the page to come to rest.")

    def _places(self) -> _Placements:
        part = self._given.within_part
        within = () if part is None else (place for place in find_places(self._driver, part) if place.shown)
        masks = (place for mask in self._given.mask_parts for place in find_places(self._driver, mask))
        return _Placements(tuple(within), tuple(masks))

    def _await_places(self, grace: float) -> _Placements:
        if (part := self._given.within_part) is None:
            return self._places()
        deadline = time.monotonic() + grace
        while len((places := self._places()).within) != 1 and time.monotonic() < deadline:
            time.sleep(0.05)
        name = _selector_of(part)
        if not places.within:
            what = (
                f"Nothing visible matches {quoted(name)}" if name else "The element is hidden, gone or in another frame"
            )
            raise NotShownError(f"{what}: wait for it to show, or check the whole page for its absence.")
        if len(places.within) > 1:
            raise NotShownError(
                f"{len(places.within)} visible elements match {quoted(name)}: narrow it, or add .first."
            )
        self._part_name = name or places.within[0].name
        return places

    @contextmanager
    def _places_when_read(self) -> Iterator[list[_Placements]]:
        seen: list[_Placements] = []
        self._live_page.on_snapshot = lambda: seen.append(self._places())
        try:
            yield seen
        finally:
            self._live_page.on_snapshot = None

    def _fitted(self, raw: RawCapture, places: _Placements) -> RawCapture:
        """Apply the parts that lie in frames."""
        whole = area = raw.area
        for target in (place for place in places.within if place.framed):
            if not (shown := target.box and whole_pixels(target.box).intersection(whole)):
                raise NotShownError("The element lies outside what its frame shows: scroll it into view.")
            area = shown
        areas = len(self._given.mask_areas)  # these come first, and count from the capture's corner wherever that is
        dx, dy = whole.x - area.x, whole.y - area.y
        masks = (
            *raw.masks[:areas],
            *(mask._replace(box=mask.box.moved(dx, dy)) for mask in raw.masks[areas:]),
            *(Mask(whole_pixels(m.box).moved(-area.x, -area.y)) for m in places.masks if m.framed and m.box),
        )
        view = framing({"within": self._part_name, "full_page": self._given.full_page}) if self._part_name else ""
        return replace(raw, area=area, masks=masks, within=self._part_name or raw.within, framing=view)


def _selector_of(part: Any) -> str:
    """A Playwright locator's own words, without the page's address that its repr begins with."""
    _, found, selector = repr(part).partition("> selector=")
    return selector[1:-2].replace("internal:", "") if found else ""
