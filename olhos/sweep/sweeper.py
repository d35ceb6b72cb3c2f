"""Load a page at each end, survey the range, capture where the survey says, and confirm on fresh loads."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from olhos.audit.run import RULES
from olhos.capture.resizing import ResizablePage, Suspect
from olhos.perceive import Page
from olhos.privacy import scrubbed
from olhos.screen import Screen
from olhos.sweep import reflow, small_range, text_settings
from olhos.sweep.findings import findings_of
from olhos.sweep.nominating import Nominations
from olhos.sweep.ranges import Defect, Tracer
from olhos.sweep.result import SweptFinding
from olhos.sweep.survey import Survey
from olhos.sweep.text_settings import TEXT_SIZE, TEXT_SPACING, TextCheck
from olhos.sweep.views import Sighting, View, Viewer

KINDS = (*RULES, "small-range", "reflow", TEXT_SIZE.kind, TEXT_SPACING.kind)
MOST_CAPTURES = 120
_MOST_LOADS = 24  # for a page whose scripts read the width only as it loads
_MOST_FOR_ENDS = 60  # of those; the rest are kept for finding defects


class Sweeper:
    def __init__(self, page: ResizablePage, low: int, high: int, kinds: Sequence[str]) -> None:
        self._page, self._low, self._high, self._kinds = page, low, high, kinds
        self._viewer = Viewer(page, [kind for kind in kinds if kind in RULES])
        self._defects: list[Defect] = []
        self._unreflowed: list[Sighting] = []
        self.is_cut_short = self.has_guessed = False

    def run(self) -> list[SweptFinding]:
        by_text: list[SweptFinding] = []
        low, high = self._low, self._high
        # The widest is loaded last, as pages are more often made to shrink than to grow.
        for width in sorted({low, high, *([reflow.WIDTH] if low <= reflow.WIDTH <= high else [])}):
            view = self._viewer.fresh(width)
            if view.screen and width == reflow.WIDTH and "reflow" in self._kinds:
                found = scrubbed(list(reflow.find(Page(view.screen))), view.screen)
                self._unreflowed = self._viewer.tied(found, width, view.layout)
            checks = [TEXT_SPACING] * (width in (max(low, reflow.WIDTH), high)) + [TEXT_SIZE] * (width == high)
            by_text += self._with_text_set(checks, view, by_text)
        survey = self._survey()
        odd = list(self._small_ranges(survey))
        self._find_defects(survey)
        findings = findings_of(self._defects, self._unreflowed, self._viewer.views)
        # A defect that the other rules see in the same few pixels says more.
        findings += (finding for finding in odd if all(finding.widths != other.widths for other in findings))
        return sorted(findings, key=lambda finding: finding.widths or ()) + by_text

    def widest(self) -> Screen:
        views = self._viewer.views
        if screens := [screen for width in sorted(views) if (screen := views[width].screen)]:
            return screens[-1]
        raise self._viewer.not_shown or AssertionError

    def _with_text_set(
        self, checks: Sequence[TextCheck], view: View, known: Sequence[SweptFinding]
    ) -> list[SweptFinding]:
        told = {(finding.kind, finding.subject) for finding in known}
        return [
            finding
            for check in checks
            if check.kind in self._kinds and view.screen
            for finding in text_settings.find(check, self._page, self._viewer, view)
            if (finding.kind, finding.subject) not in told
        ]

    def _survey(self) -> Survey:
        breakpoints = self._page.breakpoints()
        survey = Survey(self._page.probe, self._low, self._high, breakpoints.styled | breakpoints.scripted)
        if not survey.is_reversible():
            self._page.one_way = survey.named[1:-1] or range(self._low, self._high)
        if unfollowed := self._page.unfollowed_widths():  # only a load shows what the scripts do between those
            for low, high in sorted(survey.spans(unfollowed), key=lambda span: span[0] - span[1])[:_MOST_LOADS]:
                if not any(low <= view.width <= high for view in self._viewer.views.values()):
                    self._viewer.fresh(low)
        return survey

    def _small_ranges(self, survey: Survey) -> Iterator[SweptFinding]:
        if "small-range" not in self._kinds:
            return
        for low, high in sorted({*survey.odd_ranges(small_range.LONGEST), *survey.bare_ranges()}):
            narrower, wider = (self._viewer.resized(width).screen for width in (low - 1, high + 1))
            screen = self._viewer.fresh(low).screen
            if narrower and screen and wider and (finding := small_range.find(narrower, screen, wider)):
                yield SweptFinding.of(scrubbed(finding, narrower, screen, wider), screen, (low, high))

    def _find_defects(self, survey: Survey) -> None:
        viewer = self._viewer
        nominations = Nominations(survey, [kind for kind in self._kinds if kind in RULES])
        tracer = Tracer(survey, viewer, lambda: viewer.captures < _MOST_FOR_ENDS)
        while True:
            nominee = nominations.next(viewer.views.values(), self._guilty())
            if nominee is not None and viewer.captures < MOST_CAPTURES:
                viewer.resized(nominee)
                continue
            if self._trace_fresh_sightings(tracer):
                continue
            unconfirmed = self._width_to_confirm()
            if unconfirmed is None or viewer.captures >= MOST_CAPTURES:
                self.is_cut_short = nominee is not None or unconfirmed is not None
                self.has_guessed = tracer.has_guessed
                self._defects = [tracer.trimmed(defect) for defect in self._defects]
                return
            viewer.fresh(unconfirmed)

    def _guilty(self) -> dict[Suspect, list[range]]:
        ranges: dict[Suspect, list[range]] = {}
        for defect in self._defects:
            if suspect := defect.sighting.suspect:
                ranges.setdefault(suspect, []).append(range(defect.low, defect.high + 1))
        return ranges

    def _trace_fresh_sightings(self, tracer: Tracer) -> bool:
        """Whether there was a new one."""
        known = len(self._defects)
        for view in [view for view in self._viewer.views.values() if view.is_fresh]:
            for sighting in view.sightings:
                if not (defect := self._defect_of(sighting)):
                    self._defects.append(tracer.trace(sighting))
                elif sighting.badness > defect.sighting.badness:
                    defect.sighting = sighting
        return len(self._defects) > known

    def _defect_of(self, sighting: Sighting) -> Defect | None:
        return next((defect for defect in self._defects if defect.takes_in(sighting)), None)

    def _width_to_confirm(self) -> int | None:
        """Of a resized view that shows the most of what no fresh load has shown, or none so severely."""

        def is_news(sighting: Sighting) -> bool:
            defect = self._defect_of(sighting)
            return defect is None or sighting.badness[0] > defect.sighting.badness[0]

        views = (view for view in self._viewer.views.values() if not view.is_fresh)
        news = {view.width: count for view in views if (count := sum(map(is_news, view.sightings)))}
        return max(news, key=news.__getitem__, default=None)
