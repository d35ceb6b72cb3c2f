"""Choosing the few widths at which real captures will show every suspect at about its worst."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence

from olhos.capture.resizing import Suspect
from olhos.perceive.overlaps import LEAST
from olhos.sweep.survey import Survey
from olhos.sweep.views import SORTS, View

_NEARLY = 0.6  # of its worst amount
_PLAIN = 6  # px; below this, every pixel may change a rule's mind


class Nominations:
    def __init__(self, survey: Survey, kinds: Iterable[str]) -> None:
        sorts = ("blank", "effect", *(sort for kind in kinds for sort in SORTS.get(kind, ("look",))))
        self._runs = [(suspect, run) for suspect, run in survey.runs(LEAST) if suspect.sort.startswith(sorts)]

    def next(self, views: Collection[View], guilty: Mapping[Suspect, Sequence[range]]) -> int | None:
        """The width that shows the most of what no view has shown yet.

        A suspect that was cleared at its worst is cleared everywhere. A guilty one is judged again outside the ranges
        that are known of it.
        """
        cases: dict[Hashable, dict[int, float]] = defaultdict(dict)
        for number, (suspect, run) in enumerate(self._runs):
            for width, (amount, *state) in run.items():
                is_elsewhere = suspect in guilty and not any(width in known for known in guilty[suspect])
                cases[suspect, *state, number if is_elsewhere else None][width] = amount
        seen = {view.width for view in views}
        votes: Counter[int] = Counter()
        weights: Counter[int] = Counter()
        for amounts in cases.values():
            if seen.isdisjoint(telling := list(_telling(amounts))):
                votes.update(telling)
                weights.update({width: round(100 * amounts[width] / max(amounts.values())) for width in telling})
        return max(votes, key=lambda width: (votes[width], weights[width], -width), default=None)


def _telling(amounts: dict[int, float]) -> Iterable[int]:
    worst = max(amounts.values())
    enough = max(_NEARLY * worst, min(worst - 0.5, _PLAIN))
    return (width for width, amount in amounts.items() if amount >= enough)
