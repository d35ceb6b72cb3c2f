"""From a finding at one width to the range of widths that show it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from olhos.sweep.survey import Survey
from olhos.sweep.views import Sighting, View, Viewer

_DEEP = 12  # px; no rule forgives this much of what it has found once


@dataclass
class Defect:
    sighting: Sighting  # the worst that a fresh load has shown
    low: int
    high: int

    def takes_in(self, sighting: Sighting) -> bool:
        return self.low <= sighting.width <= self.high and self.sighting.is_like(sighting)


class Tracer:
    """The probe guesses each end of a range. Where the fault fades out by degrees, real captures settle it."""

    def __init__(self, survey: Survey, viewer: Viewer, may_capture: Callable[[], bool]) -> None:
        self._survey, self._viewer, self._may_capture = survey, viewer, may_capture
        self._breaks = {*survey.named, *(side for jump in survey.jumps for side in (jump - 1, jump))}
        self.has_guessed = False  # an end was left as the probe put it, for want of captures

    def trace(self, sighting: Sighting) -> Defect:
        end = self._end if sighting.is_of_layout else self._end_of_look
        return Defect(sighting, end(sighting, -1), end(sighting, 1))

    def trimmed(self, defect: Defect) -> Defect:
        """A fault of colour without the widths at which the views deny it, as they may of text on a picture.

        That comes and goes with every pixel, so no capture is spent on its ends.
        """
        sighting, survey = defect.sighting, self._survey
        if sighting.is_of_layout:
            return defect
        views = [view for view in self._viewer.views.values() if defect.low <= view.width <= defect.high]
        seen = [view.width for view in views if view.shows(sighting)]
        low, high = min(seen), max(seen)
        if below := [view.width for view in views if view.width < low]:
            low = max((jump for jump in survey.jumps if max(below) < jump <= low), default=low)
        if above := [view.width for view in views if view.width > high]:
            high = min((jump - 1 for jump in survey.jumps if high < jump <= min(above)), default=high)
        return Defect(sighting, low if below else defect.low, high if above else defect.high)

    def _end_of_look(self, sighting: Sighting, step: int) -> int:
        survey, suspect = self._survey, sighting.suspect
        if suspect and survey.bears_out(suspect, sighting.width, sighting.amount):
            return survey.reach(suspect, sighting.least, sighting.width, step)
        return survey.low if step < 0 else survey.high

    def _end(self, sighting: Sighting, step: int) -> int:
        survey, suspect = self._survey, sighting.suspect
        # A script that reads the width only as the page loads lays it out otherwise than any resizing does.
        needs_loading = bool(suspect and not survey.bears_out(suspect, sighting.width, sighting.amount))
        guess = survey.reach(suspect, sighting.least, sighting.width, step) if suspect and not needs_loading else None
        inside, outside = self._bounds(sighting, step, guess, needs_loading)
        if guess is not None and guess in range(inside, outside, step) and self._is_sure(sighting, guess):
            return guess
        view = self._viewer.fresh if needs_loading else self._viewer.resized
        while between := range(inside + step, outside, step):
            if not self._may_capture():
                self.has_guessed = True
                return guess if guess is not None and guess in between else inside
            width = next(width for width in self._tries(guess, step, between) if width in between)
            inside, outside = (width, outside) if view(width).shows(sighting) else (inside, width)
        return inside

    def _bounds(self, sighting: Sighting, step: int, guess: int | None, fresh_only: bool) -> tuple[int, int]:
        """The last width that the views so far have shown it at, and the first that they have not."""
        inside = sighting.width
        for view in self._beyond(sighting.width, step):
            if (fresh_only and not view.is_fresh) or self._is_in_a_pause(sighting, guess, view, step):
                continue
            if not view.shows(sighting) or self._is_past_a_gap(sighting, guess, view, step):
                return inside, view.width
            inside = view.width
        return inside, (self._survey.low if step < 0 else self._survey.high) + step

    def _is_in_a_pause(self, sighting: Sighting, guess: int | None, view: View, step: int) -> bool:
        """Whether the lines just happen to wrap short of the fault in this view."""
        if guess is None or sighting.suspect is None or (guess - view.width) * step <= 0:
            return False
        return self._survey.amount(sighting.suspect, view.width) < sighting.least

    def _is_past_a_gap(self, sighting: Sighting, guess: int | None, view: View, step: int) -> bool:
        """Whether the probe saw the fault end on the way to this view, and come again."""
        if guess is None or sighting.suspect is None or (view.width - guess) * step <= 0:
            return False
        return self._survey.amount(sighting.suspect, view.width) >= sighting.least

    def _beyond(self, width: int, step: int) -> Iterator[View]:
        views = self._viewer.views
        return (views[each] for each in sorted(views)[::step] if (each - width) * step > 0)

    def _is_sure(self, sighting: Sighting, end: int) -> bool:
        assert sighting.suspect
        seen, last = (self._survey.at(width).suspects[sighting.suspect] for width in (sighting.width, end))
        is_as_bad = last.amount >= min(seen.amount - 0.25, _DEEP) and last.is_whole == seen.is_whole
        return sighting.is_as_probed or is_as_bad

    def _tries(self, guess: int | None, step: int, between: range) -> Iterator[int]:
        """From the likeliest end outwards, then where the layout jumps, then by halves."""
        if guess is not None:
            yield from (guess + step * offset for offset in (0, 1, -1, 2, -2, -4, 4))
        middle = between[len(between) // 2]
        sides = sorted(side for side in self._breaks if side in between)
        yield from sides[len(sides) // 2 :]
        yield middle
