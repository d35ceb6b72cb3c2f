"""Score every pair, and set each threshold at its highest false statement."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from olhos.calibrate import figures
from olhos.calibrate.figures import Scored
from olhos.calibrate.pairs import Pair
from olhos.calibrate.result import Calibration, Fitted
from olhos.capture.options import Target
from olhos.check.run import Mode, bases_of, verify
from olhos.encoder import Encoder
from olhos.errors import OlhosError
from olhos.plain import quoted
from olhos.screen import Screen
from olhos.verify.meaning.thresholds import Basis, Cut, Thresholds, shipped_cut
from olhos.verify.result import Result

_FEW_STATEMENTS, _FEW_SCREENS = 30, 5  # below 30 false statements, a false-pass rate of 10% can go unseen
_OPEN, _SHUT = Cut(-1, -1), Cut(1, -1)
_ONLY_EXACT = Cut(0.9999, -1)  # words that match exactly score 1


def calibrate(
    pairs: Sequence[Pair],
    capture: Callable[[Target], Screen],
    mode: Mode,
    encoder: Encoder,
    progress: Callable[[int, int], None] | None = None,
) -> Calibration:
    bases = bases_of(mode)
    sitting = _Sitting(pairs, mode, encoder)
    scores: dict[Basis, list[Scored]] = {basis: [] for basis in bases}
    for number, group in enumerate(sitting.groups):
        if progress:
            progress(number, len(sitting.groups))
        sitting.capture(group, capture)
        for basis in bases:
            # With one kind of evidence let through and the others held back, what is confirmed rests on that kind.
            trial = {other: _ONLY_EXACT if other == "wording" else _SHUT for other in bases} | {basis: _OPEN}
            scores[basis] += [
                _scored(pair, result, number)
                for pair, result in sitting.judge(number, trial)
                if result.ok and result.basis == basis and (result.score < 1 or not pair.label or mode == "screen")
            ]
    cuts, recalled = _settle(sitting, scores)
    if progress:
        progress(len(sitting.groups), len(sitting.groups))
    shipped = {basis: shipped_cut(basis, encoder.fingerprint) or _ONLY_EXACT for basis in bases}
    unseen = {s.source for basis in bases for s in figures.held_out_passes(scores[basis], shipped[basis].threshold)}
    positives = sum(pair.label for pair in pairs)
    negatives = len(pairs) - positives
    fitted = tuple(Fitted(basis, cuts[basis], tuple(scores[basis])) for basis in bases)
    names = {screen.target for screen in sitting.screens}
    return Calibration(
        fitted=fitted,
        positives=positives,
        negatives=negatives,
        screens=len(sitting.groups),
        recall=recalled / positives,
        false_pass=len(unseen) / negatives if len(sitting.groups) > 1 else None,
        warnings=tuple(_warnings(fitted, min(positives, negatives), len(sitting.groups))),
        model=str(encoder.fingerprint),
        target=names.pop() if len(names) == 1 else None,
    )


class _Sitting:
    """The pairs by screen, each screen captured once."""

    def __init__(self, pairs: Sequence[Pair], mode: Mode, encoder: Encoder) -> None:
        by_target: dict[object, list[Pair]] = defaultdict(list)
        for pair in pairs:
            by_target[pair.target if isinstance(pair.target, str | bytes) else id(pair.target)].append(pair)
        self.groups, self.mode, self.encoder = list(by_target.values()), mode, encoder
        self.screens: list[Screen] = []

    def capture(self, group: Sequence[Pair], capture: Callable[[Target], Screen]) -> None:
        try:
            self.screens.append(capture(group[0].target))
        except OlhosError as error:
            raise OlhosError(f"{group[0].source}: {error}") from error

    def judge(self, number: int, cuts: Mapping[Basis, Cut]) -> list[tuple[Pair, Result]]:
        group, thresholds = self.groups[number], Thresholds.fixed(self.encoder.fingerprint, cuts)
        # A copy, so that the decoded pixels of every screen are not held at once.
        screen = replace(self.screens[number])
        verification = verify(screen, [pair.expectation for pair in group], self.mode, self.encoder, thresholds)
        return list(zip(group, verification.results, strict=True))


def _settle(sitting: _Sitting, scores: dict[Basis, list[Scored]]) -> tuple[dict[Basis, Cut], int]:
    """Cuts under which no false statement passes, and how many true ones do.

    Two sorts show only now: one that needs two kinds of evidence raises a threshold, and a denial lowers a floor.
    """
    ceilings = dict.fromkeys(scores, 1.0)
    while True:
        cuts = {basis: _cut(basis, some, ceilings[basis], sitting.encoder) for basis, some in scores.items()}
        confirmed = [(n, *found) for n in range(len(sitting.groups)) for found in sitting.judge(n, cuts) if found[1].ok]
        late = [(number, pair, result) for number, pair, result in confirmed if not pair.label]
        if not late:
            return cuts, len(confirmed)
        number, pair, result = late[0]
        doubted = dict(sitting.judge(number, {basis: replace(cut, floor=-1) for basis, cut in cuts.items()}))[pair]
        basis = next(basis for basis in scores if basis == (result if doubted.ok else doubted).basis)
        if not doubted.ok and doubted.score < cuts[basis].floor:
            ceilings[basis] = doubted.score
        else:
            scores[next(b for b in scores if b == result.basis)].append(_scored(pair, result, number))


def _scored(pair: Pair, result: Result, screen: int) -> Scored:
    return Scored(result.score, pair.label, screen, pair.expectation, pair.source)


def _cut(basis: Basis, scores: Sequence[Scored], ceiling: float, encoder: Encoder) -> Cut:
    shipped = shipped_cut(basis, encoder.fingerprint) or _ONLY_EXACT
    highest, floor = figures.highest_negative(scores), figures.floor(scores, of_cosines=basis == "wording")
    threshold = highest.score if highest else shipped.threshold
    # A floor above the threshold would confirm both "an error" and "no error".
    return Cut(threshold, min(threshold, ceiling, shipped.floor if floor is None else floor))


def _warnings(fitted: Sequence[Fitted], fewest: int, screens: int) -> list[str]:
    warnings = []
    if fewest < _FEW_STATEMENTS or screens < _FEW_SCREENS:
        warnings.append(
            f"The set is too small to mean much: give at least {_FEW_STATEMENTS} true and {_FEW_STATEMENTS} false "
            f"statements, about at least {_FEW_SCREENS} screens."
        )
    for each in fitted:
        highest = figures.highest_negative(each.scores)
        if highest and highest.score >= 1:
            warnings.append(
                f"{highest.source}: {quoted(highest.expectation)} is labelled false, yet its very words hold on the "
                "screen. A threshold of 1 confirms nothing: correct or remove that line, and calibrate again."
            )
    return warnings
