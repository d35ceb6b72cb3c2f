"""Telling the findings that were accepted from new ones, on a page that has moved on since."""

import bisect
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence

from olhos.audit.result import Finding
from olhos.store.accepted import Known

_RATIO_KINDS = ("contrast", "faint")  # their measure falls as they get worse
_RATIO_SLACK = 0.9
_PIXEL_SLACK = 4
_GROWTH_SLACK = 1.25
_WIDTH_SLACK = 8


def as_known(finding: Finding, seen_in: str = "") -> Known:
    x, y, width, height = finding.box.to_list()
    box = x, y, width, height
    return Known(
        kind=finding.kind,
        subject=finding.subject,
        measure=finding.measure,
        box=box,
        seen_in=seen_in,
        widths=finding.widths,
    )


def split_known(findings: Sequence[Finding], accepted: Sequence[Known]) -> tuple[list[Finding], list[Finding]]:
    """The new findings and the known ones. An accepted entry excuses one finding, unless that has got worse."""
    present, unused = [as_known(finding) for finding in findings], list(accepted)
    excused: set[int] = set()
    for identity in _IDENTITIES:
        alike: dict[Hashable, list[Known]] = defaultdict(list)
        for entry in sorted(unused, key=_worst_excused):
            alike[entry.kind, identity(entry)].append(entry)
        for index, finding in enumerate(present):
            entries = alike[finding.kind, identity(finding)] if index not in excused else []
            mildest = bisect.bisect_left(entries, _severity(finding), key=_worst_excused)
            at = next((at for at in range(mildest, len(entries)) if _spans(entries[at], finding)), None)
            if at is not None:
                del entries[at]
                excused.add(index)
        unused = [entry for entries in alike.values() for entry in entries]
    return (
        [finding for index, finding in enumerate(findings) if index not in excused],
        [finding for index, finding in enumerate(findings) if index in excused],
    )


def _spans(entry: Known, finding: Known) -> bool:
    if not (entry.widths and finding.widths):
        return True
    return entry.widths[0] - _WIDTH_SLACK <= finding.widths[0] and finding.widths[1] <= entry.widths[1] + _WIDTH_SLACK


def _severity(finding: Known) -> float:
    return -finding.measure if finding.kind in _RATIO_KINDS else finding.measure


def _worst_excused(entry: Known) -> float:
    if entry.kind in _RATIO_KINDS:
        return -entry.measure * _RATIO_SLACK
    return entry.measure * _GROWTH_SLACK + _PIXEL_SLACK


def _loosely(finding: Known) -> str:
    """The subject without the numbers in its quoted text, or with its colours as rough shades."""
    if finding.kind == "contrast":
        return re.sub(r"[0-9a-f]{2}", lambda channel: str(int(channel[0], 16) // 32), finding.subject)
    return re.sub(r'"[^"]*"', lambda text: re.sub(r"\d+", "0", text[0]), finding.subject)


# From the surest match to the loosest.
_IDENTITIES: tuple[Callable[[Known], Hashable], ...] = (
    lambda finding: (finding.subject, finding.box),
    lambda finding: finding.subject,
    _loosely,
)
