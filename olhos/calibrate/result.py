"""What calibrate answers."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from olhos.calibrate import figures
from olhos.calibrate.figures import BINS, Scored
from olhos.plain import as_data, printable, quoted, table
from olhos.verify.meaning.thresholds import Basis, Cutoff

_BAR = 20  # characters


@dataclass(frozen=True)
class Fitted:
    """The cut for one kind of evidence, with the scores that it was made from."""

    basis: Basis
    cut: Cutoff
    scores: tuple[Scored, ...]

    def to_dict(self) -> dict[str, Any]:
        scores = self.scores
        return {
            "basis": self.basis,
            "threshold": self.cut.threshold,
            "floor": self.cut.floor,
            "positives": sum(s.label for s in scores),
            "negatives": sum(not s.label for s in scores),
            "recall": _rounded(figures.recall(scores, self.cut.threshold)),
            "margin": figures.margin(scores),
            "auc": _rounded(figures.auc(scores)),
            "highest_negative": _pair(figures.highest_negative(scores)),
            "lowest_positive": _pair(figures.lowest_positive(scores)),
            "histogram": {"positives": figures.histogram(scores, True), "negatives": figures.histogram(scores, False)},
        }

    def __str__(self) -> str:
        facts = self.to_dict()
        named = {"threshold": "threshold", "floor": "floor", "recall": "recall", "margin": "margin", "auc": "AUC"}
        lines = [f"{self.basis}: " + ", ".join(f"{name} {_shown(facts[key])}" for key, name in named.items())]
        if not facts["negatives"]:
            lines.append("  no false statement turns on this kind of evidence, so its threshold stays as shipped")
        for key in ("highest_negative", "lowest_positive"):
            if pair := facts[key]:
                where = printable(pair["source"])
                lines.append(f"  {key.replace('_', ' ')}: {pair['score']:.4f} {quoted(pair['expectation'])} ({where})")
        if self.scores:
            lines += [f"  {line}" for line in _bars(**facts["histogram"]).splitlines()]
        return "\n".join(lines)


@dataclass(frozen=True)
class Calibration:
    """`threshold`, `margin` and `auc` are those of wording, or in screen mode of the whole screen."""

    fitted: tuple[Fitted, ...]
    positives: int
    negatives: int
    screens: int
    recall: float  # of all the true statements, with the new thresholds
    false_pass: float | None  # cross-validated by screen; None with only one
    warnings: tuple[str, ...]
    model: str
    target: str | None  # None stands for every target
    false_and_exact: int = 0  # false statements that hold whatever the thresholds
    stored: Path | None = None

    @property
    def threshold(self) -> float:
        return self.fitted[0].cut.threshold

    @property
    def margin(self) -> float | None:
        return figures.margin(self.fitted[0].scores)

    @property
    def auc(self) -> float | None:
        return figures.auc(self.fitted[0].scores)

    @property
    def ok(self) -> bool:
        """Whether the thresholds confirm any true statement, and no false one."""
        return self.recall > 0 and not self.false_and_exact

    def to_dict(self) -> dict[str, Any]:
        keys = "ok threshold recall margin auc false_pass positives negatives screens thresholds warnings model target"
        rounded = {key: _rounded(getattr(self, key)) for key in ("recall", "auc", "false_pass")}
        return as_data(self, f"{keys} stored", thresholds=self.fitted, **rounded)

    def __str__(self) -> str:
        unseen = "unknown, with one screen" if self.false_pass is None else f"{self.false_pass:.4f}"
        summary = [
            f"{self.positives} true and {self.negatives} false statements; screens: {self.screens}.",
            f"Recall {self.recall:.4f}. False passes expected on other screens: {unseen}.",
            *(f"Warning: {warning}" for warning in self.warnings),
            f"Stored for {self.target or 'every target'} in {self.stored} ({self.model})."
            if self.stored
            else "Not stored.",
        ]
        return "\n\n".join([*map(str, self.fitted), "\n".join(map(printable, summary))])


def _bars(positives: list[int], negatives: list[int]) -> str:
    most = max(*positives, *negatives)
    used = [at for at in range(BINS) if positives[at] or negatives[at]]

    def bar(count: int) -> str:
        return f"{'#' * max(1, round(_BAR * count / most))} {count}" if count else ""

    rows = [(f"{at / BINS:.2f}", bar(positives[at]), bar(negatives[at])) for at in range(used[0], used[-1] + 1)]
    return table(("score", "true", "false"), rows)


def _pair(scored: Scored | None) -> dict[str, Any] | None:
    return {"score": scored.score, "expectation": scored.expectation, "source": scored.source} if scored else None


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 4)


def _shown(value: float | None) -> str:
    return "n/a" if value is None else f"{value:.4f}"
