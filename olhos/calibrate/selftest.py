"""The threshold arithmetic, run on scores whose answers were worked out on paper."""

import math
from dataclasses import dataclass
from typing import Any

from olhos.calibrate import figures
from olhos.calibrate.figures import Scored
from olhos.plain import table
from olhos.verify.meaning.thresholds import Support, shipped_cutoffs

# Three screens. The true 0.70 ties with the highest false score, and so must not pass.
_SCORES = [
    Scored(score, label, screen)
    for screen, (true, false) in enumerate((((0.9, 0.7), (0.7, 0.2)), ((0.8,), (0.5,)), ((0.6,), (0.4,))))
    for label, some in ((True, true), (False, false))
    for score in some
]


@dataclass(frozen=True)
class Selftest:
    checks: tuple[tuple[str, float, float | None], ...]  # name, expected, computed

    @property
    def ok(self) -> bool:
        return all(_agree(expected, computed) for _, expected, computed in self.checks)

    def to_dict(self) -> dict[str, Any]:
        rows = [{"name": name, "expected": e, "computed": c, "ok": _agree(e, c)} for name, e, c in self.checks]
        return {"ok": self.ok, "checks": rows}

    def __str__(self) -> str:
        rows = [(name, f"{e:g}", f"{c}", "ok" if _agree(e, c) else "FAILED") for name, e, c in self.checks]
        return table(("check", "expected", "computed", "state"), rows)


def selftest() -> Selftest:
    highest = figures.highest_negative(_SCORES)
    threshold = highest.score if highest else math.nan
    cuts = [cut for by_model in shipped_cutoffs().values() for cut in by_model.values()]
    return Selftest(
        (
            ("the threshold is the highest false score", 0.7, threshold),
            ("false statements that pass it", 0, len(figures.passing(_SCORES, threshold, False))),
            ("recall, where a tie does not pass", 0.5, figures.recall(_SCORES, threshold)),
            ("a verdict's margin at a tie", 0, Support("wording", 0.7, threshold).margin),
            ("margin", -0.1, figures.margin(_SCORES)),
            ("AUC", 14.5 / 16, figures.auc(_SCORES)),
            ("false passes with each screen held out", 1, len(figures.held_out_passes(_SCORES, 1))),
            ("shipped floors above their threshold", 0, sum(cut.floor > cut.threshold for cut in cuts)),
        )
    )


def _agree(expected: float, computed: float | None) -> bool:
    return computed is not None and math.isclose(expected, computed, abs_tol=1e-9)
