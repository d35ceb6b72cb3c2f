"""Shots of a live page, whose target and masks may be the driver's own locators and elements."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from typing import Any

from olhos.capture.develop import Exposure, whole_pixels
from olhos.capture.live.driver import BorrowedPage, Driver
from olhos.capture.live.parts import Place, find_places, revealed
from olhos.capture.live.unread import with_unread_spots
from olhos.capture.options import CaptureOptions, framing
from olhos.capture.plan import Plan
from olhos.capture.shot import GLANCE, NotShownError, Patience, Shooter
from olhos.plain import quoted
from olhos.screen import Screen

_GRACE = 2.0  # seconds for the target to show
_ATTEMPTS = 3


@dataclass(frozen=True)
class _Places:
    within: tuple[Place, ...]  # that are shown
    masks: tuple[Place, ...]


class LiveShooter(Shooter):
    def __init__(self, driver: Driver, page: BorrowedPage, plan: Plan) -> None:
        super().__init__(page, plan)
        self._driver, self._borrowed, self._given = driver, page, plan
        self._part_name = ""

    def shoot(self, patience: Patience) -> Screen:
        screen = super().shoot(patience)
        assert self._last is not None
        view: CaptureOptions = {"within": self._part_name, "full_page": self._given.full_page}
        return replace(with_unread_spots(screen, self._last[0]), framing=framing(view) if self._part_name else "")

    def expose(self, patience: Patience) -> Exposure:
        """The parts go to page.js as selectors, so they are found again while it holds the page, and must agree."""
        given = self._given
        if given.within_part is None and not given.mask_parts:
            return super().expose(patience)
        for _ in range(_ATTEMPTS):
            self._borrowed.check_document()
            places = self._await_places(0 if patience is GLANCE else _GRACE)
            target = next(iter(places.within), None)
            self._plan = replace(
                self._plan,
                within=target.paths[0] if target else given.within,
                mask_selectors=(*given.mask_selectors, *(mask.paths[0] for mask in places.masks if not mask.framed)),
            )
            scrolled = revealed(self._driver, given.within_part, target.paths[-1]) if target and target.framed else None
            with scrolled or nullcontext(), self._witnessed() as seen:
                try:
                    exposure = super().expose(patience)
                except NotShownError:
                    if not target:
                        raise
                    continue
            if seen[-1:] == [places]:
                return self._fitted(exposure, seen[-1])
        raise NotShownError("A locator's or an element's place kept changing: wait for the page to come to rest.")

    def _places(self) -> _Places:
        part = self._given.within_part
        within = () if part is None else (place for place in find_places(self._driver, part) if place.shown)
        masks = (place for mask in self._given.mask_parts for place in find_places(self._driver, mask))
        return _Places(tuple(within), tuple(masks))

    def _await_places(self, grace: float) -> _Places:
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
    def _witnessed(self) -> Iterator[list[_Places]]:
        seen: list[_Places] = []
        self._borrowed.on_snapshot = lambda: seen.append(self._places())
        try:
            yield seen
        finally:
            self._borrowed.on_snapshot = None

    def _fitted(self, exposure: Exposure, places: _Places) -> Exposure:
        """Apply the parts that lie in frames."""
        whole = area = exposure.area
        for target in (place for place in places.within if place.framed):
            if not (shown := target.box and whole_pixels(target.box).intersection(whole)):
                raise NotShownError("The element lies outside what its frame shows: scroll it into view.")
            area = shown
        areas = len(self._given.mask_areas)  # these come first, and count from the capture's corner wherever that is
        masks = (
            *exposure.masks[:areas],
            *(mask.moved(whole.x - area.x, whole.y - area.y) for mask in exposure.masks[areas:]),
            *(whole_pixels(m.box).moved(-area.x, -area.y) for m in places.masks if m.framed and m.box),
        )
        return replace(exposure, area=area, masks=masks, within=self._part_name or exposure.within)


def _selector_of(part: Any) -> str:
    """A Playwright locator's own words, without the page's address that its repr begins with."""
    _, found, selector = repr(part).partition("> selector=")
    return selector[1:-2].replace("internal:", "") if found else ""
