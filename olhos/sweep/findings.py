"""From the defects that were traced to the findings that are told: each once, with its picture."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from olhos.sweep import reflow
from olhos.sweep.ranges import Defect
from olhos.sweep.result import SweptFinding
from olhos.sweep.views import Sighting, View, are_related


def findings_of(
    defects: Sequence[Defect], unreflowed: Sequence[Sighting], views: Mapping[int, View]
) -> list[SweptFinding]:
    """Text that does not reflow is a finding of its own only where no overflow tells of it."""
    findings, told = [], set()
    for defect in _distinct(defects):
        sighting, view = defect.sighting, views[defect.sighting.width]
        like = [each for each in view.sightings if each is not sighting and each.is_like(sighting)]
        finding = _finding([sighting, *like], view, (defect.low, defect.high))
        may_not_reflow = finding.kind == "overflow" and defect.low <= reflow.WIDTH <= defect.high
        texts = {each for each in unreflowed if may_not_reflow and are_related(each.path, sighting.path)}
        findings.append(_failing_reflow(finding) if texts else finding)
        told |= texts
    by_cause: dict[str, list[Sighting]] = defaultdict(list)
    for sighting in unreflowed:
        if sighting not in told:
            by_cause[sighting.finding.cause].append(sighting)
    widths = reflow.WIDTH, reflow.WIDTH
    return findings + [_failing_reflow(_finding(like, views[reflow.WIDTH], widths)) for like in by_cause.values()]


def _distinct(defects: Sequence[Defect]) -> list[Defect]:
    """Two that are alike and whose ranges touch become one."""
    distinct: list[Defect] = []
    for defect in sorted(defects, key=lambda defect: defect.low - defect.high):
        touching = (other for other in distinct if other.low <= defect.high + 1 and defect.low <= other.high + 1)
        if same := next((other for other in touching if other.sighting.is_like(defect.sighting)), None):
            same.low, same.high = min(same.low, defect.low), max(same.high, defect.high)
            same.sighting = max(same.sighting, defect.sighting, key=lambda sighting: sighting.badness)
        else:
            distinct.append(replace(defect))
    return distinct


def _finding(like: Sequence[Sighting], view: View, widths: tuple[int, int]) -> SweptFinding:
    _, *repeats = (box for sighting in like for box in sighting.finding.boxes)
    return SweptFinding.of(like[0].finding, view.picture, widths, repeats=tuple(repeats))


def _failing_reflow(finding: SweptFinding) -> SweptFinding:
    return replace(finding, description=f"{finding.description} (WCAG 1.4.10, reflow)", wcag="1.4.10")
